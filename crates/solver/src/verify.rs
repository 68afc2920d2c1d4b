//! Plays a strategy against every opposing play.

use std::fmt;

use positional_core::internal::{Memo, Walk, describe_moves};
use positional_core::{Budget, Error, Game, KeyBuf, Limit, Limits, Strategy};

use crate::Aim;

/// The nodes spent on looking for a shortest losing play, and again on shortening any other.
const SHORTENING_NODES: u64 = 50_000;
const UNBOUNDED: usize = usize::MAX;

/// Whether a strategy achieves its aim. It prints as a sentence.
#[derive(Clone, Debug)]
pub struct Verification<M> {
    counterexample: Option<Vec<M>>,
    /// The same play in words.
    described: Option<String>,
    stopped: Option<Limit>,
    assumptions: Vec<String>,
    nodes: u64,
}

impl<M> Verification<M> {
    /// Whether it does so against every play, unless a limit left that unknown.
    pub fn holds(&self) -> Option<bool> {
        self.stopped.is_none().then_some(self.counterexample.is_none())
    }

    /// Both players' moves in a play that it fails in, to the end of the game.
    pub fn counterexample(&self) -> Option<&[M]> {
        self.counterexample.as_deref()
    }

    /// The limit that left the answer unknown.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// The declarations that were trusted in merging plays.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// The moves that were played.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl<M: fmt::Debug> fmt::Display for Verification<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.described, self.stopped) {
            (Some(play), _) => write!(f, "The strategy fails in the play {play}"),
            (None, Some(limit)) => write!(f, "Unknown: stopped by {limit}"),
            (None, None) => f.write_str("The strategy holds against every play"),
        }
    }
}

/// Plays `strategy` from `state` against every opposing play, on one thread.
///
/// Plays are merged where both [`Game::key`] and [`Strategy::key`] allow it; a closure has no key
/// until it is declared [`memoryless`](positional_core::strategy::memoryless). The strategy is cloned
/// at each opposing move. In a small game a counterexample is a shortest one.
///
/// ```
/// use positional_core::{Game, Limits, Play, Player, PositionalGame, Rules, boards};
/// use positional_solver::{Aim, verify};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// let lowest = |_: &PositionalGame, play: &Play| play.free().next().unwrap();
/// let result = verify(&game, &game.start(), Aim::NotLose(Player::Two), lowest, Limits::seconds(10))?;
/// assert_eq!(result.counterexample().map(<[_]>::len), Some(5));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the game is faulty, or the strategy fails or makes an illegal move. The error then gives the
/// moves that led there. A limit is no error, be it one of `limits` or the strategy's own.
pub fn verify<G: Game, S: Strategy<G>>(
    game: &G,
    state: &G::State,
    aim: Aim,
    strategy: S,
    limits: Limits,
) -> Result<Verification<G::Move>, Error> {
    let budget = Budget::start(&limits);
    let mut trial = Trial { game, state, aim, strategy, budget: &budget, has_merged: false };
    let (counterexample, stopped) = match trial.run() {
        Ok(counterexample) => (counterexample, None),
        Err(Error::Stopped(limit)) => (None, Some(limit)),
        Err(fault) => return Err(fault),
    };
    let is_trusting = trial.has_merged && counterexample.is_none();
    let assumptions = if is_trusting { game.assumptions() } else { Vec::new() };
    let described = counterexample.as_ref().map(|moves| {
        let mut end = state.clone();
        let played = moves.iter().try_for_each(|&choice| game.play(&mut end, choice));
        played.map(|()| describe_moves(game, &end, moves))
    });
    let described = described.transpose()?;
    Ok(Verification { counterexample, described, stopped, assumptions, nodes: budget.nodes() })
}

struct Trial<'a, G: Game, S> {
    game: &'a G,
    state: &'a G::State,
    aim: Aim,
    strategy: S,
    budget: &'a Budget,
    has_merged: bool,
}

/// What a pass over the plays of some length found.
enum Pass<M> {
    Holds,
    Fails(Vec<M>),
    /// None of them fails, but there are longer ones.
    TooShort,
    OutOfNodes,
}

/// A position in which the opponent chooses.
struct Fork<M, S> {
    depth: usize,
    strategy: S,
    untried: Vec<M>,
}

impl<G: Game, S: Strategy<G>> Trial<'_, G, S> {
    fn run(&mut self) -> Result<Option<Vec<G::Move>>, Error> {
        let mut length = 0;
        let mut play = loop {
            match self
                .pass(length, if length == UNBOUNDED { u64::MAX } else { SHORTENING_NODES })?
            {
                Pass::Holds => return Ok(None),
                Pass::Fails(play) if length == UNBOUNDED => break play,
                Pass::Fails(play) => return Ok(Some(play)),
                Pass::TooShort => length += 1,
                Pass::OutOfNodes => length = UNBOUNDED,
            }
        };
        let last_node = self.budget.nodes() + SHORTENING_NODES;
        while let Some(Ok(Pass::Fails(shorter))) =
            play.len().checked_sub(1).map(|length| self.pass(length, last_node))
        {
            play = shorter;
        }
        Ok(Some(play))
    }

    fn pass(&mut self, length: usize, last_node: u64) -> Result<Pass<G::Move>, Error> {
        let (game, mut strategy) = (self.game, self.strategy.clone());
        let mut walk = Walk::new(game, self.state.clone());
        let (mut play, mut forks) = (Vec::new(), Vec::<Fork<_, S>>::new());
        let (mut seen, mut is_cut) = (Seen::new(self.budget.limits().memory() / 2), false);
        let mut untried_count = 0;
        loop {
            let status = game.status(walk.state());
            let mut next = None;
            match status.mover() {
                None if self.aim.is_met_by(status) => {}
                None => return Ok(Pass::Fails(play)),
                Some(_) if play.len() == length => is_cut = true,
                Some(mover) if mover == self.aim.player() => {
                    let chosen = strategy.choose(game, walk.state());
                    let made = chosen.and_then(|choice| walk.down(choice).map(|()| choice));
                    next = Some(made.map_err(|error| match error {
                        Error::Stopped(_) => error,
                        _ => error.at(format!(
                            "the strategy of {} after {}",
                            game.player_name(mover),
                            describe_moves(game, walk.state(), &play)
                        )),
                    })?);
                }
                Some(_)
                    if seen.has(
                        game,
                        walk.state(),
                        &strategy,
                        length.saturating_sub(play.len()).min(1 << 24),
                    ) =>
                {
                    self.has_merged = true;
                }
                Some(_) => {
                    let mut untried = Vec::new();
                    walk.moves(&mut untried)?;
                    untried.reverse();
                    untried.sort_by_cached_key(|&choice| game.priority(walk.state(), choice));
                    untried_count += untried.len();
                    if untried_count * size_of::<G::Move>()
                        > self.budget.limits().memory() / 2 + (1 << 20)
                    {
                        return Err(Limit::Memory.into());
                    }
                    forks.push(Fork { depth: play.len(), strategy: strategy.clone(), untried });
                }
            }
            let choice = loop {
                if let Some(choice) = next {
                    break choice;
                }
                let Some(fork) = forks.last_mut() else {
                    return Ok(if is_cut { Pass::TooShort } else { Pass::Holds });
                };
                next = fork.untried.pop();
                if let Some(choice) = next {
                    untried_count -= 1;
                    play.drain(fork.depth..).for_each(|_| walk.up());
                    strategy.clone_from(&fork.strategy);
                    walk.down(choice)?;
                } else {
                    forks.pop();
                }
            };
            strategy.observe(game, walk.state(), choice);
            play.push(choice);
            self.budget.spend(1)?;
            if self.budget.nodes() >= last_node {
                return Ok(Pass::OutOfNodes);
            }
        }
    }
}

/// The positions met so far, each with the most moves that were left for it. A pass ends at its
/// first failure, so none of them leads to one.
struct Seen {
    positions: Memo<usize>,
    memories: Memo<u64>,
    room: usize,
}

impl Seen {
    fn new(room: usize) -> Self {
        Seen { positions: Memo::default(), memories: Memo::default(), room }
    }

    /// Records the position, while there is room.
    fn has<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        strategy: &impl Strategy<G>,
        moves_left: usize,
    ) -> bool {
        let mut memory = KeyBuf::new();
        if !strategy.key(&mut memory) {
            return false;
        }
        // Two keys of any lengths would run together, so the memory goes by a number.
        let Ok(number) = self.number_of(memory) else { return false };
        let mut key = KeyBuf::new();
        key.push(number);
        if !game.key(state, &mut key) {
            return false;
        }
        if let Some(earlier) = self.positions.get_mut(&key) {
            return std::mem::replace(earlier, moves_left.max(*earlier)) >= moves_left;
        }
        let room = self.room.saturating_sub(self.memories.bytes());
        _ = self.positions.insert(key, moves_left, 0, room);
        false
    }

    fn number_of(&mut self, memory: KeyBuf) -> Result<u64, Limit> {
        if let Some(&number) = self.memories.get(&memory) {
            return Ok(number);
        }
        let number = self.memories.entries().len() as u64;
        let room = self.room.saturating_sub(self.positions.bytes());
        self.memories.insert(memory, number, 0, room)?;
        Ok(number)
    }
}
