//! The command `colouring`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use positional_core::file::Certificate;
use positional_core::internal::choose;
use positional_core::{Budget, Error, Grid, Limit, Limits};
use positional_figures::{Figure, cube_layers};
use positional_restricted::cube::{self, Cube, Kind, LowerBound, Witness};
use serde::{Serialize, Serializer};

use super::mirror;
use crate::grammar::arguments::Arguments;
use crate::report::{Ending, Report, UNREFEREED, by_name, or_stopped};

/// A play of more moves is left out of the text, though not of the JSON.
const MOST_MOVES_SHOWN: usize = 4096;

/// How to look for a colouring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ColouringMethod {
    /// See [`cube::layered`].
    Layers,
    /// See [`cube::find`].
    Sat,
    /// See [`cube::Mirror`].
    Mirror,
}

impl FromStr for ColouringMethod {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose(
            "method",
            text,
            &[("layers", Self::Layers), ("sat", Self::Sat), ("mirror", Self::Mirror)],
        )
    }
}

/// The answer of `positional colouring`.
#[derive(Clone, Debug, Serialize)]
pub struct ColouringReport {
    cube: String,
    kind: Kind,
    method: ColouringMethod,
    exists: Option<bool>,
    colours: Option<String>,
    #[serde(rename = "play", serialize_with = "as_play")]
    witness: Option<Witness>,
    /// For a cube that is too large to list, the bound that covers it.
    #[serde(skip)]
    bound: Option<LowerBound>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unrefereed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

/// Looks for a colouring with no monochrome line of `connect-tac-toe:N^D` or `tic-tac-toe:N^D`.
///
/// By default it is of the `kind` that is a draw in that game, and the `method` is the layers and
/// then SAT. The mirror also takes cubes that are too large to list.
///
/// ```
/// let report = positional_catalog::colouring("connect-tac-toe:4^3", None, None, 0, Default::default())?;
/// assert_eq!(report.exists(), Some(true));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the name is bad or the cube too large. A limit is no error: the report then has no answer.
pub fn colouring(
    name: &str,
    kind: Option<Kind>,
    method: Option<ColouringMethod>,
    seed: u64,
    limits: Limits,
) -> Result<ColouringReport, Error> {
    let (side, dimension, draw) = parse(name)?;
    let kind = kind.unwrap_or(draw);
    if method == Some(ColouringMethod::Mirror) {
        return mirrored(side, dimension, kind, seed, limits);
    }
    let cube = Cube::new(side, dimension.min(Grid::MAX_DIMENSION + 1))?;
    let mut used = ColouringMethod::Layers;
    let budget = Budget::start(&limits);
    let mut result = Ok(None);
    if method != Some(ColouringMethod::Sat) {
        result = cube::layered(cube, limits.clone());
    }
    if method != Some(ColouringMethod::Layers) && matches!(result, Ok(None)) {
        let limits = if method.is_some() { limits } else { budget.rest() };
        result = cube::find(cube, kind, seed, limits);
        used = ColouringMethod::Sat;
    }
    let (found, stopped) = or_stopped(result)?;
    let exists = found.as_ref().map(Option::is_some);
    // Only SAT can refute.
    let exists = exists.filter(|&exists| exists || used == ColouringMethod::Sat);
    let is_free_and_decisive = exists == Some(false) && draw == Kind::Halving && kind <= draw;
    let witness = found.flatten();
    Ok(ColouringReport {
        cube: cube.to_string(),
        kind,
        method: used,
        exists,
        colours: witness.as_ref().map(|witness| witness.colouring().to_string()),
        winner: is_free_and_decisive.then_some("first"),
        certificate: None,
        stopped,
        witness,
        bound: None,
        unrefereed: false,
    })
}

fn mirrored(
    side: usize,
    dimension: usize,
    kind: Kind,
    seed: u64,
    limits: Limits,
) -> Result<ColouringReport, Error> {
    let budget = Budget::start(&limits);
    let (found, mut stopped) = or_stopped(mirror::find(side, dimension, seed, limits))?;
    let (mut witness, mut bound) = (None, None);
    match found.flatten() {
        Some(mirror) if Cube::new(side, dimension).is_ok() => {
            (witness, stopped) = or_stopped(mirror.witness(budget.rest()))?
        }
        mirror => bound = mirror.map(|mirror| mirror.lower_bound()),
    }
    Ok(ColouringReport {
        cube: format!("{side}^{dimension}"),
        kind,
        method: ColouringMethod::Mirror,
        exists: (witness.is_some() || bound.is_some()).then_some(true),
        colours: witness.as_ref().map(|witness| witness.colouring().to_string()),
        winner: None,
        certificate: None,
        stopped,
        witness,
        unrefereed: bound.is_some(),
        bound,
    })
}

/// The cube's side and dimension, and the kind of colouring that is a draw in the game.
pub(super) fn parse(name: &str) -> Result<(usize, usize, Kind), Error> {
    let lowered = name.to_lowercase();
    let (draw, size) = match lowered.split_once(':').map(|(family, size)| (family.trim(), size)) {
        Some(("connect-tac-toe", size)) => (Kind::Reachable, size),
        Some(("tic-tac-toe", size)) => (Kind::Halving, size),
        _ => {
            let reason = "colourings are of connect-tac-toe:N^D or tic-tac-toe:N^D";
            return Err(Error::invalid("game", name, reason));
        }
    };
    let (side, dimension) = Arguments::parse(size, &[])?.any_cube()?;
    Ok((side, dimension, draw))
}

impl ColouringReport {
    /// Whether there is such a colouring, unless none was found and that proves nothing.
    pub fn exists(&self) -> Option<bool> {
        self.exists
    }

    /// The colouring that was found.
    pub fn witness(&self) -> Option<&Witness> {
        self.witness.as_ref()
    }

    /// The colouring that was found, layer by layer.
    ///
    /// # Errors
    /// If it is too large to draw.
    pub fn figure(&self) -> Result<Option<Figure>, Error> {
        if self.bound.is_some() {
            return Err(Error::invalid("cube", &self.cube, "it is too large to draw"));
        }
        self.witness.as_ref().map(|witness| cube_layers(witness.colouring())).transpose()
    }

    /// Writes the witness, or the bound that covers a cube too large to list, for [`check`](crate::check()).
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write_certificate(&mut self, path: &Path) -> Result<(), Error> {
        let listed = self.witness.as_ref().map(Witness::certificate);
        if let Some(certificate) =
            listed.or_else(|| self.bound.as_ref().map(LowerBound::certificate))
        {
            certificate?.write(path)?;
            self.certificate = Some(path.to_owned());
        }
        Ok(())
    }
}

/// What a colouring's certificate proves.
pub(crate) fn checked(certificate: &Certificate, limits: Limits) -> Result<String, Error> {
    let witness = cube::check(certificate, limits)?;
    let (cube, kind) = (witness.colouring().cube(), witness.kind());
    Ok(format!("{cube} has a {}", described(kind)))
}

/// The names of the play's moves. They come one at a time, as there can be millions.
fn move_names(witness: &Option<Witness>) -> Option<impl ExactSizeIterator<Item = String>> {
    let witness = witness.as_ref()?;
    Some(witness.play()?.iter().map(|&column| witness.colouring().cube().column_name(column)))
}

fn as_play<S: Serializer>(witness: &Option<Witness>, serializer: S) -> Result<S::Ok, S::Error> {
    match move_names(witness) {
        Some(names) => serializer.collect_seq(names),
        None => serializer.serialize_none(),
    }
}

fn described(kind: Kind) -> &'static str {
    match kind {
        Kind::Halving => "proper halving colouring",
        Kind::Reachable => "proper colouring that is reachable under gravity",
        _ => "proper colouring",
    }
}

impl Report for ColouringReport {
    fn ending(&self) -> Ending {
        if self.exists.is_some() { Ending::Answered } else { Ending::Stopped }
    }
}

impl fmt::Display for ColouringReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cube, what) = (&self.cube, described(self.kind));
        if let Some(picture) = self.witness.as_ref().and_then(|x| x.colouring().picture()) {
            writeln!(f, "{picture}")?;
        }
        match (self.exists, self.stopped) {
            (Some(true), _) => write!(f, "{cube} has a {what}."),
            (Some(false), _) => write!(f, "{cube} has no {what}."),
            (None, Some(limit)) => write!(f, "Not found: stopped by {limit}."),
            (None, None) if self.method == ColouringMethod::Mirror => {
                write!(f, "Not found: no weights or inner cube serve {cube}. That proves nothing.")
            }
            (None, None) => write!(f, "Not found: the layers fail on {cube}. Try --method sat."),
        }?;
        if let Some(bound) = &self.bound {
            write!(
                f,
                "\nIt is made by {bound}, and is too large to list: ask for a --cell or a --move.\n{UNREFEREED}"
            )?;
        }
        if self.winner.is_some() {
            f.write_str("\nBy strategy stealing, the first player wins.")?;
        }
        match move_names(&self.witness) {
            Some(play) if play.len() <= MOST_MOVES_SHOWN => {
                write!(f, "\nPlay: {}", play.collect::<Vec<_>>().join(" "))
            }
            Some(play) => write!(f, "\nIts play has {} moves, which --json lists.", play.len()),
            None => Ok(()),
        }?;
        self.certificate.iter().try_for_each(|path| write!(f, "\nCertificate: {path:?}"))
    }
}
