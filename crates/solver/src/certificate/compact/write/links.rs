//! Keeps a proof by links small, on a board with sides to join.

use positional_core::internal::{Bits, Threat};
use positional_core::{Error, Vertex};

use super::super::check::scene::Scene;
use super::advisor::Advice;

/// A move that leaves more replies than this is compared with the others. So many of those are searched, for so many nodes each.
const FEW_REPLIES: usize = 2;
const RIVALS: usize = 4;
const RIVAL_NODES: u64 = 100;

pub(super) fn threats<const N: usize>(scene: &Scene<'_, N>) -> Vec<Threat> {
    scene.network().map_or(Vec::new(), |(network, at)| network.threats(at.play, scene.owner()))
}

/// Two vertices that serve the owner alike, so that the opponent may as well be given one for the other.
pub(crate) fn twins<const N: usize>(scene: &Scene<'_, N>) -> Option<[u32; 2]> {
    let (groups, course) = (scene.groups().ok()?, scene.course.as_ref()?);
    let mut reaches = Vec::new();
    for vertex in scene.position.moves().ok()? {
        let (cells, sides) = groups.reach(vertex).ok()?;
        let cell = Bits::of(course.cell(vertex)?);
        let is_twin = |&&(_, other, (others, other_sides)): &&(u32, Bits<N>, (Bits<N>, u32))| {
            sides == other_sides && cells - cell - other == others - cell - other
        };
        if let Some(&(twin, ..)) = reaches.iter().find(is_twin) {
            return Some([twin, vertex]);
        }
        reaches.push((vertex, cell, (cells, sides)));
    }
    None
}

/// Puts first the opponent's moves that the engine would try first.
pub(crate) fn sort_by_current<const N: usize>(scene: &Scene<'_, N>, moves: &mut [u32]) {
    let weights = scene.network().map_or(Vec::new(), |(network, at)| network.weights(at.play));
    let weight = |number: &u32| weights.get(*number as usize).copied().unwrap_or(0.0);
    moves.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
}

/// `winning`, or another winning move that leaves the opponent far fewer replies. The engine also knows
/// of dead cells, so its own move may make no threat that links can show.
pub(super) fn most_pressing<const N: usize>(
    scene: &mut Scene<'_, N>,
    winning: u32,
    moves: Vec<u32>,
    advisor: &mut dyn Advice,
) -> Result<u32, Error> {
    let bar = replies_to(scene, winning)?;
    let mut ranked = Vec::new();
    for number in moves.into_iter().filter(|_| bar > FEW_REPLIES) {
        ranked.push((replies_to(scene, number)?, number));
    }
    ranked.retain(|&(replies, _)| 2 * replies < bar);
    ranked.sort_unstable();
    for (replies, number) in ranked.into_iter().take(RIVALS) {
        let path = [&scene.path[..], &[number]].concat();
        if replies == 0 || advisor.is_won(&path, scene.owner(), RIVAL_NODES)? {
            return Ok(number);
        }
    }
    Ok(winning)
}

/// How many replies to the move `number` meet all the threats that it makes.
fn replies_to<const N: usize>(scene: &mut Scene<'_, N>, number: u32) -> Result<usize, Error> {
    let depth = scene.path.len();
    scene.play(number)?;
    while let Some([spare, own]) = twins(scene) {
        scene.play(spare)?;
        if scene.mover().is_ok() {
            scene.play(own)?;
        }
    }
    let mut replies = scene.position.moves()?;
    for Threat { hub, carrier, .. } in if replies.is_empty() { Vec::new() } else { threats(scene) }
    {
        replies.retain(|&reply| {
            carrier.contains(&hub) && carrier.contains(&Vertex::new(reply as usize))
        });
    }
    let count = if scene.mover() == Err(false) { usize::MAX / 2 } else { replies.len() };
    while scene.path.len() > depth {
        scene.undo();
    }
    Ok(count)
}
