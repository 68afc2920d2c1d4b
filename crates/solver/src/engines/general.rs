//! The general path: an engine that works on any game's checked rules, and assumes nothing.

use std::cmp::Reverse;

use positional_core::engine::{Engine, Expansion, Peek, Score};
use positional_core::internal::Walk;
use positional_core::{Budget, Error, Game, Goal, KeyBuf, Outcome, Player};

use crate::engines::pace::Pace;
use crate::search::scale::{Scale, seen_by};

pub(crate) const NAME: &str = "general";
/// The horizon of a game that does not bound its length.
const FAR_HORIZON: Score = 1 << 23;
/// With more moves than this, their keys cost more than they save, and limits are checked on the way.
const MANY_MOVES: usize = 128;
/// A game without keys is never merged, but its first moves are keyed by the path that leads to
/// them. That lets threads, and successive probes, share results.
const LONGEST_PATH: u64 = 1 << 24;
const PATH_TAG: u128 = 1 << 127;

pub(crate) struct General<'a, G: Game> {
    game: &'a G,
    budget: &'a Budget,
    pace: Pace<'a>,
    walk: Walk<'a, G>,
    scale: Scale,
    root_has_key: bool,
    /// Whether the game's reductions are used.
    reduces: bool,
    /// The current node's key, if it was computed from above.
    key: Option<u128>,
    path: Option<u64>,
    used_hashed_keys: bool,
    buffer: KeyBuf,
    legal: Vec<G::Move>,
}

#[derive(Clone, Copy)]
struct Branch<M> {
    choice: M,
    mover_changes: bool,
    key: Option<u128>,
    path: Option<u64>,
}

pub(crate) struct Branches<M> {
    list: Vec<Branch<M>>,
    /// The key and the path of the node itself, to return to.
    key: Option<u128>,
    path: Option<u64>,
}

impl<M> Default for Branches<M> {
    fn default() -> Self {
        Branches { list: Vec::new(), key: None, path: None }
    }
}

impl<'a, G: Game> General<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        root: &G::State,
        mover: Player,
        goal: Goal,
        reduces: bool,
        budget: &'a Budget,
    ) -> Self {
        // Timed scores let a search for the outcome find quick wins first. But they keep equal
        // states at different depths apart, so only a game that bounds its length gets them unasked.
        let bound = game.moves_left(root).and_then(|moves| Score::try_from(moves).ok());
        let fallback = if goal == Goal::Outcome { 0 } else { FAR_HORIZON };
        let horizon = bound.filter(|&moves| moves <= 2 * FAR_HORIZON).unwrap_or(fallback);
        // A payoff is not timed, and the table needs only its size.
        let horizon = game
            .payoff_bounds(root)
            .map_or(horizon, |[least, most]| least.saturating_neg().max(most).max(1));
        let mut buffer = KeyBuf::new();
        let root_has_key = game.key(root, &mut buffer);
        General {
            game,
            budget,
            pace: Pace::new(budget),
            walk: Walk::new(game, root.clone()),
            scale: Scale::new(game, root, mover, horizon),
            root_has_key,
            reduces,
            key: None,
            path: (!root_has_key).then_some(1),
            used_hashed_keys: false,
            buffer,
            legal: Vec::new(),
        }
    }

    fn compute_key(&mut self, path: Option<u64>) -> Option<u128> {
        if !self.root_has_key {
            return path.map(|path| PATH_TAG | u128::from(path));
        }
        // The moves left to the horizon fix what a score means, whatever the root.
        self.buffer.clear();
        if !self.scale.is_scoring() {
            self.buffer
                .push((self.scale.horizon() as u64).saturating_sub(self.walk.depth() as u64));
        }
        let key = if self.reduces { G::reduced_key } else { G::key };
        if !key(self.game, self.walk.state(), &mut self.buffer) {
            return None;
        }
        self.buffer.exact().or_else(|| {
            self.used_hashed_keys = true;
            Some(self.buffer.hashed())
        })
    }

    /// The least and the most that the node just reached can score for `player`.
    fn bounds(&self, player: Player) -> Result<(Score, Score), Error> {
        if self.scale.is_scoring() {
            let payoff = self.game.status(self.walk.state()).payoff(Player::One);
            let bounds = payoff
                .map(|payoff| [payoff; 2])
                .or_else(|| self.game.payoff_bounds(self.walk.state()));
            return Ok(seen_by(
                player,
                bounds.ok_or_else(|| {
                    Error::Contract(
                        "a scoring game must bound its payoff in every state".to_owned(),
                    )
                })?,
            ));
        }
        let depth = self.walk.depth();
        let exactly = |score| Ok((score, score));
        match self.game.status(self.walk.state()).outcome() {
            Some(Outcome::Draw) => exactly(0),
            Some(Outcome::Win(winner)) if winner == player => {
                exactly(self.scale.win(winner, depth))
            }
            Some(Outcome::Win(winner)) => exactly(-self.scale.win(winner, depth)),
            None if depth == self.scale.horizon() as usize => {
                Err(Error::Contract(format!("the game goes on past its bound of {depth} moves")))
            }
            None => Ok((
                -self.scale.win(player.opponent(), depth + 1),
                self.scale.win(player, depth + 1),
            )),
        }
    }
}

impl<G: Game> Clone for General<'_, G> {
    fn clone(&self) -> Self {
        General {
            pace: self.pace.clone(),
            walk: self.walk.clone(),
            buffer: KeyBuf::new(),
            legal: Vec::new(),
            ..*self
        }
    }
}

impl<G: Game> Engine for General<'_, G> {
    type Move = G::Move;
    type Branches = Branches<G::Move>;

    fn name(&self) -> &'static str {
        NAME
    }

    fn horizon(&self) -> Score {
        self.scale.horizon()
    }

    fn keys_outlive_root(&self) -> bool {
        self.root_has_key
    }

    fn used_hashed_keys(&self) -> bool {
        self.used_hashed_keys
    }

    fn key(&mut self) -> Option<u128> {
        self.key.or_else(|| self.compute_key(self.path))
    }

    fn expand(&mut self, target: Score, branches: &mut Self::Branches) -> Result<Expansion, Error> {
        let Some(mover) = self.walk.moves(&mut self.legal)? else {
            return Err(Error::Contract("the game's status changes when asked again".to_owned()));
        };
        if self.reduces {
            self.game.drop_equivalent(self.walk.state(), self.walk.depth(), &mut self.legal);
        }
        let count = self.legal.len();
        let first_path = self.path.map(|path| path * count.next_power_of_two().max(2) as u64);
        let first_path = first_path.filter(|&path| path < LONGEST_PATH);
        let mut rest = Score::MIN + 1;
        branches.list.clear();
        (branches.key, branches.path) = (self.key, self.path);
        for index in 0..count {
            self.pace.step()?;
            let choice = self.legal[index];
            self.walk.down(choice)?;
            let (least, most) = self.bounds(mover)?;
            let mover_changes = self.game.status(self.walk.state()).mover() != Some(mover);
            let path = first_path.map(|path| path + index as u64);
            let mut branch = Branch { choice, mover_changes, key: None, path };
            if least < target && target <= most && count <= MANY_MOVES {
                branch.key = self.compute_key(path);
            }
            self.walk.up();
            if most < target {
                rest = rest.max(most);
                continue;
            }
            branches.list.push(branch);
            if least >= target {
                return Ok(Expansion::Reached { score: least, branch: branches.list.len() - 1 });
            }
        }
        Ok(Expansion::Open { count: branches.list.len(), rest })
    }

    fn peek(&self, branches: &Self::Branches, branch: usize) -> Option<Peek> {
        let Branch { key, mover_changes, .. } = branches.list[branch];
        key.map(|key| Peek::new(key, mover_changes))
    }

    fn order(&mut self, _: Score, branches: &mut Self::Branches) {
        let (game, state) = (self.game, self.walk.state());
        let (mut ranked, mut out_of_time) = (0, false);
        branches.list.sort_by_cached_key(|branch| {
            ranked += 1;
            out_of_time |= ranked % MANY_MOVES == 0 && self.budget.spend(0).is_err();
            Reverse(if out_of_time { 0 } else { game.priority(state, branch.choice) })
        });
    }

    fn move_of(&self, branches: &Self::Branches, branch: usize) -> G::Move {
        branches.list[branch].choice
    }

    fn descend(&mut self, branches: &Self::Branches, branch: usize) -> Result<bool, Error> {
        let Branch { choice, mover_changes, key, path } = branches.list[branch];
        self.walk.down(choice)?;
        (self.key, self.path) = (key, path);
        Ok(mover_changes)
    }

    fn ascend(&mut self, branches: &Self::Branches) {
        self.walk.up();
        (self.key, self.path) = (branches.key, branches.path);
    }

    fn footprint(branches: &Self::Branches) -> usize {
        branches.list.capacity() * size_of::<Branch<G::Move>>()
    }
}
