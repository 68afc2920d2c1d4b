//! The top of a proof: positions, and what is proved of each. Only records and minimax change that.

use std::cmp::Reverse;
use std::collections::HashMap;

use positional_core::internal::hash_all;
use positional_core::{Error, Player, Status};

use super::plan::Plan;
use super::record::Record;
use crate::certificate::internal::{Place, Places};

pub(super) const ROOT: usize = 0;

pub(super) struct Node {
    /// The first moves by which it was reached.
    pub(super) path: Vec<u32>,
    pub(super) mover: Option<Player>,
    /// On the payoff to player 1.
    pub(super) bounds: [i32; 2],
    /// None, or else those of all the legal moves.
    pub(super) children: Vec<usize>,
    /// The nodes of its own searches, for all questions. Unlike the plan, it depends only on which records there are.
    pub(super) spent: u64,
    pub(super) plan: Plan,
}

impl Node {
    /// Player 1 if the payoff is at least `asked`, and player 2 if it is less.
    pub(super) fn achiever(&self, asked: i32) -> Option<Player> {
        match self.bounds {
            [least, _] if least >= asked => Some(Player::One),
            [_, most] if most < asked => Some(Player::Two),
            _ => None,
        }
    }
}

pub(super) struct Tree<'a> {
    pub(super) places: Places<'a>,
    pub(super) nodes: Vec<Node>,
    /// By a hash of the place, and the depth, so that there is no cycle.
    index: HashMap<(u128, usize), usize>,
    /// The bounds of a position that nothing is known of.
    widest: [i32; 2],
    allows_a_draw: bool,
    /// A move that a search found at the root, with the payoff that it gets the mover.
    witness: Option<(i32, u32)>,
}

impl<'a> Tree<'a> {
    /// `scores` has the root's bounds in a scoring game.
    pub(super) fn new(places: Places<'a>, scores: Option<[i32; 2]>) -> Self {
        let rules = places.scene.position.positional().map(|at| at.rules);
        let is_decisive = rules.is_some_and(|rules| {
            rules.convention().is_classical() && rules.outcome_on_full_board().winner().is_some()
        });
        let widest = scores.unwrap_or([-1, 1]);
        let mut tree = Tree {
            places,
            nodes: Vec::new(),
            index: HashMap::new(),
            widest,
            allows_a_draw: !is_decisive,
            witness: None,
        };
        tree.add_present();
        tree
    }

    fn name_of_present(&self) -> (u128, usize) {
        if let Status::Over(payoff) = self.places.scene.position.status() {
            return (payoff as u128, usize::MAX);
        }
        let hash = match self.places.place() {
            Place::Key(key) => key.hashed(),
            Place::Path(path) => hash_all(path.into_iter().map(u64::from)),
        };
        (hash, self.places.scene.path.len())
    }

    fn add_present(&mut self) -> usize {
        let name = self.name_of_present();
        *self.index.entry(name).or_insert_with(|| {
            let status = self.places.scene.position.status();
            let bounds = status.payoff(Player::One).map_or(self.widest, |payoff| [payoff; 2]);
            let path = self.places.scene.path.clone();
            self.nodes.push(Node {
                path,
                mover: status.mover(),
                bounds,
                children: Vec::new(),
                spent: 0,
                plan: Plan::default(),
            });
            self.nodes.len() - 1
        })
    }

    pub(super) fn node_at(&mut self, path: &[u32]) -> Result<usize, Error> {
        self.places.go_to(path)?;
        Ok(self.add_present())
    }

    /// Each legal move after `path` with its node, and the `leads` among them first.
    pub(super) fn children_at(
        &mut self,
        path: &[u32],
        leads: &[u32],
    ) -> Result<Vec<(u32, usize)>, Error> {
        self.places.go_to(path)?;
        let mut moves = self.places.scene.position.moves()?;
        let ranks: HashMap<u32, usize> =
            leads.iter().enumerate().rev().map(|(rank, &lead)| (lead, rank)).collect();
        moves.sort_by_key(|number| ranks.get(number).copied().unwrap_or(usize::MAX));
        let mut children = Vec::new();
        for number in moves {
            self.places.scene.play(number)?;
            children.push((number, self.add_present()));
            self.places.scene.undo();
        }
        Ok(children)
    }

    /// Takes in a record, and gives its node. The nodes above are left as they were.
    pub(super) fn apply(&mut self, record: &Record) -> Result<usize, Error> {
        let node = self.node_at(&record.moves)?;
        let Some(mover) = self.nodes[node].mover else {
            return Err(Error::invalid(
                "record",
                format!("{:?}", record.moves),
                "the game is over there",
            ));
        };
        self.narrow(node, record.payoff)?;
        if let (ROOT, Some(best)) = (node, record.best) {
            self.witness = self.witness.max(Some((assured(mover, record.payoff), best)));
        }
        if let Some(leads) = &record.split {
            let mut seen = std::collections::HashSet::new();
            let children =
                self.children_at(&record.moves, leads)?.into_iter().map(|(_, child)| child);
            self.nodes[node].children = children.filter(|&child| seen.insert(child)).collect();
        }
        self.nodes[node].plan.note(record);
        Ok(node)
    }

    fn narrow(&mut self, node: usize, [least, most]: [i32; 2]) -> Result<(), Error> {
        let Node { bounds, path, .. } = &mut self.nodes[node];
        *bounds = [bounds[0].max(least), bounds[1].min(most)];
        if !self.allows_a_draw {
            *bounds = [
                if bounds[0] == 0 { 1 } else { bounds[0] },
                if bounds[1] == 0 { -1 } else { bounds[1] },
            ];
        }
        if bounds[0] > bounds[1] {
            return Err(Error::invalid(
                "position",
                format!("{path:?}"),
                "the records contradict each other about it",
            ));
        }
        Ok(())
    }

    /// Brings a node up to date with its children.
    pub(super) fn refresh(&mut self, node: usize, asked: i32) -> Result<(), Error> {
        let Node { mover, children, .. } = &self.nodes[node];
        let better = if *mover == Some(Player::One) { i32::max } else { i32::min };
        let bounds = children.iter().map(|&child| self.nodes[child].bounds);
        if let Some(bounds) =
            bounds.reduce(|one, other| [better(one[0], other[0]), better(one[1], other[1])])
        {
            self.narrow(node, bounds)?;
            self.replan(node, asked);
        }
        Ok(())
    }

    pub(super) fn deepest_first(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.nodes.len());
        order.sort_by_key(|&node| Reverse(self.nodes[node].path.len()));
        order
    }

    pub(super) fn refresh_all(&mut self, asked: i32) -> Result<(), Error> {
        self.deepest_first().into_iter().try_for_each(|node| self.refresh(node, asked))
    }

    /// A move that attains the root's value, if that is known.
    pub(super) fn best_move(&mut self) -> Result<Option<u32>, Error> {
        let Node { mover: Some(mover), bounds, .. } = self.nodes[ROOT] else { return Ok(None) };
        if bounds[0] < bounds[1] {
            return Ok(None);
        }
        let value = assured(mover, bounds);
        if let Some((_, number)) = self.witness.filter(|&(payoff, _)| payoff >= value) {
            return Ok(Some(number));
        }
        let children = self.children_at(&[], &[])?;
        let attains =
            |&(_, child): &(u32, usize)| assured(mover, self.nodes[child].bounds) >= value;
        Ok(children.into_iter().find(attains).map(|(number, _)| number))
    }

    pub(super) fn widest(&self) -> [i32; 2] {
        self.widest
    }
}

/// The payoff that `player` is sure of.
fn assured(player: Player, [least, most]: [i32; 2]) -> i32 {
    if player == Player::One { least } else { most.saturating_neg() }
}
