//! Who has handed in what.

use std::path::{Path, PathBuf};

use crate::judge::compile::Sources;
use crate::judge::language::{Language, is_header};
use crate::system::folder::{Entry, children, some_names};
use crate::system::{Failure, Result, say};

/// What gets a row: a program, or the reason why a student has none.
pub struct Submission {
    pub name: String,
    pub sources: Result<Sources>,
}

/// The entries of a single folder are named from there. Otherwise they keep their whole paths,
/// which tell them apart.
pub fn submissions(paths: &[PathBuf]) -> Result<Vec<Submission>> {
    let mut submissions = Vec::new();
    for path in paths {
        let name = path.display().to_string();
        if !path.is_dir() {
            submissions.extend(of_student(path, name));
        } else if let Some(sources) = Sources::of_whole_folder(path) {
            submissions.push(Submission { name, sources: Ok(sources) });
        } else {
            let students = students(path)?;
            if students.is_empty() {
                let cause = format!("{name} has no source file ({})", Language::KNOWN);
                submissions.push(Submission { name, sources: Err(Failure::Trouble(cause)) });
            }
            for Entry { path, name } in students {
                let name = if paths.len() == 1 { name } else { path.display().to_string() };
                submissions.extend(of_student(&path, name));
            }
        }
    }
    Ok(submissions)
}

fn students(class: &Path) -> Result<Vec<Entry>> {
    let is_student = |entry: &Entry| !entry.path.is_file() || Language::of(&entry.path).is_some();
    let (students, mut others): (Vec<_>, _) = children(class)?.into_iter().partition(is_student);
    others.retain(|entry| !is_header(&entry.path));
    if !others.is_empty() {
        let names = some_names(&others);
        say(format!("note: in {}, these are no sources, and get no row: {names}", class.display()));
    }
    Ok(students)
}

fn of_student(path: &Path, name: String) -> Vec<Submission> {
    if !path.is_dir() {
        return vec![Submission { name, sources: Sources::of_file(path) }];
    }
    let programs = match Sources::in_folder(path) {
        Ok(programs) => programs,
        Err(failure) => return vec![Submission { name, sources: Err(failure) }],
    };
    let is_alone = programs.len() == 1;
    let submission = |sources: Sources| Submission {
        name: if is_alone { name.clone() } else { format!("{name}/{}", sources.files[0].name) },
        sources: Ok(sources),
    };
    programs.into_iter().map(submission).collect()
}
