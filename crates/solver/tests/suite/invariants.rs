//! Each invariant holds where its docs say so, and a restriction breaks it.

use positional_core::*;
use positional_solver::invariants::*;
use proptest::prelude::{ProptestConfig, proptest};
use proptest::sample::select;
use proptest::strategy::Strategy;
use proptest::test_runner::RngSeed;

/// Games with no restriction, limit or schedule, under one of `conventions`.
fn plain_games(
    conventions: &'static [Convention],
) -> impl Strategy<Value = PositionalGame<PerPlayer>> {
    (testing::unrestricted_games(7), select(conventions), 1..3u32, 1..4u32).prop_map(
        |(game, convention, one, two)| {
            let rules = Rules::new(convention)
                .bias(if convention.has_offers() { 1 } else { one }, two)
                .unwrap();
            let plain = PositionalGame::new(
                game.board().clone(),
                rules.starter(game.rules().first_mover()),
            );
            plain.with_configuration(game.configuration().clone()).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), ..ProptestConfig::with_cases(400) })]

    #[test]
    fn all_hold_in_a_race(game in plain_games(&[Convention::Strong, Convention::MakerBreaker, Convention::Scoring, Convention::ScoringStrong])) {
        bias_monotonicity(&game, Limits::default())?;
        extra_move_never_hurts(&game, Limits::default())?;
        strategy_stealing(&game, Limits::default())?;
    }

    #[test]
    fn the_bias_is_monotone_where_a_player_may_choose_how_much_to_take(game in plain_games(&[Convention::AvoiderEnforcerMonotone, Convention::ClientWaiter])) {
        bias_monotonicity(&game, Limits::default())?;
    }

    #[test]
    fn labels_never_matter_without_a_restriction(game in testing::unrestricted_games(7)) {
        relabelling(&game, Limits::default())?;
    }
}

#[test]
fn a_chain_breaks_them_all() -> Result<(), Error> {
    let chain = After::on(4, [(1, 0), (2, 1), (3, 2)])?;
    let game =
        PositionalGame::new(Hypergraph::new(4, [[3]])?, Rules::maker_breaker()).restrict(chain);
    for invariant in [relabelling, bias_monotonicity, extra_move_never_hurts, strategy_stealing] {
        assert!(matches!(invariant(&game, Limits::default()), Err(Breach::Broken(_))));
    }
    let breach = bias_monotonicity(&game, Limits::default()).unwrap_err().to_string();
    assert_eq!(breach, "player 2 wins, but with the bias [1, 2] for [1, 1] player 1 wins");
    Ok(())
}

#[test]
fn a_limit_leaves_an_invariant_undecided() -> Result<(), Error> {
    let game = PositionalGame::new(boards::mnk(5, 5, 4)?, Rules::strong());
    assert!(matches!(
        relabelling(&game, Limits::default().with_nodes(3)),
        Err(Breach::Undecided(_))
    ));
    Ok(())
}
