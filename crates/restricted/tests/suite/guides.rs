//! The guided search on the engines for gravity, against their plain search.

use positional_core::strategy::Random;
use positional_core::*;
use positional_restricted::{connect, connect_on_cylinder, connect_tac_toe};
use positional_solver::{Guide, Solver};

/// Compares `count` positions with so many `stones`, none of which is settled at a glance.
fn agrees<B: Board>(game: &PositionalGame<B>, stones: usize, count: usize) -> Result<(), Error> {
    let mut guides = vec![Guide::new(game, 1)?; 4];
    guides[0].train(game, &game.start(), 10_000, Limits::default())?;
    (1..4).for_each(|seed| guides[seed].scramble(seed as u64));
    let mut solvers = Vec::new();
    for (guide, threads) in guides.iter().zip([1, 1, 1, 2]) {
        solvers.push(Solver::new(game, Limits::default().with_threads(threads)).with_guide(guide)?);
    }
    let mut plain = Solver::new(game, Limits::default().with_nodes(2000));
    let mut compared = 0;
    for seed in 0.. {
        let mut random = Random::new(seed);
        let mut play = game.start();
        while play.ply() < stones && !play.is_over() {
            let cell = random.choose(game, &play)?;
            game.play(&mut play, cell)?;
        }
        let expected = plain.solve(&play, Goal::Outcome)?;
        if expected.outcome().is_none() || expected.nodes() < 20 {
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

#[test]
fn no_guide_changes_an_answer_in_connect_four() -> Result<(), Error> {
    agrees(&connect(7, 6, 4)?, 22, 1200)?;
    agrees(&connect_on_cylinder(6, 5, 4)?, 14, 300)?;
    agrees(&connect(6, 5, 4)?.with_rules(Rules::misere()), 13, 300)
}

#[test]
fn no_guide_changes_an_answer_in_score_four() -> Result<(), Error> {
    agrees(&connect_tac_toe(4, 3)?, 32, 300)?;
    agrees(&connect_tac_toe(4, 3)?.with_rules(Rules::maker_breaker()), 30, 200)
}
