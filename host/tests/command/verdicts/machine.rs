//! The state of the teacher's machine is never charged to a student.

use std::fs;

use super::{Folder, assert_rows, fixture};
use crate::feed;

/// Asserts that a right `source` gets no mark, because of the `variable` that has this `value`.
#[track_caller]
fn is_not_marked(source: &str, variable: &str, value: &str, cause: &str) {
    let folder = Folder::with_set();
    folder.put_source(source, source);
    let run = |command| feed(folder.command(command).arg(source).env(variable, value), "");
    let ran = run("mark plang --set set");
    assert_rows(&ran, &[&format!("{source} - of 2 …{cause}…")]);
    assert_eq!(ran.status, 2);
    let ran = run("stress plang");
    assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
}

#[track_caller]
fn is_not_marked_with_broken(tool: &str, source: &str) {
    let tools = Folder::new();
    tools.link(tool, fixture("scripts/broken-tool.sh"));
    is_not_marked(source, "PATH", &tools.path_with(""), "no toolchain is chosen");
}

#[test]
fn a_compiler_that_does_not_work_gives_no_mark() {
    is_not_marked("right.c", "CC", "no-such-cc", "no-such-cc");
    is_not_marked("right.c", "CC", "cc -fno-such-flag", "such-flag");
    is_not_marked_with_broken("rustc", "right.rs");
    is_not_marked_with_broken("python3", "right.py");
    is_not_marked_with_broken("javac", "Right.java");
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn a_virtual_machine_that_does_not_start_gives_no_mark() {
    is_not_marked_with_broken("java", "Right.java");
}

#[test]
fn a_source_that_could_not_be_tried_allows_only_full_marks() {
    let folder = Folder::with_set();
    for (student, source) in [("ana", "right.c"), ("bia", "wrong-on-m.c")] {
        folder.put_source(&format!("class/{student}/a.c"), source);
        folder.put_source(&format!("class/{student}/b.py"), "right.py");
    }
    folder.link("tools/python3", fixture("scripts/broken-tool.sh"));
    let path = folder.path_with("tools");
    let ran = feed(folder.command("mark plang --set set class").env("PATH", path), "");
    assert_rows(
        &ran,
        &["ana 2 of 2 right …no toolchain…", "bia - of 2 …no toolchain…includes b.py"],
    );
}

#[test]
fn only_a_command_gets_the_users_variables() {
    let folder = Folder::with_set();
    folder.put_source("a.c", "needs-no-settings.c");
    for name in ["PYTHONUNBUFFERED", "TERM", "MY_TOKEN"] {
        let ran = feed(folder.command("mark plang --set set a.c").env(name, "1"), "");
        assert_rows(&ran, &["a.c 2 of 2 right"]);
        let ran = feed(folder.command("stress plang -- printenv").arg(name).env(name, "7"), "");
        assert!(ran.stdout.ends_with("solution's output:\n7\n"), "{ran:?}");
    }
}

#[test]
fn the_users_settings_of_cargo_change_no_mark() {
    let folder = Folder::with_set();
    let settings = "[build]\ntarget = \"no-such-target\"\n";
    // The second is found from the temporary folder, as the user's own is on Windows.
    folder.put("home/config.toml", settings);
    folder.put("tmp/.cargo/config.toml", settings);
    let mut stress = folder.command("stress plang --set set");
    stress.arg(fixture("classes/rust/project")).env("CARGO_HOME", folder.path("home"));
    let ran = feed(stress.env("TMPDIR", "tmp"), "");
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn a_project_gets_the_crates_that_the_user_has_downloaded() {
    let folder = Folder::with_set();
    let project = fixture("classes/rust/project/cipher");
    let read = |name| fs::read_to_string(project.join(name)).unwrap();
    // decifra itself needs this crate, so it has been downloaded.
    folder.put("work/Cargo.toml", read("Cargo.toml") + "[dependencies]\nitoa = \"1\"\n");
    folder.put("work/src/lib.rs", read("src/lib.rs") + "pub use itoa;\n");
    folder.put("work/src/main.rs", read("src/main.rs"));
    let ran = folder.run("stress plang --set set work");
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
#[ignore = "it needs an interpreter that `.ci/run languages` installs"]
fn python_finds_the_packages_in_the_users_home() {
    let folder = Folder::with_set();
    folder.put_source("class/a.py", "right.py");
    let ran = folder.shell(
        r#"export HOME=$PWD/home; packages=$(python3 -m site --user-site)
        mkdir -p "$packages"; : >"$packages/mine.py"; echo 'import mine' >>class/a.py
        $DECIFRA mark plang --set set class"#,
    );
    assert_rows(&ran, &["a.py 2 of 2 right"]);
}
