//! The figures in the docs are the budgets, so the pages and the tests cannot disagree.

use std::fs;
use std::path::Path;

use object::{File, Object, ObjectSegment};

use crate::guide::PAGE;

const PERFORMANCE: &str = include_str!("../../../../docs/performance.md");

/// Collects the measurements that are more than a twentieth worse than the page's figures, and
/// fails with all of them when it is dropped.
#[derive(Debug, Default)]
pub struct Figures(Vec<String>);

impl Figures {
    /// Compares `measured` with the page's figure in the named row and column of a table.
    pub fn check(&mut self, row: &str, column: &str, measured: f64) {
        println!("{row}, {column}: {measured:.2}");
        let figure = figure(row, column);
        self.require(
            figure.is_some_and(|figure| measured <= figure * 1.05),
            format!("{row}, {column}: measured {measured:.2}, the page has {figure:?}"),
        );
    }

    /// Keeps the `complaint` unless something `holds`.
    pub fn require(&mut self, holds: bool, complaint: String) {
        if !holds {
            self.0.push(complaint);
        }
    }
}

impl Drop for Figures {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "{}", self.0.join("\n"));
    }
}

/// The number in the named row and column of a table about chips.
pub fn figure(row: &str, column: &str) -> Option<f64> {
    let (_, on_a_chip) = PERFORMANCE.split_once("### On a Cortex-M0")?;
    PAGE.split("\n\n").chain(on_a_chip.split("\n\n")).find_map(|table| {
        let mut rows = table.lines().map(|line| line.split('|').skip(1).map(str::trim));
        let index = rows.next()?.position(|title| title == column)?;
        let cell = rows.find(|cells| cells.clone().next() == Some(row))?.nth(index)?;
        cell.replace(',', "").parse().ok()
    })
}

/// The bytes of flash that an image takes.
pub fn flash(image: &Path) -> f64 {
    let bytes = fs::read(image).unwrap();
    File::parse(&*bytes).unwrap().segments().map(|segment| segment.file_range().1 as f64).sum()
}

/// In a trial, an instruction takes 8 ns, and SysTick counts at 25 MHz.
pub const INSTRUCTIONS_IN_A_TICK: f64 = 5.0;

pub fn instructions(ticks: u32) -> f64 {
    f64::from(ticks) * INSTRUCTIONS_IN_A_TICK
}
