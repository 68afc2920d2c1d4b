//! What the workspace's tests and benchmarks need of a guide.

use positional_core::engine::Step;
use positional_core::random::Words;
use positional_core::{Play, Player, Vertex};

use super::Guide;
use super::net::{HEAVIEST, quantised};

/// Replaces the weights by random ones of any size, to test that no answer depends on them.
pub fn scramble(guide: &mut Guide, seed: u64) {
    let mut words = Words::new(seed, &[]);
    let width = HEAVIEST / (1 << words.below(7)) as f32;
    let weight = |_| quantised(width * (words.below(2001) as f32 / 1000.0 - 1.0));
    guide.adopt(guide.weights.iter().map(weight).collect());
}

/// For each of `moves`, the effort that the guide expects of a proof that player 1 wins after it.
pub fn efforts_of_a_win(guide: &Guide, play: &Play, moves: &[Vertex]) -> Vec<f32> {
    let mut scout = guide.scout(play);
    let forecast = |&vertex| scout.foresee(Some(Step::Claim(vertex)), Player::One);
    moves.iter().map(forecast).map(|forecast| forecast.effort(Player::One)).collect()
}
