//! Follows the examples of the manual, and its links.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use decifra_core::Format;

use crate::{DECIFRA, output};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Follows a page from a folder that has only the clone. A block of C is saved as `solution.c`, a
/// `diff` is applied to that, and each command of a `console` block must print what follows it.
#[track_caller]
fn follow(page: &str) {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    symlink(root(), folder.path().join("decifra")).unwrap();
    let solution = folder.path().join("solution.c");
    assert!(text.contains("```console"), "{page} has no example");
    for block in text.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("c", code) => fs::write(&solution, code).unwrap(),
            ("diff", diff) => apply(diff, &solution),
            ("console", steps) => {
                for step in steps.split("$ ").skip(1) {
                    let (line, expected) = step.split_once('\n').unwrap();
                    run_step(line, expected, folder.path());
                }
            }
            _ => {}
        }
    }
}

fn apply(diff: &str, path: &Path) {
    let without = |sign: char| -> String {
        let lines = diff.split_inclusive('\n').filter(|line| !line.starts_with(sign));
        lines.map(|line| &line[1..]).collect()
    };
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(&without('+')), "{diff}");
    fs::write(path, text.replace(&without('+'), &without('-'))).unwrap();
}

#[track_caller]
fn run_step(line: &str, expected: &str, folder: &Path) {
    let script = format!("decifra() {{ '{DECIFRA}' \"$@\"; }}; exec 2>&1; {line}");
    let ran = Command::new("bash")
        .args(["-o", "pipefail", "-c", &script])
        .current_dir(folder)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&ran.stdout), expected, "{line}");
    let status = if line.starts_with("decifra mark") && expected.contains(" - of ") {
        2
    } else if expected.contains("decifra: ") {
        1
    } else {
        0
    };
    assert_eq!(ran.status.code(), Some(status), "{line}");
}

#[test]
fn the_students_example_runs() {
    follow("docs/stress.md");
}

#[test]
fn the_teachers_example_runs() {
    follow("docs/mark.md");
}

#[test]
fn the_other_examples_run() {
    for page in ["README.md", "docs/command.md", "docs/formats.md", "docs/inputs.md"] {
        follow(page);
    }
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let mut pages = vec![root().join("README.md"), root().join("CHANGELOG.md")];
    pages.extend(fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path()));
    for page in pages.iter().filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            assert!(
                anchor.is_empty() || has_heading(&target, anchor),
                "{}: {link}",
                page.display()
            );
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).any(|heading| {
        let title = heading.trim_start_matches(['#', ' ']).to_lowercase();
        title.replace([',', '`'], "").replace(' ', "-") == anchor
    })
}

/// The compiler cannot see that a new format lacks its subcommand.
#[test]
fn each_format_is_a_subcommand() {
    let help = output("--help", "");
    for format in Format::ALL {
        assert!(help.contains(&format!("\n  {format} ")), "{help}");
    }
}
