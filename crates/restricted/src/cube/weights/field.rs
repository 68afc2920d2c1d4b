//! The field with 2^p elements, as polynomials over two elements.

/// The polynomials modulo one for which x generates all that are not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub(super) degree: u32,
    modulus: u64,
}

impl Field {
    /// For a degree from 2 to 31.
    pub(super) fn new(degree: u32) -> Field {
        let order: u64 = (1 << degree) - 1;
        let small = (1..=order.isqrt()).filter(|&divisor| order.is_multiple_of(divisor));
        let divisors = Vec::from_iter(small.flat_map(|divisor| [divisor, order / divisor]));
        let is_primitive = |field: &Field| {
            divisors.iter().all(|&divisor| (field.power(divisor) == 1) == (divisor == order))
        };
        let mut fields = (1 << degree..2 << degree).map(|modulus| Field { degree, modulus });
        fields.find(is_primitive).expect("every degree has a primitive polynomial")
    }

    /// The number of elements that are not zero.
    pub(super) fn order(self) -> u64 {
        (1 << self.degree) - 1
    }

    /// x to the power of `exponent`.
    pub(super) fn power(self, exponent: u64) -> u64 {
        let mut power = 1;
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = self.product(power, power);
            if exponent >> bit & 1 == 1 {
                power = self.times_x(power);
            }
        }
        power
    }

    fn times_x(self, element: u64) -> u64 {
        if element >> (self.degree - 1) == 1 { element << 1 ^ self.modulus } else { element << 1 }
    }

    fn product(self, one: u64, other: u64) -> u64 {
        (0..self.degree).rev().fold(0, |sum, bit| self.times_x(sum) ^ (one * (other >> bit & 1)))
    }
}
