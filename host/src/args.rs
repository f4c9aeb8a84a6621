use std::path::PathBuf;
use clap::{Parser, Subcommand};
use decifra_core::cube::Walk;
use crate::{failure::Failure, input::Input};
#[derive(Parser)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub walk: WalkArg,
}
#[derive(Subcommand)]
pub enum Command { Vm(Inputs), Plang(Inputs), Cube { #[command(flatten)] inputs: Inputs, #[command(flatten)] walk: WalkArg } }
#[derive(clap::Args)]
pub struct Inputs { pub files: Vec<PathBuf> }
impl Inputs {
    pub fn each(&self, mut job: impl FnMut(Input) -> Result<(), Failure>) -> Result<(), Failure> {
        if self.files.is_empty() { return job(Input::open("-".as_ref())?); }
        self.files.iter().try_for_each(|path| job(Input::open(path)?))
    }
}
#[derive(clap::Args)]
pub struct WalkArg { #[arg(long)] pub walk: Option<String> }
impl WalkArg { pub fn get(&self) -> Walk { if self.walk.is_some() { Walk::Parallel } else { Walk::Zigzag } } }
