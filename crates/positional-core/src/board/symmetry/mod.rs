//! Symmetry, found from the hypergraph itself by colour refinement and individualisation.

pub(crate) mod group;

use std::collections::HashSet;

pub(crate) use group::{generated, generators};

use crate::{Hypergraph, Vertex};

/// Sets that refinement does not part by this many choices are given up on.
const DEEPEST: usize = 24;

/// For each vertex, the least vertex found in its orbit under the permutations that map each of
/// `families` onto itself.
///
/// Every automorphism is checked against the sets before it is used, so vertices with the same
/// answer are always equivalent. The search stops after about `rounds` passes over the sets; the
/// orbits may then be split further than they need be. A few thousand passes suit most boards.
///
/// ```
/// use positional_core::{boards, symmetry};
///
/// // In Qubic the corners and the eight central cells are all alike, and so are the other cells.
/// let mut orbits = symmetry::orbits(&[&boards::tic_tac_toe(4, 3)?], 10_000);
/// orbits.sort();
/// orbits.dedup();
/// assert_eq!(orbits.len(), 2);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn orbits(families: &[&Hypergraph], rounds: usize) -> Vec<Vertex> {
    let vertex_count = vertex_count(families);
    let mut finder = Finder { families, rounds, members: Vec::new() };
    let colours = finder.refined(vec![0; vertex_count]);
    let mut least: Vec<usize> = (0..vertex_count).collect();
    for class in by_colour(&colours).chunk_by(|&a, &b| colours[a] == colours[b]) {
        let mut representatives: Vec<Vec<u64>> = Vec::new();
        for &vertex in class {
            if class.len() == 1 || finder.rounds == 0 || root(&mut least, vertex) != vertex {
                continue;
            }
            let pinned = finder.pinned(&colours, vertex);
            match representatives.iter().find_map(|other| finder.map(other, &pinned, 0)) {
                None => representatives.push(pinned),
                Some(images) => join(&mut least, &images),
            }
        }
    }
    (0..vertex_count).map(|vertex| Vertex::new(root(&mut least, vertex))).collect()
}

/// Permutations that map each of `families` onto itself, the identity aside: all of them, if there
/// are at most `most` and about `rounds` passes over the sets suffice to find them. Each gives the
/// image of every vertex.
///
/// ```
/// use positional_core::{boards, symmetry};
///
/// assert_eq!(symmetry::automorphisms(&[&boards::tic_tac_toe(4, 3)?], 10_000, 1000).len(), 191);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn automorphisms(families: &[&Hypergraph], rounds: usize, most: usize) -> Vec<Vec<Vertex>> {
    generated(&generators(families, rounds), most)
}

fn vertex_count(families: &[&Hypergraph]) -> usize {
    families.iter().map(|family| family.vertex_count()).max().unwrap_or(0)
}

/// The first of the `sorted` vertices that shares its colour.
fn undistinguished(colours: &[u64], sorted: &[usize]) -> Option<usize> {
    sorted.windows(2).find(|pair| colours[pair[0]] == colours[pair[1]]).map(|pair| pair[0])
}

/// Puts each vertex in one class with its image.
fn join(least: &mut [usize], images: &[usize]) {
    for (from, &to) in images.iter().enumerate() {
        let (from, to) = (root(least, from), root(least, to));
        least[from.max(to)] = from.min(to);
    }
}

fn root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

fn by_colour(colours: &[u64]) -> Vec<usize> {
    let mut vertices: Vec<usize> = (0..colours.len()).collect();
    vertices.sort_unstable_by_key(|&vertex| (colours[vertex], vertex));
    vertices
}

fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (value ^ value >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

struct Finder<'a> {
    families: &'a [&'a Hypergraph],
    rounds: usize,
    /// Each family's sets for look-up, built when first needed.
    members: Vec<HashSet<&'a [Vertex]>>,
}

impl Finder<'_> {
    /// Recolours each vertex by the colours in its sets, until no class splits.
    fn refined(&mut self, mut colours: Vec<u64>) -> Vec<u64> {
        let (mut classes, mut sorted) = (0, Vec::new());
        while self.rounds > 0 {
            self.rounds -= 1;
            let mut next = colours.clone();
            for (salt, family) in (1..).zip(self.families) {
                for set in family.sets() {
                    let sum = set
                        .iter()
                        .fold(salt, |sum: u64, v| sum.wrapping_add(colours[v.index()] | 1 << 8));
                    let colour = scramble(sum);
                    set.iter().for_each(|v| next[v.index()] = next[v.index()].wrapping_add(colour));
                }
            }
            colours = next.into_iter().map(scramble).collect();
            sorted.clone_from(&colours);
            sorted.sort_unstable();
            sorted.dedup();
            if sorted.len() <= classes || sorted.len() == colours.len() {
                break;
            }
            classes = sorted.len();
        }
        colours
    }

    /// The refined colours once `vertex` has a colour of its own.
    fn pinned(&mut self, colours: &[u64], vertex: usize) -> Vec<u64> {
        let mut colours = colours.to_vec();
        colours[vertex] = scramble(!colours[vertex]);
        self.refined(colours)
    }

    /// An automorphism that takes each vertex to one whose colour in `to` is its own in `from`.
    fn map(&mut self, from: &[u64], to: &[u64], depth: usize) -> Option<Vec<usize>> {
        self.rounds = self.rounds.checked_sub(1)?;
        let (sources, targets) = (by_colour(from), by_colour(to));
        if sources.iter().zip(&targets).any(|(&source, &target)| from[source] != to[target]) {
            return None;
        }
        let mut images = vec![0; from.len()];
        sources.iter().zip(&targets).for_each(|(&source, &target)| images[source] = target);
        if self.is_automorphism(&images) {
            return Some(images);
        }
        let source = undistinguished(from, &sources).filter(|_| depth < DEEPEST)?;
        let pinned = self.pinned(from, source);
        (0..to.len()).filter(|&target| to[target] == from[source]).find_map(|target| {
            let other = (self.rounds > 0).then(|| self.pinned(to, target))?;
            self.map(&pinned, &other, depth + 1)
        })
    }

    fn is_automorphism(&mut self, images: &[usize]) -> bool {
        if self.members.is_empty() {
            self.members = self.families.iter().map(|family| family.sets().collect()).collect();
        }
        let mut image = Vec::new();
        self.families.iter().zip(&self.members).all(|(family, members)| {
            family.sets().all(|set| {
                image.clear();
                image.extend(set.iter().map(|vertex| Vertex::new(images[vertex.index()])));
                image.sort_unstable();
                members.contains(&image[..])
            })
        })
    }
}
