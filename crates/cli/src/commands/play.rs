//! The command `play`.

use std::io::{self, BufRead};
use std::time::Duration;

use clap::Args;
use positional_games::catalog::{Ending, NamedStrategy, Session};
use positional_games::{Error, Limits};

use crate::flags::Question;
use crate::signals;
use crate::terminal::Terminal;

/// How long the machine thinks, unless a limit is given.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
pub(crate) struct Play {
    /// solver, random, random:SEED, potential, pairing, lehman or five-stones
    #[arg(long, value_name = "STRATEGY", default_value = "solver")]
    against: NamedStrategy,
    /// Your side [default: the player to move]
    #[arg(long = "as", value_name = "PLAYER")]
    side: Option<String>,
    #[command(flatten)]
    question: Question,
}

impl Play {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let Question { game: args, limits } = &self.question;
        let (game, moves) = args.open(terminal)?;
        terminal.will_write(Some(&game), &["-".into()], [])?;
        terminal.note_summary();
        let patient = Limits::default().with_time(PATIENCE);
        let mut session = Session::new(
            &game,
            &moves,
            self.side.as_deref(),
            self.against,
            terminal.watch(limits.over(patient)),
        )?;
        terminal.write(&session.open()?)?;
        let mut lines = io::stdin().lock().split(b'\n');
        while let Some(line) = signals::waiting(|| lines.next()) {
            let line = line.map_err(|cause| Error::Io { path: "standard input".into(), cause })?;
            terminal.write(&session.respond(&String::from_utf8_lossy(&line))?)?;
            if session.has_quit() {
                return Ok(Ending::Answered);
            }
        }
        terminal.write(&session.record()).map(|()| Ending::Answered)
    }
}
