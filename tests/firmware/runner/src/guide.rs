//! Reads the recipes of `docs/firmware.md`, so that the tests follow them as they are written.

pub const PAGE: &str = include_str!("../../../../docs/firmware.md");

/// A row of the table of processors.
#[derive(Clone, Copy, Debug)]
pub struct Chip {
    pub compiler: &'static str,
    pub flags: &'static str,
    pub target: &'static str,
}

pub fn chips() -> Vec<Chip> {
    let rows = PAGE.lines().skip_while(|line| !line.starts_with("| processor |")).skip(2);
    let chip = |row: &'static str| {
        let cells: Vec<_> = row.split('`').collect();
        let (compiler, flags) = cells.get(1)?.split_once(' ')?;
        Some(Chip { compiler, flags, target: cells.get(3)? })
    };
    rows.map_while(chip).collect()
}

/// The first block of code in `language` that has `text`.
pub fn block(language: &str, text: &str) -> &'static str {
    let mut blocks =
        PAGE.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.find(|block| block.contains(text)).expect("the guide has such a block")
}
