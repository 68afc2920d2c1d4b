//! Writes the files of a joined certificate.

use std::path::Path;

use positional_core::file::{Certificate, Subject};
use positional_core::{Budget, Error, Game, Player, Value};

use super::super::check::places::Places;
use super::super::check::position::{Cursor, Position};
use super::super::joined::{self, Entry, PART_KIND, Part, Top};
use super::super::{Claim, Task, VERSION};
use super::{Prover, subject_of, symmetries};
use crate::Aim;
use crate::paths::Paths;

/// With more sets, to follow them would cost more than the top of a proof does.
const MOST_SETS: usize = 1 << 14;

/// Places that merge as many positions as can be checked.
pub(crate) fn places_below<'a>(
    root: &'a mut dyn Position,
    budget: &Budget,
) -> Result<Places<'a>, Error> {
    let at = root
        .positional()
        .filter(|at| at.game.network().is_none() && root.status().mover().is_some());
    let is_few = |player| {
        at.and_then(|at| at.game.listed(player)).is_some_and(|sets| sets.set_count() <= MOST_SETS)
    };
    let follows_sets = Player::BOTH.into_iter().all(is_few);
    let mut places = Places::new(root, Aim::Win(Player::One));
    if follows_sets {
        places.scene.use_sets(budget)?;
        symmetries::add_to(&mut places.scene)?;
    }
    Ok(places)
}

/// Writes parts, and keeps its table from one to the next.
pub(crate) struct PartWriter<'a>(Prover<'a>);

impl<'a> PartWriter<'a> {
    /// The search and the strategy each get the budget's memory.
    pub(crate) fn new(paths: &Paths, budget: &'a Budget) -> Self {
        PartWriter(Prover {
            paths: paths.anew(budget.limits()),
            budget,
            lemmas: Vec::new(),
            bytes: 0,
        })
    }

    /// Writes part `number` of the certificate in `path`.
    pub(crate) fn write<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        aim: Aim,
        path: &Path,
        number: u64,
    ) -> Result<(), Error> {
        let folder = joined::folder(path);
        std::fs::create_dir_all(&folder).map_err(|cause| Error::Io { path: folder, cause })?;
        let strategy = self.0.strategy(game, state, Task { aim, within: None })?;
        let part = Part { version: VERSION, strategy };
        Certificate::new(PART_KIND, Subject::Unstated, &aim.in_words(), &part)?
            .write(joined::part_path(path, number))
    }
}

/// The certificate that the position after `opening` has `value`.
pub(crate) fn top<G: Game>(
    game: &G,
    opening: &[u32],
    value: Value,
    places: &Places,
    strategies: Vec<Vec<Entry>>,
) -> Result<Certificate, Error> {
    let sets = places.scene.sets().is_some();
    let top = Top {
        version: joined::VERSION,
        sets,
        symmetries: places.scene.symmetries[1..].to_vec(),
        strategies,
    };
    let claim = Claim::new(game, opening.to_vec(), value);
    Certificate::new(joined::KIND, subject_of(&Cursor::new(game, game.start())), &claim, &top)
}
