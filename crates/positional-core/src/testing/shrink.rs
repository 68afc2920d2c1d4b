//! Shortens the plays that show a violation.

use super::conformance::Checker;
use super::violation::Failure;
use crate::Game;

/// A search by length visits at most so many states.
const MOST_STATES: usize = 30_000;
/// Any two of the first so many moves are tried together, and later only neighbours.
const SHORT: usize = 16;

/// The shortest failure that there is, if a search by length reaches it. Otherwise one in which no move can be spared.
pub(super) fn shortest<G: Game>(game: &G, mut failure: Failure<G::Move>) -> Failure<G::Move> {
    if let Some(shortest) = deepening(game, &failure, &|_| true) {
        return shortest;
    }
    while let Some(shorter) = without_some_moves(game, &failure) {
        failure = shorter;
    }
    let used = Vec::from_iter(failure.path.iter().chain(failure.other.iter().flatten()).copied());
    deepening(game, &failure, &|choice| used.contains(choice)).unwrap_or(failure)
}

fn length<M>(failure: &Failure<M>) -> usize {
    failure.path.len().max(failure.other.as_ref().map_or(0, Vec::len))
}

/// Checks all the plays of the `allowed` moves, by length, while they are shorter than `failure`.
fn deepening<G: Game>(
    game: &G,
    failure: &Failure<G::Move>,
    allowed: &dyn Fn(&G::Move) -> bool,
) -> Option<Failure<G::Move>> {
    let mut allowance = MOST_STATES;
    for depth in 0..length(failure) {
        let mut checker = Checker::new(game);
        match checker.visit_all(depth, allowed, allowance) {
            Ok(true) => allowance = allowance.saturating_sub(checker.visits),
            result => return result.err(),
        }
    }
    None
}

/// A failure on the same plays, less a run of their moves or two of them.
fn without_some_moves<G: Game>(game: &G, failure: &Failure<G::Move>) -> Option<Failure<G::Move>> {
    let path = &failure.path;
    let widths = (0..=path.len().checked_ilog2()?).rev().map(|power| 1 << power);
    let runs =
        widths.flat_map(|width| path.windows(width).step_by((width / 2).max(1)).map(<[_]>::to_vec));
    let pairs = (0..path.len().min(SHORT))
        .flat_map(|one| (0..one).map(move |other| vec![path[one], path[other]]));
    runs.chain(pairs).find_map(|dropped| {
        let mut checker = Checker::new(game);
        let failed = failure.other.iter().chain([path]).find_map(|moves| {
            let kept = Vec::from_iter(moves.iter().filter(|choice| !dropped.contains(choice)));
            checker.follow(|_, ply, _| kept.get(ply).map(|&&choice| choice)).err()
        });
        failed.filter(|shorter| length(shorter) < length(failure))
    })
}
