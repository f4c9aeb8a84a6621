//! `stress` without `--set`: finds an input on which a solution fails, and shrinks and saves it.

use std::path::Path;

use super::options::StressOptions;
use super::passed::Passes;
use crate::decode::Input;
use crate::inputs::generate::{Generate, RUNS_FOR_A_FULL_SIZE, Recipe, Source, full_sizes, plan};
use crate::judge::compare::{Case, Judge, Problem, Trial, Verdict};
use crate::judge::report::{remarks, write_counterexample, write_verdict};
use crate::judge::shrink::{Counterexample, Shrink};
use crate::system::{Destination, Exit, Result, Screen, Text, interrupt, progress, say};

const NO_FAULT: &str =
    "This is no fault of the program: it reads the statement differently from decifra.";

/// The input of `--input`.
pub struct GivenInput {
    name: String,
    case: Case,
}

impl GivenInput {
    pub fn load(path: &Path, problem: Problem) -> Result<Self> {
        let mut input = Input::open(path)?;
        let case = Case::load(problem, &mut input)?;
        Ok(Self { name: input.file.name, case })
    }
}

enum Outcome<I: Generate> {
    Passed(Passes),
    Found(Box<Discovery<I>>),
}

/// A run that failed, or that was right only by another reading.
struct Discovery<I: Generate> {
    trial: Trial,
    /// It says which run this was.
    headline: String,
    /// There is one if the input was generated.
    recipe: Option<Recipe<I>>,
}

pub fn search<I: Generate + Shrink>(
    judge: &mut Judge,
    given: Option<GivenInput>,
    options: &StressOptions,
    destination: Option<Destination>,
) -> Result<Exit> {
    let outcome = match given {
        Some(given) => try_given::<I>(judge, &given)?,
        None => try_generated::<I>(judge, options)?,
    };
    match outcome {
        Outcome::Passed(passes) => {
            options.screen().show(|output| passes.write(output))?;
            Ok(Exit::Success)
        }
        Outcome::Found(discovery) => {
            shrink_and_report(*discovery, judge, options.screen(), destination.as_ref())
        }
    }
}

fn shrink_and_report<I: Generate + Shrink>(
    discovery: Discovery<I>,
    judge: &mut Judge,
    screen: Screen,
    destination: Option<&Destination>,
) -> Result<Exit> {
    let Discovery { trial, headline, recipe } = discovery;
    // From here on there is something to report and to save, even after Ctrl-C.
    let _hold = interrupt::hold();
    if destination.is_some_and(Destination::is_regular_file) {
        // Something may kill us while we shrink. If this write fails, the later one may still fit.
        _ = save(&trial, destination);
    }
    screen.show(|output| write_verdict(&headline, trial.verdict(), output))?;
    let mut found = Counterexample::new(trial);
    let shrunk = found.shrink(recipe, judge);
    progress::end();
    if shrunk.is_err() {
        found.history.push("Shrinking was cut short. This is the smallest input so far.".into());
    }
    let saved = save(&found.trial, destination);
    let shown =
        screen.show(|output| write_counterexample(&found, judge, screen.is_coloured(), output));
    // These go to standard error, so they are said even if the rest cannot be.
    for remark in remarks(&found, judge) {
        say(remark);
    }
    let mut exit = Exit::Fault;
    for step in [shrunk, saved, shown] {
        if let Err(failure) = step {
            exit = exit.max(failure.report());
        }
    }
    Ok(exit)
}

fn save(trial: &Trial, destination: Option<&Destination>) -> Result<()> {
    let Some(destination) = destination else { return Ok(()) };
    destination.write(|file| trial.case.input.copy_to(file))
}

fn try_generated<I: Generate>(judge: &mut Judge, options: &StressOptions) -> Result<Outcome<I>> {
    let (examples, shapes) = match &options.shape {
        Some(name) => (&[][..], std::slice::from_ref(I::shape(name)?)),
        None => (I::EXAMPLES, I::SHAPES),
    };
    let runs = options.runs;
    let full_size_inputs = full_sizes(shapes).count() as u32;
    let full_size_runs = full_size_inputs.min(runs / RUNS_FOR_A_FULL_SIZE);
    let small_runs = (runs - full_size_runs).saturating_sub(examples.len() as u32);
    let examples = (1..).zip(examples).map(|(number, text)| Source::Example { number, text });
    let recipes = plan::<I>(shapes, options.seed, small_runs, full_size_runs);
    let sources = examples.chain(recipes.map(Source::Generated));

    let mut passes = Passes::default();
    let mut other_reading = None;
    for (run, source) in (1..=runs).zip(sources) {
        progress::show(format_args!("run {run} of {runs}"));
        let case = Case::new(judge.problem, Text::new(|file| source.write(file))?)?;
        let trial = judge.try_case(&case)?;
        let (name, recipe) = match source {
            Source::Example { number, .. } => (format!("the statement's example {number}"), None),
            Source::Generated(recipe) => {
                (format!("decifra gen {} {recipe}", judge.problem.format), Some(recipe))
            }
        };
        if trial.verdict().is_failure() {
            let headline = format!("Run {run} failed on: {name}");
            return Ok(Outcome::Found(Box::new(Discovery { trial, headline, recipe })));
        }
        if trial.verdict() == Verdict::Right {
            passes.add(&trial, &name, judge);
        } else if other_reading.is_none() {
            let headline = format!("{NO_FAULT}\nRun {run} shows that, on: {name}");
            other_reading = Some(Box::new(Discovery { trial, headline, recipe }));
        }
    }
    if full_size_runs < full_size_inputs {
        let enough = RUNS_FOR_A_FULL_SIZE * full_size_inputs;
        passes.omission = Some(format!(
            "only {full_size_runs} of the {full_size_inputs} full-size inputs were tried; \
            all need --runs {enough}"
        ));
    }
    Ok(other_reading.map_or(Outcome::Passed(passes), Outcome::Found))
}

fn try_given<I: Generate>(judge: &mut Judge, given: &GivenInput) -> Result<Outcome<I>> {
    let GivenInput { name, case } = given;
    let trial = judge.try_case(case)?;
    if trial.verdict() == Verdict::Right {
        let mut passes = Passes::default();
        passes.add(&trial, name, judge);
        return Ok(Outcome::Passed(passes));
    }
    let headline = if trial.verdict().is_failure() {
        format!("The solution failed on: {name}")
    } else {
        format!("{NO_FAULT}\nThat shows on: {name}")
    };
    Ok(Outcome::Found(Box::new(Discovery { trial, headline, recipe: None })))
}
