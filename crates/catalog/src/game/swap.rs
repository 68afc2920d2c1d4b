//! The swap rules by name.

use std::str::FromStr;

use positional_core::internal::choose;
use positional_core::{Error, Outcome, Player, Swap};

use super::board::Positional;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SwapRule {
    Pie,
    Recolour,
}

impl SwapRule {
    pub(crate) fn refused(self, reason: &str) -> Error {
        Error::invalid("swap rule", ["pie", "recolour"][self as usize], reason)
    }

    pub(crate) fn on(self, game: Positional) -> Result<Swap<Positional>, Error> {
        if !game.rules().convention().is_classical() {
            return Err(self.refused("it needs a convention without offers, stops or scores"));
        }
        let can_fill = game.rules().alternates()
            && game.configuration().removed().is_empty()
            && Player::BOTH.iter().all(|&player| game.restriction_on(player).is_none());
        let is_decisive = game.rules().outcome_on_full_board() != Outcome::Draw
            || (game.board().fills_to_a_win() && can_fill);
        match self {
            SwapRule::Pie if is_decisive => Ok(Swap::pie(game).without_draws()),
            SwapRule::Pie => Ok(Swap::pie(game)),
            SwapRule::Recolour => Swap::recolour(game),
        }
    }
}

impl FromStr for SwapRule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let names = [("pie", Self::Pie), ("recolour", Self::Recolour), ("recolor", Self::Recolour)];
        choose("swap rule", name, &names)
    }
}
