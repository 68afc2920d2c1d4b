//! A long solve that keeps the top of its proof on disk, on one machine or on many. `docs/long-solves.md` has the method.

mod campaign;
mod certify;
mod identity;
mod ledger;
mod plan;
mod record;
mod rounds;
mod searches;
mod standing;
mod tree;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use positional_core::file::{Subject, check_outputs};
use positional_core::internal::is_standard;
use positional_core::{Error, Game};

use crate::{Solution, Solver};
use campaign::with_campaign;
pub use rounds::Worked;
pub use standing::Standing;

const SLICE: u64 = 1 << 24;

type Watcher = Arc<dyn Fn(&Standing) + Send + Sync>;

/// The file in which a long solve keeps what it has proved, and how it does so.
///
/// A position that is not solved within a few seconds is split into its moves, and each result is appended to the file. So a
/// run that is killed goes on from there, and other machines can take the positions that are still open.
///
/// ```
/// use positional_core::{Limits, Outcome, PositionalGame, Rules, boards};
/// use positional_solver::{Checkpoint, Solver};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("top.jsonl");
/// let game = PositionalGame::new(boards::mnk(4, 4, 4)?, Rules::strong());
/// let checkpoint = Checkpoint::new(path, "4x4 tic-tac-toe");
/// let (solution, _) = Solver::new(&game, Limits::seconds(60)).resume(&[], &checkpoint)?;
/// assert_eq!(solution.outcome(), Some(Outcome::Draw));
///
/// // The file has the answer now.
/// let (solution, _) = Solver::new(&game, Limits::seconds(60)).resume(&[], &checkpoint)?;
/// assert_eq!((solution.outcome(), solution.nodes()), (Some(Outcome::Draw), 0));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Checkpoint {
    path: PathBuf,
    name: String,
    slice: u64,
    certificate: Option<PathBuf>,
    subject: Subject,
    watcher: Option<Watcher>,
}

impl Checkpoint {
    /// A file is refused unless it has the same `name` for its game. Its listed sets and some sample plays are compared too, but
    /// those cannot tell all games apart: so change the name whenever the rules change.
    pub fn new(path: impl Into<PathBuf>, name: &str) -> Self {
        Checkpoint {
            path: path.into(),
            name: name.to_owned(),
            slice: SLICE,
            certificate: None,
            subject: Subject::Unstated,
            watcher: None,
        }
    }

    /// Splits a position after so many nodes, and not after 2^24. It is also split after 5 seconds, or after 45 in a game that
    /// has no restriction.
    pub fn with_slice(self, nodes: u64) -> Self {
        Checkpoint { slice: nodes.clamp(1, u64::MAX >> 8), ..self }
    }

    /// Once the value is known, proves it in parts. They go into a folder whose name is `path` with `.parts` added. When all
    /// are there, the certificate that joins them is written to `path`. If [`Solver::resume`] never had to split the
    /// root, it writes one compact certificate instead.
    pub fn with_certificate(self, path: impl Into<PathBuf>) -> Self {
        Checkpoint { certificate: Some(path.into()), ..self }
    }

    /// How that certificate states a game that no file can hold.
    pub fn about(self, subject: Subject) -> Self {
        Checkpoint { subject, ..self }
    }

    /// Calls `watcher` after each slice of search.
    pub fn with_progress(self, watcher: impl Fn(&Standing) + Send + Sync + 'static) -> Self {
        Checkpoint { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// The file of its certificate, if it is to have one.
    pub fn certificate(&self) -> Option<&Path> {
        self.certificate.as_deref()
    }

    /// Where a solve keeps the guide that it trains for itself.
    fn guide_path(&self) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(".guide");
        name.into()
    }

    /// Refuses files that cannot be written without a loss.
    fn check_files(&self, inputs: &[&Path], round: Option<&Path>) -> Result<(), Error> {
        let mut outputs = vec![self.path.as_path()];
        outputs.extend(self.certificate.as_deref());
        if outputs.iter().any(|path| is_standard(path)) {
            return Err(Error::invalid(
                "output",
                "-",
                "a checkpoint and its certificate are read again, so they need files",
            ));
        }
        outputs.extend(round);
        check_outputs(inputs, &outputs)
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint")
            .field("path", &self.path)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

impl<G: Game> Solver<'_, G> {
    /// Finds the outcome or the score after `moves`. It starts from what `checkpoint` holds, and adds to that as it goes.
    ///
    /// # Errors
    /// If a move is illegal, or the game is faulty. If the file is damaged, is about another game or position, or is in use.
    pub fn resume(
        &mut self,
        moves: &[G::Move],
        checkpoint: &Checkpoint,
    ) -> Result<(Solution<G::Move>, Standing), Error> {
        checkpoint.check_files(&[], None)?;
        with_campaign(self, moves, checkpoint, |campaign| {
            let run = campaign.solve().and_then(|()| campaign.certify_here());
            campaign.conclude(run)
        })
    }

    /// Adds what the files of `replies` hold to `checkpoint`, and writes the positions that the proof now needs to `round`, for
    /// [`Solver::work`]. It searches nothing. The work is done when [`Standing::open_positions`] is 0.
    ///
    /// A reply that is missing is asked for again, and one that was added before is skipped.
    ///
    /// # Errors
    /// As for [`Solver::resume`], for each of the files.
    pub fn next_round(
        &mut self,
        moves: &[G::Move],
        checkpoint: &Checkpoint,
        replies: &[&Path],
        round: &Path,
    ) -> Result<(Solution<G::Move>, Standing), Error> {
        checkpoint.check_files(replies, Some(round))?;
        with_campaign(self, moves, checkpoint, |campaign| {
            replies.iter().try_for_each(|path| campaign.absorb(path))?;
            campaign.write_round(round)?;
            campaign.conclude(Ok(()))
        })
    }

    /// Works on part `index` of `count` of the positions in `round`, numbered from 1, until they are settled or a limit is
    /// reached. All that it finds goes into `replies`, a checkpoint of its own, which may serve for many rounds.
    ///
    /// # Errors
    /// As for [`Solver::resume`], or if the round asks for parts and `replies` names no certificate.
    pub fn work(
        &mut self,
        moves: &[G::Move],
        round: &Path,
        (index, count): (u64, u64),
        replies: &Checkpoint,
    ) -> Result<Worked, Error> {
        if !(1..=count).contains(&index) {
            return Err(Error::invalid(
                "shard",
                format!("{index}/{count}"),
                "it must be I/N, with I from 1 to N",
            ));
        }
        replies.check_files(&[round], None)?;
        with_campaign(self, moves, replies, |campaign| campaign.work(round, index, count))
    }
}
