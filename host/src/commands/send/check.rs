//! Compares a reply that can be trusted with what decifra makes of the job.

use decifra_core::{Format, OutcomeKind};

use super::job::{Job, Setup};
use super::reply::Reply;
use crate::decode::Input;
use crate::judge::compare::{Spot, first_exact_difference, other_walk};
use crate::judge::report::{View, excerpt};
use crate::system::{Exit, Failure, Result, Screen, say};

/// Says what is wrong with the reply or with the input, and returns the status for that.
pub fn check(job: Job, reply: &Reply, setup: Setup, input: &mut Input) -> Result<Exit> {
    let name = &input.file.name;
    if reply.outcome == OutcomeKind::Full && job.expected.answer.starts_with(&reply.answer) {
        say(format!(
            "{name}: it changes more cells than the device's memory holds; give the device's \
            decoder a larger one"
        ));
        return Ok(Exit::Trouble);
    }
    let difference = first_exact_difference(&job.expected.answer, &reply.answer);
    let difference = difference.map_err(|error| Failure::reading(name, error))?;
    let mut mistakes = Vec::new();
    if let Some(spot) = difference {
        mistakes.push(format!("its output first differs at {spot}"));
    }
    match (reply.outcome, job.expected.outcome()) {
        (OutcomeKind::Ok, OutcomeKind::Fault) => mistakes.push("it misses a fault".into()),
        (OutcomeKind::Fault, OutcomeKind::Ok) => {
            mistakes.push("it reports a fault where there is none".into());
        }
        _ => {}
    }

    let mut exit = Exit::Success;
    if !mistakes.is_empty() {
        exit = Exit::Fault;
        say(format!("{name}: the device is wrong: {}", mistakes.join(", and ")));
    }
    if let Some(spot) = difference {
        show_both(&job.expected.answer, &reply.answer, spot)?;
        if let Some(option) = option_that_explains(&job, reply, setup) {
            say(format!("{name}: if the device is meant to answer so, pass {option}"));
        }
    }
    if let Err(fault) = job.expected.ending {
        exit = exit.max(input.failure(fault).report());
    }
    Ok(exit)
}

fn show_both(expected: &[u8], answer: &[u8], difference: Spot) -> Result<()> {
    let mut view = View::around(difference).coloured_if(Screen::Stderr.is_coloured());
    view.shows_cr = true;
    Screen::Stderr.show(|output| {
        excerpt("expected output", expected, view, output)?;
        excerpt("device's output", answer, view, output)?;
        writeln!(output)
    })
}

/// The option of `send` with which this very reply would have been expected.
fn option_that_explains(job: &Job, reply: &Reply, setup: Setup) -> Option<String> {
    // Any device that has broken down may send an empty answer, so that is evidence of nothing.
    if reply.answer.is_empty() {
        return None;
    }
    let explains = |other: Setup| {
        let decoded = job.decoded_by(other);
        decoded.is_ok_and(|it| it.answer == reply.answer && it.outcome() == reply.outcome)
    };
    let walk = other_walk(setup.walk);
    if explains(Setup { walk, ..setup }) {
        return Some(format!("--walk {walk}"));
    }
    let format =
        Format::ALL.into_iter().find(|&it| explains(Setup { format: Some(it), ..setup }))?;
    Some(format!("--format {format}"))
}
