//! Hands sources to their language's toolchain, and finds out whether that works at all.

use std::fs;

use super::products::Products;
use super::workshop::Workshop;
use super::{c, java, python, rust};
use crate::judge::language::Language;
use crate::judge::run::{Ending, Run};
use crate::system::wording::first_few;
use crate::system::{Failure, Result, Text, scratch};

/// Builds the programs among the workshop's `files`. A toolchain that does not work stops no other.
pub fn build_all(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let mut all = Products::default();
    // The sources of C and C++ may be linked together, so one call builds both.
    for language in [Language::C, Language::Java, Language::Python, Language::Rust] {
        match build_and_check(language, workshop, files) {
            Ok(products) => all.append(products),
            Err(Failure::Trouble(cause)) => all.obstacles.push(cause),
            Err(failure) => return Err(failure),
        }
    }
    Ok(all)
}

/// An error is blamed on the source only once its compiler has been seen to work.
fn build_and_check(language: Language, workshop: &Workshop, files: &[String]) -> Result<Products> {
    let products = build(language, workshop, files)?;
    for error in &products.errors {
        check(error.language, workshop)?;
    }
    Ok(products)
}

fn build(language: Language, workshop: &Workshop, files: &[String]) -> Result<Products> {
    match language {
        Language::C | Language::Cpp => c::build(workshop, files),
        Language::Java => java::build(workshop, files),
        Language::Python => python::build(workshop, files),
        Language::Rust => rust::build(workshop, files),
    }
}

/// Builds and runs a trivial program with the limits of the `model`. If that fails, so does this.
pub fn check(language: Language, model: &Workshop) -> Result<()> {
    if model.working_languages.borrow().contains(&language) {
        return Ok(());
    }
    let workshop = Workshop::new(model.runner, model.limits)?;
    let (name, text) = trivial_program(language);
    fs::write(workshop.source(name), text).map_err(scratch::failure)?;
    let products = build(language, &workshop, &[name.into()])?;
    let words = match (products.programs.first(), products.errors.first()) {
        (Some(built), _) => {
            let run = workshop.runner.run(&built.program, &Text::of(b"")?, 1 << 20)?;
            let printed = run.stdout.to_string_lossy()?;
            if run.ending == Ending::Finished && printed == "ok" {
                model.working_languages.borrow_mut().push(language);
                return Ok(());
            }
            last_words(&run, &printed)
        }
        (None, Some(error)) => error.message.clone(),
        (None, None) => "the compiler made no program".into(),
    };
    let cause = format!("even a trivial program in {language} fails on this machine: {words}");
    Err(Failure::Trouble(cause))
}

/// The name and the text of a program that prints `ok`.
fn trivial_program(language: Language) -> (&'static str, &'static str) {
    match language {
        Language::C => ("trivial.c", include_str!("trivial/trivial.c")),
        Language::Cpp => ("trivial.cpp", include_str!("trivial/trivial.cpp")),
        Language::Java => ("Trivial.java", include_str!("trivial/Trivial.java")),
        Language::Python => ("trivial.py", include_str!("trivial/trivial.py")),
        Language::Rust => ("trivial.rs", include_str!("trivial/trivial.rs")),
    }
}

/// What a trivial program said as it failed. Java says some of that on standard output.
fn last_words(run: &Run, printed: &str) -> String {
    let lines = run.stderr.iter().map(String::as_str).chain(printed.lines());
    let lines: Vec<_> = lines.map(str::trim).filter(|line| *line != "ok").collect();
    if !lines.is_empty() {
        return first_few(&lines, "; ");
    }
    match &run.ending {
        Ending::Finished | Ending::Flooded => "it does not print what it should".into(),
        Ending::Crashed(status) => format!("it crashes ({status})"),
        Ending::TimedOut | Ending::Waited => "it needs a larger --time-limit".into(),
        Ending::OutOfMemory | Ending::OutOfStack => "it needs a larger --memory-limit".into(),
    }
}
