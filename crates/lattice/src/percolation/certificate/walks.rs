//! The checker of Beck's criterion on the walks of one length.

use std::collections::HashMap;

use positional_core::{Budget, Error, Limit};
use positional_potential::{Census, Criterion};
use serde::{Deserialize, Serialize};

use super::{exits, rejected};
use crate::geometry::walk_count::check_length;
use crate::{Bias, Point, RandomBoard};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WalksProof {
    pub(super) length: usize,
}

type Exits = Vec<(usize, bool)>;

/// Counts the open walks by their free edges, one by one.
struct Walker<'a> {
    board: &'a RandomBoard,
    numbers: HashMap<Point, usize>,
    /// Each point that has been met, whether it is on the walk, and its exits once it has been left.
    sites: Vec<(Point, bool, Option<Exits>)>,
    counts: Vec<u64>,
    budget: &'a Budget,
}

impl Walker<'_> {
    fn walk(&mut self, site: usize, left: usize, free: usize) -> Result<(), Limit> {
        if left == 0 {
            self.counts[free] += 1;
            return Ok(());
        }
        if left.is_multiple_of(5) {
            self.budget.spend(1)?;
        }
        let known = self.sites[site].2.take();
        let exits = known.unwrap_or_else(|| {
            let point = self.sites[site].0.clone();
            exits(self.board, &point)
                .map(|(other, is_free)| (self.number(other), is_free))
                .collect()
        });
        self.sites[site].1 = true;
        for &(other, is_free) in &exits {
            if !self.sites[other].1 {
                self.walk(other, left - 1, free + usize::from(is_free))?;
            }
        }
        (self.sites[site].1, self.sites[site].2) = (false, Some(exits));
        Ok(())
    }

    fn number(&mut self, point: Point) -> usize {
        *self.numbers.entry(point).or_insert_with_key(|point| {
            self.sites.push((point.clone(), false, None));
            self.sites.len() - 1
        })
    }
}

pub(super) fn check(
    board: &RandomBoard,
    bias: Bias,
    WalksProof { length }: WalksProof,
    budget: &Budget,
) -> Result<(), Error> {
    check_length(length).map_err(rejected)?;
    let mut walker = Walker {
        board,
        numbers: HashMap::new(),
        sites: Vec::new(),
        counts: vec![0; length + 1],
        budget,
    };
    let origin = walker.number(vec![0; board.dimension()]);
    walker.walk(origin, length, 0)?;
    let criterion = Criterion::from_census(
        &Census::from_counts((0..).zip(walker.counts))?,
        bias.m,
        bias.b,
        bias.boost,
    )
    .map_err(rejected)?;
    let reason = || {
        format!(
            "the walks of length {length} have a danger of {}, not below {}",
            criterion.danger(),
            criterion.threshold()
        )
    };
    if criterion.holds() { Ok(()) } else { Err(rejected(reason())) }
}
