//! Generators of winning sets. Each maps raw choices to a legal case, so whatever it shrinks to is legal too.

use std::collections::{HashMap, VecDeque};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::generators::LEGAL;
use crate::board::random::Words;
use crate::{Hypergraph, PositionalGame, Rules};

/// No tree has more leaves.
const MOST_LEAVES: usize = 27;

type RawSets = Vec<Vec<Index>>;

/// Sets of 2 to 4 vertices for the most part, as smaller ones make dull games.
pub(super) fn raw_sets(max_vertices: usize) -> impl Strategy<Value = RawSets> {
    let set = prop_oneof![1 => vec(any::<Index>(), 0..=6), 15 => vec(any::<Index>(), 2..=4)];
    vec(set, 0..=max_vertices + 2)
}

/// Drawing without replacement keeps a set at its size on small boards.
fn members(vertex_count: usize, set: &[Index]) -> Vec<usize> {
    let mut rest: Vec<usize> = (0..vertex_count).collect();
    set.iter().take(vertex_count).map(|pick| rest.remove(pick.index(rest.len()))).collect()
}

pub(super) fn hypergraph(vertex_count: usize, sets: &[Vec<Index>]) -> Hypergraph {
    Hypergraph::new(vertex_count, sets.iter().map(|set| members(vertex_count, set))).expect(LEGAL)
}

/// Larger boards come up more often, and shrinking still reaches the least.
fn vertex_counts(least: usize, most: usize) -> impl Strategy<Value = usize> {
    (least..=most.max(least), least..=most.max(least)).prop_map(|(one, other)| one.max(other))
}

/// Hypergraphs on at most `max_vertices` vertices, the degenerate ones included. A quarter are built around
/// the extremal cases of Erdős and Selfridge's theorem, which random sets hardly ever hit.
pub fn hypergraphs(max_vertices: usize) -> impl Strategy<Value = Hypergraph> {
    let loose = (vertex_counts(0, max_vertices), raw_sets(max_vertices))
        .prop_map(|(n, sets)| hypergraph(n, &sets));
    prop_oneof![3 => loose, 1 => around_trees(max_vertices.min(5), max_vertices, 2)]
}

/// Hypergraphs whose sets all have `size` vertices, on at most `max_vertices` but at least `size`.
pub fn uniform_hypergraphs(size: usize, max_vertices: usize) -> impl Strategy<Value = Hypergraph> {
    let sets = (vec(vec(any::<Index>(), size), 0..=4 * max_vertices), 0..=4 * max_vertices);
    (vertex_counts(size, max_vertices), sets)
        .prop_map(|(n, (sets, most))| hypergraph(n, &sets[..most.min(sets.len())]))
}

/// The [uniform ones](uniform_hypergraphs) in which two sets share one vertex at most. Many have no room for another set.
pub fn linear_hypergraphs(size: usize, max_vertices: usize) -> impl Strategy<Value = Hypergraph> {
    let tries = vec(vec(any::<Index>(), size), 0..=max_vertices * max_vertices);
    (vertex_counts(size, max_vertices), tries).prop_map(|(n, tries)| {
        let mut sets: Vec<Vec<usize>> = Vec::new();
        for set in tries.iter().map(|set| members(n, set)) {
            if sets
                .iter()
                .all(|other| other.iter().filter(|vertex| set.contains(vertex)).count() < 2)
            {
                sets.push(set);
            }
        }
        Hypergraph::new(n, sets).expect(LEGAL)
    })
}

/// Simple graphs of every density on at most `max_vertices` vertices, with an edge as a set of two.
pub fn graphs(max_vertices: usize) -> impl Strategy<Value = Hypergraph> {
    let rolls = vec(0..8u8, max_vertices * max_vertices.saturating_sub(1) / 2);
    (vertex_counts(0, max_vertices), 1..=8u8, rolls).prop_map(|(n, density, rolls)| {
        let pairs = (0..n).flat_map(|one| (0..one).map(move |other| [other, one]));
        Hypergraph::new(
            n,
            pairs.zip(rolls).filter(|entry| entry.1 + density >= 8).map(|entry| entry.0),
        )
        .expect(LEGAL)
    })
}

/// The paths from the root of a tree in which each inner vertex has `branching` children. Their danger at
/// λ = 1/`branching` is exactly λ. Different branches may share vertices.
fn tree(vertex_count: usize, branching: usize, seed: u64) -> Vec<Vec<usize>> {
    let mut dice = Words::new(seed, &[]);
    let mut unused = Vec::from_iter(0..vertex_count);
    (1..vertex_count).for_each(|place| unused.swap(place, dice.below(place + 1)));
    let Some(root) = unused.pop() else { return Vec::new() };
    // Maker surely wins if no branches share a vertex, or if all share their children and those come in twos.
    let sharing = dice.below(5);
    let mut is_fresh = vec![true; vertex_count];
    let (mut open, mut paths) = (VecDeque::from([(vec![root], unused)]), Vec::new());
    while let Some((path, mut unused)) = open.pop_front() {
        unused.retain(|&vertex| sharing > 0 || is_fresh[vertex]);
        if unused.len() < branching || path.len() == 4 || (path.len() == 3 && dice.below(3) == 0) {
            paths.push(path);
            continue;
        }
        let mut pick = |_| unused.remove(if sharing < 3 { 0 } else { dice.below(unused.len()) });
        let children = Vec::from_iter((0..branching).map(&mut pick));
        for child in children {
            is_fresh[child] = false;
            open.push_back(([&path[..], &[child]].concat(), unused.clone()));
        }
    }
    paths
}

/// A tree's sets, now and then with one left out or a few added.
fn around_trees(least: usize, most: usize, branching: usize) -> impl Strategy<Value = Hypergraph> {
    let kept = vec(proptest::bool::weighted(0.96), MOST_LEAVES);
    let added = vec(vec(any::<Index>(), 3..=5), 0..=2);
    (vertex_counts(least, most), any::<u64>().no_shrink(), kept, added).prop_map(
        move |(n, seed, kept, added)| {
            let paths = tree(n, branching, seed)
                .into_iter()
                .zip(kept)
                .filter(|entry| entry.1)
                .map(|entry| entry.0);
            Hypergraph::new(n, paths.chain(added.iter().map(|set| members(n, set)))).expect(LEGAL)
        },
    )
}

/// Maker–Breaker games at biases up to (2, 2) in which Maker begins, and the danger is within a factor of 2 of
/// Beck's threshold, on either side or exactly at it. They have at most `max_vertices` vertices, or 5.
pub fn games_near_threshold(max_vertices: usize) -> impl Strategy<Value = PositionalGame> {
    // The danger, in multiples of the threshold.
    let share =
        |size: usize, (m, b): (u32, u32)| f64::from(b + 1).powf(1.0 - size as f64 / f64::from(m));
    let sets = vec(vec(any::<Index>(), 2..=max_vertices.clamp(5, 7)), 0..=40);
    let loose = (
        vertex_counts(5, max_vertices),
        prop_oneof![Just((1, 1)), (1..=2u32, 1..=2u32)],
        sets,
        1.0..2.0,
    )
        .prop_map(move |(n, bias, sets, mut room)| {
            let fits = |set: &Vec<Index>| {
                let weight = share(set.len().min(n), bias);
                let fits = weight <= room;
                room -= if fits { weight } else { 0.0 };
                fits
            };
            (hypergraph(n, &Vec::from_iter(sets.into_iter().filter(fits))), bias)
        });
    let tight =
        |b: u32| around_trees(5, max_vertices, b as usize + 1).prop_map(move |sets| (sets, (1, b)));
    let is_near = move |(sets, bias): &(Hypergraph, (u32, u32))| {
        (0.5..=2.0).contains(&sets.sets().map(|set| share(set.len(), *bias)).sum::<f64>())
    };
    let near = prop_oneof![3 => loose, 2 => tight(1), 1 => tight(2)]
        .prop_filter("the danger is far from the threshold", is_near);
    near.prop_map(|(sets, (m, b))| {
        PositionalGame::new(sets, Rules::maker_breaker().bias(m, b).expect(LEGAL))
    })
}

/// Hypergraphs on which Maker, who begins the unbiased game, wins but needs four claims or more. They have at
/// most `max_vertices` vertices, which counts as at least 7 and at most 10.
pub fn slow_wins(max_vertices: usize) -> impl Strategy<Value = Hypergraph> {
    let most = max_vertices.clamp(7, 10);
    let sets =
        prop_oneof![vec(vec(any::<Index>(), 3), 4..=10), vec(vec(any::<Index>(), 3..=4), 4..=20)];
    let loose = (vertex_counts(7, most), sets).prop_map(|(n, sets)| hypergraph(n, &sets));
    prop_oneof![6 => loose, 1 => around_trees(7, most, 2)].prop_filter(
        "Maker wins too soon, or never",
        |sets| {
            let masks = Vec::from_iter(
                sets.sets().map(|set| set.iter().map(|vertex| 1 << vertex.index()).sum()),
            );
            (4..NEVER).contains(&claims_needed(&masks, &mut HashMap::new()))
        },
    )
}

const NEVER: u32 = 100;

/// By a plain search, with Maker to move. Each mask holds what a live set lacks.
fn claims_needed(sets: &[u16], known: &mut HashMap<Vec<u16>, u32>) -> u32 {
    if sets.iter().any(|set| set.count_ones() == 1) {
        return 1;
    }
    if let Some(&claims) = known.get(sets) {
        return claims;
    }
    let useful = sets.iter().fold(0, |all, set| all | set);
    let vertices = || (0..16).map(|index| 1 << index).filter(|vertex| useful & vertex != 0);
    let mut fewest = NEVER;
    for claim in vertices() {
        let mut most = 0;
        for reply in vertices().filter(|&reply| reply != claim) {
            let left =
                Vec::from_iter(sets.iter().filter(|&set| set & reply == 0).map(|set| set & !claim));
            most = most.max(1 + claims_needed(&left, known));
            if most >= fewest {
                break;
            }
        }
        fewest = fewest.min(most);
    }
    known.insert(sets.to_vec(), fewest);
    fewest
}
