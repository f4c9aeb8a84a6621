//! Runs the `console` blocks of the manual.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use decifra_core::Format;

use crate::{DECIFRA, output};

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn each_command_prints_what_follows_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for name in ["README.md", "docs/command.md", "docs/formats.md", "docs/harness.md"] {
        let (page, folder) =
            (fs::read_to_string(root.join(name)).unwrap(), tempfile::tempdir().unwrap());
        symlink(root.join("tests"), folder.path().join("tests")).unwrap();
        fs::write(folder.path().join("solution.c"), blocks(&page, "c").collect::<String>())
            .unwrap();
        let steps: Vec<_> =
            blocks(&page, "console").flat_map(|block| block.split("$ ").skip(1)).collect();
        assert!(!steps.is_empty(), "{name}");
        for (line, expected) in steps.iter().map(|step| step.split_once('\n').unwrap()) {
            let script = format!("decifra() {{ '{DECIFRA}' \"$@\"; }}; exec 2>&1; {line}");
            let mut shell = Command::new("bash");
            shell.args(["-o", "pipefail", "-c", &script]).current_dir(&folder);
            let printed = shell.output().unwrap();
            let is_fault = expected.contains("decifra: ") || expected.contains("first failure: ");
            assert_eq!(printed.status.code(), Some(is_fault.into()), "{name}: {line}");
            assert_eq!(String::from_utf8_lossy(&printed.stdout), expected, "{name}: {line}");
        }
    }
}

/// The compiler cannot see that a new format lacks its subcommand.
#[test]
fn each_format_is_a_subcommand() {
    let help = output("--help", "");
    for format in Format::ALL {
        assert!(help.contains(&format!("\n  {format} ")), "{help}");
    }
}
