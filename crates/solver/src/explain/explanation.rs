//! An explanation, and how it prints.

use std::fmt;

use positional_core::{Limit, Value, Vertex};
use serde::Serialize;

/// Why a position has its value, in the game's own names. It prints as indented text.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) result: String,
    pub(super) value: Option<Value>,
    pub(super) arguments: Vec<Argument>,
    pub(super) remarks: Vec<String>,
    pub(super) stopped: Option<Limit>,
}

/// One player's strategy.
#[derive(Clone, Debug, Serialize)]
pub struct Argument {
    pub(super) claim: String,
    pub(super) reason: Reason,
    #[serde(rename = "strategy")]
    pub(super) root: Case,
    pub(super) notes: Vec<String>,
    #[serde(skip)]
    pub(super) opening: Vec<Vertex>,
    #[serde(skip)]
    pub(super) pairs: Vec<[Vertex; 2]>,
    #[serde(skip)]
    pub(super) zones: Vec<(&'static str, Vec<Vertex>)>,
}

/// What the strategy does after some moves of the opponent's.
#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub(super) moves: String,
    pub(super) reply: String,
    pub(super) cases: Vec<Case>,
}

/// The kind of an [`Argument`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// No set is left that could lose the game.
    Spent,
    /// Each claim is answered within its pair.
    Pairing,
    /// Greedy play keeps the danger below 1.
    Potential,
    /// Each claim is answered with its image under a symmetry.
    Mirror,
    /// Each claim is answered with the vertex that it opens.
    FollowUp,
    /// Each move leaves the opponent one reply at most.
    Forcing,
    /// Virtual connections join the sides.
    Links,
    /// Two edge-disjoint trees mend each other.
    Trees,
    /// Too few edges run between the parts of a partition.
    Cut,
    /// A tree of cases.
    Tree,
}

impl Explanation {
    /// The value, unless a limit left it unknown.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// The value as a sentence.
    pub fn result(&self) -> &str {
        &self.result
    }

    /// The winner's strategy, or each player's for a draw or a score. One that is too large is left out.
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    /// What else there is to say: a theorem that applies, what is assumed, and what is left out.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The limit that cut it short.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }
}

impl Argument {
    /// What the strategy achieves, and by which kind of reason.
    pub fn heading(&self) -> String {
        format!("{}, {}", self.claim, self.reason)
    }

    /// Its kind.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The strategy from the position on.
    pub fn root(&self) -> &Case {
        &self.root
    }

    /// Why the rules in the cases work, and the symmetries that they name, as cycles.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// In a positional game, the moves until the opponent has a real choice.
    pub fn opening(&self) -> &[Vertex] {
        &self.opening
    }

    /// The pairs that the strategy keeps after those moves.
    pub fn pairs(&self) -> &[[Vertex; 2]] {
        &self.pairs
    }

    /// Other sets of vertices that it rests on, each with a name for a legend.
    pub fn zones(&self) -> &[(&'static str, Vec<Vertex>)] {
        &self.zones
    }
}

impl Case {
    /// The opponent's moves, or "anything else". It is empty at the root.
    pub fn moves(&self) -> &str {
        &self.moves
    }

    /// What the owner of the strategy does.
    pub fn reply(&self) -> &str {
        &self.reply
    }

    /// The cases of the opponent's next choice, unless the reply has settled the game.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        write!(f, "\n{:1$}{self}", "", 2 * depth)?;
        self.cases.iter().try_for_each(|case| case.write(f, depth + 1))
    }
}

/// One line, without the cases below it.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.moves.is_empty() {
            write!(f, "{}: ", self.moves)?;
        }
        write!(f, "{}{}", self.reply, if self.cases.is_empty() { "." } else { ":" })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::Spent => "as no dangerous set is left",
            Reason::Pairing => "by a pairing",
            Reason::Potential => "by a potential",
            Reason::Mirror => "by mirror play",
            Reason::FollowUp => "by follow-up",
            Reason::Forcing => "by a forcing sequence",
            Reason::Links => "by virtual connections",
            Reason::Trees => "by two edge-disjoint trees",
            Reason::Cut => "by a partition with too few edges",
            Reason::Tree => "by cases",
        })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.result)?;
        for argument in &self.arguments {
            write!(f, "\n\n{}:", argument.heading())?;
            argument.root.write(f, 1)?;
            argument.notes.iter().try_for_each(|note| write!(f, "\n  {note}"))?;
        }
        if !self.remarks.is_empty() {
            write!(f, "\n\n{}", self.remarks.join("\n"))?;
        }
        Ok(())
    }
}
