//! The conventions that are played in rounds, against their definitions on whole rounds.

use std::collections::HashMap;

use positional_core::Convention::*;
use positional_core::Player::{One, Two};
use positional_core::*;
use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, prop_assert_eq, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const VERTICES: usize = 5;

/// The payoff to player 1 under perfect play, by the game's own single moves.
fn payoff(game: &PositionalGame, play: &Play, known: &mut HashMap<KeyBuf, i32>) -> i32 {
    let (status, mut key) = (game.status(play), KeyBuf::new());
    let Some(mover) = status.mover() else { return status.payoff(One).unwrap() };
    assert!(game.key(play, &mut key));
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let values = game.legal_moves(play).unwrap().into_iter().map(|choice| {
        let mut next = play.clone();
        game.play(&mut next, choice).unwrap();
        let value = payoff(game, &next, known);
        assert_eq!((game.undo(&mut next), &next), (Some(choice), play));
        value
    });
    let value = best(mover, values);
    known.insert(key, value);
    value
}

fn best(mover: Player, values: impl Iterator<Item = i32>) -> i32 {
    if mover == One { values.max() } else { values.min() }.unwrap()
}

/// Sets are bit masks.
struct Definition {
    convention: Convention,
    sets: Vec<u32>,
    bias: [u32; 2],
}

impl Definition {
    fn payoff(&self, owned: [u32; 2], mover: Player, rounds: u32) -> i32 {
        let free = !(owned[0] | owned[1]) & ((1 << VERTICES) - 1);
        let [one, two] =
            owned.map(|own| self.sets.iter().filter(|&&set| set & !own == 0).count() as i32);
        let subsets = |least: u32, most: u32| {
            (1..=free).filter(move |part| {
                part & !free == 0 && (least..=most).contains(&part.count_ones())
            })
        };
        let (owed, q) = (self.bias[mover.index()].min(free.count_ones()), self.bias[1]);
        let claiming = |part: u32| {
            let mut next = owned;
            next[mover.index()] |= part;
            self.payoff(next, mover.opponent(), rounds)
        };
        let choosing = |offer: u32| {
            let keeping = |kept: u32| {
                self.payoff([owned[0] | kept, owned[1] | (offer ^ kept)], mover, rounds - 1)
            };
            best(One, subsets(1, 1).filter(|kept| kept & offer != 0).map(keeping))
        };
        match self.convention {
            Scoring if free == 0 => one,
            ScoringStrong if free == 0 => one - two,
            Scoring | ScoringStrong => best(mover, subsets(owed, owed).map(claiming)),
            ClientWaiter if one > 0 => 1,
            ClientWaiter if free == 0 || rounds == 0 => -1,
            ClientWaiter => best(Two, subsets(1, q + 1).map(choosing)),
            _ if one > 0 => -1,
            WaiterClient if free.count_ones() <= q || rounds == 0 => 1,
            WaiterClient => best(Two, subsets(q + 1, q + 1).map(choosing)),
            _ if free == 0 => 1,
            _ => best(mover, subsets(owed, u32::MAX).map(claiming)),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::with_cases(300) })]

    #[test]
    fn single_moves_add_up_to_the_rounds_of_the_definition(
        convention in select(&[WaiterClient, ClientWaiter, AvoiderEnforcerMonotone, Scoring, ScoringStrong][..]),
        sets in vec(vec(0..VERTICES, 1..5), 0..6), m in 1..3u32, b in 1..3u32, rounds in 1..6u32, second: bool,
        given in vec(0..8usize, VERTICES),
    ) {
        let (m, starter) = (if convention.has_offers() { 1 } else { m }, Player::BOTH[usize::from(second)]);
        let rules = Rules::new(convention).bias(m, b)?;
        let rules = if convention.has_offers() { rules.within(rounds) } else { rules.starter(starter) };
        let board = Hypergraph::new(VERTICES, sets)?;
        let sets = board.sets().map(|set| set.iter().map(|vertex| 1 << vertex.index()).sum()).collect();
        let of = |player: usize| Vec::from_iter((0..VERTICES).filter(|&vertex| given[vertex] == player));
        let game = PositionalGame::new(board, rules).with_configuration(Configuration::new().give(One, of(0)).give(Two, of(1)))?;
        let owned = [0, 1].map(|player| of(player).iter().map(|vertex| 1 << vertex).sum());
        let expected = Definition { convention, sets, bias: [m, b] }.payoff(owned, starter, rounds);
        prop_assert_eq!(payoff(&game, &game.start(), &mut HashMap::new()), expected);
    }
}

#[test]
fn whole_rounds_are_played_or_refused() -> Result<(), Error> {
    let under = |convention| {
        Ok::<_, Error>(PositionalGame::new(
            Hypergraph::named(["a", "b", "c", "d", "e"], [["a", "b"]])?,
            Rules::new(convention).bias(1, 2)?,
        ))
    };
    for (convention, moves, expected) in [
        (WaiterClient, "a+c+d c", "OXO"),
        (WaiterClient, "a+c", "an offer has 3 vertices"),
        (WaiterClient, "a b+c+d", "at the start of a round"),
        (WaiterClient, "a+b+c a+b+c", "at the start of a round"),
        (WaiterClient, "a stop", "an offer has 3 vertices"),
        (WaiterClient, "a a", "in the offer already"),
        (WaiterClient, "a+b+c d", "a vertex of the offer"),
        (ClientWaiter, "c+d d", ".OX"),
        (ClientWaiter, "a+b+c+d", "an offer has 1 to 3"),
        (ClientWaiter, "stop", "at least one vertex"),
        (AvoiderEnforcerMonotone, "a+e c+d", "XOO"),
        (AvoiderEnforcerMonotone, "a stop c stop", "must claim at least 2"),
        (AvoiderEnforcerMonotone, "a c+d", "once the last has ended"),
        (AvoiderEnforcerMonotone, "a+b c", "already over"),
        (AvoiderEnforcerMonotone, "a b stop", "already over"),
        (Scoring, "a c+d", "XOO"),
        (Scoring, "a stop", "its exact size"),
    ] {
        let marks =
            |play: Play| String::from_iter([0, 2, 3].map(|index| play.mark(Vertex::new(index))));
        let found =
            under(convention)?.position(moves).map_or_else(|error| error.to_string(), marks);
        assert!(found.contains(expected), "{convention}, {moves}: {found}");
    }
    Ok(())
}

#[test]
fn a_stuck_waiter_ends_the_game_or_loses() -> Result<(), Error> {
    let nothing = |_: &Play| Vec::new();
    for (stuck, winner) in [(Stuck::End, Player::WAITER), (Stuck::Lose, Player::CLIENT)] {
        let game = PositionalGame::new(
            Hypergraph::new(2, [[0]])?,
            Rules::client_waiter().when_stuck(stuck),
        )
        .restrict(nothing);
        assert_eq!(game.status(&game.start()).outcome(), Some(Outcome::Win(winner)));
        let game = PositionalGame::new(game.board().clone(), game.rules().clone())
            .restrict(|play: &Play| play.free().collect::<Vec<_>>());
        assert_eq!(game.status(&game.start()).mover(), Some(Player::WAITER));
    }
    Ok(())
}

#[test]
fn a_score_needs_listed_sets() -> Result<(), Error> {
    let game = PositionalGame::new(Property::new(2, |owned| owned.len() == 2)?, Rules::scoring());
    assert!(game.legal_moves(&game.start()).unwrap_err().to_string().contains("listed sets"));
    Ok(())
}
