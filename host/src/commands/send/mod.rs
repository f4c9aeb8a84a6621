//! `decifra send`: has a device on a serial port decode each input, as a job.

mod line;
mod pace;
mod reply;

use std::io::{self, Read, Write};
use std::path::PathBuf;

use decifra_core::{Auto, CTRL_Z, cube::Walk};
use line::Line;
use reply::Outcome;

use super::options::Files;
use crate::decode::run;
use crate::decode::tree;
use crate::system::failure::Failure;
use crate::system::input::FeedError;
use crate::system::input::Input;
use crate::system::output::Output;

#[derive(clap::Args)]
pub struct SendOptions {
    /// The serial port, such as /dev/ttyACM0 or COM3
    port: PathBuf,
    #[command(flatten)]
    files: Files,
    /// The line's speed; it has 8 data bits, no parity and 1 stop bit
    #[arg(long, value_name = "N", default_value_t = 115_200, value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
}

pub fn send(options: &SendOptions) -> Result<(), Failure> {
    let mut line = Line::open(&options.port, options.baud)?;
    options.files.paths().try_for_each(|path| send_one(Input::open(path)?, &mut line))
}

fn send_one(mut input: Input, line: &mut Line) -> Result<(), Failure> {
    // A job may have to be sent again, so all of it is kept.
    let mut text = Vec::new();
    input
        .bounded()
        .read_to_end(&mut text)
        .map_err(|error| input.failure(FeedError::Read(error)))?;
    let job = text.split(|&byte| byte == CTRL_Z).next().unwrap_or_default();
    let (answer, outcome) = line.exchange(job)?;
    Output::buffered(|output| output.write_all(&answer).map_err(Failure::writing))?;

    let locally = run(&mut Auto::new(&mut *tree(), Walk::Zigzag), &text[..], false, io::sink());
    match (outcome, locally) {
        (Outcome::Full, _) => Err(Failure::Trouble(format!(
            "{} changes more cells than the device's memory holds; give its decoder a larger one",
            input.name
        ))),
        (Outcome::Fault, Ok(()) | Err(FeedError::AfterCtrlZ(_))) => Err(Failure::Fault(format!(
            "the device reports a fault in {}, which has none, so its firmware is at fault",
            input.name
        ))),
        (Outcome::Fault, Err(stop)) | (Outcome::Ok, Err(stop @ FeedError::AfterCtrlZ(_))) => {
            Err(input.failure(stop))
        }
        (Outcome::Ok, _) => Ok(()),
    }
}
