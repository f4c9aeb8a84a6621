//! The command lines for C and C++, whose result must not depend on the compiler's own defaults.

use std::env;
use std::path::{self, Path};
use std::process::Command;

use crate::judge::language::Language;

/// The last two let Clang accept what GCC does: narrowing in braces, and a `return` with no value.
const COMMON_FLAGS: [&str; 6] =
    ["-O2", "-w", "-DONLINE_JUDGE", "-fsigned-char", "-Wno-narrowing", "-Wno-return-type"];
/// From GCC 10 on, these are errors or missing, but older judges still accept them.
const OLD_C_FLAGS: [&str; 7] = [
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-declaration-missing-parameter-type",
];
/// AddressSanitizer cannot guard a global array that is a common symbol.
const SANITIZER_FLAGS: [&str; 4] = ["-O1", "-g", "-fno-common", "-fsanitize=address,undefined"];

/// Linux gives a stack any size when a program starts. Elsewhere it is linked in, here as 256 MiB.
pub const STACK_FLAG: Option<&str> = if cfg!(windows) {
    Some("-Wl,--stack,268435456")
} else if cfg!(target_vendor = "apple") {
    Some("-Wl,-stack_size,0x10000000")
} else {
    None
};

/// The flags that choose one standard of a language.
pub type Standard = &'static [&'static str];

/// The standards to try, in order. Each has the name that most compilers know: `11` serves for C17
/// too, and `2a`, `2x` and `2b` are C++20, C23 and C++23.
pub fn standards(language: Language) -> &'static [Standard] {
    if language == Language::C {
        &[&["-xc", "-std=gnu11"], &["-xc", "-std=gnu2x"]]
    } else {
        // In older libraries, nearly every header brought `stdint.h` with it.
        &[
            &["-xc++", "-std=gnu++17", "-include", "stdint.h"],
            &["-xc++", "-std=gnu++2a", "-include", "stdint.h"],
            &["-xc++", "-std=gnu++11"],
            &["-xc++", "-std=gnu++2b", "-include", "stdint.h"],
        ]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Plain,
    Sanitized,
}

/// The file that a call of the compiler makes.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Object(&'a Path),
    Program(&'a Path),
}

impl<'a> Target<'a> {
    pub fn path(self) -> &'a Path {
        match self {
            Self::Object(path) | Self::Program(path) => path,
        }
    }

    /// Call it last, since a linker searches a library only for the files that are named before it.
    pub fn append_to(self, command: &mut Command) {
        match self {
            Self::Object(path) => command.arg("-c").arg("-o").arg(path),
            Self::Program(path) => command.arg("-o").arg(path).arg("-lm"),
        };
    }
}

/// The compiler of a `language`, with all the flags that do not depend on the files.
pub fn command(language: Language, standard: Standard, variant: Variant) -> Command {
    let (mut command, users_flags) = users_compiler(language);
    // Some systems put ccache in front of every compiler, and it may not write its files here.
    command.env("CCACHE_DISABLE", "1");
    command.args(COMMON_FLAGS).args(STACK_FLAG).args(standard);
    if language == Language::C {
        command.args(OLD_C_FLAGS);
    }
    if variant == Variant::Sanitized {
        command.args(SANITIZER_FLAGS);
    }
    // Of two flags the later one wins, so the user's go after ours.
    command.args(users_flags);
    command
}

/// The compiler that `CC` or `CXX` names, or else the system's usual one, and the flags there.
fn users_compiler(language: Language) -> (Command, Vec<String>) {
    let (variable, usual) = if language == Language::C {
        ("CC", if cfg!(windows) { "gcc" } else { "cc" })
    } else {
        ("CXX", if cfg!(windows) { "g++" } else { "c++" })
    };
    let setting = env::var(variable).unwrap_or_default();
    let words: Vec<_> = if Path::new(&setting).is_file() {
        vec![setting.as_str()]
    } else {
        setting.split_whitespace().collect()
    };
    let first_flag = words.iter().position(|word| word.starts_with('-')).unwrap_or(words.len());
    // The compiler itself may be several words, as in `ccache gcc`.
    let (compiler, flags) = words.split_at(first_flag);
    let (program, arguments) = compiler.split_first().unwrap_or((&usual, &[]));
    let mut command = match path::absolute(program) {
        // A relative path would mean something else in the compiler's working folder.
        Ok(absolute) if Path::new(program).components().count() > 1 => Command::new(absolute),
        _ => Command::new(program),
    };
    command.args(arguments);
    (command, flags.iter().map(|flag| flag.to_string()).collect())
}
