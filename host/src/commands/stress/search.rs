//! `stress` without `--set`: finds an input on which a solution fails, and shrinks and saves it.

use std::path::Path;

use super::options::StressOptions;
use super::passed::Passes;
use crate::judge::compare::{Case, Judge, Trial, Verdict};
use crate::judge::inputs::generate::{
    Generate, RUNS_FOR_A_FULL_SIZE, Recipe, Source, full_sizes, plan,
};
use crate::judge::report::{remarks, write_counterexample, write_verdict};
use crate::judge::shrink::{Counterexample, Shrink};
use crate::system::{Destination, Exit, Input, Result, Text, interrupt, progress, say};

enum Discovery<I: Generate> {
    Passed(Passes),
    /// The text says which run it was. There is a recipe if its input was generated.
    Failed(Trial, String, Option<Recipe<I>>),
}

pub fn search<I: Generate + Shrink>(
    judge: &mut Judge,
    options: &StressOptions,
    destination: Option<Destination>,
) -> Result<Exit> {
    let screen = options.screen();
    let discovery = match &options.input {
        Some(path) => try_given::<I>(judge, path),
        None => try_generated::<I>(judge, options),
    };
    let (trial, headline, recipe) = match discovery? {
        Discovery::Passed(passes) => {
            return screen.show(|output| passes.write(output)).map(|()| Exit::Success);
        }
        Discovery::Failed(trial, headline, recipe) => (trial, headline, recipe),
    };

    // From here on there is something to report and to save, even after Ctrl-C.
    let _hold = interrupt::hold();
    // Something may kill us while we shrink. If this write fails, the later one may still fit.
    _ = save(&trial, destination.as_ref().filter(|it| it.is_regular_file()));
    screen.show(|output| write_verdict(&headline, trial.verdict, output))?;
    let mut found = Counterexample::new(trial);
    let shrunk = found.shrink(recipe, judge);
    progress::end();
    if shrunk.is_err() {
        found.history.push("Shrinking was cut short. This is the smallest input so far.".into());
    }
    let saved = save(&found.trial, destination.as_ref());
    let shown =
        screen.show(|output| write_counterexample(&found, judge, screen.is_coloured(), output));
    // These go to standard error, so they are said even if the rest cannot be.
    remarks(&found.trial, judge).for_each(say);
    let failures = [shrunk, saved, shown].into_iter().filter_map(Result::err);
    Ok(failures.map(|failure| failure.report()).fold(Exit::Fault, Exit::max))
}

fn save(trial: &Trial, destination: Option<&Destination>) -> Result<()> {
    let Some(destination) = destination else { return Ok(()) };
    destination.write(|file| trial.case.input.copy_to(file))
}

fn try_generated<I: Generate>(judge: &mut Judge, options: &StressOptions) -> Result<Discovery<I>> {
    let (examples, shapes) = match &options.shape {
        Some(name) => (&[][..], std::slice::from_ref(I::shape(name)?)),
        None => (I::EXAMPLES, I::SHAPES),
    };
    let runs = options.runs;
    let all_full = full_sizes(shapes).count() as u32;
    let full = all_full.min(runs / RUNS_FOR_A_FULL_SIZE);
    let small = (runs - full).saturating_sub(examples.len() as u32);
    let examples = (1..).zip(examples).map(|(number, text)| Source::Example(number, text));
    let sources =
        examples.chain(plan::<I>(shapes, options.seed, small, full).map(Source::Generated));

    let mut passes = Passes::default();
    let mut other_reading = None;
    for (run, source) in (1..=runs).zip(sources) {
        progress::show(format_args!("run {run} of {runs}"));
        let case = Case::new(judge.problem, Text::new(|file| source.write(file))?)?;
        let trial = judge.try_case(&case)?;
        let (name, recipe) = match source {
            Source::Example(number, _) => (format!("the statement's example {number}"), None),
            Source::Generated(recipe) => {
                (format!("decifra gen {} {recipe}", judge.problem.format), Some(recipe))
            }
        };
        if trial.verdict.is_failure() {
            return Ok(Discovery::Failed(trial, format!("Run {run} failed on: {name}"), recipe));
        } else if trial.verdict == Verdict::Right {
            passes.add(&trial, &name, judge);
        } else {
            let headline =
                format!("No run shows a fault, but run {run} has another reading, on: {name}");
            other_reading.get_or_insert(Discovery::Failed(trial, headline, recipe));
        }
    }
    passes.omission = (full < all_full).then(|| {
        let enough = RUNS_FOR_A_FULL_SIZE * all_full;
        format!(
            "only {full} of the {all_full} full-size inputs were tried; all need --runs {enough}"
        )
    });
    Ok(other_reading.unwrap_or(Discovery::Passed(passes)))
}

fn try_given<I: Generate>(judge: &mut Judge, path: &Path) -> Result<Discovery<I>> {
    let mut input = Input::open(path)?;
    let case = Case::load(judge.problem, &mut input)?;
    let name = input.name;
    let trial = judge.try_case(&case)?;
    if trial.verdict != Verdict::Right {
        return Ok(Discovery::Failed(trial, format!("The solution failed on: {name}"), None));
    }
    let mut passes = Passes::default();
    passes.add(&trial, &name, judge);
    Ok(Discovery::Passed(passes))
}
