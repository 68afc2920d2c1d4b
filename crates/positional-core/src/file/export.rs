//! From any game with listed sets to the game that a file holds.

use super::{GameFile, bare_board, first_moves};
use crate::board::lists::Lists;
use crate::restriction::shared_order;
use crate::{
    After, Board, Error, Game, Hypergraph, Play, Player, PositionalGame, Restriction, Vertex,
};

impl GameFile {
    /// The same game, with its vertices' names and numbers, its rules, its initial configuration
    /// and its first moves. Moves are then named by their vertices, and the family's own theorems
    /// and engine are left behind.
    ///
    /// ```
    /// use positional_core::{PositionalGame, Rules, boards, file::GameFile};
    ///
    /// let game = PositionalGame::new(boards::mnk(2, 1, 2)?, Rules::misere());
    /// assert!(GameFile::from_game(&game)?.to_json().contains(r#""sets":[["a1","b1"]]"#));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the sets are not listed, two vertices have one name, or a restriction is anything but a
    /// [partial order](crate::Restriction::partial_order) that binds both players.
    pub fn from_game<B: Board>(game: &PositionalGame<B>) -> Result<GameFile, Error> {
        Self::under(game, Player::BOTH.into_iter().find_map(|player| game.restriction_on(player)))
    }

    /// The same, with `restriction` in the place of the game's own.
    pub(crate) fn under<B: Board>(
        game: &PositionalGame<B>,
        restriction: Option<&dyn Restriction>,
    ) -> Result<GameFile, Error> {
        let board = game.board();
        let (Some(one), Some(two)) = (board.listed(Player::One), board.listed(Player::Two)) else {
            let reason = "its winning sets are not listed, so no file can hold them";
            return Err(Error::invalid("board", "unlisted", reason));
        };
        let sets = with_names_of(board, one)?;
        let mut file = GameFile::new(sets.clone(), game.rules().clone())
            .with_configuration(game.configuration().clone())?;
        if !two.has_sets_of(one) {
            file =
                file.with_opponent_sets(sets.with_sets(two.sets().map(members))?.weighted_as(two))?;
        }
        if let Some(restriction) = restriction {
            restriction.check_size(board.vertex_count())?;
            let pairs = shared_order(restriction).ok_or_else(|| {
                let reason = "a file holds only a partial order that binds both players, and that \
                              is small enough to list";
                Error::invalid("restriction", restriction.name(), reason)
            })?;
            file = file.with_after(After::new(&sets, shortened(pairs, &game.start()))?)?;
        }
        first_moves(game).into_iter().try_fold(file, Self::with_first_moves)
    }
}

fn members(set: &[Vertex]) -> impl Iterator<Item = Vertex> {
    set.iter().copied()
}

fn with_names_of(board: &impl Board, sets: &Hypergraph) -> Result<Hypergraph, Error> {
    let names = || (0..board.vertex_count()).map(|index| board.vertex_name(Vertex::new(index)));
    if names().eq(sets.vertices().map(|vertex| sets.vertex_name(vertex))) {
        return Ok(sets.clone());
    }
    Ok(bare_board(names())?.with_sets(sets.sets().map(members))?.weighted_as(sets))
}

/// Shortens an order that lists whole chains, as gravity does: a vertex need wait only for the one
/// just before it. That fails where this one is taken from the start, as it then vouches for
/// nothing beneath it, and there the whole chain stays. Any other order is only sorted, so a second
/// export changes nothing.
fn shortened(mut pairs: Vec<(Vertex, Vertex)>, start: &Play) -> Vec<(Vertex, Vertex)> {
    pairs.sort_unstable();
    pairs.dedup();
    let count = start.vertex_count();
    if pairs.iter().any(|(later, earlier)| later.max(earlier).index() >= count) {
        return pairs;
    }
    let lists =
        Lists::grouped(count, pairs.iter().map(|&(later, earlier)| (later.index(), earlier)));
    let mut short = Vec::new();
    for (later, chain) in lists.iter().enumerate() {
        let below = |vertex: &Vertex| lists.get(vertex.index());
        let Some(top) = chain.iter().max_by_key(|vertex| below(vertex).len()) else { continue };
        if !chain.iter().filter(|&vertex| vertex != top).eq(below(top)) {
            return pairs;
        }
        let kept = if start.is_free(*top) { std::slice::from_ref(top) } else { chain };
        short.extend(kept.iter().map(|&earlier| (Vertex::new(later), earlier)));
    }
    short
}
