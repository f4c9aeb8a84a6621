//! Replaces a finding's input with ever smaller ones that get the same verdict.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::iter::successors;
use std::time::{Duration, Instant};

use decifra_core::CleanBytes;

use super::finding::Finding;
use super::judge::{Judge, Verdict};
use super::scratch;
use super::search::show_progress;
use super::shrink::shrink;
use crate::failure::Failure;
use crate::harness::generate::inputs::Inputs;
use crate::harness::generate::plan::{Recipe, SMALL};
use crate::harness::validate::is_valid;
use crate::interrupt;

/// The search on size, and shrinking, each stop after this time.
const SEARCH_TIME: Duration = Duration::from_secs(20);
/// Shrinking keeps a few copies of an input in memory. The longest message of `vm` is within both.
const MOST_MIB: u64 = 64;
const MOST_WORDS: usize = 5_000_000;

/// However this ends, the finding has the smallest input so far.
pub fn reduce<I: Inputs>(
    finding: &mut Finding,
    recipe: Option<Recipe<I>>,
    judge: &Judge,
) -> Result<(), Failure> {
    let Some(recipe) = recipe else {
        let items = parse::<I>(finding, judge)?;
        return items.map_or(Ok(()), |items| shrink_items::<I>(finding, items, judge));
    };
    let is_time_out = finding.trial.verdict == Verdict::TimeOut;
    let search = if is_time_out { climb } else { bisect };
    let Sizes { passes, fails } = search(finding, &recipe, judge)?;
    if let Some(passes) = passes {
        let sizes =
            format!("With that shape and seed, --size {passes} passes and --size {fails} fails.");
        finding.history.push(sizes);
        if is_time_out {
            return Ok(());
        }
    }
    shrink_items::<I>(finding, recipe.with_size(fails).items().collect(), judge)
}

/// The items of the user's own input, unless it is too large to shrink.
fn parse<I: Inputs>(finding: &mut Finding, judge: &Judge) -> Result<Option<Vec<I::Item>>, Failure> {
    let input = scratch::read(&finding.trial.case.input, (MOST_MIB << 20) + 1)?;
    let words =
        || input.split(|byte| *byte <= b' ' || *byte == b',').filter(|word| !word.is_empty());
    if input.len() as u64 > MOST_MIB << 20 || words().count() > MOST_WORDS {
        let limits =
            format!("An input of more than {MOST_MIB} MiB or {MOST_WORDS} words is not shrunk.");
        finding.history.push(limits);
        return Ok(None);
    }
    if !is_valid(judge.format, &input) {
        finding.history.push(
            "That input breaks the statement's limits or layout; decifra validate says how. \
            Shrinking tries only inputs that follow the statement."
                .into(),
        );
    }
    let clean: Vec<_> = CleanBytes::new(input).map(|(_, byte)| byte).collect();
    Ok(Some(I::parse(&String::from_utf8_lossy(&clean))))
}

/// Replaces the finding's trial if `input` fails twice in the same way. Returns the last verdict.
fn try_smaller(
    finding: &mut Finding,
    judge: &Judge,
    input: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<Verdict, Failure> {
    let case = judge.case(input)?;
    let mut trial = judge.try_once(&case)?;
    // A time-out takes too long to repeat.
    if trial.verdict == finding.trial.verdict && trial.verdict != Verdict::TimeOut {
        trial = judge.try_once(&case)?;
    }
    let verdict = trial.verdict;
    if verdict == finding.trial.verdict {
        finding.trial = trial;
    }
    Ok(verdict)
}

/// The largest size that was seen to pass, and the least that was seen to fail.
struct Sizes {
    passes: Option<u64>,
    fails: u64,
}

/// Goes up from the smallest size, four times as large each time, so that only one try times out.
fn climb<I: Inputs>(
    finding: &mut Finding,
    recipe: &Recipe<I>,
    judge: &Judge,
) -> Result<Sizes, Failure> {
    let mut passes = None;
    for size in successors(Some(1), |size| Some(4 * size)).take_while(|&size| size < recipe.size) {
        show_progress(format_args!("searching: size {size}"));
        match try_smaller(finding, judge, |file| recipe.with_size(size).write(file))? {
            Verdict::Right => passes = Some(size),
            Verdict::TimeOut => return Ok(Sizes { passes, fails: size }),
            _ => {}
        }
    }
    Ok(Sizes { passes, fails: recipe.size })
}

/// Bisects the size of a large input.
fn bisect<I: Inputs>(
    finding: &mut Finding,
    recipe: &Recipe<I>,
    judge: &Judge,
) -> Result<Sizes, Failure> {
    let deadline = Instant::now() + SEARCH_TIME;
    let mut sizes = Sizes { passes: None, fails: recipe.size };
    let mut below = 0;
    // Memory varies from run to run, so for that the size is found only to within an eighth.
    let is_vague = finding.trial.verdict == Verdict::OutOfMemory;
    while recipe.size > SMALL.1
        && sizes.fails - below > 1 + u64::from(is_vague) * sizes.fails / 8
        && Instant::now() < deadline
    {
        // The geometric mean finds the order of magnitude first, on small and quick inputs.
        let size = (below.max(1) * sizes.fails).isqrt().max(below + 1);
        show_progress(format_args!("searching: size {size}"));
        let verdict = try_smaller(finding, judge, |file| recipe.with_size(size).write(file))?;
        if verdict == finding.trial.verdict {
            sizes.fails = size;
        } else {
            below = size;
            sizes.passes = (verdict == Verdict::Right).then_some(size).or(sizes.passes);
        }
    }
    Ok(sizes)
}

enum Cutoff {
    OutOfTime,
    Failed(Failure),
}

fn shrink_items<I: Inputs>(
    finding: &mut Finding,
    items: Vec<I::Item>,
    judge: &Judge,
) -> Result<(), Failure> {
    let deadline = Instant::now() + SEARCH_TIME;
    let shrunk = shrink::<I, Cutoff>(items, |items| {
        if interrupt::is_pending() {
            return Err(Cutoff::Failed(Failure::Interrupted));
        } else if Instant::now() > deadline {
            return Err(Cutoff::OutOfTime);
        }
        show_progress(format_args!(
            "shrinking: {} bytes",
            scratch::size(&finding.trial.case.input)
        ));
        let mut input = Vec::new();
        if I::write(items.iter().copied(), &mut input).is_err() || !is_valid(judge.format, &input) {
            return Ok(false);
        }
        let verdict =
            try_smaller(finding, judge, |file| file.write_all(&input)).map_err(Cutoff::Failed)?;
        Ok(verdict == finding.trial.verdict)
    });
    let when = match shrunk {
        Ok(()) => "",
        Err(Cutoff::OutOfTime) => " in the time allowed",
        Err(Cutoff::Failed(failure)) => return Err(failure),
    };
    finding.history.push(format!("This is the smallest failing input that was found{when}."));
    Ok(())
}
