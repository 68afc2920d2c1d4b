//! The flags that change a game's rules.

use positional_core::file::{Reading, Subject};
use positional_core::random::{Odds, Words};
use positional_core::{
    Board, Convention, Error, Player, PositionalGame, Restriction, Rules, Schedule, Stuck,
};
use positional_graphs::Connector;
use positional_lattice::{RandomBoard, Standard};
use positional_restricted::{Gravity, NextTo, NextToAny};

use super::arguments::number;
use crate::game::board::{AnyBoard, Positional};
use crate::game::swap::SwapRule;
use crate::game::{Kind, NamedGame};

/// Changes to a named game's default rules, in the words of the command's flags.
///
/// | name | value |
/// |---|---|
/// | `rules` | `strong`, `misere`, or any other [`Convention`], as it prints |
/// | `bias` | `M,B` |
/// | `boost`, `within` | a number |
/// | `first` | `maker`, `breaker`, `avoider`, `enforcer`, `black`, `white`, `left`, `right`, `1` or `2` |
/// | `draws-go-to` | a player, as for `first` |
/// | `schedule` | such as `1(2211)` |
/// | `stuck` | `end`, `skip` or `lose` |
/// | `restrict` | `connector`; or `gravity`, `next-to-any`, `next-to-last` or `next-to-own`; `:PLAYER` binds only that player |
/// | `read` | a [`Reading`] of the game's file, such as `heading,index` |
/// | `swap` | `pie` or `recolour` |
/// | `p`, or `alpha` and `beta`; `seed` | the probabilities of a random board, and its seed |
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RuleOptions {
    convention: Option<Convention>,
    bias: Option<(u32, u32)>,
    boost: Option<u32>,
    first: Option<String>,
    draw_winner: Option<String>,
    within: Option<u32>,
    schedule: Option<Schedule>,
    stuck: Option<Stuck>,
    restrictions: Vec<String>,
    pub(crate) swap: Option<SwapRule>,
    /// The values of p, α and β.
    chances: [Option<f64>; 3],
    seed: u64,
    pub(crate) reading: Reading,
    /// The reading as it was given.
    read: Option<String>,
    /// The options as they were given, for a certificate to repeat.
    pub(crate) given: Vec<(String, String)>,
}

impl RuleOptions {
    /// No change.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets an option. Each `restrict` adds to the earlier ones.
    ///
    /// # Errors
    /// If the name is unknown or the value malformed.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Error> {
        match name {
            // It is no rule, so journals do not record it.
            "read" => {
                let read = Some(value.to_owned());
                return Ok(RuleOptions { reading: value.parse()?, read, ..self });
            }
            "rules" => self.convention = Some(value.parse()?),
            "bias" => self.bias = Some(parse_bias(value)?),
            "boost" => self.boost = Some(number("boost", value)?),
            "first" => self.first = Some(value.to_owned()),
            "draws-go-to" => self.draw_winner = Some(value.to_owned()),
            "within" => self.within = Some(number("number of turns", value)?),
            "schedule" => self.schedule = Some(value.parse()?),
            "stuck" => self.stuck = Some(value.parse()?),
            "swap" => self.swap = Some(value.parse()?),
            "p" => self.chances[0] = Some(parse_chance("p", value)?),
            "alpha" => self.chances[1] = Some(parse_chance("alpha", value)?),
            "beta" => self.chances[2] = Some(parse_chance("beta", value)?),
            "seed" => self.seed = number("seed", value)?,
            "restrict" if self.restrictions.contains(&value.to_lowercase()) => {}
            "restrict" => self.restrictions.push(value.to_lowercase()),
            _ => return Err(Error::invalid("option", name, "there is no such rule option")),
        }
        self.given.push((name.to_owned(), value.to_owned()));
        Ok(self)
    }

    fn odds(&self) -> Result<Odds, Error> {
        match self.chances {
            [p, None, None] => Odds::keep(p.unwrap_or(1.0)),
            [None, alpha, beta] => Odds::deal(alpha.unwrap_or(0.0), beta.unwrap_or(0.0)),
            [Some(p), ..] => Err(Error::invalid("p", p, "it cannot stand beside alpha or beta")),
        }
    }

    /// The random board on the lattice of this name, and the options that are left to apply.
    pub(crate) fn on_lattice(&self, name: &str) -> Result<(RandomBoard, RuleOptions), Error> {
        Ok((
            RandomBoard::new(name.parse::<Standard>()?, self.odds()?, self.seed)?,
            RuleOptions { chances: [None; 3], ..self.clone() },
        ))
    }

    /// How a certificate or a journal states the game of this name under these options.
    pub(crate) fn subject(&self, name: String) -> Subject {
        Subject::Named(name, self.given.clone())
    }

    /// The same for a game that was read from `text`, in a file with this extension.
    pub(crate) fn subject_with_text(&self, name: &str, text: String, extension: &str) -> Subject {
        let mut options = self.given.clone();
        options.extend(self.read.clone().map(|read| ("read".to_owned(), read)));
        options.push(("extension".to_owned(), extension.to_owned()));
        options.push(("text".to_owned(), text));
        Subject::Named(name.to_owned(), options)
    }

    /// Whether they may add a rule that no game file can hold.
    pub(crate) fn adds_code(&self) -> bool {
        self.swap.is_some() || !self.restrictions.is_empty()
    }

    /// The game under these options, with the type of its board forgotten.
    pub(crate) fn apply<B>(&self, game: PositionalGame<B>) -> Result<NamedGame, Error>
    where
        B: Board + Clone + Into<AnyBoard>,
    {
        self.apply_erased(game.on_board(game.board().clone().into()))
    }

    fn apply_erased(&self, game: Positional) -> Result<NamedGame, Error> {
        let rules = self.changed(game.rules().clone())?;
        let mut game = game.with_rules(rules);
        if self.odds()? != Odds::FULL {
            // As in the first trial of a sweep.
            game = game.dealt(self.odds()?, &mut Words::new(self.seed, &[0]));
        }
        for text in &self.restrictions {
            game = restrict(game, text)?;
        }
        Ok(NamedGame::of(match self.swap {
            Some(rule) => Kind::Swapped(Box::new(rule.on(game)?), rule),
            None => Kind::Positional(Box::new(game)),
        }))
    }

    fn changed(&self, mut rules: Rules) -> Result<Rules, Error> {
        let convention = self.convention.unwrap_or(rules.convention());
        rules = rules.under(convention);
        if let Some((one, two)) = self.bias {
            rules = rules.bias(one, two)?;
        }
        if let Some(name) = &self.first {
            let starter = rules.parse_player(name)?;
            rules = rules.starter(starter);
        }
        if let Some(schedule) = &self.schedule {
            if self.bias.is_some() || self.first.is_some() {
                let reason = "it fixes every claim, so it cannot stand beside a bias or a starter";
                return Err(Error::invalid("schedule", schedule, reason));
            }
            rules = rules.schedule(schedule.clone());
        }
        // Who is called `first` is known only now.
        if let Some(name) = &self.draw_winner {
            let winner = rules.parse_player(name)?;
            rules = rules.draws_go_to(winner);
        }
        if let Some(extra) = self.boost {
            rules = rules.boost(extra);
        }
        if let Some(turns) = self.within {
            rules = rules.within(turns);
        }
        let plays_next_to = self.restrictions.iter().any(|name| name.starts_with("next-to"));
        if let Some(stuck) = self.stuck.or(plays_next_to.then_some(Stuck::Skip)) {
            rules = rules.when_stuck(stuck);
        }
        rules.check()?;
        if let Some(name) = self.draw_winner.as_ref().filter(|_| convention.is_scoring()) {
            let reason = "a scoring game has a score instead";
            return Err(Error::invalid("winner of draws", name, reason));
        }
        if convention.has_offers() && self.first.is_some() && rules.first_mover() == Player::CLIENT
        {
            let reason = "every round begins with Waiter's offer";
            return Err(Error::invalid("starter", "client", reason));
        }
        Ok(rules)
    }
}

pub(crate) fn parse_bias(text: &str) -> Result<(u32, u32), Error> {
    let parts = text.trim().trim_start_matches('(').trim_end_matches(')').split_once([',', ':']);
    let (one, two) = parts.ok_or_else(|| Error::invalid("bias", text, "write it as M,B"))?;
    Ok((number("bias", one)?, number("bias", two)?))
}

fn restrict(game: Positional, text: &str) -> Result<Positional, Error> {
    fn binding(
        game: Positional,
        restriction: impl Restriction + 'static,
        only: Option<Player>,
    ) -> Positional {
        match only {
            Some(player) => game.restrict(restriction.only(player)),
            None => game.restrict(restriction),
        }
    }
    let refusal = |reason| Error::invalid("restriction", text, reason);
    let (name, only) = match text.split_once(':') {
        Some((name, player)) => (name, Some(game.rules().parse_player(player)?)),
        None => (text, None),
    };
    if name == "connector" {
        return match game.board().graph().filter(|_| only.is_none()).map(Connector::new) {
            Some(connector) => Ok(game.restrict(connector)),
            None => Err(refusal("it binds Maker alone, in a game on a graph's edges")),
        };
    }
    let grid = game.board().listed(Player::One).and_then(|sets| sets.grid()).cloned();
    let grid = grid.ok_or_else(|| refusal("this board is not a grid"))?;
    match name {
        "gravity" => Ok(binding(game, Gravity::new(grid), only)),
        "next-to-any" => Ok(binding(game, NextToAny::new(grid), only)),
        "next-to-last" => Ok(binding(game, NextTo::last_claim(grid), only)),
        "next-to-own" => Ok(binding(game, NextTo::own_last_claim(grid), only)),
        _ => Err(refusal("choose gravity, next-to-any, next-to-last or next-to-own")),
    }
}

pub(crate) fn parse_chance(what: &'static str, text: &str) -> Result<f64, Error> {
    let chance = text.trim().parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or_else(|| Error::invalid(what, text, "a probability must be a number from 0 to 1"))
}
