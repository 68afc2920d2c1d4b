//! The search for Breaker's win in the banked game, by iterative deepening.

use std::cmp::Reverse;

use positional_core::{Budget, Limit};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::banked::{Banked, Patch};
use crate::{Bias, RandomBoard};

/// What an exit to a vertex takes off the vertex's score, in each of the replies that are tried.
const SHARING_COSTS: [f64; 2] = [1.0, 2.0];
/// What the squared distance from the component's centre adds. It only breaks ties.
const DISTANCE_GAIN: f64 = 0.001;

#[derive(Clone, Copy)]
enum Known {
    Won,
    /// No win was found within so many rounds.
    Open(usize),
}

pub(super) struct Search<'a> {
    board: &'a RandomBoard,
    bias: Bias,
    budget: &'a Budget,
    pub(super) patch: Patch,
    /// Where each vertex of the patch is drawn, or its coordinates if it cannot be.
    places: Vec<Vec<f64>>,
    degrees: Vec<usize>,
    known: FxHashMap<Banked, Known>,
    bytes: usize,
}

/// A table or a list holds up to four times its entries while it grows.
fn bytes_of(position: &Banked) -> usize {
    4 * size_of::<Banked>() + 2 * position.component.len() + 4 * position.exits.len()
}

impl<'a> Search<'a> {
    pub(super) fn new(board: &'a RandomBoard, bias: Bias, budget: &'a Budget) -> Self {
        let known = FxHashMap::default();
        Search {
            board,
            bias,
            budget,
            patch: Patch::default(),
            places: Vec::new(),
            degrees: Vec::new(),
            known,
            bytes: 0,
        }
    }

    /// The positions of a win from each vertex of one period, if there is one in `most_rounds`.
    pub(super) fn run(
        &mut self,
        classes: Vec<Vec<i32>>,
        most_rounds: usize,
    ) -> Result<Option<Vec<Banked>>, Limit> {
        let mut pending = Vec::new();
        for point in classes {
            let vertex = self.patch.number(point)?;
            self.patch.open(self.board, vertex)?;
            let start = Banked::default().with(vertex, &self.patch);
            let mut rounds = 1;
            while !self.wins(&start, rounds)? {
                if rounds >= most_rounds {
                    return Ok(None);
                }
                rounds += 1;
            }
            pending.push(start);
        }
        let mut table = FxHashSet::from_iter(pending.clone());
        while let Some(position) = pending.pop() {
            for turn in self.turns(&position)? {
                let replies = self.replies(&turn);
                if !replies.iter().any(|reply| table.contains(reply))
                    && let Some(reply) = replies.into_iter().find(|reply| self.is_won(reply))
                {
                    self.reserve(bytes_of(&reply))?;
                    table.insert(reply.clone());
                    pending.push(reply);
                }
            }
        }
        Ok(Some(Vec::from_iter(table)))
    }

    fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        self.bytes += bytes;
        if self.bytes > self.budget.limits().memory() { Err(Limit::Memory) } else { Ok(()) }
    }

    fn is_won(&self, position: &Banked) -> bool {
        matches!(self.known.get(position), Some(Known::Won))
    }

    /// Whether Breaker wins from a position with Maker to move. New ground is searched for `rounds` rounds.
    fn wins(&mut self, position: &Banked, rounds: usize) -> Result<bool, Limit> {
        match self.known.get(position) {
            Some(Known::Won) => return Ok(true),
            Some(&Known::Open(tried)) if tried >= rounds => return Ok(false),
            _ if position.exits.len() > rounds * self.bias.b as usize => return Ok(false),
            Some(_) => {}
            None => self.reserve(bytes_of(position))?,
        }
        let mut turns = self.turns(position)?;
        turns.sort_by_key(|turn| Reverse(turn.exits.len()));
        let turn_bytes = turns.iter().map(bytes_of).sum();
        self.reserve(turn_bytes)?;
        let mut is_won = true;
        for turn in &turns {
            is_won = self.answers(turn, rounds - 1)?;
            if !is_won {
                break;
            }
        }
        self.bytes -= turn_bytes;
        self.known.insert(position.clone(), if is_won { Known::Won } else { Known::Open(rounds) });
        Ok(is_won)
    }

    fn answers(&mut self, turn: &Banked, rounds: usize) -> Result<bool, Limit> {
        let replies = self.replies(turn);
        if replies.iter().any(|reply| self.is_won(reply)) {
            return Ok(true);
        }
        for reply in &replies {
            if self.wins(reply, rounds)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where Maker's turns lead, but for those that leave at most b exits.
    fn turns(&mut self, position: &Banked) -> Result<Vec<Banked>, Limit> {
        let paid = Banked { bank: position.bank + self.bias.m, ..position.clone() };
        // Each turn comes with the vertices that it has passed over, so that no set is met twice.
        let mut pending = vec![(paid, Vec::new())];
        let mut turns = Vec::new();
        let mut bytes = self.bytes;
        while let Some((turn, mut passed)) = pending.pop() {
            for &[_, end] in turn.exits.iter().filter(|_| turn.bank > 0) {
                if !passed.contains(&end) {
                    self.patch.open(self.board, end)?;
                    let longer = Banked { bank: turn.bank - 1, ..turn.with(end, &self.patch) };
                    let barred = if longer.bank > 0 { passed.clone() } else { Vec::new() };
                    pending.push((longer, barred));
                    passed.push(end);
                }
            }
            if turn.bank > 0 {
                self.budget.spend(1)?;
            }
            if turn.exits.len() > self.bias.b as usize {
                bytes += bytes_of(&turn);
                turns.push(turn);
            }
            if bytes > self.budget.limits().memory() {
                return Err(Limit::Memory);
            }
        }
        Ok(turns)
    }

    /// Breaker deletes the exits to the vertices that would open the most new ones.
    fn replies(&mut self, turn: &Banked) -> Vec<Banked> {
        self.place_new_vertices();
        let place = |vertex: u16| &self.places[usize::from(vertex)];
        let mean = |axis: usize| {
            turn.component.iter().map(|&vertex| place(vertex)[axis]).sum::<f64>()
                / turn.component.len() as f64
        };
        let centre = Vec::from_iter((0..self.board.dimension()).map(mean));
        let rate = |&exit: &[u16; 2]| {
            let end = exit[1];
            let touches = |vertex: &&u16| self.patch.neighbours_of(**vertex).contains(&end);
            let degree = self.degrees[usize::from(end)];
            let outward = degree - turn.component.iter().filter(touches).count();
            let sharing = turn.exits.iter().filter(|other| other[1] == end).count();
            let distance: f64 =
                place(end).iter().zip(&centre).map(|(x, mean)| (x - mean).powi(2)).sum();
            (outward as f64 + DISTANCE_GAIN * distance, sharing as f64, exit)
        };
        let mut rated = Vec::from_iter(turn.exits.iter().map(rate));
        let mut replies = Vec::new();
        for cost in SHARING_COSTS {
            rated.sort_by(|one, other| {
                (one.0 - cost * one.1).total_cmp(&(other.0 - cost * other.1))
            });
            let left = rated.len() - self.bias.b as usize;
            let mut exits = SmallVec::from_iter(rated[..left].iter().map(|rated| rated.2));
            exits.sort_unstable();
            replies.push(Banked { bank: turn.bank, component: turn.component.clone(), exits });
        }
        replies.dedup();
        replies
    }

    fn place_new_vertices(&mut self) {
        for point in &self.patch.points[self.places.len()..] {
            self.degrees.push(self.board.neighbours(point).len());
            self.places.push(if point.len() == 2 {
                self.board.position(point).to_vec()
            } else {
                point.iter().map(|&x| x.into()).collect()
            });
        }
    }
}
