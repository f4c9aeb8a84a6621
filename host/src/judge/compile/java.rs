//! Builds Java, whatever its files are called and however they are encoded.

use std::fs;
use std::path::Path;

use encoding_rs::mem::decode_latin1;

use super::sources::Sources;
use super::workshop::Workshop;
use crate::judge::run::{Limits, Program};
use crate::system::{Failure, Result, folder, scratch, visible};

/// Without `-UsePerfData`, a virtual machine that is killed leaves a file behind.
const JAVAC: &str =
    "javac -J-XX:-UsePerfData -J-Duser.language=en -nowarn -encoding UTF-8 -cp . -d .";
/// With reserved pages, HotSpot takes seven times the stack's size to report that it overflowed.
/// Java 8 does not know that option.
const JAVA: &str = "java -XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 -XX:-UsePerfData \
    -XX:+UseSerialGC -Xss256m -DONLINE_JUDGE=true -Duser.language=en -Duser.country=US -cp .";

pub fn build(sources: &Sources, workshop: &Workshop, limits: Limits) -> Result<Program> {
    let mut paths = Vec::new();
    for file in &sources.files {
        let text =
            str::from_utf8(&file.bytes).map_or_else(|_| decode_latin1(&file.bytes), Into::into);
        let name = Path::new(&file.name).with_extension("java");
        paths.push(workshop.add(&name.to_string_lossy(), text.as_bytes())?);
    }
    let compile = |paths: &[String]| {
        workshop.compile(&Vec::from_iter(JAVAC.split(' ').chain(paths.iter().map(String::as_str))))
    };
    let mut compiled = compile(&paths);
    // Java wants a file to have the name of its public class, which a submission's seldom has.
    for _ in 0..paths.len() {
        let Err(Failure::Fault(error)) = &compiled else { break };
        let Some((index, path)) = better_name(error, &paths) else { break };
        let [old, new] = [&paths[index], &path].map(|path| workshop.path().join(path));
        fs::rename(old, new).map_err(scratch::failure)?;
        paths[index] = path;
        compiled = compile(&paths);
    }
    compiled?;
    // The last quarter of the memory is for the virtual machine itself.
    let heap = format!("-Xmx{}k", limits.memory / 4 * 3 / 1024);
    let class = main_class(&paths[0], workshop.path())?;
    Ok(workshop.program(&Vec::from_iter(JAVA.split(' ').chain([&*heap, &class])), limits))
}

/// Which of the files an `error` of `javac` says is misnamed, and the path that it should have.
fn better_name(error: &str, paths: &[String]) -> Option<(usize, String)> {
    let name = match error.split_once(" is public, should be declared in a file named ") {
        Some((_, name)) => name,
        // A file with only `void main()` gives its name to a class.
        None if error.contains(": error: bad file name") => "Main.java",
        None => return None,
    };
    let is_blamed = |path: &String| {
        error.replace('\\', "/").starts_with(&visible(path.as_bytes()).replace('\\', "/"))
    };
    let index = paths.iter().position(is_blamed)?;
    let path = format!("{}/{name}", paths[index].rsplit_once('/')?.0);
    (!paths.contains(&path)).then_some((index, path))
}

/// The class to run. Of those with a `main`, it is the one that the file `start` is named after.
fn main_class(start: &str, folder: &Path) -> Result<String> {
    let entries = folder::files(folder, false)?;
    let classes = entries.iter().filter_map(|entry| {
        let class = entry.name.strip_suffix(".class")?.replace('/', ".");
        // In a class file, the name of each method follows its length.
        let has_main = fs::read(&entry.path).ok()?.windows(6).any(|it| it == b"\0\x04main");
        let is_named = |path: &str| entry.path.file_stem() == Path::new(path).file_stem();
        Some((!has_main, !is_named(start), !is_named("Main"), class))
    });
    Ok(classes.min().map_or("Main".into(), |(.., class)| class))
}
