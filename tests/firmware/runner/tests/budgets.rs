//! What the core costs a chip, and the proof that it neither panics nor allocates.

use std::fs;
use std::path::Path;

use decifra_tests::workloads::start_of;
use decifra_tests::{Format, reference};
use runner::figures::{Figures, flash, instructions};
use runner::{
    BOARDS, Board, Emulator, build_c_library, build_library, build_rust, link_c, link_c_board,
};

const M0: &str = "thumbv6m-none-eabi";
const M3: &str = "thumbv7m-none-eabi";

/// Runs an image of `counter.c`, and returns its instructions and its output.
fn count(image: &Path, format: u8, input: &[u8]) -> (f64, Vec<u8>) {
    let (emulator, [ticks, written]) =
        Emulator::trial(image, &[format.into(), input.len() as u32], input).unwrap();
    (instructions(ticks), emulator.into_memory(0x2010_0000, written).unwrap())
}

#[test]
fn nothing_can_panic_or_allocate() {
    for target in [M0, M3] {
        build_rust("probes", "proof", target, "").unwrap();
    }
}

#[test]
fn the_proof_can_fail() {
    for (feature, complaint) in [
        ("planted-panic", "undefined symbol: a_panic_is_reachable"),
        ("planted-allocation", "no global memory allocator found"),
    ] {
        let error = build_rust("probes", "proof", M0, feature).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn three_decoders_fit_their_flash() {
    let figures = &mut Figures::default();
    for (row, feature) in [
        ("the iterator", ""),
        ("slices", "slices"),
        ("the iterator, `dyn`", "dyn"),
        ("`Auto`, as an iterator", "auto"),
        ("`SerialServer` on `Auto`", "server"),
        ("the iterator, displaying an `Error`", "display"),
    ] {
        let library = [build_library("portable", M0, feature).unwrap()];
        let image = link_c("weighed", "cortex-m0", &["-Wl,-e,decode,-u,decode"], &library).unwrap();
        figures.check(row, "flash, bytes", flash(&image));
        figures.require(
            flash(&image) <= 6000.0 || !["", "slices"].contains(&feature),
            format!("{row} is too large"),
        );
        figures
            .require(flash(&image) <= 8192.0 || feature != "server", format!("{row} is too large"));
    }
}

#[test]
fn a_c_program_links_only_the_formats_that_it_sets_up() {
    let figures = &mut Figures::default();
    let library = [build_c_library(M0).unwrap()];
    for (row, defines) in [
        ("C, `plang` alone", &[][..]),
        ("C, all three", &["-DALL_FORMATS"]),
        ("C, all three and `decifra_serve`", &["-DALL_FORMATS", "-DSERVE"]),
        ("C, all three and `decifra_describe`", &["-DALL_FORMATS", "-DDESCRIBE"]),
    ] {
        let arguments = [&["-Wl,-e,start", "probes/c/formats.c"], defines].concat();
        let image = link_c("weighed", "cortex-m0", &arguments, &library).unwrap();
        figures.check(row, "flash, bytes", flash(&image));
        figures
            .require(flash(&image) <= 7500.0 || defines.len() > 1, format!("{row} is too large"));
        let has_last_line = fs::read(&image).unwrap().windows(7).any(|text| text == b"\x1afault ");
        assert_eq!(has_last_line, defines.contains(&"-DSERVE"), "{row}");
    }
}

#[test]
fn the_c_library_takes_little_stack() {
    let parts = ["probes/c/stack.c".into(), build_c_library(M0).unwrap()];
    let image = link_c_board("stack", "cortex-m0", &parts).unwrap();
    let (emulator, decoding) =
        Emulator::boot(Board::named("mps2-an385-c").unwrap(), &image, &[]).unwrap();
    let [describing, text] = [(); 2].map(|()| emulator.next_log_line().unwrap());
    assert!(text.ends_with("is U+2212, so type it again in ASCII"), "{text}");
    let figures = &mut Figures::default();
    figures.check("C, setting up and decoding", "stack, bytes", decoding.parse().unwrap());
    figures.check("`decifra_describe`", "stack, bytes", describing.parse().unwrap());
}

#[test]
fn setting_up_a_dense_memory_is_a_pause() {
    let parts =
        ["portable/counter.c".into(), "probes/c/init.c".into(), build_c_library(M3).unwrap()];
    let image = link_c_board("counter", "cortex-m3", &parts).unwrap();
    let (instructions, output) = count(&image, b'v', b"");
    assert_eq!(output, [0], "the status is OK");
    Figures::default().check("`decifra_init_vm_dense`, Cortex-M3", "longest call", instructions);
}

#[test]
fn the_tree_takes_no_flash() {
    for board in BOARDS {
        assert!(flash(&board.build().unwrap()) < 64.0 * 1024.0, "{}", board.name);
    }
}

/// The code is a Cortex-M0's. The C board's M3 only runs it, which does not change the counts.
#[test]
fn instructions_for_each_byte() {
    const WORKLOADS: [&str; 4] = ["vm-small", "plang-short", "cube-numbers", "cube-coordinates"];
    let inputs = WORKLOADS.map(start_of);
    let figures = &mut Figures::default();
    let mut measure = |column: &str, decoder| {
        let image = link_c_board("counter", "cortex-m0", &["portable/counter.c".into(), decoder]);
        [0, 1, 2, 3].map(|index| {
            let (name, input) = (WORKLOADS[index], &inputs[index]);
            let (instructions, output) = count(image.as_ref().unwrap(), name.as_bytes()[0], input);
            assert!(output == reference(Format::Auto, input).output, "{name}, {column}");
            let per_byte = instructions / input.len() as f64;
            figures.check(&format!("`{name}`"), column, per_byte);
            per_byte
        })
    };
    measure("`plain.c`", "portable/plain.c".into());
    let [iterator, slices, through_dyn, one_byte] = [
        ("iterator", ""),
        ("slices", "slices"),
        ("`dyn` iterator", "dyn"),
        ("one-byte slices", "one-byte"),
    ]
    .map(|(column, feature)| measure(column, build_library("portable", M0, feature).unwrap()));
    for index in 0..WORKLOADS.len() {
        assert!(through_dyn[index] <= 2.0 * iterator[index]);
        assert!(one_byte[index] <= slices[index] + 150.0);
    }
}

#[test]
fn defmt_shows_memories_and_errors_briefly() {
    let image = build_rust("probes", "log", M3, "").unwrap();
    let (emulator, first) =
        Emulator::boot(Board::named("mps2-an385").unwrap(), &image, &[]).unwrap();
    assert_eq!(first, "INFO Sparse([])");
    for line in [
        "INFO Fenwick<1008>",
        "INFO Some(1:4: LetterWithoutP, found b\"x\")",
        "INFO Some(2:4: OutOfRange, field PrintedCell, found b\"0\")",
    ] {
        assert_eq!(emulator.next_log_line().unwrap(), line);
    }
}
