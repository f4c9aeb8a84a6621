//! What a file's name says of it.

use std::fmt;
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

pub fn is_zip(path: impl AsRef<Path>) -> bool {
    extension(path) == "zip"
}

/// Returns true for an archive that decifra does not open.
pub fn is_other_archive(path: impl AsRef<Path>) -> bool {
    let archives = ["rar", "7z", "tar", "tgz", "gz", "bz2", "xz", "zst"];
    archives.contains(&extension(path).as_str())
}

fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
