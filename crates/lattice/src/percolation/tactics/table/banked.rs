//! The banked game, in which Maker saves up her moves and spends them only on growing her component.

use positional_core::Limit;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Point, RandomBoard};

/// The vertices that have been met, by number.
#[derive(Clone, Debug, Default)]
pub(super) struct Patch {
    pub(super) points: Vec<Point>,
    pub(super) numbers: FxHashMap<Point, u16>,
    /// Known for each vertex that has been opened.
    pub(super) neighbours: Vec<Vec<u16>>,
}

impl Patch {
    pub(super) fn number(&mut self, point: Point) -> Result<u16, Limit> {
        if let Some(&number) = self.numbers.get(&point) {
            return Ok(number);
        }
        let number = u16::try_from(self.points.len()).map_err(|_| Limit::Memory)?;
        self.numbers.insert(point.clone(), number);
        self.points.push(point);
        self.neighbours.push(Vec::new());
        Ok(number)
    }

    /// Numbers the neighbours of a vertex.
    pub(super) fn open(&mut self, board: &RandomBoard, vertex: u16) -> Result<(), Limit> {
        if self.neighbours_of(vertex).is_empty() {
            let points = board.neighbours(&self.points[usize::from(vertex)]);
            let numbers = points.into_iter().map(|point| self.number(point));
            self.neighbours[usize::from(vertex)] = numbers.collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    pub(super) fn neighbours_of(&self, vertex: u16) -> &[u16] {
        &self.neighbours[usize::from(vertex)]
    }
}

/// A position. Both lists are sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Banked {
    pub(super) bank: u32,
    pub(super) component: SmallVec<[u16; 24]>,
    /// Each by its inner and its outer end.
    pub(super) exits: SmallVec<[[u16; 2]; 24]>,
}

impl Banked {
    /// The position once an opened vertex has joined the component. The bank is as it was.
    pub(super) fn with(&self, vertex: u16, patch: &Patch) -> Banked {
        let mut component = self.component.clone();
        component.insert(self.component.partition_point(|&other| other < vertex), vertex);
        let neighbours = patch.neighbours_of(vertex);
        let mut exits =
            SmallVec::from_iter(self.exits.iter().copied().filter(|exit| exit[1] != vertex));
        let outside = neighbours.iter().filter(|&other| !component.contains(other));
        exits.extend(outside.map(|&other| [vertex, other]));
        exits.sort_unstable();
        Banked { bank: self.bank, component, exits }
    }
}
