//! Breaker's fence.

use std::sync::Arc;

use positional_core::file::Certificate;
use positional_core::random::Fate;
use positional_core::{Budget, Error, Limit, Limits, Player};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Tactic;
use crate::geometry::lattice::radius_of;
use crate::percolation::certificate::{self, FenceProof};
use crate::{Bias, Edge, Point, Position, RandomBoard};

/// Breaker's win at b ≥ (D − 2)m, where D is the greatest degree, and at least 3.
///
/// A fence is a chain of two or three finite sets around Maker's vertex. Each holds the neighbours of the
/// one before it, and has at most D − 2 edges that leave it from any one vertex. Of the free edges that leave Maker's
/// component, Breaker claims those that end farthest out in the chain. A move costs the size of that component.
///
/// ```
/// use positional_lattice::{Bias, RandomBoard, Standard, check, tactics::Fence};
///
/// let board = RandomBoard::full(Standard::Hexagonal)?;
/// let fence = Fence::find(&board, Bias::new(2, 2)?, Default::default())?;
/// assert!(check(&fence.certificate()?, Default::default()).is_ok());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fence {
    board: RandomBoard,
    bias: Bias,
    proof: Arc<FenceProof>,
    /// For each vertex of the origin's fence, the first set that holds it.
    levels: Arc<FxHashMap<Point, usize>>,
}

impl Fence {
    /// Finds a fence around each vertex of one period, so that Breaker wins wherever Maker starts. Every
    /// periodic lattice has one.
    ///
    /// # Errors
    /// Unless b ≥ (D − 2)m, there is no boost, Maker starts with no edge, and a period has at most 4096
    /// vertices; [`Error::Stopped`] at a limit.
    pub fn find(board: &RandomBoard, bias: Bias, limits: Limits) -> Result<Fence, Error> {
        let classes = board.classes()?;
        let degree = classes.iter().map(|point| board.neighbours(point).len()).fold(3, usize::max);
        let most_leaving = degree - 2;
        let least_b = most_leaving as u64 * u64::from(bias.m);
        let hypothesis =
            format!("the fence needs b ≥ (D − 2)m = {least_b}, as the degree D is {degree}");
        bias.require(u64::from(bias.b) >= least_b, &hypothesis)?;
        bias.require(bias.boost == 0, "the fence allows no boost")?;
        board.require_no_gifts("the fence")?;

        let budget = Budget::start(&limits);
        let mut builder = Builder { board, most_leaving, budget: &budget, kept: 0 };
        let mut fences = Vec::new();
        for vertex in classes {
            let mut chain = vec![builder.around(&[vertex])?];
            for inner in 0..(degree - 1) / most_leaving {
                chain.push(builder.around(&chain[inner])?);
            }
            fences.push(chain);
        }
        let outside_in = fences[0].iter().enumerate().rev();
        let levels =
            outside_in.flat_map(|(level, set)| set.iter().map(move |point| (point.clone(), level)));
        let levels = Arc::new(levels.collect());
        Ok(Fence {
            board: board.clone(),
            bias,
            proof: Arc::new(FenceProof { degree, fences }),
            levels,
        })
    }

    /// The sets around the origin, from the inside out.
    pub fn sets(&self) -> &[Vec<Point>] {
        &self.proof.fences[0]
    }

    /// The radius of the least box that holds them.
    pub fn radius(&self) -> usize {
        self.levels.keys().map(|point| radius_of(point)).max().unwrap_or(0)
    }

    /// For each set, the edges within it that are in no earlier one.
    pub fn rings(&self) -> Vec<Vec<Edge>> {
        let mut rings = vec![Vec::new(); self.sets().len()];
        for point in self.sets().last().into_iter().flatten() {
            for other in self.board.neighbours(point).into_iter().filter(|other| other > point) {
                if let Some(ring) = rings.get_mut(self.level(point).max(self.level(&other))) {
                    ring.push(Edge::new(point.clone(), other));
                }
            }
        }
        rings
    }

    /// The proof that Breaker wins on this board, wherever Maker starts.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        certificate::written("fence", &self.board, self.bias, Some(Player::BREAKER), &*self.proof)
    }

    pub(super) fn level(&self, point: &[i32]) -> usize {
        self.levels.get(point).copied().unwrap_or(self.sets().len())
    }
}

struct Builder<'a> {
    board: &'a RandomBoard,
    most_leaving: usize,
    budget: &'a Budget,
    /// The vertices of all the sets so far.
    kept: usize,
}

impl Builder<'_> {
    /// A set that holds `inner` and its neighbours, with few enough edges leaving each vertex.
    fn around(&mut self, inner: &[Point]) -> Result<Vec<Point>, Limit> {
        let mut required = FxHashSet::from_iter(inner.iter().cloned());
        self.add_neighbours(&mut required, inner)?;
        let mut region = required.clone();
        loop {
            let (core, peeled) = self.peel(region.clone())?;
            if required.is_subset(&core) {
                let mut set = Vec::from_iter(core);
                set.sort_unstable();
                self.kept += set.len();
                return Ok(set);
            }
            self.add_neighbours(&mut region, &peeled)?;
        }
    }

    fn add_neighbours(&self, set: &mut FxHashSet<Point>, points: &[Point]) -> Result<(), Limit> {
        let point_bytes = 192 + 16 * self.board.dimension();
        for point in points {
            self.budget.spend(1)?;
            set.extend(self.board.neighbours(point));
            if (self.kept + set.len()) * point_bytes > self.budget.limits().memory() {
                return Err(Limit::Memory);
            }
        }
        Ok(())
    }

    /// The largest part of `region` in which no vertex has too many edges that leave it, and the rest.
    fn peel(&self, mut region: FxHashSet<Point>) -> Result<(FxHashSet<Point>, Vec<Point>), Limit> {
        let mut pending = Vec::from_iter(region.iter().cloned());
        let mut peeled = Vec::new();
        while let Some(point) = pending.pop() {
            self.budget.spend(0)?;
            let (inside, outside): (Vec<_>, Vec<_>) =
                self.board.neighbours(&point).into_iter().partition(|other| region.contains(other));
            if outside.len() > self.most_leaving && region.remove(&point) {
                pending.extend(inside);
                peeled.push(point);
            }
        }
        Ok((region, peeled))
    }
}

/// The origin's component in Maker's edges, and the free edges that leave it, each by its inner and outer end.
pub(super) fn component_and_exits(position: &Position) -> (Vec<Point>, Vec<[Point; 2]>) {
    let mut component = vec![vec![0; position.board().dimension()]];
    let mut inside = FxHashSet::from_iter(component.clone());
    let mut exits = Vec::new();
    let mut next = 0;
    // Edges that are Maker's from the start could make the component infinite.
    while let Some(point) = component.get(next).filter(|_| next <= position.claims().len()).cloned()
    {
        next += 1;
        for other in position.board().neighbours(&point) {
            match position.fate(&Edge::new(point.clone(), other.clone())) {
                Some(Fate::Free) => exits.push([point.clone(), other]),
                Some(Fate::Owned(Player::MAKER)) if inside.insert(other.clone()) => {
                    component.push(other)
                }
                _ => {}
            }
        }
    }
    exits.retain(|[_, end]| !inside.contains(end));
    (component, exits)
}

impl Tactic for Fence {
    fn choose(&mut self, position: &Position, _: Player) -> Result<Option<Edge>, Error> {
        let (_, exits) = component_and_exits(position);
        let farthest = exits.into_iter().max_by_key(|[_, end]| self.level(end));
        Ok(farthest.map(|[from, end]| Edge::new(from, end)))
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}
