//! Maker's periodic paths.

mod search;

use std::sync::Arc;

use positional_core::file::Certificate;
use positional_core::{Budget, Error, Limits, Player};
use positional_potential::Answer;
use rustc_hash::FxHashMap;

use super::Tactic;
use super::answers::reply;
use crate::geometry::lattice::shifted;
use crate::percolation::certificate::{self, PathsProof};
use crate::{Bias, Edge, Point, Position, RandomBoard};

/// Maker's win in the (m, 1) game on a lattice with every edge.
///
/// The paths have at most m + 1 edges, repeat periodically, and share no edge. Both ends of each are higher than its
/// inner vertices, and are inner vertices of other paths. She claims the rest of any path that Breaker touches, so
/// from an inner vertex there is always a way up. A move takes constant time.
///
/// ```
/// use positional_lattice::{Bias, RandomBoard, Standard, tactics::Paths};
///
/// let board = RandomBoard::full(Standard::Hexagonal)?;
/// assert!(Paths::find(&board, Bias::new(2, 1)?, Default::default())?.is_some());
/// assert!(Paths::find(&board, Bias::new(1, 1)?, Default::default())?.is_none());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Paths {
    board: RandomBoard,
    bias: Bias,
    proof: Arc<PathsProof>,
    /// For each edge that starts in the first period, the path through it.
    homes: Arc<FxHashMap<Edge, Vec<Edge>>>,
}

impl Paths {
    /// Tries small periods and heights, and paths of up to 16 edges, the shortest first. `None` proves nothing.
    ///
    /// # Errors
    /// Unless b = 1, the board has every edge, and a period has at most 4096 vertices; [`Error::Stopped`]
    /// at a limit.
    pub fn find(board: &RandomBoard, bias: Bias, limits: Limits) -> Result<Option<Paths>, Error> {
        bias.require(bias.b == 1, "periodic paths need Breaker to claim one edge a turn")?;
        board.require_every_edge("the method of periodic paths")?;
        board.classes()?;
        let longest = (bias.m as usize).saturating_add(1);
        let Some((start, mut proof)) = search::find(board, longest, &Budget::start(&limits))?
        else {
            return Ok(None);
        };
        proof.paths.iter_mut().flatten().for_each(|point| *point = shifted(point, &start, -1));
        let mut homes = FxHashMap::default();
        for path in proof.paths.iter().map(|path| edges_of(path)) {
            for edge in &path {
                let corner = corner_of(edge, &proof.periods);
                let copy = path.iter().map(|edge| moved(edge, &corner, -1)).collect();
                homes.insert(moved(edge, &corner, -1), copy);
            }
        }
        let board = board.centred_at(&start)?;
        Ok(Some(Paths { board, bias, proof: Arc::new(proof), homes: Arc::new(homes) }))
    }

    /// The board with her vertex as its origin. The game must be played on this one.
    pub fn board(&self) -> &RandomBoard {
        &self.board
    }

    /// The paths of one period, each by its vertices.
    pub fn paths(&self) -> &[Vec<Point>] {
        &self.proof.paths
    }

    /// How far along each axis the paths repeat.
    pub fn periods(&self) -> &[i32] {
        &self.proof.periods
    }

    /// The coefficients of the height, which is linear.
    pub fn height(&self) -> &[i32] {
        &self.proof.height
    }

    /// The edges of the path through `edge`, if there is one.
    pub fn through(&self, edge: &Edge) -> Vec<Edge> {
        let corner = corner_of(edge, self.periods());
        let path = self.homes.get(&moved(edge, &corner, -1));
        path.into_iter().flatten().map(|edge| moved(edge, &corner, 1)).collect()
    }

    /// The proof that Maker wins on [`Paths::board`], from its origin.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        certificate::written("paths", &self.board, self.bias, Some(Player::MAKER), &*self.proof)
    }
}

fn edges_of(path: &[Point]) -> Vec<Edge> {
    path.windows(2).map(|ends| Edge::new(ends[0].clone(), ends[1].clone())).collect()
}

/// The corner of the period in which an edge starts.
fn corner_of(edge: &Edge, periods: &[i32]) -> Point {
    edge.ends()[0]
        .iter()
        .zip(periods)
        .map(|(x, &period)| x.wrapping_sub(x.rem_euclid(period)))
        .collect()
}

fn moved(edge: &Edge, by: &[i32], sign: i32) -> Edge {
    let [one, other] = edge.ends();
    Edge::new(shifted(one, by, sign), shifted(other, by, sign))
}

impl Tactic for Paths {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        Ok(reply(position, player, Answer::Rest, |edge| self.through(edge)))
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}
