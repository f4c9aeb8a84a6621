//! Python: each file is a program. One that needs its package is also started as a module of it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::nearness::{Folders, search_path};
use super::products::{Built, CompileError, Products};
use super::workshop::{Refusal, Workshop};
use crate::judge::language::Language;
use crate::system::{Result, scratch};

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

pub fn build(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let is_python = |name: &&str| Language::of(name) == Some(Language::Python);
    let scripts: Vec<_> = files.iter().map(String::as_str).filter(is_python).collect();
    let mut products = Products::default();
    if scripts.is_empty() {
        return Ok(products);
    }
    let mut errors = syntax_errors(&scripts, workshop)?;
    let folders = Folders::of(scripts.iter().copied());
    // This lets a script import from the other folders, as an editor's project does.
    let hook = workshop.new_folder_with("sitecustomize.py", include_str!("sitecustomize.py"))?;
    for (index, &name) in scripts.iter().enumerate() {
        let path = workshop.source(name);
        if let Some(message) = errors.remove(&index) {
            let error = CompileError { file: name.into(), language: Language::Python, message };
            products.errors.push(error);
        } else if !is_package_mark(&path) {
            let nearby = folders.nearest_first(name).into_iter().map(|it| workshop.source(it));
            let nearby = search_path(nearby.collect());
            for mut command in commands(&path, &hook, workshop.sources())? {
                command.env("DECIFRA_IMPORT_FOLDERS", &nearby);
                let program = workshop.program(&command, workshop.limits);
                products.programs.push(Built::new(name, Language::Python, program));
            }
        }
    }
    Ok(products)
}

/// The first error of each script that has one, by the script's index.
fn syntax_errors(scripts: &[&str], workshop: &Workshop) -> Result<HashMap<usize, String>> {
    let mut check = Command::new(PYTHON);
    check.args(["-X", "utf8", "-c", include_str!("check_syntax.py")]).arg(workshop.sources());
    let run = workshop.run_tool(&check, &scripts.join("\0"))?;
    if let Some(refusal) = Refusal::of(&run) {
        return Ok((0..scripts.len()).map(|index| (index, refusal.first_error.clone())).collect());
    }
    let report = run.stdout.to_string_lossy()?;
    let errors = report.lines().filter_map(|line| {
        let (index, message) = line.split_once(' ')?;
        Some((index.parse().ok()?, message.into()))
    });
    Ok(errors.collect())
}

/// An empty `__init__.py` only says that its folder is a package.
fn is_package_mark(path: &Path) -> bool {
    path.ends_with("__init__.py") && path.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

/// The ways in which a `script` may be meant to start, the likelier first.
fn commands(script: &Path, hook: &Path, top: &Path) -> Result<Vec<Command>> {
    let mut commands = Vec::new();
    let packages = packages_needed(script)?;
    if packages > 0
        && let Some((home, module)) = as_module(script, packages, top)
    {
        let mut command = Command::new(PYTHON);
        command.arg("-m").arg(module).env("PYTHONPATH", search_path(vec![hook, home]));
        commands.push(command);
    }
    let mut command = Command::new(PYTHON);
    command.arg(script).env("PYTHONPATH", search_path(vec![hook]));
    commands.push(command);
    Ok(commands)
}

/// How many packages a script may need around it: one for `from .list import`, and two for
/// `from ..list import`. Such words in a comment do no harm, since it is run as a file too.
fn packages_needed(script: &Path) -> Result<usize> {
    let bytes = fs::read(script).map_err(scratch::failure)?;
    let mut packages = if script.ends_with("__main__.py") { 1 } else { 0 };
    for rest in String::from_utf8_lossy(&bytes).split("from ").skip(1) {
        let dots = rest.chars().take_while(|&it| it == '.').count();
        packages = packages.max(dots);
    }
    Ok(packages)
}

/// The folder from which a `script` is imported, and its dotted name. The name goes through at
/// least this many `packages`, and then through each further folder that has an `__init__.py`.
fn as_module<'a>(script: &'a Path, packages: usize, top: &Path) -> Option<(&'a Path, String)> {
    let mut names = vec![script.file_stem()?.to_str()?];
    let mut home = script.parent()?;
    while home.starts_with(top) {
        let is_marked_as_package = home != top && home.join("__init__.py").exists();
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
