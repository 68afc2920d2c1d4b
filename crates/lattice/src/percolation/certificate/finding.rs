//! What a valid certificate shows.

use std::fmt;

use positional_core::Player;

use crate::{Bias, BlockTest, RandomBoard};

/// What a certificate proves: Breaker wins the game at this bias on this board, if Maker protects
/// its origin. It prints as the game.
#[derive(Clone, Debug)]
pub struct Confinement {
    pub(super) board: RandomBoard,
    pub(super) bias: Bias,
}

impl Confinement {
    /// The board.
    pub fn board(&self) -> &RandomBoard {
        &self.board
    }

    /// The bias.
    pub fn bias(&self) -> Bias {
        self.bias
    }
}

impl fmt::Display for Confinement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the percolation game at bias {} on {}", self.bias, self.board)
    }
}

/// What a certificate of any kind shows about the game at this bias on this board. It prints as the game.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(super) board: RandomBoard,
    pub(super) bias: Bias,
    pub(super) winner: Option<Player>,
    pub(super) is_from_every_vertex: bool,
    pub(super) test: Option<BlockTest>,
}

impl Finding {
    /// The board.
    pub fn board(&self) -> &RandomBoard {
        &self.board
    }

    /// The bias.
    pub fn bias(&self) -> Bias {
        self.bias
    }

    /// Who is proved to win if Maker protects the origin. A statistical test has no winner.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// Whether the winner is proved to be the same for every other vertex that Maker might choose.
    pub fn is_from_every_vertex(&self) -> bool {
        self.is_from_every_vertex
    }

    /// The statistical test, if that is what the certificate records.
    pub fn test(&self) -> Option<&BlockTest> {
        self.test.as_ref()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Confinement { board: self.board.clone(), bias: self.bias }.fmt(f)?;
        match (self.winner, self.is_from_every_vertex) {
            (_, true) => f.write_str(", wherever Maker starts"),
            (Some(_), false) => write!(f, ", if Maker's vertex is {:?}", self.board.centre()),
            (None, false) => Ok(()),
        }
    }
}
