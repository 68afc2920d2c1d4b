//! The interface between a game's tuned rules and the search.
//!
//! Only a family that wants a hand-written solver's speed needs this module. The search knows no
//! game and an engine knows no search: the engine lists, judges and orders the moves of one node,
//! and the solver does the rest.

use crate::{Error, Vertex};

/// The value of a node for the player to move.
///
/// A draw scores 0. A win that ends `d` moves after the root scores [`Engine::horizon`]` + 1 - d`,
/// and a loss the negative of that. A win that is not timed scores 1.
pub type Score = i32;

/// What an engine knows of a node without searching, against a target score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    /// The mover gets at least the target.
    Reached {
        /// A lower bound on the node's score, at least the target.
        score: Score,
        /// A branch that attains it. Only the root's is read.
        branch: usize,
    },
    /// Only the branches `0..count` can reach the target, and there may be none. None of them
    /// ends the game.
    Open {
        /// The number of branches to search.
        count: usize,
        /// An upper bound, below the target, on the moves that are left out.
        rest: Score,
    },
}

/// The node that a branch leads to, as far as the table is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Peek {
    /// What [`Engine::key`] gives there.
    pub key: u128,
    /// Whether the other player moves there.
    pub mover_changes: bool,
}

impl Peek {
    /// The node with this key.
    #[inline]
    pub fn new(key: u128, mover_changes: bool) -> Self {
        Peek { key, mover_changes }
    }
}

/// Unchecked rules, built for one unfinished root and one goal, that move along a game tree.
///
/// The search calls [`Engine::expand`] on the current node, then [`Engine::descend`] and
/// [`Engine::ascend`] in pairs on some of its branches. Each thread works on a clone.
///
/// ```
/// use positional_core::engine::{Engine, Expansion, Score, Visit};
/// use positional_core::{Error, Game, Goal, Limits, Outcome, Player, Status};
///
/// /// A heap of tokens. A move takes one or two, and whoever takes the last wins.
/// struct Heap(u32);
///
/// impl Game for Heap {
///     /// The tokens that are left, and the mover.
///     type State = (u32, Player);
///     type Move = u32;
///
///     fn start(&self) -> Self::State {
///         (self.0, Player::One)
///     }
///
///     fn status(&self, &(left, mover): &Self::State) -> Status {
///         match left {
///             0 => Status::over(Outcome::Win(mover.opponent())),
///             _ => Status::Turn(mover),
///         }
///     }
///
///     fn moves(&self, &(left, _): &Self::State, moves: &mut Vec<u32>) -> Result<(), Error> {
///         moves.extend(1..=left.min(2));
///         Ok(())
///     }
///
///     fn play(&self, state: &mut Self::State, taken: u32) -> Result<(), Error> {
///         if !self.legal_moves(state)?.contains(&taken) {
///             return Err(Error::invalid("move", taken, "take one or two of the tokens"));
///         }
///         *state = (state.0 - taken, state.1.opponent());
///         Ok(())
///     }
///
///     fn engine<V: Visit<u32>>(&self, state: &Self::State, goal: Goal, visitor: V) -> Result<V::Out, V> {
///         match goal {
///             Goal::Outcome => Ok(visitor.visit(Tokens(state.0))),
///             _ => Err(visitor.declined("the heap engine does not time its wins")),
///         }
///     }
/// }
///
/// /// The engine's node: the tokens that are left. Branch b takes b + 1 of them.
/// #[derive(Clone)]
/// struct Tokens(u32);
///
/// impl Engine for Tokens {
///     type Move = u32;
///     /// The tokens at the node that was expanded.
///     type Branches = u32;
///
///     fn name(&self) -> &'static str {
///         "heap"
///     }
///
///     // No win is timed, so a win scores 1 and a loss -1.
///     fn horizon(&self) -> Score {
///         0
///     }
///
///     fn key(&mut self) -> Option<u128> {
///         Some(self.0.into())
///     }
///
///     fn expand(&mut self, target: Score, parent: &mut u32) -> Result<Expansion, Error> {
///         *parent = self.0;
///         Ok(match self.0 {
///             _ if target > 1 => Expansion::Open { count: 0, rest: 1 },
///             // No open branch may end the game.
///             left @ ..=2 => Expansion::Reached { score: 1, branch: left as usize - 1 },
///             _ if target <= -1 => Expansion::Reached { score: -1, branch: 0 },
///             _ => Expansion::Open { count: 2, rest: -1 },
///         })
///     }
///
///     fn move_of(&self, _: &u32, branch: usize) -> u32 {
///         branch as u32 + 1
///     }
///
///     fn descend(&mut self, parent: &u32, branch: usize) -> Result<bool, Error> {
///         self.0 = parent - self.move_of(parent, branch);
///         Ok(true)
///     }
///
///     fn ascend(&mut self, parent: &u32) {
///         self.0 = *parent;
///     }
/// }
///
/// let solution = positional_solver::solve(&Heap(1000), Limits::default())?;
/// assert_eq!(solution.method().to_string(), "search with the heap engine");
/// assert_eq!(solution.outcome(), Some(Outcome::Win(Player::One)));
/// assert_eq!(solution.best_move(), Some(1)); // It leaves a multiple of three.
/// # Ok::<(), Error>(())
/// ```
pub trait Engine: Clone + Send {
    /// The game's move.
    type Move;
    /// One node's expansion. The search keeps one for each depth, and reuses it.
    type Branches: Default + Send;

    /// Whether it gives [`Engine::step_of`] for every branch, so that the solver's guide can follow it. It must keep its keys
    /// from one root to the next, and bear a search that starts at any node.
    #[doc(hidden)]
    const TAKES_A_GUIDE: bool = false;

    /// The name that results give for this path.
    fn name(&self) -> &'static str;

    /// An upper bound on the moves from the root to the end, or 0 if no win is timed. Under
    /// [`Goal::Fastest`](crate::Goal::Fastest) the engine must time the wins that the game does.
    fn horizon(&self) -> Score;

    /// The number of bits in a key. Keys of at most 64 bits make the table denser and faster.
    fn key_bits(&self) -> u32 {
        128
    }

    /// Whether a key stands for the same score in every engine of this name that the game builds,
    /// whatever the root and the goal. If so, the table is kept from one solve to the next.
    fn keys_outlive_root(&self) -> bool {
        false
    }

    /// Whether any key so far was a hash, and not the exact position.
    fn used_hashed_keys(&self) -> bool {
        false
    }

    /// The key of the current node, or `None` to keep it out of the table. Nodes with equal keys
    /// must have equal scores.
    fn key(&mut self) -> Option<u128>;

    /// Judges the current node against `target`, and writes the moves that are worth a search.
    ///
    /// # Errors
    /// If the game is faulty, or a limit was reached on the way.
    fn expand(&mut self, target: Score, branches: &mut Self::Branches) -> Result<Expansion, Error>;

    /// A branch's key ahead of time, which lets the search settle it without descending.
    fn peek(&self, _branches: &Self::Branches, _branch: usize) -> Option<Peek> {
        None
    }

    /// Renumbers the open branches, best first. It runs while the table entries that were peeked at
    /// travel from memory, so ordering is cheaper here than in [`Engine::expand`].
    fn order(&mut self, _target: Score, _branches: &mut Self::Branches) {}

    /// The weights that [`Engine::order`] goes by, for the workspace's program that fits them.
    #[doc(hidden)]
    fn weights_to_fit(&mut self) -> Vec<Weight<'_>> {
        Vec::new()
    }

    /// What a branch does to the position.
    #[doc(hidden)]
    fn step_of(&self, _branches: &Self::Branches, _branch: usize) -> Option<Step> {
        None
    }

    /// Hears whether the search hopes that the current node's mover reaches the target, before it expands the node.
    #[doc(hidden)]
    fn expect(&mut self, _reaches: bool) {}

    /// As [`Engine::expand`], but with a concession of any cost for a guide to judge, or with none.
    #[doc(hidden)]
    fn expand_for_a_guide(
        &mut self,
        target: Score,
        branches: &mut Self::Branches,
        _concedes: bool,
    ) -> Result<Expansion, Error> {
        self.expand(target, branches)
    }

    /// The move that a branch of the root stands for. Deeper branches need not be moves: one may
    /// lead to any node whose score, for the same player, is at most this one's.
    fn move_of(&self, branches: &Self::Branches, branch: usize) -> Self::Move;

    /// Moves from the node that `branches` expands to one of its children, and returns whether the
    /// other player moves there.
    ///
    /// # Errors
    /// If the game is faulty.
    fn descend(&mut self, branches: &Self::Branches, branch: usize) -> Result<bool, Error>;

    /// Moves back to the node that `branches` expands.
    fn ascend(&mut self, branches: &Self::Branches);

    /// Hears that a search of `branch` took the current node to its target, after `nodes` nodes
    /// below it in all. An engine may order later moves by that.
    fn learn(&mut self, _branches: &Self::Branches, _branch: usize, _nodes: u64) {}

    /// The heap memory that an expansion holds, in bytes. It counts against the memory limit.
    fn footprint(_branches: &Self::Branches) -> usize {
        0
    }
}

/// What a branch does to a position.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Claim(Vertex),
    /// The mover gives up two vertices, and moves again. Each goes to the opponent, or else to nobody.
    Concede([(Vertex, bool); 2]),
}

impl Step {
    /// It tells the steps of one node apart.
    pub fn number(self) -> u64 {
        match self {
            Step::Claim(vertex) => vertex.index() as u64,
            Step::Concede([(one, _), (other, _)]) => {
                (one.index() as u64 + 1) << 32 | other.index() as u64
            }
        }
    }
}

/// A weight of an engine's move order.
#[doc(hidden)]
#[derive(Debug)]
pub struct Weight<'a> {
    pub value: &'a mut i16,
    /// How far a trial moves it while it is near 0.
    pub least_step: f64,
}

/// A set of labels, which an engine gives to the moves of a game.
pub type Zone = u128;

/// An engine that can tell what a win depends on. The solver then searches by proof numbers.
///
/// The game must have no draw, the players must move in turn, no win is timed, and
/// [`Engine::peek`] must give every key. Nodes with equal keys must have equal expansions.
///
/// The *zone* of a decided node holds the labels that the win depends on: had the loser also made
/// every move outside it, he would still lose. So once a move is refuted, so are all the moves
/// outside the zone of its refutation. A move with no label is never dropped in this way.
pub trait Zoned: Engine<Branches: Sync> + Sync {
    /// The zone of a node that was expanded as [`Expansion::Reached`]. For an open node, what the
    /// refutations of the moves that were left out depend on.
    fn zone(branches: &Self::Branches) -> Zone;

    /// The label of a branch's move: one bit, or none.
    fn label(branches: &Self::Branches, branch: usize) -> Zone;

    /// What a win through a branch depends on besides its label and the child's zone: first if the
    /// mover wins, then if the opponent does.
    fn premises(branches: &Self::Branches, branch: usize) -> [Zone; 2];
}

/// A computation that runs on any engine. It lets a game pick the engine's type at run time, while
/// the search is still compiled for that type.
pub trait Visit<M> {
    /// What it computes.
    type Out;

    /// Runs on `engine`.
    fn visit<E: Engine<Move = M>>(self, engine: E) -> Self::Out;

    /// Hears why a game's engine does not apply, in a clause such as "the Connect engine needs
    /// strong rules". The solver puts it in its result.
    fn declined(self, _reason: &'static str) -> Self
    where
        Self: Sized,
    {
        self
    }

    /// Runs on an engine that has proof zones. By default it ignores them.
    fn visit_zoned<E: Zoned<Move = M>>(self, engine: E) -> Self::Out
    where
        Self: Sized,
    {
        self.visit(engine)
    }
}
