//! The decoder that detects the format.

use decifra_core::cube::Walk;
use decifra_core::vm::{Fenwick, Sparse};
use decifra_core::{Auto, Format as Named, Status, Told};
use decifra_tests::damage::damaged;
use decifra_tests::inputs::valid;
use decifra_tests::{Cuts, Format, VM, by_iterator, check, with_decoder};
use fastrand::Rng;

/// Asserts that `Auto` gives what the reference does, and the whole error, words and all, that
/// `tell` and the format's own decoder do.
fn is_tell_and_then_decode(input: &[u8], cuts: &Cuts) -> String {
    let ending = check(Format::Auto, input, cuts).ending;
    let mut memory = Sparse::<1000>::new();
    let auto = &mut Auto::new(&mut memory, Walk::Zigzag);
    let (_, status) = by_iterator(auto, input);
    let own = |format| with_decoder(format, |decoder| by_iterator(decoder, input).1);
    let told = Named::tell(input, true);
    match told {
        Ok(Told::Format(Named::Vm)) => assert_eq!(status, own(VM)),
        Ok(Told::Format(Named::Cube)) => assert_eq!(status, own(Format::Cube)),
        // `Auto` alone has a limit on the whitespace before a first `p`, which the reference knows.
        Ok(Told::Format(_)) if ending == "UnknownFormat" => return ending,
        Ok(Told::Format(_)) => assert_eq!(status, own(Format::Plang)),
        Ok(_) => assert_eq!(ending, "Done"),
        Err(error) => assert_eq!(status, Status::Failed(error)),
    }
    assert_eq!(auto.told(), told.unwrap_or(Told::NeedsInput));
    ending
}

#[test]
fn seeded_inputs() {
    let endings = (0..3000).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let size = if seed % 8 == 0 { 200 } else { rng.usize(..4) };
        is_tell_and_then_decode(&damaged(valid(Format::Auto, rng, size), rng), &Cuts::random(rng))
    });
    let endings: Vec<_> = endings.collect();
    for ending in ["Done", "UnknownFormat", "OutOfRange", "TooLong", "CutShort"] {
        assert!(endings.iter().any(|it| it == ending), "{ending}");
    }
}

#[test]
fn the_first_words_at_every_distance_from_the_limit() {
    let long = format!("7 {}", "1".repeat(33));
    for words in ["", "0 ", "7", "3 N 1 7", "3\r\nNN 1", "7\u{a0}\u{a0}42 ", "x ", "7\x1a", &long] {
        for spaces in Named::LOOKAHEAD - 40..=Named::LOOKAHEAD {
            is_tell_and_then_decode(format!("{:spaces$}{words}", "").as_bytes(), &Cuts::whole());
        }
    }
}

#[test]
fn whitespace_before_a_first_p_is_printed_up_to_its_limit() {
    let input = format!("\r\n\t\u{a0}{:29}pa", "");
    let outcome = check(Format::Auto, input.as_bytes(), &Cuts { input: vec![1], room: vec![1] });
    assert_eq!(outcome.output, format!("\n\t {:29}n\n", "").as_bytes());
    assert_eq!(check(Format::Auto, format!(" {input}").as_bytes(), &Cuts::whole()).place, (2, 33));
}

#[test]
fn a_known_format_is_not_detected() {
    let mut memory = Sparse::<2>::new();
    let auto = &mut Auto::new(&mut memory, Walk::Parallel);
    for (format, input, output) in [
        (Named::Plang, "3 ", "3 \n"),
        (Named::Cube, "3 N 1 4", "3x3x3\n4 corresponde a (3,1,1)\n"),
        (Named::Vm, "1 0 0", "MENSAGEM: []\n"),
    ] {
        auto.reset_as(format);
        assert_eq!(auto.told(), Told::Format(format));
        assert!(decifra_core::Decoder::bytes(&mut *auto, input.bytes()).eq(output.bytes().map(Ok)));
    }
    assert!(size_of::<Auto<Fenwick>>() <= 384);
}
