//! What each key does. A letter always begins a typed line, so no shortcut is a plain letter, and
//! once a line is begun every character belongs to it.

use super::view::View;
use crate::cli::play::{Command, Meaning, Menu};
use crate::cli::screen::input::Input;
use crate::engine::{Controls, Move, Notation, Status, Symbols};
use crate::grid::Direction;

/// Far more than a file's name needs.
const LONGEST_LINE: usize = 4096;

/// What the table is to do, beyond what the view does by itself.
pub enum Action {
    /// The same as this line of the dialogue.
    Line(String),
    Meaning(Meaning),
    ShowOdds,
    Pick,
    /// An input that has to wait for the actions before it.
    Again(Input),
}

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

impl View {
    pub(super) fn respond(&mut self, input: Input) -> Vec<Action> {
        if self.help.is_some() {
            self.respond_in_help(input);
            return Vec::new();
        }
        if !matches!(input, Input::Drag(_)) {
            self.notices.clear();
        }
        if self.entry.is_some() {
            return self.respond_in_entry(input);
        }
        let leaves_menu = self.menu != Menu::Closed
            && matches!(
                input,
                Input::Arrow(_)
                    | Input::Leap(_)
                    | Input::Wheel(_)
                    | Input::Press(..)
                    | Input::Escape
            );
        let close = leaves_menu.then(|| Menu::Closed.into());
        close.into_iter().chain(self.action(input)).collect()
    }

    fn action(&mut self, input: Input) -> Option<Action> {
        let is_typing = !self.line.is_empty() || self.menu != Menu::Closed;
        let is_over = self.state.status != Status::Playing;
        match input {
            Input::Char('?') if self.line.is_empty() => return Some(Command::Help.into()),
            Input::Char('!') if self.line.is_empty() => return Some(Command::Hint.into()),
            Input::Char(letter @ ('u' | 'd' | 'l' | 'r'))
                if self.controls == Controls::Slide && !is_typing && !is_over =>
            {
                return Direction::from_letter(letter).map(|way| Move::Slide(way).into());
            }
            Input::Char(' ') if !is_typing => return self.space().filter(|_| !is_over),
            Input::Char(letter) if !is_typing && !is_over && self.begins_entry(letter) => {
                self.entry = Some(String::new());
                return self.extend_entry(letter);
            }
            Input::Char(letter) if self.line.len() < LONGEST_LINE => self.line.push(letter),
            Input::Enter if is_typing => {
                let line = std::mem::take(&mut self.line).trim_start_matches(':').to_string();
                return Some(if line == "q" { Command::Quit.into() } else { Action::Line(line) });
            }
            Input::Enter if !is_over => return self.enter(),
            Input::Backspace if is_typing => drop(self.line.pop()),
            Input::Backspace | Input::Delete if !is_over => return self.erase(),
            Input::Escape | Input::Control('u') if !self.line.is_empty() => self.line.clear(),
            Input::Escape if !is_over => self.hush(),
            Input::Control('u') => return Some(Command::Undo.into()),
            Input::Control('r') => return Some(Command::Redo.into()),
            Input::Control('k') => return Some(Command::Check.into()),
            Input::Control('n') => return Some(Command::New.into()),
            Input::Control('o') => return Some(Action::Pick),
            Input::Tab => return self.switch(),
            Input::Arrow(way) if self.controls == Controls::Slide && !is_over => {
                return Some(self.slide(way, false));
            }
            Input::Leap(way) if self.controls == Controls::Slide && !is_over => {
                return Some(self.slide(way, true));
            }
            Input::Arrow(way) => self.step(way, 1),
            Input::Leap(way) => self.step(way, self.camera.leap(way)),
            Input::Wheel(way) => self.cursor = self.camera.scroll(way, self.cursor),
            Input::Press(button, at) if !is_over => return self.press(button, at),
            Input::Drag(at) if !is_over => return self.drag(at),
            Input::Choice(number) if !is_over => return self.choose(number),
            _ => {}
        }
        None
    }

    fn respond_in_help(&mut self, input: Input) {
        let by = if matches!(input, Input::Leap(_)) { 10 } else { 1 };
        self.help = match input {
            Input::Arrow(way) | Input::Leap(way) | Input::Wheel(way) => {
                self.help.map(|scrolled| scrolled.saturating_add_signed(way.offset().0 * by))
            }
            Input::Drag(_) => self.help,
            _ => None,
        };
    }

    /// Tab: the one setting that each way of playing has.
    fn switch(&mut self) -> Option<Action> {
        match self.controls {
            Controls::Slide if self.arrows == Notation::Gap => self.arrows = Notation::Tiles,
            Controls::Slide => self.arrows = Notation::Gap,
            Controls::Sweep => {
                return self.state.scene.odds.take().is_none().then_some(Action::ShowOdds);
            }
            Controls::Write(_) => self.uses_pencil = !self.uses_pencil,
        }
        None
    }

    fn step(&mut self, way: Direction, count: usize) {
        let size = self.state.scene.size();
        let path = std::iter::successors(Some(self.cursor), |&cell| size.step(cell, way));
        self.cursor = path.take(count + 1).last().unwrap_or(self.cursor);
        self.camera.looks_ahead = true;
    }

    /// A click on an item of the menu, or on a value.
    fn choose(&mut self, number: usize) -> Option<Action> {
        let Controls::Write(symbols) = &self.controls else { return None };
        self.line.clear();
        match self.menu {
            Menu::Action(_) => Some(Action::Line((number + 1).to_string())),
            _ => Some(self.written(symbols.values.clone().nth(number)?).into()),
        }
    }

    fn written(&self, value: i32) -> Move {
        if self.uses_pencil {
            Move::Pencil(self.cursor, value)
        } else {
            Move::Write(self.cursor, value)
        }
    }

    /// A value that is spelt with letters needs `=` before it.
    fn begins_entry(&self, letter: char) -> bool {
        let Controls::Write(symbols) = &self.controls else { return false };
        letter == '='
            || letter.is_ascii_digit()
            || matches!(letter, '.' | '_')
            || !letter.is_ascii_alphabetic() && spellings(symbols).any(|it| it.starts_with(letter))
    }

    fn respond_in_entry(&mut self, input: Input) -> Vec<Action> {
        match input {
            Input::Char(' ') | Input::Enter => self.finish_entry().into_iter().collect(),
            Input::Char(letter) => self.extend_entry(letter).into_iter().collect(),
            Input::Backspace | Input::Delete | Input::Escape | Input::Control('u') => {
                self.entry = None;
                Vec::new()
            }
            // The cursor follows a move, so it is sent on only once the value is written.
            _ => self.finish_entry().into_iter().chain([Action::Again(input)]).collect(),
        }
    }

    /// The value is written as soon as it cannot grow into another.
    fn extend_entry(&mut self, letter: char) -> Option<Action> {
        let (Controls::Write(symbols), Some(entry)) = (&self.controls, &mut self.entry) else {
            return None;
        };
        entry.extend(letter.to_lowercase().filter(|&letter| letter != '='));
        let can_grow =
            spellings(symbols).any(|it| it.len() > entry.len() && it.starts_with(&*entry));
        if can_grow { None } else { self.finish_entry() }
    }

    fn finish_entry(&mut self) -> Option<Action> {
        let line = self.typed();
        let entry = self.entry.take().filter(|entry| !entry.is_empty())?;
        let Controls::Write(symbols) = &self.controls else { return None };
        let is_value = symbols.read(&entry).is_some_and(|value| symbols.values.contains(&value));
        if !is_value && matches!(&*entry, "0" | "." | "_") {
            self.erase()
        } else {
            Some(Action::Line(line))
        }
    }

    /// What stands after the prompt.
    pub(super) fn typed(&self) -> String {
        match &self.entry {
            Some(entry) => {
                format!("{}{}={entry}", if self.uses_pencil { "p:" } else { "" }, self.cursor)
            }
            None => self.line.clone(),
        }
    }
}

/// Every way to type a value: its number and its symbol, in lower case.
fn spellings(symbols: &Symbols) -> impl Iterator<Item = String> {
    let names = symbols.names.iter().map(|name| name.to_lowercase());
    symbols.values.clone().map(|value| value.to_string()).chain(names)
}
