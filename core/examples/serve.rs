//! Jobs of any format on standard input and output: `cargo run --example serve`.

use std::io::{self, Read, Write};

use decifra_core::{Auto, Outcome, Server, ServerStatus, cube::Walk, vm::Trie};

fn main() -> io::Result<()> {
    serve(io::stdin(), io::stdout())
}

/// Returns when the reader has no more.
pub fn serve(mut reader: impl Read, mut writer: impl Write) -> io::Result<()> {
    let mut memory = Trie::<100>::new();
    let mut server = Server::new(Auto::new(&mut memory, Walk::Zigzag));
    let (mut input, mut output) = ([0; 64], [0; 64]);
    let mut unread: &[u8] = &[];
    loop {
        let progress = server.step(unread, &mut output);
        unread = &unread[progress.read..];
        writer.write_all(&output[..progress.written])?;
        match progress.status {
            ServerStatus::NeedsInput => {
                writer.flush()?;
                match reader.read(&mut input)? {
                    0 => return Ok(()),
                    count => unread = &input[..count],
                }
            }
            ServerStatus::Replied(Outcome::Fault(error) | Outcome::Full(error)) => {
                eprintln!("{error}")
            }
            ServerStatus::NeedsRoom | ServerStatus::Replied(_) => {}
        }
    }
}
