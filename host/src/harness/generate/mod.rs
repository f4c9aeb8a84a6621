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
use std::path::{Path, PathBuf};

use decifra_core::Format;
use decifra_core::cube::Walk;
use inputs::{Inputs, SMALL_SIZE, Shape};
use plan::{Recipe, plan};

use crate::decode::answer;
use crate::decoders::with_decoder;
use crate::failure::Failure;
use crate::options::{WalkOption, format_parser};
use crate::save::Destination;

#[derive(clap::Args)]
pub struct GenOptions {
    /// The format to write
    #[arg(value_parser = format_parser())]
    pub format: Format,
    /// The same seed gives the same input on every platform
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The words of vm, characters of plang or cases of cube, in all [default: the shape's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub size: Option<u64>,
    /// The mistake to aim at
    #[arg(long, value_name = "NAME", default_value = "random")]
    pub shape: String,
    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write a whole test set to DIR: the statement's examples and every shape, with answers
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "shape", "output"])]
    pub set: Option<PathBuf>,
    #[command(flatten)]
    pub walk: WalkOption,
}

pub fn generate(args: &GenOptions, walk: Walk) -> Result<(), Failure> {
    match args.format {
        Format::Vm => generate_as::<vm::VmInputs>(args, walk),
        Format::Plang => generate_as::<plang::PlangInputs>(args, walk),
        Format::Cube => generate_as::<cube::CubeInputs>(args, walk),
        _ => unreachable!("the core has no other format"),
    }
}

fn generate_as<I: Inputs>(args: &GenOptions, walk: Walk) -> Result<(), Failure> {
    let GenOptions { format, seed, size, shape, output, set, .. } = args;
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
            .write(|file| with_decoder(I::FORMAT, walk, |decoder| answer(decoder, input, file)))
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
    list::<vm::VmInputs>(&mut help, Format::Vm);
    list::<plang::PlangInputs>(&mut help, Format::Plang);
    list::<cube::CubeInputs>(&mut help, Format::Cube);
    help
}
