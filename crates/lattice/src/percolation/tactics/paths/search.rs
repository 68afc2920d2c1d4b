//! The search for periodic paths: for each period and height, a choice of paths on the torus.

use positional_core::internal::Effort;
use positional_core::{Budget, Limit};
use rustc_hash::FxHashMap;

use super::{corner_of, moved};
use crate::boards::random::MOST_CLASSES;
use crate::geometry::lattice::{points_below, shifted};
use crate::percolation::certificate::PathsProof;
use crate::{Edge, Point, RandomBoard};

const LONGEST: usize = 16;
/// The steps that one period, height and length may take, for each vertex of the period.
const STEPS_PER_VERTEX: usize = 1 << 13;
const MOST_STEPS: usize = 1 << 22;

/// Maker's vertex and the paths.
pub(super) fn find(
    board: &RandomBoard,
    longest: usize,
    budget: &Budget,
) -> Result<Option<(Point, PathsProof)>, Limit> {
    let heights = heights(board.dimension());
    for periods in periods(board) {
        let torus = Torus::new(board, &periods);
        for length in 2..=longest.min(LONGEST) {
            for height in &heights {
                let steps = (STEPS_PER_VERTEX * torus.points.len()).min(MOST_STEPS);
                let found = torus.cover(height, length, Effort::new(steps, Some(budget)));
                if let Some((start, paths)) = found {
                    return Ok(Some((
                        start,
                        PathsProof { periods, height: height.clone(), paths },
                    )));
                }
                budget.spend(1)?;
            }
        }
    }
    Ok(None)
}

/// The lattice's own period, and then small multiples along the first two axes.
fn periods(board: &RandomBoard) -> Vec<Point> {
    let multiples = [[1, 1], [2, 1], [1, 2], [2, 2], [3, 1], [1, 3], [3, 3]];
    let period_of = |multiple: &[i32; 2]| {
        let along = |axis: usize| board.lattice.period() * multiple.get(axis).unwrap_or(&1);
        Point::from_iter((0..board.dimension()).map(along))
    };
    let is_small = |periods: &Point| periods.iter().product::<i32>() as usize <= MOST_CLASSES;
    multiples.iter().map(period_of).filter(is_small).collect()
}

/// The coefficients from -3 to 3 on the first two axes, each with a slope or none on the others.
fn heights(dimension: usize) -> Vec<Point> {
    let mut heights = Vec::new();
    for first in points_below(&[7; 2][..dimension.min(2)]) {
        for slope in [0, 1, -1] {
            let coefficient = |axis: usize| first.get(axis).map_or(slope, |x| 3 - x);
            heights.push(Point::from_iter((0..dimension).map(coefficient)));
        }
    }
    heights.dedup();
    heights.sort_by_key(|height| height.iter().map(|x| x.abs()).sum::<i32>());
    // These two tell apart the ends of most edges.
    let rising = Point::from_iter((1..=dimension as i32).map(|axis| axis * axis));
    heights.push(rising.iter().map(|x| -x).collect());
    heights.push(rising);
    heights.split_off(1)
}

/// The lattice modulo a period.
struct Torus {
    points: Vec<Point>,
    links: Vec<Vec<Link>>,
    edge_count: usize,
}

/// An edge, as it is seen from one end.
struct Link {
    step: Point,
    to: usize,
    edge: usize,
}

/// A path that might be chosen.
#[derive(Clone)]
struct Candidate<'a> {
    first: usize,
    links: Vec<&'a Link>,
}

impl Candidate<'_> {
    fn inner(&self) -> impl Iterator<Item = usize> {
        self.links[..self.links.len() - 1].iter().map(|link| link.to)
    }
}

impl Torus {
    fn new(board: &RandomBoard, periods: &[i32]) -> Torus {
        let points = points_below(periods);
        let index_of = |point: &Point| {
            let digits = point.iter().zip(periods);
            digits.rfold(0, |index, (x, &period)| index * period + x.rem_euclid(period)) as usize
        };
        let mut numbers = FxHashMap::default();
        let mut links = Vec::new();
        for point in &points {
            let link = |other: Point| {
                let edge = Edge::new(point.clone(), other.clone());
                let unused = numbers.len();
                let edge =
                    *numbers.entry(moved(&edge, &corner_of(&edge, periods), -1)).or_insert(unused);
                Link { step: shifted(&other, point, -1), to: index_of(&other), edge }
            };
            links.push(board.neighbours(point).into_iter().map(link).collect());
        }
        Torus { points, links, edge_count: numbers.len() }
    }

    /// A vertex, and paths of at most `longest` edges that lead up from it for ever.
    fn cover(
        &self,
        height: &[i32],
        longest: usize,
        effort: Effort,
    ) -> Option<(Point, Vec<Vec<Point>>)> {
        let count = self.points.len();
        let mut cover = Cover {
            torus: self,
            height,
            longest,
            effort,
            candidates: Vec::new(),
            through: vec![Vec::new(); count],
            is_used: vec![false; self.edge_count],
            covers: vec![0; count],
            needed: Vec::new(),
            chosen: Vec::new(),
        };
        for first in 0..count {
            cover.list(&mut Candidate { first, links: Vec::new() }, 0)?;
        }
        for start in 0..count {
            cover.needed = vec![start];
            if cover.complete()? {
                let paths =
                    cover.chosen.iter().map(|&chosen| self.vertices(&cover.candidates[chosen]));
                return Some((self.points[start].clone(), paths.collect()));
            }
        }
        None
    }

    fn vertices(&self, path: &Candidate) -> Vec<Point> {
        let mut vertices = vec![self.points[path.first].clone()];
        for (index, link) in path.links.iter().enumerate() {
            vertices.push(shifted(&vertices[index], &link.step, 1));
        }
        vertices
    }
}

/// One attempt. Its methods give `None` when its effort is spent.
struct Cover<'a> {
    torus: &'a Torus,
    height: &'a [i32],
    longest: usize,
    effort: Effort<'a>,
    candidates: Vec<Candidate<'a>>,
    /// For each vertex, the candidates of which it is an inner vertex.
    through: Vec<Vec<usize>>,
    is_used: Vec<bool>,
    /// For each vertex, the chosen paths of which it is an inner vertex.
    covers: Vec<u32>,
    /// Maker's vertex, and the ends of the chosen paths.
    needed: Vec<usize>,
    chosen: Vec<usize>,
}

impl<'a> Cover<'a> {
    /// Lists the candidates that extend `path`. `level` is the height of its last vertex over its first.
    fn list(&mut self, path: &mut Candidate<'a>, level: i32) -> Option<()> {
        let last = path.links.last().map_or(path.first, |link| link.to);
        for link in &self.torus.links[last] {
            self.effort.spend(1)?;
            if path.links.iter().any(|earlier| earlier.edge == link.edge) {
                continue;
            }
            let level = level + link.step.iter().zip(self.height).map(|(x, h)| x * h).sum::<i32>();
            path.links.push(link);
            // A path is met from both its ends, and is kept from the lower one.
            if level >= 0 && path.links.len() >= 2 {
                self.keep(path)?;
            }
            if level < 0 && path.links.len() < self.longest {
                self.list(path, level)?;
            }
            path.links.pop();
        }
        Some(())
    }

    fn keep(&mut self, path: &Candidate<'a>) -> Option<()> {
        self.effort.spend(2 * path.links.len())?;
        let mut vertices = self.torus.vertices(path);
        vertices.sort_unstable();
        if vertices.windows(2).all(|pair| pair[0] != pair[1]) {
            path.inner().for_each(|vertex| self.through[vertex].push(self.candidates.len()));
            self.candidates.push(path.clone());
        }
        Some(())
    }

    fn options(&self, vertex: usize) -> Vec<usize> {
        let is_free =
            |&path: &usize| self.candidates[path].links.iter().all(|link| !self.is_used[link.edge]);
        self.through[vertex].iter().copied().filter(is_free).collect()
    }

    /// Chooses paths until each needed vertex is covered, the one with the fewest options first.
    fn complete(&mut self) -> Option<bool> {
        let open =
            Vec::from_iter(self.needed.iter().copied().filter(|&vertex| self.covers[vertex] == 0));
        self.effort
            .spend(1 + open.iter().map(|&vertex| self.through[vertex].len()).sum::<usize>())?;
        let Some(mut options) =
            open.into_iter().map(|vertex| self.options(vertex)).min_by_key(Vec::len)
        else {
            return Some(true);
        };
        options.sort_by_key(|&path| self.candidates[path].links.len());
        for path in options {
            self.mark(path, true);
            if self.complete()? {
                return Some(true);
            }
            self.mark(path, false);
        }
        Some(false)
    }

    fn mark(&mut self, index: usize, is_chosen: bool) {
        let path = &self.candidates[index];
        path.links.iter().for_each(|link| self.is_used[link.edge] = is_chosen);
        if is_chosen {
            path.inner().for_each(|vertex| self.covers[vertex] += 1);
            self.needed.extend([path.first, path.links[path.links.len() - 1].to]);
            self.chosen.push(index);
        } else {
            path.inner().for_each(|vertex| self.covers[vertex] -= 1);
            self.needed.truncate(self.needed.len() - 2);
            self.chosen.pop();
        }
    }
}
