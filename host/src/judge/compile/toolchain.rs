//! Hands sources to their language's toolchain, and finds out whether that works at all.

use super::products::Products;
use super::workshop::Workshop;
use super::{c, java, python, rust};
use crate::judge::language::Language;
use crate::judge::run::{Ending, Limits, Run, Runner};
use crate::system::wording::first_few;
use crate::system::{Failure, Result, Text};

/// Builds the programs among the workshop's `files`. A toolchain that does not work stops no other.
pub fn build_all(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let mut all = Products::default();
    // The sources of C and C++ may be linked together, so one call builds both.
    for language in [Language::C, Language::Java, Language::Python, Language::Rust] {
        match build(language, workshop, files) {
            Ok(products) => all.append(products),
            Err(Failure::Trouble(cause)) => all.obstacles.push(cause),
            Err(failure) => return Err(failure),
        }
    }
    // A file that has compiled as a part of a program need not compile by itself too.
    all.errors.retain(|error| !all.programs.iter().any(|it| it.sources.contains(&error.file)));
    alphanumeric_sort::sort_slice_by_str_key(&mut all.programs, |built| &built.name);
    alphanumeric_sort::sort_slice_by_str_key(&mut all.errors, |error| &error.file);
    Ok(all)
}

fn build(language: Language, workshop: &Workshop, files: &[String]) -> Result<Products> {
    match language {
        Language::C | Language::Cpp => c::build(workshop, files),
        Language::Java => java::build(workshop, files),
        Language::Python => python::build(workshop, files),
        Language::Rust => rust::build(workshop, files),
    }
}

/// Builds and runs a trivial program. If that fails, so does this.
pub fn check_toolchain(language: Language, runner: &Runner, limits: Limits) -> Result<()> {
    let workshop = Workshop::new(runner, limits)?;
    let (name, text) = trivial_program(language);
    workshop.write_source(name, text.as_bytes())?;
    let products = build(language, &workshop, &[name.into()])?;
    let words = match (products.programs.first(), products.errors.first()) {
        (Some(built), _) => {
            let run = workshop.run(&built.program, &Text::of(b"")?, 1 << 20)?;
            let printed = run.stdout.to_string_lossy()?;
            if run.ending == Ending::Finished && printed == "ok" {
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
