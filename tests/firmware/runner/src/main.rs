//! `run BOARD FORMAT < input`, with the statuses of the `decifra` command.

use std::env;
use std::io::{ErrorKind, Read, Write, stdin, stdout};
use std::process::ExitCode;

use anyhow::{Context, Result};
use runner::{BOARDS, Board, Emulator, Reply};

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("run: {error:#}");
        2.into()
    })
}

fn run() -> Result<ExitCode> {
    let job = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [board, format] if ["vm", "plang", "cube", "auto"].contains(&&format[..]) => {
            Board::named(board).zip(format.bytes().next())
        }
        _ => None,
    };
    let (board, letter) = job.with_context(|| {
        format!(
            "usage: run {} vm|plang|cube|auto < input",
            BOARDS.map(|board| board.name).join("|")
        )
    })?;
    let mut input = Vec::new();
    stdin().read_to_end(&mut input)?;

    let (mut emulator, ready) = Emulator::boot(board, &board.build()?, &[])?;
    eprintln!("{ready}");
    let Reply { output, log } = emulator.job(letter, &input)?;
    match stdout().write_all(&output).and_then(|()| stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(ExitCode::SUCCESS),
        written => written?,
    }
    eprintln!("{log}");
    Ok(match log {
        _ if log.starts_with("ERROR fault") => 1.into(),
        _ if log.starts_with("ERROR") => 2.into(),
        _ => ExitCode::SUCCESS,
    })
}
