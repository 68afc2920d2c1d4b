use positional_core::internal::within_limit;
use positional_core::random::Fate;
use positional_core::{Budget, Error, Limit, Limits, Play, Player, Vertex};
use positional_graphs::Graph;
use positional_potential::{Census, Family, Lambda};

use crate::geometry::walk_count::check_length;
use crate::percolation::trace::{Cost, Goal, Traced, Tracer, traced_family};
use crate::{Arena, Edge, Lattice, Position, RandomBoard, escape};

/// The dual cycles around the origin of an [`escape`] arena, which are its minimal cuts, as a
/// [`Family`] for the potential. None is stored, and each question traces all that are live.
///
/// The roles are swapped: a cycle is live while Maker has none of its edges, and counts those that are
/// free. She plays on it with `Greedy::with_lambda` and `Lambda::breaker(b, m)`.
#[derive(Clone, Debug)]
pub struct Cycles {
    pub(crate) arena: Arena,
    /// Its edge i is dual to the arena's.
    dual: Graph,
    /// The edges of a path from the origin to the boundary. A cycle around the origin crosses it an
    /// odd number of times.
    ray: Vec<usize>,
    longest: usize,
    limits: Limits,
}

impl Cycles {
    /// The cycles of at most `longest` edges, or all of them. A family that is cut short protects
    /// only against the cycles that it keeps.
    ///
    /// # Errors
    /// Unless the arena is an escape game on a planar lattice, with no cycle of over 1000 edges to keep.
    pub fn new(arena: &Arena, longest: Option<usize>) -> Result<Cycles, Error> {
        // A margin closes the faces at the boundary.
        let wider = arena
            .window
            .board
            .around_origin(arena.escape_radius()? + 4 * arena.window.board.stride())?;
        let faces = wider.dual()?;
        let ends = arena.slots.iter().filter_map(|&slot| faces.faces(&arena.window.edge(slot)));
        let dual = Graph::new(faces.face_count(), ends)?;
        let used = (0..dual.vertex_count()).filter(|&face| dual.incident(face).len() > 0).count();
        let longest = longest.unwrap_or(used).min(used);
        check_length(longest)?;

        let (graph, is_boundary) = (arena.graph(), arena.window.boundary());
        let mut reached = vec![(graph.vertex_count() / 2, 0, 0)];
        let mut is_seen = vec![false; graph.vertex_count()];
        let mut next = 0;
        while let Some(&(vertex, ..)) = reached.get(next).filter(|entry| !is_boundary[entry.0]) {
            is_seen[vertex] = true;
            reached.extend(
                graph
                    .incident(vertex)
                    .filter(|&(other, _)| !std::mem::replace(&mut is_seen[other], true))
                    .map(|(other, edge)| (other, edge, next)),
            );
            next += 1;
        }
        let back = std::iter::successors(Some(next).filter(|&at| at < reached.len()), |&at| {
            Some(reached[at].2)
        });
        let ray = back.take_while(|&at| at > 0).map(|at| reached[at].1).collect();
        Ok(Cycles { arena: arena.clone(), dual, ray, longest, limits: Limits::default() })
    }
}

traced_family!(Cycles, Player::BREAKER);

/// The way back to where a cycle first crossed the ray.
struct Closing<'a> {
    is_on_ray: &'a [bool],
    /// For each face, and whether the ray has been crossed an even number of times, the least steps left.
    distances: Vec<[u32; 2]>,
    target: usize,
    longest: usize,
}

impl Goal for Closing<'_> {
    type Memory = bool;

    #[inline]
    fn after(&self, is_even: bool, edge: usize) -> bool {
        is_even != self.is_on_ray[edge]
    }

    #[inline]
    fn judge(&self, face: usize, length: usize, is_even: bool) -> Option<bool> {
        let can_close =
            length + self.distances[face][usize::from(is_even)] as usize <= self.longest;
        (can_close && !(face == self.target && is_even)).then_some(face == self.target)
    }
}

impl Traced for Cycles {
    fn graph(&self) -> &Graph {
        &self.dual
    }

    fn longest(&self) -> usize {
        self.longest
    }

    fn run<F: FnMut(&[u32], usize)>(
        &self,
        tracer: &mut Tracer<F>,
        costs: &[Cost],
    ) -> Result<(), Limit> {
        let (mut costs, mut is_on_ray) = (costs.to_vec(), vec![false; costs.len()]);
        self.ray.iter().for_each(|&edge| is_on_ray[edge] = true);
        // Each cycle is traced from the first edge of the ray that it crosses.
        for &edge in &self.ray {
            let Some(cost) = costs[edge].take() else { continue };
            tracer.forbid(&self.dual, edge);
            let [start, target] = self.dual.ends(edge);
            let mut distances = vec![[u32::MAX / 2; 2]; self.dual.vertex_count()];
            let mut queue = std::collections::VecDeque::from([(target, false, 0)]);
            while let Some((face, is_even, distance)) = queue.pop_front() {
                if distance < distances[face][usize::from(is_even)]
                    && distance as usize <= self.longest
                {
                    distances[face][usize::from(is_even)] = distance;
                    let exits = self.dual.incident(face).filter(|&(_, edge)| costs[edge].is_some());
                    queue
                        .extend(exits.map(|(other, edge)| {
                            (other, is_even != is_on_ray[edge], distance + 1)
                        }));
                }
            }
            tracer.start(
                &Closing { is_on_ray: &is_on_ray, distances, target, longest: self.longest },
                Some((edge, cost)),
                start,
                false,
            )?;
        }
        Ok(())
    }
}

/// The number of dual cycles of `length` edges around the origin. It takes exponential time.
///
/// ```
/// use positional_lattice::{Standard, count_cycles};
///
/// assert_eq!(count_cycles(Standard::SQUARE, 8, Default::default())?, 22);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] at a limit, or if the length is past 200 or the lattice is not planar.
pub fn count_cycles(
    lattice: impl Lattice + 'static,
    length: usize,
    limits: Limits,
) -> Result<u128, Error> {
    within_limit("the length of a cycle", length, 200)?;
    let (board, budget) = (RandomBoard::full(lattice)?, Budget::start(&limits));
    board.around_origin(0)?.dual()?;
    // Half the cycle must lead out and half back, and a face is at most a period and a step wide.
    let game =
        escape(&board, (length / 2 + 1) * (board.lattice.period() as usize + board.stride() - 1))?;
    let census = Cycles::new(game.board(), Some(length))?.count(
        &vec![Some(1); game.board().slots.len()],
        None,
        &budget,
    )?;
    Ok(census
        .counts()
        .iter()
        .find(|entry| entry.0 as usize == length)
        .map_or(0, |entry| entry.1.into()))
}
