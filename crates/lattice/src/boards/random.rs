use std::fmt;
use std::sync::Arc;

use positional_core::Error;
use positional_core::random::{Fate, Odds, Words};

use crate::geometry::lattice::{checked_steps, points_below, shifted};
use crate::geometry::periodic::PREFIX;
use crate::{Edge, Lattice, Periodic, Point, Standard};
use positional_core::internal::within_limit;

/// The label of the words that decide sites. Those of edges are the indices of their steps.
pub(crate) const SITES: i64 = -1;

/// The most vertices in one period, for the proofs that look at each.
pub(crate) const MOST_CLASSES: usize = 1 << 12;

/// A lattice whose edges have drawn their fates: (Λ)_p or (Λ)_{α,β}.
///
/// It is infinite and lazy. An edge's fate depends on the seed and the edge alone, so a larger
/// [`Window`](crate::Window) extends a smaller one, and the boards of one seed grow with p.
///
/// ```
/// use positional_core::random::Odds;
/// use positional_lattice::{Edge, RandomBoard, Standard};
///
/// let board = RandomBoard::new(Standard::SQUARE, Odds::keep(0.5)?, 7)?;
/// assert!(board.fate(&Edge::new([1_000_000, 0], [1_000_000, 1])).is_some());
/// assert_eq!(board.fate(&Edge::new([0, 0], [1, 1])), None);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
pub struct RandomBoard {
    pub(crate) lattice: Arc<dyn Lattice>,
    pub(crate) steps: Arc<[Point]>,
    pub(crate) odds: Odds,
    pub(crate) seed: u64,
    /// The point of the lattice that serves as the origin.
    pub(crate) centre: Point,
    pub(crate) is_on_sites: bool,
}

impl RandomBoard {
    /// Bond percolation: each edge draws its fate.
    ///
    /// # Errors
    /// If the lattice breaks the contract of [`Lattice`].
    pub fn new(lattice: impl Lattice + 'static, odds: Odds, seed: u64) -> Result<Self, Error> {
        let steps: Arc<[Point]> = checked_steps(&lattice)?.into();
        Ok(RandomBoard {
            lattice: Arc::new(lattice),
            centre: vec![0; steps[0].len()],
            steps,
            odds,
            seed,
            is_on_sites: false,
        })
    }

    /// As [`RandomBoard::new`], with a seed from your `generator`. The board is infinite and is read in
    /// any order, so its edges cannot draw from the generator itself.
    ///
    /// # Errors
    /// As for [`RandomBoard::new`].
    pub fn from_rng(
        lattice: impl Lattice + 'static,
        odds: Odds,
        generator: &mut (impl rand::Rng + ?Sized),
    ) -> Result<Self, Error> {
        Self::new(lattice, odds, generator.next_u64())
    }

    /// As [`RandomBoard::new`], on the [`Standard`] or [`Periodic`] lattice of this name.
    ///
    /// # Errors
    /// If the name is neither's.
    pub fn named(lattice: &str, odds: Odds, seed: u64) -> Result<Self, Error> {
        if lattice.trim().to_lowercase().starts_with(PREFIX) {
            Self::new(lattice.parse::<Periodic>()?, odds, seed)
        } else {
            Self::new(lattice.parse::<Standard>()?, odds, seed)
        }
    }

    /// The board on which every edge is free.
    ///
    /// # Errors
    /// As for [`RandomBoard::new`].
    pub fn full(lattice: impl Lattice + 'static) -> Result<Self, Error> {
        Self::new(lattice, Odds::FULL, 0)
    }

    /// Site percolation: each vertex is open with probability `p`, and an edge is removed unless both
    /// its ends are.
    ///
    /// # Errors
    /// If `p` is no probability, and as for [`RandomBoard::new`].
    pub fn on_sites(lattice: impl Lattice + 'static, p: f64, seed: u64) -> Result<Self, Error> {
        Ok(RandomBoard { is_on_sites: true, ..Self::new(lattice, Odds::keep(p)?, seed)? })
    }

    /// The same board, with `point` as its origin. This is how Maker chooses her vertex v0.
    ///
    /// # Errors
    /// If the point has another dimension.
    pub fn centred_at(&self, point: &[i32]) -> Result<Self, Error> {
        if point.len() != self.dimension() {
            return Err(Error::invalid(
                "point",
                format!("{point:?}"),
                format!("it needs {} coordinates", self.dimension()),
            ));
        }
        Ok(RandomBoard { centre: shifted(&self.centre, point, 1), ..self.clone() })
    }

    /// Where the origin lies on the board that was first made.
    pub fn centre(&self) -> &[i32] {
        &self.centre
    }

    /// The lattice.
    pub fn lattice(&self) -> &dyn Lattice {
        &*self.lattice
    }

    /// The number of coordinates of a point.
    pub fn dimension(&self) -> usize {
        self.centre.len()
    }

    /// The odds.
    pub fn odds(&self) -> Odds {
        self.odds
    }

    /// Where a point is drawn.
    pub fn position(&self, point: &[i32]) -> [f64; 2] {
        self.lattice.position(&shifted(point, &self.centre, 1))
    }

    /// How an edge starts, or `None` if the lattice has no such edge.
    pub fn fate(&self, edge: &Edge) -> Option<Fate> {
        let (from, step) = self.locate(edge)?;
        Some(match self.odds {
            Odds::FULL => Fate::Free,
            _ if !self.is_on_sites => self.odds.fate(self.words(from, step as i64).draw()),
            _ if edge.ends().iter().all(|end| self.is_open_site(end)) => Fate::Free,
            _ => Fate::Removed,
        })
    }

    /// Whether a vertex is open. Under bond percolation all are.
    pub fn is_open_site(&self, point: &[i32]) -> bool {
        !self.is_on_sites || self.odds.fate(self.words(point, SITES).draw()).is_open()
    }

    /// The neighbours of a point in the lattice, whatever the fates of the edges.
    pub fn neighbours(&self, point: &[i32]) -> Vec<Point> {
        let along = |(index, step): (usize, &Point)| {
            let (ahead, behind) = (shifted(point, step, 1), shifted(point, step, -1));
            [
                self.has_edge(point, index).then_some(ahead),
                self.has_edge(&behind, index).then_some(behind),
            ]
        };
        self.steps.iter().enumerate().flat_map(along).flatten().collect()
    }

    /// The end that the edge leads from, and the index of its step.
    pub(crate) fn locate<'a>(&self, edge: &'a Edge) -> Option<(&'a Point, usize)> {
        let [one, other] = edge.ends();
        let leads = |from: &'a Point, to: &Point| {
            let is_step = |step: &Point| {
                from.iter().zip(step).map(|(x, dx)| x.wrapping_add(*dx)).eq(to.iter().copied())
            };
            Some((
                from,
                self.steps
                    .iter()
                    .position(is_step)
                    .filter(|&step| from.len() == self.dimension() && self.has_edge(from, step))?,
            ))
        };
        leads(one, other).or_else(|| leads(other, one))
    }

    pub(crate) fn has_edge(&self, from: &[i32], step: usize) -> bool {
        self.lattice.period() == 1 || self.lattice.has_edge(&shifted(from, &self.centre, 1), step)
    }

    /// The words for the points from `start` on along the first axis.
    pub(crate) fn words(&self, start: &[i32], label: i64) -> Words {
        let mut row: Vec<i64> =
            shifted(start, &self.centre, 1).into_iter().map(i64::from).collect();
        let first = row.first_mut().map_or(0, |first| std::mem::replace(first, label));
        Words::new(self.seed, &row).at((first + (1 << 32)) as u64)
    }

    /// The points of one period, from the origin on. Every vertex is a shift of one of them.
    pub(crate) fn classes(&self) -> Result<Vec<Point>, Error> {
        let period = self.lattice.period();
        let count = (period as usize).checked_pow(self.dimension() as u32);
        within_limit("the number of vertices in one period", count, MOST_CLASSES)?;
        Ok(points_below(&vec![period; self.dimension()]))
    }

    /// Whether the lattice has just the edges of `standard`, whatever its name.
    pub(crate) fn is_on(&self, standard: Standard) -> bool {
        let steps = standard.steps();
        let has_same_edges = |point: &Point| {
            let is_same = |(index, step): (usize, &Point)| {
                let edge = Edge::new(point.clone(), shifted(point, step, 1));
                let placed = shifted(point, &self.centre, 1);
                self.locate(&edge).is_some() == standard.has_edge(&placed, index)
            };
            steps.iter().enumerate().all(is_same)
        };
        steps.len() == self.steps.len()
            && steps[0].len() == self.dimension()
            && self.lattice.period() == standard.period()
            && self.classes().is_ok_and(|classes| classes.iter().all(has_same_edges))
    }

    /// Refuses the board if an edge may be closed.
    pub(crate) fn require_every_edge(&self, method: &str) -> Result<(), Error> {
        if self.odds.beta() == 0.0 {
            return Ok(());
        }
        Err(Error::invalid("board", self, format!("{method} needs every edge: p = 1, or β = 0")))
    }

    /// Refuses the board if an edge may be Maker's from the start.
    pub(crate) fn require_no_gifts(&self, method: &str) -> Result<(), Error> {
        if self.odds.alpha() == 0.0 {
            return Ok(());
        }
        Err(Error::invalid(
            "board",
            self,
            format!("{method} needs Maker to start with no edge: α = 0"),
        ))
    }

    /// How far one step can go.
    pub(crate) fn stride(&self) -> usize {
        self.steps.iter().map(|step| crate::geometry::lattice::radius_of(step)).max().unwrap_or(1)
    }
}

impl fmt::Display for RandomBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} lattice", self.lattice.name())?;
        if self.odds != Odds::FULL {
            write!(
                f,
                " with {}{}, seed {}",
                self.odds,
                if self.is_on_sites { " on sites" } else { "" },
                self.seed
            )?;
        }
        if self.centre.iter().any(|&x| x != 0) {
            write!(f, ", from {:?}", self.centre)
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for RandomBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RandomBoard({self})")
    }
}
