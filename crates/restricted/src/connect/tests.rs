//! The bitboard engine, in each instruction set that this processor has, against the checked rules.

use positional_core::strategy::Random;
use positional_core::{Game, Limits, Strategy};
use positional_solver::{Query, Solver, minimax};
use proptest::prelude::{
    Just, ProptestConfig, Strategy as _, prop_assert_eq, prop_oneof, proptest,
};
use proptest::test_runner::RngSeed;

use super::kernel::{Kernel, narrow_routines, wide_routines};
use super::*;

/// The game once for each set of routines that can serve it.
fn variants(game: &PositionalGame<Connect>) -> Vec<PositionalGame<Connect>> {
    let (shape, mut all) = match game.board().tuned.as_ref().unwrap() {
        Tuned::Wide(kernel) => (kernel.geometry.shape, Vec::new()),
        Tuned::Narrow(kernel) => {
            let shape = kernel.geometry.shape;
            let narrow = narrow_routines(&shape).into_iter();
            (
                shape,
                narrow
                    .map(|routines| Tuned::Narrow(Arc::new(Kernel::new(shape, routines))))
                    .collect(),
            )
        }
    };
    all.extend(
        wide_routines(&shape)
            .into_iter()
            .map(|routines| Tuned::Wide(Arc::new(Kernel::new(shape, routines)))),
    );
    let with = |tuned| {
        PositionalGame::new(Connect { tuned: Some(tuned), ..game.board().clone() }, Rules::strong())
    };
    all.into_iter().map(with).collect()
}

/// Random play until `empty` cells are left, or as near as it gets without a win on offer.
pub(crate) fn quiet_position(
    game: &PositionalGame<impl Board>,
    empty: usize,
    seed: u64,
) -> Option<Play> {
    let (mut play, mut random) = (game.start(), Random::new(seed));
    let wins = |play: &Play, cell| {
        let mut next = play.clone();
        game.play(&mut next, cell).is_ok() && next.is_over()
    };
    for attempt in 1..2000 {
        if play.free_count() <= empty {
            return Some(play);
        }
        let cell = random.choose(game, &play).unwrap();
        game.play(&mut play, cell).unwrap();
        if play.is_over()
            || game.legal_moves(&play).unwrap().into_iter().any(|reply| wins(&play, reply))
        {
            for _ in 0..if attempt % 16 == 0 { 4 } else { 1 } {
                game.undo(&mut play);
            }
        }
    }
    None
}

fn shapes() -> impl proptest::prelude::Strategy<Value = (usize, usize, usize)> {
    let any_shape = (1..=64usize, 1..=127usize, 1..=8usize)
        .prop_map(|(w, h, k)| (w, (h - 1) % (128 / w - 1) + 1, k));
    let brimful = proptest::sample::select(
        &[
            (8, 7, 4),
            (16, 3, 4),
            (4, 15, 4),
            (16, 7, 5),
            (8, 15, 5),
            (1, 63, 4),
            (1, 127, 3),
            (2, 63, 3),
            (32, 1, 3),
            (64, 1, 4),
        ][..],
    );
    prop_oneof![2 => Just((7, 6, 4)), 4 => (3..=9usize, 2..=8usize, 3..=5usize), 2 => any_shape, 1 => brimful]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_move_has_its_value_on_the_general_path((w, h, k) in shapes(), empty in 1..=16usize, seed: u64) {
        let game = connect(w, h, k)?;
        // A board of few rows leaves many columns open, which is slow to search plainly.
        let Some(play) = quiet_position(&game, if w > 12 { empty.min(9) } else { empty }, seed) else { return Ok(()) };
        let query = Query::new(Goal::Fastest).with_all_moves();
        let expected = Solver::new(&game, Limits::default()).on_general_path().solve(&play, query)?;
        for game in variants(&game) {
            let mut solver = Solver::new(&game, Limits::default());
            prop_assert_eq!(solver.solve(&play, Goal::Outcome)?.outcome(), expected.outcome());
            let solution = solver.solve(&play, query)?;
            prop_assert_eq!(solution.moves(), expected.moves());
        }
    }

    #[test]
    fn tiny_boards_equal_plain_minimax(w in 1..=4usize, h in 1..=3usize, k in 1..=5usize, seed: u64, moves in 3..8usize) {
        let game = connect(w, h, k)?;
        let (mut play, mut random) = (game.start(), Random::new(seed));
        while play.ply() < moves.min(w * h / 2) && !play.is_over() {
            let cell = random.choose(&game, &play)?;
            game.play(&mut play, cell)?;
        }
        let expected = minimax(&game, &play, Goal::Fastest, Limits::default())?;
        for game in variants(&game) {
            prop_assert_eq!(Solver::new(&game, Limits::default()).solve(&play, Goal::Fastest)?.value(), Some(expected));
        }
    }
}

#[test]
fn every_instruction_set_searches_the_same_nodes() {
    for (width, height, k) in [(7, 6, 4), (9, 5, 4), (6, 6, 5), (9, 8, 5)] {
        let game = connect(width, height, k).unwrap();
        let play = quiet_position(&game, 26, 1).unwrap();
        let is_narrow =
            |game: &PositionalGame<Connect>| matches!(game.board().tuned, Some(Tuned::Narrow(_)));
        let same_width =
            variants(&game).into_iter().filter(|other| is_narrow(other) == is_narrow(&game));
        let nodes = |game| {
            Solver::new(&game, Limits::default()).solve(&play, Goal::Fastest).unwrap().nodes()
        };
        let counts: Vec<_> = same_width.map(nodes).collect();
        assert!(counts.iter().all(|&count| count == counts[0]), "{counts:?}");
    }
}
