//! What the core costs a chip, and the proof that it neither panics nor allocates.

use std::fs;
use std::path::Path;

use object::{File, Object, ObjectSegment};
use runner::{BOARDS, Board, Emulator, build_rust};

const M0: &str = "thumbv6m-none-eabi";
const M3: &str = "thumbv7m-none-eabi";
const FLASH_BUDGET: u64 = 8 * 1024;
const STATE_BUDGET: u64 = 256;

fn flash(image: &Path) -> u64 {
    File::parse(&*fs::read(image).unwrap())
        .unwrap()
        .segments()
        .map(|segment| segment.file_range().1)
        .sum()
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
    let [echo, decode] =
        ["echo", "decode"].map(|image| flash(&build_rust("probes", image, M0, "").unwrap()));
    println!("Cortex-M0 flash: {} bytes more than the {echo} of an echo", decode - echo);
    assert!(decode - echo <= FLASH_BUDGET);
}

#[test]
fn the_tree_takes_no_flash() {
    for board in BOARDS {
        let flash = flash(&board.build().unwrap());
        println!("{} image: {flash} bytes of flash", board.name);
        assert!(flash < 64 * 1024);
    }
}

#[test]
fn state_is_small_and_pauses_are_bounded() {
    // With `shift=3` an instruction takes 8 ns. The limits are a tenth above `docs/firmware.md`.
    for (name, megahertz, memories) in [
        ("microbit", 16, &["Sparse([])"][..]),
        ("mps2-an385", 25, &["Sparse([])", "Fenwick<1008>"]),
    ] {
        let board = Board::named(name).unwrap();
        let image = build_rust("probes", "pause", board.target, "").unwrap();
        let (emulator, mut line) = Emulator::boot(board, &image, &["-icount", "shift=3"]).unwrap();
        for memory in memories {
            assert_eq!(line, format!("INFO {memory}"));
            line = emulator.next_log_line().unwrap();
        }
        while let Some((what, figures)) = line.trim_start_matches("INFO ").split_once(": ") {
            let (state, ticks) = figures.split_once(' ').unwrap();
            let (state, instructions) = (
                state.parse::<u64>().unwrap(),
                ticks.parse::<u64>().unwrap() * 1000 / megahertz / 8,
            );
            println!(
                "{name}, {what}: {state} bytes of state, longest pause {instructions} instructions"
            );
            assert!(state <= STATE_BUDGET);
            let limit = if what.contains("tree") { 4_400_000 } else { 23_000 };
            assert!((1..limit).contains(&instructions));
            line = emulator.next_log_line().unwrap();
        }
        assert_eq!(line, "INFO end");
    }
}
