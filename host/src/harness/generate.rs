//! `decifra gen`: an input that follows the statement.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use super::inputs::{Inputs, cube::Cube, plang::Plang, vm::Vm};
use crate::args::Gen;
use crate::failure::Failure;
use crate::format::Format;
use crate::output::Output;

pub fn generate(args: &Gen) -> Result<(), Failure> {
    match args.format {
        Format::Vm => generate_as::<Vm>(args),
        Format::Plang => generate_as::<Plang>(args),
        Format::Cube => generate_as::<Cube>(args),
    }
}

fn generate_as<I: Inputs>(Gen { format, seed, size, shape, output }: &Gen) -> Result<(), Failure> {
    let Some(shape) = I::SHAPES.iter().find(|known| known.name == shape) else {
        let names: Vec<_> = I::SHAPES.iter().map(|shape| shape.name).collect();
        return Err(Failure::Trouble(format!(
            "{format} has no shape \"{shape}\"; it has {}",
            names.join(", ")
        )));
    };
    let size = size.unwrap_or(shape.default_size);
    if size > I::MAX_SIZE {
        return Err(Failure::Trouble(format!(
            "the statement of {format} allows a --size of at most {}",
            I::MAX_SIZE
        )));
    }
    let items = I::generate(shape.kind, *seed, size);
    match output {
        Some(path) if path != Path::new("-") => {
            let written = File::create(path).map(BufWriter::new).and_then(|mut file| {
                I::write(items, &mut file)?;
                file.flush()
            });
            written.map_err(|error| Failure::saving(path, error))
        }
        _ => Output::buffered(|output| I::write(items, output).map_err(Failure::writing)),
    }
}
