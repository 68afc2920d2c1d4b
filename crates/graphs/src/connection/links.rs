//! Virtual connections, by Anshelevich's H-search.
//!
//! Points are free cells, groups and sides. The AND rule joins two connections with disjoint carriers
//! at a common point: through a group into a full one, through a free cell into a semi one. Semi
//! connections between two free cells are the most numerous and the least use, so of those only
//! bridges are found.

use positional_core::internal::Bits;

use super::MOST_SIDES;
use super::derive::Log;
use super::net::{Group, Net, Stones};
use super::reach::{Reach, cover};

/// Bounds on the memory and the time of one search, which only large and dense graphs reach.
const MOST_PAIRS: usize = 1 << 13;
const MOST_STEPS: usize = 1 << 13;
const MOST_THREATS: usize = 64;
/// Connections wait in queues by the size of their carriers.
const QUEUES: usize = 32;

/// A full connection as seen from one end.
#[derive(Clone, Copy)]
struct Link<const N: usize> {
    /// The carrier and the far end.
    needs: Bits<N>,
    end: usize,
}

/// One player's connections in one position.
#[derive(Clone, Default)]
pub(super) struct Links<const N: usize> {
    count: usize,
    free: Bits<N>,
    side_bits: Bits<N>,
    groups: Vec<Group<N>>,
    /// For two points, one more than their place in `pairs`, or 0.
    places: Vec<u16>,
    pairs: Vec<Reach<N>>,
    queues: [Vec<(Bits<N>, u16, u16)>; QUEUES],
    waiting: u32,
    /// Each point's links that have left the queues: to groups and sides, and to free cells.
    links: Vec<[Vec<Link<N>>; 2]>,
    /// The carriers of the semi connections that join all the sides, and the cells that they share.
    threats: Vec<Bits<N>>,
    must_play: Bits<N>,
    /// The smallest of them, with the move that carries it out.
    quickest: Option<(Bits<N>, Option<usize>)>,
    /// What was found, if a certificate wants it.
    pub(super) log: Option<Log<N>>,
}

impl<const N: usize> Links<N> {
    /// Searches until it is clear that `player` wins, or nothing more follows.
    pub(super) fn search(&mut self, net: &Net<N>, stones: Stones<N>, player: usize, moves: bool) {
        self.reset(net, stones, player);
        self.add_neighbours(net);
        if let Some(log) = &mut self.log {
            log.first_count = log.links.len();
        }
        for _ in 0..MOST_STEPS {
            let is_won = if moves { self.quickest.is_some() } else { self.must_play.is_empty() };
            if self.waiting == 0 || is_won {
                return;
            }
            let size = self.waiting.trailing_zeros() as usize;
            let Some((carrier, one, other)) = self.queues[size].pop() else {
                self.waiting &= self.waiting - 1;
                continue;
            };
            let (one, other) = (usize::from(one), usize::from(other));
            if self.pair(one, other).is_some_and(|pair| pair.has_full(carrier)) {
                self.extend(one, other, carrier);
                self.extend(other, one, carrier);
            }
        }
    }

    /// A carrier within which the player wins if she moves first, and her move if she needs one.
    pub(super) fn win(&self) -> Option<(Bits<N>, Option<usize>)> {
        self.quickest
    }

    /// The cells outside which the opponent's move loses, and the cells that show it.
    pub(super) fn must_play(&self) -> (Bits<N>, Bits<N>) {
        match self.quickest {
            Some((carrier, None)) => (Bits::NONE, carrier),
            _ => cover(&self.threats, self.free, Bits::NONE),
        }
    }

    pub(super) fn groups(&self) -> &[Group<N>] {
        &self.groups
    }

    /// The points that `point` has a full connection to, some of them more than once.
    pub(super) fn linked_to(&self, point: usize) -> impl Iterator<Item = usize> {
        self.links[point].iter().flatten().map(|link| link.end)
    }

    fn reset(&mut self, net: &Net<N>, stones: Stones<N>, player: usize) {
        let points = net.count + MOST_SIDES;
        (self.count, self.free, self.side_bits) =
            (net.count, net.free(stones), net.side_bits[player]);
        net.groups(player, stones, &mut self.groups);
        self.places.clear();
        self.places.resize(points * points, 0);
        self.pairs.clear();
        self.queues.iter_mut().for_each(Vec::clear);
        self.links.resize_with(points, Default::default);
        self.links.iter_mut().flatten().for_each(Vec::clear);
        self.threats.clear();
        (self.waiting, self.must_play, self.quickest) = (0, self.free, None);
    }

    fn add_neighbours(&mut self, net: &Net<N>) {
        for index in 0..self.groups.len() {
            let Group { name, beside, .. } = self.groups[index];
            (beside - Bits::of(name))
                .iter()
                .for_each(|point| self.add_full(name, point, Bits::NONE));
        }
        let mut later = self.free;
        for cell in self.free.iter() {
            later -= Bits::of(cell);
            let near = net.neighbours[cell] & self.free;
            let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
            for other in near.iter() {
                twice |= once & net.neighbours[other];
                once |= net.neighbours[other];
            }
            (near & later).iter().for_each(|other| self.add_full(cell, other, Bits::NONE));
            for other in ((twice & later) - near).iter() {
                let mut between = (near & net.neighbours[other]).iter().take(4);
                while let Some(first) = between.next() {
                    for second in between.clone() {
                        self.add_full(cell, other, Bits::of(first) | Bits::of(second));
                    }
                }
            }
        }
    }

    #[inline]
    fn pair(&mut self, one: usize, other: usize) -> Option<&mut Reach<N>> {
        let place = &mut self.places[one.max(other) * (self.count + MOST_SIDES) + one.min(other)];
        if *place == 0 && self.pairs.len() < MOST_PAIRS {
            self.pairs.push(Reach::new());
            *place = self.pairs.len() as u16;
        }
        self.pairs.get_mut(usize::from(*place).wrapping_sub(1))
    }

    #[inline]
    fn enqueue(&mut self, one: usize, other: usize, carrier: Bits<N>) {
        let size = carrier.len().min(QUEUES - 1);
        self.queues[size].push((carrier, one as u16, other as u16));
        self.waiting |= 1 << size;
        if let Some(log) = &mut self.log {
            log.links.push(([one, other], carrier));
        }
    }

    #[inline]
    fn add_full(&mut self, one: usize, other: usize, carrier: Bits<N>) {
        if self.pair(one, other).is_some_and(|pair| pair.add_full(carrier)) {
            self.enqueue(one, other, carrier);
        }
    }

    #[inline]
    fn add_semi(&mut self, one: usize, other: usize, carrier: Bits<N>) {
        let (mut found, mut count) = ([Bits::NONE; 8], 0);
        let Some(pair) = self.pair(one, other) else { return };
        pair.add_semi(carrier, |full| {
            found[count % found.len()] = full;
            count += 1;
        });
        found.iter().take(count).for_each(|&full| self.enqueue(one, other, full));
    }

    /// The AND rule, for a new link from `start` to `middle` and each earlier one from there.
    fn extend(&mut self, start: usize, middle: usize, carrier: Bits<N>) {
        let needs = carrier | Bits::of(start);
        let [starts_free, passes_free] = [start, middle].map(|point| self.free.has(point));
        let mut onward = std::mem::take(&mut self.links[middle]);
        if middle < self.count {
            if start >= self.count {
                self.join_sides(needs, middle, &onward[0]);
            }
            let excluded = if start < self.count { needs } else { needs | self.side_bits };
            let kinds = if starts_free && passes_free { 1 } else { 2 };
            for links in &onward[..kinds] {
                for link in links.iter().filter(|link| !link.needs.meets(excluded)) {
                    let joint = carrier | (link.needs - Bits::of(link.end));
                    if passes_free {
                        self.add_semi(start, link.end, joint | Bits::of(middle));
                    } else {
                        self.add_full(start, link.end, joint);
                    }
                }
            }
        }
        onward[usize::from(starts_free)].push(Link { needs, end: start });
        self.links[middle] = onward;
    }

    /// Finds the threats that are made of a new link from a side to `hub`, and links to the others.
    fn join_sides(&mut self, needs: Bits<N>, hub: usize, links: &[Link<N>]) {
        let (count, sides) = (self.count, self.side_bits);
        let fits = |link: &&Link<N>, needs| link.end >= count && !link.needs.meets(needs);
        for (index, second) in links.iter().enumerate().filter(|(_, link)| fits(link, needs)) {
            let both = needs | second.needs;
            if sides.is_within(both) {
                self.add_threat(both, hub);
                continue;
            }
            for third in links[..index].iter().filter(|link| fits(link, both)) {
                self.add_threat(both | third.needs, hub);
            }
        }
    }

    fn add_threat(&mut self, needs: Bits<N>, hub: usize) {
        let carrier = (needs | Bits::of(hub)) & self.free;
        if let Some(log) = &mut self.log {
            log.threats.push((hub, carrier));
        }
        let key = self.free.has(hub).then_some(hub);
        let size = |(carrier, key): (Bits<N>, Option<usize>)| (key.is_some(), carrier.len());
        if self.quickest.is_none_or(|quickest| size((carrier, key)) < size(quickest)) {
            self.quickest = Some((carrier, key));
        }
        if self.threats.len() < MOST_THREATS || !self.must_play.is_within(carrier) {
            self.threats.push(carrier);
        }
        self.must_play &= if key.is_some() { carrier } else { Bits::NONE };
    }
}
