//! The arguments that several commands have.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use decifra_core::{Format, cube::Walk};

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["vm", "plang", "cube"]).try_map(|name| name.parse())
}

fn walk_parser() -> impl TypedValueParser<Value = Walk> {
    PossibleValuesParser::new(["zigzag", "parallel"]).try_map(|name| name.parse())
}

#[derive(Clone, Copy, clap::Args)]
pub struct WalkOption {
    /// How cube walks the diagonals of a face [default: zigzag]
    #[arg(long, value_parser = walk_parser())]
    walk: Option<Walk>,
}

impl WalkOption {
    /// `--walk` may stand before or after the command's name.
    pub fn or(self, other: Self) -> Self {
        Self { walk: self.walk.or(other.walk) }
    }

    pub fn get(self) -> Walk {
        self.walk.unwrap_or_default()
    }
}
