//! The mirror colouring, its weights, and the bounds that follow.

use positional_core::count::BigUint;
use positional_core::file::Certificate;
use positional_core::random::Words;
use positional_core::*;
use positional_restricted::cube::{self, Cube, GoodWeights, Kind, LowerBound, Mirror, check_bound};

use crate::colourings::assert_drawn;

/// Replays the whole play, looks at every line, and compares each move with the answers about it alone.
fn assert_whole(mirror: &Mirror) -> Result<(), Error> {
    let witness = mirror.witness(Limits::default())?;
    let cube = witness.colouring().cube();
    if cube.cell_count() > 5000 {
        return Ok(());
    }
    assert_drawn(&witness)?;
    for (number, &column) in witness.play().unwrap().iter().enumerate() {
        let cell = mirror.cell(&number.into())?;
        let index = cell.iter().rfold(0, |index, x| index * cube.side() + x);
        assert_eq!((index % cube.column_count(), mirror.number(&cell)?), (column, number.into()));
        assert_eq!(Some(mirror.owner(&cell)?), witness.colouring().owners()[index]);
    }
    assert!(mirror.cell(&cube.cell_count().into()).is_err());
    Ok(())
}

#[test]
fn weights_colour_each_cube_up_to_their_bound() -> Result<(), Error> {
    let mut all = vec![GoodWeights::berlekamp(2)?, GoodWeights::berlekamp(3)?];
    for count in 1..=4 {
        all.push(GoodWeights::search(count, 1, Limits::default())?);
    }
    for weights in &all {
        for side in 2..=9usize {
            let bound = LowerBound::by_weights(side as u16, weights).value();
            for dimension in (1..9).filter(|&dimension| side.pow(dimension as u32) < 300_000) {
                let mirror = Mirror::by_weights(side, dimension, weights);
                assert_eq!(mirror.is_ok(), BigUint::from(dimension) < bound);
                mirror.iter().try_for_each(assert_whole)?;
            }
        }
    }
    Ok(())
}

#[test]
fn a_narrower_cube_gives_one_more_dimension() -> Result<(), Error> {
    for (side, inner_side, dimension) in
        [(4, 2, 1), (4, 3, 2), (5, 3, 2), (6, 4, 4), (6, 5, 5), (7, 5, 4), (8, 7, 3)]
    {
        let inner = cube::find(Cube::new(inner_side, dimension)?, Kind::Any, 0, Limits::default())?
            .unwrap();
        let mirror = Mirror::by_colouring(side, &inner)?;
        assert_whole(&mirror)?;
        assert_eq!(
            check_bound(&mirror.lower_bound().certificate()?, Limits::default())?.value(),
            (dimension + 2).into()
        );
        assert!(Mirror::by_colouring(inner_side + 3, &inner).is_err());
    }
    Ok(())
}

#[test]
fn lines_of_huge_cubes_have_both_colours() -> Result<(), Error> {
    let mut words = Words::new(1, &[]);
    for (side, dimension) in [(7, 13), (8, 25), (9, 83), (10, 165), (29, 3000)] {
        let mirror = Mirror::find(side, dimension, Limits::default())?.unwrap();
        for _ in 0..200_000 / dimension {
            // From one axis to all of them move, and often the first ones stay at the middle.
            let (moving, middles) = (1 + words.below(dimension), words.below(3));
            let course = |axis: usize| match words.below(dimension) {
                _ if axis < middles => side / 2,
                draw if draw < moving || axis + 1 == dimension => side + words.below(2),
                _ => words.below(side),
            };
            let courses = Vec::from_iter((0..dimension).map(course));
            let owner = |t: usize| {
                let at = |&course: &usize| {
                    if course < side { course } else { [t, side - 1 - t][course - side] }
                };
                mirror.owner(&Vec::from_iter(courses.iter().map(at))).unwrap()
            };
            assert!((1..side).any(|t| owner(t) != owner(0)), "{side}^{dimension}: {courses:?}");
        }
    }
    Ok(())
}

fn naive_reach(weights: &GoodWeights) -> u64 {
    let is_monochrome = |a: u64, k: u64| {
        let letters =
            Vec::from_iter(weights.weights().iter().map(|weight| weights.letter(a + k * weight)));
        letters.iter().all(|&letter| letter == letters[0])
    };
    (1..).find(|&k| (0..weights.length()).any(|a| is_monochrome(a, k))).unwrap() - 1
}

#[test]
fn the_reach_is_that_of_the_definition() -> Result<(), Error> {
    let mut words = Words::new(2, &[]);
    let mut all = Vec::new();
    for _ in 0..300 {
        let word = Vec::from_iter((0..1 + words.below(200)).map(|_| words.below(2) == 0));
        let weights = Vec::from_iter((0..1 + words.below(14)).map(|_| words.below(500) as u64));
        all.push(GoodWeights::new(&word, &weights, Limits::default())?);
    }
    assert!(all.iter().filter(|weights| weights.reach() > 5).count() > 20);
    for p in [2, 3, 5, 7] {
        all.push(GoodWeights::berlekamp(p)?);
    }
    for (count, reach) in [(1, 0), (2, 1), (3, 3), (4, 12), (5, 82), (6, 502)] {
        all.push(GoodWeights::search(count, 1, Limits::default())?);
        assert_eq!(all.last().map(GoodWeights::reach), Some(reach));
    }
    all.iter().for_each(|weights| assert_eq!(weights.reach(), naive_reach(weights), "{weights:?}"));
    Ok(())
}

#[test]
fn bounds_are_checked_without_the_cube() -> Result<(), Error> {
    let power = |exponent: u32| BigUint::from(2u8).pow(exponent);
    for (n, method, value) in [
        (2, "plays", power(1)),
        (3, "plays", 3u8.into()),
        (7, "weights", 14u8.into()),
        (8, "weights", 26u8.into()),
        (63, "berlekamp", power(31)),
        (65, "berlekamp", power(32) - 2u8),
        (2721, "local-lemma", power(1360) / (3u32 * 1361 * 1361) + 2u8),
    ] {
        let bound = LowerBound::find(n, 1, Limits::default())?;
        assert!(
            bound.method() == method && bound.value() >= value && bound.is_exact() == (n < 4),
            "{n}: {bound}"
        );
        assert_eq!(check_bound(&bound.certificate()?, Limits::default())?.value(), bound.value());
    }
    let stopped = LowerBound::find(16, 1, Limits::default().with_nodes(1))?;
    assert_eq!((stopped.stopped(), stopped.value()), (Some(Limit::Nodes), 254u8.into()));
    Ok(())
}

#[test]
fn a_false_bound_is_rejected() -> Result<(), Error> {
    let verdict = |side: u16, bound: &str, proof: &str| {
        let claim = format!(r#"{{"side": {side}, "lower_bound": "{bound}"}}"#);
        let text = format!(
            r#"{{"version": 1, "kind": "hales-jewett", "game": null, "claim": {claim}, "proof": {proof}}}"#
        );
        match check_bound(&Certificate::from_json(&text).unwrap(), Limits::default()) {
            Ok(_) => true,
            Err(Error::Rejected(_)) => false,
            Err(error) => panic!("{error}"),
        }
    };
    let squares = |weights: &str| {
        format!(r#"{{"weights": {{"word": "0010011110010", "weights": {weights}}}}}"#)
    };
    assert!(verdict(7, "14", &squares("[0, 1, 3, 11]")));
    assert!(verdict(3, "2", r#"{"plays": [[0, 0, 0]]}"#));
    for (side, bound, proof) in [
        (7, "15", &*squares("[0, 1, 3, 11]")),
        (6, "14", &squares("[0, 1, 3, 11]")),
        (7, "14", &squares("[0, 1, 2, 3]")),
        (7, "14", &squares("[]")),
        (9, "16", r#"{"berlekamp": {"prime": 4}}"#),
        (10, "32", r#"{"berlekamp": {"prime": 5}}"#),
        (10, "2", r#"{"local-lemma": {"weights": 0}}"#),
        (4, "3", r#"{"inner-cube": {"side": 3, "dimension": 1, "colours": "XXX"}}"#),
        (3, "3", r#"{"inner-cube": {"side": 2, "dimension": 1, "colours": "XO"}}"#),
        (2, "3", r#"{"plays": [[0, 0], [0, 1, 0, 1]]}"#),
        (3, "2", r#"{"plays": [[0, 0]]}"#),
    ] {
        assert!(!verdict(side, bound, proof), "{proof}");
    }
    Ok(())
}
