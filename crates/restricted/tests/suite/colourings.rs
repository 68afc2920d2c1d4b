//! Proper colourings, their certificates, and what follows from them.

use positional_core::file::Certificate;
use positional_core::random::Words;
use positional_core::*;
use positional_restricted::connect_tac_toe;
use positional_restricted::cube::{self, Colouring, Cube, Kind, Witness, bounds};

const KINDS: [Kind; 3] = [Kind::Any, Kind::Halving, Kind::Reachable];

/// Replays the witness under the game's own rules.
pub(crate) fn assert_drawn(witness: &Witness) -> Result<(), Error> {
    let cube = witness.colouring().cube();
    let game = connect_tac_toe(cube.side(), cube.dimension())?;
    let names: Vec<_> = witness.play().unwrap().iter().map(|&x| cube.column_name(x)).collect();
    let play = game.position(&names.join(" "))?;
    assert_eq!(game.status(&play).outcome(), Some(Outcome::Draw));
    assert_eq!(&Colouring::of_play(cube, &play)?, witness.colouring());
    Ok(())
}

#[test]
fn exactly_the_listed_lines_are_seen() -> Result<(), Error> {
    for (n, d) in [(1, 2), (2, 4), (3, 3), (4, 3), (5, 1)] {
        let (cube, board) = (Cube::new(n, d)?, boards::tic_tac_toe(n, d)?);
        let seen = |cells: &[Vertex]| {
            let owner = |cell| cells.contains(&cell).then_some(Player::Two);
            Colouring::new(cube, board.vertices().map(owner).collect())?
                .monochrome_line(Limits::default())
        };
        for line in board.sets() {
            assert_eq!(seen(line)?.as_deref(), Some(line));
            let others: Vec<_> = board.vertices().filter(|cell| !line.contains(cell)).collect();
            assert!(seen(&others)?.is_none_or(|found| board.sets().any(|set| set == found)));
        }
    }
    Ok(())
}

#[test]
fn the_layers_succeed_within_their_bound() -> Result<(), Error> {
    for n in 2..=21 {
        let d = bounds::layered(n);
        assert_drawn(&cube::layered(Cube::new(n.into(), d)?, Limits::default())?.unwrap())?;
    }
    assert!(cube::layered(Cube::new(3, 3)?, Limits::default())?.is_none());
    for n in (2..2000).step_by(37) {
        assert!(bounds::avadhanam_jena(n).unwrap() < bounds::layered(n) as f64);
    }
    assert!((bounds::beck_pegden_vijay(6).unwrap() - 2.0 / 768.0).abs() < 1e-15);
    Ok(())
}

#[test]
fn the_smallest_hales_jewett_numbers_are_exact() -> Result<(), Error> {
    for kind in KINDS {
        for n in 1..=3 {
            assert_eq!(cube::hales_jewett(n, kind, Limits::default())?.exact(), Some(n));
        }
        let open = cube::hales_jewett(4, kind, Limits::default().with_nodes(2000))?;
        assert!(open.exact().is_none() && open.lower_bound() >= 5);
    }
    assert!(cube::find(Cube::new(3, 15)?, Kind::Any, 0, Limits::default())?.is_none());
    Ok(())
}

#[test]
fn a_search_finds_drawn_plays_or_says_that_it_stopped() -> Result<(), Error> {
    for (n, d) in [(3, 2), (4, 5), (5, 4), (7, 3)] {
        let find = || cube::find(Cube::new(n, d)?, Kind::Reachable, 7, Limits::default());
        assert_drawn(&find()?.unwrap())?;
        assert_eq!(find()?, find()?);
    }
    for limits in [Limits::default().with_nodes(100), Limits::default().with_memory(1 << 16)] {
        let stopped = cube::find(Cube::new(4, 7)?, Kind::Any, 0, limits);
        assert!(matches!(stopped, Err(Error::Stopped(_))));
    }
    Ok(())
}

#[test]
fn only_a_true_certificate_passes() -> Result<(), Error> {
    for kind in KINDS {
        let witness = cube::find(Cube::new(4, 3)?, kind, 0, Limits::default())?.unwrap();
        let certificate = Certificate::from_json(&witness.certificate()?.to_json())?;
        assert_eq!(cube::check(&certificate, Limits::default())?, witness);
    }
    for (side, kind, proof, reason) in [
        (3, "any", r#"{"colours":"XOO/OXX/OOX"}"#, "from 1.1 to 3.3 is monochrome"),
        (3, "any", r#"{"colours":"XOX/XOO/OX."}"#, "3.3 is empty"),
        (3, "halving", r#"{"colours":"OXO/OXX/XOO"}"#, "X has 4 of 9"),
        (3, "reachable", r#"{"colours":"XOX/XOO/OXX"}"#, "no play"),
        (3, "reachable", r#"{"play":[0,0,0,0]}"#, "move 4"),
        (3, "reachable", r#"{"play":[3]}"#, "numbered below 3"),
        (4, "any", r#"{"colours":"XOX/XOO/OXX"}"#, "shape 4^2"),
        (99999, "any", r#"{"colours":""}"#, "too large"),
    ] {
        let claim = format!(r#"{{"side":{side},"dimension":2,"kind":"{kind}"}}"#);
        let text = format!(
            r#"{{"version":1,"kind":"colouring","game":null,"claim":{claim},"proof":{proof}}}"#
        );
        let error = cube::check(&Certificate::from_json(&text)?, Limits::default()).unwrap_err();
        assert!(matches!(&error, Error::Rejected(text) if text.contains(reason)), "{error}");
    }
    Ok(())
}

#[test]
fn the_soft_criterion_holds_exactly_without_a_draw_and_then_the_starter_wins() -> Result<(), Error>
{
    let (mut words, mut held) = (Words::new(1, &[]), 0);
    for _ in 0..300 {
        let size = 1 + words.below(9);
        let masks: Vec<_> = (0..words.below(9)).map(|_| 1 + words.below((1 << size) - 1)).collect();
        let sets = masks.iter().map(|mask| (0..size).filter(move |x| mask >> x & 1 == 1));
        let game = PositionalGame::new(Hypergraph::new(size, sets)?, Rules::strong());
        let is_draw = |half: usize| {
            half.count_ones() as usize == size.div_ceil(2)
                && masks.iter().all(|mask| half & mask != 0 && !half & mask != 0)
        };
        let holds = cube::soft_criterion(&game, Limits::default())?;
        assert_eq!(holds, !(0..1 << size).any(is_draw));
        if holds {
            assert_eq!(positional_solver::solve(&game, Limits::default())?.winner_name(), "first");
            held += 1;
        }
        assert!(
            cube::soft_criterion(&game.with_rules(Rules::misere()), Limits::default()).is_err()
        );
    }
    assert!((50..250).contains(&held));
    Ok(())
}
