//! What a win in the Maker–Breaker game proves of the strong game that it stands in for.
//!
//! Breaker's win keeps player 1 from ever completing a set. Maker's win says nothing, as player 2 may
//! complete one first.

use positional_core::{Convention, Game, Outcome, Play, Player};
use serde::Serialize;

use crate::game::board::Positional;

/// The part of a reply that is about the strong game.
#[derive(Clone, Debug, Serialize)]
pub(super) struct StandIn {
    /// The convention under which the rest of the reply holds.
    taken_as: &'static str,
    /// The player whose sets are Maker's there.
    maker: &'static str,
    cannot_win: Option<&'static str>,
    winner: &'static str,
    conclusion: String,
}

impl StandIn {
    /// `None` unless `game` is strong. `blocks` is whether Breaker was shown to win.
    pub(super) fn of(game: &Positional, play: &Play, blocks: bool) -> Option<Self> {
        if game.rules().convention() != Convention::Strong {
            return None;
        }
        let [one, two] = Player::BOTH.map(|player| game.player_name(player));
        let (maker, breaker) = (format!("player 1 ({one})"), format!("player 2 ({two})"));
        let draws_go_to = game.rules().outcome_on_full_board().winner();
        let (cannot_win, winner, result) = match (game.status(play).outcome(), blocks, draws_go_to)
        {
            (Some(Outcome::Win(player)), ..) => {
                (None, game.player_name(player), "is over".to_owned())
            }
            (Some(Outcome::Draw), ..) => (None, "draw", "is over".to_owned()),
            (_, false, _) => (None, "unknown", "is not decided by this".to_owned()),
            (_, _, Some(Player::One)) => {
                let result =
                    format!("is not decided by this: {maker} completes no set, but wins a draw");
                (None, "unknown", result)
            }
            (_, _, Some(Player::Two)) => {
                (Some(one), two, format!("is a win for {breaker}, who gets the draws"))
            }
            (_, _, None) => (Some(one), "unknown", format!("is at least a draw for {breaker}")),
        };
        let conclusion = format!(
            "This is about the Maker–Breaker game with {maker} as Maker. The strong game {result}."
        );
        Some(StandIn { taken_as: "maker-breaker", maker: one, cannot_win, winner, conclusion })
    }

    /// A line to end a reply with, if there is a stand-in.
    pub(super) fn line(stand_in: &Option<Self>) -> String {
        stand_in.as_ref().map(|stand_in| format!("\n{}", stand_in.conclusion)).unwrap_or_default()
    }
}
