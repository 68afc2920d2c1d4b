//! Interleaves columns of stones so that the colours alternate.
//!
//! The search is depth-first. Columns with the same stones left are interchangeable, so its state is
//! a multiset of *patterns*, and it remembers the states that failed.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use positional_core::internal::Memo;
use positional_core::{Budget, Limit};

/// A pattern's number.
pub(crate) type Id = u32;
/// The pattern with no stone.
const EMPTY: Id = 0;
/// What one pattern may cost, with its share of the search's state and of spare capacity.
const PATTERN_BYTES: usize = 64;

#[derive(Clone, Copy, Default)]
struct Pattern {
    /// Of the stone that comes first: 0 or 1.
    colour: u8,
    rest: Id,
    length: u32,
    /// How many stones of one colour come first.
    run: u32,
    /// This pattern behind one more stone of each colour, or `EMPTY` if no column has that.
    longer: [Id; 2],
    /// How many columns have it now.
    count: u32,
}

/// How one attempt ended.
pub(crate) enum Attempt {
    /// The pattern that each stone is taken from.
    Done(Vec<Id>),
    Impossible,
    OutOfSteps,
}

#[derive(Default)]
pub(crate) struct Shuffle {
    patterns: Vec<Pattern>,
    /// For each colour, the present patterns that start with it, in both orders of `Shuffle::rank`.
    present: [[BTreeSet<(u64, Id)>; 2]; 2],
    /// How many columns start with each colour.
    fronts: [usize; 2],
    /// Varies the order from one attempt to the next.
    salt: u64,
    /// Finds a failed state, which is then compared in full.
    hash: u64,
    failed: Memo<Box<[(Id, u32)]>, u64>,
    /// The bytes that the patterns may take, and again the failed states.
    room: usize,
}

fn mix(id: Id, salt: u64) -> u64 {
    let word = (u64::from(id) + (salt << 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

impl Shuffle {
    /// A search that keeps within about `room` bytes. All its attempts must have the same number of
    /// stones and the same first colour, so that a state tells whose turn it is.
    pub(crate) fn new(room: usize) -> Self {
        Shuffle { patterns: vec![Pattern::default()], room: room / 2, ..Shuffle::default() }
    }

    /// The pattern with these colours, given from its last stone to its first.
    pub(crate) fn pattern(&mut self, colours: impl Iterator<Item = usize>) -> Result<Id, Limit> {
        let mut id = EMPTY;
        for colour in colours {
            let rest = self.patterns[id as usize];
            if rest.longer[colour] == EMPTY {
                if self.patterns.len() * PATTERN_BYTES > self.room {
                    return Err(Limit::Memory);
                }
                self.patterns[id as usize].longer[colour] = self.patterns.len() as Id;
                self.patterns.push(Pattern {
                    colour: colour as u8,
                    rest: id,
                    length: rest.length + 1,
                    run: if usize::from(rest.colour) == colour { rest.run + 1 } else { 1 },
                    ..Pattern::default()
                });
            }
            id = self.patterns[id as usize].longer[colour];
        }
        Ok(id)
    }

    /// Tries to take all the stones of `columns`, in at most `steps` steps. Given enough, it decides.
    pub(crate) fn attempt(
        &mut self,
        columns: &[Id],
        first_colour: usize,
        steps: u64,
        salt: u64,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        self.clear();
        self.salt = salt;
        columns.iter().for_each(|&id| self.add(id));
        let (mut path, mut tried, mut taken) = (Vec::new(), None, 0);
        let attempt = loop {
            if self.fronts == [0; 2] {
                break Attempt::Done(path);
            }
            if taken == steps {
                break Attempt::OutOfSteps;
            }
            taken += 1;
            if taken % 1024 == 0 {
                budget.spend(1024)?;
            }
            let is_known = tried.is_none() && self.has_failed();
            let colour = (first_colour + path.len()) % 2;
            if let Some(id) = self.next_choice(colour, tried).filter(|_| !is_known) {
                self.remove(id);
                self.add(self.patterns[id as usize].rest);
                path.push(id);
                tried = None;
                continue;
            }
            if tried.is_some() {
                self.remember_failure();
            }
            let Some(id) = path.pop() else { break Attempt::Impossible };
            self.remove(self.patterns[id as usize].rest);
            self.add(id);
            tried = Some(id);
        };
        budget.spend(taken % 1024)?;
        Ok(attempt)
    }

    /// Turns the patterns of a finished attempt into places in its list of `columns`.
    pub(crate) fn places(&self, columns: &[Id], path: &[Id]) -> Vec<usize> {
        // For each pattern, a linked stack of the columns that have it.
        let (mut heads, mut links) = (vec![0u32; self.patterns.len()], vec![0; columns.len()]);
        for (place, &id) in columns.iter().enumerate().rev() {
            links[place] = std::mem::replace(&mut heads[id as usize], place as u32);
        }
        let take = |&id: &Id| {
            let (place, rest) = (heads[id as usize] as usize, self.patterns[id as usize].rest);
            heads[id as usize] = links[place];
            links[place] = std::mem::replace(&mut heads[rest as usize], place as u32);
            place
        };
        path.iter().map(take).collect()
    }

    /// The longest column comes first, so that none is left to finish alone. But when the other
    /// colour runs short, the column that uncovers it soonest does.
    fn next_choice(&self, colour: usize, tried: Option<Id>) -> Option<Id> {
        let order = usize::from(self.fronts[1 - colour] * 3 < self.fronts[colour]);
        let start = tried.map_or(Unbounded, |id| Excluded((self.rank(id)[order], id)));
        self.present[colour][order].range((start, Unbounded)).next().map(|entry| entry.1)
    }

    fn rank(&self, id: Id) -> [u64; 2] {
        let Pattern { length, run, .. } = self.patterns[id as usize];
        let noise = if self.salt == 0 { 0 } else { mix(id, self.salt) >> 58 };
        let shortness = (1 << 30) - 16 * u64::from(length) + noise;
        [shortness << 32 | u64::from(!run), u64::from(run) << 32 | shortness]
    }

    fn add(&mut self, id: Id) {
        self.change(id, 1);
    }

    fn remove(&mut self, id: Id) {
        self.change(id, -1);
    }

    fn change(&mut self, id: Id, by: i32) {
        if id == EMPTY {
            return;
        }
        let (ranks, pattern) = (self.rank(id), &mut self.patterns[id as usize]);
        let (colour, before) = (usize::from(pattern.colour), pattern.count);
        pattern.count = before.wrapping_add_signed(by);
        self.fronts[colour] = self.fronts[colour].wrapping_add_signed(by as isize);
        self.hash = self.hash.wrapping_add(mix(id, 0).wrapping_mul(by as u64));
        for (set, rank) in self.present[colour].iter_mut().zip(ranks) {
            match (before, pattern.count) {
                (0, _) => set.insert((rank, id)),
                (_, 0) => set.remove(&(rank, id)),
                _ => break,
            };
        }
    }

    fn clear(&mut self) {
        for [set, _] in std::mem::take(&mut self.present) {
            set.into_iter().for_each(|(_, id)| self.patterns[id as usize].count = 0);
        }
        (self.fronts, self.hash) = ([0; 2], 0);
    }

    fn present_count(&self) -> usize {
        self.present[0][0].len() + self.present[1][0].len()
    }

    fn has_failed(&self) -> bool {
        self.failed.get(&self.hash).is_some_and(|state| {
            state.len() == self.present_count()
                && state.iter().all(|&(id, count)| self.patterns[id as usize].count == count)
        })
    }

    /// With no room left it forgets, which only costs time.
    fn remember_failure(&mut self) {
        let bytes = self.present_count() * size_of::<(Id, u32)>();
        if self.failed.bytes() + bytes > self.room {
            return;
        }
        let ids = self.present.iter().flat_map(|[set, _]| set);
        let state = ids.map(|&(_, id)| (id, self.patterns[id as usize].count)).collect();
        _ = self.failed.insert(self.hash, state, bytes, self.room);
    }
}
