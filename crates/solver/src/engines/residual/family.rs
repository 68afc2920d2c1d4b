//! A family of sets as masks, none of which holds another.

use positional_core::internal::Bits;

/// Pairs are sought among at most this many sets.
const MOST_PAIRED: usize = 48;

/// The sets that hold no other. With more than `most` of them it gives `None`.
pub(super) fn minimal<const N: usize>(mut sets: Vec<Bits<N>>, most: usize) -> Option<Vec<Bits<N>>> {
    sets.sort_unstable_by_key(|&set| (set.len(), set));
    sets.dedup();
    let mut kept: Vec<Bits<N>> = Vec::new();
    let mut smaller = 0;
    for set in sets {
        if kept.last().is_some_and(|last| last.len() < set.len()) {
            smaller = kept.len();
        }
        if !kept[..smaller].iter().any(|other| other.is_within(set)) {
            kept.push(set);
        }
        if kept.len() > most {
            return None;
        }
    }
    Some(kept)
}

/// Gives `vertex` to the family's owner, and returns whether that completes a set.
#[inline]
pub(super) fn shrink<const N: usize>(sets: &mut Vec<Bits<N>>, vertex: usize) -> bool {
    let mut shrunk = 0;
    for index in 0..sets.len() {
        if sets[index].has(vertex) {
            sets[index] -= Bits::of(vertex);
            sets.swap(shrunk, index);
            shrunk += 1;
        }
    }
    // Only a set that has shrunk can have come to lie in another.
    let mut kept = shrunk;
    for index in shrunk..sets.len() {
        let set = sets[index];
        sets[kept] = set;
        kept += usize::from(!sets[..shrunk].iter().any(|small| small.is_within(set)));
    }
    sets.truncate(kept);
    shrunk > 0 && sets[0].is_empty()
}

/// Gives `vertices` to the opponent of the family's owner.
#[inline]
pub(super) fn block<const N: usize>(sets: &mut Vec<Bits<N>>, vertices: Bits<N>) {
    sets.retain(|set| !set.meets(vertices));
}

#[inline]
pub(super) fn support<const N: usize>(sets: &[Bits<N>]) -> Bits<N> {
    sets.iter().fold(Bits::NONE, |all, &set| all | set)
}

/// The vertices that are sets by themselves.
#[inline]
pub(super) fn singles<const N: usize>(sets: &[Bits<N>]) -> Bits<N> {
    sets.iter().filter(|set| set.len() == 1).fold(Bits::NONE, |all, &set| all | set)
}

/// Greedily finds disjoint pairs such that each set holds one, and returns their number. One vertex may stand for a
/// pair if `may_leave`. Finding none proves nothing.
pub(super) fn pair_off<const N: usize>(sets: &[Bits<N>], mut may_leave: bool) -> Option<usize> {
    let mut open = [Bits::NONE; MOST_PAIRED];
    open.get_mut(..sets.len())?.copy_from_slice(sets);
    let mut open = &mut open[..sets.len()];
    let mut count = 0;
    while let Some(&neediest) = open.iter().min_by_key(|set| set.len()) {
        let pair = match neediest.len() {
            1 if std::mem::take(&mut may_leave) => neediest,
            0 | 1 => return None,
            _ => best_pair(neediest, open),
        };
        let mut kept = 0;
        for index in 0..open.len() {
            let set = open[index];
            open[kept] = set - pair;
            kept += usize::from(!pair.is_within(set));
        }
        open = &mut open[..kept];
        count += 1;
    }
    Some(count)
}

/// The pair of `set` that lies in the most sets, and takes a vertex from the fewest others.
fn best_pair<const N: usize>(set: Bits<N>, open: &[Bits<N>]) -> Bits<N> {
    let column = |vertex: usize| {
        open.iter().rfold(0u64, |column, set| column << 1 | u64::from(set.has(vertex)))
    };
    let mut columns = [(0, 0); 6];
    let count = columns
        .iter_mut()
        .zip(set.iter())
        .map(|(slot, vertex)| *slot = (vertex, column(vertex)))
        .count();
    let mut best = (i32::MIN, Bits::NONE);
    for (index, &(one, first)) in columns[..count].iter().enumerate() {
        for &(other, second) in &columns[..index] {
            let gain = (first & second).count_ones() as i32 - (first ^ second).count_ones() as i32;
            if gain > best.0 {
                best = (gain, Bits::of(one) | Bits::of(other));
            }
        }
    }
    best.1
}
