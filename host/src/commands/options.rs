//! The arguments that several subcommands have.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use decifra_core::{Format, cube::Walk};

use crate::judge::compare::Problem;
use crate::judge::run::Limits;
use crate::system::{Failure, Result};

/// What to say to someone who has tried another name for a format, such as the problem's own.
pub fn list_of_formats() -> String {
    let formats = Format::ALL.map(|format| format!("{format} for {}", problem_of(format)));
    format!("the formats are {}", formats.join(", "))
}

/// The name by which students know a format's problem.
fn problem_of(format: Format) -> &'static str {
    match format {
        Format::Vm => "CIFRAMG (the messages of Volgônia)",
        Format::Plang => "Língua do P com ROT-13",
        Format::Cube => "Planeta Diagonal",
    }
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let values =
        Format::ALL.map(|format| PossibleValue::new(format.name()).help(problem_of(format)));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

pub fn walk_parser() -> impl TypedValueParser<Value = Walk> {
    PossibleValuesParser::new(["zigzag", "parallel"]).try_map(|name| name.parse())
}

#[derive(clap::Args)]
pub struct Files {
    /// Inputs, decoded in turn; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl Files {
    pub fn paths(&self) -> Vec<&Path> {
        if self.files.is_empty() {
            return vec![Path::new("-")];
        }
        self.files.iter().map(PathBuf::as_path).collect()
    }

    /// Where a format may come first, a plain word that is no file was probably meant for one.
    pub fn refuse_unknown_format(&self) -> Result<()> {
        if let Some(word) = self.files.first().and_then(|path| path.to_str())
            && word.chars().all(char::is_alphabetic)
            && !Path::new(word).exists()
        {
            return Err(Failure::Trouble(format!(
                "{word} is no file or format; {}",
                list_of_formats()
            )));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct FormatAndFiles {
    /// The inputs; none, or -, is standard input. Name a format first, or it is detected
    #[arg(value_name = "FILE")]
    words: Vec<PathBuf>,
}

impl FormatAndFiles {
    pub fn split(self) -> Result<(Option<Format>, Files)> {
        let mut files = Files { files: self.words };
        let format = files.files.first().and_then(|word| word.to_str()?.parse().ok());
        if format.is_some() {
            files.files.remove(0);
        } else {
            files.refuse_unknown_format()?;
        }
        Ok((format, files))
    }
}

#[derive(clap::Args)]
pub struct JudgeOptions {
    /// The problem that is solved
    #[arg(value_parser = format_parser())]
    format: Format,
    /// The processor time that a solution has for one input
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// The memory that a solution may use; what it only reserves does not count
    #[arg(long, value_name = "MIB", default_value_t = 1536, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// Compare every byte, and do not ignore whitespace at the ends of lines
    #[arg(long)]
    exact: bool,
}

impl JudgeOptions {
    pub fn problem(&self, walk: Walk) -> Problem {
        Problem { format: self.format, walk, is_exact: self.exact, allows_other_walk: true }
    }

    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: u64::from(self.memory_limit) << 20 }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds from 0.001 to 86400, such as 2.5"),
    }
}
