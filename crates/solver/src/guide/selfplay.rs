//! Games of the net against itself on an engine, and the lessons that they give.
//!
//! Each game is about one question. A node's lesson comes from its children: the mover's proof is that of the child
//! that was played, and the opponent's those of all together. A child that was played counts mostly by its own lesson.

use positional_core::engine::{Expansion, Score, Step};
use positional_core::random::Words;
use positional_core::{Error, Player};

use super::lessons::Lessons;
use super::outlook::{Child, Outlook, choose};
use super::past_horizon;
use super::scout::{Forecast, Scout, attacker};
use crate::search::guided::{Branch, Extras, Walker};
use crate::search::table::Table;

/// A move that is refuted within so many positions is taken back.
const TAKE_BACK: u64 = 8;
/// How far a child's own lesson outweighs the forecast for it.
const TRUST: f32 = 0.85;
/// One game in so many ends in a real search, once the proof looks smaller than 2 to that power. It may take so many nodes.
const GAMES_PER_SEARCH: usize = 8;
const SEARCHED_SIZE: f32 = 5.0;
const SEARCHED_NODES: u64 = 500;

pub(super) struct SelfPlay<'a, 's> {
    pub(super) walker: &'a mut dyn Walker,
    pub(super) scout: Scout<'s>,
    /// For the real searches that end some games.
    pub(super) table: &'a mut Table,
    pub(super) words: Words,
    pub(super) lessons: &'a mut Lessons,
    pub(super) branches: Vec<Branch>,
    pub(super) positions: u64,
    pub(super) may_search: bool,
}

impl SelfPlay<'_, '_> {
    /// Plays one game from the root, where `mover` is to move. `lists` has one for each free vertex, and one more.
    pub(super) fn play(&mut self, lists: &mut [Vec<Child>], mover: Player) -> Result<(), Error> {
        let target = self.words.below(2) as Score;
        // A proof must answer bad moves too, so most games open at random, for up to half the board.
        let longest = if self.words.below(3) == 0 { 0 } else { self.scout.free_count() / 2 };
        let random_moves = self.words.below(longest + 1);
        self.may_search = self.words.below(GAMES_PER_SEARCH) == 0;
        self.lessons.start_game();
        if !self.open(lists, mover, target, random_moves)? {
            self.explore(lists, mover, target)?;
        }
        Ok(())
    }

    /// Makes random moves, and then plays on. It returns false if the engine settles the current node.
    fn open(
        &mut self,
        lists: &mut [Vec<Child>],
        mover: Player,
        target: Score,
        moves: usize,
    ) -> Result<bool, Error> {
        let mut branches = Vec::new();
        self.walker.expand(target, Extras::default(), &mut branches)?;
        if branches.is_empty() {
            return Ok(false);
        }
        let first = self.words.below(branches.len());
        let tries = if moves == 0 { 0 } else { 3 };
        for branch in (first..branches.len()).chain(0..first).take(tries) {
            let go_on = |game: &mut Self, mover, target| {
                game.open(&mut lists[1..], mover, target, moves - 1)
            };
            if self.within(branch, branches[branch].step, mover, target, go_on)? {
                return Ok(true);
            }
        }
        self.explore(lists, mover, target).map(|_| true)
    }

    /// Does `job` after a branch.
    fn within<T>(
        &mut self,
        branch: usize,
        step: Step,
        mover: Player,
        target: Score,
        job: impl FnOnce(&mut Self, Player, Score) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mover_changes = self.walker.descend(branch)?;
        self.scout.descend(step);
        let result = if mover_changes {
            job(self, mover.opponent(), 1 - target)
        } else {
            job(self, mover, target)
        };
        self.scout.ascend();
        self.walker.ascend();
        result
    }

    /// Plays on from the current node, and gives its lesson.
    fn explore(
        &mut self,
        lists: &mut [Vec<Child>],
        mover: Player,
        target: Score,
    ) -> Result<Outlook, Error> {
        let lesson = self.scout.open_lesson(self.lessons);
        self.positions += 1;
        let searched = if lesson.is_some() { self.search(mover, target)? } else { None };
        let outlook = match searched {
            Some(outlook) => outlook,
            None => self.play_on(lists, mover, target)?,
        };
        if let Some(lesson) = lesson.map(|number| &mut self.lessons.all[number]) {
            lesson.question = self.scout.question(attacker(mover, target));
            lesson.chance = outlook.chance;
            lesson.sizes = outlook.sizes;
        }
        Ok(outlook)
    }

    /// The true answer and what it really cost, if this game is to end in a search, and that is short.
    fn search(&mut self, mover: Player, target: Score) -> Result<Option<Outlook>, Error> {
        if !self.may_search {
            return Ok(None);
        }
        let forecast = self.scout.foresee(None, attacker(mover, target));
        let is_favourite = forecast.odds_for(mover) > 0.0;
        let favourite = if is_favourite { mover } else { mover.opponent() };
        if forecast.sizes[favourite.index()] > SEARCHED_SIZE {
            return Ok(None);
        }
        self.may_search = false;
        // An entry from another search would make this one look cheap.
        self.table.clear();
        let finish =
            self.walker.finish(self.table.layout(), target, is_favourite, SEARCHED_NODES)?;
        self.table.record(finish.stores.min(1))?;
        let achiever = |score| if score >= target { mover } else { mover.opponent() };
        Ok(finish.score.map(|score| Outlook::settled(achiever(score), finish.nodes)))
    }

    fn play_on(
        &mut self,
        lists: &mut [Vec<Child>],
        mover: Player,
        target: Score,
    ) -> Result<Outlook, Error> {
        let (children, later) = lists.split_first_mut().ok_or_else(past_horizon)?;
        let extras = Extras { concessions: true, order: false };
        let is_forced = match self.walker.expand(target, extras, &mut self.branches)? {
            Expansion::Reached { .. } => return Ok(Outlook::settled(mover, 1)),
            Expansion::Open { count: 0, .. } => return Ok(Outlook::settled(mover.opponent(), 1)),
            Expansion::Open { count, .. } => count == 1,
        };
        children.clear();
        for &Branch { step, .. } in &self.branches {
            let forecast = if is_forced {
                Forecast::certain(mover)
            } else {
                self.scout.foresee(Some(step), attacker(mover, target))
            };
            children.push(Child { step, outlook: Outlook::of(forecast), is_played: false });
        }
        let last = self.positions + TAKE_BACK;
        while self.positions < last {
            let branch = choose(children, mover, &mut self.words);
            let Child { step, outlook, is_played: false } = children[branch] else { break };
            let go_on = |game: &mut Self, mover, target| game.explore(later, mover, target);
            let found = self.within(branch, step, mover, target, go_on)?;
            let is_sure = is_forced || found.chance == 0.0 || found.chance == 1.0;
            let outlook = if is_sure { found } else { outlook.towards(found, TRUST) };
            children[branch] = Child { step, outlook, is_played: true };
            if found.chance_of(mover) == 1.0 {
                break;
            }
        }
        Ok(Outlook::above(children, mover))
    }
}
