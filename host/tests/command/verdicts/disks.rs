//! Saving works on the disks that teachers have, and a full one is blamed on nobody.

use std::fs;
use std::io::Read;

use super::{Folder, assert_rows, fixture};
use crate::Ran;

/// Runs a `script` on a disk with no locks, which gives this `error` if a folder is synced.
fn on_odd_disk(folder: &Folder, error: &str, script: &str) -> Ran {
    let source = fixture("sources/odd-disk.c");
    folder.shell(&format!(
        "cc -shared -fPIC -DFOLDER_ERROR={error} '{}' -o disk.so
        export LD_PRELOAD=$PWD/disk.so; {script}",
        source.display()
    ))
}

#[test]
fn a_disk_that_cannot_sync_a_folder_or_lock_a_file_serves() {
    let folder = Folder::with_class(&[("a.c", "right.c")]);
    let script = "$DECIFRA gen plang --size 9 --set t &&
        $DECIFRA mark plang --set set --csv marks.csv --reports back class";
    let ran = on_odd_disk(&folder, "EINVAL", script);
    assert_eq!((ran.status, &ran.stderr[..]), (0, ""));
    assert_eq!(folder.cells(&["passed"]), ["2"]);
    assert_eq!(folder.list("back"), ["a.c.txt"]);
}

#[test]
fn a_finished_file_stays_even_if_its_folder_really_fails_to_sync() {
    let folder = Folder::with_class(&[("a.c", "right.c")]);
    let ran = on_odd_disk(&folder, "EIO", "$DECIFRA mark plang --set set --csv marks.csv class");
    assert!(ran.status == 2 && ran.stderr.contains("cannot write marks.csv"), "{ran:?}");
    assert_eq!(folder.cells(&["passed"]), ["2"]);
}

#[test]
fn a_test_that_does_not_fit_stops_the_run() {
    let large_input = ("set/3.in", "pm".repeat(300_000) + "\n");
    let large_answer = ("set/2.out", "z".to_owned() + &" ".repeat(600_000));
    for (name, text) in [large_input, large_answer] {
        let folder = Folder::with_class(&[("a.c", "right.c")]);
        folder.put(name, text);
        for command in ["mark plang --set set class", "stress plang --set set -- $DECIFRA"] {
            // A limit on the size of files stands in for the disk.
            let ran = folder.shell(&format!("trap '' XFSZ; ulimit -f 500; $DECIFRA {command}"));
            assert!(ran.status == 2 && !ran.stdout.contains(" of "), "{ran:?}");
            assert!(ran.stderr.starts_with("decifra: cannot use a temporary file"), "{ran:?}");
        }
    }
}

#[test]
fn a_flood_on_standard_error_does_not_stay_on_the_disk() {
    let folder = Folder::with_set();
    // The output is a pipe that nobody reads, and the report of so many tests does not fit in it.
    for number in 3..300 {
        folder.put(&format!("set/{number}{}.in", "x".repeat(240)), "pa\n");
    }
    let mut stress = folder.command("stress plang --set set -- sh -c");
    let mut stress = stress.arg("printf %199999s >&2; exec $DECIFRA").spawn().unwrap();
    // The report starts once all the runs are over.
    stress.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let open_files = fs::read_dir(format!("/proc/{}/fd", stress.id())).unwrap();
    let sizes = open_files.map(|file| fs::metadata(file.unwrap().path()).unwrap().len());
    let largest = sizes.max().unwrap();
    stress.kill().unwrap();
    stress.wait().unwrap();
    assert!(largest < 100_000, "{largest}");
}

#[test]
fn files_whose_names_collide_are_named() {
    let folder = Folder::with_set();
    let source = fs::read(fixture("classes/c/lone.c")).unwrap();
    folder.put_zip("a.zip", &[("a.c", &source), ("data/1.txt", b"1"), ("data\\1.txt", b"2")]);
    let row = "a.zip 2 of 2 right data/1.txt is left out, since its name collides with another; …";
    assert_rows(&folder.run("mark plang --set set a.zip"), &[row]);
}
