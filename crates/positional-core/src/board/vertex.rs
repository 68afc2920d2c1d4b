use std::fmt;

#[cfg(feature = "bitvec")]
use bitvec::prelude::{BitOrder, BitSlice, BitStore, BitVec};
use smallvec::{SmallVec, smallvec};

/// An element of the board, identified by its index from 0. Its name belongs to the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(u32);

impl Vertex {
    /// The indices as an array.
    pub(crate) fn as_rust(vertices: &[Vertex]) -> String {
        match vertices {
            [] => "[0; 0]".to_owned(),
            _ => format!("{:?}", Vec::from_iter(vertices.iter().map(|vertex| vertex.index()))),
        }
    }

    /// No vertex, but the move that ends an offer or a turn, where the convention leaves that to the
    /// player. Its name is `stop`.
    pub const STOP: Vertex = Vertex(u32::MAX - 1);

    /// The vertex with this index. An index past `u32::MAX` becomes one that no board has.
    #[inline]
    pub fn new(index: usize) -> Self {
        Vertex(u32::try_from(index).unwrap_or(u32::MAX))
    }

    /// The index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<usize> for Vertex {
    fn from(index: usize) -> Self {
        Vertex::new(index)
    }
}

/// The index, or `stop`. [`Notation::move_name`](crate::Notation::move_name) gives the name on a board.
impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Vertex::STOP { f.pad("stop") } else { self.0.fmt(f) }
    }
}

impl fmt::Debug for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Vertex::STOP {
            f.write_str("Vertex::STOP")
        } else {
            write!(f, "Vertex({})", self.0)
        }
    }
}

/// A subset of a board's vertices, at one bit a vertex.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct VertexSet {
    words: SmallVec<[u64; 2]>,
}

impl VertexSet {
    /// The empty subset of a board of `vertex_count` vertices.
    pub fn empty(vertex_count: usize) -> Self {
        VertexSet { words: smallvec![0; vertex_count.div_ceil(64)] }
    }

    /// All the vertices of a board of `vertex_count` vertices.
    pub fn full(vertex_count: usize) -> Self {
        let mut words: SmallVec<_> = smallvec![u64::MAX; vertex_count / 64];
        if !vertex_count.is_multiple_of(64) {
            words.push((1 << (vertex_count % 64)) - 1);
        }
        VertexSet { words }
    }

    /// Whether the set holds `vertex`. It holds none that is off the board.
    #[inline]
    pub fn contains(&self, vertex: Vertex) -> bool {
        let index = vertex.index();
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Adds `vertex`.
    ///
    /// # Panics
    /// May panic if `vertex` is off the board that the set was made for.
    #[inline]
    pub fn insert(&mut self, vertex: Vertex) {
        self.words[vertex.index() / 64] |= 1 << (vertex.index() % 64);
    }

    /// Takes `vertex` out, if it is there.
    #[inline]
    pub fn remove(&mut self, vertex: Vertex) {
        if let Some(word) = self.words.get_mut(vertex.index() / 64) {
            *word &= !(1 << (vertex.index() % 64));
        }
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no vertex.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The vertices, in increasing order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.words.iter().enumerate().flat_map(|(position, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some(Vertex(position as u32 * 64 + bit))
            })
        })
    }

    /// The set as a mask: bit i of word w stands for vertex 64·w + i.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }
}

#[cfg(feature = "bitvec")]
impl VertexSet {
    /// The vertices whose bits are set, on a board with a vertex for each bit.
    pub fn from_bits<T: BitStore, O: BitOrder>(bits: &BitSlice<T, O>) -> Self {
        let mut set = VertexSet::empty(bits.len());
        bits.iter_ones().for_each(|index| set.insert(Vertex::new(index)));
        set
    }

    /// One bit for each of the first `vertex_count` vertices. A set does not know its board's size.
    pub fn to_bits(&self, vertex_count: usize) -> BitVec {
        (0..vertex_count).map(|index| self.contains(Vertex::new(index))).collect()
    }
}

impl fmt::Debug for VertexSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Vertex::index)).finish()
    }
}
