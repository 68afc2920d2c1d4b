use std::array::from_fn;

use positional_core::internal::within_limit;
use positional_core::random::{Fate, Odds};
use positional_core::{Error, Player};

use crate::boards::random::SITES;
use crate::geometry::lattice::shifted;
use crate::{Edge, Point, RandomBoard};

/// One bit for each vertex of a window.
#[derive(Clone)]
pub(crate) struct Plane(pub(crate) Vec<u64>);

impl Plane {
    pub(crate) fn new(bits: usize) -> Plane {
        Plane(vec![0; bits / 64 + 2])
    }

    /// False past the end.
    #[inline]
    pub(crate) fn has(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: bool) {
        self.0[index / 64] =
            self.0[index / 64] & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    #[inline]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (at, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                visit(64 * at + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Sets the bits from `start` on whose words are below `cutoff`.
    fn mark_below(&mut self, start: usize, words: &[u32], cutoff: u64) {
        let Some(most) = cutoff.checked_sub(1).map(|most| most as u32) else { return };
        for (at, chunk) in words.chunks(64).enumerate() {
            let mut flags = [0u8; 64];
            flags.iter_mut().zip(chunk).for_each(|(flag, &word)| *flag = (word <= most).into());
            // The product gathers the low bits of eight bytes in the top one.
            let packed = from_fn(|byte| {
                (u64::from_le_bytes(flags.as_chunks().0[byte]).wrapping_mul(0x0102_0408_1020_4080)
                    >> 56) as u8
            });
            let shifted = u128::from(u64::from_le_bytes(packed)) << (start % 64);
            self.0[start / 64 + at] |= shifted as u64;
            self.0[start / 64 + at + 1] |= (shifted >> 64) as u64;
        }
    }
}

/// The edges along one step, by the vertex that they lead from.
#[derive(Clone)]
pub(crate) struct Layer {
    /// What the step adds to a vertex's index, wrapping.
    pub(crate) offset: usize,
    pub(crate) open: Plane,
    /// An open edge is Maker's if marked. Any other that is marked does not exist.
    pub(crate) marked: Plane,
}

/// A box of a [`RandomBoard`], stored at two bits an edge. Its vertices are numbered from 0, with the
/// first coordinate running fastest.
///
/// ```
/// use positional_core::random::Odds;
/// use positional_lattice::{RandomBoard, Standard};
///
/// let window = RandomBoard::new(Standard::SQUARE, Odds::keep(0.6)?, 1)?.window(&[0, 0], &[200, 200])?;
/// assert!(window.clusters().crosses(&window, 0));
/// assert!(window.core(3).iter().all(|&stays| !stays));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Window {
    pub(crate) board: RandomBoard,
    pub(crate) low: Point,
    pub(crate) sides: Vec<usize>,
    pub(crate) layers: Vec<Layer>,
    /// Under site percolation, the open vertices.
    pub(crate) sites: Option<Plane>,
}

impl RandomBoard {
    /// The box with this least corner and these numbers of vertices along the axes, in linear time.
    ///
    /// # Errors
    /// If the dimension is another, a side is 0, or it has more than [`Window::MAX_VERTICES`].
    pub fn window(&self, low: &[i32], sides: &[usize]) -> Result<Window, Error> {
        let count = sides.iter().try_fold(1usize, |count, &side| count.checked_mul(side));
        let count = within_limit("the number of vertices in the box", count, Window::MAX_VERTICES)?;
        let is_near = |x: &i32| x.unsigned_abs() < 1 << 29;
        if low.len() != self.dimension()
            || sides.len() != low.len()
            || count == 0
            || !low.iter().chain(&self.centre).all(is_near)
        {
            let reason = format!(
                "it needs {} positive sides, and a corner within 2^29 of the origin",
                self.dimension()
            );
            return Err(Error::invalid("box", format!("{sides:?} at {low:?}"), reason));
        }
        let mut window = Window {
            board: self.clone(),
            low: low.to_vec(),
            sides: sides.to_vec(),
            layers: Vec::new(),
            sites: None,
        };
        window.sites = self.is_on_sites.then(|| window.sample(SITES).0);
        window.layers = (0..self.steps.len()).map(|step| window.layer(step)).collect();
        Ok(window)
    }

    /// The box [-`radius`, `radius`]^d.
    ///
    /// # Errors
    /// If it has more than [`Window::MAX_VERTICES`].
    pub fn around_origin(&self, radius: usize) -> Result<Window, Error> {
        let radius = radius.min(Window::MAX_VERTICES);
        self.window(
            &vec![-(radius as i32); self.dimension()],
            &vec![2 * radius + 1; self.dimension()],
        )
    }
}

impl Window {
    /// The most vertices in a window.
    pub const MAX_VERTICES: usize = 1 << 28;

    /// The open and the owned elements, by the words of this label.
    fn sample(&self, label: i64) -> (Plane, Plane) {
        let (count, width, [maker, open]) =
            (self.vertex_count(), self.sides[0], self.board.odds.cutoffs());
        let (mut planes, mut words) =
            ((Plane::new(count), Plane::new(count)), vec![0; width.min(1 << 12)]);
        let is_drawn = self.board.odds != Odds::FULL && self.board.is_on_sites == (label == SITES);
        for start in (0..count).step_by(width) {
            let mut row = is_drawn.then(|| self.board.words(&self.point(start), label));
            for from in (0..width).step_by(words.len()) {
                let words = &mut words[..(width - from).min(1 << 12)];
                row.iter_mut().for_each(|row| row.fill(words));
                planes.0.mark_below(start + from, words, if is_drawn { open } else { 1 });
                planes.1.mark_below(start + from, words, maker);
            }
        }
        planes
    }

    fn layer(&self, index: usize) -> Layer {
        let (step, width) = (&self.board.steps[index], self.sides[0]);
        let offset = step.iter().zip(&self.sides).rfold(0usize, |offset, (&dx, &side)| {
            offset.wrapping_mul(side).wrapping_add(dx as usize)
        });
        let (mut open, mut marked) = self.sample(index as i64);
        let period = self.board.lattice.period() as usize;
        for start in (0..self.vertex_count()).step_by(width) {
            let mut erase = |x: usize| {
                open.set(start + x, false);
                marked.set(start + x, true);
            };
            let mut point = self.point(start);
            let stays = (1..point.len()).all(|axis| self.spans(axis, point[axis] + step[axis]));
            let rim = if stays { width.min(step[0].unsigned_abs() as usize) } else { width };
            (0..rim).for_each(|x| erase(if step[0] > 0 { width - 1 - x } else { x }));
            for phase in 0..period {
                if !self.board.has_edge(&point, index) {
                    (phase..width).step_by(period).for_each(&mut erase);
                }
                point[0] += 1;
            }
        }
        if let Some(sites) = &self.sites {
            open.clone().for_each(|from| {
                open.set(from, sites.has(from) && sites.has(from.wrapping_add(offset)))
            });
        }
        Layer { offset, open, marked }
    }

    fn spans(&self, axis: usize, coordinate: i32) -> bool {
        (0..self.sides[axis] as i64).contains(&(i64::from(coordinate) - i64::from(self.low[axis])))
    }

    /// The board that it is a box of.
    pub fn board(&self) -> &RandomBoard {
        &self.board
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.sides.iter().product()
    }

    /// The point of a vertex.
    pub fn point(&self, mut vertex: usize) -> Point {
        let coordinate = |(&low, &side): (&i32, &usize)| {
            let within = vertex % side;
            vertex /= side;
            low + within as i32
        };
        self.low.iter().zip(&self.sides).map(coordinate).collect()
    }

    /// The vertex at a point, if that is in the box.
    pub fn vertex(&self, point: &[i32]) -> Option<usize> {
        let is_inside = point.len() == self.low.len()
            && (0..point.len()).all(|axis| self.spans(axis, point[axis]));
        is_inside.then(|| {
            shifted(point, &self.low, -1)
                .iter()
                .zip(&self.sides)
                .rfold(0, |index, (&x, side)| index * side + x as usize)
        })
    }

    /// For each vertex, whether it has a neighbour outside the box, open or not.
    pub fn boundary(&self) -> Vec<bool> {
        let (mut is_boundary, width, stride) =
            (vec![false; self.vertex_count()], self.sides[0], self.board.stride() as i32);
        for start in (0..self.vertex_count()).step_by(width) {
            let mut point = self.point(start);
            let is_deep =
                |axis: usize, x: i32| self.spans(axis, x - stride) && self.spans(axis, x + stride);
            let is_deep_row = (1..point.len()).all(|axis| is_deep(axis, point[axis]));
            for flag in &mut is_boundary[start..start + width] {
                *flag = !(is_deep_row && is_deep(0, point[0]))
                    && self
                        .board
                        .neighbours(&point)
                        .iter()
                        .any(|other| self.vertex(other).is_none());
                point[0] += 1;
            }
        }
        is_boundary
    }

    /// The edges with both ends in the box, and how they start.
    pub fn edges(&self) -> impl Iterator<Item = (Edge, Fate)> {
        self.slots().map(|(slot, fate)| (self.edge(slot), fate))
    }

    /// An edge's slot is its first vertex times the number of steps, plus its step.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (usize, Fate)> {
        (0..self.vertex_count() * self.layers.len())
            .filter_map(|slot| Some((slot, self.fate(slot)?)))
    }

    #[inline]
    pub(crate) fn fate(&self, slot: usize) -> Option<Fate> {
        let (layer, from) = (&self.layers[slot % self.layers.len()], slot / self.layers.len());
        match (layer.open.has(from), layer.marked.has(from)) {
            (true, true) => Some(Fate::Owned(Player::MAKER)),
            (true, false) => Some(Fate::Free),
            (false, false) => Some(self.board.odds.closed()),
            (false, true) => None,
        }
    }

    #[inline]
    pub(crate) fn ends(&self, slot: usize) -> [usize; 2] {
        let from = slot / self.layers.len();
        [from, from.wrapping_add(self.layers[slot % self.layers.len()].offset)]
    }

    pub(crate) fn edge(&self, slot: usize) -> Edge {
        let [one, other] = self.ends(slot).map(|end| self.point(end));
        Edge::new(one, other)
    }

    pub(crate) fn slot(&self, edge: &Edge) -> Option<usize> {
        let (from, step) = self.board.locate(edge)?;
        Some(self.vertex(from)? * self.layers.len() + step)
            .filter(|&slot| self.fate(slot).is_some())
    }

    /// Calls `visit` with the other end and the slot of each open edge at `vertex`.
    #[inline]
    pub(crate) fn for_open(&self, vertex: usize, mut visit: impl FnMut(usize, usize)) {
        for (step, layer) in self.layers.iter().enumerate() {
            let behind = vertex.wrapping_sub(layer.offset);
            if layer.open.has(vertex) {
                visit(vertex.wrapping_add(layer.offset), vertex * self.layers.len() + step);
            }
            if layer.open.has(behind) {
                visit(behind, behind * self.layers.len() + step);
            }
        }
    }
}

impl std::fmt::Debug for Window {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Window({:?} at {:?} of {})", self.sides, self.low, self.board)
    }
}
