//! Success means all of the input, as its lines show it.

use decifra_core::cube::Cube;
use decifra_core::{Decoder, ErrorKind, Status};
use decifra_tests::{Cuts, Format, VM, check, with_decoder};
use fastrand::Rng;

type Lines = Vec<Vec<String>>;

fn line<T: ToString>(words: impl IntoIterator<Item = T>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}

fn text(lines: &Lines) -> String {
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

fn messages(rng: &mut Rng) -> Lines {
    let mut lines = Lines::new();
    for _ in 0..rng.usize(1..5) {
        let mut words = Vec::new();
        for _ in 0..rng.usize(..4) {
            let cell = rng.i32(1..=9);
            words.extend(if rng.bool() {
                vec![18, cell, 9, rng.i32(-3..30)]
            } else {
                vec![42, cell]
            });
        }
        words.push(0);
        words.extend((0..rng.usize(..4).pow(3)).map(|_| rng.i32(-9..50)));
        lines.extend([line([words.len()]), line(words)]);
    }
    [lines, vec![line([0])]].concat()
}

fn cases(rng: &mut Rng) -> Lines {
    let (mode, width) = if rng.bool() { ("N", 1) } else { ("C", 3) };
    let count = rng.usize(1..6);
    let cases = (0..count).map(|_| line((0..width).map(|_| rng.u8(1..=9))));
    [line([9]), line([mode]), line([count])].into_iter().chain(cases).collect()
}

/// Whether the lines, apart from any empty ones, have as many words as the statement asks.
fn has_the_statements_layout(format: Format, lines: &Lines) -> bool {
    let lines: Lines = lines.iter().filter(|line| !line.is_empty()).cloned().collect();
    match (format, &lines[..]) {
        (VM, [messages @ .., last]) => {
            let is_counted =
                |two: &[_]| matches!(two, [count, words] if *count == line([Vec::len(words)]));
            *last == ["0"] && messages.chunks(2).all(is_counted)
        }
        (Format::Cube, [side, mode, count, cases @ ..]) => {
            let width = if *mode == ["C"] { 3 } else { 1 };
            let has_header = side.len() == 1 && mode.len() == 1 && *count == line([cases.len()]);
            has_header && cases.iter().all(|case| case.len() == width)
        }
        _ => false,
    }
}

/// The input with each of its counts changed, and each of its words and lines dropped and doubled.
fn harmed(format: Format, lines: &Lines) -> Vec<Lines> {
    let mut all = Vec::new();
    for (at, words) in lines.iter().enumerate() {
        let mut replace =
            |new: &[Vec<String>]| all.push([&lines[..at], new, &lines[at + 1..]].concat());
        replace(&[]);
        replace(&[words.clone(), words.clone()]);
        for word in 0..words.len() {
            replace(&[[&words[..word], &words[word + 1..]].concat()]);
            replace(&[[&words[..=word], &words[word..]].concat()]);
        }
        if if format == VM { at % 2 == 0 } else { at == 2 } {
            (0..70).for_each(|count| replace(&[line([count])]));
        }
    }
    all
}

#[test]
fn a_harmed_input_succeeds_only_if_it_is_valid_itself() {
    let mut faults = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        for (format, lines) in [(VM, messages(rng)), (Format::Cube, cases(rng))] {
            assert!(!check(format, text(&lines).as_bytes(), &Cuts::whole()).is_fault());
            for lines in harmed(format, &lines) {
                let is_fault = check(format, text(&lines).as_bytes(), &Cuts::whole()).is_fault();
                assert!(is_fault || has_the_statements_layout(format, &lines), "{}", text(&lines));
                faults += usize::from(is_fault);
            }
        }
    }
    assert!(faults > 10_000);
}

/// Asserts how each input ends. In each, `|` is a line end.
#[track_caller]
fn assert_endings(format: Format, inputs: &[(&str, &str)]) {
    for (input, expected) in inputs {
        let outcome = check(format, input.replace('|', "\n").as_bytes(), &Cuts::whole());
        assert_eq!(outcome.ending, *expected, "{input}");
    }
}

#[test]
fn a_case_must_keep_to_its_lines_only_if_the_mode_is_alone() {
    let inputs = [
        ("3|C|1|1 1|1", "SplitCase"),
        ("3|C|1|1|1 1", "SplitCase"),
        // The count need not be alone too.
        ("3|C|1 1 1|1", "SplitCase"),
        // The mode shares its line with the side, with the count, or with both.
        ("3 C|1|1 1|1", "Done"),
        ("3|C 1|1 1|1", "Done"),
        ("3 C 1|1 1|1", "Done"),
        // The case is on one line, or has a number to a line.
        ("3|C|1|1 1 1", "Done"),
        ("3|C|1|1|1|1", "Done"),
        // Its first number need not start a line.
        ("3|C|2|1 1 1 2|2|2", "Done"),
    ];
    assert_endings(Format::Cube, &inputs);
}

#[test]
fn a_count_must_be_alone_only_after_one_that_is() {
    let inputs = [
        // The second count shares its line with the word before it, or with the word after it.
        ("1|0 1|0|0", "CountTooSmall"),
        ("1|0|1 0|0", "CountTooSmall"),
        ("1|0|1|0|0", "Done"),
        // The final 0 may share its line.
        ("1|0 0", "Done"),
        // The first count shares its line, so the next is free, even if it is followed by a line end.
        ("1 0 1|0|1 0|0", "Done"),
        ("1 0|1|0|1 0|0", "CountTooSmall"),
    ];
    assert_endings(VM, &inputs);
}

#[test]
fn unused_words_are_refused_only_if_they_look_like_a_whole_message() {
    let inputs = [
        ("5|42 1 0|1|0|0", "CountTooLarge"),
        // The count of the message is not alone, or one of its opcodes is.
        ("5 42 1 0|1|0|0", "Done"),
        ("5|42|1 0|1|0|0", "Done"),
        // The hidden count shares its line with HALT, or with its own program.
        ("5|42 1 0 1|0|0", "Done"),
        ("5|42 1 0|1 0|0", "Done"),
        // A message of one word can only be a HALT.
        ("5|42 1 0|1|42|0", "Done"),
        // A longer one must fit, and start with an opcode that does not end its line.
        ("5|0|3|42 1 0|0", "CountTooLarge"),
        ("5|0|4|42 1 0|0", "Done"),
        ("5|0|3|41 1 0|0", "Done"),
        ("5|0|3|42|1 0|0", "Done"),
        ("5|0|3 42 1 0|0", "Done"),
    ];
    assert_endings(VM, &inputs);
}

#[test]
fn a_long_unused_word_is_refused_at_its_first_byte() {
    for byte in ["x", "0", "9", "-"] {
        for length in [1, 32, 33, 34, 35, 100, 1000] {
            let word = byte.repeat(length);
            let input = format!("5\n0\n3\n42 {word} 0\n0\n");
            let outcome = check(VM, input.as_bytes(), &Cuts::whole());
            assert_eq!((outcome.ending.as_str(), outcome.place), ("CountTooLarge", (4, 4)));

            // On the next line it shows nothing, so it counts as one word, whatever its length.
            assert_endings(VM, &[(&format!("5|0|3|42|{word} 0|0"), "Done")]);
        }
    }
}

#[test]
fn an_endless_word_that_shows_a_hidden_message_is_refused_at_once() {
    let input = [b"5\n0\n3\n42 ".as_slice(), &[b'x'; 1000]].concat();
    with_decoder(VM, |decoder| {
        let status = decoder.decode(&input, &mut [0; 64]).status;
        assert!(
            matches!(status, Status::Failed(error) if error.kind() == ErrorKind::CountTooLarge)
        );
    });
}

/// A piece of `vm`, and how the input ends that has it among valid messages.
const MESSAGES: [(&str, &str); 24] = [
    ("9|18 1 1 1|42 1|0|1|7|", "Done"),
    ("3|0|1|x|", "Done"),
    ("5|0|3|42 1 0|", "CountTooLarge"),
    ("5|0|3|42|1 0|", "Done"),
    ("5|0|3|7 1 0|", "Done"),
    ("5|0|3|x 1 0|", "Done"),
    ("5|0|4|42 1 0|", "Done"),
    ("2|0|19|18 0 3 5 18 1 1 7 18 2 2 4 42 1 42 2 42 3 0|", "CountTooSmall"),
    ("1|0|3 42 1 0|", "CountTooSmall"),
    ("5|42 1 0|1|0|", "CountTooLarge"),
    ("7|42 1 0 x y|  +1 ||0|", "CountTooLarge"),
    ("4|0|2|0 x|", "CountTooLarge"),
    ("3|42 1 0 3 42 2 0|", "CountTooSmall"),
    ("2|0|x 1|0|", "CountTooSmall"),
    ("9|  42 1|  0|  18 5 5 1|  42 5|", "Done"),
    ("7|42 1 42|2 0|1|0|", "CountTooLarge"),
    ("7|42 1|42|2 0|1|0|", "Done"),
    ("9|42 1|18|2 2 2 0|1|0|", "Done"),
    ("5 42 1 0|1|0|", "Done"),
    ("3 42 1 0 3|42 2 0 1 0|", "Done"),
    ("5|42 1 0|2|0|", "Done"),
    ("5|42 1 0|x+1|0|", "Done"),
    ("6|42 1 0|1 1|0|", "Done"),
    ("6|42 1 0|0|1|0|", "Done"),
];

/// The same for two cases of mode `C`.
const CASES: [(&str, &str); 6] = [
    ("1 1|2 2 2 3|", "SplitCase"),
    ("1 1 1|(2,|2,3)|", "SplitCase"),
    ("1 1 1 2|2 3|", "SplitCase"),
    ("1 1 1 2 2 3|", "Done"),
    ("1|1|1|2||2|3|", "Done"),
    ("(1,1,1)| (2,2,3) |", "Done"),
];

/// The leads move each piece through every offset of a block, and across the end of a batch.
#[test]
fn the_vector_path_keeps_the_rules_deep_inside_long_files() {
    for (lead, line_end) in
        (0..70).chain(245..262).chain(335..345).zip(["\n", "\r\n", "\r"].iter().cycle())
    {
        let ending = |format, text: String| {
            let cuts = Cuts { input: vec![300], room: vec![500] };
            check(format, text.replace('|', line_end).as_bytes(), &cuts).ending
        };
        for (piece, expected) in MESSAGES {
            // A count may share its line only if the one before it does.
            let is_shared = piece.find(' ').is_some_and(|space| space < piece.find('|').unwrap());
            let message = if is_shared { "3 42 1 0|" } else { "3|42 1 0|" };
            let [before, after] = [lead, 20].map(|count| message.repeat(count));
            assert_eq!(ending(VM, format!("{before}{piece}{after}0")), expected, "{piece}");
        }
        for (piece, expected) in CASES {
            let [before, after] = [lead, 20].map(|count| "3 3 13|".repeat(count));
            let input = format!("99|C|{}|{before}{piece}{after}", lead + 22);
            assert_eq!(ending(Format::Cube, input), expected, "{piece}");
        }
        // These put the sign of a wrong count after a long program, and after many unused words.
        let long = |words: String| {
            format!("{}|{words}|1|0|0{:99}", words.split([' ', '|']).count() + 2, "")
        };
        assert_eq!(ending(VM, long("42 1|".repeat(2 * lead) + "0")), "CountTooLarge");
        assert_eq!(ending(VM, long("42 1|".repeat(2 * lead) + "42|1 0")), "Done");
        assert_eq!(ending(VM, long(format!("0{}", " -12".repeat(4 * lead)))), "CountTooLarge");
        assert_eq!(ending(VM, long(format!("0{}", " x".repeat(4 * lead)))), "CountTooLarge");
    }
}

#[test]
fn text_after_the_last_case_is_an_error_after_that_case() {
    let mut bytes = Cube::default().bytes(*b"3 N 1 7 8 9");
    assert!(bytes.by_ref().take(30).eq(b"3x3x3\n7 corresponde a (3,2,1)\n".map(Ok)));
    assert_eq!(bytes.next().unwrap().unwrap_err().kind(), ErrorKind::TextAfterEnd);
}

#[test]
fn the_format_ends_with_the_separator_after_its_last_word() {
    for (formats, input) in
        [([VM, Format::Auto], "1 0 0\n"), ([Format::Cube, Format::Auto], "1 C 1 (1,1,1)")]
    {
        for format in formats {
            with_decoder(format, |decoder| {
                for byte in input.bytes() {
                    assert!(!decoder.format_has_ended());
                    _ = decoder.decode(&[byte], &mut [0; 64]);
                }
                assert!(decoder.format_has_ended());
            });
        }
    }
}
