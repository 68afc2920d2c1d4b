//! Boards of square cells, in any dimension.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Form, Layout, NAME_SIZE, Place};
use crate::figure::{Figure, width_of};

const SIDE: f64 = 46.0;
/// Names are taken for coordinates only if they fill at least one cell in so many of their box.
const SPARSEST: usize = 4;

/// The planes of the first two axes, with row 1 at the bottom. The third axis runs across, and the others up.
pub(super) fn layout(names: Vec<String>, coordinates: &[Vec<usize>]) -> Layout {
    let side = names.iter().map(|name| width_of(name, NAME_SIZE) + 8.0).fold(SIDE, f64::max);
    let along = |cell: &[usize], axis: usize| cell.get(axis).copied().unwrap_or(0) as f64;
    let [width, height] = [0, 1]
        .map(|axis| coordinates.iter().map(|cell| along(cell, axis)).fold(0.0, f64::max) + 1.6);
    let layer_of = |cell: &Vec<usize>| Vec::from_iter(cell.iter().skip(3).rev().copied());
    let layers = BTreeMap::from_iter(
        BTreeSet::from_iter(coordinates.iter().map(layer_of)).into_iter().zip(0..),
    );
    let place = |cell: &Vec<usize>| {
        let across = along(cell, 0) + width * along(cell, 2);
        let up = along(cell, 1) + height * f64::from(layers[&layer_of(cell)]);
        Place {
            centre: [side * across, -side * up],
            radius: 0.38 * SIDE,
            ends: None,
            form: Form::Square(side / 2.0),
        }
    };
    Layout::new(
        coordinates.iter().map(place).collect(),
        names,
        Figure::default(),
        Figure::default(),
    )
}

/// The coordinates that names such as `b3`, `2.1.3` or `(0, 4)` spell, from 0.
pub(super) fn coordinates_in(names: &[String]) -> Option<Vec<Vec<usize>>> {
    let mut cells = names.iter().map(|name| spelt_in(name)).collect::<Option<Vec<_>>>()?;
    let dimension = cells.first()?.len();
    if dimension < 2
        || cells.iter().any(|cell| cell.len() != dimension)
        || BTreeSet::from_iter(&cells).len() < cells.len()
    {
        return None;
    }
    let mut volume = 1usize;
    for axis in 0..dimension {
        let least = cells.iter().map(|cell| cell[axis]).min()?;
        cells.iter_mut().for_each(|cell| cell[axis] -= least);
        let last =
            cells.iter().map(|cell| cell[axis]).max().filter(|&last| last > 0 || axis > 1)?;
        volume = volume.checked_mul(last.checked_add(1)?)?;
    }
    (volume <= SPARSEST * cells.len()).then_some(cells)
}

fn spelt_in(name: &str) -> Option<Vec<usize>> {
    if let [letter @ (b'a'..=b'z' | b'A'..=b'Z'), ..] = name.as_bytes() {
        return Some(vec![usize::from(letter.to_ascii_lowercase()), name[1..].parse().ok()?]);
    }
    name.trim_matches(['(', ')'])
        .split(['.', ',', '_'])
        .map(|part| part.trim().parse().ok())
        .collect()
}
