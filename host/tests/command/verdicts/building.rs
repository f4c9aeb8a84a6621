//! Solutions that are given as source files, and how they are built.

use std::{env, fs};

use super::{Folder, assert_rows, fixture};
use crate::{Ran, feed};

/// Runs `stress` with these `options` on a file of `fixtures/sources`.
fn stress_source(options: &str, source: &str) -> Ran {
    let folder = Folder::with_set();
    folder.put_source(source, source);
    folder.run(&format!("stress plang {options} {source}"))
}

/// Asserts that all in a folder of `fixtures/builds` get full marks, with these `variables` set.
#[track_caller]
fn all_are_built(language: &str, variables: &[(&str, &str)]) {
    let class = fixture("builds").join(language);
    let names = fs::read_dir(&class).unwrap().map(|entry| entry.unwrap().file_name());
    let count = names.filter(|name| name != "decode.h").count();
    let folder = Folder::with_set();
    let mut mark = folder.command("mark plang --set set");
    let ran = feed(mark.arg(class).envs(variables.iter().copied()), "");
    let right = ran.rows().iter().filter(|row| row.contains(" 2 of 2 right")).count();
    assert_eq!((ran.status, right), (0, count), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn c_that_a_judge_builds_is_built_whatever_the_compilers_defaults() {
    all_are_built("c", &[]);
    all_are_built("c", &[("CC", "cc-other-defaults.sh")]);
}

#[test]
fn the_tools_of_an_old_mingw_serve() {
    let folder = Folder::with_set();
    folder.link("tools/nm", fixture("scripts/nm-with-underscores.sh"));
    let mut stress = folder.command("stress plang --set set");
    stress.arg(fixture("classes/c/old-helpers")).env("CC", fixture("scripts/cc-of-2017.sh"));
    let ran = feed(stress.env("PATH", folder.path_with("tools")), "");
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn clang_accepts_a_bare_return_and_narrowing() {
    let folder = Folder::with_set();
    let mut mark = folder.command("mark plang --set set");
    mark.args(["builds/c/bare-return.c", "builds/cpp/narrowing.cpp"].map(fixture));
    let ran = feed(mark.env("CC", "clang").env("CXX", "clang++"), "");
    assert_rows(&ran, &["…bare-return.c 2 of 2 right", "…narrowing.cpp 2 of 2 right"]);
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn old_c_is_built_by_gcc_15() {
    all_are_built("c", &[("CC", &env::var("GCC_15").unwrap_or("gcc-15".into()))]);
}

#[test]
#[ignore = "it needs compilers that `.ci/run languages` installs"]
fn cpp_of_any_standard_is_built() {
    all_are_built("cpp", &[]);
    let ran = stress_source("", "two-errors.cpp");
    assert!(ran.status == 1 && ran.stderr.contains("gets"), "the error is not C++17's: {ran:?}");
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn the_usual_header_is_supplied_where_the_library_has_none() {
    let folder = Folder::with_set();
    let mut stress = folder.command("stress plang --set set");
    stress.arg(fixture("builds/cpp/all-headers.cpp")).env("CXX", "clang++ -stdlib=libc++");
    let ran = feed(&mut stress, "");
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn java_that_a_judge_builds_is_built() {
    all_are_built("java", &[("JAVA_TOOL_OPTIONS", "-verbose:gc")]);
}

#[test]
fn rust_that_a_judge_builds_is_built() {
    all_are_built("rust", &[]);
}

#[test]
fn the_users_compiler_may_have_flags_that_win_or_spaces_in_its_path() {
    let folder = Folder::with_set();
    folder.put_source("c99.c", "c99-only.c");
    folder.put_source("right.c", "right.c");
    folder.link("my tools/cc", fixture("scripts/cc-other-defaults.sh"));
    for (compiler, source, status) in
        [("cc", "c99.c", 1), ("cc -std=c99", "c99.c", 0), ("my tools/cc", "right.c", 0)]
    {
        let ran =
            feed(folder.command("stress plang --set set").arg(source).env("CC", compiler), "");
        assert_eq!(ran.status, status, "{compiler}: {ran:?}");
    }
}

#[test]
fn a_lone_source_is_compiled_once_plain_and_once_with_sanitizers() {
    let folder = Folder::with_set();
    folder.put_source("a.c", "right.c");
    let mut mark = folder.command("mark plang --set set a.c");
    // This is the only lasting place in which a compiler may write.
    let calls = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    let ran = feed(mark.env("CC", format!("cc-counts-calls.sh {}", calls.path().display())), "");
    assert_eq!(
        (ran.status, fs::read_to_string(&calls).unwrap().lines().count()),
        (0, 2),
        "{ran:?}"
    );
}

#[test]
fn each_run_is_measured_plain_in_an_empty_folder_and_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.put_source("a.c", "needs-empty-folder.c");
    fs::create_dir(folder.path("tmp")).unwrap();
    let ran = feed(
        folder.command("stress plang a.c --runs 5 --memory-limit 32").env("TMPDIR", "tmp"),
        "",
    );
    assert_eq!(ran.status, 0, "{ran:?}");
    assert_eq!(folder.list("."), ["a.c", "tmp"]);
    assert!(folder.list("tmp").is_empty());
}

#[test]
fn a_compiler_speaks_english_and_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.put_source("a.c", "right.c");
    folder.link("cc", fixture("scripts/cc-reports-locale.sh"));
    fs::create_dir(folder.path("tmp")).unwrap();
    let variables = [("LC_ALL", "pt_BR"), ("LANGUAGE", "pt"), ("TMPDIR", "tmp"), ("CC", "./cc")];
    let ran = feed(folder.command("stress plang a.c").envs(variables), "");
    assert!(ran.stderr.ends_with("error: C.UTF-8 .\n"), "{ran:?}");
    assert!(folder.list("tmp").is_empty());
}

#[test]
fn small_inputs_also_run_with_sanitizers() {
    let ran = stress_source("", "overflows.c");
    assert!(ran.status == 1 && ran.verdict().starts_with("crash: "), "{ran:?}");
    assert!(ran.stderr.contains("without sanitizers, the answer was right"), "{ran:?}");
    assert_eq!((ran.stdout + &ran.stderr).matches("signed integer overflow").count(), 1);
    let ran = stress_source("--set set", "overruns-global.c");
    assert!(ran.stdout.contains("global-buffer-overflow"), "{ran:?}");
}

#[test]
fn a_finding_fits_a_screen_and_names_the_solutions_line() {
    let ran = stress_source("", "overruns-stack.c");
    let finding = "finding:\nAddressSanitizer: stack-buffer-overflow\nin main overruns-stack.c:6\n";
    assert!(ran.stdout.contains(finding), "{ran:?}");
    assert!(ran.stdout.lines().count() + ran.stderr.lines().count() <= 24, "{ran:?}");
}

#[test]
fn a_students_words_are_not_taken_for_the_machines() {
    let folder = Folder::new();
    folder.put("a.c", "int main(void) { puts(\"File too large\") }\n");
    let ran = folder.run("stress plang a.c");
    assert!(ran.status == 1 && ran.verdict().starts_with("does not compile: a.c:1:"), "{ran:?}");
}

#[test]
fn a_source_that_does_not_build_fails_and_one_that_is_missing_is_named() {
    let ran = stress_source("", "no-semicolon.c");
    assert!(
        ran.status == 1 && ran.verdict().starts_with("does not compile: no-semicolon.c:"),
        "{ran:?}"
    );
    for (source, cause) in [("gone.py", "cannot read gone.py"), ("set/1.in", "not a source file")] {
        let ran = Folder::with_set().run(&format!("stress plang {source}"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn javas_errors_get_their_own_verdicts() {
    for (source, verdict) in
        [("Recurses.java", "stack overflow: "), ("Hoards.java", "too much memory: ")]
    {
        let ran = stress_source("--input /dev/null --time-limit 60 --memory-limit 600", source);
        assert!(ran.verdict().starts_with(verdict) && !ran.stderr.contains("-Xmx"), "{ran:?}");
    }
}
