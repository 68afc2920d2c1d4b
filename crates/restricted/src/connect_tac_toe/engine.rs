//! The bitboard engine, as the search sees it.

use positional_core::engine::{Engine, Expansion, Peek, Score, Step, Visit, Weight};
use positional_core::{Error, Grid, Hypergraph, Play, Vertex};

use super::expand::{Branches, Child};
use super::geometry::{Geometry, bitboard};
use super::history::History;
use super::kernel::Routines;
use super::node::{Node, lowest, without_lowest};
use super::open_lines::OpenLines;
use super::order::Guide;
use super::weights::SCORE_FOUR;
use crate::simd::Word;

/// The geometry of a cube that fits a bitboard.
#[derive(Debug)]
pub(super) enum Tuned {
    Narrow(Geometry<u64>),
    Wide(Geometry<u128>),
}

impl Tuned {
    pub(super) fn new(grid: &Grid, lines: &Hypergraph) -> Option<Self> {
        match grid.cell_count() {
            // With one column there is nothing to choose.
            cells if cells == grid.sides()[0] => None,
            ..=64 => Some(Tuned::Narrow(Geometry::new(grid, lines))),
            65..=128 => Some(Tuned::Wide(Geometry::new(grid, lines))),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Bitboards<'g, W> {
    geometry: &'g Geometry<W>,
    at: Child<W>,
    open: OpenLines<W>,
    guide: Guide,
    routines: Routines<W>,
    horizon: Score,
    /// By the number of empty cells, whether the mover there is expected to reach the target. That
    /// holds until one of the moves has failed, unless it held for the opponent a ply earlier.
    is_favoured: [bool; 129],
}

impl<'g, W: Word> Bitboards<'g, W> {
    /// Hands `visitor` the engine for `play`, unless a cell is removed or a stone floats.
    pub(super) fn offer<V: Visit<Vertex>>(
        geometry: &'g Geometry<W>,
        routines: Routines<W>,
        play: &Play,
        visitor: V,
    ) -> Result<V::Out, V> {
        let players = [play.mover(), play.mover().opponent()];
        let node = Node::new(geometry, players.map(|player| bitboard(play.owned(player).iter())));
        let (filled, horizon) = (node.filled(), play.free_count() as Score);
        if node.empty_count != horizon || filled >> geometry.columns & !filled != W::ZERO {
            let reason = "the connect-tac-toe engine needs no removed cell or floating stone";
            return Err(visitor.declined(reason));
        }
        let at = Child { node, ..Child::default() };
        let open = OpenLines::new(geometry, &node);
        let guide = Guide { weights: SCORE_FOUR, history: History::new() };
        let is_favoured = [true; 129];
        Ok(visitor.visit(Bitboards { geometry, at, open, guide, routines, horizon, is_favoured }))
    }
}

impl<W: Word> Engine for Bitboards<'_, W> {
    type Move = Vertex;
    type Branches = Branches<W>;
    const TAKES_A_GUIDE: bool = true;

    fn name(&self) -> &'static str {
        "connect-tac-toe"
    }

    fn horizon(&self) -> Score {
        self.horizon
    }

    fn key_bits(&self) -> u32 {
        (2 * self.geometry.cell_count).min(128)
    }

    fn keys_outlive_root(&self) -> bool {
        true
    }

    fn used_hashed_keys(&self) -> bool {
        !self.geometry.has_exact_keys()
    }

    #[inline(always)]
    fn key(&mut self) -> Option<u128> {
        (self.at.key != 0).then_some(self.at.key)
    }

    #[inline(always)]
    fn expand(&mut self, target: Score, branches: &mut Branches<W>) -> Result<Expansion, Error> {
        branches.parent = self.at;
        branches.children.clear();
        branches.ranks.clear();
        let node = &self.at.node;
        let left = node.empty_count;
        // The root needs a real move.
        branches.may_concede = left < self.horizon && self.is_favoured[left as usize];
        self.is_favoured[left as usize] |= left == self.horizon;
        // Only the root can have a win at once, as only safe moves are searched.
        let wins = node.threats[0] & self.geometry.playable(node.filled());
        debug_assert!(wins == W::ZERO || left == self.horizon);
        Ok(match left {
            _ if wins == W::ZERO => {
                (self.routines.expand)(self.geometry, &mut self.open, target, branches)
            }
            score if score >= target => branches.reached(wins, score),
            rest => Expansion::Open { count: 0, rest },
        })
    }

    #[inline(always)]
    fn peek(&self, branches: &Branches<W>, branch: usize) -> Option<Peek> {
        let child = branches.child(branch);
        (child.key != 0).then_some(Peek::new(child.key, !child.is_concession()))
    }

    #[inline(always)]
    fn order(&mut self, target: Score, branches: &mut Branches<W>) {
        if branches.children.len() > 1 {
            (self.routines.order)(self.geometry, &self.open, &self.guide, target, branches);
        }
    }

    fn weights_to_fit(&mut self) -> Vec<Weight<'_>> {
        let values = self.guide.weights.as_flattened_mut().iter_mut();
        values.map(|value| Weight { value, least_step: 4.0 }).collect()
    }

    #[inline(always)]
    fn step_of(&self, branches: &Branches<W>, branch: usize) -> Option<Step> {
        let child = branches.child(branch);
        if !child.is_concession() {
            return Some(Step::Claim(self.move_of(branches, branch)));
        }
        let conceded = child.node.filled() ^ branches.parent.node.filled();
        let fate = |cell: W| {
            (Vertex::new(cell.lowest_bit_index() as usize), cell & child.node.stones[0] == W::ZERO)
        };
        Some(Step::Concede([lowest(conceded), without_lowest(conceded)].map(fate)))
    }

    #[inline(always)]
    fn expect(&mut self, reaches: bool) {
        self.is_favoured[self.at.node.empty_count as usize] = reaches;
    }

    fn expand_for_a_guide(
        &mut self,
        target: Score,
        branches: &mut Branches<W>,
        concedes: bool,
    ) -> Result<Expansion, Error> {
        self.expect(concedes);
        branches.is_guided = true;
        let expansion = self.expand(target, branches);
        branches.is_guided = false;
        expansion
    }

    fn move_of(&self, branches: &Branches<W>, branch: usize) -> Vertex {
        Vertex::new(branches.child(branch).cell.lowest_bit_index() as usize)
    }

    #[inline(always)]
    fn descend(&mut self, branches: &Branches<W>, branch: usize) -> Result<bool, Error> {
        self.at = *branches.child(branch);
        let left = branches.parent.node.empty_count as usize;
        if self.at.is_concession() {
            self.open.skip_to(&mut self.at.node);
            self.guide.history.note_concession(left);
            self.is_favoured[left - 2] = true;
            return Ok(false);
        }
        self.is_favoured[left - 1] = !std::mem::take(&mut self.is_favoured[left]);
        self.guide.history.note(left, self.at.cell.lowest_bit_index() as u8);
        Ok(true)
    }

    #[inline(always)]
    fn ascend(&mut self, branches: &Branches<W>) {
        self.at = branches.parent;
    }

    fn footprint(branches: &Branches<W>) -> usize {
        branches.children.capacity() * (size_of::<Child<W>>() + size_of::<i32>())
    }
}
