//! A small net that learns a game, and foresees who wins a position and how large the proof is. `docs/guide.md` has the method.

mod file;
mod layer;
mod layout;
mod lessons;
mod net;
mod outlook;
mod position;
pub(crate) mod probes;
mod scout;
mod selfplay;
mod shape;
#[cfg(test)]
mod tests;
mod trainer;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use positional_core::{Budget, Error, Game, Limits, Play};

use crate::paths::with_walker;
use crate::search::guided::Walker;
use layout::Layout;
use net::Net;
pub(crate) use scout::{Scout, attacker};
use shape::Shape;
use trainer::Trainer;

/// The most training that a kill loses.
const SAVING_INTERVAL: Duration = Duration::from_secs(15);

/// What a net has learned of one game by playing it. It orders a long search, and never decides a value: a bad guide
/// makes the search slower, and no answer wrong.
///
/// The game must have at most 128 vertices and 1,024 listed sets. Its rules must be strong, misère, Maker–Breaker or strict
/// Avoider–Enforcer, and a restriction must be a declared partial order.
///
/// ```
/// use positional_core::{Game, Goal, Limits, Outcome, PositionalGame, Rules, boards};
/// use positional_solver::{Guide, Solver};
///
/// let game = PositionalGame::new(boards::mnk(4, 4, 4)?, Rules::strong());
/// let mut guide = Guide::new(&game, 1)?;
/// guide.train(&game, &game.start(), 5_000, Limits::default())?;
/// let mut solver = Solver::new(&game, Limits::default()).with_guide(&guide)?;
/// assert_eq!(solver.solve(&game.start(), Goal::Outcome)?.outcome(), Some(Outcome::Draw));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Guide {
    /// What messages call its game.
    name: String,
    layout: Arc<Layout>,
    shape: Arc<Shape>,
    weights: Arc<[i16]>,
    net: Arc<Net>,
    seed: u64,
    positions: u64,
}

pub(crate) fn past_horizon() -> Error {
    Error::Contract("the game goes on after its board is full".to_owned())
}

impl Guide {
    /// A guide that knows nothing yet. The seed decides its first weights and its games.
    ///
    /// # Errors
    /// If no guide can learn this game, with the reason.
    pub fn new<G: Game>(game: &G, seed: u64) -> Result<Self, Error> {
        let layout = Layout::new(game)?;
        let shape = Shape::new(&layout);
        let weights = trainer::first_weights(&shape, seed);
        Ok(Guide {
            name: format!(
                "a game with {} vertices and {} sets",
                layout.vertex_count,
                layout.sets.len()
            ),
            net: Arc::new(Net::new(&shape, &weights)),
            layout: Arc::new(layout),
            shape: Arc::new(shape),
            weights: weights.into(),
            seed,
            positions: 0,
        })
    }

    /// Gives its game a name, by which its file is refused for any other.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Guide { name: name.to_owned(), ..self }
    }

    /// The seed that it was made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many positions it has learned from.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Plays games from `state` until it has learned from `positions` in all. Each counts as a node. It uses up to two
    /// threads, and learns the same on one.
    ///
    /// # Errors
    /// If it is a guide for another game, or the game is over. [`Error::Stopped`] at a limit: it keeps what it has learned.
    pub fn train<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        positions: u64,
        limits: Limits,
    ) -> Result<(), Error> {
        self.train_within(game, state, positions, None, &Budget::start(&limits))
    }

    /// As [`Guide::train`], and writes itself to `path` every 15 seconds and at the end, also at a limit.
    ///
    /// # Errors
    /// The same, or if the file cannot be written.
    pub fn train_to<G: Game>(
        &mut self,
        path: &Path,
        game: &G,
        state: &G::State,
        positions: u64,
        limits: Limits,
    ) -> Result<(), Error> {
        self.train_within(game, state, positions, Some(path), &Budget::start(&limits))
    }

    pub(crate) fn train_within<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        positions: u64,
        path: Option<&Path>,
        budget: &Budget,
    ) -> Result<(), Error> {
        self.check_game(game)?;
        let parts = game.positional_parts(state).filter(|_| game.status(state).mover().is_some());
        let parts = parts.ok_or_else(|| Error::invalid("request", "train", "the game is over"))?;
        with_walker(game, state, budget, &mut |walker| {
            self.learn(walker, parts.play, positions, path, budget)
        })
    }

    /// `walker` stands at `root`.
    pub(crate) fn learn(
        &mut self,
        walker: &dyn Walker,
        root: &Play,
        positions: u64,
        path: Option<&Path>,
        budget: &Budget,
    ) -> Result<(), Error> {
        let mut trainer = Trainer::new(self, walker, root, budget);
        loop {
            let due = budget.elapsed() + SAVING_INTERVAL;
            let mut learned = Ok(());
            while learned.is_ok() && trainer.positions() < positions && budget.elapsed() < due {
                learned = trainer.step(budget);
            }
            let guide = trainer.publish();
            if let Some(path) = path {
                guide.write(path)?;
            }
            if guide.positions >= positions {
                return Ok(());
            }
            learned?;
        }
    }

    pub(crate) fn check_game<G: Game>(&self, game: &G) -> Result<(), Error> {
        if Layout::new(game)?.identity() == self.layout.identity() {
            Ok(())
        } else {
            Err(for_another_game(&self.name))
        }
    }

    fn adopt(&mut self, weights: Arc<[i16]>) {
        self.net = Arc::new(Net::new(&self.shape, &weights));
        self.weights = weights;
    }

    /// Whether a search from `root` can follow it.
    pub(crate) fn fits(&self, root: &Play) -> bool {
        root.vertex_count() == self.layout.vertex_count
    }

    pub(crate) fn scout(&self, root: &Play) -> Scout<'_> {
        Scout::new(&self.layout, &self.shape, &self.net, root)
    }
}

fn for_another_game(name: &str) -> Error {
    Error::invalid(
        "guide for",
        format!("{name:.200}"),
        "this is another game: its sets, its order or its rules differ",
    )
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guide")
            .field("name", &self.name)
            .field("positions", &self.positions)
            .finish_non_exhaustive()
    }
}
