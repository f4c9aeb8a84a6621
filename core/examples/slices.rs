//! Packets of any size in, a small buffer out: `cargo run --example slices`.

use decifra_core::cube::{Cube, Walk};
use decifra_core::{Decoder, Error, Status};

fn main() -> Result<(), Error> {
    // A packet may end in the middle of a word: the last number here is 10.
    let mut packets = ["3 N", " 1 1", "0"].into_iter().map(str::as_bytes);
    let mut packet = packets.next();
    let mut decoder = Cube::new(Walk::Zigzag);
    let mut text = String::new();
    loop {
        let mut room = [0; 16];
        let progress = match packet {
            Some(input) => decoder.decode(input, &mut room),
            None => decoder.finish(&mut room),
        };
        text += &String::from_utf8_lossy(&room[..progress.written]);
        packet = match progress.status {
            Status::NeedsInput => packets.next(),
            Status::NeedsRoom => packet.map(|input| &input[progress.read..]),
            Status::Done(_) => break,
            Status::Failed(error) => return Err(error),
        };
    }
    assert_eq!(text, "3x3x3\n10 corresponde a (3,3,2)\n");
    print!("{text}");
    Ok(())
}
