//! Replies, errors and progress.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use positional_games::catalog::{Ending, NamedGame, Report, StoppedReport, WithSummary};
use positional_games::file::{Summary, check_outputs};
use positional_games::{CancelToken, Error, Limit, Limits};

use crate::flags::LimitArgs;
use crate::signals;

/// What a shell reports of a program that a closed pipe has ended.
const CLOSED_PIPE_STATUS: u8 = 141;
/// How long a search may overrun its time limit before the command ends without it.
const GRACE: Duration = Duration::from_secs(2);

static PROGRESS_IS_SHOWN: AtomicBool = AtomicBool::new(false);

pub(crate) struct Terminal {
    pub(crate) json: bool,
    interrupt: CancelToken,
    /// What was read, if the game came from a file.
    summary: Cell<Option<Summary>>,
    /// Whether standard output is one of the command's files, so that replies go to standard error.
    is_taken: Cell<bool>,
    /// Whether whoever was reading, such as `head`, has gone.
    is_closed: Cell<bool>,
    /// Whether work was left undone for that reason.
    is_cut_short: Cell<bool>,
}

impl Terminal {
    pub(crate) fn new(json: bool) -> Self {
        Terminal {
            json,
            interrupt: signals::watch(),
            summary: Cell::default(),
            is_taken: Cell::default(),
            is_closed: Cell::default(),
            is_cut_short: Cell::default(),
        }
    }

    /// The replies that follow are about `game`.
    pub(crate) fn turn_to(&self, game: &NamedGame) {
        self.summary.set(game.summary());
    }

    /// Refuses outputs that cannot be written, or that would replace an input or `game`'s file.
    pub(crate) fn will_write<'a>(
        &self,
        game: Option<&NamedGame>,
        inputs: &[PathBuf],
        outputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), Error> {
        let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path));
        let outputs = Vec::from_iter(outputs.into_iter().map(PathBuf::as_path));
        self.is_taken.set(outputs.contains(&Path::new("-")));
        match game {
            Some(game) => game.check_outputs(&inputs, &outputs),
            None => check_outputs(&inputs, &outputs),
        }
    }

    /// Runs a job that has no search to look at the clock. At the time limit, the command ends without it.
    pub(crate) fn within<T>(&self, time: Option<Duration>, job: impl FnOnce() -> T) -> T {
        let Some(time) = time else { return job() };
        let reply = self.text_of(&StoppedReport::from(Limit::Time));
        let is_taken = self.is_taken.get();
        let (_running, finished) = mpsc::channel::<()>();
        // If the system has no thread to spare, the job runs to its end.
        _ = thread::Builder::new().spawn(move || {
            if finished.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout) {
                _ = write_line(&reply, is_taken);
                std::process::exit(Ending::Stopped.exit_status().into());
            }
        });
        job()
    }

    /// Runs a search, which stops by itself at its time limit unless a single step takes very long.
    pub(crate) fn searching<T>(&self, limits: &LimitArgs, job: impl FnOnce() -> T) -> T {
        self.within(limits.time_limit.map(|time| time.saturating_add(time / 8 + GRACE)), job)
    }

    /// Adds Ctrl-C, and on a terminal a line of progress.
    pub(crate) fn watch(&self, limits: Limits) -> Limits {
        self.showing(limits, |nodes| format!("{nodes} nodes"))
    }

    /// The same, with a bar for so many trials.
    pub(crate) fn watch_trials(&self, limits: Limits, total: u64) -> Limits {
        self.showing(limits, move |done| {
            format!(
                "[{:<30}] {done} of {total} trials",
                "#".repeat((30 * done / total.max(1)) as usize)
            )
        })
    }

    /// The same, with any text for the work that is done.
    pub(crate) fn showing(
        &self,
        limits: Limits,
        work: impl Fn(u64) -> String + Send + Sync + 'static,
    ) -> Limits {
        let limits = limits.with_cancel(self.interrupt.clone());
        if !io::stderr().is_terminal() {
            return limits;
        }
        limits.with_progress(move |progress| {
            PROGRESS_IS_SHOWN.store(true, Relaxed);
            _ = write!(
                io::stderr(),
                "\r{}, {:.1} s\x1b[K",
                work(progress.nodes()),
                progress.elapsed().as_secs_f64()
            );
        })
    }

    pub(crate) fn write(&self, text: &str) -> Result<(), Error> {
        match write_line(text, self.is_taken.get()) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => self.is_closed.set(true),
            Err(cause) => return Err(Error::Io { path: "standard output".into(), cause }),
            Ok(()) => {}
        }
        Ok(())
    }

    fn text_of(&self, reply: &impl Report) -> String {
        let reply = WithSummary::new(reply, self.summary.get());
        if self.json { reply.to_json() } else { reply.to_string() }
    }

    pub(crate) fn print(&self, reply: &impl Report) -> Result<Ending, Error> {
        self.write(&self.text_of(reply))?;
        Ok(reply.ending())
    }

    /// Says on standard error what was read, and leaves it out of text from now on, which other programs may take.
    pub(crate) fn note_summary(&self) {
        if !self.json
            && let Some(summary) = self.summary.take()
        {
            _ = writeln!(io::stderr(), "Read the file as {summary}.");
        }
    }

    /// Prints each reply as it comes, and returns the worst ending. Unless the replies `are_kept` in
    /// some other way, it stops when nobody reads them.
    pub(crate) fn print_all<R: Report>(
        &self,
        replies: impl Iterator<Item = Result<R, Error>>,
        are_kept: bool,
    ) -> Result<Ending, Error> {
        let mut worst = Ending::Answered;
        for (index, reply) in replies.enumerate() {
            // In text a reply is one line, and only the first graph of a file is summed up.
            if index == 0 {
                self.note_summary();
            } else if !self.json {
                self.summary.take();
            }
            if self.is_closed.get() && !are_kept {
                self.is_cut_short.set(true);
                return Ok(worst.max(reply?.ending()));
            }
            worst = worst.max(self.print(&reply?)?);
            if self.interrupt.is_cancelled() {
                return Ok(Ending::Stopped);
            }
        }
        Ok(worst)
    }

    /// Whether more replies are wanted. Nobody reads them after a closed pipe, and Ctrl-C ends the run.
    pub(crate) fn goes_on(&self) -> bool {
        self.is_cut_short.set(self.is_closed.get());
        !self.is_closed.get() && !self.interrupt.is_cancelled()
    }

    /// How a run ends at best, given whether it was interrupted.
    pub(crate) fn interruption(&self) -> Ending {
        if self.interrupt.is_cancelled() { Ending::Stopped } else { Ending::Answered }
    }

    /// Writes beside the output, which other programs may take.
    pub(crate) fn remark(&self, remark: &impl std::fmt::Display) {
        _ = write_line(&remark.to_string(), true);
    }

    pub(crate) fn complain(&self, error: &Error) -> Ending {
        erase_progress();
        if let Error::Stopped(limit) = *error {
            return self.print(&StoppedReport::from(limit)).unwrap_or(Ending::Stopped);
        }
        _ = writeln!(io::stderr(), "error: {error}");
        Ending::BadInput
    }

    /// What was left undone might have failed, so it never ends with 0.
    pub(crate) fn exit_status(&self, ending: Ending) -> u8 {
        match ending {
            Ending::Answered if self.is_cut_short.get() => CLOSED_PIPE_STATUS,
            _ => ending.exit_status(),
        }
    }
}

fn write_line(text: &str, to_errors: bool) -> io::Result<()> {
    erase_progress();
    if to_errors { writeln!(io::stderr(), "{text}") } else { writeln!(io::stdout(), "{text}") }
}

fn erase_progress() {
    if PROGRESS_IS_SHOWN.swap(false, Relaxed) {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
}
