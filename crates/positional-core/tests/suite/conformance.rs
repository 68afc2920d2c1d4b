//! The conformance check passes our games, and catches broken ones.

use positional_core::testing::{self, check_game, check_restriction};
use positional_core::*;
use proptest::prelude::{ProptestConfig, prop_assert, proptest};
use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::{RngSeed, TestRunner};

/// Hides the vertex just above `anchor`.
fn hiding(anchor: fn(&Play) -> Option<Vertex>) -> impl Restriction {
    move |play: &Play| {
        let hidden = anchor(play).map(|vertex| vertex.index() + 1);
        play.free().filter(|vertex| Some(vertex.index()) != hidden).collect::<Vec<_>>()
    }
}

fn first_claim(play: &Play) -> Option<Vertex> {
    play.claims().first().map(|claim| claim.vertex())
}

fn number(vertex: Option<Vertex>) -> u64 {
    vertex.map_or(0, |vertex| vertex.index() as u64 + 1)
}

#[test]
fn a_false_claim_to_depend_on_the_position_is_caught() {
    for vertex_count in [5, 8, 30] {
        for anchor in [Play::last, first_claim] {
            let violation = check_restriction(hiding(anchor).position_only(), vertex_count);
            assert!(violation.unwrap_err().to_string().contains("declared dependence"));
        }
    }
}

#[test]
fn a_false_claim_that_shows_only_at_a_big_lead_is_caught() {
    for (leader, mover) in Player::BOTH.into_iter().flat_map(|a| Player::BOTH.map(|b| (a, b))) {
        let restriction = move |play: &Play| {
            let is_far_ahead = play.owned(leader).len() >= play.owned(leader.opponent()).len() + 5;
            let is_odd = play.last().is_some_and(|last| last.index() % 2 == 1);
            let hidden = usize::from(is_far_ahead && play.mover() == mover && is_odd);
            play.free().skip(hidden).collect::<Vec<_>>()
        };
        assert!(check_restriction(restriction.position_only(), 7).is_err(), "{leader:?} {mover:?}");
    }
}

#[test]
fn a_violation_shows_both_offers_also_through_unwrap() {
    let violation = check_restriction(hiding(first_claim).position_only(), 5).unwrap_err();
    assert_eq!(format!("{violation:?}"), violation.to_string());
    let offers = "the offer is [0] here and [0 3] there";
    assert!(violation.to_string().contains(offers), "{violation}");
}

#[test]
fn a_memory_must_hold_what_matters() {
    assert!(
        check_restriction(hiding(Play::last).remembering(|play| number(play.last())), 6).is_ok()
    );
    assert!(
        check_restriction(hiding(first_claim).remembering(|play| number(play.last())), 6).is_err()
    );
    // This memory gives today's offer, but not tomorrow's.
    let before_last = |play: &Play| play.claims().iter().nth_back(1).map(|claim| claim.vertex());
    assert!(
        check_restriction(
            hiding(before_last).remembering(move |play| number(before_last(play))),
            6
        )
        .is_err()
    );
}

#[test]
fn an_offer_of_a_taken_vertex_is_caught() {
    let violation = check_restriction(|_: &Play| [Vertex::new(0)], 3).unwrap_err();
    assert!(violation.to_string().contains("taken"));
}

#[test]
fn the_boards_conform() {
    let boards = [boards::tic_tac_toe(2, 3), boards::mnk(4, 4, 3), boards::progressions(7, 3)];
    let coverage =
        boards.map(|board| check_game(&PositionalGame::new(board.unwrap(), Rules::strong())));
    assert_eq!(coverage.map(|coverage| coverage.unwrap().is_exhaustive()), [true, false, true]);
}

#[test]
fn some_generated_games_limit_the_first_move() {
    let (games, mut runner) = (testing::games(6), TestRunner::deterministic());
    let mut drawn = (0..100).map(|_| games.new_tree(&mut runner).unwrap().current());
    assert!(drawn.any(|game| game.first_moves_in(&game.start()).is_some()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn random_games_conform(game in testing::games(6)) {
        prop_assert!(check_game(&game)?.is_exhaustive());
    }

    #[test]
    fn combinators_declare_truthfully(a in testing::restrictions(), b in testing::restrictions(), way in 0..3) {
        let coverage = match way {
            0 => check_restriction(a.and(b), 5),
            1 => check_restriction(a.or(b), 5),
            _ => check_restriction(a.or_else(b), 5),
        };
        prop_assert!(coverage?.is_exhaustive());
    }

    #[test]
    fn partial_orders_conform(pairs in proptest::collection::vec((0..5usize, 0..5usize), 0..6)) {
        let downward = pairs.into_iter().filter(|(later, earlier)| later > earlier);
        let after = After::new(&Hypergraph::new(5, [[0]])?, downward)?;
        prop_assert!(check_restriction(after, 5)?.is_exhaustive());
    }
}
