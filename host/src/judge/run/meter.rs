//! Measures the processes of a solution while they run.

use std::collections::HashMap;
use std::time::Duration;

use super::family::Family;
use super::process::{forgotten_share, is_queued, sample};
use super::summary::{Sample, Usage};

#[derive(Default)]
pub struct Meter {
    /// The most that any measurement found.
    pub usage: Usage,
    /// For how long the solution has neither used the processor nor been in the queue for it.
    pub waited: Duration,
    /// The system forgets the time of a child whose parent ignores SIGCHLD. So this is a second
    /// total, of what was seen from one measurement to the next.
    time_seen: Duration,
    /// The time of each process at the last measurement, without that of its children.
    own_times: HashMap<u32, Duration>,
}

impl Meter {
    pub fn measure(&mut self, family: &Family, since_last: Duration) {
        let members = family.members();
        let mut now = Usage::default();
        let mut own_times = HashMap::new();
        for &pid in &members {
            let Some(Sample { usage, own_time }) = sample(pid) else { continue };
            now.time += usage.time;
            now.memory += usage.memory;
            now.stack += usage.stack;
            self.time_seen += match self.own_times.get(&pid) {
                Some(&before) => own_time.saturating_sub(before),
                // A new child that the system will forget stands for others like it, which came and
                // went unseen since the last measurement.
                None => own_time.max(since_last.mul_f64(forgotten_share(pid).unwrap_or(0.0))),
            };
            own_times.insert(pid, own_time);
        }
        self.own_times = own_times;
        now.time = family.total_time(now.time).max(self.time_seen);
        let has_worked = now.time > self.usage.time;
        if !has_worked && !members.into_iter().any(is_queued) {
            self.waited += since_last;
        }
        self.usage = self.usage.max(now);
    }
}
