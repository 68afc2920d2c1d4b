//! Finds out whether a restriction that ignores colours is a partial order.
//!
//! A few plays give a guess. The positions that differ in their free vertices are few enough to
//! prove it, by asking about them all.

use positional_core::internal::{Bits, Due, Restricted};
use positional_core::{Budget, Error};

use super::asker::Asker;
use super::compiled::Compiled;
use super::order::Order;

/// Asks about the plays that go on from the base.
pub(super) struct Inquiry<'a, const N: usize> {
    game: &'a Compiled<N>,
    asker: Asker<'a, N>,
    /// The place in the schedule after each number of claims, as far as the schedule goes.
    dues: Vec<Due>,
}

impl<'a, const N: usize> Inquiry<'a, N> {
    pub(super) fn new(
        game: &'a Compiled<N>,
        mut parts: Restricted<'a>,
        budget: &'a Budget,
    ) -> Self {
        parts.play = &game.base;
        let first = Due::in_play(&game.base);
        let dues = std::iter::successors(Some(first), |due| due.after_claim(parts.rules));
        let dues = dues.take(game.free.len()).collect();
        Inquiry { game, asker: Asker::new(parts, &game.numbering, 0, budget), dues }
    }

    fn due(&self, free: Bits<N>) -> Due {
        self.dues[(self.game.free - free).len().min(self.dues.len() - 1)]
    }

    /// The only order that the restriction can be, if it follows that in one play for each vertex.
    /// What stays free when a vertex is never claimed lies above it.
    pub(super) fn guess(mut self) -> Result<Option<Order<N>>, Error> {
        let mut earlier = vec![Bits::NONE; self.game.numbering.width()];
        let mut seen = Vec::new();
        for spared in self.game.free.iter() {
            let mut free = self.game.free;
            let mut standing = Bits::NONE;
            loop {
                let offer = self.asker.offer(self.due(free), free)?;
                if !standing.is_within(offer) {
                    return Ok(None);
                }
                seen.push((free, offer));
                let Some(vertex) = (offer - Bits::of(spared)).first() else { break };
                self.asker.claim(self.due(free), vertex);
                free -= Bits::of(vertex);
                standing = offer & free;
            }
            (self.game.free - free).iter().for_each(|_| self.asker.undo());
            (free - Bits::of(spared)).iter().for_each(|later| earlier[later] |= Bits::of(spared));
        }
        let explains =
            |order: &Order<N>| seen.iter().all(|&(free, offer)| order.offer(free) == offer);
        Ok(Order::new(self.game.free, &earlier).filter(explains))
    }

    /// Whether the restriction is `order`, or `None` if that takes more than
    /// `most_positions` questions.
    pub(super) fn prove(
        mut self,
        order: &Order<N>,
        mut most_positions: u64,
    ) -> Result<Option<bool>, Error> {
        let free = self.game.free;
        let offer = order.offer(free);
        if !count(order, free, offer, &mut most_positions) {
            return Ok(None);
        }
        self.agrees(order, free, offer, offer).map(Some)
    }

    /// Whether the offers agree here and after any claims. A position is met once, since a vertex
    /// of the offer that has been passed over is not among the `untried` any more.
    fn agrees(
        &mut self,
        order: &Order<N>,
        free: Bits<N>,
        offer: Bits<N>,
        mut untried: Bits<N>,
    ) -> Result<bool, Error> {
        if !free.is_empty() && self.asker.offer(self.due(free), free)? != offer {
            return Ok(false);
        }
        while let Some(vertex) = untried.first() {
            let claim = Bits::of(vertex);
            let opened = order.opened_by(vertex, free - claim);
            untried -= claim;
            self.asker.claim(self.due(free), vertex);
            let agrees =
                self.agrees(order, free - claim, (offer - claim) | opened, untried | opened);
            self.asker.undo();
            if !agrees? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Takes one from `allowance` for each position that [`Inquiry::agrees`] would meet, and returns
/// whether it lasted.
fn count<const N: usize>(
    order: &Order<N>,
    free: Bits<N>,
    mut untried: Bits<N>,
    allowance: &mut u64,
) -> bool {
    let Some(rest) = allowance.checked_sub(1) else { return false };
    *allowance = rest;
    while let Some(vertex) = untried.first() {
        let free = free - Bits::of(vertex);
        untried -= Bits::of(vertex);
        if !count(order, free, untried | order.opened_by(vertex, free), allowance) {
            return false;
        }
    }
    true
}
