//! An iterator of bytes in, an iterator of bytes out: `cargo run --example iterator`.

use decifra_core::vm::{Trie, Vm};
use decifra_core::{Decoder, Error};

fn main() -> Result<(), Error> {
    let input = "17\n18 2 2 2 18 1 3 5 42 1 42 2 18 0 0 1 0\n0\n".bytes();
    let mut memory = Trie::<100>::new();
    for byte in Vm::new(&mut memory).bytes(input) {
        print!("{}", char::from(byte?));
    }
    Ok(())
}
