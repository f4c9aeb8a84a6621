//! The `decifra` command: decodes judge input, and tests other people's solutions.

mod commands;
mod decode;
mod decoders;
mod judge;
mod system;

use std::io::{IsTerminal, Write, stdin};
use std::process::ExitCode;

use clap::CommandFactory;
use decifra_core::{Format, cube::Walk};

use commands::{Args, Command, Files, encode, generate, mark, send, stress, trace, usage};
use judge::inputs::statement as validate;
use system::failure::{Exit, Failure};
use system::input::Input;
use system::output::Output;

fn main() -> ExitCode {
    let outcome = usage::parse().and_then(|args| args.map_or(Ok(Exit::Success), run));
    ExitCode::from(outcome.unwrap_or_else(|failure| failure.report()) as u8)
}

fn run(Args { command, files, walk }: Args) -> Result<Exit, Failure> {
    let decode_each = |files: Files, format, walk: Walk| {
        files.paths().try_for_each(|path| decode::decode(Input::open(path)?, format, walk))
    };
    if let (Some(_), Some(file)) = (&command, files.files.first()) {
        return Err(Failure::Trouble(format!("put {} after the command's name", file.display())));
    }
    match command {
        None if files.files.is_empty() && stdin().is_terminal() => {
            Args::command().print_long_help().map_err(Failure::writing)?;
        }
        None => decode_each(files, None, walk.get())?,
        Some(Command::Vm(files)) => decode_each(files, Some(Format::Vm), walk.get())?,
        Some(Command::Plang(files)) => decode_each(files, Some(Format::Plang), walk.get())?,
        Some(Command::Cube { files, walk: own }) => {
            decode_each(files, Some(Format::Cube), own.or(walk).get())?;
        }
        Some(Command::Stress(args)) => return stress::stress(&args, walk),
        Some(Command::Mark(args)) => return mark::mark(&args, walk),
        Some(Command::Gen(args)) => generate::generate(&args, args.walk.or(walk).get())?,
        Some(Command::Validate(args)) => {
            let (format, files) = args.split();
            return Ok(validate::validate(files.paths(), format));
        }
        Some(Command::Trace { input, walk: own }) => {
            let (format, files) = input.split();
            let walk = own.or(walk).get();
            files.paths().try_for_each(|path| trace::trace(Input::open(path)?, format, walk))?;
        }
        Some(Command::Encode { format, file }) => encode::encode(Input::open(&file)?, format)?,
        Some(Command::Send(args)) => send::send(&args)?,
        Some(Command::Completions { shell }) => {
            // clap_complete panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "decifra", &mut script);
            Output::new().write_all(&script).map_err(Failure::writing)?;
        }
    }
    Ok(Exit::Success)
}
