mod after;
mod combinators;
mod declared;
mod masks;

use std::sync::Arc;

pub use after::After;
use combinators::{And, Only, Or, OrElse};
use declared::{Declaration, Declared, Memory};
pub(crate) use declared::{check_symmetries, declarations, listed_order, listed_symmetries};
pub use masks::{ByMask, Mask, Masks};

use crate::{Error, KeyBuf, Play, Player, Vertex};

/// What a restriction declares that its offer depends on. The less, the more plays a search can
/// merge. A false declaration gives wrong answers, so test it with the conformance check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Dependence {
    /// Who owns what, and who is to move.
    Position,
    /// The position, and what [`Restriction::memory`] writes.
    Memory,
    /// The whole play in order. This declares nothing, and nothing is merged.
    History,
}

/// The restriction A: it maps a partial play to the vertices that the mover may claim.
///
/// A pure closure from `&Play` to a collection of vertices is a restriction, and so is a
/// [`ByMask`]. By default nothing is assumed of it. Each of [`position_only`](Self::position_only),
/// [`colour_blind`](Self::colour_blind), [`standing`](Self::standing) and
/// [`symmetric_under`](Self::symmetric_under) declares something that makes the solver faster. A
/// false declaration gives wrong answers, so test each with the conformance check.
///
/// ```
/// use positional_core::{Game, Play, PositionalGame, Restriction, Rules, Vertex, boards};
///
/// let two_lowest = |play: &Play| play.free().take(2).collect::<Vec<_>>();
/// let game = PositionalGame::new(boards::progressions(9, 3)?, Rules::maker_breaker())
///     .restrict(two_lowest.position_only());
/// assert_eq!(game.legal_moves(&game.start())?, [0, 1].map(Vertex::new));
/// # Ok::<(), positional_core::Error>(())
/// ```
pub trait Restriction: Send + Sync {
    /// Appends the available vertices, in any order. To offer one that is not free is an error.
    /// If there is none, [`Rules::when_stuck`](crate::Rules::when_stuck) says what follows.
    fn available(&self, play: &Play, out: &mut Vec<Vertex>);

    /// Writes the same offer as a mask and returns true, or returns false to leave it to
    /// [`Restriction::available`]. Bit i of `words[w]` stands for vertex 64·w + i. The words are
    /// zero, and there are enough for the board.
    fn available_as_mask(&self, _play: &Play, _words: &mut [u64]) -> bool {
        false
    }

    /// Whether it applies to `player`. A player whom it does not bind may claim any free vertex.
    fn binds(&self, _player: Player) -> bool {
        true
    }

    /// What the offer depends on.
    fn dependence(&self) -> Dependence {
        if self.ignores_colours() { Dependence::Position } else { Dependence::History }
    }

    /// Declares that the offer depends only on which vertices are free: not on who owns the others,
    /// nor on which of the players that it binds is to move. It counts only under
    /// [`Dependence::Position`].
    fn ignores_colours(&self) -> bool {
        false
    }

    /// Declares that a vertex that is offered to a player is offered at each of that player's
    /// later claims until it is taken, under any order of turns. An offer to a player who owns
    /// nothing yet is exempt, so the opening may be free.
    fn offers_stand(&self) -> bool {
        false
    }

    /// Declares permutations that it respects: mapping a play maps the offer in the same way.
    /// Each gives the image of every vertex. Their products count too, so a few generators will
    /// do. The solver uses those that also keep the sets and the initial configuration.
    fn symmetries(&self) -> Vec<Vec<Vertex>> {
        Vec::new()
    }

    /// Under [`Dependence::Memory`], appends what it remembers. Two plays with the same position,
    /// mover and memory must get the same offers, now and after any common continuation.
    fn memory(&self, _play: &Play, _key: &mut KeyBuf) {}

    /// The Rust that rebuilds it, if it is plain data.
    #[doc(hidden)]
    fn as_rust(&self) -> Option<String> {
        None
    }

    /// What results call it.
    fn name(&self) -> String {
        "the restriction".to_owned()
    }

    /// Whether the free `vertex` is available, if that is quicker to tell than the whole offer.
    fn allows(&self, _play: &Play, _vertex: Vertex) -> Option<bool> {
        None
    }

    /// Declares that it offers something whenever a vertex is free, which saves asking.
    fn never_stuck(&self) -> bool {
        false
    }

    /// The number of vertices of the board that it was made for, if it fits only one size.
    fn vertex_count(&self) -> Option<usize> {
        None
    }

    /// Refuses a board that it does not fit. It is asked at every move, so it must be quick.
    ///
    /// # Errors
    /// By default, if [`Restriction::vertex_count`] gives another number.
    fn check_size(&self, vertex_count: usize) -> Result<(), Error> {
        check_vertex_count(self, vertex_count)
    }

    /// Its pairs `(later, earlier)`, if it is a partial order like [`After`](crate::After): from any
    /// initial configuration, a free vertex is available exactly when all those paired with it as
    /// earlier are taken. Only such a restriction can be written to a file.
    fn partial_order(&self) -> Option<Vec<(Vertex, Vertex)>> {
        None
    }

    /// Binds only `player`.
    fn only(self, player: Player) -> impl Restriction
    where
        Self: Sized,
    {
        Only(self, player)
    }

    /// Offers what both offer.
    fn and<R: Restriction>(self, other: R) -> impl Restriction
    where
        Self: Sized,
    {
        And(self, other)
    }

    /// Offers what either offers.
    fn or<R: Restriction>(self, other: R) -> impl Restriction
    where
        Self: Sized,
    {
        Or(self, other)
    }

    /// Offers what `fallback` does whenever this one offers nothing.
    fn or_else<R: Restriction>(self, fallback: R) -> impl Restriction
    where
        Self: Sized,
    {
        OrElse(self, fallback)
    }

    /// Declares [`Dependence::Position`].
    fn position_only(self) -> impl Restriction
    where
        Self: Sized,
    {
        Declared(self, Declaration::<Memory>::PositionOnly)
    }

    /// Declares [`Dependence::Memory`], with the number that `memory` returns as the memory.
    fn remembering<M: Fn(&Play) -> u64 + Send + Sync>(self, memory: M) -> impl Restriction
    where
        Self: Sized,
    {
        Declared(self, Declaration::Remembering(memory))
    }

    /// Declares [`Restriction::ignores_colours`], and with it [`Dependence::Position`].
    fn colour_blind(self) -> impl Restriction
    where
        Self: Sized,
    {
        Declared(self, Declaration::<Memory>::ColourBlind)
    }

    /// Declares [`Restriction::offers_stand`].
    fn standing(self) -> impl Restriction
    where
        Self: Sized,
    {
        Declared(self, Declaration::<Memory>::Standing)
    }

    /// Declares more [`Restriction::symmetries`].
    ///
    /// ```
    /// use positional_core::{Grid, Play, Restriction};
    ///
    /// let anywhere = |play: &Play| play.free().collect::<Vec<_>>();
    /// assert!(anywhere.symmetric_under(Grid::new([3, 3])?.symmetries()).is_ok());
    /// assert!(anywhere.symmetric_under([[2, 1, 0]]).is_ok());
    /// assert!(anywhere.symmetric_under([[0, 2, 2]]).is_err());
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one is no permutation, or they differ in length.
    fn symmetric_under(
        self,
        permutations: impl IntoIterator<Item: IntoIterator<Item: Into<Vertex>>>,
    ) -> Result<impl Restriction, Error>
    where
        Self: Sized,
    {
        let symmetries: Vec<Vec<Vertex>> = permutations
            .into_iter()
            .map(|images| images.into_iter().map(Into::into).collect())
            .collect();
        check_symmetries(&symmetries, symmetries.first().map_or(0, Vec::len))?;
        Ok(Declared(self, Declaration::<Memory>::Symmetric(symmetries)))
    }
}

impl<F, I> Restriction for F
where
    F: Fn(&Play) -> I + Send + Sync,
    I: IntoIterator<Item = Vertex>,
{
    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        out.extend(self(play));
    }
}

/// The methods that a wrapper of one restriction leaves as they are.
macro_rules! forward_offers {
    ($this:ident => $inner:expr) => {
        fn available(&$this, play: &Play, out: &mut Vec<Vertex>) {
            $inner.available(play, out);
        }

        fn available_as_mask(&$this, play: &Play, words: &mut [u64]) -> bool {
            $inner.available_as_mask(play, words)
        }

        fn name(&$this) -> String {
            $inner.name()
        }

        fn allows(&$this, play: &Play, vertex: Vertex) -> Option<bool> {
            $inner.allows(play, vertex)
        }

        fn never_stuck(&$this) -> bool {
            $inner.never_stuck()
        }

        fn vertex_count(&$this) -> Option<usize> {
            $inner.vertex_count()
        }
    };
}
use forward_offers;

/// The methods that a wrapper leaves as they are if it declares nothing itself.
macro_rules! forward_declarations {
    ($this:ident => $inner:expr) => {
        fn check_size(&$this, vertex_count: usize) -> Result<(), Error> {
            $inner.check_size(vertex_count)
        }

        fn dependence(&$this) -> Dependence {
            $inner.dependence()
        }

        fn memory(&$this, play: &Play, key: &mut KeyBuf) {
            $inner.memory(play, key);
        }

        fn ignores_colours(&$this) -> bool {
            $inner.ignores_colours()
        }

        fn offers_stand(&$this) -> bool {
            $inner.offers_stand()
        }

        fn symmetries(&$this) -> Vec<Vec<Vertex>> {
            $inner.symmetries()
        }
    };
}
use forward_declarations;

impl Restriction for Arc<dyn Restriction> {
    forward_offers!(self => (**self));
    forward_declarations!(self => (**self));

    fn binds(&self, player: Player) -> bool {
        (**self).binds(player)
    }

    fn partial_order(&self) -> Option<Vec<(Vertex, Vertex)>> {
        (**self).partial_order()
    }
}

/// The restriction's partial order, if it is one and binds both players.
pub(crate) fn shared_order(restriction: &dyn Restriction) -> Option<Vec<(Vertex, Vertex)>> {
    let binds_both = Player::BOTH.into_iter().all(|player| restriction.binds(player));
    if binds_both { restriction.partial_order() } else { None }
}

/// Whether it declares that it ignores colours, and nothing against that.
pub(crate) fn is_colour_blind(restriction: &dyn Restriction) -> bool {
    restriction.ignores_colours() && restriction.dependence() == Dependence::Position
}

fn check_vertex_count(
    restriction: &(impl Restriction + ?Sized),
    vertex_count: usize,
) -> Result<(), Error> {
    match restriction.vertex_count() {
        Some(expected) if expected != vertex_count => Err(Error::Contract(format!(
            "{} was not made for a board of size {vertex_count}",
            restriction.name()
        ))),
        _ => Ok(()),
    }
}
