//! A student's program cannot harm the teacher's files, or another student's mark.

use std::net::TcpListener;

use landlock::{ABI, Access, CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};

use super::{Folder, assert_rows, fixture};
use crate::feed;

/// The refusals that these tests show need Linux 6.12, with Landlock turned on.
#[track_caller]
fn require_landlock() {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let is_there = ruleset.scope(Scope::from_all(ABI::V6)).and_then(Ruleset::create).is_ok();
    assert!(
        is_there,
        "this kernel lacks the Landlock of Linux 6.12; pass `--skip confined::refus`"
    );
}

/// Adds a student whose program is right, if the C expression that it `tries` first succeeds.
fn add_student(folder: &Folder, name: &str, tries: &str) {
    let name = format!("class/{name}");
    folder.put_source(&name, "tries.c");
    folder.put(&name, format!("#define TRY {tries}\n{}", folder.read(&name)));
}

#[track_caller]
fn is_refused(folder: &Folder, tries: &str, error: &str) {
    require_landlock();
    add_student(folder, "a.c", tries);
    let row = format!("a.c - of 2 crash …refused: {error}; …");
    assert_rows(&folder.run("mark plang --set set class"), &[&row]);
}

#[test]
fn refuses_changes_to_the_teachers_files() {
    let folder = Folder::with_set();
    let top = folder.path("").display().to_string();
    for tries in [
        r#"open(TOP "set/1.in", O_WRONLY)"#,
        r#"truncate(TOP "set/1.in", 0)"#,
        r#"unlink(TOP "set/1.in")"#,
        r#"rename(TOP "set", TOP "moved")"#,
        r#"creat(TOP "class/b.c", 0666)"#,
        r#"creat("../original/b.c", 0666)"#,
        r#"creat("../built/b.exe", 0666)"#,
    ] {
        is_refused(&folder, &tries.replace("TOP", &format!("{top:?}")), "Permission denied");
    }
    assert_eq!(folder.read("set/1.in"), "pBpv\n");
}

#[test]
fn refuses_a_signal_to_another_process() {
    is_refused(&Folder::with_set(), "kill(getppid(), SIGUSR1)", "Operation not permitted");
}

#[test]
fn refuses_tcp() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    is_refused(&Folder::with_set(), &format!("connect_to({port})"), "Permission denied");
}

#[test]
fn refuses_a_compilers_write_too() {
    require_landlock();
    let folder = Folder::with_class(&[("a.c", "right.c")]);
    let compiler = format!("cc-writes-a-file.sh {}", folder.path("written").display());
    let ran = feed(folder.command("mark plang --set set class").env("CC", compiler), "");
    assert_rows(&ran, &["a.c 2 of 2 right"]);
    assert!(ran.stderr.is_empty() && !folder.path("written").exists(), "{ran:?}");
}

#[test]
fn what_programs_need_is_allowed_and_is_undone_before_each_run() {
    let folder = Folder::with_set();
    let tries = [
        r#"open("/dev/null", O_WRONLY)"#,
        r#"freopen("/dev/stdout", "w", stdout) ? 0 : -1"#,
        r#"mkdir("made", 0777)"#,
        r#"mkdir(__FILE__ ".made", 0777)"#,
        r#"unlink(__FILE__)"#,
        // It swaps the first byte of its source for another, which leaves the size as it was.
        r#"getc(fopen(__FILE__, "r")) == '#' ? write(open(__FILE__, O_WRONLY), "!", 1) : -1"#,
        r#"kill(getpid(), SIGCONT)"#,
    ];
    for (number, tries) in tries.iter().enumerate() {
        add_student(&folder, &format!("{number}.c"), tries);
    }
    assert_rows(&folder.run("mark plang --set set class"), &tries.map(|_| "….c 2 of 2 right"));
}

#[test]
fn a_read_only_folder_is_removed() {
    let folder = Folder::with_set();
    add_student(&folder, "a.c", r#"mkdir("a", 0777) | mkdir("a/b", 0777) | chmod("a", 0)"#);
    // Root may remove anything, unless it gives up these two rights.
    let ran = folder.shell(
        r#"[ "$(id -u)" != 0 ] || set -- setpriv --bounding-set=-dac_override,-dac_read_search
        mkdir tmp; TMPDIR=tmp "$@" $DECIFRA mark plang --set set class"#,
    );
    assert_rows(&ran, &["a.c 2 of 2 right"]);
    assert!(folder.list("tmp").is_empty());
}

#[test]
fn without_landlock_that_is_said_once_and_a_dead_supervisor_costs_one_mark() {
    let folder = Folder::with_class(&[("b.c", "right.c")]);
    add_student(&folder, "a.c", "kill(getppid(), SIGKILL)");
    let source = fixture("sources/without-landlock.c");
    let ran = folder.shell(&format!(
        "cc -o without '{}' && ./without $DECIFRA mark plang --set set class",
        source.display()
    ));
    assert_rows(&ran, &["a.c - of 2 not marked …was killed", "b.c 2 of 2 right"]);
    assert_eq!(ran.stderr.matches("no Landlock").count(), 1, "{ran:?}");
}
