//! All the rigid parts of a graph.

use positional_core::{Budget, Limit};

use crate::classes::Classes;
use crate::pebbles::Pebbles;

/// For each vertex, a vertex that names its rigid part: the largest set around it in which the `free` edges hold
/// two disjoint spanning trees, once the `held` edges are contracted.
///
/// # Errors
/// The limit that stopped it.
///
/// # Panics
/// If an end is no vertex.
pub fn rigid_parts(
    vertex_count: usize,
    held: impl Iterator<Item = [u32; 2]>,
    free: impl Iterator<Item = [u32; 2]> + Clone,
    budget: &Budget,
) -> Result<Vec<u32>, Limit> {
    let mut classes = Classes::new(vertex_count);
    for [one, other] in held {
        classes.join(one, other);
    }
    let mut pebbles = Pebbles::new(classes, vertex_count);
    let heed_limits =
        |index: usize| if index.is_multiple_of(256) { budget.spend(0) } else { Ok(()) };
    for (index, ends) in free.clone().enumerate() {
        heed_limits(index)?;
        pebbles.insert(ends);
    }
    // So far only the parts with an edge to spare have been contracted.
    for (index, ends) in free.enumerate() {
        heed_limits(index)?;
        let roots = ends.map(|end| pebbles.classes.root(end));
        pebbles.gather(roots, 3);
    }
    Ok((0..vertex_count as u32).map(|vertex| pebbles.classes.root(vertex)).collect())
}

#[cfg(test)]
mod tests {
    use positional_core::Limits;
    use positional_core::random::Words;

    use super::*;

    /// Whether the edges within `set` can be split in two, each of which connects it with the `held` ones.
    fn is_rigid(set: u32, held: &[[u32; 2]], free: &[[u32; 2]]) -> bool {
        let is_within = |ends: &[u32; 2]| ends.iter().all(|end| set >> end & 1 == 1);
        let free = Vec::from_iter(free.iter().copied().filter(is_within));
        let connects = |chosen: u32| {
            let mut classes = Classes::new(8);
            let edges =
                (0..free.len()).filter(|edge| chosen >> edge & 1 == 1).map(|edge| free[edge]);
            let edges = edges.chain(held.iter().copied().filter(is_within));
            edges.filter(|&[one, other]| classes.join(one, other)).count() as u32 + 1
                == set.count_ones()
        };
        (0..1 << free.len()).any(|chosen| connects(chosen) && connects(!chosen))
    }

    #[test]
    fn each_part_is_the_largest_set_with_two_trees() {
        let mut words = Words::new(1, &[]);
        let mut proper = 0;
        for _ in 0..400 {
            let count = 3 + words.below(4);
            let [held, free] = [words.below(3), words.below(2 * count)].map(|edges| {
                Vec::from_iter((0..edges).map(|_| [(); 2].map(|()| words.below(count) as u32)))
            });
            let parts = rigid_parts(
                count,
                held.iter().copied(),
                free.iter().copied(),
                &Budget::start(&Limits::default()),
            )
            .unwrap();
            let rigid =
                Vec::from_iter((1..1u32 << count).filter(|&set| is_rigid(set, &held, &free)));
            for vertex in 0..count {
                let part = (0..count)
                    .filter(|&other| parts[other] == parts[vertex])
                    .fold(0, |set, other| set | 1 << other);
                assert_eq!(
                    rigid.iter().filter(|&set| set >> vertex & 1 == 1).max(),
                    Some(&part),
                    "{held:?} {free:?}"
                );
                proper += usize::from((3..count as u32).contains(&part.count_ones()));
            }
        }
        assert!(proper > 100);
    }
}
