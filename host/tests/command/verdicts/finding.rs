//! `stress` finds each planted fault and makes its input small, and passes what a judge would.

use std::fs;

use super::{caught, passes, stress};

fn words(input: &str) -> usize {
    input.split_whitespace().count()
}

#[test]
fn right_solutions_pass_whatever_their_line_ends() {
    for (format, script) in [
        ("vm", "\"$SOLUTION\" vm"),
        ("plang", "\"$SOLUTION\" plang; echo"),
        ("cube --walk parallel", "\"$DECIFRA\" --walk parallel"),
    ] {
        let (ran, _) = stress(&format!("{format} --runs 40 --time-limit 60"), script);
        assert!(
            ran.status == 0 && ran.stdout.starts_with("no fault found in 40 runs\n"),
            "{ran:?}"
        );
        assert_eq!(ran.stdout.contains("was ignored"), !format.contains("cube"));
    }
}

#[test]
fn simple_vm_faults_shrink_to_20_words() {
    for fault in ["no-clearing", "last-cell"] {
        let input = caught(
            "vm",
            &format!("\"$SOLUTION\" vm {fault}"),
            "wrong answer: the output first differs at line",
        );
        assert!(words(&input) <= 20, "{input}");
    }
}

#[test]
fn a_fault_that_needs_a_large_sum_shrinks_to_200_words() {
    let input = caught("vm", "\"$SOLUTION\" vm short-cells", "wrong answer");
    assert!(words(&input) <= 200, "{input}");
}

#[test]
fn plang_faults() {
    assert_eq!(caught("plang", "\"$SOLUTION\" plang drops-p", "wrong answer"), "pp\n");
    let (ran, input) = stress("plang --runs 16 --time-limit 0.5", "reads-3000-bytes.sh");
    assert!(ran.status == 1 && (3000..3100).contains(&input.len()), "{ran:?}");
    assert!(ran.stdout.contains(" passes and --size "), "{ran:?}");
}

#[test]
fn cube_faults() {
    let input = caught("cube", "cube-ten-digits.sh", "wrong answer");
    assert_eq!(input.lines().count(), 4, "{input}");
}

#[test]
fn a_count_of_messages_that_wraps_at_256_is_caught() {
    let (ran, _) = stress("vm --shape stale-cells --runs 1", "\"$SOLUTION\" vm stamps");
    assert!(ran.verdict().starts_with("wrong answer"), "{ran:?}");
}

#[test]
fn no_input_has_more_than_500_messages() {
    for shape in ["stale-cells", "tiny-messages"] {
        passes(&format!("vm --shape {shape} --runs 8"), "vm-500-messages.sh");
    }
}

#[test]
fn crashes_floods_and_deaf_solutions() {
    caught("vm", "echo oops >&2; kill -SEGV $$", "crashed (signal: 11");
    assert!(stress("vm", "echo oops >&2; exit 3").0.stdout.ends_with("standard error:\noops\n"));
    caught("plang", "yes", "printing far too much");
    caught("plang --time-limit 0.3", "yes >&2", "processor time (--time-limit)");
    caught("cube", "exec <&-", "freopen");
    let (ran, _) = stress("cube", "seq 5000 >&2; echo THE CAUSE >&2; exit 1");
    assert!(ran.stdout.ends_with("\n5000\nTHE CAUSE\n"), "{ran:?}");
}

#[test]
fn what_a_judge_allows_passes() {
    passes("plang --runs 4", "[ -f /dev/stdin ] && \"$SOLUTION\" plang");
    passes("plang --runs 3 --memory-limit 64", "\"$SOLUTION\" plang deep-stack");
    passes("plang --runs 3 --memory-limit 64", "\"$SOLUTION\" plang reserves-memory");
    passes("plang --runs 1 --time-limit 0.3", "sleep 0.8; \"$SOLUTION\" plang");
    passes("plang --runs 3 --time-limit 0.3", "slow-at-first.sh");
    passes("cube --runs 3", "sleep 99 & \"$DECIFRA\"");
}

#[test]
fn what_a_judge_refuses_fails() {
    caught("plang --memory-limit 64", "\"$SOLUTION\" plang eats-memory", "more than 64 MiB");
    let (ran, _) = stress("plang", "wrong-at-first.sh");
    assert!(ran.status == 1 && ran.stderr.contains("did not recur"), "{ran:?}");
}

#[test]
fn a_wrong_answer_is_shown_at_its_place() {
    let (ran, _) = stress("plang --runs 16", "wrong-at-column-251.sh");
    assert!(ran.stderr.contains("at line 1, column 251"), "{ran:?}");
    let excerpt = ran.stdout.lines().last().unwrap().strip_prefix("(from column 215) ...").unwrap();
    assert_eq!(excerpt.find('#'), Some(36));
    let (ran, _) = stress("plang", "printf '\\357\\273\\277'; \"$SOLUTION\" plang");
    assert!(ran.stdout.contains("output:\n\\u{feff}"), "{ran:?}");
}

#[test]
fn own_inputs_of_each_format_shrink() {
    let folder = tempfile::tempdir().unwrap();
    for (format, fault, text, most_words) in [
        ("vm", "no-clearing", "3 0 x 18 7 18 5 9 3 42 1 0 6 42 7 42 5 0 99 0", 11),
        ("plang", "drops-p", "pa pb\r\npcpp pd", 1),
    ] {
        let path = folder.path().join(format);
        fs::write(&path, text).unwrap();
        let arguments = format!("{format} --input {}", path.display());
        let input = caught(&arguments, &format!("\"$SOLUTION\" {format} {fault}"), "wrong answer");
        assert!(words(&input) <= most_words, "{input}");
    }
}
