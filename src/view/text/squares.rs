//! What stands inside the squares.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use super::spelling::width;
use super::{Area, Canvas, Layout, Role};
use crate::engine::{Mark, Ruling, Square};
use crate::grid::Cell;
use crate::view::reading::percent;

impl Layout<'_> {
    pub(super) fn paint_squares(&self, canvas: &mut Canvas) {
        let (across, down) = (canvas.across.clone(), canvas.down.clone());
        for (row, lines) in down.squares() {
            for (column, place) in across.squares() {
                let (width, height) = (place.len(), lines.len());
                let area = Area { x: place.start, y: lines.start, width, height };
                self.paint_square(canvas, Cell::new(row, column), area);
            }
        }
        for mark in &self.scene.marks {
            if let Mark::Shade(cells) = mark {
                let shade = self.spelling.either('░', ':');
                cells.iter().for_each(|&cell| self.flank(canvas, cell, [shade; 2], Role::Blocked));
            }
        }
        self.scene.marks.iter().for_each(|mark| self.paint_inner_mark(canvas, mark));
    }

    /// Where text of this width starts, in or above a square that starts at `left`.
    pub(super) fn aligned(&self, left: usize, width: usize) -> usize {
        let (square, value) = (self.spacing.square.width, self.spacing.value);
        if width <= value {
            left + (square - value).div_ceil(2) + value - width
        } else {
            (2 * left + square).saturating_sub(width) / 2
        }
    }

    fn paint_square(&self, canvas: &mut Canvas, cell: Cell, area: Area) {
        let square = self.scene.squares[cell];
        if square == Square::Blocked {
            return fill(canvas, area, self.spelling.either('▒', '#'), Role::Blocked);
        }
        let (text, role) = self.odds(cell).unwrap_or_else(|| self.reading(square));
        canvas.write(self.aligned(area.x, width(&text)), area.y + area.height / 2, &text, role);
        if self.scene.style.ruling == Ruling::Boxes {
            self.flank(canvas, cell, ['[', ']'], Role::ThinLine);
        }
    }

    fn reading(&self, square: Square) -> (Cow<'_, str>, Role) {
        let label = self.scene.label(square);
        match square {
            Square::Empty if self.spacing.ruled => ("".into(), Role::Empty),
            Square::Empty => (label, Role::Empty),
            Square::Blocked => (label, Role::Blocked),
            Square::Given(_) => (self.spelling.word(&label).into(), Role::Given),
            Square::Written(_) => (self.spelling.word(&label).into(), Role::Written),
            Square::Tile { in_place: true, .. } => (label, Role::TileInPlace),
            Square::Tile { .. } => (label, Role::Tile),
            Square::Gap => (label, Role::Gap),
            Square::Covered => (self.spelling.either("■".into(), label), Role::Covered),
            Square::Flag => (label, Role::Flag),
            Square::Open(mines) => (label, Role::Count(mines)),
            Square::Mine => (label, Role::Mine),
            Square::Exploded => (label, Role::Exploded),
        }
    }

    /// A flag stays only where it is certain to be right.
    fn odds(&self, cell: Cell) -> Option<(Cow<'_, str>, Role)> {
        let percent = percent(self.scene.odds.as_ref()?[cell]?);
        let mut text = match self.scene.squares[cell] {
            Square::Flag if percent == 100 => return None,
            Square::Flag | Square::Covered => format!("{percent}%"),
            _ => return None,
        };
        text.truncate(self.spacing.value);
        Some((text.into(), Role::Odds(percent)))
    }

    fn paint_inner_mark(&self, canvas: &mut Canvas, mark: &Mark) {
        let mut circle = |cells: &[Cell]| {
            cells.iter().for_each(|&cell| self.flank(canvas, cell, ['(', ')'], Role::Link));
        };
        match mark {
            Mark::Circles(cells) => circle(cells),
            Mark::Thermometer(cells) | Mark::Arrow(cells) => circle(&cells[..cells.len().min(1)]),
            Mark::Runs { cell, across, down } => {
                let Some(area) = canvas.area_of(*cell) else { return };
                let room = self.survey.runs / 2;
                let spell = |clue: &Option<String>| clue.as_ref().map(|it| self.spelling.word(it));
                let down = spell(down).map(|it| " ".repeat(room - width(&it)) + &it);
                let across = spell(across).map(|it| it.clone() + &" ".repeat(room - width(&it)));
                let (down, across) = (down.unwrap_or_default(), across.unwrap_or_default());
                let x = area.x + area.width / 2 - width(&down);
                canvas.write(x, area.y + area.height / 2, &format!("{down}\\{across}"), Role::Clue);
            }
            Mark::Pencil { cell, values } if !values.is_empty() => {
                let empty = self.scene.squares.get(*cell) == Some(&Square::Empty);
                if let Some(area) = canvas.area_of(*cell).filter(|_| empty) {
                    let marks = self.spelling.pencil(&self.scene.symbols, values);
                    self.paint_pencil(canvas, area, &marks);
                }
            }
            _ => {}
        }
    }

    /// Puts a character at either side of a square.
    fn flank(&self, canvas: &mut Canvas, cell: Cell, sides: [char; 2], role: Role) {
        if let Some(area) = canvas.area_of(cell) {
            canvas.set(area.x, area.y + area.height / 2, sides[0], role);
            canvas.set(area.x + area.width - 1, area.y + area.height / 2, sides[1], role);
        }
    }

    /// Marks run on over the square's lines, and end in `+` if there are more than fit.
    fn paint_pencil(&self, canvas: &mut Canvas, area: Area, marks: &str) {
        let room = if area.height > 1 { area.width - 2 } else { area.width };
        let mut lines = vec![String::new()];
        for letter in marks.chars() {
            match lines.last_mut() {
                Some(line) if width(line) + letter.width().unwrap_or(0) <= room => {
                    line.push(letter)
                }
                _ => lines.push(letter.into()),
            }
        }
        if lines.len() > area.height {
            lines.truncate(area.height);
            lines[area.height - 1].pop();
            lines[area.height - 1].push('+');
        }
        for (y, line) in (area.y + (area.height - lines.len()) / 2..).zip(&lines) {
            canvas.set(self.aligned(area.x, 1), y, ' ', Role::Pencil);
            canvas.write(area.x + (area.width - width(line)) / 2, y, line, Role::Pencil);
        }
    }
}

fn fill(canvas: &mut Canvas, area: Area, symbol: char, role: Role) {
    for y in area.y..area.y + area.height {
        (area.x..area.x + area.width).for_each(|x| canvas.set(x, y, symbol, role));
    }
}
