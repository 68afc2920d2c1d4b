//! Fences, tables, pivots and paths: what their searches find, and what their checkers refuse.

use positional_core::file::{Certificate, Subject};
use positional_core::{Error, Limits, Player};
use positional_lattice::Standard::{Cubic, Hexagonal, Triangular};
use positional_lattice::tactics::{Fence, Paths, Pivots, Table, Winding};
use positional_lattice::{
    Bias, Edge, Lattice, Odds, Percolation, Periodic, RandomBoard, check, examine, examine_against,
    known,
};
use proptest::collection::vec;
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use serde_json::{Value, json};

use crate::{Odd, seeded};

/// Why the certificate is rejected once `change` has been made to it.
fn fault(certificate: &Certificate, change: impl Fn(&mut Value)) -> String {
    let mut both = json!({"claim": certificate.claim::<Value>().unwrap(), "proof": certificate.proof::<Value>().unwrap()});
    change(&mut both);
    let changed =
        Certificate::new(certificate.kind(), Subject::Unstated, &both["claim"], &both["proof"])
            .unwrap();
    match examine(&changed, Limits::default()) {
        Err(Error::Rejected(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

fn assert_faults(certificate: &Certificate, changes: &[(&str, Value, &str)]) {
    assert!(examine(certificate, Limits::default()).is_ok());
    for (place, value, expected) in changes {
        let reason = fault(certificate, |both| *both.pointer_mut(place).unwrap() = value.clone());
        assert!(reason.contains(expected), "{place} = {value}: {reason}");
    }
}

#[test]
fn each_flaw_of_a_fence_is_named() -> Result<(), Error> {
    let fence = Fence::find(&RandomBoard::full(Hexagonal)?, Bias::new(2, 2)?, Limits::default())?;
    let sets = fence.sets();
    let mut spiked = sets[2].clone();
    spiked.push(vec![50, 50]);
    assert_faults(
        &fence.certificate()?,
        &[
            ("/claim/bias", json!([2, 1]), "needs b ≥ 1m"),
            ("/claim/boost", json!(1), "no boost"),
            ("/claim/odds", json!({"alpha": 0.01, "beta": 0.0}), "Maker's from the start"),
            ("/claim/lattice", json!("square"), "at least that of each vertex"),
            ("/claim/winner", json!("maker"), "does not claim"),
            ("/proof/fences", json!([sets]), "for each of the 4 vertices"),
            ("/proof/fences/0", json!(sets[..2]), "needs 3 sets"),
            ("/proof/fences/0/2", json!(sets[1]), "set 2 around [0, 0] lacks"),
            ("/proof/fences/0/2", json!(spiked), "has 3 edges that leave it from [50, 50]"),
            ("/proof/fences/1/0", json!([]), "set 0 around [1, 0] lacks"),
        ],
    );
    Ok(())
}

#[test]
fn each_flaw_of_the_paths_is_named() -> Result<(), Error> {
    let board = RandomBoard::full(Hexagonal)?;
    let found = Paths::find(&board, Bias::new(2, 1)?, Limits::default())?.unwrap().certificate()?;
    assert!(
        matches!(check(&found, Limits::default()), Err(Error::Rejected(_))),
        "it is no win for Breaker"
    );
    let triple = |x: i32, y: i32| json!([[x + 1, y], [x, y], [x, y + 1], [x + 1, y + 1]]);
    let proof = json!({"periods": [2, 2], "height": [1, 0], "paths": [triple(0, 0), triple(1, 1)]});
    assert_faults(
        &Certificate::new("paths", Subject::Unstated, &found.claim::<Value>()?, &proof)?,
        &[
            ("/claim/bias", json!([1, 1]), "more than m + 1 edges"),
            ("/claim/bias", json!([4, 2]), "need b = 1"),
            ("/claim/odds", json!({"p": 0.999}), "every edge"),
            ("/proof/periods", json!([1, 2]), "multiple of the lattice's"),
            ("/proof/periods", json!([4, 2]), "an inner vertex of no shift"),
            ("/proof/height", json!([1, 1]), "as high as an end"),
            ("/proof/paths/1", triple(2, 0), "shares an edge"),
            ("/proof/paths/1", triple(1, 0), "leaves the edges"),
            ("/proof/paths/1", json!([[0, 0]]), "has no edge"),
            ("/proof/paths", json!([]), "[0, 0] is an inner vertex of no shift"),
        ],
    );
    Ok(())
}

#[test]
fn a_table_needs_each_of_its_positions() -> Result<(), Error> {
    let table =
        Table::find(&RandomBoard::full(Cubic(2))?, Bias::new(1, 2)?, 20, Limits::default())?
            .unwrap();
    let certificate = table.certificate()?;
    assert_faults(
        &certificate,
        &[
            ("/claim/bias", json!([1, 1]), "no reply"),
            ("/claim/bias", json!([2, 2]), "no reply"),
            ("/claim/boost", json!(1), "no boost"),
            ("/claim/lattice", json!("triangular"), ""),
            ("/proof/positions/0/2", json!([[0, 1]]), "lacks the start"),
            ("/proof/positions/0/2", json!([[0, 2], [0, 1]]), "increasing order"),
            ("/proof/vertices/1", json!([0, 0]), "a vertex twice"),
        ],
    );
    // Dropping any one round's positions leaves some turn of Maker's unanswered.
    for round in 0..table.rounds() as u64 {
        let round_of =
            |row: &Value| row[0].as_u64().unwrap() + row[1].as_array().unwrap().len() as u64 - 1;
        let drop_round = |both: &mut Value| {
            both["proof"]["positions"].as_array_mut().unwrap().retain(|row| round_of(row) != round)
        };
        assert!(fault(&certificate, drop_round).contains(if round == 0 {
            "the start"
        } else {
            "no reply"
        }));
    }
    Ok(())
}

#[test]
fn pivots_give_each_inner_edge_an_inner_owner_of_few_edges() -> Result<(), Error> {
    for dimension in 1..=4 {
        let board = RandomBoard::full(Cubic(dimension))?;
        let pivots = Pivots::new(&board, Bias::new(1, dimension as u32)?)?;
        let inside = board.around_origin(dimension)?;
        for centre in (0..inside.vertex_count()).map(|vertex| inside.point(vertex)) {
            for end in board.neighbours(&centre) {
                let owner = pivots.owner(&Edge::new(centre.clone(), end)).unwrap();
                assert!(inside.vertex(&owner).is_some() && owner.iter().any(|&x| x != 0));
            }
            assert!(pivots.clump(&centre).len() <= dimension + 1);
        }
    }
    assert_faults(
        &Pivots::new(&RandomBoard::full(Cubic(9))?, Bias::new(1, 9)?)?.certificate()?,
        &[
            ("/claim/bias", json!([1, 8]), "b ≥ d"),
            ("/claim/boost", json!(1), "no boost"),
            ("/proof/radius", json!(9), "below the radius"),
            ("/proof/sums/0", json!(2), "a sum of its own"),
        ],
    );
    Ok(())
}

#[test]
fn a_failed_hypothesis_is_named() -> Result<(), Error> {
    let limits = Limits::default;
    let (square, sparse) =
        (RandomBoard::full(Cubic(2))?, RandomBoard::new(Hexagonal, Odds::keep(0.99)?, 0)?);
    let gifted = RandomBoard::new(Cubic(2), Odds::deal(0.01, 0.0)?, 0)?;
    for (refusal, expected) in [
        (Fence::find(&square, Bias::new(2, 3)?, limits()).err(), "b ≥ (D − 2)m = 4"),
        (Fence::find(&square, Bias::new(1, 2)?.boost(1), limits()).err(), "no boost"),
        (Table::find(&gifted, Bias::new(1, 2)?, 9, limits()).err(), "α = 0"),
        (Paths::find(&sparse, Bias::new(2, 1)?, limits()).err(), "every edge"),
        (Paths::find(&square, Bias::new(4, 2)?, limits()).err(), "one edge a turn"),
        (Winding::new(&square, Bias::new(3, 2)?).err(), "m ≥ 4"),
        (Winding::new(&sparse, Bias::new(4, 1)?).err(), "every edge"),
        (
            Winding::new(&RandomBoard::full(Odd)?, Bias::new(9, 1)?).err(),
            "square, triangular or hexagonal",
        ),
        (Pivots::new(&RandomBoard::full(Triangular)?, Bias::new(1, 9)?).err(), "Z^d"),
    ] {
        let refusal = refusal.unwrap().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
    Ok(())
}

#[test]
fn the_fence_cannot_beat_winding() -> Result<(), Error> {
    let (board, bias) = (RandomBoard::full(Cubic(2))?, Bias::new(2, 1)?);
    let mut fence = Fence::find(&board, Bias::new(1, 2)?, Limits::default())?;
    let mut game = Percolation::new(&board, bias, Limits::default())?;
    game.play(&mut Winding::new(&board, bias)?, &mut fence, 60)?;
    assert!(game.rounds() == 60 && !game.breaker_has_won());
    Ok(())
}

#[test]
fn a_lattice_of_the_users_own_gets_both_proofs() -> Result<(), Error> {
    let board = RandomBoard::full(Odd)?;
    let fence = Fence::find(&board, Bias::new(1, 4)?, Limits::default())?;
    assert!(
        examine_against(&fence.certificate()?, &board, Limits::default())?.is_from_every_vertex()
    );
    let paths = Paths::find(&board, Bias::new(1, 1)?, Limits::default())?.unwrap();
    assert_eq!(
        examine_against(&paths.certificate()?, paths.board(), Limits::default())?.winner(),
        Some(Player::MAKER)
    );
    Ok(())
}

#[test]
fn searches_find_nothing_against_a_known_winner() -> Result<(), Error> {
    for lattice in [Cubic(1), Cubic(2), Cubic(3), Triangular, Hexagonal] {
        let board = RandomBoard::full(lattice)?;
        for (m, b) in [(1, 1), (2, 1), (3, 1), (2, 2), (1, 2), (1, 4)] {
            let bias = Bias::new(m, b)?;
            let winner = known::winner(lattice, bias, Odds::FULL).map(|theorem| theorem.winner());
            let has_paths = b == 1 && Paths::find(&board, bias, Limits::default())?.is_some();
            assert_eq!(has_paths, b == 1 && winner == Some(Player::MAKER), "{board} at {bias}");
            let has_table = Table::find(&board, bias, 4, Limits::default())?.is_some();
            assert!(!has_table || winner == Some(Player::BREAKER), "{board} at {bias}");
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_any_lattice_the_proofs_check_and_never_meet(
        ends in vec(([0..2, 0..2], [-1..2, -1..2]), 2..9), m in 1..4u32,
    ) {
        let edges = ends.iter().map(|&(from, step)| Edge::new(from, [from[0] + step[0], from[1] + step[1]]));
        let Ok(lattice) = Periodic::new(edges, 2) else { return Ok(()) };
        prop_assert_eq!(&lattice.name().parse::<Periodic>()?, &lattice);
        let board = RandomBoard::full(lattice)?;
        let fence = (1..).find_map(|b| Fence::find(&board, Bias::new(m, b).ok()?, Limits::default()).ok()).unwrap();
        let least = check(&fence.certificate()?, Limits::default())?.bias();
        let bias = Bias::new(m, 1)?;
        if let Some(paths) = Paths::find(&board, bias, Limits::default())? {
            prop_assert_eq!(examine(&paths.certificate()?, Limits::default())?.winner(), Some(Player::MAKER));
            prop_assert!(least != bias && Table::find(&board, bias, 3, Limits::default())?.is_none());
        } else if let Some(table) = Table::find(&board, bias, 3, Limits::default())? {
            check(&table.certificate()?, Limits::default())?;
        }
    }
}
