//! The mirror colouring of a named cube, and single cells of it.

use std::fmt;

use positional_core::count::BigUint;
use positional_core::internal::excerpt;
use positional_core::{Budget, Error, Limit, Limits};
use positional_restricted::cube::{self, Cube, Kind, Mirror};
use serde::Serialize;

use super::colouring::parse;
use crate::report::{Ending, Report, UNREFEREED, by_name, or_stopped};

/// The nodes in which an inner cube's colouring is sought.
const INNER_NODES: u64 = 400_000;
/// Where the words are short, an inner cube of up to this many cells is worth a search.
const MOST_INNER_CELLS: usize = 1 << 19;
/// The play of the largest cube has a number of about 316,000 digits.
const MOST_DIGITS: usize = 1 << 19;

/// By weights, or else around a narrower cube.
pub(super) fn find(
    side: usize,
    dimension: usize,
    seed: u64,
    limits: Limits,
) -> Result<Option<Mirror>, Error> {
    let budget = Budget::start(&limits);
    if let Some(mirror) = Mirror::find(side, dimension, limits)? {
        return Ok(Some(mirror));
    }
    let inner = Cube::new(side - 1 - side % 2, dimension - 1)
        .ok()
        .filter(|inner| inner.cell_count() <= MOST_INNER_CELLS);
    let Some(inner) = inner else { return Ok(None) };
    let nodes = budget.nodes_left().min(INNER_NODES);
    match cube::find(inner, Kind::Any, seed, budget.rest().with_nodes(nodes)) {
        Err(Error::Stopped(Limit::Nodes)) if nodes == INNER_NODES => Ok(None),
        found => found?.map(|witness| Mirror::by_colouring(side, &witness)).transpose(),
    }
}

/// A cell of a cube, as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place<'a> {
    /// By its coordinates from 1, as in `2.1.3`.
    Cell(&'a str),
    /// By the move that claims it, from 1.
    Move(&'a str),
}

/// The answer of `positional colouring` with `--cell` or `--move`.
#[derive(Clone, Debug, Serialize)]
pub struct CellReport {
    cube: String,
    cell: Option<String>,
    #[serde(rename = "move")]
    number: Option<String>,
    owner: Option<&'static str>,
    unrefereed: bool,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

/// A cell of the mirror colouring of `connect-tac-toe:N^D`: its owner, and the move that claims it. The cube is not listed.
///
/// ```
/// use positional_catalog::{Place, mirrored_cell};
///
/// let report = mirrored_cell("connect-tac-toe:12^100", Place::Move("1000000000000"), 0, Default::default())?;
/// assert_eq!(report.owner(), Some("second"));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the name or the place is bad. If no mirror is found, the report has no answer.
pub fn mirrored_cell(
    name: &str,
    place: Place<'_>,
    seed: u64,
    limits: Limits,
) -> Result<CellReport, Error> {
    let (side, dimension, _) = parse(name)?;
    let (found, stopped) = or_stopped(find(side, dimension, seed, limits))?;
    let cube = format!("{side}^{dimension}");
    let blank =
        CellReport { cube, cell: None, number: None, owner: None, unrefereed: false, stopped };
    let Some(mirror) = found.flatten() else { return Ok(blank) };
    let cell = match place {
        Place::Cell(text) => {
            let coordinate = |part: &str| {
                let x = part.trim().parse().ok().filter(|x| (1..=side).contains(x));
                x.map(|x: usize| x - 1).ok_or_else(|| {
                    Error::invalid("coordinate", part, format!("write a number from 1 to {side}"))
                })
            };
            let cell = text.split('.').map(coordinate).collect::<Result<Vec<_>, _>>()?;
            if cell.len() != dimension {
                return Err(Error::invalid(
                    "cell",
                    excerpt(text),
                    format!("it needs {dimension} coordinates"),
                ));
            }
            cell
        }
        Place::Move(text) => {
            let number = Some(text.trim())
                .filter(|text| text.len() <= MOST_DIGITS)
                .and_then(|text| text.parse::<BigUint>().ok());
            let cell = number
                .filter(|number| *number > BigUint::ZERO)
                .and_then(|number| mirror.cell(&(number - 1u8)).ok());
            let reason = format!("write a number from 1 to {side}^{dimension}");
            cell.ok_or_else(|| Error::invalid("move", excerpt(text), reason))?
        }
    };
    Ok(CellReport {
        owner: Some(["first", "second"][mirror.owner(&cell)?.index()]),
        number: Some((mirror.number(&cell)? + 1u8).to_string()),
        cell: Some(Vec::from_iter(cell.iter().map(|x| (x + 1).to_string())).join(".")),
        unrefereed: true,
        ..blank
    })
}

impl CellReport {
    /// `first` or `second`.
    pub fn owner(&self) -> Option<&str> {
        self.owner
    }
}

impl Report for CellReport {
    fn ending(&self) -> Ending {
        if self.owner.is_some() { Ending::Answered } else { Ending::Stopped }
    }
}

impl fmt::Display for CellReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.cell, &self.number, self.owner, self.stopped) {
            (Some(cell), Some(number), Some(owner), _) => {
                write!(
                    f,
                    "The {owner} player claims the cell {cell} on move {number}.\n{UNREFEREED}"
                )
            }
            (.., Some(limit)) => write!(f, "Unknown: stopped by {limit}."),
            _ => write!(f, "Unknown: no mirror was found for {}.", self.cube),
        }
    }
}
