use std::fmt;
use std::time::Duration;

use positional_core::{Limit, Outcome, Player, Value};

use crate::search::scale::seen_by;

/// The path by which a position was solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The game was already over.
    Finished,
    /// The named theorem.
    Theorem(&'static str),
    /// A search with the named engine.
    Engine(&'static str),
    /// A search on the game's checked rules.
    General,
    /// The searches that a [`Checkpoint`](crate::Checkpoint) records, taken together.
    Checkpoint,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Method::Finished => f.write_str("the game is over"),
            Method::Theorem(name) => f.write_str(name),
            Method::Engine(name) => write!(f, "search with the {name} engine"),
            Method::General => f.write_str("search on the general path"),
            Method::Checkpoint => f.write_str("the searches in the checkpoint"),
        }
    }
}

/// The answer to a [`Query`](crate::Query). At a limit it holds what was proved until then.
///
/// It prints as a sentence: "Maker wins in 7 moves", "The game is a draw", or "Unknown: stopped by
/// the time limit".
#[derive(Clone, Debug)]
pub struct Solution<M> {
    pub(crate) names: [&'static str; 2],
    pub(crate) scorer: Player,
    pub(crate) mover: Option<Player>,
    pub(crate) value: Option<Value>,
    pub(crate) cannot_win: Option<Player>,
    pub(crate) score_bounds: Option<[i32; 2]>,
    pub(crate) best_move: Option<M>,
    pub(crate) moves: Vec<(M, Option<Value>)>,
    pub(crate) line: Vec<M>,
    pub(crate) method: Method,
    pub(crate) assumptions: Vec<String>,
    pub(crate) declined: Vec<String>,
    pub(crate) stopped: Option<Limit>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl<M: Copy> Solution<M> {
    /// The value, unless a limit left the outcome unknown.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// Who wins, unless a limit left that unknown.
    pub fn outcome(&self) -> Option<Outcome> {
        self.value.map(Value::outcome)
    }

    /// Whether `player` wins, unless a limit left the outcome unknown. A draw is no win.
    pub fn is_win_for(&self, player: Player) -> Option<bool> {
        self.outcome().map(|outcome| outcome == Outcome::Win(player))
    }

    /// The winner's name, such as `maker` or `second`; or `draw`; or `unknown`.
    pub fn winner_name(&self) -> &'static str {
        match self.outcome() {
            Some(Outcome::Win(winner)) => self.names[winner.index()],
            Some(Outcome::Draw) => "draw",
            None => "unknown",
        }
    }

    /// When the outcome is unknown, a player who was nevertheless proved not to win.
    pub fn cannot_win(&self) -> Option<Player> {
        self.cannot_win
    }

    /// In a scoring game, what is proved of the payoff to player 1. The bounds meet unless a limit was reached.
    pub fn score_bounds(&self) -> Option<[i32; 2]> {
        self.score_bounds
    }

    /// The player whose payoff is printed as the score: see [`Rules::scorer`](positional_core::Rules::scorer).
    /// In a game that is not positional it is player 1.
    pub fn scorer(&self) -> Player {
        self.scorer
    }

    /// The player to move, unless the game is over.
    pub fn mover(&self) -> Option<Player> {
        self.mover
    }

    /// A move that attains the value, if the value is known and the game goes on.
    pub fn best_move(&self) -> Option<M> {
        self.best_move
    }

    /// Each legal move with its value, if the query asked for them. A distance includes the move
    /// itself. A value is missing where a limit left it unknown.
    pub fn moves(&self) -> &[(M, Option<Value>)] {
        &self.moves
    }

    /// Those of [`Solution::moves`] that are known to win for the player to move.
    pub fn winning_moves(&self) -> impl Iterator<Item = M> + '_ {
        let wins = |value: Value| value.outcome().winner() == self.mover;
        self.moves.iter().filter(move |(_, value)| value.is_some_and(wins)).map(|entry| entry.0)
    }

    /// The principal line, if the query asked for it. A limit may cut it short.
    pub fn line(&self) -> &[M] {
        &self.line
    }

    /// The path taken.
    pub fn method(&self) -> Method {
        self.method
    }

    /// What the answer takes on trust: a restriction's declarations, and hashed keys.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// Why a faster path was not taken, and what to declare so that it would be. These are
    /// sentences for people, and their wording may change.
    pub fn declined(&self) -> &[String] {
        &self.declined
    }

    /// The limit that left some part of the query unanswered.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// The nodes visited, by all threads together.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The wall-clock time taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl<M> Solution<M> {
    /// "Maker", or "The first player".
    pub(crate) fn subject(&self, player: Player) -> String {
        let name = self.names[player.index()];
        if matches!(name, "first" | "second") {
            return format!("The {name} player");
        }
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

impl<M> fmt::Display for Solution<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(payoffs) = self.score_bounds {
            let (least, most) = seen_by(self.scorer, payoffs);
            return match self.stopped.filter(|_| least < most) {
                Some(limit) => {
                    write!(f, "Unknown: stopped by {limit}. The score is from {least} to {most}")
                }
                None => write!(f, "The score is {least}"),
            };
        }
        let Some(value) = self.value else {
            f.write_str("Unknown")?;
            if let Some(limit) = self.stopped {
                write!(f, ": stopped by {limit}")?;
            }
            let partial = self.cannot_win.map(|player| self.subject(player));
            return partial.map_or(Ok(()), |subject| write!(f, ". {subject} does not win"));
        };
        let Outcome::Win(winner) = value.outcome() else {
            return f.write_str("The game is a draw");
        };
        let subject = self.subject(winner);
        match value.distance() {
            _ if self.mover.is_none() => write!(f, "{subject} has won"),
            None => write!(f, "{subject} wins"),
            Some(1) => write!(f, "{subject} wins in 1 move"),
            Some(moves) => write!(f, "{subject} wins in {moves} moves"),
        }
    }
}
