//! The crate's tests, in one binary so that they share their generic code.

mod blocks;
mod boards;
mod certificates;
mod families;
mod finishing;
mod hex;
mod known;
mod proofs;
mod records;
mod reverse;
mod swaps;
mod tactics;
mod y;

use positional_core::random::Odds;
use positional_lattice::{Lattice, Point, RandomBoard, Standard};
use proptest::prelude::{ProptestConfig, Strategy, any, prop_oneof};
use proptest::test_runner::RngSeed;

const PLANAR: [Standard; 3] = [Standard::SQUARE, Standard::Triangular, Standard::Hexagonal];

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(cases) }
}

/// A user's lattice, with a long step, a backward one, none along the first axis, and a period.
struct Odd;

impl Lattice for Odd {
    fn name(&self) -> String {
        "odd".to_owned()
    }
    fn steps(&self) -> Vec<Point> {
        vec![vec![1, -1], vec![0, 1], vec![-2, 1]]
    }
    fn period(&self) -> i32 {
        3
    }
    fn has_edge(&self, from: &[i32], step: usize) -> bool {
        step < 2 || from[0].rem_euclid(3) == 1
    }
}

fn odds() -> impl Strategy<Value = Odds> {
    prop_oneof![
        (0.4..1.0).prop_map(|p| Odds::keep(p).unwrap()),
        (0.0..0.3, 0.0..0.6).prop_map(|(alpha, beta)| Odds::deal(alpha, beta).unwrap())
    ]
}

fn any_board() -> impl Strategy<Value = RandomBoard> {
    (0..6usize, odds(), any::<u64>(), -3..3).prop_map(|(kind, odds, seed, shift)| {
        let board = match kind {
            3 => RandomBoard::new(Standard::Cubic(3), odds, seed),
            4 => RandomBoard::new(Odd, odds, seed),
            5 => RandomBoard::on_sites(Standard::Triangular, 1.0 - odds.beta(), seed),
            _ => RandomBoard::new(PLANAR[kind], odds, seed),
        };
        let board = board.unwrap();
        board.centred_at(&[shift, 0, 1][..board.dimension()]).unwrap()
    })
}
