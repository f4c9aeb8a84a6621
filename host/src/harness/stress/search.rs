//! Finds an input on which a solution fails, and then a small one.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use super::judge::{Judge, Trial, Verdict};
use super::report::{Finding, Statistics};
use super::scratch;
use super::shrink::shrink;
use crate::failure::Failure;
use crate::harness::generate::inputs::Inputs;
use crate::harness::generate::plan::{Recipe, SMALL, enough_runs, full_size_runs, plan};
use crate::harness::validate::is_valid;

/// The search on size, and shrinking, each stop after this time. They also get a few time limits,
/// since every input that times out uses up one.
const SEARCH_TIME: Duration = Duration::from_secs(20);

pub enum Outcome {
    Passed(Statistics),
    Failed(Finding),
}

pub fn generated<I: Inputs>(judge: &Judge, seed: u64, runs: u32) -> Result<Outcome, Failure> {
    let mut statistics = Statistics::default();
    let command = |recipe: &Recipe<I>| format!("decifra gen {} {recipe}", judge.format);
    for (run, recipe) in (1..).zip(plan::<I>(seed, runs)) {
        show_progress(format_args!(
            "run {run} of {runs}: {}, size {}",
            recipe.shape.name, recipe.size
        ));
        let (trial, recurs) = confirm(judge.try_on(|file| recipe.write(file))?, judge)?;
        if trial.verdict == Verdict::Right {
            statistics.add(&trial, command(&recipe));
            continue;
        }
        let origin = format!("Run {run} failed on: {}", command(&recipe));
        let mut finding = Finding { trial, recurs, origin };
        if recurs {
            let size = search_size(&mut finding, &recipe, judge)?;
            shrink_finding::<I>(&mut finding, recipe.with_size(size).items().collect(), judge)?;
        }
        return Ok(Outcome::Failed(finding));
    }
    if runs < enough_runs::<I>() {
        let (tried, all, enough) = (full_size_runs::<I>(runs), I::SHAPES.len(), enough_runs::<I>());
        statistics.note(format!(
            "only {tried} of the {all} full-size inputs were tried; all need --runs {enough}"
        ));
    }
    Ok(Outcome::Passed(statistics))
}

/// Tries the user's own `input`, which decodes without a fault.
pub fn given<I: Inputs>(judge: &Judge, name: &str, input: &[u8]) -> Result<Outcome, Failure> {
    let (trial, recurs) = confirm(judge.try_on(|file| file.write_all(input))?, judge)?;
    if trial.verdict == Verdict::Right {
        let mut statistics = Statistics::default();
        statistics.add(&trial, name.into());
        return Ok(Outcome::Passed(statistics));
    }
    let mut finding = Finding { trial, recurs, origin: format!("The solution failed on: {name}") };
    if !is_valid(judge.format, input) {
        finding.origin += "\nThat input breaks the statement's limits or layout; decifra validate says \
            how. Shrinking tries only inputs that follow the statement.";
    }
    if recurs {
        let clean: Vec<_> =
            decifra_core::CleanBytes::new(input.iter().copied()).map(|(_, byte)| byte).collect();
        shrink_finding::<I>(&mut finding, I::parse(&String::from_utf8_lossy(&clean)), judge)?;
    }
    Ok(Outcome::Failed(finding))
}

/// Repeats a trial that failed. Returns the one to report, and whether the failure recurred.
fn confirm(first: Trial, judge: &Judge) -> Result<(Trial, bool), Failure> {
    if first.verdict == Verdict::Right {
        return Ok((first, false));
    }
    let second = judge.try_again(&first)?;
    let recurs = second.verdict == first.verdict;
    // One time-out may be the machine's doing, but one wrong answer is the solution's.
    Ok((if first.verdict == Verdict::TimeOut { second } else { first }, recurs))
}

/// Replaces the finding's trial if `input` fails twice in the same way. Returns the last verdict.
fn try_smaller(
    finding: &mut Finding,
    judge: &Judge,
    input: impl FnOnce(&mut io::BufWriter<std::fs::File>) -> io::Result<()>,
) -> Result<Verdict, Failure> {
    let mut trial = judge.try_on(input)?;
    if trial.verdict == finding.trial.verdict {
        trial = judge.try_again(&trial)?;
    }
    let verdict = trial.verdict;
    if verdict == finding.trial.verdict {
        finding.trial = trial;
    }
    Ok(verdict)
}

/// Bisects the size of a large input, and returns the least that was seen to fail.
fn search_size<I: Inputs>(
    finding: &mut Finding,
    recipe: &Recipe<I>,
    judge: &Judge,
) -> Result<u64, Failure> {
    let deadline = Instant::now() + SEARCH_TIME + 6 * judge.solution.limits.time;
    let (mut below, mut fails, mut passes) = (0, recipe.size, None);
    // Time and memory vary from run to run, so for those the size is found only to within an
    // eighth.
    let is_vague = matches!(finding.trial.verdict, Verdict::TimeOut | Verdict::OutOfMemory);
    while recipe.size > SMALL.1
        && fails - below > 1 + u64::from(is_vague) * fails / 8
        && Instant::now() < deadline
    {
        // The geometric mean finds the order of magnitude first, on small and quick inputs.
        let size = (below.max(1) * fails).isqrt().max(below + 1);
        show_progress(format_args!("searching: size {size}"));
        match try_smaller(finding, judge, |file| recipe.with_size(size).write(file))? {
            Verdict::Right => (below, passes) = (size, Some(size)),
            verdict if verdict == finding.trial.verdict => fails = size,
            _ => below = size,
        }
    }
    if let Some(passes) = passes {
        _ = write!(
            finding.origin,
            "\nWith that shape and seed, --size {passes} passes and --size {fails} fails."
        );
    }
    Ok(fails)
}

enum Stop {
    OutOfTime,
    Failed(Failure),
}

/// Replaces the finding's input with ever smaller ones that get the same verdict.
fn shrink_finding<I: Inputs>(
    finding: &mut Finding,
    items: Vec<I::Item>,
    judge: &Judge,
) -> Result<(), Failure> {
    let deadline = Instant::now() + SEARCH_TIME + 2 * judge.solution.limits.time;
    let shrunk = shrink::<I, Stop>(items, |items| {
        if Instant::now() > deadline {
            return Err(Stop::OutOfTime);
        }
        show_progress(format_args!("shrinking: {} bytes", scratch::size(&finding.trial.input)));
        let mut input = Vec::new();
        if I::write(items.iter().copied(), &mut input).is_err() || !is_valid(judge.format, &input) {
            return Ok(false);
        }
        let verdict =
            try_smaller(finding, judge, |file| file.write_all(&input)).map_err(Stop::Failed)?;
        Ok(verdict == finding.trial.verdict)
    });
    finding.origin += match shrunk {
        Ok(()) => "\nThis is the smallest failing input that was found.",
        Err(Stop::OutOfTime) => {
            "\nThis is the smallest failing input that was found in the time allowed."
        }
        Err(Stop::Failed(failure)) => return Err(failure),
    };
    Ok(())
}

/// Replaces the terminal's last line.
pub fn show_progress(progress: impl Display) {
    if stderr().is_terminal() {
        _ = stderr().write_all(format!("\r{:60}\r{progress}", "").as_bytes());
    }
}
