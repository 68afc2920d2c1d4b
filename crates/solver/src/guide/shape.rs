//! The layers of the net, and which of its weights are shared.
//!
//! The first layer comes in blocks, and each block sees the position through one of the game's symmetries. Blocks that
//! differ only in that share their weights, so each position teaches as much as all its images.

use super::layout::{Layout, MOST_SLOTS, image};
use super::position::STATES;

pub(super) const BLOCK: usize = 32;
pub(super) const BLOCKS: usize = 8;
/// The units of the two hidden layers.
pub(super) const FIRST: usize = BLOCK * BLOCKS;
pub(super) const SECOND: usize = 32;
/// For each player as the attacker: the odds that player 1 gets the aim, and the size of each player's proof.
pub(super) const OUTPUTS: usize = 6;
/// The later layers have weights of their own for each mover, and each stage of the game.
pub(super) const STAGES: usize = 4;
pub(super) const STACKS: usize = 2 * STAGES;
/// An output of 1 stands for a proof of 2 to this power.
pub(super) const SIZE_UNIT: f32 = 4.0;

/// Where each part lies among the weights of one stack. The second layer's rows come first.
pub(super) const SECOND_BIASES: usize = SECOND * FIRST;
pub(super) const OUTPUT_ROWS: usize = SECOND_BIASES + SECOND;
pub(super) const OUTPUT_BIASES: usize = OUTPUT_ROWS + OUTPUTS * SECOND;
pub(super) const STACK_LENGTH: usize = OUTPUT_BIASES + OUTPUTS.next_multiple_of(BLOCK);

/// All weights lie in one list: the stacks, and then the first layer's in blocks.
#[derive(Debug)]
pub(super) struct Shape {
    /// For each feature, where each of its blocks lies in that list, in blocks. The last is the bias.
    pub(super) places: Vec<[u32; BLOCKS]>,
    pub(super) weight_count: usize,
    vertex_count: usize,
}

impl Shape {
    pub(super) fn new(layout: &Layout) -> Self {
        let views = 1 << layout.symmetries.len().min(BLOCKS).ilog2();
        let kinds = BLOCKS / views;
        let bias = STATES * (layout.sets.len() + layout.vertex_count);
        let first = STACKS * STACK_LENGTH / BLOCK;
        let place = |feature: usize, block: usize| {
            let seen = if feature == bias {
                bias
            } else {
                mapped(layout, feature, &layout.symmetries[block % views])
            };
            (first + seen * kinds + block / views) as u32
        };
        Shape {
            places: (0..=bias)
                .map(|feature| std::array::from_fn(|block| place(feature, block)))
                .collect(),
            weight_count: (first + (bias + 1) * kinds) * BLOCK,
            vertex_count: layout.vertex_count,
        }
    }

    /// The feature that every position has.
    pub(super) fn bias(&self) -> u16 {
        (self.places.len() - 1) as u16
    }

    #[inline(always)]
    pub(super) fn stack(&self, mover: usize, free_count: usize) -> usize {
        mover + 2 * (free_count * STAGES / (self.vertex_count + 1))
    }
}

/// The image of a feature under a symmetry.
fn mapped(layout: &Layout, feature: usize, images: &[u8]) -> usize {
    let (index, state) = (feature / STATES, feature % STATES);
    let Some(set) = layout.sets.get(index) else {
        return (layout.sets.len() + usize::from(images[index - layout.sets.len()])) * STATES
            + state;
    };
    let target = image(set.vertices, images);
    let index = layout.sets.partition_point(|other| other.vertices < target);
    if target.len() > MOST_SLOTS {
        return index * STATES + state;
    }
    let stones = set.vertices.iter().enumerate().filter(|(place, _)| state >> place & 1 == 1);
    let stones = image(stones.map(|(_, vertex)| vertex).collect(), images);
    let slots: usize = target
        .iter()
        .enumerate()
        .map(|(place, vertex)| usize::from(stones.has(vertex)) << place)
        .sum();
    index * STATES + state / 16 * 16 + slots
}
