//! The tests on which solutions are marked. Each answer is worked out once, for all of them.

use std::cell::OnceCell;
use std::fs::File;
use std::rc::Rc;

use decifra_core::{Format, cube::Walk};

use super::listing::TestFiles;
use super::stored;
use crate::inputs::generate::{self, Generate};
use crate::inputs::items::for_format;
use crate::judge::compare::{Case, Problem};
use crate::system::{Failure, Result, Text, say, scratch};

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
    Generated(Opened),
    /// It is read when it is first needed.
    Stored(TestFiles, OnceCell<Opened>),
}

pub enum Opened {
    Sound(Case),
    /// The test is faulty for this reason, which has also been said on standard error.
    Faulty(String),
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
            // A test that cannot be loaded is reported when it is to be run.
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

    /// It fails only for trouble of the machine's, which is no fault of the test.
    pub fn open<'t>(&self, test: &'t Test) -> Result<&'t Opened> {
        let (files, known) = match &test.source {
            Source::Generated(opened) => return Ok(opened),
            Source::Stored(files, known) => (files, known),
        };
        if let Some(opened) = known.get() {
            return Ok(opened);
        }
        let opened = match self.load(files) {
            Ok(case) => Opened::Sound(case),
            Err(failure @ Failure::Scratch(_)) => return Err(failure),
            Err(failure) => {
                say(&failure);
                Opened::Faulty(failure.to_string())
            }
        };
        Ok(known.get_or_init(|| opened))
    }

    fn load(&self, files: &TestFiles) -> Result<Case> {
        let mut case = stored::load(self.problem, files)?.case;
        case.input.move_to(&self.store).map_err(scratch::failure)?;
        case.answer.move_to(&self.store).map_err(scratch::failure)?;
        Ok(case)
    }

    /// Reads all the tests now, and drops those that are faulty. Returns how many it dropped.
    pub fn drop_faulty_tests(&mut self) -> Result<usize> {
        let count_before = self.tests.len();
        for test in std::mem::take(&mut self.tests) {
            if let Opened::Sound(_) = self.open(&test)? {
                self.tests.push(test);
            }
        }
        Ok(count_before - self.tests.len())
    }
}

fn generated_tests<I: Generate>(problem: Problem, most_size: u64) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for test in generate::set::tests::<I>(1, most_size) {
        let case = Case::new(problem, Text::new(|file| test.source.write(file))?)?;
        tests
            .push(Test { name: test.stem + ".in", source: Source::Generated(Opened::Sound(case)) });
    }
    Ok(tests)
}
