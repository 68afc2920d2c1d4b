//! The potentials at one λ.

use std::cmp::Ordering;

use positional_core::{Vertex, VertexSet};

use super::Change;
use super::folded::{Folded, Whole};
use super::tallied::Tallied;
use super::tournament::{Scores, Tournament};
use crate::Lambda;

/// The ranking at one λ, in whichever form its potentials fit. Each form gets loops of its own.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    pub(super) lambda: Lambda,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Whole(Tournament<Whole>),
    Folded(Tournament<Folded>),
    Tallied(Tournament<Tallied<u32>>),
    /// For large weights.
    Wide(Tournament<Tallied<u128>>),
}

macro_rules! each {
    ($form:expr, |$tournament:ident| $call:expr) => {
        match $form {
            Form::Whole($tournament) => $call,
            Form::Folded($tournament) => $call,
            Form::Tallied($tournament) => $call,
            Form::Wide($tournament) => $call,
        }
    };
}

impl Ranking {
    /// Ranks by the `live` sets, each as it comes to life. No set may ever have more
    /// than `rank` free vertices, and no vertex sets that weigh more than `degree`.
    pub(super) fn new<'a>(
        lambda: Lambda,
        vertex_count: usize,
        (rank, degree): (u32, u128),
        live: impl Iterator<Item = (&'a [Vertex], Change)>,
        free: &VertexSet,
    ) -> Self {
        let form = match Folded::new(lambda, vertex_count, rank, degree).map(Folded::whole) {
            Some(Ok(whole)) => Form::Whole(Tournament::new(whole, vertex_count, live, free)),
            Some(Err(folded)) => Form::Folded(Tournament::new(folded, vertex_count, live, free)),
            None if u32::try_from(degree).is_ok() => Form::Tallied(Tournament::new(
                Tallied::new(lambda, vertex_count, rank),
                vertex_count,
                live,
                free,
            )),
            None => Form::Wide(Tournament::new(
                Tallied::new(lambda, vertex_count, rank),
                vertex_count,
                live,
                free,
            )),
        };
        Ranking { lambda, form }
    }

    /// Takes in that `vertex` was claimed or freed, and how that changed these sets.
    pub(super) fn update(
        &mut self,
        vertex: Vertex,
        changed: &[(&[Vertex], Change)],
        free: &VertexSet,
    ) {
        each!(&mut self.form, |tournament| tournament.update(vertex, changed, free));
    }

    /// The lowest of the free vertices of greatest potential.
    pub(super) fn heaviest(&mut self, free: &VertexSet) -> Option<Vertex> {
        each!(&mut self.form, |tournament| tournament.champion(free))
    }

    /// The first of the `candidates` of greatest potential.
    pub(super) fn heaviest_of(&self, candidates: &[Vertex]) -> Option<Vertex> {
        let keep = |best, next| if self.compare(next, best).is_gt() { next } else { best };
        candidates.iter().copied().reduce(keep)
    }

    #[inline]
    pub(super) fn estimate(&self, vertex: Vertex) -> f64 {
        each!(&self.form, |tournament| tournament.scores.estimate(vertex))
    }

    #[inline]
    pub(super) fn compare(&self, one: Vertex, other: Vertex) -> Ordering {
        each!(&self.form, |tournament| tournament.scores.compare(one, other))
    }
}
