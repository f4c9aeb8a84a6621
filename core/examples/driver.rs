//! One input from an `embedded-io` reader to a writer: `cargo run --example driver`.

use core::error::Error;

use decifra_core::{io::Driver, plang::Plang};

fn main() -> Result<(), Box<dyn Error>> {
    // Slices stand in for a file and a screen.
    let mut file: &[u8] = b"pBpv\n";
    let mut screen = [0; 3];

    let (mut input, mut output) = ([0; 16], [0; 16]);
    Driver::new(&mut input, &mut output).run(&mut Plang::new(), &mut file, &mut &mut screen[..])?;
    assert_eq!(&screen, b"Oi\n");
    print!("{}", String::from_utf8_lossy(&screen));
    Ok(())
}
