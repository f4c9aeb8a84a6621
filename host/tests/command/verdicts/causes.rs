//! A verdict names a cause when it has the evidence, and only then.

use super::{caught, in_folder, passes, stress};

#[test]
fn a_space_with_no_p_is_named_only_if_nothing_else_is_wrong() {
    for (script, verdict) in [
        ("sed 's/.\\(.\\)/p\\1/g' | $DECIFRA", "space with no p: "),
        ("grep -v '[^p] ' | grep -v '^ ' | $DECIFRA | grep .", "space with no p: "),
        ("$DECIFRA | tr m n", "wrong answer: "),
    ] {
        let ran = in_folder(&format!(
            "echo 'pBpv pzph' >in; cat >solution <<'END'\n{script}\nEND
            $DECIFRA stress plang --input in -- sh solution"
        ));
        assert!(ran.verdict().starts_with(verdict), "{ran:?}");
    }
}

#[test]
fn a_slow_start_is_no_reading() {
    let ran = in_folder(
        "echo 'pBpv pzph' >in; $DECIFRA stress plang --input in --time-limit 0.2 -- \
            sh -c 'mkdir warm 2>&- && sleep 9; $DECIFRA'",
    );
    assert!(ran.status == 0 && ran.stdout.contains("timed out once"), "{ran:?}");
}

#[test]
fn a_failure_did_not_recur_only_if_the_same_input_passed() {
    for (first, later, verdict) in [
        ("sleep 9", "echo no", "wrong answer"),
        ("$SOLUTION plang eats-memory", "exit 3", "crashed"),
        ("echo no", "exit 3", "crashed"),
    ] {
        let script = format!("if mkdir warm 2>&-; then {first}; else {later}; fi");
        let (ran, input) = stress("plang --time-limit 0.3 --memory-limit 16", &script);
        assert!(ran.verdict().contains(verdict) && !ran.stderr.contains("recur"), "{ran:?}");
        assert_eq!(input.len(), 3, "it was not shrunk");
    }
    let script = "echo >>runs; case $(grep -c '' runs) in 1) sleep 9;; 2) echo no;; esac; $DECIFRA";
    let (ran, _) = stress("plang --time-limit 0.3", script);
    assert!(
        ran.verdict().contains("wrong answer") && ran.stderr.contains("did not recur"),
        "{ran:?}"
    );
}

#[test]
fn endless_recursion_is_a_stack_overflow() {
    let on_threads = [(64, "recurses-on-a-thread"), (64, "lingers-on-a-thread")];
    for (limit, fault) in [[(256, "recurses"), (16, "recurses")], on_threads].concat() {
        let arguments = format!("plang --input /dev/null --memory-limit {limit}");
        let (ran, _) = stress(&arguments, &format!("$SOLUTION plang {fault}"));
        assert!(ran.verdict().starts_with("stack overflow: "), "{ran:?}");
    }
    passes("plang --runs 1 --memory-limit 20", "$SOLUTION plang deep-stack");
    let script = "$SOLUTION plang briefly-large; kill -SEGV $$";
    caught("plang --memory-limit 16", script, "too much memory");
}

#[test]
fn a_sanitizer_keeps_its_report_and_is_blamed_for_its_cost() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/solution.c");
    let ran = in_folder(&format!(
        "cc -O2 -g -fsanitize=address,undefined '{source}' -o checked
        try() {{ $DECIFRA stress plang --input /dev/null \"$@\" 2>&1 >/dev/null; echo ===; }}
        try --memory-limit 256 -- ./checked plang recurses
        try --time-limit 0.1 -- ./checked plang spins
        try --memory-limit 64 -- sh -c './checked plang eats-memory'
        try --time-limit 0.1 -- $SOLUTION plang spins"
    ));
    let [deep, slow, large, plain, _] = ran.stdout.split("===").collect::<Vec<_>>()[..] else {
        panic!("{ran:?}")
    };
    assert!(deep.contains("ran out of stack"), "{deep}");
    assert!(deep.contains("AddressSanitizer: stack-overflow"), "{deep}");
    assert!(slow.contains("sanitizer, which slows") && large.contains("uses more memory"));
    assert!(plain.contains("--time-limit") && !plain.contains("sanitizer"), "{plain}");
}

#[test]
fn a_second_thread_in_the_queue_for_a_processor_is_not_waiting() {
    // The solution gets about a hundredth of one processor, and needs some seconds for its 50 ms.
    let ran = in_folder(
        "cpu=$(awk -F '[^0-9]+' '/Cpus_allowed_list/ { print $2 }' /proc/self/status)
        taskset -c $cpu timeout 60 sh -c 'while :; do :; done' & hog=$!
        $DECIFRA stress plang --input /dev/null --time-limit 0.1 -- \
            taskset -c $cpu $SOLUTION plang works-on-a-thread
        kill $hog",
    );
    assert!(ran.stdout.starts_with("no fault found") && !ran.stdout.contains("timed"), "{ran:?}");
}

#[test]
fn a_sanitizers_finding_is_a_failure_whatever_the_status() {
    let script = "echo 'a.c:1:2: runtime error: signed integer overflow' >&2; $DECIFRA";
    caught("plang", script, "crash: the solution crashed (by a sanitizer's finding): a.c:1:2: ");
}

#[test]
fn only_one_slow_start_is_forgiven() {
    let script = "rmdir cold 2>&- && exec $DECIFRA; mkdir cold; while :; do :; done";
    let (ran, _) = stress("plang --time-limit 0.1", script);
    assert!(ran.stdout.starts_with("Run 2 ") && ran.verdict().starts_with("time-out"), "{ran:?}");
}

#[test]
fn a_search_goes_on_under_another_reading() {
    let script = "$DECIFRA --walk parallel | sed -E 's/[0-9]{13,}/0/'";
    let (ran, _) = stress("cube", script);
    assert!(ran.verdict().starts_with("wrong answer"), "{ran:?}");
    assert_eq!((ran.stdout + &ran.stderr).matches("pass --walk parallel").count(), 1);
}

#[test]
fn a_rust_panic_is_given_with_its_cause() {
    let panic = "thread 'main' panicked at a.rs:1:9:\nTHE CAUSE\nnote: run with `RUST_BACKTRACE=1`";
    let script = format!("cat >&2 <<'END'\n{panic}\nEND\nexit 101");
    caught("plang", &script, "THE CAUSE");
}
