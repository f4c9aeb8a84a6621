//! `decifra gen`.

use std::fs;

use crate::{command, feed, output, run};

/// The shapes that the help lists for a format.
pub fn shapes(format: &str) -> Vec<String> {
    let help = output("gen --help", "");
    let lines = help.lines().skip_while(|line| *line != format!("Shapes of {format}:")).skip(1);
    lines.map_while(|line| Some(line.strip_prefix("  ")?.split(' ').next()?.to_owned())).collect()
}

/// An input's size, as `--size` counts it.
pub fn size_of(format: &str, input: &str) -> usize {
    match format {
        "vm" => input.lines().step_by(2).map(|count| count.parse::<usize>().unwrap()).sum(),
        "plang" => input.lines().map(str::len).sum(),
        _ => input.lines().count() - 3,
    }
}

#[test]
fn everything_generated_is_valid_and_of_its_size() {
    for (format, count) in [("vm", 14), ("plang", 7), ("cube", 11)] {
        assert_eq!(shapes(format).len(), count);
        for shape in shapes(format) {
            for (seed, size) in
                [1, 2, 3, 4, 6, 7, 10, 51, 500, 30_000_usize].into_iter().enumerate()
            {
                let input = output(
                    &format!("gen {format} --shape {shape} --seed {seed} --size {size}"),
                    "",
                );
                assert_eq!(output(&format!("validate {format}"), &input), "", "{shape}, {size}");
                let expected = if format == "plang" { size.next_multiple_of(2) } else { size };
                assert_eq!(size_of(format, &input), expected, "{shape}");
            }
        }
    }
}

#[test]
fn the_extreme_shapes_reach_the_limits() {
    let line = output("gen plang --shape longest-line", "");
    assert_eq!((line.len(), output("validate", &line)), (1_000_001, String::new()));
    let sums = output("gen vm --shape large-sums --size 4000007", "");
    assert_eq!(sums.lines().step_by(2).collect::<Vec<_>>(), ["4000000", "7", "0"]);
    assert_eq!(
        (sums.lines().nth(1).unwrap().matches(" 1000 ").count(), output("validate", &sums)),
        (999_999, String::new())
    );
}

/// Renew the hash when you change a generator.
#[test]
fn the_bytes_are_the_same_on_every_platform() {
    let mut inputs = String::new();
    for format in ["vm", "plang", "cube"] {
        for shape in shapes(format) {
            inputs += &output(&format!("gen {format} --shape {shape} --seed 99 --size 9000"), "");
        }
    }
    assert_eq!(crc32fast::hash(inputs.as_bytes()), 2367680890);
}

#[test]
fn files_and_wrong_calls() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(feed(command("gen cube -o a.in").current_dir(&folder), "").stdout, "");
    assert_eq!(fs::read_to_string(folder.path().join("a.in")).unwrap(), output("gen cube", ""));
    assert_eq!(feed(command("gen cube -o new/").current_dir(&folder), "").status, 2);
    assert!(run("gen vm --shape runs-of-p", "").stderr.contains("it has random, limits, "));
    assert_eq!(run("gen cube --size 30001", "").status, 2);
}
