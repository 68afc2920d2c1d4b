//! The command `verify`.

use std::fmt;

use positional_core::strategy::Random;
use positional_core::{Error, Game, Limit, Limits, Notation, Outcome, Player, Strategy};
use positional_solver::Aim;
use serde::{Serialize, Serializer};

use super::stand_in::StandIn;
use crate::game::strategy::{NamedStrategy, Played, is_avoiding, perfect};
use crate::game::{Kind, NamedGame, each_normal_play, only_for};
use crate::report::{Ending, Report, by_name, counted, move_list, or_stopped};

/// The answer of `positional verify`.
#[derive(Clone, Debug, Serialize)]
pub struct VerifyReport {
    holds: Option<bool>,
    player: &'static str,
    #[serde(serialize_with = "in_words")]
    aim: Aim,
    counterexample: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    assumptions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
    nodes: u64,
    #[serde(skip)]
    picture: Option<String>,
    #[serde(flatten)]
    stand_in: Option<StandIn>,
}

impl VerifyReport {
    /// Whether the strategy holds against every play, unless a limit left that unknown.
    pub fn holds(&self) -> Option<bool> {
        self.holds
    }

    /// The names of the further moves in a play that it loses.
    pub fn counterexample(&self) -> Option<&[String]> {
        self.counterexample.as_deref()
    }
}

impl NamedGame {
    /// Whether `strategy` keeps the named player, by default Breaker or player 2, from losing any play
    /// after `moves`. [`NamedStrategy::FiveStones`] must win, for player 1.
    ///
    /// # Errors
    /// If a move or the player is bad, or the strategy does not apply to the game.
    pub fn verify(
        &self,
        moves: &str,
        strategy: NamedStrategy,
        player: Option<&str>,
        limits: Limits,
    ) -> Result<VerifyReport, Error> {
        if let Kind::NormalPlay(any) = &self.kind {
            let player = player.map_or(Ok(Player::Two), |name| self.parse_player(name))?;
            return each_normal_play!(any, |game| in_normal_play(
                game, moves, strategy, player, limits
            ));
        }
        let asked = self.positional("verify")?;
        let asked_play = asked.position(moves)?;
        let game = &*strategy.view_of(asked);
        let play = game.position(moves)?;
        let player = match player {
            // A strong game that is taken as Maker–Breaker has two sets of names.
            Some(name) => self.parse_player(name).or_else(|_| game.rules().parse_player(name))?,
            None if strategy == NamedStrategy::Potential && is_avoiding(game.rules()) => {
                Player::One
            }
            None if strategy == NamedStrategy::FiveStones => Player::One,
            None => Player::Two,
        };
        let may_draw = game.rules().outcome_on_full_board() == Outcome::Draw
            && strategy != NamedStrategy::FiveStones;
        let aim = if may_draw { Aim::NotLose(player) } else { Aim::Win(player) };
        let blank = VerifyReport::blank(game, aim);
        let report = match or_stopped(Played::new(strategy, game, &play, player, limits.clone()))? {
            (Some(Some(played)), _) => blank.after(game, &play, played, limits),
            (Some(None), _) => Ok(VerifyReport {
                holds: Some(false),
                reason: Some("there is no pairing"),
                ..blank
            }),
            (None, stopped) => Ok(VerifyReport { stopped, ..blank }),
        }?;
        let blocks = report.holds == Some(true) && player == Player::BREAKER;
        let is_stand_in = game.rules().convention() != asked.rules().convention();
        let stand_in = StandIn::of(asked, &asked_play, blocks).filter(|_| is_stand_in);
        Ok(VerifyReport { stand_in, ..report })
    }
}

fn in_normal_play<G: Notation>(
    game: &G,
    moves: &str,
    strategy: NamedStrategy,
    player: Player,
    limits: Limits,
) -> Result<VerifyReport, Error> {
    let state = game.position(moves)?;
    let blank = VerifyReport::blank(game, Aim::Win(player));
    match strategy {
        NamedStrategy::Solver => blank.after(game, &state, perfect(game, &limits), limits),
        NamedStrategy::Random(seed) => blank.after(game, &state, Random::new(seed), limits),
        _ => Err(only_for("positional", &format!("strategy {strategy:?}").to_lowercase())),
    }
}

fn in_words<S: Serializer>(aim: &Aim, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(if matches!(aim, Aim::Win(_)) { "win" } else { "not lose" })
}

impl VerifyReport {
    fn blank(game: &impl Game, aim: Aim) -> Self {
        VerifyReport {
            holds: None,
            player: game.player_name(aim.player()),
            aim,
            counterexample: None,
            reason: None,
            assumptions: Vec::new(),
            stopped: None,
            nodes: 0,
            picture: None,
            stand_in: None,
        }
    }

    fn after<G: Notation>(
        self,
        game: &G,
        state: &G::State,
        strategy: impl Strategy<G>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let result = positional_solver::verify(game, state, self.aim, strategy, limits)?;
        let mut end = state.clone();
        for &choice in result.counterexample().unwrap_or_default() {
            game.play(&mut end, choice)?;
        }
        Ok(VerifyReport {
            holds: result.holds(),
            counterexample: result
                .counterexample()
                .map(|play| play.iter().map(|&choice| game.move_name(choice)).collect()),
            assumptions: result.assumptions().to_vec(),
            stopped: result.stopped(),
            nodes: result.nodes(),
            picture: result.counterexample().and_then(|_| game.picture(&end)),
            ..self
        })
    }
}

impl Report for VerifyReport {
    fn ending(&self) -> Ending {
        if self.holds == Some(false) {
            Ending::Failed
        } else {
            Ending::unless_stopped(self.stopped)
        }
    }
}

impl fmt::Display for VerifyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = self.player;
        let result = if matches!(self.aim, Aim::Win(_)) { "wins" } else { "never loses" };
        self.picture.iter().try_for_each(|picture| writeln!(f, "{picture}"))?;
        match (self.stopped, &self.counterexample, self.reason) {
            (Some(limit), ..) => write!(f, "Unknown: stopped by {limit}."),
            (_, Some(play), _) => {
                write!(f, "The strategy fails: {player} loses after the moves {}", move_list(play))
            }
            (_, _, Some(reason)) => write!(f, "The strategy fails: {reason}."),
            _ => write!(
                f,
                "The strategy holds: {player} {result} ({}).",
                counted(self.nodes, "node")
            ),
        }?;
        f.write_str(&StandIn::line(&self.stand_in))?;
        self.assumptions.iter().try_for_each(|assumption| write!(f, "\nAssumes that {assumption}."))
    }
}
