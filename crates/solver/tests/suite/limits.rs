//! Limits, faults, and what a solution says of itself.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use positional_core::*;
use positional_solver::{Method, Query, Solver, solve};

fn unsolved() -> PositionalGame {
    PositionalGame::new(boards::tic_tac_toe(5, 3).unwrap(), Rules::misere())
}

#[test]
fn a_limit_gives_unknown_and_never_a_result() {
    let token = CancelToken::new();
    token.cancel();
    for threads in [1, 2] {
        for (limits, limit) in [
            (Limits::seconds(0.02), Limit::Time),
            (Limits::default().with_nodes(3000), Limit::Nodes),
            (Limits::default().with_cancel(token.clone()), Limit::Cancelled),
        ] {
            let solution = solve(&unsolved(), limits.with_threads(threads)).unwrap();
            assert_eq!((solution.value(), solution.best_move()), (None, None));
            assert_eq!((solution.stopped(), solution.winner_name()), (Some(limit), "unknown"));
        }
    }
}

#[test]
fn whatever_a_stopped_search_reports_is_true() {
    let game = PositionalGame::new(boards::mnk(4, 3, 3).unwrap(), Rules::misere());
    let query = Query::new(Goal::Fastest).with_all_moves();
    let ask = |limits| Solver::new(&game, limits).solve(&game.start(), query).unwrap();
    let full = ask(Limits::default());
    for nodes in (0..full.nodes()).step_by(full.nodes() as usize / 40) {
        let partial = ask(Limits::default().with_nodes(nodes));
        assert_eq!((partial.stopped(), partial.nodes()), (Some(Limit::Nodes), nodes));
        assert!(partial.cannot_win().is_none_or(|p| full.outcome() != Some(Outcome::Win(p))));
        let moves = partial.moves().iter().zip(full.moves()).map(|(a, b)| (a.1, b.1));
        for (known, truth) in moves.chain([(partial.value(), full.value())]) {
            let outcome_only = truth.map(|truth| Value::new(truth.outcome(), None));
            assert!([None, truth, outcome_only].contains(&known));
        }
    }
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let (token, nodes) = (CancelToken::new(), Arc::new(AtomicU64::new(0)));
    let seen = Arc::clone(&nodes);
    let limits = Limits::default().with_cancel(token.clone()).with_progress(move |progress| {
        seen.store(progress.nodes(), Relaxed);
        token.cancel();
    });
    assert_eq!(solve(&unsolved(), limits).unwrap().stopped(), Some(Limit::Cancelled));
    assert!(nodes.load(Relaxed) > 0);
}

#[test]
fn a_long_game_does_not_overflow_the_stack() -> Result<(), Error> {
    let next = |play: &Play| [Vertex::new(play.ply())];
    let game = PositionalGame::new(Hypergraph::new(100_001, [[100_000]])?, Rules::maker_breaker());
    assert_eq!(solve(&game.restrict(next), Limits::default())?.to_string(), "Maker wins");
    Ok(())
}

#[test]
fn a_faulty_restriction_is_an_error() -> Result<(), Error> {
    let forgetful =
        |play: &Play| if play.ply() < 3 { play.free().collect() } else { vec![Vertex::new(0)] };
    let game = PositionalGame::new(boards::mnk(3, 3, 3)?, Rules::strong()).restrict(forgetful);
    assert!(matches!(solve(&game, Limits::default()), Err(Error::BadOffer { .. })));
    Ok(())
}

#[test]
fn a_solution_lists_what_it_trusted() -> Result<(), Error> {
    let lowest = |play: &Play| play.free().take(2).collect::<Vec<_>>();
    let game = |n| PositionalGame::new(boards::progressions(n, 3).unwrap(), Rules::maker_breaker());
    let plain = solve(&game(9).restrict(lowest), Limits::default())?;
    assert_eq!((plain.method(), plain.assumptions().len()), (Method::Engine("restricted"), 0));
    let declared = solve(&game(9).restrict(lowest.position_only()), Limits::default())?;
    assert_eq!(declared.assumptions(), ["the restriction depends on the position alone"]);
    let large =
        solve(&game(100).restrict(lowest.position_only()), Limits::default().with_nodes(100))?;
    assert!(large.assumptions()[1].contains("128-bit hash"));
    Ok(())
}

/// On a chain of four whose top is the only set, more claims for Breaker can lose him the game.
#[test]
fn bias_is_not_monotone_under_a_restriction() -> Result<(), Error> {
    let board = Hypergraph::new(4, [[3]])?;
    let chain = After::new(&board, [(1, 0), (2, 1), (3, 2)])?;
    for (bias, winner) in [(1, "breaker"), (2, "maker"), (3, "breaker")] {
        let game = PositionalGame::new(board.clone(), Rules::maker_breaker().bias(1, bias)?);
        assert_eq!(solve(&game.restrict(chain.clone()), Limits::default())?.winner_name(), winner);
    }
    Ok(())
}

/// Any two of the vertices win, so Maker's first two claims do.
struct AnyTwo(usize);

impl Board for AnyTwo {
    fn vertex_count(&self) -> usize {
        self.0
    }

    fn holds_set(&self, _: Player, owned: &VertexSet) -> bool {
        owned.len() >= 2
    }

    fn decide(
        game: &PositionalGame<Self>,
        play: &Play,
        goal: Goal,
        _: &Budget,
    ) -> Option<Verdict<Vertex>> {
        let applies = *game.rules() == Rules::maker_breaker()
            && goal == Goal::Outcome
            && play.free_count() >= 4;
        let value = Value::new(Outcome::Win(Player::MAKER), None);
        applies.then(|| Verdict::new("counting", value, play.free().next().unwrap()))
    }
}

#[test]
fn a_theorem_comes_first_unless_a_restriction_was_added() -> Result<(), Error> {
    let game = || PositionalGame::new(AnyTwo(6), Rules::maker_breaker());
    assert_eq!(solve(&game(), Limits::default())?.method(), Method::Theorem("counting"));
    let stuck = solve(&game().restrict(|_: &Play| Vec::new()), Limits::default())?;
    assert_eq!(stuck.winner_name(), "breaker");
    Ok(())
}
