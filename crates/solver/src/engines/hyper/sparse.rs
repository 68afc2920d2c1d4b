//! What can be done on the sets as lists, whatever the size of the board.

use positional_core::internal::{Bits, Effort};
use positional_core::{Budget, Game, Hypergraph, Limits, PositionalGame, Rules, Vertex, VertexSet};
use positional_potential::find_pairing;

use super::pairing::{MOST_SETS, Pairer};
use super::question::{ATTACKER, CERTAIN, Question};

/// An exact search for pairs is tried for this long.
const PAIRING_NODES: u64 = 64;
/// On fewer vertices, playing on is cheaper than that search.
const FEWEST_PAIRED: usize = 24;
/// A longer turn of the defender's is cut short, as each of its claims takes a pass over the sets.
const LONGEST_DEFENCE: usize = 16;

/// The vertices of `sets`, sorted.
pub(super) fn support<'a>(sets: impl IntoIterator<Item = &'a [Vertex]>) -> Vec<Vertex> {
    let mut vertices: Vec<Vertex> = sets.into_iter().flatten().copied().collect();
    let span = vertices.iter().max().map_or(0, |last| last.index() + 1);
    // Marking beats sorting unless the marks would take more words than there are vertices.
    if span <= 64 * vertices.len() {
        let mut members = VertexSet::empty(span);
        vertices.into_iter().for_each(|vertex| members.insert(vertex));
        return members.iter().collect();
    }
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

pub(super) fn numbers<'a>(
    set: &'a [Vertex],
    support: &'a [Vertex],
) -> impl Iterator<Item = usize> + 'a {
    set.iter().map(|vertex| support.partition_point(|other| other < vertex))
}

/// Pairs that hold `sets` against single claims, perhaps with the help of the potential. Finding none
/// proves nothing. On few sets it is greedy, and goes on to an exact search only if it `may_search`.
pub(crate) fn find_pairs(
    sets: &[impl AsRef<[Vertex]>],
    budget: &Budget,
    may_search: bool,
) -> Option<Vec<[Vertex; 2]>> {
    if sets.iter().any(|set| set.as_ref().len() < 2) {
        return None;
    }
    let vertices = support(sets.iter().map(AsRef::as_ref));
    let renumbered = || sets.iter().map(|set| numbers(set.as_ref(), &vertices));
    if sets.len() <= MOST_SETS && vertices.len() <= 128 {
        let mut pairer = Pairer::<2>::default();
        if pairer.holds(
            &Vec::from_iter(renumbered().map(Bits::from_iter)),
            (0..vertices.len()).collect(),
        ) {
            return Some(pairer.pairs.iter().map(|pair| pair.map(|at| vertices[at])).collect());
        }
        if vertices.len() < FEWEST_PAIRED || !may_search {
            return None;
        }
    }
    let mut effort = Effort::new(usize::MAX, Some(budget));
    let in_time = renumbered().take_while(|_| effort.spend(1).is_some());
    let game =
        PositionalGame::new(Hypergraph::new(vertices.len(), in_time).ok()?, Rules::maker_breaker());
    // A spent budget has left sets out.
    budget.spend(0).ok()?;
    let limits: Limits = budget.rest().with_nodes(PAIRING_NODES);
    let pairing = find_pairing(&game, &game.start(), limits).ok()??;
    Some(pairing.pairs().iter().map(|pair| pair.map(|at| vertices[at.index()])).collect())
}

/// For each vertex up to the last in `sets`, the total weight of its sets.
pub(super) fn weights(sets: &[&[Vertex]], question: &Question) -> Vec<u64> {
    let mut weights =
        vec![0; sets.iter().filter_map(|set| set.last()).max().map_or(0, |last| last.index() + 1)];
    for set in sets {
        set.iter().for_each(|vertex| weights[vertex.index()] += question.weight(set.len()));
    }
    weights
}

fn heaviest(weights: &[u64]) -> Option<Vertex> {
    (0..weights.len()).rev().max_by_key(|&at| weights[at]).map(Vertex::new)
}

/// If the potential or pairs show that the defender holds against `sets`, the move that does so
/// when it is his.
pub(super) fn defence(
    sets: &[&[Vertex]],
    question: &Question,
    budget: &Budget,
) -> Option<Option<Vertex>> {
    let mut sets = sets.to_vec();
    let (mut ply, mut first) = (0, None);
    while ply < question.len() && question.side(ply) != ATTACKER {
        let choice = (ply < LONGEST_DEFENCE).then(|| heaviest(&weights(&sets, question))).flatten();
        sets.retain(|set| choice.is_none_or(|choice| set.binary_search(&choice).is_err()));
        (ply, first) = (ply + 1, first.or(choice));
    }
    let danger = sets.iter().map(|set| question.weight(set.len())).sum();
    let weights = weights(&sets, question);
    let greatest = weights.iter().copied().max().unwrap_or(0);
    // Disjoint pairs have a danger of 1/8 a vertex. A board far denser than that is not worth a try.
    let is_sparse = danger / weights.len().max(1) as u64 <= CERTAIN / 5;
    let faces_single_claims =
        question.bias.0 == 1 && question.turn_length(ply, question.len()) == 1;
    let holds = ply == question.len()
        || question.is_safe(ply, question.len(), danger, greatest)
        || faces_single_claims && is_sparse && find_pairs(&sets, budget, true).is_some();
    holds.then_some(first)
}

/// The sets within about `size` vertices around the heaviest one. The window grows breadth first,
/// a set at a time.
pub(super) fn window<'a>(
    sets: &[&'a [Vertex]],
    question: &Question,
    size: usize,
    budget: &Budget,
) -> Vec<&'a [Vertex]> {
    let weights = weights(sets, question);
    // Among equals, one near the middle is the least likely to lie at an edge of the board. The very
    // middle of a grid with an even number of rows starts a row.
    let most = weights.iter().max();
    let heaviest: Vec<_> = (0..weights.len()).filter(|&at| Some(&weights[at]) == most).collect();
    let mut inside: Vec<usize> =
        heaviest.get(heaviest.len() * 5 / 11).copied().into_iter().collect();
    let mut is_inside = vec![false; weights.len()];
    inside.iter().for_each(|&at| is_inside[at] = true);
    let mut next = 0;
    while next < inside.len() && inside.len() < size && budget.spend(0).is_ok() {
        // One pass over the sets finds those through a whole layer of the window.
        let layer = &inside[next..];
        let mut through: Vec<(usize, &[Vertex])> = Vec::new();
        for &set in sets.iter().filter(|set| set.iter().any(|vertex| is_inside[vertex.index()])) {
            let first = layer.iter().position(|&at| set.binary_search(&Vertex::new(at)).is_ok());
            through.extend(first.map(|first| (first, set)));
        }
        through.sort_by_key(|entry| entry.0);
        next = inside.len();
        for (_, set) in through {
            let outside: Vec<_> =
                set.iter().map(|vertex| vertex.index()).filter(|&at| !is_inside[at]).collect();
            if inside.len() + outside.len() <= size {
                outside.iter().for_each(|&at| is_inside[at] = true);
                inside.extend(outside);
            }
        }
    }
    sets.iter().copied().filter(|set| set.iter().all(|vertex| is_inside[vertex.index()])).collect()
}
