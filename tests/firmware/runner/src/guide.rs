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

/// A block of code, and the text that leads up to it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub text: &'static str,
    pub language: &'static str,
    pub code: &'static str,
}

impl Step {
    /// The file that a listing is for, which the text names just before its last colon.
    pub fn file(self) -> Option<&'static str> {
        self.text.trim_end().strip_suffix("`:")?.rsplit('`').next()
    }
}

/// The steps of the section that has this `heading`.
pub fn steps(heading: &str) -> Vec<Step> {
    let section = PAGE.split("\n## ").find_map(|section| section.strip_prefix(heading));
    let parts: Vec<_> = section.expect("the guide has such a section").split("```").collect();
    let step = |&[text, block]: &[&'static str; 2]| {
        let (language, code) = block.split_once('\n').expect("a block has lines");
        Step { text, language, code }
    };
    parts.as_chunks().0.iter().map(step).collect()
}
