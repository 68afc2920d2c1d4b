//! Ownership on Z^d, by a formula.

use positional_core::file::Certificate;
use positional_core::{Error, Player};
use positional_potential::Answer;

use super::Tactic;
use super::answers::reply;
use crate::geometry::lattice::radius_of;
use crate::percolation::certificate::{self, PivotsProof};
use crate::{Bias, Edge, Point, Position, RandomBoard, Standard};

/// Breaker's win at (1, d) on every Z^d: [`Clumps`](crate::Clumps) in the box of radius d + 1, which are
/// computed edge by edge and never listed.
///
/// The origin cuts its lines in two. Each line, or half of one, has a *pivot*, which owns both its edges on that
/// line. Each other vertex owns the edge that leads away from the pivot. No vertex is a pivot twice, so none owns
/// more than d + 1 edges. A move takes about d³ steps.
///
/// ```
/// use positional_lattice::{Bias, Edge, RandomBoard, Standard, tactics::Pivots};
///
/// let pivots = Pivots::new(&RandomBoard::full(Standard::Cubic(3))?, Bias::new(1, 3)?)?;
/// assert_eq!(pivots.owner(&Edge::new([0, 0, 0], [1, 0, 0])), Some(vec![1, 0, 0]));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pivots {
    board: RandomBoard,
    bias: Bias,
}

impl Pivots {
    /// The tactic for this board and bias.
    ///
    /// # Errors
    /// Unless the lattice is Z^d, m = 1, b ≥ d, there is no boost, and Maker starts with no edge.
    pub fn new(board: &RandomBoard, bias: Bias) -> Result<Pivots, Error> {
        let dimension = board.dimension();
        if !board.is_on(Standard::Cubic(dimension)) {
            return Err(Error::invalid("lattice", board.lattice.name(), "pivots need Z^d"));
        }
        let holds = bias.m == 1 && bias.b as usize >= dimension && bias.boost == 0;
        bias.require(holds, &format!("pivots need m = 1, b ≥ d = {dimension}, and no boost"))?;
        board.require_no_gifts("ownership by pivots")?;
        Ok(Pivots { board: board.clone(), bias })
    }

    /// The radius of the box, d + 1.
    pub fn radius(&self) -> usize {
        self.board.dimension() + 1
    }

    /// The end that owns an edge. An edge has one if an end is inside the box's boundary.
    pub fn owner(&self, edge: &Edge) -> Option<Point> {
        self.board.locate(edge)?;
        let [low, high] = edge.ends();
        if radius_of(low).min(radius_of(high)) >= self.radius() {
            return None;
        }
        let axis = (0..low.len()).find(|&axis| low[axis] != high[axis])?;
        let mut others = (0..low.len()).filter(|&other| other != axis).map(|other| low[other]);
        let sum: i32 = others.clone().sum();
        let is_origins_line = others.all(|x| x == 0);
        // The coordinates of a pivot add up to its axis, counted from 1, modulo the length of a line.
        let reach = low.len() as i32;
        let pivot = if is_origins_line && low[axis] < 0 {
            -1
        } else {
            (axis as i32 + 1 - sum + reach).rem_euclid(2 * reach + 1) - reach
        };
        Some(if high[axis] <= pivot { high } else { low }.clone())
    }

    /// The edges that a vertex owns.
    pub fn clump(&self, centre: &[i32]) -> Vec<Edge> {
        let edges = self.board.neighbours(centre).into_iter().map(|end| Edge::new(centre, end));
        edges.filter(|edge| self.owner(edge).is_some_and(|owner| owner == centre)).collect()
    }

    /// The proof that Breaker wins on this board, wherever Maker starts.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        let radius = self.radius();
        let proof = PivotsProof { radius, sums: (1..radius).collect() };
        certificate::written("pivots", &self.board, self.bias, Some(Player::BREAKER), &proof)
    }
}

impl Tactic for Pivots {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        let clump_of =
            |edge: &Edge| self.owner(edge).map_or(Vec::new(), |owner| self.clump(&owner));
        Ok(reply(position, player, Answer::Rest, clump_of))
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}
