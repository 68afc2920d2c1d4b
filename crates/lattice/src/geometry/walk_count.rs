//! Counts self-avoiding walks by joining each first part to all possible tails at once.
//!
//! For each cell near the join, one bit for each tail says whether the tail avoids that cell. The
//! tails that fit a first part are then the intersection of those bit sets over its cells.

use positional_core::internal::within_limit;
use positional_core::{Budget, Error, Limits};

use crate::geometry::lattice::{checked_steps, shifted};
use crate::{Lattice, Point, Standard};

/// The longest walk or cycle that is counted or enumerated.
pub(crate) const LONGEST: usize = 1000;
/// Tails are made as long as keeps them about this few.
const MOST_TAILS: f64 = 40_000.0;

pub(crate) fn check_length(length: usize) -> Result<(), Error> {
    within_limit("the length", length, LONGEST).map(drop)
}

/// The number of self-avoiding walks of `length` edges from the origin. It takes exponential time.
///
/// ```
/// use positional_lattice::{Standard, count_walks};
///
/// assert_eq!(count_walks(Standard::SQUARE, 10, Default::default())?, 44_100);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] at a limit, or if the length is past 1000 or the lattice is faulty.
pub fn count_walks(lattice: impl Lattice, length: usize, limits: Limits) -> Result<u128, Error> {
    count_from(
        &lattice,
        &vec![0; checked_steps(&lattice)?[0].len()],
        length,
        &Budget::start(&limits),
    )
}

pub(crate) fn count_from(
    lattice: &dyn Lattice,
    start: &[i32],
    length: usize,
    budget: &Budget,
) -> Result<u128, Error> {
    check_length(length)?;
    let steps = checked_steps(lattice)?;
    let is_cubic = lattice.period() == 1 && steps == Standard::Cubic(start.len()).steps();
    // A cell is one number, with a digit for each axis.
    let base =
        (length * steps.iter().flatten().map(|x| x.unsigned_abs() as usize).max().unwrap_or(1) * 2
            + 1) as i128;
    base.checked_pow(start.len() as u32).ok_or_else(|| {
        Error::invalid("length", length, "it is too long for this many dimensions")
    })?;
    let mut counter = Counter {
        classes: Vec::new(),
        is_cubic,
        dimension: start.len(),
        path: vec![0],
        fitting: Vec::new(),
        budget,
    };
    let mut points: Vec<Point> =
        vec![start.iter().map(|x| x.rem_euclid(lattice.period())).collect()];
    while let Some(point) = points.get(counter.classes.len()).cloned() {
        let mut moves = Vec::new();
        for (index, (step, sign)) in
            steps.iter().flat_map(|step| [(step, 1), (step, -1)]).enumerate()
        {
            let next = shifted(&point, step, sign);
            if lattice.period() == 1
                || lattice.has_edge(if sign > 0 { &point } else { &next }, index / 2)
            {
                let class: Point = next.iter().map(|x| x.rem_euclid(lattice.period())).collect();
                let known = points.iter().position(|other| *other == class).unwrap_or(points.len());
                points.extend((known == points.len()).then_some(class));
                moves.push((
                    step.iter().rfold(0, |cell, &x| cell * base + i128::from(sign * x)),
                    known,
                ));
            }
        }
        budget.spend(1)?;
        counter.classes.push(Class { moves, tails: None });
    }
    let branching =
        counter.classes.iter().map(|class| class.moves.len().max(3) - 1).max().unwrap_or(2) as f64;
    let tail = (MOST_TAILS.log(branching) as usize).min(length * 2 / 5);
    counter.extend(0, length - tail, tail, 0)
}

/// The vertices that a translation maps onto one another.
struct Class {
    /// What each edge adds to the cell, and the class that it leads to.
    moves: Vec<(i128, usize)>,
    tails: Option<Tails>,
}

struct Tails {
    all: Vec<u64>,
    /// The cells that a tail visits, sorted, and for each the tails that avoid it.
    cells: Vec<i128>,
    avoiding: Vec<Vec<u64>>,
}

struct Counter<'a> {
    classes: Vec<Class>,
    is_cubic: bool,
    dimension: usize,
    path: Vec<i128>,
    fitting: Vec<u64>,
    budget: &'a Budget,
}

impl Counter<'_> {
    /// On Z^d only walks that take up the axes in order are followed; `axes` are in use so far.
    fn extend(
        &mut self,
        class: usize,
        left: usize,
        tail: usize,
        axes: usize,
    ) -> Result<u128, Error> {
        if left == 0 {
            self.budget.spend(1)?;
            return Ok(self.fitting_tails(class, tail).into());
        }
        let (end, mut total) = (self.path[self.path.len() - 1], 0);
        for index in 0..self.classes[class].moves.len().min(if self.is_cubic {
            2 * axes + 1
        } else {
            usize::MAX
        }) {
            let (shift, next) = self.classes[class].moves[index];
            if !self.path.contains(&(end + shift)) {
                let is_new_axis = self.is_cubic && index == 2 * axes;
                self.path.push(end + shift);
                let count = self.extend(next, left - 1, tail, axes + usize::from(is_new_axis))?;
                total += count * if is_new_axis { 2 * (self.dimension - axes) as u128 } else { 1 };
                self.path.pop();
            }
        }
        Ok(total)
    }

    fn fitting_tails(&mut self, class: usize, length: usize) -> u32 {
        let tails = self.classes[class].tails.take().unwrap_or_else(|| self.tails(class, length));
        let end = self.path[self.path.len() - 1];
        self.fitting.clone_from(&tails.all);
        for at in self.path.iter().filter_map(|cell| tails.cells.binary_search(&(cell - end)).ok())
        {
            self.fitting
                .iter_mut()
                .zip(&tails.avoiding[at])
                .for_each(|(word, avoiding)| *word &= avoiding);
        }
        self.classes[class].tails = Some(tails);
        self.fitting.iter().map(|word| word.count_ones()).sum()
    }

    fn tails(&self, class: usize, length: usize) -> Tails {
        let mut walks = vec![(vec![0], class)];
        for _ in 0..length {
            let longer = |(path, class): &(Vec<i128>, usize)| {
                let ends = self.classes[*class]
                    .moves
                    .iter()
                    .map(|&(shift, next)| (path[path.len() - 1] + shift, next));
                Vec::from_iter(
                    ends.filter(|(end, _)| !path.contains(end))
                        .map(|(end, next)| ([path, &[end][..]].concat(), next)),
                )
            };
            walks = walks.iter().flat_map(longer).collect();
        }
        let mut cells: Vec<_> = walks.iter().flat_map(|walk| &walk.0[1..]).copied().collect();
        cells.sort_unstable();
        cells.dedup();
        let all: Vec<_> = walks.chunks(64).map(|chunk| u64::MAX >> (64 - chunk.len())).collect();
        let mut avoiding = vec![all.clone(); cells.len()];
        for (index, (path, _)) in walks.iter().enumerate() {
            path[1..].iter().for_each(|cell| {
                avoiding[cells.partition_point(|other| other < cell)][index / 64] &=
                    !(1 << (index % 64))
            });
        }
        Tails { all, cells, avoiding }
    }
}
