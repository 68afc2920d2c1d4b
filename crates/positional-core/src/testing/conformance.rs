use std::collections::HashMap;
use std::iter::repeat_n;

use super::declarations::Declarations;
use super::shrink::shortest;
use super::values::check_values;
use super::violation::{Failure, Violation, named, shown};
use crate::board::random::Words;
use crate::internal::Parts;
use crate::{
    Game, KeyBuf, Player, PositionalGame, Property, Restriction, Rules, Schedule, Status, Stuck,
};

/// Enough for every play on eight free vertices.
const EXHAUSTIVE_STATES: usize = 110_000;
const SAMPLED_STATES: usize = 20_000;
/// A play this long is taken to have no end.
const LONGEST_PLAY: usize = 100_000;
/// How many moves from elsewhere in the game are tried where they are illegal.
const FOREIGN_MOVES: usize = 3;

/// How much of a game passed the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    exhaustive: bool,
}

impl Coverage {
    /// Whether every play was checked. If not, the game was too large and was sampled.
    pub fn is_exhaustive(self) -> bool {
        self.exhaustive
    }
}

/// Checks that a game keeps the contract of [`Game`]: its moves, refusals, undo and bound on the
/// length, and above all that states with equal keys have the same future. If the game has a
/// restriction, it checks each of its declarations.
///
/// It visits every play of a game with up to 110,000 of them, partial ones counted. In a larger
/// game it adds seeded random plays, and the same plays in other orders.
///
/// Then a plain search of 30,000 states works back from the ends of four random plays. The game's
/// reduced keys, equivalent moves, theorems and engine must agree with the values that it finds.
///
/// ```
/// use positional_core::{PositionalGame, Rules, boards, testing};
///
/// testing::check_game(&PositionalGame::new(boards::progressions(6, 3)?, Rules::misere()))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// A violation, with the shortest plays that were found to show it.
pub fn check_game<G: Game>(game: &G) -> Result<Coverage, Violation> {
    let coverage = check_plays(game)?;
    check_values(game)?;
    Ok(coverage)
}

fn check_plays<G: Game>(game: &G) -> Result<Coverage, Violation> {
    let mut checker = Checker::new(game);
    let mut run = || {
        let exhaustive = checker.visit_all(usize::MAX, &|_| true, EXHAUSTIVE_STATES)?;
        checker.visits = 0;
        while !exhaustive && checker.visits < SAMPLED_STATES {
            checker.sample()?;
        }
        Ok(Coverage { exhaustive })
    };
    run().map_err(|failure| shortest(game, failure).told(game))
}

/// Checks a restriction as [`check_game`] does, on a board of `vertex_count` vertices under several
/// orders of turns. It catches offers of taken vertices, and each kind of false declaration.
///
/// The orders are the biases (1,1), with either starter, (2,1), (1,2), (3,1) and (1,3), and those in
/// which one player makes k claims and the other all the rest. Up to nine vertices k takes every
/// value, so each player gets to move at every lead; beyond that it is 0 to 8, and each quarter of
/// the board. The board has no sets and starts empty, so run [`check_game`] on the real game too.
///
/// ```
/// use positional_core::{Play, Restriction, testing};
///
/// let above_last = |play: &Play| play.free().filter(|&v| Some(v) > play.last()).collect::<Vec<_>>();
/// let beside_last = |play: &Play| {
///     let near = |v: usize| play.last().is_none_or(|last| last.index().abs_diff(v) <= 2);
///     play.free().filter(|v| near(v.index())).collect::<Vec<_>>()
/// };
/// assert!(testing::check_restriction(above_last.position_only(), 6).is_ok());
/// assert!(testing::check_restriction(beside_last.position_only(), 6).is_err());
/// ```
///
/// # Errors
/// A violation, with the rules and the shortest plays that were found to show it.
pub fn check_restriction(
    restriction: impl Restriction + 'static,
    vertex_count: usize,
) -> Result<Coverage, Violation> {
    let board = format!("Property::new({vertex_count}, |_| false)?");
    let unbuilt = |error: crate::Error| Violation {
        summary: error.to_string(),
        scene: String::new(),
        code: vec![board.clone()],
    };
    let no_sets = Property::new(vertex_count, |_| false).map_err(unbuilt)?;
    let mut game = PositionalGame::new(no_sets, Rules::strong()).restrict(restriction);
    let mut exhaustive = true;
    for schedule in trial_schedules(vertex_count) {
        game = game.with_rules(Rules::strong().schedule(schedule).when_stuck(Stuck::Skip));
        let coverage = check_plays(&game).map_err(|mut violation| {
            let line = format!(
                "let game = PositionalGame::new({board}, {:?}).restrict(restriction);",
                game.rules()
            );
            violation.code.insert(0, line);
            violation
        })?;
        exhaustive &= coverage.exhaustive;
    }
    Ok(Coverage { exhaustive })
}

fn trial_schedules(vertex_count: usize) -> impl Iterator<Item = Schedule> {
    let biased = (1..=3).flat_map(|claims| {
        Player::BOTH
            .map(|player| Schedule::new([], repeat_n(player, claims).chain([player.opponent()])))
    });
    let quarters = (1..4).map(move |part| vertex_count * part / 4).filter(|&lead| lead > 8);
    let leads = (0..vertex_count.min(9)).chain(quarters).flat_map(|lead| {
        Player::BOTH.map(|player| Schedule::new(repeat_n(player, lead), [player.opponent()]))
    });
    biased.chain(leads)
}

/// What can be seen of a state from outside.
#[derive(PartialEq)]
struct Look<M> {
    status: Status,
    moves: Vec<M>,
    key: Option<KeyBuf>,
}

impl<M: PartialEq> Look<M> {
    /// How the status or the offer differs from that `there`, if either does.
    fn contrast<G: Game<Move = M>>(&self, there: &Self, game: &G) -> Option<String> {
        let same_offer = self.moves.len() == there.moves.len()
            && self.moves.iter().all(|choice| there.moves.contains(choice));
        if !same_offer {
            return Some(format!(
                "the offer is {} here and {} there",
                shown(game, &self.moves),
                shown(game, &there.moves)
            ));
        }
        (self.status != there.status)
            .then(|| format!("the status is {:?} here and {:?} there", self.status, there.status))
    }
}

/// What states with equal keys must share: the status, and a digest of the next states' keys.
type Future = (Status, u128);

pub(super) struct Checker<'g, G: Game> {
    game: &'g G,
    declarations: Option<Declarations>,
    futures: HashMap<KeyBuf, (Future, Vec<G::Move>)>,
    seen_moves: Vec<G::Move>,
    dice: Words,
    pub(super) visits: usize,
    /// The earlier play that the last problem is about.
    other: Option<Vec<G::Move>>,
}

impl<'g, G: Game> Checker<'g, G> {
    pub(super) fn new(game: &'g G) -> Self {
        Checker {
            game,
            declarations: None,
            futures: HashMap::new(),
            seen_moves: Vec::new(),
            dice: Words::unlabelled(0),
            visits: 0,
            other: None,
        }
    }

    /// Visits the plays of at most `depth` moves that are `allowed`. Returns whether they all fitted the allowance.
    pub(super) fn visit_all(
        &mut self,
        depth: usize,
        allowed: &dyn Fn(&G::Move) -> bool,
        allowance: usize,
    ) -> Result<bool, Failure<G::Move>> {
        let mut path = Vec::new();
        let mut untried = vec![self.visit(&self.game.start(), &path)?];
        while let Some(children) = untried.last_mut() {
            match children.pop().filter(|_| path.len() < depth) {
                Some((choice, _)) if !allowed(&choice) => {}
                Some(_) if self.visits >= allowance => return Ok(false),
                Some((choice, state)) => {
                    path.push(choice);
                    untried.push(self.visit(&state, &path)?);
                }
                None => {
                    untried.pop();
                    path.pop();
                }
            }
        }
        Ok(true)
    }

    /// Checks a random play, then the same moves with two exchanged, as far as they stay legal.
    fn sample(&mut self) -> Result<(), Failure<G::Move>> {
        let mut moves = self.follow(|dice, _, legal| dice.pick(legal))?;
        for _ in 0..moves.len().min(8) {
            let first = self.dice.below(moves.len());
            let second = (first + 1 + self.dice.below(4)).min(moves.len() - 1);
            moves.swap(first, second);
            self.follow(|_, ply, _| moves.get(ply).copied())?;
            moves.swap(first, second);
        }
        Ok(())
    }

    pub(super) fn follow(
        &mut self,
        mut choose: impl FnMut(&mut Words, usize, &[G::Move]) -> Option<G::Move>,
    ) -> Result<Vec<G::Move>, Failure<G::Move>> {
        let (mut state, mut path) = (self.game.start(), Vec::new());
        loop {
            let children = self.visit(&state, &path)?;
            let legal: Vec<_> = children.iter().map(|child| child.0).collect();
            let wanted = choose(&mut self.dice, path.len(), &legal);
            let Some(child) = children.into_iter().find(|child| Some(child.0) == wanted) else {
                return Ok(path);
            };
            path.push(child.0);
            state = child.1;
        }
    }

    fn visit(
        &mut self,
        state: &G::State,
        path: &[G::Move],
    ) -> Result<Children<G>, Failure<G::Move>> {
        self.visits += 1;
        self.check(state, path).map_err(|problem| Failure {
            path: path.to_vec(),
            other: self.other.take(),
            problem,
        })
    }

    fn look(&self, state: &G::State) -> Result<Look<G::Move>, String> {
        let moves = self.game.legal_moves(state).map_err(|error| error.to_string())?;
        Ok(Look { status: self.game.status(state), moves, key: self.key(state) })
    }

    fn key(&self, state: &G::State) -> Option<KeyBuf> {
        let mut key = KeyBuf::new();
        self.game.key(state, &mut key).then_some(key)
    }

    fn check(&mut self, state: &G::State, path: &[G::Move]) -> Result<Children<G>, String> {
        let game = self.game;
        let look = self.look(state)?;
        require(path.len() < LONGEST_PLAY, || "the game seems to have no end".into())?;
        require(look == self.look(state)?, || "asking twice gives two answers".into())?;
        require(look.status.mover().is_none() == look.moves.is_empty(), || {
            format!(
                "the status is {:?}, but the moves are {}",
                look.status,
                shown(game, &look.moves)
            )
        })?;
        require(look.moves.is_empty() || game.moves_left(state) != Some(0), || {
            "`moves_left` is 0, but the game goes on".into()
        })?;

        let mut children = Vec::new();
        for (index, &choice) in look.moves.iter().enumerate() {
            require(!look.moves[..index].contains(&choice), || {
                format!("{} is listed twice", named(self.game, choice))
            })?;
            children.push((choice, self.check_move(state, &look, choice)?));
        }
        self.check_refusals(state, &look)?;
        if let Some(key) = look.key.clone() {
            let keys = children.iter().filter_map(|(_, child)| self.key(child));
            let future = (look.status, keys.fold(0u128, |sum, key| sum.wrapping_add(key.hashed())));
            let (expected, other) =
                self.futures.entry(key).or_insert_with(|| (future, path.to_vec()));
            if *expected != future {
                let other = other.clone();
                let difference = self.difference(&look, &children, &other)?;
                let other = shown(game, self.other.insert(other));
                return Err(format!(
                    "the state has the same key as after {other}, but {difference}. The key, or \
                     the restriction's declared dependence, leaves out something that matters"
                ));
            }
        }
        if let Some(Parts { restricted: Some(restricted), move_of, .. }) =
            game.positional_parts(state)
        {
            let declarations = match self.declarations.take() {
                Some(declarations) => declarations,
                None => Declarations::new(&restricted)?,
            };
            let declarations = self.declarations.insert(declarations);
            let verdict = declarations.check(&restricted);
            self.other =
                declarations.other.take().map(|moves| moves.into_iter().map(move_of).collect());
            verdict?;
        }
        Ok(children)
    }

    /// How the future of the state `here` differs from that after the moves `other`.
    fn difference(
        &self,
        here: &Look<G::Move>,
        children: &Children<G>,
        other: &[G::Move],
    ) -> Result<String, String> {
        let after = |next: Option<G::Move>| {
            let moves = other.iter().copied().chain(next);
            self.look(&self.game.after(moves).map_err(|error| error.to_string())?)
        };
        if let Some(contrast) = here.contrast(&after(None)?, self.game) {
            return Ok(contrast);
        }
        let mut parting = None;
        for (choice, child) in children {
            let (here, there) = (self.look(child)?, after(Some(*choice))?);
            if let Some(contrast) = here.contrast(&there, self.game) {
                return Ok(format!("once {} follows, {contrast}", named(self.game, *choice)));
            }
            parting = parting.or((here.key != there.key).then_some(choice));
        }
        Ok(match parting {
            Some(choice) => format!("once {} follows, the keys differ", named(self.game, *choice)),
            None => "another future".to_owned(),
        })
    }

    fn check_move(
        &self,
        state: &G::State,
        look: &Look<G::Move>,
        choice: G::Move,
    ) -> Result<G::State, String> {
        let (game, mut next) = (self.game, state.clone());
        game.play(&mut next, choice)
            .map_err(|error| format!("a listed move is refused: {error}"))?;
        if let Some(before) = game.moves_left(state) {
            require(game.moves_left(&next).is_some_and(|after| after < before), || {
                format!("`moves_left` does not fall with {}", named(self.game, choice))
            })?;
        }
        if game.can_undo() {
            let mut back = next.clone();
            let undone = game.undo(&mut back) == Some(choice) && self.look(&back)? == *look;
            require(undone, || {
                format!("undoing {} does not restore the state", named(self.game, choice))
            })?;
        }
        Ok(next)
    }

    fn check_refusals(&mut self, state: &G::State, look: &Look<G::Move>) -> Result<(), String> {
        let fresh = self.dice.pick(&look.moves).filter(|choice| !self.seen_moves.contains(choice));
        self.seen_moves.extend(fresh.filter(|_| self.seen_moves.len() < 256));
        for _ in 0..FOREIGN_MOVES {
            let foreign = self.dice.pick(&self.seen_moves).filter(|m| !look.moves.contains(m));
            let Some(choice) = foreign else { continue };
            let mut copy = state.clone();
            require(self.game.play(&mut copy, choice).is_err(), || {
                format!("{} is accepted, but is not among the moves", named(self.game, choice))
            })?;
            require(self.look(&copy)? == *look, || {
                format!("refusing {} changes the state", named(self.game, choice))
            })?;
        }
        Ok(())
    }
}

type Children<G> = Vec<(<G as Game>::Move, <G as Game>::State)>;

fn require(holds: bool, problem: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem()) }
}
