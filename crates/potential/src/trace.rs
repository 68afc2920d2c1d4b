//! The danger along a play.

use positional_core::{Board, Error, Game, Play, Player, PositionalGame, Vertex};

use crate::{BoardSets, Family, Lambda, Potentials};

/// The [danger](crate::danger()) at the start of a play, and after each move.
///
/// ```
/// use positional_core::{Notation, PositionalGame, Rules, boards};
/// use positional_potential::Trace;
///
/// let game = PositionalGame::new(boards::mnk(3, 3, 3)?, Rules::maker_breaker());
/// let trace = Trace::new(&game, &game.position("b2 a1")?)?;
/// assert_eq!(trace.dangers(), [1.0, 1.5, 1.0]);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    lambda: f64,
    moves: Vec<(Player, Vertex)>,
    dangers: Vec<f64>,
}

impl Trace {
    /// The trace of `play`, at the game's [usual λ](Lambda::of). On listed sets it costs as much as greedy play.
    ///
    /// # Errors
    /// Unless the board lists or counts its sets, the turns follow a bias, and the play is the game's.
    pub fn new<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Self, Error> {
        Trace::with_lambda(game, play, Lambda::of(game.rules())?)
    }

    /// The same at any λ, and under any order of turns.
    ///
    /// # Errors
    /// Unless the board lists or counts its sets, and the play is the game's.
    pub fn with_lambda<B: Board>(
        game: &PositionalGame<B>,
        play: &Play,
        lambda: Lambda,
    ) -> Result<Self, Error> {
        let (mut sets, mut replay) = (BoardSets::of(game)?, game.start());
        let mut potentials =
            sets.listed().map(|sets| Potentials::on(sets, &replay, lambda)).transpose()?;
        let mut danger = |play: &Play| match &mut potentials {
            Some(potentials) => {
                potentials.observe(play);
                potentials.at(play).map(|now| now.danger())
            }
            None => sets.census(play).map(|census| census.weight(lambda.value())),
        };
        let mut trace =
            Trace { lambda: lambda.value(), moves: Vec::new(), dangers: vec![danger(&replay)?] };
        for choice in play.moves() {
            trace.moves.push((replay.mover(), choice));
            game.play(&mut replay, choice)?;
            trace.dangers.push(danger(&replay)?);
        }
        Ok(trace)
    }

    /// λ, rounded.
    pub fn lambda(&self) -> f64 {
        self.lambda
    }

    /// Each move, with the player who made it.
    pub fn moves(&self) -> &[(Player, Vertex)] {
        &self.moves
    }

    /// The danger after so many moves, from 0. It is rounded.
    pub fn dangers(&self) -> &[f64] {
        &self.dangers
    }
}
