//! All that the records say: the tree, the question that is open, and whose proof to look for.

use std::collections::{HashMap, HashSet};

use positional_core::internal::{Settings, Stored, check_settings};
use positional_core::{Error, Player};

use super::record::Record;
use super::tree::{ROOT, Tree};

pub(super) struct Ledger<'a> {
    pub(super) tree: Tree<'a>,
    sums: HashSet<u64>,
    pub(super) nodes: u64,
    /// For each question, the nodes of the searches that ended well for each player.
    votes: HashMap<i32, [f32; 2]>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(tree: Tree<'a>) -> Self {
        Ledger { tree, sums: HashSet::new(), nodes: 0, votes: HashMap::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    pub(super) fn add(&mut self, record: &Record) -> Result<(), Error> {
        let node = self.tree.apply(record)?;
        if self.sums.insert(record.sum) {
            let spent = &mut self.tree.nodes[node].spent;
            *spent = spent.saturating_add(record.nodes);
        }
        self.nodes = self.nodes.saturating_add(record.nodes);
        if let Some(achiever) = self.tree.nodes[node].achiever(record.asked) {
            self.votes.entry(record.asked).or_default()[achiever.index()] += record.nodes as f32;
        }
        Ok(())
    }

    /// Adds those of a file's records that are new, and gives them.
    pub(super) fn read(
        &mut self,
        stored: Stored<Settings, Record>,
        settings: &Settings,
        identity: u64,
    ) -> Result<Vec<Record>, Error> {
        check_settings(&stored.settings, settings)?;
        let mut added = Vec::new();
        for (line, record) in stored.records {
            let at_line = |error: Error| error.at(format!("line {line}"));
            record.check(identity).map_err(at_line)?;
            if !self.sums.contains(&record.sum) {
                self.add(&record).map_err(at_line)?;
                added.push(record);
            }
        }
        self.tree.refresh_all(0)?;
        if let Some(asked) = self.question() {
            self.tree.refresh_all(asked)?;
        }
        Ok(added)
    }

    /// The payoff of player 1's to ask about next, unless the root's is known.
    pub(super) fn question(&self) -> Option<i32> {
        let root = &self.tree.nodes[ROOT];
        let [least, most] = root.bounds.map(i64::from);
        let begun = root.plan.asked.filter(|&asked| root.achiever(asked).is_none());
        // Of two in the middle, the one that asks more of the mover.
        let middle = (least + most + 1 + i64::from(root.mover == Some(Player::One))).div_euclid(2);
        (least < most).then(|| begun.unwrap_or(middle as i32))
    }

    /// Whose proof looks easier at `node`. Without a guide, a failed move counts against the mover. Before there is one, most of
    /// the work has gone into the positions of the player who is right.
    pub(super) fn prover(&self, node: usize, asked: i32) -> Player {
        let is_one = match self.tree.plan(node, asked).efforts {
            Some([one, two]) => one <= two,
            None if self.tree.failures(node, asked) > 0 => {
                self.tree.nodes[node].mover == Some(Player::Two)
            }
            None => self.votes.get(&asked).is_none_or(|[one, two]| one >= two),
        };
        if is_one { Player::One } else { Player::Two }
    }
}
