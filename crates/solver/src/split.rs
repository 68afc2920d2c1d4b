//! Solves that outgrow one machine: a position's subproblems, and its value from theirs.

use std::collections::HashMap;

use positional_core::internal::{Walk, one_move_earlier, preference, within_limit};
use positional_core::{Budget, Error, Game, KeyBuf, Limit, Limits, Outcome, Player, Value};

const DEEPEST: usize = 64;
const MOST_POSITIONS: usize = 1 << 17;
/// What a node and its key take, besides its moves.
const NODE_BYTES: usize = 128;

/// The top of a game tree, down to its *subproblems*: the positions at some depth, and the games that
/// end sooner. Solve those anywhere and in any order, and [join](Split::join) their values.
///
/// ```
/// use positional_core::{Game, Goal, Limits, Outcome, PositionalGame, Rules, boards};
/// use positional_solver::{Solver, Split};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// let split = Split::new(&game, &game.start(), 2)?;
/// let mut values = Vec::new();
/// for moves in split.subproblems() {
///     let position = game.after(moves.iter().copied())?;
///     values.push(Solver::new(&game, Limits::default()).solve(&position, Goal::Outcome)?.value());
/// }
/// assert_eq!(values.len(), 72);
/// assert_eq!(split.join(values).value(), Some(Outcome::Draw.into()));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Split<M> {
    /// Children come before their parents, so the root is last.
    nodes: Vec<Node<M>>,
}

#[derive(Clone, Debug)]
enum Node<M> {
    /// The moves from the root.
    Subproblem(Vec<M>),
    /// The mover, and each move with the index of the node that it leads to.
    Choice(Player, Vec<(M, usize)>),
}

/// What the values of the subproblems say about the root of a [`Split`].
#[derive(Clone, Copy, Debug)]
pub struct Joined<M> {
    value: Option<Value>,
    best_move: Option<M>,
}

impl<M: Copy> Joined<M> {
    /// The root's value, if the values that were given decide it. It has a distance only if they
    /// decide that too.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// A move that attains it, unless the root is its own subproblem.
    pub fn best_move(&self) -> Option<M> {
        self.best_move
    }
}

impl<M: Copy> Split<M> {
    /// Splits `root` at `depth` moves. Positions with equal [keys](Game::key) at one depth count as one,
    /// where a key of over 126 bits goes by its 128-bit hash. The same arguments give the same subproblems in the same order.
    ///
    /// # Errors
    /// If the game is faulty, the depth is past 64, or there are over 2^17 positions.
    pub fn new<G: Game<Move = M>>(game: &G, root: &G::State, depth: usize) -> Result<Self, Error> {
        Self::within(game, root, depth, &Limits::default())
    }

    /// As [`Split::new`], within `limits`. Each move that is made counts as a node.
    ///
    /// # Errors
    /// As for [`Split::new`], or [`Error::Stopped`] at a limit.
    pub fn within<G: Game<Move = M>>(
        game: &G,
        root: &G::State,
        depth: usize,
        limits: &Limits,
    ) -> Result<Self, Error> {
        within_limit("the depth", depth, DEEPEST)?;
        let walk = Walk::new(game, root.clone());
        let mut builder = Builder {
            game,
            walk,
            budget: Budget::start(limits),
            bytes: 0,
            line: Vec::new(),
            seen: HashMap::new(),
            nodes: Vec::new(),
        };
        builder.grow(depth)?;
        Ok(Split { nodes: builder.nodes })
    }

    /// The moves from the root to each subproblem.
    pub fn subproblems(&self) -> impl Iterator<Item = &[M]> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Subproblem(line) => Some(&line[..]),
            Node::Choice(..) => None,
        })
    }

    /// The root's value by minimax, from the `values` of the subproblems in their order. One that is
    /// `None`, or past the end of the list, is unknown. It takes the values on trust.
    pub fn join(&self, values: impl IntoIterator<Item = Option<Value>>) -> Joined<M> {
        let mut values = values.into_iter().fuse();
        let mut joined: Vec<Joined<M>> = Vec::new();
        for node in &self.nodes {
            joined.push(match node {
                Node::Subproblem(_) => Joined { value: values.next().flatten(), best_move: None },
                Node::Choice(mover, children) => {
                    let value_of = |&(choice, child): &(M, usize)| {
                        Some((choice, one_move_earlier(joined[child].value?)))
                    };
                    let known = Vec::from_iter(children.iter().filter_map(value_of));
                    choose(*mover, &known, known.len() == children.len())
                }
            });
        }
        joined[joined.len() - 1]
    }
}

/// What the `known` moves of a position say of it. They may be all its moves.
fn choose<M: Copy>(mover: Player, known: &[(M, Value)], are_all: bool) -> Joined<M> {
    let best = known.iter().max_by_key(|(_, value)| preference(mover, *value));
    let is_won = |value: Value| value.outcome() == Outcome::Win(mover) && value.score().is_none();
    let Some(&(choice, best)) = best.filter(|(_, value)| are_all || is_won(*value)) else {
        return Joined { value: None, best_move: None };
    };
    // A distance is exact only if every move that could change it has one.
    let mut rivals = known.iter().filter(|(_, value)| value.outcome() == best.outcome());
    let is_timed = are_all && rivals.all(|(_, value)| value.distance().is_some());
    let value = if is_timed || best.score().is_some() { best } else { best.outcome().into() };
    Joined { value: Some(value), best_move: Some(choice) }
}

struct Builder<'g, G: Game> {
    game: &'g G,
    walk: Walk<'g, G>,
    line: Vec<G::Move>,
    budget: Budget,
    /// The memory that the nodes take.
    bytes: usize,
    /// The node of each key, with the depth that was left below it.
    seen: HashMap<(u128, usize), usize>,
    nodes: Vec<Node<G::Move>>,
}

impl<G: Game> Builder<'_, G> {
    /// Adds the current position with `depth` moves below it, and gives the index of its node.
    fn grow(&mut self, depth: usize) -> Result<usize, Error> {
        let mut key = KeyBuf::new();
        let has_key = self.game.key(self.walk.state(), &mut key);
        let key = has_key.then(|| (key.exact().unwrap_or_else(|| key.hashed() | 1 << 127), depth));
        if let Some(&known) = key.as_ref().and_then(|key| self.seen.get(key)) {
            return Ok(known);
        }
        let mut moves = Vec::new();
        let mover = if depth > 0 { self.walk.moves(&mut moves)? } else { None };
        let mut children = Vec::new();
        self.bytes += NODE_BYTES + size_of::<(G::Move, usize)>() * (moves.len() + self.line.len());
        if self.bytes > self.budget.limits().memory() {
            return Err(Limit::Memory.into());
        }
        for choice in moves {
            self.budget.spend(1)?;
            self.walk.down(choice)?;
            self.line.push(choice);
            children.push((choice, self.grow(depth - 1)?));
            self.line.pop();
            self.walk.up();
        }
        let index = self.nodes.len();
        within_limit("the number of positions", index + 1, MOST_POSITIONS)?;
        if let Some(key) = key {
            self.seen.insert(key, index);
        }
        self.nodes.push(match mover {
            Some(mover) => Node::Choice(mover, children),
            None => Node::Subproblem(self.line.clone()),
        });
        Ok(index)
    }
}
