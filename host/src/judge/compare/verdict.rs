//! What is said of one run, or of a whole solution.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Right,
    WrongAnswer,
    TimeOut,
    Crash,
    TooMuchMemory,
    StackOverflow,
    TooMuchOutput,
    OtherZero,
    SpaceWithNoP,
    OtherWalk,
    /// The test is itself at fault.
    NotRun,
    DoesNotCompile,
}

impl Verdict {
    pub const FAILURES: [Self; 6] = [
        Self::WrongAnswer,
        Self::TimeOut,
        Self::Crash,
        Self::TooMuchMemory,
        Self::StackOverflow,
        Self::TooMuchOutput,
    ];
    /// With these, the answer is right by another reading of the statement than decifra's.
    pub const READINGS: [Self; 3] = [Self::OtherZero, Self::SpaceWithNoP, Self::OtherWalk];

    pub fn is_failure(self) -> bool {
        Self::FAILURES.contains(&self)
    }

    pub fn is_other_reading(self) -> bool {
        Self::READINGS.contains(&self)
    }

    /// Returns true if a test with this verdict counts towards a mark.
    pub fn is_pass(self) -> bool {
        self == Self::Right || self.is_other_reading()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Right => "right",
            Self::WrongAnswer => "wrong answer",
            Self::TimeOut => "time-out",
            Self::Crash => "crash",
            Self::TooMuchMemory => "too much memory",
            Self::StackOverflow => "stack overflow",
            Self::TooMuchOutput => "too much output",
            Self::OtherZero => "other zero",
            Self::SpaceWithNoP => "space with no p",
            Self::OtherWalk => "other walk",
            Self::NotRun => "not run",
            Self::DoesNotCompile => "does not compile",
        })
    }
}
