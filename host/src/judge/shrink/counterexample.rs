//! A failure, and the searches that make its input smaller.

use std::io;
use std::time::{Duration, Instant};

use super::formats::Shrink;
use super::items;
use super::size::{self, Attempt, Sizes, Strategy};
use crate::inputs::generate::{Generate, LARGEST_SMALL_SIZE, Recipe};
use crate::inputs::statement::violation_in;
use crate::judge::compare::{Case, Judge, Trial, Verdict};
use crate::system::{Failure, Result, Text, interrupt, progress, scratch};

/// Each of the two searches starts on no new input after this time.
const SEARCH_TIME: Duration = Duration::from_secs(20);
/// An input with more items is not shrunk. The longest message of `vm` has fewer.
const MOST_ITEMS: usize = 5_000_000;
/// Shrinking keeps the items and a list that it tries. The third copy stands for all the rest.
const COPIES: usize = 3;

/// A failure, on the smallest input so far.
pub struct Counterexample {
    pub trial: Trial,
    /// The failure before any shrinking.
    pub original: Trial,
    /// How its input came about, a sentence at a time.
    pub history: Vec<String>,
}

/// Why the shrinking of items has ended early.
enum Cutoff {
    OutOfTime,
    Failed(Failure),
}

impl From<Failure> for Cutoff {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Counterexample {
    pub fn new(trial: Trial) -> Self {
        Self { original: trial.clone(), trial, history: Vec::new() }
    }

    /// There is a `recipe` if the input was generated.
    pub fn shrink<I: Generate + Shrink>(
        &mut self,
        recipe: Option<Recipe<I>>,
        judge: &mut Judge,
    ) -> Result<()> {
        if self.trial.is_erratic {
            return Ok(());
        }
        progress::show("shrinking");
        if let Some(recipe) = recipe {
            let Sizes { passes, fails } = self.search_size(&recipe, judge)?;
            if let Some(passes) = passes {
                let outcome = if self.trial.verdict().is_failure() { "fails" } else { "differs" };
                self.history.push(format!(
                    "With that shape and seed, --size {passes} passes and --size {fails} {outcome}."
                ));
                // Each further try would take the whole time limit.
                if self.trial.verdict() == Verdict::TimeOut {
                    return Ok(());
                }
            }
        }
        if let Some(items) = self.parse::<I>()? {
            self.shrink_items(items, judge)?;
        }
        Ok(())
    }

    fn search_size<I: Generate>(&mut self, recipe: &Recipe<I>, judge: &mut Judge) -> Result<Sizes> {
        let strategy = match self.trial.verdict() {
            Verdict::TimeOut => Strategy::Climb,
            _ if recipe.size <= LARGEST_SMALL_SIZE => {
                return Ok(Sizes { passes: None, fails: recipe.size });
            }
            Verdict::TooMuchMemory | Verdict::StackOverflow => Strategy::BisectRoughly,
            _ => Strategy::Bisect,
        };
        size::search(strategy, recipe.size, Instant::now() + SEARCH_TIME, |size| {
            progress::show(format_args!("shrinking: size {size}"));
            self.attempt(Text::new(|file| recipe.with_size(size).write(file))?, judge)
        })
    }

    /// The items of the input, unless it is too large to shrink.
    fn parse<I: Shrink>(&mut self) -> Result<Option<Vec<I>>> {
        let input = &self.trial.case.input;
        let count = count_items::<I>(input).map_err(scratch::failure)?;
        if count > MOST_ITEMS {
            self.history.push(format!(
                "An input of more than {MOST_ITEMS} instructions, letters or cases is not shrunk."
            ));
            return Ok(None);
        }
        // A failed allocation would abort the command before its report, so this asks first.
        let mut items = Vec::new();
        if items.try_reserve_exact(COPIES * count).is_err() {
            self.history.push("There is not enough memory to shrink this input.".into());
            return Ok(None);
        }
        items.shrink_to(count);
        let read = I::read(input.reader().map_err(scratch::failure)?, |item| {
            items.push(item);
            Ok(())
        });
        read.map_err(scratch::failure)?;
        Ok(Some(items))
    }

    fn shrink_items<I: Shrink>(&mut self, items: Vec<I>, judge: &mut Judge) -> Result<()> {
        let first_violation = self.trial.case.violation.clone();
        let deadline = Instant::now() + SEARCH_TIME;
        let shrunk = items::shrink(items, |items| {
            if interrupt::is_pending() {
                return Err(Cutoff::Failed(Failure::Interrupted));
            }
            if Instant::now() > deadline {
                return Err(Cutoff::OutOfTime);
            }
            let size = self.trial.case.input.size;
            progress::show(format_args!("shrinking: {size} bytes"));
            let input = Text::new(|file| I::write(items.iter().copied(), file))?;
            if violation_in(judge.problem.format, &input)?.is_some() {
                return Ok(false);
            }
            Ok(self.attempt(input, judge)? == Attempt::FailsAlike)
        });
        if let Some(violation) = first_violation
            && self.trial.case.violation.is_none()
        {
            self.history.push(format!(
                "That input breaks the statement ({violation}), but the one below does not."
            ));
        }
        let when = match shrunk {
            Ok(()) => "",
            Err(Cutoff::OutOfTime) => " in the time allowed",
            Err(Cutoff::Failed(failure)) => return Err(failure),
        };
        self.history.push(if self.trial.verdict().is_failure() {
            format!("This is the smallest failing input that was found{when}.")
        } else {
            format!("This is the smallest input that was found{when} to show the difference.")
        });
        Ok(())
    }

    /// Takes `input` for its own if it is confirmed to fail in the same way.
    fn attempt(&mut self, input: Text, judge: &mut Judge) -> Result<Attempt> {
        let mut trial = judge.try_once(&Case::new(judge.problem, input)?)?;
        // A time-out takes too long to repeat.
        if trial.verdict() != Verdict::TimeOut {
            trial = judge.settle(trial)?;
        }
        Ok(if trial.verdict() == self.trial.verdict() && !trial.is_erratic {
            self.trial = trial;
            Attempt::FailsAlike
        } else if trial.verdict().is_failure() {
            Attempt::FailsOtherwise
        } else {
            Attempt::Passes
        })
    }
}

fn count_items<I: Shrink>(input: &Text) -> io::Result<usize> {
    let mut count = 0;
    I::read(input.reader()?, |_| {
        count += 1;
        Ok(())
    })?;
    Ok(count)
}
