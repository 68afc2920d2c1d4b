//! The guided search on the engines for gravity, against their plain search.

use positional_core::strategy::Random;
use positional_core::*;
use positional_restricted::{connect, connect_on_cylinder, connect_tac_toe};
use positional_solver::internal::scramble;
use positional_solver::{Guide, Solver};

/// Random moves, each of which is taken back with a few more if a reply could win.
fn quiet<B: Board>(game: &PositionalGame<B>, stones: usize, seed: u64) -> Result<Play, Error> {
    let after = |play: &Play, cell| {
        let mut next = play.clone();
        game.play(&mut next, cell).map(|()| next)
    };
    let mut random = Random::new(seed);
    let mut plays = vec![game.start()];
    let mut failures = 0;
    while plays.len() <= stones {
        let last = &plays[plays.len() - 1];
        let next = after(last, random.choose(game, last)?)?;
        let win = Some(Outcome::Win(next.mover()));
        let is_harmless =
            |cell| after(&next, cell).is_ok_and(|play| game.status(&play).outcome() != win);
        if !next.is_over() && game.legal_moves(&next)?.into_iter().all(is_harmless) {
            plays.push(next);
            continue;
        }
        failures += 1;
        if failures % 32 == 0 {
            plays.truncate(plays.len().saturating_sub(1 + failures / 32 % 8).max(1));
        }
    }
    Ok(plays.swap_remove(stones))
}

/// Compares `count` positions with so many `stones`, each of which a guide has to search.
fn agrees<B: Board>(
    game: &PositionalGame<B>,
    guide: &Guide,
    stones: usize,
    count: usize,
) -> Result<(), Error> {
    let mut guides = vec![guide.clone(); 4];
    (1..4).for_each(|seed| scramble(&mut guides[seed], seed as u64));
    let mut solvers = Vec::new();
    for (guide, threads) in guides.iter().zip([1, 1, 1, 2]) {
        solvers.push(Solver::new(game, Limits::default().with_threads(threads)).with_guide(guide)?);
    }
    let mut plain = Solver::new(game, Limits::default().with_nodes(3000));
    let mut compared = 0;
    for seed in 0.. {
        let mut play = quiet(game, stones, seed)?;
        let expected = plain.solve(&play, Goal::Outcome)?;
        // Every solve first looks for a quick win in so many nodes, and asks no guide.
        let unguided = (1 << (play.free_count() / 2)) / 4;
        if expected.outcome().is_none() || expected.nodes() <= unguided.max(20) {
            continue;
        }
        let solution = solvers[compared % 4].solve(&play, Goal::Outcome)?;
        assert_eq!(solution.outcome(), expected.outcome(), "seed {seed}");
        game.play(&mut play, solution.best_move().unwrap())?;
        let after = plain.solve(&play, Goal::Outcome)?.outcome();
        assert!(after.is_none() || after == expected.outcome(), "the best move for seed {seed}");
        compared += 1;
        if compared == count {
            break;
        }
    }
    Ok(())
}

fn agrees_after_training<B: Board>(
    game: &PositionalGame<B>,
    stones: usize,
    count: usize,
) -> Result<(), Error> {
    let mut guide = Guide::new(game, 1)?;
    guide.train(game, &game.start(), 5_000, Limits::default())?;
    agrees(game, &guide, stones, count)
}

#[test]
fn no_guide_changes_an_answer_in_connect_four() -> Result<(), Error> {
    agrees_after_training(&connect(7, 6, 4)?, 23, 1000)?;
    agrees_after_training(&connect_on_cylinder(6, 5, 4)?, 14, 200)?;
    agrees_after_training(&connect(6, 5, 4)?.with_rules(Rules::misere()), 13, 200)
}

#[test]
fn no_guide_changes_an_answer_in_score_four() -> Result<(), Error> {
    let game = connect_tac_toe(4, 3)?;
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/score-four/guide.json");
    agrees(&game, &Guide::read(shipped.as_ref(), &game)?, 43, 200)?;
    agrees_after_training(&game.with_rules(Rules::maker_breaker()), 43, 100)
}

#[test]
fn a_useless_guide_leaves_plain_search_enough_to_finish() -> Result<(), Error> {
    let game = connect(5, 5, 4)?;
    let plain = Solver::new(&game, Limits::default()).solve(&game.start(), Goal::Outcome)?;
    let limits = Limits::default().with_nodes(3 * plain.nodes());
    let mut solver = Solver::new(&game, limits).with_guide(&Guide::new(&game, 0)?)?;
    assert_eq!(solver.solve(&game.start(), Goal::Outcome)?.outcome(), Some(Outcome::Draw));
    Ok(())
}
