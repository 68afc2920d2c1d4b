//! The symmetries of the root, and the one under which a position is remembered.

use positional_core::internal::Bits;
use positional_core::{Error, Hypergraph, Player, symmetry};

use super::super::check::ledger::image;
use super::super::check::scene::Scene;

const MOST_SYMMETRIES: usize = 200;
/// About how many incidences the search for them may visit.
const EFFORT: usize = 1 << 24;
const MOST_ROUNDS: usize = 10_000;

pub(super) fn hypergraph<const N: usize>(
    cell_count: usize,
    sets: &[Bits<N>],
) -> Result<Hypergraph, Error> {
    Hypergraph::new(cell_count, sets.iter().map(|set| set.iter()))
}

/// Gives the scene, which must be at its root, those that can be found quickly.
pub(super) fn add_to<const N: usize>(scene: &mut Scene<'_, N>) -> Result<(), Error> {
    let Some((course, root)) = scene.sets() else { return Ok(()) };
    let count = course.vertices.len();
    // An order is known by what lies below each cell, with the cell.
    let downsets = course
        .order
        .iter()
        .flat_map(|order| (0..count).map(|cell| order.below[cell] | Bits::of(cell)));
    let families = [
        &root.live[Player::One.index()],
        &root.live[Player::Two.index()],
        &Vec::from_iter(downsets),
    ];
    let incidences: usize = families.iter().copied().flatten().map(|set| set.len()).sum();
    let [one, two, order] = families.map(|sets| hypergraph(count, sets));
    let rounds = MOST_ROUNDS.min(EFFORT / incidences.max(1));
    for images in symmetry::automorphisms(&[&one?, &two?, &order?], rounds, MOST_SYMMETRIES) {
        scene.add_symmetry(images.iter().map(|cell| cell.index() as u32).collect());
    }
    Ok(())
}

/// The symmetry that gives the least image. A forced move is too cheap to prove to pay for many.
pub(super) fn least<const N: usize>(scene: &Scene<'_, N>) -> usize {
    let Some((course, ledger)) = scene.sets().filter(|_| scene.symmetries.len() > 1) else {
        return 0;
    };
    if scene.symmetries.len() > 2 && !ledger.threats[scene.owner().index()].is_empty() {
        return 0;
    }
    let [one, two] = ledger.outline(course);
    // The cells that are not free are the fewer, while a position is costly.
    let all: Bits<N> = (0..course.vertices.len()).collect();
    let outline = [all - one, all - two];
    let mut best = (outline, 0);
    for (symmetry, images) in scene.symmetries.iter().enumerate().skip(1) {
        let first = image(outline[0], images);
        if first <= best.0[0] {
            best = best.min(([first, image(outline[1], images)], symmetry));
        }
    }
    best.1
}
