//! Lattices that are written down as text.

use std::collections::BTreeSet;
use std::str::FromStr;

use positional_core::Error;

use super::lattice::{checked_steps, shifted};
use crate::{Edge, Lattice, Point};

pub(crate) const PREFIX: &str = "periodic:";

/// The lattice that some edges make when they repeat along each axis.
///
/// As text it is `periodic:EDGE,EDGE,...[,period=P]`. That is its name too, so [`check`](crate::check)
/// can rebuild it from a certificate.
///
/// ```
/// use positional_lattice::{Periodic, count_walks};
///
/// let king: Periodic = "periodic:0.0:1.0,0.0:0.1,0.0:1.1,0.0:1.-1".parse()?;
/// assert_eq!(count_walks(king, 3, Default::default())?, 368);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic {
    period: i32,
    steps: Vec<Point>,
    /// Each edge's step, and the point of the first period that it leads from.
    edges: BTreeSet<(usize, Point)>,
}

impl Periodic {
    /// The lattice of `edges` and all their shifts by multiples of `period` along the axes.
    ///
    /// # Errors
    /// If the edges differ in dimension, or the lattice breaks the contract of [`Lattice`].
    pub fn new(edges: impl IntoIterator<Item = Edge>, period: i32) -> Result<Periodic, Error> {
        if !(1..=64).contains(&period) {
            return Err(Error::invalid("period", period, "choose one from 1 to 64"));
        }
        let mut placed = Vec::new();
        let mut dimension = None;
        for edge in edges {
            let [from, to] = edge.ends();
            let wanted = *dimension.get_or_insert(from.len());
            if from.len() != wanted || to.len() != wanted {
                let reason = format!("each end needs {wanted} coordinates, as the first has");
                return Err(Error::invalid("edge", edge, reason));
            }
            let step =
                Point::from_iter(to.iter().zip(from).map(|(to, &from)| to.saturating_sub(from)));
            placed.push((step, within_period(from, period)));
        }
        let steps = Vec::from_iter(BTreeSet::from_iter(placed.iter().map(|edge| edge.0.clone())));
        let index_of = |step: &Point| steps.partition_point(|other| other < step);
        let edges = placed.into_iter().map(|(step, from)| (index_of(&step), from)).collect();
        let lattice = Periodic { period, steps, edges };
        checked_steps(&lattice)?;
        Ok(lattice)
    }
}

fn within_period(point: &[i32], period: i32) -> Point {
    point.iter().map(|x| x.rem_euclid(period)).collect()
}

impl Lattice for Periodic {
    fn name(&self) -> String {
        let written = |(step, from): &(usize, Point)| {
            Edge::new(from.clone(), shifted(from, &self.steps[*step], 1)).to_string()
        };
        let period = (self.period > 1).then(|| format!("period={}", self.period));
        let parts = Vec::from_iter(self.edges.iter().map(written).chain(period));
        format!("{PREFIX}{}", parts.join(","))
    }

    fn steps(&self) -> Vec<Point> {
        self.steps.clone()
    }

    fn period(&self) -> i32 {
        self.period
    }

    fn has_edge(&self, from: &[i32], step: usize) -> bool {
        self.edges.contains(&(step, within_period(from, self.period)))
    }
}

impl FromStr for Periodic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lowered = text.trim().to_lowercase();
        let Some(list) = lowered.strip_prefix(PREFIX) else {
            return Err(Error::invalid("lattice", text, "write periodic:EDGE,EDGE,...[,period=P]"));
        };
        let mut edges = Vec::new();
        let mut period = None;
        for part in list.split(',').map(str::trim) {
            match part.split_once('=') {
                None => edges.push(part.parse()?),
                Some((name, value)) if name.trim() == "period" && period.is_none() => {
                    let refusal = |_| Error::invalid("period", value, "write a whole number");
                    period = Some(value.trim().parse().map_err(refusal)?);
                }
                Some(_) => {
                    return Err(Error::invalid("option", part, "the only one is period=P, once"));
                }
            }
        }
        Periodic::new(edges, period.unwrap_or(1))
    }
}
