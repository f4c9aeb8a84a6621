//! What the hardest valid inputs cost, and whether the guide's queues hold them.

use std::path::{Path, PathBuf};

use decifra_tests::jobs::reply;
use decifra_tests::{Format, reference};
use runner::figures::{Figures, figure, instructions};
use runner::hardest::{self, Hard};
use runner::{Emulator, build_c_library, build_library, link_c_board, write_serve_c};

/// The chip of the guide's table: 16 MHz, at two cycles an instruction.
const INSTRUCTIONS_A_SECOND: f64 = 8e6;
/// What the guide allows for the code that receives one byte. It is the same for every decoder.
const UART_INSTRUCTIONS: f64 = 20.0;

#[derive(Default)]
struct Cost {
    state: f64,
    longest_call: f64,
    per_byte: f64,
    queue: f64,
}

/// The timed board's serial line. Without one, bytes are there as soon as they are wanted.
#[derive(Clone, Copy, Default)]
struct Pace {
    /// The instructions in the time of a byte.
    period: f64,
    /// If it is not 0, sending is as slow as receiving, through a queue of this size.
    send_queue: u32,
}

impl Pace {
    fn at(baud: f64) -> Self {
        Self { period: INSTRUCTIONS_A_SECOND * 10.0 / baud, send_queue: 0 }
    }
}

/// A Cortex-M3 runs the code of either chip, which does not change the counts.
fn image(target: &str, cpu: &str) -> PathBuf {
    let parts = [
        "timed/timed.c".into(),
        write_serve_c().unwrap(),
        build_c_library(target).unwrap(),
        build_library("timed", target, "").unwrap(),
    ];
    link_c_board(&format!("timed-{cpu}"), cpu, &parts).unwrap()
}

/// The letters of the servers in Rust and in C.
const SERVERS: [u8; 2] = *b"RC";

/// How many bytes the program of `letter` must write for a valid `job`.
fn answer_size(letter: u8, job: &[u8]) -> usize {
    let answer = reference(Format::Auto, job).output;
    if SERVERS.contains(&letter) { reply(job, &answer, "ok").len() } else { answer.len() }
}

/// The most that any of `inputs` costs the program of `letter`, which `timed/` explains.
fn cost(image: &Path, letter: u8, inputs: &[Hard], line: Pace) -> Cost {
    let mut most = Cost::default();
    for Hard { lead, body } in inputs {
        let ticks = (line.period / instructions("1", 25)) as u32;
        let text = format!("{lead}{body}\x1a");
        let header = [letter.into(), ticks, line.send_queue, lead.len() as u32, text.len() as u32];
        let (_, log) = Emulator::trial(image, &header, text.as_bytes()).unwrap();
        let [state, call, total, queue, written] = log.split_whitespace().collect::<Vec<_>>()[..]
        else {
            panic!("{log}")
        };
        assert_eq!(
            written.parse(),
            Ok(answer_size(letter, text.as_bytes())),
            "the output for {text:?}"
        );
        most = Cost {
            state: state.parse().unwrap(),
            longest_call: most.longest_call.max(instructions(call, 25)),
            per_byte: most.per_byte.max(instructions(total, 25) / (body.len() + 1) as f64),
            queue: most.queue.max(queue.parse().unwrap()),
        };
    }
    most
}

/// Checks a row of the guide's tables, and returns the size of the decoder's state.
fn check_row(figures: &mut Figures, row: &str, image: &Path, letter: u8, inputs: &[Hard]) -> f64 {
    let Cost { state, longest_call, per_byte, .. } = cost(image, letter, inputs, Pace::default());
    figures.check(row, "instructions per byte", per_byte);
    let [baud, queue] = ["baud", "queue, bytes"]
        .map(|column| figure(row, column).unwrap_or_else(|| panic!("{row} has no {column}")));
    let line = Pace::at(baud);
    figures.check(row, "longest call", longest_call);
    let rates = [38_400.0, 57_600.0, 115_200.0, 230_400.0, 460_800.0];
    let with_uart = figure(row, "instructions per byte").unwrap() + UART_INSTRUCTIONS;
    let fastest = rates.into_iter().rfind(|&rate| Pace::at(rate).period > with_uart);
    figures.require(fastest == Some(baud), format!("{row}: the formula gives {fastest:?} baud"));
    let by_formula = (figure(row, "longest call").unwrap() / line.period).ceil() + 2.0;
    figures.require(queue >= by_formula, format!("{row}: the formula gives {by_formula}"));
    let needed = cost(image, letter, inputs, line).queue;
    println!("{row}: the queue held {needed} bytes at most");
    figures.require(per_byte < line.period && needed <= queue, format!("{row} falls behind"));
    state
}

fn vm_and_plang(entries: usize) -> Vec<Hard> {
    [hardest::plang(), hardest::small_memory(entries), vec![hardest::detection()]].concat()
}

#[test]
fn each_decoder_keeps_up_at_its_baud_rate_with_its_queue() {
    let m0 = image("thumbv6m-none-eabi", "cortex-m0");
    let m3 = image("thumbv7m-none-eabi", "cortex-m3");
    let figures = &mut Figures::default();
    for (row, image, letter, inputs) in [
        ("`plang`", &m0, b'p', hardest::plang()),
        ("`cube`", &m0, b'c', hardest::cube()),
        ("`vm` on `Trie`", &m0, b't', hardest::small_memory(1000)),
        (
            "`vm` on `Trie`, spelt as in the statement",
            &m0,
            b't',
            hardest::plain_messages(1000).into(),
        ),
        ("`vm` on `Sparse<60>`", &m0, b's', hardest::small_memory(60)),
        ("`vm` on `Sparse<1000>`", &m0, b's', hardest::small_memory(1000)),
        ("`Auto`, on `vm` and `plang`", &m0, b'a', vm_and_plang(1000)),
        ("`Auto`, on `cube`", &m0, b'a', hardest::cube()),
        ("`vm` on `Fenwick`, Cortex-M3", &m3, b'f', hardest::fenwick()),
    ] {
        let state = check_row(figures, row, image, letter, &inputs);
        figures.check(row, "state, bytes", state);
        assert!(state <= 256.0);
    }
}

#[test]
fn each_server_keeps_up_with_long_jobs() {
    let m0 = image("thumbv6m-none-eabi", "cortex-m0");
    let figures = &mut Figures::default();
    for (row, letter, inputs) in [
        ("`SerialServer`, on `vm` and `plang`", b'R', vm_and_plang(1000)),
        ("`SerialServer`, on `cube`", b'R', hardest::cube()),
        ("`serve.c`, on `vm` and `plang`", b'C', vm_and_plang(60)),
        ("`serve.c`, on `cube`", b'C', hardest::cube()),
    ] {
        check_row(figures, row, &m0, letter, &inputs);
    }
}

#[test]
fn a_flush_that_waits_loses_nothing_of_a_job() {
    let m0 = image("thumbv6m-none-eabi", "cortex-m0");
    let line = Pace { send_queue: 2048, ..Pace::at(115_200.0) };
    let job = Hard { lead: "30000 N 39 ".into(), body: "1 ".repeat(39) };
    let queue = cost(&m0, b'R', &[job], line).queue;
    assert!(queue <= 64.0, "the queue held {queue} bytes");
}
