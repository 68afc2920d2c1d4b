//! The finite games: escape from a box, and crossing one.

use std::sync::Arc;

use positional_core::internal::{Network, within_limit};
use positional_core::random::Fate;
use positional_core::{
    Board, Budget, Configuration, Error, Goal, Hypergraph, Play, Player, PositionalGame, Rules,
    Verdict, Vertex, VertexSet,
};
use positional_graphs::{Graph, Shannon};

use crate::{Edge, RandomBoard, Window};

/// The board of [`escape`] and [`crossing`]: a switching game on the edges of a box. It leaves out
/// the edges that join two vertices of one terminal. A move is named as an [`Edge`] prints.
#[derive(Clone, Debug)]
pub struct Arena {
    shannon: Shannon,
    pub(crate) window: Arc<Window>,
    /// The slot of each edge, in increasing order.
    pub(crate) slots: Arc<[usize]>,
    /// Of an escape game.
    pub(crate) radius: Option<usize>,
}

/// The Maker–Breaker game in which Maker joins the origin to the boundary of the box
/// [-`radius`, `radius`]^d. The board's fates are its initial configuration.
///
/// Breaker's win here is a win on the infinite board. Maker's is not.
///
/// ```
/// use positional_core::Limits;
/// use positional_lattice::{RandomBoard, Standard, escape};
///
/// let game = escape(&RandomBoard::full(Standard::SQUARE)?, 50)?;
/// assert_eq!(positional_solver::solve(&game, Limits::default())?.to_string(), "Maker wins");
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the box is too large.
pub fn escape(board: &RandomBoard, radius: usize) -> Result<PositionalGame<Arena>, Error> {
    fits(board, &vec![radius.saturating_mul(2).saturating_add(1); board.dimension()])?;
    let window = board.around_origin(radius)?;
    let (is_boundary, origin) = (window.boundary(), window.vertex_count() / 2);
    Arena::game(window, Some(radius), |vertex| [vertex == origin, is_boundary[vertex]])
}

/// The Maker–Breaker game in which Maker joins the left to the right column of the `width` by `height`
/// vertices from the origin on. The board's fates are its initial configuration.
///
/// # Errors
/// If the lattice is not two-dimensional, a side is 0, or the box is too large.
pub fn crossing(
    board: &RandomBoard,
    width: usize,
    height: usize,
) -> Result<PositionalGame<Arena>, Error> {
    if board.dimension() != 2 {
        return Err(Error::invalid(
            "lattice",
            board.lattice.name(),
            "a crossing needs two dimensions",
        ));
    }
    fits(board, &[width, height])?;
    Arena::game(board.window(&[0, 0], &[width, height])?, None, |vertex| {
        [vertex % width == 0, vertex % width == width - 1]
    })
}

fn fits(board: &RandomBoard, sides: &[usize]) -> Result<(), Error> {
    let slots = sides.iter().try_fold(board.steps.len(), |count, &side| count.checked_mul(side));
    within_limit("the number of edges in the box", slots, Graph::MAX_SIZE).map(drop)
}

impl Arena {
    fn game(
        window: Window,
        radius: Option<usize>,
        terminals: impl Fn(usize) -> [bool; 2],
    ) -> Result<PositionalGame<Arena>, Error> {
        let is_idle = |slot: usize| {
            let [one, other] = window.ends(slot).map(&terminals);
            (one[0] && other[0]) || (one[1] && other[1])
        };
        let (slots, fates): (Vec<_>, Vec<_>) =
            window.slots().filter(|&(slot, _)| !is_idle(slot)).unzip();
        let graph = Graph::new(window.vertex_count(), slots.iter().map(|&slot| window.ends(slot)))?;
        let terminal = |side: usize| {
            (0..window.vertex_count()).filter(|&vertex| terminals(vertex)[side]).collect::<Vec<_>>()
        };
        let shannon = Shannon::new(&graph, terminal(0), terminal(1))?;
        let with =
            |fate: Fate| (0..fates.len()).filter(|&edge| fates[edge] == fate).collect::<Vec<_>>();
        let dealt = Player::BOTH
            .into_iter()
            .fold(Configuration::new(), |all, player| all.give(player, with(Fate::Owned(player))));
        let arena = Arena { shannon, window: Arc::new(window), slots: slots.into(), radius };
        PositionalGame::new(arena, Rules::maker_breaker())
            .with_configuration(dealt.remove(with(Fate::Removed)))
    }

    /// The box.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The edge that a vertex of the game stands for.
    pub fn edge(&self, vertex: Vertex) -> Option<Edge> {
        self.slots.get(vertex.index()).map(|&slot| self.window.edge(slot))
    }

    /// The vertex of the game that stands for an edge.
    pub fn vertex(&self, edge: &Edge) -> Option<Vertex> {
        self.slots.binary_search(&self.window.slot(edge)?).ok().map(Vertex::new)
    }

    /// The graph, whose edge i is the board's vertex i.
    pub fn graph(&self) -> &Graph {
        self.shannon.graph()
    }

    /// The radius of an escape game.
    pub(crate) fn escape_radius(&self) -> Result<usize, Error> {
        self.radius.ok_or_else(|| {
            Error::invalid("arena", "crossing", "this needs the origin of an escape game")
        })
    }
}

impl Board for Arena {
    fn vertex_count(&self) -> usize {
        self.slots.len()
    }

    fn holds_set(&self, player: Player, owned: &VertexSet) -> bool {
        self.shannon.holds_set(player, owned)
    }

    fn completes_set(&self, player: Player, owned: &VertexSet, last: Vertex) -> bool {
        self.shannon.completes_set(player, owned, last)
    }

    fn listed(&self, player: Player) -> Option<&Hypergraph> {
        self.shannon.listed(player)
    }

    fn sets_within(
        &self,
        player: Player,
        available: &VertexSet,
        budget: &Budget,
    ) -> Option<Hypergraph> {
        self.shannon.sets_within(player, available, budget)
    }

    fn network(&self) -> Option<&dyn Network> {
        self.shannon.network()
    }

    fn shortest_set(&self, player: Player, play: &Play) -> Option<Vec<Vertex>> {
        self.shannon.shortest_set(player, play)
    }

    fn vertex_name(&self, vertex: Vertex) -> String {
        self.edge(vertex).map_or_else(|| vertex.index().to_string(), |edge| edge.to_string())
    }

    fn find_vertex(&self, name: &str) -> Option<Vertex> {
        self.vertex(&name.parse().ok()?)
    }

    /// Draws boards of up to 40 by 40 vertices whose edges are those of the triangular lattice.
    fn picture(&self, play: &Play) -> Option<String> {
        let (&[width @ ..=40, height @ ..=40], steps) =
            (&self.window.sides[..], &self.window.board.steps)
        else {
            return None;
        };
        let strokes = steps.iter().map(|step| {
            [([1, 0], '-'), ([0, 1], '|'), ([1, 1], '/')].into_iter().find(|known| *step == known.0)
        });
        let strokes: Vec<_> = strokes.collect::<Option<_>>()?;
        let mut rows = vec![vec![' '; 4 * width]; 2 * height - 1];
        (0..width * height).for_each(|vertex| rows[vertex / width * 2][vertex % width * 4] = '+');
        for (index, &slot) in self.slots.iter().enumerate() {
            let (edge, from, ([dx, dy], stroke)) =
                (Vertex::new(index), slot / steps.len(), strokes[slot % steps.len()]);
            let taken = play.owner(edge).map_or('#', |owner| ['X', 'O'][owner.index()]);
            rows[from / width * 2 + dy as usize][from % width * 4 + 2 * dx as usize] =
                if play.is_free(edge) { stroke } else { taken };
        }
        let low = self.window.point(0);
        let line = |(row, marks): (usize, &Vec<char>)| {
            let y = (row % 2 == 0).then(|| (low[1] + row as i32 / 2).to_string());
            format!("{:>3} {}\n", y.unwrap_or_default(), String::from_iter(marks).trim_end())
        };
        let xs = String::from_iter((low[0]..).take(width).map(|x| format!("{x:>4}")));
        Some(rows.iter().enumerate().rev().map(line).chain([format!(" {xs}\n")]).collect())
    }

    fn decide(
        game: &PositionalGame<Self>,
        play: &Play,
        goal: Goal,
        _: &Budget,
    ) -> Option<Verdict<Vertex>> {
        game.board().shannon.verdict(game.rules(), play, goal)
    }
}
