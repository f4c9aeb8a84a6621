//! The reader of events.

use decifra_core::cube::{Mode, Walk};
use decifra_core::vm::{Instruction, Memory, Sparse};
use decifra_core::{Event, Events, Format as Named, Status, plang::rot13};
use decifra_tests::damage::damaged;
use decifra_tests::inputs::valid;
use decifra_tests::{Format, VM, by_iterator, with_decoder};
use fastrand::Rng;

type LineAndColumn = (u64, u64);

/// Each event with its place, and the last status, from slices of `size`.
fn read(format: Named, input: &[u8], size: usize) -> (Vec<(LineAndColumn, Event)>, Status) {
    let (mut events, mut seen) = (Events::new(format, Walk::Zigzag), Vec::new());
    let progress = input.chunks(size).chain([&b"\x1a"[..]]).flat_map(|slice| {
        events.read(slice, |place, event| {
            seen.push(((place.line, place.column), event));
            Ok::<_, ()>(())
        })
    });
    let status = progress.last().unwrap().status;
    (seen, status)
}

fn printed(event: Event, memory: &mut impl Memory) -> Vec<u8> {
    match event {
        Event::Message { .. } => {
            memory.clear();
            "MENSAGEM: [".into()
        }
        Event::Instruction(Instruction::Halt) => "]\n".into(),
        Event::Instruction(instruction) => Vec::from_iter(instruction.run(memory).unwrap()),
        Event::Unused(_) => Vec::new(),
        Event::Pair { byte, .. } => vec![rot13(byte)],
        Event::LineEnd => "\n".into(),
        Event::Header { cube, .. } => format!("{0}x{0}x{0}\n", cube.side()).into(),
        Event::Case { mode, number, cell: [x, y, z] } => {
            let mut sides = [number.to_string(), format!("({x},{y},{z})")];
            sides.rotate_left((mode == Mode::Coordinates).into());
            (sides.join(" corresponde a ") + "\n").into()
        }
    }
}

#[test]
fn events_give_the_output_and_the_status_of_decoding() {
    for seed in 0..900 {
        let (rng, memory) = (&mut Rng::with_seed(seed), &mut Sparse::<100>::new());
        let (named, format) =
            [(Named::Vm, VM), (Named::Plang, Format::Plang), (Named::Cube, Format::Cube)]
                [rng.usize(..3)];
        let input = damaged(valid(format, rng, 60), rng);
        let (events, status) = read(named, &input, rng.usize(1..99));
        let output: Vec<_> =
            events.into_iter().flat_map(|(_, event)| printed(event, memory)).collect();
        let (outcome, expected) = with_decoder(format, |decoder| by_iterator(decoder, &input));
        assert_eq!((output, status), (outcome.output, expected), "{}", input.escape_ascii());
    }
}

#[test]
fn an_event_is_placed_at_its_first_byte() {
    let long = format!(" 5\r\n42\n1 0 {} +7 0", "x".repeat(50));
    for (format, input, places) in [
        (Named::Vm, &long[..], &[(1, 2), (2, 1), (3, 3), (3, 5), (3, 56)][..]),
        (Named::Plang, "\u{feff}pa º\n", &[(1, 1), (1, 3), (1, 4), (1, 5), (1, 6)]),
        (Named::Cube, " 3 C 2 (1,1,1)\n2 2 2", &[(1, 2), (1, 9), (2, 1)]),
    ] {
        assert!(read(format, input.as_bytes(), 1).0.iter().map(|event| &event.0).eq(places));
    }
}
