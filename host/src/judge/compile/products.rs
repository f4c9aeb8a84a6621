//! What comes of building some sources.

use std::fmt;
use std::process::Command;

use crate::judge::language::Language;
use crate::judge::run::Program;

#[derive(Default)]
pub struct Products {
    /// A file that can be linked or started in several ways has one for each, the likeliest first.
    pub programs: Vec<Built>,
    pub errors: Vec<CompileError>,
    /// Why some sources could not even be tried, such as a compiler that is not installed.
    pub obstacles: Vec<String>,
}

impl Products {
    pub fn append(&mut self, other: Self) {
        self.programs.extend(other.programs);
        self.errors.extend(other.errors);
        self.obstacles.extend(other.obstacles);
    }
}

/// A program that can be run.
pub struct Built {
    /// The file in which it starts.
    pub name: String,
    /// In C and C++, the other files that were linked into it.
    pub helpers: Vec<String>,
    /// Every source and header of the submission that went into it.
    pub sources: Vec<String>,
    pub language: Language,
    pub program: Program,
    pub sanitized: Option<SanitizedBuild>,
}

impl Built {
    pub fn new(name: &str, language: Language, program: Program, sources: Vec<String>) -> Self {
        Self { name: name.into(), helpers: Vec::new(), sources, language, program, sanitized: None }
    }
}

/// How to build a program again with sanitizers. That is slow, so it waits until it is needed.
pub struct SanitizedBuild {
    pub steps: Vec<Command>,
    pub program: Program,
}

/// A source that the compiler refuses.
#[derive(Clone)]
pub struct CompileError {
    pub file: String,
    pub language: Language,
    /// The first error, in the compiler's words.
    pub message: String,
}

impl CompileError {
    /// Names every file that has one of the `errors`, and gives the first few errors in full.
    pub fn list(errors: &[Self]) -> String {
        const IN_FULL: usize = 3;
        let (first, later) = errors.split_at(errors.len().min(IN_FULL));
        let mut parts: Vec<_> = first.iter().map(Self::to_string).collect();
        if !later.is_empty() {
            parts.push(format!("there are errors in {} too", Self::files(later).join(", ")));
        }
        parts.join("; ")
    }

    pub fn files(errors: &[Self]) -> Vec<String> {
        errors.iter().map(|error| error.file.clone()).collect()
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, message, .. } = self;
        if message.contains(file) { f.write_str(message) } else { write!(f, "{file}: {message}") }
    }
}
