//! The one place where a board's type is forgotten.
//!
//! Every command and the general search are compiled once, for [`AnyBoard`]. A family's engine gets
//! its own type back, so its search is still compiled for it alone.

use std::sync::Arc;

use positional_core::boards::Progressions;
use positional_core::engine::Visit;
use positional_core::internal::{Network, SetCounter};
use positional_core::{
    Board, Budget, Error, Goal, Hypergraph, PerPlayer, Play, Player, PositionalGame, Restriction,
    Transversals, Verdict, Vertex, VertexSet,
};
use positional_figures::Layout;
use positional_graphs::{EdgeGame, Graph, VertexShannon};
use positional_lattice::{Arena, Hex, Y};
use positional_restricted::{Connect, ConnectTacToe};

/// A positional game of any family.
pub(crate) type Positional = PositionalGame<AnyBoard>;

/// Defines [`AnyBoard`], and `each!`, which evaluates an expression on whichever board it holds.
macro_rules! any_board {
    ($($family:ident),*) => {
        #[derive(Clone)]
        pub(crate) enum AnyBoard {
            $($family($family)),*
        }

        $(impl From<$family> for AnyBoard {
            fn from(board: $family) -> Self {
                AnyBoard::$family(board)
            }
        })*

        macro_rules! each {
            ($any:expr, |$board:ident| $body:expr) => {
                match $any {
                    $(AnyBoard::$family($board) => $body),*
                }
            };
        }
    };
}

any_board!(
    Hypergraph,
    PerPlayer,
    Transversals,
    Progressions,
    Connect,
    ConnectTacToe,
    Arena,
    EdgeGame,
    VertexShannon,
    Hex,
    Y
);

impl AnyBoard {
    /// The graph whose edges are the board.
    pub(crate) fn graph(&self) -> Option<&Graph> {
        match self {
            AnyBoard::Arena(arena) => Some(arena.graph()),
            AnyBoard::EdgeGame(edges) => Some(edges.graph()),
            _ => None,
        }
    }

    /// Whether a player owns a set on every full board.
    pub(crate) fn fills_to_a_win(&self) -> bool {
        matches!(self, AnyBoard::Hex(_) | AnyBoard::Y(_))
    }

    /// The board of Connect Four, whose values have a customary score.
    pub(crate) fn as_connect(&self) -> Option<&Connect> {
        if let AnyBoard::Connect(connect) = self { Some(connect) } else { None }
    }

    /// Where the vertices are drawn.
    pub(crate) fn layout(&self) -> Result<Layout, Error> {
        match self {
            AnyBoard::Hex(hex) => Layout::hex(hex),
            AnyBoard::Y(y) if y.dimension() == 2 => Layout::y(y),
            AnyBoard::Arena(arena) => Layout::arena(arena),
            AnyBoard::EdgeGame(edges) => Layout::edges_of(edges.graph()),
            _ => Layout::of(self),
        }
    }
}

/// Passes methods on to whichever board it is.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        fn $name(&self, $($argument: $type),*) -> $result {
            each!(self, |board| Board::$name(board, $($argument),*))
        }
    )*};
}

// A method that was left to its default would hide a family's own.
#[deny(clippy::missing_trait_methods)]
impl Board for AnyBoard {
    forward! {
        fn vertex_count() -> usize;
        fn holds_set(player: Player, owned: &VertexSet) -> bool;
        fn completes_set(player: Player, owned: &VertexSet, last: Vertex) -> bool;
        fn listed(player: Player) -> Option<&Hypergraph>;
        fn sets_within(player: Player, available: &VertexSet, budget: &Budget) -> Option<Hypergraph>;
        fn sets_near(player: Player, owned: &VertexSet, available: &VertexSet, most_missing: usize, budget: &Budget) -> Option<Hypergraph>;
        fn shortest_set(player: Player, play: &Play) -> Option<Vec<Vertex>>;
        fn network() -> Option<&dyn Network>;
        fn counter() -> Option<Arc<dyn SetCounter>>;
        fn cuts(player: Player) -> Option<Hypergraph>;
        fn restriction() -> Option<Arc<dyn Restriction>>;
        fn vertex_name(vertex: Vertex) -> String;
        fn find_vertex(name: &str) -> Option<Vertex>;
        fn move_name(vertex: Vertex) -> String;
        fn parse_move(play: &Play, name: &str) -> Result<Vertex, Error>;
        fn moves_run_together() -> bool;
        fn picture(play: &Play) -> Option<String>;
        fn marked_picture(play: &Play, marked: &[Vertex]) -> Option<String>;
    }

    fn decide(
        game: &Positional,
        play: &Play,
        goal: Goal,
        budget: &Budget,
    ) -> Option<Verdict<Vertex>> {
        each!(game.board(), |board| {
            Board::decide(&game.on_board(board.clone()), play, goal, budget)
        })
    }

    fn engine<V: Visit<Vertex>>(
        game: &Positional,
        play: &Play,
        goal: Goal,
        visitor: V,
    ) -> Result<V::Out, V> {
        each!(game.board(), |board| {
            Board::engine(&game.on_board(board.clone()), play, goal, visitor)
        })
    }
}
