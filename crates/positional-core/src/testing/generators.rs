//! Each generator maps raw choices to a legal case, so whatever it shrinks to is legal too.

use std::fmt::Debug;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::hypergraphs::{hypergraph, hypergraphs, raw_sets};
use super::{RandomRestriction, When};
use crate::{
    After, Configuration, Convention, Game, Hypergraph, PerPlayer, Play, Player, PositionalGame,
    Rules, Schedule, Stuck, Vertex,
};

pub(super) const LEGAL: &str = "the generators build only legal cases";

fn players() -> impl Strategy<Value = Player> {
    select(&Player::BOTH[..])
}

/// Finite and repeating schedules.
pub fn schedules() -> impl Strategy<Value = Schedule> {
    (vec(players(), 0..=8), vec(players(), 0..=5))
        .prop_map(|(opening, cycle)| Schedule::new(opening, cycle))
}

/// Rules under each classical convention, with biases, boosts, turn limits, schedules and each rule for a
/// stuck player. They shrink towards the unbiased strong game.
pub fn rules() -> impl Strategy<Value = Rules> {
    let turns = (
        option::weighted(0.35, (1..=3u32, 1..=3u32)),
        players(),
        option::weighted(0.2, schedules()),
        option::weighted(0.15, 1..=2u32),
        option::weighted(0.2, 0..=4u32),
    );
    let conventions = select(Vec::from_iter(
        Convention::NAMES
            .map(|entry| entry.1)
            .into_iter()
            .filter(|convention| convention.is_classical()),
    ));
    let stuck = select(&[Stuck::End, Stuck::Skip, Stuck::Lose][..]);
    let draws = option::weighted(0.15, players());
    (conventions, turns, stuck, draws).prop_map(|(convention, turns, stuck, draws)| {
        let (bias, starter, schedule, boost, within) = turns;
        let (one, two) = bias.unwrap_or((1, 1));
        let mut rules = Rules::new(convention).bias(one, two).expect(LEGAL).starter(starter);
        if let Some(schedule) = schedule {
            rules = rules.schedule(schedule);
        }
        if let Some(turns) = within {
            rules = rules.within(turns);
        }
        rules = draws.into_iter().fold(rules, Rules::draws_go_to);
        rules.boost(boost.unwrap_or(0)).when_stuck(stuck)
    })
}

/// Restrictions that depend on the position, on the last claim, or on the whole play, and bind
/// one player or both.
pub fn restrictions() -> impl Strategy<Value = RandomRestriction> {
    restrictions_on(16)
}

/// Bans on the first `vertex_count` vertices.
fn restrictions_on(vertex_count: usize) -> impl Strategy<Value = RandomRestriction> {
    let vertices = || 0..vertex_count.max(1);
    let condition = (0..12u8, players(), vertices(), vertices());
    let bans = vec((vertices(), vec(condition, 1..=2)), 0..=20);
    (0..3u8, bans, option::weighted(0.3, players())).prop_map(|(memory, bans, only)| {
        let condition = |(kind, player, one, other)| match (kind, memory) {
            (0..2, _) => When::Free(one),
            (2..4, _) => When::Taken(one),
            (4..6, _) => When::Mover(player),
            (8.., 1) | (8, 2) => When::Last(one),
            (9.., 2) => When::Before(one, other),
            _ => When::Owns(player, one),
        };
        let bans = bans
            .into_iter()
            .map(|(vertex, conditions)| (vertex, conditions.into_iter().map(condition).collect()));
        RandomRestriction { bans: bans.collect(), only }
    })
}

/// Partial orders on `vertex_count` vertices, from none to nearly a chain.
pub fn orders(vertex_count: usize) -> impl Strategy<Value = After> {
    let pairs = vec((any::<Index>(), any::<Index>()), 0..=2 * vertex_count);
    (shuffled(vertex_count), pairs).prop_map(move |(ranked, pairs)| {
        let ranks =
            pairs.iter().map(|(one, other)| (one.index(vertex_count), other.index(vertex_count)));
        let pairs = ranks
            .filter(|(one, other)| one != other)
            .map(|(one, other)| (ranked[one.max(other)], ranked[one.min(other)]));
        After::on(vertex_count, pairs).expect(LEGAL)
    })
}

/// Orders on `vertex_count` vertices that are made of disjoint chains, as gravity is.
pub fn chains(vertex_count: usize) -> impl Strategy<Value = After> {
    (shuffled(vertex_count), vec(proptest::bool::weighted(0.65), vertex_count)).prop_map(
        move |(ranked, joins)| {
            let pairs = ranked
                .windows(2)
                .zip(joins)
                .filter(|entry| entry.1)
                .map(|(pair, _)| (pair[1], pair[0]));
            After::on(vertex_count, pairs).expect(LEGAL)
        },
    )
}

fn shuffled(count: usize) -> impl Strategy<Value = Vec<usize>> {
    Just(Vec::from_iter(0..count)).prop_shuffle()
}

/// The [`hypergraphs`], each with one of the [`orders`] or [`chains`] on its vertices.
pub fn ordered_hypergraphs(max_vertices: usize) -> impl Strategy<Value = (Hypergraph, After)> {
    (hypergraphs(max_vertices), prop_oneof![orders(max_vertices), chains(max_vertices)]).prop_map(
        |(sets, order)| {
            let below = |later: Vertex| {
                order.earlier(later).iter().map(move |earlier| (later.index(), earlier.index()))
            };
            let pairs = sets.vertices().flat_map(below).filter(|pair| pair.1 < sets.vertex_count());
            let order = After::on(sets.vertex_count(), pairs).expect(LEGAL);
            (sets, order)
        },
    )
}

fn raw_configurations() -> impl Strategy<Value = Vec<(Index, Option<Player>)>> {
    vec((any::<Index>(), option::weighted(0.67, players())), 0..=3)
}

fn configuration(vertex_count: usize, picks: &[(Index, Option<Player>)]) -> Configuration {
    let mut free: Vec<usize> = (0..vertex_count).collect();
    picks.iter().take(vertex_count).fold(Configuration::new(), |so_far, (pick, owner)| {
        let vertex = [free.remove(pick.index(free.len()))];
        match owner {
            Some(owner) => so_far.give(*owner, vertex),
            None => so_far.remove(vertex),
        }
    })
}

/// Initial configurations that take up to three of `vertex_count` vertices.
pub fn configurations(vertex_count: usize) -> impl Strategy<Value = Configuration> {
    raw_configurations().prop_map(move |picks| configuration(vertex_count, &picks))
}

/// Games on at most `max_vertices` vertices with no restriction: any [`rules`], sometimes with an
/// initial configuration, a family for each player, or
/// [first moves](PositionalGame::with_first_moves), of which there may be none.
pub fn unrestricted_games(max_vertices: usize) -> impl Strategy<Value = PositionalGame<PerPlayer>> {
    let other_sets = option::weighted(0.25, raw_sets(max_vertices));
    let picks = option::weighted(0.3, raw_configurations());
    let first_moves = option::weighted(0.15, vec(any::<bool>(), max_vertices));
    (hypergraphs(max_vertices), other_sets, rules(), picks, first_moves).prop_map(
        |(sets, other, rules, picks, first_moves)| {
            let n = sets.vertex_count();
            let other = other.map_or_else(|| sets.clone(), |other| hypergraph(n, &other));
            let game = PositionalGame::new(PerPlayer::new(sets, other).expect(LEGAL), rules)
                .with_configuration(configuration(n, &picks.unwrap_or_default()))
                .expect(LEGAL);
            match first_moves {
                Some(allowed) => {
                    game.with_first_moves((0..n).filter(|&at| allowed[at])).expect(LEGAL)
                }
                None => game,
            }
        },
    )
}

/// Games (X, F, A): [`unrestricted_games`], most of them under one of the [`restrictions`].
pub fn games(max_vertices: usize) -> impl Strategy<Value = PositionalGame<PerPlayer>> {
    (unrestricted_games(max_vertices), option::weighted(0.7, restrictions_on(max_vertices)))
        .prop_map(|(game, restriction)| match restriction {
            Some(restriction) => game.restrict(restriction),
            None => game,
        })
}

/// Every convention. Those with offers or stops have far larger game trees than the classical ones.
pub fn conventions() -> impl Strategy<Value = Convention> {
    select(Convention::NAMES.map(|entry| entry.1).to_vec())
}

/// The [`games`] under this convention, with turns that it has.
pub fn games_under(
    convention: Convention,
    max_vertices: usize,
) -> impl Strategy<Value = PositionalGame<PerPlayer>> {
    games(max_vertices).prop_map(move |game| {
        let mut rules = game.rules().clone().under(convention);
        if convention.has_offers() {
            let q = rules.plain_bias().map_or(1, |bias| bias.1);
            rules = rules.boost(0).bias(1, q).expect(LEGAL);
        }
        game.with_rules(rules)
    })
}

fn follow<G: Game>(game: &G, picks: &[Index]) -> G::State {
    let mut state = game.start();
    for pick in picks {
        let moves = game.legal_moves(&state).expect("the game lists its moves");
        if !moves.is_empty() {
            game.play(&mut state, *pick.get(&moves))
                .expect("the game accepts a move that it listed");
        }
    }
    state
}

/// The states of `game` after at most `max_moves` legal moves, finished ones included.
///
/// # Panics
/// While generating, if the game fails to list its moves or refuses one that it listed.
pub fn plays<G: Game<State: Debug>>(game: G, max_moves: usize) -> impl Strategy<Value = G::State> {
    vec(any::<Index>(), 0..=max_moves).prop_map(move |picks| follow(&game, &picks))
}

/// One of the [`games`], with a legal play of it.
pub fn games_with_plays(
    max_vertices: usize,
) -> impl Strategy<Value = (PositionalGame<PerPlayer>, Play)> {
    (games(max_vertices), vec(any::<Index>(), 0..=max_vertices)).prop_map(|(game, picks)| {
        let play = follow(&game, &picks);
        (game, play)
    })
}
