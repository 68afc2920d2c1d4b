//! The values of short games.

mod arithmetic;
mod atom;
mod number;
mod store;
mod written;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;
use std::str::FromStr;
use std::sync::Arc;

use positional_core::{Error, Limits};

use self::atom::Atom;
use self::number::Number;
use self::store::Shape;
pub(crate) use self::store::{Id, Store};
pub(crate) use self::written::{Written, blame_text};
use crate::{OutcomeClass, Side};

/// How deep braces may nest. It keeps every recursion on a value far from the end of the stack.
const MAX_DEPTH: usize = 256;

/// The value of a short game under normal play, held in canonical form.
///
/// It is read and written in the usual notation: `1`, `-1/2`, `*`, `*2`, `^`, `v*`, `{1|0}`. Two
/// values are equal if their difference is a win for the second player, and [`PartialOrd`] gives
/// `None` for values that are confused with each other.
///
/// A value shares its repeated parts, and its text does not, so the text can be exponentially
/// longer. A precision, as in `{:.80}`, cuts it off after so many characters and adds `...`.
///
/// ```
/// use positional_core::Limits;
/// use positional_partizan::GameValue;
///
/// let (up, star): (GameValue, GameValue) = ("{0|*}".parse()?, "*".parse()?);
/// assert_eq!(up.plus(&star, Limits::default())?.to_string(), "^*");
/// assert!(-&up < GameValue::zero());
/// assert_eq!(up.partial_cmp(&star), None);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GameValue {
    /// Each follower once, after its own options, in an order that the value fixes.
    shapes: Arc<[Shape]>,
}

impl GameValue {
    /// The value of a win for the second player.
    pub fn zero() -> Self {
        GameValue::of(Atom::default())
    }

    /// `*size`, the value of a heap in Nim.
    ///
    /// # Errors
    /// If `size` is past 4095.
    pub fn nimber(size: u32) -> Result<Self, Error> {
        Atom::new(Number::ZERO, 0, size.into()).map(GameValue::of)
    }

    fn of(atom: Atom) -> Self {
        GameValue { shapes: Arc::new([Shape::Atom(atom)]) }
    }

    /// The value of the game in which the players can move to these.
    ///
    /// # Errors
    /// As for [`GameValue::plus`].
    pub fn from_options(left: &[Self], right: &[Self], limits: Limits) -> Result<Self, Error> {
        let mut store = Store::new(&limits);
        let options = [left, right].map(|list| list.iter().map(|v| store.import(v)).collect());
        store.reduce(options).map(|id| store.export(id))
    }

    /// The options of `side` in the canonical form.
    pub fn options(&self, side: Side) -> Vec<Self> {
        let (mut store, id) = self.stored();
        store.options(id, side).into_iter().map(|option| store.export(option)).collect()
    }

    /// The disjunctive sum. It takes a reduction for each pair of followers.
    ///
    /// # Errors
    /// [`Error::Stopped`] at a limit. [`Error::TooLarge`] if the result needs braces more than 256
    /// deep, more than 256 ups, or a number or denominator past 2^62.
    pub fn plus(&self, other: &Self, limits: Limits) -> Result<Self, Error> {
        let mut store = Store::new(&limits);
        let (a, b) = (store.import(self), store.import(other));
        store.add(a, b).map(|id| store.export(id))
    }

    /// The sum with the negative of `other`.
    ///
    /// # Errors
    /// As for [`GameValue::plus`].
    pub fn minus(&self, other: &Self, limits: Limits) -> Result<Self, Error> {
        self.plus(&-other, limits)
    }

    /// Who wins a game of this value.
    pub fn outcome_class(&self) -> OutcomeClass {
        match self.partial_cmp(&GameValue::zero()) {
            Some(Ordering::Greater) => OutcomeClass::Left,
            Some(Ordering::Less) => OutcomeClass::Right,
            Some(Ordering::Equal) => OutcomeClass::Previous,
            None => OutcomeClass::Next,
        }
    }

    fn stored(&self) -> (Store, Id) {
        let mut store = Store::new(&Limits::default());
        let id = store.import(self);
        (store, id)
    }

    fn write(&self, place: usize, out: &mut Clipped) -> fmt::Result {
        let options = match &self.shapes[place] {
            Shape::Atom(atom) => return out.write(&atom.to_string()),
            Shape::Braces(options) => options,
        };
        for (opening, list) in ["{", "|"].into_iter().zip(options) {
            for (index, &option) in list.iter().enumerate() {
                out.write(if index == 0 { opening } else { "," })?;
                self.write(option as usize, out)?;
            }
        }
        out.write("}")
    }
}

/// A writer of ASCII that fails when its room is used up.
struct Clipped<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    room: Option<usize>,
}

impl Clipped<'_, '_> {
    fn write(&mut self, text: &str) -> fmt::Result {
        let room = self.room.ok_or(fmt::Error)?;
        self.out.write_str(&text[..text.len().min(room)])?;
        self.room = room.checked_sub(text.len());
        self.room.map(drop).ok_or(fmt::Error)
    }
}

impl fmt::Display for GameValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Clipped { room: Some(f.precision().unwrap_or(usize::MAX)), out: f };
        let written = self.write(self.shapes.len() - 1, &mut out);
        if out.room.is_none() { f.write_str("...") } else { written }
    }
}

impl fmt::Debug for GameValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.1000}")
    }
}

/// Reads the usual notation, sums and differences included. An error names the character at fault.
impl FromStr for GameValue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut store = Store::for_reading();
        let id = store.evaluate(&Written::parse(text)?).map_err(|error| blame_text(error, text))?;
        Ok(store.export(id))
    }
}

/// It takes time in proportion to the product of the two canonical forms' sizes, at most.
impl PartialOrd for GameValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (mut store, a) = self.stored();
        let b = store.import(other);
        if a == b {
            Some(Ordering::Equal)
        } else if store.is_at_most(a, b) {
            Some(Ordering::Less)
        } else {
            store.is_at_most(b, a).then_some(Ordering::Greater)
        }
    }
}

impl Neg for &GameValue {
    type Output = GameValue;

    fn neg(self) -> GameValue {
        let mut store = Store::new(&Limits::default());
        let id = store.import_as(self, Side::Right);
        store.export(id)
    }
}

impl Neg for GameValue {
    type Output = GameValue;

    fn neg(self) -> GameValue {
        -&self
    }
}
