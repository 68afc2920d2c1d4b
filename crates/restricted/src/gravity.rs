use positional_core::{Dependence, Error, Grid, Hypergraph, Play, Restriction, Vertex};

/// Gravity along the last axis of a box: the lowest free cell of each column is available.
/// Removed cells count as taken.
///
/// ```
/// use positional_core::{Game, Grid, Limits, PositionalGame, Rules, boards};
/// use positional_restricted::Gravity;
///
/// // Three in a row, in four columns of three cells.
/// let game = PositionalGame::new(boards::mnk(4, 3, 3)?, Rules::strong())
///     .restrict(Gravity::new(Grid::new([4, 3])?));
/// assert_eq!(game.legal_moves(&game.start())?.len(), 4);
/// let solution = positional_solver::solve(&game, Limits::default())?;
/// assert_eq!(solution.to_string(), "The first player wins");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gravity {
    grid: Grid,
    columns: usize,
}

impl Gravity {
    /// Gravity on the cells of `grid`.
    pub fn new(grid: Grid) -> Self {
        let height = grid.sides().last().copied().unwrap_or(1);
        Gravity { columns: grid.cell_count() / height, grid }
    }

    /// The box.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cell on which a stone dropped into a column lands, or `None` if the column is full or
    /// does not exist. Columns are numbered from 0, like their bottom cells.
    pub fn landing(&self, play: &Play, column: usize) -> Option<Vertex> {
        let cells = (column..self.grid.cell_count()).step_by(self.columns).map(Vertex::new);
        cells.take_while(|_| column < self.columns).find(|&cell| play.is_free(cell))
    }

    /// The number of the column that holds `cell`.
    pub fn column_of(&self, cell: Vertex) -> usize {
        cell.index() % self.columns
    }

    /// The coordinates of the column that holds `cell`, from 1. A box of one axis has column `1`.
    pub(crate) fn column_name(&self, cell: Vertex) -> String {
        self.grid.cell_name(cell).rsplit_once('.').map_or("1", |(column, _)| column).to_owned()
    }

    /// The cell that a stone lands on in the column called `name`.
    pub(crate) fn parse_column(&self, play: &Play, name: &str) -> Result<Vertex, Error> {
        let bottom = match self.grid.sides() {
            [_] => (name == "1").then(|| Vertex::new(0)),
            _ => self.grid.find_cell(&format!("{name}.1")),
        };
        let Some(bottom) = bottom else {
            let [first, last] =
                [0, self.columns - 1].map(|column| self.column_name(Vertex::new(column)));
            return Err(Error::illegal_move(
                name,
                format!("no such column; they run from {first} to {last}"),
            ));
        };
        self.landing(play, bottom.index())
            .ok_or_else(|| Error::illegal_move(name, "the column is full"))
    }
}

impl Restriction for Gravity {
    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        out.extend((0..self.columns).filter_map(|column| self.landing(play, column)));
    }

    fn dependence(&self) -> Dependence {
        Dependence::Position
    }

    fn ignores_colours(&self) -> bool {
        true
    }

    fn offers_stand(&self) -> bool {
        true
    }

    /// Those of the box that keep every cell at its height.
    fn symmetries(&self) -> Vec<Vec<Vertex>> {
        let keeps_heights = |images: &Vec<Vertex>| {
            let mut cells = images.iter().enumerate();
            cells.all(|(cell, image)| cell / self.columns == image.index() / self.columns)
        };
        self.grid.symmetries().into_iter().filter(keeps_heights).collect()
    }

    fn name(&self) -> String {
        "gravity".to_owned()
    }

    fn allows(&self, play: &Play, cell: Vertex) -> Option<bool> {
        Some(self.landing(play, self.column_of(cell)) == Some(cell))
    }

    fn never_stuck(&self) -> bool {
        true
    }

    fn vertex_count(&self) -> Option<usize> {
        Some(self.grid.cell_count())
    }

    /// Each cell waits for all those below it, since the one just below may be taken from the start
    /// and float. It is `None` past [`Hypergraph::MAX_INCIDENCES`] pairs.
    fn partial_order(&self) -> Option<Vec<(Vertex, Vertex)>> {
        let (cells, columns) = (self.grid.cell_count(), self.columns);
        let count = cells.checked_mul(cells / columns - 1)? / 2;
        let pairs = (0..cells).flat_map(|cell| {
            let below = (cell % columns..cell).step_by(columns);
            below.map(move |lower| (Vertex::new(cell), Vertex::new(lower)))
        });
        (count <= Hypergraph::MAX_INCIDENCES).then(|| pairs.collect())
    }
}
