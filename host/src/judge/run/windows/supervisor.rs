//! On Windows, a job does all that takes a process of its own on Unix.

use std::io;

use super::summary::{Abort, Summary};
use super::watch::{Setup, Streams};
use crate::system::interrupt;

pub struct Supervisor;

impl Supervisor {
    pub fn start(_: &Streams) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn run(&self, setup: &Setup<'_>) -> Result<Summary, Abort> {
        setup.run(interrupt::is_pending)
    }
}
