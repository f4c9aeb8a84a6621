//! The machine's memory.

use std::sync::{Mutex, MutexGuard};

use decifra_core::vm::Fenwick;

use crate::system::pages::{HUGE_PAGE, ask_for_huge_pages};

/// An input of this many bytes may touch enough of the tree to pay for zeroing its huge pages.
pub const LONG_INPUT: usize = 2048;

/// A PRINT may add up a whole block of nodes. Its vector loads then straddle no cache line.
#[repr(align(64))]
pub struct Aligned {
    pub cells: Fenwick,
}

/// A huge page starts at a multiple of its size. The margins let such pages cover all of the tree,
/// wherever it lies. Old kernels would not honour an alignment that large.
#[repr(C)]
struct Room {
    before: [u8; HUGE_PAGE],
    tree: Mutex<Aligned>,
    after: [u8; HUGE_PAGE],
}

/// As a static, it costs only the pages that a message touches.
static ROOM: Room =
    Room { before: [0; _], tree: Mutex::new(Aligned { cells: Fenwick::new() }), after: [0; _] };

pub fn tree() -> MutexGuard<'static, Aligned> {
    ROOM.tree.try_lock().expect("the command decodes one input of vm at a time")
}

/// Call it before the tree is first used. Huge pages make scattered cells quicker to reach.
pub fn expect_many_cells() {
    ask_for_huge_pages(&ROOM);
}
