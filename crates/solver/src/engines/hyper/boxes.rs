//! The box game: the attacker's sets are disjoint, and the defender has none.
//!
//! The defender can do no better than to kill a smallest box. If the attacker means to win after he
//! has killed d, she needs only the d + 1 smallest. Claiming in a largest of them keeps them level,
//! so that the kills cost her the least. What is left is to try each d.

use std::collections::BTreeMap;

use positional_core::{Budget, Limit, Player, Vertex};

use super::Decision;

pub(super) fn decide(
    sets: &[&[Vertex]],
    attacker: Player,
    claims: &[Player],
    budget: &Budget,
) -> Result<Decision, Limit> {
    let mut boxes = sets.to_vec();
    boxes.sort_by_key(|set| set.len());
    let (mut sizes, mut total) = (BTreeMap::new(), 0);
    let (mut kills, mut made, mut taken) = (0, 0, 0);
    for turn in claims.chunk_by(|a, b| a == b) {
        if turn[0] != attacker {
            kills += turn.len();
            continue;
        }
        made += turn.len();
        let Some(joining) = boxes.get(taken..=kills) else { break };
        for set in joining {
            *sizes.entry(set.len()).or_insert(0) += 1;
            total += set.len();
        }
        taken = kills + 1;
        budget.spend(1)?;
        // She has to claim all but the killed part of each box, which is at most the second largest.
        let may_suffice = total <= made + kills * boxes[kills.saturating_sub(1)].len();
        if may_suffice && levelling_wins(sizes.clone(), attacker, &claims[..made + kills]) {
            return Ok((true, Some(boxes[kills][0])));
        }
    }
    Ok((false, boxes.first().map(|smallest| smallest[0])))
}

/// `sizes` counts the boxes by the vertices that they lack.
fn levelling_wins(mut sizes: BTreeMap<usize, usize>, attacker: Player, claims: &[Player]) -> bool {
    for &mover in claims {
        let Some(mut entry) =
            (if mover == attacker { sizes.last_entry() } else { sizes.first_entry() })
        else {
            break;
        };
        let size = *entry.key();
        *entry.get_mut() -= 1;
        if *entry.get() == 0 {
            entry.remove();
        }
        match mover == attacker {
            true if size == 1 => return true,
            true => *sizes.entry(size - 1).or_insert(0) += 1,
            false => {}
        }
    }
    false
}
