//! Which files make up a program, among all that a student hands in.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::judge::language::{Language, is_header};
use crate::system::folder::{self, Entry, some_names};
use crate::system::{Failure, Input, Result};

/// Folders of tests and of what tools generate. Their sources count only if there are no others.
const ASIDE: [&str; 7] = ["test", "tests", "teste", "testes", "build", "target", "site-packages"];

/// The files of one program. The first is where it starts.
pub struct Sources {
    pub language: Language,
    pub files: Vec<SourceFile>,
}

#[derive(Clone, PartialEq)]
pub struct SourceFile {
    /// Its path within the submission.
    pub name: String,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Sources {
    /// One source file, and the headers beside it that it includes.
    pub fn of_file(path: &Path) -> Result<Self> {
        let Some(language) = Language::of(path) else {
            let cause = format!("{} is not a source file ({})", path.display(), Language::KNOWN);
            return Err(Failure::Trouble(cause));
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let files = vec![SourceFile::read(Entry { name, path: path.into() })?];
        let list = || folder::children(Path::new(".").join(path).parent()?).ok();
        let beside = language.has_headers().then(list).flatten();
        let headers = beside.into_iter().flatten().filter(|entry| is_header(&entry.path));
        let headers: Vec<_> = headers.flat_map(SourceFile::read).collect();
        Ok(Self { language, files }.with_imports(headers.iter().collect()))
    }

    /// Each program in a student's folder. There is at least one.
    pub fn in_folder(folder: &Path) -> Result<Vec<Self>> {
        let files = read_folder(folder)?;
        let sources = || files.iter().filter(|file| file.language().is_some());
        let rank = |file: &SourceFile| (!file.is_named_main(), file.name.matches('/').count());
        let best = sources().map(rank).min();
        let homes: Vec<_> = sources().filter(|file| Some(rank(file)) == best).collect();
        let candidates: Vec<_> =
            sources().filter(|file| homes.iter().any(|it| it.folder() == file.folder())).collect();
        let starts = starts(&candidates);
        let helpers = Vec::from_iter(files.iter().filter(|file| !starts.contains(file)));
        let program = |&start: &&SourceFile| {
            let beside = helpers.iter().copied().filter(|file| file.is_beside(start));
            let files = [start].into_iter().chain(beside).cloned().collect();
            Some(Self { language: start.language()?, files }.with_imports(helpers.clone()))
        };
        Ok(starts.iter().filter_map(program).collect())
    }

    /// The program of a folder that is plainly one student's, and no class's: one of its own files
    /// imports all the other sources in it.
    pub fn of_whole_folder(folder: &Path) -> Option<Self> {
        let files = read_folder(folder).ok()?;
        let count = |files: &[SourceFile]| files.iter().flat_map(SourceFile::language).count();
        let own = files.iter().filter(|file| !file.name.contains('/'));
        own.filter(|file| file.has_main() && count(&files) > 1).find_map(|start| {
            let program = Self { language: start.language()?, files: vec![start.clone()] };
            let program = program.with_imports(files.iter().collect());
            (count(&program.files) == count(&files)).then_some(program)
        })
    }

    /// Adds each of `others` that the files import, directly or not.
    fn with_imports(mut self, mut others: Vec<&SourceFile>) -> Self {
        let language = self.language;
        others.retain(|file| file.language().map_or(language.has_headers(), |it| it == language));
        // Of two files with one name, only the first is taken, so the nearest must come first.
        others.sort_by_key(|file| file.folder() != self.files[0].folder());
        let key = |file: &SourceFile| (file.module().to_owned(), file.language());
        let mut next = 0;
        while let Some(text) = self.files.get(next).map(SourceFile::text) {
            for &other in others.iter().filter(|it| language.imports(&text, it.module())) {
                if !self.files.iter().any(|file| key(file) == key(other)) {
                    self.files.push(other.clone());
                }
            }
            next += 1;
        }
        self
    }
}

/// The sources and the headers in `folder`.
fn read_folder(folder: &Path) -> Result<Vec<SourceFile>> {
    // A link could lead into another student's folder.
    let mut entries = folder::files(folder, false)?;
    let is_source = |entry: &Entry| Language::of(&entry.path).is_some();
    let is_aside = |entry: &Entry| {
        let name = entry.name.to_lowercase();
        name.split('/').any(|part| ASIDE.contains(&part) || part.starts_with("cmake-build"))
    };
    if entries.iter().any(|entry| is_source(entry) && !is_aside(entry)) {
        entries.retain(|entry| !is_aside(entry));
    }
    if !entries.iter().any(is_source) {
        let others = if entries.is_empty() { "" } else { ", only " };
        let names = some_names(&entries);
        let cause = format!("{} has no source file{others}{names}", folder.display());
        return Err(Failure::Trouble(cause));
    }
    entries.retain(|entry| is_source(entry) || is_header(&entry.path));
    entries.into_iter().map(SourceFile::read).collect()
}

/// The files that each start a program. A helper may have a `main` too, to try itself out.
fn starts<'a>(candidates: &[&'a SourceFile]) -> Vec<&'a SourceFile> {
    let is_helper = |file: &SourceFile| {
        let mut others = candidates.iter().filter(|it| it.is_beside(file) && **it != file);
        !file.is_named_main() && others.any(|other| other.imports(file))
    };
    let with_main = candidates.iter().copied().filter(|file| file.has_main());
    let mut starts: Vec<_> = with_main.clone().filter(|file| !is_helper(file)).collect();
    if starts.is_empty() {
        starts.extend(with_main.chain(candidates.iter().copied()).next());
    }
    starts
}

impl SourceFile {
    fn read(Entry { name, path }: Entry) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut input = Input::open_regular(&path)?;
        input.read_to_end(&mut bytes).map_err(|error| Failure::reading(&input.name, error))?;
        // `javac` refuses a byte order mark.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).into();
        Ok(Self { name, path, bytes })
    }

    /// A header has none.
    pub fn language(&self) -> Option<Language> {
        Language::of(&self.path)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// The name by which other files import it.
    pub fn module(&self) -> &str {
        let stem = self.name.rsplit_once('.').map_or("", |(stem, _)| stem);
        stem.rsplit('/').find(|part| !["__init__", "mod"].contains(part)).unwrap_or(stem)
    }

    fn is_named_main(&self) -> bool {
        self.module().eq_ignore_ascii_case("main")
    }

    /// Returns true if both are in one folder, and in one language.
    fn is_beside(&self, other: &Self) -> bool {
        self.folder() == other.folder() && self.language() == other.language()
    }

    fn has_main(&self) -> bool {
        self.language().is_some_and(|language| language.has_main(&self.text()))
    }

    fn imports(&self, other: &Self) -> bool {
        self.language().is_some_and(|language| language.imports(&self.text(), other.module()))
    }
}
