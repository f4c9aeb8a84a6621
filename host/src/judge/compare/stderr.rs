//! Picks what matters out of a solution's standard error.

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

pub fn telling_line(lines: &[String]) -> Option<String> {
    let marked = MARKS.iter().find_map(|mark| lines.iter().find(|line| line.contains(mark)));
    // Node.js and Ruby name the error, and then list the calls that led to it.
    let named = || lines.iter().rfind(|line| line.contains("Error") && !line.starts_with(' '));
    let line = marked.or_else(named).or(lines.last())?;
    // Rust gives the place of a panic, and its cause on the next line.
    let next = lines.iter().skip_while(|earlier| *earlier != line).nth(1);
    let cause = next.filter(|_| line.contains(" panicked at ") && line.ends_with(':'));
    Some(cause.map_or(line.clone(), |cause| format!("{line} {cause}")).trim_start().into())
}

/// What a sanitizer has found. That need not have stopped the solution.
#[derive(Clone, derive_more::Display)]
#[display("{what}{}", calls.first().map_or(String::new(), |call| format!(" {call}")))]
pub struct Finding {
    pub what: String,
    /// The solution's own lines that led to it, such as `in main a.c:5`, from the innermost.
    pub calls: Vec<String>,
}

impl Finding {
    pub fn read(stderr: &[String]) -> Option<Self> {
        let is_place = |it: &str| it.ends_with(|last: char| last.is_ascii_digit() || last == '>');
        let undefined = stderr.iter().find(|line| {
            line.split_once(": runtime error: ").is_some_and(|(place, _)| is_place(place))
        });
        let what = undefined.cloned().or_else(|| {
            let mut summaries = stderr.iter().filter_map(|line| line.strip_prefix("SUMMARY: "));
            let summary = summaries.find(|line| line.contains("Sanitizer: "))?;
            // The place that follows is often in a library, so the calls stand in for it.
            let (sanitizer, rest) = summary.split_once(' ')?;
            let is_leak = rest.contains(" leaked in ");
            Some(format!("{sanitizer} {}", if is_leak { rest } else { rest.split(' ').next()? }))
        })?;
        let is_call = |line: &&String| line.trim_start().starts_with('#');
        let first_stack = stderr.iter().skip_while(|line| !is_call(line)).take_while(is_call);
        let own = first_stack.filter(|line| !LIBRARIES.iter().any(|mark| line.contains(mark)));
        let own = own.filter(|line| is_place(line));
        let mut calls: Vec<String> =
            own.filter_map(|line| Some(line[line.find("in ")?..].into())).collect();
        calls.dedup();
        calls.truncate(MOST_CALLS);
        Some(Self { what, calls })
    }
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
