mod folded;
mod potentials;
mod ranking;
mod tallied;
mod tournament;

use std::sync::Arc;

use positional_core::{Claim, Error, Hypergraph, Play, Player, Vertex, VertexSet};
use smallvec::SmallVec;

pub use self::potentials::{Potentials, Snapshot};
use self::ranking::Ranking;
use self::tallied::Tally;
use crate::family::check_free;
use crate::hypotheses::fits;
use crate::trail::{Cue, Trail};
use crate::{Census, Family, Lambda};

/// Listed sets, with the potential of every free vertex kept exactly as claims are made and undone.
///
/// It follows whichever play of its game it is asked about, undoing claims back to where that play
/// parts from the last one. A claim or an undo costs the number of sets through the vertex and the
/// total size of the live ones, and [`Family::heaviest`] at most a logarithm more for each potential
/// that changed. A census also reads through the claims and the initial configuration, and refuses
/// a play that begins from another. So does the choice of a vertex, unless it comes straight after
/// [`Family::observe`]. It keeps 8 bytes a set and, for each λ, from 9 to about 70 a vertex; more if
/// the sets are large and of many sizes.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, Vertex, boards};
/// use positional_potential::{Family, Tracker};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::maker_breaker());
/// let mut play = game.after([Vertex::new(4)])?;
/// let mut tracker = Tracker::new(game.board(), &play)?;
/// assert_eq!(tracker.census(&play)?.counts(), [(2, 4), (3, 4)]);
/// game.undo(&mut play);
/// assert_eq!(tracker.census(&play)?.counts(), [(3, 8)]);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tracker {
    sets: Hypergraph,
    states: Vec<SetState>,
    /// The live sets by their number of free vertices.
    overall: Tally<u32>,
    /// The same by weight, if the sets have weights.
    overall_weight: Tally<u128>,
    free: VertexSet,
    /// The vertices of the initial configuration, each with whether it is Maker's.
    given: Arc<[(Vertex, bool)]>,
    /// The most free vertices in a live set at the start, and a bound on the weight of the sets through a vertex.
    extent: (u32, u128),
    /// One for each of the last two values of λ, as each player may have their own.
    rankings: Vec<Ranking>,
    trail: Trail,
}

#[derive(Clone, Copy, Debug, Default)]
struct SetState {
    /// The vertices that Maker lacks, and those of them that she can no longer get.
    missing: u32,
    lost: u32,
}

impl SetState {
    /// The number of free vertices, if the set is live.
    fn live(self) -> Option<u32> {
        (self.lost == 0).then_some(self.missing)
    }
}

/// What [`SetState::live`] gives before a change and after it.
#[derive(Clone, Copy)]
struct Change {
    from: Option<u32>,
    to: Option<u32>,
    /// The set's own weight, in the unit of the weights.
    weight: u128,
}

impl Change {
    /// Whether the set gains weight.
    fn rises(self) -> bool {
        self.to.is_some_and(|to| self.from.is_none_or(|from| to < from))
    }
}

#[inline]
fn weight_of(sets: &Hypergraph, index: usize) -> u128 {
    sets.exact_weights().map_or(1, |weights| weights.multiples[index])
}

impl Tracker {
    /// The tracker for the game that `play` belongs to. It reads all of the sets once.
    ///
    /// # Errors
    /// If the play and the sets differ in their number of vertices.
    pub fn new(sets: &Hypergraph, play: &Play) -> Result<Self, Error> {
        fits(sets.vertex_count(), play)?;
        let mut free = VertexSet::empty(sets.vertex_count());
        let claimed = play.claims().iter().map(|claim| claim.vertex());
        play.free().chain(claimed).for_each(|vertex| free.insert(vertex));

        let (mut overall, mut overall_weight) = (Tally::default(), Tally::default());
        let mut states = Vec::with_capacity(sets.set_count());
        for (index, set) in sets.sets().enumerate() {
            let mut state = SetState { missing: set.len() as u32, lost: 0 };
            for &vertex in set.iter().filter(|&&vertex| !free.contains(vertex)) {
                match play.owner(vertex) {
                    Some(Player::MAKER) => state.missing -= 1,
                    _ => state.lost += 1,
                }
            }
            let change = Change { from: None, to: state.live(), weight: weight_of(sets, index) };
            overall.shift(Change { weight: 1, ..change });
            if sets.weights().is_some() {
                overall_weight.shift(change);
            }
            states.push(state);
        }
        let rank = overall.counts().last().map_or(0, |(free, _)| free);
        let degree = sets.vertices().map(|vertex| sets.sets_through(vertex).len() as u128).max();
        let heaviest = sets.exact_weights().map_or(1, |weights| weights.scale.heaviest);
        let given = sets.vertices().filter(|&vertex| !free.contains(vertex));
        let mut tracker = Tracker {
            sets: sets.clone(),
            states,
            overall,
            overall_weight,
            given: given.map(|v| (v, play.owned(Player::MAKER).contains(v))).collect(),
            free,
            extent: (rank, degree.unwrap_or(0) * heaviest),
            rankings: Vec::new(),
            trail: Trail::default(),
        };
        tracker.follow(play, Cue::Count)?;
        Ok(tracker)
    }

    fn follow(&mut self, play: &Play, cue: Cue) -> Result<(), Error> {
        fits(self.sets.vertex_count(), play)?;
        let foreign = || Error::invalid("play", play.ply(), "it begins from another configuration");
        let is_kept = |&(vertex, is_makers): &(Vertex, bool)| {
            !play.is_free(vertex) && play.owned(Player::MAKER).contains(vertex) == is_makers
        };
        let is_expected = self.trail.expects(play, cue);
        if play.free_count() + play.claims().len() + self.given.len() != play.vertex_count()
            || !(is_expected || self.given.iter().all(is_kept))
        {
            return Err(foreign());
        }
        let (undone, made) = self.trail.follow(play, cue, is_expected);
        undone.into_iter().rev().for_each(|claim| self.undo(claim));
        for (done, &claim) in made.iter().enumerate() {
            if !self.free.contains(claim.vertex()) {
                self.trail.forget(made.len() - done);
                return Err(foreign());
            }
            self.make(claim);
        }
        Ok(())
    }

    fn make(&mut self, claim: Claim) {
        self.free.remove(claim.vertex());
        match claim.owner() {
            Player::MAKER => self.update(claim.vertex(), |state| state.missing -= 1),
            Player::BREAKER => self.update(claim.vertex(), |state| state.lost += 1),
        }
    }

    fn undo(&mut self, claim: Claim) {
        self.free.insert(claim.vertex());
        match claim.owner() {
            Player::MAKER => self.update(claim.vertex(), |state| state.missing += 1),
            Player::BREAKER => self.update(claim.vertex(), |state| state.lost -= 1),
        }
    }

    /// Applies `step` to each set through `vertex`, and passes the changes on to their members.
    fn update(&mut self, vertex: Vertex, step: impl Fn(&mut SetState)) {
        let mut changed = SmallVec::<[(&[Vertex], Change); 32]>::new();
        // Reading first, with no branch on what is read, lets the cache misses overlap.
        let through = self.sets.sets_through(vertex);
        std::hint::black_box(through.clone().fold(0, |all, set| all ^ self.states[set].lost));
        for set in through {
            let from = self.states[set].live();
            step(&mut self.states[set]);
            let to = self.states[set].live();
            if from != to {
                changed.push((
                    self.sets.set(set),
                    Change { from, to, weight: weight_of(&self.sets, set) },
                ));
            }
        }
        let ends = |set: &[Vertex]| set[0].index() ^ set[set.len() - 1].index();
        std::hint::black_box(changed.iter().fold(0, |all, (set, _)| all ^ ends(set)));

        changed.iter().for_each(|&(_, change)| self.overall.shift(Change { weight: 1, ..change }));
        if self.sets.weights().is_some() {
            changed.iter().for_each(|&(_, change)| self.overall_weight.shift(change));
        }
        self.rankings.iter_mut().for_each(|ranking| ranking.update(vertex, &changed, &self.free));
    }

    /// Follows `play`, and returns the index of the ranking at `lambda`.
    fn ranked(&mut self, play: &Play, lambda: &Lambda) -> Result<usize, Error> {
        self.follow(play, Cue::Move)?;
        let known = self.rankings.iter().position(|ranking| ranking.lambda == *lambda);
        Ok(known.unwrap_or_else(|| {
            let born = |(index, state): (usize, &SetState)| {
                let change = Change {
                    from: None,
                    to: Some(state.live()?),
                    weight: weight_of(&self.sets, index),
                };
                Some((self.sets.set(index), change))
            };
            let live = self.states.iter().enumerate().filter_map(born);
            let ranking = Ranking::new(*lambda, play.vertex_count(), self.extent, live, &self.free);
            self.rankings.truncate(1);
            self.rankings.insert(0, ranking);
            0
        }))
    }

    /// Follows `play`, and gives its potentials at `lambda`.
    pub(crate) fn at(&mut self, play: &Play, lambda: &Lambda) -> Result<Snapshot<'_>, Error> {
        let at = self.ranked(play, lambda)?;
        let heaviest = self.rankings[at].heaviest(&self.free);
        let unit =
            self.sets.exact_weights().map_or(1.0, |weights| 10f64.powi(weights.scale.exponent));
        let danger = self.present_census()?.total(lambda.value(), |free| lambda.raised(free));
        Ok(Snapshot { ranking: &self.rankings[at], free: &self.free, unit, danger, heaviest })
    }

    fn present_census(&self) -> Result<Census, Error> {
        let counts = self.overall.counts().map(|(free, count)| (free, count as u64));
        let Some(weights) = self.sets.exact_weights() else { return Census::from_counts(counts) };
        let totals = counts.zip(self.overall_weight.counts());
        Ok(Census::weighted(
            totals.map(|((free, count), (_, total))| (free, count, total.into())),
            weights.scale,
        ))
    }
}

impl Family for Tracker {
    fn census(&mut self, play: &Play) -> Result<Census, Error> {
        self.follow(play, Cue::Count)?;
        self.present_census()
    }

    fn census_through(&mut self, play: &Play, vertex: Vertex) -> Result<Census, Error> {
        self.follow(play, Cue::Count)?;
        check_free(play, vertex)?;
        let live =
            self.sets.sets_through(vertex).filter_map(|set| Some((set, self.states[set].live()?)));
        Census::of_sets(live, self.sets.exact_weights())
    }

    fn heaviest(&mut self, play: &Play, lambda: &Lambda) -> Result<Option<Vertex>, Error> {
        let at = self.ranked(play, lambda)?;
        Ok(self.rankings[at].heaviest(&self.free))
    }

    fn heaviest_of(
        &mut self,
        play: &Play,
        lambda: &Lambda,
        candidates: &[Vertex],
    ) -> Result<Option<Vertex>, Error> {
        let at = self.ranked(play, lambda)?;
        candidates.iter().try_for_each(|&vertex| check_free(play, vertex))?;
        Ok(self.rankings[at].heaviest_of(candidates))
    }

    fn pair_degree(&mut self, play: &Play) -> Result<u64, Error> {
        self.sets.pair_degree(play)
    }

    fn observe(&mut self, play: &Play) {
        // The next question about a play that does not fit reports it.
        let _ = self.follow(play, Cue::Claim);
    }
}
