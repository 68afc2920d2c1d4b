//! The certificate of a lower bound, and its checker.

use positional_core::file::{Certificate, Subject};
use positional_core::{Budget, Error, Limits};
use serde::{Deserialize, Serialize};

use super::{Grounds, LowerBound};
use crate::cube::mirror::wraps;
use crate::cube::weights::is_prime;
use crate::cube::{Colouring, Cube, GoodWeights, Kind, Witness};

/// The [`Certificate::kind`] that [`check_bound`] takes.
#[doc(hidden)]
pub const BOUND_KIND: &str = "hales-jewett";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    side: u16,
    lower_bound: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
enum Proof {
    Weights { word: String, weights: Vec<u64> },
    Berlekamp { prime: u16 },
    LocalLemma { weights: u16 },
    InnerCube { side: usize, dimension: usize, colours: String },
    Plays(Vec<Vec<usize>>),
}

impl LowerBound {
    /// The bound as a file that [`check_bound`] accepts.
    ///
    /// # Errors
    /// As for [`Certificate::new`].
    pub fn certificate(&self) -> Result<Certificate, Error> {
        let proof = match &self.grounds {
            Grounds::Weights(weights) => {
                let word = (0..weights.length())
                    .map(|place| if weights.letter(place) { '1' } else { '0' });
                Proof::Weights { word: word.collect(), weights: weights.weights().to_vec() }
            }
            &Grounds::Berlekamp(prime) => Proof::Berlekamp { prime },
            &Grounds::LocalLemma(weights) => Proof::LocalLemma { weights },
            Grounds::Inner(inner) => {
                let Cube { side, dimension, .. } = inner.colouring().cube();
                Proof::InnerCube { side, dimension, colours: inner.colouring().to_string() }
            }
            Grounds::Plays(plays) => {
                Proof::Plays(plays.iter().filter_map(Witness::play).map(<[_]>::to_vec).collect())
            }
        };
        let claim = Claim { side: self.side as u16, lower_bound: self.value().to_string() };
        Certificate::new(BOUND_KIND, Subject::Unstated, &claim, &proof)
    }
}

/// The bound in a certificate. It looks at every progression of a listed word, and never at the cubes that the word colours.
///
/// # Errors
/// [`Error::Rejected`] if the certificate is damaged or false, and [`Error::Stopped`] at a limit.
pub fn check_bound(certificate: &Certificate, limits: Limits) -> Result<LowerBound, Error> {
    if certificate.kind() != BOUND_KIND || !matches!(certificate.subject(), Subject::Unstated) {
        return Err(Error::Rejected(format!("its kind must be {BOUND_KIND}, and its game null")));
    }
    let Claim { side, lower_bound } = certificate.claim()?;
    if side < 2 {
        return Err(Error::Rejected("its side is below 2".to_owned()));
    }
    let grounds =
        grounds_of(side.into(), certificate.proof()?, limits).map_err(|error| match error {
            Error::Stopped(_) | Error::Rejected(_) => error,
            _ => Error::Rejected(error.at("in the proof").to_string()),
        })?;
    let bound = LowerBound::new(side.into(), grounds);
    if bound.value().to_string() != lower_bound {
        return Err(Error::Rejected(format!(
            "its proof gives the bound {}, and not the one that it claims",
            bound.value()
        )));
    }
    Ok(bound)
}

fn grounds_of(side: usize, proof: Proof, limits: Limits) -> Result<Grounds, Error> {
    let budget = Budget::start(&limits);
    match proof {
        Proof::Weights { word, weights } => {
            if let Some(letter) = word.chars().find(|letter| !matches!(letter, '0' | '1')) {
                return Err(Error::invalid("letter", letter, "write 0 or 1"));
            }
            let word = Vec::from_iter(word.chars().map(|letter| letter == '1'));
            GoodWeights::new(&word, &weights, limits).map(Grounds::Weights)
        }
        Proof::Berlekamp { prime } if is_prime(prime.into()) => Ok(Grounds::Berlekamp(prime)),
        Proof::Berlekamp { prime } => Err(Error::Rejected(format!("{prime} is no prime"))),
        Proof::LocalLemma { weights: 0 } => {
            Err(Error::Rejected("the local lemma needs a weight".to_owned()))
        }
        Proof::LocalLemma { weights } => Ok(Grounds::LocalLemma(weights)),
        Proof::InnerCube { side: inner_side, dimension, colours } => {
            let cube = Cube::new(inner_side, dimension)?;
            if !wraps(side, inner_side) {
                return Err(Error::Rejected(
                    "the inner side must be n − 2, or n − 1 if n is even".to_owned(),
                ));
            }
            Witness::built(Kind::Any, Colouring::parse(cube, &colours)?, None, &budget)
                .map(Grounds::Inner)
        }
        Proof::Plays(plays) => {
            let replayed = |(play, dimension): (Vec<usize>, usize)| {
                let colouring = Colouring::after(Cube::new(side, dimension)?, &play)?;
                Witness::built(Kind::Reachable, colouring, Some(play), &budget)
            };
            plays.into_iter().zip(1..).map(replayed).collect::<Result<_, _>>().map(Grounds::Plays)
        }
    }
}
