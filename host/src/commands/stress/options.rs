//! The arguments of `stress`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::commands::options::JudgeOptions;
use crate::system::Screen;

/// The options that make no sense for a test set.
const NOT_FOR_A_SET: [&str; 5] = ["seed", "runs", "input", "shape", "save"];

#[derive(clap::Args)]
pub struct StressOptions {
    #[command(flatten)]
    pub judging: JudgeOptions,
    /// The solution as a source file, a folder or a zip, in C, C++, Python, Java or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// If the folder has several solutions, test the one that starts in this FILE
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    pub only: Option<PathBuf>,
    /// The seed of the first generated input; another seed gives other inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,
    /// Try this input in place of generated ones, and make it smaller if it fails
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "runs"])]
    pub input: Option<PathBuf>,
    /// Try only this kind of input; decifra gen --help lists the kinds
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
    /// Write the small input that is found to FILE; - is standard output
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// In place of SOURCE, after --, a command that runs the solution
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

impl StressOptions {
    /// If the input is saved to standard output, nothing else may be mixed with it.
    pub fn screen(&self) -> Screen {
        if self.save.as_deref() == Some(Path::new("-")) { Screen::Stderr } else { Screen::Stdout }
    }
}
