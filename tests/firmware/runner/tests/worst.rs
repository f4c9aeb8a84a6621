//! What the hardest valid inputs cost, and whether the guide's queues hold them.

use std::fs;
use std::path::{Path, PathBuf};

use runner::figures::{COUNTING, Figures, figure, instructions};
use runner::hardest::{self, Hard};
use runner::{Board, Emulator, build_library, link_c_board};

/// The chip of the guide's table: 16 MHz, at two cycles an instruction.
const INSTRUCTIONS_A_SECOND: f64 = 8e6;

#[derive(Default)]
struct Cost {
    state: f64,
    longest_call: f64,
    per_byte: f64,
    queue: f64,
}

/// A Cortex-M3 runs the code of either chip, which does not change the counts.
fn image(target: &str, cpu: &str) -> PathBuf {
    let parts = ["timed/timed.c".into(), build_library("timed", target, "").unwrap()];
    link_c_board(&format!("timed-{cpu}"), cpu, &parts).unwrap()
}

/// The most that any of `inputs` costs, if a byte arrives each `period` of instructions.
fn cost(image: &Path, letter: u8, inputs: &[Hard], period: f64) -> Cost {
    let mut most = Cost::default();
    for Hard { lead, body } in inputs {
        let ticks = period / instructions("1", 25);
        let header = [letter.into(), ticks as u32, lead.len() as u32].map(u32::to_le_bytes);
        let job = tempfile::NamedTempFile::new().unwrap();
        let text = format!("{lead}{body}\x1a");
        fs::write(&job, [header.as_flattened(), text.as_bytes()].concat()).unwrap();
        let loader = format!("loader,file={},addr=0x20000000,force-raw=on", job.path().display());
        let arguments = [COUNTING, &["-device", &loader]].concat();
        let board = Board::named("mps2-an385-c").unwrap();
        let (_, log) = Emulator::boot(board, image, &arguments).unwrap();
        let [state, call, total, queue] = log.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{log}")
        };
        assert_ne!(state, "0", "a fault in {text:?}");
        most = Cost {
            state: state.parse().unwrap(),
            longest_call: most.longest_call.max(instructions(call, 25)),
            per_byte: most.per_byte.max(instructions(total, 25) / body.len() as f64),
            queue: most.queue.max(queue.parse().unwrap()),
        };
    }
    most
}

#[test]
fn each_decoder_keeps_up_at_its_baud_rate_with_its_queue() {
    let m0 = image("thumbv6m-none-eabi", "cortex-m0");
    let m3 = image("thumbv7m-none-eabi", "cortex-m3");
    let not_cube = [hardest::plang(), hardest::small_memory(1000), vec![hardest::detection()]];
    let figures = &mut Figures::default();
    for (row, image, letter, inputs) in [
        ("`plang`", &m0, b'p', hardest::plang()),
        ("`cube`", &m0, b'c', hardest::cube()),
        ("`vm` on `Trie`", &m0, b't', hardest::small_memory(1000)),
        ("the same, spelt as in the statement", &m0, b't', hardest::plain_messages(1000).into()),
        ("`vm` on `Sparse`, 60 entries", &m0, b's', hardest::small_memory(60)),
        ("`vm` on `Sparse<1000>`", &m0, b's', hardest::small_memory(1000)),
        ("`Auto` on `Trie`, but for `cube`", &m0, b'a', not_cube.concat()),
        ("`Auto`, for `cube`", &m0, b'a', hardest::cube()),
        ("`vm` on `Fenwick`, Cortex-M3", &m3, b'f', hardest::fenwick()),
    ] {
        let Cost { state, longest_call, per_byte, .. } = cost(image, letter, &inputs, 0.0);
        figures.check(row, "a byte", per_byte);
        figures.check(row, "longest call", longest_call);
        figures.check(row, "state, bytes", state);
        assert!(state <= 256.0);

        let [baud, queue, call] = ["baud", "queue, bytes", "longest call"]
            .map(|column| figure(row, column).unwrap_or_else(|| panic!("{row} has no {column}")));
        let period = INSTRUCTIONS_A_SECOND * 10.0 / baud;
        assert_eq!(queue, (call / period).ceil() + 2.0, "{row}: the guide's formula");
        let needed = cost(image, letter, &inputs, period).queue;
        println!("{row}: the queue held {needed} bytes at most");
        assert!(per_byte < period && needed <= queue, "{row} falls behind");
    }
}
