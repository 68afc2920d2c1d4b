//! Strategies, and matches between them.

use rand::{Rng, SeedableRng};

use crate::board::random::Words;
use crate::{Error, Game, KeyBuf, Outcome, Player, Status};

/// A way to choose moves, perhaps with a memory.
///
/// A closure from the game and the state to a move is a strategy. A type of its own can also hear
/// the moves, and give a key for its memory, with which verification merges plays.
///
/// ```
/// use positional_core::{Error, Game, Hypergraph, KeyBuf, Limits, Play, Player};
/// use positional_core::{PositionalGame, Rules, Strategy, Vertex};
/// use positional_solver::{Aim, verify};
///
/// /// Takes the partner of a vertex of Maker's: 0 and 1 are partners, 2 and 3, and so on.
/// #[derive(Clone)]
/// struct Partner;
///
/// impl Strategy<PositionalGame> for Partner {
///     fn choose(&mut self, game: &PositionalGame, play: &Play) -> Result<Vertex, Error> {
///         let moves = game.legal_moves(play)?;
///         let is_needed = |vertex: &&Vertex| play.owned(Player::MAKER).contains(Vertex::new(vertex.index() ^ 1));
///         Ok(*moves.iter().find(is_needed).unwrap_or(&moves[0]))
///     }
///
///     fn key(&self, _: &mut KeyBuf) -> bool {
///         true // It has no memory, so the empty key says it all.
///     }
/// }
///
/// let board = Hypergraph::new(6, [[0, 1, 2], [2, 3, 4], [0, 4, 5]])?;
/// let game = PositionalGame::new(board, Rules::maker_breaker());
/// let result = verify(&game, &game.start(), Aim::Win(Player::BREAKER), Partner, Limits::default())?;
/// assert_eq!(result.holds(), Some(true));
/// # Ok::<(), Error>(())
/// ```
pub trait Strategy<G: Game>: Clone {
    /// The move to make in an unfinished state.
    ///
    /// # Errors
    /// If the strategy cannot give one.
    fn choose(&mut self, game: &G, state: &G::State) -> Result<G::Move, Error>;

    /// Hears of each move, by either player, with the state after it.
    fn observe(&mut self, _game: &G, _state: &G::State, _choice: G::Move) {}

    /// Appends a key for its memory, or returns false if it has none to give. With equal keys, in
    /// states with equal keys, it must play alike from then on.
    fn key(&self, _key: &mut KeyBuf) -> bool {
        false
    }
}

impl<G: Game, F: FnMut(&G, &G::State) -> G::Move + Clone> Strategy<G> for F {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<G::Move, Error> {
        Ok(self(game, state))
    }
}

/// Declares that `strategy` looks at the position alone, and not at the order of the moves or at a
/// memory of its own. Verification can then merge plays that reach the same position.
///
/// ```
/// use positional_core::{Play, PositionalGame, strategy::memoryless};
///
/// let lowest = memoryless(|_: &PositionalGame, play: &Play| play.free().next().unwrap());
/// ```
pub fn memoryless<S>(strategy: S) -> Memoryless<S> {
    Memoryless(strategy)
}

/// See [`memoryless`].
#[derive(Clone, Debug)]
pub struct Memoryless<S>(S);

impl<G: Game, S: Strategy<G>> Strategy<G> for Memoryless<S> {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<G::Move, Error> {
        self.0.choose(game, state)
    }

    fn observe(&mut self, game: &G, state: &G::State, choice: G::Move) {
        self.0.observe(game, state, choice);
    }

    fn key(&self, _: &mut KeyBuf) -> bool {
        true
    }
}

/// Plays uniformly at random. The same seed gives the same moves in every release.
#[derive(Clone, Debug)]
pub struct Random(Words);

impl Random {
    /// The random player with this seed.
    pub fn new(seed: u64) -> Self {
        Random(Words::unlabelled(seed))
    }

    /// A random player who is seeded from your `generator`. A strategy gets cloned, so it keeps a
    /// generator of its own.
    pub fn from_rng(generator: &mut (impl Rng + ?Sized)) -> Self {
        Random(Words::from_rng(generator))
    }
}

impl<G: Game> Strategy<G> for Random {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<G::Move, Error> {
        let choice = self.0.pick(&game.legal_moves(state)?);
        choice.ok_or_else(|| Error::Contract("there is no legal move to choose".to_owned()))
    }
}

/// A game that was played to its end.
pub struct Match<G: Game> {
    moves: Vec<G::Move>,
    end: G::State,
    outcome: Outcome,
}

impl<G: Game> Match<G> {
    /// The moves, in order.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The final state.
    pub fn end(&self) -> &G::State {
        &self.end
    }

    /// Who won.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

impl<G: Game> std::fmt::Debug for Match<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Match({:?}, {:?})", self.moves, self.outcome)
    }
}

/// Plays `one`, for [`Player::One`], against `two`, from `state` to the end.
///
/// ```
/// use positional_core::strategy::{Random, play_match};
/// use positional_core::{Game, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// let played = play_match(&game, game.start(), Random::new(1), Random::new(2))?;
/// assert!(played.moves().len() >= 5);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If a strategy fails or chooses an illegal move. The error gives the moves that led there.
pub fn play_match<G: Game>(
    game: &G,
    mut state: G::State,
    mut one: impl Strategy<G>,
    mut two: impl Strategy<G>,
) -> Result<Match<G>, Error> {
    let mut moves = Vec::new();
    loop {
        let mover = match game.status(&state) {
            Status::Turn(mover) => mover,
            over => {
                let outcome = over.outcome().unwrap_or(Outcome::Draw);
                return Ok(Match { moves, end: state, outcome });
            }
        };
        let chosen = match mover {
            Player::One => one.choose(game, &state),
            Player::Two => two.choose(game, &state),
        };
        let choice = chosen.and_then(|choice| game.play(&mut state, choice).map(|()| choice));
        let choice = choice.map_err(|error| {
            let moves = crate::internal::describe_moves(game, &state, &moves);
            error.at(format!("the strategy of {} after {moves}", game.player_name(mover)))
        })?;
        one.observe(game, &state, choice);
        two.observe(game, &state, choice);
        moves.push(choice);
    }
}
