//! The known results.

use positional_core::Player;
use positional_core::random::Odds;
use positional_lattice::Standard::{Cubic, Hexagonal, Triangular};
use positional_lattice::{Bias, Standard, known};
use proptest::prelude::{Just, prop_assert, prop_oneof, proptest};
use proptest::sample::select;

use crate::seeded;

fn winner(lattice: Standard, m: u32, b: u32, boost: u32, alpha: f64, beta: f64) -> Option<Player> {
    Some(
        known::winner(lattice, Bias::new(m, b).ok()?.boost(boost), Odds::deal(alpha, beta).ok()?)?
            .winner(),
    )
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_point_has_both_winners_and_each_region_is_monotone(
        lattice in select(&[Cubic(1), Cubic(2), Cubic(3), Cubic(4), Cubic(7), Triangular, Hexagonal][..]),
        m in prop_oneof![1..4u32, 1..60u32], b in prop_oneof![1..5u32, 1..120u32], boost in 0..2u32,
        [alpha, beta] in [(); 2].map(|()| prop_oneof![Just(0.0), Just(0.5), 0.0..0.1, 0.0..1.0]),
    ) {
        let Ok(odds) = Odds::deal(alpha, beta) else { return Ok(()) };
        let all = known::theorems(lattice, Bias::new(m, b)?.boost(boost), odds);
        prop_assert!(all.iter().all(|theorem| theorem.winner() == all[0].winner()), "{:?}", all);
        let suggested = known::statistical::favoured(lattice, Bias::new(m, b)?.boost(boost), odds);
        prop_assert!(all.iter().all(|theorem| suggested.is_none_or(|player| player == theorem.winner())));
        let favoured = match all.first().map(|theorem| theorem.winner()) {
            Some(Player::MAKER) => winner(lattice, m + 1, (b - 1).max(1), 1, alpha + beta / 3.0, beta / 2.0),
            Some(_) => winner(lattice, (m - 1).max(1), b + 1, 0, alpha / 2.0, beta + alpha / 3.0),
            None => None,
        };
        prop_assert!(favoured == all.first().map(|theorem| theorem.winner()));
    }
}

#[test]
fn bounds_are_rounded_outward() {
    let bias = |m, b| Bias::new(m, b).unwrap();
    assert_eq!(known::p_bounds(Standard::SQUARE, bias(2, 1)), 0.527_849_1..=0.937_628_4);
    assert_eq!(known::alpha_bounds(Standard::SQUARE, bias(1, 2)), 0.059_868_6..=0.5);
    assert_eq!(
        (
            known::p_bounds(Standard::SQUARE, bias(1, 1)),
            known::beta_bounds(Standard::SQUARE, bias(1, 1))
        ),
        (1.0..=1.0, 0.0..=0.0)
    );
}

#[test]
fn a_boost_leaves_only_the_results_that_cover_one() {
    assert_eq!(
        [0, 1].map(|boost| winner(Cubic(3), 1, 3, boost, 0.0, 0.0)),
        [Some(Player::BREAKER), None]
    );
    assert_eq!(
        [winner(Cubic(5), 1, 8, 9, 0.0, 0.0), winner(Cubic(2), 37, 73, 0, 0.0, 0.0)],
        [Some(Player::BREAKER), None]
    );
}

#[test]
fn no_bias_has_both_winners_on_a_full_board() {
    for lattice in (1..=32).map(Cubic).chain([Triangular, Hexagonal]) {
        for (m, b) in (1..=40).flat_map(|m| (1..=130).map(move |b| (m, b))) {
            let all = known::theorems(lattice, Bias::new(m, b).unwrap(), Odds::FULL);
            assert!(all.iter().all(|theorem| theorem.winner() == all[0].winner()), "{all:?}");
        }
    }
}

#[test]
fn our_results_stop_at_their_hypotheses() {
    let (maker, breaker) = (Some(Player::MAKER), Some(Player::BREAKER));
    for (lattice, m, b, expected) in [
        (Hexagonal, 2, 1, maker),
        (Hexagonal, 2, 2, breaker),
        (Hexagonal, 8, 2, maker),
        (Cubic(3), 2, 8, breaker),
        (Triangular, 2, 7, breaker),
        (Triangular, 5, 5, maker),
        (Cubic(9), 1, 9, breaker),
    ] {
        assert_eq!(winner(lattice, m, b, 0, 0.0, 0.0), expected);
        assert!(known::winner(lattice, Bias::new(m, b).unwrap(), Odds::FULL).unwrap().is_ours());
        let weakened = if expected == maker {
            [
                winner(lattice, m, b, 0, 0.0, 1e-6),
                winner(lattice, m - 1, b, 0, 0.0, 0.0).filter(|_| m > 2),
            ]
        } else {
            [winner(lattice, m, b, 1, 0.0, 0.0), winner(lattice, m, b, 0, 1e-6, 0.0)]
        };
        assert_eq!(weakened, [None; 2], "{lattice:?} at ({m},{b})");
    }
}
