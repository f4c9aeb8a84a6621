//! The arguments of `stress` and `mark`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::commands::options::{WalkOption, format_parser};
use crate::judge::compare::Problem;
use crate::judge::run::Limits;
use crate::system::screen::Screen;
use decifra_core::Format;

/// The options that make no sense for a test set.
const NOT_FOR_A_SET: [&str; 5] = ["seed", "runs", "input", "shape", "save"];

#[derive(clap::Args)]
pub struct StressOptions {
    #[command(flatten)]
    pub judging: JudgeOptions,
    /// The solution as a source file, in C, C++, Python, Java or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// The seed of the first input; each run takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,
    /// Try this input instead of generated ones, and shrink it if it fails
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "runs"])]
    pub input: Option<PathBuf>,
    /// Try only inputs of this shape; decifra gen --help lists them
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    pub shape: Option<String>,
    /// Try every .in file of DIR and its subfolders instead, and print a line for each
    #[arg(long, value_name = "DIR", conflicts_with_all = NOT_FOR_A_SET)]
    pub set: Option<PathBuf>,
    /// Stop the set at its first failure
    #[arg(long, requires = "set", conflicts_with_all = NOT_FOR_A_SET)]
    pub fail_fast: bool,
    /// Print a line of JSON for each test of the set, and one for the total
    #[arg(long, requires = "set", conflicts_with_all = NOT_FOR_A_SET)]
    pub json: bool,
    /// Write the shrunk input to FILE; - is standard output
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Or the solution as a command with its arguments; it reads standard input
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

impl StressOptions {
    /// If the input is saved to standard output, nothing else may be mixed with it.
    pub fn screen(&self) -> Screen {
        if self.save.as_deref() == Some(Path::new("-")) { Screen::Stderr } else { Screen::Stdout }
    }
}

#[derive(clap::Args)]
pub struct MarkOptions {
    #[command(flatten)]
    pub judging: JudgeOptions,
    /// Source files, or folders of them
    #[arg(value_name = "SUBMISSION", required = true)]
    pub submissions: Vec<PathBuf>,
    /// Mark on every .in file of DIR and its subfolders [default: the set of gen --set]
    #[arg(long, value_name = "DIR")]
    pub set: Option<PathBuf>,
    /// Write the marks to FILE, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a report and a small input to DIR, for each submission that fails
    #[arg(long, value_name = "DIR")]
    pub reports: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct JudgeOptions {
    /// The problem that is solved
    #[arg(value_parser = format_parser())]
    pub format: Format,
    /// The processor time that a solution has for one input
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// The memory that a solution may really use
    #[arg(long, value_name = "MIB", default_value_t = 1536, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Compare every byte of the answer, whitespace too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    walk: WalkOption,
}

impl JudgeOptions {
    /// `walk` is what stood before the command's name.
    pub fn problem(&self, walk: WalkOption) -> Problem {
        Problem { format: self.format, walk: self.walk.or(walk).get(), is_exact: self.exact }
    }

    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: u64::from(self.memory_limit) << 20 }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 86400, such as 2.5")
}
