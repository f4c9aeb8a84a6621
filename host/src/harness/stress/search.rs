//! Finds an input on which a solution fails.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::path::Path;

use super::finding::Finding;
use super::given;
use super::judge::{Judge, Verdict};
use super::options::StressOptions;
use super::statistics::Statistics;
use crate::failure::Failure;
use crate::harness::generate::inputs::Inputs;
use crate::harness::generate::plan::{RUNS_FOR_A_FULL_SIZE, Recipe, full_sizes, plan};

pub enum Discovery<I: Inputs> {
    Passed(Statistics),
    Failed {
        finding: Finding,
        /// Which run it was, in words.
        headline: String,
        /// It is there if the input was generated.
        recipe: Option<Recipe<I>>,
    },
}

enum Source<I: Inputs> {
    Example(u32, &'static str),
    Generated(Recipe<I>),
}

pub fn generated<I: Inputs>(judge: &Judge, args: &StressOptions) -> Result<Discovery<I>, Failure> {
    let (examples, shapes) = match &args.shape {
        Some(name) => (&[][..], std::slice::from_ref(I::shape(name)?)),
        None => (I::EXAMPLES, I::SHAPES),
    };
    let runs = args.runs;
    let all_full = full_sizes(shapes).count() as u32;
    let full = all_full.min(runs / RUNS_FOR_A_FULL_SIZE);
    let small = (runs - full).saturating_sub(examples.len() as u32);
    let examples = (1..).zip(examples).map(|(number, text)| Source::Example(number, text));
    let sources = examples.chain(plan::<I>(shapes, args.seed, small, full).map(Source::Generated));

    let mut statistics = Statistics::default();
    for (run, source) in (1..=runs).zip(sources) {
        show_progress(format_args!("run {run} of {runs}"));
        let (name, case, recipe) = match source {
            Source::Example(number, text) => {
                let case = judge.case(|file| file.write_all(text.as_bytes()))?;
                (format!("the statement's example {number}"), case, None)
            }
            Source::Generated(recipe) => {
                let case = judge.case(|file| recipe.write(file))?;
                (format!("decifra gen {} {recipe}", judge.format), case, Some(recipe))
            }
        };
        let (trial, recurs) = judge.try_and_confirm(&case)?;
        if trial.verdict != Verdict::Right {
            let finding = Finding { trial, recurs, history: Vec::new() };
            let headline = format!("Run {run} failed on: {name}");
            return Ok(Discovery::Failed { finding, headline, recipe });
        }
        statistics.add(judge.format, &trial, &name);
    }
    statistics.runs_note = (full < all_full).then(|| {
        let enough = RUNS_FOR_A_FULL_SIZE * all_full;
        format!(
            "only {full} of the {all_full} full-size inputs were tried; all need --runs {enough}"
        )
    });
    Ok(Discovery::Passed(statistics))
}

pub fn given<I: Inputs>(judge: &Judge, path: &Path) -> Result<Discovery<I>, Failure> {
    let (name, case) = given::load(judge, path)?;
    let (trial, recurs) = judge.try_and_confirm(&case)?;
    if trial.verdict != Verdict::Right {
        let finding = Finding { trial, recurs, history: Vec::new() };
        let headline = format!("The solution failed on: {name}");
        return Ok(Discovery::Failed { finding, headline, recipe: None });
    }
    let mut statistics = Statistics::default();
    statistics.add(judge.format, &trial, &name);
    Ok(Discovery::Passed(statistics))
}

/// Replaces the terminal's last line.
pub fn show_progress(progress: impl Display) {
    if stderr().is_terminal() {
        _ = stderr().write_all(format!("\r{:60}\r{progress}", "").as_bytes());
    }
}
