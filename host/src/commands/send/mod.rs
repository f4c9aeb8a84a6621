//! `decifra send`: has a device on a serial port decode each input, and checks its answer.
//!
//! Each `job` is decoded here first. The `line` then sends it through the `port`, in several `tries`
//! if need be, until a `reply` can be trusted. `check` says whether that reply is right.

mod check;
mod job;
mod line;
mod port;
mod reply;
mod tries;

use std::io;
use std::path::{Path, PathBuf};

use decifra_core::{Format, cube::Walk};
use job::{Job, Setup};
use line::Line;
use port::Port;
use reply::{Mishap, Reply};
use tries::FailedTry;

use super::options::{Files, format_parser};
use crate::decode::Input;
use crate::system::{Exit, Failure, Result, Screen, interrupt, progress, say};

#[derive(clap::Args)]
pub struct SendOptions {
    /// The serial port, such as /dev/ttyACM0 or COM3
    port: PathBuf,
    #[command(flatten)]
    files: Files,
    /// Give status 1 if a file needed another try, as after a restart of the device
    #[arg(long)]
    strict: bool,
    /// The line's speed; it has 8 data bits, no parity and 1 stop bit
    #[arg(long, value_name = "N", default_value_t = 115_200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
    /// The one format that the device serves, if it does not detect the format
    #[arg(long, value_parser = format_parser())]
    format: Option<Format>,
}

pub fn send(options: &SendOptions, walk: Walk) -> Result<Exit> {
    let port = Port::open(&options.port, options.baud)
        .map_err(|error| Failure::Trouble(format!("{}: {error}", options.port.display())))?;
    let paths = options.files.paths();
    let mut sender = Sender {
        line: Line::new(port),
        setup: Setup { format: options.format, walk },
        has_several_files: paths.len() > 1,
        files_tried_again: 0,
    };
    let mut exits = Vec::new();
    for path in &paths {
        match sender.send_file(path) {
            Ok(exit) => exits.push(exit),
            Err(failure) => {
                exits.push(failure.report());
                break;
            }
        }
    }
    if sender.has_several_files {
        let right = exits.iter().filter(|&&exit| exit == Exit::Success).count();
        let mut total = vec![format!("{right} of {} right", paths.len())];
        let unsent = paths.len() - exits.len();
        for (count, what) in
            [(sender.files_tried_again, "needed another try"), (unsent, "not sent")]
        {
            if count > 0 {
                total.push(format!("{count} {what}"));
            }
        }
        say(total.join("; "));
    }
    if options.strict && sender.files_tried_again > 0 {
        exits.push(Exit::Fault);
    }
    Ok(exits.into_iter().max().unwrap_or(Exit::Success))
}

struct Sender {
    line: Line,
    setup: Setup,
    has_several_files: bool,
    files_tried_again: usize,
}

impl Sender {
    /// Reports on one file, and returns its status. It fails only if no other file can be sent.
    fn send_file(&mut self, path: &Path) -> Result<Exit> {
        let (mut input, job) = match self.read(path) {
            Ok(read) => read,
            Err(failure) => return Ok(failure.report()),
        };
        let name = input.file.name.clone();
        let mut failed = Vec::new();
        let exchanged = self.exchange(&job, &name, &mut failed);
        self.files_tried_again += usize::from(!failed.is_empty() && exchanged.is_ok());
        let reply = match exchanged {
            Ok(Some(reply)) => reply,
            Ok(None) => {
                self.give_up(&name, &failed);
                return Ok(Exit::Trouble);
            }
            Err(error) => {
                tell_tries(&name, &failed);
                return Err(Failure::Trouble(format!("{name}: {error}")));
            }
        };
        let printed = Screen::Stdout.show(|output| output.write_all(&reply.answer));
        printed.map_err(|failure| Failure::Trouble(format!("{name}: {failure}")))?;
        tell_tries(&name, &failed);
        let exit = check::check(job, &reply, self.setup, &mut input)?;
        if exit == Exit::Success && !failed.is_empty() {
            say(format!("{name}: right, after {} tries", failed.len() + 1));
        } else if exit == Exit::Success && self.has_several_files {
            say(format!("{name}: right"));
        }
        Ok(exit)
    }

    fn read(&self, path: &Path) -> Result<(Input, Job)> {
        let mut input = Input::open(path)?;
        match Job::read(&mut input.file, self.setup) {
            Ok(job) => Ok((input, job)),
            Err(error) => Err(input.file.read_failure(error)),
        }
    }

    fn exchange(
        &mut self,
        job: &Job,
        name: &str,
        failed: &mut Vec<FailedTry>,
    ) -> io::Result<Option<Reply>> {
        // Ctrl-C waits until the bar is off the screen.
        let _hold = interrupt::hold();
        progress::start_bar(job.text.len(), name.into());
        let reply = self.line.exchange(job, failed);
        progress::end();
        reply
    }

    fn give_up(&self, name: &str, failed: &[FailedTry]) {
        let tries = failed.len();
        let mut untrusted = failed.iter().filter(|it| it.mishap != Mishap::OutputOverdue);
        if untrusted.all(|it| it.fell_behind)
            && let Some(last) = failed.last()
        {
            say(format!(
                "{name}: each of {tries} tries started right and then lost bytes, so the device may \
                be too slow for {} baud; set it and --baud to a lower rate",
                self.line.baud()
            ));
            say(format!("{name}: in the last try, {}", last.evidence));
        } else {
            tell_tries(name, failed);
            say(format!("{name}: no reply in {tries} tries could be trusted"));
        }
    }
}

/// A later try that is right must not hide a board that restarts, or a line that damages bytes.
fn tell_tries(name: &str, failed: &[FailedTry]) {
    for (number, FailedTry { mishap, evidence, .. }) in (1..).zip(failed) {
        say(format!("{name}: in try {number}, {mishap}; {evidence}"));
    }
}
