//! Tests of the real binary.

mod cases;
#[cfg(unix)]
mod docs;
mod encode;
mod files;
mod generate;
mod pipes;
#[cfg(target_os = "linux")]
mod send;
mod sets;
mod stress;
mod trace;
#[cfg(unix)]
mod unix;
mod validate;
#[cfg(target_os = "linux")]
mod verdicts;

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

/// The command, or a script that runs it in an emulator.
const DECIFRA: &str = match option_env!("DECIFRA_WRAPPER") {
    Some(wrapper) => wrapper,
    None => env!("CARGO_BIN_EXE_decifra"),
};

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: status.code().unwrap(), stdout: text(stdout), stderr: text(stderr) }
    }
}

/// `decifra` with the words of `arguments`, and pipes all round.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(DECIFRA);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    let writer = thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    // The write fails if the command ends without reading all of its input, which it may.
    _ = writer.join().unwrap();
    output.into()
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(arguments), input)
}

/// The output of a run that succeeds in silence.
#[track_caller]
fn output(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let Ran { status, stdout, stderr } = run(arguments, input);
    assert_eq!((status, &stderr[..]), (0, ""), "decifra {arguments}");
    stdout
}

/// Asserts that a run prints `stdout`, and then stops at a fault whose message starts as `message`.
#[track_caller]
fn fails(arguments: &str, input: impl AsRef<[u8]>, stdout: &str, message: &str) {
    let ran = run(arguments, input);
    assert_eq!((ran.status, &ran.stdout[..]), (1, stdout), "{}", ran.stderr);
    assert!(ran.stderr.starts_with(&format!("decifra: <stdin>:{message}")), "{}", ran.stderr);
}

/// Turns a hang into a failure.
fn without_hanging<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = channel();
    thread::spawn(move || sender.send(job()));
    receiver.recv_timeout(Duration::from_secs(60)).unwrap()
}
