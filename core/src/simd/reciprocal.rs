//! Division by the size of a face, as a multiplication. Many processors divide 64 bits slowly.

/// Divides the numbers of a cube's cells, which are below 2⁴⁵, by one divisor.
#[derive(Clone, Copy)]
pub(super) struct Reciprocal {
    divisor: u32,
    inverse: f64,
}

impl Reciprocal {
    /// The `divisor` must be from 1 to 2³⁰.
    #[inline(always)]
    pub(super) fn of(divisor: u32) -> Self {
        Self { divisor, inverse: 1.0 / f64::from(divisor) }
    }

    /// Returns the quotient, which must be below 2¹⁵, and the remainder.
    #[inline(always)]
    pub(super) fn divide(self, dividend: i64) -> (u32, u32) {
        // Adding a half keeps the true result at least 2⁻³¹ away from any whole number. Rounding
        // moves it by less than 2⁻³⁶, so its whole part is exact.
        let quotient = ((dividend as f64 + 0.5) * self.inverse) as u32;
        // The remainder fits in 32 bits, so it is right even if the product wraps.
        let remainder = (dividend as u32).wrapping_sub(quotient.wrapping_mul(self.divisor));
        (quotient, remainder)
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
                    let dividend = i64::from(quotient) * i64::from(face) + i64::from(remainder);
                    assert_eq!(reciprocal.divide(dividend), (quotient, remainder), "side {side}");
                }
            }
        }
    }
}
