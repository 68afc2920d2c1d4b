use std::cmp::Ordering;

use positional_core::{Convention, Error, Rules};

use crate::Census;
use crate::hypotheses::plain_bias;
use crate::sign::{down, power, sign, up};
use crate::sum::Sum;

/// A number λ strictly between 0 and 1, held exactly as a root of a fraction.
///
/// ```
/// use positional_potential::{Census, Lambda};
///
/// // λ = 5^(-1/2), so five sets that lack three vertices weigh as much as one that lacks one.
/// let lambda = Lambda::breaker(2, 4)?;
/// let (five, one) = (Census::from_counts([(3, 5)])?, Census::from_counts([(1, 1)])?);
/// assert!(lambda.compare(&five, &one).is_eq());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lambda {
    /// λ^`root` is this fraction, in lowest terms, and no lower power of λ is rational.
    pub(crate) numerator: u64,
    pub(crate) denominator: u64,
    pub(crate) root: u32,
    /// Proven bounds on λ.
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Lambda {
    /// (b+1)^(-1/m), on which Breaker plays at bias (m, b).
    ///
    /// # Errors
    /// If either is 0.
    pub fn breaker(m: u32, b: u32) -> Result<Self, Error> {
        check_bias(m, b)?;
        let (mut denominator, mut root) = (u64::from(b) + 1, m);
        for degree in 2..=denominator.ilog2() {
            while root.is_multiple_of(degree) {
                let base = (denominator as f64).powf(1.0 / f64::from(degree)).round() as u64;
                if base.checked_pow(degree) != Some(denominator) {
                    break;
                }
                (denominator, root) = (base, root / degree);
            }
        }
        Ok(Self::enclosed(1, denominator, root))
    }

    /// m/(m+b), on which Maker plays at bias (m, b). Any fraction can be written so.
    ///
    /// # Errors
    /// If either is 0.
    pub fn maker(m: u32, b: u32) -> Result<Self, Error> {
        check_bias(m, b)?;
        let (mut divisor, mut rest) = (m, b);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let [m, b] = [m, b].map(|claims| u64::from(claims / divisor));
        Ok(Self::enclosed(m, m + b, 1))
    }

    /// The λ on which player 1 is kept from the sets under `rules`: Breaker's, or in Waiter–Client and
    /// Avoider–Enforcer games that of [`Avoidance`](crate::Avoidance). Client–Waiter games get 1/2.
    ///
    /// # Errors
    /// Unless the turns follow a bias.
    pub fn of(rules: &Rules) -> Result<Self, Error> {
        let (one, two) = plain_bias(rules)?;
        match rules.convention() {
            Convention::ClientWaiter => Lambda::maker(1, 1),
            Convention::Misere
            | Convention::AvoiderEnforcer
            | Convention::AvoiderEnforcerMonotone => Lambda::maker(one, 1),
            _ => Lambda::breaker(one, two),
        }
    }

    /// `powf` promises no accuracy, so its guess is widened until multiplication confirms it.
    fn enclosed(numerator: u64, denominator: u64, root: u32) -> Self {
        let fraction = numerator as f64 / denominator as f64;
        let guess = fraction.powf(1.0 / f64::from(root));
        let mut margin = 4.0 * f64::EPSILON;
        loop {
            let (low, high) = (guess * (1.0 - margin), guess * (1.0 + margin));
            if power(low, root.into(), up) <= down(fraction)
                && power(high, root.into(), down) >= up(fraction)
            {
                return Lambda { numerator, denominator, root, low, high };
            }
            margin *= 2.0;
        }
    }

    /// λ, rounded.
    pub fn value(&self) -> f64 {
        self.raised(1)
    }

    /// Proven bounds on λ^`exponent`, the lower first. They differ by a few units in the last place
    /// for each unit of the exponent.
    pub fn power_bounds(&self, exponent: usize) -> [f64; 2] {
        [power(self.low, exponent as u64, down), power(self.high, exponent as u64, up)]
    }

    /// λ^`exponent`, rounded.
    pub(crate) fn raised(&self, exponent: u32) -> f64 {
        let fraction = self.numerator as f64 / self.denominator as f64;
        fraction.powf(f64::from(exponent) / f64::from(self.root))
    }

    /// More than the error, relative to the sizes of its terms, of a float sum of multiples of the
    /// powers of `low` up to `degree`: each has at most that many inexact factors and additions.
    pub(crate) fn slack(&self, degree: u32) -> f64 {
        8.0 * ((self.high - self.low) / self.low + f64::EPSILON) * (f64::from(degree) + 2.0)
    }

    /// Compares the weights of two collections of sets, exactly.
    ///
    /// Floats settle it in one pass unless the weights nearly tie; small weights do not underflow.
    pub fn compare(&self, one: &Census, other: &Census) -> Ordering {
        match (one.small_terms(1), other.small_terms(-1)) {
            (Some(gains), Some(losses)) => sign(self, gains.chain(losses)),
            _ => Sum::of(one, 1).plus(other, -1).sign(self),
        }
    }
}

fn check_bias(m: u32, b: u32) -> Result<(), Error> {
    Rules::maker_breaker().bias(m, b).map(drop)
}
