//! A session's view, and what only a terminal adds to it: scrolling, and where things are.

use super::viewport::Viewport;
use crate::cli::screen::event_loop::Page;
use crate::cli::screen::input::Input;
use crate::cli::screen::painter::Painter;
use crate::grid::{Cell, Direction};
use crate::session::{self, Key, Point, View};

pub struct GamePage {
    pub view: View,
    pub viewport: Viewport,
    /// The cell that the wheel has scrolled to, to keep in sight until the next key or click.
    scrolled_to: Option<Cell>,
    /// How many rows of the help are scrolled out of sight.
    pub help_scroll: usize,
    /// The command that generates this puzzle.
    pub sharing: String,
    /// Words from other threads.
    pub notices: Vec<String>,
}

impl GamePage {
    pub fn new(view: View) -> Self {
        Self {
            view,
            viewport: Viewport::default(),
            scrolled_to: None,
            help_scroll: 0,
            sharing: String::new(),
            notices: Vec::new(),
        }
    }

    pub fn focus(&self) -> Cell {
        self.scrolled_to.unwrap_or(self.view.focus)
    }

    pub fn in_sight(&self) -> Option<session::Input> {
        let window = self.viewport.last_window()?.clone();
        Some(session::Input::Viewport { rows: window.rows, columns: window.columns })
    }

    /// What the session is to be told of an input, if anything.
    pub fn translate(&mut self, input: Input) -> Option<session::Input> {
        match input {
            Input::Drag(at) => return self.viewport.point_at(at).map(session::Input::PointerDrag),
            Input::Release => return Some(session::Input::PointerUp),
            _ if self.view.help.is_some() => return self.translate_in_help(input),
            _ => self.notices.clear(),
        }
        let focus = self.scrolled_to.take().unwrap_or(self.view.focus);
        // The board must not scroll away from under the mouse, unless a click moves tiles.
        self.viewport.looks_ahead = matches!(input, Input::Key(_)) || self.view.cursor.is_none();
        Some(match input {
            Input::Key(key) => session::Input::Key(key),
            Input::Choice(number) => session::Input::Choice(number),
            Input::Press(button, at) => {
                // A click beside the board still stops a solution and closes the menu.
                let outside = Point { x: -1.0, y: -1.0 };
                session::Input::PointerDown(button, self.viewport.point_at(at).unwrap_or(outside))
            }
            Input::Wheel(way) => {
                let cell = self.viewport.scroll(way, focus);
                self.scrolled_to = Some(cell);
                session::Input::Focus(Point::middle_of(cell))
            }
            Input::Drag(_) | Input::Release => return None,
        })
    }

    fn translate_in_help(&mut self, input: Input) -> Option<session::Input> {
        let (way, rows): (Direction, isize) = match input {
            Input::Key(Key::Arrow(way)) | Input::Wheel(way) => (way, 1),
            Input::Key(Key::ShiftArrow(way) | Key::Page(way)) => (way, 10),
            _ => {
                self.help_scroll = 0;
                return Some(session::Input::Key(Key::Escape));
            }
        };
        self.help_scroll = self.help_scroll.saturating_add_signed(way.offset().0 * rows);
        None
    }
}

impl Page for GamePage {
    fn draw(&mut self, painter: &mut Painter<'_>) {
        painter.header(&self.view.greeting, &self.view.details);
        match self.view.help.clone() {
            Some(help) => self.draw_help(painter, &help),
            None if self.view.is_paused => self.draw_pause(painter),
            None => self.draw_game(painter),
        }
    }

    fn notice(&mut self, words: String) {
        self.notices.push(words);
    }
}
