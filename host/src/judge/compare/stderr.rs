//! Picks the line of a solution's standard error that says most.

use crate::system::visible::visible;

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
const MOST_CHARACTERS: usize = 200;

pub fn telling_line(stderr: &[u8]) -> Option<String> {
    let lines = stderr.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).map(visible).collect();
    let marked = MARKS.iter().find_map(|mark| lines.iter().find(|line| line.contains(mark)));
    // Node.js and Ruby name the error, and then list the calls that led to it.
    let named = || lines.iter().rfind(|line| line.contains("Error") && !line.starts_with(' '));
    let line = marked.or_else(named).or(lines.last())?;
    // Rust gives the place of a panic, and its cause on the next line.
    let next = lines.iter().skip_while(|earlier| *earlier != line).nth(1);
    let cause = next.filter(|_| line.contains(" panicked at ") && line.ends_with(':'));
    let line = cause.map_or(line.clone(), |cause| format!("{line} {cause}"));
    Some(line.trim_start().chars().take(MOST_CHARACTERS).collect())
}

/// Returns true for the report of a sanitizer, which need not have stopped the solution.
pub fn has_finding(stderr: &[u8]) -> bool {
    String::from_utf8_lossy(stderr).lines().any(|line| {
        let place = line.split_once(": runtime error: ").map_or("", |(place, _)| place);
        let is_summary = line.starts_with("SUMMARY: ") && line.contains("Sanitizer: ");
        is_summary || place.ends_with(|last: char| last.is_ascii_digit() || last == '>')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_found_wherever_a_language_puts_it() {
        for (before, cause, after) in [
            ("Traceback:\n  File \"a.py\"\n    (\n    ^\n", "SyntaxError: never closed", "\r\n"),
            ("n = 5\n", "Exception in thread \"main\" java.lang.Error", "\n\tat Main.main\n"),
            ("", "Main.java:1: error: ';' expected", "\n1 error\nerror: compilation failed\n"),
            ("==1==ERROR: x\n", "SUMMARY: AddressSanitizer: SEGV a.c:3", "\n==1==ABORTING\n"),
            ("a.js:1\n", "TypeError: x", "\n    at onError (a.js:1)\n\nNode.js v20\n"),
            ("terminate called\n  ", "what():  std::bad_alloc", "\n\n"),
        ] {
            let text = [before, cause, after].concat();
            assert_eq!(telling_line(text.as_bytes()).as_deref(), Some(cause));
        }
        assert_eq!(telling_line(b" \n"), None);
        let panic =
            telling_line(b"\nthread 'main' panicked at a.rs:1:9:\nTHE CAUSE\nnote: run with\n");
        assert_eq!(panic.unwrap(), "thread 'main' panicked at a.rs:1:9: THE CAUSE");
    }
}
