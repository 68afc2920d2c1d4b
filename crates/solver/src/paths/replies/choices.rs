//! Whether a player who gets one vertex of each pair must get a whole set.

use positional_core::Vertex;
use positional_core::internal::Effort;

/// Whether `given` and any choice of one vertex from each other pair hold one of the `sets`. It backtracks, on a set
/// with the fewest vertices to go. `None` if the effort runs out.
pub(super) fn every_choice_holds_a_set(
    sets: &[Vec<Vertex>],
    partners: &[Option<Vertex>],
    given: &[Vertex],
    effort: &mut Effort,
) -> Option<bool> {
    // Whether the player gets each vertex, once that is settled.
    let mut gets =
        Vec::from_iter(partners.iter().map(|partner| partner.is_none().then_some(false)));
    let settle = |gets: &mut [Option<bool>], vertex: Vertex, value: Option<bool>| {
        gets[vertex.index()] = value;
        if let Some(partner) = partners[vertex.index()] {
            gets[partner.index()] = value.map(|value| !value);
        }
    };
    given.iter().for_each(|&vertex| settle(&mut gets, vertex, Some(true)));
    let holds_pair = |set: &[Vertex]| {
        set.iter().any(|vertex| {
            partners[vertex.index()].is_some_and(|other| set.binary_search(&other).is_ok())
        })
    };
    let sets = Vec::from_iter(sets.iter().filter(|set| !holds_pair(set)));
    let size = sets.iter().map(|set| set.len()).sum();

    let mut branches = Vec::new();
    loop {
        effort.spend(size)?;
        let live =
            sets.iter().filter(|set| set.iter().all(|vertex| gets[vertex.index()] != Some(false)));
        let is_open = |vertex: &&Vertex| gets[vertex.index()].is_none();
        let Some(nearest) = live.min_by_key(|set| set.iter().filter(is_open).count()) else {
            return Some(false);
        };
        if let Some(&vertex) = nearest.iter().find(is_open) {
            settle(&mut gets, vertex, Some(false));
            branches.push(vertex);
            continue;
        }
        // A set is held. Go back to the last vertex that was kept from the player, and give it.
        while let Some(vertex) = branches.pop_if(|vertex| gets[vertex.index()] == Some(true)) {
            settle(&mut gets, vertex, None);
        }
        let Some(&vertex) = branches.last() else { return Some(true) };
        settle(&mut gets, vertex, Some(true));
    }
}
