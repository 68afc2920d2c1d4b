//! The search for good weights, on the word of squares modulo a prime N.
//!
//! Multiplying by k keeps that word or exchanges its letters, but for the letter at 0. So weights are good up to
//! N − 1 if every shift of them holds a square and a non-square, neither 0. The search takes weights that are
//! whole orbits under a group of roots of unity. The bad shifts then come in orbits too, and are far more often none.

use positional_core::{Budget, Limit};

use super::{GoodWeights, LONGEST_WORD, Word};

/// The word operations in one unit of effort.
const UNIT_OF_WORK: u64 = 3_000_000_000;
/// The orbits that are tried as the next one, unless it is the last.
const MOST_ORBITS: usize = 4096;
/// Finding the last orbit is cheap, so the beam before it is this much wider.
const LAST_WIDENING: usize = 32;
const WIDEST: usize = 1 << 10;

pub(crate) fn is_prime(number: usize) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

pub(crate) struct WeightSearch {
    count: usize,
    /// The greatest prime for which weights have been found, and those.
    found: Option<(usize, Vec<usize>)>,
}

/// The passes over the primes with groups of one order, each with a wider beam.
struct Pass {
    order: usize,
    width: usize,
    /// The last number that was tried.
    number: usize,
    work: u64,
}

impl WeightSearch {
    pub(crate) fn new(count: usize) -> Self {
        WeightSearch { count, found: None }
    }

    fn prime(&self) -> usize {
        self.found.as_ref().map_or(4, |found| found.0)
    }

    /// Goes on until the weights are good up to `enough`, or the effort is spent.
    pub(crate) fn run(&mut self, effort: u32, enough: u64, budget: &Budget) -> Result<(), Limit> {
        let orders = (2..=self.count / 2).filter(|order| self.count % order <= 1);
        let mut passes =
            Vec::from_iter(orders.map(|order| Pass { order, width: 1, number: 0, work: 0 }));
        let mut work_left = UNIT_OF_WORK * u64::from(effort);
        while work_left > 0 && self.prime() as u64 <= enough {
            let Some(pass) =
                passes.iter_mut().filter(|pass| pass.width <= WIDEST).min_by_key(|pass| pass.work)
            else {
                break;
            };
            let prime = self.prime();
            // With two orbits a pass tries all there is, so one long pass is enough.
            let is_complete = self.count / pass.order == 2;
            let last =
                (prime + if is_complete { prime } else { prime / 5 } + 100).min(LONGEST_WORD);
            let first = pass.number.max(prime) + 1;
            let Some(number) =
                (first..=last).find(|&number| number % pass.order == 1 && is_prime(number))
            else {
                pass.width *= if is_complete { WIDEST } else { 4 };
                pass.number = 0;
                continue;
            };
            let mut beam = Beam::new(number, pass.order, budget);
            let weights = beam.search(self.count, pass.width)?;
            pass.work += beam.work;
            work_left = work_left.saturating_sub(beam.work);
            pass.number = number;
            if let Some(weights) = weights {
                self.found = Some((number, weights));
                // While success is cheap, it pays to leap ahead.
                pass.number += if pass.width == 1 { number / 8 } else { 0 };
            }
        }
        Ok(())
    }

    /// The best so far. With too few weights for the search, it is two runs of `count` − 1 letters.
    pub(crate) fn best(&self) -> GoodWeights {
        let (word, weights) = match &self.found {
            Some((prime, weights)) => {
                (squares(*prime).iter().map(|is_square| !is_square).collect(), weights.clone())
            }
            None => {
                let run = self.count.min(3) - 1;
                (
                    Vec::from_iter((0..(2 * run).max(1)).map(|place| place >= run)),
                    (0..=run).collect(),
                )
            }
        };
        let weights = weights.into_iter().map(|weight| weight as u64).collect();
        GoodWeights { reach: word.len() as u64 - 1, word: Word::Listed(word.into()), weights }
    }
}

/// Whether each residue is a square, as 0 is.
fn squares(prime: usize) -> Vec<bool> {
    let mut is_square = vec![false; prime];
    (0..=prime as u64 / 2).for_each(|root| is_square[(root * root % prime as u64) as usize] = true);
    is_square
}

/// For the squares and for the non-squares, a bit for each shift that takes all the weights to those or to 0.
type BadShifts = [Vec<u128>; 2];

/// A beam search modulo one prime.
struct Beam<'a> {
    prime: usize,
    is_square: Vec<bool>,
    /// For the squares and for the non-squares, each with 0: which of the 128 residues from each place on are such.
    runs: [Vec<u128>; 2],
    roots: Vec<usize>,
    /// The residues that need a look: half of them if −1 is a root.
    span: usize,
    work: u64,
    budget: &'a Budget,
}

impl<'a> Beam<'a> {
    fn new(prime: usize, order: usize, budget: &'a Budget) -> Self {
        let is_square = squares(prime);
        let runs = [true, false].map(|kind| {
            let mut runs = vec![0; 2 * prime + 256];
            let mut run = 0;
            for (place, slot) in runs.iter_mut().enumerate().rev() {
                let residue = place % prime;
                run = run << 1 | u128::from(residue == 0 || is_square[residue] == kind);
                *slot = run;
            }
            runs
        });
        let is_root =
            |&base: &usize| (0..order).fold(1, |power, _| product(power, base, prime)) == 1;
        let roots = (1..prime).filter(is_root).collect();
        let span = if order.is_multiple_of(2) { prime / 2 + 1 } else { prime };
        Beam { prime, is_square, runs, roots, span, work: 20 * prime as u64, budget }
    }

    fn orbit(&self, residue: usize) -> impl Iterator<Item = usize> {
        self.roots.iter().map(move |&root| product(root, residue, self.prime))
    }

    fn search(&mut self, count: usize, width: usize) -> Result<Option<Vec<usize>>, Limit> {
        let order = self.roots.len();
        let mut beam = vec![Vec::from_iter(self.orbit(1).chain((count % order == 1).then_some(0)))];
        for orbits_left in (2..count / order).rev() {
            beam =
                self.extended(&beam, if orbits_left == 2 { width * LAST_WIDENING } else { width })?;
        }
        for mut weights in beam {
            self.budget.spend(1)?;
            if let Some(last) = self.last_orbit(&weights) {
                weights.extend(self.orbit(last));
                weights.sort_unstable();
                weights.dedup();
                return Ok(self.are_good(&weights).then_some(weights));
            }
        }
        Ok(None)
    }

    /// By the definition, so that no bound rests on the sieve.
    fn are_good(&self, weights: &[usize]) -> bool {
        (0..self.prime).all(|shift| {
            let residues = weights
                .iter()
                .map(|weight| (shift + weight) % self.prime)
                .filter(|&residue| residue > 0);
            [true, false]
                .into_iter()
                .all(|kind| residues.clone().any(|residue| self.is_square[residue] == kind))
        })
    }

    fn bad_shifts(&self, weights: &[usize]) -> BadShifts {
        self.runs.each_ref().map(|runs| {
            let bad_from = |shift: usize| {
                let within_span = u128::MAX >> (shift + 128).saturating_sub(self.span);
                weights.iter().fold(within_span, |bad, weight| bad & runs[shift + weight])
            };
            (0..self.span).step_by(128).map(bad_from).collect()
        })
    }

    /// The `width` sets with one more orbit that have the fewest bad shifts.
    fn extended(&mut self, beam: &[Vec<usize>], width: usize) -> Result<Vec<Vec<usize>>, Limit> {
        let least =
            (1..self.prime).filter(|&residue| self.orbit(residue).all(|other| other >= residue));
        let orbits = Vec::from_iter(
            least.take(MOST_ORBITS).map(|residue| Vec::from_iter(self.orbit(residue))),
        );
        let mut rated = Vec::new();
        for (parent, weights) in beam.iter().enumerate() {
            self.budget.spend(1)?;
            let bad = self.bad_shifts(weights);
            for (index, orbit) in
                orbits.iter().enumerate().filter(|(_, orbit)| !weights.contains(&orbit[0]))
            {
                let mut left = 0;
                for (bad, runs) in bad.iter().zip(&self.runs) {
                    for (word, &bad) in bad.iter().enumerate() {
                        left += orbit
                            .iter()
                            .fold(bad, |bad, weight| bad & runs[128 * word + weight])
                            .count_ones();
                    }
                }
                rated.push((left, parent, index));
            }
            self.work += (orbits.len() * (bad[0].len() * (self.roots.len() + 2) + 8)) as u64;
            // A set can be met from two parents, so twice as many are kept.
            if rated.len() > 4 * width {
                rated.select_nth_unstable(2 * width);
                rated.truncate(2 * width);
            }
        }
        rated.sort_unstable();
        let mut seen = std::collections::HashSet::new();
        let sets = rated.into_iter().map(|(_, parent, index)| {
            let mut weights = [&beam[parent][..], &orbits[index]].concat();
            weights.sort_unstable();
            weights
        });
        Ok(sets.filter(|weights| seen.insert(weights.clone())).take(width).collect())
    }

    /// A residue whose orbit mends every bad shift. It sieves 128 residues at a time.
    fn last_orbit(&mut self, weights: &[usize]) -> Option<usize> {
        // The shift a stays bad with the orbit of w if, for each root r, r·a + w is of the kind of r·a's.
        let mut conditions = Vec::new();
        for (kind, bad) in self.bad_shifts(weights).iter().enumerate() {
            for (word, mut bits) in bad.iter().copied().enumerate() {
                while bits != 0 {
                    let shift = 128 * word + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let images = self.roots.iter().zip(self.orbit(shift));
                    conditions.extend(
                        images.map(|(&root, image)| {
                            (kind ^ usize::from(!self.is_square[root]), image)
                        }),
                    );
                }
            }
        }
        self.work += (4 * conditions.len() + self.span / 128 * weights.len() + 100) as u64;
        for first in (0..self.span).step_by(128) {
            let mut menders = u128::MAX;
            for orbit in conditions.chunks(self.roots.len()) {
                self.work += orbit.len() as u64;
                menders &= !orbit.iter().fold(u128::MAX, |stays, &(kind, image)| {
                    stays & self.runs[kind][image + first]
                });
                if menders == 0 {
                    break;
                }
            }
            if menders != 0 {
                return Some((first + menders.trailing_zeros() as usize) % self.prime);
            }
        }
        None
    }
}

fn product(one: usize, other: usize, prime: usize) -> usize {
    (one as u64 * other as u64 % prime as u64) as usize
}
