//! Comparison, reduction to canonical form, and sums.
//!
//! The recursions go no deeper than the forms, which [`MAX_DEPTH`] bounds. They never descend into
//! a number: beside a game that is no number, nobody needs to move in one.

use std::ops::Range;

use positional_core::Error;
use positional_core::internal::within_limit;
use rustc_hash::FxHashMap;

use super::MAX_DEPTH;
use super::atom::Atom;
use super::number::Number;
use super::store::{Id, Store};
use crate::Side;

/// A form that is being reduced and is no number, with what is known of how others compare to it.
struct Draft {
    options: [Vec<Id>; 2],
    comparisons: FxHashMap<(Side, Id), bool>,
}

impl Store {
    /// The options that matter in a sum with a game that is no number.
    fn urgent(&mut self, id: Id, side: Side) -> Range<usize> {
        if self.node(id).atom.is_some_and(Atom::is_number) { 0..0 } else { self.places(id, side) }
    }

    pub(super) fn is_at_most(&mut self, a: Id, b: Id) -> bool {
        self.steps += 1;
        let (low, high) = (self.node(a), self.node(b));
        if a == b || low.stops[0] < high.stops[1] {
            return true;
        }
        if low.stops[0] > high.stops[0] || low.stops[1] > high.stops[1] {
            return false;
        }
        if let (Some(low), Some(high)) = (low.atom, high.atom) {
            return low.is_at_most(high);
        }
        if let Some(&known) = self.comparisons.get(&(a, b)) {
            return known;
        }
        let holds = !self.urgent(a, Side::Left).any(|at| self.is_at_most(b, self.pool[at]))
            && !self.urgent(b, Side::Right).any(|at| self.is_at_most(self.pool[at], a));
        self.comparisons.insert((a, b), holds);
        holds
    }

    /// Whether `side` likes `a` at least as much as `b`.
    fn prefers(&mut self, side: Side, a: Id, b: Id) -> bool {
        if side == Side::Left { self.is_at_most(b, a) } else { self.is_at_most(a, b) }
    }

    /// Whether `side` likes `id` at least as much as the draft.
    fn prefers_to_draft(&mut self, side: Side, id: Id, draft: &mut Draft) -> bool {
        if let Some(&known) = draft.comparisons.get(&(side, id)) {
            return known;
        }
        let other = side.opponent();
        let holds = !draft.options[side.index()].iter().any(|&own| self.prefers(side, own, id))
            && !self.urgent(id, other).any(|at| self.prefers_to_draft(other, self.pool[at], draft));
        draft.comparisons.insert((side, id), holds);
        holds
    }

    /// The value of the game with these options.
    pub(crate) fn reduce(&mut self, mut options: [Vec<Id>; 2]) -> Result<Id, Error> {
        for side in Side::BOTH {
            self.drop_dominated(side, &mut options[side.index()])?;
        }
        if let Some(number) = self.as_number(&options)? {
            return Ok(self.atom(number.into()));
        }
        let mut draft = Draft { options: options.clone(), comparisons: FxHashMap::default() };
        for side in Side::BOTH {
            self.bypass_reversible(side, &mut options[side.index()], &mut draft)?;
        }
        let id = self.braces(options);
        within_limit("the depth of a canonical form", self.node(id).depth, MAX_DEPTH)?;
        Ok(id)
    }

    fn drop_dominated(&mut self, side: Side, options: &mut Vec<Id>) -> Result<(), Error> {
        options.sort_unstable();
        options.dedup();
        let mut best: Vec<Id> = Vec::new();
        for &option in &*options {
            if !best.iter().any(|&rival| self.prefers(side, rival, option)) {
                best.retain(|&rival| !self.prefers(side, option, rival));
                best.push(option);
            }
            self.check_limits()?;
        }
        *options = best;
        Ok(())
    }

    /// The simplicity theorem: a game is the simplest number that no option of Left's reaches, and
    /// no option of Right's gets down to, if there is such a number.
    fn as_number(&mut self, options: &[Vec<Id>; 2]) -> Result<Option<Number>, Error> {
        let [low, high] = Side::BOTH.map(|side| {
            let stop = self.stop(options, side)?;
            let bound = self.atom(stop.into());
            Some((stop, options[side.index()].iter().any(|&id| self.prefers(side, id, bound))))
        });
        Number::simplest(low, high)
    }

    fn bypass_reversible(
        &mut self,
        side: Side,
        options: &mut Vec<Id>,
        draft: &mut Draft,
    ) -> Result<(), Error> {
        let other = side.opponent();
        loop {
            let (mut next, mut has_changed) = (Vec::with_capacity(options.len()), false);
            for &option in &*options {
                let mut replies = self.urgent(option, other);
                match replies.find(|&at| self.prefers_to_draft(other, self.pool[at], draft)) {
                    Some(at) => {
                        next.extend(self.options(self.pool[at], side));
                        has_changed = true;
                    }
                    None => next.push(option),
                }
                self.check_limits()?;
            }
            if !has_changed {
                return Ok(());
            }
            self.drop_dominated(side, &mut next)?;
            *options = next;
        }
    }

    pub(super) fn add(&mut self, a: Id, b: Id) -> Result<Id, Error> {
        if let (Some(a), Some(b)) = (self.node(a).atom, self.node(b).atom) {
            return Ok(self.atom(a.plus(b)?));
        }
        if self.is_zero(a) || self.is_zero(b) {
            return Ok(if self.is_zero(a) { b } else { a });
        }
        let pair = (a.min(b), a.max(b));
        if let Some(&sum) = self.sums.get(&pair) {
            return Ok(sum);
        }
        let mut options: [Vec<Id>; 2] = Default::default();
        for side in Side::BOTH {
            for (moved, kept) in [(a, b), (b, a)] {
                for at in self.urgent(moved, side) {
                    options[side.index()].push(self.add(self.pool[at], kept)?);
                }
            }
        }
        let sum = self.reduce(options)?;
        self.sums.insert(pair, sum);
        Ok(sum)
    }

    pub(crate) fn total(&mut self, terms: &[Id]) -> Result<Id, Error> {
        let zero = self.atom(Atom::default());
        terms.iter().try_fold(zero, |sum, &term| self.add(sum, term))
    }

    pub(super) fn negate(&mut self, id: Id) -> Id {
        self.import_as(&self.export(id), Side::Right)
    }
}
