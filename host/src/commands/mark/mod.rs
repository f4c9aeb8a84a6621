//! `decifra mark`: many source files on one test set.

mod feedback;
mod sheet;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use decifra_core::Format;
use sheet::{Row, Sheet};

use super::generate;
use super::options::WalkOption;
use super::stress::options::MarkOptions;
use super::stress::set;
use crate::judge::build::solution::{CompileError, Solution};
use crate::judge::compare::{Case, Judge, Problem};
use crate::judge::inputs::generate::shape::Generate;
use crate::judge::inputs::items::{CubeItem, PlangItem, VmItem};
use crate::judge::inputs::test_set::{Entry, Test, entries};
use crate::judge::report::Score;
use crate::judge::run::Runner;
use crate::judge::shrink::Shrink;
use crate::system::failure::{Exit, Failure};
use crate::system::interrupt;
use crate::system::save::{Destination, protect, protect_streams};
use crate::system::scratch;
use crate::system::screen::{end_progress, say_meanwhile, show_bar, show_progress};
use crate::system::visible::visible;

struct Class<'a> {
    options: &'a MarkOptions,
    problem: Problem,
    runner: Rc<Runner>,
    tests: Vec<NamedCase>,
}

/// A test's name, and its case unless it is faulty.
type NamedCase = (String, Option<Rc<Case>>);

pub fn mark(options: &MarkOptions, walk: WalkOption) -> Result<Exit, Failure> {
    let problem = options.judging.problem(walk);
    let exit = match problem.format {
        Format::Vm => mark_as::<VmItem>(options, problem),
        Format::Plang => mark_as::<PlangItem>(options, problem),
        Format::Cube => mark_as::<CubeItem>(options, problem),
    };
    end_progress();
    exit
}

fn mark_as<I: Generate + Shrink>(options: &MarkOptions, problem: Problem) -> Result<Exit, Failure> {
    let runner = Runner::start()?.into();
    let submissions = submissions(&options.submissions)?;
    let set = options.set.as_deref().map(set::list).transpose()?;
    let reports = options.reports.as_deref().map(|folder| feedback::paths(folder, &submissions));
    for output in options.csv.iter().chain(reports.iter().flatten().flatten()) {
        protect_inputs(output, &submissions, set.as_deref().unwrap_or_default())?;
    }
    let csv = options.csv.as_deref().map(Destination::open).transpose()?;
    let class = Class { options, problem, runner, tests: load::<I>(set, problem)? };

    // From here on there are rows to save, even after Ctrl-C.
    let _hold = interrupt::hold();
    let mut sheet = Sheet::new(&submissions, class.tests.len());
    let marked = submissions.iter().enumerate().try_for_each(|(index, submission)| {
        show_bar(index, submissions.len());
        show_progress(visible(submission.name.as_bytes()));
        class.mark::<I>(submission, reports.as_ref().map(|all| &all[index]), &mut sheet)
    });
    if let Some(csv) = csv {
        csv.write(|file| sheet.write_csv(file))?;
    }
    marked.map(|()| sheet.exit())
}

/// Files in one folder are named from there. Otherwise they keep their whole paths, which tell them apart.
fn submissions(paths: &[PathBuf]) -> Result<Vec<Entry>, Failure> {
    let named = |path: PathBuf| Entry { name: path.display().to_string(), path };
    let mut submissions = Vec::new();
    for path in paths {
        match paths {
            _ if !path.is_dir() => submissions.push(named(path.clone())),
            [_] => submissions = entries(path)?,
            _ => submissions.extend(entries(path)?.into_iter().map(|entry| named(entry.path))),
        }
    }
    if submissions.is_empty() {
        return Err(Failure::Trouble(format!("{} has no submissions", paths[0].display())));
    }
    Ok(submissions)
}

fn protect_inputs(output: &Path, submissions: &[Entry], set: &[Test]) -> Result<(), Failure> {
    protect(output, submissions.iter().map(|it| &it.path), "a submission")?;
    protect(output, set.iter().flat_map(|it| it.answers.iter().chain([&it.entry.path])), "a test")?;
    protect_streams(output)
}

/// Works each answer out once, for all submissions.
fn load<I: Generate>(set: Option<Vec<Test>>, problem: Problem) -> Result<Vec<NamedCase>, Failure> {
    show_progress("working out the answers");
    let Some(set) = set else {
        let generated = generate::set::tests::<I>(1, u64::MAX).into_iter().map(|test| {
            let case = Case::new(problem, scratch::file(|file| test.write(file))?)?;
            Ok((test.stem + ".in", Some(case)))
        });
        return generated.collect();
    };
    let case = |test: &Test| set::load(problem, test).inspect_err(|flaw| say_meanwhile(flaw)).ok();
    Ok(set.iter().map(|test| (test.entry.name.clone(), case(test))).collect())
}

impl Class<'_> {
    /// Adds a submission's row, and then writes its `report` if it has failed.
    fn mark<I: Generate + Shrink>(
        &self,
        submission: &Entry,
        report: Option<&[PathBuf; 2]>,
        sheet: &mut Sheet,
    ) -> Result<(), Failure> {
        let name = &submission.name;
        let judge =
            match Solution::build(&submission.path, self.options.judging.limits(), &self.runner) {
                Ok(Ok(solution)) => Judge::new(self.problem, solution, self.runner.clone()),
                Ok(Err(CompileError(why))) => {
                    sheet.add(Row::does_not_compile(name, &why))?;
                    return report.map_or(Ok(()), |paths| feedback::write_error(name, &why, paths));
                }
                Err(Failure::Interrupted) => return Err(Failure::Interrupted),
                Err(failure) => return sheet.add(Row::not_marked(name, &failure)),
            };
        let mut score = Score::default();
        let mut first_failure = None;
        for (index, (test, case)) in self.tests.iter().enumerate() {
            let trial =
                match case.as_ref().map(|case| set::try_test(&judge, case, test)).transpose() {
                    Ok(counted) => counted.and_then(|it| {
                        it.inspect_err(|flaw| say_meanwhile(format!("{name}: {flaw}"))).ok()
                    }),
                    Err(Failure::Interrupted) => return Err(Failure::Interrupted),
                    Err(failure) => return sheet.add(Row::not_marked(name, &failure)),
                };
            score.add(trial.as_ref());
            if score.first_failure() == Some(index) {
                first_failure = trial.map(|trial| (test.as_str(), trial));
            }
        }
        sheet.add(Row::marked(name, score, first_failure.as_ref()))?;
        match (report, first_failure) {
            (Some(paths), Some((test, trial))) => feedback::write::<I>(test, trial, &judge, paths),
            _ => Ok(()),
        }
    }
}
