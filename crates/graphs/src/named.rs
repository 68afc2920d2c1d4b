//! Graphs that are built from others, and graphs by name.

use positional_core::Error;

use crate::Graph;
use crate::graph::within_limit;

impl Graph {
    /// K_(m,n). The side of `m` comes first.
    ///
    /// # Errors
    /// If it is too large.
    pub fn complete_bipartite(m: usize, n: usize) -> Result<Graph, Error> {
        let count = within_limit("vertices", m.checked_add(n))?;
        within_limit("edges", m.checked_mul(n))?;
        Graph::new(count, (0..m).flat_map(|one| (m..count).map(move |other| [one, other])))
    }

    /// The star with so many leaves. The centre comes first.
    ///
    /// # Errors
    /// If it is too large.
    pub fn star(leaves: usize) -> Result<Graph, Error> {
        Graph::complete_bipartite(1, leaves)
    }

    /// The cube Q_d. Two vertices are joined if their numbers from 0 differ in one bit.
    ///
    /// # Errors
    /// If it is too large.
    pub fn cube(dimension: usize) -> Result<Graph, Error> {
        let count =
            u32::try_from(dimension).ok().and_then(|dimension| 2usize.checked_pow(dimension));
        let count = within_limit("vertices", count)?;
        within_limit("edges", Some(count / 2 * dimension))?;
        let edges_at = |vertex: usize| (0..dimension).map(move |bit| [vertex, vertex ^ 1 << bit]);
        Graph::new(count, (0..count).flat_map(edges_at).filter(|[one, other]| one < other))
    }

    /// The Cartesian product. The pair (u, v) is vertex u·n + v, where `other` has n vertices.
    ///
    /// ```
    /// use positional_graphs::Graph;
    ///
    /// assert_eq!(Graph::path(2)?.product(&Graph::path(13)?)?.edge_count(), 37);
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is too large.
    pub fn product(&self, other: &Graph) -> Result<Graph, Error> {
        let (rows, columns) = (self.vertex_count(), other.vertex_count());
        let count = within_limit("vertices", rows.checked_mul(columns))?;
        let edges =
            rows.checked_mul(other.edge_count()).zip(columns.checked_mul(self.edge_count()));
        within_limit("edges", edges.and_then(|(along, across)| along.checked_add(across)))?;
        let along = (0..rows)
            .flat_map(|row| other.edges().map(move |ends| ends.map(|end| row * columns + end)));
        let across = self.edges().flat_map(|ends| {
            (0..columns).map(move |column| ends.map(|end| end * columns + column))
        });
        Graph::new(count, along.chain(across))
    }

    /// The graph called `K5`, `C7`, `P6`, `K3_4`, `S5`, `Q4` or `petersen`, or a product such as `P2xP13`, in any letter
    /// case. It gives `None` if `name` has none of these forms.
    ///
    /// # Errors
    /// If a size is bad.
    pub fn by_name(name: &str) -> Result<Option<Graph>, Error> {
        let name = name.trim().to_lowercase();
        let Some(factors) = name.split(['x', '×']).map(Factor::parse).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let mut graphs = factors.into_iter().map(Factor::build);
        let first = graphs.next().transpose()?;
        first
            .map(|first| graphs.try_fold(first, |product, graph| product.product(&graph?)))
            .transpose()
    }
}

/// A name that is no product.
enum Factor {
    Sized(fn(usize) -> Result<Graph, Error>, usize),
    Bipartite(usize, usize),
    Petersen,
}

impl Factor {
    fn parse(name: &str) -> Option<Factor> {
        let size = |digits: &str| {
            let is_size = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_size.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let (letter, digits) = name.split_at_checked(1)?;
        let digits = digits.trim_start_matches('_');
        Some(match (letter, digits.split_once('_')) {
            _ if name == "petersen" => Factor::Petersen,
            ("k", Some((m, n))) => Factor::Bipartite(size(m)?, size(n)?),
            ("k", None) => Factor::Sized(Graph::complete, size(digits)?),
            ("c", None) => Factor::Sized(Graph::cycle, size(digits)?),
            ("p", None) => Factor::Sized(Graph::path, size(digits)?),
            ("s", None) => Factor::Sized(Graph::star, size(digits)?),
            ("q", None) => Factor::Sized(Graph::cube, size(digits)?),
            _ => return None,
        })
    }

    fn build(self) -> Result<Graph, Error> {
        match self {
            Factor::Sized(build, size) => build(size),
            Factor::Bipartite(m, n) => Graph::complete_bipartite(m, n),
            Factor::Petersen => Ok(Graph::petersen()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_has_its_degrees() {
        for (name, degrees) in [
            ("K2_3", vec![3, 3, 2, 2, 2]),
            ("s3", vec![3, 1, 1, 1]),
            ("Q3", vec![3; 8]),
            ("P2xP3", vec![2, 3, 2, 2, 3, 2]),
            ("C3xC4xP1", vec![4; 12]),
            ("K_4", vec![3; 4]),
        ] {
            let graph = Graph::by_name(name).unwrap().unwrap();
            assert!(
                (0..graph.vertex_count()).map(|vertex| graph.incident(vertex).len()).eq(degrees),
                "{name}"
            );
        }
        assert!(
            ["six", "P2x", "K3_", ""].iter().all(|name| Graph::by_name(name).unwrap().is_none())
        );
        assert!(
            ["Q25", "Q99999999999999999999", "P5000xP5000", "K5000_5000", "P2xC2"]
                .iter()
                .all(|name| Graph::by_name(name).is_err())
        );
    }
}
