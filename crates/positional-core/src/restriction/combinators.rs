//! The restrictions that the combinators of [`Restriction`] return.

use std::collections::HashSet;

use super::{check_symmetries, forward_declarations, forward_offers, shared_order};
use crate::board::symmetry::generated;
use crate::{Dependence, Error, KeyBuf, Play, Player, Restriction, Vertex};

/// The most symmetries of each part that are compared with those of the other.
const MOST_SYMMETRIES: usize = 1 << 10;

/// What `restriction` lets the mover claim, whether it binds the mover or not.
fn offer(restriction: &impl Restriction, play: &Play, out: &mut Vec<Vertex>) {
    if restriction.binds(play.mover()) {
        restriction.available(play, out);
    } else {
        out.extend(play.free());
    }
}

pub(super) struct Only<R>(pub(super) R, pub(super) Player);

impl<R: Restriction> Restriction for Only<R> {
    forward_offers!(self => self.0);
    forward_declarations!(self => self.0);

    fn binds(&self, player: Player) -> bool {
        player == self.1 && self.0.binds(player)
    }
}

/// The products of the symmetries that a restriction declares, as far as they are few.
fn group(generators: Vec<Vec<Vertex>>) -> Vec<Vec<Vertex>> {
    let vertex_count = generators.first().map_or(0, Vec::len);
    match check_symmetries(&generators, vertex_count) {
        Ok(()) => generated(&generators, MOST_SYMMETRIES),
        Err(_) => Vec::new(),
    }
}

/// The methods that every combination of two restrictions shares.
macro_rules! join_declarations {
    ($word:literal) => {
        fn dependence(&self) -> Dependence {
            self.0.dependence().max(self.1.dependence())
        }

        fn memory(&self, play: &Play, key: &mut KeyBuf) {
            // The first memory's length keeps the two from running into each other.
            let start = key.len();
            self.0.memory(play, key);
            let first_length = key.len() - start;
            self.1.memory(play, key);
            key.push_bits(first_length.into(), 16);
        }

        fn ignores_colours(&self) -> bool {
            // Parts that bind different players make the offer depend on the mover.
            let bind_alike = |player| self.0.binds(player) == self.1.binds(player);
            self.0.ignores_colours()
                && self.1.ignores_colours()
                && Player::BOTH.into_iter().all(bind_alike)
        }

        fn symmetries(&self) -> Vec<Vec<Vertex>> {
            let second: HashSet<_> = group(self.1.symmetries()).into_iter().collect();
            let mut shared = group(self.0.symmetries());
            shared.retain(|symmetry| second.contains(symmetry));
            shared
        }

        fn check_size(&self, vertex_count: usize) -> Result<(), Error> {
            self.0.check_size(vertex_count)?;
            self.1.check_size(vertex_count)
        }

        fn name(&self) -> String {
            format!("({} {} {})", self.0.name(), $word, self.1.name())
        }

        fn vertex_count(&self) -> Option<usize> {
            match (self.0.vertex_count(), self.1.vertex_count()) {
                // Parts that disagree fit no board.
                (Some(first), Some(second)) if first != second => Some(usize::MAX),
                (first, second) => first.or(second),
            }
        }
    };
}

pub(super) struct And<A, B>(pub(super) A, pub(super) B);

impl<A: Restriction, B: Restriction> Restriction for And<A, B> {
    join_declarations!("and");

    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        let (mut first, mut second) = (Vec::new(), Vec::new());
        offer(&self.0, play, &mut first);
        offer(&self.1, play, &mut second);
        // A faulty offer is passed on, so that the game reports it.
        out.extend(first.iter().chain(&second).filter(|&&vertex| !play.is_free(vertex)));
        second.sort_unstable();
        out.extend(first.into_iter().filter(|vertex| second.binary_search(vertex).is_ok()));
    }

    fn binds(&self, player: Player) -> bool {
        self.0.binds(player) || self.1.binds(player)
    }

    fn offers_stand(&self) -> bool {
        self.0.offers_stand() && self.1.offers_stand()
    }

    fn partial_order(&self) -> Option<Vec<(Vertex, Vertex)>> {
        Some([shared_order(&self.0)?, shared_order(&self.1)?].concat())
    }
}

pub(super) struct Or<A, B>(pub(super) A, pub(super) B);

impl<A: Restriction, B: Restriction> Restriction for Or<A, B> {
    join_declarations!("or");

    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        offer(&self.0, play, out);
        offer(&self.1, play, out);
    }

    fn binds(&self, player: Player) -> bool {
        self.0.binds(player) && self.1.binds(player)
    }

    fn offers_stand(&self) -> bool {
        self.0.offers_stand() && self.1.offers_stand()
    }
}

pub(super) struct OrElse<A, B>(pub(super) A, pub(super) B);

impl<A: Restriction, B: Restriction> Restriction for OrElse<A, B> {
    join_declarations!("or else");

    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        let before = out.len();
        offer(&self.0, play, out);
        if out.len() == before {
            offer(&self.1, play, out);
        }
    }

    fn binds(&self, player: Player) -> bool {
        self.0.binds(player)
    }
}
