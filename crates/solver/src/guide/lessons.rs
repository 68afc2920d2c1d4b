//! What self-play has to teach, and the gradient that it gives.

use std::f32::consts::LN_2;
use std::ops::Range;

use positional_core::internal::accelerated;

use super::net::dot;
use super::outlook::SIZE_POWER;
use super::position::{Changes, Position};
use super::shape::{
    BLOCK, BLOCKS, FIRST, OUTPUT_BIASES, OUTPUT_ROWS, SECOND, SECOND_BIASES, SIZE_UNIT,
    STACK_LENGTH, Shape,
};

/// The weight of the loss on a size, beside that on the chance.
const SIZE_LOSS: f32 = 0.5;

/// What the net should say of one position.
#[derive(Clone, Debug, Default)]
pub(super) struct Lesson {
    /// Where the features lie in [`Lessons::changes`] that it has gained and lost since the lesson before.
    added: Range<usize>,
    removed: Range<usize>,
    /// Whether it starts from no features instead.
    is_first: bool,
    stack: usize,
    pub(super) question: usize,
    /// The chance that player 1 gets the aim.
    pub(super) chance: f32,
    pub(super) sizes: [f32; 2],
}

/// The positions of a game differ little. So the first layer is run on their differences, both forwards and back.
#[derive(Clone, Default)]
pub(super) struct Lessons {
    pub(super) all: Vec<Lesson>,
    changes: Changes,
    /// The position of the last lesson, unless that is of an earlier game.
    last: Option<Position>,
    /// For each lesson, the slope of its loss at the first layer's sums.
    slopes: Vec<Units>,
}

type Units = [[f32; BLOCK]; BLOCKS];

impl Lessons {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.changes.clear();
    }

    pub(super) fn start_game(&mut self) {
        self.last = None;
    }

    /// Adds a lesson with nothing to teach yet, and returns its number.
    pub(super) fn open(&mut self, position: &Position, shape: &Shape, stack: usize) -> usize {
        let changes = &mut self.changes;
        let (added, removed) = (changes.added.len(), changes.removed.len());
        let is_first = self.last.is_none();
        match &mut self.last {
            Some(last) => {
                position.changes_since(last, changes);
                last.copy_from(position);
            }
            None => {
                changes.added.extend(position.features().chain([shape.bias()]));
                self.last = Some(position.clone());
            }
        }
        let (added, removed) = (added..changes.added.len(), removed..changes.removed.len());
        self.all.push(Lesson { added, removed, is_first, stack, ..Lesson::default() });
        self.all.len() - 1
    }

    /// Adds the gradient of their loss to `gradient`.
    pub(super) fn differentiate(&mut self, shape: &Shape, weights: &[f32], gradient: &mut [f32]) {
        accelerated(
            #[inline(always)]
            || {
                let mut sums = Units::default();
                self.slopes.resize(self.all.len(), Units::default());
                for (lesson, slopes) in self.all.iter().zip(&mut self.slopes) {
                    if lesson.is_first {
                        sums = Units::default();
                    }
                    for (sign, features) in lesson.signed(&self.changes) {
                        for &feature in features {
                            for (sums, &place) in
                                sums.iter_mut().zip(&shape.places[usize::from(feature)])
                            {
                                add_scaled(
                                    sums,
                                    sign,
                                    &weights.as_chunks::<BLOCK>().0[place as usize],
                                );
                            }
                        }
                    }
                    lesson.differentiate(&sums, weights, gradient, slopes);
                }
                self.pass_to_features(shape, gradient);
            },
        )
    }

    /// A change holds for all the later lessons of its game, so it gets the sum of their slopes.
    #[inline(always)]
    fn pass_to_features(&self, shape: &Shape, gradient: &mut [f32]) {
        let blocks = gradient.as_chunks_mut::<BLOCK>().0;
        let mut later = Units::default();
        for (lesson, slopes) in self.all.iter().zip(&self.slopes).rev() {
            add_scaled(later.as_flattened_mut(), 1.0, slopes.as_flattened());
            for (sign, features) in lesson.signed(&self.changes) {
                for &feature in features {
                    for (slopes, &place) in later.iter().zip(&shape.places[usize::from(feature)]) {
                        add_scaled(&mut blocks[place as usize], sign, slopes);
                    }
                }
            }
            if lesson.is_first {
                later = Units::default();
            }
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sums, &terms) in sums.as_chunks_mut::<8>().0.iter_mut().zip(terms.as_chunks::<8>().0) {
        *sums = std::array::from_fn(|lane| sums[lane] + factor * terms[lane]);
    }
}

impl Lesson {
    #[inline(always)]
    fn signed<'a>(&self, changes: &'a Changes) -> [(f32, &'a [u16]); 2] {
        [(1.0, &changes.added[self.added.clone()]), (-1.0, &changes.removed[self.removed.clone()])]
    }

    /// Runs the later layers forwards and back.
    #[inline(always)]
    fn differentiate(
        &self,
        sums: &Units,
        weights: &[f32],
        gradient: &mut [f32],
        slopes_of_sums: &mut Units,
    ) {
        let mut first = [0.0; FIRST];
        first
            .iter_mut()
            .zip(sums.as_flattened())
            .for_each(|(unit, sum)| *unit = sum.clamp(0.0, 1.0));

        let stack = &weights[self.stack * STACK_LENGTH..][..STACK_LENGTH];
        let mut second = [0.0; SECOND];
        for (unit, active) in second.iter_mut().enumerate() {
            *active = (dot(&stack[unit * FIRST..][..FIRST], &first) + stack[SECOND_BIASES + unit])
                .max(0.0);
        }
        let indices = [0, 1, 2].map(|output| 3 * self.question + output);
        let row = |index: usize| OUTPUT_ROWS + index * SECOND..OUTPUT_ROWS + (index + 1) * SECOND;
        let outputs =
            indices.map(|index| dot(&stack[row(index)], &second) + stack[OUTPUT_BIASES + index]);
        let slopes = self.slopes(outputs);

        let slopes_of_stack = &mut gradient[self.stack * STACK_LENGTH..][..STACK_LENGTH];
        let mut second_slopes = [0.0; SECOND];
        for (index, slope) in indices.into_iter().zip(slopes) {
            slopes_of_stack[OUTPUT_BIASES + index] += slope;
            add_scaled(&mut slopes_of_stack[row(index)], slope, &second);
            add_scaled(&mut second_slopes, slope, &stack[row(index)]);
        }
        let mut first_slopes = [0.0; FIRST];
        for unit in (0..SECOND).filter(|&unit| second[unit] > 0.0) {
            slopes_of_stack[SECOND_BIASES + unit] += second_slopes[unit];
            add_scaled(&mut slopes_of_stack[unit * FIRST..][..FIRST], second_slopes[unit], &first);
            add_scaled(&mut first_slopes, second_slopes[unit], &stack[unit * FIRST..][..FIRST]);
        }
        for ((out, slope), unit) in
            slopes_of_sums.as_flattened_mut().iter_mut().zip(first_slopes).zip(first)
        {
            *out = if (unit > 0.0) & (unit < 1.0) { slope } else { 0.0 };
        }
    }

    /// The slope of the loss at each output. A proof's size counts as far as there is such a proof.
    #[inline(always)]
    fn slopes(&self, [odds, one, two]: [f32; 3]) -> [f32; 3] {
        let miss = 1.0 / (1.0 + (-odds).exp2()) - self.chance;
        let errors = [one - self.sizes[0] / SIZE_UNIT, two - self.sizes[1] / SIZE_UNIT];
        let shares = [self.chance, 1.0 - self.chance];
        // This slope is 0 on average where the forecast is the mean that `SIZE_POWER` asks for.
        let power = SIZE_POWER * SIZE_UNIT;
        let pull = |error: f32| ((1.0 - (-power * error).exp2()) / (power * LN_2)).max(-4.0);
        [miss, SIZE_LOSS * shares[0] * pull(errors[0]), SIZE_LOSS * shares[1] * pull(errors[1])]
    }
}
