//! A board in QEMU, with its UART and its log.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use defmt_decoder::{DecodeError, Table};
use tempfile::TempDir;

use crate::Board;

const CTRL_Z: u8 = 0x1A;
/// How long a board may go without taking a byte, sending one or logging.
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub struct Emulator {
    qemu: Child,
    sockets: TempDir,
    uart: UnixStream,
    log: Receiver<String>,
}

/// The answer to one job.
pub struct Reply {
    pub output: Vec<u8>,
    /// The job's line in the log, with its level first.
    pub log: String,
}

impl Emulator {
    /// Boots `image` and returns it with its first log line. Bytes sent before that would be lost.
    pub fn boot(board: Board, image: &Path, arguments: &[&str]) -> Result<(Self, String)> {
        let mut image = fs::read(image)?;
        let table = Table::parse(&image)?;
        let sockets = TempDir::new()?;
        drop_empty_segments(&mut image);
        fs::write(sockets.path().join("image"), image)?;
        let listener = UnixListener::bind(sockets.path().join("uart"))?;
        let mut qemu = Command::new(board.qemu[0]);
        if board.name == "mps2-an385" {
            // An emulator's RAM starts as zeros, but real external RAM holds anything.
            fs::write(sockets.path().join("junk"), vec![0xA5; 5 << 20])?;
            qemu.args(["-device", "loader,file=junk,addr=0x21000000"]);
        }
        let mut qemu = qemu
            .args(&board.qemu[1..])
            .args([
                "-display",
                "none",
                "-serial",
                "unix:uart",
                "-monitor",
                "unix:monitor,server,nowait",
            ])
            .args(["-semihosting-config", "enable=on,target=native", "-kernel", "image"])
            .args(arguments)
            .current_dir(&sockets)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", board.qemu[0]))?;
        let (stdout, (sender, log)) = (qemu.stdout.take().context("no pipe")?, channel());
        thread::spawn(move || read_log(stdout, table, &sender));
        let first = log
            .recv_timeout(TIME_LIMIT)
            .inspect_err(|_| _ = qemu.kill())
            .context("the board did not start")?;
        Ok((Self { qemu, sockets, uart: listener.accept()?.0, log }, first))
    }

    pub fn next_log_line(&self) -> Result<String> {
        self.log.recv_timeout(TIME_LIMIT).context("the board logged nothing")
    }

    /// Sends a format's letter and the input up to any Ctrl-Z, and waits for the answer.
    pub fn job(&mut self, letter: u8, input: &[u8]) -> Result<Reply> {
        let input = input.split(|&byte| byte == CTRL_Z).next().unwrap_or_default();
        // Some jobs print nothing until they end, and the slowest UART carries 25 KB a second.
        self.uart
            .set_read_timeout(Some(TIME_LIMIT + Duration::from_millis(input.len() as u64 / 5)))?;
        let (mut uart, job) = (self.uart.try_clone()?, [&[letter], input, &[CTRL_Z]].concat());
        thread::spawn(move || uart.write_all(&job));
        let mut output = Vec::new();
        BufReader::new(&self.uart)
            .read_until(CTRL_Z, &mut output)
            .context("the board ran out of time")?;
        ensure!(output.pop() == Some(CTRL_Z), "the emulator stopped");
        Ok(Reply { output, log: self.next_log_line()? })
    }

    /// The UART itself, for a sender that breaks the rules.
    pub fn uart(&self) -> &UnixStream {
        &self.uart
    }

    /// Stops the board, and returns a range of its memory.
    pub fn into_memory(mut self, start: u32, size: u32) -> Result<Vec<u8>> {
        let mut monitor = UnixStream::connect(self.sockets.path().join("monitor"))?;
        writeln!(monitor, "memsave {start} {size} memory\nquit")?;
        self.qemu.wait()?;
        Ok(fs::read(self.sockets.path().join("memory"))?)
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        _ = self.qemu.kill();
        _ = self.qemu.wait();
    }
}

/// QEMU zeroes the RAM of segments that have no bytes in the file, which no real loader does.
fn drop_empty_segments(elf: &mut [u8]) {
    // In a 32-bit ELF file: where the table of segments is, how many there are, and their size.
    let table = u32::from_le_bytes([elf[28], elf[29], elf[30], elf[31]]) as usize;
    let count = usize::from(elf[44]);
    for segment in elf[table..].as_chunks_mut::<32>().0.iter_mut().take(count) {
        let (kind, size_in_file) = (0..4, 16..20);
        if segment[size_in_file] == [0; 4] {
            segment[kind].fill(0);
        }
    }
}

/// Turns semihosting output into lines: defmt frames if the image has a table, or else plain text.
fn read_log(stdout: ChildStdout, table: Option<Table>, lines: &Sender<String>) -> Result<()> {
    let stdout = BufReader::new(stdout);
    let Some(table) = table else {
        return stdout.lines().try_for_each(|line| Ok(lines.send(line?)?));
    };
    let mut frames = table.new_stream_decoder();
    for byte in stdout.bytes() {
        frames.received(&[byte?]);
        match frames.decode() {
            Ok(frame) => {
                let level = frame.level().map_or("", |level| level.as_str()).to_uppercase();
                lines.send(format!("{level} {}", frame.display_message()))?;
            }
            Err(DecodeError::UnexpectedEof) => {}
            Err(malformed) => lines.send(format!("ERROR {malformed}"))?,
        }
    }
    Ok(())
}
