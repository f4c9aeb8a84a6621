//! A fault in the input: what is recorded of it, and how it is put into words.

mod error;
mod excerpt;
mod explain;
mod quote;

pub(crate) use error::Expected;
pub use error::{Error, ErrorKind, Field};
