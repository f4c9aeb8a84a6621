//! `stress` without `--set`: finds an input on which a solution fails, and shrinks and saves it.

use std::io;
use std::path::Path;

use super::judge::{Case, Judge, Trial};
use super::options::StressOptions;
use super::report::{Passes, show_finding};
use super::scratch;
use super::screen::{Screen, show_progress};
use super::shrink::{Finding, Shrink};
use crate::failure::{Exit, Failure};
use crate::harness::generate::plan::{RUNS_FOR_A_FULL_SIZE, Recipe, full_sizes, plan};
use crate::harness::generate::shape::Generate;
use crate::interrupt;
use crate::save::Destination;

enum Discovery<I: Generate> {
    Passed(Passes),
    Failed {
        trial: Trial,
        /// Which run it was, in words.
        headline: String,
        /// It is there if the input was generated.
        recipe: Option<Recipe<I>>,
    },
}

enum Source<I: Generate> {
    Example(u32, &'static str),
    Generated(Recipe<I>),
}

pub fn search<I: Generate + Shrink>(judge: &Judge, args: &StressOptions) -> Result<Exit, Failure> {
    let destination = args.save.as_deref().map(Destination::open).transpose()?;
    // If the input is saved to standard output, nothing else may be mixed with it.
    let screen =
        if args.save.as_deref() == Some(Path::new("-")) { Screen::Stderr } else { Screen::Stdout };
    let discovery = match &args.input {
        Some(path) => try_given::<I>(judge, path),
        None => try_generated::<I>(judge, args),
    };
    show_progress("");
    let (trial, headline, recipe) = match discovery? {
        Discovery::Passed(passes) => {
            return screen.show(|output| passes.write(output)).map(|()| Exit::Success);
        }
        Discovery::Failed { trial, headline, recipe } => (trial, headline, recipe),
    };

    // From here on there is something to report and to save, even after Ctrl-C.
    let _hold = interrupt::hold();
    // Something may kill us while we shrink. If this write fails, the later one may still fit.
    _ = save(&trial, destination.as_ref().filter(|it| it.is_regular_file()));
    screen.show(|output| writeln!(output, "{headline}\nVerdict: {}", trial.verdict.in_brief()))?;
    let mut finding = Finding { trial, history: Vec::new() };
    let shrunk = if finding.trial.is_erratic { Ok(()) } else { finding.shrink(recipe, judge) };
    show_progress("");
    if shrunk.is_err() {
        finding.history.push("Shrinking was cut short. This is the smallest input so far.".into());
    }
    let saved = save(&finding.trial, destination.as_ref());
    let shown = show_finding(&finding, judge, screen);
    let failures = [shrunk, saved, shown].into_iter().filter_map(Result::err);
    Ok(failures.map(|failure| failure.report()).fold(Exit::Fault, Exit::max))
}

fn save(trial: &Trial, destination: Option<&Destination>) -> Result<(), Failure> {
    let Some(destination) = destination else { return Ok(()) };
    destination.write(|file| io::copy(&mut scratch::reader(&trial.case.input)?, file).map(drop))
}

fn try_generated<I: Generate>(
    judge: &Judge,
    args: &StressOptions,
) -> Result<Discovery<I>, Failure> {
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

    let mut passes = Passes::default();
    for (run, source) in (1..=runs).zip(sources) {
        show_progress(format_args!("run {run} of {runs}"));
        let (name, input, recipe) = match source {
            Source::Example(number, text) => {
                let input = scratch::with_text(text.as_bytes())?;
                (format!("the statement's example {number}"), input, None)
            }
            Source::Generated(recipe) => {
                let input = scratch::file(|file| recipe.write(file))?;
                (format!("decifra gen {} {recipe}", judge.format), input, Some(recipe))
            }
        };
        let trial = judge.try_and_confirm(&judge.case(input)?)?;
        if !trial.has_passed() {
            let headline = format!("Run {run} failed on: {name}");
            return Ok(Discovery::Failed { trial, headline, recipe });
        }
        passes.add(&trial, &name, judge);
    }
    passes.omission = (full < all_full).then(|| {
        let enough = RUNS_FOR_A_FULL_SIZE * all_full;
        format!(
            "only {full} of the {all_full} full-size inputs were tried; all need --runs {enough}"
        )
    });
    Ok(Discovery::Passed(passes))
}

fn try_given<I: Generate>(judge: &Judge, path: &Path) -> Result<Discovery<I>, Failure> {
    let (name, case) = Case::load(judge.format, judge.walk, path)?;
    let trial = judge.try_and_confirm(&case)?;
    if !trial.has_passed() {
        let headline = format!("The solution failed on: {name}");
        return Ok(Discovery::Failed { trial, headline, recipe: None });
    }
    let mut passes = Passes::default();
    passes.add(&trial, &name, judge);
    Ok(Discovery::Passed(passes))
}
