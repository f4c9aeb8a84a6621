//! On Windows, a job does all that takes a process of its own on Unix.

use std::io;

use super::limits::{Setup, Streams};
use super::outcome::{Abort, Outcome};
use crate::system::interrupt;

pub struct Supervisor;

impl Supervisor {
    pub fn start(_: &Streams) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn run(&self, setup: &Setup<'_>) -> Result<Outcome, Abort> {
        setup.run(interrupt::is_pending)
    }
}
