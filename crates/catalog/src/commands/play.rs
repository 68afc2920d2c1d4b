//! The command `play`: a game between a person and the machine, in text.

use std::time::Duration;

use positional_core::internal::split_names;
use positional_core::random::Words;
use positional_core::{
    Budget, Error, Game, Goal, Limit, Limits, Notation, Player, Strategy, quoted,
};

use super::solve::NamedSolver;
use crate::game::strategy::{NamedStrategy, Played};
use crate::game::{NamedGame, each_game};
use crate::report::{move_list, printable};

const HELP: &str = "Type a move, or: moves, hint, undo, help, quit.";
const LISTED_MOVES: usize = 200;

/// A game in which a person plays one side against a strategy. It answers each line that they type.
///
/// ```
/// use positional_catalog::{NamedGame, NamedStrategy, RuleOptions, Session};
///
/// let game = NamedGame::new("mnk:3x3,k=3", &RuleOptions::new())?;
/// let mut session = Session::new(&game, "", None, NamedStrategy::Solver, Default::default())?;
/// assert!(session.respond("a1")?.contains("second plays b2"));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Session<'g> {
    game: &'g NamedGame,
    solver: NamedSolver<'g>,
    opponent: NamedStrategy,
    limits: Limits,
    person: Player,
    moves: String,
    /// How long `moves` was before each of the person's.
    marks: Vec<usize>,
    has_quit: bool,
}

impl<'g> Session<'g> {
    /// The game after `moves`. The person plays the side of this name, or else the one to move. The
    /// limits apply to each search; if one stops the solver, it plays its best [guess](positional_solver::guess), and says so.
    ///
    /// # Errors
    /// If a move or the side is bad.
    pub fn new(
        game: &'g NamedGame,
        moves: &str,
        side: Option<&str>,
        opponent: NamedStrategy,
        limits: Limits,
    ) -> Result<Self, Error> {
        let mover = View::of(game, moves)?.mover.unwrap_or(Player::One);
        let person = side.map_or(Ok(mover), |name| game.parse_player(name))?;
        Ok(Session {
            game,
            solver: game.solver(limits.clone()),
            opponent,
            limits,
            person,
            moves: moves.to_owned(),
            marks: Vec::new(),
            has_quit: false,
        })
    }

    /// The first words, with the machine's moves if it begins.
    ///
    /// # Errors
    /// If the strategy does not apply to the game, or its search is cancelled.
    pub fn open(&mut self) -> Result<String, Error> {
        let position = self.advance()?;
        Ok(format!("You play {}. {HELP}\n{position}", self.name_of(self.person)))
    }

    /// The answer to one line. An illegal move is answered too, and changes nothing.
    ///
    /// # Errors
    /// If the strategy does not apply to the game, or its search is cancelled.
    pub fn respond(&mut self, line: &str) -> Result<String, Error> {
        let line = line.trim();
        let view = View::of(self.game, &self.moves)?;
        // A vertex may have a command's name.
        let is_a_move = view.moves.iter().any(|name| name == line);
        let command = if is_a_move { "move".to_owned() } else { line.to_lowercase() };
        let line = &*if is_a_move { quoted(line) } else { line.into() };
        Ok(match &*command {
            "" | "help" | "?" => HELP.to_owned(),
            "quit" | "exit" => {
                self.has_quit = true;
                self.record()
            }
            "moves" => {
                move_list(&view.moves[..view.moves.len().min(LISTED_MOVES)])
                    + if view.moves.len() > LISTED_MOVES { " ..." } else { "" }
            }
            "hint" => {
                let report = self.solver.solve(&self.moves, Goal::Outcome)?;
                let guess = if report.best_move().is_none() { self.guess()? } else { None };
                let guess = guess.map(|name| format!("; a guess is {}", quoted(&name)));
                report.summary() + &guess.unwrap_or_default()
            }
            "undo" => match self.marks.pop() {
                Some(mark) => {
                    self.moves.truncate(mark);
                    self.advance()?
                }
                None => "You have made no move to take back.".to_owned(),
            },
            _ if split_names(line).nth(1).is_some() => "Type one move at a time.".to_owned(),
            _ => match View::of(self.game, &format!("{} {line}", self.moves)) {
                Err(Error::At { cause, .. }) => cause.to_string(),
                Err(fault) => return Err(fault),
                Ok(_) => {
                    self.marks.push(self.moves.len());
                    self.moves += &format!(" {line}");
                    self.advance()?
                }
            },
        })
    }

    /// The moves so far, in words.
    pub fn record(&self) -> String {
        format!("Moves: {}", printable(self.moves.trim()))
    }

    /// Whether the person has typed `quit`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Plays the machine's moves, and shows the position after them.
    fn advance(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        loop {
            let view = View::of(self.game, &self.moves)?;
            let status = match view.mover {
                Some(mover) if mover != self.person => {
                    let (choice, remark) = self.choose(&view)?;
                    text +=
                        &format!("{} plays {}{remark}.\n", self.name_of(mover), quoted(&choice));
                    self.moves += &format!(" {}", quoted(&choice));
                    continue;
                }
                Some(mover) => format!("Your move, as {}.", self.name_of(mover)),
                None => format!(
                    "The game is over: {}. Type undo or quit.",
                    self.solver.solve(&self.moves, Goal::Outcome)?.summary()
                ),
            };
            let so_far = || format!("Moves so far: {}", printable(self.moves.trim()));
            return Ok(format!("{text}{}\n{status}", view.picture.unwrap_or_else(so_far)));
        }
    }

    fn name_of(&self, player: Player) -> &'static str {
        self.game.player_names()[player.index()]
    }

    /// The machine's move, and a remark on it.
    fn choose(&mut self, view: &View) -> Result<(String, &'static str), Error> {
        let random = |seed| {
            let index = Words::new(seed, &[self.moves.len() as i64]).below(view.moves.len());
            view.moves.get(index).cloned().unwrap_or_default()
        };
        match self.opponent {
            NamedStrategy::Random(seed) => Ok((random(seed), "")),
            NamedStrategy::Solver => {
                let report = self.solver.solve(&self.moves, Goal::Outcome)?;
                let untimed = Budget::start(&self.limits.clone().with_time(Duration::MAX));
                if untimed.spend(0) == Err(Limit::Cancelled) {
                    return Err(Limit::Cancelled.into());
                }
                Ok(match report.best_move() {
                    Some(best) => (best.to_owned(), ""),
                    None => (
                        self.guess()?.unwrap_or_default(),
                        ", as a guess: the search reached its limit",
                    ),
                })
            }
            _ => Ok((self.choose_on_board()?, "")),
        }
    }

    fn guess(&self) -> Result<Option<String>, Error> {
        each_game!(self.game, |game| {
            let guess = positional_solver::guess(game, &game.position(&self.moves)?)?;
            Ok(guess.map(|choice| game.move_name(choice)))
        })
    }

    fn choose_on_board(&self) -> Result<String, Error> {
        let game = &*self.opponent.view_of(self.game.positional("this strategy")?);
        let play = game.position(&self.moves)?;
        // Pairs are found once, at the start, as they no longer cover a set in which Maker has just played.
        let basis = if self.opponent == NamedStrategy::Pairing { &game.start() } else { &play };
        let played = Played::new(self.opponent, game, basis, play.mover(), self.limits.clone())?;
        let mut played =
            played.ok_or_else(|| Error::invalid("strategy", "pairing", "there is no pairing"))?;
        Ok(game.move_name(played.choose(game, &play)?))
    }
}

/// A position of a game whose type is forgotten.
struct View {
    picture: Option<String>,
    mover: Option<Player>,
    /// The names of the legal moves.
    moves: Vec<String>,
}

impl View {
    fn of(named: &NamedGame, moves: &str) -> Result<View, Error> {
        each_game!(named, |game| {
            let state = game.position(moves)?;
            let legal = game.legal_moves(&state)?;
            Ok(View {
                picture: game.picture(&state),
                mover: game.status(&state).mover(),
                moves: legal.into_iter().map(|choice| game.move_name(choice)).collect(),
            })
        })
    }
}
