//! Output, progress and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use positional_games::catalog::{Ending, Report};
use positional_games::{CancelToken, Error, Limits};

static PROGRESS_IS_SHOWN: AtomicBool = AtomicBool::new(false);
static IS_WAITING: AtomicBool = AtomicBool::new(false);

pub(crate) struct Terminal {
    pub(crate) json: bool,
    interrupt: CancelToken,
}

impl Terminal {
    pub(crate) fn new(json: bool) -> Self {
        let interrupt = CancelToken::new();
        let token = interrupt.clone();
        // Without the handler Ctrl-C still ends the command, only with no partial answer.
        _ = ctrlc::set_handler(move || {
            token.cancel();
            // A search has answered long before this. A wait for input never would.
            if !IS_WAITING.load(Relaxed) {
                std::thread::sleep(Duration::from_secs(1));
            }
            std::process::exit(Ending::Stopped.exit_status().into());
        });
        Terminal { json, interrupt }
    }

    /// Waits for a person, whose Ctrl-C then ends the command at once.
    pub(crate) fn waiting<T>(&self, read: impl FnOnce() -> T) -> T {
        IS_WAITING.store(true, Relaxed);
        let input = read();
        IS_WAITING.store(false, Relaxed);
        input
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

    fn showing(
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
        erase_progress();
        writeln!(io::stdout(), "{text}")
            .map_err(|cause| Error::Io { path: "standard output".into(), cause })
    }

    pub(crate) fn print(&self, reply: &impl Report) -> Result<Ending, Error> {
        self.write(&if self.json { reply.to_json() } else { reply.to_string() })?;
        Ok(reply.ending())
    }

    /// Prints each reply as it comes, and returns the worst ending.
    pub(crate) fn print_all<R: Report>(
        &self,
        replies: impl Iterator<Item = Result<R, Error>>,
    ) -> Result<Ending, Error> {
        let mut worst = Ending::Answered;
        for reply in replies {
            worst = worst.max(self.print(&reply?)?);
            if self.interrupt.is_cancelled() {
                return Ok(Ending::Stopped);
            }
        }
        Ok(worst)
    }

    pub(crate) fn complain(&self, error: &Error) -> Ending {
        erase_progress();
        match error {
            // Whoever was reading, such as `head`, has all that they want.
            Error::Io { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe => {
                Ending::Answered
            }
            _ => {
                _ = writeln!(io::stderr(), "error: {error}");
                if matches!(error, Error::Stopped(_)) { Ending::Stopped } else { Ending::BadInput }
            }
        }
    }
}

fn erase_progress() {
    if PROGRESS_IS_SHOWN.swap(false, Relaxed) {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
}
