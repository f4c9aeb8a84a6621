//! What went wrong with a try at sending a job, and what the device sent then.

use decifra_core::OutcomeKind;

use super::job::Job;
use super::reply::{self, Mishap};
use crate::system::wording::counted;

pub struct FailedTry {
    pub mishap: Mishap,
    /// What the device sent, in words.
    pub evidence: String,
    /// Whether it started right and then missed bytes, as a device does that cannot keep up.
    pub fell_behind: bool,
}

impl FailedTry {
    /// All that was `heard` includes the reply to the Ctrl-Z that was sent after the try.
    pub fn new(mishap: Mishap, job: &Job, heard: &[u8]) -> Self {
        let found = reply::find(heard);
        let answer = found.map_or(heard, |(answer, _)| answer);
        let right_bytes = job.right_bytes(answer);
        let missed_bytes = found.is_some_and(|(_, line)| {
            // A device that has restarted has forgotten the start of its answer, so this differs.
            let has_run_throughout = line.answer == crc32fast::hash(answer);
            let is_short = answer.len() < job.expected.answer.len();
            let has_missed =
                is_short || line.outcome == OutcomeKind::Lost || mishap == Mishap::NoReply;
            has_run_throughout && has_missed
        });
        Self {
            mishap,
            evidence: evidence(right_bytes, &answer[right_bytes..]),
            fell_behind: right_bytes > 0 && missed_bytes,
        }
    }
}

fn evidence(right_bytes: usize, rest: &[u8]) -> String {
    let start = counted(right_bytes as u64, "right byte");
    match (right_bytes, rest) {
        (0, []) => "the device sent no answer".into(),
        (0, _) => format!("in place of its answer, the device sent {}", reply::quote(rest)),
        (_, []) => format!("the device sent {start} of its answer, and nothing more"),
        (_, _) => format!("the device sent {start} of its answer, and then {}", reply::quote(rest)),
    }
}
