//! What each key does. A letter begins a typed line, and once a line is begun every character
//! belongs to it. So no shortcut is a plain letter, except the four moves `u`, `d`, `l` and `r`.

use super::drawing::{is_island, ray};
use super::scheme::{Cells, Pen};
use super::state::Action;
use super::typed::{Command, Meaning, Menu};
use super::{Effect, Input, Key, MessageKind, Mode, Session};
use crate::engine::{IllegalMove, Move, Notation, Square, Status};
use crate::grid::{Cell, Direction};

/// Far more than a file's name needs.
const MAX_LINE_BYTES: usize = 4096;

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Meaning(Meaning::Command(command))
    }
}

impl From<Menu> for Action {
    fn from(menu: Menu) -> Self {
        Self::Meaning(Meaning::Menu(menu))
    }
}

impl From<Move> for Action {
    fn from(step: Move) -> Self {
        Self::Meaning(Meaning::Moves(vec![step]))
    }
}

impl Session {
    pub(super) fn press_key(&mut self, key: Key) -> Result<Option<Action>, IllegalMove> {
        let is_playing = self.status() == Status::Playing;
        match key {
            Key::Char(letter) if !self.is_typing() && is_playing && self.begins_entry(letter) => {
                self.entry = Some(String::new());
                self.extend_entry(letter)
            }
            _ => Ok(self.action_of(key)),
        }
    }

    fn is_typing(&self) -> bool {
        !self.line.is_empty() || self.dialogue.menu() != Menu::Closed
    }

    fn action_of(&mut self, key: Key) -> Option<Action> {
        let (is_typing, is_playing) = (self.is_typing(), self.status() == Status::Playing);
        let is_sliding = is_playing && !self.scheme().has_cursor();
        let moves_pieces = is_playing && matches!(self.scheme().cells, Cells::Pieces { .. });
        match key {
            Key::Char('?') if self.line.is_empty() => return Some(Command::Help.into()),
            Key::Char('!') if self.line.is_empty() => return Some(Command::Hint.into()),
            Key::Char('^') if self.line.is_empty() => self.toggle_mode(Mode::Corner),
            Key::Char(letter @ ('u' | 'd' | 'l' | 'r')) if is_sliding && !is_typing => {
                return Direction::from_letter(letter).map(|way| Move::Slide(way).into());
            }
            Key::Char(' ') if !is_typing => return is_playing.then(|| self.space())?,
            Key::Char(letter) if self.line.len() < MAX_LINE_BYTES => self.line.push(letter),
            Key::Enter if is_typing => return self.send_line(),
            Key::Enter if is_playing => return self.enter(),
            Key::Backspace if is_typing => drop(self.line.pop()),
            Key::Backspace | Key::Delete if is_playing => return self.erase(),
            Key::Escape | Key::Control('u') if !self.line.is_empty() => self.line.clear(),
            Key::Escape if self.is_pen_down => self.toggle_pen(),
            Key::Escape if is_playing => {
                self.held = None;
                self.selection.clear();
                self.say("", MessageKind::Info);
            }
            Key::Control('u') => return Some(Command::Undo.into()),
            Key::Control('r') => return Some(Command::Redo.into()),
            Key::Control('k') => return Some(Command::Check.into()),
            Key::Control('n') => return Some(Command::New.into()),
            Key::Control('p') => return Some(Action::Input(Input::Pause(true))),
            Key::Control('f') => return Some(Action::Input(Input::Candidates)),
            Key::Control('o') => self.effects.push(Effect::ChooseGame),
            Key::Control('q') => return Some(Command::Quit.into()),
            Key::Tab => return self.switch_mode(),
            Key::Arrow(way) if is_sliding => return Some(self.slide(way, false)),
            Key::ShiftArrow(way) | Key::Page(way) if is_sliding => {
                return Some(self.slide(way, true));
            }
            Key::ShiftArrow(way) if moves_pieces => return self.send_piece(way),
            Key::Arrow(way) if is_playing && self.is_pen_down => return self.draw_towards(way),
            Key::ShiftArrow(way) if is_playing => return self.draw_towards(way),
            Key::Arrow(way) => self.step(way, 1),
            Key::ShiftArrow(way) | Key::Page(way) => self.step_a_screenful(way),
            _ => {}
        }
        None
    }

    fn send_line(&mut self) -> Option<Action> {
        let line = std::mem::take(&mut self.line);
        match line.trim_start_matches(':') {
            "q" => Some(Command::Quit.into()),
            "pause" => Some(Action::Input(Input::Pause(true))),
            "" if !line.is_empty() => None,
            line => Some(Action::Input(Input::Line(line.to_string()))),
        }
    }

    fn enter(&mut self) -> Option<Action> {
        match self.scheme().cells {
            _ if self.scheme().pen.is_some() => self.toggle_pen(),
            Cells::Tiles | Cells::Steered => {}
            Cells::Pieces { .. } => return self.pick_up_or_put_down(),
            Cells::Mines => return Some(self.chord_or(Move::Open)),
            _ => return Some(Menu::Action(self.cursor).into()),
        }
        None
    }

    fn space(&mut self) -> Option<Action> {
        let cell = self.cursor_cell();
        match self.scheme().cells {
            Cells::Tiles | Cells::Steered => None,
            Cells::Mines => Some(self.chord_or(Move::Flag)),
            Cells::Numbers => self.erase(),
            Cells::Two { low, high } => match self.square() {
                Square::Written(value) if value == low => self.erase(),
                Square::Written(_) => Some(Move::Write(cell, low).into()),
                _ => Some(Move::Write(cell, high).into()),
            },
            Cells::Fixed | Cells::Pieces { .. } => self.enter(),
        }
    }

    /// Takes out the cell's value, or else its pencil marks and the lines at the cursor.
    pub(super) fn erase(&self) -> Option<Action> {
        let cell = self.cursor_cell();
        match self.square() {
            _ if !self.selection.is_empty() => self.gesture(self.erasures()),
            Square::Written(_) | Square::Given(_) if self.scheme().takes_values() => {
                Some(Move::Erase(cell).into())
            }
            Square::Flag => Some(Move::Flag(cell).into()),
            _ => {
                let marks = self.pencil_marks(cell).into_iter();
                let lines = self.scheme().pen.map(|pen| self.rub_out_at_cursor(pen));
                self.gesture(marks.chain(lines.unwrap_or_default()).collect())
            }
        }
    }

    fn rub_out_at_cursor(&self, pen: Pen) -> Vec<Move> {
        let steps = Direction::ALL.map(|way| pen.step(self.scene.size(), self.cursor, way));
        let edges = steps.into_iter().flatten().map(|(edge, _)| edge);
        let mut edges: Vec<_> = edges.flat_map(|edge| pen.span(&self.scene, edge)).collect();
        // A bridge that passes through the cursor is met twice.
        edges.sort_unstable();
        edges.dedup();
        edges
            .into_iter()
            .filter(|&edge| self.scene.drawn(edge).is_some())
            .map(Move::Clear)
            .collect()
    }

    /// Tab: the one setting that each way of playing has.
    fn switch_mode(&mut self) -> Option<Action> {
        match self.scheme().cells {
            Cells::Tiles if self.arrows == Notation::Gap => self.arrows = Notation::Tiles,
            Cells::Tiles => self.arrows = Notation::Gap,
            Cells::Steered | Cells::Pieces { .. } => {}
            Cells::Mines => return (!self.hide_odds()).then_some(Action::ShowOdds),
            _ => self.toggle_mode(self.other_mode()),
        }
        None
    }

    fn toggle_pen(&mut self) {
        self.is_pen_down = !self.is_pen_down;
        self.move_cursor(self.cursor);
    }

    fn step(&mut self, way: Direction, count: usize) {
        self.selection.clear();
        let path = ray(self.cursor_range(), self.cursor, way);
        self.cursor = path.take(count).last().unwrap_or(self.cursor);
    }

    fn step_a_screenful(&mut self, way: Direction) {
        let is_across = matches!(way, Direction::Left | Direction::Right);
        self.step(way, self.viewport[usize::from(is_across)].len());
    }

    /// Moves the cursor, and draws a line, selects or carries a cell's value on the way.
    fn draw_towards(&mut self, way: Direction) -> Option<Action> {
        let scheme = self.scheme();
        if let Some(pen) = scheme.pen {
            let (edge, mut next) = pen.step(self.scene.size(), self.cursor, way)?;
            let lines = pen.toggled(self.scene.drawn(edge), self.mode == Mode::Secondary);
            let moves = pen.moves(&self.scene, edge, lines);
            if pen.draws_bridges() {
                let mut beyond = ray(self.scene.size(), self.cursor, way);
                next = beyond.find(|&cell| is_island(&self.scene, cell))?;
            }
            self.move_cursor(next);
            return self.gesture(moves);
        }
        if self.can_select() {
            self.select_up_to(self.scene.size().step(self.cursor, way)?);
            return None;
        } else if !matches!(scheme.cells, Cells::Two { .. }) {
            self.step_a_screenful(way);
            return None;
        }
        let from = self.square();
        self.step(way, 1);
        match (from, self.square()) {
            (from, to) if from == to => None,
            (Square::Written(value), Square::Empty | Square::Written(_)) => {
                Some(Move::Write(self.cursor, value).into())
            }
            (Square::Empty, Square::Written(_)) => self.erase(),
            _ => None,
        }
    }

    /// One slide, or as many as there is room for.
    fn slide(&self, arrow: Direction, all_the_way: bool) -> Action {
        if self.scheme().cells == Cells::Steered {
            return Move::Slide(arrow).into();
        }
        let way = if self.arrows == Notation::Tiles { arrow.opposite() } else { arrow };
        let room = ray(self.scene.size(), self.cursor, way).count();
        let count = if all_the_way { room.max(1) } else { 1 };
        Action::Meaning(Meaning::Moves(vec![Move::Slide(way); count]))
    }

    /// A stroke of its own, unless it has no moves.
    pub(super) fn gesture(&self, moves: Vec<Move>) -> Option<Action> {
        (!moves.is_empty()).then(|| Action::Stroke { moves, start: self.played().len() })
    }

    pub(super) fn chord_or(&self, step: fn(Cell) -> Move) -> Action {
        match self.square() {
            Square::Open(1..) => Move::Chord(self.cursor).into(),
            _ => step(self.cursor).into(),
        }
    }

    pub(super) fn square(&self) -> Square {
        self.scene.squares[self.cursor_cell()]
    }
}
