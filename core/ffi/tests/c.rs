//! The library as C sees it.

use std::path::Path;
use std::{env, fs};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_header_is_current() {
    let (here, mut made) = (Path::new(HERE), Vec::new());
    let config = cbindgen::Config::from_file(here.join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(here.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut made);
    let header = here.join("include/decifra.h");
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&header, &made).unwrap();
    }
    let (kept, made) = (fs::read_to_string(header).unwrap(), String::from_utf8(made).unwrap());
    assert!(kept.lines().eq(made.lines()), "run: UPDATE_HEADER=1 cargo test -p decifra-ffi");
}

#[test]
fn the_header_has_the_crates_version() {
    let define = concat!("#define DECIFRA_VERSION \"", env!("CARGO_PKG_VERSION"), "\"");
    assert!(include_str!("../include/decifra.h").contains(define), "change it in cbindgen.toml");
}

/// Rust links through `cc` on these systems, so it is there.
#[cfg(unix)]
#[test]
fn a_c_program_passes_its_checks() {
    use std::process::Command;

    let succeeds = |command: &mut Command| {
        assert!(command.current_dir(HERE).status().unwrap().success(), "{command:?}")
    };
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c");
    succeeds(Command::new(env!("CARGO")).args(["build", "--quiet", "--target-dir"]).arg(&scratch));
    let program = scratch.join("checks");
    succeeds(
        Command::new("cc")
            .args([
                "-std=c99",
                "-Wall",
                "-Wextra",
                "-Wpedantic",
                "-Werror",
                "-Iinclude",
                "tests/checks.c",
            ])
            .arg(scratch.join("debug/libdecifra_ffi.a"))
            .args(["-lpthread", "-ldl", "-lm", "-o"])
            .arg(&program),
    );
    succeeds(&mut Command::new(program));
}
