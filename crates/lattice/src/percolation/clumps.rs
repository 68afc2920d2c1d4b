//! Breaker's clumps, and Algorithm 1, which finds them by peeling.

use positional_core::random::Fate;
use positional_core::{Budget, Error, Limit, Limits};
use serde::{Deserialize, Serialize};

use super::ownership;
use crate::{Bias, Edge, Point, RandomBoard, Window};

/// Some edges at one vertex. Once Maker claims one of them, Breaker claims the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clump {
    pub(crate) centre: Point,
    pub(crate) ends: Vec<Point>,
}

impl Clump {
    /// The vertex that owns the edges.
    pub fn centre(&self) -> &[i32] {
        &self.centre
    }

    /// The edges.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.ends.iter().map(|end| Edge::new(self.centre.clone(), end.clone()))
    }
}

/// Clumps by which Breaker confines the origin to a box, in the (1, b) game.
///
/// Every open edge at a centre lies in one clump, and the other edges do not join the origin to the
/// boundary. So a path between them has more edges of clumps than it has centres, and two of its edges
/// lie in one clump.
#[derive(Clone, Debug)]
pub struct Clumps {
    pub(crate) board: RandomBoard,
    pub(crate) bias: Bias,
    pub(crate) radius: usize,
    pub(crate) clumps: Vec<Clump>,
}

/// Stands for the owner of an edge that has none.
pub(crate) const NOBODY: u32 = u32::MAX;

/// Gives each slot an owner, with at most `capacity` edges to a vertex and none to a terminal.
type Method = fn(&Window, &[bool], usize, &Budget) -> Result<Vec<u32>, Limit>;

impl Clumps {
    /// Algorithm 1: takes away inner vertices of degree at most b + 1, each with its edges as a clump.
    /// It finds the least radius up to `max_radius` at which that cuts the origin off. `None` proves
    /// nothing. Each box takes linear time.
    ///
    /// # Errors
    /// Unless m = 1 and there is no boost; [`Error::Stopped`] at a limit.
    pub fn by_peeling(
        board: &RandomBoard,
        bias: Bias,
        max_radius: usize,
        limits: Limits,
    ) -> Result<Option<Clumps>, Error> {
        Clumps::search(board, bias, max_radius, &limits, peel)
    }

    /// As [`Clumps::by_peeling`], but a matching gives each edge to one of its ends. That succeeds
    /// wherever peeling does, and in much smaller boxes.
    ///
    /// ```
    /// use positional_lattice::{Bias, Clumps, RandomBoard, Standard};
    ///
    /// let board = RandomBoard::full(Standard::Cubic(3))?;
    /// let clumps = Clumps::by_ownership(&board, Bias::new(1, 3)?, 10, Default::default())?;
    /// assert_eq!(clumps.map(|clumps| clumps.radius()), Some(3));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Clumps::by_peeling`].
    pub fn by_ownership(
        board: &RandomBoard,
        bias: Bias,
        max_radius: usize,
        limits: Limits,
    ) -> Result<Option<Clumps>, Error> {
        Clumps::search(board, bias, max_radius, &limits, ownership::assign)
    }

    fn search(
        board: &RandomBoard,
        bias: Bias,
        max_radius: usize,
        limits: &Limits,
        method: Method,
    ) -> Result<Option<Clumps>, Error> {
        bias.require(
            bias.m == 1 && bias.boost == 0,
            "clumps need Maker to claim one edge a turn, with no boost",
        )?;
        let vertices = |radius: usize| (2.0 * radius as f64 + 1.0).powi(board.dimension() as i32);
        if vertices(1) > Window::MAX_VERTICES as f64 {
            return Err(Error::TooLarge { what: "the dimension of a box".to_owned(), limit: 17 });
        }
        if vertices(max_radius) > Window::MAX_VERTICES as f64 {
            let limit = (1..)
                .take_while(|&radius| vertices(radius) <= Window::MAX_VERTICES as f64)
                .count() as u64;
            return Err(Error::TooLarge { what: "the radius".to_owned(), limit });
        }
        let budget = Budget::start(limits);
        let attempt = |radius: usize| -> Result<_, Error> {
            budget.spend(vertices(radius) as u64)?;
            // Ownership is the greedier method: it has marks for each vertex, and a list of the slots.
            if !limits.has_room_for(vertices(radius) as usize * (32 + 24 * board.steps.len())) {
                return Err(Limit::Memory.into());
            }
            let window = board.around_origin(radius)?;
            let mut is_terminal = window.boundary();
            let is_boundary = is_terminal.clone();
            is_terminal[window.vertex_count() / 2] = true;
            let owners = method(&window, &is_terminal, bias.b as usize + 1, &budget)?;
            Ok(is_confined(&window, &owners, &is_boundary).then_some((radius, window, owners)))
        };
        let (mut fails, mut found) = (0, None);
        while found.is_none() && fails < max_radius {
            let radius = (fails + 1 + fails / 2).min(max_radius);
            found = attempt(radius)?;
            fails = if found.is_none() { radius } else { fails };
        }
        let Some(mut best) = found else { return Ok(None) };
        while best.0 - fails > 1 {
            let radius = fails.midpoint(best.0);
            match attempt(radius)? {
                Some(smaller) => best = smaller,
                None => fails = radius,
            }
        }
        let (radius, window, owners) = best;
        let bytes = vertices(radius) as usize * (96 + 64 * board.steps.len());
        if !limits.has_room_for(bytes.saturating_sub(10_000_000)) {
            return Err(Limit::Memory.into());
        }
        let clump = |centre: usize| {
            let mut ends = Vec::new();
            window.for_open(centre, |other, slot| {
                ends.extend((owners[slot] == centre as u32).then(|| window.point(other)))
            });
            (!ends.is_empty()).then(|| Clump { centre: window.point(centre), ends })
        };
        Ok(Some(Clumps {
            board: board.clone(),
            bias,
            radius,
            clumps: (0..window.vertex_count()).filter_map(clump).collect(),
        }))
    }

    /// The radius of the box.
    pub fn radius(&self) -> usize {
        self.radius
    }

    /// The clumps. One of a single edge needs no answer.
    pub fn clumps(&self) -> &[Clump] {
        &self.clumps
    }
}

/// Whether the edges that nobody owns keep the origin from the boundary.
fn is_confined(window: &Window, owners: &[u32], is_boundary: &[bool]) -> bool {
    let (mut is_seen, mut pending) = (vec![false; is_boundary.len()], vec![is_boundary.len() / 2]);
    while let Some(vertex) = pending.pop() {
        if is_boundary[vertex] {
            return false;
        }
        window.for_open(vertex, |other, slot| {
            if owners[slot] == NOBODY && !std::mem::replace(&mut is_seen[other], true) {
                pending.push(other);
            }
        });
    }
    true
}

pub(crate) fn peel(
    window: &Window,
    is_terminal: &[bool],
    capacity: usize,
    budget: &Budget,
) -> Result<Vec<u32>, Limit> {
    let mut owners = vec![NOBODY; is_terminal.len() * window.layers.len()];
    let (mut pending, mut edges) = (Vec::new(), Vec::new());
    for scanned in 0..is_terminal.len() {
        if scanned % (1 << 16) == 0 {
            budget.spend(0)?;
        }
        pending.push(scanned);
        while let Some(vertex) = pending.pop() {
            edges.clear();
            window.for_open(vertex, |other, slot| {
                edges.extend((owners[slot] == NOBODY).then_some((other, slot)))
            });
            // An edge that Maker has from the start can only be a clump by itself.
            let is_answerable = || {
                edges.len() == 1 || edges.iter().all(|edge| window.fate(edge.1) == Some(Fate::Free))
            };
            if !is_terminal[vertex] && edges.len() <= capacity && is_answerable() {
                edges.iter().for_each(|edge| owners[edge.1] = vertex as u32);
                pending.extend(edges.iter().map(|edge| edge.0).filter(|&other| other < scanned));
            }
        }
    }
    Ok(owners)
}
