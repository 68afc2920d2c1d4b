//! Calls the restriction, on a play that follows the search.

use positional_core::internal::{Bits, Due, Restricted, UncheckedPlay};
use positional_core::{Budget, Error, KeyBuf, Vertex};

use super::numbering::Numbering;
use crate::engines::pace::Pace;

#[derive(Clone)]
pub(super) struct Asker<'a, const N: usize> {
    game: Restricted<'a>,
    numbering: &'a Numbering,
    play: UncheckedPlay,
    pace: Pace<'a>,
    listed: Vec<Vertex>,
    /// Free vertices and their offer, if the restriction ignores colours. Each has one place.
    remembered: Vec<(Bits<N>, Bits<N>)>,
}

impl<'a, const N: usize> Asker<'a, N> {
    /// It remembers up to `places` offers, which must be 0 unless the restriction ignores colours.
    pub(super) fn new(
        game: Restricted<'a>,
        numbering: &'a Numbering,
        places: usize,
        budget: &'a Budget,
    ) -> Self {
        Asker {
            game,
            numbering,
            play: UncheckedPlay::new(game.play),
            pace: Pace::new(budget),
            listed: Vec::new(),
            remembered: vec![(Bits::NONE, Bits::NONE); places],
        }
    }

    #[inline]
    pub(super) fn claim(&mut self, due: Due, bit: usize) {
        self.play.claim(due, self.numbering.vertex(bit));
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.play.undo();
    }

    /// The offer for the claim that is `due`, when `free` is free.
    #[inline]
    pub(super) fn offer(&mut self, due: Due, free: Bits<N>) -> Result<Bits<N>, Error> {
        if self.remembered.is_empty() {
            return self.ask(due, free);
        }
        let hash = free.0.iter().fold(0u64, |hash, word| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        });
        let place = (((hash >> 32) * self.remembered.len() as u64) >> 32) as usize;
        if self.remembered[place].0 != free {
            self.remembered[place] = (free, self.ask(due, free)?);
        }
        Ok(self.remembered[place].1)
    }

    fn ask(&mut self, due: Due, free: Bits<N>) -> Result<Bits<N>, Error> {
        self.pace.step()?;
        let play = self.play.at(due);
        let mut offer = Bits::NONE;
        let mut is_on_board = true;
        let restriction = self.game.restriction;
        if !(self.numbering.is_identity() && restriction.available_as_mask(play, &mut offer.0)) {
            offer = Bits::NONE;
            self.listed.clear();
            restriction.available(play, &mut self.listed);
            for &vertex in &self.listed {
                match self.numbering.bit(vertex) {
                    Some(bit) => offer |= Bits::of(bit),
                    None => is_on_board = false,
                }
            }
        }
        if is_on_board && offer.is_within(free) {
            return Ok(offer);
        }
        // The checked rules name the fault.
        self.game.checked_offer(play)?;
        let name = restriction.name();
        Err(Error::Contract(format!("{name} gives two different offers for the same play")))
    }

    /// Appends what the restriction remembers of the play.
    pub(super) fn memory(&mut self, due: Due, key: &mut KeyBuf) {
        self.game.restriction.memory(self.play.at(due), key);
    }
}
