//! The command line and its help.

pub mod encode;
pub mod generate;
pub mod mark;
mod options;
pub mod send;
pub mod stress;
pub mod trace;
pub mod usage;

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
use decifra_core::Format;

use encode::TextFormat;
use generate::GenOptions;
use options::WalkOption;
use send::SendOptions;
use stress::{MarkOptions, StressOptions};

const EXAMPLES: &str = "\
Examples:
  decifra input.txt                          detects the format from the first words
  echo '7 18 1 1 1 42 1 0 0' | decifra vm    MENSAGEM: [B]
  echo 'pBpv' | decifra plang                Oi
  echo '3 N 1 7' | decifra cube              3x3x3, then 7 corresponde a (3,2,1)
  decifra stress vm solution.cpp             finds a small input that a solution gets wrong
  decifra mark vm submissions/               marks a whole class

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
        override_usage = "decifra stress [OPTIONS] <FORMAT> <SOURCE>\n       \
            decifra stress [OPTIONS] <FORMAT> -- <COMMAND>...",
        after_help = "Status: 0 if nothing was found, 1 if something was, 2 if the solution would not start."
    )]
    Stress(StressOptions),
    /// Build each of a class's source files, and mark it on a test set
    #[command(after_help = "There is no sandbox: each submission runs with your own rights.\n\n\
        Status: 0 if every submission was marked on every test, and else 2.")]
    Mark(MarkOptions),
    /// Write an input that follows the statement
    #[command(after_help = generate::shapes_help())]
    Gen(GenOptions),
    /// Check that an input has the statement's exact limits and layout
    #[command(override_usage = "decifra validate [vm|plang|cube] [FILE]...")]
    Validate(FormatAndFiles),
    /// Explain an input: each instruction of vm, pair of plang or case of cube
    #[command(override_usage = "decifra trace [OPTIONS] [vm|plang|cube] [FILE]...")]
    Trace {
        #[command(flatten)]
        input: FormatAndFiles,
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
    /// Have a device on a serial port decode each input, and print its answers
    #[command(
        after_help = "Status: 0 if the device says ok, 1 if it says fault, 2 if its memory is full or no reply can be trusted."
    )]
    Send(SendOptions),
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

#[derive(clap::Args)]
pub struct FormatAndFiles {
    /// The format, if it is not to be detected, then the input; none, or -, is standard input
    #[arg(value_name = "FILE")]
    words: Vec<PathBuf>,
}

impl FormatAndFiles {
    pub fn split(mut self) -> (Option<Format>, Files) {
        let format = self.words.first().and_then(|word| word.to_str()?.parse().ok());
        (format, Files { files: self.words.split_off(format.is_some().into()) })
    }
}
