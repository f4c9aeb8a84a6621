//! Replaces a failing input with ever smaller ones that fail in the same way: first by its `size`,
//! if it was generated, and then by its `items`.

mod formats;
mod items;
mod size;

use std::fs::File;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

pub use formats::Shrink;
use size::{Attempt, Sizes, Strategy};

use super::compare::{Judge, Trial, breach_of};
use super::inputs::generate::plan::{Recipe, SMALL};
use super::inputs::generate::shape::Generate;
use super::run::Ending;
use crate::system::failure::Failure;
use crate::system::interrupt;
use crate::system::scratch;
use crate::system::screen::show_progress;

/// Each of the two searches starts on no new input after this time.
const SEARCH_TIME: Duration = Duration::from_secs(20);
/// The longest message of `vm` has fewer.
const MOST_ITEMS: usize = 5_000_000;
/// Shrinking keeps the items and a list that it tries. The third copy stands for all the rest.
const COPIES: usize = 3;

/// A failure, on the smallest input so far.
pub struct Finding {
    pub trial: Trial,
    /// How its input came about, a sentence at a time.
    pub history: Vec<String>,
}

enum Cutoff {
    OutOfTime,
    Failed(Failure),
}

impl From<Failure> for Cutoff {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Finding {
    /// There is a `recipe` if the input was generated.
    pub fn shrink<I: Generate + Shrink>(
        &mut self,
        recipe: Option<Recipe<I>>,
        judge: &Judge,
    ) -> Result<(), Failure> {
        if self.trial.is_erratic {
            return Ok(());
        }
        if let Some(recipe) = recipe
            && let Sizes { passes: Some(passes), fails } = self.search_size(&recipe, judge)?
        {
            self.history.push(format!(
                "With that shape and seed, --size {passes} passes and --size {fails} fails."
            ));
            if self.trial.run.ending.is_time_out() {
                return Ok(());
            }
        }
        self.parse::<I>()?.map_or(Ok(()), |items| self.shrink_items(items, judge))
    }

    fn search_size<I: Generate>(
        &mut self,
        recipe: &Recipe<I>,
        judge: &Judge,
    ) -> Result<Sizes, Failure> {
        let strategy = match self.trial.run.ending {
            Ending::TimedOut | Ending::Waited => Strategy::Climb,
            _ if recipe.size <= SMALL.1 => return Ok(Sizes { passes: None, fails: recipe.size }),
            Ending::OutOfMemory | Ending::OutOfStack => Strategy::BisectRoughly,
            Ending::Finished | Ending::Crashed(_) | Ending::Flooded => Strategy::Bisect,
        };
        size::search(strategy, recipe.size, Instant::now() + SEARCH_TIME, |size| {
            show_progress(format_args!("searching: size {size}"));
            self.attempt(scratch::file(|file| recipe.with_size(size).write(file))?, judge)
        })
    }

    /// The items of the input, unless it is too large to shrink.
    fn parse<I: Shrink>(&mut self) -> Result<Option<Vec<I>>, Failure> {
        let input = || scratch::reader(&self.trial.case.input);
        let mut count = 0;
        let counted = I::read(input().map_err(scratch::failure)?, |_| {
            count += 1;
            if count > MOST_ITEMS { Err(ErrorKind::FileTooLarge.into()) } else { Ok(()) }
        });
        // A failed allocation would abort the command before its report, so this asks first.
        let mut items = Vec::new();
        let obstacle = if count > MOST_ITEMS {
            format!(
                "An input of more than {MOST_ITEMS} instructions, letters or cases is not shrunk."
            )
        } else if items.try_reserve_exact(COPIES * count).is_err() {
            "There is not enough memory to shrink this input.".into()
        } else {
            items.shrink_to(count);
            let keep = |item| {
                items.push(item);
                Ok(())
            };
            counted.and_then(|()| I::read(input()?, keep)).map_err(scratch::failure)?;
            return Ok(Some(items));
        };
        self.history.push(obstacle);
        Ok(None)
    }

    fn shrink_items<I: Shrink>(&mut self, items: Vec<I>, judge: &Judge) -> Result<(), Failure> {
        let breach = self.trial.case.breach.clone();
        let deadline = Instant::now() + SEARCH_TIME;
        let shrunk = items::shrink(items, |items| {
            if interrupt::is_pending() {
                return Err(Cutoff::Failed(Failure::Interrupted));
            } else if Instant::now() > deadline {
                return Err(Cutoff::OutOfTime);
            }
            let size = scratch::size(&self.trial.case.input);
            show_progress(format_args!("shrinking: {size} bytes"));
            let input = scratch::file(|file| I::write(items.iter().copied(), file))?;
            let is_valid = breach_of(judge.problem.format, &input)?.is_none();
            Ok(is_valid && self.attempt(input, judge)? == Attempt::FailsAlike)
        });
        if let (Some(breach), None) = (breach, &self.trial.case.breach) {
            self.history.push(format!(
                "That input breaks the statement ({breach}), but the one below does not."
            ));
        }
        let when = match shrunk {
            Ok(()) => "",
            Err(Cutoff::OutOfTime) => " in the time allowed",
            Err(Cutoff::Failed(failure)) => return Err(failure),
        };
        self.history.push(format!("This is the smallest failing input that was found{when}."));
        Ok(())
    }

    /// Takes `input` for the finding's own if it is confirmed to fail in the same way.
    fn attempt(&mut self, input: File, judge: &Judge) -> Result<Attempt, Failure> {
        let mut trial = judge.try_once(&judge.case(input)?)?;
        // A time-out takes too long to repeat.
        if trial.fails_as(&self.trial) && !trial.run.ending.is_time_out() {
            trial = judge.confirm(trial)?;
        }
        Ok(if trial.fails_as(&self.trial) && !trial.is_erratic {
            self.trial = trial;
            Attempt::FailsAlike
        } else if trial.is_real_failure() {
            Attempt::FailsOtherwise
        } else {
            Attempt::Passes
        })
    }
}
