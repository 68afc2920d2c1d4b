//! Tells a plan as nested cases.

use positional_core::Vertex;

use super::plan::{Group, Id, Node, Plan};
use super::wording::Told;
use super::{Argument, Case, Reason};

/// `wins` tells whether the owner's last move is a win, or merely ends the game well enough.
pub(super) fn argument(plan: &Plan, claim: String, wins: bool, is_positional: bool) -> Argument {
    let mut teller = Teller {
        plan,
        wins,
        is_shared: shared(plan),
        is_told: vec![false; plan.nodes.len()],
        labels: Vec::new(),
        symmetries: Vec::new(),
        grounds: Vec::new(),
        opening: Vec::new(),
        pairs: Vec::new(),
        rule: None,
    };
    let root = teller.tell(String::new(), plan.root, true);
    let Teller { symmetries, grounds, opening, mut pairs, rule, .. } = teller;
    let mut zones = Vec::new();
    match rule.map(|id| &plan.nodes[id]) {
        Some(Node::Blocking { pairs: own, .. } | Node::Exits { pairs: own }) => pairs.extend(own),
        Some(Node::Responses { pairs: own, follow_ups, .. }) => {
            pairs.extend(own.iter().chain(follow_ups))
        }
        Some(Node::Trees { trees }) => {
            zones = vec![("one tree", &trees[0]), ("the other tree", &trees[1])]
        }
        Some(Node::Cut { edges, .. }) => zones.push(("between the parts", edges)),
        _ if plan.zone.is_empty() => {}
        _ => zones.push(("all that the strategy ever claims", &plan.zone)),
    }
    let reason = match rule {
        Some(id) => plan.rule(&plan.nodes[id], false).reason,
        None if root.cases.is_empty() => Reason::Forcing,
        None => Reason::Tree,
    };
    let vertex = |&number: &u32| match number as usize {
        index if index + 1 == plan.names.len() => Vertex::STOP,
        index => Vertex::new(index),
    };
    let notes = (1..)
        .zip(symmetries)
        .map(|(label, symmetry)| format!("σ{label} = {}", plan.cycles(symmetry)));
    Argument {
        claim,
        reason,
        root,
        notes: grounds.iter().map(|why| format!("{why}.")).chain(notes).collect(),
        opening: opening.iter().filter(|_| is_positional).map(vertex).collect(),
        pairs: pairs.iter().map(|pair| pair.each_ref().map(vertex)).collect(),
        zones: zones
            .into_iter()
            .map(|(name, zone)| (name, zone.iter().map(vertex).collect()))
            .collect(),
    }
}

/// Whether `group` is the image of one beside it, and so needs no line of its own.
fn original<'p>(plan: &Plan, group: &Group, groups: &'p [Group]) -> Option<&'p Group> {
    let Node::Symmetric { next, .. } = plan.nodes[group.next] else { return None };
    groups.iter().find(|other| other.next == next)
}

/// The nodes that get a label, because the text refers to them.
fn shared(plan: &Plan) -> Vec<bool> {
    let mut mentions = vec![0; plan.nodes.len()];
    let mut is_shared = vec![false; plan.nodes.len()];
    for node in &plan.nodes {
        let mut successors = node.successors();
        match node {
            Node::Symmetric { .. } | Node::Dominated { .. } => continue,
            Node::Answers { groups, .. } => successors.retain(|&next| {
                !groups
                    .iter()
                    .any(|group| group.next == next && original(plan, group, groups).is_some())
            }),
            _ => {}
        }
        for next in successors {
            mentions[next] += 1;
            let is_reference =
                matches!(plan.nodes[next], Node::Symmetric { .. } | Node::Dominated { .. });
            is_shared[next] |= mentions[next] > 1 && plan.is_long(next) && !is_reference;
            if let Node::Symmetric { next: target, .. } = plan.nodes[next] {
                is_shared[target] = true;
            }
        }
    }
    is_shared
}

struct Teller<'p> {
    plan: &'p Plan,
    wins: bool,
    is_shared: Vec<bool>,
    is_told: Vec<bool>,
    /// The nodes and the symmetries that have been named, in order.
    labels: Vec<Id>,
    symmetries: Vec<usize>,
    /// Why each kind of rule works, to be said once.
    grounds: Vec<&'static str>,
    /// The first line's moves, exchanges and rule.
    opening: Vec<u32>,
    pairs: Vec<[u32; 2]>,
    rule: Option<Id>,
}

/// The place of `item` in `named`, from 1. It is added if it is new.
fn label(named: &mut Vec<usize>, item: usize) -> usize {
    1 + named.iter().position(|&other| other == item).unwrap_or_else(|| {
        named.push(item);
        named.len() - 1
    })
}

impl Teller<'_> {
    /// One line: all that follows from `id` until the opponent has a real choice.
    fn tell(&mut self, moves: String, mut id: Id, is_first: bool) -> Case {
        let plan = self.plan;
        let mut clauses: Vec<String> = Vec::new();
        let mut cases = Vec::new();
        let mut mark = String::new();
        let mut follows_choice = false;
        loop {
            if self.is_shared[id] {
                mark = format!("(#{}) ", label(&mut self.labels, id));
                if std::mem::replace(&mut self.is_told[id], true) {
                    clauses.push(format!("go on as at #{}", label(&mut self.labels, id)));
                    break;
                }
            }
            // A label must stand before the part that it names.
            let joins = follows_choice && mark.is_empty();
            let mut say = |words: String| clauses.push(std::mem::take(&mut mark) + &words);
            follows_choice = matches!(plan.nodes[id], Node::Choice { .. });
            id = match &plan.nodes[id] {
                &Node::Choice { choice, next } => {
                    self.opening.extend(is_first.then_some(choice));
                    let verb = if is_first && self.opening.len() == 1 { "play " } else { "" };
                    if plan.nodes[next] == Node::End {
                        say(format!("{verb}{}, which {}", plan.name(choice), self.ending()));
                        break;
                    }
                    say(format!("{verb}{}", plan.name(choice)));
                    next
                }
                Node::Answers { groups, otherwise } => {
                    let (words, forced) = self.threat(groups, *otherwise, joins).unzip();
                    let Some(words) = words else {
                        let lead = if joins { "then, " } else { "" };
                        say(format!("{lead}by the opponent's move"));
                        cases = self.cases(groups, *otherwise);
                        break;
                    };
                    match joins {
                        true => clauses.last_mut().into_iter().for_each(|clause| *clause += &words),
                        false => say(words),
                    }
                    let Some((reply, next)) = forced.flatten() else { break };
                    self.opening.extend(is_first.then_some(reply));
                    next
                }
                &Node::Exchange { pair, next } => {
                    self.pairs.extend(is_first.then_some(pair));
                    let [spare, own] = pair.map(|vertex| plan.name(vertex));
                    say(format!(
                        "pair {own} with {spare}, which serves as well, and count {own} as taken"
                    ));
                    next
                }
                &Node::Symmetric { symmetry, next } => {
                    let target = label(&mut self.labels, next);
                    say(match symmetry {
                        0 => format!("go on as at #{target}, the same position up to names"),
                        _ => format!(
                            "go on as at #{target}, which σ{} makes of this",
                            label(&mut self.symmetries, symmetry)
                        ),
                    });
                    break;
                }
                &Node::Dominated { better, .. } => {
                    say(format!(
                        "no better than {}, so play on with the two exchanged",
                        plan.name(better)
                    ));
                    break;
                }
                Node::End => {
                    say(if self.wins { "the game is won" } else { "the game is over" }.to_owned());
                    break;
                }
                rule => {
                    self.rule = self.rule.or(is_first.then_some(id));
                    let Told { mut words, why, .. } = plan.rule(rule, is_first);
                    if is_first {
                        words += &format!(". {why}");
                    } else if !self.grounds.contains(&why) {
                        self.grounds.push(why);
                    }
                    say(if joins { format!("then {words}") } else { words });
                    break;
                }
            };
        }
        Case { moves, reply: clauses.join("; "), cases }
    }

    fn ending(&self) -> &'static str {
        if self.wins { "wins" } else { "ends the game" }
    }

    /// Words for a position in which all moves lose at once, but perhaps one. That one comes with its node.
    fn threat(
        &self,
        groups: &[Group],
        otherwise: Option<Id>,
        joins: bool,
    ) -> Option<(String, Option<(u32, Id)>)> {
        let plan = self.plan;
        let is_lost = |next: Id| plan.last_move(next).is_some() || plan.nodes[next] == Node::End;
        if !otherwise.is_none_or(is_lost) {
            return None;
        }
        let nexts = groups.iter().map(|group| group.next).chain(otherwise);
        let mut finishers = Vec::from_iter(nexts.filter_map(|next| plan.last_move(next)));
        finishers.sort_unstable();
        finishers.dedup();
        let open = Vec::from_iter(groups.iter().filter(|group| !is_lost(group.next)));
        if matches!(open[..], [Group { moves, .. }] if *moves == finishers) {
            finishers.clear();
        }
        let finishers = plan.list(&finishers, " or ");
        let lead = if joins { ", and " } else { "" };
        match open[..] {
            [] if finishers.is_empty() => Some((format!("{lead}any reply ends the game"), None)),
            [] => Some((format!("{lead}after any reply {finishers} {}", self.ending()), None)),
            [Group { moves, next }] if moves.len() == 1 => {
                let reply = plan.name(moves[0]);
                let words = match (joins, finishers.is_empty()) {
                    (true, true) => format!(", forcing {reply}"),
                    (true, false) => format!(", forcing {reply} (else {finishers})"),
                    (false, true) => format!("{reply} is forced"),
                    (false, false) => format!("{reply} is forced (else {finishers})"),
                };
                Some((words, Some((moves[0], *next))))
            }
            _ => None,
        }
    }

    fn cases(&mut self, groups: &[Group], otherwise: Option<Id>) -> Vec<Case> {
        let plan = self.plan;
        let mut cases = Vec::new();
        for group in groups.iter().filter(|group| original(plan, group, groups).is_none()) {
            let mut images = Vec::new();
            for other in groups.iter().filter(|other| original(plan, other, groups) == Some(group))
            {
                let moves = plan.list(&other.moves, ", ");
                images.push(match plan.nodes[other.next] {
                    Node::Symmetric { symmetry: symmetry @ 1.., .. } => {
                        format!("{moves} by σ{}", label(&mut self.symmetries, symmetry))
                    }
                    _ => format!("{moves} up to names"),
                });
            }
            let mut moves = plan.list(&group.moves, ", ");
            if !images.is_empty() {
                moves += &format!(" (or {})", images.join("; "));
            }
            cases.push(self.tell(moves, group.next, false));
        }
        let rest = if groups.is_empty() { "any move" } else { "anything else" };
        cases.extend(otherwise.map(|next| self.tell(rest.to_owned(), next, false)));
        cases
    }
}
