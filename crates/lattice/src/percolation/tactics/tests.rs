//! Each proved tactic keeps the invariant of its proof, against random, greedy and searching opponents.

use positional_core::random::{Fate, Words};
use positional_core::{Limits, Player};

use super::fence::component_and_exits;
use super::winding::Groups;
use super::*;
use crate::Standard::{Cubic, Hexagonal, Triangular};
use crate::{Bias, Odds, Periodic, Point, RandomBoard, Standard};

/// Given a position after one of the tactic's turns, how well the opponent stands, or `None` if the invariant fails.
type Invariant<'a> = &'a dyn Fn(&Position) -> Option<i64>;

/// The beam of the searching opponent, and the turns that it tries from each position.
const WIDTH: usize = 4;
const TRIES: usize = 10;

struct Duel<'a, T> {
    board: &'a RandomBoard,
    bias: Bias,
    tactic: &'a T,
    player: Player,
    invariant: Invariant<'a>,
}

impl<T: Tactic + Clone> Duel<'_, T> {
    fn turn(&self, position: &mut Position, player: Player, tactic: &mut dyn Tactic) {
        for claim in 0..[self.bias.m, self.bias.b][player.index()] {
            // A spare move must be of no help.
            let far = |x: i32| {
                let point = vec![x; self.board.dimension()];
                self.board
                    .neighbours(&point)
                    .into_iter()
                    .map(move |other| Edge::new(point.clone(), other))
            };
            let spare = || {
                (1000 + (position.claims().len() as i32 + claim as i32) * 8..)
                    .flat_map(far)
                    .find(|edge| position.is_free(edge))
            };
            let edge = tactic.choose(position, player).unwrap().or_else(spare).unwrap();
            assert!(position.is_free(&edge), "{edge}");
            position.push(edge, player);
        }
    }

    /// The position after the opponent's turn and the tactic's.
    fn round(&self, mut position: Position, opponent: &mut dyn Tactic) -> Position {
        self.turn(&mut position, self.player.opponent(), opponent);
        self.turn(&mut position, self.player, &mut self.tactic.clone());
        position
    }

    /// The positions in which the three opponents end, unless one of them breaks the invariant.
    fn endings(&self, rounds: usize) -> Option<Vec<Position>> {
        let mut start = Position::new(self.board.clone());
        if self.player == Player::MAKER {
            self.turn(&mut start, Player::MAKER, &mut self.tactic.clone());
        }
        let mut endings = Vec::new();
        let opponents: [&mut dyn Tactic; 2] = [&mut Random::new(2, 1), &mut Greedy::new(9)];
        for opponent in opponents {
            let mut position = start.clone();
            for _ in 0..rounds {
                position = self.round(position, opponent);
                (self.invariant)(&position)?;
            }
            endings.push(position);
        }
        let mut nearby = Nearby(Words::new(1, &[]));
        let mut beam = vec![(0, start)];
        for _ in 0..rounds {
            let mut next = Vec::new();
            for (_, position) in &beam {
                for _ in 0..TRIES {
                    let position = self.round(position.clone(), &mut nearby);
                    next.push(((self.invariant)(&position)?, position));
                }
            }
            next.sort_by_key(|entry| -entry.0);
            next.truncate(WIDTH);
            beam = next;
        }
        endings.extend(beam.into_iter().map(|entry| entry.1));
        Some(endings)
    }
}

/// Claims at random near its own recent edges. Maker mostly extends her component, and sometimes banks a move beside it.
struct Nearby(Words);

impl Tactic for Nearby {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        let board = position.board();
        let mut points = vec![vec![0; board.dimension()]];
        if player == Player::MAKER {
            points = component_and_exits(position)
                .1
                .into_iter()
                .map(|exit| exit[usize::from(self.0.below(4) == 0)].clone())
                .collect();
        } else {
            let recent = position.claims().iter().rev().filter(|claim| claim.1 == player).take(4);
            points.extend(recent.flat_map(|claim| claim.0.ends().clone()));
            points = points
                .iter()
                .flat_map(|point| board.neighbours(point))
                .chain(points.clone())
                .collect();
        }
        let at = |point: &Point| {
            Vec::from_iter(
                board.neighbours(point).into_iter().map(|other| Edge::new(point.clone(), other)),
            )
        };
        let free = Vec::from_iter(points.iter().flat_map(at).filter(|edge| position.is_free(edge)));
        Ok(free.get(self.0.below(free.len())).cloned())
    }
}

fn full(lattice: Standard) -> RandomBoard {
    RandomBoard::full(lattice).unwrap()
}

fn bias(m: u32, b: u32) -> Bias {
    Bias::new(m, b).unwrap()
}

fn is_cut_off(position: &Position) -> bool {
    component_and_exits(position).1.is_empty()
}

/// Squares that meet at their corners, with degree 4 and unused points.
fn kagome() -> RandomBoard {
    let edges = "periodic:0.0:1.0,1.0:2.0,0.0:0.1,0.1:0.2,1.0:0.1,2.1:1.2,period=2";
    RandomBoard::full(edges.parse::<Periodic>().unwrap()).unwrap()
}

fn fence_endings(
    board: &RandomBoard,
    found_for: Bias,
    bias: Bias,
    most_leaving: usize,
) -> Option<Vec<Position>> {
    let fence = Fence::find(board, found_for, Limits::default()).unwrap();
    let outermost = fence.sets().len() - 1;
    let invariant = |position: &Position| {
        let (component, exits) = component_and_exits(position);
        let made = position.claims().iter().filter(|claim| claim.1 == Player::MAKER).count();
        let bank = made + 1 - component.len();
        let beyond =
            |level: usize| exits.iter().filter(|exit| fence.level(&exit[1]) > level).count();
        let is_inside = (0..=outermost)
            .all(|level| beyond(level) <= most_leaving * outermost.saturating_sub(level + bank));
        (exits.is_empty() || bank <= outermost && is_inside)
            .then(|| (exits.len() + beyond(0)) as i64)
    };
    Duel { board, bias, tactic: &fence, player: Player::BREAKER, invariant: &invariant }.endings(30)
}

#[test]
fn the_fence_keeps_the_exits_inside_and_wins() {
    let sparse = RandomBoard::new(Standard::SQUARE, Odds::keep(0.9).unwrap(), 3).unwrap();
    let odd = full(Hexagonal).centred_at(&[1, 0]).unwrap();
    let boards = [
        (full(Hexagonal), 1),
        (odd, 1),
        (full(Cubic(2)), 2),
        (sparse, 2),
        (kagome(), 2),
        (full(Cubic(3)), 4),
        (full(Triangular), 4),
    ];
    for (board, most_leaving) in boards {
        for m in [1, 2, 3] {
            let bias = bias(m, m * most_leaving as u32);
            let endings = fence_endings(&board, bias, bias, most_leaving);
            assert!(
                endings.is_some_and(|endings| endings.iter().all(is_cut_off)),
                "{board} at {bias}"
            );
        }
    }
}

#[test]
fn the_fence_fails_where_maker_wins() {
    for (lattice, most_leaving, played) in
        [(Cubic(2), 2, bias(2, 1)), (Cubic(2), 2, bias(1, 1)), (Hexagonal, 1, bias(2, 1))]
    {
        assert!(fence_endings(&full(lattice), bias(1, 2), played, most_leaving).is_none());
    }
}

fn winding_endings(lattice: Standard, bias: Bias, answers: usize) -> Option<Vec<Position>> {
    let board = full(lattice);
    let mut winding = Winding::new(&board, Bias::new(4 * bias.b, bias.b).unwrap()).unwrap();
    let most_rising = std::mem::replace(&mut winding.answers, answers);
    let invariant = |position: &Position| {
        let mut groups = Groups::new(&winding, position);
        let mut greatest = 0;
        for (edge, _) in position.claims().iter().filter(|claim| claim.1 == Player::BREAKER) {
            let (group, height) = groups.place(winding.beside(edge));
            let rises = groups.rises(group);
            let rising = rises.iter().filter(|rise| rise.0 >= 1).count();
            if rises.len() > most_rising + 2
                || rising > most_rising
                || rises.iter().any(|rise| rise.0 > 1)
            {
                return None;
            }
            greatest = greatest.max(i64::from(height) + (rises.len() + rising) as i64);
        }
        Some(greatest)
    };
    Duel { board: &board, bias, tactic: &winding, player: Player::MAKER, invariant: &invariant }
        .endings(10)
}

fn has_a_way_out(position: &Position) -> bool {
    position
        .way_out(100, |point, _| point.iter().map(|&x| i64::from(x).abs()).sum())
        .unwrap()
        .is_some()
}

#[test]
fn winding_keeps_every_group_low() {
    for (lattice, answers) in [(Triangular, 1), (Cubic(2), 2), (Hexagonal, 4)] {
        for b in [1, 2, 3, 4] {
            let endings = winding_endings(lattice, bias(answers * b, b), answers as usize);
            assert!(
                endings.is_some_and(|endings| endings.iter().all(has_a_way_out)),
                "{lattice:?} at b = {b}"
            );
        }
    }
    assert!(winding_endings(Cubic(2), bias(2, 2), 1).is_none());
}

#[test]
fn each_ray_starts_from_the_spine() {
    for (lattice, b) in [Triangular, Cubic(2), Hexagonal]
        .into_iter()
        .flat_map(|lattice| (1..6).map(move |b| (lattice, b)))
    {
        for centre in [[0, 0], [1, 0]] {
            let board = full(lattice).centred_at(&centre).unwrap();
            let mut position = Position::new(board.clone());
            for edge in Winding::new(&board, bias(4 * b, b)).unwrap().spine() {
                assert!(position.is_free(edge));
                position.push(edge.clone(), Player::MAKER);
            }
            let (component, _) = component_and_exits(&position);
            assert!((0..=b as i32).all(|y| component.contains(&vec![0, y])));
            assert!(position.claims().len() as u32 <= if lattice == Hexagonal { 4 * b } else { b });
        }
    }
}

#[test]
fn breaker_never_gets_two_edges_of_a_path() {
    for (board, m) in
        [(full(Hexagonal), 2), (full(Cubic(2)), 1), (full(Cubic(3)), 1), (kagome(), 2)]
    {
        let paths = Paths::find(&board, bias(m, 1), Limits::default()).unwrap().unwrap();
        let invariant = |position: &Position| {
            let breakers = || position.claims().iter().filter(|claim| claim.1 == Player::BREAKER);
            let is_answered = |edge: &Edge| {
                paths.through(edge).iter().all(|other| {
                    other == edge || position.fate(other) == Some(Fate::Owned(Player::MAKER))
                })
            };
            breakers().all(|claim| is_answered(&claim.0)).then_some(0)
        };
        let duel = Duel {
            board: paths.board(),
            bias: bias(m, 1),
            tactic: &paths,
            player: Player::MAKER,
            invariant: &invariant,
        };
        assert!(
            duel.endings(25).is_some_and(|endings| endings.iter().all(has_a_way_out)),
            "{board}"
        );
    }
}

#[test]
fn a_play_stays_in_the_table_and_ends_in_time() {
    for (lattice, bias) in
        [(Cubic(2), bias(1, 2)), (Hexagonal, bias(2, 3)), (Triangular, bias(2, 7))]
    {
        let board = full(lattice);
        let table = Table::find(&board, bias, 20, Limits::default()).unwrap().unwrap();
        let invariant = |position: &Position| {
            let exits = component_and_exits(position).1.len();
            (exits == 0 || table.due(position).is_some()).then_some(exits as i64)
        };
        let duel = Duel {
            board: &board,
            bias,
            tactic: &table,
            player: Player::BREAKER,
            invariant: &invariant,
        };
        assert!(
            duel.endings(table.rounds()).is_some_and(|endings| endings.iter().all(is_cut_off)),
            "{board}"
        );
        crate::check(&table.certificate().unwrap(), Limits::default()).unwrap();
    }
}

#[test]
fn maker_never_gets_two_edges_of_one_owner() {
    for dimension in [2, 3, 9] {
        let (board, bias) = (full(Cubic(dimension)), bias(1, dimension as u32));
        let pivots = Pivots::new(&board, bias).unwrap();
        let invariant = |position: &Position| {
            let makers = position.claims().iter().filter(|claim| claim.1 == Player::MAKER);
            let mut owners = Vec::from_iter(makers.filter_map(|claim| pivots.owner(&claim.0)));
            owners.sort_unstable();
            let (component, _) = component_and_exits(position);
            let is_inside =
                component.iter().flatten().all(|x| (x.unsigned_abs() as usize) < pivots.radius());
            (is_inside && owners.is_sorted_by(|one, next| one < next))
                .then_some(component.len() as i64)
        };
        let duel = Duel {
            board: &board,
            bias,
            tactic: &pivots,
            player: Player::BREAKER,
            invariant: &invariant,
        };
        assert!(duel.endings(12).is_some(), "{board}");
    }
}
