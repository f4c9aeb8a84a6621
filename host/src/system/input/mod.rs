//! Reads a file or standard input.

mod faults;
mod feed;
mod file;
pub mod terminal;
mod utf16;

pub use feed::{BUFFER, Buffer, FeedError, Taken, check_rest, clean_bytes, feed, is_blank};
pub use file::Input;
