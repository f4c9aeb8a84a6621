//! The temporary folder in which a submission is built and run.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::mirror::Mirror;
use crate::judge::run::{Isolation, Limits, Program, Run, Runner};
use crate::system::interrupt::{self, Hold};
use crate::system::{Result, Text, folder, scratch};

/// The submission as it was handed in. No program may write there.
const ORIGINAL: &str = "original";
/// The copy that programs see. Python may import it as a package, so its name is a plain word.
const SOURCES: &str = "submission";
/// All that is built. Only tools may write there.
const PRODUCTS: &str = "built";
/// The empty folder in which each run starts.
const HOME: &str = "home";

pub struct Workshop<'a> {
    pub runner: &'a Runner,
    /// The limits of the programs that are built here.
    pub limits: Limits,
    folder: PathBuf,
    sources: Mirror,
    home: Mirror,
    products_made: Cell<u32>,
    /// Ctrl-C waits until the folder has been removed.
    _hold: Hold,
}

impl<'a> Workshop<'a> {
    pub fn new(runner: &'a Runner, limits: Limits) -> Result<Self> {
        let hold = interrupt::hold();
        let folder = TempDir::new().map_err(scratch::failure)?.keep();
        let workshop = Self {
            runner,
            limits,
            sources: Mirror::new(folder.join(SOURCES), Some(folder.join(ORIGINAL))),
            home: Mirror::new(folder.join(HOME), None),
            folder,
            products_made: Cell::new(0),
            _hold: hold,
        };
        for name in [ORIGINAL, PRODUCTS] {
            fs::create_dir(workshop.folder.join(name)).map_err(scratch::failure)?;
        }
        Ok(workshop)
    }

    /// The folder to which the submission is copied before anything is run.
    pub fn original(&self) -> PathBuf {
        self.folder.join(ORIGINAL)
    }

    /// The folder in which tools and programs find the sources.
    pub fn sources(&self) -> &Path {
        self.sources.path()
    }

    /// A folder with no file that could choose or configure a toolchain.
    pub fn neutral_folder(&self) -> &Path {
        &self.folder
    }

    /// The path at which tools and programs find one of the submission's files or folders.
    pub fn source(&self, name: &str) -> PathBuf {
        let mut path = self.sources().to_owned();
        path.extend(name.split_terminator('/'));
        path
    }

    pub fn read_source(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.original().join(name)).map_err(scratch::failure)
    }

    pub fn write_source(&self, name: &str, text: &[u8]) -> Result<()> {
        self.sources.outdate();
        fs::write(self.original().join(name), text).map_err(scratch::failure)
    }

    /// A path that nothing has yet, for something that is built.
    pub fn new_product(&self, extension: &str) -> PathBuf {
        let number = self.products_made.get() + 1;
        self.products_made.set(number);
        self.folder.join(PRODUCTS).join(number.to_string()).with_extension(extension)
    }

    pub fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.new_product("");
        fs::create_dir(&folder).map_err(scratch::failure)?;
        Ok(folder)
    }

    /// Writes a file of our own in a new folder, and returns that folder.
    pub fn new_folder_with(&self, name: &str, text: impl AsRef<[u8]>) -> Result<PathBuf> {
        let folder = self.new_product("");
        let path = folder.join(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(&path, text)
        };
        write().map_err(scratch::failure)?;
        Ok(folder)
    }

    /// The student's program that runs a `command` with these `limits`.
    pub fn program(&self, command: &Command, limits: Limits) -> Program {
        self.isolated(command, limits, &[SOURCES, HOME])
    }

    /// The same for a tool, which may also write what it builds.
    pub fn tool(&self, command: &Command, limits: Limits) -> Program {
        self.isolated(command, limits, &[SOURCES, HOME, PRODUCTS])
    }

    fn isolated(&self, command: &Command, limits: Limits, writable: &[&str]) -> Program {
        let mut words = vec![command.get_program().to_owned()];
        words.extend(command.get_args().map(OsString::from));
        let variables =
            command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
        let isolation = Isolation {
            writable: writable.iter().map(|name| self.folder.join(name).into()).collect(),
            variables: variables.collect(),
            ..self.isolation()
        };
        let folder = command.get_current_dir().map(OsString::from);
        Program { command: words, limits, folder, isolation: Some(isolation) }
    }

    fn isolation(&self) -> Isolation {
        Isolation {
            scratch: self.folder.clone().into(),
            sources: self.sources().into(),
            home: self.home.path().into(),
            writable: Vec::new(),
            variables: Vec::new(),
        }
    }

    /// A `text` with the workshop's paths as a run's messages have them.
    pub fn shorten_paths(&self, text: &str) -> String {
        self.isolation().shorten_paths(text)
    }

    /// Each run sees the submission as it was handed in, and nothing that an earlier one left.
    pub fn run(&self, program: &Program, input: &Text, output_limit: u64) -> Result<Run> {
        self.home.restore().map_err(scratch::failure)?;
        self.sources.restore().map_err(scratch::failure)?;
        self.runner.run(program, input, output_limit)
    }
}

impl Drop for Workshop<'_> {
    fn drop(&mut self) {
        _ = folder::remove(&self.folder);
    }
}
