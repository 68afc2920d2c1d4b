//! Finds the simplest rule that ends the argument, and puts the certificate's rules in a reader's terms.

use std::collections::BTreeMap;

use positional_core::internal::Wiring;
use positional_core::{Budget, Error, Game, Hypergraph, Player, PositionalGame, Rules, Vertex};
use positional_potential::find_pairing;
use rustc_hash::FxHashMap;

use super::plan::{Danger, Link, Node, Route};
use crate::certificate::internal::{Leaf, Numbers, Parts, Rule, Scene, Turns, leaves, live_sets};

/// The search for a pairing takes so many nodes at the root, and so many further down.
const PAIRING_NODES: [u64; 2] = [100_000, 500];

/// The opponent is to move. Links are left to the caller.
pub(super) fn simplest<const N: usize>(
    scene: &Scene<'_, N>,
    budget: &Budget,
) -> Result<Option<Node>, Error> {
    let found = leaves::find(scene, budget)?.and_then(|leaf| node_of(scene, &leaf));
    if scene.has_zones || found.as_ref().is_some_and(|node| rank(node) == 0) {
        return Ok(found);
    }
    Ok(pairing(scene, budget).or(found))
}

/// The lower, the simpler.
pub(super) fn rank(rule: &Node) -> usize {
    match rule {
        Node::Blocking { danger: None, .. } => 0,
        Node::Blocking { pairs, .. } if pairs.is_empty() => 1,
        Node::Responses { .. } => 2,
        Node::Blocking { .. } => 3,
        _ => 0,
    }
}

/// Whether `rule`, which was found elsewhere, is true here as it stands. The opponent is to move.
pub(super) fn holds<const N: usize>(scene: &Scene<'_, N>, rule: &Node) -> bool {
    let checked = |leaf: Leaf| {
        scene.leaf(leaf.rule, &mut &leaf.numbers[..]).ok()?;
        node_of(scene, &leaf)
    };
    match rule {
        Node::Spent => scene.leaf(Rule::Spent, &mut &[][..]).is_ok(),
        Node::Blocking { pairs, danger } => {
            match checked(Leaf::with_pairs(Rule::Blocking, pairs)) {
                Some(Node::Blocking { danger: Some(here), .. }) => {
                    danger.as_ref().is_some_and(|stated| {
                        here.is_thinned <= stated.is_thinned
                            && here.lambda() == stated.lambda()
                            && here.bound() <= stated.bound()
                    })
                }
                other => other.is_some(),
            }
        }
        Node::Responses { pairs, follow_ups, .. } => {
            let leaf = Leaf::with_pairs(Rule::Responses, &[&pairs[..], follow_ups].concat());
            checked(leaf).as_ref() == Some(rule)
        }
        _ => false,
    }
}

/// Pairs that need no help from the potential.
fn pairing<const N: usize>(scene: &Scene<'_, N>, budget: &Budget) -> Option<Node> {
    let (_, sets) = rival_sets(scene).filter(|(turns, _)| turns.now.max(turns.longest) == 1)?;
    let board = Hypergraph::new(scene.position.positional()?.play.vertex_count(), sets).ok()?;
    let game = PositionalGame::new(board, Rules::maker_breaker());
    let nodes = PAIRING_NODES[usize::from(scene.path.len() > 1)];
    let found = find_pairing(&game, &game.start(), budget.rest().with_nodes(nodes)).ok()??;
    let pairs = found.pairs().iter().map(|pair| pair.map(|vertex| vertex.index() as u32));
    let rule = Node::Blocking { pairs: pairs.collect(), danger: None };
    holds(scene, &rule).then_some(rule)
}

fn rival_sets<const N: usize>(scene: &Scene<'_, N>) -> Option<(Turns, Vec<Vec<Vertex>>)> {
    let at = scene.position.positional()?;
    let turns = Turns::of(at.game, at.rules, at.play, scene.task.aim).ok()?;
    let sets = scene.rival_sets(at, &turns).ok()?;
    Some((turns, sets))
}

pub(super) fn node_of<const N: usize>(scene: &Scene<'_, N>, leaf: &Leaf) -> Option<Node> {
    let numbers = &mut &leaf.numbers[..];
    match leaf.rule {
        Rule::Blocking => blocking(scene, numbers.pairs().ok()?),
        Rule::Responses => responses(scene, &numbers.pairs().ok()?),
        Rule::Lehman => lehman(scene, numbers),
        Rule::Links => {
            let play = scene.position.positional()?.play;
            let is_free = |vertex: u32| play.is_free(Vertex::new(vertex as usize));
            let _hub = numbers.number();
            let mut links = Vec::new();
            while !numbers.is_empty() {
                links.extend(link(numbers, &is_free)?);
            }
            Some(Node::Links { links })
        }
        _ => Some(Node::Spent),
    }
}

fn blocking<const N: usize>(scene: &Scene<'_, N>, mut pairs: Vec<[u32; 2]>) -> Option<Node> {
    let (turns, mut sets) = rival_sets(scene)?;
    if sets.is_empty() {
        return Some(Node::Spent);
    }
    let at = scene.position.positional()?;
    let all_live = live_sets(at.game, at.rules, at.play, scene.owner().opponent(), usize::MAX);
    let is_thinned = all_live.map(Iterator::count) != Ok(sets.len());
    if is_thinned {
        sets.sort_unstable();
        sets.dedup();
    }
    let ends = pairs.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
    let partners = FxHashMap::from_iter(ends);
    let mut census = BTreeMap::new();
    let mut through = BTreeMap::<u32, BTreeMap<usize, usize>>::new();
    for set in sets {
        let mut set = Vec::from_iter(set.iter().map(|vertex| vertex.index() as u32));
        if set.iter().filter_map(|vertex| partners.get(vertex)).any(|other| set.contains(other)) {
            continue;
        }
        set.retain(|vertex| !partners.contains_key(vertex));
        *census.entry(set.len()).or_default() += 1;
        for &vertex in &set {
            *through.entry(vertex).or_default().entry(set.len()).or_default() += 1;
        }
    }
    let (now, m, b) = (turns.now, turns.longest, turns.shortest_defence);
    let mut danger =
        Danger { now, m, b, sets: Vec::from_iter(census), heaviest: Vec::new(), is_thinned };
    danger.heaviest = through
        .into_values()
        .map(Vec::from_iter)
        .max_by(|one, other| danger.weight(one).total_cmp(&danger.weight(other)))
        .unwrap_or_default();
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.sort_unstable();
    Some(Node::Blocking { pairs, danger: (!danger.sets.is_empty()).then_some(danger) })
}

fn responses<const N: usize>(scene: &Scene<'_, N>, listed: &[[u32; 2]]) -> Option<Node> {
    let (course, ledger) = scene.sets()?;
    let partners = scene.pairing(listed).ok()?.partners;
    let order = course.order.as_ref();
    let is_below = |lower, upper: usize| order.is_some_and(|order| order.below[upper].has(lower));
    let (mut pairs, mut follow_ups) = (Vec::new(), Vec::new());
    let mut has_chains = true;
    for cell in ledger.free.iter().filter(|&cell| partners[cell] < partners.len()) {
        let partner = partners[cell];
        let pair = [course.vertex(cell), course.vertex(partner)];
        if let Some(order) = order.filter(|_| is_below(cell, partner)) {
            let mut above = ledger.free.iter().filter(|&other| order.just_below[other].has(cell));
            has_chains &= above.next() == Some(partner) && above.next().is_none();
            follow_ups.push(pair);
        } else if cell < partner && !is_below(partner, cell) {
            pairs.push(pair);
        }
    }
    let reflects =
        |images: &Vec<u32>| ledger.free.iter().all(|cell| images[cell] as usize == partners[cell]);
    let is_mirror = scene.symmetries.iter().any(reflects);
    Some(Node::Responses { pairs, follow_ups, is_mirror, has_chains })
}

/// Reads one link. A route through a vertex of the owner's is as good as made, and leaves its two halves.
fn link(numbers: &mut &[u32], is_free: &dyn Fn(u32) -> bool) -> Option<Vec<Link>> {
    let mut routes = Vec::new();
    for _ in 0..numbers.number().ok()? {
        let middle = numbers.number().ok()?;
        let mut links = link(numbers, is_free)?;
        links.extend(link(numbers, is_free)?);
        routes.push(Route { middle, links });
    }
    routes.sort_by_key(|route| (is_free(route.middle), route.middle));
    Some(match routes.first() {
        None => Vec::new(),
        Some(route) if !is_free(route.middle) => routes.swap_remove(0).links,
        Some(_) => vec![Link { routes }],
    })
}

fn lehman<const N: usize>(scene: &Scene<'_, N>, labels: &[u32]) -> Option<Node> {
    let (network, at) = scene.network()?;
    let Wiring::Edges { vertex_count, edges, terminals } = network.wiring() else { return None };
    let labelled = |label| {
        let free = at.play.free().zip(labels).filter(move |&(_, &other)| other == label);
        free.map(|(edge, _)| edge.index() as u32)
    };
    if scene.owner() == Player::MAKER {
        return Some(Node::Trees { trees: [1, 2].map(|label| labelled(label).collect()) });
    }
    let mut parts = Parts::new(vertex_count);
    let owned = at.play.owned(Player::MAKER).iter().map(|edge| edge.index() as u32);
    owned.chain(labelled(0)).for_each(|edge| parts.join(edges[edge as usize]));
    if terminals.is_none() {
        let mut edges = Vec::from_iter(labelled(1).chain(labelled(2)));
        edges.sort_unstable();
        let parts = (0..vertex_count as u32).filter(|&vertex| parts.root(vertex) == vertex).count();
        return Some(Node::Cut { edges, parts });
    }
    let mut exits = BTreeMap::<u32, Vec<u32>>::new();
    for (label, end) in [(1, 0), (2, 1)] {
        for edge in labelled(label) {
            exits.entry(parts.root(edges[edge as usize][end])).or_default().push(edge);
        }
    }
    Some(Node::Exits {
        pairs: exits.into_values().filter_map(|both| both.try_into().ok()).collect(),
    })
}
