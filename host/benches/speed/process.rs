//! Runs and times whole processes.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const DECIFRA: &str = env!("CARGO_BIN_EXE_decifra");
pub const YARDSTICK: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/yardstick");

pub fn build_yardstick() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/yardstick.c");
    let built = Command::new("cc")
        .args(["-O3", "-march=native", "-fno-math-errno", source, "-lm", "-o", YARDSTICK])
        .status();
    assert!(
        built.is_ok_and(|status| status.success()),
        "the yardstick needs Linux, a C compiler and AVX2"
    );
}

/// An input in memory and in the page cache.
pub struct Input {
    pub bytes: Vec<u8>,
    file: File,
}

impl Input {
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut file = tempfile::tempfile_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        file.write_all(&bytes).unwrap();
        Self { bytes, file }
    }

    fn command(&self, program: &str, format: &str) -> Command {
        (&self.file).rewind().unwrap();
        let mut command = Command::new(program);
        command.arg(format).stdin(self.file.try_clone().unwrap()).stdout(Stdio::null());
        command
    }

    pub fn output(&self, program: &str, format: &str) -> Vec<u8> {
        self.command(program, format).stdout(Stdio::piped()).output().unwrap().stdout
    }

    pub fn seconds(&self, program: &str, format: &str) -> f64 {
        let mut command = self.command(program, format);
        seconds(|| assert!(command.status().unwrap().success()))
    }

    /// The seconds of `cat | decifra`.
    pub fn piped_seconds(&self, format: &str) -> f64 {
        seconds(|| {
            let mut cat = self.command("cat", "-").stdout(Stdio::piped()).spawn().unwrap();
            let decifra = Command::new(DECIFRA)
                .arg(format)
                .stdin(cat.stdout.take().unwrap())
                .stdout(Stdio::null())
                .status();
            assert!(decifra.unwrap().success() && cat.wait().unwrap().success());
        })
    }

    pub fn peak_mib(&self, format: &str) -> f64 {
        let mut child = self.command(DECIFRA, format).stdin(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        // The peak can be read only while the process lives, so the last word waits.
        let (most, last) = self.bytes.split_at(self.bytes.len() - 2);
        pipe.write_all(most).unwrap();
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
        pipe.write_all(last).unwrap();
        drop(pipe);
        assert!(child.wait().unwrap().success());
        kib.parse::<f64>().unwrap() / 1024.0
    }
}

pub fn seconds(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}

/// The median of each figure over `turns`. Noise hits the figures of one turn alike.
pub fn medians<const N: usize>(turns: usize, mut turn: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut turns: Vec<_> = (0..turns).map(|_| turn()).collect();
    std::array::from_fn(|figure| {
        turns.sort_by(|one, other| one[figure].total_cmp(&other[figure]));
        turns[turns.len() / 2][figure]
    })
}

/// Prints the head of a table.
pub fn head(titles: &[&str]) {
    println!("| {} |\n|---{}|", titles.join(" | "), "|--:".repeat(titles.len() - 1));
}
