//! Writes the lines of `cube` straight into the caller's slice, eight digits at a time.

use fearless_simd::{prelude::*, u16x32, u32x16, u64x8};

use crate::cube::{numbering::MAX_SIDE, print::CORRESPONDS};

/// Holds the longest line of `cube`, plus slack, because digits are written 8 bytes at a time.
pub(crate) const LINE: usize = 80;

/// The eight decimal digits of a number, one in each byte, with the first in the lowest.
/// So 1,203 is `0x03_00_02_01_00_00_00_00`.
pub(crate) type Digits = u64;

/// The numbers must be below 10⁸, and `N` a multiple of 8.
#[inline(always)]
pub(crate) fn to_digits<S: Simd, const N: usize>(simd: S, numbers: &[u32; N]) -> [Digits; N] {
    // Each number is split three times, and each time its parts take the two halves of a lane:
    // 12345678 -> [1234, 5678] -> [12, 34, 56, 78] -> [1, 2, 3, 4, 5, 6, 7, 8].
    let mut fours = [[0; 2]; N];
    let mut digits = [0; N];
    for (fours, number) in fours.iter_mut().zip(numbers) {
        *fours = [number / 10_000, number % 10_000];
    }
    for (fours, digits) in fours.as_flattened().as_chunks().0.iter().zip(digits.as_chunks_mut().0) {
        // Vectors cannot divide, but 5243 / 2¹⁹ is just over 1/100, and 103 / 2¹⁰ just over 1/10.
        let fours = u32x16::load_array_ref(simd, fours);
        let hundreds = (fours * 5243) >> 19;
        let twos = (hundreds | (fours - hundreds * 100) << 16).bitcast::<u16x32<S>>();
        let tens = (twos * 103) >> 10;
        (tens | (twos - tens * 10) << 8).bitcast::<u64x8<S>>().store_array(digits);
    }
    digits
}

/// The text of a coordinate and a comma, with its length in the top three bits. So 907 is `"907,"`,
/// three unused bytes, and `4 << 5`.
pub(crate) type Coordinate = u64;

/// Looks up the text of each number. Done in one loop, the lookups' cache misses overlap.
#[inline(always)]
pub(crate) fn to_coordinates<const N: usize>(numbers: &[u32; N]) -> [Coordinate; N] {
    static TABLE: [Coordinate; MAX_SIDE.next_power_of_two() as usize] = {
        // Each entry is made from that of `number / 10`: for 907, the comma of "90," becomes a 7, a
        // new comma follows it, and the length grows by one.
        let mut table = [b',' as u64 | 1 << 61; _];
        let mut number = 1;
        while number < table.len() {
            let start = table[number / 10];
            let digit = b'0' as u64 + number as u64 % 10;
            let change = (digit - b',' as u64) | (b',' as u64) << 8;
            table[number] = start + (change << (8 * ((start >> 61) - 1))) + (1 << 61);
            number += 1;
        }
        table
    };
    let mut texts = [0; N];
    for (text, &number) in texts.iter_mut().zip(numbers) {
        *text = TABLE[number as usize % TABLE.len()];
    }
    texts
}

/// A line of output as far as it has been written.
pub(crate) struct LineWriter<'a> {
    bytes: &'a mut [u8; LINE],
    length: usize,
}

impl<'a> LineWriter<'a> {
    #[inline(always)]
    pub(crate) fn new(bytes: &'a mut [u8; LINE]) -> Self {
        Self { bytes, length: 0 }
    }

    /// Writes `k corresponde a (x,y,z)`, and returns its length.
    #[inline(always)]
    pub(crate) fn number_case(mut self, number: [Digits; 2], cell: [Coordinate; 3]) -> usize {
        self.long_number(number).text(CORRESPONDS).open_cell(cell).text(b")\n").length
    }

    /// Writes `(x,y,z) corresponde a k`, and returns its length.
    #[inline(always)]
    pub(crate) fn coordinates_case(mut self, cell: [Coordinate; 3], number: [Digits; 2]) -> usize {
        self.open_cell(cell).text(&AFTER_CELL).long_number(number).text(b"\n").length
    }

    /// Writes `(x,y,z`. The closing bracket goes with the text after it, which saves a store.
    #[inline(always)]
    fn open_cell(&mut self, [x, y, z]: [Coordinate; 3]) -> &mut Self {
        self.text(b"(").coordinate(x).coordinate(y).coordinate(z);
        // The comma after z is dropped.
        self.length -= ",".len();
        self
    }

    #[inline(always)]
    fn coordinate(&mut self, text: Coordinate) -> &mut Self {
        self.digits(text, (text >> 61) as usize)
    }

    /// `low` has the last seven digits, and `high` those before them.
    #[inline(always)]
    fn long_number(&mut self, [high, low]: [Digits; 2]) -> &mut Self {
        match high {
            0 => self.number(low),
            _ => self.number(high).digits((low | ASCII_ZEROS) >> 8, 7),
        }
    }

    /// Writes a number other than 0, without its leading zeros, which are its low zero bytes.
    #[inline(always)]
    fn number(&mut self, digits: Digits) -> &mut Self {
        let zeros = digits.trailing_zeros() / 8 % 8;
        self.digits((digits | ASCII_ZEROS) >> (8 * zeros), 8 - zeros as usize)
    }

    /// Writes all eight bytes of `text`, and keeps the first `count`.
    #[inline(always)]
    fn digits(&mut self, text: u64, count: usize) -> &mut Self {
        self.bytes[self.length..][..8].copy_from_slice(&text.to_le_bytes());
        self.length += count;
        self
    }

    #[inline(always)]
    fn text<const N: usize>(&mut self, text: &[u8; N]) -> &mut Self {
        self.bytes[self.length..][..N].copy_from_slice(text);
        self.length += N;
        self
    }
}

/// `") corresponde a "`, whose 16 bytes take one store.
const AFTER_CELL: [u8; 16] = {
    let mut text = [b')'; 16];
    text.split_at_mut(1).1.copy_from_slice(CORRESPONDS);
    text
};
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
