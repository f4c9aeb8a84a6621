//! The server and the driver, on a line that fails and waits, against the reference on each job.

#![no_main]

use arbitrary::Arbitrary;
use decifra_core::CTRL_Z;
use decifra_fuzz::InputRecipe;
use decifra_tests::jobs::{check_driver, check_server};
use decifra_tests::port::{Call, Wire};
use decifra_tests::{Format, SMALL_VM};

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    format: u8,
    way: u8,
    waits: bool,
    reads: &'a [u8],
    writes: &'a [u8],
    jobs: Vec<Job<'a>>,
}

#[derive(Arbitrary, Debug)]
enum Job<'a> {
    Bytes(&'a [u8]),
    Recipe(InputRecipe),
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let Input { format, way, waits, reads, writes, jobs } = input;
    let format = [SMALL_VM, Format::Plang, Format::Cube, Format::Auto][usize::from(format % 4)];
    let mut input = Vec::new();
    for job in jobs.iter().take(8) {
        match job {
            Job::Bytes(bytes) => input.extend(*bytes),
            Job::Recipe(recipe) => input.extend(recipe.text(format, 1)),
        }
        input.push(CTRL_Z);
    }
    let [reads, writes] =
        [reads, writes].map(|script| script.iter().copied().map(Call::of).collect());
    let line = Wire { input, reads, writes, waits, ..Wire::default() };
    match way / 4 % 4 {
        0 => check_driver::<1>(format, line, way),
        1 => check_driver::<100>(format, line, way),
        _ => _ = check_server(format, line, way),
    }
});
