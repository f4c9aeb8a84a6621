//! A verdict names a cause when it has the evidence, and only then.

use super::{caught, fixture, in_folder, passes, stress};

#[test]
fn a_failure_did_not_recur_only_if_the_same_input_passed() {
    for (first, later, verdict) in [
        ("sleep 9", "echo no", "wrong answer"),
        ("$SOLUTION plang eats-memory", "exit 3", "crashed"),
        ("echo no", "exit 3", "crashed"),
    ] {
        let script = format!("first-and-later.sh '{first}' '{later}'");
        let (ran, input) = stress("plang --time-limit 0.3 --memory-limit 16", &script);
        assert!(ran.verdict().contains(verdict) && !ran.stderr.contains("recur"), "{ran:?}");
        assert_eq!(input.len(), 3, "it was not shrunk");
    }
    let (ran, _) = stress("plang --time-limit 0.3", "slow-then-wrong-then-right.sh");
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
    let source = fixture("solution.c").display().to_string();
    let ran = in_folder(&format!(
        "cc -O2 -g -fsanitize=address,undefined '{source}' -o checked
        try() {{ $DECIFRA stress plang --input /dev/null \"$@\" 2>&1; echo ===; }}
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
    caught("plang", script, "crash: the sanitizer's finding counts as a crash");
}

#[test]
fn only_one_slow_start_is_forgiven() {
    let (ran, _) = stress("plang --time-limit 0.1", "loops-every-other-run.sh");
    assert!(ran.stdout.starts_with("Run 2 ") && ran.verdict().starts_with("time-out"), "{ran:?}");
}

#[test]
fn a_rust_panic_is_given_with_its_cause() {
    caught("plang", "panics-as-rust.sh", "THE CAUSE");
}
