//! The door through which `benches/fit_move_order.rs` fits the weights that the engines start with.

use positional_core::engine::{Engine, Visit};
use positional_core::{Budget, Error, Game, Goal, Limits, PositionalGame};

use super::compiled::Compiled;
use super::declined::Declined;
use super::engine::RestrictedEngine;
use super::node::Branches;
use crate::search::fit::{Fitter, Question};

/// Weights, with the nodes that they take on new samples for each that the old weights do.
pub type Fitted = (Vec<i16>, f64);

/// Fits one set of weights for the restricted engine to `games` of at most 64 vertices, which must all
/// start with the same set, in about `nodes` nodes.
///
/// # Errors
/// If a game is faulty, or the engine does not take it.
pub fn fit_move_order(games: &[PositionalGame], nodes: u64) -> Result<Fitted, Error> {
    let budget = Budget::start(&Limits::default());
    let starts = Vec::from_iter(games.iter().map(Game::start));
    let parts = games
        .iter()
        .zip(&starts)
        .filter_map(|(game, start)| game.positional_parts(start)?.restricted);
    let games = Vec::from_iter(parts);
    let mut compiled = Vec::new();
    for &game in &games {
        let declined = |declined: Declined| Error::Contract(declined.reason());
        compiled.push(Compiled::<1>::new(&game, &budget).map_err(declined)?);
    }
    let mut engines = Vec::new();
    for (compiled, game) in compiled.iter().zip(games.iter().copied()) {
        engines.push(RestrictedEngine::new(compiled, game, 0, &budget)?);
    }
    fit(engines, Branches::has_moves, nodes, &budget)
}

/// The same for the engine that a game brings.
///
/// # Errors
/// If it brings none.
pub fn fit_own_move_order<G: Game>(game: &G, nodes: u64) -> Result<Fitted, Error> {
    struct Fit(u64);

    impl<M: Send> Visit<M> for Fit {
        type Out = Result<Fitted, Error>;

        fn visit<E: Engine<Move = M>>(self, engine: E) -> Self::Out {
            fit(vec![engine], |_| true, self.0, &Budget::start(&Limits::default()))
        }
    }

    let fitted = game.engine(&game.start(), Goal::Fastest, Fit(nodes));
    fitted.map_err(|_| Error::Contract("the game has no engine of its own".to_owned()))?
}

fn fit<E: Engine<Move: Send>>(
    engines: Vec<E>,
    has_moves: fn(&E::Branches) -> bool,
    nodes: u64,
    budget: &Budget,
) -> Result<Fitted, Error> {
    if engines.is_empty() {
        return Err(Error::Contract("there is no game to fit to".to_owned()));
    }
    // Whether the mover holds a draw, and whether the mover wins.
    let questions = |engine: &E| [0, 1].map(|target| Question { engine: engine.clone(), target });
    let roots = engines.iter().flat_map(questions).collect();
    let mut fitter = Fitter::new(roots, has_moves, nodes, budget);
    let new = fitter.fit(nodes)?;
    let ratio = fitter.log_ratio(&new, nodes / 20)?.exp();
    Ok((new, ratio))
}
