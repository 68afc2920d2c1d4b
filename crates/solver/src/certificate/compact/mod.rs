//! Certificates of the kind `compact`, which say what the engines knew.
//!
//! `docs/compact-format.md` defines the format, and proves each rule. The writer uses the checker's rules
//! to see what needs saying. The checker uses nothing of the writer or the search.

pub(super) mod check;
pub(crate) mod joined;
pub(super) mod write;

use positional_core::{Outcome, Player, Status, Value};
use serde::{Deserialize, Serialize};

use super::aims;
use crate::Aim;
pub use check::{Checked, check_game};
pub use write::prove;

pub(super) const KIND: &str = "compact";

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
    /// The moves that remain when the winner hurries and the loser delays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Proof {
    version: u32,
    /// One, unless the game's value follows from those of others, as under a swap rule.
    lemmas: Vec<Lemma>,
}

/// Version 1 has only the first eight rules, and no views.
const VERSION: u32 = 2;

/// The value of one position.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lemma {
    /// To player 1. Unless the game is played for a score, it is 1, 0 or −1.
    payoff: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    distance: Option<u32>,
    strategies: Vec<Strategy>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Strategy {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    view: Option<View>,
    /// Whether it reasons with the live sets, and whether with zones.
    sets: bool,
    zones: bool,
    /// The image of each cell, under each symmetry from number 1 on.
    symmetries: Vec<Vec<u32>>,
    /// Numbers of seven bits a byte, in Base64.
    steps: String,
}

/// A simpler game that a strategy is played in, in place of the real one.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum View {
    /// Breaker's race for a cut.
    Cuts,
    /// A few vertices, and tokens for the opponent's claims outside them.
    Window { vertices: Vec<u32>, tokens: u32 },
}

/// What one strategy must achieve.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub(crate) aim: Aim,
    /// A win must come within so many moves. Any other aim is met by lasting as long.
    pub(crate) within: Option<usize>,
}

impl Task {
    /// Those that prove `value`.
    fn all(value: Value) -> Vec<Task> {
        let within = value.distance();
        let mut tasks = Vec::from_iter(aims(value).into_iter().map(|aim| Task { aim, within }));
        if let (Some(winner), Some(1..)) = (value.outcome().winner(), within) {
            let aim = Aim::NotLose(winner.opponent());
            tasks.push(Task { aim, within: within.map(|moves| moves - 1) });
        }
        tasks
    }
}

fn payoff_of(value: Value) -> i32 {
    value.score().or(Status::over(value.outcome()).payoff(Player::One)).unwrap_or(0)
}

fn outcome_of(payoff: i32) -> Outcome {
    Status::Over(payoff).outcome().unwrap_or(Outcome::Draw)
}

/// How a position with the opponent to move is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Answers,
    Known,
    Spent,
    Blocking,
    Responses,
    Links,
    Lehman,
    Exchange,
    Sharing,
    Avoiding,
}

/// The number that opens the proof of such a position.
#[derive(Clone, Copy)]
struct Tag {
    /// Whether [`Rule::Known`] refers to the position later.
    is_remembered: bool,
    rule: Rule,
    /// Under which it is remembered or known. 0 is the identity.
    symmetry: usize,
}

impl Tag {
    fn number(self) -> u32 {
        u32::from(self.is_remembered) + 2 * self.rule as u32 + 32 * self.symmetry as u32
    }

    fn from_number(number: u32, version: u32) -> Option<Tag> {
        use Rule::*;
        let rules = [
            Answers, Known, Spent, Blocking, Responses, Links, Lehman, Exchange, Sharing, Avoiding,
        ];
        let places = if version == 1 { 8 } else { 16 };
        let rule = *rules.get(number as usize / 2 % places)?;
        Some(Tag { is_remembered: number % 2 == 1, rule, symmetry: number as usize / 2 / places })
    }
}

/// Runs `$run::<N>` with the least width that holds `$count` cells, or else with the greatest.
macro_rules! by_width {
    ($count:expr, $run:ident($($argument:expr),*)) => {
        match $count {
            ..=64 => $run::<1>($($argument),*),
            65..=128 => $run::<2>($($argument),*),
            129..=512 => $run::<8>($($argument),*),
            _ => $run::<64>($($argument),*),
        }
    };
}
pub(crate) use by_width;
