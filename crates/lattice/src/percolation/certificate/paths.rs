//! The checker of Maker's periodic paths.

use std::collections::HashSet;

use positional_core::{Budget, Error};
use serde::{Deserialize, Serialize};

use super::{rejected, well_formed};
use crate::{Bias, Point, RandomBoard};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PathsProof {
    pub(crate) periods: Point,
    pub(crate) height: Point,
    pub(crate) paths: Vec<Vec<Point>>,
}

pub(super) fn check(
    board: &RandomBoard,
    bias: Bias,
    PathsProof { periods, height, paths }: PathsProof,
    budget: &Budget,
) -> Result<(), Error> {
    if bias.b != 1 || board.odds.beta() > 0.0 {
        return Err(rejected("periodic paths need b = 1, and every edge of the lattice"));
    }
    [&periods, &height].into_iter().try_for_each(|vector| well_formed(board, vector))?;
    if periods.iter().any(|&period| period < 1 || period % board.lattice.period() != 0) {
        return Err(rejected("each period must be a positive multiple of the lattice's"));
    }
    let class_of = |point: &Point| {
        Point::from_iter(point.iter().zip(&periods).map(|(x, &period)| x.rem_euclid(period)))
    };
    let height_of = |point: &Point| -> i64 {
        point.iter().zip(&height).map(|(&x, &weight)| i64::from(x) * i64::from(weight)).sum()
    };
    // An edge and its shifts are known by the class of the lesser end, and the step to the other.
    let mut edges = HashSet::new();
    let mut inner_classes = HashSet::new();
    let mut needed = vec![vec![0; board.dimension()]];
    for (index, path) in paths.iter().enumerate() {
        let fault = |what: &str| rejected(format!("path {index} {what}"));
        path.iter().try_for_each(|point| well_formed(board, point))?;
        let [first, inner @ .., last] = &path[..] else { return Err(fault("has no edge")) };
        if inner.len() > bias.m as usize || HashSet::<&Point>::from_iter(path).len() < path.len() {
            return Err(fault("has more than m + 1 edges, or passes a vertex twice"));
        }
        for pair in path.windows(2) {
            budget.spend(1)?;
            if !board.neighbours(&pair[0]).contains(&pair[1]) {
                return Err(fault("leaves the edges of the lattice"));
            }
            let lesser = (&pair[0]).min(&pair[1]);
            let greater = (&pair[0]).max(&pair[1]);
            let step = Point::from_iter(greater.iter().zip(lesser).map(|(to, from)| to - from));
            if !edges.insert((class_of(lesser), step)) {
                return Err(fault("shares an edge with a shift of itself or of an earlier path"));
            }
        }
        if inner.iter().any(|point| height_of(point) >= height_of(first).min(height_of(last))) {
            return Err(fault("has an inner vertex as high as an end"));
        }
        inner_classes.extend(inner.iter().map(class_of));
        needed.extend([first.clone(), last.clone()]);
    }
    match needed.iter().find(|point| !inner_classes.contains(&class_of(point))) {
        Some(point) => Err(rejected(format!("{point:?} is an inner vertex of no shift of a path"))),
        None => Ok(()),
    }
}
