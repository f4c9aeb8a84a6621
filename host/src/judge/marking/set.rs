//! The tests on which solutions are marked. Each answer is worked out once, for all of them.

use std::cell::OnceCell;
use std::fs::File;
use std::rc::Rc;

use decifra_core::{Format, cube::Walk};

use super::listing::TestFiles;
use super::stored;
use crate::judge::compare::{Case, Problem};
use crate::judge::inputs::generate::{self, Generate};
use crate::judge::inputs::items::for_format;
use crate::system::{Result, Text, say, scratch};

pub struct TestSet {
    pub problem: Problem,
    tests: Vec<Test>,
    /// The inputs and the answers share one file, since a process may have only so many open.
    store: Rc<File>,
}

pub struct Test {
    pub name: String,
    source: Source,
}

enum Source {
    Generated(Case),
    /// It is read when it is first needed. The error says why the test is faulty.
    Stored(TestFiles, OnceCell<Result<Case, String>>),
}

impl TestSet {
    pub fn of_files(files: Vec<TestFiles>, problem: Problem) -> Result<Self> {
        let test = |files: TestFiles| Test {
            name: files.entry.name.clone(),
            source: Source::Stored(files, OnceCell::new()),
        };
        let tests = files.into_iter().map(test).collect();
        Ok(Self { problem, tests, store: Rc::new(scratch::file()?) })
    }

    /// The set of `gen --set`, with no input above `most_size`.
    pub fn generated(problem: Problem, most_size: u64) -> Result<Self> {
        let tests = for_format!(problem.format, generated_tests(problem, most_size))?;
        Ok(Self { problem, tests, store: Rc::new(scratch::file()?) })
    }

    /// Takes the parallel walk if the stored answers show it, as a real judge's data might.
    /// Returns true if it has. Call it before any test is run.
    pub fn follow_stored_walk(&mut self) -> bool {
        if self.problem.format != Format::Cube {
            return false;
        }
        let mut shown = Vec::new();
        for test in &self.tests {
            // A faulty test is reported when it is to be run.
            if let Source::Stored(files, _) = &test.source
                && !files.answers.is_empty()
                && let Ok(stored) = stored::load(self.problem, files)
            {
                shown.extend(stored.walk);
            }
        }
        if !shown.contains(&Walk::Parallel) {
            return false;
        }
        if shown.contains(&Walk::Zigzag) {
            say("note: some of the set's answers follow each walk, so they choose neither");
            return false;
        }
        say("note: the set's answers follow the parallel walk, so that walk is taken as right");
        self.problem.walk = Walk::Parallel;
        true
    }

    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// The case of a test, or else why the test is faulty. That is also said, once.
    pub fn case<'t>(&self, test: &'t Test) -> Result<&'t Case, &'t String> {
        match &test.source {
            Source::Generated(case) => Ok(case),
            Source::Stored(files, loaded) => {
                let load = || {
                    self.load(files).map_err(|failure| {
                        say(&failure);
                        failure.to_string()
                    })
                };
                loaded.get_or_init(load).as_ref()
            }
        }
    }

    fn load(&self, files: &TestFiles) -> Result<Case> {
        let mut case = stored::load(self.problem, files)?.case;
        case.input.move_to(&self.store).map_err(scratch::failure)?;
        case.answer.move_to(&self.store).map_err(scratch::failure)?;
        Ok(case)
    }

    /// Reads all the tests now, and drops those that are faulty. Returns how many it dropped.
    pub fn drop_faulty_tests(&mut self) -> usize {
        let mut tests = std::mem::take(&mut self.tests);
        let count_before = tests.len();
        tests.retain(|test| self.case(test).is_ok());
        self.tests = tests;
        count_before - self.tests.len()
    }
}

fn generated_tests<I: Generate>(problem: Problem, most_size: u64) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for test in generate::set::tests::<I>(1, most_size) {
        let case = Case::new(problem, Text::new(|file| test.source.write(file))?)?;
        tests.push(Test { name: test.stem + ".in", source: Source::Generated(case) });
    }
    Ok(tests)
}
