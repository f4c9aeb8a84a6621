//! What a file's name says of it, and the words of its text.

use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
    Rust,
}

impl Language {
    /// The usual extension of each.
    pub const EXTENSIONS: &str = ".c, .cpp, .py, .java, .rs";

    pub fn of(source: impl AsRef<Path>) -> Option<Self> {
        match extension(source).as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Rust => "Rust",
        })
    }
}

/// The extensions of programs that students hand in, and that decifra does not build.
const OTHER_LANGUAGES: [&str; 21] = [
    "alg", "asm", "cs", "dart", "go", "hs", "ipynb", "jl", "js", "kt", "lua", "ml", "pas", "php",
    "pl", "por", "pyw", "rb", "scala", "swift", "ts",
];

/// The file that makes a folder a Cargo project.
pub const CARGO_MANIFEST: &str = "Cargo.toml";

pub fn is_header(path: impl AsRef<Path>) -> bool {
    let headers = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp"];
    headers.contains(&extension(path).as_str())
}

/// Returns true for any text that a compiler reads, headers included.
pub fn is_source(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    Language::of(path).is_some() || is_header(path) || path.ends_with(CARGO_MANIFEST)
}

/// Returns true for a file that may hold a part of a program, whether decifra can build it or not.
pub fn is_code(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    let extension = extension(path);
    // Notepad adds a `.txt` of its own.
    if extension == "txt" {
        return is_code(path.with_extension(""));
    }
    Language::of(path).is_some() || is_header(path) || OTHER_LANGUAGES.contains(&extension.as_str())
}

pub fn is_zip(path: impl AsRef<Path>) -> bool {
    extension(path) == "zip"
}

/// Returns true for an archive that decifra does not open.
pub fn is_other_archive(path: impl AsRef<Path>) -> bool {
    let archives = ["rar", "7z", "tar", "tgz", "gz", "bz2", "xz", "zst", "jar"];
    archives.contains(&extension(path).as_str())
}

/// The identifiers, keywords and numbers of a source's `text`, those of its comments included.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    text.split(move |it| !is_in_word(it)).filter(|word| !word.is_empty())
}

fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
