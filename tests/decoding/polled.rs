//! The example of a server in a loop that does other work, on a UART that follows a script.

#[expect(dead_code, reason = "its `main` has a UART of its own")]
#[path = "../../core/examples/polled.rs"]
mod example;

use decifra_core::{Auto, cube::Walk, vm::Trie};
use decifra_tests::jobs::reply;
use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};

/// Each poll takes one byte of the `script`. For `~` nothing has come, and `!` is an overrun.
struct Scripted {
    script: &'static [u8],
    /// All that is written, and `<flush>` for each flush.
    sent: Vec<u8>,
}

impl ErrorType for Scripted {
    type Error = ErrorKind;
}

impl ReadReady for Scripted {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        let is_silent = matches!(self.script, [] | [b'~', ..]);
        self.script = self.script.strip_prefix(b"~").unwrap_or(self.script);
        Ok(!is_silent)
    }
}

impl Read for Scripted {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        room[0] = *self.script.split_off_first().expect("a read would wait for ever");
        if room[0] == b'!' { Err(ErrorKind::Other) } else { Ok(1) }
    }
}

impl Write for Scripted {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.sent.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.write_all(b"<flush>")
    }
}

/// What the example sends, if each turn of its loop takes a second.
fn sent_for(script: &'static [u8]) -> Vec<u8> {
    let mut uart = Scripted { script, sent: Vec::new() };
    let mut clock = (0..100).map(|seconds| 1000 * seconds);
    example::run(Auto::new(&mut Trie::<1>::new(), Walk::Zigzag), &mut uart, || clock.next());
    uart.sent
}

fn flushed(job: &str, answer: &str, outcome: &str) -> Vec<u8> {
    [&reply(job.as_bytes(), answer.as_bytes(), outcome)[..], b"<flush>"].concat()
}

#[test]
fn each_job_gets_its_reply_and_then_one_flush() {
    let replies = [
        flushed("", "", "ok"),
        flushed("pnx", "a", "fault"),
        flushed("5 18 1 1 1 0 0", "MENSAGEM: [", "full"),
        flushed("pBpv", "O", "lost"),
        flushed("pBpv", "Oi\n", "ok"),
    ];
    assert_eq!(sent_for(b"\x1apnx\x1a5 18 1 1 1 0 0\x1apB!pv\x1apBpv\x1a"), replies.concat());
}

#[test]
fn a_job_is_abandoned_after_more_than_five_seconds_of_silence() {
    assert_eq!(sent_for(b"pB~~~~~pv\x1a"), flushed("pBpv", "Oi\n", "ok"));
    assert_eq!(sent_for(b"pn~~~~~~po\x1a"), [b"a".into(), flushed("po", "b\n", "ok")].concat());
}
