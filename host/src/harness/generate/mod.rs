//! `decifra gen`: inputs that follow the statement.

pub mod cube;
pub mod inputs;
pub mod plan;
pub mod plang;
mod rng;
pub mod vm;

use std::fmt::Write as _;
use std::fs;
use std::io::Write;
use std::path::Path;

use decifra_core::cube::Walk;
use inputs::{Inputs, SMALL_SIZE, Shape};
use plan::{DEFAULT_RUNS, Recipe, plan};

use crate::args::Gen;
use crate::decode::answer;
use crate::failure::Failure;
use crate::format::Format;
use crate::save::Destination;

pub fn generate(args: &Gen, walk: Walk) -> Result<(), Failure> {
    match args.format {
        Format::Vm => generate_as::<vm::Vm>(args, walk),
        Format::Plang => generate_as::<plang::Plang>(args, walk),
        Format::Cube => generate_as::<cube::Cube>(args, walk),
    }
}

fn generate_as<I: Inputs>(args: &Gen, walk: Walk) -> Result<(), Failure> {
    let Gen { format, seed, size, shape, output, set, .. } = args;
    if let Some(folder) = set {
        return write_set::<I>(folder, *format, *seed, walk);
    }
    let shape = I::shape(shape)?;
    let recipe = Recipe::<I> { shape, seed: *seed, size: size.unwrap_or(shape.default_size) };
    if recipe.size > I::MAX_SIZE {
        return Err(Failure::Trouble(format!(
            "the statement of {format} allows a --size of at most {}",
            I::MAX_SIZE
        )));
    }
    Destination::open(output.as_deref().unwrap_or(Path::new("-")))?.write(|file| recipe.write(file))
}

/// Writes every shape small, and then the full-size inputs of `stress`, each with its answer.
fn write_set<I: Inputs>(
    folder: &Path,
    format: Format,
    seed: u64,
    walk: Walk,
) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::saving(folder, error))?;
    let small = I::SHAPES.iter().map(|shape| Recipe::<I> { shape, seed, size: SMALL_SIZE });
    let full =
        plan::<I>(I::SHAPES, seed, DEFAULT_RUNS).skip(DEFAULT_RUNS as usize - I::SHAPES.len());
    for (number, recipe) in (1..).zip(small.chain(full)) {
        let mut input = Vec::new();
        recipe.write(&mut input).map_err(Failure::writing)?;
        let mut output = Vec::new();
        format
            .with_decoder(walk, |decoder| answer(decoder, &input[..], &mut output))
            .map_err(Failure::writing)?;
        for (extension, text) in [("in", input), ("out", output)] {
            let path = folder.join(format!("{number:02}-{}.{extension}", recipe.shape.name));
            Destination::open(&path)?.write(|file| file.write_all(&text))?;
        }
    }
    Ok(())
}

pub fn shapes_help() -> String {
    fn list<I: Inputs>(help: &mut String, format: Format) {
        _ = writeln!(help, "Shapes of {format}:");
        for Shape { name, aim, default_size, .. } in I::SHAPES {
            _ = writeln!(help, "  {name:14} {aim} [size: {default_size}]");
        }
    }
    let mut help = String::new();
    list::<vm::Vm>(&mut help, Format::Vm);
    list::<plang::Plang>(&mut help, Format::Plang);
    list::<cube::Cube>(&mut help, Format::Cube);
    help
}
