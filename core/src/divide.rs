//! Division for small chips. A Cortex-M0 has no instruction for it, and the compiler's routines are
//! large and slow.

/// No quotient in this crate is larger than 30,000, the side of the largest cube.
const QUOTIENT_BITS: u32 = 15;

/// Returns the quotient, which must be below 2¹⁵, and the remainder. The divisor must be from 1 to
/// 2³¹. The compiler cannot know that it is not 0, so `max` removes the check that could panic.
pub(crate) fn divide(dividend: u64, divisor: u32) -> (u32, u32) {
    if cfg!(target_pointer_width = "64") {
        let divisor = u64::from(divisor.max(1));
        ((dividend / divisor) as u32, (dividend % divisor) as u32)
    } else {
        long_division(dividend, divisor)
    }
}

/// Division as on paper, in base 2: each turn brings down one bit of the dividend.
fn long_division(dividend: u64, divisor: u32) -> (u32, u32) {
    let mut quotient = 0;
    let mut remainder = (dividend >> QUOTIENT_BITS) as u32;
    for bit in (0..QUOTIENT_BITS).rev() {
        remainder = remainder << 1 | (dividend as u32 >> bit) & 1;
        if remainder >= divisor {
            quotient |= 1 << bit;
            remainder -= divisor;
        }
    }
    (quotient, remainder)
}

/// Divides a number of up to five digits by 10. It halves the number, so that the product fits in
/// 32 bits, and multiplies that by 52,429 / 2¹⁸, which is just over 1/5.
pub(crate) fn tenth(number: u32) -> u32 {
    (number / 2 * 52_429) >> 18
}

/// Returns `number % 26`.
#[inline(always)]
pub(crate) fn remainder_by_26(number: u32) -> u32 {
    if cfg!(target_pointer_width = "64") { number % 26 } else { folded_remainder_by_26(number) }
}

/// It is twice the remainder of half the number by 13, plus the bit that halving dropped.
fn folded_remainder_by_26(number: u32) -> u32 {
    let half = number / 2;
    // 2¹² leaves 1 when divided by 13, so the sum of the 12-bit groups has the same remainder.
    let sum = (half & 0xFFF) + (half >> 12 & 0xFFF) + (half >> 24);
    // 20,165 / 2¹⁸ is just over 1/13.
    let quotient = (sum * 20_165) >> 18;
    2 * (sum - 13 * quotient) + number % 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tenth_is_exact() {
        assert!((0..100_000).all(|number| tenth(number) == number / 10));
    }

    #[test]
    fn the_folded_remainder_is_exact() {
        // Each sum of groups comes up, from the least to the greatest.
        for high in [0, 0xFFF << 13, u32::MAX << 13, 0x5A5A << 13] {
            assert!((high..=high + 0x1FFF).all(|it| folded_remainder_by_26(it) == it % 26));
        }
    }

    #[test]
    fn long_division_is_exact() {
        for quotient in 0..1 << QUOTIENT_BITS {
            for divisor in [1, 7, 100_000, 900_000_000, 1_000_000_000] {
                for remainder in [0, divisor - 1] {
                    let dividend = u64::from(quotient) * u64::from(divisor) + u64::from(remainder);
                    assert_eq!(long_division(dividend, divisor), (quotient, remainder));
                }
            }
        }
    }
}
