//! The checker of Breaker's fence.

use std::collections::HashSet;

use positional_core::{Budget, Error};
use serde::{Deserialize, Serialize};

use super::{no_head_start, rejected, well_formed};
use crate::{Bias, Point, RandomBoard};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FenceProof {
    pub(crate) degree: usize,
    /// For each vertex of one period, its sets from the inside out.
    pub(crate) fences: Vec<Vec<Vec<Point>>>,
}

pub(super) fn check(
    board: &RandomBoard,
    bias: Bias,
    FenceProof { degree, fences }: FenceProof,
    budget: &Budget,
) -> Result<(), Error> {
    no_head_start(board, bias)?;
    let classes = board.classes().map_err(rejected)?;
    if degree < 3 || classes.iter().any(|vertex| board.neighbours(vertex).len() > degree) {
        return Err(rejected(format!(
            "the degree {degree} must be at least 3, and at least that of each vertex"
        )));
    }
    let most_leaving = degree - 2;
    if most_leaving > (bias.b / bias.m) as usize {
        return Err(rejected(format!("a fence of degree {degree} needs b ≥ {most_leaving}m")));
    }
    let set_count = (degree - 1) / most_leaving + 1;
    if fences.len() != classes.len() || fences.iter().any(|sets| sets.len() != set_count) {
        let count = classes.len();
        return Err(rejected(format!(
            "it needs {set_count} sets for each of the {count} vertices of a period"
        )));
    }
    for (vertex, sets) in classes.iter().zip(&fences) {
        let mut inner = std::slice::from_ref(vertex);
        for (level, points) in sets.iter().enumerate() {
            let fault = |what: String| rejected(format!("set {level} around {vertex:?} {what}"));
            let set = HashSet::<&Point>::from_iter(points);
            for point in inner {
                budget.spend(1)?;
                if !set.contains(point)
                    || board.neighbours(point).iter().any(|other| !set.contains(other))
                {
                    return Err(fault(format!("lacks {point:?} or one of its neighbours")));
                }
            }
            for point in points {
                budget.spend(1)?;
                well_formed(board, point)?;
                let leaving =
                    board.neighbours(point).iter().filter(|other| !set.contains(other)).count();
                if leaving > most_leaving {
                    return Err(fault(format!("has {leaving} edges that leave it from {point:?}")));
                }
            }
            inner = points;
        }
    }
    Ok(())
}
