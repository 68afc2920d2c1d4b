//! A position as a guide sees it: one state for each set, and one for each vertex.
//!
//! Each state is a *feature*, an input of the net. A claim changes only a few, and reports those.

use positional_core::engine::Step;
use positional_core::{Outcome, Play, Player};

use super::layout::{Layout, Mask};

/// The states that a set or a vertex can have.
pub(super) const STATES: usize = 32;
/// That of a set which nobody can complete, or of a taken vertex. It is no feature.
const GONE: u8 = u8::MAX;

/// The features that some claims took away, and those that they added.
#[derive(Clone, Default)]
pub(super) struct Changes {
    pub(super) removed: Vec<u16>,
    pub(super) added: Vec<u16>,
}

impl Changes {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.removed.clear();
        self.added.clear();
    }

    #[inline(always)]
    fn note(&mut self, index: usize, old: u8, new: u8) {
        if old != new {
            if old != GONE {
                self.removed.push(feature(index, old));
            }
            if new != GONE {
                self.added.push(feature(index, new));
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Position {
    /// A set's state is its stones, plus 16 if they are player 2's. A vertex's tells whether it is on offer, and
    /// how near it brings each player to a set. The sets come first.
    states: Vec<u8>,
    /// For each player and vertex, the live sets that lack it and one other.
    pairs: [[u8; 128]; 2],
    free: Mask,
    offer: Mask,
    /// The free vertices that would complete a set of each player's.
    threats: [Mask; 2],
}

impl Position {
    pub(super) fn of(layout: &Layout, play: &Play) -> Self {
        let free: Mask = (0..layout.vertex_count).collect();
        let mut position = Position {
            states: vec![0; layout.sets.len() + layout.vertex_count],
            pairs: [[0; 128]; 2],
            free,
            offer: free.iter().filter(|&vertex| layout.awaited[vertex].is_empty()).collect(),
            threats: [Mask::NONE; 2],
        };
        for set in &layout.sets {
            for side in (0..2).filter(|&side| set.counts[side]) {
                position.note_gap(side, set.vertices);
            }
        }
        let changes = &mut Changes::default();
        position.restate(layout, free, changes);
        for vertex in play.taken() {
            position.claim(layout, vertex.index(), play.owner(vertex), changes);
        }
        position
    }

    /// It keeps the memory of the states.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Position) {
        self.states.copy_from_slice(&other.states);
        self.pairs = other.pairs;
        self.free = other.free;
        self.offer = other.offer;
        self.threats = other.threats;
    }

    pub(super) fn features(&self) -> impl Iterator<Item = u16> {
        let states = self.states.iter().enumerate().filter(|&(_, &state)| state != GONE);
        states.map(|(index, &state)| feature(index, state))
    }

    /// Adds what has changed since an earlier position of the same play.
    pub(super) fn changes_since(&self, earlier: &Position, changes: &mut Changes) {
        for (index, (&old, &new)) in earlier.states.iter().zip(&self.states).enumerate() {
            changes.note(index, old, new);
        }
    }

    #[inline(always)]
    pub(super) fn free_count(&self) -> usize {
        self.free.len()
    }

    #[inline(always)]
    pub(super) fn take(&mut self, layout: &Layout, step: Step, changes: &mut Changes) {
        let mover = layout.movers[self.free.len()];
        match step {
            Step::Claim(vertex) => self.claim(layout, vertex.index(), mover, changes),
            Step::Concede(vertices) => {
                for (vertex, is_given) in vertices {
                    self.claim(
                        layout,
                        vertex.index(),
                        mover.map(Player::opponent).filter(|_| is_given),
                        changes,
                    );
                }
            }
        }
    }

    /// The moves that do not lose at once, or the outcome if that is plain.
    #[inline(always)]
    pub(super) fn choices(&self, layout: &Layout) -> Result<Mask, Outcome> {
        let mover = layout.movers[self.free.len()].ok_or(layout.ending)?;
        let own = self.threats[mover.index()] & self.offer;
        let danger = self.threats[mover.opponent().index()];
        let mut safe = self.offer;
        if layout.is_avoidance {
            safe -= own;
        } else if !own.is_empty() {
            return Err(Outcome::Win(mover));
        } else if layout.movers[self.free.len() - 1] == Some(mover.opponent()) {
            let urgent = danger & self.offer;
            if !urgent.is_empty() {
                safe = urgent.when(!urgent.has_several());
            }
            for threat in (danger - urgent).iter() {
                let awaited = layout.awaited[threat] & self.free;
                safe -= awaited.when(!awaited.has_several());
            }
        }
        if safe.is_empty() { Err(Outcome::Win(mover.opponent())) } else { Ok(safe) }
    }

    /// Plays on while the mover has no choice. It gives the mover who then has one, or the outcome.
    #[inline(always)]
    pub(super) fn play_forced(
        &mut self,
        layout: &Layout,
        changes: &mut Changes,
    ) -> Result<Player, Outcome> {
        loop {
            let choices = self.choices(layout)?;
            let mover = layout.movers[self.free.len()];
            match choices.first() {
                Some(only) if !choices.has_several() => self.claim(layout, only, mover, changes),
                _ => return mover.ok_or(layout.ending),
            }
        }
    }

    /// Gives a free vertex to `owner`, or to nobody.
    #[inline(always)]
    fn claim(
        &mut self,
        layout: &Layout,
        vertex: usize,
        owner: Option<Player>,
        changes: &mut Changes,
    ) {
        let free_before = self.free;
        self.free -= Mask::of(vertex);
        self.offer -= Mask::of(vertex);
        self.threats = self.threats.map(|threats| threats & self.free);
        let mut touched = Mask::NONE;
        for later in (layout.waiting[vertex] & self.free).iter() {
            touched |= Mask::of(later).when(!layout.awaited[later].meets(self.free));
        }
        self.offer |= touched;

        for incidence in &layout.through[vertex] {
            let index = usize::from(incidence.set);
            let state = self.states[index];
            if state == GONE {
                continue;
            }
            let set = &layout.sets[index];
            let is_live =
                |side: usize| set.counts[side] && (state == 0 || usize::from(state >> 4) == side);
            let gap = set.vertices & self.free;
            if (set.vertices & free_before).len() == 2 {
                for side in (0..2).filter(|&side| is_live(side)) {
                    gap.iter().for_each(|other| {
                        self.pairs[side][other] = self.pairs[side][other].wrapping_sub(1)
                    });
                }
                touched |= gap;
            }
            let mut next = GONE;
            if let Some(side) = owner.map(Player::index).filter(|&side| is_live(side)) {
                let stones = if incidence.slot == 0 {
                    (state % 16 + 1).min(15)
                } else {
                    (state % 16) | incidence.slot
                };
                next = 16 * side as u8 + stones;
                touched |= self.note_gap(side, gap);
            }
            self.set_state(index, next, changes);
        }
        self.set_state(layout.sets.len() + vertex, GONE, changes);
        self.restate(layout, touched, changes);
    }

    /// Notes what a live set has come to lack, and returns the vertices that this concerns.
    #[inline(always)]
    fn note_gap(&mut self, side: usize, gap: Mask) -> Mask {
        match gap.len() {
            1 => self.threats[side] |= gap,
            2 => gap.iter().for_each(|vertex| {
                self.pairs[side][vertex] = self.pairs[side][vertex].wrapping_add(1)
            }),
            _ => return Mask::NONE,
        }
        gap
    }

    #[inline(always)]
    fn restate(&mut self, layout: &Layout, vertices: Mask, changes: &mut Changes) {
        for vertex in vertices.iter() {
            let nearness = |side: usize| {
                if self.threats[side].has(vertex) { 3 } else { self.pairs[side][vertex].min(2) }
            };
            let state = u8::from(self.offer.has(vertex)) + 2 * nearness(0) + 8 * nearness(1);
            self.set_state(layout.sets.len() + vertex, state, changes);
        }
    }

    #[inline(always)]
    fn set_state(&mut self, index: usize, state: u8, changes: &mut Changes) {
        changes.note(index, std::mem::replace(&mut self.states[index], state), state);
    }
}

#[inline(always)]
fn feature(index: usize, state: u8) -> u16 {
    (index * STATES) as u16 + u16::from(state)
}
