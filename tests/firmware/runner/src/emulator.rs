//! A board in QEMU, with its UART and its log.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use defmt_decoder::{DecodeError, Table};
use tempfile::{NamedTempFile, TempDir};

use crate::build::{Board, build_command};

/// How long a board may take to log.
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub struct Emulator {
    qemu: Child,
    sockets: TempDir,
    /// The pseudo-terminal of the board's UART.
    pub port: PathBuf,
    /// While no one has it open, QEMU looks at it only once a second.
    _open: File,
    log: Receiver<String>,
}

impl Emulator {
    /// Boots `image` and returns it with its first log line. Bytes sent before that would be lost.
    pub fn boot(board: Board, image: &Path, arguments: &[&str]) -> Result<(Self, String)> {
        let mut image = fs::read(image)?;
        let table = Table::parse(&image)?;
        let sockets = TempDir::new()?;
        drop_empty_segments(&mut image);
        fs::write(sockets.path().join("image"), image)?;
        let mut qemu = Command::new(board.qemu[0]);
        if board.name == "mps2-an385" {
            // An emulator's RAM starts as zeros, but real external RAM holds anything.
            fs::write(sockets.path().join("junk"), vec![0xA5; 5 << 20])?;
            qemu.args(["-device", "loader,file=junk,addr=0x21000000"]);
        }
        let mut qemu = qemu
            .args(&board.qemu[1..])
            .args(["-display", "none", "-serial", "pty", "-monitor", "unix:monitor,server,nowait"])
            .args(["-semihosting-config", "enable=on,target=native", "-kernel", "image"])
            .args(arguments)
            .current_dir(&sockets)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", board.qemu[0]))?;
        let mut stdout = BufReader::new(qemu.stdout.take().context("no pipe")?);
        let mut notice = String::new();
        stdout.read_line(&mut notice)?;
        let port =
            notice.split(' ').find(|word| word.starts_with("/dev/")).context("no terminal")?;
        let _open = File::open(port)?;
        let (sender, log) = channel();
        thread::spawn(move || read_log(stdout, table, &sender));
        let first = log
            .recv_timeout(TIME_LIMIT)
            .inspect_err(|_| _ = qemu.kill())
            .context("the board did not start")?;
        Ok((Self { qemu, sockets, port: port.into(), _open, log }, first))
    }

    pub fn next_log_line(&self) -> Result<String> {
        self.log.recv_timeout(TIME_LIMIT).context("the board logged nothing")
    }

    /// The last line that the board logs before it falls silent.
    pub fn last_log_line(&self) -> Option<String> {
        std::iter::from_fn(|| self.log.recv_timeout(Duration::from_millis(300)).ok()).last()
    }

    /// `decifra send`, to this board.
    pub fn send(&self) -> Result<Command> {
        static COMMAND: OnceLock<PathBuf> = OnceLock::new();
        if COMMAND.get().is_none() {
            _ = COMMAND.set(build_command()?);
        }
        let mut send = Command::new(COMMAND.wait());
        send.arg("send").arg(&self.port);
        Ok(send)
    }

    /// Boots the Arm C board with a `header` and `text` at the start of its RAM, and with a timer
    /// that counts instructions. Returns the figures that it logs.
    pub fn trial<const N: usize>(
        image: &Path,
        header: &[u32],
        text: &[u8],
    ) -> Result<(Self, [u32; N])> {
        let mut trial = NamedTempFile::new()?;
        header.iter().try_for_each(|word| trial.write_all(&word.to_le_bytes()))?;
        trial.write_all(text)?;
        let loader = format!("loader,file={},addr=0x20000000,force-raw=on", trial.path().display());
        let board = Board::named("mps2-an385-c").context("no such board")?;
        let (emulator, log) =
            Self::boot(board, image, &["-icount", "shift=3", "-device", &loader])?;
        let figures: Vec<u32> = log.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        Ok((emulator, figures[..].try_into().context(log)?))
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
fn read_log(
    stdout: BufReader<ChildStdout>,
    table: Option<Table>,
    lines: &Sender<String>,
) -> Result<()> {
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
