//! Groups of permutations: generators for a hypergraph's automorphisms, and their products.

use rustc_hash::FxHashSet;

use super::{Finder, by_colour, join, root, undistinguished, vertex_count};
use crate::{Hypergraph, Vertex};

/// Permutations that map each of `families` onto itself. Their products are all such, if about
/// `rounds` passes over the sets suffice.
pub fn generators(families: &[&Hypergraph], rounds: usize) -> Vec<Vec<Vertex>> {
    let mut finder = Finder { families, rounds, members: Vec::new() };
    let mut colours = finder.refined(vec![0; vertex_count(families)]);
    let mut generators = Vec::new();
    // Each step finds where one vertex can go, and then holds it still.
    while finder.rounds > 0
        && let Some(source) = undistinguished(&colours, &by_colour(&colours))
    {
        let pinned = finder.pinned(&colours, source);
        let mut least = Vec::from_iter(0..colours.len());
        for target in (0..colours.len()).filter(|&target| colours[target] == colours[source]) {
            if finder.rounds == 0 || root(&mut least, target) == root(&mut least, source) {
                continue;
            }
            let other = finder.pinned(&colours, target);
            if let Some(images) = finder.map(&pinned, &other, 0) {
                join(&mut least, &images);
                generators.push(images.into_iter().map(Vertex::new).collect());
            }
        }
        colours = pinned;
    }
    generators
}

/// The products of permutations of one length, the identity aside: all of them, or `most`.
///
/// By Dimino's method, it lists the group of the last generator and then adds the cosets that each
/// earlier one brings. So a part of the group of [`generators`] holds those that fix the first vertices.
pub fn generated(generators: &[Vec<Vertex>], most: usize) -> Vec<Vec<Vertex>> {
    let product = |first: &[Vertex], then: &[Vertex]| -> Vec<Vertex> {
        first.iter().map(|image| then[image.index()]).collect()
    };
    let vertex_count = generators.first().map_or(0, Vec::len);
    let mut group = vec![Vec::from_iter((0..vertex_count).map(Vertex::new))];
    let mut seen = FxHashSet::from_iter([group[0].clone()]);
    for first in (0..generators.len()).rev() {
        // Each coset of the group so far takes this many places, and its first element names it.
        let coset_size = group.len();
        let mut coset = 0;
        while coset < group.len() {
            for generator in &generators[first..] {
                let name = product(&group[coset], generator);
                if seen.contains(&name) {
                    continue;
                }
                for index in 0..coset_size {
                    if group.len() > most {
                        return group.split_off(1);
                    }
                    let element = product(&group[index], &name);
                    seen.insert(element.clone());
                    group.push(element);
                }
            }
            coset += coset_size;
        }
    }
    group.split_off(1)
}
