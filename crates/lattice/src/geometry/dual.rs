use std::f64::consts::PI;

use positional_core::Error;

use crate::{Edge, Window};

/// The plane dual of a window: its faces, and the two on either side of each edge.
///
/// ```
/// use positional_lattice::{Edge, RandomBoard, Standard};
///
/// let window = RandomBoard::full(Standard::SQUARE)?.around_origin(1)?;
/// let dual = window.dual()?;
/// let faces = dual.faces(&Edge::new([0, 0], [1, 0])).unwrap();
/// assert_eq!((dual.face_count(), faces.map(|face| dual.position(face))), (5, [[0.5, 0.5], [0.5, -0.5]]));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dual<'a> {
    window: &'a Window,
    /// For each slot, the faces to the left and to the right.
    pub(crate) sides: Vec<[u32; 2]>,
    positions: Vec<[f64; 2]>,
}

impl Window {
    /// The dual of all its edges, whatever their fates. The outer face is one of its vertices.
    ///
    /// # Errors
    /// Unless the lattice is planar.
    pub fn dual(&self) -> Result<Dual<'_>, Error> {
        if !self.board.lattice.is_planar() {
            return Err(Error::invalid(
                "lattice",
                self.board.lattice.name(),
                "only a planar lattice has a dual",
            ));
        }
        let places: Vec<_> = (0..self.vertex_count())
            .map(|vertex| self.board.position(&self.point(vertex)))
            .collect();
        // Around each vertex its darts: a slot, and the end that it leaves from.
        let mut darts = vec![Vec::new(); places.len()];
        for (slot, _) in self.slots() {
            let ends = self.ends(slot);
            for end in 0..2 {
                let (from, to) = (places[ends[end]], places[ends[1 - end]]);
                darts[ends[end]].push(((to[1] - from[1]).atan2(to[0] - from[0]) + PI, slot, end));
            }
        }
        darts.iter_mut().for_each(|around| around.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let (mut sides, mut positions) =
            (vec![[u32::MAX; 2]; places.len() * self.layers.len()], Vec::new());
        for &(_, mut slot, mut end) in darts.iter().flatten() {
            let (mut sum, mut corners) = ([0.0; 2], 0.0);
            while sides[slot][end] == u32::MAX {
                sides[slot][end] = positions.len() as u32;
                let head = self.ends(slot)[1 - end];
                (sum, corners) =
                    ([sum[0] + places[head][0], sum[1] + places[head][1]], corners + 1.0);
                let back = darts[head].iter().position(|dart| dart.1 == slot).unwrap_or(0);
                (_, slot, end) = darts[head][(back + darts[head].len() - 1) % darts[head].len()];
            }
            positions.extend((corners > 0.0).then(|| sum.map(|total| total / corners)));
        }
        Ok(Dual { window: self, sides, positions })
    }
}

impl Dual<'_> {
    /// The number of faces.
    pub fn face_count(&self) -> usize {
        self.positions.len()
    }

    /// The ends of the edge that is dual to `edge`, if the window holds that.
    pub fn faces(&self, edge: &Edge) -> Option<[usize; 2]> {
        Some(self.sides[self.window.slot(edge)?].map(|face| face as usize))
    }

    /// The mean of a face's corners, as they are drawn.
    ///
    /// # Panics
    /// If there is no such face.
    pub fn position(&self, face: usize) -> [f64; 2] {
        self.positions[face]
    }
}
