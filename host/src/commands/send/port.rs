//! The serial port.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use serial2::{IntoSettings, KeepSettings, SerialPort};

use crate::system::interrupt;

/// The most reads that wait to be taken. A device that floods the line then has to wait itself.
const MOST_WAITING: usize = 1024;

pub struct Port {
    port: SerialPort,
    pub baud: u32,
    /// A thread does the reading, since a read's time-out is too coarse to pace a job by.
    arrivals: Receiver<io::Result<Vec<u8>>>,
}

impl Port {
    pub fn open(path: &Path, baud: u32) -> io::Result<Self> {
        let port = claim(path, baud).map_err(|error| {
            let reason = match error.kind() {
                ErrorKind::NotFound => "is the board plugged in, and is that its port?",
                ErrorKind::PermissionDenied if cfg!(target_os = "linux") => {
                    "are you in the group that owns it, usually dialout?"
                }
                ErrorKind::PermissionDenied | ErrorKind::ResourceBusy | ErrorKind::WouldBlock => {
                    "is another program using it?"
                }
                _ => "is it a serial port, with that baud rate?",
            };
            io::Error::other(format!("cannot open it: {error}; {reason}"))
        })?;
        let (sender, arrivals) = sync_channel(MOST_WAITING);
        let reader = port.try_clone()?;
        thread::Builder::new().spawn(move || read(&reader, &sender))?;
        Ok(Self { port, baud, arrivals })
    }

    /// Waits for about the time of a byte, and adds what has come to `heard`. Returns true if
    /// anything has.
    pub fn listen(&self, heard: &mut Vec<u8>) -> io::Result<bool> {
        if interrupt::is_pending() {
            return Err(ErrorKind::Interrupted.into());
        }
        thread::sleep(self.time_of(1));
        let before = heard.len();
        for bytes in self.arrivals.try_iter().take(MOST_WAITING) {
            let bytes = bytes.map_err(explain)?;
            heard.try_reserve(bytes.len())?;
            heard.extend(bytes);
        }
        Ok(heard.len() > before)
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.port.write_all(bytes).map_err(explain)
    }

    /// A byte takes the time of ten bits, since it has a start bit and a stop bit too.
    pub fn time_of(&self, bytes: usize) -> Duration {
        Duration::from_secs(10 * bytes as u64) / self.baud
    }
}

/// Takes the lock that serial monitors take, and only then changes the port's settings.
fn claim(path: &Path, baud: u32) -> io::Result<SerialPort> {
    let mut port = SerialPort::open(path, KeepSettings)?;
    #[cfg(unix)]
    crate::system::streams::as_file(&port)?.try_lock()?;
    let mut settings = port.get_configuration()?;
    baud.apply_to_settings(&mut settings)?;
    // Without these, a Mac's port waits for a carrier that no board signals.
    #[cfg(unix)]
    {
        settings.as_termios_mut().c_cflag |= libc::CLOCAL | libc::CREAD;
    }
    port.set_configuration(&settings)?;
    port.set_write_timeout(Duration::from_secs(6))?;
    // Linux raises these two itself, and the Pico SDK is mute without DTR. Some ports have neither.
    // Windows' USB driver sends both to the device only when DTR is set, so that comes last.
    _ = port.set_rts(true);
    _ = port.set_dtr(true);
    Ok(port)
}

/// Passes on what comes, until the port fails or nobody listens any more.
fn read(port: &SerialPort, sender: &SyncSender<io::Result<Vec<u8>>>) {
    let mut room = [0; 1024];
    let error = loop {
        match port.read(&mut room) {
            Ok(0) => break ErrorKind::UnexpectedEof.into(),
            Ok(count) => {
                if sender.send(Ok(room[..count].into())).is_err() {
                    return;
                }
            }
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            Err(error) => break error,
        }
    };
    _ = sender.send(Err(error));
}

fn explain(error: io::Error) -> io::Error {
    io::Error::other(match error.kind() {
        // The port was ready, so someone else has been quicker.
        ErrorKind::WouldBlock => "another program is using it; close any serial monitor".into(),
        _ => format!("{error}; has the device stopped, or been unplugged?"),
    })
}
