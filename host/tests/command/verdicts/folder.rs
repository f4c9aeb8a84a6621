//! A temporary folder in which a test lays out files and runs the command.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::fixtures::{fixture, with_fixtures};
use crate::{Ran, command, feed};

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// It has a `set` of two tests of `plang`. Only the second has an `m`.
    pub fn with_set() -> Self {
        let folder = Self::new();
        folder.put("set/1.in", "pBpv\n");
        folder.put("set/2.in", "pm\n");
        folder
    }

    /// It has a `set`, and a `class` with these files of `fixtures/sources` under these names.
    pub fn with_class(students: &[(&str, &str)]) -> Self {
        let folder = Self::with_set();
        for (name, source) in students {
            folder.put_source(&format!("class/{name}"), source);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The user's `PATH`, with a subfolder before it.
    pub fn path_with(&self, name: &str) -> String {
        format!("{}:{}", self.path(name).display(), env::var("PATH").unwrap())
    }

    /// The path of a new file, whose folder exists.
    fn new_path(&self, name: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn put(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.new_path(name), text).unwrap();
    }

    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        symlink(target, self.new_path(name)).unwrap();
    }

    /// Makes a file that has this size, but takes no room on the disk.
    pub fn put_large(&self, name: &str, mib: u64) {
        File::create(self.new_path(name)).unwrap().set_len(mib << 20).unwrap();
    }

    /// Copies a file of `fixtures/sources` to `name`, with the text of its header inside it.
    pub fn put_source(&self, name: &str, source: &str) {
        let read = |name| fs::read_to_string(fixture("sources").join(name)).unwrap();
        let mut text = String::new();
        for (number, line) in (1..).zip(read(source).split_inclusive('\n')) {
            if line.starts_with("#include \"decode.h\"") {
                text += &format!("{}#line {}\n", read("decode.h"), number + 1);
            } else {
                text += line;
            }
        }
        self.put(name, text);
    }

    /// Writes a zip whose `members` each have a name and a text.
    pub fn put_zip(&self, name: &str, members: &[(&str, &[u8])]) {
        let mut zip = ZipWriter::new(File::create(self.new_path(name)).unwrap());
        for (name, text) in members {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(text).unwrap();
        }
        zip.finish().unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The cells of each row of `marks.csv` that are under the `titles`, joined by `|`.
    pub fn cells(&self, titles: &[&str]) -> Vec<String> {
        let mut csv = csv::Reader::from_path(self.path("marks.csv")).unwrap();
        let all_titles = csv.headers().unwrap().clone();
        let column = |title: &&str| all_titles.iter().position(|it| it == *title).unwrap();
        let columns: Vec<_> = titles.iter().map(column).collect();
        let row = |record: csv::StringRecord| {
            columns.iter().map(|&column| &record[column]).collect::<Vec<_>>().join("|")
        };
        csv.records().map(|record| row(record.unwrap())).collect()
    }

    /// The names in a subfolder, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        with_fixtures(&mut command).current_dir(&self.0);
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        feed(&mut self.command(arguments), "")
    }

    /// Runs a line of shell here, for what only a shell can set up.
    pub fn shell(&self, script: &str) -> Ran {
        let mut shell = Command::new("sh");
        with_fixtures(&mut shell).args(["-c", script]).current_dir(&self.0);
        shell.output().unwrap().into()
    }
}
