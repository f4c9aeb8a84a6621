//! The CRC-32 of zlib, four bits at a time. The usual table, for eight, would take 1 KB of flash.

const POLYNOMIAL: u32 = 0xEDB8_8320;

/// What shifting each four bits out of the remainder adds to it.
static TABLE: [u32; 16] = {
    let mut table = [0; _];
    let mut bits = 0;
    while bits < table.len() {
        let mut remainder = bits as u32;
        let mut shifts = 0;
        while shifts < 4 {
            remainder = (remainder >> 1) ^ (remainder % 2 * POLYNOMIAL);
            shifts += 1;
        }
        table[bits] = remainder;
        bits += 1;
    }
    table
};

/// The remainder so far. The CRC is its complement.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Crc(u32);

impl Crc {
    pub(super) const EMPTY: Self = Self(u32::MAX);

    pub(super) fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.add_byte(byte);
        }
    }

    pub(super) fn add_byte(&mut self, byte: u8) {
        let shift = |remainder: u32| (remainder >> 4) ^ TABLE[(remainder % 16) as usize];
        self.0 = shift(shift(self.0 ^ u32::from(byte)));
    }

    pub(super) fn value(self) -> u32 {
        !self.0
    }
}
