//! Boards that are drawn as graphs.

use std::collections::{BTreeSet, HashMap};

use positional_core::internal::Wiring;
use positional_core::{Board, Error, Hypergraph, VertexSet};
use positional_graphs::Graph;
use positional_lattice::Arena;

use super::layout::{DISC_RADIUS, Form, Layout, NAME_SIZE, Place, within_size};
use super::springs;
use crate::figure::{
    BREAKER, FAINT, Figure, INK, MAKER, PAPER, Pen, Spot, between, distance, nearest_on, offset,
    width_of,
};

const UNIT: f64 = 72.0;
const NODE_RADIUS: f64 = 12.0;
/// Of the disc on an edge that holds its number.
const HANDLE_RADIUS: f64 = 11.0;
/// More sets than this would hide the vertices.
const MOST_SETS: usize = 120;
/// On a graph with more edges, each disc lies in the middle of its edge.
const MOST_SPREAD: usize = 1000;
const SET: &str = "#555555";

impl Layout {
    /// For a game on the edges of `graph`, in their order.
    ///
    /// # Errors
    /// If the graph is too large.
    pub fn edges_of(graph: &Graph) -> Result<Self, Error> {
        let names = edge_names(graph)?;
        on_edges(names, &node_names(graph)?, &Vec::from_iter(graph.edges()))
    }

    /// For a game on the vertices of `graph`, such as domination.
    ///
    /// # Errors
    /// If the graph is too large.
    pub fn vertices_of(graph: &Graph) -> Result<Self, Error> {
        on_vertices(node_names(graph)?, &Vec::from_iter(graph.edges()), &[])
    }

    /// For an escape or a crossing game. A plane lattice keeps its shape.
    ///
    /// # Errors
    /// If the box is too large.
    pub fn arena(arena: &Arena) -> Result<Self, Error> {
        let (graph, window) = (arena.graph(), arena.window());
        let names = super::layout::names_of(arena)?;
        let edges = Vec::from_iter(graph.edges());
        let points = match window.board().dimension() {
            2 => {
                let place = |node| window.board().position(&window.point(node));
                Vec::from_iter((0..graph.vertex_count()).map(place).map(|[x, y]| [x, -y]))
            }
            _ => springs::points(graph.vertex_count(), &edges)?,
        };
        let shortest = edges
            .iter()
            .map(|&[one, other]| distance(points[one], points[other]))
            .fold(1.0, f64::min);
        let spots = scaled(&points, 0.8 * UNIT / shortest.max(0.25));
        let terminals = terminals(arena);
        let mut nodes = Figure::default();
        for (node, &spot) in spots.iter().enumerate() {
            match terminals.contains(&node) {
                true => nodes.square(spot, 6.0, INK, INK),
                false => nodes.dot(spot, 3.0, SET),
            }
        }
        let layout = Layout::new(handles(&spots, &edges), names, Figure::default(), nodes);
        Ok(Layout { notes: vec![(INK, "squares: what Maker must join")], ..layout })
    }
}

/// The nodes that the game merges into one of its two terminals.
fn terminals(arena: &Arena) -> BTreeSet<usize> {
    let Some(Wiring::Edges { edges, terminals: Some(terminals), .. }) =
        arena.network().map(|network| network.wiring())
    else {
        return BTreeSet::new();
    };
    let ends = arena.graph().edges().flatten().zip(edges.as_flattened());
    ends.filter(|(_, merged)| terminals.contains(merged)).map(|(node, _)| node).collect()
}

fn node_names(graph: &Graph) -> Result<Vec<String>, Error> {
    Ok((0..within_size(graph.vertex_count())?).map(|node| graph.vertex_name(node)).collect())
}

fn edge_names(graph: &Graph) -> Result<Vec<String>, Error> {
    Ok((0..within_size(graph.edge_count())?).map(|edge| graph.edge_name(edge)).collect())
}

/// How far apart nodes with these names must lie.
pub(super) fn room_for(names: &[String]) -> f64 {
    names.iter().map(|name| width_of(name, NAME_SIZE) + 10.0).fold(UNIT, f64::max).min(3.0 * UNIT)
}

fn scaled(points: &[Spot], unit: f64) -> Vec<Spot> {
    points.iter().map(|point| point.map(|coordinate| unit * coordinate)).collect()
}

/// The nodes and the edges, if each name is like `u-v`.
pub(super) fn edges_in(names: &[String]) -> Option<(Vec<String>, Vec<[usize; 2]>)> {
    let (mut nodes, mut numbers, mut edges) = (Vec::new(), HashMap::new(), Vec::new());
    for name in names {
        let ends: [&str; 2] = Vec::from_iter(name.split('-')).try_into().ok()?;
        if ends.contains(&"") || ends[0] == ends[1] {
            return None;
        }
        edges.push(ends.map(|end| {
            *numbers.entry(end).or_insert_with(|| {
                nodes.push(end.to_owned());
                nodes.len() - 1
            })
        }));
    }
    (edges.len() >= nodes.len().max(1)).then_some((nodes, edges))
}

pub(super) fn on_edges(
    names: Vec<String>,
    nodes: &[String],
    edges: &[[usize; 2]],
) -> Result<Layout, Error> {
    let spots = scaled(&springs::points(nodes.len(), edges)?, 1.25 * room_for(nodes));
    let mut over = Figure::default();
    for (&spot, name) in spots.iter().zip(nodes) {
        let reach = width_of(name, NAME_SIZE) / 2.0 + 3.0;
        if reach <= NODE_RADIUS {
            over.ring(spot, NODE_RADIUS, PAPER, Pen::solid(INK, 1.0));
        } else {
            let corners = [[-reach, -10.0], [reach, -10.0], [reach, 10.0], [-reach, 10.0]];
            over.polygon(&corners.map(|[x, y]| [spot[0] + x, spot[1] + y]), PAPER, INK);
        }
        over.label(spot, name, NAME_SIZE, INK);
    }
    Ok(Layout::new(handles(&spots, edges), names, Figure::default(), over))
}

/// Each edge, with a point on it that keeps clear of the other edges where it can.
fn handles(spots: &[Spot], edges: &[[usize; 2]]) -> Vec<Place> {
    let mut copies = HashMap::new();
    let mut segment = |&[one, other]: &[usize; 2]| {
        let [from, to] = [one.min(other), one.max(other)].map(|node| spots[node]);
        let copy = *copies
            .entry([one.min(other), one.max(other)])
            .and_modify(|copy| *copy += 1)
            .or_insert(0u32);
        let aside = f64::from(copy.div_ceil(2)) * if copy % 2 == 0 { 8.0 } else { -8.0 };
        [offset(from, to, 0.0, aside), offset(to, from, 0.0, -aside)]
    };
    let segments = Vec::from_iter(edges.iter().map(&mut segment));
    let mut places: Vec<Place> = Vec::new();
    for (edge, &[from, to]) in segments.iter().enumerate() {
        let clearance = |spot: Spot| {
            let others = segments.iter().enumerate().filter(|&(other, _)| other != edge);
            let to_edges = others.map(|(_, &ends)| distance(spot, nearest_on(ends, spot)));
            let to_discs = places.iter().map(|place| distance(place.centre, spot) - HANDLE_RADIUS);
            to_edges.chain(to_discs).fold(HANDLE_RADIUS + 2.0, f64::min)
        };
        let shares = [0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74];
        let tried =
            shares.into_iter().take(if edges.len() > MOST_SPREAD { 0 } else { shares.len() });
        let best = tried
            .map(|share| (-clearance(between(from, to, share)), share))
            .min_by(|one, other| one.0.total_cmp(&other.0));
        let centre = between(from, to, best.map_or(0.5, |best| best.1));
        places.push(Place {
            centre,
            radius: HANDLE_RADIUS,
            ends: Some([from, to]),
            form: Form::Edge,
        });
    }
    places
}

/// Each of player 1's `sides` is a square, joined to its vertices.
pub(super) fn on_vertices(
    names: Vec<String>,
    edges: &[[usize; 2]],
    sides: &[VertexSet],
) -> Result<Layout, Error> {
    let members =
        sides.iter().map(|side| (side.iter().map(|vertex| vertex.index()).collect(), MAKER));
    let layout = with_squares(names, edges, &Vec::from_iter(members))?;
    let notes = sides.first().map(|_| (MAKER, "squares: the sides to join"));
    Ok(Layout { notes: Vec::from_iter(notes), ..layout })
}

/// Each set is a square, joined to its vertices. It has its player's colour unless both players have it.
pub(super) fn of_sets(
    names: Vec<String>,
    families: [Option<&Hypergraph>; 2],
) -> Result<Layout, Error> {
    let is_shown =
        families.iter().all(|sets| sets.is_some_and(|sets| sets.set_count() <= MOST_SETS));
    if !is_shown || names.len() > 4 * MOST_SETS {
        let (columns, unit) = (names.len().isqrt() + 1, room_for(&names));
        let place = |vertex: usize| {
            Place::disc([vertex % columns, vertex / columns].map(|index| unit * index as f64))
        };
        let layout = Layout::new(
            (0..names.len()).map(place).collect(),
            names,
            Figure::default(),
            Figure::default(),
        );
        return Ok(Layout {
            notes: vec![(PAPER, "the winning sets are too many to show")],
            ..layout
        });
    }
    let [one, two] = families.map(|sets| {
        let sets = sets.into_iter().flat_map(Hypergraph::sets);
        BTreeSet::from_iter(sets.map(|set| Vec::from_iter(set.iter().map(|vertex| vertex.index()))))
    });
    let coloured = |set: &Vec<usize>| match (one.contains(set), two.contains(set)) {
        (true, true) => (set.clone(), SET),
        (is_ones, _) => (set.clone(), if is_ones { MAKER } else { BREAKER }),
    };
    let layout = with_squares(names, &[], &Vec::from_iter(one.union(&two).map(coloured)))?;
    let mut notes = vec![(SET, "squares: the winning sets")];
    notes.extend((one != two).then_some((PAPER, "a set of one player's has that player's colour")));
    Ok(Layout { notes, ..layout })
}

fn with_squares(
    names: Vec<String>,
    edges: &[[usize; 2]],
    sets: &[(Vec<usize>, &'static str)],
) -> Result<Layout, Error> {
    let count = names.len();
    let spokes = sets
        .iter()
        .zip(count..)
        .flat_map(|((set, _), square)| set.iter().map(move |&vertex| [vertex, square]));
    let all = Vec::from_iter(edges.iter().copied().chain(spokes));
    let spots = scaled(
        &springs::points(count + sets.len(), &all)?,
        room_for(&names).max(4.0 * DISC_RADIUS),
    );
    let mut under = Figure::default();
    for &[one, other] in &all {
        let colour = other.checked_sub(count).map_or(SET, |set| sets[set].1);
        let is_spoke = other >= count;
        under.line(
            spots[one],
            spots[other],
            if is_spoke && colour == SET { FAINT } else { colour },
            1.2,
        );
    }
    for ((_, colour), &spot) in sets.iter().zip(&spots[count..]) {
        under.square(spot, 5.0, colour, colour);
    }
    let places = spots[..count].iter().copied().map(Place::disc).collect();
    Ok(Layout::new(places, names, under, Figure::default()))
}
