//! What can be typed. Each subcommand has a file or a folder, with its own options.

mod encode;
mod generate;
mod mark;
mod options;
mod send;
mod stress;
mod trace;
mod usage;
mod validate;

use std::io::{IsTerminal, Write, stdin};

use clap::{CommandFactory, Parser, Subcommand};
use decifra_core::{Format, cube::Walk};
use options::{Files, FormatAndFiles, walk_parser};

use crate::decode::{Input, decode};
use crate::system::{Exit, Failure, Output, Result};

const EXAMPLES: &str = "\
Examples:
  decifra input.txt                          detects the format from the first words
  echo '7 18 1 1 1 42 1 0 0' | decifra vm    MENSAGEM: [B]
  echo 'pBpv' | decifra plang                Oi
  echo '3 N 1 7' | decifra cube              3x3x3, then 7 corresponde a (3,2,1)
  decifra stress vm solution.cpp             finds a small input that a solution gets wrong
  decifra mark vm submissions/               marks a whole class

Status: 0 for success, 1 for faulty input, 2 for wrong arguments or a failed read or write.";

const STRESS_HELP: &str = "\
The solution must read standard input and write standard output. If SOURCE is a folder or a zip, \
every program in it is run.

Status: 0 if it was right on every input, 1 if it was not, and 2 if it could not be tested.
The guide is docs/stress.md.";

const MARK_HELP: &str = "\
Every program in a student's folder is run, and can read your files. Only on Linux is it kept from \
changing them.

Status: 0 if everyone has a mark on every test, whatever the marks, and 2 if a row needs your decision.
The guide is docs/mark.md.";

const SEND_HELP: &str = "\
Status: 0 if every answer is right, 1 if one is wrong, an input is faulty or --strict sees another try, \
and 2 if the device's memory is full or none of its replies can be trusted.
The guide is docs/send.md.";

const WALKS: &str = "\
The statement's figures are lost, and its examples fit two orders of numbering a face,
which are called walks. decifra assumes the zigzag, which is a connected path:

  zigzag  x=1  2  3      parallel  x=1  2  3
     y=1    1  2  6           y=1    1  2  4
     y=2    3  5  7           y=2    3  5  7
     y=3    4  8  9           y=3    6  8  9

Example:
  echo '3 C 1 1 2 3' | decifra cube          3x3x3, then (1,2,3) corresponde a 21";

/// Gives the right answers to three problems from programming judges, and tests other solutions
#[derive(Parser)]
#[command(name = "decifra", version, after_help = EXAMPLES)]
#[command(override_usage = "decifra [vm|plang|cube] [FILE]...\n       decifra <COMMAND> ...")]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    files: Files,
    /// The order in which cube numbers its cells; see decifra cube --help [default: zigzag]
    #[arg(long, global = true, display_order = 99, value_parser = walk_parser())]
    walk: Option<Walk>,
}

// Only the subcommand that is used has its options built, which starts the command sooner.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer CIFRAMG, whose messages are programs for a machine with 10^6 cells
    #[command(after_help = "Example:\n  echo '7 18 1 1 1 42 1 0 0' | decifra vm    MENSAGEM: [B]")]
    Vm(Files),
    /// Answer Língua do P: drop each p, and undo ROT13
    #[command(after_help = "Example:\n  echo 'pBpv' | decifra plang                Oi")]
    Plang(Files),
    /// Answer Planeta Diagonal: convert between a cell's number and its coordinates
    #[command(after_help = WALKS)]
    Cube(Files),
    /// Find a small input that your solution gets wrong
    #[command(
        override_usage = "decifra stress [OPTIONS] <FORMAT> <SOURCE>\n       \
            decifra stress [OPTIONS] <FORMAT> -- <COMMAND>...",
        after_help = STRESS_HELP
    )]
    Stress(stress::StressOptions),
    /// Mark a class: build each student's program, and count the tests that it passes
    #[command(after_help = MARK_HELP)]
    Mark(mark::MarkOptions),
    /// Write an input, or a whole set of tests, that follows the statement
    Gen(generate::GenOptions),
    /// Check that an input has the statement's exact limits and layout
    #[command(override_usage = "decifra validate [vm|plang|cube] [FILE]...")]
    Validate(FormatAndFiles),
    /// Explain, step by step, how an input leads to its answer
    #[command(override_usage = "decifra trace [OPTIONS] [vm|plang|cube] [FILE]...")]
    Trace(FormatAndFiles),
    /// Turn lines of text into input that decodes to them
    Encode(encode::EncodeOptions),
    /// Test a board: have it decode each input over a serial port, and check its answers
    #[command(
        after_help = SEND_HELP
    )]
    Send(send::SendOptions),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn run() -> Result<Exit> {
    let Some(args) = usage::parse()? else { return Ok(Exit::Success) };
    let Args { command, files, walk: named_walk } = args;
    let walk = named_walk.unwrap_or_default();
    if command.is_some()
        && let Some(file) = files.files.first()
    {
        return Err(Failure::Trouble(format!("put {} after the command's name", file.display())));
    }
    match command {
        None if files.files.is_empty() && stdin().is_terminal() => {
            Args::command().print_long_help().map_err(Failure::writing)?;
        }
        None => {
            files.refuse_unknown_format()?;
            decode_each(&files, None, walk)?;
        }
        Some(Command::Vm(files)) => decode_each(&files, Some(Format::Vm), walk)?,
        Some(Command::Plang(files)) => decode_each(&files, Some(Format::Plang), walk)?,
        Some(Command::Cube(files)) => decode_each(&files, Some(Format::Cube), walk)?,
        Some(Command::Stress(options)) => return stress::stress(&options, named_walk),
        Some(Command::Mark(options)) => return mark::mark(&options, named_walk),
        Some(Command::Gen(options)) => generate::generate(&options, walk)?,
        Some(Command::Validate(options)) => return validate::validate(options),
        Some(Command::Trace(options)) => trace::trace(options, walk)?,
        Some(Command::Encode(options)) => encode::encode(&options)?,
        Some(Command::Send(options)) => return send::send(&options, walk),
        Some(Command::Completions { shell }) => print_completions(shell)?,
    }
    Ok(Exit::Success)
}

fn decode_each(files: &Files, format: Option<Format>, walk: Walk) -> Result<()> {
    for path in files.paths() {
        decode(Input::open(path)?, format, walk)?;
    }
    Ok(())
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // clap_complete panics if a write fails, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "decifra", &mut script);
    Output::new().write_all(&script).map_err(Failure::writing)
}
