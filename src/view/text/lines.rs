//! The lines that a player draws from centre to centre, and the crosses on edges that have none.

use super::walls::box_character;
use super::{Area, Canvas, Layout, Role};
use crate::engine::Lines;
use crate::grid::{Cell, Edge, EdgeKind};

impl Layout<'_> {
    pub(super) fn paint_lines(&self, canvas: &mut Canvas) {
        for lines in &self.scene.lines {
            for (edge, count) in lines.decided() {
                let Some(area) = canvas.area_of_edge(edge) else { continue };
                if count > 0 && edge.kind == EdgeKind::Link {
                    self.paint_link(canvas, lines, edge, area);
                }
                // No character has three strokes, so more than two are written as a number.
                let (symbol, role) = match count {
                    0 if !self.scene.solved => (self.charset.either('×', 'x'), Role::Crossed),
                    3.. => (char::from_digit(count.into(), 10).unwrap_or('+'), Role::Drawn),
                    _ => continue,
                };
                if let Some(Area { x, y, width, height }) = canvas.area_of_edge(border_at(edge)) {
                    canvas.set(x + width / 2, y + height / 2, symbol, role);
                }
            }
        }
    }

    fn paint_link(&self, canvas: &mut Canvas, lines: &Lines, edge: Edge, area: Area) {
        let count = lines.get(edge).unwrap_or(0);
        let arms = if edge.vertical { [count, count, 0, 0] } else { [0, 0, count, count] };
        canvas.fill(area, self.junction(lines, arms), Role::Drawn);
    }

    /// The character where links meet in the middle of a cell, if any reaches it.
    pub(super) fn links_in(&self, cell: Cell) -> Option<char> {
        let lines = self.scene.lines_on(EdgeKind::Link)?;
        let arms = self.scene.links_at(cell);
        (arms != [0; 4]).then(|| self.junction(lines, arms))
    }

    /// The character for so many lines up, down, left and right.
    fn junction(&self, lines: &Lines, arms: [u8; 4]) -> char {
        match arms {
            [0, 0, (2..), _] | [0, 0, _, (2..)] => self.charset.either('═', '='),
            [(2..), _, 0, 0] | [_, (2..), 0, 0] => self.charset.either('║', 'H'),
            // A heavy stroke might pass for a double one.
            _ if self.charset.unicode => {
                let weight = if lines.max > 1 { 1 } else { 2 };
                box_character(arms.map(|count| weight * usize::from(count > 0)))
            }
            [0, 0, ..] => '-',
            [.., 0, 0] => '|',
            _ => '+',
        }
    }
}

/// The border that a link crosses, or a border itself.
fn border_at(edge: Edge) -> Edge {
    match edge.kind {
        EdgeKind::Border => edge,
        EdgeKind::Link => {
            Edge { kind: EdgeKind::Border, vertical: !edge.vertical, start: edge.end() }
        }
    }
}
