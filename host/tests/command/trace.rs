//! `decifra trace`.

use std::fs;

use crate::{command, fails, feed, output};

#[test]
fn vm() {
    fails(
        "trace",
        "5 18 1 1 1 0\n4 18 1",
        "message 1\nADD 1 1 1\nHALT\nmessage 2\n",
        "2:3: opcode 18",
    );
    fails("trace", "1 0", "message 1\nHALT\n", "1:4: the input ends without the final 0");
    fails("trace", "1 0 0 7", "message 1\nHALT\n", "1:7: expected nothing after the final 0");
}

#[test]
fn cube() {
    assert_eq!(
        output("trace", "2 N 2 2 6"),
        "2x2x2\n\nface 1, forwards\n     x=1  x=2\ny=1    1    2\ny=2    3    4\n\
        \nface 2, backwards\n     x=1  x=2\ny=1    8    7\ny=2    6    5\n\n\
        2 corresponde a (2,1,1)  face 1, forwards; diagonal 2 of 3 (x + y = 3), cell 1 of 2\n\
        6 corresponde a (1,2,2)  face 2, backwards; diagonal 2 of 3 (x + y = 3), cell 1 of 2\n"
    );
    let line = "9x9x9\n(3,1,1) corresponde a 4  face 1, forwards; diagonal 3 of 17 (x + y = 4), cell 1 of 3\n";
    fails("trace --walk parallel", "9 C 2 3 1 1 0", line, "1:13: coordinate X");
}

#[test]
fn vm_shows_each_letters_cause_and_the_unused_words() {
    let listing = "message 1\nADD 1 1 28\n\
        PRINT 1  cell 1 = 28, cell 0 = 0, difference 28, mod 26 = 2: 'C' at column 12\n\
        PRINT 2  cell 2 = 0, cell 1 = 28, difference -28: ' ' at column 13\n\
        HALT\nnot run: 42 x\\u{1b}\nmessage 2\nHALT\n";
    assert_eq!(output("trace", "11 18 1 1 28 42 1 42 2 0 42\u{a0}x\x1b\r\n1 0 0"), listing);
    let long = output("trace vm", format!("100 0 {} 0", "7 ".repeat(99)));
    assert!(long.ends_with(&format!(": {}... (99 words in all)\n", "7 ".repeat(20))), "{long}");
    fails("trace vm", "9 0 1 0 0", "message 1\nHALT\nnot run: 1 0 0\n", "1:10: ");
}

#[test]
fn plang() {
    let listing = "line 1\ncolumn 1  p 'B': 'O' at column 1\ncolumn 3    ' ': ' ' at column 2\n\
        column 4  P 'ã': 'ã' at column 3\ncolumn 7  p 'p': 'c' at column 5\n\
        line 2\nline 3\ncolumn 1  p 'n': 'a' at column 1\n";
    assert_eq!(output("trace", "pB Pãpp\r\n\r\npn"), listing);
    for faulty in ["x", "p", "p\n"] {
        fails("trace plang", format!("pB Pãpp\n\npn{faulty}"), listing, "3:3: ");
    }
}

#[test]
fn a_faulty_word_is_not_explained_wherever_a_read_cuts_it() {
    for padding in (1 << 12) - 19..(1 << 12) - 9 {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in"), " ".repeat(padding) + "9 42 1 42 1000000 0").unwrap();
        let ran = feed(command("trace vm in").current_dir(&folder), "");
        assert_eq!((ran.status, ran.stdout.matches("PRINT").count()), (1, 1));
    }
}

#[test]
fn a_formats_name_is_never_a_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plang"), "pn").unwrap();
    let trace = |words| feed(command(&format!("trace {words}")).current_dir(&folder), "po");
    assert!(trace("plang").stdout.contains("'b'") && trace("./plang").stdout.contains("'a'"));
    assert_eq!(trace("plang plang -").stdout, trace("./plang").stdout + &trace("plang").stdout);
}
