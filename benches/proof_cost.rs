//! Estimates what it costs to prove that the first player wins on `connect-tac-toe:4^3`. `docs/score-four.md` has the method.
//!
//! The arguments are `RULES GUIDE STONES SAMPLES SECONDS`, and perhaps a round's file, whose positions then take the place of the
//! empty board.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use positional_games::prelude::*;
use positional_games::random::Words;
use positional_games::restricted::{ConnectTacToe, connect_tac_toe};
use positional_games::solver::Guide;
use positional_games::solver::internal::efforts_of_a_win;

/// A move to a position that the proof has anyway counts as so many times easier.
const SHARING: f32 = 2.0;
/// With no more effort, the guide sees that every move up to the win is forced.
const TRIVIAL: f32 = 1.01;
/// Hard positions are drawn more often, by their effort to this power, and count less in proportion.
const LEANING: f64 = 0.5;

/// The cells that have been claimed, and the effort that the guide expects after that.
#[derive(Clone)]
struct Line {
    cells: Vec<u8>,
    effort: f32,
}

/// Lines of one length, each under its [`Line::key`].
type Level = BTreeMap<[u64; 2], Line>;

impl Line {
    /// Each player's stones, in the least of the position's eight images.
    fn key(&self) -> [u64; 2] {
        let image = |symmetry: u8| {
            let mut stones = [0; 2];
            for (ply, cell) in self.cells.iter().enumerate() {
                let x = (cell % 4) ^ (3 * (symmetry & 1));
                let y = (cell / 4 % 4) ^ (3 * (symmetry >> 1 & 1));
                let column = if symmetry < 4 { x + 4 * y } else { y + 4 * x };
                stones[ply % 2] |= 1 << (column + cell / 16 * 16);
            }
            stones
        };
        (0..8).map(image).min().unwrap_or_default()
    }
}

/// One sample's estimate of the whole proof.
struct Sample {
    nodes: f64,
    seconds: f64,
    /// The stones in the position that was settled, and whether the first player wins it.
    stones: usize,
    is_won: bool,
}

struct Study {
    game: PositionalGame<ConnectTacToe>,
    guide: Guide,
    limits: Limits,
}

impl Study {
    fn play(&self, line: &Line) -> Result<Play, Box<dyn Error>> {
        let mut play = self.game.start();
        for &cell in &line.cells {
            self.game.play(&mut play, Vertex::new(cell.into()))?;
        }
        Ok(play)
    }

    /// The lines after the first player's easiest move, or after each reply that does not lose at once.
    fn needed(&self, line: &Line, known: &Level) -> Result<Vec<Line>, Box<dyn Error>> {
        let play = self.play(line)?;
        let moves = self.game.legal_moves(&play)?;
        let efforts = efforts_of_a_win(&self.guide, &play, &moves);
        let longer = |(cell, effort): (&Vertex, f32)| Line {
            cells: [&line.cells[..], &[cell.index() as u8]].concat(),
            effort,
        };
        let mut lines = Vec::from_iter(moves.iter().zip(efforts).map(longer));
        if play.mover() == Player::One {
            let cost = |line: &Line| {
                line.effort / if known.contains_key(&line.key()) { SHARING } else { 1.0 }
            };
            lines.sort_by_cached_key(|line| cost(line).to_bits());
            lines.truncate(1);
        }
        lines.retain(|line| line.effort > TRIVIAL);
        Ok(lines)
    }

    /// The distinct positions with so many `stones` that the guide's strategy meets after `starts`, and the longer `starts`.
    fn unfold(&self, mut starts: Vec<Line>, stones: usize) -> Result<Vec<Line>, Box<dyn Error>> {
        let mut level = Level::new();
        for length in 0..stones {
            let due = starts.extract_if(.., |line| line.cells.len() == length);
            level.extend(due.map(|line| (line.key(), line)));
            let mut next = Level::new();
            for line in level.values() {
                let needed = self.needed(line, &next)?;
                next.extend(needed.into_iter().map(|line| (line.key(), line)));
            }
            level = next;
            if length % 2 == 1 {
                println!("{} stones: {} positions", length + 1, level.len());
            }
        }
        Ok(level.into_values().chain(starts).collect())
    }

    /// Knuth's estimator: a position that outlasts the limit stands for one of the next, times the odds against drawing that.
    fn sample(&self, lines: &[Line], words: &mut Words) -> Result<Sample, Box<dyn Error>> {
        let (mut line, mut weight) = draw(lines, words);
        loop {
            let mut solver =
                Solver::new(&self.game, self.limits.clone()).with_guide(&self.guide)?;
            let solution = solver.solve(&self.play(&line)?, Goal::Outcome)?;
            let sample = Sample {
                nodes: weight * solution.nodes() as f64,
                seconds: weight * solution.elapsed().as_secs_f64(),
                stones: line.cells.len(),
                is_won: solution.is_win_for(Player::One) == Some(true),
            };
            if solution.is_win_for(Player::One).is_some() {
                return Ok(sample);
            }
            for _ in 0..2 {
                let lines = self.needed(&line, &Level::new())?;
                if lines.is_empty() {
                    return Ok(Sample { is_won: true, ..sample });
                }
                let (next, odds) = draw(&lines, words);
                line = next;
                weight *= odds;
            }
        }
    }
}

/// One of `lines`, and 1 over the chance that it had.
fn draw(lines: &[Line], words: &mut Words) -> (Line, f64) {
    let mut efforts = Vec::from_iter(lines.iter().map(|line| line.effort));
    efforts.sort_by(f32::total_cmp);
    // A few hopeless positions would take all the draws.
    let ceiling = efforts[(efforts.len() - 1) * 9 / 10];
    let share = |line: &Line| f64::from(line.effort.min(ceiling)).powf(LEANING);
    let total: f64 = lines.iter().map(share).sum();
    let mut rest = total * f64::from(words.draw()) / f64::from(u32::MAX);
    let is_drawn = |line: &&Line| {
        rest -= share(line);
        rest <= 0.0
    };
    let line = lines.iter().find(is_drawn).unwrap_or(&lines[0]);
    (line.clone(), total / share(line))
}

fn read_round(path: &str, study: &Study) -> Result<Vec<Line>, Box<dyn Error>> {
    let mut lines = Vec::new();
    for text in std::fs::read_to_string(path)?.lines().skip(1) {
        let mut job: serde_json::Value = serde_json::from_str(text)?;
        let mut line = Line { cells: serde_json::from_value(job["moves"].take())?, effort: 1.0 };
        if let Some(last) = line.cells.pop() {
            let play = study.play(&line)?;
            line.effort = efforts_of_a_win(&study.guide, &play, &[Vertex::new(last.into())])[0];
            line.cells.push(last);
        }
        lines.push(line);
    }
    Ok(lines)
}

fn report(mut samples: Vec<Sample>) {
    let count = samples.len() as f64;
    let nodes = samples.iter().map(|sample| sample.nodes).sum::<f64>() / count;
    let seconds = samples.iter().map(|sample| sample.seconds).sum::<f64>() / count;
    println!("estimate: {nodes:.1e} nodes, {seconds:.1e} seconds");
    samples.sort_by(|one, other| one.nodes.total_cmp(&other.nodes));
    for percent in [25, 50, 75, 100] {
        let sample = &samples[(samples.len() * percent).div_ceil(100) - 1];
        println!("{percent}% of the samples give at most {:.1e} nodes", sample.nodes);
    }
    let failures = samples.iter().filter(|sample| !sample.is_won).count();
    println!("{failures} of {count} end in a position that the first player does not win");
}

fn main() -> Result<(), Box<dyn Error>> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let [rules, guide, stones, count, seconds, round @ ..] = &words[..] else {
        return Err("the arguments are RULES GUIDE STONES SAMPLES SECONDS [ROUND]".into());
    };
    let game = connect_tac_toe(4, 3)?.with_rules(Rules::new(rules.parse()?));
    let guide = Guide::read(guide.as_ref(), &game)?;
    let limits = Limits::default().with_time(Duration::try_from_secs_f64(seconds.parse()?)?);
    let study = Study { game, guide, limits };
    let starts = match round.first() {
        Some(path) => read_round(path, &study)?,
        None => vec![Line { cells: Vec::new(), effort: 1.0 }],
    };
    let lines = study.unfold(starts, stones.parse()?)?;
    if lines.is_empty() {
        return Err("no position is left to sample".into());
    }
    let mut samples = Vec::new();
    for seed in 0..count.parse::<std::num::NonZeroU64>()?.get() {
        let sample = study.sample(&lines, &mut Words::new(seed, &[]))?;
        let Sample { stones, is_won, nodes, .. } = sample;
        println!("sample {seed}: {stones} stones, won: {is_won}, {nodes:.1e} nodes in all");
        samples.push(sample);
    }
    report(samples);
    Ok(())
}
