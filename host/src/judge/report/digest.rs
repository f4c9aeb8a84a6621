//! The notes of many runs, with each kind of note told once.

use super::notes::Note;
use crate::system::visible;

#[derive(Clone, Default)]
pub struct Digest {
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    note: Note,
    /// The name of the first input that had it.
    first_input: String,
    later_runs: usize,
}

impl Digest {
    pub fn add(&mut self, note: &Note, input: &str) {
        match self.entries.iter_mut().find(|entry| entry.note.is_like(note)) {
            Some(entry) => entry.later_runs += 1,
            None => self.entries.push(Entry {
                note: note.clone(),
                first_input: visible(input.as_bytes()),
                later_runs: 0,
            }),
        }
    }

    pub fn without_findings(mut self) -> Self {
        self.entries.retain(|entry| !matches!(entry.note, Note::Finding(_)));
        self
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.entries.iter().map(|Entry { note, first_input, later_runs }| match later_runs {
            0 => format!("on {first_input}, {note}"),
            _ => format!("on {first_input} and {later_runs} more, {note}"),
        })
    }
}
