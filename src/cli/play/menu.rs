//! What a typed line means, which in a number puzzle depends on the lines before it.

use super::Command;
use crate::engine::{Controls, Move, Notation};
use crate::grid::Cell;

/// How far the player has come in choosing a cell, an action and a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Menu {
    #[default]
    Closed,
    Action(Cell),
    Value(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Moves(Vec<Move>),
    Command(Command),
    Menu(Menu),
}

impl Menu {
    /// A command, a whole move or another cell is welcome at any stage.
    pub fn read(self, line: &str, controls: &Controls, notation: Notation) -> Option<Meaning> {
        let one = |step| Meaning::Moves(vec![step]);
        if let Some(command) = Command::read(line) {
            return Some(Meaning::Command(command));
        }
        if let Ok(step) = controls.read_move(line) {
            return Some(one(step));
        }
        let symbols = match controls {
            Controls::Write(symbols) => symbols,
            Controls::Slide => return slides(line, notation),
            _ => return None,
        };
        let chosen = match (self, line) {
            (Self::Action(cell), "1") => Some(Meaning::Menu(Self::Value(cell))),
            (Self::Action(cell), "2") => Some(one(Move::Erase(cell))),
            (Self::Action(_), "3") => Some(Meaning::Command(Command::Restart)),
            (Self::Action(_), "4") => Some(Meaning::Command(Command::Check)),
            (Self::Action(_) | Self::Value(_), "") => Some(Meaning::Menu(Self::Closed)),
            (Self::Value(cell), _) => symbols.read(line).map(|value| one(Move::Write(cell, value))),
            _ => None,
        };
        chosen.or_else(|| Some(Meaning::Menu(Self::Action(line.parse().ok()?))))
    }
}

/// Several slides on one line: `uulldr`, `u u l`, or in tile notation `R2U`.
fn slides(line: &str, notation: Notation) -> Option<Meaning> {
    const LONGEST_LINE: usize = 1 << 16;
    let word = line.replace([' ', ','], "");
    let runs = Notation::Gap.runs(&word).or_else(|| notation.runs(&word));
    let runs = runs.filter(|_| (1..=LONGEST_LINE).contains(&word.len()))?;
    let slides =
        runs.into_iter().flat_map(|(way, count)| (0..count).map(move |_| Move::Slide(way)));
    Some(Meaning::Moves(slides.collect()))
}
