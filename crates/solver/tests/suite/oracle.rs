//! The solver against plain minimax.

use positional_core::*;
use positional_solver::{Query, Solver, Split, minimax};
use proptest::prelude::{ProptestConfig, TestCaseError, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

fn oracle<G: Game>(game: &G, state: &G::State, goal: Goal) -> Value {
    minimax(game, state, goal, Limits::default()).unwrap()
}

fn move_value<G: Game>(game: &G, state: &G::State, choice: G::Move, goal: Goal) -> Value {
    let mut next = state.clone();
    game.play(&mut next, choice).unwrap();
    let value = oracle(game, &next, goal);
    value.distance().map_or(value, |moves| Value::new(value.outcome(), Some(moves + 1)))
}

/// Checks every part of the answer, for both goals, with one solver whose table carries over.
pub(crate) fn agrees<G: Game>(
    game: &G,
    state: &G::State,
    mut solver: Solver<G>,
) -> Result<(), TestCaseError> {
    for goal in [Goal::Outcome, Goal::Fastest] {
        let solution = solver.solve(state, Query::new(goal).with_all_moves().with_line())?;
        let value = oracle(game, state, goal);
        prop_assert_eq!(solution.value(), Some(value));
        prop_assert_eq!(solution.best_move().is_some(), game.status(state).mover().is_some());

        let values = game
            .legal_moves(state)?
            .into_iter()
            .map(|m| (m, Some(move_value(game, state, m, goal))));
        let values: Vec<_> = values.collect();
        prop_assert_eq!(solution.moves(), &values);
        prop_assert!(solution.best_move().is_none_or(|best| values.contains(&(best, Some(value)))));

        let mut end = state.clone();
        for &choice in solution.line() {
            game.play(&mut end, choice)?;
        }
        prop_assert_eq!(game.status(&end).outcome(), Some(value.outcome()));
        prop_assert!(value.distance().is_none_or(|moves| moves == solution.line().len()));
    }
    Ok(())
}

/// Heaps from which a move takes 1 or 2; taking 2 from the first heap earns another move. It is no
/// positional game: it has no undo, no bound on its length, and equal states at different depths.
pub(crate) struct Heaps {
    pub(crate) sizes: [u8; 2],
    pub(crate) has_keys: bool,
}

impl Game for Heaps {
    type State = ([u8; 2], Player);
    type Move = (usize, u8);

    fn start(&self) -> Self::State {
        (self.sizes, Player::One)
    }

    fn status(&self, &(sizes, mover): &Self::State) -> Status {
        if sizes == [0, 0] {
            Status::over(Outcome::Win(mover.opponent()))
        } else {
            Status::Turn(mover)
        }
    }

    fn moves(&self, (sizes, _): &Self::State, out: &mut Vec<Self::Move>) -> Result<(), Error> {
        out.extend((0..2).flat_map(|heap| (1..=sizes[heap].min(2)).map(move |take| (heap, take))));
        Ok(())
    }

    fn play(
        &self,
        (sizes, mover): &mut Self::State,
        (heap, take): Self::Move,
    ) -> Result<(), Error> {
        sizes[heap] =
            sizes[heap].checked_sub(take).ok_or_else(|| Error::illegal_move(take, "too many"))?;
        if (heap, take) != (0, 2) {
            *mover = mover.opponent();
        }
        Ok(())
    }

    fn key(&self, &([a, b], mover): &Self::State, key: &mut KeyBuf) -> bool {
        key.push_bits(u64::from_le_bytes([a, b, mover as u8, 0, 0, 0, 0, 0]), 24);
        self.has_keys
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_game_from_the_start(game in testing::games(7), tiny_table: bool) {
        let limits = if tiny_table { Limits::default().with_memory(0) } else { Limits::default() };
        agrees(&game, &game.start(), Solver::new(&game, limits))?;
    }

    #[test]
    fn any_game_from_any_position((game, play) in testing::games_with_plays(7)) {
        agrees(&game, &play, Solver::new(&game, Limits::default()).on_general_path())?;
    }

    /// With values left out, a join may know less, but nothing false.
    #[test]
    fn a_split_joins_to_the_roots_value((game, root) in testing::games_with_plays(6), depth in 0..4usize, left_out: u64) {
        let split = Split::new(&game, &root, depth)?;
        let value_after = |moves: &[Vertex]| {
            let mut state = root.clone();
            moves.iter().for_each(|&choice| game.play(&mut state, choice).unwrap());
            oracle(&game, &state, Goal::Fastest)
        };
        let values: Vec<_> = split.subproblems().map(value_after).collect();
        let value = oracle(&game, &root, Goal::Fastest);
        let joined = split.join(values.iter().copied().map(Some));
        prop_assert_eq!(joined.value(), Some(value));
        prop_assert!(joined.best_move().is_none_or(|best| move_value(&game, &root, best, Goal::Fastest) == value));

        let some = (0..values.len()).map(|index| (left_out >> (index % 64) & 1 == 0).then_some(values[index]));
        let partial = split.join(some).value();
        prop_assert!(partial.is_none_or(|partial| partial == value || partial == value.outcome().into()));
    }

    #[test]
    fn implicit_sets_equal_listed_ones(sets in testing::hypergraphs(6), rules in testing::rules()) {
        let property = Property::new(sets.vertex_count(), |owned| sets.holds_set(Player::One, owned))?;
        let (implicit, listed) = (PositionalGame::new(property, rules.clone()), PositionalGame::new(sets.clone(), rules));
        let solution = Solver::new(&implicit, Limits::default()).solve(&implicit.start(), Goal::Fastest)?;
        prop_assert_eq!(solution.value(), Some(oracle(&listed, &listed.start(), Goal::Fastest)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(2), ..Default::default() })]

    #[test]
    fn a_game_that_is_not_positional(a in 0..7u8, b in 0..6u8, has_keys: bool) {
        let game = Heaps { sizes: [a, b], has_keys };
        testing::check_game(&game)?;
        agrees(&game, &game.start(), Solver::new(&game, Limits::default()))?;
    }

    #[test]
    fn any_game_on_two_threads(game in testing::games(9)) {
        let solution = Solver::new(&game, Limits::default().with_threads(2)).solve(&game.start(), Goal::Fastest)?;
        prop_assert_eq!(solution.value(), Some(oracle(&game, &game.start(), Goal::Fastest)));
    }

    /// Helper threads start only in searches too large for the oracle, so one thread stands in.
    #[test]
    fn threads_and_memory_change_no_value(rules in testing::rules(), restriction in testing::restrictions(), threads in 2..5usize, memory in 0..100_000usize) {
        let game = PositionalGame::new(boards::progressions(11, 4)?, rules).restrict(restriction);
        let value = |limits| Solver::new(&game, limits).solve(&game.start(), Goal::Fastest).map(|s| s.value());
        prop_assert_eq!(value(Limits::default().with_threads(threads).with_memory(memory))?, value(Limits::default())?);
    }
}
