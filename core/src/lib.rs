//! Streaming decoders for three formats from Portuguese-language programming judges.
//! They need no heap and never panic.
//!
//! Bytes in, bytes out:
//!
//! ```
//! use decifra_core::{Decoder, plang::Plang};
//!
//! let text = Plang::new().bytes(*b"pBpv\n");
//! assert!(text.eq(b"Oi\n".map(Ok)));
//! ```
//!
//! To the decoder, `None` from that iterator is the end of the input. A receive queue that is
//! merely empty belongs on the slice interface, [`Decoder::decode`].
//!
//! # Formats
//!
//! | decoder | input |
//! |---|---|
//! | [`vm::Vm`] | messages that are programs for a machine with 10⁶ cells |
//! | [`plang::Plang`] | the P language with ROT13 |
//! | [`cube::Cube`] | the diagonal numbering of a cube |
//! | [`Auto`] | any of the three |
//!
//! [`Format::tell`] tells them apart by their first words. All three accept a UTF-8 byte order
//! mark, LF, CRLF or CR line ends and no-break spaces, and stop at [`CTRL_Z`]. [`CleanBytes`]
//! reads any text in that way.
//!
//! # Interfaces
//!
//! Each decoder is a state machine that does no I/O. Drive it in the way that suits the caller:
//!
//! | the caller has | use |
//! |---|---|
//! | an iterator of bytes | [`Decoder::bytes`] |
//! | slices of any size | [`Decoder::decode`] and [`Decoder::finish`] |
//! | an `embedded-io` reader and writer, blocking or async | [`io::Driver`] |
//!
//! Faulty input gives an [`Error`] with its line and column, after all that was decoded before it.
//!
//! # Features
//!
//! None is on by default, and any may be combined.
//!
//! | feature | adds |
//! |---|---|
//! | `async` | the `embedded-io-async` methods of [`io::Driver`] |
//! | `defmt` | `defmt::Format` on every public type |
//! | `simd` | a vector fast path with the same results; it needs `std` to ask what the processor has |

#![no_std]
#![cfg_attr(not(test), warn(clippy::expect_used, clippy::panic, clippy::unwrap_used))]
#![cfg_attr(
    not(feature = "simd"),
    allow(dead_code, reason = "the rules have methods that only the vector path calls")
)]

pub mod cube;
pub mod io;
pub mod plang;
pub mod vm;

mod auto;
mod clean;
mod decoder;
mod detect;
mod divide;
mod engine;
mod error;
mod explain;
mod place;
mod quote;
#[cfg_attr(not(feature = "simd"), path = "simd/off.rs")]
mod simd;
mod status;
mod stream;

pub use auto::Auto;
pub use clean::CleanBytes;
pub use decoder::{Bytes, Decoder};
pub use detect::{Format, Told};
pub use error::{Error, ErrorKind, Field};
pub use place::Place;
pub use status::{End, Progress, Status};
pub use stream::CTRL_Z;
