use std::fmt;

use crate::{Configuration, KeyBuf, Player, Status, Vertex, VertexSet};

/// One vertex, claimed by one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    vertex: Vertex,
    owner: Player,
    clock: Clock,
}

impl Claim {
    /// The vertex.
    #[inline]
    pub fn vertex(self) -> Vertex {
        self.vertex
    }

    /// Who claimed it.
    #[inline]
    pub fn owner(self) -> Player {
        self.owner
    }
}

/// A place in the schedule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Clock {
    pub(crate) turn: u64,
    pub(crate) claims_made: u32,
}

/// A partial play: the claims so far, in order, and the position that they lead to.
///
/// It is the state of a [`PositionalGame`](crate::PositionalGame), and what a
/// [`Restriction`](crate::Restriction) sees. Only the game changes it.
///
/// ```
/// use positional_core::{Game, Player, PositionalGame, Rules, Vertex, boards};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// let mut play = game.start();
/// game.play(&mut play, Vertex::new(4))?;
/// game.play(&mut play, Vertex::new(0))?;
/// assert_eq!(play.last(), Some(Vertex::new(0)));
/// assert!(play.owned(Player::One).contains(Vertex::new(4)));
/// assert_eq!(play.free_count(), 7);
///
/// game.undo(&mut play);
/// assert_eq!(play.mover(), Player::Two);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Play {
    vertex_count: usize,
    owned: [VertexSet; 2],
    free: VertexSet,
    free_count: usize,
    claims: Vec<Claim>,
    pub(crate) clock: Clock,
    pub(crate) mover: Player,
    pub(crate) payoff: Option<i32>,
    /// What the conventions beyond the classical ones add.
    pub(crate) extension: Option<Box<Extension>>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extension {
    /// Sorted.
    pub(crate) offer: Vec<Vertex>,
    pub(crate) score: i32,
    pub(crate) steps: Vec<Step>,
}

/// A move, and how things stood before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub(crate) choice: Vertex,
    pub(crate) mover: Player,
    pub(crate) clock: Clock,
    pub(crate) claim_count: usize,
    pub(crate) score: i32,
}

impl Play {
    pub(crate) fn new(vertex_count: usize, configuration: &Configuration) -> Self {
        let mut owned = [VertexSet::empty(vertex_count), VertexSet::empty(vertex_count)];
        let mut free = VertexSet::full(vertex_count);
        for (vertex, owner) in configuration.taken() {
            free.remove(vertex);
            if let Some(owner) = owner {
                owned[owner.index()].insert(vertex);
            }
        }
        let (free_count, claims, clock) = (free.len(), Vec::new(), Clock::default());
        Play {
            vertex_count,
            owned,
            free,
            free_count,
            claims,
            clock,
            mover: Player::One,
            payoff: None,
            extension: None,
        }
    }

    /// The number of vertices on the board, taken ones included.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The player who makes the next claim. It means nothing once the game is over.
    #[inline]
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// Whether the game is over.
    pub fn is_over(&self) -> bool {
        self.payoff.is_some()
    }

    /// The claims so far, in order. The initial configuration is not among them.
    #[inline]
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// The number of moves so far. Under the classical conventions each is one claim.
    #[inline]
    pub fn ply(&self) -> usize {
        self.extension.as_ref().map_or(self.claims.len(), |extension| extension.steps.len())
    }

    /// The moves so far, in order: claims, and where the convention has them offers, choices and stops.
    pub fn moves(&self) -> impl Iterator<Item = Vertex> + '_ {
        let step = |ply: usize| {
            self.extension
                .as_ref()
                .map_or_else(|| self.claims[ply].vertex, |extension| extension.steps[ply].choice)
        };
        (0..self.ply()).map(step)
    }

    /// The vertices that Waiter has offered in this round, in increasing order. They are still free.
    pub fn offer(&self) -> &[Vertex] {
        self.extension.as_ref().map_or(&[], |extension| &extension.offer)
    }

    /// In a scoring game, the payoff from the sets that are complete so far.
    pub fn score(&self) -> i32 {
        self.extension.as_ref().map_or(0, |extension| extension.score)
    }

    /// The vertex that was claimed last.
    pub fn last(&self) -> Option<Vertex> {
        self.claims.last().map(|claim| claim.vertex)
    }

    /// The vertex that `player` claimed last.
    pub fn last_by(&self, player: Player) -> Option<Vertex> {
        self.claims.iter().rfind(|claim| claim.owner == player).map(|claim| claim.vertex)
    }

    /// Who owns `vertex`. Nobody owns a free or a removed vertex.
    #[inline]
    pub fn owner(&self, vertex: Vertex) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.owned(player).contains(vertex))
    }

    /// The vertices that `player` owns, those of the initial configuration included.
    #[inline]
    pub fn owned(&self, player: Player) -> &VertexSet {
        &self.owned[player.index()]
    }

    /// Whether `vertex` is on the board, and neither owned nor removed.
    #[inline]
    pub fn is_free(&self, vertex: Vertex) -> bool {
        self.free.contains(vertex)
    }

    /// How text pictures draw `vertex`: `X` for [`Player::One`], `O`, `.` if free, `#` if removed.
    pub fn mark(&self, vertex: Vertex) -> char {
        match self.owner(vertex) {
            Some(Player::One) => 'X',
            Some(Player::Two) => 'O',
            None if self.is_free(vertex) => '.',
            None => '#',
        }
    }

    /// The vertices that are owned or removed, in increasing order.
    #[doc(hidden)]
    pub fn taken(&self) -> impl Iterator<Item = Vertex> + '_ {
        let words =
            self.free_set().words().iter().enumerate().filter(|&(_, &word)| word != u64::MAX);
        let near =
            words.flat_map(|(place, _)| 64 * place..self.vertex_count().min(64 * place + 64));
        near.map(Vertex::new).filter(|&vertex| !self.is_free(vertex))
    }

    /// The free vertices, in increasing order.
    #[inline]
    pub fn free(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.free.iter()
    }

    /// The free vertices, as a set.
    #[inline]
    pub fn free_set(&self) -> &VertexSet {
        &self.free
    }

    /// The number of free vertices.
    #[inline]
    pub fn free_count(&self) -> usize {
        self.free_count
    }

    #[inline]
    pub(crate) fn status(&self) -> Status {
        self.payoff.map_or(Status::Turn(self.mover), Status::Over)
    }

    pub(crate) fn push(&mut self, vertex: Vertex) {
        self.claims.push(Claim { vertex, owner: self.mover, clock: self.clock });
        self.owned[self.mover.index()].insert(vertex);
        self.free.remove(vertex);
        self.free_count -= 1;
        self.clock.claims_made += 1;
    }

    pub(crate) fn pop(&mut self) -> Option<Vertex> {
        let Claim { vertex, owner, clock } = self.claims.pop()?;
        self.owned[owner.index()].remove(vertex);
        self.free.insert(vertex);
        self.free_count += 1;
        (self.clock, self.mover, self.payoff) = (clock, owner, None);
        Some(vertex)
    }

    /// Writes who owns what, in base 3: eight vertices in 13 bits. So a board of 64 vertices still
    /// fits a table's exact key.
    pub(crate) fn write_position(&self, key: &mut KeyBuf) {
        let [one, two] = self.owned.each_ref().map(VertexSet::words);
        let mut bytes_left = self.vertex_count.div_ceil(8) as u32;
        for half in 0..self.vertex_count.div_ceil(32) {
            let [one, two] = [one, two].map(|words| words[half / 2] >> (half % 2 * 32));
            let packed = (0..4).fold(0, |packed, byte| {
                let [one, two] =
                    [one, two].map(|word| TERNARY[(word >> (8 * byte)) as u8 as usize]);
                packed | u64::from(one + 2 * two) << (13 * byte)
            });
            key.push_bits(packed, 13 * bytes_left.min(4));
            bytes_left = bytes_left.saturating_sub(4);
        }
    }
}

/// A byte's binary digits, read in base 3.
const TERNARY: [u16; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = 3 * table[byte / 2] + (byte % 2) as u16;
        byte += 1;
    }
    table
};

/// The Rust that rebuilds it from its game.
impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = Vec::from_iter(self.moves());
        let spelt = |&choice: &Vertex| match choice {
            Vertex::STOP => "Vertex::STOP".to_owned(),
            _ => format!("Vertex::new({})", choice.index()),
        };
        match moves.contains(&Vertex::STOP) {
            true => {
                write!(f, "game.after([{}])?", Vec::from_iter(moves.iter().map(spelt)).join(", "))
            }
            false => write!(f, "game.after({}.map(Vertex::new))?", Vertex::as_rust(&moves)),
        }
    }
}
