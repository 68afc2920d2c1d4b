//! Boards, walks, strategies and their certificates, on one thread.
//!
//! `lattice_peers.py` times numpy, cc3d and igraph on the same jobs.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::Criterion;
use positional_games::lattice::tactics::{Fence, Greedy, Paths, Table, Tactic, WalkPotential};
use positional_games::lattice::{
    Bias, BlockTest, Clumps, Percolation, RandomBoard, Standard, count_walks, examine,
};
use positional_games::random::Odds;
use positional_games::{Error, Limits};

/// The baseline: a depth-first count with the first step fixed.
fn plain_walks(visited: &mut [bool], at: usize, left: usize) -> u64 {
    if left == 0 {
        return 1;
    }
    visited[at] = true;
    let mut count = 0;
    for next in [at + 1, at - 1, at + 64, at - 64] {
        count += if visited[next] { 0 } else { plain_walks(visited, next, left - 1) };
    }
    visited[at] = false;
    count
}

fn case<T>(criterion: &mut Criterion, name: &str, job: impl Fn() -> Result<T, Error>) {
    criterion.bench_function(name, |bencher| bencher.iter(|| job().expect("the job succeeds")));
}

fn hexagonal_game<T: Tactic>(maker: impl Fn(&WalkPotential) -> T) -> Result<bool, Error> {
    let board = RandomBoard::full(Standard::Hexagonal)?;
    let even = Bias::new(1, 1)?;
    let found = WalkPotential::find(&board, even, 25, Limits::default())?;
    let mut breaker = found.expect("length 25 suffices");
    let mut game = Percolation::new(&board, even, Limits::default())?;
    game.play(&mut maker(&breaker), &mut breaker, u64::MAX)?;
    Ok(game.breaker_has_won())
}

fn proofs(criterion: &mut Criterion) -> Result<(), Error> {
    let limits = Limits::default;
    let hexagonal = RandomBoard::full(Standard::Hexagonal)?;
    case(criterion, "proof: paths", || Paths::find(&hexagonal, Bias::new(2, 1)?, limits()));
    for (lattice, b) in
        [(Standard::Hexagonal, 2), (Standard::Cubic(3), 8), (Standard::Cubic(32), 124)]
    {
        let board = RandomBoard::full(lattice)?;
        case(criterion, &format!("proof: fence on {board}"), || {
            Fence::find(&board, Bias::new(2, b)?, limits())
        });
    }
    let triangular = RandomBoard::full(Standard::Triangular)?;
    for (m, b) in [(2, 7), (3, 11)] {
        let find = || Table::find(&triangular, Bias::new(m, b)?, 12, limits());
        case(criterion, &format!("proof: table ({m},{b})"), find);
        let certificate =
            LazyCell::new(|| find().ok().flatten().and_then(|table| table.certificate().ok()));
        let check = || examine(certificate.as_ref().expect("there is a table"), limits());
        case(criterion, &format!("proof: check of table ({m},{b})"), check);
    }
    for (m, odds, side) in [(2, Odds::keep(0.84)?, 256), (1, Odds::deal(0.2, 0.18)?, 128)] {
        let board = RandomBoard::new(Standard::SQUARE, odds, 0)?;
        let test = || BlockTest::run(&board, Bias::new(m, 1)?, side, 300, limits());
        case(criterion, &format!("proof: blocks ({m},1)"), test);
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let criterion = &mut Criterion::default().sample_size(10).configure_from_args();
    proofs(criterion)?;
    let square = |p, seed| RandomBoard::new(Standard::SQUARE, Odds::keep(p)?, seed);
    for side in [2048, 8192] {
        let sample = |p| square(p, 1)?.window(&[0, 0], &[side; 2]);
        case(criterion, &format!("sample and label {side}"), || Ok(sample(0.5)?.clusters()));
        for (p, k) in [(0.5, 2), (0.95, 3)] {
            let window = sample(p)?;
            case(criterion, &format!("{k}-core at p = {p}, {side}"), || Ok(window.core(k)));
        }
    }
    case(criterion, "plain walks 20", || {
        let mut visited = [false; 64 * 64];
        visited[32 * 64 + 32] = true;
        Ok(4 * plain_walks(&mut visited, 32 * 64 + 33, black_box(19)))
    });
    for length in [20, 24] {
        let walks = || count_walks(Standard::SQUARE, length, Limits::default());
        case(criterion, &format!("walks {length}"), walks);
    }
    for seed in 1..=5 {
        let board = square(0.99, seed)?;
        let clumps = || Clumps::by_ownership(&board, Bias::new(1, 1)?, 256, Limits::default());
        case(criterion, &format!("ownership, seed {seed}"), clumps);
    }
    case(criterion, "hexagonal game against greedy", || hexagonal_game(|_| Greedy::new(25)));
    case(criterion, "hexagonal game against the potential", || hexagonal_game(Clone::clone));
    Ok(())
}
