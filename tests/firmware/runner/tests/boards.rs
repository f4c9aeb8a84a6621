//! Each board against the reference, job after job in one boot, through `decifra send`.

use std::fs::File;
use std::io::{Seek, Write};
use std::process::{Command, Output};

use decifra_tests::damage::damaged;
use decifra_tests::inputs::valid;
use decifra_tests::{Decoded, Format, Machine, SAMPLES, reference};
use fastrand::Rng;
use runner::figures::Figures;
use runner::{Board, Emulator, build_rust};

fn feed(mut command: Command, input: &[u8]) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    command.stdin(file).output().unwrap()
}

/// Asserts that a job's output, status and log line are the reference's, and returns how it ended.
fn check(emulator: &Emulator, format: Format, input: &[u8]) -> String {
    let input = input.split(|&byte| byte == 0x1A).next().unwrap();
    let ran = feed(emulator.send().unwrap(), input);
    let Decoded { output, ending, place: (line, column) } = reference(format, input);
    let status = match &ending[..] {
        "Done" => 0,
        "MemoryFull" => 2,
        _ => 1,
    };
    assert_eq!(
        (ran.status.code(), &ran.stdout),
        (Some(status), &output),
        "{ran:?} on {}",
        input.escape_ascii()
    );
    if status != 0 {
        let log = emulator.next_log_line().unwrap();
        assert!(log.starts_with(&format!("ERROR fault at {line}:{column}: ")), "{log}");
    }
    ending
}

fn boot(name: &str, variant: &str) -> Emulator {
    let board = Board::named(name).unwrap();
    let (emulator, ready) = Emulator::boot(board, &board.build_for(variant).unwrap(), &[]).unwrap();
    assert_eq!(ready, "INFO ready");
    emulator
}

/// `large` is how the board decodes a message that changes 20,000 cells.
fn matches_the_reference(name: &str, large: Format) -> Emulator {
    let emulator = boot(name, "auto");
    for (_, _, input, _) in SAMPLES {
        assert_eq!(check(&emulator, Format::Auto, input), "Done");
    }
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let input = valid(Format::Auto, rng, 60);
        check(&emulator, Format::Auto, &if seed < 20 { input } else { damaged(input, rng) });
    }
    assert_eq!(check(&emulator, Format::Auto, b"30000 N 2 27000000000000 26998650015000"), "Done");

    let adds: String =
        (1..=10_000).map(|add| format!("18 {0} {0} {1} ", 2 * add, add % 9 + 1)).collect();
    let input = format!("40005\n{adds}42 2 42 20000 0\n5\n42 2 42 20000 0\n0\n");
    check(&emulator, large, input.as_bytes());

    feed(emulator.send().unwrap(), b"5\n18 1 1 1001 0");
    let cause = match name.ends_with("-c") {
        true => "ADD's amount must be from -1000 to 1000, found 1001",
        false => "OutOfRange, field Amount, found b\"1001\"",
    };
    assert_eq!(emulator.next_log_line().unwrap(), format!("ERROR fault at 2:8: {cause}"));
    emulator
}

#[test]
fn mps2_an385() {
    matches_the_reference("mps2-an385", Format::Auto);
}

#[test]
fn mps2_an385_c() {
    matches_the_reference("mps2-an385-c", Format::Auto);
}

#[test]
fn riscv32_virt() {
    matches_the_reference("riscv32-virt", Format::Auto);
}

#[test]
fn riscv32_virt_c() {
    matches_the_reference("riscv32-virt-c", Format::Auto);
}

#[test]
fn microbit_within_its_stack() {
    let vm = Format::Vm(Machine::Limited(1000));
    let emulator = matches_the_reference("microbit", vm);
    // This fills the trie to its last entry, and then reads them all.
    let adds = (1..=500).map(|add| format!("18 {} {} {add} ", 1999 * add, 1999 * add + 7));
    let prints = (1..=500).map(|add| format!("42 {} 42 {} ", 1999 * add, 1999 * add + 8));
    let full = format!("4001\n{}0\n0\n", adds.chain(prints).collect::<String>());
    assert_eq!(check(&emulator, vm, full.as_bytes()), "Done");
    // The last 4 KiB of RAM, which cortex-m-rt painted at start-up.
    let top = emulator.into_memory(0x2000_3000, 4096).unwrap();
    let stack = top.iter().skip_while(|&&byte| byte == 0xCC).count();
    Figures::default().check("the micro:bit image, with its logger", "stack, bytes", stack as f64);
}

#[test]
fn the_script_decodes_the_format_that_it_is_given() {
    for (board, format, input, status, output) in [
        ("microbit", "plang", "1 pBpv", 0, "1 Oi\n"),
        ("mps2-an385-c", "plang", "1 pBpv", 0, "1 Oi\n"),
        ("microbit", "vm", "1 N 1 1", 1, "MENSAGEM: ["),
    ] {
        let mut run = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../run"));
        run.args([board, format]);
        let ran = feed(run, input.as_bytes());
        assert_eq!(
            (ran.status.code(), &ran.stdout[..]),
            (Some(status), output.as_bytes()),
            "{ran:?}"
        );
    }
}

#[test]
fn a_board_that_polls_reports_the_job_that_was_overrun() {
    for name in ["microbit", "riscv32-virt", "mps2-an385-c", "riscv32-virt-c"] {
        let emulator = boot(name, "planted-overrun");
        let Output { status, stdout, stderr } = feed(emulator.send().unwrap(), b"9 N 2 1 1\xff3");
        assert!(status.code() == Some(2) && stdout.is_empty(), "{name}");
        assert!(String::from_utf8(stderr).unwrap().contains("lost bytes"));
        assert_eq!(emulator.last_log_line().unwrap(), "ERROR a job lost bytes");
        assert_eq!(check(&emulator, Format::Auto, b"pBpv"), "Done");
    }
}

#[test]
fn an_overrun_is_reported_and_the_next_job_runs() {
    let board = Board::named("mps2-an385").unwrap();
    let image = build_rust(board.name, board.name, board.target, "no-flow-control").unwrap();
    let (emulator, _) = Emulator::boot(board, &image, &[]).unwrap();
    // This sender outruns the board, and never ends its job.
    let input = format!("30000 N 999999 {}", "1 ".repeat(100_000));
    File::create(&emulator.port).unwrap().write_all(input.as_bytes()).unwrap();
    assert_eq!(check(&emulator, Format::Auto, b"pBpv"), "Done");
    assert_eq!(emulator.next_log_line().unwrap(), "WARN the line failed: Read(Overrun)");
    assert_eq!(emulator.last_log_line().unwrap(), "ERROR a job lost bytes");
}
