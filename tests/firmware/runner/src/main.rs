//! `run BOARD FORMAT < input`, with the statuses of the `decifra` command.

use std::env;
use std::process::ExitCode;

use anyhow::{Context, Result};
use runner::{BOARDS, Board, Emulator};

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("run: {error:#}");
        2.into()
    })
}

fn run() -> Result<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let job = match &arguments[..] {
        [board, format] if ["vm", "plang", "cube", "auto"].contains(&&format[..]) => {
            Board::named(board).zip(Some(format))
        }
        _ => None,
    };
    let (board, format) = job.with_context(|| {
        format!(
            "usage: run {} vm|plang|cube|auto < input",
            BOARDS.map(|board| board.name).join("|")
        )
    })?;
    let (emulator, ready) = Emulator::boot(board, &board.build_for(format)?, &[])?;
    eprintln!("{ready}");
    let named = (format != "auto").then_some(["--format", format]);
    let status = emulator.send()?.args(named.into_iter().flatten()).status()?;
    if !status.success()
        && let Some(line) = emulator.last_log_line()
    {
        eprintln!("{line}");
    }
    Ok(status.code().map_or(2, |code| code as u8).into())
}
