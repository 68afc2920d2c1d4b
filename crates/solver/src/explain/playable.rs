//! A strategy as data, from which a page can play it.

use positional_core::internal::{Wiring, within_limit};
use positional_core::{Budget, Error, KeyBuf, Play, Player, Status, Vertex, VertexSet};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::DEEPEST;
use super::narrator::Narrator;
use super::plan::Plan;
use crate::certificate::internal::{Advice, Chooser, Scene};
use crate::paths::Wish;

/// The strategies that prove a value, for `figures::proof_page`.
///
/// It serialises for that page alone, in a form that may change in any release.
#[derive(Clone, Debug, Serialize)]
pub struct Playable {
    pub(super) result: String,
    pub(super) players: [String; 2],
    pub(super) scorer: Option<usize>,
    /// The position, if it is one of a positional game: [a mark](Play::mark) for each vertex.
    pub(super) board: Option<String>,
    pub(super) strategies: Vec<Playing>,
}

impl Playable {
    /// The most cases in each strategy.
    pub const MOST_CASES: usize = 50_000;

    /// What players 1 and 2 are called at the start of a sentence.
    #[doc(hidden)]
    pub fn players(&self) -> &[String; 2] {
        &self.players
    }

    /// The number of vertices, if the game is positional.
    #[doc(hidden)]
    pub fn vertex_count(&self) -> Option<usize> {
        self.board.as_ref().map(String::len)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Playing {
    pub(super) claim: String,
    pub(super) owner: usize,
    /// The least payoff to the owner that meets the claim.
    pub(super) aim: i32,
    #[serde(flatten)]
    pub(super) form: Form,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Form {
    /// The page knows the rules of a regular game, and so can follow a plan.
    Planned { referee: Box<Referee>, plan: Plan },
    /// For any other it needs each position that can come up. The last is the first in play.
    Tabled { table: Vec<Row> },
}

/// The rest of a regular game. Payoffs are to player 1.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Referee {
    movers: Vec<usize>,
    first_moves: Vec<u32>,
    /// Pairs of a vertex and one that it waits for.
    waits: Vec<[u32; 2]>,
    /// For each player, the payoff if that player completes a set, and what the live sets lack.
    completion: [Option<i32>; 2],
    sets: [Vec<Vec<u32>>; 2],
    full_board: i32,
    /// In place of the sets, a graph: with each player's sides, or with the nodes that Maker's edges must join.
    edges: Vec<[u32; 2]>,
    sides: Option<[Vec<Vec<usize>>; 2]>,
    targets: Option<Vec<u32>>,
}

impl Referee {
    /// `None` unless the game is regular, and the strategy reasons with its sets or its graph.
    pub(super) fn new<const N: usize>(scene: &Scene<'_, N>, chooser: &Chooser<'_>) -> Option<Self> {
        let (course, at) = (scene.course.as_ref()?, scene.position.positional()?);
        let payoff = |outcome| Status::over(outcome).payoff(Player::One);
        let on_set =
            |player| course.convention.winner_on_set(player).map(positional_core::Outcome::Win);
        let mut referee = Referee {
            movers: course.movers.iter().map(|mover| mover.index()).collect(),
            first_moves: scene.position.moves().ok()?,
            completion: Player::BOTH.map(|player| payoff(on_set(player)?)),
            full_board: payoff(at.rules.outcome_on_full_board())?,
            ..Referee::default()
        };
        for (cell, below) in
            course.order.iter().flat_map(|order| order.just_below.iter().enumerate())
        {
            referee
                .waits
                .extend(below.iter().map(|lower| [course.vertex(cell), course.vertex(lower)]));
        }
        if let Some((_, ledger)) = scene.sets() {
            let listed = |set: positional_core::internal::Bits<N>| {
                set.iter().map(|cell| course.vertex(cell)).collect()
            };
            referee.sets = Player::BOTH.map(|player| ledger.missing(player).map(listed).collect());
        }
        match scene.network().map(|(network, _)| network.wiring()) {
            Some(Wiring::Vertices { edges, sides }) if chooser.uses_links => {
                let listed = |side: &VertexSet| side.iter().map(Vertex::index).collect();
                referee.edges = edges.to_vec();
                referee.sides = Some(sides.map(|sides| sides.iter().map(listed).collect()));
            }
            Some(Wiring::Edges { vertex_count, edges, terminals }) if scene.is_switching() => {
                referee.edges = edges.to_vec();
                referee.targets =
                    Some(terminals.map_or_else(|| (0..vertex_count as u32).collect(), Vec::from));
            }
            _ => _ = scene.sets()?,
        }
        Some(referee)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Row {
    /// The marks of a positional game's vertices, or any other game's own picture.
    picture: String,
    /// Who moves, or else the payoff to player 1.
    mover: Option<usize>,
    payoff: Option<i32>,
    /// Each move's name, its number, and the row after it. The owner has just one.
    moves: Vec<(String, u32, usize)>,
}

/// A mark for each vertex. Those on offer get `?`.
pub(super) fn marks(play: &Play) -> String {
    let mark = |vertex| if play.offer().contains(&vertex) { '?' } else { play.mark(vertex) };
    (0..play.vertex_count()).map(Vertex::new).map(mark).collect()
}

pub(super) fn table<const N: usize>(
    scene: &mut Scene<'_, N>,
    advisor: &mut dyn Advice,
    narrator: &mut dyn Narrator,
    budget: &Budget,
) -> Result<Vec<Row>, Error> {
    let mut tabler = Tabler {
        scene,
        advisor,
        narrator,
        budget,
        rows: Vec::new(),
        seen: FxHashMap::default(),
        size: 0,
    };
    tabler.row()?;
    Ok(tabler.rows)
}

struct Tabler<'s, 'a, const N: usize> {
    scene: &'s mut Scene<'a, N>,
    advisor: &'s mut dyn Advice,
    narrator: &'s mut dyn Narrator,
    budget: &'s Budget,
    rows: Vec<Row>,
    /// Equal keys may hide other names, so positions are merged only if they also look the same.
    seen: FxHashMap<(KeyBuf, String, Vec<String>), usize>,
    size: usize,
}

impl<const N: usize> Tabler<'_, '_, N> {
    fn row(&mut self) -> Result<usize, Error> {
        self.budget.spend(1)?;
        within_limit("the length of a play in an explanation", self.scene.path.len(), DEEPEST)?;
        let picture = match self.scene.position.positional() {
            Some(at) => marks(at.play),
            None => self.narrator.picture(&self.scene.path)?.unwrap_or_default(),
        };
        let names = self.narrator.names(&self.scene.path)?;
        let key = self.scene.key(0).ok().filter(|_| !picture.is_empty());
        let key = key.map(|key| (key, picture.clone(), names.clone()));
        if let Some(&row) = key.as_ref().and_then(|key| self.seen.get(key)) {
            return Ok(row);
        }
        let mut legal = Vec::from_iter(names.into_iter().zip(self.scene.position.moves()?));
        match self.scene.mover() {
            Err(false) => return Err(Chooser::missed(self.scene)),
            Ok(mover) if mover == self.scene.owner() => {
                let within = self.scene.task.within.map(|moves| moves - self.scene.path.len());
                let wish = Wish { aim: self.scene.task.aim, within, hurries: true };
                let advice = self.advisor.advise(&self.scene.path, wish)?;
                let choice = advice.ok_or_else(|| Chooser::missed(self.scene))?;
                legal.retain(|&(_, number)| number == choice);
            }
            _ => {}
        }
        let size = self.size + 1 + legal.len() / 4 + picture.len() / 200;
        self.size = within_limit("the size of the explanation", size, Playable::MOST_CASES)?;
        let mut moves = Vec::new();
        for (name, number) in legal {
            self.scene.play(number)?;
            moves.push((name, number, self.row()?));
            self.scene.undo();
        }
        let status = self.scene.position.status();
        let mover = status.mover().map(Player::index);
        self.seen.extend(key.map(|key| (key, self.rows.len())));
        self.rows.push(Row { picture, mover, payoff: status.payoff(Player::One), moves });
        Ok(self.rows.len() - 1)
    }
}
