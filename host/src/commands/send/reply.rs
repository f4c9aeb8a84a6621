//! Finds a reply in what was heard: the answer, and then the last line with its two CRCs.

use std::fmt;

use decifra_core::{CTRL_Z, LastLine, OutcomeKind};

/// A reply that can be trusted.
pub struct Reply {
    pub answer: Vec<u8>,
    pub outcome: OutcomeKind,
}

/// Why a try has no such reply.
#[derive(Clone, Copy, PartialEq)]
pub enum Mishap {
    NoReply,
    BytesLost,
    JobDamaged,
    ReplyDamaged,
    /// We cut the job short, but the device is well: it holds its output back, or has a shorter
    /// answer than ours.
    OutputOverdue,
}

impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoReply => "no whole reply came",
            Self::BytesLost => "the device lost bytes",
            Self::JobDamaged => "the job was damaged",
            Self::ReplyDamaged => "the reply was damaged",
            Self::OutputOverdue => "the output was a second overdue, so the job was cut short",
        })
    }
}

/// The answer and the last line of the first reply. Anything may follow that, such as a log.
pub fn find(heard: &[u8]) -> Option<(&[u8], LastLine)> {
    let (start, line) = last_lines(heard).next()?;
    Some((&heard[..start], line))
}

/// Returns true if any of the replies that were `heard` is to this `job`.
pub fn has_one_to(job: &[u8], heard: &[u8]) -> bool {
    last_lines(heard).any(|(_, line)| line.job == crc32fast::hash(job))
}

/// Each last line, with the index at which it starts.
fn last_lines(heard: &[u8]) -> impl Iterator<Item = (usize, LastLine)> {
    let ctrl_zs = (0..heard.len()).filter(|&at| heard[at] == CTRL_Z);
    ctrl_zs.filter_map(|at| Some((at, LastLine::parse(&heard[at..])?)))
}

/// The length of the answer to `job` and its outcome, or else why the reply cannot be trusted.
pub fn verify(job: &[u8], heard: &[u8]) -> Result<(usize, OutcomeKind), Mishap> {
    let (answer, line) = find(heard).ok_or(Mishap::NoReply)?;
    if line.outcome == OutcomeKind::Lost {
        Err(Mishap::BytesLost)
    } else if line.job != crc32fast::hash(job) {
        Err(Mishap::JobDamaged)
    } else if line.answer != crc32fast::hash(answer) {
        Err(Mishap::ReplyDamaged)
    } else {
        Ok((answer.len(), line.outcome))
    }
}

/// Returns true if there would be a reply, but for a CR.
pub fn has_crlf(heard: &[u8]) -> bool {
    let without_cr: Vec<_> = heard.iter().copied().filter(|&byte| byte != b'\r').collect();
    find(heard).is_none() && find(&without_cr).is_some()
}

/// The start of what came unexpectedly, in quotes and safe to show.
pub fn quote(unexpected: &[u8]) -> String {
    const MOST: usize = 80;
    let shown = &unexpected[..unexpected.len().min(MOST)];
    let dots = if unexpected.len() > MOST { "..." } else { "" };
    format!("\"{}\"{dots}", shown.escape_ascii())
}
