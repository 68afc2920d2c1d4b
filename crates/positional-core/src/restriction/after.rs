use crate::board::lists::Lists;
use crate::{Board, Dependence, Error, Play, Restriction, Vertex};

/// The restriction to a partial order: a vertex is available once all those that it comes after
/// are taken, by anyone. Removed vertices count as taken.
///
/// ```
/// use positional_core::{After, Game, Hypergraph, Limits, PositionalGame, Rules, Vertex};
///
/// let board = Hypergraph::new(3, [[2]])?;
/// let chain = After::new(&board, [(1, 0), (2, 1)])?;
/// let game = PositionalGame::new(board, Rules::maker_breaker()).restrict(chain);
/// assert_eq!(game.legal_moves(&game.start())?, [Vertex::new(0)]);
/// // Maker takes 0, Breaker has to take 1, and that opens the winning vertex.
/// assert_eq!(positional_solver::solve(&game, Limits::default())?.to_string(), "Maker wins");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct After {
    earlier: Lists<Vertex>,
}

impl After {
    /// The order in which, for each pair `(later, earlier)`, `later` comes after `earlier`. It
    /// takes linear time.
    ///
    /// # Errors
    /// If a vertex is off the board, or the pairs form a cycle.
    pub fn new<V: Into<Vertex>>(
        board: &impl Board,
        pairs: impl IntoIterator<Item = (V, V)>,
    ) -> Result<Self, Error> {
        let pairs: Vec<(Vertex, Vertex)> =
            pairs.into_iter().map(|(later, earlier)| (later.into(), earlier.into())).collect();
        let mut indices = pairs.iter().map(|(later, earlier)| later.max(earlier).index());
        if let Some(index) = indices.find(|&index| index >= board.vertex_count()) {
            return Err(Error::unknown_vertex(index, "`after`"));
        }
        let by_later = pairs.iter().map(|&(later, earlier)| (later.index(), earlier));
        let order = After { earlier: Lists::grouped(board.vertex_count(), by_later) };
        match order.find_cycle() {
            None => Ok(order),
            Some(cycle) => Err(Error::Cycle {
                vertices: cycle.into_iter().map(|vertex| board.vertex_name(vertex)).collect(),
            }),
        }
    }

    /// The same for any board of `vertex_count` vertices.
    ///
    /// # Errors
    /// As for [`After::new`].
    pub fn on(
        vertex_count: usize,
        pairs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        After::new(&crate::Property::new(vertex_count, |_| false)?, pairs)
    }

    /// The number of vertices of its board.
    pub fn size(&self) -> usize {
        self.earlier.len()
    }

    /// The vertices that `vertex` waits for.
    pub fn earlier(&self, vertex: Vertex) -> &[Vertex] {
        if vertex.index() < self.earlier.len() { self.earlier.get(vertex.index()) } else { &[] }
    }

    fn is_ready(&self, play: &Play, vertex: Vertex) -> bool {
        self.earlier(vertex).iter().all(|&earlier| !play.is_free(earlier))
    }

    fn find_cycle(&self) -> Option<Vec<Vertex>> {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            OnPath,
            Done,
        }
        let mut marks = vec![Mark::New; self.earlier.len()];
        for root in (0..marks.len()).map(Vertex::new) {
            let mut path = vec![(root, self.earlier(root).iter())];
            while let Some((vertex, rest)) = path.last_mut() {
                marks[vertex.index()] = Mark::OnPath;
                match rest.next().map(|&next| (next, marks[next.index()])) {
                    Some((next, Mark::New)) => path.push((next, self.earlier(next).iter())),
                    Some((next, Mark::OnPath)) => {
                        let vertices = path.iter().map(|step| step.0);
                        return Some(vertices.skip_while(|&vertex| vertex != next).collect());
                    }
                    Some((_, Mark::Done)) => {}
                    None => {
                        marks[vertex.index()] = Mark::Done;
                        path.pop();
                    }
                }
            }
        }
        None
    }
}

impl Restriction for After {
    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        out.extend(play.free().filter(|&vertex| self.is_ready(play, vertex)));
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

    fn name(&self) -> String {
        "`after`".to_owned()
    }

    fn as_rust(&self) -> Option<String> {
        Some(format!("{self:?}"))
    }

    fn allows(&self, play: &Play, vertex: Vertex) -> Option<bool> {
        Some(self.is_ready(play, vertex))
    }

    fn never_stuck(&self) -> bool {
        true
    }

    fn vertex_count(&self) -> Option<usize> {
        Some(self.earlier.len())
    }

    fn partial_order(&self) -> Option<Vec<(Vertex, Vertex)>> {
        let pairs =
            self.earlier.iter().enumerate().flat_map(|(later, all)| {
                all.iter().map(move |&earlier| (Vertex::new(later), earlier))
            });
        Some(pairs.collect())
    }
}

/// The Rust that rebuilds it.
impl std::fmt::Debug for After {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let pairs = self
            .partial_order()
            .into_iter()
            .flatten()
            .map(|(later, earlier)| (later.index(), earlier.index()));
        f.write_str(&format!("After::on({}, {:?})?", self.size(), Vec::from_iter(pairs)))
    }
}
