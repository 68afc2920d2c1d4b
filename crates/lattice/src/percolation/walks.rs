use positional_core::random::Fate;
use positional_core::{Budget, Error, Limit, Limits, Play, Player, Vertex};
use positional_graphs::Graph;
use positional_potential::{Census, Family, Lambda};

use crate::geometry::walk_count::check_length;
use crate::percolation::trace::{Cost, Goal, Traced, Tracer, traced_family};
use crate::{Arena, Edge, Position};

/// The self-avoiding walks of one length from the origin of an [`escape`](crate::escape) arena, as a
/// [`Family`] for the potential. None is stored, and each question traces all that are live.
///
/// ```
/// use positional_core::Game;
/// use positional_lattice::{RandomBoard, Standard, Walks, escape};
/// use positional_potential::Family;
///
/// let game = escape(&RandomBoard::full(Standard::SQUARE)?, 5)?;
/// assert_eq!(Walks::new(game.board(), 5)?.census(&game.start())?.counts(), [(5, 284)]);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walks {
    arena: Arena,
    length: usize,
    limits: Limits,
}

impl Walks {
    /// The walks of `length` edges. Each of Maker's winning paths begins with one.
    ///
    /// # Errors
    /// If the arena's boundary is nearer than that, or it is no escape game.
    pub fn new(arena: &Arena, length: usize) -> Result<Walks, Error> {
        check_length(length)?;
        if arena.escape_radius()? < radius_for(&arena.window.board, length) {
            return Err(Error::invalid(
                "length",
                length,
                "a shorter walk might reach the arena's boundary",
            ));
        }
        Ok(Walks { arena: arena.clone(), length, limits: Limits::default() })
    }

    /// The number of edges in each.
    pub fn length(&self) -> usize {
        self.length
    }
}

/// A box whose boundary no shorter walk reaches.
pub(crate) fn radius_for(board: &crate::RandomBoard, length: usize) -> usize {
    length * board.stride()
}

traced_family!(Walks, Player::MAKER);

impl Goal for Walks {
    type Memory = ();

    fn after(&self, (): (), _: usize) {}

    #[inline]
    fn judge(&self, _: usize, length: usize, (): ()) -> Option<bool> {
        Some(length == self.length)
    }
}

impl Traced for Walks {
    fn graph(&self) -> &Graph {
        self.arena.graph()
    }

    fn longest(&self) -> usize {
        self.length
    }

    fn run<F: FnMut(&[u32], usize)>(
        &self,
        tracer: &mut Tracer<F>,
        _: &[Cost],
    ) -> Result<(), Limit> {
        tracer.start(self, None, self.graph().vertex_count() / 2, ())
    }
}
