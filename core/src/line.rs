//! Writes the output of one token.

/// Holds the longest line of `cube`, 49 bytes, and the 8 that a number is stored with.
pub(crate) const LINE: usize = 64;

pub(crate) struct Line<'a> {
    bytes: &'a mut [u8; LINE],
    pub length: usize,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn new(bytes: &'a mut [u8; LINE]) -> Self {
        Self { bytes, length: 0 }
    }

    #[inline]
    pub fn text<const N: usize>(&mut self, text: &[u8; N]) -> &mut Self {
        if let Some(room) = self.bytes.get_mut(self.length..).and_then(<[u8]>::first_chunk_mut) {
            *room = *text;
            self.length += N;
        }
        self
    }

    /// Writes a number from 1 to 10¹⁶ - 1.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn number(&mut self, number: u64) -> &mut Self {
        let (high, low) = ((number / 100_000_000) as u32, (number % 100_000_000) as u32);
        match high {
            0 => self.small_number(low),
            _ => self.small_number(high).text(&(eight_digits(low) | ZEROS).to_le_bytes()),
        }
    }

    /// Writes a number from 1 to 10⁸ - 1.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn small_number(&mut self, number: u32) -> &mut Self {
        let digits = eight_digits(number);
        let zeros = digits.trailing_zeros() / 8 % 8;
        self.text(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
        self.length -= zeros as usize;
        self
    }
}

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The decimal digits of `number`, one in each byte, the first digit in the lowest.
#[inline]
fn eight_digits(number: u32) -> u64 {
    #[cfg(feature = "simd")]
    use crate::simd::four_digits;
    u64::from(four_digits(number / 10_000)) | u64::from(four_digits(number % 10_000)) << 32
}

/// The same for a number below 10⁴.
pub(crate) const fn four_digits(mut number: u32) -> u32 {
    let mut digits = [0; 4];
    let mut index = digits.len();
    while index > 0 {
        index -= 1;
        (digits[index], number) = ((number % 10) as u8, number / 10);
    }
    u32::from_le_bytes(digits)
}
