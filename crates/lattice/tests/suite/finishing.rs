//! A winner finishes, and a loser resists.

use positional_core::random::Words;
use positional_core::{Board, Game, Goal, Limits, PositionalGame, Rules};
use positional_lattice::{Y, hex};
use positional_solver::{Query, Solver};

use crate::hex::random_play;

/// Compares the lines from random positions with the fastest ones, and gives how many were quick wins.
fn quick_wins_are_timed<B: Board>(game: &PositionalGame<B>) -> usize {
    let dice = &mut Words::new(5, &[]);
    let mut quick = 0;
    for _ in 0..120 {
        let play = random_play(game, 10, dice);
        let mut plain = Solver::new(game, Limits::default()).on_general_path();
        let fastest = plain.solve(&play, Goal::Fastest).unwrap().value().unwrap();
        let query = Query::new(Goal::Outcome).with_line();
        let solution = Solver::new(game, Limits::default()).solve(&play, query).unwrap();
        let mut end = play.clone();
        solution.line().iter().for_each(|&cell| game.play(&mut end, cell).unwrap());
        assert_eq!(game.status(&end).outcome(), Some(fastest.outcome()));
        if let Some(plies @ 1..=7) = fastest.distance() {
            assert_eq!(solution.line().len(), plies, "{play:?}");
            quick += 1;
        }
    }
    quick
}

#[test]
fn a_line_is_as_long_as_the_fastest_win_where_that_is_near() {
    assert!(quick_wins_are_timed(&hex(5, 4).unwrap()) > 50);
    assert!(
        quick_wins_are_timed(&PositionalGame::new(Y::new(6, 2).unwrap(), Rules::strong())) > 50
    );
}
