//! Jobs of any format from an `embedded-io` reader to a writer: `cargo run --example driver`.

use decifra_core::{Auto, cube::Walk, io::Driver, vm::Trie};

fn main() -> Result<(), core::convert::Infallible> {
    // Slices stand in for the two halves of a UART. The second of the three jobs is faulty.
    let mut receiver: &[u8] = b"\x1apBpv\x1a\x1astray bytes\x1a1 0 0\x1a";
    let mut sent = [0; 16];
    let mut sender = &mut sent[..];

    let mut input = [0; 16];
    let mut output = [0; 16];
    let mut driver = Driver::new(&mut input, &mut output);
    let mut memory = Trie::<100>::new();
    let mut decoder = Auto::new(&mut memory, Walk::Zigzag);
    for _ in 0..3 {
        // This discards what is left of the last job, and passes over each Ctrl-Z too many.
        driver.next_job(&mut decoder, &mut receiver)?;
        if let Err(error) = driver.run(&mut decoder, &mut receiver, &mut sender) {
            eprintln!("{error}");
        }
    }
    assert_eq!(&sent, b"Oi\nMENSAGEM: []\n");
    print!("{}", String::from_utf8_lossy(&sent));
    Ok(())
}
