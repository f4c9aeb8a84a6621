//! Each board against the reference, job after job in one boot.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use decifra_tests::damage::damaged;
use decifra_tests::inputs::valid;
use decifra_tests::{Format, Machine, Outcome, SAMPLES, VM, reference};
use fastrand::Rng;
use runner::figures::Figures;
use runner::{Board, Emulator, Reply, build_rust};

/// Asserts that a job's output and log line are the reference's, and returns how it ended.
fn check(emulator: &mut Emulator, format: Format, input: &[u8]) -> String {
    let letter = match format {
        Format::Vm(_) => b'v',
        Format::Auto => b'a',
        Format::Plang => b'p',
        Format::Cube | Format::ParallelCube => b'c',
    };
    let Reply { output, log } = emulator.job(letter, input).unwrap();
    let Outcome { output: expected, ending, place: (line, column) } = reference(format, input);
    let line = match &ending[..] {
        "Done" => "INFO done: Complete".into(),
        "NoFinalZero" => "WARN done: NoFinalZero".into(),
        kind => format!("ERROR fault at {line}:{column}: {kind}"),
    };
    assert_eq!(
        (log.split(',').next(), output),
        (Some(&line[..]), expected),
        "on {}",
        input.escape_ascii()
    );
    ending
}

fn matches_the_reference(name: &str, vm: Format, ending_of_20_000_cells: &str) -> Emulator {
    let board = Board::named(name).unwrap();
    let (mut emulator, ready) = Emulator::boot(board, &board.build().unwrap(), &[]).unwrap();
    assert_eq!(ready, "INFO ready");
    let stray_byte = emulator.job(0xFF, b"").unwrap();
    assert_eq!(
        (&stray_byte.log[..], stray_byte.output.len()),
        ("WARN discarded a job with no format", 0)
    );

    // Were these taken for jobs, each would get an answer in front of the next job's.
    emulator.uart().write_all(b"\x1a\x1a").unwrap();
    for (format, _, input, _) in SAMPLES {
        assert_eq!(check(&mut emulator, format, input), "Done");
        assert_eq!(check(&mut emulator, Format::Auto, input), "Done");
    }
    assert_eq!(check(&mut emulator, Format::Auto, b" x"), "UnknownFormat");
    for seed in 0..90 {
        let (rng, format) =
            (&mut Rng::with_seed(seed), [vm, Format::Plang, Format::Cube][seed as usize % 3]);
        let input = valid(format, rng, 60);
        check(&mut emulator, format, &if seed < 30 { input } else { damaged(input, rng) });
    }
    assert_eq!(
        check(&mut emulator, Format::Cube, b"30000 N 2 27000000000000 26998650015000"),
        "Done"
    );
    assert_eq!(check(&mut emulator, vm, b"1 0"), "NoFinalZero");

    let adds: String =
        (1..=10_000).map(|add| format!("18 {0} {0} {1} ", 2 * add, add % 9 + 1)).collect();
    let input = format!("40005\n{adds}42 2 42 20000 0\n5\n42 2 42 20000 0\n0\n");
    assert_eq!(check(&mut emulator, vm, input.as_bytes()), ending_of_20_000_cells);

    let fault = emulator.job(b'v', b"5\n18 1 1 1001 0").unwrap();
    let found = if name.ends_with("-c") { "" } else { ", field Amount, found b\"1001\"" };
    assert_eq!(fault.log, format!("ERROR fault at 2:8: OutOfRange{found}"));
    emulator
}

#[test]
fn mps2_an385() {
    matches_the_reference("mps2-an385", VM, "Done");
}

#[test]
fn mps2_an385_c() {
    matches_the_reference("mps2-an385-c", VM, "Done");
}

#[test]
fn riscv32_virt() {
    matches_the_reference("riscv32-virt", VM, "Done");
}

#[test]
fn riscv32_virt_c() {
    matches_the_reference("riscv32-virt-c", VM, "Done");
}

#[test]
fn microbit_within_its_stack() {
    let vm = Format::Vm(Machine::Limited(1000));
    let mut emulator = matches_the_reference("microbit", vm, "MemoryFull");
    // This fills the trie to its last entry, and then reads them all.
    let adds = (1..=500).map(|add| format!("18 {} {} {add} ", 1999 * add, 1999 * add + 7));
    let prints = (1..=500).map(|add| format!("42 {} 42 {} ", 1999 * add, 1999 * add + 8));
    let full = format!("4001\n{}0\n0\n", adds.chain(prints).collect::<String>());
    assert_eq!(check(&mut emulator, vm, full.as_bytes()), "Done");
    // The last 4 KiB of RAM, which cortex-m-rt painted at start-up.
    let top = emulator.into_memory(0x2000_3000, 4096).unwrap();
    let stack = top.iter().skip_while(|&&byte| byte == 0xCC).count();
    Figures::default().check("the micro:bit image, with its logger", "stack, bytes", stack as f64);
    assert!(stack <= 1024);
}

#[test]
fn a_board_that_polls_discards_the_job_that_was_overrun() {
    for name in ["microbit", "riscv32-virt", "mps2-an385-c", "riscv32-virt-c"] {
        let board = Board::named(name).unwrap();
        let (mut emulator, _) =
            Emulator::boot(board, &board.build_with(true).unwrap(), &[]).unwrap();
        let Reply { output, log } = emulator.job(b'c', b"9 N 2 1 1\xff3").unwrap();
        assert_eq!(output, b"9x9x9\n1 corresponde a (1,1,1)\n", "{name}");
        assert_eq!(log, "ERROR the line failed: Read(Overrun)");
        assert_eq!(check(&mut emulator, Format::Plang, b"pBpv"), "Done");
    }
}

#[test]
fn an_overrun_is_reported_and_the_next_job_runs() {
    let board = Board::named("mps2-an385").unwrap();
    let image = build_rust(board.name, board.name, board.target, "no-flow-control").unwrap();
    let (emulator, _) = Emulator::boot(board, &image, &[]).unwrap();
    // Nothing reads the answers, so the board gets stuck sending while more keeps coming.
    let input = format!("30000 N 999999 {}", "1 ".repeat(200_000));
    let mut uart = emulator.uart().try_clone().unwrap();
    uart.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
    uart.write_all(format!("c{input}").as_bytes()).unwrap();

    // A Ctrl-Z can be lost too, so the sender repeats it for as long as the line is silent.
    uart.set_read_timeout(Some(Duration::from_secs(2))).unwrap();
    let (mut reader, mut output) = (BufReader::new(&uart), Vec::new());
    let answered = (0..30).any(|_| {
        reader
            .read_until(0x1A, &mut output)
            .inspect_err(|_| (&uart).write_all(b"\x1a").unwrap())
            .is_ok()
    });
    assert!(answered && output.pop() == Some(0x1A));
    assert_eq!(emulator.next_log_line().unwrap(), "ERROR the line failed: Read(Overrun)");
    assert!(reference(Format::Cube, input.as_bytes()).output.starts_with(&output));

    (&uart).write_all(b"ppBpv\x1a").unwrap();
    uart.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    assert_eq!(reader.split(0x1A).next().unwrap().unwrap(), b"Oi\n");
}
