//! What is drawn on the lines between squares: signs, cage labels, thermometers, arrows and lines.

use super::axis::{VisibleAxis, middle};
use super::charset::width;
use super::{Canvas, Layout, Role};
use crate::engine::{Mark, Sign, Spot};
use crate::grid::Cell;

/// The character for a step to each neighbour, laid out as the neighbours are.
type Steps = [[char; 3]; 3];

const TUBE: Steps = [['╲', '║', '╱'], ['═', ' ', '═'], ['╱', '║', '╲']];
const ARROW: Steps = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
const LINE: Steps = [['╲', '┊', '╱'], ['~', ' ', '~'], ['╱', '┊', '╲']];
const ASCII_TUBE: Steps = [['\\', '"', '/'], ['=', ' ', '='], ['/', '"', '\\']];
const ASCII_LINE: Steps = [['\\', '!', '/'], ['~', ' ', '~'], ['/', '!', '\\']];

impl Layout<'_> {
    pub(super) fn paint_signs(&self, canvas: &mut Canvas) {
        for mark in &self.scene.marks {
            let (cells, steps) = match mark {
                Mark::Thermometer(cells) => (cells, self.charset.either(TUBE, ASCII_TUBE)),
                Mark::Arrow(cells) => (cells, self.charset.either(ARROW, ASCII_LINE)),
                Mark::Line(cells) => (cells, self.charset.either(LINE, ASCII_LINE)),
                _ => continue,
            };
            for pair in cells.windows(2) {
                let down = between(&canvas.down, pair[0].row(), pair[1].row());
                let across = between(&canvas.across, pair[0].column(), pair[1].column());
                if let (Some((y, row)), Some((x, column)), true) =
                    (down, across, pair[0] != pair[1])
                {
                    canvas.set(x, y, steps[row][column], Role::Link);
                }
            }
        }
        for (cell, label) in &self.measured.corners {
            if let Some(area) = canvas.area_of(*cell) {
                let role = self.unless_finished(Spot::Cell(*cell), Role::Clue);
                canvas.write(area.x, area.y.saturating_sub(1), label, role);
            }
        }
        for mark in &self.scene.marks {
            if let Mark::Between { first, second, sign } = mark {
                self.paint_sign(canvas, *first, *second, sign);
            }
        }
    }

    fn paint_sign(
        &self,
        canvas: &mut Canvas,
        first: Cell,
        second: Cell,
        sign: &Sign,
    ) -> Option<()> {
        let stacked = first.row() != second.row();
        let text = self.charset.sign(sign, stacked);
        let (y, _) = between(&canvas.down, first.row(), second.row())?;
        let x = if stacked {
            self.aligned(canvas.across.square(first.column())?.start, width(&text))
        } else {
            let gap = canvas.across.gap(second.column())?;
            gap.start + gap.len().checked_sub(width(&text))? / 2
        };
        canvas.write(x, y, &text, Role::Clue);
        Some(())
    }
}

/// Halfway along a step on one track, and the step's place in [`Steps`]. None for a longer jump, or
/// one that is out of the window.
fn between(track: &VisibleAxis, from: usize, to: usize) -> Option<(usize, usize)> {
    let step = (to + 1).checked_sub(from).filter(|&step| step <= 2)?;
    let place = if from == to { track.square(from)? } else { track.gap(from.max(to))? };
    (!place.is_empty()).then(|| (middle(&place), step))
}
