//! `decifra validate`: the problem setter's strict check.

use std::path::Path;

use decifra_core::Format;

use super::options::FormatAndFiles;
use crate::judge::inputs::statement::{Flaw, first_flaw};
use crate::system::{Exit, Failure, Input, Result};

/// Reports the first fault of each file. The status is the worst of theirs.
pub fn validate(options: FormatAndFiles) -> Result<Exit> {
    let (format, files) = options.split()?;
    let mut exit = Exit::Success;
    for path in files.paths() {
        if let Err(failure) = validate_one(path, format) {
            exit = exit.max(failure.report());
        }
    }
    Ok(exit)
}

fn validate_one(path: &Path, named: Option<Format>) -> Result<()> {
    let mut input = Input::raw(path)?;
    if input.utf16_bom()?.is_some() {
        let cause = "this is UTF-16, as PowerShell and Notepad can save it; save it as ASCII";
        return Err(input.fault_at(format!("1:1: {cause}")));
    }
    let Some(format) = input.format(named)? else {
        return Err(input.fault_at("1:1: the input is blank".into()));
    };
    match first_flaw(format, &mut input).map_err(|error| Failure::reading(&input.name, error))? {
        None => Ok(()),
        Some(Flaw::Meaning(error)) => Err(input.fault(error)),
        Some(Flaw::Layout(violation)) => Err(input.violation(violation.place, &violation.cause)),
    }
}
