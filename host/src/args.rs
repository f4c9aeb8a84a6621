//! The command line and its help.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use decifra_core::cube::Walk;

use crate::format::Format;
use crate::harness::generate::plan::DEFAULT_RUNS;

const EXAMPLES: &str = "\
Examples:
  decifra input.txt                          detects the format from the first words
  echo '7 18 1 1 1 42 1 0 0' | decifra vm    MENSAGEM: [B]
  echo 'pBpv' | decifra plang                Oi
  echo '3 N 1 7' | decifra cube              3x3x3, then 7 corresponde a (3,2,1)
  decifra stress vm -- ./solution            finds a small input that a solution gets wrong

Status: 0 for success, 1 for faulty input, 2 for a wrong call or a failed read or write.";

const WALKS: &str = "\
The statement's figures are lost, and its examples fit two walks. decifra assumes the zigzag,
which is a connected path:

  zigzag  x=1  2  3      parallel  x=1  2  3
     y=1    1  2  6           y=1    1  2  4
     y=2    3  5  7           y=2    3  5  7
     y=3    4  8  9           y=3    6  8  9

Example:
  echo '3 C 1 1 2 3' | decifra cube          3x3x3, then (1,2,3) corresponde a 21";

/// Decodes three formats from Portuguese-language programming judges
#[derive(Parser)]
#[command(name = "decifra", version, after_help = EXAMPLES)]
#[command(override_usage = "decifra [vm|plang|cube] [FILE]...\n       decifra <COMMAND> ...")]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub walk: WalkOption,
}

impl Args {
    /// Parses `decifra` and `decifra FORMAT` by hand. Those are the usual calls, and on most inputs
    /// building clap's parser would take longer than decoding.
    pub fn plain() -> Option<Self> {
        let (files, walk) = (|| Files { files: Vec::new() }, WalkOption { walk: None });
        let command = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
            [] => None,
            [name] if name == "vm" => Some(Command::Vm(files())),
            [name] if name == "plang" => Some(Command::Plang(files())),
            [name] if name == "cube" => Some(Command::Cube { files: files(), walk }),
            _ => return None,
        };
        Some(Self { command, files: files(), walk })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Decode messages that are programs for a machine with 10^6 cells
    #[command(after_help = "Example:\n  echo '7 18 1 1 1 42 1 0 0' | decifra vm    MENSAGEM: [B]")]
    Vm(Files),
    /// Decode the P language with ROT13
    #[command(after_help = "Example:\n  echo 'pBpv' | decifra plang                Oi")]
    Plang(Files),
    /// Convert between the diagonal numbering of a cube and coordinates
    #[command(after_help = WALKS)]
    Cube {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        walk: WalkOption,
    },
    /// Run a solution on generated inputs, and shrink the first that it gets wrong
    #[command(
        after_help = "Status: 0 if nothing was found, 1 if something was, 2 if COMMAND would not start."
    )]
    Stress(Stress),
    /// Write an input that follows the statement
    #[command(after_help = crate::harness::generate::shapes_help())]
    Gen(Gen),
    /// Check that an input has the statement's exact limits and layout
    #[command(override_usage = "decifra validate [vm|plang|cube] [FILE]...")]
    Validate(Validate),
    /// Explain an input: each instruction of vm, or where each case of cube lies
    Trace {
        /// The input; - is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
        #[command(flatten)]
        walk: WalkOption,
    },
    /// Turn lines of text into input that decodes to them
    Encode {
        /// The format to write
        format: TextFormat,
        /// The text; - is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub struct Files {
    /// Inputs, decoded in turn; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let stdin = self.files.is_empty().then_some(Path::new("-"));
        self.files.iter().map(PathBuf::as_path).chain(stdin)
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct WalkOption {
    /// How cube walks the diagonals of a face [default: zigzag]
    #[arg(long)]
    walk: Option<WalkName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum WalkName {
    Zigzag,
    Parallel,
}

impl WalkOption {
    /// `--walk` may stand before or after the command's name.
    pub fn or(self, other: Self) -> Self {
        Self { walk: self.walk.or(other.walk) }
    }

    pub fn get(self) -> Walk {
        match self.walk {
            None | Some(WalkName::Zigzag) => Walk::Zigzag,
            Some(WalkName::Parallel) => Walk::Parallel,
        }
    }
}

/// The formats that carry text.
#[derive(Clone, Copy, ValueEnum)]
pub enum TextFormat {
    Vm,
    Plang,
}

#[derive(clap::Args)]
pub struct Stress {
    /// The problem that COMMAND solves
    pub format: Format,
    /// The seed of the first input; each run takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RUNS, value_parser = clap::value_parser!(u32).range(1..))]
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
    /// Try every .in file of DIR instead, and print a line for each
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "runs", "input", "shape", "save"])]
    pub set: Option<PathBuf>,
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

#[derive(clap::Args)]
pub struct Gen {
    /// The format to write
    pub format: Format,
    /// The same seed gives the same input on every platform
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The words of vm, characters of plang or cases of cube, in all [default: the shape's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub size: Option<u64>,
    /// The mistake to aim at
    #[arg(long, value_name = "NAME", default_value = "random")]
    pub shape: String,
    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write a whole test set to DIR: the statement's examples and every shape, with answers
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "shape", "output"])]
    pub set: Option<PathBuf>,
    #[command(flatten)]
    pub walk: WalkOption,
}

#[derive(clap::Args)]
pub struct Validate {
    /// The format, if it is not to be detected from the first words, then the inputs
    #[arg(value_name = "FILE")]
    words: Vec<PathBuf>,
}

impl Validate {
    pub fn split(mut self) -> (Option<Format>, Files) {
        let format = self.words.first().and_then(|word| Format::named(word.to_str()?));
        (format, Files { files: self.words.split_off(format.is_some().into()) })
    }
}
