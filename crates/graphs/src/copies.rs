//! Counts the copies of a graph in K_n, without listing them.
//!
//! A vertex of K_n is *touched* if one of its edges is taken. The others are all alike, so a copy is known
//! by where it meets the touched ones.

use std::collections::BTreeMap;

use positional_core::count::{BigUint, binomial};
use positional_core::internal::{Effort, SetCounter};
use positional_core::{Error, Play, Player, Vertex};

use crate::Graph;
use crate::subgraphs::Target;

const MOST_STEPS: usize = 1 << 27;
const MOST_TOUCHED: usize = 1 << 11;

#[derive(Debug)]
pub(crate) struct Copies {
    host: Graph,
    /// For each vertex of the pattern, the earlier ones that it is joined to. None is isolated.
    pattern: Vec<Vec<usize>>,
    degrees: Vec<usize>,
    size: usize,
    automorphisms: BigUint,
}

/// What an edge between touched vertices is to a copy.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Free,
    Owned,
    Lost,
    Needed,
}

/// n·(n − 1)·…, with `k` factors.
fn falling(n: usize, k: usize) -> BigUint {
    (0..k).map(|done| n.saturating_sub(done)).product()
}

impl Copies {
    /// `None` unless `host` is complete, and `target` is a simple graph with an edge that fits in it.
    pub(crate) fn new(host: &Graph, target: &Target) -> Option<Self> {
        let n = host.vertex_count();
        let mut pattern: Vec<Vec<usize>> = match target {
            &Target::Clique(k) if k <= n => (0..k).map(|vertex| (0..vertex).collect()).collect(),
            Target::Copy(pattern) if pattern.len() <= n => pattern.clone(),
            _ => return None,
        };
        let has_repeat = |earlier: &Vec<usize>| {
            (1..earlier.len()).any(|place| earlier[..place].contains(&earlier[place]))
        };
        if host.edge_count() != n * n.saturating_sub(1) / 2
            || pattern.iter().any(has_repeat)
            || !is_simple(host)
        {
            return None;
        }
        // Isolated vertices come last, and add nothing to a set of edges.
        pattern.truncate(1 + pattern.iter().rposition(|earlier| !earlier.is_empty())?);
        let mut degrees = Vec::from_iter(pattern.iter().map(Vec::len));
        let size = degrees.iter().sum();
        pattern.iter().flatten().for_each(|&vertex| degrees[vertex] += 1);
        let mut copies =
            Copies { host: host.clone(), pattern, degrees, size, automorphisms: 1u8.into() };
        copies.automorphisms = copies.count_automorphisms()?;
        Some(copies)
    }

    fn is_clique(&self) -> bool {
        2 * self.size == self.pattern.len() * (self.pattern.len() - 1)
    }

    /// The product, over the vertices, of each one's orbit while the earlier ones stay in place.
    fn count_automorphisms(&self) -> Option<BigUint> {
        let (count, mut effort) = (self.pattern.len(), Effort::new(MOST_STEPS, None));
        let mut order = BigUint::from(1u8);
        for vertex in 0..count {
            let mut orbit = 1usize;
            for image in vertex + 1..count {
                let mut images = Vec::from_iter(0..vertex);
                orbit +=
                    usize::from(self.is_clique() || self.extends(&mut images, image, &mut effort)?);
            }
            order *= orbit;
        }
        Some(order)
    }

    /// Whether an automorphism begins with `images` and then `image`.
    fn extends(
        &self,
        images: &mut Vec<usize>,
        image: usize,
        effort: &mut Effort<'_>,
    ) -> Option<bool> {
        effort.spend(images.len() + 1)?;
        let vertex = images.len();
        let joins = |other: usize| self.pattern[other.max(image)].contains(&other.min(image));
        if images.contains(&image)
            || self.degrees[image] != self.degrees[vertex]
            || !self.pattern[vertex].iter().all(|&earlier| joins(images[earlier]))
        {
            return Some(false);
        }
        images.push(image);
        let mut is_whole = images.len() == self.pattern.len();
        for next in 0..self.pattern.len() {
            is_whole = is_whole || self.extends(images, next, effort)?;
        }
        images.pop();
        Some(is_whole)
    }

    /// The ends of the taken edges and of `extra`, in increasing order.
    fn touched(&self, play: &Play, extra: Option<Vertex>) -> Vec<usize> {
        let mut touched =
            Vec::from_iter(play.taken().chain(extra).flat_map(|edge| self.host.ends(edge.index())));
        touched.sort_unstable();
        touched.dedup();
        touched
    }
}

fn is_simple(graph: &Graph) -> bool {
    let mut is_seen = vec![false; graph.vertex_count().pow(2)];
    graph.edges().all(|[one, other]| {
        !std::mem::replace(
            &mut is_seen[one.min(other) * graph.vertex_count() + one.max(other)],
            true,
        )
    })
}

/// Tries each way for a copy to meet the touched vertices.
struct Meetings<'a> {
    copies: &'a Copies,
    uses: Vec<Vec<Use>>,
    /// The touched vertex that each of the pattern's first vertices lies on, if any.
    images: Vec<Option<usize>>,
    /// How many ways use so many touched vertices and owned edges.
    tally: BTreeMap<(usize, usize), u64>,
    effort: Effort<'static>,
}

impl Meetings<'_> {
    /// The owned edges and the needed ones that the next vertex gains at `image`, unless it cannot lie there.
    fn gain(&self, image: usize) -> Option<[usize; 2]> {
        let mut gained = [0, 0];
        for earlier in self.copies.pattern[self.images.len()]
            .iter()
            .filter_map(|&earlier| self.images[earlier])
        {
            match self.uses[image][earlier] {
                Use::Lost => return None,
                Use::Owned => gained[0] += 1,
                Use::Needed => gained[1] += 1,
                Use::Free => {}
            }
        }
        (!self.images.contains(&Some(image))).then_some(gained)
    }

    /// A clique takes its touched vertices in increasing order, and may stop at any point.
    fn extend(&mut self, owned: usize, is_wanted: bool) -> Option<()> {
        self.effort.spend(1 + self.uses.len())?;
        let (is_clique, is_whole) =
            (self.copies.is_clique(), self.images.len() == self.copies.pattern.len());
        if is_wanted && (is_clique || is_whole) {
            *self.tally.entry((self.images.iter().flatten().count(), owned)).or_default() += 1;
        }
        if is_whole {
            return Some(());
        }
        let first =
            self.images.last().copied().flatten().filter(|_| is_clique).map_or(0, |last| last + 1);
        for image in (first..self.uses.len()).map(Some).chain((!is_clique).then_some(None)) {
            if let Some([gained, needed]) = image.map_or(Some([0, 0]), |image| self.gain(image)) {
                self.images.push(image);
                self.extend(owned + gained, is_wanted || needed > 0)?;
                self.images.pop();
            }
        }
        Some(())
    }
}

impl SetCounter for Copies {
    fn count(
        &self,
        holder: Player,
        play: &Play,
        through: Option<Vertex>,
    ) -> Result<Vec<(u32, BigUint)>, Error> {
        let too_long = || Error::TooLarge {
            what: "the work to count copies around so many taken edges".to_owned(),
            limit: MOST_STEPS as u64,
        };
        let touched = Some(self.touched(play, through))
            .filter(|touched| touched.len() <= MOST_TOUCHED)
            .ok_or_else(too_long)?;
        let mut uses = vec![vec![Use::Free; touched.len()]; touched.len()];
        for edge in play.taken().chain(through) {
            let [one, other] = self
                .host
                .ends(edge.index())
                .map(|end| touched.partition_point(|&vertex| vertex < end));
            uses[one][other] = match play.owner(edge) {
                Some(owner) if owner == holder => Use::Owned,
                _ if play.is_free(edge) => Use::Needed,
                _ => Use::Lost,
            };
            uses[other][one] = uses[one][other];
        }
        let effort = Effort::new(MOST_STEPS, None);
        let mut meetings =
            Meetings { copies: self, uses, images: Vec::new(), tally: BTreeMap::new(), effort };
        meetings.extend(0, through.is_none()).ok_or_else(too_long)?;

        let untouched = self.host.vertex_count() - touched.len();
        let mut counts = BTreeMap::<u32, BigUint>::new();
        for ((used, owned), ways) in meetings.tally {
            let choices = if self.is_clique() { binomial } else { falling };
            *counts.entry((self.size - owned) as u32).or_default() +=
                choices(untouched, self.pattern.len() - used) * ways;
        }
        if !self.is_clique() {
            counts.values_mut().for_each(|count| *count /= &self.automorphisms);
        }
        Ok(Vec::from_iter(counts))
    }

    fn incidences(&self) -> BigUint {
        falling(self.host.vertex_count(), self.pattern.len()) / &self.automorphisms * self.size
    }

    fn pair_degree(&self) -> BigUint {
        let meeting: usize = self.degrees.iter().map(|degree| degree * (degree - 1)).sum();
        let apart = 4 * (self.size * (self.size - 1) - meeting);
        let with = |placed: usize| {
            falling(
                self.host.vertex_count().saturating_sub(placed),
                self.pattern.len().saturating_sub(placed),
            )
        };
        (with(3) * meeting).max(with(4) * apart) / &self.automorphisms
    }

    fn classes(&self, play: &Play) -> Vec<(Vertex, usize)> {
        let touched = self.touched(play, None);
        // All the untouched vertices go by the last place.
        let mut places = vec![touched.len(); self.host.vertex_count()];
        touched.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
        let (mut classes, width) = (Vec::new(), touched.len() + 1);
        let mut class_of = vec![None; width * width];
        for edge in play.free() {
            let [one, other] = self.host.ends(edge.index()).map(|end| places[end]);
            let class =
                *class_of[one.min(other) * width + one.max(other)].get_or_insert_with(|| {
                    classes.push((edge, 0));
                    classes.len() - 1
                });
            classes[class].1 += 1;
        }
        classes
    }
}
