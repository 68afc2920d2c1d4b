//! Where a board's vertices lie on the page.

use positional_core::internal::{Wiring, within_limit};
use positional_core::{Board, Error, Player, Vertex};
use serde::Serialize;

use super::{graphs, grids};
use crate::figure::{Figure, Shape, Spot, distance, width_of};

const MOST_VERTICES: usize = 1 << 14;
/// The room to the left of the board, and above it for the title.
const CORNER: Spot = [24.0, 48.0];
pub(super) const DISC_RADIUS: f64 = 16.0;
pub(super) const NAME_SIZE: f64 = 12.0;

/// Where each vertex of a board is drawn, for a [`BoardPicture`](crate::BoardPicture). Boards of more
/// than 16,384 vertices are refused, and graphs of more than 1,000 that have no coordinates.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) places: Vec<Place>,
    pub(crate) names: Vec<String>,
    /// What lies under the vertices, and over them.
    pub(super) under: Figure,
    pub(super) over: Figure,
    pub(super) size: Spot,
    /// Lines for the legend.
    pub(super) notes: Vec<(&'static str, &'static str)>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Place {
    pub(super) centre: Spot,
    /// That of a stone.
    pub(super) radius: f64,
    /// Of a vertex that is an edge of a graph.
    pub(super) ends: Option<[Spot; 2]>,
    #[serde(skip)]
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// With the distance from its centre to a side.
    Square(f64),
    /// With that to a corner.
    Hexagon(f64),
    Disc,
    Edge,
}

impl Place {
    pub(super) fn disc(centre: Spot) -> Self {
        Place { centre, radius: DISC_RADIUS, ends: None, form: Form::Disc }
    }

    /// How far it reaches from its centre, with its name.
    fn reach(&self, name: &str) -> Spot {
        match self.form {
            Form::Square(reach) | Form::Hexagon(reach) => [reach; 2],
            Form::Disc => {
                [(width_of(name, NAME_SIZE) / 2.0).max(self.radius), self.radius + 1.5 * NAME_SIZE]
            }
            Form::Edge => [self.radius; 2],
        }
    }
}

pub(super) fn names_of(board: &impl Board) -> Result<Vec<String>, Error> {
    let count = within_size(board.vertex_count())?;
    Ok((0..count).map(|vertex| board.vertex_name(Vertex::new(vertex))).collect())
}

pub(super) fn within_size(vertex_count: usize) -> Result<usize, Error> {
    within_limit("the number of cells in a figure", vertex_count, MOST_VERTICES)
}

impl Layout {
    /// A layout for any board. It is a grid or a cube if the board is one, or has names like `b3` or `2.1.3`;
    /// a graph if the names are edges like `u-v`; and otherwise shows each winning set joined to its vertices.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn of(board: &impl Board) -> Result<Self, Error> {
        let names = names_of(board)?;
        let sets = board.listed(Player::One);
        if let Some(Wiring::Vertices { edges, sides }) =
            board.network().map(|network| network.wiring())
        {
            let edges = Vec::from_iter(edges.iter().map(|ends| ends.map(|end| end as usize)));
            return graphs::on_vertices(names, &edges, sides[0]);
        }
        let on_grid = sets.and_then(|sets| sets.grid()).map(|grid| {
            Vec::from_iter(
                (0..names.len()).map(|cell| grid.coordinates(Vertex::new(cell)).collect()),
            )
        });
        if let Some(coordinates) = on_grid.or_else(|| grids::coordinates_in(&names)) {
            return Ok(grids::layout(names, &coordinates));
        }
        match graphs::edges_in(&names) {
            Some((nodes, edges)) => graphs::on_edges(names, &nodes, &edges),
            None => graphs::of_sets(names, [sets, board.listed(Player::Two)]),
        }
    }

    /// The vertices as discs at your own coordinates, with y upwards. They are scaled so that no two overlap.
    ///
    /// # Errors
    /// Unless each vertex has a finite point of its own, or if the board is too large.
    pub fn at(board: &impl Board, points: &[[f64; 2]]) -> Result<Self, Error> {
        let names = names_of(board)?;
        if points.len() != names.len() {
            let reason = format!("the board has {} vertices", names.len());
            return Err(Error::invalid("number of points", points.len(), reason));
        }
        let mut nearest = f64::INFINITY;
        for (place, &point) in points.iter().enumerate() {
            let gap = points[..place]
                .iter()
                .map(|&other| distance(point, other))
                .fold(f64::INFINITY, f64::min);
            if gap == 0.0 || !point.iter().all(|coordinate| coordinate.is_finite()) {
                return Err(Error::invalid(
                    "point",
                    &names[place],
                    "it must be finite, and apart from the others",
                ));
            }
            nearest = nearest.min(gap);
        }
        let unit = graphs::room_for(&names) / nearest;
        let places = points.iter().map(|&[x, y]| Place::disc([unit * x, -unit * y])).collect();
        Ok(Layout::new(places, names, Figure::default(), Figure::default()))
    }

    /// Moves everything to the page's corner.
    pub(super) fn new(
        mut places: Vec<Place>,
        names: Vec<String>,
        mut under: Figure,
        mut over: Figure,
    ) -> Self {
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        let mut include = |spot: Spot, reach: Spot| {
            low = [0, 1].map(|axis| low[axis].min(spot[axis] - reach[axis]));
            high = [0, 1].map(|axis| high[axis].max(spot[axis] + reach[axis]));
        };
        places
            .iter()
            .zip(&names)
            .for_each(|(place, name)| include(place.centre, place.reach(name)));
        for shape in under.shapes.iter_mut().chain(&mut over.shapes) {
            let reach = match shape {
                Shape::Text { text, size, .. } => [width_of(text, *size) / 2.0, *size],
                _ => [4.0; 2],
            };
            shape.spots().into_iter().for_each(|spot| include(*spot, reach));
        }
        let shapes = under.shapes.iter_mut().chain(&mut over.shapes).flat_map(Shape::spots);
        let own = places
            .iter_mut()
            .flat_map(|place| place.ends.iter_mut().flatten().chain([&mut place.centre]));
        for spot in shapes.chain(own) {
            *spot = [0, 1].map(|axis| spot[axis] - low[axis] + CORNER[axis]);
        }
        let size = [0, 1].map(|axis| (high[axis] - low[axis]).max(0.0) + CORNER[axis] + CORNER[0]);
        Layout { places, names, under, over, size, notes: Vec::new() }
    }
}
