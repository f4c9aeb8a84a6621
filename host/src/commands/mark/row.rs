//! What is known of one submission.

use super::class::Submission;
use crate::judge::compare::Verdict;
use crate::judge::report::Score;

pub struct Row {
    pub name: String,
    /// The files that were built, unless the name is that of the only one.
    pub files: String,
    pub total: usize,
    /// There is none if it was not marked.
    pub verdict: Option<Verdict>,
    pub score: Score,
    pub first_failure: String,
    pub why: String,
    pub notes: Vec<String>,
}

impl Row {
    pub fn not_marked(submission: &Submission, total: usize, why: String) -> Self {
        let name = submission.name.clone();
        let files = submission.sources.iter().flat_map(|sources| &sources.files);
        let files = Vec::from_iter(files.map(|file| &*file.name)).join(", ");
        let files = if name.ends_with(&files) { String::new() } else { files };
        let (score, first_failure, notes) = Default::default();
        Self { name, files, total, verdict: None, score, first_failure, why, notes }
    }

    /// It is empty if the submission was not marked, since 0 would be a mark.
    pub fn passed(&self) -> String {
        let passed = self.score.count(Verdict::Right) + self.score.other_reading();
        self.verdict.map_or(String::new(), |_| passed.to_string())
    }

    pub fn verdict(&self) -> String {
        self.verdict.map_or("not marked".into(), |verdict| verdict.to_string())
    }

    /// How many tests ended in each way but the right one.
    pub fn counts(&self) -> impl Iterator<Item = (Verdict, usize)> {
        counted_verdicts().map(|verdict| (verdict, self.score.count(verdict)))
    }

    /// The counts that are not 0, the notes and the files, each as a phrase.
    pub fn details(&self) -> impl Iterator<Item = String> {
        let counts = self.counts().filter(|&(_, count)| count > 0);
        let counts = Vec::from_iter(counts.map(|(verdict, count)| format!("{count} {verdict}")));
        let files = (!self.files.is_empty()).then(|| format!("from {}", self.files));
        let details = [counts.join(", ")].into_iter().chain(self.notes.clone()).chain(files);
        details.filter(|detail| !detail.is_empty())
    }
}

pub fn counted_verdicts() -> impl Iterator<Item = Verdict> {
    Verdict::FAILURES.into_iter().chain(Verdict::READINGS).chain([Verdict::NotRun])
}
