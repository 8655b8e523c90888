//! Writing a value in the cursor's cell, by typing it or by choosing it.

use super::state::Action;
use super::typed::Menu;
use super::{Input, Key, Mode, Session};
use crate::engine::{IllegalMove, Symbols};

impl Session {
    /// A click on an item of the menu, or on a value.
    pub(super) fn choose(&mut self, number: usize) -> Result<Option<Action>, IllegalMove> {
        self.line.clear();
        if let Menu::Action(_) = self.dialogue.menu() {
            return Ok(Some(Action::Input(Input::Line(number.saturating_add(1).to_string()))));
        }
        let value = self.symbols().and_then(|symbols| symbols.values.clone().nth(number));
        value.map_or(Ok(None), |value| self.write(value))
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

    pub(super) fn respond_in_entry(&mut self, input: Input) -> Result<Vec<Action>, IllegalMove> {
        Ok(match input {
            Input::Key(Key::Char(' ') | Key::Enter) => Vec::from_iter(self.finish_entry()?),
            Input::Key(Key::Char(letter)) => Vec::from_iter(self.extend_entry(letter)?),
            Input::Key(Key::Backspace | Key::Delete | Key::Escape | Key::Control('u')) => {
                self.entry = None;
                Vec::new()
            }
            // The cursor follows a move, so it is sent on only once the value is written.
            _ => self.finish_entry()?.into_iter().chain([Action::Input(input)]).collect(),
        })
    }

    /// The value is written as soon as it cannot grow into another.
    pub(super) fn extend_entry(&mut self, letter: char) -> Result<Option<Action>, IllegalMove> {
        let entry = self.entry.get_or_insert_default();
        entry.extend(letter.to_lowercase().filter(|&letter| letter != '='));
        let extends_it =
            |spelling: String| spelling.len() > entry.len() && spelling.starts_with(&*entry);
        if spellings(&self.scene.symbols).any(extends_it) { Ok(None) } else { self.finish_entry() }
    }

    fn finish_entry(&mut self) -> Result<Option<Action>, IllegalMove> {
        let (line, entry) = (self.typed(), self.entry.take().unwrap_or_default());
        let symbols = &self.scene.symbols;
        match symbols.read(&entry).filter(|value| symbols.values.contains(value)) {
            Some(value) => self.write(value),
            None if entry.is_empty() => Ok(None),
            None if matches!(&*entry, "0" | "." | "_") => Ok(self.erase()),
            None => Ok(Some(Action::Input(Input::Line(line)))),
        }
    }

    /// What stands after the prompt.
    pub(super) fn typed(&self) -> String {
        let prefix = match self.mode {
            Mode::Centre => "p:",
            Mode::Corner => "c:",
            Mode::Main | Mode::Secondary => "",
        };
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
