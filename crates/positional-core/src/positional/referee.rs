//! How a play moves on: whose claim is next, what is available, and when the game ends.

use super::PositionalGame;
use crate::game::notation::GAME_OVER;
use crate::positional::play::Clock;
use crate::{Board, Convention, Error, Outcome, Play, Player, Restriction, Stuck, Vertex};

#[inline]
pub(super) fn payoff_of(outcome: Outcome) -> i32 {
    outcome.winner().map_or(0, |winner| if winner == Player::One { 1 } else { -1 })
}

impl<B: Board> PositionalGame<B> {
    /// Judges the initial configuration.
    pub(super) fn open(&self, play: &mut Play) {
        let starter = self.rules.first_mover();
        play.mover = starter;
        let outcome = [starter, starter.opponent()].into_iter().find_map(|player| {
            let winner = self.rules.convention().winner_on_set(player)?;
            self.board.holds_set(player, play.owned(player)).then_some(Outcome::Win(winner))
        });
        play.payoff = match self.rules.convention().is_classical() {
            true => outcome.or_else(|| self.find_mover(play)).map(payoff_of),
            false => self.open_extended(play, outcome),
        };
    }

    /// Why the mover may not claim `vertex`, if she may not.
    #[inline]
    pub(super) fn refusal(&self, play: &Play, vertex: Vertex) -> Result<Option<String>, Error> {
        Ok(Some(if play.is_over() {
            GAME_OVER.to_owned()
        } else if !play.is_free(vertex) {
            match play.owner(vertex) {
                Some(_) => "it is already taken",
                None if vertex.index() < play.vertex_count() => "it is removed from the board",
                None => "it is not on the board",
            }
            .to_owned()
        } else if self.first_moves_in(play).is_some_and(|all| all.binary_search(&vertex).is_err()) {
            "it is not among the allowed first moves".to_owned()
        } else if let Some(restriction) = self.forbidding(play, vertex)? {
            format!("it is not available under {}", restriction.name())
        } else {
            return Ok(None);
        }))
    }

    /// Makes a claim that is known to be legal.
    pub(super) fn claim(&self, play: &mut Play, vertex: Vertex) {
        let player = play.mover;
        play.push(vertex);
        let outcome = match self.rules.convention().winner_on_set(player) {
            Some(winner) if self.board.completes_set(player, play.owned(player), vertex) => {
                Some(Outcome::Win(winner))
            }
            _ => self.find_mover(play),
        };
        play.payoff = outcome.map(payoff_of);
    }

    /// Advances the clock to the next claim that can be made, or returns how the game ends.
    pub(super) fn find_mover(&self, play: &mut Play) -> Option<Outcome> {
        let full_board = Some(self.rules.outcome_on_full_board());
        if play.free_count() == 0 {
            return full_board;
        }
        // Turns alternate, so two skips in a row mean that nobody can move.
        let mut skips = 0;
        while let Some(turn) = self.rules.turn(play.clock.turn).filter(|_| skips < 2) {
            if self.rules.convention() == Convention::AvoiderEnforcerMonotone
                && play.clock.claims_made >= turn.claims()
            {
                // The turn goes on until its player stops, and further claims are not counted.
                play.clock.claims_made = turn.claims();
                return None;
            }
            if turn.is_endless() {
                // It never gets shorter, so neither keys nor the turns ahead count its claims.
                play.clock.claims_made = 0;
            }
            if play.clock.claims_made < turn.claims() {
                play.mover = turn.player();
                if !self.is_stuck(play) {
                    return None;
                }
                match self.rules.stuck_rule() {
                    Stuck::End => break,
                    Stuck::Lose => return Some(Outcome::Win(play.mover.opponent())),
                    Stuck::Skip => skips += 1,
                }
            }
            play.clock = Clock { turn: play.clock.turn + 1, claims_made: 0 };
        }
        full_board
    }

    /// A faulty restriction leaves nobody stuck: the next call that can fail reports it.
    fn is_stuck(&self, play: &Play) -> bool {
        if self.first_moves_in(play).is_some() {
            let mut offer = Vec::new();
            return self.offer(play, &mut offer).is_ok() && offer.is_empty();
        }
        self.restriction_on(play.mover).is_some_and(|restriction| {
            let mut offer = Vec::new();
            !restriction.never_stuck()
                && self.checked_offer(restriction, play, &mut offer).is_ok()
                && offer.is_empty()
        })
    }

    /// Appends the vertices that the mover may claim.
    pub(super) fn offer(&self, play: &Play, out: &mut Vec<Vertex>) -> Result<(), Error> {
        let start = out.len();
        match self.restriction_on(play.mover) {
            Some(restriction) => self.checked_offer(restriction, play, out)?,
            None => out.extend(play.free()),
        }
        if let Some(allowed) = self.first_moves_in(play) {
            let offered = out.split_off(start);
            out.extend(offered.into_iter().filter(|vertex| allowed.binary_search(vertex).is_ok()));
        }
        Ok(())
    }

    /// The restriction, if it keeps the mover from the free `vertex`.
    pub(super) fn forbidding(
        &self,
        play: &Play,
        vertex: Vertex,
    ) -> Result<Option<&dyn Restriction>, Error> {
        let Some(restriction) = self.restriction_on(play.mover) else { return Ok(None) };
        restriction.check_size(play.vertex_count())?;
        let allowed = match restriction.allows(play, vertex) {
            Some(allowed) => allowed,
            None => {
                let mut offer = Vec::new();
                self.checked_offer(restriction, play, &mut offer)?;
                offer.contains(&vertex)
            }
        };
        Ok((!allowed).then_some(restriction))
    }

    /// Appends the restriction's offer, sorted and without repeats.
    fn checked_offer(
        &self,
        restriction: &dyn Restriction,
        play: &Play,
        out: &mut Vec<Vertex>,
    ) -> Result<(), Error> {
        restriction.check_size(play.vertex_count())?;
        if !out.is_empty() {
            let mut offer = Vec::new();
            self.checked_offer(restriction, play, &mut offer)?;
            out.append(&mut offer);
            return Ok(());
        }
        restriction.available(play, out);
        out.sort_unstable();
        out.dedup();
        let Some(&vertex) = out.iter().find(|&&vertex| !play.is_free(vertex)) else {
            return Ok(());
        };
        out.clear();
        let name = |vertex| self.board.vertex_name(vertex);
        let claims = play.claims().iter().map(|claim| name(claim.vertex())).collect();
        Err(if vertex.index() < play.vertex_count() {
            Error::BadOffer { name: name(vertex), problem: "taken", claims }
        } else {
            Error::BadOffer { name: vertex.index().to_string(), problem: "unknown", claims }
        })
    }
}
