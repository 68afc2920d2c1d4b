//! Turns a finished tree into a joined certificate.

use std::collections::HashSet;
use std::path::Path;

use positional_core::file::{Certificate, Subject};
use positional_core::internal::hash_all;
use positional_core::{Budget, Error, Game, Player};

use super::campaign::Campaign;
use super::record::Job;
use super::tree::{Node, ROOT, Tree};
use crate::Solver;
use crate::certificate::internal::joined::{Entry, part_path};
use crate::certificate::internal::{Cursor, Position, aims, parts};

/// What a round calls a certificate. Its folder may have another path on a worker's machine.
pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file that a crash has left empty is written again.
fn has_part(path: &Path, number: u64) -> bool {
    part_path(path, number).metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

impl Tree<'_> {
    /// For each node, the search at it and below it. Every call and every run must choose the same parts, so the plan has no say.
    fn costs(&self) -> Vec<u64> {
        let mut costs = vec![0; self.nodes.len()];
        for node in self.deepest_first() {
            let Node { children, spent, .. } = &self.nodes[node];
            costs[node] =
                children.iter().map(|&child| costs[child]).fold(*spent, u64::saturating_add);
        }
        costs
    }

    /// Adds the nodes of `owner`'s proof from `node` on, children first, and with each whether it needs a part.
    fn outline(
        &mut self,
        node: usize,
        asked: i32,
        owner: Player,
        costs: &[u64],
        seen: &mut HashSet<usize>,
        out: &mut Vec<(usize, bool)>,
    ) -> Result<(), Error> {
        let Some(mover) = self.nodes[node].mover.filter(|_| seen.insert(node)) else {
            return Ok(());
        };
        let mut children = Vec::new();
        if !self.nodes[node].children.is_empty() {
            children.extend(
                self.children_at(&self.nodes[node].path.clone(), &[])?
                    .into_iter()
                    .map(|(_, child)| child),
            );
        }
        let holds = |child: &usize| self.nodes[*child].achiever(asked) == Some(owner);
        if mover == owner {
            let cost = |child: &usize| if seen.contains(child) { 0 } else { costs[*child] };
            children = Vec::from_iter(children.into_iter().filter(holds).min_by_key(cost));
        } else if !children.iter().all(holds) {
            children.clear();
        }
        children
            .iter()
            .try_for_each(|&child| self.outline(child, asked, owner, costs, seen, out))?;
        out.push((node, children.is_empty()));
        Ok(())
    }
}

impl<G: Game> Campaign<'_, '_, G> {
    /// The parts that the certificate lacks. If there are none, it writes the certificate.
    pub(super) fn missing_parts(&mut self) -> Result<Vec<Job>, Error> {
        let (Some(path), Some(value)) = (&self.checkpoint.certificate, self.value()) else {
            return Ok(Vec::new());
        };
        let mut missing = Vec::new();
        let mut strategies = Vec::new();
        let costs = self.ledger.tree.costs();
        for aim in aims(value) {
            let reached = aim.player() == Player::One;
            let asked =
                if reached { aim.least_payoff() } else { 1i32.saturating_sub(aim.least_payoff()) };
            self.ledger.tree.refresh_all(asked)?;
            let mut outline = Vec::new();
            self.ledger.tree.outline(
                ROOT,
                asked,
                aim.player(),
                &costs,
                &mut HashSet::new(),
                &mut outline,
            )?;
            let mut entries = Vec::new();
            for (node, needs_part) in outline {
                let node = &self.ledger.tree.nodes[node];
                let weight = 1 + (node.spent >> 16).min(1 << 16) as u32;
                let name = Some(file_name(path));
                let job = Job { moves: node.path.clone(), asked, reached, weight, part: name };
                let part = needs_part.then(|| self.part_number(&job));
                entries.push(Entry { moves: node.path.clone(), part });
                if part.is_some_and(|number| !has_part(path, number)) {
                    missing.push(job);
                }
            }
            strategies.push(entries);
        }
        self.parts_left = Some(missing.len());
        if missing.is_empty() {
            let certificate = parts::top(
                self.solver.game,
                &self.opening,
                value,
                &self.ledger.tree.places,
                strategies,
            )?;
            self.state_and_write(certificate, path)?;
        }
        Ok(missing)
    }

    fn state_and_write(&self, mut certificate: Certificate, path: &Path) -> Result<(), Error> {
        if matches!(certificate.subject(), Subject::Unstated) {
            certificate = certificate.about(self.checkpoint.subject.clone());
        }
        certificate.write(path)
    }

    /// A root that was never split needs no parts.
    fn certify_whole(&mut self, path: &Path) -> Result<(), Error> {
        let Some(value) = self.value() else { return Ok(()) };
        self.parts_left = Some(1);
        self.own_guide()?;
        let game = self.solver.game;
        let mut cursor = Cursor::new(game, game.start());
        self.opening.iter().try_for_each(|&number| cursor.play(number))?;
        let mut solver = Solver::new(game, self.budget.rest());
        self.solver.paths = self.solver.paths.anew(&self.solver.limits);
        solver.paths = self.solver.paths.anew(&solver.limits);
        self.state_and_write(solver.prove(&cursor.played, value)?, path)?;
        self.parts_left = Some(0);
        Ok(())
    }

    /// It is below 2^53, which any reader of JSON keeps whole.
    fn part_number(&self, job: &Job) -> u64 {
        let moves = self.opening.iter().chain(&job.moves).copied().map(u64::from);
        hash_all([self.identity, job.asked as u64, u64::from(job.reached)].into_iter().chain(moves))
            as u64
            >> 11
    }

    pub(super) fn certify_here(&mut self) -> Result<(), Error> {
        let Some(path) = &self.checkpoint.certificate else { return Ok(()) };
        if self.ledger.tree.nodes[ROOT].children.is_empty() {
            return self.certify_whole(path);
        }
        let jobs = self.missing_parts()?;
        if jobs.is_empty() {
            return Ok(());
        }
        self.own_guide()?;
        let written = self.write_parts(&jobs, path, &mut 0);
        self.missing_parts()?;
        written
    }

    /// Writes those of the parts that are not there yet, and counts all that are.
    pub(super) fn write_parts(
        &mut self,
        jobs: &[Job],
        path: &Path,
        done: &mut usize,
    ) -> Result<(), Error> {
        let game = self.solver.game;
        let limits = self.budget.rest();
        self.solver.paths = self.solver.paths.anew(&limits);
        // The search and the strategy share the memory.
        let budget = Budget::start(&limits.clone().with_memory(limits.memory() / 2));
        let mut writer = parts::PartWriter::new(&self.solver.paths, &budget);
        for job in jobs {
            let number = self.part_number(job);
            if !has_part(path, number) {
                let aim = self.aim(job.prover(), job.asked);
                let nodes = budget.nodes();
                let written =
                    writer.write(game, self.follower.go_to(&job.moves)?, aim, path, number);
                _ = self.budget.spend(budget.nodes() - nodes);
                written?;
            }
            *done += 1;
            if let (Some(watcher), Some(left)) = (&self.checkpoint.watcher, &mut self.parts_left) {
                *left -= 1;
                watcher(&self.standing());
            }
        }
        Ok(())
    }
}
