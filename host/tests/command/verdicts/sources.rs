//! Solutions that are given as source files, one by one or as a class.

use super::in_folder;
use crate::Ran;

/// Writes `a.c`, a right solution to `plang`, and the set `t`. `edit FILE SCRIPT` makes a variant.
const SETUP: &str = r#"mkdir t; echo pBpv >t/1.in; echo pm >t/2.in; cat >a.c <<'END'
#include <ctype.h>
#include <stdio.h>
int main(void) {
  for (int c; (c = getchar()) != EOF;) {
    c = c == 'p' ? getchar() : c;
    putchar(isalpha(c) ? c + (tolower(c) < 'n' ? 13 : -13) : c);
  }
}
END
edit() { sed "$2" a.c >"$1"; }"#;

fn with_sources(script: &str) -> Ran {
    in_folder(&format!("{SETUP}\n{script}"))
}

fn rows(ran: &Ran) -> Vec<String> {
    ran.stdout.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_source_is_measured_plain_and_leaves_nothing_behind() {
    let ran = with_sources(
        "mkdir tmp; edit b.c 's/void) {/&fopen(\"junk\", \"w\");/'
        TMPDIR=tmp $DECIFRA stress plang b.c --runs 5 --memory-limit 5 >&2 && ls . tmp | xargs",
    );
    assert_eq!(ran.stdout, ".: a.c b.c t tmp tmp:\n", "{ran:?}");
}

#[test]
fn small_inputs_also_run_with_sanitizers() {
    let ran = with_sources(
        "edit b.c 's/putchar/volatile int sum = 2147483647; sum += c; &/'; $DECIFRA stress plang b.c",
    );
    assert!(ran.status == 1 && ran.verdict().contains("signed integer overflow"), "{ran:?}");
}

#[test]
fn a_source_that_does_not_build_fails_and_a_missing_compiler_is_named() {
    let ran = with_sources("edit b.c 's/int c;/int c/'; $DECIFRA stress plang b.c");
    assert!(ran.status == 1 && ran.verdict().starts_with("does not compile: "), "{ran:?}");
    assert!(ran.stderr.contains("b.c:4:"), "{ran:?}");
    for (line, cause) in [
        ("CC=no-such-cc $DECIFRA stress plang a.c", "no-such-cc"),
        ("cp a.c a.cpp; CXX=no-such-cxx $DECIFRA stress plang a.cpp", "no-such-cxx"),
        ("$DECIFRA stress plang gone.py", "cannot read gone.py"),
        ("$DECIFRA stress plang t/1.in", "not a source file"),
    ] {
        let ran = with_sources(line);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_class_gets_rows_a_spreadsheet_and_reports() {
    let ran = with_sources(
        "mkdir c; cp a.c c/João.c; edit c/=2+2.c \"s/'n'/'m'/\"; edit c/bad.c 's/int c;/int c/'
        edit c/slow.c \"s/putchar/for (volatile int m = c == 'm'; m;) {} &/\"
        $DECIFRA mark plang --set t --time-limit 0.2 --csv m.csv --reports back c || exit
        cut -d, -f1-6 m.csv; ls back | xargs; cat back/=2+2.c.in; grep Verdict back/bad.c.txt",
    );
    let mut rows = rows(&ran);
    let bad = rows.iter_mut().find(|row| row.starts_with("bad.c ")).unwrap();
    bad.truncate(bad.find(":4:").unwrap());
    let expected = [
        "=2+2.c 1 of 2 wrong answer first on 2.in; 1 wrong answer",
        "João.c 2 of 2 right",
        "bad.c 0 of 2 does not compile ./bad.c",
        "slow.c 1 of 2 time-out first on 2.in; 1 time-out",
        "\u{feff}submission,passed,total,verdict,wrong answer,time-out",
        "'=2+2.c,1,2,wrong answer,1,0",
        "João.c,2,2,right,0,0",
        "bad.c,0,2,does not compile,0,0",
        "slow.c,1,2,time-out,0,1",
        "=2+2.c.in =2+2.c.txt bad.c.txt slow.c.in slow.c.txt",
        "pm",
        "Verdict: does not compile",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_mark_that_is_not_whole_is_status_2() {
    let ran = with_sources(": >notes.pdf; $DECIFRA mark plang --set t notes.pdf a.c");
    assert!(rows(&ran)[0].starts_with("notes.pdf 0 of 2 not marked notes.pdf is not a source"));
    assert_eq!((ran.status, &rows(&ran)[1][..]), (2, "a.c 2 of 2 right"));
    let ran = with_sources("echo x >t/2.in; $DECIFRA mark plang --set t a.c");
    assert_eq!((ran.status, &rows(&ran)[0][..]), (2, "a.c 1 of 2 not run 1 not run"));
}

#[test]
fn ctrl_c_saves_the_rows_so_far() {
    let ran = with_sources(
        r#"mkdir tmp; edit b.c "s|void) {|&fopen(\"$PWD/started\", \"w\"); for (;;) {}|"
        TMPDIR=tmp env --default-signal $DECIFRA mark plang --set t --csv m.csv a.c b.c &
        until [ -e started ]; do sleep 0.05; done; kill -INT $!; wait $!
        echo $?; cut -d, -f1-4 m.csv | tail -n +2; ls tmp"#,
    );
    assert_eq!(rows(&ran), ["a.c 2 of 2 right", "130", "a.c,2,2,right"]);
}

/// Asserts that `text` is right, and does not compile once its first bracket is gone.
#[track_caller]
fn is_run(extension: &str, text: &str) {
    let ran = with_sources(&format!(
        "cat >'Ana Sá.{extension}' <<'END'\n{text}\nEND
        sed '0,/(/s///' Ana* >bad.{extension}; $DECIFRA mark plang --set t Ana* bad*"
    ));
    let [right, bad] = &rows(&ran)[..] else { panic!("{ran:?}") };
    assert_eq!(*right, format!("Ana Sá.{extension} 2 of 2 right"));
    assert!(bad.contains("does not compile") && bad.contains("error"), "{bad}");
}

#[test]
fn rust_is_run() {
    is_run(
        "rs",
        r#"fn main() {
            for line in std::io::stdin().lines() {
                let rot = |it: u8| char::from(if it | 32 < b'n' { it + 13 } else { it - 13 });
                println!("{}", String::from_iter(line.unwrap().bytes().skip(1).step_by(2).map(rot)));
            }
        }"#,
    );
}

#[test]
#[ignore = "it needs their compilers, which `.ci/run languages` installs"]
fn cpp_python_and_java_are_run() {
    is_run(
        "cpp",
        "#include <iostream>
        int main() {
          for (std::string line; std::getline(std::cin, line); std::cout << '\\n')
            for (size_t i = 1; i < line.size(); i += 2)
              std::cout << char(line[i] + ((line[i] | 32) < 'n' ? 13 : -13));
        }",
    );
    is_run("py", "import codecs\nfor it in open(0): print(codecs.encode(it[1:-1:2], 'rot13'))");
    is_run(
        "java",
        "public class Main { // Solução
          public static void main(String[] arguments) throws Exception {
            for (int c; (c = System.in.read()) >= 0;)
              System.out.print((char) (c != 'p' ? c : (c = System.in.read()) + ((c | 32) < 'n' ? 13 : -13)));
          }
        }",
    );
}
