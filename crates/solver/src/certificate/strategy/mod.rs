//! Certificates of the kind `strategy`: a graph of moves over the plain rules.
//!
//! `docs/strategy-format.md` defines the format. The checker uses the game's
//! rules and nothing else of the library.

mod check;
mod extract;

use serde::{Deserialize, Serialize};

use super::{aims, blocking};
pub(super) use check::replay;
pub use extract::certify;

const KIND: &str = "strategy";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    /// The moves since the start of the game.
    moves: Vec<u32>,
    /// A player's name, or `draw`.
    winner: String,
    /// In a scoring game, the payoff to player 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    payoff: Option<i32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Proof {
    /// Where the winner's strategy begins; in a draw, where each player's does.
    roots: Vec<u32>,
    nodes: Vec<Node>,
}

/// What one player does from some position on. Any number of positions may share a node.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum Node {
    /// The game is over.
    End,
    /// She claims this vertex, and goes on at this node.
    Claim(u32, u32),
    /// The opponent claims a vertex, which decides the next node. `to` is sorted by vertex.
    Answer { to: Vec<(u32, u32)>, otherwise: u32 },
    /// The opponent is to move, and the danger of his sets is too low for him to complete one.
    Potential,
    /// The same, for the sets that contain none of these pairs.
    Pairing(Vec<[u32; 2]>),
}
