//! Sets cells apart: the cursor, broken rules and hints.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::viewport::DrawnBoard;
use crate::cli::screen::painter::Painter;
use crate::engine::{Icon, Scene};
use crate::session::{Cursor, MessageKind, View};

/// The signs go at the cell's sides, where they are blank.
#[derive(Clone, Copy)]
struct Highlight {
    style: Style,
    signs: Option<[char; 2]>,
}

impl Highlight {
    const CURSOR: Self = Self { style: Style::new().reversed().not_dim(), signs: Some(['[', ']']) };
    const PEN_DOWN: Self = Self { style: Self::CURSOR.style.green().bold(), ..Self::CURSOR };

    const SELECTED: Self = Self { signs: Some(['{', '}']), ..Self::CURSOR };
    /// A value that equals the cursor's.
    const LIT: Self = Self { style: Style::new().yellow().bold().underlined(), signs: None };

    fn broken(colour: bool) -> Self {
        match colour {
            true => Self { style: Style::new().white().on_red().bold().not_dim(), signs: None },
            false => Self { style: Style::new().underlined().bold(), signs: Some(['!', '!']) },
        }
    }

    fn marked(colour: bool) -> Self {
        match colour {
            true => {
                Self { style: Style::new().black().on_yellow().not_bold().not_dim(), signs: None }
            }
            false => Self { style: Style::new().underlined(), signs: Some(['>', '<']) },
        }
    }

    fn apply(self, buffer: &mut Buffer, area: Rect) {
        let area = area.intersection(buffer.area);
        buffer.set_style(area, self.style);
        for at in area.positions() {
            // A full block would hide the highlight.
            if buffer[at].symbol() == "█" {
                buffer[at].set_char(if at.x == area.x + area.width / 2 { '■' } else { ' ' });
            }
        }
        let Some(signs) = self.signs.filter(|_| area.width >= 3 && area.height > 0) else { return };
        let ends = [area.left(), area.right() - 1].map(|x| (x, area.y + area.height / 2));
        let is_free =
            |end| matches!(buffer[end].symbol(), " " | "!" | "<" | ">" | "[" | "]" | "{" | "}");
        if ends.into_iter().all(is_free) {
            for (end, sign) in ends.into_iter().zip(signs) {
                buffer[end].set_char(sign);
            }
        }
    }
}

pub fn draw(painter: &mut Painter<'_>, board: &DrawnBoard, view: &View) {
    let colour = painter.look.colour;
    fill_in_picture(painter, board, &view.scene);
    let mut highlight = |area: Option<Rect>, with: Highlight| {
        area.inspect(|&area| with.apply(painter.buffer, area));
    };
    let others = view.lit_cells.iter().filter(|&&cell| cell != view.focus);
    others.for_each(|&cell| highlight(board.area_of(cell).map(middle_line), Highlight::LIT));
    view.selection.iter().for_each(|&cell| highlight(board.area_of(cell), Highlight::SELECTED));
    let mark =
        if view.message_kind == MessageKind::Error { Highlight::broken } else { Highlight::marked };
    view.marked.iter().for_each(|&cell| highlight(board.area_of(cell), mark(colour)));
    view.broken_cells
        .iter()
        .for_each(|&cell| highlight(board.area_of(cell), Highlight::broken(colour)));
    for &edge in view.hint.iter().flat_map(|hint| &hint.edges) {
        highlight(board.area_of_edge(edge), Highlight::marked(colour));
    }
    let cursor = view.cursor.and_then(|cursor| match cursor {
        Cursor::Cell(cell) => board.area_of(cell),
        Cursor::Corner(corner) => board.area_of_corner(corner),
        Cursor::Edge(edge) => board.area_of_edge(edge),
    });
    highlight(cursor, if view.is_pen_down { Highlight::PEN_DOWN } else { Highlight::CURSOR });
}

/// The part of a cell in which its value is written.
fn middle_line(area: Rect) -> Rect {
    let inner = area.inner(Margin::new((area.width / 2).saturating_sub(1), 0));
    Rect { y: area.y + area.height / 2, height: area.height.min(1), ..inner }
}

/// A value that is shown as `■` fills its cell, so that a nonogram's picture appears.
fn fill_in_picture(painter: &mut Painter<'_>, board: &DrawnBoard, scene: &Scene) {
    let is_filled = |&cell: &_| scene.icon(scene.squares[cell]) == Some(Icon::BlackSquare);
    let areas = board.cells().filter(is_filled).filter_map(|cell| board.area_of(cell));
    for at in areas.flat_map(Rect::positions).filter(|_| painter.look.unicode) {
        painter.buffer.cell_mut(at).map(|cell| cell.set_char('█'));
    }
}
