//! Drives a decoder along each of its paths, asserting its contract on the way.

use decifra_core::{CTRL_Z, Decoder, Progress, Status};
use decifra_reference::Decoded;

/// The sizes of the slices that a decoder gets, each list used round and round.
#[derive(Clone, Debug)]
pub struct Cuts {
    /// Of the input. One at least is not 0.
    pub input: Vec<usize>,
    /// Of the room. One at least is not 0.
    pub room: Vec<usize>,
}

impl Cuts {
    /// Slices that let the vector path take all that it can.
    pub fn whole() -> Self {
        Self { input: vec![usize::MAX], room: vec![1 << 14] }
    }

    /// From empty slices to a few blocks.
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let mut sizes = || {
            let most = [2, 40, 200, 1500][rng.usize(..4)];
            vec![rng.usize(..=most), rng.usize(..=most), rng.usize(1..=most)]
        };
        Self { input: sizes(), room: sizes() }
    }
}

/// Asserts that whole slices, `cuts` and the iterator, which is byte-wise, all give `expected`.
/// Returns how many bytes the decoder read.
pub fn check_with(
    decoder: &mut dyn Decoder,
    input: &[u8],
    cuts: &Cuts,
    expected: &Decoded,
) -> usize {
    let [whole, cut] = [&Cuts::whole(), cuts].map(|cuts| {
        let (outcome, progress) = by_slices(decoder, input, cuts);
        same(&outcome, expected, input);
        progress
    });
    assert_eq!(whole, cut, "with {cuts:?}");
    let (outcome, status) = by_iterator(decoder, input);
    same(&outcome, expected, input);
    assert_eq!(status, whole.status);
    whole.read
}

/// `assert_eq`, with a message that can be read.
#[track_caller]
pub fn same(found: &Decoded, expected: &Decoded, input: &[u8]) {
    let show = |bytes: &[u8]| bytes[..bytes.len().min(2000)].escape_ascii().to_string();
    let parts = |it: &Decoded| (show(&it.output), it.ending.clone(), it.place);
    assert!(
        found == expected,
        "on \"{}\"\n   found {:?}\nexpected {:?}",
        show(input),
        parts(found),
        parts(expected)
    );
}

/// Resets the decoder and runs it to its end. The progress is that of all calls together.
pub fn by_slices(decoder: &mut dyn Decoder, input: &[u8], cuts: &Cuts) -> (Decoded, Progress) {
    decoder.reset();
    let (mut unread, mut output) = (input, Vec::new());
    // No byte of input makes more than 64 bytes of output, and a large buffer would slow fuzzing.
    let most = cuts.room.iter().copied().max().unwrap_or(0).min(64 * (input.len() + 2));
    let mut buffer = vec![0; most];
    let (mut sizes, mut rooms) = (cuts.input.iter().cycle(), cuts.room.iter().cycle());
    let status = loop {
        let slice = &unread[..unread.len().min(*sizes.next().unwrap())];
        let room = &mut buffer[..most.min(*rooms.next().unwrap())];
        let Progress { read, written, status } =
            if unread.is_empty() { decoder.finish(room) } else { decoder.decode(slice, room) };
        assert!(!slice[..read].contains(&CTRL_Z), "Ctrl-Z was read");
        output.extend(&room[..written]);
        // So a call with a byte of input and a byte of room always makes progress.
        match status {
            Status::NeedsInput => {
                assert!(read == slice.len() && !unread.is_empty(), "input was left")
            }
            Status::NeedsRoom => assert_eq!(written, room.len(), "room was left"),
            Status::Done(_) | Status::Failed(_) => {
                unread = &unread[read..];
                break status;
            }
        }
        unread = &unread[read..];
    };
    assert_eq!(
        decoder.decode(input, &mut buffer),
        Progress { read: 0, written: 0, status },
        "it went on"
    );
    let progress = Progress { read: input.len() - unread.len(), written: output.len(), status };
    (outcome(output, status), progress)
}

/// Resets the decoder and runs it to its end as an iterator.
pub fn by_iterator(decoder: &mut dyn Decoder, input: &[u8]) -> (Decoded, Status) {
    decoder.reset();
    let (mut output, mut failed) = (Vec::new(), None);
    for next in Decoder::bytes(&mut *decoder, input.iter().copied()) {
        assert_eq!(failed, None, "it went on");
        match next {
            Ok(byte) => output.push(byte),
            Err(error) => failed = Some(Status::Failed(error)),
        }
    }
    let status = failed.unwrap_or(Status::Done(decoder.place()));
    assert_eq!(decoder.decode(&[], &mut []).status, status);
    (outcome(output, status), status)
}

fn outcome(output: Vec<u8>, status: Status) -> Decoded {
    let (ending, place) = match status {
        Status::Failed(error) => {
            assert!(error.to_string().starts_with(&format!("{}: ", error.place())));
            (format!("{:?}", error.kind()), error.place())
        }
        Status::Done(end) => ("Done".into(), end),
        Status::NeedsInput | Status::NeedsRoom => unreachable!("the callers run to the end"),
    };
    Decoded { output, ending, place: (place.line, place.column) }
}
