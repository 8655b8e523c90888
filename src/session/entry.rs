//! Writing a value in the cursor's cell, by typing it or by choosing it.

use super::state::Action;
use super::typed::Menu;
use super::{Input, Key, Session};
use crate::engine::{Move, Symbols};

impl Session {
    /// A click on an item of the menu, or on a value.
    pub(super) fn choose(&mut self, number: usize) -> Option<Action> {
        self.line.clear();
        if let Menu::Action(_) = self.dialogue.menu() {
            return Some(Action::Input(Input::Line(number.saturating_add(1).to_string())));
        }
        let value = self.symbols()?.values.clone().nth(number)?;
        let write = if self.uses_pencil { Move::Pencil } else { Move::Write };
        Some(write(self.cursor_cell(), value).into())
    }

    /// The values that cells take, if they take any.
    pub(super) fn symbols(&self) -> Option<&Symbols> {
        self.scheme().takes_values().then_some(&self.scene.symbols)
    }

    /// A value that is spelt with letters needs `=` before it.
    pub(super) fn begins_entry(&self, letter: char) -> bool {
        let Some(symbols) = self.symbols() else { return false };
        letter.is_ascii_digit()
            || matches!(letter, '=' | '.' | '_')
            || !letter.is_ascii_alphabetic() && spellings(symbols).any(|it| it.starts_with(letter))
    }

    pub(super) fn respond_in_entry(&mut self, input: Input) -> Vec<Action> {
        match input {
            Input::Key(Key::Char(' ') | Key::Enter) => Vec::from_iter(self.finish_entry()),
            Input::Key(Key::Char(letter)) => Vec::from_iter(self.extend_entry(letter)),
            Input::Key(Key::Backspace | Key::Delete | Key::Escape | Key::Control('u')) => {
                self.entry = None;
                Vec::new()
            }
            // The cursor follows a move, so it is sent on only once the value is written.
            _ => self.finish_entry().into_iter().chain([Action::Input(input)]).collect(),
        }
    }

    /// The value is written as soon as it cannot grow into another.
    pub(super) fn extend_entry(&mut self, letter: char) -> Option<Action> {
        let entry = self.entry.as_mut()?;
        entry.extend(letter.to_lowercase().filter(|&letter| letter != '='));
        let extends_it =
            |spelling: String| spelling.len() > entry.len() && spelling.starts_with(&*entry);
        if spellings(&self.scene.symbols).any(extends_it) { None } else { self.finish_entry() }
    }

    fn finish_entry(&mut self) -> Option<Action> {
        let line = self.typed();
        let entry = self.entry.take().filter(|entry| !entry.is_empty())?;
        let symbols = self.symbols()?;
        let is_value = symbols.read(&entry).is_some_and(|value| symbols.values.contains(&value));
        if !is_value && matches!(&*entry, "0" | "." | "_") {
            self.erase()
        } else {
            Some(Action::Input(Input::Line(line)))
        }
    }

    /// What stands after the prompt.
    pub(super) fn typed(&self) -> String {
        let prefix = if self.uses_pencil { "p:" } else { "" };
        match &self.entry {
            Some(entry) => format!("{prefix}{}={entry}", self.cursor_cell()),
            None => self.line.clone(),
        }
    }
}

/// Every way to type a value: its number and its symbol, in lower case.
fn spellings(symbols: &Symbols) -> impl Iterator<Item = String> {
    let names = symbols.names.iter().map(|name| name.to_lowercase());
    symbols.values.clone().map(|value| value.to_string()).chain(names)
}
