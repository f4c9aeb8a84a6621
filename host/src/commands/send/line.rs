//! The serial port, and how long we wait on it.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use decifra_core::{Auto, CTRL_Z, cube::Walk};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish};
use serial2::SerialPort;

use super::pace::{Pace, QUEUE};
use super::reply::{self, LONGEST_ENDING, Outcome};
use crate::decode::tree;
use crate::system::failure::Failure;

const TRIES: usize = 4;
/// No try starts once waiting has taken this long. A board that restarts when its port is opened
/// has that time too.
const MOST_WAITING: Duration = Duration::from_secs(6);
/// How late output may be, before the job goes on without it, and before its reply is given up.
const STALL: Duration = Duration::from_secs(1);
const LATE_REPLY: Duration = Duration::from_secs(2);
/// To get in step, a Ctrl-Z is sent this often, and the line must then be silent for so long.
const KNOCK: Duration = Duration::from_millis(250);
const SILENCE: Duration = Duration::from_millis(30);
/// The bytes that a system may hold before it sends them.
const SYSTEM_QUEUE: usize = 4096;

pub struct Line {
    port: SerialPort,
    name: String,
    baud: u32,
    is_in_step: bool,
    heard: Vec<u8>,
}

impl Line {
    pub fn open(path: &Path, baud: u32) -> Result<Self, Failure> {
        let name = path.display().to_string();
        let port = SerialPort::open(path, baud).map_err(|error| {
            let reason = match error.kind() {
                ErrorKind::NotFound => "is the board plugged in, and is that its port?",
                ErrorKind::PermissionDenied if cfg!(target_os = "linux") => {
                    "are you in the group that owns it, usually dialout?"
                }
                ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => {
                    "is another program using it?"
                }
                _ => "is it a serial port, with that baud rate?",
            };
            Failure::Trouble(format!("cannot open {name}: {error}; {reason}"))
        })?;
        Ok(Self { port, name, baud, is_in_step: false, heard: Vec::new() })
    }

    /// Sends `job` until a reply can be trusted, and returns its answer and its outcome.
    pub fn exchange(&mut self, job: &[u8]) -> Result<(Vec<u8>, Outcome), Failure> {
        self.try_repeatedly(job)
            .map_err(|error| Failure::Trouble(format!("{}: {error}", self.name)))
    }

    fn try_repeatedly(&mut self, job: &[u8]) -> io::Result<(Vec<u8>, Outcome)> {
        let mut deadline = Instant::now() + MOST_WAITING;
        let mut troubles = Vec::new();
        while troubles.len() < TRIES && Instant::now() < deadline {
            if !self.is_in_step {
                self.get_in_step(deadline)?;
            }
            deadline += self.send(&[job, &[CTRL_Z]].concat())?;
            match reply::verify(job, &self.heard) {
                Ok((answer, outcome)) => return Ok((answer.into(), outcome)),
                Err(trouble) => troubles.push(trouble),
            }
            self.is_in_step = false;
        }
        Err(io::Error::other(format!(
            "no reply could be trusted ({}); is the line noisy, or the device too slow for {} baud?",
            troubles.join(", then "),
            self.baud
        )))
    }

    /// Ends any job that is open, and drops all that comes until the line is silent.
    fn get_in_step(&mut self, deadline: Instant) -> io::Result<()> {
        let mut has_heard = false;
        while !self.is_in_step {
            self.heard.clear();
            self.write(&[CTRL_Z])?;
            let next_knock = Instant::now() + KNOCK + self.time_of(2 * LONGEST_ENDING);
            while !self.is_in_step && self.listen(next_knock)? {
                has_heard = true;
                self.is_in_step =
                    self.heard.split_inclusive(|&it| it == b'\n').any(reply::is_whole);
            }
            if !self.is_in_step && Instant::now() > deadline {
                return Err(io::Error::other(match has_heard {
                    true => format!(
                        "what comes is no reply; does the device serve jobs, at {} baud?",
                        self.baud
                    ),
                    false => format!(
                        "the device is silent; is it running a server, at {} baud?",
                        self.baud
                    ),
                }));
            }
        }
        while self.listen(deadline.min(Instant::now() + SILENCE + self.time_of(2)))? {}
        self.heard.clear();
        Ok(())
    }

    /// Sends a job with its Ctrl-Z, and waits for its reply. Returns the time that the line needs
    /// for both.
    fn send(&mut self, job: &[u8]) -> io::Result<Duration> {
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        bar.set_length(job.len() as u64);
        let memory = &mut *tree();
        let mut pace = Pace::new(Auto::new(memory, Walk::Zigzag));
        let mut patience = STALL;
        // By this time, all that has been sent and earned should have crossed the line.
        let mut crossed = Instant::now();
        self.heard.clear();
        while pace.sent < job.len() {
            let earned = pace.earned;
            let piece = pace.next_piece(job);
            self.write(piece)?;
            crossed =
                crossed.max(Instant::now()) + self.time_of(piece.len() + pace.earned - earned);
            if piece.is_empty() {
                if self.wait_for(pace.due(), crossed + patience)? {
                    pace.hear(self.heard.len());
                    crossed = Instant::now()
                        + self.time_of(QUEUE + pace.earned.saturating_sub(self.heard.len()));
                } else {
                    // The device holds output back, or has another answer. The clock paces the rest.
                    pace.hear(pace.earned);
                    patience = Duration::ZERO;
                }
            }
            if bar.is_hidden() && bar.elapsed().as_secs() > 0 {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.set_position(pace.sent as u64);
        }
        let rest = pace.earned.saturating_sub(self.heard.len()) + LONGEST_ENDING;
        let deadline = crossed + self.time_of(rest) + LATE_REPLY;
        while !reply::is_whole(&self.heard) && self.listen(deadline)? {}
        Ok(self.time_of(job.len() + pace.earned + LONGEST_ENDING))
    }

    /// Returns true once `count` bytes have been heard. It waits past the `deadline` only while
    /// bytes are coming, since the device then reads nothing.
    fn wait_for(&mut self, count: usize, mut deadline: Instant) -> io::Result<bool> {
        while self.heard.len() < count && self.listen(deadline)? {
            deadline = deadline.max(Instant::now() + self.time_of(QUEUE));
        }
        Ok(self.heard.len() >= count)
    }

    /// Waits for more bytes, and returns false once the `deadline` has passed.
    fn listen(&mut self, deadline: Instant) -> io::Result<bool> {
        let mut room = [0; 1024];
        while let Some(time) = deadline.checked_duration_since(Instant::now()) {
            self.port.set_read_timeout(time)?;
            match self.port.read(&mut room) {
                Ok(count @ 1..) => {
                    self.heard.extend(&room[..count]);
                    return Ok(true);
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                Ok(0) => return Err(gone(ErrorKind::UnexpectedEof.into())),
                Err(error) => return Err(gone(error)),
            }
        }
        Ok(false)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.port.set_write_timeout(MOST_WAITING + self.time_of(SYSTEM_QUEUE))?;
        self.port.write_all(bytes).map_err(gone)
    }

    /// A byte has a start bit and a stop bit too.
    fn time_of(&self, bytes: usize) -> Duration {
        Duration::from_secs(10 * bytes as u64) / self.baud
    }
}

fn gone(error: io::Error) -> io::Error {
    io::Error::other(format!("{error}; has the device stopped, or been unplugged?"))
}
