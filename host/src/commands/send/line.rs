//! How fast a job is sent, how long we wait, and when we try again.

use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::time::{Duration, Instant};
use std::{array, io};

use decifra_core::{CTRL_Z, LastLine};

use super::job::{Job, PIECE};
use super::port::Port;
use super::reply::{self, Mishap, Reply};
use super::tries::FailedTry;
use crate::system::progress;

/// A device reads nothing while it sends. So a piece gets the line's time for it or for its output,
/// whichever is longer, times one of these. Each try whose reply is not trusted moves on to the next.
const PACES: [f64; 4] = [1.1, 2.0, 4.0, 8.0];
/// How late output may be before the job is cut short.
const STALL: Duration = Duration::from_secs(1);
/// How late a reply may be before it is given up.
const LATE_REPLY: Duration = Duration::from_secs(2);
/// To get in step, we knock with a Ctrl-Z. Each byte restarts the wait of some bootloaders, so the
/// knocks must be further apart than that.
const KNOCKS: usize = 5;
const BETWEEN_KNOCKS: Duration = Duration::from_millis(1500);
/// A job starts after this much silence, which is more than a USB adapter holds bytes back for.
const SILENCE: Duration = Duration::from_millis(30);

pub struct Line {
    port: Port,
    has_greeted: bool,
    /// The index of the pace that has not failed yet.
    pace: usize,
    heard: Vec<u8>,
}

impl Line {
    pub fn new(port: Port) -> Self {
        Self { port, has_greeted: false, pace: 0, heard: Vec::new() }
    }

    pub fn baud(&self) -> u32 {
        self.port.baud
    }

    /// Sends `job` until a reply can be trusted, and adds each try before that to `failed`.
    ///
    /// There is no reply if every try failed. There is an error if the line is dead.
    pub fn exchange(
        &mut self,
        job: &Job,
        failed: &mut Vec<FailedTry>,
    ) -> io::Result<Option<Reply>> {
        if !self.has_greeted {
            self.greet()?;
        }
        let mut stall = STALL;
        let mut untrusted = 0;
        while untrusted < PACES.len() {
            self.drop_until_silent()?;
            let sent = self.send(job, stall)?;
            match reply::verify(&job.text[..sent], &self.heard) {
                Ok((length, outcome)) if sent == job.text.len() => {
                    let mut answer = mem::take(&mut self.heard);
                    answer.truncate(length);
                    return Ok(Some(Reply { answer, outcome }));
                }
                Ok(_) => {
                    failed.push(FailedTry::new(Mishap::OutputOverdue, job, &self.heard));
                    stall = Duration::MAX;
                }
                Err(mishap) => {
                    untrusted += 1;
                    self.pace = (self.pace + 1).min(PACES.len() - 1);
                    let knocked = self.knock();
                    failed.push(FailedTry::new(mishap, job, &self.heard));
                    if !knocked? {
                        return Err(io::Error::other("the device stopped replying during the job"));
                    }
                    self.pass_old_replies()?;
                }
            }
        }
        Ok(None)
    }

    /// Ends any job that an earlier sender has left open, and waits for a board that restarts.
    fn greet(&mut self) -> io::Result<()> {
        self.drop_until_silent()?;
        self.has_greeted = self.knock()?;
        if self.has_greeted {
            return self.pass_old_replies();
        }
        let problem = if self.heard.is_empty() {
            "the device is silent".into()
        } else {
            format!("the device sent {}, which is no reply", reply::quote(&self.heard))
        };
        Err(io::Error::other(format!("{problem}; does it serve jobs, at {} baud?", self.port.baud)))
    }

    /// Sends an empty job until a reply comes. Returns false if none does.
    fn knock(&mut self) -> io::Result<bool> {
        for _ in 0..KNOCKS {
            self.port.write(&[CTRL_Z])?;
            if self.wait_for_reply(self.patience_for_a_knock(), 0)? {
                return Ok(true);
            }
            if reply::has_crlf(&self.heard) {
                let cause = "the device sends CRLF for LF; its UART must not translate line ends";
                return Err(io::Error::other(cause));
            }
        }
        Ok(false)
    }

    /// The reply that was heard after a knock may be an older one, with the knock's own still to
    /// come. So this sends a job that no other is likely to equal, and waits for the reply to that.
    fn pass_old_replies(&mut self) -> io::Result<()> {
        // It is blank, so it prints next to nothing. With its Ctrl-Z it is one piece.
        let bits = RandomState::new().hash_one(());
        let marker: [u8; PIECE - 1] = array::from_fn(|bit| b" \t"[(bits >> bit) as usize % 2]);
        self.heard.clear();
        self.port.write(&[&marker[..], &[CTRL_Z]].concat())?;
        let started = Instant::now();
        // If the marker is damaged, its reply never shows. The next job's CRCs are checked anyway.
        while started.elapsed() < LATE_REPLY + self.patience_for_a_knock() {
            if self.port.listen(&mut self.heard)? && reply::has_one_to(&marker, &self.heard) {
                break;
            }
        }
        Ok(())
    }

    fn patience_for_a_knock(&self) -> Duration {
        BETWEEN_KNOCKS + self.port.time_of(2 * LastLine::LONGEST)
    }

    /// Drops what comes, such as a log or the reply to a second knock.
    fn drop_until_silent(&mut self) -> io::Result<()> {
        let silence = SILENCE + self.port.time_of(2);
        let started = Instant::now();
        let mut last_heard = started;
        while last_heard.elapsed() < silence && started.elapsed() < self.patience_for_a_knock() {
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
        let mut sent = 0;
        let mut output_due = 0;
        let mut next_piece = Instant::now();
        let mut last_sign_of_life = next_piece;
        for (piece, &output) in job.text.chunks(PIECE).zip(&job.expected.output_of_each_piece) {
            self.port.write(piece)?;
            sent += piece.len();
            output_due += usize::from(output);
            let time = self.port.time_of(PIECE.max(output.into())).mul_f64(PACES[self.pace]);
            // A short delay of ours is made up for. After a long one, that would overrun the device.
            next_piece = next_piece.max(Instant::now() - self.port.time_of(PIECE / 2)) + time;
            loop {
                let has_heard = self.port.listen(&mut self.heard)?;
                let is_up_to_date = self.heard.len() >= output_due;
                if has_heard || is_up_to_date {
                    last_sign_of_life = Instant::now();
                }
                // Output that comes early, as from an emulator, shows that the device has caught up.
                if output > 0 && is_up_to_date {
                    next_piece = next_piece.min(Instant::now());
                }
                if Instant::now() >= next_piece {
                    break;
                }
            }
            progress::move_bar(sent);
            if last_sign_of_life.elapsed() > stall {
                break;
            }
        }
        self.port.write(&[CTRL_Z])?;
        let patience = LATE_REPLY + self.port.time_of(LastLine::LONGEST);
        self.wait_for_reply(patience, job.expected.answer.len())?;
        Ok(sent)
    }

    /// Returns true once a last line has come. The `patience` starts anew with each byte that may
    /// still belong to an answer of this `length`.
    fn wait_for_reply(&mut self, patience: Duration, length: usize) -> io::Result<bool> {
        let mut started = Instant::now();
        let mut unsearched = self.heard.len();
        while started.elapsed() < patience {
            if !self.port.listen(&mut self.heard)? {
                continue;
            }
            if reply::find(&self.heard[unsearched..]).is_some() {
                return Ok(true);
            }
            // Only the last few bytes can be the start of a last line that is still coming.
            unsearched = unsearched.max(self.heard.len().saturating_sub(LastLine::LONGEST));
            if self.heard.len() <= length {
                started = Instant::now();
            }
        }
        Ok(false)
    }
}
