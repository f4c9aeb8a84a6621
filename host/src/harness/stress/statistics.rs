//! The report of a solution that passed.

use std::io::{self, Write};

use decifra_core::Format;

use super::compare::Comparison;
use super::judge::Trial;
use super::meter::Usage;
use crate::visible::visible;

/// The extremes of the runs that passed. Each string names the input of one.
#[derive(Default)]
pub struct Statistics {
    runs: u32,
    most: Usage,
    slowest: String,
    largest: String,
    whitespace_note: Option<String>,
    stderr_note: Option<String>,
    pub runs_note: Option<String>,
}

impl Statistics {
    pub fn add(&mut self, format: Format, trial: &Trial, source: &str) {
        let usage = trial.run.usage;
        self.runs += 1;
        if usage.time >= self.most.time {
            self.slowest = source.into();
        }
        if usage.memory >= self.most.memory {
            self.largest = source.into();
        }
        self.most = self.most.max(usage);
        if trial.comparison == Comparison::Whitespace {
            let which = if format == Format::Cube { "between words" } else { "at the ends" };
            self.whitespace_note.get_or_insert(format!(
                "the answer matched only because whitespace {which} was ignored, which not every \
                judge does (see --exact); first on {source}"
            ));
        }
        // UndefinedBehaviorSanitizer reports there, and lets the program go on.
        if let Some(line) = trial.run.stderr.trim_ascii().split_inclusive(|&it| it == b'\n').next()
        {
            let line = visible(line[..line.len().min(200)].trim_ascii_end());
            self.stderr_note.get_or_insert(format!(
                "the solution wrote to standard error, first on {source}: {line}"
            ));
        }
    }

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let runs = self.runs;
        let seconds = self.most.time.as_secs_f64();
        writeln!(output, "no fault found in {runs} run{}", if runs == 1 { "" } else { "s" })?;
        writeln!(output, "most processor time: {seconds:.2} s, on {}", self.slowest)?;
        writeln!(output, "most memory: {:.1} MiB, on {}", self.most.mib(), self.largest)?;
        let notes = [&self.whitespace_note, &self.stderr_note, &self.runs_note];
        notes.into_iter().flatten().try_for_each(|note| writeln!(output, "note: {note}"))
    }
}
