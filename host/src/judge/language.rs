//! The languages whose source files can be given in place of a command.

use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
    Rust,
}

impl Language {
    /// The usual extension of each.
    pub const KNOWN: &str = ".c, .cpp, .py, .java, .rs";

    pub fn of(source: &Path) -> Option<Self> {
        Some(match &*extension(source) {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" => Self::Python,
            "java" => Self::Java,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub fn has_headers(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Returns true if a file with this `text` could start a program.
    pub fn has_main(self, text: &str) -> bool {
        match self {
            Self::Python => !text.trim().is_empty(),
            _ => after_each(&code(text), "main").any(|rest| rest.trim_start().starts_with('(')),
        }
    }

    /// Returns true if a file with this `text` uses another, whose name has the stem `module`.
    pub fn imports(self, text: &str, module: &str) -> bool {
        let has = |text: &str, word: &str| after_each(text, word).next().is_some();
        let code = code(text);
        let mut lines = code.lines().filter(|line| has(line, module));
        match self {
            Self::C | Self::Cpp => lines.any(|line| has(line, "include") && line.contains('"')),
            Self::Python => lines.any(|line| has(line, "import") && !line.starts_with('#')),
            Self::Java => has(&code, module) && !has(&code, &format!("class {module}")),
            Self::Rust => lines.any(|line| has(line, "mod")),
        }
    }
}

pub fn is_header(path: &Path) -> bool {
    matches!(&*extension(path), "h" | "hh" | "hpp" | "hxx")
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The text without its `//` and `/* */` comments, where an old `main` is often kept.
fn code(text: &str) -> String {
    let mut code = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('/') {
        code += before;
        code.push(' ');
        rest = match after.chars().next() {
            Some('/') => after.trim_start_matches(|it| it != '\n'),
            Some('*') => after.split_once("*/").map_or(after, |(_, rest)| rest),
            _ => after,
        };
    }
    code + rest
}

/// What follows each place where `word` stands as a whole word.
fn after_each<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    text.match_indices(word).filter_map(move |(at, _)| {
        let rest = &text[at + word.len()..];
        (!text[..at].ends_with(is_in_word) && !rest.starts_with(is_in_word)).then_some(rest)
    })
}
