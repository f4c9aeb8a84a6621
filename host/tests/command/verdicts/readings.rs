//! One reading of the statement holds for a whole mark.

use super::{Folder, assert_rows, caught, stress};
use crate::{DECIFRA, Ran, feed, output};

/// The walks differ on each of these.
const NUMBERS: &str = "4\nN\n1\n4\n";
const COORDINATES: &str = "4\nC\n1\n3 1 1\n";

/// A set of `cube` with these `inputs`.
fn with_cubes(inputs: &[&str]) -> Folder {
    let folder = Folder::new();
    for (number, input) in inputs.iter().enumerate() {
        folder.put(&format!("set/{number}.in"), input);
    }
    folder
}

/// Writes the solution `a.c` with these walks, and runs the command.
fn run_with_walks(folder: &Folder, arguments: &str, in_mode_n: &str, in_mode_c: &str) -> Ran {
    let macros = [("DECIFRA", DECIFRA), ("N_WALK", in_mode_n), ("C_WALK", in_mode_c)];
    let macros = macros.map(|(name, text)| format!("#define {name} {text:?}\n")).concat();
    folder.put_source("a.c", "cube-walks.c");
    folder.put("a.c", macros + &folder.read("a.c"));
    folder.run(arguments)
}

#[test]
fn a_solution_that_mixes_the_walks_gets_the_better_one_in_any_order() {
    for inputs in [[NUMBERS, COORDINATES, COORDINATES], [COORDINATES, COORDINATES, NUMBERS]] {
        let folder = with_cubes(&inputs);
        for (in_mode_n, in_mode_c) in [("zigzag", "parallel"), ("parallel", "zigzag")] {
            let ran = run_with_walks(&folder, "mark cube --set set a.c", in_mode_n, in_mode_c);
            assert_rows(&ran, &["a.c 2 of 3 wrong answer …"]);
            let ran = run_with_walks(&folder, "stress cube --set set a.c", in_mode_n, in_mode_c);
            assert_eq!(ran.stdout.matches(".in  wrong answer").count(), 1, "{ran:?}");
        }
    }
    let ran = run_with_walks(&with_cubes(&[]), "stress cube a.c", "zigzag", "parallel");
    assert!(ran.verdict().starts_with("wrong answer"), "{ran:?}");
}

#[test]
fn a_walk_that_is_named_is_the_only_one_that_passes() {
    let folder = with_cubes(&[NUMBERS, COORDINATES]);
    for (option, row) in [
        ("", "a.c 2 of 2 other walk 2 other walk"),
        ("--walk zigzag", "a.c - of 2 wrong answer …"),
        ("--walk parallel", "a.c 2 of 2 right"),
    ] {
        let arguments = format!("mark cube --set set {option} a.c");
        assert_rows(&run_with_walks(&folder, &arguments, "parallel", "parallel"), &[row]);
    }
}

#[test]
fn answers_in_the_parallel_walk_choose_it() {
    let folder = with_cubes(&[NUMBERS, COORDINATES]);
    folder.put("set/1.out", output("cube --walk parallel", COORDINATES));
    for (walk, row) in [("parallel", "a.c 2 of 2 right"), ("zigzag", "a.c - of 2 wrong answer …")]
    {
        let ran = run_with_walks(&folder, "mark cube --set set a.c", walk, walk);
        assert_rows(&ran, &[row]);
        assert!(ran.stderr.contains("answers follow the parallel walk"), "{ran:?}");
    }
    assert_eq!(
        run_with_walks(&folder, "stress cube --set set a.c", "parallel", "parallel").status,
        0
    );
    let named = "stress cube --walk zigzag --set set a.c";
    assert_eq!(run_with_walks(&folder, named, "zigzag", "zigzag").status, 0);

    folder.put("set/0.out", output("cube", NUMBERS));
    let ran = run_with_walks(&folder, "mark cube --set set a.c", "zigzag", "zigzag");
    assert_rows(&ran, &["a.c 2 of 2 right"]);
    assert!(ran.stderr.contains("choose neither"), "{ran:?}");
}

#[test]
fn a_stored_answer_may_be_spaced_freely_but_not_inside_a_number() {
    let folder = with_cubes(&["4\nC\n2\n4 4 1\n1 1 1\n"]);
    for (answer, status) in [
        ("4 x 4 x 4 (4, 4, 1) corresponde a 16(1,1,1)corresponde a 1", 0),
        ("4x4x4\n(4,4,1) corresponde a 1 6\n(1,1,1) corresponde a 1\n", 2),
        ("4x4x4\n(4,4,1) corresponde a 1\n6\n(1,1,1) corresponde a 1\n", 2),
    ] {
        folder.put("set/0.out", answer);
        let ran = run_with_walks(&folder, "stress cube --set set a.c", "zigzag", "zigzag");
        assert_eq!(ran.status, status, "{ran:?}");
    }
}

#[test]
fn a_difference_of_zero_may_print_only_a_space_or_nothing() {
    for fault in ["zero-is-space", "zero-is-nothing"] {
        let input = caught("vm", &format!("\"$SOLUTION\" vm {fault}"), "other zero");
        assert_eq!(input, "3\n42 1 0\n0\n");
    }
    caught("vm", "\"$SOLUTION\" vm zero-is-junk", "wrong answer");
    // Stale cells can print a space for a difference of 0 too.
    caught("vm --seed 5", "\"$SOLUTION\" vm no-clearing", "wrong answer");
}

#[test]
fn another_reading_is_first_called_no_fault() {
    let (ran, _) = stress("cube", "\"$DECIFRA\" cube --walk parallel");
    assert!(ran.stdout.starts_with("This is no fault of the program"), "{ran:?}");
    assert!(ran.status == 1 && ran.stderr.contains("pass --walk parallel"), "{ran:?}");
    assert!(!ran.stdout.contains("fail") && !ran.stderr.contains("fail"), "{ran:?}");
}

#[test]
fn a_search_goes_on_under_another_reading() {
    let (ran, _) = stress("cube", "cube-parallel-and-wrong.sh");
    assert!(ran.verdict().starts_with("wrong answer"), "{ran:?}");
    assert_eq!((ran.stdout + &ran.stderr).matches("pass --walk parallel").count(), 1);
}

#[test]
fn a_space_with_no_p_is_named_only_if_nothing_else_is_wrong() {
    let folder = Folder::new();
    folder.put("in", "pBpv pzph\n");
    for (script, verdict) in [
        ("takes-all-for-pairs.sh", "space with no p: "),
        ("crashes-on-bare-space.sh", "space with no p: "),
        ("\"$DECIFRA\" | tr m n", "wrong answer: "),
    ] {
        let ran = feed(folder.command("stress plang --input in -- sh -c").arg(script), "");
        assert!(ran.verdict().starts_with(verdict), "{ran:?}");
    }
    let ran = folder.run("stress plang --input in --time-limit 0.2 -- slow-at-first.sh");
    assert!(ran.status == 0 && ran.stdout.contains("timed out once"), "it is no reading: {ran:?}");
}
