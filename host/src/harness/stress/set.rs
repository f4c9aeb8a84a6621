//! `stress --set`: a solution on every input of a folder, as a judge would run it.

use std::fs::{self, File};
use std::path::Path;

use super::compare::{Comparison, compare};
use super::given;
use super::judge::{Judge, Trial, Verdict};
use super::screen::Screen;
use crate::failure::Failure;
use crate::visible::visible;

pub fn run_set(judge: &Judge, folder: &Path) -> Result<(), Failure> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|error| Failure::reading(folder.display(), error))?;
    let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort();
    let name = |path: &Path| visible(path.file_name().unwrap_or_default().as_encoded_bytes());
    let Some(width) = paths.iter().map(|path| name(path).chars().count()).max() else {
        return Err(Failure::Trouble(format!("{} has no .in files", folder.display())));
    };

    let print = |line: String| Screen::Stdout.show(|output| writeln!(output, "{line}"));
    let mut passed = 0;
    let mut status = 0;
    for path in &paths {
        let case = given::load(judge, path).and_then(|(_, case)| {
            check_stored_answers(judge, path, &case.answer)?;
            Ok(case)
        });
        let result = match case {
            Ok(case) => {
                let (Trial { verdict, run, .. }, _) = judge.try_and_confirm(&case)?;
                passed += usize::from(verdict == Verdict::Right);
                status = status.max(u8::from(verdict != Verdict::Right));
                let seconds = run.usage.time.as_secs_f64();
                let mib = run.usage.mib();
                format!("{:15} {seconds:6.2} s {mib:7.1} MiB", name_of(verdict))
            }
            Err(trouble) => {
                status = trouble.report();
                "not run".into()
            }
        };
        print(format!("{:width$}  {result}", name(path)))?;
    }
    print(format!("{passed} of {} passed", paths.len()))?;
    Err(Failure::Reported(status))
}

/// The answers are decifra's, so one beside the input that disagrees is a fault of the set.
fn check_stored_answers(judge: &Judge, input: &Path, answer: &File) -> Result<(), Failure> {
    let paths = ["out", "ans"].map(|extension| input.with_extension(extension));
    for path in paths.iter().filter(|path| path.exists()) {
        let stored =
            File::open(path).and_then(|stored| compare(judge.format, false, answer, &stored));
        let stored = stored.map_err(|error| Failure::reading(path.display(), error))?;
        if let Comparison::Differs { printed: spot, .. } = stored {
            let place = format!("{}:{}:{}", path.display(), spot.line + 1, spot.column + 1);
            return Err(Failure::Trouble(format!("{place}: this is not decifra's answer")));
        }
    }
    Ok(())
}

fn name_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Right => "right",
        Verdict::WrongAnswer => "wrong answer",
        Verdict::OtherZero => "other zero",
        Verdict::OtherWalk => "other walk",
        Verdict::Flood => "too much output",
        Verdict::Crash => "crash",
        Verdict::TimeOut => "time-out",
        Verdict::OutOfMemory => "too much memory",
    }
}
