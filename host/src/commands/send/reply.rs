//! Finds a reply in what was heard: the answer, and then the last line with its two CRCs.

use decifra_core::{CTRL_Z, LastLine, OutcomeKind};

/// The length of the answer, and the last line. Anything may follow that, such as a log.
pub fn find(heard: &[u8]) -> Option<(usize, LastLine)> {
    let mut starts = (0..heard.len()).rev().filter(|&at| heard[at] == CTRL_Z);
    starts.find_map(|at| Some((at, LastLine::parse(&heard[at..])?)))
}

/// The length of the answer to `job` and its outcome, or else why the reply cannot be trusted.
pub fn verify(job: &[u8], heard: &[u8]) -> Result<(usize, OutcomeKind), &'static str> {
    match find(heard).ok_or("no whole reply came")? {
        (_, line) if line.outcome == OutcomeKind::Lost => Err("the device lost bytes"),
        (_, line) if line.job != crc32fast::hash(job) => Err("the job was damaged"),
        (at, line) if line.answer != crc32fast::hash(&heard[..at]) => Err("the reply was damaged"),
        (at, line) => Ok((at, line.outcome)),
    }
}

/// Returns true if there would be a reply, but for a CR.
pub fn has_crlf(heard: &[u8]) -> bool {
    find(&Vec::from_iter(heard.iter().copied().filter(|&byte| byte != b'\r'))).is_some()
}

/// A little of what came unexpectedly, to end a message with.
pub fn quote(unexpected: &[u8]) -> String {
    match unexpected.len().min(80) {
        0 => String::new(),
        length => format!("; it sent \"{}\"", unexpected[..length].escape_ascii()),
    }
}
