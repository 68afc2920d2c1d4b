//! Who claims when, and what a winning set means.

pub(crate) mod convention;
pub(crate) mod player;
pub(crate) mod schedule;

use std::fmt;

use crate::{Convention, Error, Outcome, Player, Schedule, Stuck, Turn};

/// A convention, an order of turns, and what a stuck player does.
///
/// By default the players claim one vertex each in turn, [`Player::One`] first. A game ends on the
/// claim that completes a set, even in mid-turn. A turn that finds too few free vertices takes
/// what is left, and there is no passing.
///
/// ```
/// use positional_core::{Player, Rules};
///
/// let rules = Rules::maker_breaker().bias(2, 1)?.starter(Player::BREAKER).within(3);
/// assert_eq!(rules.turn(1).map(|turn| turn.claims()), Some(2));
/// assert_eq!(rules.turn(6), None);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules {
    convention: Convention,
    stuck: Stuck,
    schedule: Schedule,
    boost: u32,
    turn_limit: Option<u32>,
    draw_winner: Option<Player>,
    has_colours: bool,
    /// The index of the boosted turn, and of the first turn that is not played; both are derived.
    boosted_turn: Option<u64>,
    end_turn: Option<u64>,
}

impl Rules {
    /// The default rules under `convention`.
    pub fn new(convention: Convention) -> Self {
        Rules {
            convention,
            stuck: Stuck::End,
            schedule: Schedule::alternating(Player::One, [1, 1]),
            boost: 0,
            turn_limit: None,
            draw_winner: None,
            has_colours: false,
            boosted_turn: None,
            end_turn: None,
        }
    }

    /// See [`Convention::Strong`].
    pub fn strong() -> Self {
        Self::new(Convention::Strong)
    }

    /// See [`Convention::Misere`].
    pub fn misere() -> Self {
        Self::new(Convention::Misere)
    }

    /// See [`Convention::MakerBreaker`].
    pub fn maker_breaker() -> Self {
        Self::new(Convention::MakerBreaker)
    }

    /// See [`Convention::AvoiderEnforcer`].
    pub fn avoider_enforcer() -> Self {
        Self::new(Convention::AvoiderEnforcer)
    }

    /// See [`Convention::AvoiderEnforcerMonotone`].
    pub fn avoider_enforcer_monotone() -> Self {
        Self::new(Convention::AvoiderEnforcerMonotone)
    }

    /// See [`Convention::WaiterClient`].
    pub fn waiter_client() -> Self {
        Self::new(Convention::WaiterClient)
    }

    /// See [`Convention::ClientWaiter`].
    pub fn client_waiter() -> Self {
        Self::new(Convention::ClientWaiter)
    }

    /// See [`Convention::Scoring`].
    pub fn scoring() -> Self {
        Self::new(Convention::Scoring)
    }

    /// See [`Convention::ScoringStrong`].
    pub fn scoring_strong() -> Self {
        Self::new(Convention::ScoringStrong)
    }

    /// Refuses turns that the convention does not have. A game with such rules fails at its first move.
    ///
    /// # Errors
    /// If a game of offers has a boost, a schedule, or a bias other than (1, q).
    pub fn check(&self) -> Result<(), Error> {
        if !self.convention.has_offers()
            || matches!((self.plain_bias(), self.boost), (Some((1, _)), 0))
        {
            return Ok(());
        }
        Err(Error::invalid(
            "turns",
            self,
            "Client keeps one vertex a round, so the bias must be 1,Q, with no boost or schedule",
        ))
    }

    /// The same turns under another convention.
    pub fn under(self, convention: Convention) -> Self {
        Rules { convention, ..self }
    }

    /// Alternating turns of `one` claims for [`Player::One`] and `two` for the opponent. It replaces
    /// any schedule, and keeps the starter.
    ///
    /// # Errors
    /// If either is 0, or as for [`Rules::check`].
    pub fn bias(self, one: u32, two: u32) -> Result<Self, Error> {
        if one == 0 || two == 0 {
            return Err(Error::invalid("bias", format!("{one},{two}"), "each must be at least 1"));
        }
        let schedule = Schedule::alternating(self.first_mover(), [one, two]);
        let rules = self.schedule(schedule);
        rules.check().map(|()| rules)
    }

    /// Any order of claims, in place of the bias and the starter.
    pub fn schedule(self, schedule: Schedule) -> Self {
        Rules { schedule, ..self }.derived()
    }

    /// Lets `player` begin, by dropping the turns before that player's first.
    pub fn starter(mut self, player: Player) -> Self {
        self.schedule.start_with(player);
        self.derived()
    }

    /// Gives [`Player::One`]'s first turn `extra` more claims.
    pub fn boost(self, extra: u32) -> Self {
        Rules { boost: extra, ..self }.derived()
    }

    /// Ends the game as on a full board once [`Player::One`] has had `turns` turns, skipped ones
    /// included. So Maker must win within them.
    pub fn within(self, turns: u32) -> Self {
        Rules { turn_limit: Some(turns), ..self }.derived()
    }

    /// Sets what follows when a restriction offers nothing.
    pub fn when_stuck(self, stuck: Stuck) -> Self {
        Rules { stuck, ..self }
    }

    /// Counts a draw as a win for `player`. The question is then only whether the opponent wins.
    pub fn draws_go_to(self, player: Player) -> Self {
        Rules { draw_winner: Some(player), ..self }
    }

    /// Calls [`Player::One`] `black` and the opponent `white`, under any convention.
    pub fn black_and_white(self) -> Self {
        Rules { has_colours: true, ..self }
    }

    fn derived(mut self) -> Self {
        let nth_turn = |nth: u32| self.schedule.nth_turn_of(Player::One, nth.into());
        self.boosted_turn = if self.boost > 0 { nth_turn(0) } else { None };
        self.end_turn = self.turn_limit.and_then(|turns| match turns.checked_sub(1) {
            Some(last) => Some(nth_turn(last)? + 1),
            None => Some(0),
        });
        self
    }

    /// The convention.
    #[inline]
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The outcome when play runs out and no set that counts is owned.
    pub fn outcome_on_full_board(&self) -> Outcome {
        match self.convention.outcome_on_full_board() {
            Outcome::Draw if !self.convention.is_scoring() => {
                self.draw_winner.map_or(Outcome::Draw, Outcome::Win)
            }
            other => other,
        }
    }

    /// What [`Rules::when_stuck`] set.
    pub fn stuck_rule(&self) -> Stuck {
        self.stuck
    }

    /// The claims in each player's turns, if the turns simply alternate. A boost comes on top.
    pub fn plain_bias(&self) -> Option<(u32, u32)> {
        match (&self.schedule.opening[..], &self.schedule.cycle[..]) {
            ([], [one, two]) if one.player == Player::One => Some((one.claims, two.claims)),
            ([], [two, one]) => Some((one.claims, two.claims)),
            _ => None,
        }
    }

    /// Whether the players claim one vertex each in turn, with no boost and no limit on turns.
    pub fn alternates(&self) -> bool {
        self.plain_bias() == Some((1, 1)) && self.boost == 0 && self.turn_limit.is_none()
    }

    /// What [`Rules::boost`] set.
    pub fn extra_claims(&self) -> u32 {
        self.boost
    }

    /// What [`Rules::within`] set.
    pub fn turn_limit(&self) -> Option<u32> {
        self.turn_limit
    }

    /// The player who has the first turn.
    pub fn first_mover(&self) -> Player {
        self.schedule.turn(0).map_or(Player::One, Turn::player)
    }

    /// The turn at `index`, counted from 0 over both players, or `None` past the last.
    #[inline]
    pub fn turn(&self, index: u64) -> Option<Turn> {
        if self.end_turn.is_some_and(|end| index >= end) {
            return None;
        }
        let mut turn = self.schedule.turn(index)?;
        if self.boosted_turn == Some(index) {
            turn.claims = turn.claims.saturating_add(self.boost);
        }
        Some(turn)
    }

    /// The player's name, in lower case: `maker`, `breaker`, `avoider`, `enforcer`, or by the
    /// order of play, `first` and `second`.
    pub fn player_name(&self, player: Player) -> &'static str {
        match self.convention.roles() {
            _ if self.has_colours => ["black", "white"][player.index()],
            Some(roles) => roles[player.index()],
            None if player == self.first_mover() => "first",
            None => "second",
        }
    }

    /// The player whom `name` stands for, in any letter case: as [`Rules::player_name`] gives it, by a
    /// role of the convention, or as `1` or `2`.
    ///
    /// # Errors
    /// If it is none of these.
    pub fn parse_player(&self, name: &str) -> Result<Player, Error> {
        let names = Player::BOTH.map(|player| self.player_name(player));
        player::parse_player(name, &[names, self.convention.roles().unwrap_or(names)])
    }

    /// The player whose payoff is *the score* of a scoring game: Maker, or Black, or else whoever starts.
    pub fn scorer(&self) -> Player {
        let goes_by_order = !self.has_colours && self.convention.roles().is_none();
        if goes_by_order { self.first_mover() } else { Player::One }
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.has_colours
    }

    /// The least turn index from which the same turns follow as from `index`.
    pub(crate) fn phase(&self, index: u64) -> u64 {
        let after_boost = self.boosted_turn.map_or(0, |turn| turn + 1);
        let periodic_from = after_boost.max(self.schedule.opening.len() as u64);
        let period = self.schedule.cycle.len() as u64;
        if self.end_turn.is_some() || index < periodic_from || period == 0 {
            return index;
        }
        periodic_from + (index - periodic_from) % period
    }

    /// The schedule, without any boost or limit on turns.
    #[doc(hidden)]
    pub fn turn_order(&self) -> &Schedule {
        &self.schedule
    }
}

/// Says what the rules are, such as "maker-breaker rules, bias 2,1, turn limit 3".
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rules", self.convention)?;
        match self.plain_bias() {
            Some((1, 1)) => {}
            Some((one, two)) => write!(f, ", bias {one},{two}")?,
            None => write!(f, ", schedule {}", self.schedule)?,
        }
        let settings = [
            (self.first_mover() == Player::Two).then(|| "player 2 starts".to_owned()),
            (self.boost > 0).then(|| format!("boost {}", self.boost)),
            self.turn_limit.map(|turns| format!("turn limit {turns}")),
            self.draw_winner.map(|player| format!("draws go to {}", self.player_name(player))),
            (self.stuck != Stuck::End).then(|| format!("when stuck: {}", self.stuck)),
        ];
        settings.iter().flatten().try_for_each(|setting| write!(f, ", {setting}"))
    }
}

/// Shows the calls that build these rules.
/// The Rust that rebuilds them.
impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules::new(Convention::{:?})", self.convention)?;
        match self.plain_bias() {
            Some((1, 1)) => {}
            Some((one, two)) => write!(f, ".bias({one}, {two})?")?,
            None => write!(f, ".schedule({:?})", self.schedule)?,
        }
        if self.plain_bias().is_some() && self.first_mover() == Player::Two {
            f.write_str(".starter(Player::Two)")?;
        }
        if self.boost > 0 {
            write!(f, ".boost({})", self.boost)?;
        }
        if let Some(turns) = self.turn_limit {
            write!(f, ".within({turns})")?;
        }
        if let Some(player) = self.draw_winner {
            write!(f, ".draws_go_to(Player::{player:?})")?;
        }
        if self.has_colours {
            write!(f, ".black_and_white()")?;
        }
        if self.stuck != Stuck::End {
            write!(f, ".when_stuck(Stuck::{:?})", self.stuck)?;
        }
        Ok(())
    }
}
