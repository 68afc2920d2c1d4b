//! Joins by ears: open paths of two or three edges with both ends in the part that is built.

use positional_core::random::Words;
use positional_core::{Budget, Limit};

use crate::Window;

/// The edges that a block draws, at most, to find its seed.
const DRAWS: usize = 200;

// The low four bits of a site say which of its edges are open: east, north, west and south.
const OPEN: u8 = 0b1111;
const EAST: u8 = 0b0001;
const WEST: u8 = 0b0100;
/// An open edge joins the site to a built one.
const TOUCHED: u8 = 0b01_0000;
const BUILT: u8 = 0b10_0000;

/// An edge, by its two sites.
type Ends = [usize; 2];

/// The closure of an edge under ears, as it grows.
#[derive(Clone)]
struct Closure {
    sites: Vec<u8>,
    /// What each direction adds to a site's index, wrapping.
    offsets: [usize; 4],
    /// The built sites, of which those before `next` have been looked from.
    built: Vec<u32>,
    next: usize,
}

impl Closure {
    fn start(&mut self, edge: Ends) {
        for index in 0..self.built.len() {
            let site = self.built[index] as usize;
            self.sites[site] &= OPEN;
            for offset in self.offsets {
                if let Some(neighbour) = self.sites.get_mut(site.wrapping_add(offset)) {
                    *neighbour &= OPEN;
                }
            }
        }
        self.built.clear();
        self.next = 0;
        edge.into_iter().for_each(|end| self.build(end));
    }

    #[inline]
    fn build(&mut self, site: usize) {
        self.sites[site] |= BUILT;
        self.built.push(site as u32);
    }

    #[inline]
    fn neighbours(&self, site: usize) -> impl Iterator<Item = usize> + use<> {
        let (open, offsets) = (self.sites[site], self.offsets);
        (0..4)
            .filter(move |way| open >> way & 1 == 1)
            .map(move |way| site.wrapping_add(offsets[way]))
    }

    /// Notes one more open edge from a built site. A site that was touched before lies on an ear of two edges, and
    /// one beside a touched site on an ear of three.
    #[inline]
    fn touch(&mut self, site: usize) {
        let state = self.sites[site];
        if state & BUILT != 0 {
            return;
        }
        self.sites[site] |= TOUCHED;
        let is_waiting = |beyond: usize| self.sites[beyond] & (BUILT | TOUCHED) == TOUCHED;
        if state & TOUCHED != 0 || self.neighbours(site).any(is_waiting) {
            self.build(site);
        }
    }

    /// Grows until it is closed, or `is_enough`.
    fn grow(&mut self, budget: &Budget, is_enough: impl Fn(&Closure) -> bool) -> Result<(), Limit> {
        while self.next < self.built.len() && !is_enough(self) {
            self.neighbours(self.built[self.next] as usize).for_each(|other| self.touch(other));
            self.next += 1;
            if self.next.is_multiple_of(1 << 16) {
                budget.spend(0)?;
            }
        }
        Ok(())
    }

    fn holds(&self, edge: Ends) -> bool {
        edge.iter().all(|&end| self.sites[end] & BUILT != 0)
    }

    /// Of the open edges that a block draws, the first with the largest closure. It stops at one that covers over
    /// half of the block. This closure is then a part of the seed's.
    fn find_seed(
        &mut self,
        side: usize,
        left: usize,
        mut draws: Words,
        budget: &Budget,
    ) -> Result<Option<Ends>, Limit> {
        let mut best = None;
        let mut best_size = 0;
        for _ in 0..DRAWS {
            let (way, along, across) = (draws.below(2), draws.below(side - 1), draws.below(side));
            let [x, y] = if way == 0 { [along, across] } else { [across, along] };
            let from = 2 * side * y + left + x;
            let edge = [from, from + self.offsets[way]];
            if self.sites[from] >> way & 1 == 0 {
                continue;
            }
            self.start(edge);
            self.grow(budget, |closure| 2 * closure.built.len() > side * side)?;
            if 2 * self.built.len() > side * side {
                return Ok(Some(edge));
            }
            if self.built.len() > best_size {
                (best, best_size) = (Some(edge), self.built.len());
            }
        }
        best.into_iter().for_each(|edge| self.start(edge));
        Ok(best)
    }
}

/// Whether each block's seed has the other's in its closure, within the `pair` of blocks side by side.
pub(super) fn are_joined(pair: &Window, draws: [Words; 2], budget: &Budget) -> Result<bool, Limit> {
    Ok(seeds_and_join(pair, draws, budget)?.is_some_and(|(_, is_joined)| is_joined))
}

fn seeds_and_join(
    pair: &Window,
    draws: [Words; 2],
    budget: &Budget,
) -> Result<Option<([Ends; 2], bool)>, Limit> {
    let (width, side) = (pair.sides[0], pair.sides[1]);
    let mut sites = vec![0; width * side];
    for layer in &pair.layers {
        let way = usize::from(layer.offset > 1);
        layer.open.for_each(|from| {
            sites[from] |= 1 << way;
            sites[from + layer.offset] |= 4 << way;
        });
    }
    // The western ends of the open edges between the blocks.
    let seam = Vec::from_iter(
        (side - 1..sites.len()).step_by(width).filter(|&site| sites[site] & EAST != 0),
    );
    let toggle_seam = |sites: &mut [u8]| {
        for &site in &seam {
            sites[site] ^= EAST;
            sites[site + 1] ^= WEST;
        }
    };
    toggle_seam(&mut sites);
    let offsets = [1, width, usize::MAX, width.wrapping_neg()];
    let blank = Closure { sites, offsets, built: Vec::new(), next: 0 };

    let mut closures = [blank.clone(), blank];
    let mut seeds = [[0; 2]; 2];
    for (block, draws) in draws.into_iter().enumerate() {
        let Some(seed) = closures[block].find_seed(side, block * side, draws, budget)? else {
            return Ok(None);
        };
        seeds[block] = seed;
    }
    for (block, closure) in closures.iter_mut().enumerate() {
        closure.grow(budget, |_| false)?;
        toggle_seam(&mut closure.sites);
        let crossed =
            Vec::from_iter(seam.iter().filter(|&site| closure.sites[site + block] & BUILT != 0));
        crossed.into_iter().for_each(|site| closure.touch(site + 1 - block));
        let goal = seeds[1 - block];
        closure.grow(budget, |closure| closure.holds(goal))?;
        if !closure.holds(goal) {
            return Ok(Some((seeds, false)));
        }
    }
    Ok(Some((seeds, true)))
}

#[cfg(test)]
mod tests {
    use positional_core::Limits;
    use positional_core::random::Odds;

    use super::*;
    use crate::{RandomBoard, Standard};

    /// By the definition: it tries every path of two or three edges, until none adds a vertex.
    fn naive_closure(pair: &Window, edge: Ends) -> Vec<bool> {
        let neighbours = |vertex: usize| {
            let mut all = Vec::new();
            pair.for_open(vertex, |other, _| all.push(other));
            all
        };
        let mut is_built =
            Vec::from_iter((0..pair.vertex_count()).map(|vertex| edge.contains(&vertex)));
        loop {
            let before = is_built.clone();
            for start in (0..before.len()).filter(|&start| before[start]) {
                for one in neighbours(start).into_iter().filter(|&one| !before[one]) {
                    for two in neighbours(one).into_iter().filter(|&two| two != start) {
                        if before[two] || neighbours(two).into_iter().any(|end| before[end]) {
                            (is_built[one], is_built[two]) = (true, true);
                        }
                    }
                }
            }
            if is_built == before {
                return is_built;
            }
        }
    }

    #[test]
    fn a_join_is_what_the_definition_says() {
        let budget = Budget::start(&Limits::default());
        let mut counts = [0; 2];
        for seed in 0..400 {
            let board = RandomBoard::new(Standard::SQUARE, Odds::keep(0.8).unwrap(), seed).unwrap();
            let side = 2 + seed as usize % 11;
            let pair = board.window(&[0, 0], &[2 * side, side]).unwrap();
            let draws = [0, 1].map(|block| Words::new(seed, &[block]));
            let Some((seeds, is_joined)) = seeds_and_join(&pair, draws, &budget).unwrap() else {
                continue;
            };
            let reaches = |block: usize| {
                let closure = naive_closure(&pair, seeds[block]);
                seeds[1 - block].iter().all(|&end| closure[end])
            };
            assert_eq!(is_joined, reaches(0) && reaches(1), "seed {seed}");
            assert!(
                (0..2).all(|block| seeds[block].iter().all(|end| end % (2 * side) / side == block))
            );
            counts[usize::from(is_joined)] += 1;
        }
        assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
    }
}
