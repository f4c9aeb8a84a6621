//! Follows `docs/firmware.md` from an empty project, outside every workspace.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Output};

use runner::build_c_library;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
const PAGE: &str = include_str!("../../../../docs/firmware.md");

fn first_block(language: &str) -> &'static str {
    PAGE.split("```").find_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).unwrap()
}

/// Runs a shell script in a folder that has the project as `decifra`, and the page's files.
fn follow(script: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    symlink(ROOT, folder.path().join("decifra")).unwrap();
    for (name, language) in [
        ("memory.x", "text"),
        ("config.toml", "toml"),
        ("main.rs", "rs"),
        ("feed.c", "c"),
        ("CMakeLists.txt", "cmake"),
    ] {
        fs::write(folder.path().join(name), first_block(language)).unwrap();
    }
    // Our `cargo` stands in for the lines that add a target.
    let script = format!("cargo() {{ '{ROOT}/tests/firmware/cargo' --quiet \"$@\"; }}\n{script}");
    let mut shell = Command::new("sh");
    shell.args(["-ec", &script]).current_dir(&folder).env_remove("RUSTFLAGS").output().unwrap()
}

#[track_caller]
fn succeeds(script: &str) -> String {
    let Output { status, stdout, stderr } = follow(script);
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8([stdout, stderr].concat()).unwrap()
}

#[test]
fn the_first_steps_print_their_answer() {
    let steps = first_block("sh").split_once('\n').unwrap().1;
    let (run, answer) =
        first_block("console").strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    let printed = succeeds(&format!(
        "{steps}
        mkdir .cargo && mv ../config.toml .cargo && mv ../memory.x . && mv ../main.rs src
        {run}"
    ));
    assert_eq!(printed, answer);
}

#[test]
fn each_processor_links_with_its_target() {
    let rows = PAGE.lines().filter(|line| line.starts_with("| Cortex-") && line.contains("`thumb"));
    let rows: Vec<Vec<_>> = rows.map(|row| row.split('`').collect()).collect();
    assert!(rows.len() >= 4);
    for row in rows {
        let (flags, library) = (row[1], build_c_library(row[3]).unwrap());
        succeeds(&format!(
            "arm-none-eabi-gcc {flags} -Wall -Werror -Idecifra/core/ffi/include -nostartfiles \
            -Wl,--gc-sections,-e,start decifra/tests/firmware/probes/c/formats.c '{}'",
            library.display()
        ));
    }
}

#[test]
fn with_cmake_the_library_shares_a_program_and_replaces_nothing() {
    let trace = succeeds(
        r#"cp decifra/tests/firmware/probes/c/neighbours.c main.c
        cargo new --lib other && cd other
        echo '#![no_std]
            #[unsafe(no_mangle)] extern "C" fn other_rust(x: i32) { assert!(x > 0) }
            #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }' >src/lib.rs
        cargo rustc --release --crate-type staticlib --target thumbv7em-none-eabihf
        cd ..
        other=$PWD/decifra/tests/firmware/target/chips/thumbv7em-none-eabihf/release/libother.a
        echo "target_link_libraries(firmware PRIVATE m c gcc $other)" >>CMakeLists.txt
        cmake -B build -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
            -DCMAKE_C_FLAGS='-mcpu=cortex-m4 -mfloat-abi=hard -fno-builtin -specs=nosys.specs' \
            -DCMAKE_EXE_LINKER_FLAGS=-Wl,-y,memcpy,-y,sqrtf,-y,__aeabi_uldivmod \
            -DDECIFRA_CARGO="$PWD/decifra/tests/firmware/cargo" \
            -DDECIFRA_TARGET_DIR="$PWD/decifra/tests/firmware/target/chips"
        cmake --build build"#,
    );
    for (symbol, library) in
        [("memcpy", "/libc.a"), ("sqrtf", "/libm.a"), ("__aeabi_uldivmod", "/libgcc.a")]
    {
        let definition =
            trace.lines().find(|line| line.ends_with(&format!("definition of {symbol}")));
        assert!(definition.is_some_and(|line| line.contains(library)), "{trace}");
    }
}

#[test]
fn a_16_bit_chip_is_told_to_use_a_small_memory() {
    let check = |memory: &str| {
        format!(
            "cargo new --lib chip && cd chip && cargo add decifra-core --path ../decifra/core
            echo '#![no_std] use decifra_core::vm::*; pub static M: {memory} = <{memory}>::new();' >src/lib.rs
            RUSTC_BOOTSTRAP=1 cargo check -Zbuild-std=core --target msp430-none-elf"
        )
    };
    succeeds(&check("Trie<100>"));
    let complaint = String::from_utf8(follow(&check("Fenwick")).stderr).unwrap();
    assert!(complaint.contains("4 MB of `Fenwick`; use `Trie` or `Sparse`"), "{complaint}");
}
