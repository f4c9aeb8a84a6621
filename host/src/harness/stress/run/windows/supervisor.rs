//! On Windows, a job does all that takes a process of its own on Unix.

use std::io;

use super::limits::Setup;
use super::outcome::{Abort, Outcome};
use crate::interrupt;

pub struct Supervisor;

impl Supervisor {
    pub fn start(_: &Setup) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn run(&self, setup: &Setup, output_limit: u64) -> Result<Outcome, Abort> {
        setup.run(output_limit, interrupt::is_pending)
    }
}
