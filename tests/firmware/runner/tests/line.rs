//! The servers on a line with true byte times, to which jobs come at the pace of `decifra send`.

use std::path::{Path, PathBuf};

use decifra_core::vm::Trie;
use decifra_core::{Auto, CTRL_Z, Decoder, cube::Walk};
use decifra_tests::jobs::reply;
use decifra_tests::workloads::start_of;
use decifra_tests::{Format, reference};
use runner::figures::{Figures, INSTRUCTIONS_IN_A_TICK, figure};
use runner::hardest::{self, Hard, Spelling};
use runner::{Emulator, build_c_library, build_library, link_c_board, write_serve_c};

/// The chip of the guide's table: 16 MHz, at two cycles an instruction.
const INSTRUCTIONS_A_SECOND: f64 = 8e6;
/// The size of the queue for sending, and the most that the one for receiving may need.
const QUEUE: u32 = 64;
/// `send` writes so many bytes at a time, and then waits so many tenths of the line's time for them.
const PIECE: usize = 8;
const PACE: usize = 11;

/// A server, by the letter that `timed/line.c` has for it.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Server {
    RustOnTrie = b't',
    RustOnFenwick = b'f',
    C = b'c',
}

/// A Cortex-M3 runs the code of either chip, which does not change the counts.
fn image(target: &str, cpu: &str) -> PathBuf {
    let parts = [
        "timed/line.c".into(),
        write_serve_c().unwrap(),
        build_c_library(target).unwrap(),
        build_library("timed", target, "line").unwrap(),
    ];
    link_c_board(&format!("line-{cpu}"), cpu, &parts).unwrap()
}

fn m0() -> PathBuf {
    image("thumbv6m-none-eabi", "cortex-m0")
}

/// A job and its Ctrl-Z, as the `Piece`s of `timed/line.c`.
fn pieces(job: &[u8]) -> Vec<u8> {
    let mut memory = Trie::<1000>::new();
    let mut decoder = Auto::new(&mut memory, Walk::Zigzag);
    let mut pieces = Vec::new();
    for piece in job.chunks(PIECE).chain([&[CTRL_Z][..]]) {
        let output = decoder.decode(piece, &mut [0; 512]).written;
        pieces.extend(piece.iter().chain(&[0; PIECE]).take(PIECE));
        for field in [piece.len(), output, PACE * output.max(PIECE)] {
            pieces.extend((field as u16).to_le_bytes());
        }
    }
    pieces
}

/// The most bytes that wait in the receive queue while a `server` answers one `input`.
fn queue_needed(image: &Path, server: Server, input: &Hard, baud: f64) -> u32 {
    let job = format!("{}{}", input.lead, input.body).into_bytes();
    // Rounding down makes the line a little faster than its rate.
    let period = (INSTRUCTIONS_A_SECOND * 10.0 / baud / INSTRUCTIONS_IN_A_TICK) as u32;
    let header = [server as u32, period, QUEUE, job.len() as u32 + 1];
    let (_, [queue, written]) = Emulator::trial(image, &header, &pieces(&job)).unwrap();
    let answer = reference(Format::Auto, &job).output;
    assert_eq!(written as usize, reply(&job, &answer, "ok").len());
    queue
}

fn all_formats(entries: usize) -> Vec<Hard> {
    let spelling = Spelling::Any;
    let vm = hardest::small_memory(entries, spelling);
    let mut inputs = [vm, hardest::plang(spelling), hardest::cube(spelling)].concat();
    inputs.push(hardest::detection());
    inputs
}

/// Checks a `row` of the guide's table on some servers, each with its inputs. Returns the queue
/// that they need.
fn check_row(row: &str, image: &Path, trials: &[(Server, Vec<Hard>)]) -> u32 {
    let baud = figure(row, "baud").unwrap();
    let mut most = 0;
    for (server, inputs) in trials {
        for input in inputs {
            most = most.max(queue_needed(image, *server, input, baud));
        }
    }
    Figures::default().check(row, "receive queue, bytes", most.into());
    most
}

#[test]
fn both_servers_keep_up_with_the_hardest_input() {
    let trials = [(Server::RustOnTrie, all_formats(1000)), (Server::C, all_formats(60))];
    let row = "the hardest valid input";
    assert!(figure(row, "baud").unwrap() >= 230_400.0);
    assert!(check_row(row, &m0(), &trials) <= QUEUE);
}

#[test]
fn both_servers_keep_up_with_typical_input_on_a_faster_line() {
    let workload =
        |name| Hard { lead: String::new(), body: String::from_utf8(start_of(name)).unwrap() };
    let inputs =
        Vec::from(["vm-small", "plang-short", "cube-numbers", "cube-coordinates"].map(workload));
    let trials = [(Server::RustOnTrie, inputs.clone()), (Server::C, inputs)];
    assert!(check_row("typical input", &m0(), &trials) <= QUEUE);
}

/// The guide says so, and this shows too that the line can be too fast.
#[test]
fn the_hardest_input_in_the_statements_spelling_overruns_them_at_460_800_baud() {
    let m0 = m0();
    let spelling = Spelling::AsInTheStatement;
    for (server, entries) in [(Server::RustOnTrie, 1000), (Server::C, 60)] {
        for inputs in [hardest::small_memory(entries, spelling), hardest::plang(spelling)] {
            assert!(inputs.iter().any(|input| queue_needed(&m0, server, input, 460_800.0) > QUEUE));
        }
    }
}

#[test]
fn the_tree_needs_a_long_queue() {
    let m3 = image("thumbv7m-none-eabi", "cortex-m3");
    let trials = [(Server::RustOnFenwick, hardest::fenwick())];
    check_row("the hardest for `Fenwick`, on a Cortex-M3", &m3, &trials);
}
