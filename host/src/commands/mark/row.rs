//! What is known of one submission.

use crate::judge::compare::Verdict;
use crate::judge::report::Digest;

#[derive(Default)]
pub struct Row {
    pub name: String,
    pub total: usize,
    /// There is none if it was not marked.
    pub verdict: Option<Verdict>,
    /// The verdict of each test.
    pub verdicts: Vec<Verdict>,
    /// The name of the first test that failed.
    pub first_failure: String,
    pub why: String,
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

    /// There is none if the submission was not marked, since 0 would be a mark.
    pub fn passed(&self) -> Option<usize> {
        self.verdict.is_some().then(|| self.verdicts.iter().filter(|it| it.is_pass()).count())
    }

    pub fn verdict_name(&self) -> String {
        self.verdict.map_or("not marked".into(), |verdict| verdict.to_string())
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
