//! Enumerations against the published counts, from the On-Line Encyclopedia of Integer Sequences.

use std::collections::BTreeSet;
use std::sync::Mutex;

use positional_core::testing::Every;
use positional_core::*;

#[test]
fn the_classes_have_their_published_numbers() -> Result<(), Error> {
    let limits = || Limits::default().with_threads(2);
    // A000088, A000665, A000612, A003182 less one, and A000112.
    assert_eq!(Every::graph(8).count(limits())?, [1, 1, 2, 4, 11, 34, 156, 1044, 12346]);
    assert_eq!(Every::uniform(3, 6).count(limits())?, [1, 1, 1, 2, 5, 34, 2136]);
    assert_eq!(Every::hypergraph(4).count(limits())?, [1, 2, 6, 40, 1992]);
    assert_eq!(Every::antichain(6).count(limits())?, [1, 2, 4, 9, 29, 209, 16352]);
    assert_eq!(Every::order(7).count(limits())?, [1, 1, 2, 5, 16, 63, 318, 2045]);
    // The graphs with up to 5 edges and no isolated vertex, A000664, all fit on 10 vertices.
    assert_eq!(Every::graph(10).with_most_sets(5).count(limits())?[10], 1 + 1 + 2 + 5 + 11 + 26);
    Ok(())
}

#[test]
fn the_linear_ones_are_those_that_a_filter_keeps() -> Result<(), Error> {
    let seen = |every: Every<Hypergraph>| {
        let seen = Mutex::new(BTreeSet::new());
        let shared = |one: &[Vertex], other: &[Vertex]| {
            one.iter().filter(|vertex| other.contains(vertex)).count()
        };
        every.counterexample(Limits::default(), |sets| {
            let is_linear = sets
                .sets()
                .all(|one| sets.sets().all(|other| one == other || shared(one, other) < 2));
            seen.lock().unwrap().insert((is_linear, format!("{sets:?}")));
            Ok(true)
        })?;
        Ok::<_, Error>(seen.into_inner().unwrap())
    };
    let mut all = seen(Every::uniform(3, 6))?;
    all.retain(|case| case.0);
    assert_eq!(seen(Every::uniform(3, 6).linear())?, all);
    Ok(())
}

#[test]
fn the_counterexample_is_the_smallest_on_any_number_of_threads() -> Result<(), Error> {
    let is_uneven = |graph: &Hypergraph| {
        Ok(graph.vertex_count() < 6
            || graph.vertices().any(|vertex| graph.sets_through(vertex).len() != 3))
    };
    let [one, many] = [1, 5].map(|threads| {
        Every::graph(7).counterexample(Limits::default().with_threads(threads), is_uneven)
    });
    let cubic = one?.unwrap();
    assert_eq!((cubic.vertex_count(), cubic.set_count(), Some(&cubic)), (6, 9, many?.as_ref()));
    Ok(())
}

#[test]
fn too_many_cases_are_refused_and_limits_hold() {
    for every in [
        Every::graph(11),
        Every::uniform(3, 8),
        Every::hypergraph(6),
        Every::antichain(7),
        Every::graph(usize::MAX),
    ] {
        assert!(matches!(every.count(Limits::default()), Err(Error::TooLarge { .. })));
    }
    assert!(matches!(Every::order(11).count(Limits::default()), Err(Error::TooLarge { .. })));
    assert!(matches!(
        Every::graph(10).count(Limits::default().with_nodes(99)),
        Err(Error::Stopped(Limit::Nodes))
    ));
}
