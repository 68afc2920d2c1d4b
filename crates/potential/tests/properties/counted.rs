//! Sets that are counted, against the same sets listed.

use positional_core::boards::Progressions;
use positional_core::count::{BigUint, binomial};
use positional_core::random::Words;
use positional_core::*;
use positional_graphs::{EdgeGame, Graph};
use positional_potential::*;

fn agrees<B: Board + Clone>(board: B) {
    let (counter, mut listed) =
        (board.counter().unwrap(), board.listed(Player::One).unwrap().clone());
    assert_eq!(counter.incidences(), listed.sets().map(<[_]>::len).sum::<usize>().into());
    let removed = Configuration::new().remove([1usize]);
    let game = PositionalGame::new(board, Rules::maker_breaker().bias(3, 1).unwrap())
        .with_configuration(removed)
        .unwrap();
    for seed in 0..4 {
        let (mut play, mut dice) = (game.start(), Words::new(seed, &[]));
        while !play.is_over() {
            let count = |through| {
                Census::from_big_counts(counter.count(Player::MAKER, &play, through).unwrap())
            };
            assert_eq!(count(None), listed.census(&play).unwrap());
            assert!(counter.pair_degree() >= listed.pair_degree(&play).unwrap().into());
            let throughs = Vec::from_iter(
                play.free().map(|vertex| listed.census_through(&play, vertex).unwrap()),
            );
            assert!(play.free().map(|vertex| count(Some(vertex))).eq(throughs.iter().cloned()));
            for (vertex, _) in counter.classes(&play) {
                let alike = counter
                    .classes(&play)
                    .into_iter()
                    .filter(|class| count(Some(class.0)) == count(Some(vertex)));
                let expected =
                    throughs.iter().filter(|&census| *census == count(Some(vertex))).count();
                assert_eq!(alike.map(|class| class.1).sum::<usize>(), expected);
            }
            let choice = play.free().nth(dice.below(play.free_count())).unwrap();
            game.play(&mut play, choice).unwrap();
            let owned = play.owned(Player::MAKER);
            assert_eq!(
                game.status(&play).outcome() == Some(Outcome::Win(Player::MAKER)),
                listed.holds_set(Player::MAKER, owned)
            );
            assert_eq!(
                game.board().holds_set(Player::MAKER, owned),
                listed.holds_set(Player::MAKER, owned)
            );
        }
    }
}

#[test]
fn cliques_and_copies_are_counted_right() -> Result<(), Error> {
    let host = Graph::complete(6)?;
    for k in 2..=5 {
        agrees(EdgeGame::clique(&host, k)?);
    }
    let two_edges = Graph::new(5, [[0, 1], [3, 4]])?;
    let paw = Graph::new(4, [[0, 1], [1, 2], [2, 0], [2, 3]])?;
    for pattern in [Graph::cycle(4)?, Graph::path(4)?, Graph::complete(3)?, two_edges, paw] {
        agrees(EdgeGame::subgraph(&host, &pattern)?);
    }
    assert!(EdgeGame::triangle(&Graph::petersen()).counter().is_none());
    Ok(())
}

#[test]
fn progressions_are_counted_right() -> Result<(), Error> {
    for (n, k) in [(2, 2), (9, 2), (3, 4), (17, 3), (20, 4), (26, 6)] {
        agrees(Progressions::new(n, k)?);
    }
    Ok(())
}

#[test]
fn the_clique_game_has_its_classical_bound() -> Result<(), Error> {
    // C(256, 13) < 2^77, but C(256, 12) > 2^65.
    for (k, holds) in [(13, true), (12, false)] {
        let game = PositionalGame::new(
            EdgeGame::clique(&Graph::complete(256)?, k)?,
            Rules::maker_breaker(),
        );
        assert_eq!(breaker_criterion(&game, &game.start())?.holds(), holds);
        let bound: BigUint = binomial(256, k) >> (k * (k - 1) / 2 - 1);
        assert_eq!(score_bound(&game, &game.start())?.to_string(), bound.to_string());
    }
    Ok(())
}

#[test]
fn a_count_past_any_float_is_compared_exactly() -> Result<(), Error> {
    let half = BigUint::from(1u8) << 4999u32;
    let judge = |count| Criterion::from_census(&Census::from_big_counts([(5000, count)]), 1, 1, 0);
    assert!(judge(&half - 1u8)?.holds() && !judge(half.clone())?.holds());
    assert!((judge(half)?.danger() - 0.5).abs() < 1e-9);
    Ok(())
}

#[test]
fn a_strong_game_on_counted_sets_is_drawn_if_both_can_block() -> Result<(), Error> {
    let game = PositionalGame::new(EdgeGame::clique(&Graph::complete(256)?, 13)?, Rules::strong());
    assert_eq!(
        verdict(&game, &game.position("1-2 3-4 1-3")?).map(|verdict| verdict.value()),
        Some(Outcome::Draw.into())
    );
    // Player 2 has three of four terms, and player 1 cannot block at both ends.
    let given = Configuration::new().give(Player::Two, [10, 11, 12]);
    let game = PositionalGame::new(Progressions::new(5000, 4)?, Rules::strong())
        .with_configuration(given)?;
    let counts = game.board().counter().unwrap().count(Player::Two, &game.start(), None)?;
    assert_eq!(counts[0], (1, 2u8.into()));
    Ok(())
}
