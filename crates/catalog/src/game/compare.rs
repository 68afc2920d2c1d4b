//! Whether two named games are the same.

use std::collections::BTreeSet;

use positional_core::file::{GameFile, Subject};
use positional_core::internal::Wiring;
use positional_core::{Board, Game, Player, Vertex};

use super::board::Positional;
use super::{Kind, NamedGame};

impl NamedGame {
    /// A part in which the two differ, if there is one. Games that no file holds must also list their
    /// vertices in one order.
    pub(crate) fn difference(&self, other: &NamedGame) -> Option<&'static str> {
        let has_name = self.spelling() == other.spelling();
        match (&self.kind, &other.kind) {
            (Kind::Positional(one), Kind::Positional(other)) => positional(one, other, has_name),
            (Kind::Swapped(one, rule), Kind::Swapped(other, other_rule)) if rule == other_rule => {
                positional(one.inner(&one.start()), other.inner(&other.start()), has_name)
            }
            (Kind::NormalPlay(_), Kind::NormalPlay(_)) if !has_name => Some("the position"),
            (Kind::NormalPlay(_), Kind::NormalPlay(_)) => {
                (self.starter() != other.starter()).then_some("the starter")
            }
            (Kind::NormalPlay(_), _) | (_, Kind::NormalPlay(_)) => Some("the family"),
            _ => Some("the swap rule"),
        }
    }

    /// The name, with the text of the file that it stands for.
    fn spelling(&self) -> Option<(&str, Option<&str>)> {
        let Subject::Named(name, options) = self.in_full.as_ref().unwrap_or(&self.subject) else {
            return None;
        };
        Some((name, options.iter().find(|option| option.0 == "text").map(|option| &option.1[..])))
    }

    fn starter(&self) -> Player {
        super::each_game!(self, |game| game.first_mover())
    }
}

/// With `has_name`, the boards were built from one name.
fn positional(one: &Positional, other: &Positional, has_name: bool) -> Option<&'static str> {
    let is_filed = |game: &Positional| game.board().network().is_none();
    if is_filed(one)
        && is_filed(other)
        && let [Ok(one), Ok(other)] = [one, other].map(GameFile::from_game)
    {
        return one.difference(&other);
    }
    let differ = |part: &dyn Fn(&Positional) -> Vec<String>| part(one) != part(other);
    let vertices = |game: &Positional| (0..game.board().vertex_count()).map(Vertex::new);
    let restriction = |game: &Positional, player| {
        game.restriction_on(player).map(|restriction| restriction.name())
    };
    let starts = [one.start(), other.start()];
    if !has_name
        && differ(&|game| vertices(game).map(|vertex| game.board().vertex_name(vertex)).collect())
    {
        Some("the vertices or their names")
    } else if one.rules() != other.rules() {
        Some("the rules")
    } else if Player::BOTH
        .iter()
        .any(|&player| restriction(one, player) != restriction(other, player))
    {
        Some("the restriction")
    } else if vertices(one).any(|vertex| starts[0].mark(vertex) != starts[1].mark(vertex))
        || one.first_moves_in(&starts[0]) != other.first_moves_in(&starts[1])
    {
        Some("the start")
    } else {
        (!has_name && !have_one_family(one, other)).then_some("the winning sets")
    }
}

fn have_one_family(one: &Positional, other: &Positional) -> bool {
    let wirings = [one, other].map(|game| game.board().network().map(|network| network.wiring()));
    match wirings {
        [
            Some(Wiring::Vertices { edges, sides }),
            Some(Wiring::Vertices { edges: others, sides: other_sides }),
        ] if (edges, sides) == (others, other_sides) => true,
        [
            Some(Wiring::Edges { vertex_count, edges, terminals }),
            Some(Wiring::Edges { vertex_count: count, edges: others, terminals: ends }),
        ] if (vertex_count, edges, terminals) == (count, others, ends) => true,
        _ => Player::BOTH
            .into_iter()
            .filter(|&player| one.rules().convention().counts_sets_of(player))
            .all(|player| {
                let [one, other] = [one, other].map(|game| game.board().listed(player));
                one.zip(other).is_some_and(|(one, other)| {
                    one.weights() == other.weights()
                        && BTreeSet::from_iter(one.sets()) == BTreeSet::from_iter(other.sets())
                })
            }),
    }
}
