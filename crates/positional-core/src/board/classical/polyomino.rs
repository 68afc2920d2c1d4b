use std::collections::{BTreeSet, HashSet};
use std::str::FromStr;

use crate::board::hypergraph::check_incidences;
use crate::board::lists::Lists;
use crate::board::names::Names;
use crate::{Error, Grid, Hypergraph};

/// A column and a row, from 0.
type Cell = (usize, usize);

/// Harary's names, then the pentominoes' letters.
const NAMED: [(&str, &str); 22] = [
    ("elam", "a1"),
    ("domino", "a1 b1"),
    ("tic", "a1 b1 c1"),
    ("el", "a1 b1 a2"),
    ("skinny", "a1 b1 c1 d1"),
    ("elly", "a1 b1 c1 a2"),
    ("knobby", "a1 b1 c1 b2"),
    ("fatty", "a1 b1 a2 b2"),
    ("tippy", "a1 b1 b2 c2"),
    ("snaky", "a1 b1 c1 d1 d2 e2"),
    ("f", "b1 a2 b2 b3 c3"),
    ("i", "a1 b1 c1 d1 e1"),
    ("l", "a1 b1 c1 d1 a2"),
    ("n", "a1 b1 c1 c2 d2"),
    ("p", "a1 b1 c1 a2 b2"),
    ("t", "a1 b1 c1 b2 b3"),
    ("u", "a1 b1 c1 a2 c2"),
    ("v", "a1 b1 c1 a2 a3"),
    ("w", "a1 b1 b2 c2 c3"),
    ("x", "b1 a2 b2 c2 b3"),
    ("y", "a1 b1 c1 d1 b2"),
    ("z", "a1 b1 b2 b3 c3"),
];

/// Cells joined edge to edge, up to translation, rotation and reflection.
///
/// As text it is one of Harary's names (`elam`, `domino`, `tic`, `el`, `skinny`, `elly`, `knobby`,
/// `fatty`, `tippy`, `snaky`), a pentomino's letter, or its cells: `a1+b1+b2`.
///
/// ```
/// use positional_core::boards::Polyomino;
///
/// assert_eq!(Polyomino::new([(0, 0), (1, 0), (1, 1)])?, "El".parse()?);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polyomino {
    /// Each is sorted, and touches both axes.
    orientations: BTreeSet<Vec<Cell>>,
}

impl Polyomino {
    /// The polyomino with these cells, each a column and a row.
    ///
    /// # Errors
    /// If there is no cell, one is repeated, or they are not joined edge to edge.
    pub fn new(cells: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        let cells: Vec<Cell> = cells.into_iter().collect();
        Self::of(&cells).map_err(|reason| Error::invalid("shape", format!("{cells:?}"), reason))
    }

    fn of(cells: &[Cell]) -> Result<Self, &'static str> {
        let mut unreached: HashSet<Cell> = cells.iter().copied().collect();
        if unreached.len() < cells.len() {
            return Err("a cell is repeated");
        }
        let mut frontier = vec![*cells.first().ok_or("it has no cell")?];
        while let Some((x, y)) = frontier.pop() {
            if unreached.remove(&(x, y)) {
                let steps = |at: usize| [at.saturating_sub(1), at.saturating_add(1)];
                frontier
                    .extend(steps(x).map(|x| (x, y)).into_iter().chain(steps(y).map(|y| (x, y))));
            }
        }
        if !unreached.is_empty() {
            return Err("its cells must be joined edge to edge");
        }
        let (mut orientations, mut turned) = (BTreeSet::new(), cells.to_vec());
        for _ in 0..4 {
            turned = normalised(turned.iter().map(|&(x, y)| (usize::MAX - y, x)));
            orientations.extend([turned.clone(), normalised(turned.iter().map(|&(x, y)| (y, x)))]);
        }
        Ok(Polyomino { orientations })
    }
}

fn normalised(cells: impl Iterator<Item = Cell> + Clone) -> Vec<Cell> {
    let far = (usize::MAX, usize::MAX);
    let (left, bottom) = cells.clone().fold(far, |(a, b), (x, y)| (a.min(x), b.min(y)));
    let mut moved: Vec<_> = cells.map(|(x, y)| (x - left, y - bottom)).collect();
    moved.sort_unstable();
    moved
}

impl FromStr for Polyomino {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const SIDE: usize = 1 << 12;
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let list = named.map_or(text, |(_, cells)| cells);
        let sheet = Names::Lettered(Grid::new([SIDE, SIDE])?);
        let words = list.split(['+', ',', ' ']).filter(|word| !word.is_empty());
        let cells =
            words.map(|word| sheet.find(word).map(|at| (at.index() % SIDE, at.index() / SIDE)));
        let Some(cells) = cells.collect::<Option<Vec<_>>>() else {
            let names = NAMED.map(|(name, _)| name).join(", ");
            let reason = format!("write its cells, as in a1+b1+b2, or choose one of {names}");
            return Err(Error::invalid("shape", text, reason));
        };
        Self::of(&cells).map_err(|reason| Error::invalid("shape", text, reason))
    }
}

/// The board of Harary's achievement game: every copy of `shape` in a rectangle, rotated and
/// reflected too. Cells are named as in [`mnk`](super::mnk).
///
/// ```
/// assert_eq!(positional_core::boards::polyomino(3, 3, &"tippy".parse()?)?.set_count(), 8);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn polyomino(width: usize, height: usize, shape: &Polyomino) -> Result<Hypergraph, Error> {
    copies(width, height, shape, |cells| {
        let (right, top) = cells.iter().fold((0, 0), |(a, b), &(x, y)| (x.max(a), y.max(b)));
        (width.saturating_sub(right), height.saturating_sub(top))
    })
}

/// [`polyomino`] with opposite sides joined. A copy that would wrap onto itself is no winning set.
///
/// ```
/// use positional_core::boards::polyomino_on_torus;
///
/// assert_eq!(polyomino_on_torus(4, 3, &"skinny".parse()?)?.set_count(), 3);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn polyomino_on_torus(
    width: usize,
    height: usize,
    shape: &Polyomino,
) -> Result<Hypergraph, Error> {
    copies(width, height, shape, |cells| {
        let wrapped: HashSet<_> = cells.iter().map(|&(x, y)| (x % width, y % height)).collect();
        if wrapped.len() == cells.len() { (width, height) } else { (0, 0) }
    })
}

/// `room` gives the numbers of columns and of rows by which an orientation can be shifted.
fn copies(
    width: usize,
    height: usize,
    shape: &Polyomino,
    room: impl Fn(&[Cell]) -> (usize, usize),
) -> Result<Hypergraph, Error> {
    let grid = Grid::new([width, height])?;
    let fits: Vec<_> = shape.orientations.iter().map(|cells| (cells, room(cells))).collect();
    check_incidences(fits.iter().try_fold(0usize, |total, (cells, (columns, rows))| {
        total.checked_add(cells.len().checked_mul(columns * rows)?)
    }))?;
    let sets = fits.iter().flat_map(|&(cells, (columns, rows))| {
        (0..columns * rows).map(move |shift| {
            let (right, up) = (shift % columns, shift / columns);
            cells.iter().map(move |&(x, y)| (y + up) % height * width + (x + right) % width)
        })
    });
    Hypergraph::from_parts(grid.cell_count(), Names::Lettered(grid), Lists::with_capacity(0, 0))
        .with_sets(sets)
}
