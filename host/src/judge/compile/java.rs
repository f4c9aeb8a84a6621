//! Java: a program is a class with a `main`, whatever its file is called and however it is encoded.
//!
//! `javac` finds most of what a class needs by itself. When it cannot, its errors say what to do:
//! give a file the name of its public class, or add the file that declares a missing class.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use encoding_rs::mem::decode_latin1;

use super::nearness::{distance, folders_above, search_path};
use super::products::{Built, CompileError, Products};
use super::workshop::{Refusal, Workshop};
use crate::judge::language::Language;
use crate::system::{Result, folder, scratch, visible};

/// Without `-UsePerfData`, a virtual machine that is killed leaves a file behind.
const JAVAC_FLAGS: [&str; 5] =
    ["-J-XX:-UsePerfData", "-J-Duser.language=en", "-nowarn", "-encoding", "UTF-8"];
const JAVA_FLAGS: [&str; 8] = [
    // Java 8 does not know the option after this one.
    "-XX:+IgnoreUnrecognizedVMOptions",
    // With reserved pages, HotSpot takes seven times the stack's size to report that it overflowed.
    "-XX:StackReservedPages=0",
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-Xss256m",
    "-DONLINE_JUDGE=true",
    "-Duser.language=en",
    "-Duser.country=US",
];
/// With one of these, `javac` says that it has not found a class.
const MISSING_CLASS: [&str; 3] = ["cannot find symbol", "does not exist", "cannot access"];

struct Source<'a> {
    name: &'a str,
    text: String,
}

/// A source as it is given to `javac`: in its own place, or as a copy under a better name.
struct Unit<'a> {
    source: &'a Source<'a>,
    path: PathBuf,
}

pub fn build(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let sources = prepare(workshop, files)?;
    let builder = Builder { workshop, declarers: declarers(&sources) };
    let mut products = Products::default();
    // A file without this word cannot start a program, which saves many a start of `javac`.
    for start in sources.iter().filter(|source| words(&source.text).any(|word| word == "main")) {
        products.append(builder.build(start)?);
    }
    Ok(products)
}

/// Reads the sources, and leaves them in the workshop as `javac` needs them.
fn prepare<'a>(workshop: &Workshop, files: &'a [String]) -> Result<Vec<Source<'a>>> {
    let mut sources = Vec::new();
    for name in files.iter().filter(|name| Language::of(name) == Some(Language::Java)) {
        let path = workshop.source(name);
        // Eclipse adds this file unasked. With it, `javac` wants a module, which no judge builds.
        if path.ends_with("module-info.java") {
            fs::remove_file(path).map_err(scratch::failure)?;
            continue;
        }
        let text = match String::from_utf8(fs::read(&path).map_err(scratch::failure)?) {
            Ok(text) => text,
            Err(error) => {
                let text = decode_latin1(error.as_bytes()).into_owned();
                fs::write(path, &text).map_err(scratch::failure)?;
                text
            }
        };
        sources.push(Source { name, text });
    }
    Ok(sources)
}

/// For the name of each class, the sources that seem to declare it.
fn declarers<'a>(sources: &'a [Source<'a>]) -> HashMap<&'a str, Vec<&'a Source<'a>>> {
    let mut declarers: HashMap<_, Vec<_>> = HashMap::new();
    for source in sources {
        for (keyword, class) in words(&source.text).zip(words(&source.text).skip(1)) {
            if ["class", "interface", "enum", "record"].contains(&keyword) {
                declarers.entry(class).or_default().push(source);
            }
        }
    }
    declarers
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    text.split(move |it| !is_in_word(it)).filter(|word| !word.is_empty())
}

struct Builder<'a> {
    workshop: &'a Workshop<'a>,
    declarers: HashMap<&'a str, Vec<&'a Source<'a>>>,
}

impl<'a> Builder<'a> {
    /// Builds the programs that start in one source.
    fn build(&self, start: &'a Source<'a>) -> Result<Products> {
        // The top of a class's packages is one of these folders.
        let roots: Vec<_> = folders_above(start.name).map(|it| self.workshop.source(it)).collect();
        let mut units = vec![self.unit(start)?];
        let mut products = Products::default();
        loop {
            let classes = self.workshop.new_product("");
            fs::create_dir(&classes).map_err(scratch::failure)?;
            let mut javac = Command::new("javac");
            javac.args(JAVAC_FLAGS).arg("-sourcepath").arg(search_path(roots.clone()));
            javac.arg("-cp").arg(&classes).arg("-d").arg(&classes);
            javac.args(units.iter().map(|unit| &unit.path));
            let Some(refusal) = self.workshop.compile(&javac)? else {
                products.programs = self.programs(&units[0], classes, roots)?;
                return Ok(products);
            };
            let has_changed =
                self.rename_units(&mut units, &refusal)? || self.add_units(&mut units, &refusal)?;
            if !has_changed {
                let mut message = refusal.first_error.replace('\\', "/");
                for unit in &units {
                    message = message.replace(&self.name_in_errors(unit), unit.source.name);
                }
                let file = start.name.into();
                products.errors.push(CompileError { file, language: Language::Java, message });
                return Ok(products);
            }
        }
    }

    /// `javac` takes only a file whose extension is in lower case.
    fn unit(&self, source: &'a Source<'a>) -> Result<Unit<'a>> {
        let path = self.workshop.source(source.name);
        if source.name.ends_with(".java") {
            return Ok(Unit { source, path });
        }
        let stem = path.file_stem().unwrap_or_default();
        self.renamed(source, &format!("{}.java", stem.display()))
    }

    fn renamed(&self, source: &'a Source<'a>, file_name: &str) -> Result<Unit<'a>> {
        let path = self.workshop.new_folder_with(file_name, &source.text)?.join(file_name);
        Ok(Unit { source, path })
    }

    /// Java wants a file to have the name of its public class, which a submission's seldom has.
    /// Returns true if any unit has a new name.
    fn rename_units(&self, units: &mut [Unit<'a>], refusal: &Refusal) -> Result<bool> {
        let mut has_renamed = false;
        for unit in units {
            let place = self.name_in_errors(unit) + ":";
            let is_its_own = |line: &&String| line.replace('\\', "/").starts_with(&place);
            let demand = refusal.lines.iter().filter(is_its_own).find_map(|it| demanded_name(it));
            // A file with two public classes would be renamed for ever, so once is the most.
            let has_own_stem = unit.path.file_stem() == Path::new(unit.source.name).file_stem();
            if let Some(name) = demand
                && has_own_stem
                && !unit.path.ends_with(name)
            {
                *unit = self.renamed(unit.source, name)?;
                has_renamed = true;
            }
        }
        Ok(has_renamed)
    }

    /// Adds the nearest source of each class that the errors miss. Returns true if there was any.
    fn add_units(&self, units: &mut Vec<Unit<'a>>, refusal: &Refusal) -> Result<bool> {
        if !refusal.mentions(&MISSING_CLASS) {
            return Ok(false);
        }
        let start = units[0].source.name;
        let count_before = units.len();
        for word in refusal.lines.iter().flat_map(|line| words(line)) {
            let Some(declarers) = self.declarers.get(word) else { continue };
            let is_unit = |source: &&Source| units.iter().any(|it| it.source.name == source.name);
            if !declarers.iter().any(is_unit)
                && let Some(nearest) = declarers.iter().min_by_key(|it| distance(start, it.name))
            {
                units.push(self.unit(nearest)?);
            }
        }
        Ok(units.len() > count_before)
    }

    /// A unit's path as the lines of a `Refusal` have it, but with `/` on every system.
    fn name_in_errors(&self, unit: &Unit) -> String {
        let name = folder::name_within(self.workshop.sources(), &unit.path);
        visible(name.as_bytes()).replace('\\', "/")
    }

    /// A program for each of the compiled `classes` that has a `main` and comes from `start`.
    fn programs(&self, start: &Unit, classes: PathBuf, roots: Vec<PathBuf>) -> Result<Vec<Built>> {
        let file_name = start.path.file_name().unwrap_or_default().to_string_lossy();
        let mut mains = Vec::new();
        for entry in folder::files(&classes)? {
            let bytes = fs::read(&entry.path).map_err(scratch::failure)?;
            if has_constant(&bytes, "main") && has_constant(&bytes, &file_name) {
                mains.push(entry.name.trim_end_matches(".class").replace('/', "."));
            }
        }
        let limits = self.workshop.limits;
        // The folders of the sources follow the classes, for the resources that lie there.
        let class_path = search_path([vec![classes], roots].concat());
        let mut programs = Vec::new();
        for class in &mains {
            let mut java = Command::new("java");
            // The last quarter of the memory is for the virtual machine itself.
            java.args(JAVA_FLAGS).arg(format!("-Xmx{}k", limits.memory / 4 * 3 / 1024));
            java.arg("-cp").arg(&class_path).arg(class);
            let file = start.source.name;
            let name = if mains.len() == 1 { file.into() } else { format!("{file}:{class}") };
            programs.push(Built::new(&name, Language::Java, self.workshop.program(&java, limits)));
        }
        Ok(programs)
    }
}

/// The name that a file must have, if this `error` of `javac` is about its name.
fn demanded_name(error: &str) -> Option<&str> {
    // A file with only `void main()` gives its own name to a class, so that must be a valid one.
    if error.contains(": error: bad file name") {
        return Some("Main.java");
    }
    let (_, name) = error.split_once(" is public, should be declared in a file named ")?;
    Some(name)
}

/// A class file has the names of its methods and of its source, each after its length in two bytes.
fn has_constant(class: &[u8], text: &str) -> bool {
    let constant = [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    class.windows(constant.len()).any(|window| window == constant)
}
