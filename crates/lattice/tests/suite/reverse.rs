//! Hex and Y in which a connection loses.

use positional_core::random::Words;
use positional_core::{Board, Error, Game, Goal, Limits, Notation, Player, PositionalGame, Rules};
use positional_lattice::{hex, y};
use positional_solver::{Method, Solver, solve};

/// Compares the value and the best move with the general path's, once at most `most_free` cells are free.
fn compare<B: Board>(
    game: &PositionalGame<B>,
    most_free: usize,
    words: &mut Words,
) -> Result<(), Error> {
    let mut solver = Solver::new(game, Limits::default()).without_criteria();
    let mut plain = Solver::new(game, Limits::default()).on_general_path();
    let mut play = game.start();
    while !play.is_over() {
        if play.free_count() <= most_free {
            let found = solver.solve(&play, Goal::Outcome)?;
            let mut next = play.clone();
            game.play(&mut next, found.best_move().unwrap())?;
            for position in [&play, &next] {
                assert_eq!(
                    found.outcome(),
                    plain.solve(position, Goal::Outcome)?.outcome(),
                    "{:?} {play:?}",
                    game.rules()
                );
            }
            assert_eq!(found.method(), Method::Engine("residual"));
        }
        let moves = game.legal_moves(&play)?;
        game.play(&mut play, moves[words.below(moves.len())])?;
    }
    Ok(())
}

#[test]
fn the_engine_agrees_with_the_general_path() -> Result<(), Error> {
    let mut words = Words::new(1, &[]);
    for (rules, most_free) in [
        (Rules::misere(), 10),
        (Rules::misere().bias(1, 2)?, 9),
        (Rules::avoider_enforcer().starter(Player::Two), 10),
        (Rules::avoider_enforcer_monotone(), 8),
    ] {
        for round in 0..12 {
            compare(&hex(3 + round % 2, 4)?.with_rules(rules.clone()), most_free, &mut words)?;
            compare(&y(4 + round % 2, 2)?.with_rules(rules.clone()), most_free, &mut words)?;
        }
    }
    Ok(())
}

/// As Lagarias and Sleator proved.
#[test]
fn whoever_would_fill_the_board_loses() -> Result<(), Error> {
    for side in 1..=4 {
        let solution = solve(&hex(side, side)?.with_rules(Rules::misere()), Limits::default())?;
        assert_eq!(solution.is_win_for(Player::One), Some(side % 2 == 0));
    }
    Ok(())
}

#[test]
fn avoider_has_won_once_enforcer_connects() -> Result<(), Error> {
    let game = hex(2, 2)?.with_rules(Rules::avoider_enforcer().starter(Player::Two));
    let solution =
        Solver::new(&game, Limits::default()).solve(&game.position("b1 a1 a2")?, Goal::Outcome)?;
    assert_eq!(solution.is_win_for(Player::One), Some(true));
    Ok(())
}
