//! What the tests, the fuzz targets and the firmware runner share.

pub mod damage;
mod drive;
pub mod inputs;
pub mod jobs;
pub mod port;
pub mod workloads;

use std::sync::{Mutex, MutexGuard, PoisonError};

use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Sparse, Trie, Vm};
use decifra_core::{Auto, Decoder};
pub use decifra_reference::{Decoded, Format, Machine, decode as reference};
pub use drive::{Cuts, by_iterator, by_slices, check_with, same};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct RustInTheDocs;

/// `vm` on the Fenwick tree, beside the reference's quick memory.
pub const VM: Format = Format::Vm(Machine::Ledger);
/// `vm` on a small memory that is easy to fill.
pub const SMALL_VM: Format = Format::Vm(Machine::Limited(SMALL));
const SMALL: usize = 8;

/// The statements' examples: the format, its name, the input and the output.
pub const SAMPLES: [(Format, &str, &[u8], &[u8]); 5] = {
    macro_rules! sample {
        ($format:expr, $name:literal, $file:literal) => {
            (
                $format,
                $name,
                include_bytes!(concat!("../samples/", $file, ".in")),
                include_bytes!(concat!("../samples/", $file, ".out")),
            )
        };
    }
    [
        sample!(VM, "vm", "vm"),
        sample!(VM, "vm", "vm-fc"),
        sample!(Format::Plang, "plang", "plang"),
        sample!(Format::Cube, "cube", "cube-numbers"),
        sample!(Format::Cube, "cube", "cube-coordinates"),
    ]
};

/// The one tree that the tests share, in whatever state the last test left it.
pub fn tree() -> MutexGuard<'static, Fenwick> {
    static TREE: Mutex<Fenwick> = Mutex::new(Fenwick::new());
    TREE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lends `job` the core's decoder for `format`.
pub fn with_decoder<T>(format: Format, job: impl FnOnce(&mut dyn Decoder) -> T) -> T {
    match format {
        SMALL_VM => job(&mut Vm::new(&mut Trie::<SMALL>::new())),
        Format::Vm(_) => job(&mut Vm::new(&mut *tree())),
        Format::Auto => job(&mut Auto::new(&mut *tree(), Walk::Zigzag)),
        Format::Plang => job(&mut Plang::new()),
        Format::Cube => job(&mut Cube::new(Walk::Zigzag)),
        Format::ParallelCube => job(&mut Cube::new(Walk::Parallel)),
    }
}

/// Asserts that every path of the core gives what the reference does, and returns that.
pub fn check(format: Format, input: &[u8], cuts: &Cuts) -> Decoded {
    let expected = reference(format, input);
    let read = with_decoder(format, |decoder| check_with(decoder, input, cuts, &expected));
    if expected.ending == "TooLong" {
        // The byte that was too many may have been held back, as the start of a no-break space.
        let earlier = reference(format, &input[..read - 2]);
        assert_ne!(earlier.ending, "TooLong", "it read on in {}", input.escape_ascii());
    }
    if format == SMALL_VM {
        check_with(&mut Vm::new(&mut Sparse::<SMALL>::new()), input, cuts, &expected);
    }
    expected
}
