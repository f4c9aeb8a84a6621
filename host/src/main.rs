//! The `decifra` command.

mod args;
mod decode;
mod failure;
mod input;
mod output;

use std::io::{IsTerminal, stdin};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use decifra_core::Format;

use args::{Args, Command};
use failure::Failure;

fn main() -> ExitCode {
    run(Args::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(Args { command, inputs, walk }: Args) -> Result<(), Failure> {
    match command {
        None if inputs.files.is_empty() && walk.walk.is_none() && stdin().is_terminal() => {
            Args::command().print_long_help().map_err(Failure::writing)
        }
        None => inputs.each(|input| decode::decode(input, None, walk.get())),
        Some(Command::Vm(inputs)) => inputs.each(|input| decode::decode(input, Some(Format::Vm), walk.get())),
        Some(Command::Plang(inputs)) => inputs.each(|input| decode::decode(input, Some(Format::Plang), walk.get())),
        Some(Command::Cube { inputs, walk: own }) => inputs.each(|input| decode::decode(input, Some(Format::Cube), own.get())),
    }
}
