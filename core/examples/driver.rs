//! Jobs of any format from an `embedded-io` reader to a writer: `cargo run --example driver`.

use decifra_core::{Auto, CTRL_Z, Decoder, cube::Walk, io::Driver, vm::Sparse};

fn main() {
    // Slices stand in for the two halves of a UART. The second of the three jobs is faulty.
    let mut receiver: &[u8] = b"pBpv\x1astray bytes\x1a1 0 0\x1a";
    let mut sent = [0; 16];
    let mut sender = &mut sent[..];

    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output);
    let mut memory = Sparse::<100>::new();
    let mut decoder = Auto::new(&mut memory, Walk::Zigzag);
    for _ in 0..3 {
        if let Err(error) = driver.run(&mut decoder, &mut receiver, &mut sender) {
            eprintln!("{error}");
        }
        // Whether the job succeeded or failed, discard what is left of it.
        while !matches!(driver.read_byte(&mut receiver), Ok(Some(CTRL_Z) | None)) {}
        decoder.reset();
    }
    assert_eq!(&sent, b"Oi\nMENSAGEM: []\n");
    print!("{}", String::from_utf8_lossy(&sent));
}
