//! Jobs of any format from an `embedded-io` reader to a writer: `cargo run --example driver`.

use decifra_core::{Auto, CTRL_Z, Decoder, cube::Walk, io::Driver, vm::Sparse};

fn main() {
    // Slices stand in for the two halves of a UART.
    let mut receiver: &[u8] = b"pBpv\x1a3 42 0 0\x1a3 N 1 7\x1a";
    let (mut input, mut output, mut memory) = ([0; 16], [0; 16], Sparse::<100>::new());
    let mut driver = Driver::new(&mut input, &mut output);
    let mut decoder = Auto::new(&mut memory, Walk::Zigzag);
    for _ in 0..3 {
        let mut sent = [0; 64];
        match driver.run(&mut decoder, &mut receiver, &mut &mut sent[..]) {
            Ok(_) => print!("{}", String::from_utf8_lossy(&sent).trim_end_matches('\0')),
            Err(error) => println!("{error}"),
        }
        // However a job ended, the next one starts after its Ctrl-Z.
        while driver.read_byte(&mut receiver).is_ok_and(|byte| byte.is_some_and(|it| it != CTRL_Z))
        {
        }
        decoder.reset();
    }
}
