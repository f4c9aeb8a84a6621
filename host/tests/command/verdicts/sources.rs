//! Solutions that are given as source files, and how they are built.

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

pub fn with_sources(script: &str) -> Ran {
    in_folder(&format!("{SETUP}\n{script}"))
}

pub fn rows(ran: &Ran) -> Vec<String> {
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
    assert!(ran.stderr.contains("without sanitizers, the answer was right"), "{ran:?}");
}

#[test]
fn a_finding_fits_a_screen_and_names_the_solutions_line() {
    let ran = with_sources(
        r#"edit b.c 's/void) {/& char word[2]; scanf("%s", word);/'; $DECIFRA stress plang b.c 2>&1"#,
    );
    let finding = "finding:\nAddressSanitizer: stack-buffer-overflow\nin main ";
    assert!(ran.stdout.contains(finding) && ran.stdout.contains("b.c:3\n"), "{ran:?}");
    assert!(ran.stdout.lines().count() <= 24, "{ran:?}");
}

#[test]
fn a_folder_is_one_program() {
    let ran = with_sources(
        "mkdir tp; edit tp/a.c 's/main/run/'; echo 'int main() { run(); }' >tp/b.c
        $DECIFRA stress plang --set t tp >&2 || exit; cp a.c tp/c.c; $DECIFRA stress plang tp",
    );
    assert!(ran.status == 2 && ran.stderr.ends_with("several programs: b.c, c.c\n"), "{ran:?}");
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

/// Asserts that the file `name` passes, when `script` has written it.
#[track_caller]
fn builds(name: &str, script: &str) {
    let ran = with_sources(&format!("{script}\n$DECIFRA stress plang --set t '{name}'"));
    assert_eq!(ran.status, 0, "{script}: {ran:?}");
}

const TEMPLATE: &str = r#"s/void) {/&\n#ifndef ONLINE_JUDGE\n#include "debug.h"\n#endif\n/"#;

#[test]
fn c_that_a_judge_builds_is_built() {
    builds("b.c", &format!("edit b.c '{TEMPLATE}'"));
    let old = "typedef enum { false, true } bool; f() { return; } main() { char s[9], *p = 1; \
        int *q = p; if (!q) gets(s);";
    builds("b.c", &format!("edit b.c 's/int main(void) {{/{old}/'"));
    let header = "mkdir tp; echo '#define HALF 13' >tp/half-turn.h";
    builds("tp/b.c", &format!(r#"{header}; edit tp/b.c 's/13/HALF/; 1i #include "half-turn.h"'"#));
}

#[test]
fn our_flags_are_named_and_the_users_win() {
    let version = |it| format!(r"edit b.c '1i #if __STDC_VERSION__ != {it}\n#error\n#endif'");
    builds("b.c", &version(201710));
    builds("b.c", &format!("export CC='cc -std=c99'; {}", version(199901)));
}

#[test]
fn a_compiler_speaks_english_and_leaves_nothing_behind() {
    let ran = with_sources(
        r#"printf '#!/bin/sh\n: >"$TMPDIR/junk"; echo "error: $LC_ALL $LANGUAGE." >&2; exit 1' >cc
        chmod +x cc; mkdir tmp
        LC_ALL=pt_BR LANGUAGE=pt TMPDIR=tmp CC=./cc $DECIFRA stress plang a.c >&2; ls tmp"#,
    );
    assert!(ran.stdout.is_empty() && ran.stderr.ends_with("error: C.UTF-8 .\n"), "{ran:?}");
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn cpp_of_any_standard_is_built() {
    for edit in [
        TEMPLATE,
        "s/void) {/& uint64_t unused;/",
        r"s/int main/#include <vector>\nusing namespace std; int data; &/; s/void) {/& if (data) gets(0);/",
        r"s/int main/#include <set>\n&/; s/void) {/& std::set<int>{}.contains(1);/",
    ] {
        builds("b.cpp", &format!("edit b.cpp '{edit}'"));
    }
    let ran =
        with_sources("edit b.cpp 's/void) {/& gets(0); missing();/'; $DECIFRA stress plang b.cpp");
    assert!(ran.status == 1 && ran.stderr.contains("gets"), "the error is not C++17's: {ran:?}");
}

/// Writes `a.java`, a right solution. `edit FILE SCRIPT` makes a variant of that.
const JAVA: &str = r#"cat >a.java <<'END'
public class Main {
  public static void main(String[] arguments) throws Exception {
    for (int c; (c = System.in.read()) >= 0;)
      System.out.print((char) (c != 'p' ? c : (c = System.in.read()) + ((c | 32) < 'n' ? 13 : -13)));
  }
}
END
edit() { sed "$2" a.java >"$1"; }"#;

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn java_that_a_judge_builds_is_built() {
    for (name, edit) in [
        ("Main.java", "s/arguments/posição/"),
        ("Main.java", r"s/arguments/posi\xe7\xe3o/"),
        ("Main.java", r"1i /*\npublic class Old {}\n*/"),
        ("Main.java", r"1i class Outer {\npublic class Inner {}\n}"),
        ("ana_1 Main-2.JAVA", "1s/^/import java.util.*; /"),
        ("Main.java", "s/Main/Tp/; 1i class Fila { public static void main(String[] a) {} }"),
        ("Main.java", "s/Main/Solução/; 1i package br.ufmg;"),
        ("Main.java", r#"3i if (System.getProperty("ONLINE_JUDGE") == null) return;"#),
    ] {
        builds(name, &format!("{JAVA}; edit '{name}' '{edit}'"));
    }
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn javas_errors_get_their_own_verdicts() {
    for (statement, verdict) in [
        ("main(arguments);", "stack overflow: "),
        ("long[] all = new long[1 << 30];", "too much memory: "),
    ] {
        let ran = with_sources(&format!(
            "{JAVA}; edit b.java '3i {statement}'
            $DECIFRA stress plang --input /dev/null --time-limit 60 --memory-limit 600 b.java"
        ));
        assert!(ran.verdict().starts_with(verdict) && !ran.stderr.contains("-Xmx"), "{ran:?}");
    }
}
