//! Chooses among moves that keep the outcome, so that a winner finishes and a loser resists.
//!
//! A theorem, or an engine that proves by connections, knows who wins but not how soon. Any move may then
//! serve it, and a whole game of such moves fills the board row by row.

use std::cmp::Reverse;

use positional_core::internal::Parts;
use positional_core::{Budget, Error, Game, Outcome, Player};

use crate::engines::hyper::Race;

/// A win within this many plies is looked for exactly, if each question takes no more than so many nodes.
const QUICK_PLIES: usize = 8;
const QUICK_NODES: u64 = 2_000;
const QUICK_BYTES: usize = 4 << 20;
/// Looking one move ahead may visit about this many vertices or moves in all.
const LOOKAHEAD_STEPS: usize = 1 << 16;

/// A move that completes a set of the mover's, if the board names one.
pub(crate) fn winning_claim<G: Game>(game: &G, state: &G::State, mover: Player) -> Option<G::Move> {
    let parts = game.positional_parts(state)?;
    let [last] = parts.shortest_set(mover)?[..] else { return None };
    let choice = (parts.move_of)(last);
    wins_at_once(game, state, mover, choice).then_some(choice)
}

fn after<G: Game>(game: &G, state: &G::State, choice: G::Move) -> Option<G::State> {
    let mut next = state.clone();
    game.play(&mut next, choice).ok().map(|()| next)
}

fn wins_at_once<G: Game>(game: &G, state: &G::State, mover: Player, choice: G::Move) -> bool {
    let end = after(game, state, choice).and_then(|next| game.status(&next).outcome());
    end == Some(Outcome::Win(mover))
}

/// If `winner` completes a set within a few plies, the move that hastens or delays that most, and
/// whether it rests on hashed keys.
pub(crate) fn timeliest_move<M>(
    parts: &Parts<'_, M>,
    winner: Player,
    budget: &Budget,
) -> Option<(M, bool)> {
    if parts.shortest_set(winner)?.len() > QUICK_PLIES / 2 {
        return None;
    }
    let limits = budget.rest().with_threads(1).with_nodes(u64::MAX).with_memory(QUICK_BYTES);
    let budget = Budget::start(&limits);
    let residual = parts.residual(QUICK_PLIES, &budget)?;
    let mut race = Race::new(&residual, [false; 2], &budget)?;
    let vertex = race.timeliest_move(winner, QUICK_NODES)?;
    Some(((parts.move_of)(vertex), race.used_hashed_keys()))
}

/// Legal moves on the players' shortest sets, best first: by how far they leave the opponent from a
/// set, and the mover near one. Those of `leader`'s set win a tie.
pub(crate) fn pressing_moves<G: Game>(
    game: &G,
    state: &G::State,
    mover: Player,
    leader: Player,
) -> Vec<G::Move> {
    let Some(parts) = game.positional_parts(state) else { return Vec::new() };
    let sets = [leader, leader.opponent()].map(|player| parts.shortest_set(player));
    let is_listed = |vertex: &_| sets[0].as_ref().is_some_and(|set| set.contains(vertex));
    let most = (LOOKAHEAD_STEPS / parts.play.vertex_count().max(1)).clamp(1, 16);
    let others = sets[1].iter().flatten().filter(|vertex| !is_listed(vertex));
    let mut ranked = Vec::new();
    for &vertex in sets[0].iter().flatten().chain(others).take(most) {
        let choice = (parts.move_of)(vertex);
        let Some(next) = after(game, state, choice) else { continue };
        let distance = |player| {
            let set = game.positional_parts(&next).and_then(|parts| parts.shortest_set(player));
            set.map_or(parts.play.vertex_count(), |set| set.len()) as isize
        };
        let lead = distance(mover.opponent()) - distance(mover);
        // The winner must make progress, and the loser must get in its way.
        let helps = mover != leader || distance(mover.opponent()) > 1;
        ranked.push((
            Reverse((is_listed(&vertex) && helps, lead, game.priority(state, choice))),
            choice,
        ));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, choice)| choice).collect()
}

/// A sensible move without a search, for when the solver has reached a limit. It wins at once if it can,
/// tries not to lose at once, and otherwise follows the shortest winning sets or [`Game::priority`]. It
/// proves nothing, and is `None` only if the game is over.
///
/// ```
/// use positional_core::{Notation, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::mnk(9, 9, 4)?, Rules::strong());
/// let guess = positional_solver::guess(&game, &game.position("a1 e5 a2 e7 a3")?)?;
/// assert_eq!(guess.map(|choice| game.move_name(choice)).as_deref(), Some("a4"));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the game is faulty.
pub fn guess<G: Game>(game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
    let Some(mover) = game.status(state).mover() else { return Ok(None) };
    if let Some(choice) = winning_claim(game, state, mover) {
        return Ok(Some(choice));
    }
    let mut moves = game.legal_moves(state)?;
    moves.sort_by_cached_key(|&choice| Reverse(game.priority(state, choice)));
    let most_tried = LOOKAHEAD_STEPS / moves.len().max(1);
    if let Some(&choice) =
        moves.iter().take(most_tried).find(|&&choice| wins_at_once(game, state, mover, choice))
    {
        return Ok(Some(choice));
    }
    // Whoever is nearer to a set has the initiative.
    let parts = game.positional_parts(state);
    let distance = |player| parts.as_ref()?.shortest_set(player).map(|set| set.len());
    let is_ahead = distance(mover)
        .is_some_and(|own| distance(mover.opponent()).is_none_or(|other| own < other));
    let leader = if is_ahead { mover } else { mover.opponent() };
    let pressing = pressing_moves(game, state, mover, leader);
    // The sets of a listed board say more through `priority`, unless one is about to be completed.
    let has_priorities = moves.first().is_some_and(|&choice| game.priority(state, choice) != 0);
    if !has_priorities || distance(mover.opponent()) == Some(1) {
        moves.splice(..0, pressing);
    }
    let loses_at_once = |choice| {
        let Some(next) = after(game, state, choice) else { return true };
        let opponent = mover.opponent();
        match game.status(&next).mover() {
            None => game.status(&next).outcome() == Some(Outcome::Win(opponent)),
            Some(player) if player == mover => false,
            Some(_) => {
                let replies = game.legal_moves(&next).unwrap_or_default();
                replies
                    .into_iter()
                    .take(most_tried)
                    .any(|reply| wins_at_once(game, &next, opponent, reply))
            }
        }
    };
    let safe = moves.iter().copied().take(16).find(|&choice| !loses_at_once(choice));
    Ok(safe.or(moves.first().copied()))
}
