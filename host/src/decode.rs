use std::sync::Mutex;
use decifra_core::{Decoder, Format, cube::{Cube, Walk}, io::{Driver, RunError}, plang::Plang, vm::{Fenwick, Vm}};
use embedded_io_adapters::std::FromStd;
use crate::{failure::Failure, input::Input};

static TREE: Mutex<Fenwick> = Mutex::new(Fenwick::new());
#[repr(align(4096))]
struct Buffers([u8; 1 << 18], [u8; 1 << 16]);
static BUFFERS: Mutex<Buffers> = Mutex::new(Buffers([0; _], [0; _]));

pub fn decode(mut input: Input, named: Option<Format>, walk: Walk) -> Result<(), Failure> {
    let Some(format) = (if named.is_some() { named } else { input.tell()? }) else { return Ok(()) };
    let mut tree = TREE.lock().unwrap();
    let decoder: &mut dyn Decoder = match format {
        Format::Vm => &mut Vm::new(&mut *tree),
        Format::Plang => &mut Plang::new(),
        _ => &mut Cube::new(walk),
    };
    let Buffers(a, b) = &mut *BUFFERS.lock().unwrap();
    let mut driver = Driver::new(a, b);
    match driver.run(decoder, &mut FromStd::new(&mut input), &mut FromStd::new(crate::output::unbuffered())) {
        Ok(_) => Ok(()),
        Err(RunError::Fault(e)) => Err(input.fault(e, "")),
        Err(e) => Err(Failure::Trouble(e.to_string())),
    }
}
