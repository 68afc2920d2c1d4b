//! All that a guide knows of a game: its sets, its order, and who claims when.

use positional_core::internal::{Bits, Parts, generated, generators, hash_all, within_limit};
use positional_core::{Budget, Error, Game, Hypergraph, Limits, Outcome, Player, VertexSet};

pub(super) type Mask = Bits<2>;

const MOST_VERTICES: usize = 128;
const MOST_SETS: usize = 1 << 10;
/// What it may cost to find out that a board has more.
const LISTING_NODES: u64 = 1 << 22;
const LISTING_BYTES: usize = 32 << 20;
/// The net's views are chosen among at most this many symmetries.
const MOST_SYMMETRIES: usize = 48;
const SYMMETRY_ROUNDS: usize = 400;

#[derive(Clone, Copy, Debug)]
pub(super) struct Set {
    pub(super) vertices: Mask,
    /// Whether it counts for each player.
    pub(super) counts: [bool; 2],
}

/// A set through some vertex.
#[derive(Clone, Copy, Debug)]
pub(super) struct Incidence {
    pub(super) set: u16,
    /// The vertex's place in the set as a bit, or 0 in a set whose stones are only counted.
    pub(super) slot: u8,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) vertex_count: usize,
    pub(super) sets: Vec<Set>,
    pub(super) through: Vec<Vec<Incidence>>,
    /// For each vertex, those that it waits for, and those that wait for it.
    pub(super) awaited: Vec<Mask>,
    pub(super) waiting: Vec<Mask>,
    /// Who claims when so many vertices are free, unless play has ended by then.
    pub(super) movers: Vec<Option<Player>>,
    pub(super) is_avoidance: bool,
    /// The outcome if nobody completes a set.
    pub(super) ending: Outcome,
    /// The permutations that keep the sets and the order, with the identity first.
    pub(super) symmetries: Vec<Vec<u8>>,
}

/// A set of up to this many vertices shows which of them are taken.
pub(super) const MOST_SLOTS: usize = 4;

fn unguided(reason: &str) -> Error {
    Error::invalid("request", "guide", format!("no guide can learn this game: {reason}"))
}

impl Layout {
    /// # Errors
    /// If no guide can learn the game, with the reason.
    pub(super) fn new<G: Game>(game: &G) -> Result<Self, Error> {
        let start = game.start();
        let parts = game
            .positional_parts(&start)
            .ok_or_else(|| unguided("it must be a positional game with no swap rule"))?;
        let Parts { play, rules, .. } = parts;
        if !rules.convention().is_classical() {
            return Err(unguided(
                "its rules must be strong, misère, Maker–Breaker or strict Avoider–Enforcer",
            ));
        }
        let vertex_count =
            within_limit("the number of vertices for a guide", play.vertex_count(), MOST_VERTICES)?;
        let sets = sets(&parts)?;
        let awaited = awaited(&parts)?;
        let waiting =
            |vertex| (0..vertex_count).filter(|&later| awaited[later].has(vertex)).collect();
        let mut through = vec![Vec::new(); vertex_count];
        for (set, Set { vertices, .. }) in (0..).zip(&sets) {
            for (place, vertex) in vertices.iter().enumerate() {
                let slot = if vertices.len() <= MOST_SLOTS { 1 << place } else { 0 };
                through[vertex].push(Incidence { set, slot });
            }
        }
        let turns = parts.game.turns_ahead(play);
        let claims =
            turns.flat_map(|turn| std::iter::repeat_n(turn.player(), turn.claims() as usize));
        let mut movers = vec![None; vertex_count + 1];
        for (free_count, player) in (1..=play.free_count()).rev().zip(claims) {
            movers[free_count] = Some(player);
        }
        Ok(Layout {
            vertex_count,
            through,
            waiting: (0..vertex_count).map(waiting).collect(),
            movers,
            is_avoidance: rules.convention().winner_on_set(Player::One) == Some(Player::Two),
            ending: rules.outcome_on_full_board(),
            symmetries: symmetries(&sets, &awaited)?,
            sets,
            awaited,
        })
    }

    /// A hash of the game, which no numbering of its sets changes.
    pub(super) fn identity(&self) -> u128 {
        let player = |player: Option<Player>| player.map_or(2, |player| player.index() as u64);
        let sets = self.sets.iter().map(|Set { vertices, counts }| {
            [vertices.0[0], vertices.0[1], u64::from(counts[0]) + 2 * u64::from(counts[1])]
        });
        let order = self.awaited.iter().map(|awaited| [awaited.0[0], awaited.0[1], 4]);
        let turns = self.movers.iter().map(|&mover| [player(mover), 0, 5]);
        let rules = [u64::from(self.is_avoidance), player(self.ending.winner()), 6];
        hash_all(sets.chain(order).chain(turns).chain([rules]).flatten())
    }
}

pub(super) fn image(mask: Mask, images: &[u8]) -> Mask {
    mask.iter().map(|vertex| usize::from(images[vertex])).collect()
}

/// Both players' sets, in the order of their masks.
fn sets<M>(parts: &Parts<M>) -> Result<Vec<Set>, Error> {
    let count = parts.play.vertex_count();
    let board = VertexSet::full(count);
    let budget =
        &Budget::start(&Limits::default().with_nodes(LISTING_NODES).with_memory(LISTING_BYTES));
    let mut sets = std::collections::BTreeMap::<Mask, [bool; 2]>::new();
    for player in
        Player::BOTH.into_iter().filter(|&player| parts.rules.convention().counts_sets_of(player))
    {
        let family = parts
            .game
            .sets_within(player, &board, budget)
            .ok_or_else(|| unguided("its sets must be few enough to list"))?;
        for set in family.sets() {
            sets.entry(set.iter().map(|vertex| vertex.index()).collect()).or_default()
                [player.index()] = true;
            within_limit("the number of sets for a guide", sets.len(), MOST_SETS)?;
        }
    }
    Ok(sets.into_iter().map(|(vertices, counts)| Set { vertices, counts }).collect())
}

/// For each vertex, those directly below it.
fn awaited<M>(parts: &Parts<M>) -> Result<Vec<Mask>, Error> {
    let mut below = vec![Mask::NONE; parts.play.vertex_count()];
    let Some(restricted) = parts.restricted else { return Ok(below) };
    restricted.check()?;
    let order = restricted.order().ok_or_else(|| {
        unguided("its restriction must bind both players, and be stated as a partial order: by `After`, `Restriction::partial_order` or a game file's `after`")
    })?;
    for (later, earlier) in order {
        below[later.index()] |= Mask::of(earlier.index());
    }
    for middle in 0..below.len() {
        let further = below[middle];
        below.iter_mut().filter(|lower| lower.has(middle)).for_each(|lower| *lower |= further);
    }
    let direct = |&lower: &Mask| lower.iter().fold(lower, |direct, vertex| direct - below[vertex]);
    Ok(below.iter().map(direct).collect())
}

fn symmetries(sets: &[Set], awaited: &[Mask]) -> Result<Vec<Vec<u8>>, Error> {
    let count = awaited.len();
    let family = |side: usize| {
        Hypergraph::new(
            count,
            sets.iter().filter(|set| set.counts[side]).map(|set| set.vertices.iter()),
        )
    };
    let down_set = |vertex: usize| {
        let mut lower = Mask::of(vertex);
        for _ in 0..count {
            lower = lower.iter().fold(lower, |all, vertex| all | awaited[vertex]);
        }
        lower.iter()
    };
    let down_sets = Hypergraph::new(count, (0..count).map(down_set))?;
    let generators = generators(&[&down_sets, &family(0)?, &family(1)?], SYMMETRY_ROUNDS);
    let others = generated(&generators, MOST_SYMMETRIES - 1);
    let others =
        others.iter().map(|images| images.iter().map(|image| image.index() as u8).collect());
    Ok([(0..count as u8).collect()].into_iter().chain(others).collect())
}
