//! Tests of the core through its public API. They are one binary, since each takes a while to link.

mod auto;
mod cube;
mod detect;
mod events;
mod faults;
mod jobs;
mod lines;
mod memory;
mod polled;
mod properties;
mod text;
mod vm;
