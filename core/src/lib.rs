//! Streaming decoders for three formats from Portuguese-language programming judges.
//! They need no heap, and never panic; `docs/testing.md` has the proof, and what it leaves out.
//!
//! A decoder turns an iterator of bytes into another. That of `vm` also needs a memory:
//!
//! ```
//! use decifra_core::Decoder;
//! use decifra_core::vm::{Fenwick, Vm};
//! use static_cell::ConstStaticCell;
//!
//! static TREE: ConstStaticCell<Fenwick> = ConstStaticCell::new(Fenwick::new());
//!
//! let text = Vm::new(TREE.take()).bytes(*b"7 18 1 1 1 42 1 0 0");
//! assert!(text.eq(b"MENSAGEM: [B]\n".map(Ok)));
//! ```
//!
//! The decoder takes `None` from its iterator as the end of the input. If your bytes come from a
//! queue that may only be empty for now, use the slice interface, [`Decoder::decode`].
//!
//! # Decoders
//!
//! | decoder | input |
//! |---|---|
//! | [`vm::Vm`] | messages that are programs for a machine with 10⁶ cells |
//! | [`plang::Plang`] | the P language with ROT13 |
//! | [`cube::Cube`] | the diagonal numbering of a cube |
//! | [`Auto`] | any of the three, as its first words show |
//!
//! Each accepts UTF-8 byte order marks (BOMs), no-break spaces and any kind of line end, and stops
//! at [`CTRL_Z`].
//!
//! # Memories
//!
//! | memory | holds |
//! |---|---|
//! | [`vm::Fenwick`] | all 10⁶ cells, in 4 MB |
//! | [`vm::Trie`] | up to N changed cells, in 12 bytes each, with a bounded time for an ADD |
//! | [`vm::Sparse`] | up to N changed cells, in 8 bytes each, for a small N |
//! | a [`vm::Memory`] of your own | cells that live elsewhere, such as in SPI RAM |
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
//! | job after job on a serial line | [`io::SerialServer`], or [`Server`] for slices |
//!
//! The `examples` folder has a short program for each. Faulty input gives an [`Error`] with its
//! line and column, after all that was decoded before it.
//!
//! Only tools need the rest. [`Format::tell`] detects a format, [`Events`] parses an input without
//! decoding it, [`CleanBytes`] normalises text, and [`LastLine`] reads the end of a server's reply.
//!
//! # A tour of the source
//!
//! ```text
//! bytes --stream--> tokens --rules--> events --print--> text
//!                                                |
//!                                  Memory: Fenwick | Trie | Sparse
//! ```
//!
//! In each step, a [`Pipeline`] takes one token from the stream and gives it to the printing stage,
//! which asks the rules for the event and turns that into text. Each interface is a short loop
//! around that step. Read the files in this order:
//!
//! 1. `plang/rules.rs` and `plang/print.rs` are a whole format. `rules.rs` has what all rules do.
//! 2. `decoder/pipeline.rs` has the step, and its loops for slices and for iterators.
//! 3. `stream/scan.rs` finds where each token ends, with `normalise.rs` for BOMs and line ends.
//! 4. `vm/rules.rs` and `cube/rules.rs` are the formats of words. `vm/memory/` has the cells.
//! 5. `any.rs` chooses the rules at run time. `auto/` puts a detector in front of that, and
//!    `events.rs` is the same pipeline without its printing.
//! 6. `fault/` records a fault and has its message.
//! 7. `server/` answers jobs, and `io/` has the loop over `embedded-io`.
//! 8. `simd/` decodes long slices in bulk. Everything else works without it, as in firmware.
//!
//! The inlining attributes, and a few loops in place of `copy_from_slice`, are there for the flash
//! or the speed of a Cortex-M0. `docs/performance.md` says what they pay.
//!
//! # Features
//!
//! None is on by default, and any may be combined.
//!
//! | feature | adds |
//! |---|---|
//! | `async` | the `embedded-io-async` methods in [`io`] |
//! | `defmt` | `defmt::Format` on every public type |
//! | `simd` | faster decoding of slices with SIMD, with the same results; it needs `std` to ask what the processor has |

#![no_std]
#![cfg_attr(not(test), warn(clippy::expect_used, clippy::panic, clippy::unwrap_used))]

pub mod cube;
pub mod io;
pub mod plang;
pub mod vm;

mod any;
mod auto;
mod decoder;
mod divide;
mod events;
mod fault;
mod format;
mod print;
mod rules;
mod server;
#[cfg_attr(not(feature = "simd"), path = "simd/off.rs")]
mod simd;
mod stream;

pub use auto::Auto;
pub use auto::detect::Told;
pub use decoder::pipeline::Pipeline;
pub use decoder::{Bytes, Decoder, Progress, Status};
pub use events::{Event, Events, Word};
pub use fault::{Error, ErrorKind, Field};
pub use format::{Format, UnknownName};
pub use server::{JobDecoder, LastLine, Outcome, OutcomeKind, Server, ServerStatus};
pub use stream::{CTRL_Z, CleanBytes, Place, is_whitespace};
