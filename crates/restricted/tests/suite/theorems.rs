//! The cubes that are decided without a search.

use positional_core::random::Words;
use positional_core::*;
use positional_restricted::{FiveStones, connect_tac_toe};
use positional_solver::{Aim, Method, Solver, solve, verify};

#[test]
fn five_stones_win_every_play() -> Result<(), Error> {
    for dimension in 3..=4 {
        let game = connect_tac_toe(3, dimension)?;
        let mut strategy = FiveStones::new(&game)?;
        let in_time = move |game: &PositionalGame<_>, play: &Play| {
            assert!(play.ply() <= 8);
            strategy.choose(game, play).unwrap()
        };
        assert_eq!(
            verify(&game, &game.start(), Aim::Win(Player::One), in_time, Limits::default())?
                .holds(),
            Some(true)
        );
    }
    for refused in [
        connect_tac_toe(3, 2)?,
        connect_tac_toe(4, 3)?,
        connect_tac_toe(3, 3)?.with_rules(Rules::misere()),
    ] {
        assert!(FiveStones::new(&refused).is_err());
    }
    Ok(())
}

#[test]
fn the_theorem_on_the_cube_agrees_with_the_engine() -> Result<(), Error> {
    let game = connect_tac_toe(3, 3)?;
    let budget = Budget::start(&Limits::default());
    let mut solver = Solver::new(&game, Limits::default());
    let mut words = Words::new(1, &[]);
    let mut decided = 0;
    for _ in 0..300 {
        let mut play = game.start();
        while !play.is_over() {
            let mut moves = game.legal_moves(&play)?;
            if let Some(verdict) = game.decide(&play, Goal::Outcome, &budget) {
                // No theorem gives the length, so this is a search.
                assert_eq!(
                    solver.solve(&play, Goal::Fastest)?.outcome(),
                    Some(verdict.value().outcome())
                );
                decided += 1;
                moves.extend(
                    [verdict.best_move(); 20].iter().filter(|_| play.mover() == Player::One),
                );
            }
            game.play(&mut play, moves[words.below(moves.len())])?;
        }
    }
    assert!(decided > 900, "{decided}");
    Ok(())
}

#[test]
fn mirrors_and_pairs_decide_the_games_that_a_set_loses() -> Result<(), Error> {
    let limits = || Limits::default().with_nodes(100);
    let (first, second) = (Outcome::Win(Player::One), Outcome::Win(Player::Two));
    for (n, d, misere, avoiding) in [
        (3, 3, first, second),
        (3, 4, first, second),
        (5, 2, Outcome::Draw, first),
        (6, 2, Outcome::Draw, first),
    ] {
        for (rules, outcome) in [(Rules::misere(), misere), (Rules::avoider_enforcer(), avoiding)] {
            let solution =
                solve(&PositionalGame::new(boards::tic_tac_toe(n, d)?, rules), limits())?;
            assert!(
                solution.outcome() == Some(outcome)
                    && matches!(solution.method(), Method::Theorem(_)),
                "{n}^{d}"
            );
        }
    }
    for dimension in 3..=5 {
        assert_eq!(
            solve(&connect_tac_toe(3, dimension)?.with_rules(Rules::misere()), limits())?.outcome(),
            Some(first)
        );
    }
    Ok(())
}
