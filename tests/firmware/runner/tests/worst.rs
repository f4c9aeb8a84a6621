//! What the hardest valid inputs cost a decoder that is called once for each byte.

use std::path::{Path, PathBuf};

use decifra_tests::{Format, reference};
use runner::figures::{Figures, instructions};
use runner::hardest::Spelling::{Any, AsInTheStatement};
use runner::hardest::{self, Hard};
use runner::{Emulator, build_library, link_c_board};

#[derive(Default)]
struct Cost {
    state: f64,
    longest_call: f64,
    per_byte: f64,
}

/// A Cortex-M3 runs the code of either chip, which does not change the counts.
fn image(target: &str, cpu: &str) -> PathBuf {
    let parts = ["timed/calls.c".into(), build_library("timed", target, "").unwrap()];
    link_c_board(&format!("calls-{cpu}"), cpu, &parts).unwrap()
}

/// The most that any of `inputs` costs the decoder of `letter`, which `timed/calls.rs` explains.
fn cost(image: &Path, letter: u8, inputs: &[Hard]) -> Cost {
    let mut most = Cost::default();
    for Hard { lead, body } in inputs {
        let text = format!("{lead}{body}\x1a").into_bytes();
        let (_, [state, longest_call, total, written]) =
            Emulator::trial(image, &[letter.into(), lead.len() as u32], &text).unwrap();
        assert_eq!(written as usize, reference(Format::Auto, &text).output.len());
        most = Cost {
            state: state.into(),
            longest_call: most.longest_call.max(instructions(longest_call)),
            per_byte: most.per_byte.max(instructions(total) / (body.len() + 1) as f64),
        };
    }
    most
}

#[test]
fn each_decoder_costs_what_the_page_says() {
    let m0 = image("thumbv6m-none-eabi", "cortex-m0");
    let m3 = image("thumbv7m-none-eabi", "cortex-m3");
    let vm = hardest::small_memory(1000, Any);
    let plain_vm = hardest::small_memory(1000, AsInTheStatement);
    let vm_and_plang = [vm.clone(), hardest::plang(Any), vec![hardest::detection()]].concat();
    let figures = &mut Figures::default();
    for (row, image, letter, inputs) in [
        ("`plang`", &m0, b'p', &hardest::plang(Any)),
        ("`cube`", &m0, b'c', &hardest::cube(Any)),
        ("`vm` on `Trie`", &m0, b't', &vm),
        ("`vm` on `Trie`, spelt as in the statement", &m0, b't', &plain_vm),
        ("`vm` on `Sparse<60>`", &m0, b's', &hardest::small_memory(60, Any)),
        ("`vm` on `Sparse<1000>`", &m0, b's', &vm),
        ("`Auto`, on `vm` and `plang`", &m0, b'a', &vm_and_plang),
        ("`Auto`, on `cube`", &m0, b'a', &hardest::cube(Any)),
        ("`vm` on `Fenwick`, Cortex-M3", &m3, b'f', &hardest::fenwick()),
    ] {
        let Cost { state, longest_call, per_byte } = cost(image, letter, inputs);
        figures.check(row, "instructions per byte", per_byte);
        figures.check(row, "longest call", longest_call);
        figures.check(row, "state, bytes", state);
        assert!(state <= 256.0);
    }
}
