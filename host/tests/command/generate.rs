//! `decifra gen`.

use std::fs;

use crate::{command, feed, output, run};

/// The shapes that the help lists for a format.
fn shapes(format: &str) -> Vec<String> {
    let help = output("gen --help", "");
    let lines = help.lines().skip_while(|line| *line != format!("Shapes of {format}:")).skip(1);
    lines.map_while(|line| Some(line.strip_prefix("  ")?.split(' ').next()?.to_owned())).collect()
}

#[test]
fn everything_generated_is_valid_and_of_its_size() {
    for (format, count) in [("vm", 10), ("plang", 6), ("cube", 7)] {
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
                let (found, expected) = match format {
                    "vm" => (
                        input.lines().step_by(2).map(|count| count.parse::<usize>().unwrap()).sum(),
                        size,
                    ),
                    "plang" => (input.lines().map(str::len).sum(), size.next_multiple_of(2)),
                    _ => (input.lines().count() - 3, size),
                };
                assert_eq!(found, expected, "{shape}");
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

#[test]
fn a_set_has_every_shape_and_the_real_worst_cases() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    for format in ["vm", "plang", "cube"] {
        let ran = feed(command(&format!("gen {format} --set {format}")).current_dir(&folder), "");
        let shapes = shapes(format);
        assert_eq!(
            (ran.status, fs::read_dir(folder.path().join(format)).unwrap().count()),
            (0, 4 * shapes.len())
        );
        for (number, shape) in (1..).zip(shapes.iter().chain(&shapes)) {
            let name = format!("{format}/{number:02}-{shape}");
            let answer = read(&format!("{name}.out"));
            assert!(feed(command(&format!("{name}.in")).current_dir(&folder), "").stdout == answer);
            assert!(format != "vm" || answer.lines().count() <= 500, "{name}");
        }
    }
    assert_eq!(read("vm/19-longest-output.out").len(), "MENSAGEM: []\n".len() + 1_999_999);
    assert_eq!(read("vm/20-longest-text.in").lines().nth(1).unwrap().len(), 47_999_989);
    let lines = read("plang/11-after-longest.in");
    assert!(lines.find('\n') == Some(1_000_000) && lines.lines().count() > 1);
    let spaces = read("plang/06-edge-spaces.in");
    assert!(spaces.contains("p \n") && spaces.contains("\np "));
    assert!(read("cube/13-largest-n.in").starts_with("30000\nN\n30000\n"));
    assert!(read("cube/14-largest-c.in").starts_with("30000\nC\n30000\n"));
}

#[test]
fn a_seed_always_gives_the_same_input() {
    assert_eq!(
        output("gen vm --seed 7 --size 9", ""),
        "9\n18 420391 513550 657 18 63848 604536 947 0\n0\n"
    );
    assert_eq!(output("gen plang --seed 7 --size 12", ""), "pkpMpzpPpipD\n");
    assert_eq!(output("gen cube --seed 7 --size 2", ""), "2\nN\n2\n3\n6\n");
    assert_ne!(output("gen vm --seed 7", ""), output("gen vm --seed 8", ""));
}

#[test]
fn files_and_wrong_calls() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(feed(command("gen cube -o a.in").current_dir(&folder), "").stdout, "");
    assert_eq!(fs::read_to_string(folder.path().join("a.in")).unwrap(), output("gen cube", ""));
    assert!(run("gen vm --shape runs-of-p", "").stderr.contains("it has random, limits, "));
    assert_eq!(run("gen cube --size 30001", "").status, 2);
}
