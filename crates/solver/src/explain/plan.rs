//! A strategy in the terms that a reader follows. Equal parts are stored once.

use serde::Serialize;

/// A place in [`Plan::nodes`].
pub(super) type Id = usize;

/// A threat, a double threat and their answers are about this long.
const SHORT: usize = 8;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Plan {
    pub(super) nodes: Vec<Node>,
    pub(super) root: Id,
    /// Each move's name. In a positional game a move's number is its vertex.
    #[serde(skip)]
    pub(super) names: Vec<String>,
    /// For each symmetry, the vertices that it moves, each with its image. The identity comes first.
    pub(super) symmetries: Vec<Vec<[u32; 2]>>,
    /// All that the owner ever claims, if nothing else matters.
    #[serde(skip)]
    pub(super) zone: Vec<u32>,
    /// About how many lines it takes to tell.
    #[serde(skip)]
    pub(super) size: usize,
    /// For each node, how many it takes to tell it in full.
    #[serde(skip)]
    lengths: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Node {
    /// The game is over.
    End,
    /// The owner moves.
    Choice { choice: u32, next: Id },
    /// The opponent moves.
    Answers { groups: Vec<Group>, otherwise: Option<Id> },
    /// The owner will get one of two vertices, and plays on as if it were the second.
    Exchange { pair: [u32; 2], next: Id },
    /// The image of this position is that of `next`. Under the identity, the two have the same key.
    Symmetric { symmetry: usize, next: Id },
    /// The opponent's last move is no better than `better`, and is taken for it.
    Dominated { better: u32, next: Id },
    /// Nothing is left that could lose the game.
    Spent,
    /// Pairs block the opponent's sets, and greedy play blocks those that are left.
    Blocking { pairs: Vec<[u32; 2]>, danger: Option<Danger> },
    /// Each claim is answered with its partner. In `follow_ups` the second waits for the first.
    Responses { pairs: Vec<[u32; 2]>, follow_ups: Vec<[u32; 2]>, is_mirror: bool, has_chains: bool },
    /// Together these join the owner's sides.
    Links { links: Vec<Link> },
    /// Maker's side of Lehman's theorem.
    Trees { trees: [Vec<u32>; 2] },
    /// Breaker's side, for a spanning tree: too few edges run between the parts.
    Cut { edges: Vec<u32>, parts: usize },
    /// Breaker's side, for a path: it would need both edges of a pair.
    Exits { pairs: Vec<[u32; 2]> },
}

/// Moves of the opponent's that get one answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Group {
    pub(super) moves: Vec<u32>,
    pub(super) next: Id,
}

/// No single claim spoils all of its routes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Link {
    pub(super) routes: Vec<Route>,
}

/// A vertex to claim, and the links that are then left to keep.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Route {
    pub(super) middle: u32,
    pub(super) links: Vec<Link>,
}

/// The figures of Beck's criterion, with the opponent to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Danger {
    /// The opponent's claims in this turn and in a later one, and the owner's in a turn.
    pub(super) now: u32,
    pub(super) m: u32,
    pub(super) b: u32,
    /// How many sets lack each number of vertices: of all, and of those through the heaviest vertex.
    pub(super) sets: Vec<(usize, usize)>,
    pub(super) heaviest: Vec<(usize, usize)>,
    /// Whether it leaves out live sets that are too long for the claims left, or that repeat others.
    pub(super) is_thinned: bool,
}

impl Danger {
    pub(super) fn lambda(&self) -> f64 {
        (f64::from(self.b) + 1.0).powf(-1.0 / f64::from(self.m))
    }

    pub(super) fn weight(&self, census: &[(usize, usize)]) -> f64 {
        census.iter().map(|&(size, count)| count as f64 * self.lambda().powi(size as i32)).sum()
    }

    /// The most that the opponent's turn can add.
    pub(super) fn rise(&self) -> f64 {
        (self.lambda().powi(-(self.now as i32)) - 1.0) * self.weight(&self.heaviest)
    }

    pub(super) fn bound(&self) -> f64 {
        self.weight(&self.sets) + self.rise()
    }
}

impl Node {
    pub(super) fn successors(&self) -> Vec<Id> {
        match self {
            Node::Answers { groups, otherwise } => {
                groups.iter().map(|group| group.next).chain(*otherwise).collect()
            }
            Node::Choice { next, .. }
            | Node::Exchange { next, .. }
            | Node::Symmetric { next, .. }
            | Node::Dominated { next, .. } => vec![*next],
            _ => Vec::new(),
        }
    }

    /// What it adds to [`Plan::size`].
    pub(super) fn size(&self) -> usize {
        fn count(links: &[Link]) -> usize {
            let routes = links.iter().flat_map(|link| &link.routes);
            routes.map(|route| 1 + count(&route.links)).sum()
        }
        match self {
            Node::End | Node::Symmetric { .. } | Node::Dominated { .. } => 0,
            Node::Answers { groups, .. } => groups.len().div_ceil(2),
            Node::Links { links } => 1 + count(links) / 8,
            _ => 1,
        }
    }
}

impl Plan {
    pub(super) fn push(&mut self, node: Node) -> Id {
        let below = node.successors().into_iter().map(|next| self.lengths[next]);
        self.lengths.push(below.fold(node.size(), usize::saturating_add));
        self.size += node.size();
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Whether it is easier to refer to than to read again.
    pub(super) fn is_long(&self, id: Id) -> bool {
        self.lengths[id] > SHORT
    }

    /// The move, if the owner ends the game with it at once.
    pub(super) fn last_move(&self, id: Id) -> Option<u32> {
        match self.nodes[id] {
            Node::Choice { choice, next } if self.nodes[next] == Node::End => Some(choice),
            _ => None,
        }
    }
}
