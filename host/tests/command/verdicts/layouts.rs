//! Which program is found in what a student hands in.

use std::fs;

use super::{Folder, assert_rows, fixture};
use crate::{Ran, feed};

/// Asserts that a class of `fixtures/classes` gets the rows in the file beside it.
#[track_caller]
fn class_gets_its_rows(name: &str) {
    let class = fixture("classes").join(name);
    let expected = fs::read_to_string(class.with_extension("txt")).unwrap();
    let ran = feed(Folder::with_set().command("mark plang --set set").arg(class), "");
    assert_rows(&ran, &expected.lines().collect::<Vec<_>>());
    assert_eq!(ran.status, if expected.contains(" - of ") { 2 } else { 0 });
}

#[test]
fn in_c() {
    class_gets_its_rows("c");
}

#[test]
fn in_rust() {
    class_gets_its_rows("rust");
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn in_cpp() {
    class_gets_its_rows("cpp");
}

#[test]
#[ignore = "it needs a compiler that `.ci/run languages` installs"]
fn in_java() {
    class_gets_its_rows("java");
}

#[test]
#[ignore = "it needs an interpreter that `.ci/run languages` installs"]
fn in_python() {
    class_gets_its_rows("python");
}

/// A right solution that needs no other file.
fn lone_source() -> Vec<u8> {
    fs::read(fixture("classes/c/lone.c")).unwrap()
}

#[test]
fn a_zip_is_a_folder() {
    let folder = Folder::with_set();
    let source = &lone_source()[..];
    let litter =
        [("__MACOSX/._a.c", &b"junk"[..]), ("out/CMakeCache.txt", b""), ("out/id.c", source)];
    folder.put_zip("class/ana.zip", &[[("work/a.c", source)].as_slice(), &litter].concat());
    folder.put_zip("class/bia/work.ZIP", &[("src\\a.c", source)]);
    folder.put_zip(
        "class/caio.zip",
        &[("inner.zip", &fs::read(folder.path("class/ana.zip")).unwrap())],
    );
    folder.put("class/dora.zip", "It is no zip.");
    folder.put("class/eva/report.zip", "It is no zip.");
    folder.put("class/eva/a.c", source);
    let expected = [
        "ana.zip 2 of 2 right from work/a.c",
        "bia 2 of 2 right from work.ZIP/src/a.c",
        "caio.zip 2 of 2 right from inner.zip/work/a.c",
        "dora.zip - of 2 not marked cannot read class/dora.zip: …",
        "eva 2 of 2 right cannot read report.zip: …; from a.c",
    ];
    assert_rows(&folder.run("mark plang --set set class"), &expected);
}

#[test]
fn accents_in_a_zips_names_are_read_as_a_source_spells_them() {
    let main = [b"#include \"fun\xc3\xa7.h\"\n", &lone_source()[..]].concat();
    for name in ["fun\u{e7}.h", "func\u{327}.h"] {
        let folder = Folder::with_set();
        // A name in ASCII gets no flag for UTF-8, which macOS and Info-ZIP do not set either.
        let stand_in = "#".repeat(name.len());
        folder.put_zip("a.zip", &[("main.c", &main), (&stand_in, b"")]);
        let mut zip = fs::read(folder.path("a.zip")).unwrap();
        while let Some(start) = zip.windows(name.len()).position(|it| it == stand_in.as_bytes()) {
            zip[start..][..name.len()].copy_from_slice(name.as_bytes());
        }
        folder.put("a.zip", zip);
        assert_rows(&folder.run("mark plang --set set a.zip"), &["a.zip 2 of 2 right from main.c"]);
    }
}

#[test]
fn a_member_that_is_damaged_or_longer_than_its_zip_says_is_refused() {
    // These are offsets in a member's entry in the zip's directory.
    const CRC: usize = 16;
    const SIZE: usize = 24;
    let source = lone_source();
    for (field, wrong_value) in [(CRC, 0), (SIZE, source.len() as u32 - 1)] {
        let folder = Folder::with_set();
        folder.put_zip("a.zip", &[("a.c", &source)]);
        let mut zip = fs::read(folder.path("a.zip")).unwrap();
        let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[entry + field..][..4].copy_from_slice(&wrong_value.to_le_bytes());
        folder.put("a.zip", zip);
        let ran = folder.run("mark plang --set set a.zip");
        assert_rows(&ran, &["a.zip - of 2 not marked cannot read a.c: …"]);
    }
}

#[test]
fn nothing_reaches_outside_the_copy() {
    let folder = Folder::with_set();
    let source = &lone_source()[..];
    let absolute = folder.path("absolute.txt");
    let members = [("a.c", source), ("../../up.txt", b""), (absolute.to_str().unwrap(), b"")];
    folder.put_zip("class/ana.zip", &members);
    folder.put("class/bia/a.c", source);
    folder.link("class/caio/a.c", "../bia/a.c");
    folder.link("class/caio/bia", "../bia");
    fs::create_dir(folder.path("tmp")).unwrap();
    let ran = feed(folder.command("mark plang --set set class").env("TMPDIR", "tmp"), "");
    assert_rows(
        &ran,
        &["ana.zip 2 of 2 …", "bia 2 of 2 …", "caio - of 2 not marked there is no source…"],
    );
    assert!(folder.list("tmp").is_empty() && !absolute.exists());
}

#[test]
fn too_many_or_too_large_sources_are_refused_and_large_data_is_left_out() {
    let folder = Folder::with_set();
    for student in ["data", "large", "many", "most"] {
        folder.put(&format!("class/{student}/a.c"), lone_source());
    }
    folder.put_large("class/data/film.mp4", 100_000);
    folder.put_large("class/large/table.h", 32);
    for (student, headers) in [("many", 1000), ("most", 999)] {
        for number in 0..headers {
            folder.put(&format!("class/{student}/{number}.h"), "");
        }
    }
    folder.put_zip("class/zipped.zip", &[("table.h", &vec![b' '; 33 << 20])]);
    let expected = [
        "data 2 of 2 right from a.c",
        "large - of 2 not marked with table.h, the sources pass the limit of 32 MiB",
        "many - of 2 not marked there are more than 1000 source files, which is the limit",
        "most 2 of 2 right from a.c",
        "zipped.zip - of 2 not marked with table.h, the sources pass the limit of 32 MiB",
    ];
    assert_rows(&folder.run("mark plang --set set class"), &expected);
}

#[test]
fn a_named_folder_is_a_class_and_only_picks_from_it() {
    let mark = |options: &str, class: &str| {
        let folder = Folder::with_set();
        feed(folder.command(&format!("mark plang --set set {options}")).arg(fixture(class)), "")
    };
    let ran = mark("", "classes/c/included-source");
    assert_rows(&ran, &["main.c - of 2 does not compile …", "rot13.c - of 2 not marked …"]);
    let ran = mark("--only lone.c --only fragment/", "classes/c");
    assert_rows(&ran, &["fragment 2 of 2 …", "lone.c 2 of 2 right"]);
    let ran = mark("--only lone.c --only nobody", "classes/c");
    assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("nobody"), "{ran:?}");
}

fn stress(options: &str, student: &str) -> Ran {
    let folder = Folder::with_set();
    let mut stress = folder.command(&format!("stress plang {options}"));
    feed(stress.arg(fixture("classes/c").join(student)), "")
}

#[test]
fn stress_chooses_as_mark_does_and_names_the_file() {
    let ran = stress("--runs 3", "scratch-main");
    assert!(ran.status == 0 && ran.stderr.contains("testing cipher.c"), "{ran:?}");
    let ran = stress("", "wrong-and-silent");
    assert!(ran.status == 1 && ran.stderr.contains("testing b.c"), "{ran:?}");
    let ran = stress("--set set", "broken-and-scratch");
    assert!(ran.status == 1 && ran.stderr.contains("does not compile: work.c:2:"), "{ran:?}");
}

#[test]
fn stress_names_every_source_that_does_not_compile_and_shows_only_the_chosen_ones_error() {
    let ran = stress("--runs 3", "fragment");
    assert!(ran.status == 0 && ran.stderr.contains("compile: tempCodeRunnerFile.c:2"), "{ran:?}");

    let folder = Folder::with_set();
    for name in ["a", "b", "c", "d", "e"] {
        folder.put(&format!("work/{name}.c"), "int main( {");
    }
    let ran = folder.run("stress plang work");
    assert!(ran.stderr.ends_with("there are errors in d.c, e.c too\n"), "{ran:?}");
    let ran = folder.run("stress plang work --only e.c");
    assert!(ran.stderr.contains("a.c, b.c, c.c, d.c\ndecifra: e.c:1:"), "{ran:?}");
}

#[test]
fn stress_asks_for_one_of_several_solutions() {
    let ran = stress("", "versions-differ");
    let question = "several solutions: new.c, old/main.c; choose one, as in --only new.c\n";
    assert!(ran.status == 2 && ran.stderr.ends_with(question), "{ran:?}");
    for (file, status) in [("new.c", 1), ("old/main.c", 0), ("gone.c", 2)] {
        let ran = stress(&format!("--set set --only {file}"), "versions-differ");
        assert_eq!(ran.status, status, "{ran:?}");
    }
}
