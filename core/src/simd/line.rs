//! Writes the lines of `cube` straight into the caller's slice, eight digits at a time.

use fearless_simd::{prelude::*, u16x32, u32x16, u64x8};

use crate::cube::rules::CORRESPONDS;

/// Holds the longest line of `cube`, plus slack, because digits are written 8 bytes at a time.
pub const LINE: usize = 80;

/// The eight decimal digits of a number, one in each byte, with the first in the lowest.
/// So 1,203 is `0x03_00_02_01_00_00_00_00`.
pub type Digits = u64;

/// The numbers must be below 10⁸, and `N` a multiple of 8.
#[inline(always)]
pub fn to_digits<S: Simd, const N: usize>(simd: S, numbers: &[u32; N]) -> [Digits; N] {
    // Each number is split three times, and each time its parts take the two halves of a lane:
    // 12345678 -> [1234, 5678] -> [12, 34, 56, 78] -> [1, 2, 3, 4, 5, 6, 7, 8].
    let (mut fours, mut digits) = ([[0; 2]; N], [0; N]);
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

pub struct Line<'a> {
    bytes: &'a mut [u8; LINE],
    length: usize,
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8; LINE]) -> Self {
        Self { bytes, length: 0 }
    }

    /// Writes `k corresponde a (x,y,z)`, and returns its length.
    #[inline(always)]
    pub fn number_case(mut self, number: [Digits; 2], cell: [Digits; 3]) -> usize {
        self.long_number(number).text(CORRESPONDS).cell(cell).text(b"\n").length
    }

    /// Writes `(x,y,z) corresponde a k`, and returns its length.
    #[inline(always)]
    pub fn coordinates_case(mut self, cell: [Digits; 3], number: [Digits; 2]) -> usize {
        self.cell(cell).text(CORRESPONDS).long_number(number).text(b"\n").length
    }

    #[inline(always)]
    fn cell(&mut self, [x, y, z]: [Digits; 3]) -> &mut Self {
        self.text(b"(").number(x).text(b",").number(y).text(b",").number(z).text(b")")
    }

    #[inline(always)]
    fn long_number(&mut self, [high, low]: [Digits; 2]) -> &mut Self {
        match high {
            0 => self.number(low),
            _ => self.number(high).text(&(low | ASCII_ZEROS).to_le_bytes()),
        }
    }

    /// Writes a number other than 0, without its leading zeros.
    #[inline(always)]
    fn number(&mut self, digits: Digits) -> &mut Self {
        let zeros = digits.trailing_zeros() / 8 % 8;
        self.text(&((digits | ASCII_ZEROS) >> (8 * zeros)).to_le_bytes());
        self.length -= zeros as usize;
        self
    }

    #[inline(always)]
    fn text<const N: usize>(&mut self, text: &[u8; N]) -> &mut Self {
        self.bytes[self.length..][..N].copy_from_slice(text);
        self.length += N;
        self
    }
}

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
