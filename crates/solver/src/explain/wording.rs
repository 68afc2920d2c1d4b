//! The rules of a plan, in words.

use super::Reason;
use super::plan::{Danger, Link, Node, Plan};

const PAIRED: &str =
    "Pairs work because each set that the opponent has claims enough to complete holds one";
const GREEDY: &str = "A live set of the opponent's that lacks r vertices weighs λ^r, and the danger is their total weight. \
    Greedy play claims a vertex whose sets weigh most. No later round then raises the danger, and a completed set would weigh 1";
const GREEDY_WITH_PAIRS: &str = "Beside pairs, the danger is the total of λ^r over the opponent's live sets that hold no pair \
    and lack r unpaired vertices. Greedy play claims an unpaired vertex whose sets weigh most, and keeps it below 1";
const STOPPED: &str =
    "With these answers, each set that would lose the game is blocked or comes too late";
const LINKED: &str =
    "No claim spoils all the choices in a bracket, so answer with one that is intact";
const MENDED: &str = "With the edges that Maker has, each tree joins all that must be joined. When one is cut, an edge of the other mends it";

pub(super) struct Told {
    pub(super) reason: Reason,
    /// What the owner does from now on.
    pub(super) words: String,
    pub(super) why: &'static str,
}

impl Plan {
    pub(super) fn name(&self, number: u32) -> &str {
        &self.names[number as usize]
    }

    pub(super) fn list(&self, moves: &[u32], separator: &str) -> String {
        Vec::from_iter(moves.iter().map(|&number| self.name(number))).join(separator)
    }

    fn pairs(&self, pairs: &[[u32; 2]]) -> String {
        Vec::from_iter(pairs.iter().map(|pair| format!("{{{}}}", self.list(pair, ", ")))).join(", ")
    }

    fn links(&self, links: &[Link]) -> String {
        let link = |link: &Link| {
            let routes = link.routes.iter().map(|route| match &route.links[..] {
                [] => self.name(route.middle).to_owned(),
                links => format!("{}, then {}", self.name(route.middle), self.links(links)),
            });
            let is_plain = link.routes.iter().all(|route| route.links.is_empty());
            format!("({})", Vec::from_iter(routes).join(if is_plain { " or " } else { "; or " }))
        };
        Vec::from_iter(links.iter().map(link)).join(" and ")
    }

    /// Where the rule stands for one position, its figures are given `in_full`.
    pub(super) fn rule(&self, rule: &Node, in_full: bool) -> Told {
        let pairing = |pairs| format!("answer within {}", self.pairs(pairs));
        let (reason, words, why) = match rule {
            Node::Blocking { pairs, danger: None } => (Reason::Pairing, pairing(pairs), PAIRED),
            Node::Blocking { pairs, danger: Some(danger) } if pairs.is_empty() => {
                (Reason::Potential, format!("play greedily, {}", figures(danger, in_full)), GREEDY)
            }
            Node::Blocking { pairs, danger: Some(danger) } => {
                let words = format!(
                    "{}, and otherwise play greedily, {}",
                    pairing(pairs),
                    figures(danger, in_full)
                );
                (Reason::Potential, words, GREEDY_WITH_PAIRS)
            }
            Node::Responses { pairs, is_mirror: true, .. } => (
                Reason::Mirror,
                format!("answer each claim with its mirror image: {}", self.pairs(pairs)),
                STOPPED,
            ),
            Node::Responses { pairs, follow_ups, .. } if follow_ups.is_empty() => {
                (Reason::Pairing, pairing(pairs), STOPPED)
            }
            Node::Responses { pairs, follow_ups, has_chains, .. } => {
                let first = if pairs.is_empty() {
                    String::new()
                } else {
                    pairing(pairs) + ", and otherwise "
                };
                let words = match has_chains {
                    true => format!("{first}follow up with the vertex just above the opponent's"),
                    false => format!(
                        "{first}follow up the first with the second in {}",
                        self.pairs(follow_ups)
                    ),
                };
                (Reason::FollowUp, words, STOPPED)
            }
            Node::Links { links } if links.is_empty() => {
                (Reason::Links, "the sides are joined".to_owned(), LINKED)
            }
            Node::Links { links } => {
                (Reason::Links, format!("join the sides by {}", self.links(links)), LINKED)
            }
            Node::Trees { trees } => {
                let [one, other] = trees.each_ref().map(|tree| self.list(tree, ", "));
                (Reason::Trees, format!("keep the two trees {{{one}}} and {{{other}}}"), MENDED)
            }
            Node::Cut { edges, parts } if !edges.is_empty() => {
                let words = format!(
                    "claim among {{{}}}. Without those the graph falls into {parts} parts. The opponent needs {} of \
                     them, and gets {} at most",
                    self.list(edges, ", "),
                    parts - 1,
                    edges.len().div_ceil(2),
                );
                (
                    Reason::Cut,
                    words,
                    "A spanning tree has an edge between the parts for each part but one",
                )
            }
            Node::Exits { pairs } if !pairs.is_empty() => (Reason::Pairing, pairing(pairs), PAIRED),
            _ => (
                Reason::Spent,
                "play anything".to_owned(),
                "Any play will do once no set is left that could lose the game",
            ),
        };
        Told { reason, words, why }
    }

    /// A symmetry, as cycles.
    pub(super) fn cycles(&self, symmetry: usize) -> String {
        let mut moved = self.symmetries[symmetry].clone();
        let mut words = String::new();
        while let Some(&[mut vertex, _]) = moved.first() {
            let mut cycle = Vec::new();
            while let Some(place) = moved.iter().position(|pair| pair[0] == vertex) {
                cycle.push(vertex);
                vertex = moved.remove(place)[1];
            }
            words += &format!("({})", self.list(&cycle, " "));
        }
        words
    }
}

fn figures(danger: &Danger, in_full: bool) -> String {
    let lambda = match danger.m {
        1 => format!("1/{}", u64::from(danger.b) + 1),
        m => format!("{}^(-1/{m})", u64::from(danger.b) + 1),
    };
    let thinned = " on the sets that the opponent has claims enough to complete, of which any that lack the same vertices count as one";
    let lambda = if danger.is_thinned { lambda + thinned } else { lambda };
    let bound = number(danger.bound());
    if !in_full {
        return format!(
            "with λ = {lambda}: the opponent's turn leaves the danger at most {bound} < 1"
        );
    }
    let terms = danger.sets.iter().map(|(size, count)| format!("{count}·λ^{size}"));
    format!(
        "with λ = {lambda}. The danger is {} = {}. The opponent's turn adds at most {}, which makes {bound} < 1",
        Vec::from_iter(terms).join(" + "),
        number(danger.weight(&danger.sets)),
        number(danger.rise()),
    )
}

/// Six significant digits, or as many more as it takes to show that the number is below 1.
fn number(value: f64) -> String {
    let zeros = -value.min(1.0 - value).log10().ceil() as usize;
    if value < 1e-6 {
        return format!("{value:.5e}");
    }
    let text = format!("{value:.*}", (6 + zeros).min(17));
    text.trim_end_matches('0').to_owned()
}
