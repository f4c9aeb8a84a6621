//! Reads UTF-16 as UTF-8.

use std::io::{self, Cursor, Read};

/// Code units that are checked together for being ASCII, which the compiler does in vectors.
const GROUP: usize = 32;

/// A broken character becomes U+FFFD. The byte order mark stays, for the core to drop.
pub struct Utf16<R> {
    reader: R,
    is_big_endian: bool,
    /// `raw[..kept]` is the start of a character that the last read cut in two.
    raw: Vec<u8>,
    kept: usize,
    text: Cursor<Vec<u8>>,
}

impl<R: Read> Utf16<R> {
    pub fn new(reader: R, is_big_endian: bool) -> Self {
        Self { reader, is_big_endian, raw: vec![0; 1 << 16], kept: 0, text: Cursor::default() }
    }

    /// Converts what one read gives. Returns false at the end of the input.
    fn refill(&mut self) -> io::Result<bool> {
        let count = self.reader.read(&mut self.raw[self.kept..])?;
        let raw = &self.raw[..self.kept + count];
        let swap = if self.is_big_endian { 8 } else { 0 };
        let units =
            raw.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).rotate_left(swap));
        let mut units: Vec<_> = units.collect();
        units.pop_if(|unit| starts_pair(*unit));

        self.text.set_position(0);
        let text = self.text.get_mut();
        text.clear();
        convert(&units, text);
        let (used, end) = (2 * units.len(), raw.len());
        if count == 0 && used < end {
            text.extend("\u{fffd}".bytes());
        }
        self.raw.copy_within(used..end, 0);
        self.kept = if count == 0 { 0 } else { end - used };
        Ok(end > 0)
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while self.text.position() == self.text.get_ref().len() as u64 && self.refill()? {}
        self.text.read(room)
    }
}

fn convert(mut units: &[u16], text: &mut Vec<u8>) {
    while !units.is_empty() {
        if let Some((group, rest)) = units.split_first_chunk::<GROUP>()
            && group.iter().fold(0, |all, unit| all | unit) < 0x80
        {
            text.extend(group.iter().map(|&unit| unit as u8));
            units = rest;
        } else {
            // A group may not end between the two units of one character.
            let length = (GROUP..units.len()).find(|&at| !starts_pair(units[at - 1]));
            let (group, rest) = units.split_at(length.unwrap_or(units.len()));
            text.extend(String::from_utf16_lossy(group).bytes());
            units = rest;
        }
    }
}

fn starts_pair(unit: u16) -> bool {
    (0xD800..0xDC00).contains(&unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_std_wherever_a_read_ends() {
        let units = format!("\u{feff}{:30}😀é{:70}語", "", "")
            .encode_utf16()
            .chain([0xDC00, 0xD800, 97, 0xD800])
            .collect::<Vec<_>>();
        let bytes: Vec<_> = units.iter().flat_map(|unit| unit.to_be_bytes()).collect();
        for split in 0..bytes.len() {
            let reader = Utf16::new(bytes[..split].chain(&bytes[split..]), true);
            assert_eq!(io::read_to_string(reader).unwrap(), String::from_utf16_lossy(&units));
        }
        assert_eq!(io::read_to_string(Utf16::new(&b"a\0b"[..], false)).unwrap(), "a\u{fffd}");
    }
}
