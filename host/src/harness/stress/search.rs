//! Finds an input on which a solution fails.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::path::Path;

use super::finding::Finding;
use super::given;
use super::judge::{Judge, Verdict};
use super::statistics::Statistics;
use crate::args::Stress;
use crate::failure::Failure;
use crate::harness::generate::inputs::Inputs;
use crate::harness::generate::plan::{Recipe, enough_runs, full_size_runs, plan};

pub enum Outcome<I: Inputs> {
    Passed(Statistics),
    Failed {
        finding: Finding,
        /// Which run it was, in words.
        headline: String,
        /// It is there if the input was generated.
        recipe: Option<Recipe<I>>,
    },
}

pub fn generated<I: Inputs>(judge: &Judge, args: &Stress) -> Result<Outcome<I>, Failure> {
    let shapes = match &args.shape {
        Some(name) => std::slice::from_ref(I::shape(name)?),
        None => I::SHAPES,
    };
    let runs = args.runs;
    let mut statistics = Statistics::default();
    for (run, recipe) in (1..).zip(plan::<I>(shapes, args.seed, runs)) {
        let source = format!("decifra gen {} {recipe}", judge.format);
        show_progress(format_args!(
            "run {run} of {runs}: {}, size {}",
            recipe.shape.name, recipe.size
        ));
        let (trial, recurs) = judge.try_and_confirm(&judge.case(|file| recipe.write(file))?)?;
        if trial.verdict != Verdict::Right {
            let finding = Finding { trial, recurs, history: Vec::new() };
            let headline = format!("Run {run} failed on: {source}");
            return Ok(Outcome::Failed { finding, headline, recipe: Some(recipe) });
        }
        statistics.add(judge.format, &trial, &source);
    }
    let (all, enough) = (shapes.len(), enough_runs(shapes.len()));
    statistics.runs_note = (runs < enough).then(|| {
        let tried = full_size_runs(all, runs);
        format!("only {tried} of the {all} full-size inputs were tried; all need --runs {enough}")
    });
    Ok(Outcome::Passed(statistics))
}

pub fn given<I: Inputs>(judge: &Judge, path: &Path) -> Result<Outcome<I>, Failure> {
    let (name, case) = given::load(judge, path)?;
    let (trial, recurs) = judge.try_and_confirm(&case)?;
    if trial.verdict != Verdict::Right {
        let finding = Finding { trial, recurs, history: Vec::new() };
        let headline = format!("The solution failed on: {name}");
        return Ok(Outcome::Failed { finding, headline, recipe: None });
    }
    let mut statistics = Statistics::default();
    statistics.add(judge.format, &trial, &name);
    Ok(Outcome::Passed(statistics))
}

/// Replaces the terminal's last line.
pub fn show_progress(progress: impl Display) {
    if stderr().is_terminal() {
        _ = stderr().write_all(format!("\r{:60}\r{progress}", "").as_bytes());
    }
}
