//! What each system needs to run a solution, and to account for all that the solution starts.

#[cfg(unix)]
mod supervisor;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub use windows::{Family, Supervisor};
#[cfg(unix)]
pub use {supervisor::Supervisor, unix::Family};
