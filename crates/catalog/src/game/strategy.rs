//! Strategies for positional games, by name.

use std::borrow::Cow;
use std::str::FromStr;

use positional_core::strategy::Random;
use positional_core::{
    Board, Budget, Convention, Error, Game, Goal, KeyBuf, Limits, Play, Player, Rules, Strategy,
    Vertex,
};
use positional_graphs::Lehman;
use positional_potential::{Avoidance, BoardSets, Enforcement, Greedy, Reply, find_pairing};
use positional_solver::{Perfect, Solver};

use super::board::{AnyBoard, Positional};
use positional_restricted::FiveStones;

/// A strategy for a positional game. As text: `potential`, `pairing`, `lehman`, `five-stones`, `solver`, or `random[:SEED]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NamedStrategy {
    /// Greedy play on the potential.
    Potential,
    /// Answers within the pairs of a pairing.
    Pairing,
    /// Perfect play in a switching or connectivity game, by Lehman's theorem.
    Lehman,
    /// Perfect play.
    Solver,
    /// Random play with this seed.
    Random(u64),
    /// The first player's win in Connect-Tac-Toe on 3^d.
    FiveStones,
}

impl NamedStrategy {
    /// The game in which it plays.
    pub(crate) fn view_of(self, game: &Positional) -> Cow<'_, Positional> {
        match self {
            NamedStrategy::Potential | NamedStrategy::Pairing => as_maker_breaker(game),
            _ => Cow::Borrowed(game),
        }
    }
}

/// In a strong game, potentials and pairings ask whether player 2 can block all of player 1's sets,
/// which is the Maker–Breaker game.
pub(crate) fn as_maker_breaker(game: &Positional) -> Cow<'_, Positional> {
    if game.rules().convention() != Convention::Strong {
        return Cow::Borrowed(game);
    }
    Cow::Owned(game.clone().with_rules(game.rules().clone().under(Convention::MakerBreaker)))
}

/// Whether the game's potential is Client's or Avoider's.
pub(crate) fn is_avoiding(rules: &Rules) -> bool {
    rules.convention().has_offers()
        || matches!(
            rules.convention(),
            Convention::AvoiderEnforcer | Convention::AvoiderEnforcerMonotone
        )
}

/// Client's or Avoider's potential.
pub(crate) fn avoidance(game: &Positional, play: &Play) -> Result<Avoidance, Error> {
    match game
        .board()
        .cuts(Player::One)
        .filter(|_| game.rules().convention() == Convention::ClientWaiter)
    {
        Some(cuts) => Avoidance::on(&cuts, game, play),
        None => Avoidance::new(game, play),
    }
}

/// Waiter's or Enforcer's potential: one whose criterion holds, if there is a choice.
pub(crate) fn enforcement(game: &Positional, play: &Play) -> Result<Enforcement, Error> {
    let holds = |enforcement: &Enforcement| {
        enforcement.criterion(play).is_ok_and(|criterion| criterion.holds())
    };
    match Enforcement::new(game, play) {
        Ok(own) if holds(&own) => Ok(own),
        Ok(own) => Ok(Enforcement::by_cuts(game, play).ok().filter(holds).unwrap_or(own)),
        Err(error) => Enforcement::by_cuts(game, play).or(Err(error)),
    }
}

/// The solver as a strategy, with half of the memory.
pub(crate) fn perfect<'g, G: Game>(game: &'g G, limits: &Limits) -> Perfect<'g, G> {
    Solver::new(game, limits.clone().with_memory(limits.memory() / 2)).into_strategy(Goal::Outcome)
}

impl FromStr for NamedStrategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase();
        let seed = name.strip_prefix("random:").and_then(|seed| seed.parse().ok());
        let choices = "choose potential, pairing, lehman, five-stones, solver or random[:SEED]";
        let unknown = || Error::invalid("strategy", text, choices);
        match &*name {
            "potential" | "greedy" => Ok(NamedStrategy::Potential),
            "pairing" => Ok(NamedStrategy::Pairing),
            "lehman" => Ok(NamedStrategy::Lehman),
            "five-stones" => Ok(NamedStrategy::FiveStones),
            "solver" => Ok(NamedStrategy::Solver),
            "random" => Ok(NamedStrategy::Random(0)),
            _ => seed.map(NamedStrategy::Random).ok_or_else(unknown),
        }
    }
}

/// A named strategy, made for one game.
#[derive(Clone)]
pub(crate) enum Played<'g> {
    Greedy(Box<Greedy>),
    Counting(Greedy<BoardSets>),
    Avoidance(Avoidance),
    Enforcement(Enforcement),
    Pairing(Reply),
    Lehman(Lehman),
    FiveStones(FiveStones),
    Perfect(Perfect<'g, Positional>),
    Random(Box<Random>),
}

impl<'g> Played<'g> {
    /// `None` if there is no pairing to play.
    pub(crate) fn new(
        name: NamedStrategy,
        game: &'g Positional,
        play: &Play,
        player: Player,
        limits: Limits,
    ) -> Result<Option<Self>, Error> {
        let refusal = |reason| Error::invalid("player", game.rules().player_name(player), reason);
        Ok(Some(match name {
            NamedStrategy::Potential if is_avoiding(game.rules()) => match player {
                Player::One => Played::Avoidance(avoidance(game, play)?),
                Player::Two => Played::Enforcement(enforcement(game, play)?),
            },
            NamedStrategy::Potential => match Greedy::new(game, play) {
                Ok(greedy) => Played::Greedy(Box::new(greedy)),
                Err(_) => Played::Counting(Greedy::on(BoardSets::of(game)?, game, play)?),
            },
            NamedStrategy::Random(seed) => Played::Random(Box::new(Random::new(seed))),
            NamedStrategy::Lehman => {
                // Its hypotheses are checked even if the player never comes to move.
                if !play.is_over() {
                    Lehman.choose(game, play)?;
                }
                Played::Lehman(Lehman)
            }
            NamedStrategy::FiveStones => {
                let AnyBoard::ConnectTacToe(cube) = game.board() else {
                    return Err(Error::invalid(
                        "strategy",
                        "five-stones",
                        "it needs connect-tac-toe:3^D",
                    ));
                };
                if player == Player::Two {
                    return Err(refusal("five-stones is a strategy for the first player"));
                }
                let game = game.on_board(cube.clone());
                let strategy = FiveStones::new(&game)?;
                let verdict = game.decide(play, Goal::Outcome, &Budget::start(&limits));
                if verdict.is_none() && !play.is_over() {
                    return Err(Error::invalid(
                        "strategy",
                        "five-stones",
                        "the first player's moves so far are not its own",
                    ));
                }
                Played::FiveStones(strategy)
            }
            NamedStrategy::Solver => Played::Perfect(perfect(game, &limits)),
            NamedStrategy::Pairing if player == Player::MAKER => {
                return Err(refusal("a pairing is a strategy for Breaker"));
            }
            NamedStrategy::Pairing => match find_pairing(game, play, limits)? {
                Some(pairing) => Played::Pairing(pairing.strategy()),
                None => return Ok(None),
            },
        }))
    }
}

macro_rules! each {
    ($played:expr, |$strategy:ident| $call:expr) => {
        match $played {
            Played::Greedy($strategy) => $call,
            Played::Counting($strategy) => $call,
            Played::Avoidance($strategy) => $call,
            Played::Enforcement($strategy) => $call,
            Played::Pairing($strategy) => $call,
            Played::Lehman($strategy) => $call,
            Played::FiveStones($strategy) => $call,
            Played::Perfect($strategy) => $call,
            Played::Random($strategy) => $call,
        }
    };
}

impl Strategy<Positional> for Played<'_> {
    fn choose(&mut self, game: &Positional, play: &Play) -> Result<Vertex, Error> {
        each!(self, |strategy| strategy.choose(game, play))
    }

    fn observe(&mut self, game: &Positional, play: &Play, choice: Vertex) {
        each!(self, |strategy| strategy.observe(game, play, choice));
    }

    /// The others go by the position alone.
    fn key(&self, _: &mut KeyBuf) -> bool {
        !matches!(self, Played::Random(_) | Played::FiveStones(_))
    }
}
