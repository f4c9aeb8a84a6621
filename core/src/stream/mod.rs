//! What all formats share on the way from a byte of input to a few bytes of output.
//!
//! ```text
//! byte -> normalise -> token -> a format's rules -> output
//! ```

pub mod normalise;
mod output;
mod step;
pub mod token;
mod words;

pub use normalise::{CTRL_Z, Character, Characters, Normaliser};
pub use output::Output;
pub use step::{Outcome, Rules, Step, Stream};
pub use token::{LONGEST_WORD, Token};
pub use words::{TokenKind, WordRules};
