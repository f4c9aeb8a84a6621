//! Confines a program with Landlock, which needs no rights and passes to all that the program starts.

use std::ffi::OsString;
use std::fs::File;
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// The newest Landlock whose refusals we have tried. An older kernel applies those that it knows.
const NEWEST: ABI = ABI::V10;
/// What any program may write to. The last has the semaphores of Python's `multiprocessing`.
const COMMON_PATHS: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/shm"];

pub fn can_confine_writes() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::from_write(ABI::V1)).and_then(Ruleset::create).is_ok()
}

/// Calls `spawn` so that the process it starts may write only in the `folders` and to the `files`,
/// and cannot reach any other process or the network.
pub fn confined<T: Send>(
    folders: &[OsString],
    files: [&File; 2],
    spawn: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    // Landlock binds one thread for good, so each run is started from a thread of its own.
    thread::scope(|scope| {
        let starter = thread::Builder::new().spawn_scoped(scope, || {
            restrict_this_thread(folders, files).map_err(io::Error::other)?;
            spawn()
        })?;
        starter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn restrict_this_thread(folders: &[OsString], files: [&File; 2]) -> Result<(), RulesetError> {
    let writing = AccessFs::from_write(NEWEST);
    let mut rules = Ruleset::default()
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(folders, writing))?
        .add_rules(path_beneath_rules(COMMON_PATHS, writing))?;
    // A program has these open already, but it may open them again, as `/dev/stdout`.
    for file in files {
        rules = rules.add_rule(PathBeneath::new(file, writing & AccessFs::from_file(NEWEST)))?;
    }
    rules.restrict_self()?;
    Ok(())
}
