//! Whether a graph has a Hamilton cycle or path, for the referee, who needs no more than one.

use std::collections::HashSet;

use positional_core::internal::Bits;

/// The dead ends that are remembered. On up to 20 vertices they bound the search to about this many steps.
const MOST_DEAD_ENDS: usize = 1 << 18;

/// The graph has at most 511 vertices. A cycle needs three.
pub(crate) fn exists(count: usize, edges: impl Iterator<Item = [usize; 2]>, closes: bool) -> bool {
    match count {
        0 | 1 => !closes,
        2 if closes => false,
        2..64 => search::<1>(count, edges, closes),
        _ => search::<8>(count, edges, closes),
    }
}

fn search<const N: usize>(
    count: usize,
    edges: impl Iterator<Item = [usize; 2]>,
    closes: bool,
) -> bool {
    // A path is a cycle through one more vertex, which is joined to all.
    let spokes = (0..count).filter(|_| !closes).map(|vertex| [vertex, count]);
    let mut around = vec![Bits::<N>::NONE; count + usize::from(!closes)];
    for [one, other] in edges.chain(spokes) {
        around[one] |= Bits::of(other);
        around[other] |= Bits::of(one);
    }
    let all: Bits<N> = (0..around.len()).collect();
    let cuts = |vertex| !is_connected(&around, all - Bits::of(vertex));
    if (0..around.len()).any(cuts) {
        return false;
    }
    let home = (0..around.len()).min_by_key(|&vertex| around[vertex].len()).unwrap_or(0);
    Search { around, home, dead_ends: HashSet::new() }.extends(home, all - Bits::of(home))
}

fn is_connected<const N: usize>(around: &[Bits<N>], vertices: Bits<N>) -> bool {
    let mut reached: Bits<N> = vertices.iter().take(1).collect();
    let mut front = reached;
    while !front.is_empty() {
        front = (front.iter().fold(Bits::NONE, |all, vertex| all | around[vertex]) & vertices)
            - reached;
        reached |= front;
    }
    reached == vertices
}

struct Search<const N: usize> {
    around: Vec<Bits<N>>,
    home: usize,
    dead_ends: HashSet<(usize, Bits<N>)>,
}

impl<const N: usize> Search<N> {
    /// Whether a path leads from `end` through all the vertices that are `left`, and home.
    fn extends(&mut self, end: usize, left: Bits<N>) -> bool {
        if left.is_empty() {
            return self.around[end].has(self.home);
        }
        if self.dead_ends.contains(&(end, left)) || self.is_hopeless(end, left) {
            return false;
        }
        let open = left | Bits::of(self.home);
        let exits = |vertex: usize| (self.around[vertex] & open).len();
        let mut steps = Vec::from_iter((self.around[end] & left).iter());
        steps.sort_by_key(|&next| exits(next));
        // A vertex with one other exit must come next. Home itself has two edges to give.
        if end != self.home && steps.first().is_some_and(|&next| exits(next) == 1) {
            steps.truncate(1);
        }
        for (at, &next) in steps.iter().enumerate() {
            let is_twin = |&other: &usize| {
                let rest = open - Bits::of(next) - Bits::of(other);
                self.around[next] & rest == self.around[other] & rest
            };
            if !steps[..at].iter().any(is_twin) && self.extends(next, left - Bits::of(next)) {
                return true;
            }
        }
        if self.dead_ends.len() < MOST_DEAD_ENDS {
            self.dead_ends.insert((end, left));
        }
        false
    }

    fn is_hopeless(&self, end: usize, left: Bits<N>) -> bool {
        let open = left | Bits::of(end) | Bits::of(self.home);
        let exits = |vertex: usize| (self.around[vertex] & open).len();
        left.iter().any(|vertex| exits(vertex) < 2)
            || !self.around[self.home].meets(left)
            || !is_connected(&self.around, left)
            || !self.has_successors(end, left)
    }

    /// Whether `end` and each vertex that is `left` can be given a different next vertex.
    fn has_successors(&self, end: usize, left: Bits<N>) -> bool {
        let mut before = vec![None; self.around.len()];
        let nexts = left | Bits::of(self.home);
        let mut vacant = nexts;
        let mut vertices = (left | Bits::of(end)).iter();
        vertices.all(|vertex| self.assigns(vertex, &mut { nexts }, &mut vacant, &mut before))
    }

    /// Gives `vertex` a next one by an augmenting path, through those that are `untried`.
    fn assigns(
        &self,
        vertex: usize,
        untried: &mut Bits<N>,
        vacant: &mut Bits<N>,
        before: &mut [Option<usize>],
    ) -> bool {
        let choices = self.around[vertex] & *untried;
        *untried -= choices;
        let found = (choices & *vacant).iter().next().or_else(|| {
            choices.iter().find(|&next| {
                before[next].is_some_and(|rival| self.assigns(rival, untried, vacant, before))
            })
        });
        let Some(next) = found else { return false };
        before[next] = Some(vertex);
        *vacant -= Bits::of(next);
        true
    }
}
