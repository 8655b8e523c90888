//! The moves that clicks, Enter, Space and the arrows stand for, in each way of playing.

use std::cmp::Ordering;
use std::iter::{repeat_n, successors};

use ratatui::layout::Position;

use super::keys::Action;
use super::view::{View, find};
use crate::cli::play::{Meaning, Menu};
use crate::cli::screen::input::Button;
use crate::engine::{Controls, Mark, Move, Notation, Square};
use crate::grid::{Cell, Direction};

/// What the last click did, which a drag does again to every cell that was like it.
#[derive(Clone, Copy)]
pub struct Brush {
    from: Square,
    to: Option<i32>,
}

impl Brush {
    fn stroke(self, cell: Cell) -> Move {
        self.to.map_or(Move::Erase(cell), |value| Move::Write(cell, value))
    }
}

impl View {
    pub(super) fn enter(&self) -> Option<Action> {
        match self.controls {
            Controls::Slide => None,
            Controls::Sweep => Some(self.chord_or(Move::Open)),
            Controls::Write(_) => Some(Menu::Action(self.cursor).into()),
        }
    }

    pub(super) fn space(&self) -> Option<Action> {
        match (&self.controls, self.two_values()) {
            (Controls::Slide, _) => None,
            (Controls::Sweep, _) => Some(self.chord_or(Move::Flag)),
            (Controls::Write(_), None) => self.erase(),
            (Controls::Write(_), Some([low, high])) => match self.square() {
                Square::Written(value) if value == low => self.erase(),
                Square::Written(_) => Some(Move::Write(self.cursor, low).into()),
                _ => Some(Move::Write(self.cursor, high).into()),
            },
        }
    }

    /// Takes out the cell's value, or else all its pencil marks.
    pub(super) fn erase(&self) -> Option<Action> {
        match self.square() {
            Square::Empty => {
                let marks = self.pencil_marks().iter();
                moves(marks.map(|&value| Move::Pencil(self.cursor, value)))
            }
            Square::Written(_) | Square::Given(_) => Some(Move::Erase(self.cursor).into()),
            Square::Flag => Some(Move::Flag(self.cursor).into()),
            _ => None,
        }
    }

    /// One slide, or as many as there is room for.
    pub(super) fn slide(&self, arrow: Direction, all_the_way: bool) -> Action {
        let way = if self.arrows == Notation::Tiles { arrow.opposite() } else { arrow };
        let scene = &self.state.scene;
        let room = successors(find(scene, Square::Gap), |&cell| scene.size().step(cell, way))
            .skip(1)
            .count();
        let count = if all_the_way { room.max(1) } else { 1 };
        Action::Meaning(Meaning::Moves(vec![Move::Slide(way); count]))
    }

    pub(super) fn press(&mut self, button: Button, at: Position) -> Option<Action> {
        self.brush = None;
        let cell = self.camera.cell_at(at)?;
        // The board must not scroll away from under the mouse.
        self.camera.looks_ahead = false;
        if self.controls == Controls::Slide {
            let (way, count) = straight_path(find(&self.state.scene, Square::Gap)?, cell)?;
            return moves(repeat_n(Move::Slide(way), count));
        }
        self.cursor = cell;
        match (&self.controls, self.two_values(), button) {
            (Controls::Sweep, _, Button::Left) => Some(self.chord_or(Move::Open)),
            (Controls::Sweep, _, Button::Right) => Some(self.chord_or(Move::Flag)),
            (Controls::Sweep, _, Button::Middle) => Some(Move::Chord(cell).into()),
            (_, Some([low, high]), Button::Left | Button::Right) if !self.uses_pencil => {
                let (from, value) =
                    (self.square(), if button == Button::Left { high } else { low });
                let brush = Brush { from, to: (from != Square::Written(value)).then_some(value) };
                self.brush = matches!(from, Square::Empty | Square::Written(_)).then_some(brush);
                Some(brush.stroke(cell).into())
            }
            (_, _, Button::Left) => None,
            (_, _, Button::Middle | Button::Right) => self.erase(),
        }
    }

    pub(super) fn drag(&mut self, at: Position) -> Option<Action> {
        let (brush, cell, scene) = (self.brush?, self.camera.cell_at(at)?, &self.state.scene);
        // A quick mouse is not reported in every cell that it passes.
        let passed: Vec<Cell> = match straight_path(self.cursor, cell) {
            Some((way, count)) => {
                let path = successors(Some(self.cursor), |&cell| scene.size().step(cell, way));
                path.skip(1).take(count).collect()
            }
            None => vec![cell],
        };
        self.cursor = cell;
        let alike = passed.into_iter().filter(|&cell| scene.squares[cell] == brush.from);
        moves(alike.map(|cell| brush.stroke(cell)))
    }

    /// The values of a puzzle that has only two, which the mouse's buttons can write.
    pub(super) fn two_values(&self) -> Option<[i32; 2]> {
        let Controls::Write(symbols) = &self.controls else { return None };
        let (low, high) = (*symbols.values.start(), *symbols.values.end());
        (low.abs_diff(high) == 1).then_some([low, high])
    }

    pub(super) fn pencil_marks(&self) -> &[i32] {
        let here = self.state.scene.marks.iter().find_map(|mark| match mark {
            Mark::Pencil { cell, values } if *cell == self.cursor => Some(values.as_slice()),
            _ => None,
        });
        here.unwrap_or_default()
    }

    pub(super) fn square(&self) -> Square {
        self.state.scene.squares[self.cursor]
    }

    fn chord_or(&self, step: fn(Cell) -> Move) -> Action {
        match self.square() {
            Square::Open(1..) => Move::Chord(self.cursor).into(),
            _ => step(self.cursor).into(),
        }
    }
}

fn moves(steps: impl Iterator<Item = Move>) -> Option<Action> {
    let steps: Vec<Move> = steps.collect();
    (!steps.is_empty()).then_some(Action::Meaning(Meaning::Moves(steps)))
}

/// The way and the distance to another cell of the same row or column.
fn straight_path(from: Cell, to: Cell) -> Option<(Direction, usize)> {
    let way = match (to.row().cmp(&from.row()), to.column().cmp(&from.column())) {
        (Ordering::Less, Ordering::Equal) => Direction::Up,
        (Ordering::Greater, Ordering::Equal) => Direction::Down,
        (Ordering::Equal, Ordering::Less) => Direction::Left,
        (Ordering::Equal, Ordering::Greater) => Direction::Right,
        _ => return None,
    };
    Some((way, from.distance(to)))
}
