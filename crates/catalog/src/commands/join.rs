//! The command `join`.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use positional_core::internal::{Settings, Stored};
use positional_core::{Error, Limits, Notation, Outcome, Player, Value, quoted};
use positional_solver::Split;
use serde::Serialize;

use super::replies::{self, FORMAT, QUERY, Reply};
use super::split::lines;
use crate::game::{Kind, NamedGame, each_game};
use crate::report::{Ending, Report, score_of, winner_name};

/// The value of each line. Its distance is counted from the start of the game, as replies count it.
type Values = HashMap<String, Value>;

impl NamedGame {
    /// The value after `moves`, from the files that [`Batch::recorded`](crate::Batch::recorded) wrote for the subproblems of
    /// [`NamedGame::split`]. It needs only those replies that decide it.
    ///
    /// # Errors
    /// If a file is damaged or about another game or opening, or two files disagree.
    pub fn join(
        &self,
        moves: &str,
        depth: usize,
        files: &[impl AsRef<Path>],
    ) -> Result<JoinReport, Error> {
        self.join_within(
            moves,
            depth,
            &Vec::from_iter(files.iter().map(AsRef::as_ref)),
            &Limits::default(),
        )
    }

    /// As [`NamedGame::join`], with `limits` on finding the subproblems again.
    ///
    /// # Errors
    /// As for [`NamedGame::join`], or [`Error::Stopped`] at a limit.
    pub fn join_within(
        &self,
        moves: &str,
        depth: usize,
        files: &[&Path],
        limits: &Limits,
    ) -> Result<JoinReport, Error> {
        self.check_outputs(files, &[])?;
        let mut values = Values::new();
        for path in files {
            FORMAT.read(path, |mut stored: Stored<Settings, Reply>| {
                stored.settings.remove(QUERY);
                replies::check(&stored.settings, &replies::settings(self, moves))?;
                for (line, reply) in stored.records {
                    self.add(reply, &mut values)
                        .map_err(|error| error.at(format!("line {line}")))?;
                }
                Ok(())
            })?;
        }
        each_game!(self, |game| self.joined(
            game,
            &Split::within(game, &game.position(moves)?, depth, limits)?,
            &values
        ))
    }

    fn scorer(&self) -> Player {
        if let Kind::Positional(game) = &self.kind { game.rules().scorer() } else { Player::One }
    }

    fn add(&self, reply: Reply, values: &mut Values) -> Result<(), Error> {
        let value = match (reply.score_bounds, &*reply.winner) {
            (Some([score, _]), _) => Value::scored(score_of(self.scorer(), score)),
            (None, "draw") => Outcome::Draw.into(),
            (None, name) => Value::new(Outcome::Win(self.parse_player(name)?), reply.plies),
        };
        let earlier = values.entry(reply.moves.clone()).or_insert(value);
        let lengths = earlier.distance().zip(value.distance());
        let lengths_differ = lengths.is_some_and(|(one, other)| one != other);
        if earlier.outcome() != value.outcome()
            || earlier.score() != value.score()
            || lengths_differ
        {
            let reason = "another reply gives it another winner, score or length";
            return Err(Error::invalid("reply", reply.moves, reason));
        }
        if value.distance().is_some() {
            *earlier = value;
        }
        Ok(())
    }

    fn joined<G: Notation>(
        &self,
        game: &G,
        split: &Split<G::Move>,
        values: &Values,
    ) -> Result<JoinReport, Error> {
        let mut known = Vec::new();
        for (line, path) in lines(game, split).iter().zip(split.subproblems()) {
            // Joining adds the moves of the path, which the reply has counted already.
            known.push(values.get(line).map(|&value| match value.distance() {
                Some(plies) => Value::new(value.outcome(), plies.checked_sub(path.len())),
                None => value,
            }));
        }
        let missing = known.iter().filter(|value| value.is_none()).count();
        let joined = split.join(known);
        let value = joined.value();
        Ok(JoinReport {
            winner: winner_name(value.map(Value::outcome), self.player_names()),
            plies: value.and_then(Value::distance),
            score: value.and_then(Value::score).map(|payoff| score_of(self.scorer(), payoff)),
            best_move: joined.best_move().map(|choice| game.move_name(choice)),
            missing,
            is_decided: value.is_some(),
        })
    }
}

/// The answer of `positional join`.
#[derive(Clone, Debug, Serialize)]
pub struct JoinReport {
    winner: &'static str,
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    best_move: Option<String>,
    missing: usize,
    #[serde(skip)]
    is_decided: bool,
}

impl JoinReport {
    /// The winner's name, `draw` or `unknown`.
    pub fn winner(&self) -> &str {
        self.winner
    }

    /// The ply on which the fastest win ends, if the replies say.
    pub fn plies(&self) -> Option<usize> {
        self.plies
    }
}

impl Report for JoinReport {
    fn ending(&self) -> Ending {
        if self.is_decided { Ending::Answered } else { Ending::Stopped }
    }
}

impl fmt::Display for JoinReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Winner: {}.", self.winner)?;
        self.score.iter().try_for_each(|score| write!(f, " The score is {score}."))?;
        self.plies.iter().try_for_each(|plies| write!(f, " The game ends on ply {plies}."))?;
        self.best_move.iter().try_for_each(|name| write!(f, " Best move: {}.", quoted(name)))?;
        write!(f, " Subproblems without a reply: {}.", self.missing)
    }
}
