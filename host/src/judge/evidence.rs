//! The rule of evidence, which says when a score is a mark.
//!
//! No search finds every student's program, and a miss can only lower a score. So full marks stand,
//! but a lower score stands only if the program has shown that it works here, and nothing else that
//! was handed in could have earned more. Any other score is for the teacher to decide.

use std::fmt;

use crate::system::wording::first;

/// A doubt names at most this many files, since a student may hand in a whole library.
const MOST_NAMES: usize = 10;

/// What is known of a submission's best program.
#[derive(Default)]
pub struct Evidence {
    pub passed: usize,
    pub total: usize,
    /// A program that prints nothing passes a test whose answer is blank, so that shows nothing.
    pub has_passed_a_real_test: bool,
    /// Each program that passes the statement's example, and how many tests it passes.
    pub solutions: Vec<(String, usize)>,
    /// The sources and headers that went into no program that was built and run.
    pub unused: Vec<String>,
    /// A sentence for each archive or file that could not be opened or copied.
    pub unopened: Vec<String>,
    /// The headers that a lone source has taken from the class's folder.
    pub borrowed: Vec<String>,
    /// The modules that share a name, so that the program may have been given the wrong one.
    pub namesakes: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Doubt {
    SolutionsDiffer { solutions: Vec<(String, usize)>, total: usize },
    NeverWorked,
    Unused(Vec<String>),
    Unopened(Vec<String>),
    Borrowed(Vec<String>),
    Namesakes(Vec<String>),
}

impl Evidence {
    /// The score is a mark if there are none.
    pub fn doubts(self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        if self.solutions.iter().any(|&(_, passed)| passed != self.passed) {
            doubts.push(Doubt::SolutionsDiffer { solutions: self.solutions, total: self.total });
        }
        if self.passed == self.total {
            return doubts;
        }
        if !self.has_passed_a_real_test {
            doubts.push(Doubt::NeverWorked);
        }
        if !self.unused.is_empty() {
            doubts.push(Doubt::Unused(self.unused));
        }
        if !self.unopened.is_empty() {
            doubts.push(Doubt::Unopened(self.unopened));
        }
        if !self.borrowed.is_empty() {
            doubts.push(Doubt::Borrowed(self.borrowed));
        }
        if !self.namesakes.is_empty() {
            doubts.push(Doubt::Namesakes(self.namesakes));
        }
        doubts
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[String]| first(MOST_NAMES, names, ", ");
        match self {
            Self::SolutionsDiffer { solutions, total } => {
                let score = |(name, passed): &_| format!("{name} passes {passed} of {total}");
                let scores: Vec<_> = solutions.iter().map(score).collect();
                write!(f, "several solutions, whose marks differ: {}", scores.join(", "))
            }
            Self::NeverWorked => f.write_str("no test shows that the program works here"),
            Self::Unused(names) => write!(f, "no program that ran includes {}", list(names)),
            Self::Unopened(sentences) => f.write_str(&first(MOST_NAMES, sentences, "; ")),
            Self::Borrowed(names) => {
                write!(f, "what it takes from the class's folder may be another's: {}", list(names))
            }
            Self::Namesakes(names) => write!(f, "it may import the wrong one of {}", list(names)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A lower score that stands.
    fn sound() -> Evidence {
        Evidence { passed: 1, total: 2, has_passed_a_real_test: true, ..Evidence::default() }
    }

    fn names() -> Vec<String> {
        vec!["a".into()]
    }

    #[test]
    fn a_lower_score_stands_on_evidence() {
        assert_eq!(sound().doubts(), []);
    }

    #[test]
    fn each_condition_puts_a_lower_score_in_doubt_and_never_full_marks() {
        let cases = || {
            [
                (Evidence { has_passed_a_real_test: false, ..sound() }, Doubt::NeverWorked),
                (Evidence { unused: names(), ..sound() }, Doubt::Unused(names())),
                (Evidence { unopened: names(), ..sound() }, Doubt::Unopened(names())),
                (Evidence { borrowed: names(), ..sound() }, Doubt::Borrowed(names())),
                (Evidence { namesakes: names(), ..sound() }, Doubt::Namesakes(names())),
            ]
        };
        for (evidence, doubt) in cases() {
            assert_eq!(evidence.doubts(), [doubt]);
        }
        for (evidence, _) in cases() {
            assert_eq!(Evidence { passed: 2, ..evidence }.doubts(), []);
        }
    }

    #[test]
    fn solutions_must_agree_even_on_full_marks() {
        for passed in [1, 2] {
            let agreeing = vec![("a".into(), passed), ("b".into(), passed)];
            assert_eq!(Evidence { passed, solutions: agreeing, ..sound() }.doubts(), []);

            let solutions = vec![("a".into(), passed), ("b".into(), passed - 1)];
            let doubt = Doubt::SolutionsDiffer { solutions: solutions.clone(), total: 2 };
            assert_eq!(Evidence { passed, solutions, ..sound() }.doubts(), [doubt]);
        }
    }
}
