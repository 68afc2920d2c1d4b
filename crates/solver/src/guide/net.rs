//! The net in whole numbers, as a search runs it. Its loops are written so that the compiler turns them into vector code.

use super::layer::Layer;
use super::position::Changes;
use super::shape::{
    BLOCK, BLOCKS, FIRST, OUTPUT_BIASES, OUTPUT_ROWS, SECOND, SECOND_BIASES, SIZE_UNIT,
    STACK_LENGTH, STACKS, Shape,
};

/// A weight is a whole multiple of 1 over this.
pub(super) const SCALE: f32 = 1024.0;
/// No weight is larger, so no sum overflows.
pub(super) const HEAVIEST: f32 = 8.0;

/// The first layer's sums. They wrap, so taking a feature away always undoes adding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Sums(pub(super) [i16; FIRST]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([i16; BLOCK]);

#[derive(Clone)]
struct Stack {
    second: Layer,
    /// The rest of its weights.
    rest: [f32; STACK_LENGTH - SECOND_BIASES],
}

#[derive(Clone)]
pub(super) struct Net {
    /// The first layer stays in shared blocks, which fit a cache that its whole rows would not.
    blocks: Vec<Block>,
    places: Vec<[u32; BLOCKS]>,
    stacks: Vec<Stack>,
}

#[inline(always)]
pub(super) fn quantised(weight: f32) -> i16 {
    // Adding 1.5 times 2^23 leaves the nearest whole number in the low bits, and unlike rounding is one vector step.
    (weight * SCALE + 12_582_912.0).to_bits() as i16
}

impl Net {
    pub(super) fn new(shape: &Shape, weights: &[i16]) -> Self {
        let blocks = vec![Block([0; BLOCK]); weights.len() / BLOCK];
        let stack = Stack { second: Layer([[[0; 2]; SECOND]; FIRST / 2]), rest: [0.0; _] };
        let mut net = Net { blocks, places: shape.places.clone(), stacks: vec![stack; STACKS] };
        net.load(weights);
        net
    }

    #[inline(always)]
    pub(super) fn load(&mut self, weights: &[i16]) {
        for (block, weights) in self.blocks.iter_mut().zip(weights.as_chunks().0) {
            block.0 = *weights;
        }
        for (stack, weights) in self.stacks.iter_mut().zip(weights.chunks(STACK_LENGTH)) {
            for (unit, row) in weights[..SECOND_BIASES].chunks(FIRST).enumerate() {
                stack
                    .second
                    .0
                    .iter_mut()
                    .zip(row.as_chunks().0)
                    .for_each(|(rows, &pair)| rows[unit] = pair);
            }
            stack
                .rest
                .iter_mut()
                .zip(&weights[SECOND_BIASES..])
                .for_each(|(real, &whole)| *real = f32::from(whole) / SCALE);
        }
    }

    pub(super) fn sums(&self, features: impl Iterator<Item = u16>) -> Sums {
        self.changed(&Sums([0; FIRST]), &Changes { removed: Vec::new(), added: features.collect() })
    }

    #[inline(always)]
    pub(super) fn changed(&self, sums: &Sums, changes: &Changes) -> Sums {
        let mut sums = *sums;
        for &feature in &changes.added {
            self.combine(&mut sums, feature, i16::wrapping_add);
        }
        for &feature in &changes.removed {
            self.combine(&mut sums, feature, i16::wrapping_sub);
        }
        sums
    }

    #[inline(always)]
    fn combine(&self, sums: &mut Sums, feature: u16, operation: impl Fn(i16, i16) -> i16) {
        let places = &self.places[usize::from(feature)];
        for (sums, &place) in sums.0.as_chunks_mut::<BLOCK>().0.iter_mut().zip(places) {
            let weights = &self.blocks[place as usize].0;
            *sums = std::array::from_fn(|unit| operation(sums[unit], weights[unit]));
        }
    }

    /// The three outputs for one attacker.
    #[inline(always)]
    pub(super) fn outputs(&self, sums: &Sums, stack: usize, attacker: usize) -> [f32; 3] {
        let Stack { second, rest } = &self.stacks[stack];
        let totals = second.sums(&sums.0, SCALE as i16);
        let mut hidden = [0.0; SECOND];
        for unit in 0..SECOND {
            hidden[unit] = (totals[unit] as f32 * (1.0 / (SCALE * SCALE)) + rest[unit]).max(0.0);
        }
        let mut outputs = [0.0; 3];
        for (index, output) in (3 * attacker..).zip(&mut outputs) {
            let row = &rest[OUTPUT_ROWS - SECOND_BIASES + index * SECOND..][..SECOND];
            *output = dot(row, &hidden) + rest[OUTPUT_BIASES - SECOND_BIASES + index];
        }
        [outputs[0], outputs[1] * SIZE_UNIT, outputs[2] * SIZE_UNIT]
    }
}

/// Eight sums run side by side, since the compiler may not reorder one. The lengths are multiples of 8.
#[inline(always)]
pub(super) fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut lanes = [0.0f32; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += one[lane] * other[lane]);
    }
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
        + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}
