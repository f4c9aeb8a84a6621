//! A solution that is ready to run: a command as it was given, or a source file that has been built.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::language::{Language, SANITIZERS};
use crate::judge::inputs::test_set::entries;
use crate::judge::run::{Ending, Limits, Program, Run, Runner, check_script};
use crate::system::failure::Failure;
use crate::system::input::Input;
use crate::system::interrupt::{self, Hold};
use crate::system::scratch;
use crate::system::visible::visible;

pub const DOES_NOT_COMPILE: &str = "does not compile";
const COMPILING: Limits = Limits { time: Duration::from_secs(20), memory: 4 << 30 };

pub struct Solution {
    pub program: Program,
    /// The same with sanitizers, if it is in C or C++ and the compiler has them.
    pub checked: Option<Program>,
    /// Ctrl-C waits until the folder has been removed.
    _folder: Option<(TempDir, Hold)>,
}

/// A source file's first error.
pub struct CompileError(pub String);

impl Solution {
    pub fn command(command: &[OsString], limits: Limits) -> Result<Self, Failure> {
        check_script(&command[0])?;
        let program = Program { command: command.into(), folder: None, limits };
        Ok(Self { program, checked: None, _folder: None })
    }

    /// Builds a copy of `source` in a temporary folder, where it is also run.
    pub fn build(
        source: &Path,
        limits: Limits,
        runner: &Runner,
    ) -> Result<Result<Self, CompileError>, Failure> {
        let (language, text) = read(source)?;
        let hold = interrupt::hold();
        let folder = TempDir::new().map_err(scratch::failure)?;
        let build =
            Build { language, name: name_of_copy(source, &text), folder: folder.path(), limits };
        fs::write(folder.path().join(&build.name), text).map_err(scratch::failure)?;
        let compiled = build.compile("solution", &[], runner)?;
        if compiled.ending != Ending::Finished {
            return Ok(Err(CompileError(first_error(&compiled))));
        }
        let has_sanitizers = language.variable.is_some()
            && build.compile("checked", &SANITIZERS, runner)?.ending == Ending::Finished;
        // Only a sanitizer's findings count, so its cost must not stop it early.
        let lenient = Limits { time: 4 * limits.time, memory: limits.memory + (1 << 30) };
        let checked =
            has_sanitizers.then(|| build.program(build.words(language.run, "checked"), lenient));
        let program = build.program(build.words(language.run, "solution"), limits);
        Ok(Ok(Self { program, checked, _folder: Some((folder, hold)) }))
    }
}

/// The files that a command may use: its words, the words of any script in it, and its program.
pub fn named_files(command: &[OsString]) -> BTreeSet<PathBuf> {
    let is_break = |it: char| it.is_whitespace() || "'\"=;&|<>()".contains(it);
    let texts = command.iter().filter_map(|word| word.to_str());
    let parts = texts.flat_map(|text| text.split(is_break).chain(text.split(['\'', '"'])));
    let folders = env::var_os("PATH").unwrap_or_default();
    let program =
        env::split_paths(&folders).filter_map(|folder| Some(folder.join(command.first()?)));
    let paths = command.iter().map(PathBuf::from).chain(parts.map(PathBuf::from)).chain(program);
    paths.filter(|path| path.is_file()).collect()
}

fn read(source: &Path) -> Result<(&'static Language, Vec<u8>), Failure> {
    let Some(language) = Language::of(source) else {
        let cause = format!("{} is not a source file ({})", source.display(), Language::known());
        return Err(Failure::Trouble(cause));
    };
    let mut text = Vec::new();
    let mut input = Input::open_regular(source)?;
    input.read_to_end(&mut text).map_err(|error| Failure::reading(&input.name, error))?;
    // `javac` refuses a byte order mark.
    Ok((language, text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).into()))
}

/// Java wants a file to have the name of its public class, which a submission's seldom has.
fn name_of_copy(source: &Path, text: &[u8]) -> PathBuf {
    let name = Path::new(".").join(source.file_name().unwrap_or_default());
    if !source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("java")) {
        return name;
    }
    let class = String::from_utf8_lossy(text).lines().find_map(|line| {
        let mut words = line
            .split(|it: char| it.is_whitespace() || "{<".contains(it))
            .filter(|word| !["", "final", "abstract"].contains(word));
        let class =
            (words.next()? == "public" && words.next()? == "class").then(|| words.next())??;
        class.chars().all(|it| it.is_alphanumeric() || it == '_').then(|| class.to_owned())
    });
    class.map_or(name, PathBuf::from).with_extension("java")
}

struct Build<'a> {
    language: &'a Language,
    name: PathBuf,
    folder: &'a Path,
    limits: Limits,
}

impl Build<'_> {
    fn compile(&self, program: &str, more: &[&str], runner: &Runner) -> Result<Run, Failure> {
        let chosen = self.language.variable.and_then(|name| env::var(name).ok());
        let chosen = chosen.filter(|compiler| !compiler.trim().is_empty());
        let compiler = chosen.as_deref().unwrap_or(self.language.compiler).split_whitespace();
        let mut command: Vec<_> = compiler.map(OsString::from).collect();
        // A relative path would mean something else in the temporary folder.
        if Path::new(&command[0]).components().count() > 1 {
            command[0] = path::absolute(&command[0]).map_err(scratch::failure)?.into();
        }
        command.extend(self.words(&[self.language.arguments, more].concat(), program));
        runner.run(&self.program(command, COMPILING), &scratch::with_text(b"")?, 1 << 20)
    }

    fn program(&self, command: Vec<OsString>, limits: Limits) -> Program {
        Program { command, folder: Some(self.folder.into()), limits }
    }

    fn words(&self, template: &[&str], program: &str) -> Vec<OsString> {
        let fill = |word: &&str| match *word {
            "SOURCE" => self.name.clone().into(),
            "PROGRAM" => {
                self.folder.join(program).with_extension(env::consts::EXE_EXTENSION).into()
            }
            "FOLDER" => self.folder.into(),
            "CLASS" => self.main_class().unwrap_or("Main".into()).into(),
            // The rest is for the virtual machine itself.
            "HEAP" => format!("-Xmx{}k", self.limits.memory / 4 * 3 / 1024).into(),
            word => word.into(),
        };
        template.iter().map(fill).collect()
    }

    /// The first class that names a method `main` with the signature that Java starts.
    fn main_class(&self) -> Option<String> {
        entries(self.folder).ok()?.into_iter().find_map(|entry| {
            let class = entry.name.strip_suffix(".class")?;
            let names = String::from_utf8_lossy(&fs::read(&entry.path).ok()?).into_owned();
            let has_main = names.contains("\u{4}main") && names.contains("([Ljava/lang/String;)V");
            has_main.then(|| class.replace('/', "."))
        })
    }
}

fn first_error(compiled: &Run) -> String {
    let lines =
        || compiled.stderr.split(|&byte| byte == b'\n').map(|line| visible(line.trim_ascii()));
    let is_error = |line: &String| {
        ["error:", "error[", "undefined reference"].iter().any(|mark| line.contains(mark))
    };
    match &compiled.ending {
        Ending::Crashed(status) => {
            let line = lines().find(is_error).or_else(|| lines().rfind(|line| !line.is_empty()));
            line.unwrap_or_else(|| format!("the compiler failed ({status})"))
        }
        ending if ending.is_time_out() => format!("compiling took more than {:?}", COMPILING.time),
        _ => "the compiler used too much memory, or printed too much".into(),
    }
}
