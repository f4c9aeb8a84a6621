//! The driver under an executor: `cargo run --example async --features async`.

use core::error::Error;

use decifra_core::{io::Driver, plang::Plang};

fn main() -> Result<(), Box<dyn Error>> {
    // Slices stand in for the two halves of a UART.
    let mut receiver: &[u8] = b"pBpv\x1a\x1apn\x1a";
    let mut sent = [0; 5];
    let mut sender = &mut sent[..];

    let mut input = [0; 16];
    let mut output = [0; 16];
    let mut driver = Driver::new(&mut input, &mut output);
    let mut decoder = Plang::new();
    embassy_futures::block_on(async {
        for _ in 0..2 {
            driver.next_job_async(&mut decoder, &mut receiver).await?;
            driver.run_async(&mut decoder, &mut receiver, &mut sender).await?;
        }
        Ok::<_, Box<dyn Error>>(())
    })?;
    assert_eq!(&sent, b"Oi\na\n");
    print!("{}", String::from_utf8_lossy(&sent));
    Ok(())
}
