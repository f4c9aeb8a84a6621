//! The `decifra` command: decodes judge input, and tests other people's solutions.

mod args;
mod console;
mod decode;
mod decoders;
mod failure;
mod harness;
mod input;
mod interrupt;
mod options;
mod output;
mod save;
mod streams;
mod usage;
mod visible;

use std::io::{IsTerminal, Write, stdin};
use std::process::ExitCode;

use clap::CommandFactory;
use decifra_core::Format;
use decifra_core::cube::Walk;

use args::{Args, Command, Files};
use failure::Failure;
use harness::{encode, generate, stress, trace, validate};
use input::Input;
use output::Output;

fn main() -> ExitCode {
    let outcome = usage::parse().and_then(run);
    outcome.map_or_else(|failure| failure.report().into(), |()| ExitCode::SUCCESS)
}

fn run(Args { command, files, walk }: Args) -> Result<(), Failure> {
    let decode_each = |files: Files, format, walk: Walk| {
        files.paths().try_for_each(|path| decode::decode(Input::open(path)?, format, walk))
    };
    let Some(command) = command else {
        if files.files.is_empty() && stdin().is_terminal() {
            return Args::command().print_long_help().map_err(Failure::writing);
        }
        return decode_each(files, None, walk.get());
    };
    if let Some(file) = files.files.first() {
        return Err(Failure::Trouble(format!("put {} after the command's name", file.display())));
    }
    match command {
        Command::Vm(files) => decode_each(files, Some(Format::Vm), walk.get()),
        Command::Plang(files) => decode_each(files, Some(Format::Plang), walk.get()),
        Command::Cube { files, walk: own } => {
            decode_each(files, Some(Format::Cube), own.or(walk).get())
        }
        Command::Stress(args) => stress::stress(&args, args.walk.or(walk).get()),
        Command::Gen(args) => generate::generate(&args, args.walk.or(walk).get()),
        Command::Validate(args) => {
            let (format, files) = args.split();
            validate::validate(files.paths(), format)
        }
        Command::Trace { file, walk: own } => trace::trace(Input::open(&file)?, own.or(walk).get()),
        Command::Encode { format, file } => encode::encode(Input::open(&file)?, format),
        Command::Completions { shell } => {
            // clap_complete panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "decifra", &mut script);
            Output::new().write_all(&script).map_err(Failure::writing)
        }
    }
}
