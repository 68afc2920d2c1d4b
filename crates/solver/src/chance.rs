//! The exact chance of a player who cannot tell her moves apart.

use std::fmt;

use num_traits::{One, Zero};
use positional_core::internal::{Memo, Walk};
use positional_core::{Budget, Error, Game, KeyBuf, Limit, Limits, Outcome, Player};

/// An exact rational number. It prints as a reduced fraction, such as `5/9`.
pub type Probability = num_rational::BigRational;

type Look<'a, G> = dyn Fn(&<G as Game>::State, <G as Game>::Move) -> u64 + Sync + 'a;

/// A player who cannot tell some of her moves apart, and picks uniformly among those.
///
/// On each turn she sees the state. She chooses the best group of moves that look alike, and chance
/// picks the move within it. Her opponent sees everything, and makes her chance as small as he can.
/// A draw is no win.
///
/// ```
/// use positional_core::{Game, Limits, Player, PositionalGame, Rules, Vertex, boards};
/// use positional_solver::Guesser;
///
/// let game = PositionalGame::new(boards::progressions(5, 3)?, Rules::maker_breaker());
/// let blind = Guesser::new(&game, Player::MAKER);
/// assert_eq!(blind.chance(&game.start(), Limits::default())?.to_string(), "1/15");
/// let sighted = blind.telling_apart(|_, vertex: Vertex| vertex.index() as u64);
/// assert_eq!(sighted.chance(&game.start(), Limits::default())?.to_string(), "1");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[must_use]
pub struct Guesser<'a, G: Game> {
    game: &'a G,
    player: Player,
    look: Option<Box<Look<'a, G>>>,
    merges: bool,
}

impl<'a, G: Game> Guesser<'a, G> {
    /// `player`, to whom all her moves look alike.
    pub fn new(game: &'a G, player: Player) -> Self {
        Guesser { game, player, look: None, merges: true }
    }

    /// Lets her tell apart the moves to which `look` gives different numbers. That may break a
    /// symmetry of the game, so states are no longer merged: see [`Guesser::trusting_keys`].
    pub fn telling_apart(self, look: impl Fn(&G::State, G::Move) -> u64 + Sync + 'a) -> Self {
        Guesser { look: Some(Box::new(look)), merges: false, ..self }
    }

    /// Declares that in states with equal [keys](Game::key) the groups of moves lead to the same
    /// keys, as often each. Such states are then worked out once.
    pub fn trusting_keys(self) -> Self {
        Guesser { merges: true, ..self }
    }

    /// Her chance of winning from `state`.
    ///
    /// It follows all her moves, and his until one leaves her no chance. It runs on one thread, and
    /// no game is too deep for its stack.
    ///
    /// # Errors
    /// [`Error::Stopped`] at a limit, or a fault of the game. Too little memory only slows it down,
    /// unless a single play is too long to fit.
    pub fn chance(&self, state: &G::State, limits: Limits) -> Result<Probability, Error> {
        let budget = Budget::start(&limits);
        let room = |path_bytes| limits.memory().checked_sub(path_bytes).ok_or(Limit::Memory);
        let mut walk = Walk::new(self.game, state.clone());
        let mut memo = Memo::default();
        let mut path_bytes = 0;
        let mut path: Vec<Turn<G::Move>> = Vec::new();
        loop {
            budget.spend(1)?;
            let mut settled = match self.game.status(walk.state()).outcome() {
                Some(Outcome::Win(winner)) if winner == self.player => Some(Probability::one()),
                Some(_) => Some(Probability::zero()),
                None => {
                    let key = self.key(walk.state());
                    let known = key.as_ref().and_then(|key| memo.get(key)).cloned();
                    if known.is_none() {
                        let turn = self.open(&walk, key)?;
                        path_bytes += turn.bytes;
                        memo.shrink_to(room(path_bytes)?);
                        path.push(turn);
                    }
                    known
                }
            };
            while let Some(chance) = settled.take() {
                let Some(mut turn) = path.pop() else { return Ok(chance) };
                walk.up();
                path_bytes -= turn.bytes;
                settled = turn.record(chance);
                if settled.is_none() {
                    path_bytes += turn.bytes;
                    memo.shrink_to(room(path_bytes)?);
                    path.push(turn);
                } else if let (Some(key), Some(chance)) = (turn.key, &settled) {
                    // The numerator and the denominator each take a block, however short they are.
                    memo.cache(key, chance.clone(), digit_bytes(chance) + 32, room(path_bytes)?);
                }
                budget.spend(0)?;
            }
            if let Some(&(_, choice)) = path.last().and_then(|turn| turn.untried.last()) {
                walk.down(choice)?;
            }
        }
    }

    fn key(&self, state: &G::State) -> Option<KeyBuf> {
        let mut key = KeyBuf::new();
        (self.merges && self.game.key(state, &mut key)).then_some(key)
    }

    fn open(&self, walk: &Walk<'_, G>, key: Option<KeyBuf>) -> Result<Turn<G::Move>, Error> {
        let (mut moves, state) = (Vec::new(), walk.state());
        let guesser_moves = walk.moves(&mut moves)? == Some(self.player);
        if !guesser_moves {
            moves.sort_by_cached_key(|&choice| self.game.priority(state, choice));
        }
        let group = |(place, choice)| match &self.look {
            _ if !guesser_moves => (place, choice),
            Some(look) => (look(state, choice), choice),
            None => (0, choice),
        };
        let mut untried: Vec<_> = (0..).zip(moves).map(group).collect();
        untried.sort_by_key(|&(group, _)| group);
        let bytes = 2 * size_of::<Turn<G::Move>>()
            + size_of::<G::State>()
            + size_of_val(&untried[..])
            + key.as_ref().map_or(0, KeyBuf::footprint);
        let best = if guesser_moves { Probability::zero() } else { Probability::one() };
        Ok(Turn { key, guesser_moves, untried, sum: Probability::zero(), summed: 0, best, bytes })
    }
}

impl<G: Game> fmt::Debug for Guesser<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guesser").field("player", &self.player).finish_non_exhaustive()
    }
}

/// A state on the path. Each of the opponent's moves is a group of its own.
struct Turn<M> {
    key: Option<KeyBuf>,
    guesser_moves: bool,
    /// The moves by group. The last is the one being followed.
    untried: Vec<(u64, M)>,
    /// The chances after the moves of the present group so far.
    sum: Probability,
    summed: u64,
    /// The mean of the group that suits the mover best so far.
    best: Probability,
    bytes: usize,
}

impl<M> Turn<M> {
    /// Takes the chance after the last move, and gives the state's own once that is known.
    fn record(&mut self, chance: Probability) -> Option<Probability> {
        let (group, _) = self.untried.pop()?;
        self.bytes -= digit_bytes(&self.sum) + digit_bytes(&self.best);
        self.sum = if self.summed == 0 { chance } else { &self.sum + chance };
        self.summed += 1;
        if self.untried.last().is_none_or(|&(next, _)| next != group) {
            let mut mean = std::mem::take(&mut self.sum);
            if self.summed > 1 {
                mean /= Probability::from_integer(self.summed.into());
            }
            self.summed = 0;
            // Ratio's own comparison recurses on continued fractions, whose depth has no bound.
            let is_more = mean.numer() * self.best.denom() > self.best.numer() * mean.denom();
            if is_more == self.guesser_moves {
                self.best = mean;
            }
        }
        self.bytes += digit_bytes(&self.sum) + digit_bytes(&self.best);
        let is_ideal = if self.guesser_moves { self.best.is_one() } else { self.best.is_zero() };
        (is_ideal || self.untried.is_empty()).then(|| std::mem::take(&mut self.best))
    }
}

/// The heap memory that a chance takes. Its numerator is no longer than its denominator.
fn digit_bytes(chance: &Probability) -> usize {
    chance.denom().bits() as usize / 4
}
