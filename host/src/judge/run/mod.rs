//! Gives someone's program its input and takes its output as a judge does: in files.
//!
//! The `runner` asks the `supervisor` to run a `program`. `watch` then measures the `family` of all
//! its processes with a `meter`, holds them to their `limits`, and replies with a `summary`. A program
//! that is not the user's own command runs in `isolation`, and `confine` has the system enforce that.

#[cfg_attr(target_os = "linux", path = "confine/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "confine/other.rs")]
mod confine;
mod diagnosis;
#[cfg_attr(unix, path = "unix/family.rs")]
#[cfg_attr(windows, path = "windows/family.rs")]
mod family;
mod isolation;
mod limits;
mod meter;
#[cfg_attr(target_os = "linux", path = "process/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "process/other.rs")]
mod process;
mod program;
mod runner;
#[cfg(unix)]
#[path = "unix/stack.rs"]
mod stack;
mod summary;
#[cfg_attr(unix, path = "unix/supervisor.rs")]
#[cfg_attr(windows, path = "windows/supervisor.rs")]
mod supervisor;
mod watch;

pub use confine::can_confine_writes;
pub use diagnosis::check_script;
pub use isolation::Isolation;
pub use limits::Limits;
pub use program::Program;
pub use runner::{Run, Runner};
pub use summary::{Ending, Usage};
