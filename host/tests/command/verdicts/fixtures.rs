//! The solutions and scripts in `tests/fixtures`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::DECIFRA;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// `solution.c`, compiled. Rust links through `cc` on these systems, so it is there.
static SOLUTION: LazyLock<String> = LazyLock::new(|| {
    let path = format!("{}/solution-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut cc = Command::new("cc");
    cc.args(["-O2", "-pthread", "-o", &path]).arg(fixture("solution.c"));
    assert!(cc.status().unwrap().success());
    path
});

/// Lets a command, and the solution that it runs, use `$DECIFRA`, `$SOLUTION` and the scripts.
pub fn with_fixtures(command: &mut Command) -> &mut Command {
    let path = format!("{}:{}", fixture("scripts").display(), env::var("PATH").unwrap());
    command.env("DECIFRA", DECIFRA).env("SOLUTION", &*SOLUTION).env("PATH", path)
}
