//! Rust: the programs of each Cargo project, and each file outside one that has a `main`.

mod cargo;
mod tools;

use std::collections::HashSet;
use std::env::consts::EXE_EXTENSION;
use std::path::Path;
use std::process::Command;

use tools::{Tools, built, flags};

use super::nearness::folder_of;
use super::products::{CompileError, Products};
use super::tool::Build;
use super::workshop::Workshop;
use crate::judge::language::{CARGO_MANIFEST, Language, words};
use crate::system::Result;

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
            match cargo::build(manifest, workshop, &mut packages_built)? {
                Build::Built(project) => {
                    products.append(project);
                    projects.push(folder_of(manifest));
                }
                Build::Refused(refusal) => refusals.push((manifest, refusal)),
            }
        }
    }

    let is_in = |name: &str, folder: &str| Path::new(name).starts_with(folder);
    for name in files.iter().filter(|name| Language::of(name) == Some(Language::Rust)) {
        if !projects.iter().any(|project| is_in(name, project)) && may_start(name, workshop)? {
            products.append(build_file(name, workshop)?);
        }
    }
    // Cargo may have lacked only a crate that this machine has never downloaded.
    for (manifest, refusal) in refusals {
        if !products.programs.iter().any(|built| is_in(&built.name, folder_of(manifest))) {
            // Its files then fail by themselves for the same reason, through no fault of theirs.
            products.errors.retain(|error| !is_in(&error.file, folder_of(manifest)));
            let cause = refusal.first_error;
            products.obstacles.push(format!("Cargo cannot build {manifest} offline: {cause}"));
        }
    }
    Ok(products)
}

/// A file without `fn main` is a module, whose errors mean nothing if it is compiled by itself.
fn may_start(name: &str, workshop: &Workshop) -> Result<bool> {
    let bytes = workshop.read_source(name)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(words(&text).zip(words(&text).skip(1)).any(|pair| pair == ("fn", "main")))
}

fn build_file(name: &str, workshop: &Workshop) -> Result<Products> {
    let mut products = Products::default();
    let folder = workshop.new_folder()?;
    let executable = folder.join("solution").with_extension(EXE_EXTENSION);
    let mut first_error = None;
    for edition in EDITIONS {
        let mut rustc = Command::new(&Tools::find(workshop)?.rustc);
        rustc.args(["-O", "--error-format=short", "--crate-name=solution", "--edition", edition]);
        rustc.args(flags()).arg("--emit=link,dep-info").arg(workshop.source(name));
        rustc.arg("--out-dir").arg(&folder);
        match workshop.compile(&rustc)? {
            Build::Built(()) => {
                products.programs.push(built(name, &executable, workshop));
                return Ok(products);
            }
            Build::Refused(refusal) if refusal.mentions(&[MISSING_MAIN]) => return Ok(products),
            Build::Refused(refusal) => first_error = first_error.or(Some(refusal.first_error)),
        }
    }
    let message = first_error.unwrap_or_default();
    products.errors.push(CompileError { file: name.into(), language: Language::Rust, message });
    Ok(products)
}
