//! Gives each edge to one of its ends, by augmenting paths.
//!
//! If an edge cannot be placed, the vertices that it reaches are full, and own only edges among
//! themselves. They are then conceded to Maker with those edges, and own nothing from then on.

use positional_core::random::Fate;
use positional_core::{Budget, Limit};

use crate::Window;
use crate::percolation::clumps::{NOBODY, peel};

pub(crate) fn assign(
    window: &Window,
    is_terminal: &[bool],
    capacity: usize,
    budget: &Budget,
) -> Result<Vec<u32>, Limit> {
    // Peeling is quick, and alone can deal with the edges that are Maker's already.
    let mut owners = peel(window, is_terminal, capacity, budget)?;
    let unplaced: Vec<_> =
        window.slots().filter(|&(slot, fate)| fate.is_open() && owners[slot] == NOBODY).collect();
    let mut is_conceded = is_terminal.to_vec();
    for &(slot, _) in unplaced.iter().filter(|entry| entry.1 != Fate::Free) {
        window.ends(slot).into_iter().for_each(|end| is_conceded[end] = true);
    }
    let mut room = vec![capacity.min(64) as u8; is_terminal.len()];
    // For each vertex, the last search that reached it, and by which edge.
    let (mut marks, mut reached) = (vec![(0u32, 0usize); room.len()], Vec::new());
    for (search, &(slot, _)) in (1..).zip(&unplaced) {
        reached.clear();
        reached.extend(window.ends(slot).into_iter().filter(|&end| !is_conceded[end]));
        reached.iter().for_each(|&end| marks[end] = (search, slot));
        let mut next = 0;
        while let Some(&vertex) = reached.get(next).filter(|&&vertex| room[vertex] == 0) {
            next += 1;
            window.for_open(vertex, |other, edge| {
                if owners[edge] == vertex as u32 && !is_conceded[other] && marks[other].0 != search
                {
                    marks[other] = (search, edge);
                    reached.push(other);
                }
            });
        }
        if next > 256 || search % 4096 == 0 {
            budget.spend(next as u64)?;
        }
        let Some(&spare) = reached.get(next) else {
            for &vertex in &reached {
                is_conceded[vertex] = true;
                window.for_open(vertex, |_, edge| {
                    owners[edge] = if owners[edge] == vertex as u32 { NOBODY } else { owners[edge] }
                });
            }
            continue;
        };
        room[spare] -= 1;
        let mut taker = spare as u32;
        while taker != NOBODY {
            taker = std::mem::replace(&mut owners[marks[taker as usize].1], taker);
        }
    }
    Ok(owners)
}
