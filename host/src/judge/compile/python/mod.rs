//! Python: each file is a program, and a `__main__.py` makes one of its package.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::nearness::{Folders, search_path};
use super::products::{Built, CompileError, Products};
use super::workshop::{Refusal, Workshop};
use crate::judge::language::Language;
use crate::system::Result;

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
    let hook = workshop.new_folder_with("sitecustomize.py", include_str!("sitecustomize.py"))?;
    for (index, &name) in scripts.iter().enumerate() {
        let path = workshop.source(name);
        if let Some(message) = errors.remove(&index) {
            let error = CompileError { file: name.into(), language: Language::Python, message };
            products.errors.push(error);
        } else if !is_package_mark(&path) {
            let nearby = folders.nearest_first(name).into_iter().map(|it| workshop.source(it));
            let command = command(&path, &hook, nearby.collect(), workshop);
            let program = workshop.program(&command, workshop.limits);
            products.programs.push(Built::new(name, Language::Python, program));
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

/// The `hook` lets a script import from the `nearby` folders, as an editor's project does.
fn command(script: &Path, hook: &Path, nearby: Vec<PathBuf>, workshop: &Workshop) -> Command {
    let mut command = Command::new(PYTHON);
    let mut search_first = vec![hook];
    match package_of(script, workshop.sources()) {
        Some((home, package)) => {
            search_first.push(home);
            command.arg("-m").arg(package)
        }
        None => command.arg(script),
    };
    command.env("PYTHONPATH", search_path(search_first));
    command.env("DECIFRA_IMPORT_FOLDERS", search_path(nearby));
    command
}

/// If `script` is a package's `__main__.py`, the folder that has the package, and its dotted name.
fn package_of<'a>(script: &'a Path, top: &Path) -> Option<(&'a Path, String)> {
    if !script.ends_with("__main__.py") {
        return None;
    }
    let mut package = script.parent()?;
    let mut names = Vec::new();
    loop {
        // A folder with a dot in its name, such as a zip, cannot be imported.
        names.insert(0, package.file_name()?.to_str().filter(|name| !name.contains('.'))?);
        let home = package.parent()?;
        if home == top || !home.join("__init__.py").exists() {
            return Some((home, names.join(".")));
        }
        package = home;
    }
}
