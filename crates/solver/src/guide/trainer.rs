//! Learns in batches: self-play with the net as it is, and then one step of Adam.

use positional_core::internal::accelerated;
use positional_core::random::Words;
use positional_core::{Budget, Error, Play};

use super::Guide;
use super::lessons::Lessons;
use super::net::{HEAVIEST, Net, SCALE, quantised};
use super::outlook::Child;
use super::scout::Scout;
use super::selfplay::SelfPlay;
use super::shape::{
    FIRST, OUTPUT_BIASES, OUTPUT_ROWS, SECOND, SECOND_BIASES, STACK_LENGTH, STACKS, Shape,
};
use crate::search::guided::Walker;
use crate::search::side_by_side;
use crate::search::table::Table;

/// A batch has this many parts, whatever the number of threads, so that a seed gives the same guide.
const PARTS: usize = 2;
const POSITIONS_PER_PART: u64 = 512;
/// The rate of learning at first. It is reached after some steps, and from so many positions on falls as their square root.
const RATE: f32 = 0.002;
const WARMING_STEPS: f32 = 30.0;
const YOUTH: f32 = 4e6;
/// The first layer learns more slowly.
const FIRST_LAYER_RATE: f32 = 0.3;
/// The guide keeps the mean weights of about this part of the training, but of no more than so many steps.
const AVERAGED_PART: f32 = 30.0;
const MOST_AVERAGED: f32 = 1000.0;
/// For the short searches that end some games.
const TABLE_BYTES: usize = 1 << 20;

/// The weights before any training.
pub(super) fn first_weights(shape: &Shape, seed: u64) -> Vec<i16> {
    let mut words = Words::new(seed, &[-1]);
    let mut around_zero = |width: f32| width * (words.below(2001) as f32 / 1000.0 - 1.0);
    let stack = Vec::from_iter((0..STACK_LENGTH).map(|place| match place {
        ..SECOND_BIASES => around_zero((6.0 / FIRST as f32).sqrt()),
        SECOND_BIASES..OUTPUT_ROWS => 0.1,
        OUTPUT_ROWS..OUTPUT_BIASES => around_zero((1.0 / SECOND as f32).sqrt()),
        _ => 0.0,
    }));
    let mut weights = stack.repeat(STACKS);
    weights.resize_with(shape.weight_count, || around_zero(0.03));
    for &place in &shape.places[usize::from(shape.bias())] {
        weights.as_chunks_mut().0[place as usize] = [0.2; super::shape::BLOCK];
    }
    weights.into_iter().map(quantised).collect()
}

struct Part<'a> {
    number: usize,
    walker: Box<dyn Walker + 'a>,
    table: Table,
    lists: Vec<Vec<Child>>,
    lessons: Lessons,
    gradient: Vec<f32>,
}

pub(super) struct Trainer<'a> {
    guide: &'a mut Guide,
    root: &'a Play,
    parts: [Part<'a>; PARTS],
    weights: Vec<f32>,
    /// Moving averages: of the weights, which is what the guide keeps, and of the gradient and its square.
    average: Vec<f32>,
    moments: [Vec<f32>; 2],
    /// The latest weights, for self-play.
    net: Net,
    whole: Vec<i16>,
    steps: i32,
}

impl<'a> Trainer<'a> {
    /// `walker` stands at `root`.
    pub(super) fn new(
        guide: &'a mut Guide,
        walker: &'a dyn Walker,
        root: &'a Play,
        budget: &Budget,
    ) -> Self {
        let weights = Vec::from_iter(guide.weights.iter().map(|&weight| f32::from(weight) / SCALE));
        let zeros = vec![0.0; weights.len()];
        let parts = std::array::from_fn(|number| {
            let mut table = Table::new(&budget.rest().with_memory(TABLE_BYTES));
            table.prepare(None, walker.key_bits(), root.free_count() as i32);
            let lists = vec![Vec::new(); root.free_count() + 1];
            Part {
                number,
                walker: walker.copy(),
                table,
                lists,
                lessons: Lessons::default(),
                gradient: zeros.clone(),
            }
        });
        Trainer {
            net: Net::clone(&guide.net),
            whole: guide.weights.to_vec(),
            guide,
            root,
            parts,
            average: weights.clone(),
            weights,
            moments: [zeros.clone(), zeros],
            steps: 0,
        }
    }

    pub(super) fn positions(&self) -> u64 {
        self.guide.positions
    }

    /// Learns from one batch, each of whose positions is a node of the budget's.
    pub(super) fn step(&mut self, budget: &Budget) -> Result<(), Error> {
        let Trainer { guide, root, weights, net, parts, .. } = self;
        let run = |part: &mut Part| {
            part.lessons.clear();
            let mut game = SelfPlay {
                walker: &mut *part.walker,
                scout: Scout::new(&guide.layout, &guide.shape, net, root),
                table: &mut part.table,
                words: Words::new(guide.seed, &[guide.positions as i64, part.number as i64]),
                lessons: &mut part.lessons,
                branches: Vec::new(),
                positions: 0,
                may_search: false,
            };
            while game.positions < POSITIONS_PER_PART {
                game.play(&mut part.lists, root.mover())?;
            }
            let positions = game.positions;
            part.lessons.differentiate(&guide.shape, weights, &mut part.gradient);
            Ok::<_, Error>(positions)
        };
        let mut counts =
            if budget.limits().threads() > 1 { side_by_side(parts, run) } else { Vec::new() };
        counts.extend(parts[counts.len()..].iter_mut().map(run));
        let positions = counts.into_iter().sum::<Result<u64, _>>()?;
        self.guide.positions += positions;
        accelerated(
            #[inline(always)]
            || self.descend(),
        );
        Ok(budget.spend(positions)?)
    }

    #[inline(always)]
    fn descend(&mut self) {
        self.steps = self.steps.saturating_add(1);
        let positions = self.guide.positions as f32;
        let warmth =
            (self.steps as f32 / WARMING_STEPS).min(1.0) * (1.0 - 0.99f32.powi(self.steps)).sqrt();
        let rate = warmth * RATE / (1.0 + positions / YOUTH).sqrt();
        let batches = positions / (PARTS as u64 * POSITIONS_PER_PART) as f32;
        let share = 1.0 / (batches / AVERAGED_PART).clamp(1.0, MOST_AVERAGED);
        let [one, other] = &mut self.parts;
        let [means, squares] = &mut self.moments;
        let count = self.weights.len();
        let weights = &mut self.weights[..count];
        let average = &mut self.average[..count];
        let [means, squares, one, other] =
            [means, squares, &mut one.gradient, &mut other.gradient].map(|all| &mut all[..count]);
        for place in 0..count {
            let rate = if place < STACKS * STACK_LENGTH { rate } else { rate * FIRST_LAYER_RATE };
            // The small term keeps the averages of an unused weight from becoming subnormal, which is slow.
            let slope = std::mem::take(&mut one[place]) + std::mem::take(&mut other[place]) + 1e-12;
            means[place] += 0.1 * (slope - means[place]);
            squares[place] += 0.01 * (slope * slope - squares[place]);
            let change = rate * means[place] / (squares[place].sqrt() + 1e-2);
            weights[place] = (weights[place] - change).clamp(-HEAVIEST, HEAVIEST);
            average[place] += share * (weights[place] - average[place]);
        }
        self.whole
            .iter_mut()
            .zip(&self.weights)
            .for_each(|(whole, &weight)| *whole = quantised(weight));
        self.net.load(&self.whole);
    }

    /// Hands what has been learned to the guide.
    pub(super) fn publish(&mut self) -> &Guide {
        self.guide.adopt(self.average.iter().map(|&weight| quantised(weight)).collect());
        self.guide
    }
}
