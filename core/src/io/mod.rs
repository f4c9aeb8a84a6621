//! Drives a decoder from an `embedded-io` reader to a writer.

#[cfg(feature = "async")]
mod asynch;
mod blocking;
mod driver;
mod error;

pub use driver::Driver;
pub use error::RunError;
