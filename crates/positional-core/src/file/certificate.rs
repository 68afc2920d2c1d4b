//! The envelope that all kinds of certificate share.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::json_syntax::parse;
use super::{GameFile, disk, json, write_atomically};
use crate::Error;

const VERSION: u64 = 1;

/// A claim about a game, and its proof. Holding one shows nothing until it is checked, by the crate
/// that makes its [kind](Certificate::kind).
#[derive(Clone, Debug)]
pub struct Certificate {
    kind: String,
    subject: Subject,
    claim: Box<RawValue>,
    proof: Box<RawValue>,
    source: Option<PathBuf>,
}

/// How a [`Certificate`] states its game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// In full.
    File(Box<GameFile>),
    /// As a built-in game's name, with the names and values of its rule options.
    Named(String, Vec<(String, String)>),
    /// Not at all: the game holds code, or the claim itself says all that is needed.
    Unstated,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with version, kind, game, claim and proof")]
struct Envelope<Raw> {
    version: u64,
    kind: String,
    game: Option<Statement>,
    claim: Raw,
    proof: Raw,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum Statement {
    File(Box<RawValue>),
    Named { name: String, options: Vec<(String, String)> },
}

fn damaged(error: Error) -> Error {
    Error::Rejected(error.to_string())
}

impl Certificate {
    /// A certificate of this kind.
    ///
    /// # Errors
    /// If JSON cannot hold the claim or the proof.
    pub fn new(
        kind: &str,
        subject: Subject,
        claim: &impl Serialize,
        proof: &impl Serialize,
    ) -> Result<Self, Error> {
        let refusal = |error| Error::Contract(format!("a certificate must be JSON: {error}"));
        let (claim, proof) =
            (to_raw_value(claim).map_err(refusal)?, to_raw_value(proof).map_err(refusal)?);
        Ok(Certificate { kind: kind.to_owned(), subject, claim, proof, source: None })
    }

    /// The same claim and proof, about another statement of the game.
    pub fn about(self, subject: Subject) -> Self {
        Certificate { subject, ..self }
    }

    /// The kind of proof, such as `strategy`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The game.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The claim, as its kind defines it.
    ///
    /// # Errors
    /// [`Error::Rejected`] if it has another shape.
    pub fn claim<T: DeserializeOwned>(&self) -> Result<T, Error> {
        parse(self.claim.get()).map_err(|error| damaged(error.at("in the claim")))
    }

    /// The proof, as its kind defines it.
    ///
    /// # Errors
    /// [`Error::Rejected`] if it has another shape.
    pub fn proof<T: DeserializeOwned>(&self) -> Result<T, Error> {
        parse(self.proof.get()).map_err(|error| damaged(error.at("in the proof")))
    }

    /// Reads the JSON form.
    ///
    /// # Errors
    /// [`Error::Rejected`] if it is damaged or cut short, and [`Error::Invalid`] if its version is
    /// unknown to this release.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a certificate: an object with version, kind, game, claim and proof")]
        struct Header {
            version: u64,
        }
        let Header { version } = parse(text).map_err(damaged)?;
        if version != VERSION {
            let reason = format!("this release reads version {VERSION}");
            return Err(Error::invalid("certificate version", version, reason));
        }
        let Envelope { kind, game, claim, proof, .. } = parse(text).map_err(damaged)?;
        let subject = match game {
            Some(Statement::File(game)) => {
                let file = GameFile::from_json(game.get());
                Subject::File(Box::new(file.map_err(|error| damaged(error.at("in the game")))?))
            }
            Some(Statement::Named { name, options }) => Subject::Named(name, options),
            None => Subject::Unstated,
        };
        Ok(Certificate { kind, subject, claim, proof, source: None })
    }

    /// The JSON form, on one line.
    pub fn to_json(&self) -> String {
        let game = match &self.subject {
            Subject::File(file) => RawValue::from_string(file.to_json()).ok().map(Statement::File),
            Subject::Named(name, options) => {
                Some(Statement::Named { name: name.clone(), options: options.clone() })
            }
            Subject::Unstated => None,
        };
        json::print(&Envelope {
            version: VERSION,
            kind: self.kind.clone(),
            game,
            claim: &self.claim,
            proof: &self.proof,
        })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read or is larger than 256 MiB, and as for [`Certificate::from_json`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let bytes = disk::read_bytes(path.as_ref())?;
        let certificate = Self::from_json(&disk::decode_intact(&bytes).map_err(damaged)?)?;
        let source = (!disk::is_standard(path.as_ref())).then(|| path.as_ref().to_owned());
        Ok(Certificate { source, ..certificate })
    }

    /// The file that it was read from. The parts of a joined certificate lie beside that.
    pub fn source(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    /// Writes a file, atomically.
    ///
    /// # Errors
    /// If it cannot be written, or would be too large to read back.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_atomically(path.as_ref(), self.to_json().as_bytes())
    }
}
