//! Two jobs under an executor: `cargo run --example async --features async`.

use decifra_core::{io::SerialServer, plang::Plang};

fn main() {
    // Slices stand in for the two halves of a UART.
    let mut receiver: &[u8] = b"pBpv\x1apBpvx\x1a";
    let mut sent = [0; 52];
    let mut sender = &mut sent[..];

    let mut server = SerialServer::new(Plang::new());
    embassy_futures::block_on(async {
        for _ in 0..2 {
            match server.serve_async(&mut receiver, &mut sender).await {
                Ok(outcome) => println!("{outcome:?}"),
                Err(error) => println!("{error}"),
            }
        }
    });
    println!("{}", sent.escape_ascii());
}
