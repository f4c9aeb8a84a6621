//! Python: each file is a program. One that needs its package is also started as a module of it.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use super::nearness::{Folders, search_path};
use super::products::{Built, CompileError, Products};
use super::tool::{Build, found_once};
use super::workshop::Workshop;
use crate::judge::language::Language;
use crate::system::{Failure, Result};

/// The user's Python.
struct Python {
    executable: String,
    /// The folder of the packages from `pip install --user`, which lies in the user's home.
    user_base: String,
}

impl Python {
    fn find(workshop: &Workshop) -> Result<&'static Self> {
        static PYTHON: OnceLock<Python> = OnceLock::new();
        found_once(&PYTHON, || {
            if !cfg!(windows) {
                return Self::ask("python3", workshop);
            }
            // Python from Microsoft's Store, or from Anaconda, has no `py`.
            Self::ask("py", workshop).or_else(|_| Self::ask("python", workshop))
        })
    }

    fn ask(name: &str, workshop: &Workshop) -> Result<Self> {
        let mut command = Command::new(name);
        let script = "import site, sys; print(sys.executable); print(site.getuserbase())";
        command.args(["-E", "-X", "utf8", "-c", script]);
        let printed = workshop.ask_toolchain(&command)?.stdout.to_string_lossy()?;
        match printed.lines().collect::<Vec<_>>()[..] {
            [.., executable, user_base] => {
                Ok(Self { executable: executable.into(), user_base: user_base.into() })
            }
            _ => Err(Failure::Trouble(format!("{name} does not say where it is installed"))),
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.env("PYTHONUSERBASE", &self.user_base);
        // A `__pycache__` would change the sources' folder, which would then be copied for each run.
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }
}

pub fn build(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let is_python = |name: &&str| Language::of(name) == Some(Language::Python);
    let scripts: Vec<_> = files.iter().map(String::as_str).filter(is_python).collect();
    let mut products = Products::default();
    if scripts.is_empty() {
        return Ok(products);
    }
    let python = Python::find(workshop)?;
    let mut errors = syntax_errors(python, &scripts, workshop)?;
    let folders = Folders::of(scripts.iter().copied());
    // This lets a script import from the other folders, as an editor's project does.
    let hook = workshop.new_folder_with("sitecustomize.py", include_str!("sitecustomize.py"))?;
    for (index, &name) in scripts.iter().enumerate() {
        if let Some(message) = errors.remove(&index) {
            let error = CompileError { file: name.into(), language: Language::Python, message };
            products.errors.push(error);
            continue;
        }
        let nearby = folders.nearest_first(name).into_iter().map(|it| workshop.source(it));
        let nearby = search_path(nearby.collect());
        for mut command in commands(python, name, &hook, workshop)? {
            command.env("DECIFRA_IMPORT_FOLDERS", &nearby);
            let program = workshop.program(&command, workshop.limits);
            products.programs.push(Built::new(name, Language::Python, program, vec![name.into()]));
        }
    }
    Ok(products)
}

/// The first error of each script that has one, by the script's index.
fn syntax_errors(
    python: &Python,
    scripts: &[&str],
    workshop: &Workshop,
) -> Result<HashMap<usize, String>> {
    let mut check = python.command();
    check.args(["-X", "utf8", "-c", include_str!("check_syntax.py")]).arg(workshop.sources());
    let run = workshop.run_tool(&check, &scripts.join("\0"))?;
    if let Build::Refused(refusal) = Build::of(&run) {
        let cause = format!("Python cannot check the scripts: {}", refusal.first_error);
        return Err(Failure::Trouble(cause));
    }
    let report = run.stdout.to_string_lossy()?;
    let errors = report.lines().filter_map(|line| {
        let (index, message) = line.split_once(' ')?;
        Some((index.parse().ok()?, message.into()))
    });
    Ok(errors.collect())
}

/// The ways in which the script of this `name` may be meant to start, the likelier first.
fn commands(python: &Python, name: &str, hook: &Path, workshop: &Workshop) -> Result<Vec<Command>> {
    let script = workshop.source(name);
    let text = workshop.read_source(name)?;
    let mut commands = Vec::new();
    // An empty `__init__.py` only says that its folder is a package.
    if script.ends_with("__init__.py") && text.is_empty() {
        return Ok(commands);
    }
    let packages = packages_needed(&script, &String::from_utf8_lossy(&text));
    if packages > 0
        && let Some((home, module)) = as_module(&script, packages, workshop)
    {
        let mut command = python.command();
        command.arg("-m").arg(module).env("PYTHONPATH", search_path(vec![hook, home]));
        commands.push(command);
    }
    let mut command = python.command();
    command.arg(&script).env("PYTHONPATH", search_path(vec![hook]));
    commands.push(command);
    Ok(commands)
}

/// How many packages a script may need around it: one for `from .list import`, and two for
/// `from ..list import`. Such words in a comment do no harm, since it is run as a file too.
fn packages_needed(script: &Path, text: &str) -> usize {
    let mut packages = if script.ends_with("__main__.py") { 1 } else { 0 };
    for rest in text.split("from ").skip(1) {
        let dots = rest.chars().take_while(|&it| it == '.').count();
        packages = packages.max(dots);
    }
    packages
}

/// The folder from which a `script` is imported, and its dotted name. The name goes through at
/// least this many `packages`, and then through each further folder that has an `__init__.py`.
fn as_module<'a>(
    script: &'a Path,
    packages: usize,
    workshop: &Workshop,
) -> Option<(&'a Path, String)> {
    let top = workshop.sources();
    let mut names = vec![script.file_stem()?.to_str()?];
    let mut home = script.parent()?;
    while let Ok(folder) = home.strip_prefix(top) {
        let is_marked_as_package =
            home != top && workshop.original().join(folder).join("__init__.py").exists();
        if names.len() > packages && !is_marked_as_package {
            break;
        }
        names.insert(0, home.file_name()?.to_str()?);
        home = home.parent()?;
    }
    // A name with a dot in it, such as a zip's, cannot be imported.
    let can_be_imported = names.iter().all(|name| !name.contains('.'));
    can_be_imported.then(|| (home, names.join(".")))
}
