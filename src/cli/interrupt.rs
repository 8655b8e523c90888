//! A signal such as Ctrl-C ends a batch between two records, and leaves no temporary file.

use std::sync::{Mutex, MutexGuard, PoisonError};

static WRITING: Mutex<()> = Mutex::new(());

/// A signal waits while this is held.
pub fn defer_signals() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The signals that ask a program to end, but for those that its parent has it ignore.
#[cfg(unix)]
pub fn ending_signals() -> Vec<i32> {
    use signal_hook::consts::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
    };
    let all = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
    super::system::unless_ignored(&all)
}

#[cfg(unix)]
pub fn finish_record_first() {
    use std::thread::{Builder, sleep};
    use std::time::Duration;

    /// A reader that has stopped reading must not keep the program alive.
    const LONGEST_WAIT: Duration = Duration::from_secs(2);

    fn end(signal: i32) {
        crate::work::Replacement::abandon_all();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }

    // The signals are caught only by a thread that did start, and before any file is made.
    let (starting, started) = std::sync::mpsc::channel::<()>();
    let _ = Builder::new().spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(ending_signals()) else {
            return;
        };
        drop(starting);
        if let Some(signal) = signals.forever().next() {
            let _ = Builder::new().spawn(move || {
                sleep(LONGEST_WAIT);
                end(signal);
            });
            let _between_records = defer_signals();
            end(signal);
        }
    });
    let _ = started.recv();
}

#[cfg(not(unix))]
pub fn finish_record_first() {}
