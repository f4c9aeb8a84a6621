//! Packets of any size in, a small buffer out: `cargo run --example slices`.

use decifra_core::cube::{Cube, Walk};
use decifra_core::{Decoder, Error, Status};

fn main() -> Result<(), Error> {
    // A packet may end in the middle of a word: the last number here is 10.
    let mut packets = ["3 N", " 2 7 1", "0"].into_iter().map(str::as_bytes);
    let (mut decoder, mut packet, mut room) = (Cube::new(Walk::Zigzag), packets.next(), [0; 16]);
    loop {
        let progress = match packet {
            Some(input) => decoder.decode(input, &mut room),
            None => decoder.finish(&mut room),
        };
        print!("{}", String::from_utf8_lossy(&room[..progress.written]));
        packet = match progress.status {
            Status::NeedsInput => packets.next(),
            Status::NeedsRoom => packet.map(|input| &input[progress.read..]),
            Status::Done(_) => return Ok(()),
            Status::Failed(error) => return Err(error),
        };
    }
}
