//! Row letters, column numbers and outside clues.

use super::axis::middle;
use super::charset::width;
use super::{Canvas, Layout, Role};
use crate::engine::Spot;
use crate::grid::{Direction, EdgeKind, row_name};

impl Layout<'_> {
    /// The room to the left and right of the squares.
    pub(super) fn side_margins(&self) -> [usize; 2] {
        let room = |side| {
            let lengths = |clues: &Vec<String>| clues.iter().map(|clue| width(clue) + 1).sum();
            self.measured.clues(&[side]).map(lengths).max().unwrap_or(0)
        };
        let left = room(Direction::Left);
        let apart = usize::from(left > 0 || self.scene.style.equals);
        let letters = if self.is_labelled() { self.letters_width() + 1 + apart } else { 0 };
        [letters + left, room(Direction::Right)]
    }

    /// The room above and below the squares.
    pub(super) fn end_margins(&self) -> [usize; 2] {
        let room = |side| self.measured.clues(&[side]).map(Vec::len).max().unwrap_or(0);
        let top = room(Direction::Up);
        // A blank line keeps column numbers from being read as clues.
        let numbers = if self.spacing.numbered { self.number_lines() + top.min(1) } else { 0 };
        [numbers + top, room(Direction::Down)]
    }

    pub(super) fn paint_margins(&self, canvas: &mut Canvas) {
        if self.is_labelled() {
            self.paint_labels(canvas);
        }
        let (across, down) = (canvas.across.span(), canvas.down.span());
        for (&(side, line), clues) in &self.measured.outside {
            let role = |place: usize| {
                let place = place.saturating_sub(self.scene.style.equals.into());
                self.unless_finished(Spot::Outside { side, line, place }, Role::Clue)
            };
            if let Direction::Left | Direction::Right = side {
                let Some(row) = canvas.down.square(line) else { continue };
                let before = || across.start - 1 - width(&clues.join(" "));
                let mut x = if side == Direction::Left { before() } else { across.end + 1 };
                for (place, clue) in clues.iter().enumerate() {
                    canvas.write(x, middle(&row), clue, role(place));
                    x += width(clue) + 1;
                }
            } else if let Some(column) = canvas.across.square(line) {
                let top = if side == Direction::Up { down.start - clues.len() } else { down.end };
                for (place, clue) in clues.iter().enumerate() {
                    canvas.write(
                        self.aligned(column.start, width(clue)),
                        top + place,
                        clue,
                        role(place),
                    );
                }
            }
        }
    }

    pub(super) fn unless_finished(&self, spot: Spot, role: Role) -> Role {
        if self.scene.finished.contains(&spot) { Role::Finished } else { role }
    }

    fn paint_labels(&self, canvas: &mut Canvas) {
        for (row, place) in canvas.down.clone().squares() {
            let name = row_name(row);
            canvas.write(self.letters_width() - name.len(), middle(&place), &name, Role::Label);
        }
        let lines = self.number_lines();
        for (column, place) in canvas.across.clone().squares() {
            let number = (column + 1).to_string();
            if !self.spacing.numbered {
                // The foot of the frame can hold them, unless lines are drawn on it or it is out of sight.
                let is_drawn_on =
                    self.scene.lines_on(EdgeKind::Border).is_some_and(|it| !it.as_walls);
                let foot = canvas.down.gap(self.scene.size().rows);
                if let Some(foot) = foot.filter(|_| self.scene.style.frame && !is_drawn_on) {
                    canvas.write(
                        self.aligned(place.start, number.len()),
                        foot.start,
                        &number,
                        Role::Label,
                    );
                }
                continue;
            }
            if lines == 1 {
                canvas.write(self.aligned(place.start, number.len()), 0, &number, Role::Label);
                continue;
            }
            for (y, digit) in (lines - number.len()..).zip(number.chars()) {
                canvas.set(self.aligned(place.start, 1), y, digit, Role::Label);
            }
        }
    }

    fn is_labelled(&self) -> bool {
        self.scene.style.labels
    }

    fn letters_width(&self) -> usize {
        row_name(self.scene.size().rows - 1).len()
    }

    /// Column numbers that would touch are written downwards, a digit a line.
    fn number_lines(&self) -> usize {
        let digits = self.scene.size().columns.to_string().len();
        if digits < self.spacing.square.width { 1 } else { digits }
    }
}
