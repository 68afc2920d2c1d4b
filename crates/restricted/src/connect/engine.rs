//! The bitboard engine, as the search sees it.

use std::sync::Arc;

use positional_core::engine::{Engine, Expansion, Peek, Score, Step, Visit, Weight};
use positional_core::{Error, Play, Vertex, VertexSet};

use super::expand::{Branches, Node};
use super::kernel::{Kernel, NARROW, WIDE, narrow_routines, wide_routines};
use super::lines::{playable, threats};
use super::order::{CONNECT_FOUR, Weights};
use super::shape::Shape;
use crate::simd::Word;

/// The kernel of a board that fits a bitboard.
#[derive(Clone)]
pub(super) enum Tuned {
    Narrow(Arc<Kernel<u64, NARROW>>),
    Wide(Arc<Kernel<u128, WIDE>>),
}

impl Tuned {
    pub(super) fn new(width: usize, height: usize, k: usize) -> Option<Self> {
        let bits = width * (height + 1);
        if bits > 128 {
            return None;
        }
        // Any length past both sides gives the same game, with no line.
        let shape = Shape::new(width as u32, height as u32, k.min(128) as u32);
        Some(if bits <= 64 && width <= NARROW {
            Tuned::Narrow(Arc::new(Kernel::new(shape, narrow_routines(&shape)[0])))
        } else {
            Tuned::Wide(Arc::new(Kernel::new(shape, wide_routines(&shape)[0])))
        })
    }
}

#[derive(Clone)]
pub(super) struct Bitboards<'k, W, const N: usize> {
    kernel: &'k Kernel<W, N>,
    weights: Weights,
    node: Node<W>,
    horizon: Score,
    /// The root's moves that win at once. No other node has any, as only safe moves are searched.
    immediate_wins: W,
}

impl<'k, W: Word, const N: usize> Bitboards<'k, W, N> {
    /// Hands `visitor` the engine for `play`, unless a cell is removed or a stone floats.
    pub(super) fn offer<V: Visit<Vertex>>(
        kernel: &'k Kernel<W, N>,
        play: &Play,
        visitor: V,
    ) -> Result<V::Out, V> {
        let shape = &kernel.geometry.shape;
        let own: W = bitboard(shape, play.owned(play.mover()));
        let other: W = bitboard(shape, play.owned(play.mover().opponent()));
        let (filled, horizon) = (own | other, play.free_count() as Score);
        let empty = W::truncate(shape.cells) ^ filled;
        if empty.count().low_bits() != horizon || empty << 1 & filled != W::ZERO {
            return Err(
                visitor.declined("the connect engine needs no removed cell or floating stone")
            );
        }
        let danger = threats(shape, other, empty);
        let node = Node { own, filled, danger, key: W::ZERO, empty_count: horizon };
        let immediate_wins = threats(shape, own, empty) & playable(shape, filled);
        Ok(visitor.visit(Bitboards {
            kernel,
            weights: CONNECT_FOUR,
            node,
            horizon,
            immediate_wins,
        }))
    }

    fn can_win_at_once(&self) -> bool {
        let shape = &self.kernel.geometry.shape;
        let empty = W::truncate(shape.cells) ^ self.node.filled;
        threats(shape, self.node.own, empty) & playable(shape, self.node.filled) != W::ZERO
    }
}

fn bitboard<W: Word>(shape: &Shape, cells: &VertexSet) -> W {
    let (mut bits, mut row, mut row_start) = (W::ZERO, 0, 0);
    for cell in cells.iter() {
        let index = cell.index() as u32;
        while index >= row_start + shape.width {
            (row, row_start) = (row + 1, row_start + shape.width);
        }
        bits = bits | W::ONE << ((index - row_start) * shape.stride() + row);
    }
    bits
}

impl<W: Word, const N: usize> Engine for Bitboards<'_, W, N> {
    type Move = Vertex;
    type Branches = Branches<W, N>;
    const TAKES_A_GUIDE: bool = true;

    fn name(&self) -> &'static str {
        "connect"
    }

    fn horizon(&self) -> Score {
        self.horizon
    }

    fn key_bits(&self) -> u32 {
        let shape = &self.kernel.geometry.shape;
        shape.width * shape.stride()
    }

    fn keys_outlive_root(&self) -> bool {
        true
    }

    #[inline(always)]
    fn key(&mut self) -> Option<u128> {
        (self.node.key != W::ZERO).then(|| self.node.key.into())
    }

    #[inline(always)]
    fn expand(&mut self, target: Score, branches: &mut Self::Branches) -> Result<Expansion, Error> {
        if self.immediate_wins != W::ZERO {
            (branches.moves[0], branches.lanes[0]) = (self.immediate_wins, 0);
            return Ok(match self.horizon {
                score if score >= target => Expansion::Reached { score, branch: 0 },
                rest => Expansion::Open { count: 0, rest },
            });
        }
        debug_assert!(!self.can_win_at_once(), "only safe moves are searched");
        Ok((self.kernel.routines.expand)(&self.kernel.geometry, &self.node, target, branches))
    }

    #[inline(always)]
    fn peek(&self, branches: &Self::Branches, branch: usize) -> Option<Peek> {
        let key = branches.keys[branches.lane(branch)];
        (key != W::ZERO).then(|| Peek::new(key.into(), true))
    }

    #[inline(always)]
    fn order(&mut self, _: Score, branches: &mut Self::Branches) {
        (self.kernel.routines.order)(&self.kernel.geometry, &self.weights, branches);
    }

    fn weights_to_fit(&mut self) -> Vec<Weight<'_>> {
        self.weights.iter_mut().map(|value| Weight { value, least_step: 2.0 }).collect()
    }

    #[inline(always)]
    fn step_of(&self, branches: &Self::Branches, branch: usize) -> Option<Step> {
        Some(Step::Claim(self.move_of(branches, branch)))
    }

    fn move_of(&self, branches: &Self::Branches, branch: usize) -> Vertex {
        let shape = &self.kernel.geometry.shape;
        let bit = branches.moves[branches.lane(branch)].lowest_bit_index();
        Vertex::new((bit / shape.stride() + bit % shape.stride() * shape.width) as usize)
    }

    #[inline(always)]
    fn descend(&mut self, branches: &Self::Branches, branch: usize) -> Result<bool, Error> {
        let (parent, lane) = (&branches.node, branches.lane(branch));
        self.node = Node {
            own: parent.own ^ parent.filled,
            filled: parent.filled | branches.moves[lane],
            danger: branches.threats[lane],
            key: branches.keys[lane],
            empty_count: parent.empty_count - 1,
        };
        Ok(true)
    }

    #[inline(always)]
    fn ascend(&mut self, branches: &Self::Branches) {
        self.node = branches.node;
    }
}

impl<W, const N: usize> Branches<W, N> {
    #[inline(always)]
    fn lane(&self, branch: usize) -> usize {
        // The remainders change nothing, and spare the bounds checks.
        usize::from(self.lanes[branch % N]) % N
    }
}
