//! Joins by Lehman's rigid parts, which hold two disjoint spanning trees.

use positional_core::random::Fate;
use positional_core::{Budget, Limit, Player};
use positional_graphs::rigid_parts;

use crate::Window;

/// Whether each block has one largest rigid part, and the two lie in one rigid part of the `pair`.
pub(super) fn are_joined(pair: &Window, budget: &Budget) -> Result<bool, Limit> {
    let (width, side) = (pair.sides[0], pair.sides[1]);
    let block_of = |vertex: u32| vertex as usize % width / side;
    let (mut held, mut free) = (Vec::new(), Vec::new());
    for (slot, fate) in pair.slots() {
        let ends = pair.ends(slot).map(|end| end as u32);
        match fate {
            Fate::Free => free.push(ends),
            Fate::Owned(Player::MAKER) => held.push(ends),
            _ => {}
        }
    }
    let is_within = |ends: &[u32; 2]| block_of(ends[0]) == block_of(ends[1]);
    let count = pair.vertex_count();
    let parts = rigid_parts(
        count,
        held.iter().copied().filter(is_within),
        free.iter().copied().filter(is_within),
        budget,
    )?;

    let mut sizes = vec![0u32; count];
    parts.iter().for_each(|&part| sizes[part as usize] += 1);
    let only_largest = |block: usize| {
        let names = (0..count as u32).filter(|&vertex| block_of(vertex) == block);
        let most = names.clone().map(|part| sizes[part as usize]).max()?;
        let mut largest = names.filter(|&part| sizes[part as usize] == most);
        largest.next().filter(|_| largest.next().is_none())
    };
    let (Some(left), Some(right)) = (only_largest(0), only_largest(1)) else { return Ok(false) };
    // A rigid part of a block is as good as a vertex.
    let held = held.into_iter().chain(parts.iter().zip(0..).map(|(&part, vertex)| [part, vertex]));
    let parts = rigid_parts(count, held, free.iter().copied(), budget)?;
    Ok(parts[left as usize] == parts[right as usize])
}
