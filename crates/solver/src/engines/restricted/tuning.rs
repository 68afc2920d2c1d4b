//! The door through which `benches/fit_move_order.rs` fits the weights that every game starts with.

use positional_core::{Budget, Error, Game, Limits, PositionalGame};

use super::compiled::Compiled;
use super::declined::Declined;
use super::engine::RestrictedEngine;
use super::fit::{Fitter, Question};

/// Fits one set of weights to restricted `games` of at most 64 vertices, which must all start with the same
/// set, in about `nodes` nodes. Returns them as Rust source, with the nodes that they take on new
/// samples for each that the old weights do.
///
/// # Errors
/// If a game is faulty, or the engine does not take it.
pub fn fit_move_order(games: &[PositionalGame], nodes: u64) -> Result<(String, f64), Error> {
    let budget = Budget::start(&Limits::default());
    let starts = Vec::from_iter(games.iter().map(Game::start));
    let parts = games.iter().zip(&starts).filter_map(|(game, start)| game.parts(start)?.restricted);
    let games = Vec::from_iter(parts);
    let mut compiled = Vec::new();
    for &game in &games {
        let declined = |declined: Declined| Error::Contract(declined.reason());
        compiled.push(Compiled::<1>::new(&game, &budget).map_err(declined)?);
    }
    let mut roots = Vec::new();
    for (compiled, game) in compiled.iter().zip(games.iter().copied()) {
        let engine = RestrictedEngine::new(compiled, game, 0, &budget)?;
        roots.extend([0, 1].map(|target| Question { engine: engine.clone(), target }));
    }
    let Some(old) = compiled.first().map(|game| game.weights) else {
        return Err(Error::Contract("there is no game to fit to".to_owned()));
    };
    let mut fitter = Fitter::new(roots, nodes, &budget);
    let new = fitter.fit(old, nodes)?;
    Ok((new.source(), fitter.log_ratio(new, old, nodes / 20)?.exp()))
}
