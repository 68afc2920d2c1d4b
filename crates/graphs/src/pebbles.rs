//! The (2,2) pebble game, which finds the parts of a graph that hold two disjoint spanning trees.
//!
//! Each vertex has two pebbles, and each kept edge leads away from the vertex whose pebble covers it.
//! The most pebbles that two vertices can gather is the least of 2·|S| − edges(S), over the sets S that
//! hold both. Where that is 2 the set is *rigid*: it has the two trees, and is contracted when found.

use crate::classes::Classes;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Site {
    /// The heads of the edges that its pebbles cover. A free pebble is `NONE`, and the second goes first.
    heads: [u32; 2],
    /// The last search that reached it, and from where.
    search: u32,
    from: u32,
}

pub(crate) struct Pebbles {
    pub(crate) classes: Classes,
    sites: Vec<Site>,
    search: u32,
    /// The vertices of the last search.
    reached: Vec<u32>,
    /// All the free pebbles.
    pub(crate) spare: usize,
}

impl Pebbles {
    pub(crate) fn new(mut classes: Classes, vertex_count: usize) -> Self {
        let spare =
            2 * (0..vertex_count as u32).filter(|&vertex| classes.root(vertex) == vertex).count();
        let sites = vec![Site { heads: [NONE; 2], search: 0, from: NONE }; vertex_count];
        Pebbles { classes, sites, search: 0, reached: Vec::new(), spare }
    }

    #[inline]
    fn free(&self, vertex: u32) -> usize {
        self.sites[vertex as usize].heads.iter().filter(|&&head| head == NONE).count()
    }

    /// Adds an edge.
    #[inline]
    pub(crate) fn insert(&mut self, ends: [u32; 2]) {
        let ends = ends.map(|end| self.classes.root(end));
        if self.gather(ends, 3) >= 3 {
            let [tail, head] = if self.free(ends[0]) == 2 { ends } else { [ends[1], ends[0]] };
            self.sites[tail as usize].heads[0] = head;
            self.spare -= 1;
        }
    }

    /// Brings up to `wanted` pebbles to two roots, and returns how many they have. With only two, the
    /// rigid part around them is contracted.
    #[inline]
    pub(crate) fn gather(&mut self, ends: [u32; 2], wanted: usize) -> usize {
        if ends[0] == ends[1] {
            return 2;
        }
        let mut count = self.free(ends[0]) + self.free(ends[1]);
        while count < wanted && self.fetch(ends) {
            count += 1;
        }
        if count == 2 {
            let root = ends[0].min(ends[1]);
            self.reached.iter().for_each(|&vertex| self.classes.attach(vertex, root));
            self.sites[root as usize].heads = [NONE; 2];
        }
        count
    }

    /// Takes away a kept edge that leads from the root `tail` to the root `head`, if there is one.
    pub(crate) fn take_edge(&mut self, tail: u32, head: u32) -> bool {
        let heads = &mut self.sites[tail as usize].heads;
        let slot = heads.iter_mut().find(|end| **end != NONE && self.classes.root(**end) == head);
        slot.map(|end| *end = NONE).is_some()
    }

    /// The vertices that the last search reached. After a failure they are the least set S.
    pub(crate) fn reached(&self) -> &[u32] {
        &self.reached
    }

    /// Moves the nearest free pebble to one of `ends`, by reversing the path to it.
    fn fetch(&mut self, ends: [u32; 2]) -> bool {
        self.search += 1;
        self.reached.clear();
        for end in ends {
            (self.sites[end as usize].search, self.sites[end as usize].from) = (self.search, NONE);
            self.reached.push(end);
        }
        let mut next = 0;
        while let Some(&tail) = self.reached.get(next) {
            next += 1;
            for slot in 0..2 {
                let head = self.sites[tail as usize].heads[slot];
                if head == NONE {
                    break;
                }
                let head = self.classes.root(head);
                self.sites[tail as usize].heads[slot] = head;
                let site = &mut self.sites[head as usize];
                if site.search != self.search {
                    (site.search, site.from) = (self.search, tail);
                    if site.heads[1] == NONE {
                        self.reverse(head);
                        return true;
                    }
                    self.reached.push(head);
                }
            }
        }
        false
    }

    fn reverse(&mut self, mut head: u32) {
        while self.sites[head as usize].from != NONE {
            let tail = self.sites[head as usize].from;
            let heads = &mut self.sites[head as usize].heads;
            heads[usize::from(heads[0] != NONE)] = tail;
            let heads = &mut self.sites[tail as usize].heads;
            *heads = [heads[usize::from(heads[0] == head)], NONE];
            head = tail;
        }
    }
}
