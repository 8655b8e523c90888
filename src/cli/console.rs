//! Standard error: messages, and progress when it is a terminal.

use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Failure;
use crate::format::{Diagnostic, printable};
use crate::work::Watcher;

/// Quick jobs show no bar.
const QUIET_START: Duration = Duration::from_millis(400);

pub struct Console {
    is_terminal: bool,
    started: Instant,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    advice_given: Vec<String>,
}

/// Whether the user lets a terminal have colours.
pub fn colour_is_allowed() -> bool {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    set("NO_COLOR").is_none() && set("TERM").is_none_or(|term| term != "dumb")
}

pub fn locale_is_unicode() -> bool {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    match set("LC_ALL").or_else(|| set("LC_CTYPE")).or_else(|| set("LANG")) {
        Some(locale) => locale.to_ascii_lowercase().replace('-', "").contains("utf8"),
        None => cfg!(windows),
    }
}

impl Console {
    pub fn new() -> Self {
        Self {
            is_terminal: stderr().is_terminal(),
            started: Instant::now(),
            state: Mutex::default(),
        }
    }

    pub fn say(&self, message: &str) {
        self.write_line(&printable(message));
    }

    pub fn diagnostic(&self, diagnostic: &Diagnostic) {
        self.write_line(&diagnostic.render(self.is_terminal && colour_is_allowed()));
    }

    pub fn failure(&self, failure: &Failure) {
        match failure {
            Failure::Invalid(diagnostic) => self.diagnostic(diagnostic),
            Failure::No(reason) => self.diagnostic(&Diagnostic::new(reason)),
            Failure::TimedOut => {
                self.diagnostic(
                    &Diagnostic::new(failure.to_string()).help("allow more with --timeout"),
                );
            }
        }
    }

    /// Runs `print` with the progress bar out of its way.
    pub fn above_progress<T>(&self, print: impl FnOnce() -> T) -> T {
        let bar = self.state().bar.clone();
        match bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear_progress(&self) {
        if let Some(bar) = self.state().bar.take() {
            bar.finish_and_clear();
        }
    }

    fn write_line(&self, line: &str) {
        // With standard error gone, there is nowhere left to complain.
        let _ = self.above_progress(|| stderr().write_all(format!("{line}\n").as_bytes()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watcher for Console {
    fn progress(&self, task: &str, done: u64, total: u64) {
        if !self.is_terminal || self.started.elapsed() < QUIET_START {
            return;
        }
        if done >= total {
            return self.clear_progress();
        }
        let mut state = self.state();
        let bar = state.bar.get_or_insert_with(|| ProgressBar::new(total));
        if bar.message() != task {
            let is_endless = total == u64::MAX;
            let template =
                if is_endless { "{msg}: {human_pos}" } else { "{msg} [{bar:30}] {percent}%" };
            if let Ok(style) = ProgressStyle::with_template(template) {
                bar.set_style(style.progress_chars("=> "));
            }
            bar.set_message(task.to_string());
        }
        bar.set_length(total);
        bar.set_position(done);
    }

    fn advise(&self, advice: &str) {
        let mut state = self.state();
        if !state.advice_given.iter().any(|given| given == advice) {
            state.advice_given.push(advice.to_string());
            drop(state);
            self.say(advice);
        }
    }
}
