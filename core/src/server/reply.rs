//! How a job ended, and the line that says so.

use crate::fault::Error;

/// How a job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "a faulty job is an `Outcome` too, and no `Err`"]
pub enum Outcome {
    /// All of the job was decoded.
    Ok,
    /// The job is faulty.
    Fault(Error),
    /// The job changes more cells than the memory holds.
    Full(Error),
    /// The port reported an error during the job, so bytes may be missing. This outranks the others.
    Lost,
}

impl Outcome {
    /// The outcome without its error. It is small, and so cheap to keep, to count or to log.
    ///
    /// ```
    /// use decifra_core::{OutcomeKind, io::SerialServer, plang::Plang};
    ///
    /// let mut server = SerialServer::new(Plang::new());
    /// let outcome = server.serve(&mut &b"x\x1a"[..], &mut &mut [0; 32][..]).unwrap();
    /// assert_eq!(outcome.kind(), OutcomeKind::Fault);
    /// ```
    pub const fn kind(&self) -> OutcomeKind {
        match self {
            Self::Ok => OutcomeKind::Ok,
            Self::Fault(_) => OutcomeKind::Fault,
            Self::Full(_) => OutcomeKind::Full,
            Self::Lost => OutcomeKind::Lost,
        }
    }
}

/// An [`Outcome`] without its error, which is all that a reply tells of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "they are those of `Outcome`")]
pub enum OutcomeKind {
    Ok,
    Fault,
    Full,
    Lost,
}

impl OutcomeKind {
    /// What follows the answer, up to the first CRC.
    fn start(self) -> &'static [u8] {
        match self {
            Self::Ok => b"\x1aok ",
            Self::Fault => b"\x1afault ",
            Self::Full => b"\x1afull ",
            Self::Lost => b"\x1alost ",
        }
    }
}

/// What ends a reply: a Ctrl-Z, and a line such as `ok af3c8bd1 d06d2a1f`.
///
/// ```
/// use decifra_core::{LastLine, OutcomeKind};
///
/// let line = LastLine { outcome: OutcomeKind::Ok, job: 0xAF3C_8BD1, answer: 0xD06D_2A1F };
/// assert_eq!(LastLine::parse(b"\x1aok af3c8bd1 d06d2a1f\nanything"), Some(line));
/// assert_eq!(LastLine::parse(b"\x1aok af3c8bd1 d06d2a1f\r\n"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct LastLine {
    /// How the job ended.
    pub outcome: OutcomeKind,
    /// The CRC-32 of the job as it arrived, without its Ctrl-Z.
    pub job: u32,
    /// The CRC-32 of the answer.
    pub answer: u32,
}

impl LastLine {
    /// The most bytes that it takes.
    pub const LONGEST: usize = "\x1afault 00000000 00000000\n".len();

    /// Reads one from the start of `bytes`, if all of it is there.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let outcome = [OutcomeKind::Ok, OutcomeKind::Fault, OutcomeKind::Full, OutcomeKind::Lost]
            .into_iter()
            .find(|outcome| bytes.starts_with(outcome.start()))?;
        let crc =
            |at: usize| u32::from_str_radix(str::from_utf8(bytes.get(at..at + 8)?).ok()?, 16).ok();
        let at = outcome.start().len();
        let line = Self { outcome, job: crc(at)?, answer: crc(at + 9)? };
        let written = (0..).map_while(|index| line.byte(index));
        written.eq(bytes.iter().copied().take(at + 18)).then_some(line)
    }

    /// Its byte at `index`. A server writes these one at a time, and so needs no buffer.
    pub(super) fn byte(self, index: u8) -> Option<u8> {
        let start = self.outcome.start();
        let hex = |crc: u32, digit: usize| b"0123456789abcdef"[(crc << (4 * digit) >> 28) as usize];
        match usize::from(index).checked_sub(start.len()) {
            None => start.get(usize::from(index)).copied(),
            Some(digit @ 0..8) => Some(hex(self.job, digit)),
            Some(8) => Some(b' '),
            Some(digit @ 9..17) => Some(hex(self.answer, digit - 9)),
            Some(17) => Some(b'\n'),
            Some(_) => None,
        }
    }
}
