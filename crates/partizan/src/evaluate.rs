//! The canonical value of a position, from the values of all its followers.

use std::mem::replace;

use positional_core::internal::Memo;
use positional_core::{Error, KeyBuf, Limits};

use crate::value::{Id, Store};
use crate::{GameValue, Partizan, Side};

/// The canonical value of `position`.
///
/// It visits every position that any run of moves reaches, once for each [key](Partizan::key), and
/// takes [sums](Partizan::summands) apart. That is far more than a search for the winner needs. It
/// runs on one thread, and no game is too deep for its stack.
///
/// ```
/// use positional_core::Limits;
/// use positional_partizan::{Colour, Multigraph, Partizan, Tumbleweeds, value};
///
/// let game = Tumbleweeds::new(Multigraph::new(3, [(0, 1), (1, 2)])?, [Colour::Green; 2])?;
/// assert_eq!(value(&game, &game.start(), Limits::default())?.to_string(), "*2");
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] at a limit, [`Error::TooLarge`] past the sizes that a [`GameValue`] holds, or
/// a fault of the game.
pub fn value<P: Partizan>(
    game: &P,
    position: &P::Position,
    limits: Limits,
) -> Result<GameValue, Error> {
    let mut descent = Descent {
        game,
        position: position.clone(),
        store: Store::new(&limits),
        known: Memo::default(),
        path: Vec::new(),
        path_bytes: 0,
    };
    let root = descent.run()?;
    Ok(descent.store.export(root))
}

enum Step<P: Partizan> {
    Move(Side, P::Move),
    Summand(Box<P::Position>),
}

/// A position on the path, whose value waits for those of its options or summands.
struct Frame<P: Partizan> {
    key: Option<KeyBuf>,
    untried: Vec<Step<P>>,
    is_sum: bool,
    /// The values so far. Summands count as Left's.
    found: [Vec<Id>; 2],
    side: Side,
    /// The position itself, while the descent is below it and cannot undo its way back.
    copy: Option<P::Position>,
}

impl<P: Partizan> Frame<P> {
    fn bytes(&self) -> usize {
        let summand = if self.is_sum { size_of::<P::Position>() } else { 0 };
        2 * size_of::<Self>()
            + self.untried.capacity() * (size_of::<Step<P>>() + 2 * size_of::<Id>() + summand)
            + self.key.as_ref().map_or(0, KeyBuf::footprint)
    }
}

struct Descent<'g, P: Partizan> {
    game: &'g P,
    position: P::Position,
    store: Store,
    known: Memo<Id>,
    path: Vec<Frame<P>>,
    path_bytes: usize,
}

impl<P: Partizan> Descent<'_, P> {
    fn run(&mut self) -> Result<Id, Error> {
        let mut settled = self.enter()?;
        while let Some(frame) = self.path.last_mut() {
            if let Some(value) = settled {
                frame.found[frame.side.index()].push(value);
                match frame.copy.take() {
                    Some(copy) => self.position = copy,
                    None => _ = self.game.undo(&mut self.position),
                }
            }
            match frame.untried.pop() {
                Some(Step::Move(side, choice)) => {
                    frame.side = side;
                    frame.copy = (!self.game.can_undo()).then(|| self.position.clone());
                    self.game.play(&mut self.position, side, choice)?;
                }
                Some(Step::Summand(part)) => frame.copy = Some(replace(&mut self.position, *part)),
                None => {
                    settled = self.leave()?;
                    continue;
                }
            }
            settled = self.enter()?;
        }
        Ok(settled.expect("the path empties only when the root is settled"))
    }

    /// The value of the current position if that is known. Otherwise it opens a frame.
    fn enter(&mut self) -> Result<Option<Id>, Error> {
        let (game, position) = (self.game, &self.position);
        if let Some(value) = game.known_value(position) {
            return Ok(Some(self.store.import(&value)));
        }
        let mut key = KeyBuf::new();
        let key = game.key(position, &mut key).then_some(key);
        if let Some(&value) = key.as_ref().and_then(|key| self.known.get(key)) {
            return Ok(Some(value));
        }
        let mut untried: Vec<_> =
            game.summands(position).into_iter().map(Box::new).map(Step::Summand).collect();
        let is_sum = !untried.is_empty();
        if !is_sum {
            let mut moves = Vec::new();
            for side in Side::BOTH {
                game.options(position, side, &mut moves)?;
                untried.extend(moves.drain(..).map(|choice| Step::Move(side, choice)));
            }
        }
        let found = Default::default();
        let frame = Frame { key, untried, is_sum, found, side: Side::Left, copy: None };
        self.path_bytes += frame.bytes();
        self.path.push(frame);
        self.store.count_node(self.path_bytes + self.known.bytes())?;
        Ok(None)
    }

    /// Closes the last frame, and gives its value.
    fn leave(&mut self) -> Result<Option<Id>, Error> {
        let Some(frame) = self.path.pop() else { return Ok(None) };
        self.path_bytes -= frame.bytes();
        let value = if frame.is_sum {
            self.store.total(&frame.found[0])?
        } else {
            self.store.reduce(frame.found)?
        };
        if let Some(key) = frame.key {
            self.known.insert(key, value, 0, self.store.room().saturating_sub(self.path_bytes))?;
        }
        Ok(Some(value))
    }
}
