//! The grid, the borders of regions and the frame.

use super::{Pen, SIDE};
use crate::engine::{Ruling, Square};
use crate::grid::Cell;
use crate::view::page::drawing::{Grey, Paint, Path, point};

pub const THIN: Paint = Paint::Line(Grey::DARK, 1.8);
const MEDIUM: Paint = Paint::Line(Grey::BLACK, 3.5);
const THICK: Paint = Paint::Line(Grey::BLACK, 8.5);

impl Pen<'_> {
    pub(super) fn lines(&mut self) {
        match self.scene.style.ruling {
            Ruling::Boxes => return self.boxes(SIDE),
            Ruling::Tiles => return self.tray(),
            _ => {
                self.drawing.add(self.edges(|_, _| true), THIN);
                self.drawing.add(self.counting_lines(), MEDIUM);
            }
        }
        if self.scene.regions.is_some() {
            self.drawing.add(self.edges(|a, b| self.scene.divides(a, b)), THICK);
        }
        let (corner, size) = (self.origin, self.far_corner() - self.origin);
        self.drawing.path(THICK, |path| path.rectangle(corner, size));
    }

    fn tray(&mut self) {
        let rim = point(3.0, 3.0);
        let (corner, size) = (self.origin - rim, self.far_corner() - self.origin + rim * 2.0);
        self.drawing.path(Paint::Fill(Grey::LIGHT), |path| path.rectangle(corner, size));
        self.boxes(SIDE - 10.0);
    }

    fn boxes(&mut self, side: f32) {
        let mut path = Path::default();
        for (cell, _) in self.scene.squares.iter().filter(|(_, square)| **square != Square::Gap) {
            path.square(self.centre(cell), side);
        }
        if self.scene.style.ruling == Ruling::Tiles {
            self.drawing.add(path.clone(), Paint::Fill(Grey::WHITE));
        }
        self.drawing.add(path, MEDIUM);
    }

    /// Where clues count along lines, every fifth line is heavier, to count by.
    fn counting_lines(&self) -> Path {
        let size = self.scene.size();
        let wanted = self.scene.regions.is_none()
            && size.rows.max(size.columns) >= 10
            && super::margins::has_lists(self.scene);
        if !wanted {
            return Path::default();
        }
        self.edges(|a, b| if a.row() == b.row() { b.column() % 5 == 0 } else { b.row() % 5 == 0 })
    }

    /// The inner edges that `part` two cells, joined into lines as long as may be.
    fn edges(&self, part: impl Fn(Cell, Cell) -> bool) -> Path {
        let size = self.scene.size();
        let mut path = Path::default();
        let mut sweep = |lines, length, cell: fn(usize, usize) -> Cell| {
            for line in 1..lines {
                let mut start = None;
                for along in 0..=length {
                    let here = cell(line, along);
                    if along < length && part(cell(line - 1, along), here) {
                        start.get_or_insert(here);
                    } else if let Some(start) = start.take() {
                        path.line([self.corner(start), self.corner(here)]);
                    }
                }
            }
        };
        sweep(size.rows, size.columns, Cell::new);
        sweep(size.columns, size.rows, |column, row| Cell::new(row, column));
        path
    }
}
