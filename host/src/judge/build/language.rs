//! The languages whose source files can be given in place of a command.

use std::path::Path;

/// The words `SOURCE`, `PROGRAM` and `FOLDER` stand for the file, what is built of it, and where.
/// `CLASS` is Java's main class, and `HEAP` its option for the memory limit.
pub struct Language {
    extensions: &'static [&'static str],
    /// The variable that may name another compiler.
    pub variable: Option<&'static str>,
    pub compiler: &'static str,
    pub arguments: &'static [&'static str],
    pub run: &'static [&'static str],
}

/// What C and C++ add for their second build.
pub const SANITIZERS: [&str; 3] = ["-O1", "-g", "-fsanitize=address,undefined"];

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
/// It says what a compiler would of a syntax error, on one line.
const CHECK_PYTHON: &str = "import sys
try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except SyntaxError as it: sys.exit(f'{it.filename}:{it.lineno}: error: {it.msg}')";

const LANGUAGES: [Language; 5] = [
    Language {
        extensions: &["c"],
        variable: Some("CC"),
        compiler: if cfg!(windows) { "gcc" } else { "cc" },
        arguments: &["-O2", "-w", "-xc", "SOURCE", "-o", "PROGRAM", "-lm"],
        run: &["PROGRAM"],
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++"],
        variable: Some("CXX"),
        compiler: if cfg!(windows) { "g++" } else { "c++" },
        arguments: &["-O2", "-w", "-xc++", "SOURCE", "-o", "PROGRAM"],
        run: &["PROGRAM"],
    },
    Language {
        extensions: &["py"],
        variable: None,
        compiler: PYTHON,
        arguments: &["-c", CHECK_PYTHON, "SOURCE"],
        run: &[PYTHON, "SOURCE"],
    },
    Language {
        extensions: &["java"],
        variable: None,
        compiler: "javac",
        arguments: &["-nowarn", "-encoding", "ISO-8859-1", "-d", "FOLDER", "SOURCE"],
        run: &["java", "-XX:+UseSerialGC", "-Xss256m", "HEAP", "-cp", "FOLDER", "CLASS"],
    },
    Language {
        extensions: &["rs"],
        variable: None,
        compiler: "rustc",
        arguments: &[
            "-O",
            "-Awarnings",
            "--edition=2021",
            "--error-format=short",
            "--crate-name=solution",
            "SOURCE",
            "-o",
            "PROGRAM",
        ],
        run: &["PROGRAM"],
    },
];

impl Language {
    pub fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// The usual extension of each.
    pub fn known() -> String {
        LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(", ")
    }
}
