//! Exact counts of games and positions. Both stop at a win.
//!
//! They walk the game tree once, and merge the states that [`Game::key`] calls equal.

pub use num_bigint::BigUint;

pub use crate::board::counter::binomial;

use crate::internal::{Memo, Walk};
use crate::{Board, Budget, Error, Game, KeyBuf, Limit, Limits, Play, PositionalGame};

/// The number of ways to play from `state` to the end. With `ply`, the number of ways to make
/// exactly that many moves, whether the last one ends the game or not. A key that ignores a
/// symmetry does no harm.
///
/// ```
/// use positional_core::{Game, Limits, PositionalGame, Rules, boards, count};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// assert_eq!(count::games(&game, &game.start(), None, Limits::default())?, 255_168u32.into());
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] at a limit, or a fault of the game. Too little memory only slows it down,
/// unless a single play is too long to fit.
pub fn games<G: Game>(
    game: &G,
    state: &G::State,
    ply: Option<usize>,
    limits: Limits,
) -> Result<BigUint, Error> {
    let mut tree = Tree::new(game, state, ply, &limits);
    let mut known: Memo<BigUint> = Memo::default();
    let mut is_full = false;
    // For each node on the path, the count below it so far. A key can be as large as the board, so
    // it is not kept here, but written again when its node closes.
    let mut path: Vec<BigUint> = Vec::new();
    let mut total = BigUint::ZERO;
    while let Some(step) = tree.step()? {
        let finished = match step {
            Step::Leaf => BigUint::from(u8::from(ply.is_none_or(|ply| ply == tree.walk.depth()))),
            Step::Inner => {
                let key = if known.entries().is_empty() { None } else { tree.key() };
                match key.and_then(|key| known.get(&key)) {
                    Some(count) => count.clone(),
                    None => {
                        path.push(BigUint::ZERO);
                        tree.open()?;
                        if known.bytes() > tree.room()? {
                            known = Memo::default();
                            is_full = false;
                        }
                        continue;
                    }
                }
            }
            Step::Closed => {
                let count = path.pop().unwrap_or_default();
                tree.stack_bytes -= digit_bytes(&count);
                if !is_full && let Some(key) = tree.key() {
                    let heap = 8 + digit_bytes(&count);
                    // A full memo forgets nothing that the count needs.
                    is_full = known.insert(key, count.clone(), heap, tree.room()?).is_err();
                }
                count
            }
        };
        let sum = path.last_mut().unwrap_or(&mut total);
        let before = digit_bytes(sum);
        *sum += finished;
        tree.hold(digit_bytes(sum) - before);
    }
    Ok(total)
}

fn digit_bytes(number: &BigUint) -> usize {
    number.bits() as usize / 8
}

/// The number of colourings that play from `state` can reach, its own and the finished ones
/// included. With `ply`, only those after exactly that many claims.
///
/// ```
/// use positional_core::{Game, Limits, PositionalGame, Rules, boards, count};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// assert_eq!(count::positions(&game, &game.start(), None, Limits::default())?, 5478u32.into());
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] at a limit, or a fault of the game. It keeps every position in memory.
pub fn positions<B: Board>(
    game: &PositionalGame<B>,
    state: &Play,
    ply: Option<usize>,
    limits: Limits,
) -> Result<BigUint, Error> {
    let counts = |_, depth| ply.is_none_or(|ply| ply == depth);
    colourings(Tree::new(game, state, ply, &limits), counts)
}

/// The number of colourings in which play from `state` can end.
///
/// # Errors
/// As for [`positions`].
#[doc(hidden)]
pub fn endings<B: Board>(
    game: &PositionalGame<B>,
    state: &Play,
    limits: Limits,
) -> Result<BigUint, Error> {
    colourings(Tree::new(game, state, None, &limits), |step, _| step == Step::Leaf)
}

/// The number of different colourings among the nodes that `counts`, given a step and its depth.
fn colourings<B: Board>(
    mut tree: Tree<'_, PositionalGame<B>>,
    counts: impl Fn(Step, usize) -> bool,
) -> Result<BigUint, Error> {
    // One memo holds both kinds of key, told apart by their last bit, so that they share the limit.
    let mut seen: Memo<()> = Memo::default();
    let is_new = |seen: &mut Memo<()>, mut key: KeyBuf, kind: u64, room: usize| {
        key.push_bits(kind, 1);
        if seen.get(&key).is_some() {
            Ok(false)
        } else {
            seen.insert(key, (), 0, room).map(|()| true)
        }
    };
    let mut count = 0u64;
    while let Some(step) = tree.step()? {
        if step == Step::Closed {
            continue;
        }
        let room = tree.room()?;
        if seen.bytes() > room {
            return Err(Limit::Memory.into());
        }
        if step == Step::Inner
            && !tree.key().map_or(Ok(true), |key| is_new(&mut seen, key, 0, room))?
        {
            continue;
        }
        if counts(step, tree.walk.depth()) {
            let mut position = KeyBuf::new();
            tree.walk.state().write_position(&mut position);
            count += u64::from(is_new(&mut seen, position, 1, room)?);
        }
        if step == Step::Inner {
            tree.open()?;
        }
    }
    Ok(count.into())
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// A new node that is finished, or as deep as the walk goes.
    Leaf,
    /// Any other new node. Its children are visited only if it is opened.
    Inner,
    /// All the children of an opened node have been visited.
    Closed,
}

/// A depth-first walk that keeps its stack on the heap.
struct Tree<'g, G: Game> {
    game: &'g G,
    walk: Walk<'g, G>,
    ply: Option<usize>,
    untried: Vec<Vec<G::Move>>,
    stack_bytes: usize,
    /// The most that `stack_bytes` has been: a stack does not give its memory back.
    peak_bytes: usize,
    started: bool,
    budget: Budget,
}

impl<'g, G: Game> Tree<'g, G> {
    fn new(game: &'g G, state: &G::State, ply: Option<usize>, limits: &Limits) -> Self {
        let (walk, budget) = (Walk::new(game, state.clone()), Budget::start(limits));
        Tree {
            game,
            walk,
            ply,
            untried: Vec::new(),
            stack_bytes: 0,
            peak_bytes: 0,
            started: false,
            budget,
        }
    }

    fn step(&mut self) -> Result<Option<Step>, Error> {
        if std::mem::replace(&mut self.started, true) {
            if self.walk.depth() == self.untried.len() {
                self.walk.up();
            }
            let Some(moves) = self.untried.last_mut() else { return Ok(None) };
            let Some(choice) = moves.pop() else {
                self.stack_bytes -= Self::level_bytes(moves.capacity());
                self.untried.pop();
                return Ok(Some(Step::Closed));
            };
            self.budget.spend(1)?;
            self.walk.down(choice)?;
        }
        let is_over = self.game.status(self.walk.state()).mover().is_none();
        let is_leaf = is_over || self.ply == Some(self.walk.depth());
        Ok(Some(if is_leaf { Step::Leaf } else { Step::Inner }))
    }

    fn open(&mut self) -> Result<(), Error> {
        let mut moves = Vec::new();
        self.walk.moves(&mut moves)?;
        self.hold(Self::level_bytes(moves.capacity()));
        self.untried.push(moves);
        Ok(())
    }

    /// What one level of the path takes: its moves, and a state's copy or its record for undo. The
    /// constant covers the level's places in the stacks, and the allocator's own share.
    fn level_bytes(moves: usize) -> usize {
        moves * size_of::<G::Move>() + size_of::<G::State>() + 128
    }

    fn hold(&mut self, bytes: usize) {
        self.stack_bytes += bytes;
        self.peak_bytes = self.peak_bytes.max(self.stack_bytes);
    }

    /// The bytes that are left for a memo. The stack has an allowance of its own, and past that it
    /// takes from the limit.
    fn room(&self) -> Result<usize, Limit> {
        let limit = self.budget.limits().memory();
        let excess = self.peak_bytes.saturating_sub(limit / 10 + (8 << 20));
        limit.checked_sub(excess).ok_or(Limit::Memory)
    }

    fn key(&self) -> Option<KeyBuf> {
        let mut key = KeyBuf::new();
        key.push(self.ply.map_or(0, |_| self.walk.depth() as u64));
        self.game.key(self.walk.state(), &mut key).then_some(key)
    }
}
