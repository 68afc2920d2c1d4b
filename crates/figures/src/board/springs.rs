//! Places the nodes of a graph that has no coordinates.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use positional_core::Error;
use positional_core::internal::within_limit;
use positional_core::random::Words;

use crate::figure::{Spot, between, distance, nearest_on, offset};

const MOST_NODES: usize = 1000;
const ROUNDS: usize = 40;
/// The last rounds only push nodes away from each other and from edges, to these shares of an edge's length.
const PUSHING_ROUNDS: usize = 30;
const LEAST_GAP: f64 = 0.75;
const CLEARANCE: f64 = 0.3;

/// Points about 1 apart at the least. A dense graph lies on a circle.
pub(super) fn points(count: usize, edges: &[[usize; 2]]) -> Result<Vec<Spot>, Error> {
    within_limit("the number of nodes to lay out", count, MOST_NODES)?;
    let radius = (count as f64 / 4.0).max(1.4);
    let around = |node: usize| {
        let (sine, cosine) = (TAU * node as f64 / count as f64).sin_cos();
        [radius * sine, -radius * cosine]
    };
    let mut points = Vec::from_iter((0..count).map(around));
    if 4 * edges.len() > count * count || edges.is_empty() {
        return Ok(points);
    }
    // Stress is lowered by stochastic gradient descent: each pair in turn moves towards its distance in the graph.
    let mut pairs = distances(count, edges);
    let longest = pairs.iter().map(|pair| pair.1).fold(1.0, f64::max);
    let mut words = Words::new(0, &[]);
    for round in 0..ROUNDS {
        let rate =
            longest.powi(2) * (0.02 / longest.powi(2)).powf(round as f64 / (ROUNDS - 1) as f64);
        (1..pairs.len()).for_each(|place| pairs.swap(place, words.below(place + 1)));
        for &(nodes, length) in &pairs {
            pull(&mut points, nodes, length, (rate / length.powi(2)).min(1.0));
        }
    }
    for _ in 0..PUSHING_ROUNDS {
        if edges.len() <= 3 * count {
            edges.iter().for_each(|&edge| clear(&mut points, edge));
        }
        for &(nodes, _) in &pairs {
            if distance(points[nodes[0]], points[nodes[1]]) < LEAST_GAP {
                pull(&mut points, nodes, 1.05 * LEAST_GAP, 1.0);
            }
        }
    }
    Ok(level(&points).map(|point| point.map(|coordinate| coordinate / LEAST_GAP)).collect())
}

/// Moves other nodes off an edge, which would seem to end at them.
fn clear(points: &mut [Spot], edge: [usize; 2]) {
    let ends = edge.map(|end| points[end]);
    for (_, point) in points.iter_mut().enumerate().filter(|(node, _)| !edge.contains(node)) {
        let nearest = nearest_on(ends, *point);
        if distance(nearest, *point) < CLEARANCE {
            *point = offset(nearest, *point, CLEARANCE, 0.0);
        }
    }
}

/// Moves two nodes this `share` of the way to being `length` apart.
fn pull(points: &mut [Spot], [one, other]: [usize; 2], length: f64, share: f64) {
    let (from, to) = (points[one], points[other]);
    let step = share * (1.0 - length / distance(from, to).max(1e-6)) / 2.0;
    (points[one], points[other]) = (between(from, to, step), between(to, from, step));
}

/// Turns the points so that they spread most from left to right.
fn level(points: &[Spot]) -> impl Iterator<Item = Spot> {
    let mean = [0, 1]
        .map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let centred = points.iter().map(move |point| [point[0] - mean[0], point[1] - mean[1]]);
    let skew: f64 = centred.clone().map(|[x, y]| 2.0 * x * y).sum();
    let stretch: f64 = centred.clone().map(|[x, y]| x * x - y * y).sum();
    let (sine, cosine) = (skew.atan2(stretch) / 2.0).sin_cos();
    centred.map(move |[x, y]| [x * cosine + y * sine, y * cosine - x * sine])
}

/// Each pair of nodes with its distance. Those that no path joins lie a little further apart than any others.
fn distances(count: usize, edges: &[[usize; 2]]) -> Vec<([usize; 2], f64)> {
    let mut neighbours = vec![Vec::new(); count];
    for &[one, other] in edges {
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    let mut pairs = Vec::new();
    for start in 0..count {
        let mut steps = vec![None; count];
        steps[start] = Some(0u32);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((node, depth)) = queue.pop_front() {
            for &next in &neighbours[node] {
                if steps[next].is_none() {
                    steps[next] = Some(depth + 1);
                    queue.push_back((next, depth + 1));
                }
            }
        }
        pairs.extend((0..start).map(|end| ([start, end], steps[end])));
    }
    let apart = 1 + pairs.iter().filter_map(|pair| pair.1).max().unwrap_or(0);
    pairs.into_iter().map(|(nodes, steps)| (nodes, f64::from(steps.unwrap_or(apart)))).collect()
}
