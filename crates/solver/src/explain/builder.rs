//! Builds a small [`Plan`], by the rules of the compact certificate.

use std::cmp::Reverse;

use positional_core::internal::{Bits, Threat, within_limit};
use positional_core::{Budget, Error, KeyBuf, Vertex, quoted};
use rustc_hash::FxHashMap;

use super::narrator::Narrator;
use super::plan::{Group, Id, Node, Plan};
use super::{DEEPEST, forcing, rules};
use crate::certificate::internal::{Chooser, Leaf, Scene, links, moves};

/// So many of the owner's moves are tried for a position that needs no further case.
const MOST_TRIED: usize = 32;
/// For a move of the opponent's, so many earlier answers are tried, each in so many positions.
const MOST_SIBLINGS: usize = 8;
const TRIAL_POSITIONS: usize = 2000;

#[derive(Clone, Copy)]
struct Built<const N: usize> {
    node: Id,
    zone: Bits<N>,
}

/// What is already known of the next position.
enum Hint {
    None,
    Threat(Threat),
    Links(Leaf),
    Rule(Node),
}

pub(super) struct Builder<'s, 'a, const N: usize> {
    scene: &'s mut Scene<'a, N>,
    chooser: Chooser<'s>,
    narrator: &'s mut dyn Narrator,
    budget: &'s Budget,
    plan: Plan,
    ids: FxHashMap<Node, Id>,
    name_numbers: FxHashMap<String, u32>,
    /// The positions so far, each with the moves that led to it.
    seen: FxHashMap<KeyBuf, (Built<N>, Vec<u32>)>,
    most_size: usize,
    visits: usize,
    /// How many more positions may be spent on trying one answer in the place of another.
    patience: usize,
}

impl<'s, 'a, const N: usize> Builder<'s, 'a, N> {
    /// Fails with [`Error::TooLarge`] once the plan outgrows `most_size`.
    pub(super) fn plan(
        scene: &'s mut Scene<'a, N>,
        chooser: Chooser<'s>,
        narrator: &'s mut dyn Narrator,
        most_size: usize,
        budget: &'s Budget,
    ) -> Result<Plan, Error> {
        let mut builder = Builder {
            scene,
            chooser,
            narrator,
            budget,
            plan: Plan::default(),
            ids: FxHashMap::default(),
            name_numbers: FxHashMap::default(),
            seen: FxHashMap::default(),
            most_size,
            visits: 0,
            patience: most_size.saturating_add(3000).saturating_mul(100),
        };
        let Built { node, zone } = builder.build(Hint::None)?;
        let Builder { scene, mut plan, .. } = builder;
        plan.root = node;
        if let Some(at) = scene.position.positional() {
            let names =
                (0..at.play.vertex_count()).map(|vertex| at.game.vertex_name(Vertex::new(vertex)));
            plan.names =
                names.map(|name| quoted(&name).into_owned()).chain(["stop".to_owned()]).collect();
        }
        if let Some(course) = &scene.course {
            plan.zone = zone.iter().map(|cell| course.vertex(cell)).collect();
            for images in &scene.symmetries {
                let moved =
                    images.iter().enumerate().filter(|&(cell, &image)| cell != image as usize);
                let pairs = moved
                    .map(|(cell, &image)| [course.vertex(cell), course.vertex(image as usize)]);
                plan.symmetries.push(pairs.collect());
            }
        }
        Ok(plan)
    }

    fn build(&mut self, hint: Hint) -> Result<Built<N>, Error> {
        self.budget.spend(1)?;
        self.visits += 1;
        within_limit("the size of the explanation", self.visits / 100, self.most_size.max(100))?;
        within_limit("the length of a play in an explanation", self.scene.path.len(), DEEPEST)?;
        let mover = match self.scene.mover() {
            Ok(mover) => mover,
            Err(true) => return self.add(Node::End, Bits::NONE),
            Err(false) => return Err(Chooser::missed(self.scene)),
        };
        if let Some((Built { node, zone }, symmetry)) = self.recall() {
            if symmetry == 0 && self.scene.position.positional().is_some() {
                return Ok(Built { node, zone });
            }
            let zone = self.scene.turned(zone, symmetry, true);
            return self.add(Node::Symmetric { symmetry, next: node }, zone);
        }
        let built =
            if mover == self.scene.owner() { self.choice(hint)? } else { self.reply(hint)? };
        let is_short = self.plan.nodes[built.node].successors().is_empty()
            || self.plan.last_move(built.node).is_some();
        if !is_short {
            self.seen.extend(self.key(0).map(|key| (key, (built, self.scene.path.clone()))));
        }
        Ok(built)
    }

    fn after(&mut self, number: u32, hint: Hint) -> Result<Built<N>, Error> {
        self.scene.play(number)?;
        let built = self.build(hint)?;
        self.scene.undo();
        Ok(built)
    }

    fn add(&mut self, node: Node, zone: Bits<N>) -> Result<Built<N>, Error> {
        if let Some(&node) = self.ids.get(&node) {
            return Ok(Built { node, zone });
        }
        within_limit("the size of the explanation", self.plan.size + node.size(), self.most_size)?;
        let id = self.plan.push(node.clone());
        self.ids.insert(node, id);
        Ok(Built { node: id, zone })
    }

    /// The certificate's key, with the free vertices too, so that the same moves can be followed.
    fn key(&self, symmetry: usize) -> Option<KeyBuf> {
        let mut key = self.scene.key(symmetry).ok()?;
        if let Some((_, ledger)) = self.scene.sets() {
            self.scene
                .turned(ledger.free, symmetry, false)
                .0
                .into_iter()
                .for_each(|word| key.push(word));
        } else if let Some(at) = self.scene.position.positional() {
            at.play.free().for_each(|vertex| key.push_bits(vertex.index() as u64, 32));
        }
        Some(key)
    }

    /// A short answer is given afresh rather than by a symmetry, but for moves that stand side by side.
    fn recall(&self) -> Option<(Built<N>, usize)> {
        let is_positional = self.scene.position.positional().is_some();
        let (_, parent) = self.scene.path.split_last()?;
        (0..self.scene.symmetries.len()).find_map(|symmetry| {
            let (built, path) = self.seen.get(&self.key(symmetry)?)?;
            let is_sibling = path.split_last().is_some_and(|(_, other)| other == parent);
            let is_same = symmetry == 0 && is_positional;
            (is_same || is_sibling || self.plan.is_long(built.node)).then_some((*built, symmetry))
        })
    }

    /// Each legal move's number in the position, with its number in the plan.
    fn numbered_moves(&mut self) -> Result<Vec<(u32, u32)>, Error> {
        let moves = self.scene.position.moves()?;
        if self.scene.position.positional().is_some() {
            return Ok(moves.into_iter().map(|number| (number, number)).collect());
        }
        let mut numbered = Vec::new();
        for (number, name) in moves.into_iter().zip(self.narrator.names(&self.scene.path)?) {
            let in_plan = *self.name_numbers.entry(name).or_insert_with_key(|name| {
                self.plan.names.push(name.clone());
                self.plan.names.len() as u32 - 1
            });
            numbered.push((number, in_plan));
        }
        Ok(numbered)
    }

    fn choice(&mut self, hint: Hint) -> Result<Built<N>, Error> {
        let numbered = self.numbered_moves()?;
        let (number, hint) = self.choose(hint)?;
        let Built { node: next, zone } = self.after(number, hint)?;
        let choice = numbered.iter().find(|pair| pair.0 == number).map_or(number, |pair| pair.1);
        self.add(Node::Choice { choice, next }, zone | self.scene.zone_of(number))
    }

    fn choose(&mut self, hint: Hint) -> Result<(u32, Hint), Error> {
        let mut moves = self.scene.position.moves()?;
        let planned = if let Hint::Threat(threat) = hint { Some(threat) } else { None };
        if let Some((number, leaf)) = self.chooser.linking(self.scene, planned, &moves) {
            return Ok((number, Hint::Links(leaf)));
        }
        if let Some(number) = Chooser::forced(self.scene, &mut moves)? {
            return Ok((number, Hint::None));
        }
        if let Some(number) = forcing::first_move(self.scene)? {
            return Ok((number, Hint::None));
        }
        if let Some(found) = self.shortcut(&mut moves)? {
            return Ok(found);
        }
        Ok((self.chooser.searched(self.scene, moves)?, Hint::None))
    }

    /// A move after which the game is over, or the simplest rule holds, or all has been said already.
    fn shortcut(&mut self, moves: &mut [u32]) -> Result<Option<(u32, Hint)>, Error> {
        moves::sort_by_weight(self.scene, moves);
        let mut best: Option<(usize, u32, Hint)> = None;
        // The solver finds the move by Lehman's theorem at once.
        let tries_rules = !self.scene.is_switching() || self.scene.network().is_none();
        for &number in moves.iter().take(MOST_TRIED) {
            let is_open = best.as_ref().is_none_or(|&(rank, ..)| rank > 1);
            self.scene.play(number)?;
            let found = match self.scene.mover() {
                Err(is_met) => is_met.then_some((0, Hint::None)),
                Ok(mover) if mover == self.scene.owner() || !is_open => None,
                Ok(_) if self.recall().is_some() => Some((5, Hint::None)),
                Ok(_) if !tries_rules => None,
                Ok(_) => rules::simplest(self.scene, self.budget)?
                    .map(|rule| (1 + rules::rank(&rule), Hint::Rule(rule))),
            };
            self.scene.undo();
            if let Some((rank, hint)) =
                found.filter(|found| best.as_ref().is_none_or(|best| found.0 < best.0))
            {
                best = Some((rank, number, hint));
            }
        }
        Ok(best.map(|(_, number, hint)| (number, hint)))
    }

    /// The opponent is to move.
    fn reply(&mut self, hint: Hint) -> Result<Built<N>, Error> {
        match hint {
            Hint::Rule(rule) => return self.add(rule, Bits::NONE),
            Hint::Links(leaf) => return self.linked(&leaf),
            _ => {}
        }
        let threats = self.chooser.threats(self.scene);
        if let Some(threat) = threats.first().filter(|threat| !threat.carrier.contains(&threat.hub))
        {
            return self.linked(&Leaf::of_threat(threat));
        }
        if let Some(pair) = self.chooser.uses_links.then(|| links::twins(self.scene)).flatten() {
            self.scene.play(pair[0])?;
            let Built { node: next, zone } = self.after(pair[1], Hint::None)?;
            let zone = zone | self.scene.undo() | self.scene.zone_of(pair[1]);
            return self.add(Node::Exchange { pair, next }, zone);
        }
        match rules::simplest(self.scene, self.budget)? {
            Some(rule) => self.add(rule, Bits::NONE),
            None if self.scene.has_zones => self.answers_by_zones(threats),
            None => self.answers(),
        }
    }

    fn linked(&mut self, leaf: &Leaf) -> Result<Built<N>, Error> {
        let zone = leaf.zone(self.scene)?;
        let rule = rules::node_of(self.scene, leaf).ok_or_else(|| Chooser::missed(self.scene))?;
        self.add(rule, zone)
    }

    /// The weakest move comes first, as its answer is the owner's threat, and serves for most others.
    fn answers_by_zones(&mut self, threats: Vec<Threat>) -> Result<Built<N>, Error> {
        let mut pending = moves::needed(self.scene)?;
        if self.chooser.uses_links {
            links::sort_by_current(self.scene, &mut pending);
        }
        let mut threats = threats.into_iter();
        let (mut groups, mut otherwise, mut zone) = (Vec::new(), None, Bits::NONE);
        while !pending.is_empty() {
            let planned = threats.find_map(|threat| {
                let misses =
                    |&number: &u32| !threat.carrier.contains(&Vertex::new(number as usize));
                Some((pending.iter().position(misses)?, Hint::Threat(threat)))
            });
            let unplanned = if otherwise.is_none() { pending.len() - 1 } else { 0 };
            let (place, hint) = planned.unwrap_or((unplanned, Hint::None));
            let built = self.after(pending[place], hint)?;
            let outside =
                pending.extract_if(.., |&mut number| !self.scene.zone_of(number).meets(built.zone));
            let moves = Vec::from_iter(outside);
            if *otherwise.get_or_insert(built.node) != built.node {
                add_to(&mut groups, moves, built.node);
            }
            zone |= built.zone;
        }
        self.add_answers(groups, otherwise, zone)
    }

    /// The strongest moves come first, as their answers may serve for weaker ones.
    fn answers(&mut self) -> Result<Built<N>, Error> {
        let numbered = self.numbered_moves()?;
        let open = self.scene.open_moves()?;
        let mut needed = moves::needed(self.scene)?;
        moves::sort_by_weight(self.scene, &mut needed);
        let in_plan = FxHashMap::from_iter(numbered.iter().copied());
        let mut groups = Vec::new();
        for &number in &needed {
            let next = match self.sibling(number, &groups)? {
                Some(next) => next,
                None => self.after(number, Hint::None)?.node,
            };
            add_to(&mut groups, vec![in_plan[&number]], next);
        }
        let (dominated, blunders): (Vec<_>, Vec<_>) = numbered
            .iter()
            .map(|pair| pair.0)
            .filter(|number| !needed.contains(number))
            .partition(|number| open.contains(number));
        for number in blunders {
            let next = self.after(number, Hint::None)?.node;
            add_to(&mut groups, vec![number], next);
        }
        let answered = groups.clone();
        for number in dominated {
            let next = match (self.sibling(number, &answered)?, self.dominator(number, &answered)) {
                (Some(next), _) => next,
                (None, Some(node)) => self.add(node, Bits::NONE)?.node,
                (None, None) => self.after(number, Hint::None)?.node,
            };
            add_to(&mut groups, vec![number], next);
        }
        let image_of = |group: &Group| match self.plan.nodes[group.next] {
            Node::Symmetric { next, .. } => Some(next),
            _ => None,
        };
        let is_rest = |group: &Group| {
            let has_images = groups.iter().any(|other| image_of(other) == Some(group.next));
            let is_common = group.moves.len() > 1 || self.plan.last_move(group.next).is_some();
            is_common && image_of(group).is_none() && !has_images
        };
        let rest = (0..groups.len()).filter(|&place| is_rest(&groups[place]));
        let otherwise = rest
            .max_by_key(|&place| groups[place].moves.len())
            .map(|place| groups.remove(place).next);
        self.add_answers(groups, otherwise, Bits::NONE)
    }

    fn add_answers(
        &mut self,
        mut groups: Vec<Group>,
        otherwise: Option<Id>,
        zone: Bits<N>,
    ) -> Result<Built<N>, Error> {
        groups.iter_mut().for_each(|group| group.moves.sort_unstable());
        groups.sort_by_key(|group| group.moves[0]);
        self.add(Node::Answers { groups, otherwise }, zone)
    }

    fn dominator(&self, number: u32, answered: &[Group]) -> Option<Node> {
        let (course, ledger) = self.scene.sets()?;
        let better = ledger.dominators(course.cell(number)?);
        answered.iter().find_map(|group| {
            let is_better =
                |&&other: &&u32| course.cell(other).is_some_and(|cell| better.has(cell));
            Some(Node::Dominated { better: *group.moves.iter().find(is_better)?, next: group.next })
        })
    }

    /// The answer to an earlier move, if it serves word for word after the move `number`.
    fn sibling(&mut self, number: u32, groups: &[Group]) -> Result<Option<Id>, Error> {
        let mut ranked = Vec::from_iter(groups);
        ranked.sort_by_key(|group| Reverse(group.moves.len()));
        for group in ranked.into_iter().take(MOST_SIBLINGS) {
            let allowed = TRIAL_POSITIONS.min(self.patience);
            let mut left = allowed;
            let serves = self.serves_after(number, group.next, &mut left)?;
            self.patience -= allowed - left;
            if serves {
                return Ok(Some(group.next));
            }
        }
        Ok(None)
    }

    fn serves_after(&mut self, number: u32, id: Id, left: &mut usize) -> Result<bool, Error> {
        let Some(rest) = left.checked_sub(1) else { return Ok(false) };
        *left = rest;
        self.budget.spend(0)?;
        self.scene.play(number)?;
        let serves = self.serves(id, left)?;
        self.scene.undo();
        Ok(serves)
    }

    fn serves(&mut self, id: Id, left: &mut usize) -> Result<bool, Error> {
        let node = self.plan.nodes[id].clone();
        let mover = match self.scene.mover() {
            Ok(mover) => mover,
            Err(is_met) => return Ok(is_met && node == Node::End),
        };
        match (node, mover == self.scene.owner()) {
            (Node::Choice { choice, next }, true) => {
                match self.numbered_moves()?.into_iter().find(|pair| pair.1 == choice) {
                    Some((number, _)) => self.serves_after(number, next, left),
                    None => Ok(false),
                }
            }
            (Node::Answers { groups, otherwise }, false) => {
                let numbered = self.numbered_moves()?;
                // A move that is called forced must be one that can be made.
                let is_legal = |listed: &u32| numbered.iter().any(|pair| pair.1 == *listed);
                if !groups.iter().all(|group| {
                    self.plan.last_move(group.next).is_some() || group.moves.iter().any(is_legal)
                }) {
                    return Ok(false);
                }
                for (number, in_plan) in numbered {
                    let group = groups.iter().find(|group| group.moves.contains(&in_plan));
                    let Some(next) = group.map(|group| group.next).or(otherwise) else {
                        return Ok(false);
                    };
                    if !self.serves_after(number, next, left)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            (rule, false) => Ok(rules::holds(self.scene, &rule)),
            (_, true) => Ok(false),
        }
    }
}

fn add_to(groups: &mut Vec<Group>, moves: Vec<u32>, next: Id) {
    match groups.iter_mut().find(|group| group.next == next) {
        Some(group) => group.moves.extend(moves),
        None => groups.push(Group { moves, next }),
    }
}
