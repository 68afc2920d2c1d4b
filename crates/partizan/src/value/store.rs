//! A table of canonical forms. Each is held once, so equal values have equal ids.

use std::cmp::Ordering;
use std::ops::Range;

use positional_core::internal::table_bytes;
use positional_core::{Budget, Error, Limit, Limits};
use rustc_hash::FxHashMap;

use super::GameValue;
use super::atom::Atom;
use super::number::Number;
use crate::Side;

/// The comparisons that count as one node.
const STEPS_IN_A_NODE: u64 = 64;

/// A place in a [`Store`], or in a [`GameValue`].
pub(crate) type Id = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Atom(Atom),
    /// No atom. Each side's options are in the order of [`Store::rank`].
    Braces([Box<[Id]>; 2]),
}

pub(super) struct Node {
    pub(super) atom: Option<Atom>,
    /// The number that play reaches when Left starts, and when Right does.
    pub(super) stops: [Number; 2],
    pub(super) depth: usize,
    /// Places in the pool. An atom's are listed only when they are needed, since an integer has
    /// very many followers.
    options: Option<[Range<usize>; 2]>,
}

pub(crate) struct Store {
    nodes: Vec<Node>,
    pub(super) pool: Vec<Id>,
    ids: FxHashMap<Shape, Id>,
    pub(super) comparisons: FxHashMap<(Id, Id), bool>,
    pub(super) sums: FxHashMap<(Id, Id), Id>,
    pub(super) steps: u64,
    budget: Budget,
    callers_bytes: usize,
}

/// What a map may take before the limits are next checked.
fn peak_bytes<K, V>(map: &FxHashMap<K, V>) -> usize {
    table_bytes(map, map.capacity() / 16)
}

impl Store {
    pub(crate) fn new(limits: &Limits) -> Self {
        Store {
            nodes: Vec::new(),
            pool: Vec::new(),
            ids: FxHashMap::default(),
            comparisons: FxHashMap::default(),
            sums: FxHashMap::default(),
            steps: 0,
            budget: Budget::start(limits),
            callers_bytes: 0,
        }
    }

    /// Counts a node of the caller's, who holds `callers_bytes` under the same memory limit.
    pub(crate) fn count_node(&mut self, callers_bytes: usize) -> Result<(), Error> {
        self.callers_bytes = callers_bytes;
        self.steps += STEPS_IN_A_NODE;
        self.check_limits()
    }

    pub(super) fn check_limits(&mut self) -> Result<(), Error> {
        if self.steps < STEPS_IN_A_NODE {
            return Ok(());
        }
        self.budget.spend(self.steps / STEPS_IN_A_NODE)?;
        self.steps %= STEPS_IN_A_NODE;
        let needed = self.callers_bytes + self.needed_bytes();
        let memory = self.budget.limits().memory();
        if needed > memory || self.nodes.len() > Id::MAX as usize / 2 {
            return Err(Limit::Memory.into());
        }
        if needed + peak_bytes(&self.comparisons) > memory {
            self.comparisons = FxHashMap::default();
        }
        Ok(())
    }

    /// The memory that is left for the caller.
    pub(crate) fn room(&self) -> usize {
        self.budget.limits().memory().saturating_sub(self.needed_bytes())
    }

    /// What it takes, but for the comparisons, which it can forget.
    fn needed_bytes(&self) -> usize {
        // A node's options are held twice: in the pool, and in two small blocks of its shape.
        self.nodes.len() * (size_of::<Node>() + 48)
            + self.pool.len() * 2 * size_of::<Id>()
            + peak_bytes(&self.ids)
            + peak_bytes(&self.sums)
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub(crate) fn is_zero(&self, id: Id) -> bool {
        self.node(id).atom == Some(Atom::default())
    }

    pub(super) fn atom(&mut self, atom: Atom) -> Id {
        let nodes = &mut self.nodes;
        *self.ids.entry(Shape::Atom(atom)).or_insert_with(|| {
            let stops = [atom.number; 2];
            nodes.push(Node { atom: Some(atom), stops, depth: atom.depth(), options: None });
            nodes.len() as Id - 1
        })
    }

    /// The id of a canonical form that is not a number.
    pub(super) fn braces(&mut self, mut options: [Vec<Id>; 2]) -> Id {
        options.iter_mut().for_each(|list| list.sort_by(|&a, &b| self.rank(a, b)));
        let atoms = |list: &[Id]| list.iter().map(|&id| self.node(id).atom).collect();
        let [left, right]: [Option<Vec<_>>; 2] = [atoms(&options[0]), atoms(&options[1])];
        if let Some(atom) = left.zip(right).and_then(|(l, r)| Atom::with_options(&l, &r)) {
            return self.atom(atom);
        }
        let shape = Shape::Braces(options.each_ref().map(|list| list[..].into()));
        if let Some(&id) = self.ids.get(&shape) {
            return id;
        }
        let stops = Side::BOTH.map(|side| self.stop(&options, side).unwrap_or_default());
        let depth = options.iter().flatten().map(|&id| self.node(id).depth + 1).max().unwrap_or(0);
        let options = Some(options.map(|list| self.keep(list)));
        let id = self.nodes.len() as Id;
        self.nodes.push(Node { atom: None, stops, depth, options });
        self.ids.insert(shape, id);
        id
    }

    /// The best stop that `side` reaches by moving to one of its options, if it has any.
    pub(super) fn stop(&self, options: &[Vec<Id>; 2], side: Side) -> Option<Number> {
        let replies = options[side.index()].iter();
        let stops = replies.map(|&id| self.node(id).stops[side.opponent().index()]);
        if side == Side::Left { stops.max() } else { stops.min() }
    }

    fn keep(&mut self, list: Vec<Id>) -> Range<usize> {
        let first = self.pool.len();
        self.pool.extend(list);
        first..self.pool.len()
    }

    /// Where the pool holds `side`'s options.
    pub(super) fn places(&mut self, id: Id, side: Side) -> Range<usize> {
        if let Some(options) = &self.node(id).options {
            return options[side.index()].clone();
        }
        let atom = self.node(id).atom.unwrap_or_default();
        let options = Side::BOTH.map(|side| {
            let list = atom.options(side).into_iter().map(|option| self.atom(option)).collect();
            self.keep(list)
        });
        self.nodes[id as usize].options.insert(options)[side.index()].clone()
    }

    pub(crate) fn options(&mut self, id: Id, side: Side) -> Vec<Id> {
        let places = self.places(id, side);
        self.pool[places].to_vec()
    }

    /// The options of a form that is no atom.
    fn listed(&self, id: Id) -> impl Iterator<Item = &[Id]> {
        self.node(id).options.iter().flatten().map(|places| &self.pool[places.clone()])
    }

    /// A total order that depends on the values alone, and puts simple ones first.
    fn rank(&self, a: Id, b: Id) -> Ordering {
        let outline = |id| (self.node(id).atom.is_none(), self.node(id).atom, self.node(id).depth);
        let lengths = |id| self.listed(id).map(<[Id]>::len);
        outline(a).cmp(&outline(b)).then_with(|| lengths(a).cmp(lengths(b))).then_with(|| {
            let mut pairs = self.listed(a).flatten().zip(self.listed(b).flatten());
            pairs.find(|(a, b)| a != b).map_or(Ordering::Equal, |(&a, &b)| self.rank(a, b))
        })
    }

    pub(crate) fn import(&mut self, value: &GameValue) -> Id {
        self.import_as(value, Side::Left)
    }

    /// Imports `value` with Left's options given to `side`, which for Right negates it.
    pub(super) fn import_as(&mut self, value: &GameValue, side: Side) -> Id {
        let mut ids: Vec<Id> = Vec::with_capacity(value.shapes.len());
        for shape in value.shapes.iter() {
            ids.push(match shape {
                Shape::Atom(atom) => self.atom(if side == Side::Left { *atom } else { -*atom }),
                Shape::Braces(options) => self.braces([side, side.opponent()].map(|side| {
                    options[side.index()].iter().map(|&place| ids[place as usize]).collect()
                })),
            });
        }
        ids[ids.len() - 1]
    }

    pub(crate) fn export(&self, id: Id) -> GameValue {
        let mut shapes = Vec::new();
        self.export_into(id, &mut shapes, &mut FxHashMap::default());
        GameValue { shapes: shapes.into() }
    }

    fn export_into(&self, id: Id, shapes: &mut Vec<Shape>, places: &mut FxHashMap<Id, Id>) -> Id {
        if let Some(&place) = places.get(&id) {
            return place;
        }
        let shape = self.node(id).atom.map(Shape::Atom).unwrap_or_else(|| {
            let mut options: [Box<[Id]>; 2] = Default::default();
            for (exported, list) in options.iter_mut().zip(self.listed(id)) {
                *exported = list.iter().map(|&id| self.export_into(id, shapes, places)).collect();
            }
            Shape::Braces(options)
        });
        shapes.push(shape);
        *places.entry(id).or_insert(shapes.len() as Id - 1)
    }
}
