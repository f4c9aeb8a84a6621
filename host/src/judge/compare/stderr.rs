//! Picks what matters out of a solution's standard error.

use std::fmt;

/// These mark the cause where it is not last: for the sanitizers, Java, `javac`, Rust and Go.
const MARKS: [&str; 7] = [
    "SUMMARY: ",
    "runtime error: ",
    "Exception in thread ",
    ": error: ",
    " panicked at ",
    "panic: ",
    "fatal error: ",
];
/// A call in a sanitizer's report is no part of the solution if it has one of these.
const LIBRARIES: [&str; 5] = ["sanitizer", "compiler-rt", "libc", "/include/", " in _"];
const MOST_CALLS: usize = 4;

/// The line that most likely says why the solution failed.
pub fn telling_line(lines: &[String]) -> Option<String> {
    let marked = MARKS.iter().find_map(|mark| lines.iter().position(|line| line.contains(mark)));
    // Node.js and Ruby name the error, and then list the calls that led to it.
    let named = lines.iter().rposition(|line| line.contains("Error") && !line.starts_with(' '));
    let last = lines.len().checked_sub(1);
    let index = marked.or(named).or(last)?;
    let line = lines[index].trim_start();
    // Rust gives the place of a panic, and its cause on the next line.
    if line.contains(" panicked at ")
        && line.ends_with(':')
        && let Some(cause) = lines.get(index + 1)
    {
        return Some(format!("{line} {cause}"));
    }
    Some(line.into())
}

/// What a sanitizer has found. That need not have stopped the solution.
#[derive(Clone)]
pub struct Finding {
    pub what: String,
    /// The solution's own lines that led to it, such as `in main a.c:5`, from the innermost.
    pub calls: Vec<String>,
}

impl Finding {
    pub fn read(stderr: &[String]) -> Option<Self> {
        let what = undefined_behaviour(stderr).or_else(|| summary(stderr))?;
        Some(Self { what, calls: own_calls(stderr) })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.calls.first() {
            Some(call) => write!(f, "{} {call}", self.what),
            None => f.write_str(&self.what),
        }
    }
}

/// UBSan's line, such as `a.c:5:9: runtime error: signed integer overflow`.
fn undefined_behaviour(stderr: &[String]) -> Option<String> {
    let is_its_line = |line: &&String| {
        line.split_once(": runtime error: ").is_some_and(|(before, _)| ends_in_place(before))
    };
    stderr.iter().find(is_its_line).cloned()
}

/// The gist of a line such as `SUMMARY: AddressSanitizer: heap-buffer-overflow a.c:5 in main`.
fn summary(stderr: &[String]) -> Option<String> {
    let mut summaries = stderr.iter().filter_map(|line| line.strip_prefix("SUMMARY: "));
    let summary = summaries.find(|summary| summary.contains("Sanitizer: "))?;
    if summary.contains(" leaked in ") {
        return Some(summary.into());
    }
    // The place that follows the first two words is often in a library, so the calls stand in for it.
    let words: Vec<_> = summary.split(' ').take(2).collect();
    Some(words.join(" "))
}

/// The solution's own lines in the report's first list of calls, whose lines start with `#`.
fn own_calls(stderr: &[String]) -> Vec<String> {
    let is_call = |line: &&String| line.trim_start().starts_with('#');
    let mut calls = Vec::new();
    for line in stderr.iter().skip_while(|line| !is_call(line)).take_while(is_call) {
        let is_in_library = LIBRARIES.iter().any(|mark| line.contains(mark));
        if !is_in_library
            && ends_in_place(line)
            && let Some(start) = line.find("in ")
        {
            calls.push(line[start..].to_owned());
        }
    }
    calls.dedup();
    calls.truncate(MOST_CALLS);
    calls
}

/// A place ends in the number of a line or a column, or else it is `<unknown>`.
fn ends_in_place(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit() || last == '>')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_found_wherever_a_language_puts_it() {
        for (before, cause, after) in [
            ("Traceback:\n  File \"a.py\"\n    (\n    ^\n", "SyntaxError: never closed", ""),
            ("n = 5\n", "Exception in thread \"main\" java.lang.Error", "\n\tat Main.main\n"),
            ("", "Main.java:1: error: ';' expected", "\n1 error\nerror: compilation failed\n"),
            ("a.js:1\n", "TypeError: x", "\n    at onError (a.js:1)\nNode.js v20\n"),
            ("terminate called\n  ", "what():  std::bad_alloc", ""),
        ] {
            let lines = Vec::from_iter([before, cause, after].concat().lines().map(String::from));
            assert_eq!(telling_line(&lines).as_deref(), Some(cause));
        }
    }
}
