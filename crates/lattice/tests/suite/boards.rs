//! Stored boards and their algorithms, against the lazy board and plain loops.

use positional_core::random::{Fate, Odds};
use positional_lattice::{Edge, RandomBoard, Standard, Window};
use proptest::prelude::{Strategy, prop_assert, prop_assert_eq, proptest};

use crate::{any_board, seeded};

fn windows() -> impl Strategy<Value = Window> {
    (any_board(), 1..80usize, 1..5usize).prop_map(|(board, width, height)| {
        let dimension = board.dimension();
        board.window(&[-70, -2, 5][..dimension], &[width, height, 2][..dimension]).unwrap()
    })
}

fn adjacency(window: &Window) -> Vec<Vec<usize>> {
    let open = |vertex| {
        let (point, board) = (window.point(vertex), window.board());
        let is_open = |other: &Vec<i32>| {
            board.fate(&Edge::new(point.clone(), other.clone())).unwrap().is_open()
        };
        board
            .neighbours(&point)
            .into_iter()
            .filter(is_open)
            .filter_map(|other| window.vertex(&other))
            .collect()
    };
    (0..window.vertex_count()).map(open).collect()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_window_takes_the_bits_that_it_is_given(window in windows()) {
        let open = window.open_edges();
        prop_assert!(window.edges().map(|(_, fate)| fate.is_open()).eq(open.iter().by_vals()));
        let flipped = window.with_open_edges(&!open.clone())?;
        prop_assert!(flipped.edges().map(|(edge, fate)| (edge, !fate.is_open())).eq(window.edges().map(|(edge, fate)| (edge, fate.is_open()))));
        prop_assert_eq!(flipped.with_open_edges(&open)?.core(2), window.core(2));
        prop_assert!(open.is_empty() || window.with_open_edges(&open[1..]).is_err());
    }

    #[test]
    fn a_window_holds_the_lazy_boards_edges(window in windows()) {
        prop_assert!(window.edges().all(|(edge, fate)| window.board().fate(&edge) == Some(fate)));
        let inside = |vertex| window.board().neighbours(&window.point(vertex)).into_iter().map(|other| window.vertex(&other).is_some());
        let vertices = 0..window.vertex_count();
        prop_assert_eq!(2 * window.edges().count(), vertices.clone().flat_map(inside).filter(|&is_inside| is_inside).count());
        prop_assert_eq!(window.boundary(), Vec::from_iter(vertices.map(|vertex| inside(vertex).any(|is_inside| !is_inside))));
    }

    #[test]
    fn clusters_are_the_components(window in windows()) {
        let (adjacency, clusters) = (adjacency(&window), window.clusters());
        let (mut labels, mut count) = (vec![None; adjacency.len()], 0);
        for start in window.open_sites() {
            let mut pending = Vec::from_iter(labels[start].is_none().then_some(start));
            count += pending.len();
            while let Some(vertex) = pending.pop() {
                labels[vertex] = Some(count - 1);
                pending.extend(adjacency[vertex].iter().filter(|&&other| labels[other].is_none()));
            }
        }
        prop_assert_eq!((clusters.count(), &labels), (count, &Vec::from_iter((0..labels.len()).map(|vertex| clusters.label(vertex)))));
        let at = |end: usize| Vec::from_iter((0..labels.len()).filter(|&v| window.point(v)[1] == window.point(end)[1]).filter_map(|v| labels[v]));
        prop_assert_eq!(clusters.crosses(&window, 1), at(0).iter().any(|label| at(labels.len() - 1).contains(label)));
    }

    #[test]
    fn cores_and_infections_are_those_of_plain_rounds(window in windows(), k in 0..5usize, spacing in 2..6usize) {
        let adjacency = adjacency(&window);
        let mut alive = vec![false; adjacency.len()];
        window.open_sites().for_each(|site| alive[site] = true);
        let mut rounds = Vec::from_iter((0..alive.len()).map(|vertex| (vertex % spacing == 0).then_some(0)));
        for round in 1..=alive.len() as u32 {
            let count = |vertex: usize, counts: &dyn Fn(usize) -> bool| adjacency[vertex].iter().filter(|&&other| counts(other)).count();
            alive = (0..alive.len()).map(|v| alive[v] && count(v, &|other| alive[other]) >= k).collect();
            rounds = (0..alive.len()).map(|v| rounds[v].or((count(v, &|other| rounds[other].is_some()) >= k).then_some(round))).collect();
        }
        prop_assert_eq!(window.core(k), alive);
        prop_assert_eq!(window.bootstrap(k, (0..rounds.len()).step_by(spacing))?, rounds);
    }

    #[test]
    fn boards_of_one_seed_grow_with_p(seed: u64, p in 0.0..0.9) {
        let [sparse, dense] = [p, p + 0.1].map(|p| RandomBoard::new(Standard::SQUARE, Odds::keep(p).unwrap(), seed).unwrap());
        prop_assert!(sparse.around_origin(4)?.edges().all(|(edge, fate)| fate == Fate::Removed || dense.fate(&edge) == Some(fate)));
    }
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let window = RandomBoard::new(Standard::SQUARE, Odds::keep(0.5).unwrap(), 1)
        .unwrap()
        .around_origin(50)
        .unwrap();
    assert_eq!(
        (window.edges().filter(|edge| edge.1.is_open()).count(), window.clusters().count()),
        (10_041, 1119)
    );
}

#[test]
fn bad_odds_and_boxes_are_refused() {
    assert!(
        [Odds::keep(f64::NAN), Odds::keep(1.5), Odds::deal(0.7, 0.4), Odds::deal(-0.1, 0.0)]
            .iter()
            .all(Result::is_err)
    );
    assert!(RandomBoard::full(Standard::Cubic(3)).unwrap().around_origin(usize::MAX).is_err());
    assert!(RandomBoard::full(Standard::Cubic(0)).is_err());
}
