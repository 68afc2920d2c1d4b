use crate::Window;

const CLOSED: u32 = u32::MAX;

/// The open clusters of a [`Window`], numbered from 0 in the order of their first vertices.
#[derive(Clone, Debug)]
pub struct Clusters {
    labels: Vec<u32>,
    count: usize,
}

/// Rem's union, which shortens both paths as it climbs them. No parent is above its child.
#[inline]
fn join(parents: &mut [u32], mut one: u32, mut other: u32) {
    loop {
        let (above_one, above_other) = (parents[one as usize], parents[other as usize]);
        if above_one == above_other {
            return;
        }
        let (child, parent, lower) = if above_one > above_other {
            (one, above_one, above_other)
        } else {
            (other, above_other, above_one)
        };
        parents[child as usize] = lower;
        if child == parent {
            return;
        }
        (one, other) = (parent, lower);
    }
}

impl Window {
    /// The components of the open edges, in about linear time and 4 to 8 bytes a vertex.
    pub fn clusters(&self) -> Clusters {
        // Each run of open edges along the first axis starts as one class.
        let along = self.layers.iter().position(|layer| layer.offset == 1);
        let (mut labels, mut runs) = (vec![0; self.vertex_count()], 0);
        for (at, chunk) in labels.chunks_mut(64).enumerate() {
            let mut ends = along.map_or(u64::MAX, |step| !self.layers[step].open.0[at]);
            for label in chunk {
                *label = runs;
                runs += ends as u32 & 1;
                ends >>= 1;
            }
        }
        let mut parents: Vec<u32> = (0..runs).collect();
        for (_, layer) in self.layers.iter().enumerate().filter(|&(step, _)| Some(step) != along) {
            layer.open.for_each(|from| {
                join(&mut parents, labels[from], labels[from.wrapping_add(layer.offset)])
            });
        }
        if let Some(sites) = &self.sites {
            (0..labels.len())
                .filter(|&vertex| !sites.has(vertex))
                .for_each(|vertex| parents[labels[vertex] as usize] = CLOSED);
        }
        let mut count = 0;
        for run in 0..parents.len() {
            let parent = parents[run] as usize;
            let inherited = parents.get(parent).copied().unwrap_or(CLOSED);
            parents[run] = if parent == run { count } else { inherited };
            count += u32::from(parent == run);
        }
        labels.iter_mut().for_each(|label| *label = parents[*label as usize]);
        Clusters { labels, count: count as usize }
    }
}

impl Clusters {
    /// The number of clusters. A vertex with no open edge is one, unless it is a closed site.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The cluster of a vertex, unless it is a closed site or outside the window.
    pub fn label(&self, vertex: usize) -> Option<usize> {
        self.labels.get(vertex).filter(|&&label| label != CLOSED).map(|&label| label as usize)
    }

    /// The number of vertices in each cluster.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        (0..self.labels.len())
            .filter_map(|vertex| self.label(vertex))
            .for_each(|label| sizes[label] += 1);
        sizes
    }

    /// Whether one cluster touches both ends of their `window` along `axis`.
    pub fn crosses(&self, window: &Window, axis: usize) -> bool {
        let Some(&side) = window.sides.get(axis) else { return false };
        let stride: usize = window.sides[..axis].iter().product();
        let face = |at: usize| {
            (at * stride..self.labels.len())
                .step_by(stride * side)
                .flat_map(|start| start..start + stride)
        };
        let mut is_at_start = vec![false; self.count];
        face(0).filter_map(|vertex| self.label(vertex)).for_each(|label| is_at_start[label] = true);
        face(side - 1).filter_map(|vertex| self.label(vertex)).any(|label| is_at_start[label])
    }
}
