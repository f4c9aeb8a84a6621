//! A solution that is ready to be judged: a command as it was given, or a program that was built.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;

use super::products::{Built, SanitizedBuild};
use super::toolchain;
use super::workshop::Workshop;
use crate::judge::language::Language;
use crate::judge::run::{Limits, Program, Runner, check_script};
use crate::system::{Failure, Result};

pub struct Solution<'a> {
    pub program: Program,
    /// The same with sanitizers, if it is in C or C++ and the compiler has them.
    pub sanitized: Option<Program>,
    pub runner: &'a Runner,
    /// If it was built, its language, and the workshop that has its files.
    origin: Option<(Language, Rc<Workshop<'a>>)>,
}

impl<'a> Solution<'a> {
    pub fn of_command(words: &[OsString], limits: Limits, runner: &'a Runner) -> Result<Self> {
        check_script(&words[0])?;
        let program = Program { command: words.into(), limits, isolation: None };
        Ok(Self { program, sanitized: None, runner, origin: None })
    }

    pub fn without_sanitizers(built: &Built, workshop: &Rc<Workshop<'a>>) -> Self {
        Self {
            program: built.program.clone(),
            sanitized: None,
            runner: workshop.runner,
            origin: Some((built.language, workshop.clone())),
        }
    }

    pub fn with_sanitizers(built: &Built, workshop: &Rc<Workshop<'a>>) -> Result<Self> {
        let mut solution = Self::without_sanitizers(built, workshop);
        if let Some(build) = &built.sanitized {
            solution.sanitized = try_to_build(build, workshop)?;
        }
        Ok(solution)
    }

    /// Fails if no program in the solution's language could pass on this machine.
    pub fn check_toolchain(&self) -> Result<()> {
        match &self.origin {
            Some((language, workshop)) => toolchain::check(*language, workshop),
            None => Ok(()),
        }
    }
}

/// Not every compiler has sanitizers, and a solution can be judged without them.
fn try_to_build(build: &SanitizedBuild, workshop: &Workshop) -> Result<Option<Program>> {
    for step in &build.steps {
        match workshop.compile(step) {
            Ok(None) => {}
            Ok(Some(_)) | Err(Failure::Trouble(_)) => return Ok(None),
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
