//! Checks a joined certificate, with one part in memory at a time.

use std::collections::HashSet;
use std::path::Path;

use positional_core::file::Certificate;
use positional_core::{Error, Value};

use super::super::joined::{Entry, PART_KIND, Part, Top, VERSION, part_path};
use super::super::{Task, aims};
use super::places::{Place, Places};
use super::position::Position;
use super::{Checker, check_version};

fn rejected(reason: impl std::fmt::Display) -> Error {
    Error::Rejected(reason.to_string())
}

impl Checker<'_> {
    /// Checks that `position` has `value`.
    pub(super) fn join(
        &mut self,
        certificate: &Certificate,
        position: &mut dyn Position,
        value: Value,
    ) -> Result<(), Error> {
        check_version(certificate, "version of a joined proof", VERSION)?;
        let Top { sets, symmetries, strategies, .. } = certificate.proof()?;
        let reason = "its parts lie beside its file, so it must be read from there";
        let path = certificate
            .source()
            .ok_or_else(|| Error::invalid("certificate", certificate.kind(), reason))?;
        let aims = aims(value);
        if aims.len() != strategies.len() {
            return Err(rejected(format_args!("this value needs {} strategies", aims.len())));
        }
        for (aim, entries) in aims.into_iter().zip(strategies) {
            let mut places = Places::new(position, aim);
            if sets && !places.scene.use_sets(self.budget)? {
                return Err(rejected("it needs the live sets of a regular game"));
            }
            for images in &symmetries {
                self.budget.spend(1)?;
                if !places.scene.add_symmetry(images.clone()) {
                    return Err(rejected("a symmetry does not keep the sets and the order"));
                }
            }
            let mut proved = HashSet::new();
            for (number, entry) in (1..).zip(entries) {
                self.enter(&mut places, &entry, &mut proved, path).map_err(
                    |error| match error {
                        Error::Rejected(_) | Error::IllegalMove { .. } => {
                            let reason = if let Error::Rejected(reason) = error {
                                reason
                            } else {
                                error.to_string()
                            };
                            rejected(format_args!(
                                "in entry {number} for {}, {reason}",
                                aim.in_words()
                            ))
                        }
                        other => other,
                    },
                )?;
            }
            places.go_to(&[])?;
            if !holds(&places, &proved) {
                return Err(rejected(format_args!(
                    "no entry proves {} at the root",
                    aim.in_words()
                )));
            }
        }
        self.trust_the_board(position);
        Ok(())
    }

    fn enter(
        &mut self,
        places: &mut Places,
        entry: &Entry,
        proved: &mut HashSet<Place>,
        path: &Path,
    ) -> Result<(), Error> {
        self.budget.spend(1 + entry.moves.len() as u64)?;
        places.go_to(&entry.moves)?;
        let mover = places.scene.mover().map_err(|_| rejected("the game is over"))?;
        if let Some(number) = entry.part {
            let path = part_path(path, number);
            self.follow_part(places.scene.position, places.scene.task, &path).map_err(|error| {
                match error {
                    Error::Rejected(reason) => {
                        rejected(format_args!("in the part {path:?}, {reason}"))
                    }
                    other => other,
                }
            })?;
        } else {
            let moves = places.scene.position.moves()?;
            let mut held = 0;
            for &number in &moves {
                places.scene.play(number)?;
                held += usize::from(holds(places, proved));
                places.scene.undo();
            }
            if held == 0 || (mover != places.scene.owner() && held < moves.len()) {
                let moves = places.scene.position.describe();
                return Err(rejected(format_args!(
                    "after {moves}: a move that is needed has no earlier entry"
                )));
            }
        }
        proved.insert(places.place());
        Ok(())
    }

    fn follow_part(
        &mut self,
        position: &mut dyn Position,
        task: Task,
        path: &Path,
    ) -> Result<(), Error> {
        if !path.is_file() {
            return Err(rejected("there is no such file"));
        }
        let certificate = Certificate::read(path)?;
        if certificate.kind() != PART_KIND {
            return Err(rejected(format_args!("its kind is not {PART_KIND:?}")));
        }
        check_version(&certificate, "version of a part", super::VERSION)?;
        let Part { version, strategy } = certificate.proof()?;
        drop(certificate);
        self.version = version;
        self.follow(position, task, strategy)
    }
}

/// Whether the aim is met in the present position, or has been proved there.
fn holds(places: &Places, proved: &HashSet<Place>) -> bool {
    places.scene.mover().map_or_else(|is_met| is_met, |_| proved.contains(&places.place()))
}
