//! `decifra stress`: runs a solution on generated inputs until it fails.

use std::fmt::Display;
use std::fs;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use decifra_core::cube::Walk;

use super::inputs::{Inputs, Shape, cube::Cube, plang::Plang, vm::Vm};
use super::report::{report, summary};
use super::shrink::shrink;
use super::solution::Solution;
use super::validate::is_valid;
use super::verdict::{Finding, Judge};
use crate::args::Stress;
use crate::failure::Failure;
use crate::format::Format;
use crate::output::Output;

/// The sizes between which the runs before the full-size ones grow.
const SMALL: (f64, f64) = (3.0, 2000.0);
/// Shrinking stops after this and two time limits, since each try of a time-out takes a whole one.
const PATIENCE: Duration = Duration::from_secs(20);

pub fn stress(args: &Stress, walk: Walk) -> Result<(), Failure> {
    let judge = Judge {
        format: args.format,
        walk,
        solution: Solution::new(&args.command, args.time_limit)?,
    };
    let outcome = match args.format {
        Format::Vm => search::<Vm>(args, &judge),
        Format::Plang => search::<Plang>(args, &judge),
        Format::Cube => search::<Cube>(args, &judge),
    };
    show_progress("");
    let Some((finding, origin)) = outcome? else {
        return Output::buffered(|output| {
            writeln!(output, "no fault found in {} runs", args.runs).map_err(Failure::writing)
        });
    };
    let saved = args
        .save
        .as_ref()
        .map(|path| fs::write(path, &finding.input).map_err(|error| Failure::saving(path, error)));
    match Output::buffered(|output| report(&finding, &origin, output).map_err(Failure::writing)) {
        // The status is the verdict, whether or not anyone reads all of the report.
        Ok(()) | Err(Failure::ClosedPipe) => saved.transpose()?,
        Err(failure) => return Err(failure),
    };
    Err(Failure::Fault(summary(&finding, &judge)))
}

/// The first failure, shrunk, and where it came from.
fn search<I: Inputs>(args: &Stress, judge: &Judge) -> Result<Option<(Finding, String)>, Failure> {
    for run in 0..args.runs {
        let (Shape { kind, name, .. }, size) = plan(I::SHAPES, run, args.runs);
        let (seed, format) = (args.seed.wrapping_add(run.into()), args.format);
        show_progress(format_args!("run {} of {}: {name}, size {size}", run + 1, args.runs));
        let items = I::generate(*kind, seed, size);
        if let Some(mut finding) = judge.try_on(text::<I>(items.clone()))? {
            let how = if shrink_finding::<I>(&mut finding, items.collect(), judge)? {
                "shrunk"
            } else {
                "shrunk, as far as time allowed,"
            };
            let origin = format!(
                "Run {} failed. This is {how} from: decifra gen {format} --shape {name} --seed {seed} --size {size}",
                run + 1
            );
            return Ok(Some((finding, origin)));
        }
    }
    Ok(None)
}

/// The shape and size of a run: the shapes in turn, growing, and at the end each at full size.
fn plan<K>(shapes: &[Shape<K>], run: u32, runs: u32) -> (&Shape<K>, u64) {
    let small_runs = runs - (runs / 4).min(shapes.len() as u32);
    if let Some(full) = run.checked_sub(small_runs) {
        let shape = &shapes[full as usize];
        return (shape, shape.full_size);
    }
    let size = SMALL.0 * (SMALL.1 / SMALL.0).powf(f64::from(run + 1) / f64::from(small_runs));
    (&shapes[run as usize % shapes.len()], size.round() as u64)
}

/// Replaces `finding` with ever smaller ones of the same verdict, and says if it got to the end.
fn shrink_finding<I: Inputs>(
    finding: &mut Finding,
    items: Vec<I::Item>,
    judge: &Judge,
) -> Result<bool, Failure> {
    let deadline = Instant::now() + PATIENCE + 2 * judge.solution.time_limit;
    let outcome = shrink::<I, Option<Failure>>(items, |items| {
        if Instant::now() > deadline {
            return Err(None);
        }
        show_progress(format_args!("shrinking: {} bytes", finding.input.len()));
        let input = text::<I>(items.iter().copied());
        let smaller = if is_valid(judge.format, &input) { judge.try_on(input)? } else { None };
        Ok(smaller
            .filter(|smaller| smaller.verdict == finding.verdict)
            .map(|smaller| *finding = smaller)
            .is_some())
    });
    outcome.map_or_else(|failure| failure.map_or(Ok(false), Err), |()| Ok(true))
}

fn text<I: Inputs>(items: impl Iterator<Item = I::Item> + Clone) -> Vec<u8> {
    let mut text = Vec::new();
    I::write(items, &mut text).expect("a Vec takes every write");
    text
}

/// Replaces the terminal's last line.
fn show_progress(progress: impl Display) {
    if stderr().is_terminal() {
        _ = stderr().write_all(format!("\r{:60}\r{progress}", "").as_bytes());
    }
}
