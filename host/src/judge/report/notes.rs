//! What is worth saying of a run beside its verdict.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::mem::discriminant;
use std::path::Path;

use crate::judge::build::solution::{Solution, named_files};
use crate::judge::compare::{Comparison, Judge, Reading, Trial, Verdict, telling_line};

pub enum Note {
    Breach(String),
    Reading(Reading),
    Whitespace,
    StandardError(String),
    SlowOnce,
    Erratic,
    PrintedNothing,
    DeepStack { mib: u64 },
    JavaHeap,
    Sanitizer,
}

pub fn notes(trial: &Trial, judge: &Judge) -> Vec<Note> {
    let Trial { verdict, case, run, comparison, is_erratic } = trial;
    let command = &judge.solution.program.command;
    let mut notes = Vec::from_iter(case.breach.clone().map(Note::Breach));
    if *is_erratic {
        notes.push(if trial.is_real_failure() { Note::Erratic } else { Note::SlowOnce });
    }
    notes.extend(judge.reading.get().filter(|_| !trial.has_passed()).map(Note::Reading));
    // A crash has this line in its verdict.
    if !matches!(verdict, Verdict::Crash { .. }) {
        notes.extend(telling_line(&run.stderr).map(Note::StandardError));
    }
    let is_deep = run.usage.stack > judge.solution.program.limits.memory / 8;
    let deep_stack = is_deep.then_some(Note::DeepStack { mib: run.usage.stack >> 20 });
    let sanitizer = || has_sanitizer(&judge.solution).then_some(Note::Sanitizer);
    match verdict {
        Verdict::Right if *comparison == Comparison::Whitespace => notes.push(Note::Whitespace),
        Verdict::WrongAnswer(_) if !judge.has_printed.get() && run.stderr.is_empty() => {
            notes.push(Note::PrintedNothing);
        }
        Verdict::Crash { .. } => notes.extend(deep_stack),
        Verdict::TimeOut(_) => notes.extend(deep_stack.into_iter().chain(sanitizer())),
        Verdict::OutOfMemory { .. } if is_java(command) => notes.push(Note::JavaHeap),
        Verdict::OutOfMemory { .. } | Verdict::OutOfStack { .. } => notes.extend(sanitizer()),
        Verdict::Right | Verdict::WrongAnswer(_) => {}
        Verdict::Other(_) | Verdict::Flood | Verdict::Idle(_) => {}
    }
    notes
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Breach(breach) => write!(f, "the input breaks the statement at {breach}"),
            Self::Reading(reading) => write!(f, "{reading}. It is judged by its own reading"),
            Self::Whitespace => f.write_str(
                "the answer matched only because whitespace at the ends was ignored, which not \
                every judge does (see --exact)",
            ),
            Self::StandardError(line) => write!(f, "the solution wrote to standard error: {line}"),
            Self::SlowOnce => f.write_str("the solution timed out once, and then passed"),
            Self::Erratic => f.write_str(
                "this did not recur: the same input passed when it was run again. Look for a \
                variable that is not initialised, or an index out of bounds",
            ),
            Self::PrintedNothing => f.write_str(
                "the solution printed nothing. Does it read or write a file of its own, as with \
                freopen?",
            ),
            Self::DeepStack { mib } => {
                write!(f, "the stack had grown to {mib} MiB, as it does in endless recursion")
            }
            Self::JavaHeap => f.write_str(
                "Java lets its heap grow far before it collects garbage, so limit it as judges \
                do, with -Xmx",
            ),
            Self::Sanitizer => f.write_str(
                "this build has a sanitizer, which slows a solution and uses more memory. Test \
                time and memory on a plain build",
            ),
        }
    }
}

/// The notes of many runs. Each kind is shown once, with the first input that had it.
#[derive(Default)]
pub struct Digest(Vec<Entry>);

struct Entry {
    note: Note,
    source: String,
    runs: usize,
}

impl Digest {
    pub fn add(&mut self, notes: Vec<Note>, source: &str) {
        for note in notes {
            match self.0.iter_mut().find(|it| discriminant(&it.note) == discriminant(&note)) {
                Some(entry) => entry.runs += 1,
                None => self.0.push(Entry { note, source: source.into(), runs: 1 }),
            }
        }
    }

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|Entry { note, source, runs }| match runs - 1 {
            0 => writeln!(output, "note: on {source}, {note}"),
            more => writeln!(output, "note: on {source} and {more} more, {note}"),
        })
    }
}

fn is_java(command: &[OsString]) -> bool {
    command.iter().any(|word| Path::new(word).file_stem() == Some("java".as_ref()))
}

/// Returns true if a file that the command names has a symbol of ASan or UBSan.
fn has_sanitizer(solution: &Solution) -> bool {
    let files = named_files(&solution.program.command).into_iter().flat_map(File::open);
    let mut symbols = files.flat_map(|file| BufReader::new(file).split(0).map_while(Result::ok));
    symbols.any(|symbol| {
        let name = symbol.strip_prefix(b"___").or(symbol.strip_prefix(b"__")).unwrap_or_default();
        name.starts_with(b"asan_init") || name.starts_with(b"ubsan_handle_")
    })
}
