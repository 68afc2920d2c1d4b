//! Lehman's theorem, for the (1,1) switching games.
//!
//! Contract Maker's edges and delete Breaker's. Maker wins moving second if and only if the terminals
//! lie in one rigid part, and moving first if one more edge between them would make it so. In that
//! case contract the rigid parts too. The least set around the terminals that is one edge short then
//! has 2n − 3 edges, and no part of it more than that. So doubling any of its edges, as Maker's claim
//! does, makes it rigid, and after deleting any, one more edge no longer does.

use positional_core::{
    Board, Budget, Convention, Error, Game, Goal, KeyBuf, Limits, Outcome, Play, Player,
    PositionalGame, Rules, Strategy, Value, Verdict, Vertex,
};

use crate::classes::Classes;
use crate::pebbles::Pebbles;

const THEOREM: &str = "Lehman's theorem";

/// What a switching game's theorem needs to know. Without terminals, Maker must join all vertices.
#[derive(Clone, Copy)]
pub(crate) struct Switching<'a> {
    pub(crate) vertex_count: usize,
    pub(crate) edges: &'a [[u32; 2]],
    pub(crate) terminals: Option<[u32; 2]>,
}

pub(crate) fn applies(rules: &Rules) -> bool {
    rules.convention() == Convention::MakerBreaker && rules.alternates()
}

impl Switching<'_> {
    pub(crate) fn decide(self, rules: &Rules, play: &Play, goal: Goal) -> Option<Verdict<Vertex>> {
        if !applies(rules) {
            return None;
        }
        let mut classes = self.contracted(play);
        let urgent = self.urgent_edge(&mut classes, play);
        let mut pebbles = Pebbles::new(classes, self.vertex_count);
        play.free().for_each(|edge| pebbles.insert(self.edges[edge.index()]));
        let (winner, choice) = match self.spare(&mut pebbles) {
            ..=2 => (Player::MAKER, None),
            3 => (play.mover(), urgent.or_else(|| self.pivot(&mut pebbles, play))),
            _ => (Player::BREAKER, None),
        };
        // The theorem does not say how fast Maker wins.
        let choice = choice
            .or(urgent)
            .or_else(|| play.free().next())
            .filter(|_| goal == Goal::Outcome || winner == Player::BREAKER)?;
        Some(Verdict::new(THEOREM, Value::new(Outcome::Win(winner), None), choice))
    }

    /// The vertices that Maker's edges have joined.
    pub(crate) fn contracted(self, play: &Play) -> Classes {
        let mut classes = Classes::new(self.vertex_count);
        for edge in play.owned(Player::MAKER).iter() {
            let [one, other] = self.edges[edge.index()];
            classes.join(one, other);
        }
        classes
    }

    /// The pebbles that are left for what Maker must join: 2 if it is rigid, and one more for each edge that it lacks.
    pub(crate) fn spare(self, pebbles: &mut Pebbles) -> usize {
        let Some(ends) = self.terminals else { return pebbles.spare };
        let ends = ends.map(|end| pebbles.classes.root(end));
        pebbles.gather(ends, 4)
    }

    /// An edge by which Maker would join the terminals at once. It is best for either player.
    fn urgent_edge(self, classes: &mut Classes, play: &Play) -> Option<Vertex> {
        let [source, sink] = self.terminals?.map(|end| classes.root(end));
        play.free().find(|edge| {
            let [one, other] = self.edges[edge.index()];
            let one = classes.root(one);
            (one == source && classes.root(other) == sink)
                || (one == sink && classes.root(other) == source)
        })
    }

    /// An edge that wins for whoever claims it: one in the least set, and in no rigid part.
    fn pivot(self, pebbles: &mut Pebbles, play: &Play) -> Option<Vertex> {
        let mut is_inside = vec![self.terminals.is_none(); self.vertex_count];
        pebbles.reached().iter().for_each(|&vertex| is_inside[vertex as usize] = true);
        play.free().find(|edge| {
            let ends = self.edges[edge.index()].map(|end| pebbles.classes.root(end));
            ends.iter().all(|&end| is_inside[end as usize]) && pebbles.gather(ends, 3) >= 3
        })
    }
}

/// Perfect play by Lehman's theorem, for either side, in the (1,1) Maker–Breaker switching and
/// connectivity games. Each move takes about linear time, and depends on the position alone.
///
/// ```
/// use positional_core::strategy::{Random, play_match};
/// use positional_core::{Game, Outcome, Player, PositionalGame, Rules};
/// use positional_graphs::{Graph, Lehman, Shannon};
///
/// let game = PositionalGame::new(Shannon::new(&Graph::complete(9)?, [0], [1])?, Rules::maker_breaker());
/// let played = play_match(&game, game.start(), Lehman, Random::new(1))?;
/// assert_eq!(played.outcome(), Outcome::Win(Player::MAKER));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Lehman;

impl<B: Board> Strategy<PositionalGame<B>> for Lehman {
    fn choose(&mut self, game: &PositionalGame<B>, play: &Play) -> Result<Vertex, Error> {
        let verdict =
            game.decide(play, Goal::Outcome, &Budget::start(&Limits::default().with_nodes(0)));
        let reason = "it needs an unfinished, unrestricted Maker–Breaker switching or connectivity game, at bias 1,1 with no boost or turn limit";
        verdict
            .filter(|verdict| verdict.theorem() == THEOREM)
            .map(|verdict| verdict.best_move())
            .ok_or_else(|| Error::invalid("strategy", "lehman", reason))
    }

    fn key(&self, _: &mut KeyBuf) -> bool {
        true
    }
}
