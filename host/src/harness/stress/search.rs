//! Finds an input on which a solution fails, and then a small one.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use super::judge::{Judge, Trial, Verdict};
use super::report::{Finding, Record};
use super::scratch;
use super::shrink::shrink;
use crate::failure::Failure;
use crate::harness::generate::inputs::Inputs;
use crate::harness::generate::plan::{Recipe, SMALL, enough_runs, full_size_runs, plan};
use crate::harness::validate::is_valid;

/// Each of the two searches stops after this and a few time limits, since trying an input that
/// times out takes a whole one.
const PATIENCE: Duration = Duration::from_secs(20);

pub enum Outcome {
    Passed(Record),
    Failed(Finding),
}

pub fn generated<I: Inputs>(judge: &Judge, seed: u64, runs: u32) -> Result<Outcome, Failure> {
    let mut record = Record::default();
    let command = |recipe: &Recipe<I>| format!("decifra gen {} {recipe}", judge.format);
    for (run, recipe) in (1..).zip(plan::<I>(seed, runs)) {
        show_progress(format_args!(
            "run {run} of {runs}: {}, size {}",
            recipe.shape.name, recipe.size
        ));
        let (trial, recurs) = try_twice(|| judge.try_on(|file| recipe.write(file)))?;
        if trial.verdict == Verdict::Right {
            record.add(&trial, command(&recipe));
            continue;
        }
        let story = format!("Run {run} failed on: {}", command(&recipe));
        let mut finding = Finding { trial, recurs, story };
        if recurs {
            let size = search_size(&mut finding, &recipe, judge)?;
            shrink_finding::<I>(&mut finding, recipe.with_size(size).items().collect(), judge)?;
        }
        return Ok(Outcome::Failed(finding));
    }
    if runs < enough_runs::<I>() {
        let (tried, all, enough) = (full_size_runs::<I>(runs), I::SHAPES.len(), enough_runs::<I>());
        record.note(format!(
            "only {tried} of the {all} full-size inputs were tried; all need --runs {enough}"
        ));
    }
    Ok(Outcome::Passed(record))
}

/// Tries the user's own `input`, which decodes without a fault.
pub fn given<I: Inputs>(judge: &Judge, name: &str, input: &[u8]) -> Result<Outcome, Failure> {
    let (trial, recurs) = try_twice(|| judge.try_on(|file| file.write_all(input)))?;
    if trial.verdict == Verdict::Right {
        let mut record = Record::default();
        record.add(&trial, name.into());
        return Ok(Outcome::Passed(record));
    }
    let mut finding = Finding { trial, recurs, story: format!("The solution failed on: {name}") };
    if !is_valid(judge.format, input) {
        finding.story +=
            "\nThat input breaks the statement's limits or layout; decifra validate says how.";
    }
    if recurs {
        let clean: Vec<_> =
            decifra_core::CleanBytes::new(input.iter().copied()).map(|it| it.1).collect();
        shrink_finding::<I>(&mut finding, I::parse(&String::from_utf8_lossy(&clean)), judge)?;
    }
    Ok(Outcome::Failed(finding))
}

/// Runs a trial, and again if it fails. Also returns true if it failed in the same way twice.
fn try_twice(attempt: impl Fn() -> Result<Trial, Failure>) -> Result<(Trial, bool), Failure> {
    let first = attempt()?;
    if first.verdict == Verdict::Right {
        return Ok((first, false));
    }
    let second = attempt()?;
    let recurs = second.verdict == first.verdict;
    // One time-out may be the machine's doing, but one wrong answer is the solution's.
    Ok((if first.verdict == Verdict::TimeOut { second } else { first }, recurs))
}

/// Replaces the finding's trial if `input` fails twice in the same way. Returns the last verdict.
fn retry(
    finding: &mut Finding,
    judge: &Judge,
    input: impl Fn(&mut io::BufWriter<std::fs::File>) -> io::Result<()>,
) -> Result<Verdict, Failure> {
    let mut trial = judge.try_on(&input)?;
    if trial.verdict == finding.trial.verdict {
        trial = judge.try_on(&input)?;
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
    let deadline = Instant::now() + PATIENCE + 6 * judge.solution.limits.time;
    let (mut below, mut fails, mut passes) = (0, recipe.size, None);
    // A limit is not crossed at one exact size.
    let is_vague = matches!(finding.trial.verdict, Verdict::TimeOut | Verdict::OutOfMemory);
    while recipe.size > SMALL.1
        && fails - below > 1 + u64::from(is_vague) * fails / 8
        && Instant::now() < deadline
    {
        // The geometric mean finds the order of magnitude first, on small and quick inputs.
        let size = (below.max(1) * fails).isqrt().max(below + 1);
        show_progress(format_args!("searching: size {size}"));
        match retry(finding, judge, |file| recipe.with_size(size).write(file))? {
            Verdict::Right => (below, passes) = (size, Some(size)),
            verdict if verdict == finding.trial.verdict => fails = size,
            _ => below = size,
        }
    }
    if let Some(passes) = passes {
        _ = write!(
            finding.story,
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
    let deadline = Instant::now() + PATIENCE + 2 * judge.solution.limits.time;
    let shrunk = shrink::<I, Stop>(items, |items| {
        if Instant::now() > deadline {
            return Err(Stop::OutOfTime);
        }
        show_progress(format_args!("shrinking: {} bytes", scratch::size(&finding.trial.input)));
        let mut input = Vec::new();
        if I::write(items.iter().copied(), &mut input).is_err() || !is_valid(judge.format, &input) {
            return Ok(false);
        }
        let verdict = retry(finding, judge, |file| file.write_all(&input)).map_err(Stop::Failed)?;
        Ok(verdict == finding.trial.verdict)
    });
    finding.story += match shrunk {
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
