//! What is worth saying of a run beside its verdict.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::mem::discriminant;
use std::path::Path;

use crate::inputs::statement::Violation;
use crate::judge::compare::{
    Comparison, Findings, Judge, Reading, Trial, Verdict, slip, telling_line,
};
use crate::judge::compile::named_files;
use crate::judge::run::{Ending, Program};

#[derive(Clone)]
pub enum Note {
    Violation(Violation),
    Reading(Reading),
    StandardError(String),
    Erratic,
    DeepStack {
        mib: u64,
    },
    Finding(String),
    /// Nothing else is wrong than this, which a teacher may forgive.
    Only(&'static str),
    Hint(&'static str),
}

impl Note {
    /// Returns true if one of the two notes is enough in a summary.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Only(one), Self::Only(other)) => one == other,
            (Self::Hint(one), Self::Hint(other)) => one == other,
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Violation(violation) => {
                write!(f, "the input breaks the statement at {violation}")
            }
            Self::Reading(reading) => write!(
                f,
                "{reading}. That is no fault, so all its answers are checked by that reading"
            ),
            Self::StandardError(line) => write!(f, "the solution wrote to standard error: {line}"),
            Self::Erratic => f.write_str(
                "this did not recur: the same input passed when it was run again. Look for a \
                variable that is not initialised, or an index out of bounds",
            ),
            Self::DeepStack { mib } => {
                write!(f, "the stack had grown to {mib} MiB, as it does in endless recursion")
            }
            Self::Finding(finding) => write!(f, "a sanitizer found: {finding}"),
            Self::Only(slip) => write!(f, "only {slip} is wrong"),
            Self::Hint(hint) => f.write_str(hint),
        }
    }
}

const WHITESPACE: &str = "the answer matched only because whitespace at the ends was ignored, \
    which not every judge does (see --exact)";
const SLOW_ONCE: &str = "the solution timed out once, and then passed";
const PRINTED_NOTHING: &str =
    "the solution printed nothing. Does it read or write a file of its own, as with freopen?";
const RIGHT_WHEN_PLAIN: &str = "without sanitizers, the answer was right";
const JAVA_HEAP: &str =
    "Java lets its heap grow far before it collects garbage, so limit it as judges do, with -Xmx";
const SANITIZERS_COST: &str = "this build has a sanitizer, which slows a solution and uses more \
    memory. Test time and memory on a plain build";

pub fn notes(trial: &Trial, judge: &Judge) -> Vec<Note> {
    let verdict = trial.verdict();
    let mut notes = Vec::new();
    if let Some(violation) = &trial.case.violation {
        notes.push(Note::Violation(violation.clone()));
    }
    if trial.is_erratic {
        notes.push(if verdict.is_failure() { Note::Erratic } else { Note::Hint(SLOW_ONCE) });
    }
    if let Some(reading) = judge.reading()
        && verdict != Verdict::Right
    {
        notes.push(Note::Reading(reading));
    }
    // A crash has this line in its cause.
    if verdict != Verdict::Crash
        && let Some(line) = telling_line(&trial.run.stderr)
    {
        notes.push(Note::StandardError(line));
    }
    if let Some(finding) = &trial.finding
        && judge.findings == Findings::AreNoted
    {
        notes.push(Note::Finding(finding.to_string()));
    }
    notes.extend(match verdict {
        Verdict::Right if trial.comparison == Comparison::Whitespace => {
            Some(Note::Hint(WHITESPACE))
        }
        Verdict::WrongAnswer => on_wrong_answer(trial, judge),
        Verdict::Crash => on_crash(trial, judge),
        Verdict::TimeOut if trial.run.ending == Ending::TimedOut => on_deep_stack(trial, judge),
        _ => None,
    });
    notes.extend(on_cost(&trial.run.ending, &judge.solution.program));
    notes
}

fn on_wrong_answer(trial: &Trial, judge: &Judge) -> Option<Note> {
    if !judge.has_printed() && trial.run.stderr.is_empty() {
        return Some(Note::Hint(PRINTED_NOTHING));
    }
    slip(&trial.case.answer, &trial.run.stdout).map(Note::Only)
}

fn on_crash(trial: &Trial, judge: &Judge) -> Option<Note> {
    let differs = matches!(trial.comparison, Comparison::Differs(_));
    let has_answered = !differs && trial.case.answer.size > 0;
    match trial.run.ending {
        Ending::Finished if has_answered && judge.solution.sanitized.is_some() => {
            Some(Note::Hint(RIGHT_WHEN_PLAIN))
        }
        Ending::Crashed(_) if has_answered => Some(Note::Only("the exit status")),
        _ => on_deep_stack(trial, judge),
    }
}

fn on_deep_stack(trial: &Trial, judge: &Judge) -> Option<Note> {
    let stack = trial.run.usage.stack;
    let is_deep = stack > judge.solution.program.limits.memory / 8;
    is_deep.then_some(Note::DeepStack { mib: stack >> 20 })
}

/// A command that the user has built may cost more than it would on a judge.
fn on_cost(ending: &Ending, program: &Program) -> Option<Note> {
    match ending {
        Ending::OutOfMemory if is_java_without_limit(program) => Some(Note::Hint(JAVA_HEAP)),
        Ending::TimedOut | Ending::OutOfMemory | Ending::OutOfStack if has_sanitizer(program) => {
            Some(Note::Hint(SANITIZERS_COST))
        }
        _ => None,
    }
}

fn is_java_without_limit(program: &Program) -> bool {
    let words = &program.command;
    words.iter().any(|word| Path::new(word).file_stem() == Some("java".as_ref()))
        && !words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-Xmx"))
}

/// Returns true if a file that the command names has a symbol of ASan or UBSan.
fn has_sanitizer(program: &Program) -> bool {
    let files = named_files(&program.command).into_iter().flat_map(File::open);
    let mut symbols = files.flat_map(|file| BufReader::new(file).split(0).map_while(Result::ok));
    symbols.any(|symbol| {
        // On macOS, each symbol has one more underscore.
        let name = symbol.strip_prefix(b"___").or(symbol.strip_prefix(b"__")).unwrap_or_default();
        name.starts_with(b"asan_init") || name.starts_with(b"ubsan_handle_")
    })
}
