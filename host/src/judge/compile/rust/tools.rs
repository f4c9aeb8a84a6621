//! What rustc and Cargo have in common.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::judge::compile::c::STACK_FLAG;
use crate::judge::compile::dependencies::sources_of;
use crate::judge::compile::products::Built;
use crate::judge::compile::tool::{found_once, installed};
use crate::judge::compile::workshop::Workshop;
use crate::judge::language::Language;
use crate::system::Result;

pub struct Tools {
    pub rustc: PathBuf,
    pub cargo: PathBuf,
}

impl Tools {
    pub fn find(workshop: &Workshop) -> Result<&'static Self> {
        static TOOLS: OnceLock<Tools> = OnceLock::new();
        found_once(&TOOLS, || {
            let run = workshop.ask_toolchain(Command::new("rustc").arg("--print=sysroot"))?;
            let sysroot = PathBuf::from(run.stdout.to_string_lossy()?.trim_end());
            Ok(Self { rustc: installed(&sysroot, "rustc"), cargo: installed(&sysroot, "cargo") })
        })
    }
}

/// The flags of rustc, whether we call it or Cargo does.
pub fn flags() -> Vec<String> {
    let stack = if cfg!(target_env = "msvc") { Some("/STACK:268435456") } else { STACK_FLAG };
    let mut flags = vec!["-Awarnings".to_owned()];
    flags.extend(stack.map(|flag| format!("-Clink-arg={flag}")));
    flags
}

/// The program in an `executable`, which starts in the file of this `name`.
pub fn built(name: &str, executable: &Path, workshop: &Workshop) -> Built {
    let program = workshop.program(&Command::new(executable), workshop.limits);
    Built::new(name, Language::Rust, program, sources_of(executable, workshop))
}
