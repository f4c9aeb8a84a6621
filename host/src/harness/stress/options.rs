//! The arguments of `stress`.

use std::path::PathBuf;
use std::time::Duration;

use crate::options::{WalkOption, format_parser};
use decifra_core::Format;

/// The options that make no sense for a test set.
const NOT_FOR_A_SET: [&str; 5] = ["seed", "runs", "input", "shape", "save"];

#[derive(clap::Args)]
pub struct StressOptions {
    /// The problem that COMMAND solves
    #[arg(value_parser = format_parser())]
    pub format: Format,
    /// The seed of the first input; each run takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,
    /// The processor time that COMMAND has for one input
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub time_limit: Duration,
    /// The memory that COMMAND may really use
    #[arg(long, value_name = "MIB", default_value_t = 1536, value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: u32,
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
    /// Compare every byte of the answer, whitespace too
    #[arg(long)]
    pub exact: bool,
    /// Write the shrunk input to FILE; - is standard output
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub walk: WalkOption,
    /// The solution and its arguments; it reads standard input
    #[arg(last = true, required = true)]
    pub command: Vec<std::ffi::OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 86400, such as 2.5")
}
