//! The driver under an executor: `cargo run --example async --features async`.

use decifra_core::{io::Driver, plang::Plang};

fn main() {
    // Slices stand in for the two halves of a UART.
    let (mut receiver, mut sent) = (&b"pBpv\n"[..], [0; 3]);
    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output);
    let job =
        async { driver.run_async(&mut Plang::new(), &mut receiver, &mut &mut sent[..]).await };
    match embassy_futures::block_on(job) {
        Ok(_) => print!("{}", String::from_utf8_lossy(&sent)),
        Err(error) => println!("{error}"),
    }
}
