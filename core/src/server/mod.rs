//! Jobs on a serial line, as a state machine that does no I/O.

mod crc;
mod reply;

use core::mem;

use crc::Crc;
pub use reply::{LastLine, Outcome, OutcomeKind};

use crate::decoder::{Decoder, Progress, Status};
use crate::fault::ErrorKind;
use crate::stream::CTRL_Z;

/// Answers job after job, from slices to slices. For an `embedded-io` port, use
/// [`SerialServer`](crate::io::SerialServer).
///
/// A job is an input and then a [`CTRL_Z`]. Each gets exactly one reply: the answer as far as it was
/// decoded, a Ctrl-Z, and a last line such as `ok af3c8bd1 d06d2a1f`. That line has the [`Outcome`],
/// and the CRC-32s of the job and of the answer. A sender trusts the reply only if both match its
/// own, so it notices damage that no port reports.
///
/// ```no_run
#[doc = include_str!("../../examples/serve.rs")]
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Server<D: ?Sized> {
    stage: Stage,
    outcome: OutcomeKind,
    /// Whether bytes have been lost since the last Ctrl-Z.
    has_lost_bytes: bool,
    job: Crc,
    answer: Crc,
    decoder: D,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Stage {
    /// The decoder is as the last job left it.
    Idle,
    Decoding,
    /// The answer is complete. The rest of the job counts only for its CRC.
    Skipping,
    /// The job has ended, and so many bytes of what follows the answer have been written.
    Ending(u8),
}

/// How far a job's answer has come.
enum Answer {
    NeedsInput,
    NeedsRoom,
    Complete(OutcomeKind),
}

/// Why [`Server::step`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum ServerStatus<T = Outcome> {
    /// All the input was read, and no output is waiting.
    NeedsInput,
    /// The output is full, and more is waiting.
    NeedsRoom,
    /// The output ends a reply. Any input that is still unread belongs to the next job.
    Replied(T),
}

impl<D> Server<D> {
    /// Makes a server that waits for its first job.
    #[inline(always)] // See `Stream::new`.
    pub const fn new(decoder: D) -> Self {
        Self {
            stage: Stage::Idle,
            outcome: OutcomeKind::Ok,
            has_lost_bytes: false,
            job: Crc::EMPTY,
            answer: Crc::EMPTY,
            decoder,
        }
    }

    /// Gives back the decoder, as the last job has left it.
    pub fn into_inner(self) -> D {
        self.decoder
    }
}

impl<D: JobDecoder + ?Sized> Server<D> {
    /// Takes as much of `input` as `output` has room for, up to the end of one reply.
    ///
    /// The slices may have any size. An empty `input` only collects output that is waiting.
    pub fn step(&mut self, input: &[u8], output: &mut [u8]) -> Progress<ServerStatus> {
        let Progress { read, written, status } = self.advance(input, output);
        let status = match status {
            ServerStatus::NeedsInput => ServerStatus::NeedsInput,
            ServerStatus::NeedsRoom => ServerStatus::NeedsRoom,
            ServerStatus::Replied(()) => ServerStatus::Replied(self.outcome()),
        };
        Progress { read, written, status }
    }

    /// Does a step without fetching the outcome, which is large to keep and to move.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        input: &[u8],
        output: &mut [u8],
    ) -> Progress<ServerStatus<()>> {
        let (mut read, mut written) = (0, 0);
        let status = loop {
            match self.stage {
                Stage::Idle if input.is_empty() => break ServerStatus::NeedsInput,
                Stage::Idle => self.begin(),
                Stage::Decoding => {
                    let progress = self.decode(input, output);
                    read = progress.read;
                    written = progress.written;
                    match progress.status {
                        Answer::NeedsInput => break ServerStatus::NeedsInput,
                        Answer::NeedsRoom => break ServerStatus::NeedsRoom,
                        Answer::Complete(outcome) => {
                            self.outcome = outcome;
                            self.stage = Stage::Skipping;
                        }
                    }
                }
                Stage::Skipping => {
                    let Some(&byte) = input.get(read) else { break ServerStatus::NeedsInput };
                    read += 1;
                    self.skip(byte);
                }
                Stage::Ending(sent) => {
                    let [job, answer] = [self.job.value(), self.answer.value()];
                    let Some(byte) = LastLine { outcome: self.outcome, job, answer }.byte(sent)
                    else {
                        self.stage = Stage::Idle;
                        break ServerStatus::Replied(());
                    };
                    let Some(slot) = output.get_mut(written) else { break ServerStatus::NeedsRoom };
                    *slot = byte;
                    written += 1;
                    self.stage = Stage::Ending(sent + 1);
                }
            }
        };
        Progress { read, written, status }
    }

    /// Says that bytes may be missing after those that have been read, as after a UART's overrun.
    /// Nothing more of that job is decoded, and its outcome is [`Outcome::Lost`].
    pub fn lose_bytes(&mut self) {
        self.has_lost_bytes = true;
    }

    /// Returns true from the first byte of a job to the end of its reply. A caller can time that.
    pub fn has_open_job(&self) -> bool {
        !matches!(self.stage, Stage::Idle)
    }

    /// Forgets the job so far, and any of its reply that is waiting.
    pub fn reset(&mut self) {
        self.decoder.reset_job();
        self.has_lost_bytes = false;
        self.stage = Stage::Idle;
    }

    /// The decoder. Between two jobs it is as the first left it, and
    /// [`Auto::reset_as`](crate::Auto::reset_as) names the format of the second.
    pub fn decoder(&mut self) -> &mut D {
        &mut self.decoder
    }

    fn begin(&mut self) {
        self.decoder.reset_job();
        self.job = Crc::EMPTY;
        self.answer = Crc::EMPTY;
        self.stage = Stage::Decoding;
    }

    #[inline(always)]
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress<Answer> {
        let trusted = if self.has_lost_bytes { &[] } else { input };
        let Progress { read, written, ref status } = self.decoder.decode_job(trusted, output);
        self.job.add(input.get(..read).unwrap_or_default());
        self.answer.add(output.get(..written).unwrap_or_default());
        let status = match status {
            Status::NeedsRoom => Answer::NeedsRoom,
            Status::NeedsInput if !self.has_lost_bytes => Answer::NeedsInput,
            Status::NeedsInput => Answer::Complete(OutcomeKind::Lost),
            Status::Done(_) => Answer::Complete(OutcomeKind::Ok),
            Status::Failed(error) if error.kind() == ErrorKind::MemoryFull => {
                Answer::Complete(OutcomeKind::Full)
            }
            Status::Failed(_) => Answer::Complete(OutcomeKind::Fault),
        };
        Progress { read, written, status }
    }

    fn skip(&mut self, byte: u8) {
        if byte != CTRL_Z {
            return self.job.add_byte(byte);
        }
        if mem::take(&mut self.has_lost_bytes) {
            self.outcome = OutcomeKind::Lost;
        }
        self.stage = Stage::Ending(0);
    }

    /// A decoder that has failed repeats its error, so the server need not keep a copy.
    pub(crate) fn outcome(&mut self) -> Outcome {
        match (self.outcome, self.decoder.decode_job(&[], &mut []).status) {
            (OutcomeKind::Ok, _) => Outcome::Ok,
            (OutcomeKind::Fault, Status::Failed(error)) => Outcome::Fault(error),
            (OutcomeKind::Full, Status::Failed(error)) => Outcome::Full(error),
            _ => Outcome::Lost,
        }
    }
}

/// The part of [`Decoder`] that a [`Server`] uses. Every decoder has it.
///
/// To choose a decoder at run time, `dyn JobDecoder` takes less flash than `dyn Decoder`, which
/// links the iterator too.
pub trait JobDecoder {
    /// As [`Decoder::decode`].
    fn decode_job(&mut self, input: &[u8], output: &mut [u8]) -> Progress;

    /// As [`Decoder::reset`], but a format that [`Auto::reset_as`](crate::Auto::reset_as) has
    /// named since the last call is kept.
    fn reset_job(&mut self);
}

impl<D: Decoder + ?Sized> JobDecoder for D {
    #[inline]
    fn decode_job(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        self.decode(input, output)
    }

    fn reset_job(&mut self) {
        self.reset_for_job();
    }
}
