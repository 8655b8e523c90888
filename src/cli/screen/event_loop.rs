//! The event loop: draws a page, and waits for the player or for long work.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::input::{self, Event, Input};
use super::painter::{Painter, Span, Tone};
use super::terminal::Terminal;
use crate::cli::console::{colour_is_allowed, locale_is_unicode};
use crate::cli::threads::STACK_BYTES;
use crate::engine::Failure;
use crate::session::{Button, Key};
use crate::view::text::Look;
use crate::work::{Context, Deadline, Watcher};

/// Work that ends within one turn of the spinner is never seen to be work.
const SPINNER_TURN: Duration = Duration::from_millis(150);

/// Why the full screen closes.
pub enum CloseReason {
    Quit,
    Signal(i32),
    Broken(io::Error),
    Failed(Failure),
}

impl From<io::Error> for CloseReason {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

/// Whatever fills the screen.
pub trait Page {
    fn draw(&mut self, painter: &mut Painter<'_>);

    fn notice(&mut self, _words: String) {}
}

/// The page before there is anything to show.
pub struct Blank;

impl Page for Blank {
    fn draw(&mut self, _sheet: &mut Painter<'_>) {}
}

/// Lets another thread speak to the player.
pub struct StatusWatcher {
    events: Sender<Event>,
    progress: Mutex<Option<String>>,
    advice_given: Mutex<Vec<String>>,
}

impl StatusWatcher {
    fn progress_text(&self) -> std::sync::MutexGuard<'_, Option<String>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watcher for StatusWatcher {
    fn progress(&self, task: &str, done: u64, total: u64) {
        let percent = || u128::from(done) * 100 / u128::from(total);
        *self.progress_text() = (done < total).then(|| format!("{task}, {}%", percent()));
    }

    fn advise(&self, advice: &str) {
        let mut given = self.advice_given.lock().unwrap_or_else(PoisonError::into_inner);
        if !given.iter().any(|known| known == advice) {
            given.push(advice.to_string());
            let _ = self.events.send(Event::Notice(advice.to_string()));
        }
    }
}

/// Reports the end of a piece of work, even if that is a panic.
struct DoneGuard(Sender<Event>);

impl Drop for DoneGuard {
    fn drop(&mut self) {
        let _ = self.0.send(Event::WorkDone);
    }
}

pub struct Screen {
    terminal: Terminal,
    look: Look,
    events: Receiver<Event>,
    watcher: Arc<StatusWatcher>,
    context: Context,
    /// What the player did while work was going on.
    typed_ahead: VecDeque<Input>,
    /// Where the last frame has something to click, and what that stands for.
    buttons: Vec<(Rect, Input)>,
    time_suspended: Duration,
}

impl Screen {
    pub fn open(context: &Context) -> io::Result<Self> {
        let (sender, events) = channel();
        input::listen(&sender)?;
        let (progress, advice_given) = Default::default();
        let watcher = Arc::new(StatusWatcher { events: sender, progress, advice_given });
        Ok(Self {
            terminal: Terminal::take()?,
            look: Look { colour: colour_is_allowed(), unicode: locale_is_unicode() },
            events,
            context: Context { watcher: Some(watcher.clone()), ..context.clone() },
            watcher,
            typed_ahead: VecDeque::new(),
            buttons: Vec::new(),
            time_suspended: Duration::ZERO,
        })
    }

    /// The context of quick work, whose advice reaches the page.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// How long the program has been stopped by Ctrl-Z, since this was last asked.
    pub fn take_time_suspended(&mut self) -> Duration {
        std::mem::take(&mut self.time_suspended)
    }

    /// Makes this the next input.
    pub fn put_back(&mut self, input: Input) {
        self.typed_ahead.push_front(input);
    }

    /// Shows the page until the player does something.
    pub fn next_input(&mut self, page: &mut dyn Page) -> Result<Input, CloseReason> {
        loop {
            if let Some(input) = self.input_within(Duration::MAX, page)? {
                return Ok(input);
            }
        }
    }

    /// Shows the page until the player does something, or for `time`.
    pub fn input_within(
        &mut self,
        time: Duration,
        page: &mut dyn Page,
    ) -> Result<Option<Input>, CloseReason> {
        let started = Instant::now();
        loop {
            while let Ok(event) = self.events.try_recv() {
                self.receive(event, page)?;
            }
            // Frames are skipped while keys wait, but a click needs to know what lies where.
            if matches!(self.typed_ahead.front(), None | Some(Input::Press(..) | Input::Drag(_))) {
                self.draw(page, None)?;
            }
            if let Some(input) = self.typed_ahead.pop_front() {
                match self.resolve_click(input) {
                    input if means_quit(input) => return Err(CloseReason::Quit),
                    Input::Key(Key::Control('z')) => self.suspend()?,
                    Input::Key(Key::Control('l')) => self.terminal.retake()?,
                    input => return Ok(Some(input)),
                }
                continue;
            }
            let left = time.saturating_sub(started.elapsed());
            match self.events.recv_timeout(left) {
                Ok(event) => self.receive(event, page)?,
                Err(_) => return Ok(None),
            }
        }
    }

    /// Runs `work` on another thread while the page stays alive. Gives nothing if the player
    /// stopped it in time to make it fail.
    pub fn wait_for<T: Send, E: Send>(
        &mut self,
        task: &str,
        page: &mut dyn Page,
        work: impl FnOnce(&Context) -> Result<T, E> + Send,
    ) -> Result<Option<Result<T, E>>, CloseReason> {
        let context = &Context { deadline: Deadline::never(), ..self.context.clone() };
        let finish = DoneGuard(self.watcher.events.clone());
        *self.watcher.progress_text() = None;
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = worker.spawn_scoped(scope, move || {
                let _finish = finish;
                work(context)
            })?;
            let watched = self.watch(task, page, &context.deadline);
            let was_stopped = context.check().is_err();
            context.deadline.cancel();
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            watched.map(|()| (result.is_ok() || !was_stopped).then_some(result))
        })
    }

    fn watch(
        &mut self,
        task: &str,
        page: &mut dyn Page,
        deadline: &Deadline,
    ) -> Result<(), CloseReason> {
        let started = Instant::now();
        loop {
            let event = self.events.recv_timeout(SPINNER_TURN);
            let turns = started.elapsed().div_duration_f64(SPINNER_TURN) as usize;
            match event {
                Ok(Event::WorkDone) => return Ok(()),
                Ok(Event::Input(input)) if turns > 0 => match self.resolve_click(input) {
                    Input::Key(Key::Escape) => deadline.cancel(),
                    Input::Key(Key::Control('z')) => self.suspend()?,
                    // It was aimed at a board that is about to change.
                    Input::Press(..) | Input::Drag(_) | Input::Release => {}
                    input => self.typed_ahead.push_back(input),
                },
                Ok(event) => self.receive(event, page)?,
                Err(_) => {}
            }
            if turns > 0 {
                if self.typed_ahead.iter().copied().any(means_quit) {
                    return Err(CloseReason::Quit);
                }
                self.draw(page, Some(self.busy_bar(task, turns)))?;
            }
        }
    }

    fn busy_bar(&self, task: &str, turns: usize) -> Vec<Span> {
        let spinner = ['|', '/', '-', '\\'][turns % 4];
        let words = match &*self.watcher.progress_text() {
            Some(progress) => format!("{spinner} {task}: {progress}"),
            None => format!("{spinner} {task}..."),
        };
        vec![Span::new(words, Tone::Strong), Span::key("Esc", "stop", Input::Key(Key::Escape))]
    }

    fn receive(&mut self, event: Event, page: &mut dyn Page) -> Result<(), CloseReason> {
        match event {
            Event::Input(input) => self.typed_ahead.push_back(input),
            Event::Notice(words) => page.notice(words),
            Event::Continued => self.terminal.retake()?,
            Event::Resized | Event::WorkDone => {}
            Event::Signal(signal) => return Err(CloseReason::Signal(signal)),
            Event::Broken(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn resolve_click(&self, input: Input) -> Input {
        let Input::Press(Button::Left, at) = input else { return input };
        let button = self.buttons.iter().find(|(area, _)| area.contains(at));
        button.map_or(input, |&(_, meaning)| meaning)
    }

    fn suspend(&mut self) -> io::Result<()> {
        let left = Instant::now();
        self.terminal.suspend()?;
        self.time_suspended += left.elapsed();
        Ok(())
    }

    /// `busy` takes the place of the page's bar of keys.
    fn draw(&mut self, page: &mut dyn Page, busy: Option<Vec<Span>>) -> io::Result<()> {
        self.terminal.draw(|frame| {
            let mut painter = Painter::new(frame.buffer_mut(), self.look);
            page.draw(&mut painter);
            if let Some(spans) = busy {
                painter.buttons.clear();
                painter.bar(spans);
            }
            painter.restrict_to_look();
            self.buttons = painter.buttons;
            if let Some(caret) = painter.caret {
                frame.set_cursor_position(caret);
            }
        })
    }
}

fn means_quit(input: Input) -> bool {
    matches!(input, Input::Key(Key::Control('c' | 'd' | 'q')))
}
