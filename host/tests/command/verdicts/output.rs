//! Reads what `stress` and `mark` have printed.

use crate::Ran;

/// Asserts that a run printed these rows, in which `…` stands for any text.
#[track_caller]
pub fn assert_rows(ran: &Ran, patterns: &[&str]) {
    let rows = ran.rows();
    assert_eq!(rows.len(), patterns.len(), "{}{}", ran.stdout, ran.stderr);
    for (row, pattern) in rows.iter().zip(patterns) {
        assert!(fits(row, pattern), "\n    row: {row}\npattern: {pattern}");
    }
}

fn fits(text: &str, pattern: &str) -> bool {
    let Some((start, later)) = pattern.split_once('…') else { return text == pattern };
    let Some(rest) = text.strip_prefix(start) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|end| fits(end, later))
}

impl Ran {
    /// The lines of the output, with one space between their columns.
    pub fn rows(&self) -> Vec<String> {
        self.stdout
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    }

    /// The verdict in the report, and then the cause that is on standard error.
    pub fn verdict(&self) -> String {
        let name = self.stdout.lines().find_map(|line| line.strip_prefix("Verdict: "));
        format!("{}: {}", name.unwrap_or("none"), self.stderr.trim_start_matches("decifra: "))
    }
}
