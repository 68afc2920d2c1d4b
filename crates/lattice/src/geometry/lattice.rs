use std::fmt;
use std::str::FromStr;

use positional_core::Error;

/// A vertex of a lattice, by its coordinates.
pub type Point = Vec<i32>;

pub(crate) const MOST_STEPS: usize = 32;

/// An infinite periodic graph on the integer points.
///
/// ```
/// use positional_lattice::{Lattice, Point, count_walks};
///
/// /// A king's moves.
/// struct King;
///
/// impl Lattice for King {
///     fn name(&self) -> String {
///         "king".to_owned()
///     }
///     fn steps(&self) -> Vec<Point> {
///         vec![vec![1, 0], vec![0, 1], vec![1, 1], vec![1, -1]]
///     }
/// }
///
/// assert_eq!(count_walks(King, 3, Default::default())?, 368);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub trait Lattice: Send + Sync {
    /// Its name, which certificates record.
    fn name(&self) -> String;

    /// The vectors along which an edge may lead, one of each opposite pair: at most 32, with entries
    /// from -8 to 8. Their length is the dimension.
    fn steps(&self) -> Vec<Point>;

    /// A number from 1 to 64. Moving this far along any axis must map the lattice onto itself.
    fn period(&self) -> i32 {
        1
    }

    /// Whether an edge leads from this point along the step of this index. It is asked only if the
    /// period is above 1.
    fn has_edge(&self, _from: &[i32], _step: usize) -> bool {
        true
    }

    /// Where a point of a two-dimensional lattice is drawn.
    fn position(&self, point: &[i32]) -> [f64; 2] {
        [0, 1].map(|axis| point.get(axis).map_or(0.0, |&coordinate| coordinate.into()))
    }

    /// Whether it is two-dimensional, and its straight edges never cross as drawn. It then has a dual.
    fn is_planar(&self) -> bool {
        false
    }
}

/// The steps of a lattice that keeps the trait's contract.
pub(crate) fn checked_steps(lattice: &dyn Lattice) -> Result<Vec<Point>, Error> {
    let steps = lattice.steps();
    let dimension = steps.first().map_or(0, Vec::len);
    let is_new = |at: usize| {
        steps[..at].iter().all(|other| {
            *other != steps[at] && shifted(other, &steps[at], 1).iter().any(|&x| x != 0)
        })
    };
    let is_short = |step: &Point| {
        step.len() == dimension
            && (1..=8).contains(&step.iter().map(|x| x.unsigned_abs()).max().unwrap_or(0))
    };
    let is_valid = (1..=MOST_STEPS).contains(&steps.len())
        && steps.iter().all(is_short)
        && (0..steps.len()).all(is_new);
    if is_valid && (1..=64).contains(&lattice.period()) && (dimension == 2 || !lattice.is_planar())
    {
        return Ok(steps);
    }
    let reason = "it needs a period from 1 to 64, and 1 to 32 steps of one dimension (2, if it is planar), none zero, repeated or opposite, with entries from -8 to 8";
    Err(Error::invalid("lattice", lattice.name(), reason))
}

/// `point` plus `sign` times `step`.
pub(crate) fn shifted(point: &[i32], step: &[i32], sign: i32) -> Point {
    point.iter().zip(step).map(|(x, dx)| x.wrapping_add(sign * dx)).collect()
}

/// The radius of the least box around the origin that holds `point`.
pub(crate) fn radius_of(point: &[i32]) -> usize {
    point.iter().map(|x| x.unsigned_abs() as usize).max().unwrap_or(0)
}

/// The points from the origin up to `sides`, with the first coordinate running fastest.
pub(crate) fn points_below(sides: &[i32]) -> Vec<Point> {
    sides.iter().fold(vec![Vec::new()], |points, &side| {
        let layer = |x: i32| points.iter().map(move |point| [&point[..], &[x]].concat());
        (0..side).flat_map(layer).collect()
    })
}

/// The lattices of the literature. As text: `square`, `triangular`, `hexagonal`, or `z1`, `z2`, ...
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standard {
    /// Z^d, for d from 1 to 32.
    Cubic(usize),
    /// Z^2 with the diagonals along (1, 1).
    Triangular,
    /// The brick wall: Z^2 less the edges that lead up from points whose coordinates have an odd sum.
    Hexagonal,
}

impl Standard {
    /// Z^2.
    pub const SQUARE: Standard = Standard::Cubic(2);
}

impl Lattice for Standard {
    fn name(&self) -> String {
        match *self {
            Standard::SQUARE => "square".to_owned(),
            Standard::Cubic(dimension) => format!("z{dimension}"),
            Standard::Triangular => "triangular".to_owned(),
            Standard::Hexagonal => "hexagonal".to_owned(),
        }
    }

    fn steps(&self) -> Vec<Point> {
        let dimension =
            if let Standard::Cubic(dimension) = *self { dimension.min(MOST_STEPS + 1) } else { 2 };
        let axes =
            (0..dimension).map(|axis| (0..dimension).map(|at| i32::from(at == axis)).collect());
        axes.chain((*self == Standard::Triangular).then(|| vec![1, 1])).collect()
    }

    fn period(&self) -> i32 {
        if *self == Standard::Hexagonal { 2 } else { 1 }
    }

    fn has_edge(&self, from: &[i32], step: usize) -> bool {
        *self != Standard::Hexagonal || step == 0 || is_even(from)
    }

    fn position(&self, point: &[i32]) -> [f64; 2] {
        let ([x, y], height) =
            ([0, 1].map(|axis| f64::from(*point.get(axis).unwrap_or(&0))), 0.75f64.sqrt());
        match self {
            Standard::Cubic(_) => [x, y],
            Standard::Triangular => [x - y / 2.0, y * height],
            Standard::Hexagonal => [x * height, 1.5 * y - if is_even(point) { 0.0 } else { 0.5 }],
        }
    }

    fn is_planar(&self) -> bool {
        matches!(*self, Standard::SQUARE | Standard::Triangular | Standard::Hexagonal)
    }
}

fn is_even(point: &[i32]) -> bool {
    point.iter().fold(0, |parity, x| parity ^ x) & 1 == 0
}

impl FromStr for Standard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase();
        let dimension =
            name.strip_prefix('z').and_then(|rest| rest.trim_start_matches('^').parse().ok());
        match (&*name, dimension) {
            ("square", _) => Ok(Standard::SQUARE),
            ("triangular", _) => Ok(Standard::Triangular),
            ("hexagonal" | "honeycomb", _) => Ok(Standard::Hexagonal),
            (_, Some(dimension @ 1..=MOST_STEPS)) => Ok(Standard::Cubic(dimension)),
            _ if name.starts_with(super::periodic::PREFIX) => {
                Err(Error::invalid("lattice", text, "only certify and match take a periodic one"))
            }
            _ => Err(Error::invalid(
                "lattice",
                text,
                "choose square, triangular, hexagonal, or z1 to z32",
            )),
        }
    }
}

/// An edge, by its two ends. As text: `0.0:1.0`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge([Point; 2]);

impl Edge {
    /// The edge between two points, in either order.
    pub fn new(one: impl Into<Point>, other: impl Into<Point>) -> Edge {
        let mut ends = [one.into(), other.into()];
        ends.sort_unstable();
        Edge(ends)
    }

    /// The ends, the lesser first.
    pub fn ends(&self) -> &[Point; 2] {
        &self.0
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, other] =
            self.0.each_ref().map(|end| Vec::from_iter(end.iter().map(i32::to_string)).join("."));
        write!(f, "{one}:{other}")
    }
}

impl FromStr for Edge {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let point =
            |text: &str| text.split('.').map(|x| x.trim().parse().ok()).collect::<Option<Point>>();
        let edge = text
            .split_once(':')
            .and_then(|(one, other)| Some(Edge::new(point(one)?, point(other)?)));
        edge.ok_or_else(|| Error::invalid("edge", text, "write its ends, as in 0.0:1.0"))
    }
}
