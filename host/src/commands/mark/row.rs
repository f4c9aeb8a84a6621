//! What is known of one submission.

use crate::judge::compare::Verdict;
use crate::judge::evidence::Doubt;
use crate::judge::report::Digest;

#[derive(Default)]
pub struct Row {
    pub name: String,
    pub total: usize,
    /// There is none if nothing could be measured.
    pub verdict: Option<Verdict>,
    /// The verdict of each test.
    pub verdicts: Vec<Verdict>,
    /// The name of the first test that failed.
    pub first_failure: String,
    pub why: String,
    /// With any of these, the score is only provisional.
    pub doubts: Vec<Doubt>,
    /// What is worth saying of the submission as a whole.
    pub remarks: Vec<String>,
    /// What is worth saying of its runs.
    pub notes: Digest,
    /// The file that was marked, and then any that were linked with it.
    pub files: Vec<String>,
    pub other_programs: Vec<String>,
}

impl Row {
    pub fn not_marked(name: &str, total: usize, why: &str) -> Self {
        Self { name: name.into(), total, why: why.into(), ..Self::default() }
    }

    /// The mark. There is none if the teacher must decide, since 0 would be a mark.
    pub fn passed(&self) -> Option<usize> {
        self.provisional().filter(|_| self.doubts.is_empty())
    }

    /// The score that was measured, whether it stands or not.
    pub fn provisional(&self) -> Option<usize> {
        self.verdict.is_some().then(|| self.verdicts.iter().filter(|it| it.is_pass()).count())
    }

    /// A row with no mark is never called `right`, which would look like full marks.
    pub fn verdict_name(&self) -> String {
        match self.verdict {
            Some(verdict) if self.doubts.is_empty() || !verdict.is_pass() => verdict.to_string(),
            _ => "not marked".into(),
        }
    }

    /// The cause of the verdict, and then the doubts.
    pub fn reasons(&self) -> String {
        let cause = (!self.why.is_empty()).then(|| self.why.clone());
        let reasons: Vec<_> = cause.into_iter().chain(self.listed_doubts()).collect();
        reasons.join("; ")
    }

    /// The doubts as one phrase, if there are any.
    pub fn listed_doubts(&self) -> Option<String> {
        let doubts: Vec<_> = self.doubts.iter().map(Doubt::to_string).collect();
        (!doubts.is_empty()).then(|| doubts.join("; "))
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.iter().filter(|&&each| each == verdict).count()
    }

    /// How many tests ended in each way but the right one, as in `2 wrong answer, 1 crash`.
    pub fn counts(&self) -> Option<String> {
        let verdicts = counted_verdicts().filter(|&verdict| self.count(verdict) > 0);
        let counts: Vec<_> = verdicts.map(|it| format!("{} {it}", self.count(it))).collect();
        (!counts.is_empty()).then(|| counts.join(", "))
    }

    pub fn remarks_and_notes(&self) -> Vec<String> {
        self.remarks.iter().cloned().chain(self.notes.lines()).collect()
    }
}

/// The verdicts that have a column in the CSV.
pub fn counted_verdicts() -> impl Iterator<Item = Verdict> {
    Verdict::FAILURES.into_iter().chain(Verdict::READINGS).chain([Verdict::NotRun])
}
