//! The machine at its limits, and its instructions.

use std::sync::Mutex;
use std::thread;

use decifra_core::vm::{Fenwick, Instruction, Memory, Sparse, Vm};
use decifra_core::{Decoder, Place, cube::Cube, plang::Plang};
use decifra_tests::{Cuts, SAMPLES, VM, by_slices, check, tree};

#[test]
fn the_largest_sums_are_exact() {
    // 999,999 ADDs, a PRINT, HALT and one unused word make the longest message.
    for (amount, cell, sum) in [(1000, 7, 999_998_993), (-1000, 8, -999_998_993)] {
        let adds = format!("18 7 7 {amount} ").repeat(999_998);
        let input = format!("4000000\n{adds}18 7 7 {} 42 {cell} 0 0\n0\n", amount / 1000 * 993);
        let tree = &mut *tree();
        let (outcome, _) = by_slices(&mut Vm::new(tree), input.as_bytes(), &Cuts::whole());
        assert_eq!(outcome.output, b"MENSAGEM: [T]\n", "the sum is 19 more than a multiple of 26");
        assert_eq!((tree.value(7), tree.value(8)), (sum, 0));
    }
}

#[test]
fn every_bit_of_a_difference_counts_in_its_letter() {
    for difference in (0..31).map(|bit| (1 << bit) + 1) {
        let mut memory = Sparse::<2>::new();
        memory.add(1, 1, difference).unwrap();
        let letters = [1, 2].map(|cell| Instruction::Print { cell }.run(&mut memory).unwrap());
        assert_eq!(letters, [Some(b'A' + (difference % 26) as u8), Some(b' ')]);
    }
}

#[test]
fn memory_is_clean_on_both_sides_of_the_change_from_log_to_wipe() {
    for adds in [8191, 8192, 8193] {
        let program: String =
            (0..adds).map(|add| format!("18 {} {} 1 ", 100 * add + 1, 100 * add + 50)).collect();
        let prints: String =
            (0..adds).map(|add| format!("42 {} 42 {} ", 100 * add + 1, 100 * add + 51)).collect();
        let input = format!("{0}\n{program}0\n{0}\n{prints}0\n0\n", 4 * adds + 1);
        let expected = format!("MENSAGEM: []\nMENSAGEM: [{}]\n", "AA".repeat(adds));
        assert_eq!(check(VM, input.as_bytes(), &Cuts::whole()).output, expected.as_bytes());
    }
}

#[test]
fn the_minus_sign_of_an_earlier_word_does_not_negate_the_next() {
    let input = format!("4000000 {}0", "18 -0 1 5 42 2 ".repeat(100));
    let output = check(VM, input.as_bytes(), &Cuts::whole()).output;
    assert_eq!(output, format!("MENSAGEM: [{:100}]\n", "").as_bytes());
}

#[test]
fn an_unused_word_of_any_length_is_one_word() {
    // The byte C2 may start a no-break space, so it is held back until the next byte comes.
    for byte in [b'x', b'7', 0xC2] {
        for length in [32, 33, 34, 66, 67, 300] {
            for separator in [" ", "\t", "\u{a0}", "\n", "\r", "\r\n", "\r\0", "\n\u{feff}"] {
                let word = vec![byte; length];
                let input = [b"2 0 ", &word[..], separator.as_bytes(), b"3 42 1 0 0"].concat();
                let outcome = check(VM, &input, &Cuts::whole());
                assert_eq!(outcome.output, b"MENSAGEM: []\nMENSAGEM: [A]\n");
                assert_eq!(outcome.ending, "Done");
            }
        }
    }
}

#[test]
fn an_input_may_be_cut_or_given_up_inside_a_long_unused_word() {
    let input = format!("2 0 {}", "x".repeat(100));
    let outcome = check(VM, input.as_bytes(), &Cuts::whole());
    assert_eq!((outcome.ending.as_str(), outcome.place), ("CutShort", (1, 105)));

    let mut memory = Sparse::<1>::new();
    let mut decoder = Vm::new(&mut memory);
    _ = decoder.decode(input.as_bytes(), &mut [0; 64]);
    decoder.reset();
    let output: Result<Vec<u8>, _> = decoder.bytes(*b"+3 42 1 0 0").collect();
    assert_eq!(output.unwrap(), b"MENSAGEM: [A]\n");
}

#[test]
fn room_may_run_out_between_two_prints_that_are_far_apart() {
    // The vector path reads 8 KiB at a time, so it finds only one PRINT each time.
    let input = format!("201 {}0 0", format!("{:8192}", "42 1").repeat(100));
    let cuts = Cuts { input: vec![usize::MAX], room: vec![100] };
    assert_eq!(check(VM, input.as_bytes(), &cuts).ending, "Done");
}

#[test]
fn two_decoders_run_at_once_on_two_static_trees() {
    static TREES: [Mutex<Fenwick>; 2] = [const { Mutex::new(Fenwick::new()) }; 2];
    let mut trees = TREES.each_ref().map(|tree| tree.lock().unwrap());
    thread::scope(|scope| {
        for (tree, (_, _, input, output)) in trees.iter_mut().zip(SAMPLES) {
            let mut decoder = Vm::new(&mut **tree);
            scope.spawn(move || {
                assert_eq!(by_slices(&mut decoder, input, &Cuts::whole()).0.output, output)
            });
        }
    });
}

#[test]
fn decoders_are_const_and_send() {
    const fn vm(memory: &mut Sparse<1>) -> Vm<'_, Sparse<1>> {
        Vm::new(memory)
    }
    let (mut memory, plang, cube) =
        const { (Sparse::new(), Plang::new(), Cube::new(decifra_core::cube::Walk::Zigzag)) };
    let decoders: [&(dyn Decoder + Send); 3] = [&vm(&mut memory), &plang, &cube];
    assert_eq!(decoders.map(|decoder| decoder.place()), [Place { line: 1, column: 1 }; 3]);
}

#[test]
fn a_count_that_leaves_no_room_for_halt_is_found_on_the_fast_path_too() {
    for (instruction, words) in [("42 1 ", 2), ("18 1 1 1 ", 4)] {
        let input = format!("{}\n{}0\n0\n", 50 * words, instruction.repeat(100));
        let outcome = check(VM, input.as_bytes(), &Cuts::whole());
        assert_eq!(
            (&outcome.ending[..], outcome.place),
            ("NoHalt", (2, 49 * instruction.len() as u64 + 1))
        );
    }
}
