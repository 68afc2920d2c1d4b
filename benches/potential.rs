//! Whole games of greedy Maker against greedy Breaker, on random sets of size 20.
//!
//! An argument `SETS:VERTICES` or `SETS:VERTICES:M:B` picks a board and a bias. The memory is the
//! peak of the whole process, so give one argument to measure it.

use std::time::Instant;

use positional_games::potential::Greedy;
use positional_games::prelude::*;
use positional_games::random::Words;
use positional_games::strategy::play_match;
use rand::{Rng, SeedableRng};

const SET_SIZE: usize = 20;
/// Each pair has the same mean degree, so that the work grows tenfold.
const CASES: [&str; 4] = ["100000:10000", "1000000:100000", "100000:100000", "1000000:1000000"];

fn random_sets(set_count: usize, vertex_count: usize) -> Result<Hypergraph, Error> {
    assert!(vertex_count >= SET_SIZE, "a set needs {SET_SIZE} vertices");
    let mut words = Words::from_seed([1; 32]);
    let draw = |_| {
        let mut set = Vec::with_capacity(SET_SIZE);
        while set.len() < SET_SIZE {
            let vertex = (words.next_u64() % vertex_count as u64) as usize;
            if !set.contains(&vertex) {
                set.push(vertex);
            }
        }
        set
    };
    Hypergraph::new(vertex_count, (0..set_count).map(draw))
}

/// The number that follows `label` in one of Linux's files about this process.
fn reported(file: &str, label: &str) -> Option<f64> {
    let text = std::fs::read_to_string(format!("/proc/self/{file}")).ok()?;
    text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

/// Processor time where the system tells it, and otherwise the time since `start`.
fn seconds(start: Instant) -> f64 {
    reported("schedstat", "").map_or_else(|| start.elapsed().as_secs_f64(), |nanos| nanos / 1e9)
}

fn run(case: &str) -> Result<(), Error> {
    let numbers: Result<Vec<u32>, _> = case.split(':').map(str::parse).collect();
    let (set_count, vertex_count, m, b) = match numbers.as_deref() {
        Ok(&[sets, vertices]) => (sets, vertices, 1, 1),
        Ok(&[sets, vertices, m, b]) => (sets, vertices, m, b),
        _ => return Err(Error::invalid("case", case, "write SETS:VERTICES or SETS:VERTICES:M:B")),
    };
    let start = Instant::now();
    let began = seconds(start);
    let sets = random_sets(set_count as usize, vertex_count as usize)?;
    let game = PositionalGame::new(sets, Rules::maker_breaker().bias(m, b)?);
    let built = seconds(start);
    let greedy = Greedy::new(&game, &game.start())?;
    let played = play_match(&game, game.start(), greedy.clone(), greedy)?;
    let peak = reported("status", "VmHWM:").map(|kib| format!(", peak {:.0} MB", kib * 1.024e-3));
    println!(
        "{set_count} sets, {vertex_count} vertices, bias ({m},{b}): board {:.2} s, game {:.2} s, \
         {} claims{}",
        built - began,
        seconds(start) - built,
        played.moves().len(),
        peak.unwrap_or_default(),
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    let given: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if given.is_empty() {
        CASES.into_iter().try_for_each(run)
    } else {
        given.iter().try_for_each(|case| run(case))
    }
}
