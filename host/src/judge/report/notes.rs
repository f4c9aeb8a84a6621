//! What is worth saying of a run beside its verdict.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::mem::discriminant;
use std::path::Path;

use crate::judge::build::named_files;
use crate::judge::compare::{
    Comparison, Findings, Judge, Reading, Trial, Verdict, slip, telling_line,
};
use crate::judge::run::{Ending, Program};
use crate::system::visible::visible;

pub enum Note {
    Breach(String),
    Reading(Reading),
    Whitespace,
    StandardError(String),
    SlowOnce,
    Erratic,
    PrintedNothing,
    DeepStack {
        mib: u64,
    },
    JavaHeap,
    SanitizersCost,
    Finding(String),
    PlainBuildWasRight,
    /// Nothing else is wrong than this, which a teacher may forgive.
    Only(&'static str),
}

pub fn notes(trial: &Trial, judge: &Judge) -> Vec<Note> {
    let Trial { verdict, case, run, comparison, finding, is_erratic, .. } = trial;
    let program = &judge.solution.program;
    let mut notes = Vec::from_iter(case.breach.clone().map(Note::Breach));
    if *is_erratic {
        notes.push(if verdict.is_failure() { Note::Erratic } else { Note::SlowOnce });
    }
    notes.extend(judge.reading.filter(|_| *verdict != Verdict::Right).map(Note::Reading));
    // A crash has this line in its cause.
    if *verdict != Verdict::Crash {
        notes.extend(telling_line(&run.stderr).map(Note::StandardError));
    }
    let finding = finding.as_ref().filter(|_| judge.findings == Findings::AreNoted);
    notes.extend(finding.map(|finding| Note::Finding(finding.to_string())));
    let has_answered = !matches!(comparison, Comparison::Differs(_)) && case.answer.size > 0;
    let is_deep = run.usage.stack > program.limits.memory / 8;
    let deep_stack = is_deep.then_some(Note::DeepStack { mib: run.usage.stack >> 20 });
    let cost = || has_sanitizer(program).then_some(Note::SanitizersCost);
    match (verdict, &run.ending) {
        (Verdict::Right, _) if *comparison == Comparison::Whitespace => {
            notes.push(Note::Whitespace)
        }
        (Verdict::WrongAnswer, _) if !judge.has_printed && run.stderr.is_empty() => {
            notes.push(Note::PrintedNothing);
        }
        (Verdict::WrongAnswer, _) => notes.extend(slip(&case.answer, &run.stdout).map(Note::Only)),
        (Verdict::Crash, Ending::Finished) if has_answered && judge.solution.checked.is_some() => {
            notes.push(Note::PlainBuildWasRight);
        }
        (Verdict::Crash, Ending::Crashed(_)) if has_answered => {
            notes.push(Note::Only("the exit status"));
        }
        (Verdict::Crash, _) => notes.extend(deep_stack),
        (Verdict::TimeOut, Ending::TimedOut) => notes.extend(deep_stack.into_iter().chain(cost())),
        (_, Ending::OutOfMemory) if is_java_without_limit(program) => notes.push(Note::JavaHeap),
        (_, Ending::OutOfMemory | Ending::OutOfStack) => notes.extend(cost()),
        _ => {}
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
            Self::SanitizersCost => f.write_str(
                "this build has a sanitizer, which slows a solution and uses more memory. Test \
                time and memory on a plain build",
            ),
            Self::Finding(finding) => write!(f, "a sanitizer found: {finding}"),
            Self::PlainBuildWasRight => f.write_str("without sanitizers, the answer was right"),
            Self::Only(what) => write!(f, "only {what} is wrong"),
        }
    }
}

/// The notes of many runs. Each kind is kept once, with the first input that had it and a count.
#[derive(Default)]
pub struct Digest(Vec<(Note, String, usize)>);

impl Digest {
    pub fn add(&mut self, notes: Vec<Note>, source: &str) {
        for note in notes {
            let is_alike = |other: &Note| match (other, &note) {
                (Note::Only(one), Note::Only(other)) => one == other,
                _ => discriminant(other) == discriminant(&note),
            };
            match self.0.iter_mut().find(|(other, ..)| is_alike(other)) {
                Some((.., runs)) => *runs += 1,
                None => self.0.push((note, visible(source.as_bytes()), 1)),
            }
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(note, source, runs)| match runs - 1 {
            0 => format!("on {source}, {note}"),
            more => format!("on {source} and {more} more, {note}"),
        })
    }
}

fn is_java_without_limit(Program { command, .. }: &Program) -> bool {
    command.iter().any(|word| Path::new(word).file_stem() == Some("java".as_ref()))
        && !command.iter().any(|word| word.as_encoded_bytes().starts_with(b"-Xmx"))
}

/// Returns true if a file that the command names has a symbol of ASan or UBSan.
fn has_sanitizer(program: &Program) -> bool {
    let files = named_files(&program.command).into_iter().flat_map(File::open);
    let mut symbols = files.flat_map(|file| BufReader::new(file).split(0).map_while(Result::ok));
    symbols.any(|symbol| {
        let name = symbol.strip_prefix(b"___").or(symbol.strip_prefix(b"__")).unwrap_or_default();
        name.starts_with(b"asan_init") || name.starts_with(b"ubsan_handle_")
    })
}
