use std::fmt;
use std::sync::{Arc, OnceLock};

use super::picture;
use crate::board::lists::Lists;
use crate::board::names::{NameIndex, Names};
use crate::board::weights::Weights;
use crate::error::within_limit;
use crate::{Board, Error, Grid, Play, Player, Vertex, VertexSet};

/// A board with its winning sets listed: the pair (X, F).
///
/// Each set is sorted, and a repeated vertex or set counts once. Sets may be empty or contain one
/// another. Building takes time and memory in proportion to the total size of the sets; a clone
/// shares them.
///
/// ```
/// use positional_core::Hypergraph;
///
/// let by_index = Hypergraph::new(3, [[0, 1], [1, 2]])?;
/// let by_name = Hypergraph::named(["a", "b", "c"], [["a", "b"], ["c", "b"]])?;
/// assert!(by_index.sets().eq(by_name.sets()));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Hypergraph {
    parts: Arc<Parts>,
    weights: Option<Arc<Weights>>,
}

struct Parts {
    vertex_count: usize,
    names: Arc<Names>,
    sets: Lists<Vertex>,
    sets_by_vertex: OnceLock<Lists<u32>>,
}

impl Hypergraph {
    /// The most vertices that a board may have.
    pub const MAX_VERTICES: usize = 1 << 24;
    /// The most that the sizes of the winning sets may add up to.
    pub const MAX_INCIDENCES: usize = 1 << 26;

    /// The hypergraph on the vertices `0..vertex_count`, which are named by their indices.
    ///
    /// # Errors
    /// If a set holds an index that is off the board, or a size limit is passed.
    pub fn new<S, V>(vertex_count: usize, sets: impl IntoIterator<Item = S>) -> Result<Self, Error>
    where
        S: IntoIterator<Item = V>,
        V: Into<Vertex>,
    {
        within_limit("the number of vertices", vertex_count, Self::MAX_VERTICES)?;
        Self::from_parts(vertex_count, Names::Indices, Lists::with_capacity(0, 0)).with_sets(sets)
    }

    /// The hypergraph on named vertices, which are numbered in the order given.
    ///
    /// # Errors
    /// If a name is repeated, a set holds an unknown name, or a size limit is passed.
    pub fn named<S>(
        vertices: impl IntoIterator<Item = impl Into<String>>,
        sets: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error>
    where
        S: IntoIterator<Item: AsRef<str>>,
    {
        let (names, vertex_count) = Names::listed(vertices.into_iter().map(Into::into))?;
        Self::from_parts(vertex_count, names, Lists::with_capacity(0, 0)).with_named_sets(sets)
    }

    /// The same vertices, with other winning sets and no weights.
    ///
    /// # Errors
    /// If a set holds a vertex that is off the board, or a size limit is passed.
    pub fn with_sets<S, V>(&self, sets: impl IntoIterator<Item = S>) -> Result<Self, Error>
    where
        S: IntoIterator<Item = V>,
        V: Into<Vertex>,
    {
        self.resolving(sets, |member| {
            let vertex: Vertex = member.into();
            let known = vertex.index() < self.vertex_count();
            known.then_some(vertex).ok_or_else(|| vertex.index().to_string())
        })
    }

    pub(crate) fn with_named_sets<S>(
        &self,
        sets: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error>
    where
        S: IntoIterator<Item: AsRef<str>>,
    {
        self.resolving(sets, |name| {
            self.find_vertex(name.as_ref()).ok_or_else(|| name.as_ref().to_owned())
        })
    }

    fn resolving<S: IntoIterator>(
        &self,
        given: impl IntoIterator<Item = S>,
        resolve: impl Fn(S::Item) -> Result<Vertex, String>,
    ) -> Result<Self, Error> {
        let (mut sets, mut members) = (Lists::with_capacity(0, 0), Vec::new());
        for set in given {
            within_limit("the number of sets", sets.len() + 1, Self::MAX_INCIDENCES)?;
            for member in set {
                let place = || format!("winning set {}", sets.len() + 1);
                members.push(resolve(member).map_err(|name| Error::unknown_vertex(name, place()))?);
                check_incidences(Some(sets.item_count() + members.len()))?;
            }
            members.sort_unstable();
            members.dedup();
            sets.push(members.drain(..));
        }
        let parts = Parts {
            vertex_count: self.vertex_count(),
            names: Arc::clone(&self.parts.names),
            sets: without_repeats(sets),
            sets_by_vertex: OnceLock::new(),
        };
        Ok(Hypergraph { parts: Arc::new(parts), weights: None })
    }

    /// The same sets, with a weight for each of [`Hypergraph::sets`]. It counts in scores and in the danger, and
    /// never changes who completes a set. Each stands for the decimal that it prints as, so 0.1 is a tenth.
    ///
    /// ```
    /// use positional_core::{Hypergraph, Limits, PositionalGame, Rules};
    ///
    /// let fork = Hypergraph::new(3, [[0, 1], [0, 2]])?.with_weights([3, 2])?;
    /// let game = PositionalGame::new(fork, Rules::scoring());
    /// assert_eq!(positional_solver::solve(&game, Limits::default())?.to_string(), "The score is 2");
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless there is one for each distinct set, each is positive and finite, and together they span at
    /// most 30 decimal places. A scoring game also needs whole numbers that add up to at most 2^30.
    pub fn with_weights(&self, weights: impl IntoIterator<Item: Into<f64>>) -> Result<Self, Error> {
        let values =
            Vec::from_iter(weights.into_iter().map(Into::into).take(Self::MAX_INCIDENCES + 1));
        if values.len() != self.set_count() {
            let reason =
                format!("there must be one for each of the {} distinct sets", self.set_count());
            return Err(Error::invalid("number of weights", values.len(), reason));
        }
        Ok(Hypergraph {
            parts: Arc::clone(&self.parts),
            weights: Some(Arc::new(Weights::new(values)?)),
        })
    }

    /// The same sets, with no weights.
    pub fn without_weights(&self) -> Self {
        Hypergraph { parts: Arc::clone(&self.parts), weights: None }
    }

    /// The weight of each set, if they were given any. Otherwise each weighs 1.
    pub fn weights(&self) -> Option<&[f64]> {
        self.weights.as_ref().map(|weights| &weights.values[..])
    }

    #[doc(hidden)]
    #[inline]
    pub fn exact_weights(&self) -> Option<&Weights> {
        self.weights.as_deref()
    }

    /// What the set at `index` scores. Weights that make no score count nothing, as the game is refused.
    #[inline]
    pub(crate) fn points(&self, index: usize) -> i32 {
        self.weights
            .as_ref()
            .map_or(1, |weights| if weights.are_points { weights.values[index] as i32 } else { 0 })
    }

    /// Whether the two have the same sets in the same order, with the same weights.
    pub(crate) fn has_sets_of(&self, other: &Hypergraph) -> bool {
        self.weights == other.weights && self.sets().eq(other.sets())
    }

    /// These sets, with the weights of `other`, which has as many.
    pub(crate) fn weighted_as(self, other: &Hypergraph) -> Self {
        Hypergraph { weights: other.weights.clone(), ..self }
    }

    /// These vertices, with no winning set yet.
    pub(crate) fn bare(names: NameIndex) -> Self {
        Self::from_parts(names.len(), Names::Listed(names), Lists::with_capacity(0, 0))
    }

    /// The sets must be sorted, distinct and on the board.
    pub(crate) fn from_parts(vertex_count: usize, names: Names, sets: Lists<Vertex>) -> Self {
        let (names, sets_by_vertex) = (Arc::new(names), OnceLock::new());
        Hypergraph {
            parts: Arc::new(Parts { vertex_count, names, sets, sets_by_vertex }),
            weights: None,
        }
    }

    /// This board beside `other`, whose vertices follow its own. They are named by their numbers.
    ///
    /// # Errors
    /// If the union is past the size limits, or has weights and the empty set on both sides.
    pub fn disjoint_union(&self, other: &Hypergraph) -> Result<Self, Error> {
        let shifted = |sets: &'_ Hypergraph, shift: usize| {
            Vec::from_iter(
                sets.sets()
                    .map(|set| Vec::from_iter(set.iter().map(|vertex| vertex.index() + shift))),
            )
        };
        let union = Hypergraph::new(
            self.vertex_count() + other.vertex_count(),
            [shifted(self, 0), shifted(other, self.vertex_count())].concat(),
        )?;
        if self.weights.is_none() && other.weights.is_none() {
            return Ok(union);
        }
        let weights = |sets: &Hypergraph| {
            sets.weights().map_or_else(|| vec![1.0; sets.set_count()], Vec::from)
        };
        union.with_weights([weights(self), weights(other)].concat())
    }

    /// The number of vertices.
    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.parts.vertex_count
    }

    /// The vertices, in increasing order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + use<> {
        (0..self.vertex_count()).map(Vertex::new)
    }

    /// The number of distinct winning sets.
    pub fn set_count(&self) -> usize {
        self.parts.sets.len()
    }

    /// The winning sets, in the order in which they were first given.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = &[Vertex]> + Clone {
        self.parts.sets.iter()
    }

    /// The winning set at `index` in [`Hypergraph::sets`].
    ///
    /// # Panics
    /// If `index` is not below [`Hypergraph::set_count`].
    #[inline]
    pub fn set(&self, index: usize) -> &[Vertex] {
        self.parts.sets.get(index)
    }

    /// The indices of the winning sets that hold `vertex`. The first call builds the index.
    ///
    /// # Panics
    /// If `vertex` is off the board.
    #[inline]
    pub fn sets_through(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = usize> + Clone {
        let by_vertex = self.parts.sets_by_vertex.get_or_init(|| {
            let pairs = self.sets().enumerate().flat_map(|(index, set)| {
                set.iter().map(move |vertex| (vertex.index(), index as u32))
            });
            Lists::grouped(self.vertex_count(), pairs)
        });
        by_vertex.get(vertex.index()).iter().map(|&index| index as usize)
    }

    /// The box whose cells the vertices are, for the built-in [`boards`](crate::boards).
    pub fn grid(&self) -> Option<&Grid> {
        self.parts.names.grid()
    }
}

pub(crate) fn check_incidences(total: Option<usize>) -> Result<usize, Error> {
    within_limit("the total size of the winning sets", total, Hypergraph::MAX_INCIDENCES)
}

fn without_repeats(sets: Lists<Vertex>) -> Lists<Vertex> {
    // Sets mostly come nearly sorted, so this is several times faster than a hash set.
    let lead = |set: &[Vertex]| set.first().map_or(0, |vertex| vertex.index() as u32);
    let mut order: Vec<(u32, u32)> = sets.iter().map(lead).zip(0..).collect();
    let members = |entry: &(u32, u32)| sets.get(entry.1 as usize);
    order.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| members(a).cmp(members(b))));
    let mut is_first = vec![true; sets.len()];
    for pair in order.windows(2) {
        is_first[pair[1].1 as usize] =
            pair[0].0 != pair[1].0 || members(&pair[0]) != members(&pair[1]);
    }
    if !is_first.contains(&false) {
        return sets;
    }
    let mut distinct = Lists::with_capacity(0, 0);
    for (set, _) in sets.iter().zip(is_first).filter(|&(_, first)| first) {
        distinct.push(set.iter().copied());
    }
    distinct
}

impl Board for Hypergraph {
    fn vertex_count(&self) -> usize {
        self.parts.vertex_count
    }

    fn holds_set(&self, _: Player, owned: &VertexSet) -> bool {
        self.sets().any(|set| set.iter().all(|&vertex| owned.contains(vertex)))
    }

    fn completes_set(&self, _: Player, owned: &VertexSet, last: Vertex) -> bool {
        self.sets_through(last)
            .any(|set| self.set(set).iter().all(|&vertex| owned.contains(vertex)))
    }

    fn listed(&self, _: Player) -> Option<&Hypergraph> {
        Some(self)
    }

    fn vertex_name(&self, vertex: Vertex) -> String {
        let on_board = vertex.index() < self.vertex_count();
        if on_board { self.parts.names.name(vertex) } else { vertex.index().to_string() }
    }

    fn find_vertex(&self, name: &str) -> Option<Vertex> {
        self.parts.names.find(name).filter(|vertex| vertex.index() < self.vertex_count())
    }

    fn picture(&self, play: &Play) -> Option<String> {
        self.parts.names.picture(play).or_else(|| picture::of_sets(self, play))
    }
}

/// Equal hypergraphs have the same names, and the same sets in the same order, with the same weights.
impl PartialEq for Hypergraph {
    fn eq(&self, other: &Self) -> bool {
        let same_name = |vertex| self.vertex_name(vertex) == other.vertex_name(vertex);
        let is_alike = || {
            self.vertex_count() == other.vertex_count()
                && self.parts.sets == other.parts.sets
                && self.vertices().all(same_name)
        };
        self.weights == other.weights && (Arc::ptr_eq(&self.parts, &other.parts) || is_alike())
    }
}

impl Eq for Hypergraph {}

/// The Rust that rebuilds it, so that a failed test can be run again.
impl fmt::Debug for Hypergraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_names =
            self.vertices().any(|vertex| self.vertex_name(vertex) != vertex.index().to_string());
        let member = |vertex| {
            if has_names {
                format!("{:?}", self.vertex_name(vertex))
            } else {
                self.vertex_name(vertex)
            }
        };
        let kind = if has_names { "&str" } else { "usize" };
        let listed = |set: &[Vertex]| match set {
            [] => format!("Vec::<{kind}>::new()"),
            _ => format!("vec![{}]", Vec::from_iter(set.iter().copied().map(member)).join(", ")),
        };
        let sets = match self.set_count() {
            0 => format!("Vec::<[{kind}; 0]>::new()"),
            _ => format!("[{}]", Vec::from_iter(self.sets().map(listed)).join(", ")),
        };
        match has_names {
            true => write!(
                f,
                "Hypergraph::named([{}], {sets})?",
                Vec::from_iter(self.vertices().map(member)).join(", ")
            ),
            false => write!(f, "Hypergraph::new({}, {sets})?", self.vertex_count()),
        }?;
        self.weights()
            .map_or(Ok(()), |weights| f.write_str(&format!(".with_weights({weights:?})?")))
    }
}
