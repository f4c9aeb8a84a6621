//! The driver under an executor: `cargo run --example async --features async`.

use decifra_core::{End, io::Driver, plang::Plang};

fn main() {
    // Slices stand in for the two halves of a UART.
    let mut receiver: &[u8] = b"pBpv\n";
    let mut sent = [0; 3];
    let mut sender = &mut sent[..];

    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output);
    let mut decoder = Plang::new();
    let end = embassy_futures::block_on(driver.run_async(&mut decoder, &mut receiver, &mut sender));
    assert_eq!((end, &sent), (Ok(End::Complete), b"Oi\n"));
    print!("{}", String::from_utf8_lossy(&sent));
}
