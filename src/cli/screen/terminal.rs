//! Takes over the terminal, and gives it back however the program ends.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write, stdout};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
    disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use crate::work::Replacement;

/// Whether the terminal is ours. Any thread may have to give it back, in a panic.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether the output is a terminal that can move its cursor.
pub fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let has_room = || crossterm::terminal::size().is_ok_and(|(wide, high)| wide > 0 && high > 0);
    stdout().is_terminal() && !is_dumb && has_room()
}

/// The terminal is ours for as long as this lives.
pub struct Terminal {
    painter: ratatui::Terminal<CrosstermBackend<Pending>>,
    pending: Pending,
}

/// Collects a frame, so that it reaches the terminal in one piece.
#[derive(Clone, Default)]
struct Pending(Rc<RefCell<Vec<u8>>>);

impl Write for Pending {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let pending = Pending::default();
        let painter = ratatui::Terminal::new(CrosstermBackend::new(pending.clone()))?;
        let mut terminal = Self { painter, pending };
        terminal.retake()?;
        Ok(terminal)
    }

    /// Sets every mode and starts from a clear screen, since another program may have run.
    pub fn retake(&mut self) -> io::Result<()> {
        IS_TAKEN.store(true, Ordering::SeqCst);
        disable_raw_mode()?;
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        let size = self.painter.size()?;
        self.painter.resize(size.into())
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        queue!(self.pending, BeginSynchronizedUpdate)?;
        self.painter.draw(paint)?;
        queue!(self.pending, EndSynchronizedUpdate)?;
        let mut out = stdout().lock();
        if !IS_TAKEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("it has been given back"));
        }
        out.write_all(&self.pending.0.take())?;
        out.flush()
    }

    /// Does what Ctrl-Z does outside raw mode, and returns when the shell resumes the program.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        // Any wrapper, such as `cargo run`, has to stop as well, or the shell would wait for it.
        // The standard library cannot signal a whole group. With no `sh`, the game just goes on.
        #[cfg(unix)]
        let _ = std::process::Command::new("/bin/sh").args(["-c", "kill -s TSTP 0"]).status();
        self.retake()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let mut out = stdout().lock();
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that has been closed needs nothing.
        let plain = SetAttribute(Attribute::Reset);
        let _ = execute!(out, plain, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

/// Ends the program as this signal would have, so that its parent can tell.
pub fn end_by(signal: i32) -> ! {
    Replacement::abandon_all();
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

/// The same, for a program that cannot wind down. Writing to the terminal may be what blocks it.
#[cfg(unix)]
pub fn force_end_by(signal: i32) -> ! {
    let _ = disable_raw_mode();
    let _ = std::thread::Builder::new().spawn(restore);
    std::thread::sleep(std::time::Duration::from_millis(200));
    end_by(signal)
}
