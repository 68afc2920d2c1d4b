//! Maker's fastest win on a board that lists its cuts: Maker has won on meeting them all, and Breaker on completing one.
//!
//! The cuts are player 2's list. A node's progress is the number of claims since the root.

use positional_core::Player;
use positional_core::engine::Score;
use positional_core::internal::Bits;

use super::avoiding::claim;
use super::family::{pair_off, singles};
use super::node::{Node, Step, Tally};
use super::setting::Setting;

/// The steps for telling whether so many claims can meet all cuts, if nobody hinders them.
const COVER_STEPS: usize = 64;

/// Maker's score for a win by the claim at `ply`, counted from 0.
fn score_at<const N: usize>(setting: &Setting<N>, ply: usize) -> Score {
    (setting.vertices.len() - ply) as Score
}

pub(super) fn bounds<const N: usize>(
    setting: &Setting<N>,
    node: &Node<N>,
    target: Score,
) -> [Score; 2] {
    let cuts = &node.sets[1];
    let is_makers = node.mover == Player::MAKER;
    let plies =
        (node.progress..setting.claims.len()).filter(|&ply| setting.claims[ply] == Player::MAKER);
    let scores = plies.map(|ply| score_at(setting, ply));
    let score_after = |claims: usize| scores.clone().nth(claims - 1).unwrap_or(-1);
    let needed = if is_makers { target } else { 1 - target };
    let in_time = scores.clone().take_while(|&score| score >= needed).count();

    let [least, most] = if !is_makers && !singles(cuts).is_empty() {
        [-1, -1]
    } else if !may_be_met(cuts, in_time) {
        [-1, score_after(in_time + 1)]
    } else {
        // Maker answers in each pair, or else opens one.
        let paired = setting.alternates.then(|| pair_off(cuts, is_makers)).flatten();
        [paired.map_or(-1, score_after), score_after(1)]
    };
    if is_makers { [least, most] } else { [-most, -least] }
}

/// False only if no `claims` vertices meet all `cuts`.
fn may_be_met<const N: usize>(cuts: &[Bits<N>], claims: usize) -> bool {
    let mut steps = COVER_STEPS;
    meets(cuts, Bits::NONE, Bits::NONE, claims, &mut steps)
}

fn meets<const N: usize>(
    cuts: &[Bits<N>],
    chosen: Bits<N>,
    mut barred: Bits<N>,
    claims: usize,
    steps: &mut usize,
) -> bool {
    let mut smallest = Bits::ALL;
    let mut packed = Bits::NONE;
    let (mut open, mut disjoint) = (0, 0);
    for cut in cuts.iter().filter(|cut| !cut.meets(chosen)).map(|&cut| cut - barred) {
        open += 1;
        if cut.len() < smallest.len() {
            smallest = cut;
        }
        if !cut.meets(packed) {
            packed |= cut;
            disjoint += 1;
        }
    }
    if disjoint > claims || smallest.is_empty() {
        return false;
    }
    if open <= claims || *steps == 0 {
        return true;
    }
    *steps -= 1;
    smallest.iter().any(|vertex| {
        barred |= Bits::of(vertex);
        meets(cuts, chosen | Bits::of(vertex), barred, claims - 1, steps)
    })
}

pub(super) fn list<const N: usize>(node: &Node<N>, tally: &Tally<N>, steps: &mut Vec<(i64, Step)>) {
    if let Some(vertex) = singles(&node.sets[1]).first() {
        steps.push((0, Step::Take(vertex)));
        return;
    }
    // Either player would rather claim a vertex that lies in all the cuts of another.
    let mut worthwhile = node.live;
    for vertex in node.live.iter() {
        if tally.companions[vertex].meets(worthwhile - Bits::of(vertex)) {
            worthwhile -= Bits::of(vertex);
        }
    }
    steps.extend(worthwhile.iter().map(|vertex| (-tally.weights[vertex], Step::Take(vertex))));
}

pub(super) fn play<const N: usize>(setting: &Setting<N>, node: &mut Node<N>, step: Step) {
    let Step::Take(vertex) = step else { unreachable!("only live vertices are listed") };
    let (mover, ply) = (node.mover, node.progress);
    let is_cut = claim(node, mover, vertex);
    node.idle = 0;
    node.progress += 1;
    node.mover = setting.claims.get(node.progress).copied().unwrap_or(mover);
    if node.sets[1].is_empty() {
        node.decide(Player::MAKER, score_at(setting, ply));
    } else if is_cut || node.progress == setting.claims.len() {
        node.decide(Player::BREAKER, 1);
    }
}
