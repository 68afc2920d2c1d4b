//! The weights of winning sets, held exactly.

use crate::Error;

/// The weights of one family may span so many decimal places, which leaves room to add up 2^26 of them.
const MOST_DIGITS: u32 = 30;
/// A score is an `i32`.
const MOST_POINTS: f64 = (1 << 30) as f64;

/// Each weight is the decimal that it prints as, and so a whole multiple of a power of ten.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// As they were given.
    pub values: Vec<f64>,
    /// In units of the scale.
    pub multiples: Vec<u128>,
    /// What they have in common.
    pub scale: Scale,
    /// Whether they can be added up to a score.
    pub are_points: bool,
}

/// The unit of some weights, and their range in that unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    /// The unit is ten to this power.
    pub exponent: i32,
    /// The least weight.
    pub lightest: u128,
    /// The greatest.
    pub heaviest: u128,
}

impl Scale {
    /// That of sets with no weights.
    pub const PLAIN: Scale = Scale { exponent: 0, lightest: 1, heaviest: 1 };
}

impl Weights {
    /// # Errors
    /// Unless each is positive and finite, and together they span at most 30 decimal places.
    pub fn new(values: Vec<f64>) -> Result<Self, Error> {
        let fault = |place: usize, reason: &str| {
            Error::invalid("weight", values[place], reason).at(format!("set {}", place + 1))
        };
        if let Some(place) = values.iter().position(|&value| !(value > 0.0 && value.is_finite())) {
            return Err(fault(place, "it must be positive and finite"));
        }
        let decimals = Vec::from_iter(values.iter().map(|&value| decimal(value)));
        let exponent = decimals.iter().map(|&(_, exponent)| exponent).min().unwrap_or(0);
        let mut multiples = Vec::with_capacity(values.len());
        for (place, (digits, own)) in decimals.into_iter().enumerate() {
            let shift = own.abs_diff(exponent);
            if digits.ilog10() + shift >= MOST_DIGITS {
                return Err(fault(
                    place,
                    "beside the finest weight it needs over 30 digits; round the weights",
                ));
            }
            multiples.push(digits * 10u128.pow(shift));
        }
        let [lightest, heaviest] =
            [multiples.iter().min(), multiples.iter().max()].map(|end| end.map_or(1, |&end| end));
        let are_points = exponent >= 0 && values.iter().sum::<f64>() <= MOST_POINTS;
        Ok(Weights { values, multiples, scale: Scale { exponent, lightest, heaviest }, are_points })
    }
}

/// The digits of the shortest decimal for `value`, and the power of ten of the last.
fn decimal(value: f64) -> (u128, i32) {
    let text = format!("{value:e}");
    let (mantissa, exponent) = text.split_once('e').expect("the format has an exponent");
    let digits = mantissa.replace('.', "");
    let exponent: i32 = exponent.parse().expect("the exponent is a number");
    (digits.parse().expect("a float has at most 17 digits"), exponent + 1 - digits.len() as i32)
}
