//! The generators' own test: each of ten false theorems must be refuted from at least 95 of 100 seeds.

use positional_core::*;
use positional_potential::{danger, find_pairing};
use positional_solver::{Solver, invariants, solve};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

const CASES: usize = 256;

fn is_refuted<S: Strategy>(cases: S, holds: impl Fn(S::Value) -> bool) {
    let refutes = |&seed: &u64| {
        let mut runner =
            TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
        (0..CASES).any(|_| !holds(cases.new_tree(&mut runner).unwrap().current()))
    };
    let count = (0..100).filter(refutes).count();
    assert!(count >= 95, "{count}");
}

fn weak(sets: Hypergraph) -> PositionalGame {
    PositionalGame::new(sets, Rules::maker_breaker())
}

fn maker_wins(game: &PositionalGame) -> bool {
    solve(game, Limits::default()).unwrap().outcome() == Some(Outcome::Win(Player::MAKER))
}

fn danger_of(game: &PositionalGame, lambda: f64) -> f64 {
    danger(game, &game.start(), lambda).unwrap()
}

fn has_large_sets(game: &PositionalGame) -> bool {
    game.board().sets().all(|set| set.len() >= 3)
}

#[test]
fn erdos_selfridge_with_three_quarters() {
    let holds = |game: PositionalGame| {
        !(has_large_sets(&game) && danger_of(&game, 0.5) < 0.75 && maker_wins(&game))
    };
    is_refuted(testing::hypergraphs(8).prop_map(weak), holds);
    is_refuted(
        testing::games_near_threshold(8).prop_map(|game| game.with_rules(Rules::maker_breaker())),
        holds,
    );
}

#[test]
fn erdos_selfridge_with_equality() {
    is_refuted(testing::hypergraphs(8).prop_map(weak), |game| {
        !(has_large_sets(&game) && danger_of(&game, 0.5) <= 0.5 && maker_wins(&game))
    });
}

#[test]
fn becks_criterion_with_the_unbiased_threshold() {
    is_refuted(testing::games_near_threshold(9), |game| {
        let is_safe =
            game.rules().plain_bias() == Some((1, 2)) && danger_of(&game, 1.0 / 3.0) < 0.5;
        !(is_safe && maker_wins(&game))
    });
}

#[test]
fn maker_wins_from_one_and_a_half_times_the_threshold() {
    is_refuted(testing::games_near_threshold(8), |game| {
        game.rules().plain_bias() != Some((1, 1))
            || danger_of(&game, 0.5) < 0.75
            || maker_wins(&game)
    });
}

#[test]
fn maker_needs_many_claims_only_where_two_sets_are_that_large() {
    is_refuted(testing::slow_wins(8).prop_map(weak), |game| {
        let fastest =
            Solver::new(&game, Limits::default()).solve(&game.start(), Goal::Fastest).unwrap();
        let claims = fastest.value().and_then(Value::distance).unwrap().div_ceil(2);
        assert!(claims >= 4, "{game:?}");
        game.board().sets().filter(|set| set.len() >= claims).count() >= 2
    });
}

#[test]
fn breaker_wins_only_by_a_pairing() {
    is_refuted(testing::uniform_hypergraphs(3, 8).prop_map(weak), |game| {
        maker_wins(&game)
            || find_pairing(&game, &game.start(), Limits::default()).unwrap().is_some()
    });
}

#[test]
fn breaker_wins_on_linear_triple_systems() {
    is_refuted(testing::linear_hypergraphs(3, 8).prop_map(weak), |game| !maker_wins(&game));
}

#[test]
fn avoider_loses_on_every_graph_with_a_vertex_of_degree_three() {
    is_refuted(testing::graphs(8), |graph| {
        let has_hub = graph.vertices().any(|vertex| graph.sets_through(vertex).len() >= 3);
        !has_hub || !maker_wins(&PositionalGame::new(graph, Rules::avoider_enforcer()))
    });
}

#[test]
fn an_extra_move_never_hurts_under_an_order() {
    is_refuted(testing::ordered_hypergraphs(7), |(sets, order)| {
        let game = weak(sets).restrict(order);
        !has_large_sets(&game)
            || invariants::extra_move_never_hurts(&game, Limits::default()).is_ok()
    });
}

#[test]
fn the_second_player_never_wins_under_gravity() {
    is_refuted((testing::uniform_hypergraphs(3, 8), testing::chains(8)), |(sets, chains)| {
        let game = PositionalGame::new(sets, Rules::strong());
        game.board().vertex_count() < 8
            || invariants::strategy_stealing(&game.restrict(chains), Limits::default()).is_ok()
    });
}
