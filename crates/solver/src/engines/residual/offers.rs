//! The games in which Waiter offers vertices, and Client keeps one.
//!
//! A node's progress is the number of idle vertices in the offer.

use positional_core::Player;
use positional_core::engine::Score;
use positional_core::internal::Bits;

use super::family::{block, pair_off, shrink, singles, support};
use super::node::{CERTAIN, Node, Step, Tally, weight};

const CLIENT: Player = Player::One;
const WAITER: Player = Player::Two;

#[derive(Clone, Copy, Debug)]
pub(super) struct Offers {
    /// Client–Waiter, and not Waiter–Client.
    pub(super) client_wants_a_set: bool,
    /// The vertices in a full offer.
    pub(super) size: usize,
}

fn offered<const N: usize>(node: &Node<N>) -> usize {
    node.sets[1].len() + node.progress
}

impl Offers {
    /// The idle vertices that can matter: those that might fill up an offer that Waiter has begun.
    pub(super) fn idle_that_matter<const N: usize>(self, node: &Node<N>) -> usize {
        if self.client_wants_a_set || offered(node) == 0 {
            0
        } else {
            node.idle.min(self.size - offered(node))
        }
    }

    pub(super) fn bounds<const N: usize>(self, node: &Node<N>) -> [Score; 2] {
        let sets = &node.sets[0];
        let is_new_round = offered(node) == 0;
        let winner = if self.client_wants_a_set {
            // Every vertex is offered some time.
            let is_paired = || sets.is_empty() || is_new_round && pair_off(sets, false).is_some();
            if singles(sets).is_empty() { is_paired().then_some(WAITER) } else { Some(CLIENT) }
        } else {
            // A larger offer only helps Client.
            let is_safe = || {
                node.live.len() < self.size
                    || sets.iter().map(|&set| weight(set)).sum::<i64>() < CERTAIN
            };
            (sets.is_empty() || is_new_round && is_safe()).then_some(CLIENT)
        };
        winner.map_or([-1, 1], |winner| [if winner == node.mover { 1 } else { -1 }; 2])
    }

    pub(super) fn list<const N: usize>(
        self,
        node: &Node<N>,
        tally: &Tally<N>,
        steps: &mut Vec<(i64, Step)>,
    ) {
        let offer = support(&node.sets[1]);
        let weights = &tally.weights;
        if node.mover == CLIENT {
            let sign = if self.client_wants_a_set { -1 } else { 1 };
            steps.extend(offer.iter().map(|vertex| (sign * weights[vertex], Step::Take(vertex))));
            steps.extend((node.progress > 0).then_some((0, Step::Idle)));
            return;
        }
        // Waiter kills the sets that hold two offered vertices.
        let killed_with = |vertex: usize| -> i64 {
            node.sets[0]
                .iter()
                .filter(|set| set.has(vertex) && set.meets(offer))
                .map(|&set| weight(set))
                .sum()
        };
        let first_weight = offer.first().map(|first| weights[first]);
        let rank = |vertex: usize| match first_weight {
            None => -weights[vertex],
            Some(first) if self.client_wants_a_set => {
                (weights[vertex] - first).abs() - 2 * killed_with(vertex)
            }
            Some(first) => (weights[vertex] - first).abs() + killed_with(vertex),
        };
        steps.extend((node.live - offer).iter().map(|vertex| (rank(vertex), Step::Take(vertex))));
        if self.client_wants_a_set && offered(node) > 0 {
            steps.push((i64::MAX, Step::Stop));
        } else if self.idle_that_matter(node) > 0 || steps.is_empty() {
            steps.push((i64::MAX, Step::Idle));
        }
    }

    pub(super) fn play<const N: usize>(self, node: &mut Node<N>, step: Step) {
        if node.mover == WAITER {
            match step {
                Step::Take(vertex) => node.sets[1].push(Bits::of(vertex)),
                Step::Idle => {
                    node.idle -= 1;
                    node.progress += 1;
                }
                Step::Stop => node.mover = CLIENT,
            }
            if offered(node) == self.size {
                node.mover = CLIENT;
            }
            return;
        }
        let offer = support(&node.sets[1]);
        let kept = if let Step::Take(vertex) = step { Bits::of(vertex) } else { Bits::NONE };
        block(&mut node.sets[0], offer - kept);
        let completes = kept.first().is_some_and(|vertex| shrink(&mut node.sets[0], vertex));
        node.sets[1].clear();
        node.settle(offer);
        node.mover = WAITER;
        node.progress = 0;
        if completes {
            node.decide(CLIENT, if self.client_wants_a_set { 1 } else { -1 });
        }
    }
}
