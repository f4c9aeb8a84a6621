//! Writes a line of `cube` straight into the caller's slice, several digits at a time.

use crate::cube::rules::CORRESPONDS;

/// Holds the longest line of `cube`, plus slack, because digits are written 8 bytes at a time.
pub const LINE: usize = 64;

pub struct Line<'a> {
    bytes: &'a mut [u8; LINE],
    pub length: usize,
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8; LINE]) -> Self {
        Self { bytes, length: 0 }
    }

    #[inline(always)]
    pub fn number_case(&mut self, number: u64, cell: [u32; 3]) {
        self.number(number).text(CORRESPONDS).cell(cell).text(b"\n");
    }

    #[inline(always)]
    pub fn coordinates_case(&mut self, cell: [u32; 3], number: u64) {
        self.cell(cell).text(CORRESPONDS).number(number).text(b"\n");
    }

    #[inline(always)]
    fn cell(&mut self, [x, y, z]: [u32; 3]) -> &mut Self {
        self.text(b"(").small_number(x).text(b",").small_number(y);
        self.text(b",").small_number(z).text(b")")
    }

    #[inline(always)]
    fn text<const N: usize>(&mut self, text: &[u8; N]) -> &mut Self {
        if let Some(room) = self.bytes.get_mut(self.length..).and_then(<[u8]>::first_chunk_mut) {
            *room = *text;
            self.length += N;
        }
        self
    }

    /// Writes a number from 1 to 10¹⁶ - 1.
    #[inline(always)]
    fn number(&mut self, number: u64) -> &mut Self {
        let (high, low) = ((number / 100_000_000) as u32, (number % 100_000_000) as u32);
        match high {
            0 => self.small_number(low),
            _ => self.small_number(high).text(&(eight_digits(low) | ZEROS).to_le_bytes()),
        }
    }

    /// Writes a number from 1 to 10⁸ - 1.
    #[inline(always)]
    fn small_number(&mut self, number: u32) -> &mut Self {
        let digits = eight_digits(number);
        let zeros = digits.trailing_zeros() / 8 % 8;
        self.text(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
        self.length -= zeros as usize;
        self
    }
}

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The decimal digits of `number`, one in each byte, the first digit in the lowest.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    u64::from(four_digits(number / 10_000)) | u64::from(four_digits(number % 10_000)) << 32
}

/// The same for a number below 10⁴, from a table of 40 KB.
#[inline(always)]
fn four_digits(number: u32) -> u32 {
    static TABLE: [u32; 10_000] = {
        let (mut table, mut index) = ([0; _], 1);
        while index < table.len() {
            table[index] = table[index / 10] >> 8 | (index as u32 % 10) << 24;
            index += 1;
        }
        table
    };
    TABLE.get(number as usize).copied().unwrap_or(0)
}
