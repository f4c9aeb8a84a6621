//! Division by the size of a face, as a multiplication. Many processors divide 64 bits slowly.

/// Divides the numbers of a cube's cells, which are below 2⁴⁵, by one divisor.
#[derive(Clone, Copy)]
pub(super) struct Reciprocal {
    divisor: u32,
    /// 2⁴⁸ / `divisor`, rounded down.
    scaled: u64,
}

/// A quotient is below 2¹⁵, so its product with 2⁴⁸ still fits in 64 bits.
const SCALE_BITS: u32 = 48;

impl Reciprocal {
    /// The compiler cannot know that the divisor is not 0, so `max` removes the check that could panic.
    #[inline(always)]
    pub(super) fn of(divisor: u32) -> Self {
        Self { divisor, scaled: (1 << SCALE_BITS) / u64::from(divisor.max(1)) }
    }

    /// Returns the quotient, which must be below 2¹⁵, and the remainder.
    #[inline(always)]
    pub(super) fn divide(self, dividend: u64) -> (u32, u32) {
        // Rounding took less than 1 off `scaled`, and so less than 2⁴⁵ / 2⁴⁸ off this estimate. It
        // is therefore the quotient, or one less.
        let estimate = (dividend * self.scaled) >> SCALE_BITS;
        let rest = (dividend - estimate * u64::from(self.divisor)) as u32;
        let is_one_less = rest >= self.divisor;
        let remainder = if is_one_less { rest - self.divisor } else { rest };
        (estimate as u32 + u32::from(is_one_less), remainder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::MAX_SIDE;

    #[test]
    fn it_is_exact_at_the_ends_of_faces_for_every_side() {
        for side in 1..=MAX_SIDE {
            let face = side * side;
            let reciprocal = Reciprocal::of(face);
            for quotient in [0, side / 3, side / 2, side.saturating_sub(2), side - 1] {
                for remainder in [0, face / 2, face - 1] {
                    let dividend = u64::from(quotient) * u64::from(face) + u64::from(remainder);
                    assert_eq!(reciprocal.divide(dividend), (quotient, remainder), "side {side}");
                }
            }
        }
    }
}
