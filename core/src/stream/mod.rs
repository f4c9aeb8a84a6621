//! What all formats share on the way from a byte of input to a few bytes of output.
//!
//! ```text
//! byte -> normalise -> token -> a format's rules -> output
//! ```

pub mod normalise;
mod queue;
mod step;
pub mod token;
mod words;

pub use normalise::{CTRL_Z, Character, Characters, Normaliser, is_whitespace};
pub use queue::Queue;
pub use step::{Rules, Step, Stop, Stream};
pub use token::{LONGEST_WORD, Token};
pub use words::{Flow, TokenKind, WordRules};
