//! A position of the search, and its expansion.

use positional_core::Player;
use positional_core::engine::{Expansion, Score};
use positional_core::internal::Bits;

use super::lanes::{LANES, Lanes};
use super::turns::PhaseId;

/// Arrays of two are indexed by player.
#[derive(Clone, Copy, Default)]
pub(super) struct Node<const N: usize> {
    pub(super) free: Bits<N>,
    /// The claims since the base.
    pub(super) stones: [Bits<N>; 2],
    /// The free vertices that would complete a set.
    pub(super) threats: [Bits<N>; 2],
    /// Vertices that are known to be on offer at the player's next claim. Under an order, all of them.
    pub(super) on_offer: [Bits<N>; 2],
    pub(super) phase: PhaseId,
    /// The index of the player who moves in that phase.
    pub(super) mover: u8,
    pub(super) key: Option<u128>,
}

impl<const N: usize> Node<N> {
    #[inline(always)]
    pub(super) fn mover(&self) -> Player {
        Player::BOTH[usize::from(self.mover & 1)]
    }
}

/// What is known of up to [`LANES`] moves of one node. Spare lanes have no claim.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Group<const N: usize> {
    pub(super) claims: Lanes<N>,
    /// The mover's threats after the claim.
    pub(super) threats: Lanes<N>,
    /// The vertices of the sets that it turns into threats.
    pub(super) threatening: Lanes<N>,
    /// What it is known, or else guessed, to add to the offer.
    pub(super) opened: Lanes<N>,
    /// The replies to it that do not lose at once, as far as is known or guessed.
    pub(super) replies: Lanes<N>,
    /// The passes that are dropped from the position after it, and the one that is left over.
    pub(super) cancelled: Lanes<N>,
    pub(super) odd_pass: Lanes<N>,
    pub(super) keys: [u128; LANES],
    pub(super) vertices: [u8; LANES],
    /// Whether the position after it goes into the table.
    pub(super) has_key: [bool; LANES],
}

#[derive(Default)]
pub(crate) struct Branches<const N: usize> {
    pub(super) parent: Node<N>,
    /// The mover's whole offer. If it is empty, the one branch is a skip.
    pub(super) offer: Bits<N>,
    pub(super) mover_changes: bool,
    /// Whether the groups' keys were filled in.
    pub(super) has_keys: bool,
    /// It only grows, so there may be more groups than the moves need.
    pub(super) groups: Vec<Group<N>>,
    /// One number for each branch, with the index of its move in the lowest byte.
    pub(super) ranks: Vec<i32>,
    /// The number of live sets, which count as memory of this node.
    pub(super) set_count: usize,
}

impl<const N: usize> Branches<N> {
    #[inline(always)]
    pub(super) fn is_skip(&self) -> bool {
        self.offer.is_empty()
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.is_skip()
    }

    /// Makes one branch for each of `moves`.
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: Bits<N>) {
        let count = moves.len();
        self.ranks.clear();
        self.ranks.extend(0..count as i32);
        if self.groups.len() < count.div_ceil(LANES) {
            self.groups.resize(count.div_ceil(LANES), Group::default());
        }
        self.groups[(count - 1) / LANES].claims = [Bits::NONE; LANES];
        for (index, vertex) in moves.iter().enumerate() {
            let group = &mut self.groups[index / LANES];
            group.claims[index % LANES] = Bits::of(vertex);
            group.vertices[index % LANES] = vertex as u8;
        }
    }

    /// The groups that are in use, each with its number of moves.
    #[inline(always)]
    pub(super) fn groups_mut(&mut self) -> impl Iterator<Item = (&mut Group<N>, usize)> {
        let count = self.ranks.len();
        let sizes = (0..count.div_ceil(LANES)).map(move |index| LANES.min(count - index * LANES));
        self.groups.iter_mut().zip(sizes)
    }

    /// The group and the lane of a branch.
    #[inline(always)]
    pub(super) fn lane(&self, branch: usize) -> (&Group<N>, usize) {
        let index = usize::from(self.ranks[branch] as u8);
        (&self.groups[index / LANES], index % LANES)
    }
}

/// A branch from this number on stands for a vertex that was never given a lane.
pub(super) const ATTAINED: usize = 1 << 16;

/// The expansion of a node in which any of `moves` attains `score`, and no move does better if
/// that misses the target.
#[inline(always)]
pub(super) fn settled<const N: usize>(moves: Bits<N>, score: Score, target: Score) -> Expansion {
    if score < target {
        return Expansion::Open { count: 0, rest: score };
    }
    Expansion::Reached { score, branch: ATTAINED + moves.first().unwrap_or(0) }
}
