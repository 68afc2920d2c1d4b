//! The potentials, for a strategy of the user's own.

use std::cmp::Ordering;

use positional_core::{Board, Error, Hypergraph, Play, PositionalGame, Vertex, VertexSet};

use super::Tracker;
use super::ranking::Ranking;
use crate::hypotheses::listed;
use crate::{Family, Lambda};

/// The danger and every vertex's potential, kept up to date at the cost of [`Tracker`].
///
/// ```
/// use positional_core::strategy::{Random, play_match};
/// use positional_core::{Game, Play, PositionalGame, Rules, Vertex, boards};
/// use positional_potential::Potentials;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(5, 2)?, Rules::maker_breaker());
/// let mut potentials = Potentials::new(&game, &game.start())?;
/// // Greedy play, but ties go to the highest vertex.
/// let own = move |_: &PositionalGame, play: &Play| {
///     let now = potentials.at(play).unwrap();
///     play.free().max_by(|&one, &other| now.compare(one, other)).unwrap()
/// };
/// let played = play_match(&game, game.start(), Random::new(1), own)?;
/// assert_eq!(played.moves().len(), 25);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Potentials {
    tracker: Tracker,
    lambda: Lambda,
}

/// The potentials in one position. Each question takes constant time.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    pub(super) ranking: &'a Ranking,
    pub(super) free: &'a VertexSet,
    pub(super) unit: f64,
    pub(super) danger: f64,
    pub(super) heaviest: Option<Vertex>,
}

impl Potentials {
    /// Those of player 1's sets in `game`, at [its usual λ](Lambda::of). It reads all of the sets once.
    ///
    /// # Errors
    /// Unless the sets are listed, and the turns follow a bias.
    pub fn new<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Self, Error> {
        Potentials::on(&listed(game, play)?, play, Lambda::of(game.rules())?)
    }

    /// Those of `sets`, which player 1 is to complete, at any λ.
    ///
    /// # Errors
    /// If the play is on another board.
    pub fn on(sets: &Hypergraph, play: &Play, lambda: Lambda) -> Result<Self, Error> {
        Ok(Potentials { tracker: Tracker::new(sets, play)?, lambda })
    }

    /// Moves to `play`, which may be any play of the game, by undoing and making the claims in which it
    /// differs from the last one. Finding those reads the play's claims, unless each was [observed](Self::observe).
    ///
    /// # Errors
    /// If the play is of another game.
    pub fn at(&mut self, play: &Play) -> Result<Snapshot<'_>, Error> {
        self.tracker.at(play, &self.lambda)
    }

    /// Hears of the play after each claim, from [`Strategy::observe`](positional_core::Strategy::observe). It
    /// pays only in games of over some ten thousand claims.
    pub fn observe(&mut self, play: &Play) {
        self.tracker.observe(play);
    }
}

impl Snapshot<'_> {
    /// The [danger](crate::danger()), rounded.
    pub fn danger(&self) -> f64 {
        self.danger
    }

    /// The weight of the live sets through `vertex`, rounded, or 0 unless it is free. Breaker's claim takes
    /// that from the danger, and Maker's adds 1/λ − 1 times as much.
    #[inline]
    pub fn of(&self, vertex: Vertex) -> f64 {
        if self.free.contains(vertex) { self.unit * self.ranking.estimate(vertex) } else { 0.0 }
    }

    /// Compares two potentials exactly. A vertex that is not free comes before one that is.
    #[inline]
    pub fn compare(&self, one: Vertex, other: Vertex) -> Ordering {
        match [one, other].map(|vertex| self.free.contains(vertex)) {
            [true, true] => self.ranking.compare(one, other),
            [one, other] => one.cmp(&other),
        }
    }

    /// The lowest of the free vertices of greatest potential, if any is free.
    pub fn heaviest(&self) -> Option<Vertex> {
        self.heaviest
    }
}
