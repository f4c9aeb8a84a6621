//! An input that is also the output.

use std::fs::{self, File};

use crate::command;

#[test]
fn an_input_that_is_also_the_output_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("s");
    fs::write(&path, "pa\n").unwrap();
    for arguments in ["encode plang s", "s", "plang -", "trace s"] {
        let stdout = File::options().read(true).append(true).open(&path).unwrap();
        let mut command = command(arguments);
        let ran = command
            .current_dir(&folder)
            .stdin(File::open(&path).unwrap())
            .stdout(stdout)
            .output()
            .unwrap();
        assert!(ran.stderr.ends_with(b" is both the input and the output\n"), "{ran:?}");
        assert_eq!((ran.status.code(), fs::read(&path).unwrap()), (Some(2), b"pa\n".into()));
    }
}
