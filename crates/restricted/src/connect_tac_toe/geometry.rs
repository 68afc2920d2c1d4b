//! A cube as bitboards. A cell's bit is its index, so each layer is a run of bits.

use positional_core::{Grid, Hypergraph, KeyBuf, Vertex};

use crate::simd::Word;

/// With more symmetries than this the side is 2, and the game is over before they pay.
const MOST_SYMMETRIES: usize = 48;

/// Lines come in batches that fill whole vectors.
pub(super) const BATCH: usize = 8;

/// A permutation of the cells: each part is some cells, and how far they move up and down.
type Symmetry<W> = Vec<(W, u32, u32)>;

#[derive(Clone, Debug)]
pub(super) struct Geometry<W> {
    pub(super) side: usize,
    pub(super) columns: u32,
    pub(super) cell_count: u32,
    pub(super) cells: W,
    bottom: W,
    /// The top layer, and every second one below it.
    pub(super) upper: W,
    pub(super) lines: Vec<W>,
    /// For each cell, the lines through it, padded with zeros to this many batches.
    through: Vec<[W; BATCH]>,
    batches: usize,
    /// For each cell, its whole column.
    pub(super) column: Vec<W>,
    symmetries: Vec<Symmetry<W>>,
    /// With fewer empty cells, images of a position meet too seldom to be worth the work.
    symmetric_from: i32,
}

pub(super) fn bitboard<W: Word>(cells: impl IntoIterator<Item = Vertex>) -> W {
    cells.into_iter().fold(W::ZERO, |bits, cell| bits | W::ONE << cell.index() as u32)
}

impl<W: Word> Geometry<W> {
    /// The cube must have at least two axes, and fit the word.
    pub(super) fn new(grid: &Grid, sets: &Hypergraph) -> Self {
        let (side, count) = (grid.sides()[0], grid.cell_count());
        let columns = count / side;
        let select = |keep: &dyn Fn(usize) -> bool| {
            bitboard::<W>((0..count).filter(|&cell| keep(cell)).map(Vertex::new))
        };
        let lines: Vec<W> = sets.sets().map(|set| bitboard(set.iter().copied())).collect();
        let degree = sets.vertices().map(|cell| sets.sets_through(cell).len()).max();
        let batches = degree.unwrap_or(0).div_ceil(BATCH);
        let mut through = vec![[W::ZERO; BATCH]; count * batches];
        for (cell, slots) in sets.vertices().zip(through.chunks_mut(batches)) {
            for (slot, set) in slots.as_flattened_mut().iter_mut().zip(sets.sets_through(cell)) {
                *slot = lines[set];
            }
        }
        let symmetries = symmetries(grid);
        Geometry {
            side,
            columns: columns as u32,
            cell_count: count as u32,
            cells: select(&|_| true),
            bottom: select(&|cell| cell < columns),
            upper: select(&|cell| (side - cell / columns) % 2 == 1),
            through,
            batches,
            column: (0..count).map(|at| select(&|cell| cell % columns == at % columns)).collect(),
            lines,
            symmetric_from: if symmetries.len() == 1 { count / 3 } else { count * 3 / 4 } as i32,
            symmetries,
        }
    }

    #[inline(always)]
    pub(super) fn through(&self, cell: W) -> &[[W; BATCH]] {
        &self.through[cell.lowest_bit_index() as usize * self.batches..][..self.batches]
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub(super) fn playable(&self, filled: W) -> W {
        (filled << self.columns | self.bottom) & self.cells & !filled
    }

    /// The highest empty cell of each column.
    #[inline(always)]
    pub(super) fn tops(&self, filled: W) -> W {
        let empty = self.cells & !filled;
        empty & !(empty >> self.columns)
    }

    /// The cells anywhere above one of `cells`.
    #[inline(always)]
    pub(super) fn above(&self, mut cells: W) -> W {
        let mut all = W::ZERO;
        for _ in 1..self.side {
            cells = cells << self.columns;
            all = all | cells;
        }
        all & self.cells
    }

    pub(super) fn has_exact_keys(&self) -> bool {
        self.cell_count <= 64
    }

    /// The key of the position in which these cells are closed to the opponent and to the mover.
    #[inline(always)]
    pub(super) fn key(&self, closed: [W; 2], empty_count: i32) -> u128 {
        let mut least: [u128; 2] = closed.map(Into::into);
        if empty_count >= self.symmetric_from {
            for parts in &self.symmetries {
                least = least.min(closed.map(|cells| image(parts, cells).into()));
            }
        }
        if size_of::<W>() == 8 { least[0] << self.cell_count | least[1] } else { hashed(least) }
    }
}

fn hashed(words: [u128; 2]) -> u128 {
    let mut key = KeyBuf::new();
    for word in words {
        key.push_bits(word as u64, 64);
        key.push_bits((word >> 64) as u64, 64);
    }
    key.hashed()
}

fn image<W: Word>(parts: &Symmetry<W>, cells: W) -> W {
    parts.iter().fold(W::ZERO, |image, &(part, up, down)| image | (cells & part) << up >> down)
}

/// All but the identity among the symmetries that respect gravity: they permute and reflect the
/// axes other than the last.
fn symmetries<W: Word>(grid: &Grid) -> Vec<Symmetry<W>> {
    let (side, axes) = (grid.sides()[0], grid.sides().len() - 1);
    let mut group = vec![(0..grid.cell_count()).map(Vertex::new).collect::<Vec<_>>()];
    let mut next = 0;
    while let Some(element) = group.get(next).cloned() {
        next += 1;
        // The reflection of the first axis and the swaps of neighbouring axes generate the group.
        for axis in 0..axes {
            let step = |&cell: &Vertex| {
                let mut at: Vec<_> = grid.coordinates(cell).collect();
                match axis {
                    0 => at[0] = side - 1 - at[0],
                    _ => at.swap(axis - 1, axis),
                }
                grid.vertex(&at).unwrap_or(cell)
            };
            let product: Vec<_> = element.iter().map(step).collect();
            if !group.contains(&product) {
                group.push(product);
            }
        }
        if group.len() > MOST_SYMMETRIES {
            return Vec::new();
        }
    }
    group[1..].iter().map(|images| in_parts(images)).collect()
}

fn in_parts<W: Word>(images: &[Vertex]) -> Symmetry<W> {
    let mut parts: Symmetry<W> = Vec::new();
    for (from, to) in (0u32..).zip(images.iter().map(|cell| cell.index() as u32)) {
        let (bit, up, down) = (W::ONE << from, to.saturating_sub(from), from.saturating_sub(to));
        match parts.iter_mut().find(|part| (part.1, part.2) == (up, down)) {
            Some(part) => part.0 = part.0 | bit,
            None => parts.push((bit, up, down)),
        }
    }
    parts
}
