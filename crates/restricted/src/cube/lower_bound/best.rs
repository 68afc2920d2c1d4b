//! The choice among the lower bounds.

use positional_core::{Budget, Error, Limit, Limits};

use super::{Grounds, LowerBound};
use crate::cube::weights::WeightSearch;
use crate::cube::{Kind, hales_jewett};

/// The nodes for the search on whole cubes, in one unit of effort.
const UNIT_OF_NODES: u64 = 400_000;
/// Up to this side, colourings of whole cubes beat words.
const LARGEST_LISTED: usize = 6;
/// From this many weights on, Berlekamp's word is longer than any that is listed.
const TOO_MANY_TO_SEARCH: usize = 18;

impl LowerBound {
    /// The best of the explicit bounds and of those that a search finds. The same `effort` gives the same bound, and each
    /// unit of it takes up to about half a minute. At a limit it gives the best so far.
    ///
    /// ```
    /// use positional_restricted::cube::{LowerBound, check_bound};
    ///
    /// let bound = LowerBound::find(7, 1, Default::default())?;
    /// assert_eq!(check_bound(&bound.certificate()?, Default::default())?.value(), 14u8.into());
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If n < 2.
    pub fn find(n: u16, effort: u32, limits: Limits) -> Result<LowerBound, Error> {
        let Some(local_lemma) = LowerBound::local_lemma(n) else {
            return Err(Error::invalid("side", n, "the Hales–Jewett numbers start at n = 2"));
        };
        let side = usize::from(n);
        let budget = Budget::start(&limits);
        let mut bounds = Vec::from_iter([local_lemma].into_iter().chain(LowerBound::berlekamp(n)));
        let mut counts = vec![side / 2, side.div_ceil(2)];
        counts.dedup();
        for count in counts.into_iter().filter(|&count| count < TOO_MANY_TO_SEARCH) {
            let mut search = WeightSearch::new(count);
            // A limit that stops it stays reached, and is noted below.
            search.run(effort, u64::MAX, &budget).ok();
            bounds.push(LowerBound::by_weights(n, &search.best()));
        }
        if side <= LARGEST_LISTED {
            bounds.extend(on_whole_cubes(side, effort, &budget)?);
        }
        let best =
            bounds.into_iter().max_by_key(LowerBound::value).expect("there is the local lemma's");
        let stopped: Option<Limit> = budget.spend(0).err().filter(|_| !best.is_exact);
        Ok(LowerBound { stopped, ..best })
    }
}

fn on_whole_cubes(side: usize, effort: u32, budget: &Budget) -> Result<Option<LowerBound>, Error> {
    let nodes = budget.nodes_left().min(UNIT_OF_NODES * u64::from(effort));
    let limits = budget.rest().with_nodes(nodes);
    // For the largest side, a narrower cube gives as much, and a far smaller certificate.
    let bound = if side == LARGEST_LISTED {
        let inner = hales_jewett(side - 1, Kind::Any, limits)?.witnesses().last().cloned();
        inner.map(|inner| LowerBound::new(side, Grounds::Inner(inner)))
    } else {
        let found = hales_jewett(side, Kind::Reachable, limits)?;
        let bound = LowerBound::new(side, Grounds::Plays(found.witnesses().to_vec()));
        Some(LowerBound { is_exact: found.exact().is_some(), ..bound })
    };
    budget.spend(nodes).ok();
    Ok(bound)
}
