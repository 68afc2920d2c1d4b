//! Exact comparisons against naive arithmetic on big integers.

use std::cmp::Ordering;

use num_bigint::BigInt;
use positional_potential::{Census, Criterion, Lambda};
use proptest::collection::vec;
use proptest::prelude::{Strategy, prop_assert_eq, prop_oneof, proptest};

use crate::support::seeded;

const MOST_FREE: u32 = 40;
/// Far more than it takes to tell apart the sums that these tests draw.
const BITS: u32 = 400;

fn census(counts: &[(u32, u64)]) -> Census {
    Census::from_counts(counts.iter().copied()).unwrap()
}

fn censuses() -> impl Strategy<Value = Census> {
    let count = prop_oneof![0..=9u64, 0..1u64 << 60];
    vec((prop_oneof![0..=4u32, 0..=MOST_FREE], count), 0..=4).prop_map(|counts| census(&counts))
}

fn sum(census: &Census, weight: impl Fn(u32) -> BigInt) -> BigInt {
    census.counts().iter().map(|&(free, count)| weight(free) * count).sum()
}

/// (b+1)^(-free/m) times a constant, less than 1 too low.
fn scaled(m: u32, b: u32, free: u32) -> BigInt {
    (BigInt::from(b + 1).pow(MOST_FREE - free) << (BITS * m)).nth_root(m)
}

fn naive(m: u32, b: u32, one: &Census, other: &Census) -> Ordering {
    let [left, right] = [one, other].map(|census| sum(census, |free| scaled(m, b, free)));
    let error = one.set_count() + other.set_count();
    if (&left - &right).magnitude() <= &error.into() { Ordering::Equal } else { left.cmp(&right) }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_fraction_compares_as_in_big_integers(m in 1..=9u32, b in 1..=9u32, one in censuses(), other in censuses()) {
        let weight = |free| BigInt::from(m).pow(free) * BigInt::from(m + b).pow(MOST_FREE - free);
        prop_assert_eq!(Lambda::maker(m, b)?.compare(&one, &other), sum(&one, weight).cmp(&sum(&other, weight)));
    }

    #[test]
    fn a_root_compares_as_in_big_integers(m in 1..=6u32, b in 1..=26u32, one in censuses(), other in censuses()) {
        prop_assert_eq!(Lambda::breaker(m, b)?.compare(&one, &other), naive(m, b, &one, &other));
    }

    #[test]
    fn bounds_on_a_power_enclose_it(m in 1..=6u32, b in 1..=26u32, free in 0..=MOST_FREE) {
        let [low, high] = Lambda::breaker(m, b)?.power_bounds(free as usize);
        // Both sides are scaled by 2^300, which makes the floats whole numbers.
        let exact = (scaled(m, b, free) << 300) / scaled(m, b, 0);
        let whole = |bound: f64| format!("{:.0}", bound * 2f64.powi(300)).parse::<BigInt>().unwrap();
        assert!(whole(low) <= &exact + 1 && exact <= whole(high) && high <= low * (1.0 + 1e-12));
    }

    /// The two sides agree in about 60 bits, more than a float holds.
    #[test]
    fn near_ties_compare_as_in_big_integers(
        m in prop_oneof![20 => 1..=6u32, 1 => 65..=70u32], b in 1..=26u32, gap in 1..=4u32, count in 1u64 << 60..1 << 62,
    ) {
        let below = u64::try_from(scaled(m, b, gap) * count / scaled(m, b, 0))?;
        for rival in [below, below + 1] {
            let (one, other) = (census(&[(3 + gap, count)]), census(&[(3, rival)]));
            prop_assert_eq!(Lambda::breaker(m, b)?.compare(&one, &other), naive(m, b, &one, &other));
        }
    }

    #[test]
    fn the_boosted_criterion_is_as_in_big_integers(
        m in 1..=6u32, b in 1..=24u32, boost in 0..=3u32, counts in vec((1..=14u32, 1..=9u64), 0..=3),
    ) {
        let (sets, threshold) = (census(&counts), census(&[(m + boost, 1)]));
        let holds = Criterion::from_census(&sets, m, b, boost)?.holds();
        prop_assert_eq!(holds, naive(m, b, &sets, &threshold).is_lt());
    }
}

#[test]
fn equality_fails_the_criterion_at_all_144_biases() {
    for (m, b) in (1..=6).flat_map(|m| (1..=24).map(move |b| (m, b))) {
        let holds = |counts| Criterion::from_census(&census(&[counts]), m, b, 0).unwrap().holds();
        for rounds in 0..=13 {
            let (free, count) = (m * (rounds + 1), u64::from(b + 1).pow(rounds));
            assert!(!holds((free, count)), "({m},{b}), {count} sets of {free}");
            assert!(holds((free, count - 1)), "({m},{b}), one fewer than {count} sets of {free}");
        }
    }
}

#[test]
fn a_weight_below_every_float_breaks_a_tie() {
    for (m, b) in [(1, 1), (2, 4), (6, 7), (1000, 2), (3, u32::MAX)] {
        let tied = census(&[(5_000_000, 1)]);
        let more = census(&[(5_000_000 + m, u64::from(b) + 1), (u32::MAX, 1)]);
        assert!(Lambda::breaker(m, b).unwrap().compare(&more, &tied).is_gt());
    }
}

#[test]
fn the_greatest_bias_is_decided() {
    let holds = |free| Criterion::from_census(&census(&[(free, 1)]), u32::MAX - 1, 1, 0).unwrap();
    assert!(!holds(u32::MAX - 1).holds() && holds(u32::MAX).holds());
}
