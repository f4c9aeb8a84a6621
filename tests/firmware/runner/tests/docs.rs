//! Follows `docs/firmware.md` from an empty project, outside every workspace.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
const PAGE: &str = include_str!("../../../../docs/firmware.md");

fn first_block(language: &str) -> &'static str {
    PAGE.split("```").find_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).unwrap()
}

#[test]
fn the_first_steps_build() {
    let folder = tempfile::tempdir().unwrap();
    symlink(ROOT, folder.path().join("decifra")).unwrap();
    for (name, language) in
        [("memory.x", "text"), ("config.toml", "toml"), ("main.rs", "rs"), ("feed.c", "c")]
    {
        fs::write(folder.path().join(name), first_block(language)).unwrap();
    }
    // Our `cargo` stands in for the line that adds the target.
    let steps = first_block("sh").split_once('\n').unwrap().1;
    let script = format!(
        "cargo() {{ '{ROOT}/tests/firmware/cargo' --quiet \"$@\"; }}
        arm-none-eabi-gcc -Wall -Werror -Idecifra/core/ffi/include -c feed.c
        {steps}
        mkdir .cargo && mv ../config.toml .cargo && mv ../memory.x . && mv ../main.rs src
        cargo build --release"
    );
    let status = Command::new("sh")
        .args(["-ec", &script])
        .current_dir(&folder)
        .env_remove("RUSTFLAGS")
        .status();
    assert!(status.unwrap().success());
}
