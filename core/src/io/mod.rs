//! Decoders over `embedded-io`: [`Driver`] for one input, and [`SerialServer`] for job after job.

mod buffers;
mod driver;
mod error;
mod serial;

pub use driver::Driver;
pub use error::RunError;
pub use serial::SerialServer;
