//! Boards on which a player wins by joining things in a graph, as certificates see them.

use crate::{Budget, Limit, Play, Player, Vertex, VertexSet};

/// The graph as plain data. It is all that a checker reads.
#[derive(Clone, Copy, Debug)]
pub enum Wiring<'a> {
    /// The board is the graph's vertices, and a player must join two or three sides.
    Vertices {
        /// The graph.
        edges: &'a [[u32; 2]],
        /// Each player's sides. Player 2 has some only if exactly one player connects on every full board.
        sides: [&'a [VertexSet]; 2],
    },
    /// The board is the graph's edges.
    Edges {
        /// The graph's vertices.
        vertex_count: usize,
        /// The ends of each vertex of the board.
        edges: &'a [[u32; 2]],
        /// What Maker must join. Without them, it is all the vertices.
        terminals: Option<[u32; 2]>,
    },
}

/// A cell from which its owner can force a link to every side.
#[derive(Clone, Debug)]
pub struct Threat {
    /// The cell. It is free, or the player's already.
    pub hub: Vertex,
    /// The free cells that the threat needs.
    pub carrier: Vec<Vertex>,
    /// The links, as a compact certificate spells them.
    pub links: Vec<u32>,
}

/// A graph, with the reasons that its engine or theorem can give. The reasons are never trusted.
pub trait Network: Sync {
    /// The graph.
    fn wiring(&self) -> Wiring<'_>;

    /// Threats of `player`'s: one if that player is to move, and otherwise a few that share few cells.
    fn threats(&self, _play: &Play, _player: Player) -> Vec<Threat> {
        Vec::new()
    }

    /// How promising each vertex looks to the player to move. It may be empty.
    fn weights(&self, _play: &Play) -> Vec<f32> {
        Vec::new()
    }

    /// If the player to move loses by Lehman's theorem, a label for each free edge that shows it.
    ///
    /// # Errors
    /// At a limit.
    fn labels(&self, _play: &Play, _: &Budget) -> Result<Option<Vec<u32>>, Limit> {
        Ok(None)
    }
}
