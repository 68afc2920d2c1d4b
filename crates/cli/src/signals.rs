//! Ctrl-C and SIGTERM.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use positional_games::CancelToken;
use signal_hook::consts::{SIGINT, SIGTERM};

/// How often the watcher looks for a signal, and how long it then waits for a reply.
const TICK: Duration = Duration::from_millis(20);
const GRACE: Duration = Duration::from_secs(1);

/// The signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// A token that either signal sets.
pub(crate) fn watch() -> CancelToken {
    let token = CancelToken::new();
    let interrupt = token.clone();
    let watcher = thread::Builder::new().spawn(move || {
        while RECEIVED.load(Relaxed) == 0 {
            thread::sleep(TICK);
        }
        interrupt.cancel();
        // A search has answered long before this. A wait for input never would.
        if !IS_WAITING.load(Relaxed) {
            thread::sleep(GRACE);
        }
        pass_on();
    });
    // Without a watcher a signal still ends the command, only with no partial answer.
    for signal in [SIGINT, SIGTERM].into_iter().filter(|_| watcher.is_ok()) {
        _ = signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
    }
    token
}

/// Ends the process by the signal that has come, if any has. An exit status would not stop a shell's loop.
pub(crate) fn pass_on() {
    if let signal @ 1.. = RECEIVED.load(Relaxed) {
        _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

/// Waits for a person, whose Ctrl-C then ends the command at once.
pub(crate) fn waiting<T>(read: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Relaxed);
    let input = read();
    IS_WAITING.store(false, Relaxed);
    input
}
