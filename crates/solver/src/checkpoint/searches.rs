//! The searches of a campaign. Each takes a slice of time, and a position that outlasts its slice is split.

use std::time::Duration;

use positional_core::{Budget, Error, Game, Goal, Limit, Limits, Player, Status};

use super::campaign::Campaign;
use super::record::{Record, written};
use super::tree::ROOT;
use crate::Guide;
use crate::guide::attacker;
use crate::paths::{Answer, Source, Wish, leads, positions_due};

/// An engine that takes a guide keeps its table, so that a split wastes no work. The others are split as late as can be.
const SHORT_SLICE: Duration = Duration::from_secs(5);
const LONG_SLICE: Duration = Duration::from_secs(45);
/// The first search of the root takes up to so many slices. Most solves end there, and pay for no guide.
const FIRST_SLICES: u32 = 4;
/// A glance at a new position finds what the table has of it, and what a guide expects.
const GLANCE_NODES: u64 = 256;
const GLANCE_TIME: Duration = Duration::from_millis(500);

impl<G: Game> Campaign<'_, '_, G> {
    /// Searches until the root's value is known.
    pub(super) fn solve(&mut self) -> Result<(), Error> {
        if self.ledger.question().is_none() {
            return Ok(());
        }
        let may_train = self.solver.paths.guidance.may_train(self.budget);
        let mut guide = self.own_guide()?;
        let takes_a_guide = self.warm_up()?;
        let is_guided = self.solver.paths.guidance.source == Source::User;
        self.search_the_root(if may_train && !is_guided { FIRST_SLICES } else { 1 })?;
        if may_train && takes_a_guide && guide.is_none() && self.ledger.question().is_some() {
            guide = Guide::new(self.solver.game, 0)
                .ok()
                .map(|guide| guide.named(&self.checkpoint.name));
        }
        while let Some(mut asked) = self.ledger.question() {
            if let Some(guide) = &mut guide {
                self.train(guide)?;
            }
            if !self.ledger.tree.plan(ROOT, asked).is_split {
                asked = self.likelier_question(asked)?;
            }
            self.advance(ROOT, asked, self.ledger.prover(ROOT, asked))?;
        }
        Ok(())
    }

    /// Takes up the guide that an earlier run has trained, if this one is to train its own.
    pub(super) fn own_guide(&mut self) -> Result<Option<Guide>, Error> {
        let path = self.checkpoint.guide_path();
        if !self.solver.paths.guidance.may_train(self.budget) || !path.exists() {
            return Ok(None);
        }
        let remedy = "the guide that an earlier solve trained, which may be deleted";
        let guide = Guide::read(&path, self.solver.game).map_err(|error| error.at(remedy))?;
        self.solver.paths.guidance.give(guide.clone(), self.solver.game);
        Ok(Some(guide))
    }

    /// Lets an engine compile the game at the root, so that it serves for every position. It says whether that takes a guide.
    pub(super) fn warm_up(&mut self) -> Result<bool, Error> {
        let guidance = &mut self.solver.paths.guidance;
        if guidance.source == Source::Search {
            guidance.source = Source::Nowhere;
        }
        guidance.was_steered = false;
        if self.ledger.tree.nodes[ROOT].mover.is_some() {
            self.search(ROOT, Some(1), self.glance().with_nodes(1))?;
        }
        Ok(self.solver.paths.guidance.was_steered)
    }

    /// A plain solve, in the first run only. It leaves nothing behind, so short runs that repeated it would get nowhere.
    fn search_the_root(&mut self, slices: u32) -> Result<(), Error> {
        if !self.ledger.is_empty() {
            return Ok(());
        }
        let nodes = self.checkpoint.slice * u64::from(slices);
        let (record, stopped) = self.search(ROOT, None, self.slice(nodes, slices))?;
        self.keep(record)?;
        if self.ledger.question().is_some() {
            self.method = None;
            self.check(stopped)?;
        }
        Ok(())
    }

    fn train(&mut self, guide: &mut Guide) -> Result<(), Error> {
        let game = self.solver.game;
        let patience = self.checkpoint.slice * u64::from(FIRST_SLICES);
        let is_early =
            self.ledger.nodes < patience && self.budget.elapsed() < SHORT_SLICE * FIRST_SLICES;
        if is_early && guide.positions() == 0 {
            return Ok(());
        }
        if let Some(positions) = positions_due(patience, self.ledger.nodes, guide.positions()) {
            guide.train_within(
                game,
                self.follower.go_to(&[])?,
                positions,
                Some(&self.checkpoint.guide_path()),
                self.budget,
            )?;
        }
        self.solver.paths.guidance.give(guide.clone(), game);
        Ok(())
    }

    /// To show that the loser does not win can be far harder than to show that the winner does. So if a guide expects the mover
    /// to lose, that is asked first.
    pub(super) fn likelier_question(&mut self, asked: i32) -> Result<i32, Error> {
        let root = &self.ledger.tree.nodes[ROOT];
        let guide = self.solver.paths.guidance.given_for(self.solver.game);
        let (Some(guide), Some(mover), [-1, 1]) = (guide, root.mover, root.bounds) else {
            return Ok(asked);
        };
        let Some(parts) = self.solver.game.positional_parts(self.follower.go_to(&[])?) else {
            return Ok(asked);
        };
        let is_lost =
            guide.scout(parts.play).foresee(None, attacker(mover, 0)).odds_for(mover) < 0.0;
        Ok(i32::from(is_lost != (mover == Player::One)))
    }

    /// Spends one slice on the position below `top` that `prover`'s proof needs most.
    pub(super) fn advance(&mut self, top: usize, asked: i32, prover: Player) -> Result<(), Error> {
        let way = self.ledger.tree.next_leaf(top, asked, prover)?;
        let Some(&leaf) = way.last() else { return Ok(()) };
        self.budget.spend(0)?;
        let (mut record, stopped) =
            self.search(leaf, Some(asked), self.slice(self.checkpoint.slice, 1))?;
        let is_open = (record.payoff[0]..record.payoff[1]).contains(&asked.saturating_sub(1));
        // Also at the caller's own limit, so that even the shortest runs get somewhere.
        if is_open && !matches!(stopped, Some(Limit::Cancelled | Limit::Memory)) {
            record.split = Some(self.leads(leaf, asked)?);
        }
        self.keep(record)?;
        self.glance_at_children(leaf, asked)?;
        way.iter().rev().try_for_each(|&node| self.ledger.tree.refresh(node, asked))?;
        if let (Some(watcher), true) = (&self.checkpoint.watcher, is_open) {
            watcher(&self.standing());
        }
        if is_open && self.ledger.tree.nodes[top].achiever(asked).is_none() {
            self.check(stopped)
        } else {
            Ok(())
        }
    }

    /// Whether the run goes on after a search that was `stopped`.
    fn check(&self, stopped: Option<Limit>) -> Result<(), Error> {
        match stopped {
            Some(Limit::Memory) => Err(Limit::Memory.into()),
            _ => Ok(self.budget.spend(0)?),
        }
    }

    fn leads(&mut self, node: usize, asked: i32) -> Result<Vec<u32>, Error> {
        let node = &self.ledger.tree.nodes[node];
        let target = self.aim(node.mover.unwrap_or(Player::One), asked).least_payoff();
        let budget = Budget::start(&self.glance().with_nodes(u64::MAX));
        let moves = match leads(self.solver.game, self.follower.go_to(&node.path)?, target, &budget)
        {
            Err(Error::Stopped(_)) => Vec::new(),
            moves => moves?,
        };
        Ok(moves.into_iter().filter_map(|choice| self.follower.number_of(choice).ok()).collect())
    }

    fn glance_at_children(&mut self, node: usize, asked: i32) -> Result<(), Error> {
        let due = self.budget.elapsed() + GLANCE_TIME;
        for child in self.ledger.tree.nodes[node].children.clone() {
            self.ledger.tree.refresh(node, asked)?;
            let tree = &self.ledger.tree;
            if tree.nodes[node].achiever(asked).is_some() || self.budget.elapsed() > due {
                break;
            }
            if tree.nodes[child].achiever(asked).is_none()
                && tree.plan(child, asked).asked.is_none()
            {
                let (record, _) = self.search(child, Some(asked), self.glance())?;
                self.keep(record)?;
            }
        }
        Ok(())
    }

    fn glance(&self) -> Limits {
        self.budget
            .rest()
            .with_threads(1)
            .with_time(GLANCE_TIME)
            .with_nodes(GLANCE_NODES.min(self.checkpoint.slice))
    }

    fn slice(&self, nodes: u64, slices: u32) -> Limits {
        let is_steered = self.solver.paths.guidance.was_steered;
        let time = if is_steered { SHORT_SLICE * slices } else { LONG_SLICE };
        // A slice of the usual size would split the quicker of the other engines too soon.
        let nodes =
            if is_steered || self.checkpoint.slice != super::SLICE { nodes } else { u64::MAX };
        let rest = self.budget.rest();
        let time = rest.time().map_or(time, |left| left.min(time));
        rest.with_time(time).with_nodes(nodes.min(self.budget.nodes_left()))
    }

    /// Asks about a node, or with no question solves it.
    fn search(
        &mut self,
        node: usize,
        asked: Option<i32>,
        limits: Limits,
    ) -> Result<(Record, Option<Limit>), Error> {
        let game = self.solver.game;
        let moves = self.ledger.tree.nodes[node].path.clone();
        let mover = self.ledger.tree.nodes[node].mover.unwrap_or(Player::One);
        let wish =
            asked.map(|asked| Wish { aim: self.aim(mover, asked), within: None, hurries: false });
        let budget = Budget::start(&limits);
        let state = self.follower.go_to(&moves)?;
        let paths = &mut self.solver.paths;
        paths.guidance.efforts = None;
        let answer = match wish {
            Some(wish) => paths.ask(game, state, wish, &budget)?,
            None => paths.answer(game, state, Goal::Outcome, None, &budget)?,
        };
        let efforts =
            paths.guidance.efforts.filter(|_| asked.is_some() && answer.stopped.is_some());
        self.used_hashed_keys |= paths.used_hashed_keys;
        _ = self.budget.spend(budget.nodes());
        self.method = wish.is_none().then_some(answer.method);
        let record = Record {
            moves,
            asked: asked.or(self.ledger.question()).unwrap_or(1),
            payoff: bounds(&answer, mover, self.ledger.tree.widest()),
            best: answer.best_move.map(|choice| self.follower.number_of(choice)).transpose()?,
            efforts: efforts.map(|efforts| efforts.map(written)),
            nodes: budget.nodes(),
            ..Record::default()
        };
        Ok((record, answer.stopped))
    }
}

/// The bounds on player 1's payoff that an answer proves. The mover's own counts only with a move that gets it.
fn bounds<M>(answer: &Answer<M>, mover: Player, widest: [i32; 2]) -> [i32; 2] {
    let payoff = answer.value.and_then(|value| Status::over(value.outcome()).payoff(Player::One));
    let mut bounds = match (answer.score_bounds, payoff, answer.cannot_win) {
        (Some(bounds), ..) => bounds,
        (_, Some(payoff), _) => [payoff; 2],
        (_, _, Some(Player::One)) => [-1, 0],
        (_, _, Some(Player::Two)) => [0, 1],
        _ => widest,
    };
    if answer.best_move.is_none() {
        bounds[mover.index()] = widest[mover.index()];
    }
    bounds
}
