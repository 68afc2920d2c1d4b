//! When a search goes by a guide, and when it trains one.

use positional_core::engine::{Engine, Score, Visit};
use positional_core::internal::Parts;
use positional_core::{Budget, Error, Game, Goal, Play, Vertex};

use crate::Guide;
use crate::engines::restricted::Prepared;
use crate::search::alphabeta::Team;
use crate::search::driver::{Finding, Probe};
use crate::search::guided::{EngineWalker, Estimates, GuidedSearch, Walker};

/// The nodes of plain search after which a solve trains a guide for itself.
const PATIENCE: u64 = 1 << 26;
/// With less memory it never does.
const LEAST_MEMORY: usize = 128 << 20;
/// The first training takes up to twice as long as the search before it, and later ones up to a quarter of the time. A better
/// guide does nothing for what is proved already, so more than that is seldom repaid.
const FIRST_NODES_PER_POSITION: u64 = 16;
const LATER_NODES_PER_POSITION: u64 = 96;
/// A guide that another position has paid for is used this many times sooner.
const HASTE: u64 = 64;
/// Plain search keeps this part of the work, in case the guide is bad.
const PLAIN_PART: u64 = 8;
/// The work that a given guide has before plain search gets a turn.
const SHORTEST_STINT: u64 = 1 << 15;

/// Where a guide comes from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Source {
    /// A long search trains one.
    #[default]
    Search,
    User,
    Nowhere,
}

/// What lasts from one position of a game to the next.
pub(crate) struct Guidance {
    pub(crate) source: Source,
    /// The guide, and the address of its game. A game may consult others.
    guide: Option<(Guide, usize)>,
    pub(crate) patience: u64,
    estimates: Estimates,
    /// Whether the last search could have gone by a guide.
    pub(crate) was_steered: bool,
    /// If it did so and did not finish, the effort that each player's proof was still expected to take.
    pub(crate) efforts: Option<[f32; 2]>,
}

impl Default for Guidance {
    fn default() -> Self {
        Guidance {
            source: Source::default(),
            guide: None,
            patience: PATIENCE,
            estimates: Estimates::default(),
            was_steered: false,
            efforts: None,
        }
    }
}

fn address_of<G>(game: &G) -> usize {
    std::ptr::from_ref(game).addr()
}

/// The positions to train on after so much work, if that is far more than there have been.
pub(crate) fn positions_due(patience: u64, work: u64, learned: u64) -> Option<u64> {
    let wanted = (patience / FIRST_NODES_PER_POSITION).max(work / LATER_NODES_PER_POSITION);
    (learned < wanted - wanted / 4).then_some(wanted)
}

impl Guidance {
    /// The same guide, with nothing that a search has found.
    pub(crate) fn anew(&self) -> Self {
        Guidance {
            source: self.source,
            guide: self.guide.clone(),
            patience: self.patience,
            ..Guidance::default()
        }
    }

    pub(crate) fn clear(&mut self) {
        self.estimates = Estimates::default();
        if self.source != Source::User {
            self.guide = None;
        }
    }

    pub(crate) fn give<G>(&mut self, guide: Guide, game: &G) {
        self.source = Source::User;
        self.guide = Some((guide, address_of(game)));
    }

    /// The user's guide for `game`.
    pub(crate) fn given_for<G>(&self, game: &G) -> Option<&Guide> {
        let (guide, owner) = self.guide.as_ref()?;
        (self.source == Source::User && *owner == address_of(game)).then_some(guide)
    }

    pub(crate) fn may_train(&self, budget: &Budget) -> bool {
        self.source == Source::Search && budget.limits().memory() >= LEAST_MEMORY
    }
}

/// A game, as far as a search needs it to make a guide.
trait Learnable {
    fn address(&self) -> usize;
    fn blank_guide(&self) -> Result<Guide, Error>;
}

impl<G: Game> Learnable for G {
    fn address(&self) -> usize {
        address_of(self)
    }

    fn blank_guide(&self) -> Result<Guide, Error> {
        Guide::new(self, 0)
    }
}

/// What a search from one root needs to go by a guide.
pub(crate) struct Steering<'a> {
    guidance: &'a mut Guidance,
    game: &'a dyn Learnable,
    root: &'a Play,
    /// Whether all of the outcome is wanted, and not just one answer.
    wants_outcome: bool,
    budget: &'a Budget,
    may_train: bool,
    /// The work from this root, in nodes of alpha-beta.
    plain: u64,
    guided: u64,
    pub(crate) used_hashed_keys: bool,
}

/// What a search does next.
enum Stint {
    /// For so much work.
    Plain(u64),
    Guided(u64),
    /// Up to so many positions in all.
    Training(u64),
}

impl<'a> Steering<'a> {
    pub(crate) fn new<G: Game>(
        guidance: &'a mut Guidance,
        game: &'a G,
        root: &'a Play,
        wants_outcome: bool,
        budget: &'a Budget,
    ) -> Self {
        guidance.was_steered = true;
        let may_train = guidance.may_train(budget);
        Steering {
            guidance,
            game,
            root,
            wants_outcome,
            budget,
            may_train,
            plain: 0,
            guided: 0,
            used_hashed_keys: false,
        }
    }

    fn guide(&self) -> Option<&Guide> {
        let (guide, owner) = self.guidance.guide.as_ref()?;
        (*owner == self.game.address() && guide.fits(self.root)).then_some(guide)
    }

    fn next_stint(&self) -> Stint {
        let guide = self.guide();
        if !self.may_train {
            let is_given = guide.is_some() && self.guidance.source == Source::User;
            return if is_given { self.stint_with_a_given_guide() } else { Stint::Plain(u64::MAX) };
        }
        let patience = self.guidance.patience;
        let head_start = if guide.is_some() { patience / HASTE } else { patience };
        let due = head_start.max(self.guided / PLAIN_PART);
        if self.plain < due {
            return Stint::Plain(due - self.plain);
        }
        match positions_due(patience, self.plain + self.guided, guide.map_or(0, Guide::positions)) {
            Some(positions) => Stint::Training(positions),
            None => Stint::Guided(patience.max(self.guided) / 4),
        }
    }

    fn stint_with_a_given_guide(&self) -> Stint {
        // The questions of a checkpoint or a certificate are many, and each is a small part of the work.
        if !self.wants_outcome {
            return Stint::Guided(u64::MAX);
        }
        // A guide that misjudges a position can miss a win that the engine finds at once.
        let early = (self.guided / 2).min(self.guidance.patience / HASTE);
        let due = early.max(self.guided / PLAIN_PART);
        if self.plain < due {
            return Stint::Plain(due - self.plain);
        }
        Stint::Guided(SHORTEST_STINT.max(self.guided / 2))
    }

    fn train(&mut self, walker: &dyn Walker, positions: u64) -> Result<(), Error> {
        let Some(guide) = self.guide().cloned().or_else(|| self.game.blank_guide().ok()) else {
            self.may_train = false;
            return Ok(());
        };
        let (guide, _) = self.guidance.guide.insert((guide, self.game.address()));
        guide.learn(walker, self.root, positions, None, self.budget)
    }
}

/// A team whose engine takes a guide.
pub(crate) struct Steered<'a, 's, E: Engine> {
    pub(crate) team: Team<'a, E>,
    pub(crate) steering: &'a mut Steering<'s>,
    pub(crate) move_of: fn(Vertex) -> E::Move,
    pub(crate) vertex_of: fn(E::Move) -> Vertex,
}

impl<E: Engine<Move: Send>> Steered<'_, '_, E> {
    pub(crate) fn used_hashed_keys(&self) -> bool {
        self.team.used_hashed_keys() || self.steering.used_hashed_keys
    }

    fn probe_by_guide(
        &mut self,
        target: Score,
        work: u64,
        last_node: u64,
    ) -> Result<Option<Finding<E::Move>>, Error> {
        let Steering { guidance, root, wants_outcome, budget, guided, used_hashed_keys, .. } =
            self.steering;
        let Some((guide, _)) = &guidance.guide else { return Ok(None) };
        let (engine, table) = self.team.lend();
        let walker = EngineWalker::new(engine, self.vertex_of);
        let mut search = GuidedSearch::new(
            &walker,
            guide.scout(root),
            root.mover(),
            table,
            &mut guidance.estimates,
            budget,
        );
        let finding = search.probe(target, *wants_outcome, work, last_node);
        *guided += search.work;
        *used_hashed_keys |= search.used_hashed_keys();
        if !matches!(finding, Ok(Some(_))) {
            guidance.efforts = Some(search.efforts(target));
        }
        Ok(finding?.map(|Finding { score, witness }| Finding {
            score,
            witness: witness.map(self.move_of),
        }))
    }
}

impl<E: Engine<Move: Send>> Probe for Steered<'_, '_, E> {
    type Move = E::Move;
    const FINDS_QUICK_WINS: bool = false;

    fn probe(&mut self, target: Score, allowance: u64) -> Result<Option<Finding<E::Move>>, Error> {
        // A guide knows who wins, and not how soon.
        if !(0..=1).contains(&target) {
            return self.team.probe(target, allowance);
        }
        let budget = self.steering.budget;
        let last_node = budget.nodes().saturating_add(allowance);
        let mut finding = None;
        while finding.is_none() && budget.nodes() < last_node {
            match self.steering.next_stint() {
                Stint::Plain(nodes) => {
                    let start = budget.nodes();
                    finding = self.team.probe(target, nodes.min(last_node - start))?;
                    self.steering.plain += budget.nodes() - start;
                }
                Stint::Guided(work) => finding = self.probe_by_guide(target, work, last_node)?,
                Stint::Training(positions) => {
                    self.steering
                        .train(&EngineWalker::new(self.team.lend().0, self.vertex_of), positions)?;
                }
            }
        }
        Ok(finding)
    }
}

pub(crate) type WalkerJob<'a> = &'a mut dyn FnMut(&dyn Walker) -> Result<(), Error>;

/// Does `job` with the engine that a guided search of `state` would use. The game must be one that a guide can learn.
pub(crate) fn with_walker<G: Game>(
    game: &G,
    state: &G::State,
    budget: &Budget,
    job: WalkerJob,
) -> Result<(), Error> {
    struct Lend<'a, M>(WalkerJob<'a>, fn(M) -> Vertex);
    impl<M> Visit<M> for Lend<'_, M> {
        type Out = Option<Result<(), Error>>;

        fn visit<E: Engine<Move = M>>(self, engine: E) -> Self::Out {
            if E::TAKES_A_GUIDE { Some(self.0(&EngineWalker::new(engine, self.1))) } else { None }
        }
    }

    let Some(Parts { game: erased, play, vertex_of, .. }) = game.positional_parts(state) else {
        return Ok(());
    };
    if let Ok(Some(result)) = game.engine(state, Goal::Outcome, Lend(job, vertex_of)) {
        return result;
    }
    Prepared::lend(erased.as_restricted(play), budget, job)
}
