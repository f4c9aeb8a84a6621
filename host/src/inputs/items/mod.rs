//! An input as a list of items, such as instructions. `generate` makes such lists, and `shrink`
//! cuts them down.

mod cube;
mod item;
mod plang;
mod vm;

pub use cube::{CubeItem, DRAWN_SIDE};
pub use item::Item;
pub use plang::PlangItem;
pub use vm::{VmItem, add, print, write_message};

/// Calls a function that is generic over the items of a format, for the `$format` that was asked for.
macro_rules! for_format {
    ($format:expr, $($function:ident)::+($($argument:expr),*)) => {{
        use $crate::inputs::items::{CubeItem, PlangItem, VmItem};
        match $format {
            decifra_core::Format::Vm => $($function)::+::<VmItem>($($argument),*),
            decifra_core::Format::Plang => $($function)::+::<PlangItem>($($argument),*),
            decifra_core::Format::Cube => $($function)::+::<CubeItem>($($argument),*),
        }
    }};
}
pub(crate) use for_format;
