//! The checker of ownership by pivots.

use std::collections::HashSet;

use positional_core::Error;
use serde::{Deserialize, Serialize};

use super::{no_head_start, rejected};
use crate::{Bias, RandomBoard, Standard};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PivotsProof {
    pub(crate) radius: usize,
    /// For each axis, what the coordinates of its pivots add up to, modulo 2·radius − 1.
    pub(crate) sums: Vec<usize>,
}

pub(super) fn check(
    board: &RandomBoard,
    bias: Bias,
    PivotsProof { radius, sums }: PivotsProof,
) -> Result<(), Error> {
    no_head_start(board, bias)?;
    let dimension = board.dimension();
    if !board.is_on(Standard::Cubic(dimension)) || bias.m != 1 || (bias.b as usize) < dimension {
        return Err(rejected("pivots need Z^d, m = 1 and b ≥ d"));
    }
    let distinct =
        HashSet::<&usize>::from_iter(sums.iter().filter(|&sum| (1..radius).contains(sum)));
    if sums.len() != dimension || distinct.len() != dimension {
        return Err(rejected("each axis needs a sum of its own, from 1 to below the radius"));
    }
    Ok(())
}
