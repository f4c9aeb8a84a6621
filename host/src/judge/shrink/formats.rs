//! What shrinking knows of each format.

use decifra_core::{cube::Mode, vm::Instruction};

use crate::inputs::generate::every_cell;
use crate::inputs::items::{CubeItem, DRAWN_SIDE, Item, PlangItem, VmItem, add, print};

pub trait Shrink: Item {
    /// The item with each of its numbers passed through `change`.
    fn map_numbers(self, change: impl FnMut(i64) -> i64) -> Self;

    /// Returns true if two neighbours are parts of the same message or line.
    fn belong_together(first: &Self, second: &Self) -> bool;

    /// Smaller inputs of the same kind, in which many numbers have changed at once.
    fn miniatures(_items: &[Self]) -> Vec<Vec<Self>> {
        Vec::new()
    }
}

impl Shrink for VmItem {
    fn map_numbers(self, mut change: impl FnMut(i64) -> i64) -> Self {
        match self {
            Self::Run(Instruction::Add { first, last, amount }) => {
                let first = change(first.into()) as u32;
                let last = change(last.into()) as u32;
                add(first, last, change(amount.into()) as i32)
            }
            Self::Run(Instruction::Print { cell }) => print(change(cell.into()) as u32),
            Self::Run(Instruction::Halt) => self,
            Self::Unused(word) => Self::Unused(change(word.into()) as i32),
        }
    }

    fn belong_together(first: &Self, second: &Self) -> bool {
        let has_halted = matches!(first, Self::Run(Instruction::Halt) | Self::Unused(_));
        let starts_message = has_halted && matches!(second, Self::Run(_));
        !starts_message
    }
}

impl Shrink for PlangItem {
    fn map_numbers(self, _: impl FnMut(i64) -> i64) -> Self {
        self
    }

    fn belong_together(first: &Self, _: &Self) -> bool {
        *first != Self::LineEnd
    }
}

impl Shrink for CubeItem {
    fn map_numbers(self, mut change: impl FnMut(i64) -> i64) -> Self {
        match self {
            Self::Side(side) => Self::Side(change(side)),
            Self::Number(number) => Self::Number(change(number)),
            Self::Coordinates(cell) => Self::Coordinates(cell.map(change)),
        }
    }

    fn belong_together(_: &Self, _: &Self) -> bool {
        true
    }

    /// Every cell of each cube that `trace` can draw, and then the same cases in a cube of half the
    /// side, both odd and even.
    fn miniatures(items: &[Self]) -> Vec<Vec<Self>> {
        let [Self::Side(old), first_case, ..] = *items else { return Vec::new() };
        let mode = if let Self::Number(_) = first_case { Mode::Numbers } else { Mode::Coordinates };
        let mut miniatures = Vec::new();
        for side in (1..old).take(DRAWN_SIDE as usize) {
            miniatures.push(every_cell(mode, side.pow(3) as u64));
        }
        for new in [old / 2, old / 2 + 1] {
            if (1..old).contains(&new) {
                miniatures.push(items.iter().map(|&item| resize(item, old, new)).collect());
            }
        }
        miniatures
    }
}

/// Moves a case to a cube of a `new` side. A mistake often depends on a cell's being first or last,
/// on its face or in the cube, so each value keeps its distance from the nearer end of its range.
fn resize(item: CubeItem, old: i64, new: i64) -> CubeItem {
    let squeeze = |value: i64, old: i64, new: i64| {
        if 2 * value <= old { value.min(new) } else { (new - (old - value)).max(1) }
    };
    match item {
        CubeItem::Side(_) => CubeItem::Side(new),
        CubeItem::Coordinates(cell) => CubeItem::Coordinates(cell.map(|it| squeeze(it, old, new))),
        CubeItem::Number(number) => {
            let z = squeeze((number - 1) / (old * old) + 1, old, new);
            let step = squeeze((number - 1) % (old * old) + 1, old * old, new * new);
            CubeItem::Number((z - 1) * new * new + step)
        }
    }
}
