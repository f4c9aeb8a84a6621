//! Why a driver or a server stopped early.

use core::fmt;

use crate::fault::Error;

/// Why [`Driver::run`](super::Driver::run) or [`SerialServer::serve`](super::SerialServer::serve)
/// stopped early. `R` and `W` are the reader's and the writer's errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RunError<R, W> {
    /// A driver's input is faulty. Everything before the fault was written and flushed.
    Fault(Error),
    /// A read failed.
    Read(R),
    /// A write or a flush failed.
    Write(W),
    /// The writer took no bytes. Some do that when they are busy.
    WriteZero,
    /// A server's reader gave no bytes. Its input has ended, or, with some UARTs, nothing has come yet.
    ReadZero,
    /// An earlier read failed, so bytes of a driver's input may be missing.
    Lost,
}

impl<R: fmt::Display, W: fmt::Display> fmt::Display for RunError<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read: {error}"),
            Self::Write(error) => write!(f, "cannot write: {error}"),
            Self::WriteZero => f.write_str("cannot write: no bytes were taken"),
            Self::ReadZero => f.write_str("cannot read: no bytes came"),
            Self::Lost => f.write_str("cannot go on: an earlier read failed"),
        }
    }
}

impl<R: core::error::Error, W: core::error::Error> core::error::Error for RunError<R, W> {}
