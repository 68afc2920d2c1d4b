//! The lines of a checkpoint and of a round. `docs/long-solves.md` defines them.

use positional_core::internal::{JournalFormat, hash_all};
use positional_core::{Error, Player};
use serde::{Deserialize, Serialize};

pub(super) const CHECKPOINT: JournalFormat = JournalFormat { kind: "checkpoint", version: 1 };
pub(super) const ROUND: JournalFormat = JournalFormat { kind: "round", version: 1 };

/// An effort is written as its base-2 logarithm, in steps of 1 over this.
const EFFORT_STEPS: f32 = 16.0;
const LARGEST_POWER: f32 = 100.0;

/// What one search found.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    /// From the root.
    pub(super) moves: Vec<u32>,
    /// The question was whether player 1 gets at least this payoff.
    pub(super) asked: i32,
    /// The bounds on that payoff that were proved, and a move that gets the mover's.
    pub(super) payoff: [i32; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) best: Option<u32>,
    /// What a guide expects each player's proof to take.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) efforts: Option<[u16; 2]>,
    /// If the position is split, the moves to try first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) split: Option<Vec<u32>>,
    pub(super) nodes: u64,
    pub(super) sum: u64,
}

impl Record {
    /// It is below 2^53, which any reader of JSON keeps whole.
    pub(super) fn checksum(&self, identity: u64) -> u64 {
        let Record { moves, asked, payoff, best, efforts, split, nodes, sum: _ } = self;
        let mut words = vec![identity, *asked as u64, payoff[0] as u64, payoff[1] as u64, *nodes];
        let efforts = efforts.map(|efforts| efforts.map(u32::from));
        let lists = [
            Some(&moves[..]),
            Some(best.as_slice()),
            efforts.as_ref().map(|efforts| &efforts[..]),
            split.as_deref(),
        ];
        for list in lists {
            words.push(list.map_or(u64::MAX, |list| list.len() as u64));
            words.extend(list.unwrap_or_default().iter().copied().map(u64::from));
        }
        hash_all(words) as u64 >> 11
    }

    pub(super) fn check(&self, identity: u64) -> Result<(), Error> {
        if self.sum == self.checksum(identity) {
            return Ok(());
        }
        Err(Error::invalid(
            "checksum",
            self.sum,
            "the line is damaged: delete it, and its work is done again",
        ))
    }
}

pub(super) fn written(effort: f32) -> u16 {
    (effort.log2().clamp(0.0, LARGEST_POWER) * EFFORT_STEPS) as u16
}

pub(super) fn effort_of(written: u16) -> f32 {
    (f32::from(written) / EFFORT_STEPS).min(LARGEST_POWER).exp2()
}

/// A position of a round.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Job {
    pub(super) moves: Vec<u32>,
    pub(super) asked: i32,
    /// Whether the proof needs player 1 to get that payoff, or not to.
    pub(super) reached: bool,
    /// A guess at its cost, beside that of the others.
    pub(super) weight: u32,
    /// If it is settled already, the file name of the certificate that lacks its part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) part: Option<String>,
}

impl Job {
    pub(super) fn prover(&self) -> Player {
        if self.reached { Player::One } else { Player::Two }
    }
}
