//! Marking a class with one command, beside a loop that compiles and marks each submission.

use std::fs;
use std::process::{Command, Stdio};

use crate::process::{DECIFRA, head, medians, seconds};

const SUBMISSIONS: usize = 40;
const SOLUTION: &str = r"#include <ctype.h>
#include <stdio.h>
int main(void) {
  for (int c; (c = getchar()) != EOF;) {
    c = c == 'p' ? getchar() : c;
    putchar(isalpha(c) ? c + (tolower(c) < 'n' ? 13 : -13) : c);
  }
}";

/// The loop does what `mark` does: it also tries the small inputs on a build with sanitizers.
const LOOP: &str = r#"for source in class/*; do
    cc -O2 "$source" -o plain
    "$0" stress plang --set set -- ./plain
    [ "$1" ] || continue
    cc -O1 -g -fsanitize=address,undefined "$source" -o checked
    "$0" stress plang --set small -- ./checked
done"#;

pub fn table() {
    let folder = tempfile::tempdir().unwrap();
    let shell = |script: &str, argument: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script, DECIFRA, argument]).current_dir(&folder).stdout(Stdio::null());
        seconds(|| assert!(shell.status().unwrap().success()))
    };
    shell(
        r#""$0" gen plang --set set; mkdir class small
        find set -name '*.in' -size -65k -exec cp {} small \;"#,
        "",
    );
    for student in 0..SUBMISSIONS {
        fs::write(folder.path().join(format!("class/{student}.c")), SOLUTION).unwrap();
    }
    head(&["a loop of `stress --set`", "loop, s", "`mark`, s", "ratio"]);
    for (row, sanitizers) in [("on both builds", "yes"), ("on the plain build alone", "")] {
        let [looped, marked, ratio] = medians(3, || {
            let looped = shell(LOOP, sanitizers);
            let marked = shell(r#""$0" mark plang --set set class"#, "");
            [looped, marked, marked / looped]
        });
        println!("| {row} | {looped:.1} | {marked:.1} | {ratio:.2} |");
    }
}
