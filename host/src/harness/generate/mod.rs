//! `decifra gen`: inputs that follow the statement.

pub mod cube;
mod cube_corners;
pub mod inputs;
pub mod plan;
pub mod plang;
mod rng;
pub mod vm;
mod vm_scripts;

use std::fmt::Write as _;
use std::fs;
use std::io::Write;
use std::path::Path;

use decifra_core::cube::Walk;
use inputs::{Inputs, SMALL_SIZE, Shape};
use plan::{Recipe, plan};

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
        return write_set::<I>(folder, *seed, walk);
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

/// Writes the statement's examples, every shape small, and every shape at its full sizes.
fn write_set<I: Inputs>(folder: &Path, seed: u64, walk: Walk) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::saving(folder, error))?;
    let write_test = |name: String, input: &[u8]| {
        let open = |extension| Destination::open(&folder.join(format!("{name}.{extension}")));
        open("in")?.write(|file| file.write_all(input))?;
        open("out")?
            .write(|file| I::FORMAT.with_decoder(walk, |decoder| answer(decoder, input, file)))
    };
    for (number, text) in (1..).zip(I::EXAMPLES) {
        write_test(format!("00-example-{number}"), text.as_bytes())?;
    }
    let small = I::SHAPES.iter().map(|shape| Recipe::<I> { shape, seed, size: SMALL_SIZE });
    let full = plan(I::SHAPES, seed.wrapping_add(1), 0, u32::MAX);
    for (number, recipe) in (1..).zip(small.chain(full)) {
        let mut input = Vec::new();
        recipe.write(&mut input).map_err(Failure::writing)?;
        write_test(format!("{number:02}-{}", recipe.shape.name), &input)?;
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
