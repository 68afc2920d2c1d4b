use std::collections::HashSet;

use positional_core::internal::within_limit;
use positional_core::random::Fate;
use positional_core::{Error, Player};
use positional_lattice::{Clumps, Edge, RandomBoard};

use crate::Figure;
use crate::figure::{ACCENT, BREAKER, FAINT, INK, MAKER, Spot};

const LARGEST_RADIUS: usize = 200;
const SIDE: f64 = 640.0;
/// For groups that lie side by side.
const GROUP_COLOURS: [&str; 4] = [ACCENT, "#CC79A7", "#E69F00", "#56B4E9"];

/// A box of a two-dimensional board, with whatever is laid over it.
///
/// ```
/// use positional_core::random::Odds;
/// use positional_figures::LatticePicture;
/// use positional_lattice::{Bias, Clumps, RandomBoard, Standard};
///
/// let board = RandomBoard::new(Standard::SQUARE, Odds::keep(0.8)?, 1)?;
/// let clumps = Clumps::by_peeling(&board, Bias::new(1, 1)?, 50, Default::default())?.unwrap();
/// let figure = LatticePicture::new(&board, clumps.radius()).with_clumps(&clumps).draw()?;
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LatticePicture<'a> {
    board: &'a RandomBoard,
    radius: usize,
    clumps: Option<&'a Clumps>,
    groups: Option<(&'a str, &'a [Vec<Edge>])>,
    claims: &'a [(Edge, Player)],
}

impl<'a> LatticePicture<'a> {
    /// The box of this radius around the origin.
    pub fn new(board: &'a RandomBoard, radius: usize) -> Self {
        LatticePicture { board, radius, clumps: None, groups: None, claims: &[] }
    }

    /// Adds Breaker's clumps.
    pub fn with_clumps(self, clumps: &'a Clumps) -> Self {
        LatticePicture { clumps: Some(clumps), ..self }
    }

    /// Adds groups of edges, such as ears, under a name for the legend.
    pub fn with_groups(self, name: &'a str, groups: &'a [Vec<Edge>]) -> Self {
        LatticePicture { groups: Some((name, groups)), ..self }
    }

    /// Adds the claims of a game.
    pub fn with_claims(self, claims: &'a [(Edge, Player)]) -> Self {
        LatticePicture { claims, ..self }
    }

    /// The picture. Edges that leave the box are left out.
    ///
    /// # Errors
    /// Unless the lattice is two-dimensional and the radius at most 200.
    pub fn draw(&self) -> Result<Figure, Error> {
        if self.board.dimension() != 2 {
            return Err(Error::invalid(
                "lattice",
                self.board.lattice().name(),
                "only two dimensions can be drawn",
            ));
        }
        within_limit("the radius of a picture", self.radius, LARGEST_RADIUS)?;
        let window = self.board.around_origin(self.radius.max(1))?;
        let places: Vec<_> = (0..window.vertex_count())
            .map(|vertex| self.board.position(&window.point(vertex)))
            .collect();
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| places.iter().map(|place| place[axis]).reduce(pick).unwrap_or(0.0))
        };
        let (low, high) = (extreme(f64::min), extreme(f64::max));
        let unit = SIDE / (high[0] - low[0]).max(high[1] - low[1]);
        let spot = |point: &[i32]| -> Option<Spot> {
            let place = places[window.vertex(point)?];
            Some([30.0 + unit * (place[0] - low[0]), 50.0 + unit * (high[1] - place[1])])
        };
        let (width, stroke) = (unit * (high[0] - low[0]), (unit / 12.0).min(3.0));
        let mut figure = Figure::new(
            [width + 280.0, (unit * (high[1] - low[1])).max(160.0) + 80.0],
            &format!("Radius {} of {}", self.radius, self.board),
        );
        // A stroke covers a share of the edge, from one end.
        let draw = |figure: &mut Figure,
                    [from, to]: [&[i32]; 2],
                    [start, end]: [f64; 2],
                    colour,
                    weight: f64| {
            if let (Some(from), Some(to)) = (spot(from), spot(to)) {
                let along =
                    |share: f64| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
                figure.line(along(start), along(end), colour, weight * stroke);
            }
        };
        let ends = |edge: &Edge| edge.ends().clone();
        let mut legend = vec![(FAINT, "free edge")];
        let mut colour_of = |owner: Player| {
            let entry = [(MAKER, "Maker's edge"), (BREAKER, "Breaker's edge")][owner.index()];
            legend.extend((!legend.contains(&entry)).then_some(entry));
            entry.0
        };
        for (edge, fate) in window.edges().filter(|entry| entry.1 != Fate::Removed) {
            let ([from, to], colour) =
                (ends(&edge), if let Fate::Owned(owner) = fate { colour_of(owner) } else { FAINT });
            draw(&mut figure, [&from, &to], [0.0, 1.0], colour, 1.0);
        }
        let groups = self.groups.map_or(&[][..], |groups| groups.1);
        for (group, colour) in groups.iter().zip(colours_of(groups)) {
            group
                .iter()
                .map(ends)
                .for_each(|[from, to]| draw(&mut figure, [&from, &to], [0.0, 1.0], colour, 2.0));
        }
        for clump in self.clumps.iter().flat_map(|clumps| clumps.clumps()) {
            for end in
                clump.edges().flat_map(|edge| ends(&edge)).filter(|end| end != clump.centre())
            {
                draw(&mut figure, [clump.centre(), &end], [0.0, 0.65], ACCENT, 2.0);
            }
            spot(clump.centre())
                .into_iter()
                .for_each(|centre| figure.dot(centre, 2.0 * stroke, ACCENT));
        }
        for (edge, owner) in self.claims {
            let [from, to] = ends(edge);
            draw(
                &mut figure,
                [&from, &to],
                if *owner == Player::MAKER { [0.0, 1.0] } else { [0.3, 0.7] },
                colour_of(*owner),
                3.0,
            );
        }
        spot(&[0, 0])
            .into_iter()
            .for_each(|origin| figure.dot(origin, (3.0 * stroke).max(3.0), INK));
        legend.extend(self.clumps.map(|_| (ACCENT, "clump, from its centre")));
        legend.extend(self.groups.map(|(name, _)| (ACCENT, name)));
        legend.push((INK, "the origin"));
        figure.legend([width + 60.0, 60.0], &legend);
        Ok(figure)
    }
}

/// The colours come in turn, but a group passes over those that earlier ones have at its vertices.
fn colours_of(groups: &[Vec<Edge>]) -> Vec<&'static str> {
    let mut used = HashSet::new();
    let mut colours = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let ends = || group.iter().flat_map(Edge::ends);
        let in_turn =
            (index..).take(GROUP_COLOURS.len()).map(|at| GROUP_COLOURS[at % GROUP_COLOURS.len()]);
        let clashes = |colour: &&str| ends().filter(|&end| used.contains(&(end, *colour))).count();
        let colour = in_turn.min_by_key(clashes).unwrap_or(ACCENT);
        used.extend(ends().map(|end| (end, colour)));
        colours.push(colour);
    }
    colours
}
