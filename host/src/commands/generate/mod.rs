//! `decifra gen`: inputs that follow the statement.

mod set;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use decifra_core::{Format, cube::Walk};

use super::options::format_parser;
use crate::inputs::generate::{Generate, Recipe, Shape};
use crate::inputs::items::for_format;
use crate::system::{Destination, Failure, Result};

#[derive(clap::Args)]
#[command(after_help = shapes_help())]
pub struct GenOptions {
    /// The format to write
    #[arg(value_parser = format_parser())]
    format: Format,
    /// Another seed gives another input; one seed gives the same on every platform
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many words of vm, characters of plang or cases of cube [default: see the shapes below]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    size: Option<u64>,
    /// The kind of input; each aims at one mistake, and they are listed below
    #[arg(long, value_name = "NAME", default_value = "random")]
    shape: String,
    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a whole set of tests with their answers to DIR; --size then limits each input
    #[arg(long, value_name = "DIR", conflicts_with_all = ["shape", "output"])]
    set: Option<PathBuf>,
}

pub fn generate(options: &GenOptions, walk: Walk) -> Result<()> {
    for_format!(options.format, generate_as(options, walk))
}

fn generate_as<I: Generate>(options: &GenOptions, walk: Walk) -> Result<()> {
    let GenOptions { format, seed, size, shape, output, set } = options;
    if let Some(folder) = set {
        return set::write::<I>(folder, *seed, size.unwrap_or(u64::MAX), walk);
    }
    let shape = I::shape(shape)?;
    let recipe = Recipe::<I> { shape, seed: *seed, size: size.unwrap_or(shape.default_size) };
    if recipe.size > I::MAX_SIZE {
        let cause = format!("the statement of {format} allows a --size of at most {}", I::MAX_SIZE);
        return Err(Failure::Trouble(cause));
    }
    let destination = Destination::open(output.as_deref().unwrap_or(Path::new("-")))?;
    destination.write(|file| recipe.write(file))
}

fn shapes_help() -> String {
    fn list<I: Generate>(help: &mut String) {
        _ = writeln!(help, "Shapes of {}:", I::FORMAT);
        for Shape { name, aim, default_size, .. } in I::SHAPES {
            _ = writeln!(help, "  {name:14} {aim} [size: {default_size}]");
        }
    }
    let mut help = String::new();
    for format in Format::ALL {
        for_format!(format, list(&mut help));
    }
    help
}
