//! A board's own sets as a [`Family`], whether it lists them or counts them.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use positional_core::internal::SetCounter;
use positional_core::{Board, Error, Hypergraph, Play, Player, PositionalGame, Vertex};

use crate::family::{check_free, count};
use crate::hypotheses::{fits, unlisted};
use crate::{Census, Family};

/// Sets of this total size or less are listed, which gives the exact pair degree.
const MOST_LISTED: u32 = 1 << 22;

/// Player 1's sets in a game. Large families of cliques, of other subgraphs of K_n, and of
/// [`Progressions`](positional_core::boards::Progressions) are counted, and never listed.
///
/// Counting subgraphs takes time exponential in the vertices at which edges are taken, so it suits the
/// first dozen moves or so; after that it gives [`Error::TooLarge`].
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, Strategy, boards::Progressions};
/// use positional_potential::{BoardSets, Greedy, breaker_criterion};
///
/// let game = PositionalGame::new(Progressions::new(20_000, 25)?, Rules::maker_breaker());
/// let start = game.start();
/// assert!(breaker_criterion(&game, &start)?.holds());
/// Greedy::on(BoardSets::of(&game)?, &game, &start)?.choose(&game, &start)?;
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
pub struct BoardSets {
    source: Source,
    /// Whose sets they are.
    maker: Player,
}

#[derive(Clone)]
enum Source {
    Listed(Hypergraph),
    /// With the number of vertices.
    Counted(Arc<dyn SetCounter>, usize),
}

impl BoardSets {
    /// The sets of `game`.
    ///
    /// # Errors
    /// If its board can neither list nor count them.
    pub fn of<B: Board>(game: &PositionalGame<B>) -> Result<Self, Error> {
        BoardSets::of_player(game, Player::MAKER)
    }

    /// The pair degree is then not to be asked for.
    pub(crate) fn of_player<B: Board>(
        game: &PositionalGame<B>,
        maker: Player,
    ) -> Result<Self, Error> {
        let (board, counter) = (game.board(), game.board().counter());
        let is_large =
            counter.as_ref().is_some_and(|counter| counter.incidences() > MOST_LISTED.into());
        let listed = if is_large { None } else { board.listed(maker) };
        match (listed, counter) {
            (Some(sets), _) => Ok(BoardSets { source: Source::Listed(sets.clone()), maker }),
            (None, Some(counter)) => {
                Ok(BoardSets { source: Source::Counted(counter, board.vertex_count()), maker })
            }
            (None, None) => Err(unlisted()),
        }
    }

    /// The sets, if they are listed.
    pub fn listed(&self) -> Option<&Hypergraph> {
        if let Source::Listed(sets) = &self.source { Some(sets) } else { None }
    }
}

impl Family for BoardSets {
    fn census(&mut self, play: &Play) -> Result<Census, Error> {
        match &mut self.source {
            Source::Listed(sets) => {
                fits(sets.vertex_count(), play)?;
                count(sets, 0..sets.set_count(), self.maker, play)
            }
            Source::Counted(counter, vertex_count) => {
                fits(*vertex_count, play)?;
                counter.count(self.maker, play, None).map(Census::from_big_counts)
            }
        }
    }

    fn census_through(&mut self, play: &Play, vertex: Vertex) -> Result<Census, Error> {
        match &mut self.source {
            Source::Listed(sets) => {
                fits(sets.vertex_count(), play)?;
                check_free(play, vertex)?;
                count(sets, sets.sets_through(vertex), self.maker, play)
            }
            Source::Counted(counter, vertex_count) => {
                fits(*vertex_count, play)?;
                check_free(play, vertex)?;
                counter.count(self.maker, play, Some(vertex)).map(Census::from_big_counts)
            }
        }
    }

    fn classes(&mut self, play: &Play) -> Vec<(Vertex, usize)> {
        match &mut self.source {
            Source::Counted(counter, vertex_count) if *vertex_count == play.vertex_count() => {
                counter.classes(play)
            }
            _ => play.free().map(|vertex| (vertex, 1)).collect(),
        }
    }

    fn pair_degree(&mut self, play: &Play) -> Result<u64, Error> {
        Ok(self.big_pair_degree(play)?.to_u64().unwrap_or(u64::MAX))
    }

    fn big_pair_degree(&mut self, play: &Play) -> Result<BigUint, Error> {
        match &mut self.source {
            Source::Listed(sets) => sets.big_pair_degree(play),
            Source::Counted(counter, _) => Ok(counter.pair_degree()),
        }
    }
}

impl fmt::Debug for BoardSets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardSets").field("listed", &self.listed()).finish()
    }
}
