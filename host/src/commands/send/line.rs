//! How fast a job is sent, how long we wait, and when we try again.

use std::io;
use std::time::{Duration, Instant};

use decifra_core::{CTRL_Z, LastLine, OutcomeKind};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish};

use super::job::{Job, PIECE};
use super::port::Port;
use super::reply;

/// A device reads nothing while it sends. So a piece gets the line's time for it or for its output,
/// whichever is longer, times one of these. Each failed try moves on to the next.
const PACES: [f64; 4] = [1.1, 2.0, 4.0, 8.0];
/// How late output may be before the job is cut short, and before its reply is given up.
const STALL: Duration = Duration::from_secs(1);
const LATE_REPLY: Duration = Duration::from_secs(2);
/// To get in step, we knock with a Ctrl-Z. Each byte restarts the wait of some bootloaders, so the
/// knocks must be further apart than that.
const KNOCKS: usize = 5;
const BETWEEN_KNOCKS: Duration = Duration::from_millis(1500);
/// A job starts after this much silence, which is more than a USB adapter holds bytes back for.
const SILENCE: Duration = Duration::from_millis(30);

pub struct Line {
    port: Port,
    is_in_step: bool,
    /// The index of the pace that has not failed yet.
    pace: usize,
    heard: Vec<u8>,
}

impl Line {
    pub fn new(port: Port) -> Self {
        Self { port, is_in_step: false, pace: 0, heard: Vec::new() }
    }

    /// Sends `job` until a reply can be trusted, and returns its answer and its outcome.
    pub fn exchange(&mut self, job: &Job) -> io::Result<(&[u8], OutcomeKind)> {
        let mut troubles = Vec::new();
        let mut evidence = String::new();
        let mut stall = STALL;
        while troubles.len() < PACES.len() {
            self.get_in_step(&evidence)?;
            let sent = self.send(job, stall)?;
            match reply::verify(&job.text[..sent], &self.heard) {
                Ok((length, outcome)) if sent == job.text.len() => {
                    return Ok((&self.heard[..length], outcome));
                }
                // The device is well, but it holds its output back or has another answer.
                Ok(_) => stall = Duration::MAX,
                Err(trouble) => {
                    troubles.push(trouble);
                    self.is_in_step = false;
                    self.pace = (self.pace + 1).min(PACES.len() - 1);
                    let right = job.shared_start(&self.heard).len();
                    let quote = reply::quote(&self.heard[right..]);
                    evidence = format!("; the first {right} bytes of its answer were right{quote}");
                }
            }
        }
        troubles.dedup();
        let troubles = troubles.join(", then ");
        Err(io::Error::other(format!(
            "no reply in four tries could be trusted: {troubles}{evidence}"
        )))
    }

    /// Ends any job that is open, and drops all that comes until the line is silent. `evidence` is
    /// what the last try showed.
    fn get_in_step(&mut self, evidence: &str) -> io::Result<()> {
        self.heard.clear();
        let patience = BETWEEN_KNOCKS + self.port.time_of(2 * LastLine::LONGEST);
        for _ in 0..KNOCKS {
            if !self.is_in_step {
                self.port.write(&[CTRL_Z])?;
                self.is_in_step = self.wait_for_reply(patience, 0)?;
            }
            if !self.is_in_step && reply::has_crlf(&self.heard) {
                let cause = "the device sends CRLF for LF; its UART must not translate line ends";
                return Err(io::Error::other(cause));
            }
        }
        if !self.is_in_step {
            let question = format!("does it serve jobs, at {} baud?", self.port.baud);
            let quote = reply::quote(&self.heard);
            return Err(io::Error::other(match (evidence, &*quote) {
                ("", "") => format!("the device is silent; {question}"),
                ("", _) => format!("what comes is no reply{quote}; {question}"),
                _ => format!("the device stopped replying during the job{evidence}"),
            }));
        }
        let started = Instant::now();
        let mut last_heard = started;
        while last_heard.elapsed() < SILENCE + self.port.time_of(2) && started.elapsed() < patience
        {
            if self.port.listen(&mut self.heard)? {
                last_heard = Instant::now();
            }
        }
        self.heard.clear();
        Ok(())
    }

    /// Sends a job and its Ctrl-Z, and waits for the reply. It cuts the job short if output is
    /// overdue by `stall`. Returns how much of the job was sent.
    fn send(&mut self, job: &Job, stall: Duration) -> io::Result<usize> {
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        bar.set_length(job.text.len() as u64);
        let (mut sent, mut due) = (0, 0);
        let mut next_piece = Instant::now();
        let mut last_sign_of_life = next_piece;
        for (piece, &output) in job.text.chunks(PIECE).zip(&job.outputs) {
            self.port.write(piece)?;
            sent += piece.len();
            due += usize::from(output);
            let time = self.port.time_of(PIECE.max(output.into())).mul_f64(PACES[self.pace]);
            // A short delay of ours is made up for. After a long one, that would overrun the device.
            next_piece = next_piece.max(Instant::now() - self.port.time_of(PIECE / 2)) + time;
            loop {
                if self.port.listen(&mut self.heard)? || self.heard.len() >= due {
                    last_sign_of_life = Instant::now();
                }
                // Output that comes early, as from an emulator, shows that the device has caught up.
                if output > 0 && self.heard.len() >= due {
                    next_piece = next_piece.min(Instant::now());
                }
                if Instant::now() >= next_piece {
                    break;
                }
            }
            bar.set_position(sent as u64);
            if bar.is_hidden() && bar.elapsed().as_secs() > 0 {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            if last_sign_of_life.elapsed() > stall {
                break;
            }
        }
        self.port.write(&[CTRL_Z])?;
        self.wait_for_reply(LATE_REPLY + self.port.time_of(LastLine::LONGEST), job.answer.len())?;
        Ok(sent)
    }

    /// Returns true once a reply has come. The `patience` starts anew with each byte that may still
    /// belong to an answer of this `length`.
    fn wait_for_reply(&mut self, patience: Duration, length: usize) -> io::Result<bool> {
        let mut started = Instant::now();
        while started.elapsed() < patience {
            if !self.port.listen(&mut self.heard)? {
                continue;
            } else if reply::find(&self.heard).is_some() {
                return Ok(true);
            } else if self.heard.len() <= length {
                started = Instant::now();
            }
        }
        Ok(false)
    }
}
