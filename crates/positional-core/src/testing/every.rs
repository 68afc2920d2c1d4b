//! Tests a conjecture on every small case.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::orderly::{Family, MOST_MEMBERS, MOST_VERTICES, Space};
use crate::count::{BigUint, binomial};
use crate::error::within_limit;
use crate::{After, Budget, Error, Hypergraph, Limit, Limits};

/// More classes than this, on one number of vertices, would take hours.
const MOST_CLASSES: usize = 1 << 25;
/// A thread takes so many at a time.
const BATCH: usize = 32;

/// Every hypergraph, graph or order up to a size: one from each isomorphism class, isolated vertices included.
///
/// ```
/// use positional_core::testing::Every;
/// use positional_core::{Limits, Outcome, Player, PositionalGame, Rules};
///
/// assert_eq!(Every::graph(5).count(Limits::default())?, [1, 1, 2, 4, 11, 34]);
///
/// // "Breaker wins whenever the sets have three vertices."
/// let smallest = Every::uniform(3, 6).counterexample(Limits::default().with_threads(2), |sets| {
///     let game = PositionalGame::new(sets.clone(), Rules::maker_breaker());
///     Ok(positional_solver::solve(&game, Limits::default())?.outcome() == Some(Outcome::Win(Player::BREAKER)))
/// })?;
/// assert_eq!(smallest.map(|sets| (sets.vertex_count(), sets.set_count())), Some((5, 4)));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Every<T> {
    max_vertices: usize,
    shape: Shape,
    build: fn(usize, Vec<&[usize]>) -> Result<T, Error>,
}

/// What the cases look like. Each condition still holds when a member is taken away.
#[derive(Clone, Debug)]
struct Shape {
    /// An order is made of the arcs of its Hasse diagram.
    is_order: bool,
    sizes: RangeInclusive<usize>,
    is_antichain: bool,
    is_linear: bool,
    most_members: usize,
}

impl Shape {
    fn of_sets(sizes: RangeInclusive<usize>) -> Self {
        Shape {
            is_order: false,
            sizes,
            is_antichain: false,
            is_linear: false,
            most_members: MOST_MEMBERS,
        }
    }

    fn members(&self, vertex_count: usize) -> Vec<Vec<usize>> {
        let sets = (1..1usize << vertex_count)
            .filter(|mask| self.sizes.contains(&(mask.count_ones() as usize)));
        let sets = Vec::from_iter(sets.map(|mask| {
            Vec::from_iter((0..vertex_count).filter(|vertex| mask >> vertex & 1 == 1))
        }));
        let reversed = sets.iter().filter(|_| self.is_order).map(|arc| vec![arc[1], arc[0]]);
        sets.iter().cloned().chain(reversed).collect()
    }

    /// Whether `family` still has the shape, now that its last member is added.
    fn admits(&self, space: &Space, family: Family) -> bool {
        let mut members = Space::numbers_in(family).map(|number| &space.members[number]);
        if self.is_order {
            return is_hasse_diagram(members);
        }
        if !self.is_antichain && !self.is_linear {
            return true;
        }
        let added = &space.members[family.ilog2() as usize];
        members.all(|other| {
            let shared = other.iter().filter(|vertex| added.contains(vertex)).count();
            let is_nested = shared == other.len().min(added.len());
            other == added || !((self.is_antichain && is_nested) || (self.is_linear && shared > 1))
        })
    }

    fn check_size(&self, vertex_count: usize) -> Result<(), Error> {
        within_limit("the number of vertices to enumerate", vertex_count, MOST_VERTICES)?;
        let members = within_limit(
            "the number of possible sets to enumerate",
            self.members(vertex_count).len(),
            MOST_MEMBERS,
        )?;
        // Most families have no symmetry, so this is near the number of classes, unless a condition leaves far fewer.
        let labelled: BigUint =
            (0..=self.most_members.min(members)).map(|size| binomial(members, size)).sum();
        let classes = labelled / (1..=vertex_count).product::<BigUint>();
        let are_few = (self.is_order && vertex_count <= 10)
            || (self.is_antichain && vertex_count <= 6)
            || (self.is_linear && (vertex_count <= 6 || *self.sizes.start() > 2));
        within_limit(
            "the number of cases to enumerate",
            if are_few { Some(0) } else { classes.try_into().ok() },
            MOST_CLASSES,
        )
        .map(drop)
    }
}

/// Whether the arcs have no cycle, and none follows from the others.
fn is_hasse_diagram<'a>(arcs: impl Iterator<Item = &'a Vec<usize>> + Clone) -> bool {
    let mut next = [0u32; MOST_VERTICES];
    arcs.clone().for_each(|arc| next[arc[0]] |= 1 << arc[1]);
    let mut reached = next;
    for middle in 0..MOST_VERTICES {
        let beyond = reached[middle];
        reached.iter_mut().filter(|set| **set >> middle & 1 == 1).for_each(|set| *set |= beyond);
    }
    arcs.into_iter().all(|arc| reached[arc[1]] & (next[arc[0]] | 1 << arc[0]) == 0)
}

impl Every<Hypergraph> {
    /// Those whose sets have `size` vertices, on at most `max_vertices`. Size 3 goes up to 7 vertices.
    pub fn uniform(size: usize, max_vertices: usize) -> Self {
        Every::of_sets(max_vertices, Shape::of_sets(size..=size))
    }

    /// Simple graphs on at most `max_vertices`, up to 10, with an edge as a set of two.
    pub fn graph(max_vertices: usize) -> Self {
        Every::uniform(2, max_vertices)
    }

    /// All families of sets that are not empty, on at most `max_vertices`, up to 5.
    pub fn hypergraph(max_vertices: usize) -> Self {
        Every::of_sets(max_vertices, Shape::of_sets(1..=max_vertices))
    }

    /// Those in which no set contains another, on at most `max_vertices`, up to 6. Unless the sets are scored, they
    /// give all the games that [`Every::hypergraph`] does.
    pub fn antichain(max_vertices: usize) -> Self {
        Every::of_sets(
            max_vertices,
            Shape { is_antichain: true, ..Shape::of_sets(1..=max_vertices) },
        )
    }

    fn of_sets(max_vertices: usize, shape: Shape) -> Self {
        Every {
            max_vertices,
            shape,
            build: |count, sets| {
                Hypergraph::new(count, sets.into_iter().map(|set| set.iter().copied()))
            },
        }
    }

    /// Only those in which two sets share one vertex at most. That allows more vertices.
    pub fn linear(self) -> Self {
        Every { shape: Shape { is_linear: true, ..self.shape }, ..self }
    }

    /// Only those with at most `most_members` sets. That allows more vertices, up to 128 possible sets.
    pub fn with_most_sets(self, most_members: usize) -> Self {
        Every { shape: Shape { most_members, ..self.shape }, ..self }
    }
}

impl Every<After> {
    /// Partial orders on at most `max_vertices`, up to 10.
    pub fn order(max_vertices: usize) -> Self {
        let shape = Shape { is_order: true, ..Shape::of_sets(2..=2) };
        Every {
            max_vertices,
            shape,
            build: |count, arcs| After::on(count, arcs.into_iter().map(|arc| (arc[1], arc[0]))),
        }
    }
}

/// A test of one case, by its members.
type Test<'a> = dyn Fn(&Space, Family) -> Result<bool, Error> + Sync + 'a;

impl<T> Every<T> {
    /// The number of classes on 0, 1, … vertices.
    ///
    /// # Errors
    /// As for [`Every::counterexample`].
    pub fn count(&self, limits: Limits) -> Result<Vec<u64>, Error> {
        self.shape.check_size(self.max_vertices)?;
        let budget = Budget::start(&limits);
        (0..=self.max_vertices)
            .map(|count| Ok(self.shape.walk(&self.space(count), &|_, _| Ok(true), &budget)?.0))
            .collect()
    }

    /// The smallest case of which `holds` is false: with the fewest vertices, and then the fewest sets or
    /// covering pairs. It is the same on any number of [threads](Limits::with_threads). Each case is one node.
    ///
    /// # Errors
    /// [`Error::TooLarge`] at once, if there are more than about 2^25 classes. [`Error::Stopped`] at a limit, and
    /// whatever `holds` gives.
    pub fn counterexample(
        &self,
        limits: Limits,
        holds: impl Fn(&T) -> Result<bool, Error> + Sync,
    ) -> Result<Option<T>, Error> {
        self.shape.check_size(self.max_vertices)?;
        let budget = Budget::start(&limits);
        for count in 0..=self.max_vertices {
            let case = |space: &Space, family| {
                (self.build)(
                    count,
                    Space::numbers_in(family).map(|number| &space.members[number][..]).collect(),
                )
            };
            let space = self.space(count);
            if let (_, Some(family)) =
                self.shape.walk(&space, &|space, family| holds(&case(space, family)?), &budget)?
            {
                return case(&space, family).map(Some);
            }
        }
        Ok(None)
    }

    fn space(&self, vertex_count: usize) -> Space {
        Space::new(vertex_count, self.shape.members(vertex_count), self.shape.is_order)
    }
}

/// What a batch of one level gave: the families with one more member, or its first failure.
type Batch = Result<Result<Vec<Family>, Family>, Error>;

impl Shape {
    /// Tests the classes level by level. Gives their number, and the first that fails.
    fn walk(
        &self,
        space: &Space,
        test: &Test<'_>,
        budget: &Budget,
    ) -> Result<(u64, Option<Family>), Error> {
        let (mut level, mut count) = (vec![0], 0);
        while !level.is_empty() {
            count += level.len() as u64;
            let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(level.len().div_ceil(BATCH)));
            let work = || {
                let mut done = Vec::new();
                // Batches are begun in order, so all those before a failure are finished.
                loop {
                    let place = next.fetch_add(1, Relaxed);
                    let Some(batch) =
                        level.chunks(BATCH).nth(place).filter(|_| place < end.load(Relaxed))
                    else {
                        return done;
                    };
                    let result = self.extend(space, batch, test, budget);
                    if !matches!(result, Ok(Ok(_))) {
                        end.fetch_min(place, Relaxed);
                    }
                    done.push((place, result));
                }
            };
            let helpers = budget.limits().threads_that_fit().min(end.load(Relaxed)) - 1;
            let mut batches = std::thread::scope(|scope| {
                let helpers =
                    Vec::from_iter((0..helpers).filter_map(|_| {
                        std::thread::Builder::new().spawn_scoped(scope, work).ok()
                    }));
                let mut batches = work();
                batches.extend(helpers.into_iter().flat_map(|helper| {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }));
                batches
            });
            batches.sort_by_key(|batch| batch.0);
            level.clear();
            for (_, batch) in batches {
                match batch? {
                    Ok(families) => level.extend(families),
                    Err(failure) => return Ok((count, Some(failure))),
                }
            }
            if 4 * size_of_val(&level[..]) > budget.limits().memory() {
                return Err(Limit::Memory.into());
            }
        }
        Ok((count, None))
    }

    fn extend(&self, space: &Space, batch: &[Family], test: &Test<'_>, budget: &Budget) -> Batch {
        let mut larger = Vec::new();
        for &family in batch {
            budget.spend(1)?;
            if !test(space, family)? {
                return Ok(Err(family));
            }
            if (family.count_ones() as usize) < self.most_members {
                larger.extend(
                    space
                        .extensions(family)
                        .filter(|&next| self.admits(space, next) && space.is_canonical(next)),
                );
            }
        }
        Ok(Ok(larger))
    }
}
