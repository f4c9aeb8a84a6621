//! What is worth saying of a run beside its verdict.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::mem::discriminant;
use std::path::Path;

use derive_more::Display;

use crate::judge::compare::{
    Comparison, Findings, Judge, Reading, Trial, Verdict, slip, telling_line,
};
use crate::judge::compile::named_files;
use crate::judge::run::{Ending, Program};
use crate::system::visible;

#[derive(Display)]
pub enum Note {
    #[display("the input breaks the statement at {_0}")]
    Breach(String),
    #[display("{_0}. It is judged by its own reading")]
    Reading(Reading),
    #[display("the solution wrote to standard error: {_0}")]
    StandardError(String),
    #[display(
        "this did not recur: the same input passed when it was run again. Look for a \
        variable that is not initialised, or an index out of bounds"
    )]
    Erratic,
    #[display("the stack had grown to {_0} MiB, as it does in endless recursion")]
    DeepStack(u64),
    #[display("a sanitizer found: {_0}")]
    Finding(String),
    /// Nothing else is wrong than this, which a teacher may forgive.
    #[display("only {_0} is wrong")]
    Only(&'static str),
    Hint(&'static str),
}

const WHITESPACE: &str = "the answer matched only because whitespace at the ends was ignored, \
    which not every judge does (see --exact)";
const SLOW_ONCE: &str = "the solution timed out once, and then passed";
const PRINTED_NOTHING: &str =
    "the solution printed nothing. Does it read or write a file of its own, as with freopen?";
const JAVA_HEAP: &str =
    "Java lets its heap grow far before it collects garbage, so limit it as judges do, with -Xmx";
const SANITIZERS_COST: &str = "this build has a sanitizer, which slows a solution and uses more \
    memory. Test time and memory on a plain build";

pub fn notes(trial: &Trial, judge: &Judge) -> Vec<Note> {
    let Trial { verdict, case, run, comparison, finding, is_erratic, .. } = trial;
    let program = &judge.solution.program;
    let mut notes = Vec::from_iter(case.breach.clone().map(Note::Breach));
    if *is_erratic {
        notes.push(if verdict.is_failure() { Note::Erratic } else { Note::Hint(SLOW_ONCE) });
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
    let deep_stack = is_deep.then_some(Note::DeepStack(run.usage.stack >> 20));
    let cost = || has_sanitizer(program).then_some(Note::Hint(SANITIZERS_COST));
    let is_silent = !judge.has_printed && run.stderr.is_empty();
    let last = match (verdict, &run.ending) {
        (Verdict::Right, _) if *comparison == Comparison::Whitespace => {
            Some(Note::Hint(WHITESPACE))
        }
        (Verdict::WrongAnswer, _) if is_silent => Some(Note::Hint(PRINTED_NOTHING)),
        (Verdict::WrongAnswer, _) => slip(&case.answer, &run.stdout).map(Note::Only),
        (Verdict::Crash, Ending::Finished) if has_answered && judge.solution.checked.is_some() => {
            Some(Note::Hint("without sanitizers, the answer was right"))
        }
        (Verdict::Crash, Ending::Crashed(_)) if has_answered => Some(Note::Only("the exit status")),
        (Verdict::Crash, _) => deep_stack,
        (Verdict::TimeOut, Ending::TimedOut) => {
            notes.extend(deep_stack);
            cost()
        }
        (_, Ending::OutOfMemory) if is_java_without_limit(program) => Some(Note::Hint(JAVA_HEAP)),
        (_, Ending::OutOfMemory | Ending::OutOfStack) => cost(),
        _ => None,
    };
    notes.into_iter().chain(last).collect()
}

/// The notes of many runs. Each kind is kept once, with the first input that had it and a count.
#[derive(Default)]
pub struct Digest(Vec<(Note, String, usize)>);

impl Digest {
    pub fn add(&mut self, notes: Vec<Note>, source: &str) {
        for note in notes {
            let is_alike = |other: &Note| match (other, &note) {
                (Note::Only(one), Note::Only(other)) | (Note::Hint(one), Note::Hint(other)) => {
                    one == other
                }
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
