//! The command `hales-jewett`.

use std::fmt;
use std::path::{Path, PathBuf};

use positional_core::{Error, Limit, Limits};
use positional_restricted::cube::LowerBound;
use serde::Serialize;

use crate::report::{Ending, Report, UNREFEREED, by_name};

/// The answer of `positional hales-jewett`.
#[derive(Clone, Debug, Serialize)]
pub struct HalesJewettReport {
    n: u16,
    lower_bound: String,
    exact: bool,
    method: &'static str,
    unrefereed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    word_length: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prime: Option<u16>,
    berlekamp_bound: Option<String>,
    local_lemma_bound: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
    #[serde(skip)]
    bound: LowerBound,
}

/// The best lower bound on HJ_C2T(`n`) that [`LowerBound::find`] gets with this `effort`.
///
/// ```
/// let report = positional_catalog::hales_jewett(9, 1, Default::default())?;
/// assert_eq!(report.bound().value(), 84u8.into());
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If n < 2. A limit is no error: the report then has the best bound so far.
pub fn hales_jewett(n: u16, effort: u32, limits: Limits) -> Result<HalesJewettReport, Error> {
    let bound = LowerBound::find(n, effort, limits)?;
    let value_of = |bound: Option<LowerBound>| bound.map(|bound| bound.value().to_string());
    Ok(HalesJewettReport {
        n,
        lower_bound: bound.value().to_string(),
        exact: bound.is_exact(),
        method: bound.method(),
        unrefereed: bound.is_ours(),
        word_length: bound.weights().map(|weights| weights.length()),
        weights: bound.weights().map(|weights| weights.weights().to_vec()),
        prime: bound.prime(),
        berlekamp_bound: value_of(LowerBound::berlekamp(n)),
        local_lemma_bound: value_of(LowerBound::local_lemma(n)),
        certificate: None,
        stopped: bound.stopped(),
        bound,
    })
}

impl HalesJewettReport {
    /// The bound, with its grounds.
    pub fn bound(&self) -> &LowerBound {
        &self.bound
    }

    /// Writes the bound's certificate, for [`check`](crate::check()).
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write_certificate(&mut self, path: &Path) -> Result<(), Error> {
        self.bound.certificate()?.write(path)?;
        self.certificate = Some(path.to_owned());
        Ok(())
    }
}

impl Report for HalesJewettReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for HalesJewettReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = if self.exact { '=' } else { '≥' };
        write!(f, "HJ_C2T({}) {relation} {}, by {}.", self.n, self.lower_bound, self.bound)?;
        if self.unrefereed {
            write!(f, "\n{UNREFEREED}")?;
        }
        if let Some(limit) = self.stopped {
            write!(f, "\nThe search for a better bound was stopped by {limit}.")?;
        }
        self.certificate.iter().try_for_each(|path| write!(f, "\nCertificate: {path:?}"))
    }
}
