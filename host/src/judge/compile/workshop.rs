//! The temporary folder in which a submission is built and run.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::judge::run::{Isolation, Limits, Program, Run, Runner};
use crate::system::interrupt::{self, Hold};
use crate::system::{Result, Text, scratch};

/// The folder of the sources. Python may import it as a package, so its name is a plain word.
const SOURCES: &str = "submission";
/// The folder of all that is built.
const PRODUCTS: &str = "built";

pub struct Workshop<'a> {
    pub runner: &'a Runner,
    /// The limits of the programs that are built here.
    pub limits: Limits,
    sources: PathBuf,
    products_made: Cell<u32>,
    folder: TempDir,
    /// Ctrl-C waits until the folder has been removed. Fields are dropped in order, so it is last.
    _hold: Hold,
}

impl<'a> Workshop<'a> {
    pub fn new(runner: &'a Runner, limits: Limits) -> Result<Self> {
        let hold = interrupt::hold();
        let folder = TempDir::new().map_err(scratch::failure)?;
        for name in [SOURCES, PRODUCTS] {
            fs::create_dir(folder.path().join(name)).map_err(scratch::failure)?;
        }
        let sources = folder.path().join(SOURCES);
        Ok(Self { runner, limits, sources, products_made: Cell::new(0), folder, _hold: hold })
    }

    /// The folder of the sources.
    pub fn sources(&self) -> &Path {
        &self.sources
    }

    /// A folder with no file that could choose or configure a toolchain.
    pub fn neutral_folder(&self) -> &Path {
        self.folder.path()
    }

    /// The path of one of the submission's files or folders.
    pub fn source(&self, name: &str) -> PathBuf {
        let mut path = self.sources.clone();
        path.extend(name.split_terminator('/'));
        path
    }

    pub fn read_source(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.source(name)).map_err(scratch::failure)
    }

    pub fn write_source(&self, name: &str, text: &[u8]) -> Result<()> {
        fs::write(self.source(name), text).map_err(scratch::failure)
    }

    /// A path that nothing has yet, for something that is built.
    pub fn new_product(&self, extension: &str) -> PathBuf {
        let number = self.products_made.get() + 1;
        self.products_made.set(number);
        self.folder.path().join(PRODUCTS).join(number.to_string()).with_extension(extension)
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

    /// The program that runs a `command` with these `limits`, apart from the user's settings.
    pub fn program(&self, command: &Command, limits: Limits) -> Program {
        let mut words = vec![command.get_program().to_owned()];
        words.extend(command.get_args().map(OsString::from));
        let variables =
            command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
        let isolation = Isolation { variables: variables.collect(), ..self.isolation() };
        let folder = command.get_current_dir().map(OsString::from);
        Program { command: words, limits, folder, isolation: Some(isolation) }
    }

    fn isolation(&self) -> Isolation {
        let sources = self.sources.clone().into();
        Isolation { scratch: self.folder.path().into(), sources, variables: Vec::new() }
    }

    /// A `text` with the workshop's paths as a run's messages have them.
    pub fn shorten_paths(&self, text: &str) -> String {
        self.isolation().shorten_paths(text)
    }

    pub fn run(&self, program: &Program, input: &Text, output_limit: u64) -> Result<Run> {
        self.runner.run(program, input, output_limit)
    }
}
