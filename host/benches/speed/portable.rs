//! The byte path, which firmware runs, beside `plain.c`.
//!
//! This package has the vector path switched on, so each decoder is built as a program of its own.

use std::fs;
use std::process::Command;

use decifra_tests::workloads::workload;

use crate::process::{head, medians};

const FIRMWARE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/firmware");
const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/portable");

pub fn table() {
    fs::create_dir_all(SCRATCH).unwrap();
    let programs = [timer("plain", "portable/plain.c"), ours(""), ours("slices"), ours("dyn")];
    let file = format!("{SCRATCH}/input");
    head(&["workload", "`plain.c`, ns a byte", "iterator", "slices", "`dyn` iterator"]);
    for name in ["vm-mixed", "vm-small", "plang-short", "cube-numbers", "cube-coordinates"] {
        let input = workload(name, 1);
        fs::write(&file, &input).unwrap();
        let outputs = programs.each_ref().map(|program| run(program, &[name, &file, "print"]));
        assert!(outputs.iter().all(|output| *output == outputs[0]), "{name}: the outputs differ");
        let [plain, iterator, slices, through_dyn] = medians(15, || {
            let [plain, iterator, slices, through_dyn] = programs
                .each_ref()
                .map(|program| run(program, &[name, &file]).trim().parse::<f64>().unwrap());
            [
                1e9 * plain / input.len() as f64,
                iterator / plain,
                slices / plain,
                through_dyn / plain,
            ]
        });
        println!("| `{name}` | {plain:.1} | {iterator:.2} | {slices:.2} | {through_dyn:.2} |");
    }
}

/// Builds the timer over the core, with the feature that chooses an interface.
fn ours(feature: &str) -> String {
    let build = ["build", "--package=portable", "--profile=host", "--target-dir", SCRATCH];
    run(env!("CARGO"), &[&build[..], &["--features", feature]].concat());
    timer(&format!("core-{feature}"), &format!("{SCRATCH}/host/libportable.a"))
}

fn timer(name: &str, decoder: &str) -> String {
    let program = format!("{SCRATCH}/{name}");
    run("cc", &["-O2", "portable/timer.c", decoder, "-Wl,--gc-sections", "-o", &program]);
    program
}

fn run(program: &str, arguments: &[&str]) -> String {
    let ran = Command::new(program).args(arguments).current_dir(FIRMWARE).output().unwrap();
    assert!(ran.status.success(), "{program}: {}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}
