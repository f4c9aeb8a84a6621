//! The files of a submission, within its limits.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::item::{Item, Origin};
use super::litter::is_litter;
use super::zips;
use crate::judge::language::{Language, is_header, is_other_archive, is_source, is_zip};
use crate::system::folder::name_within;
use crate::system::{Failure, Result};

const MOST_SOURCES: usize = 1000;
const MOST_SOURCE_MIB: u64 = 32;
const MOST_FILES: usize = 50_000;
/// Each zip stays open until it has been copied, and a zip may even hold itself.
const MOST_ZIPS: usize = 50;

#[derive(Default)]
pub struct Inventory {
    pub items: Vec<Item>,
    /// A sentence for each archive that was not opened.
    pub unopened: Vec<String>,
    /// The headers that a lone source has taken from the folder that it lies in.
    pub borrowed: Vec<String>,
    sources: usize,
    source_bytes: u64,
    zips: usize,
    unpacker: zips::Unpacker,
}

impl Inventory {
    pub fn of(submission: &Path) -> Result<Self> {
        let name = submission.display();
        let metadata = submission.metadata().map_err(|error| Failure::reading(&name, error))?;
        let mut inventory = Self::default();
        if metadata.is_dir() {
            inventory.add_folder(submission)?;
        } else if !metadata.is_file() {
            return Err(Failure::Trouble(format!("{name} is not a regular file")));
        } else if is_zip(submission) {
            let members = File::open(submission).and_then(zips::list);
            for member in members.map_err(|error| Failure::reading(&name, error))? {
                inventory.add(Item::in_zip(member, ""))?;
            }
        } else if is_other_archive(submission) {
            inventory.unopened.push(not_a_zip(&name.to_string()));
        } else if Language::of(submission).is_some() {
            inventory.add_lone_source(submission)?;
        } else {
            let known = Language::EXTENSIONS;
            return Err(Failure::Trouble(format!(
                "{name} is not a source file ({known}) or a zip"
            )));
        }
        Ok(inventory)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let is_left_out = |entry: &walkdir::DirEntry| {
            let is_folder = entry.file_type().is_dir();
            is_litter(entry.path(), |name| is_folder && entry.path().join(name).exists())
        };
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_left_out(entry)) {
            let entry = entry.map_err(|error| Failure::reading(folder.display(), error.into()))?;
            // This leaves out links too, which could lead into another student's folder.
            if entry.file_type().is_file() {
                let name = name_within(folder, entry.path());
                self.add(Item::on_disk(entry.path(), &name)?)?;
            }
        }
        Ok(())
    }

    /// The rest of a lone source's folder may be a whole class, or a folder of downloads. So all
    /// that is taken from there is the headers whose names the source has in quotes.
    fn add_lone_source(&mut self, source: &Path) -> Result<()> {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        self.add(Item::on_disk(source, &name)?)?;
        let mut unread = vec![source.to_owned()];
        while let Some(path) = unread.pop() {
            let text = fs::read(&path).map_err(|error| Failure::reading(path.display(), error))?;
            // Without its NULs, the ASCII in a text of UTF-16 can be searched like any other.
            let text = String::from_utf8_lossy(&text).replace('\0', "");
            for quoted in text.split('"').filter(|quoted| is_header(quoted)) {
                let header = source.with_file_name(quoted);
                let is_beside = header.file_name() == Some(quoted.as_ref()) && header.is_file();
                if is_beside && !self.borrowed.iter().any(|taken| taken == quoted) {
                    self.borrowed.push(quoted.into());
                    self.add(Item::on_disk(&header, quoted)?)?;
                    unread.push(header);
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, item: Item) -> Result<()> {
        if is_zip(&item.name) {
            return self.add_zip(&item);
        }
        if is_other_archive(&item.name) {
            self.unopened.push(not_a_zip(&item.name));
        }
        if is_source(&item.name) {
            self.sources += 1;
            self.source_bytes = self.source_bytes.saturating_add(item.size);
        }
        let cause = if self.sources > MOST_SOURCES {
            format!("there are more than {MOST_SOURCES} source files, which is the limit")
        } else if self.source_bytes > MOST_SOURCE_MIB << 20 {
            format!("with {}, the sources pass the limit of {MOST_SOURCE_MIB} MiB", item.name)
        } else if self.items.len() == MOST_FILES {
            format!("there are more than {MOST_FILES} files, which is the limit")
        } else {
            self.items.push(item);
            return Ok(());
        };
        Err(Failure::Trouble(cause))
    }

    /// A zip that cannot be opened may hold only a report, so it does not stop the rest.
    fn add_zip(&mut self, zip: &Item) -> Result<()> {
        self.zips += 1;
        let file = if self.zips > MOST_ZIPS {
            Err(io::Error::other(format!("only {MOST_ZIPS} zips of a submission are opened")))
        } else {
            match &zip.origin {
                Origin::Disk(path) => File::open(path),
                Origin::Zip(member) => self.unpacker.unpack(member),
            }
        };
        match file.and_then(zips::list) {
            Ok(members) => {
                for member in members {
                    self.add(Item::in_zip(member, &zip.name))?;
                }
            }
            Err(error) => self.unopened.push(format!("cannot read {}: {error}", zip.name)),
        }
        Ok(())
    }
}

fn not_a_zip(name: &str) -> String {
    format!("{name} is an archive, but only zips are opened")
}
