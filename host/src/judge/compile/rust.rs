//! Rust: the programs of each Cargo project, and each file outside one that has a `main`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::c;
use super::nearness::folder_of;
use super::products::{Built, CompileError, Products};
use super::workshop::{Refusal, Workshop};
use crate::judge::language::{CARGO_MANIFEST, Language};
use crate::system::folder::name_within;
use crate::system::{Result, scratch};

/// These are tried in turn.
const EDITIONS: [&str; 2] = ["2021", "2024"];
/// The code of rustc's error for a file that has no `main`.
const MISSING_MAIN: &str = "error[E0601]";

pub fn build(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let mut manifests: Vec<_> =
        files.iter().filter(|name| Path::new(name).ends_with(CARGO_MANIFEST)).collect();
    // A workspace builds its members, so it goes before them.
    manifests.sort_by_key(|name| name.matches('/').count());
    let mut products = Products::default();
    let mut packages_built = HashSet::new();
    let mut projects = Vec::new();
    let mut refusals = Vec::new();
    for manifest in manifests {
        if !packages_built.contains(manifest) {
            match build_project(manifest, workshop, &mut packages_built)? {
                Ok(project) => {
                    products.append(project);
                    projects.push(folder_of(manifest));
                }
                Err(refusal) => refusals.push((manifest, refusal)),
            }
        }
    }

    let is_in = |name: &str, folder: &str| Path::new(name).starts_with(folder);
    for name in files.iter().filter(|name| Language::of(name) == Some(Language::Rust)) {
        if !projects.iter().any(|project| is_in(name, project)) {
            products.append(build_file(name, workshop)?);
        }
    }
    // Cargo may have lacked only a crate that this machine has never downloaded.
    for (manifest, refusal) in refusals {
        if !products.programs.iter().any(|built| is_in(&built.name, folder_of(manifest))) {
            let cause = refusal.first_error;
            products.obstacles.push(format!("Cargo cannot build {manifest} offline: {cause}"));
        }
    }
    Ok(products)
}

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

/// The refusal is Cargo's own, as for a missing crate. Errors in the sources are products.
fn build_project(
    manifest: &str,
    workshop: &Workshop,
    packages_built: &mut HashSet<String>,
) -> Result<Result<Products, Refusal>> {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--offline", "--workspace", "--keep-going", "--quiet"]);
    cargo.args(["--color=never", "--message-format=json-diagnostic-short"]);
    cargo.arg("--manifest-path").arg(workshop.source(manifest));
    cargo.arg("--target-dir").arg(workshop.new_product(""));
    // Flags that are given here replace any in the user's own configuration of Cargo.
    cargo.env("RUSTFLAGS", flags().join(" "));
    let run = workshop.run_tool(&cargo, "")?;

    let name_of = |path: &Path| name_within(workshop.sources(), path);
    let mut products = Products::default();
    for line in run.stdout.to_string_lossy()?.lines() {
        let Ok(report) = serde_json::from_str::<Report>(line) else { continue };
        packages_built.insert(name_of(&report.manifest_path));
        let name = name_of(&report.target.src_path);
        if let Some(executable) = report.executable {
            let program = workshop.program(&Command::new(executable), workshop.limits);
            products.programs.push(Built::new(&name, Language::Rust, program));
        } else if let Some(diagnostic) = report.message
            && diagnostic.level == "error"
            && !products.errors.iter().any(|earlier| earlier.file == name)
        {
            let message = diagnostic.rendered.lines().next().unwrap_or_default().into();
            products.errors.push(CompileError { file: name, language: Language::Rust, message });
        }
    }
    Ok(match Refusal::of(&run) {
        Some(refusal) if products.errors.is_empty() => Err(refusal),
        _ => Ok(products),
    })
}

fn build_file(name: &str, workshop: &Workshop) -> Result<Products> {
    let mut products = Products::default();
    let path = workshop.source(name);
    // A file without this word cannot start a program, and most modules are spared a compilation.
    if !String::from_utf8_lossy(&fs::read(&path).map_err(scratch::failure)?).contains("main") {
        return Ok(products);
    }
    let executable = workshop.new_product("exe");
    let mut first_error = None;
    for edition in EDITIONS {
        let mut rustc = Command::new("rustc");
        rustc.args(["-O", "--error-format=short", "--crate-name=solution", "--edition", edition]);
        rustc.args(flags()).arg(&path).arg("-o").arg(&executable);
        match workshop.compile(&rustc)? {
            None => {
                let program = workshop.program(&Command::new(executable), workshop.limits);
                products.programs.push(Built::new(name, Language::Rust, program));
                return Ok(products);
            }
            Some(refusal) if refusal.first_error.contains(MISSING_MAIN) => return Ok(products),
            Some(refusal) => first_error = first_error.or(Some(refusal.first_error)),
        }
    }
    let message = first_error.unwrap_or_default();
    products.errors.push(CompileError { file: name.into(), language: Language::Rust, message });
    Ok(products)
}

/// The flags of rustc, whether we call it or Cargo does.
fn flags() -> Vec<String> {
    let stack = if cfg!(target_env = "msvc") { Some("/STACK:268435456") } else { c::STACK_FLAG };
    let mut flags = vec!["-Awarnings".to_owned()];
    flags.extend(stack.map(|flag| format!("-Clink-arg={flag}")));
    flags
}
