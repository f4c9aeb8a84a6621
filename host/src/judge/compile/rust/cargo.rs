//! Builds a Cargo project with the crates that the user has downloaded, but none of their settings.

use std::collections::HashSet;
#[cfg(unix)]
use std::os::unix::fs::symlink as link_folder;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

#[cfg(windows)]
use junction::create as link_folder;
use serde::Deserialize;

use super::tools::{Tools, built, flags};
use crate::judge::compile::products::{CompileError, Products};
use crate::judge::compile::tool::Build;
use crate::judge::compile::workshop::Workshop;
use crate::judge::language::Language;
use crate::system::folder::name_within;
use crate::system::{Result, scratch};

/// The folders of Cargo's home that hold downloads, each with its parent.
const DOWNLOADS: [(&str, &str); 3] = [("registry", "index"), ("registry", "cache"), ("git", "db")];

/// What we need of a line of Cargo's report, which is about one target of a package.
#[derive(Deserialize)]
struct Report {
    manifest_path: PathBuf,
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

/// A refusal is Cargo's own, as for a missing crate. Errors in the sources are products.
pub fn build(
    manifest: &str,
    workshop: &Workshop,
    packages_built: &mut HashSet<String>,
) -> Result<Build<Products>> {
    let run = workshop.run_tool(&command(&workshop.source(manifest), workshop)?, "")?;
    let name_of = |path: &Path| name_within(workshop.sources(), path);
    let mut products = Products::default();
    for line in run.stdout.to_string_lossy()?.lines() {
        let Ok(report) = serde_json::from_str::<Report>(line) else { continue };
        packages_built.insert(name_of(&report.manifest_path));
        let name = name_of(&report.target.src_path);
        if let Some(executable) = report.executable {
            products.programs.push(built(&name, &executable, workshop));
        } else if let Some(diagnostic) = report.message
            && diagnostic.level == "error"
            && !products.errors.iter().any(|earlier| earlier.file == name)
        {
            let message = diagnostic.rendered.lines().next().unwrap_or_default().into();
            products.errors.push(CompileError { file: name, language: Language::Rust, message });
        }
    }
    Ok(match Build::of(&run) {
        Build::Refused(refusal) if products.errors.is_empty() => Build::Refused(refusal),
        _ => Build::Built(products),
    })
}

fn command(manifest: &Path, workshop: &Workshop) -> Result<Command> {
    let tools = Tools::find(workshop)?;
    let mut cargo = Command::new(&tools.cargo);
    cargo.args(["build", "--release", "--offline", "--workspace", "--keep-going", "--quiet"]);
    cargo.args(["--color=never", "--message-format=json-diagnostic-short"]);
    cargo.arg("--manifest-path").arg(manifest);
    cargo.arg("--target-dir").arg(workshop.new_product(""));
    cargo.env("RUSTC", &tools.rustc).env("RUSTFLAGS", flags().join(" "));
    // Cargo takes settings from its home, and from each folder above the one that it starts in.
    // On Windows, the temporary folder lies below the user's own.
    cargo.env("CARGO_HOME", new_home(workshop)?);
    cargo.current_dir(manifest.ancestors().last().unwrap_or(manifest));
    Ok(cargo)
}

/// A home for Cargo that has only links to the user's downloads.
fn new_home(workshop: &Workshop) -> Result<PathBuf> {
    let home = workshop.new_product("");
    let Some(users_home) = users_home() else { return Ok(home) };
    for (parent, name) in DOWNLOADS {
        let downloads = users_home.join(parent).join(name);
        if downloads.is_dir() {
            fs::create_dir_all(home.join(parent)).map_err(scratch::failure)?;
            // Few projects need a crate, and for those Cargo will say that it is missing.
            _ = link_folder(downloads, home.join(parent).join(name));
        }
    }
    Ok(home)
}

fn users_home() -> Option<PathBuf> {
    match env::var_os("CARGO_HOME") {
        Some(home) => path::absolute(home).ok(),
        None => Some(env::home_dir()?.join(".cargo")),
    }
}
