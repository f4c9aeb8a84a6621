//! Takes the parts of a block that a mask chooses, and packs them side by side.
//!
//! Each job has two forms. One needs an instruction that compresses a vector, which only AVX-512
//! has. The library imitates that elsewhere, but more slowly than the other form does the job.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64, u64x2, u64x8};

use super::block::{BEHIND, BLOCK, Block};

/// The most words that end in a block.
pub(crate) const BLOCK_WORDS: usize = BLOCK / 2;

/// The answer is known when each instruction set's code is compiled, so asking costs nothing.
#[inline(always)]
fn has_compress<S: Simd>(_simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return _simd.level().as_avx512().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    false
}

/// Copies the eight bytes before each of the `ends` to `tails`, and returns their count. Whatever
/// it writes after the last of them means nothing.
#[inline(always)]
pub(crate) fn gather<S: Simd>(block: Block<'_, S>, ends: u64, tails: &mut [u64]) -> usize {
    let tails = &mut tails[..BLOCK_WORDS];
    if has_compress(block.bytes.simd) {
        gather_in_vectors(block, ends, tails);
    } else {
        gather_singly(block, ends, tails);
    }
    ends.count_ones() as usize
}

#[inline(always)]
fn gather_singly<S: Simd>(block: Block<'_, S>, mut ends: u64, tails: &mut [u64]) {
    // Without `black_box`, the compiler works out the window's address again for each word.
    let window = core::hint::black_box(block.window);
    // A loop of exactly one turn for each word would be mispredicted at its end. This one takes
    // seven words at a time.
    for group in tails.chunks_mut(7) {
        for tail in group {
            let bytes = &window[BEHIND + ends.trailing_zeros() as usize - 8..];
            *tail = bytes.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
            ends &= ends.wrapping_sub(1);
        }
        if ends == 0 {
            break;
        }
    }
}

/// For words that end at the offsets 2 and 9:
///
/// ```text
/// offsets   2  9 ...                                           the lanes, compressed by `ends`
/// spread    2  2  2  2  2  2  2  2  9  9  9  9  9  9  9  9 ...
/// wanted   -6 -5 -4 -3 -2 -1  0  1  1  2  3  4  5  6  7  8 ...   below 0 is before the block
/// ```
#[inline(always)]
fn gather_in_vectors<S: Simd>(block: Block<'_, S>, ends: u64, tails: &mut [u64]) {
    let simd = block.bytes.simd;
    let lanes = u8x64::from_fn(simd, |lane| lane as u8);
    let offsets = lanes.compress(mask8x64::from_bitmask(simd, ends));
    // Only the last eight bytes of this are wanted. They are joined to the front of the block.
    let last_eight = block.window[..BEHIND].last_chunk().map_or(0, |it| u64::from_le_bytes(*it));
    let before = u64x8::splat(simd, last_eight).bitcast::<u8x64<S>>();
    for (group, tails) in (0..).zip(tails.as_chunks_mut().0) {
        // Two groups serve most blocks, so they are taken with no branch to mispredict.
        if group == 2 && ends.count_ones() <= 16 {
            break;
        }
        let spread = offsets.swizzle_dyn((lanes >> 3) + 8 * group);
        let wanted = spread + (lanes & 7) + (BLOCK as u8 - 8);
        before.concat_swizzle_dyn(block.bytes, wanted).bitcast::<u64x8<S>>().store_array(tails);
    }
}

/// Writes the `kept` bytes side by side, and returns their count.
#[inline(always)]
pub(crate) fn compress<S: Simd>(bytes: u8x64<S>, kept: u64, room: &mut [u8; BLOCK]) -> usize {
    if has_compress(bytes.simd) {
        compress_at_once(bytes, kept, room)
    } else {
        compress_by_eights(bytes, kept, room)
    }
}

#[inline(always)]
fn compress_at_once<S: Simd>(bytes: u8x64<S>, kept: u64, room: &mut [u8; BLOCK]) -> usize {
    bytes.compress(mask8x64::from_bitmask(bytes.simd, kept)).store_array(room);
    kept.count_ones() as usize
}

/// For `"pa pb.pc"` and the mask 01101101, the order is [1, 2, 4, 5, 7], which gives `"a b.c"`.
#[inline(always)]
fn compress_by_eights<S: Simd>(bytes: u8x64<S>, kept: u64, room: &mut [u8; BLOCK]) -> usize {
    let mut count = 0;
    for (eight, kept) in bytes.bitcast::<u64x8<S>>().to_array().into_iter().zip(kept.to_le_bytes())
    {
        let order = u64x2::splat(bytes.simd, SET_BITS[usize::from(kept)]).bitcast::<u8x16<S>>();
        let packed = u64x2::splat(bytes.simd, eight).swizzle_dyn_within_blocks(order);
        room[count..][..8].copy_from_slice(&packed[0].to_ne_bytes());
        count += kept.count_ones() as usize;
    }
    count
}

/// For each byte, the numbers of its set bits in order, one in each byte: 0b1101 has [0, 2, 3].
static SET_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

/// Both forms run here on any processor, though the decoders use only one of them.
#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use fearless_simd::{Level, dispatch};

    use super::super::block::blocks;
    use super::*;

    /// Masks with every count of bits, at each end of the block and scattered over it.
    fn masks() -> impl Iterator<Item = u64> {
        let patterns = [u64::MAX, 0x5555_5555_5555_5555, 0x9E37_79B9_7F4A_7C15];
        let shifted = |bits: u64| (0..64).flat_map(move |by| [bits << by, bits >> by]);
        patterns.into_iter().flat_map(shifted).chain([0])
    }

    fn offsets_of(mask: u64) -> impl Iterator<Item = usize> {
        (0..BLOCK).filter(move |offset| mask >> offset & 1 == 1)
    }

    #[test]
    fn both_forms_gather_the_bytes_before_each_end() {
        let input: Vec<u8> = (100..200).collect();
        for ends in masks().filter(|ends| ends.count_ones() as usize <= BLOCK_WORDS) {
            let tail =
                |end: usize| u64::from_le_bytes(*input[..BEHIND + end].last_chunk().unwrap());
            let expected: Vec<_> = offsets_of(ends).map(tail).collect();
            let mut singly = [0; BLOCK_WORDS];
            let mut in_vectors = [0; BLOCK_WORDS];
            dispatch!(Level::new(), simd => {
                let block = blocks(simd, &input, BEHIND).next().unwrap();
                gather_singly(block, ends, &mut singly);
                gather_in_vectors(block, ends, &mut in_vectors);
            });
            assert_eq!(singly[..expected.len()], expected, "{ends:064b}");
            assert_eq!(in_vectors[..expected.len()], expected, "{ends:064b}");
        }
    }

    #[test]
    fn both_forms_keep_the_chosen_bytes() {
        for kept in masks() {
            let expected: Vec<_> = offsets_of(kept).map(|offset| 100 + offset as u8).collect();
            let mut rooms = [[0; BLOCK]; 2];
            let counts = dispatch!(Level::new(), simd => {
                let bytes = u8x64::from_fn(simd, |lane| 100 + lane as u8);
                [
                    compress_at_once(bytes, kept, &mut rooms[0]),
                    compress_by_eights(bytes, kept, &mut rooms[1]),
                ]
            });
            for (room, count) in rooms.iter().zip(counts) {
                assert_eq!(room[..count], expected, "{kept:064b}");
            }
        }
    }
}
