//! The conventions with offers, with turns that end at will, and with scores.

use super::PositionalGame;
use super::referee::payoff_of;
use crate::positional::play::{Clock, Extension, Step};
use crate::{Board, Convention, Error, Hypergraph, Outcome, Play, Player, Stuck, Vertex};

impl<B: Board> PositionalGame<B> {
    pub(super) fn open_extended(&self, play: &mut Play, decided: Option<Outcome>) -> Option<i32> {
        let owns =
            |player, set: &[Vertex]| set.iter().all(|&vertex| play.owned(player).contains(vertex));
        let score = self
            .scored_sets()
            .map(|(player, worth, sets)| {
                let owned = (0..sets.set_count()).filter(|&set| owns(player, sets.set(set)));
                worth * owned.map(|set| sets.points(set)).sum::<i32>()
            })
            .sum();
        play.extension = Some(Box::new(Extension { score, ..Extension::default() }));
        // A faulty game stays open, so that its first move reports the fault.
        self.check().ok().and_then(|()| decided.map(payoff_of).or_else(|| self.advance(play)))
    }

    /// In a scoring game, each family that counts, with what one of its sets is worth.
    pub(super) fn scored_sets(&self) -> impl Iterator<Item = (Player, i32, &Hypergraph)> {
        let convention = self.rules.convention();
        let players =
            [(Player::One, 1), (Player::Two, -1)].into_iter().filter(move |&(player, _)| {
                convention.is_scoring() && convention.counts_sets_of(player)
            });
        players.filter_map(|(player, worth)| Some((player, worth, self.board.listed(player)?)))
    }

    fn check(&self) -> Result<(), Error> {
        let convention = self.rules.convention();
        if convention.is_scoring()
            && Player::BOTH.iter().any(|&player| {
                convention.counts_sets_of(player) && self.board.listed(player).is_none()
            })
        {
            return Err(Error::invalid(
                "convention",
                convention,
                "a score counts listed sets, and this board does not list its sets",
            ));
        }
        if self
            .scored_sets()
            .any(|(.., sets)| sets.exact_weights().is_some_and(|weights| !weights.are_points))
        {
            let reason = "a score needs weights that are whole numbers, and add up to at most 2^30; scale them";
            return Err(Error::invalid("convention", convention, reason));
        }
        self.rules.check()
    }

    /// The least and the most vertices in an offer.
    fn offer_sizes(&self) -> [usize; 2] {
        let most = self.rules.plain_bias().map_or(2, |(_, q)| q as usize + 1);
        [if self.rules.convention() == Convention::WaiterClient { most } else { 1 }, most]
    }

    /// Finds the next mover, or returns the payoff.
    fn advance(&self, play: &mut Play) -> Option<i32> {
        let convention = self.rules.convention();
        if !convention.has_offers() {
            return self.find_mover(play).map(|outcome| {
                if convention.is_scoring() { play.score() } else { payoff_of(outcome) }
            });
        }
        // The clock counts the rounds.
        let ([least, most], offered) = (self.offer_sizes(), play.offer().len());
        let is_late =
            self.rules.turn_limit().is_some_and(|rounds| play.clock.turn >= rounds.into());
        let ending = Some(payoff_of(self.rules.outcome_on_full_board()));
        if offered == 0 && (is_late || play.free_count() < least) {
            return ending;
        }
        play.mover = if offered == most || offered == play.free_count() {
            Player::CLIENT
        } else {
            Player::WAITER
        };
        let mut moves = Vec::new();
        let may_be_stuck =
            self.restriction_on(Player::WAITER).is_some() || self.first_moves_in(play).is_some();
        match self.rules.stuck_rule() {
            _ if !may_be_stuck
                || self.extended_moves(play, &mut moves).is_err()
                || !moves.is_empty() =>
            {
                None
            }
            Stuck::Lose => Some(payoff_of(Outcome::Win(Player::CLIENT))),
            _ => ending,
        }
    }

    fn is_choosing(&self, play: &Play) -> bool {
        self.rules.convention().has_offers() && play.mover == Player::CLIENT
    }

    fn why_not_stop(&self, play: &Play) -> String {
        let owed = self.rules.turn(play.clock.turn).map_or(0, |turn| turn.claims());
        match self.rules.convention() {
            Convention::AvoiderEnforcerMonotone => format!("this turn must claim at least {owed}"),
            Convention::WaiterClient => format!("an offer has {} vertices", self.offer_sizes()[1]),
            Convention::ClientWaiter => "an offer has at least one vertex".to_owned(),
            _ => "a turn has its exact size under these rules".to_owned(),
        }
    }

    pub(super) fn may_stop(&self, play: &Play) -> bool {
        match self.rules.convention() {
            Convention::AvoiderEnforcerMonotone => self
                .rules
                .turn(play.clock.turn)
                .is_some_and(|turn| play.clock.claims_made >= turn.claims()),
            convention => convention == Convention::ClientWaiter && !play.offer().is_empty(),
        }
    }

    pub(super) fn extended_moves(&self, play: &Play, out: &mut Vec<Vertex>) -> Result<(), Error> {
        self.check()?;
        if self.is_choosing(play) {
            out.extend(play.offer());
            return Ok(());
        }
        let mut available = Vec::new();
        self.offer(play, &mut available)?;
        out.extend(self.may_stop(play).then_some(Vertex::STOP));
        out.extend(
            available.into_iter().filter(|vertex| play.offer().binary_search(vertex).is_err()),
        );
        Ok(())
    }

    pub(super) fn play_extended(&self, play: &mut Play, choice: Vertex) -> Result<(), Error> {
        self.check()?;
        let (is_offered, convention, mover) =
            (play.offer().binary_search(&choice).is_ok(), self.rules.convention(), play.mover);
        let refusal = match choice {
            _ if self.is_choosing(play) && !play.is_over() => {
                (!is_offered).then(|| "Client must choose a vertex of the offer".to_owned())
            }
            Vertex::STOP if !play.is_over() => {
                (!self.may_stop(play)).then(|| self.why_not_stop(play))
            }
            _ => self
                .refusal(play, choice)?
                .or_else(|| is_offered.then(|| "it is in the offer already".to_owned())),
        };
        if let Some(reason) = refusal {
            return Err(Error::illegal_move(self.name_of(choice), reason));
        }
        let step = Step {
            choice,
            mover,
            clock: play.clock,
            claim_count: play.claims().len(),
            score: play.score(),
        };
        let mut extension = play.extension.take().unwrap_or_default();
        extension.steps.push(step);
        let is_claim = choice != Vertex::STOP && (is_offered || !convention.has_offers());
        if is_claim {
            play.push(choice);
            let completed = |sets: &Hypergraph| {
                sets.sets_through(choice)
                    .filter(|&set| {
                        sets.set(set).iter().all(|&vertex| play.owned(mover).contains(vertex))
                    })
                    .map(|set| sets.points(set))
                    .sum::<i32>()
            };
            extension.score += self
                .scored_sets()
                .filter(|family| family.0 == mover)
                .map(|(_, worth, sets)| worth * completed(sets))
                .sum::<i32>();
        } else if choice != Vertex::STOP {
            extension
                .offer
                .insert(extension.offer.partition_point(|&other| other < choice), choice);
        }
        if is_offered {
            play.mover = Player::WAITER;
            extension
                .offer
                .drain(..)
                .filter(|&other| other != choice)
                .for_each(|other| play.push(other));
        }
        if is_offered || choice == Vertex::STOP && !convention.has_offers() {
            play.clock = Clock { turn: play.clock.turn + 1, claims_made: 0 };
        }
        play.extension = Some(extension);
        let winner = convention
            .winner_on_set(mover)
            .filter(|_| is_claim && self.board.completes_set(mover, play.owned(mover), choice));
        match winner {
            Some(winner) => play.payoff = Some(payoff_of(Outcome::Win(winner))),
            None if choice == Vertex::STOP && convention.has_offers() => {
                play.mover = Player::CLIENT
            }
            None => play.payoff = self.advance(play),
        }
        Ok(())
    }

    pub(super) fn undo_extended(&self, play: &mut Play) -> Option<Vertex> {
        let step = play.extension.as_mut()?.steps.pop()?;
        let mut taken =
            Vec::from_iter((step.claim_count..play.claims().len()).filter_map(|_| play.pop()));
        (play.mover, play.clock, play.payoff) = (step.mover, step.clock, None);
        let (is_choice, extension) = (self.is_choosing(play), play.extension.as_mut()?);
        extension.score = step.score;
        extension.offer.retain(|&vertex| vertex != step.choice);
        if is_choice {
            taken.sort_unstable();
            extension.offer = taken;
        }
        Some(step.choice)
    }

    /// Plays a whole offer or a whole turn, written `a+b+c`.
    pub(super) fn play_group(&self, play: &mut Play, group: &str) -> Result<(), Error> {
        let (mover, size, [least, most]) =
            (play.mover, group.split('+').count(), self.offer_sizes());
        if self.rules.convention().has_offers()
            && (mover != Player::WAITER
                || !play.offer().is_empty()
                || !(least..=most).contains(&size))
        {
            let sizes = if least == most { most.to_string() } else { format!("{least} to {most}") };
            return Err(Error::illegal_move(
                group,
                format!("an offer has {sizes} vertices, and comes at the start of a round"),
            ));
        }
        let owed = self
            .rules
            .turn(play.clock.turn)
            .map_or(0, |turn| turn.claims() as usize)
            .min(play.free_count());
        if self.rules.convention() == Convention::AvoiderEnforcerMonotone
            && (play.clock.claims_made > 0 || size < owed)
        {
            return Err(Error::illegal_move(
                group,
                format!(
                    "a whole turn has at least {owed} claims, and comes once the last has ended with `stop`"
                ),
            ));
        }
        for name in group.split('+') {
            self.play_extended(play, self.board.parse_move(play, name)?)?;
        }
        let goes_on =
            !play.is_over() && play.mover == mover && !self.rules.convention().is_scoring();
        if goes_on { self.play_extended(play, Vertex::STOP) } else { Ok(()) }
    }
}
