//! A solution that is ready to be judged: a command as it was given, or a program that was built.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;

use super::products::{Built, SanitizedBuild};
use super::tool::Build;
use super::workshop::Workshop;
use crate::judge::run::{Limits, Program, Run, Runner, check_script};
use crate::system::{Failure, Result, Text};

pub struct Solution<'a> {
    pub program: Program,
    /// The same with sanitizers, if it is in C or C++ and the compiler has them.
    pub sanitized: Option<Program>,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Command(&'a Runner),
    Built(Rc<Workshop<'a>>),
}

impl<'a> Solution<'a> {
    pub fn of_command(words: &[OsString], limits: Limits, runner: &'a Runner) -> Result<Self> {
        check_script(&words[0])?;
        let program = Program { command: words.into(), limits, folder: None, isolation: None };
        Ok(Self { program, sanitized: None, origin: Origin::Command(runner) })
    }

    pub fn without_sanitizers(built: &Built, workshop: &Rc<Workshop<'a>>) -> Self {
        let origin = Origin::Built(workshop.clone());
        Self { program: built.program.clone(), sanitized: None, origin }
    }

    pub fn with_sanitizers(built: &Built, workshop: &Rc<Workshop<'a>>) -> Result<Self> {
        let mut solution = Self::without_sanitizers(built, workshop);
        if let Some(build) = &built.sanitized {
            solution.sanitized = try_to_build(build, workshop)?;
        }
        Ok(solution)
    }

    /// Runs one of the solution's two programs.
    pub fn run(&self, program: &Program, input: &Text, output_limit: u64) -> Result<Run> {
        match &self.origin {
            Origin::Command(runner) => runner.run(program, input, output_limit),
            Origin::Built(workshop) => workshop.run(program, input, output_limit),
        }
    }
}

/// Not every compiler has sanitizers, and a solution can be judged without them.
fn try_to_build(build: &SanitizedBuild, workshop: &Workshop) -> Result<Option<Program>> {
    for step in &build.steps {
        match workshop.compile(step) {
            Ok(Build::Built(())) => {}
            Ok(Build::Refused(_)) | Err(Failure::Trouble(_)) => return Ok(None),
            Err(failure) => return Err(failure),
        }
    }
    Ok(Some(build.program.clone()))
}

/// The files that a command may use: its words, the words of any script in it, and its program.
pub fn named_files(command: &[OsString]) -> BTreeSet<PathBuf> {
    let ends_shell_word = |it: char| it.is_whitespace() || "'\"=;&|<>()".contains(it);
    let mut paths: Vec<_> = command.iter().map(PathBuf::from).collect();
    for script in command.iter().filter_map(|word| word.to_str()) {
        paths.extend(script.split(ends_shell_word).map(PathBuf::from));
        // A name in quotes may have spaces.
        paths.extend(script.split(['\'', '"']).map(PathBuf::from));
    }
    if let Some(program) = command.first()
        && let Some(folders) = env::var_os("PATH")
    {
        paths.extend(env::split_paths(&folders).map(|folder| folder.join(program)));
    }
    paths.into_iter().filter(|path| path.is_file()).collect()
}
