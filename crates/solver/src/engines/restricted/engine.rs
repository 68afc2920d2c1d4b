//! The engine, as the search sees it.

use positional_core::engine::{Engine, Expansion, Peek, Score, Step, Weight};
use positional_core::internal::{Bits, Due, Restricted};
use positional_core::{Budget, Error, Player, Vertex};

use super::NAME;
use super::asker::Asker;
use super::compiled::{Compiled, Merging};
use super::history::History;
use super::kernel::Kernel;
use super::live::{self, LiveSets};
use super::node::{ATTAINED, Branches, Node};
use super::symmetries::Stabilisers;
use super::turns::PhaseId;
use super::weights::Weights;
use crate::engines::hyper::pairing::Pairer;

#[derive(Clone)]
pub(super) struct RestrictedEngine<'a, const N: usize> {
    pub(super) game: &'a Compiled<N>,
    pub(super) kernel: Kernel<N>,
    pub(super) weights: Weights,
    pub(super) history: History,
    pub(super) node: Node<N>,
    /// The claims and skips since the root.
    pub(super) depth: usize,
    /// The claims since the base.
    pub(super) claims: Vec<u8>,
    /// What the checked rules offer at the root, where the game's first moves may bind too.
    pub(super) root_offer: Bits<N>,
    pub(super) live: LiveSets<N>,
    pub(super) stabilisers: Stabilisers,
    /// It is not needed under an order.
    pub(super) asker: Option<Asker<'a, N>>,
    /// What each vertex added to the offer when it was last claimed. It only orders moves.
    pub(super) last_opened: Vec<Bits<N>>,
    /// The offer before the last claim.
    pub(super) last_offer: Bits<N>,
    /// The offer at the current node, but for the game's first moves.
    pub(super) current_offer: Bits<N>,
    pub(super) pairer: Pairer<N>,
    pub(super) used_hashed_keys: bool,
    horizon: Score,
}

impl<'a, const N: usize> RestrictedEngine<'a, N> {
    /// The engine at `root`, which `game` must serve. It may remember up to `places` offers.
    pub(super) fn new(
        game: &'a Compiled<N>,
        root: Restricted<'a>,
        places: usize,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        debug_assert!(game.serves(root.play));
        let numbering = &game.numbering;
        let since_base = &root.play.claims()[game.base.claims().len()..];
        let claims = since_base.iter().filter_map(|claim| numbering.bit(claim.vertex()));
        let claims = Vec::from_iter(claims.map(|bit| bit as u8));
        let places = if game.merging == Merging::LiveSets { places } else { 0 };
        Ok(RestrictedEngine {
            game,
            kernel: Kernel::fastest(),
            weights: game.weights,
            history: History::new(numbering.width()),
            node: root_node(game, &root, claims.len())?,
            depth: 0,
            root_offer: numbering.mask(root.checked_offer(root.play)?.into_iter()),
            live: LiveSets::new(&game.sets),
            stabilisers: Stabilisers::new(&game.symmetries, &claims),
            claims,
            asker: game.order.is_none().then(|| Asker::new(root, numbering, places, budget)),
            last_opened: vec![Bits::NONE; numbering.width()],
            last_offer: Bits::ALL,
            current_offer: Bits::NONE,
            pairer: Pairer::default(),
            used_hashed_keys: game.hashes_positions(),
            horizon: root.play.free_count() as Score,
        })
    }
}

fn root_node<const N: usize>(
    game: &Compiled<N>,
    root: &Restricted<'_>,
    claim_count: usize,
) -> Result<Node<N>, Error> {
    let free = game.numbering.mask(root.play.free());
    let stones = Player::BOTH.map(|player| {
        let owned: Bits<N> = game.numbering.mask(root.play.owned(player).iter());
        owned & game.free
    });
    let live_sets = |owner: usize| {
        game.sets[owner].iter().copied().filter(move |set| !set.meets(stones[1 - owner]))
    };
    let mut threats = [0, 1].map(|owner| live::threats(live_sets(owner), free));
    if game.by_cuts {
        threats[0] = live_sets(1).fold(free, |common, cut| common & cut);
    }
    let on_offer = match &game.order {
        Some(order) => [order.offer(free); 2],
        None => game.is_bound.map(|is_bound| free.when(!is_bound)),
    };
    let Some(phase) = game.turns.find(root.rules, Due::in_play(root.play), claim_count) else {
        return Err(Error::Contract("the play does not belong to this game".to_owned()));
    };
    Ok(Node {
        free,
        stones,
        threats,
        on_offer,
        phase,
        mover: root.play.mover().index() as u8,
        key: None,
    })
}

impl<const N: usize> Engine for RestrictedEngine<'_, N> {
    type Move = Vertex;
    type Branches = Branches<N>;
    const TAKES_A_GUIDE: bool = true;

    fn name(&self) -> &'static str {
        NAME
    }

    fn horizon(&self) -> Score {
        self.horizon
    }

    fn key_bits(&self) -> u32 {
        self.game.key_bits()
    }

    fn keys_outlive_root(&self) -> bool {
        true
    }

    fn used_hashed_keys(&self) -> bool {
        self.used_hashed_keys
    }

    #[inline(always)]
    fn key(&mut self) -> Option<u128> {
        match self.game.merging {
            Merging::Positions | Merging::LiveSets => self.node.key,
            Merging::Memories => self.key_with_memory(),
            Merging::Plays => self.key_of_path(),
        }
    }

    #[inline(always)]
    fn expand(&mut self, target: Score, branches: &mut Branches<N>) -> Result<Expansion, Error> {
        (self.kernel.expand)(self, target, branches)
    }

    #[inline(always)]
    fn peek(&self, branches: &Branches<N>, branch: usize) -> Option<Peek> {
        if !branches.has_keys {
            return None;
        }
        let (group, lane) = branches.lane(branch);
        group.has_key[lane].then(|| Peek::new(group.keys[lane], branches.mover_changes))
    }

    #[inline(always)]
    fn order(&mut self, target: Score, branches: &mut Branches<N>) {
        if branches.ranks.len() > 1 {
            (self.kernel.rank)(self, target, branches);
        }
    }

    fn weights_to_fit(&mut self) -> Vec<Weight<'_>> {
        self.weights.each()
    }

    #[inline(always)]
    fn step_of(&self, branches: &Branches<N>, branch: usize) -> Option<Step> {
        branches.has_moves().then(|| Step::Claim(self.move_of(branches, branch)))
    }

    fn move_of(&self, branches: &Branches<N>, branch: usize) -> Vertex {
        let bit = branch.checked_sub(ATTAINED).unwrap_or_else(|| {
            let (group, lane) = branches.lane(branch);
            group.vertices[lane].into()
        });
        self.game.numbering.vertex(bit)
    }

    #[inline(always)]
    fn descend(&mut self, branches: &Branches<N>, branch: usize) -> Result<bool, Error> {
        let parent = &branches.parent;
        let phase = self.game.turns.phase(parent.phase);
        let next_mover = parent.mover ^ u8::from(branches.mover_changes);
        self.depth += 1;
        self.last_offer = branches.offer;
        if branches.is_skip() {
            self.node = Node { phase: phase.after_skip, mover: next_mover, key: None, ..*parent };
            self.last_offer = Bits::ALL;
            return Ok(branches.mover_changes);
        }
        let (group, lane) = branches.lane(branch);
        let claim = group.claims[lane];
        let mover = phase.due.mover().index();
        let opened = group.opened[lane].when(self.game.order.is_some());
        let free = parent.free - claim - group.cancelled[lane];
        self.node = Node {
            free,
            stones: parent.stones,
            threats: parent.threats.map(|threats| threats & free),
            on_offer: parent.on_offer.map(|offer| (offer | opened | group.odd_pass[lane]) & free),
            phase: phase.after_claim + group.cancelled[lane].len() as PhaseId,
            mover: next_mover,
            key: (branches.has_keys && group.has_key[lane]).then_some(group.keys[lane]),
        };
        self.node.stones[mover] |= claim;
        self.node.threats[mover] = group.threats[lane] & free;
        self.claims.push(group.vertices[lane]);
        if let Some(asker) = &mut self.asker {
            asker.claim(phase.due, group.vertices[lane].into());
        }
        Ok(branches.mover_changes)
    }

    #[inline(always)]
    fn ascend(&mut self, branches: &Branches<N>) {
        self.depth -= 1;
        self.node = branches.parent;
        if branches.is_skip() {
            return;
        }
        self.claims.pop();
        if let Some(asker) = &mut self.asker {
            asker.undo();
        }
    }

    #[inline(always)]
    fn learn(&mut self, branches: &Branches<N>, branch: usize, nodes: u64) {
        if branches.ranks.len() < 2 {
            return;
        }
        let mover = self.mover().index();
        let last = self.claims.last().map_or(0, |&last| last.into());
        let change = History::change(nodes);
        for tried in 0..=branch {
            let (group, lane) = branches.lane(tried);
            let change = if tried == branch { change } else { -change };
            self.history.note(mover, last, group.vertices[lane].into(), change);
        }
    }

    fn footprint(branches: &Branches<N>) -> usize {
        size_of_val(&branches.groups[..]) + branches.set_count * size_of::<Bits<N>>()
    }
}
