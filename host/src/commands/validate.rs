//! `decifra validate`: the problem setter's strict check.

use std::path::Path;

use decifra_core::{Format, Place};

use super::options::FormatAndFiles;
use crate::decode::Input;
use crate::inputs::statement::{Violation, first_violation};
use crate::system::{Exit, InputFile, Result};

/// Reports the first violation in each file. The status is the worst of theirs.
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
    let mut input = Input::new(InputFile::raw(path)?);
    if input.file.utf16_bom()?.is_some() {
        let cause = "this is UTF-16, as PowerShell and Notepad can save it; save it as ASCII";
        return Err(input.fault_at(Place::START, cause));
    }
    let Some(format) = input.format(named)? else {
        return Err(input.fault_at(Place::START, "the input is blank"));
    };
    match first_violation(format, &mut input.file) {
        Ok(None) => Ok(()),
        Ok(Some(Violation::Meaning(error))) => Err(input.fault(error)),
        Ok(Some(Violation::Layout { place, cause })) => Err(input.layout_fault_at(place, &cause)),
        Err(error) => Err(input.file.read_failure(error)),
    }
}
