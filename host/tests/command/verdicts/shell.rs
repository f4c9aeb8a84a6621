//! Runs `stress` on a solution that is a line of shell.

use std::fs;

use super::folder::Folder;
use crate::{Ran, feed, output};

/// Runs a shell script in an empty folder.
pub fn in_folder(script: &str) -> Ran {
    Folder::new().shell(script)
}

/// Stresses a line of shell, and returns the run with the input that it saved.
pub fn stress(arguments: &str, script: &str) -> (Ran, String) {
    stress_in(&Folder::new(), arguments, script)
}

fn stress_in(folder: &Folder, arguments: &str, script: &str) -> (Ran, String) {
    let mut stress = folder.command(&format!("stress {arguments} --save found.in -- sh -c"));
    let ran = feed(stress.arg(script), "");
    let saved = fs::read_to_string(folder.path("found.in")).unwrap_or_default();
    (ran, saved)
}

/// Asserts that `script` passes, and returns the report.
#[track_caller]
pub fn passes(arguments: &str, script: &str) -> String {
    let (ran, _) = stress(arguments, script);
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.stdout
}

/// Asserts that `script` gets `verdict`, and returns the shrunk input, which must be valid.
///
/// On a busy machine, shrinking may run out of time. It is then taken up again from the saved input
/// for as long as that gets smaller, so that the result does not depend on the clock.
#[track_caller]
pub fn caught(arguments: &str, script: &str, verdict: &str) -> String {
    let folder = Folder::new();
    let (mut ran, mut input) = stress_in(&folder, arguments, script);
    while ran.stdout.contains("in the time allowed") {
        folder.put("unfinished.in", &input);
        let before = input;
        (ran, input) = stress_in(&folder, &resumed(arguments), script);
        if input == before {
            break;
        }
    }
    assert!(ran.status == 1 && ran.verdict().contains(verdict), "{ran:?}");
    let start = &input[..input.len().min(1000)];
    assert!(ran.stdout.contains(&format!("\ninput:\n{start}")), "{ran:?}");
    assert_eq!(output("validate", &input), "");
    input
}

/// The same `arguments`, but with the unfinished input in place of the options that choose inputs.
fn resumed(arguments: &str) -> String {
    let chooses_inputs =
        |option: &&str| ["input", "runs", "seed", "shape"].iter().any(|it| option.starts_with(it));
    let kept: Vec<_> = arguments.split(" --").filter(|option| !chooses_inputs(option)).collect();
    kept.join(" --") + " --input unfinished.in"
}
