//! The chance of a mine in one character, for a board that has no room for figures.

use ratatui::layout::Rect;

use super::viewport::DrawnBoard;
use crate::cli::screen::painter::{Painter, style};
use crate::engine::{Scene, Square};
use crate::view::text::{Role, percent};

const SAFE: char = 'o';
const MINE: char = '!';

fn scale(unicode: bool) -> &'static [char] {
    if unicode {
        &['▁', '▂', '▃', '▄', '▅', '▆', '▇']
    } else {
        &['.', ':', '+', '%', '#']
    }
}

pub fn legend(unicode: bool) -> String {
    format!(
        "Odds: {SAFE} safe, {} more and more risk, {MINE} a mine",
        String::from_iter(scale(unicode))
    )
}

pub fn draw_bars(painter: &mut Painter<'_>, board: &DrawnBoard, scene: &Scene) {
    let Some(odds) = &scene.odds else { return };
    for cell in board.cells().filter(|&cell| scene.squares[cell] == Square::Covered) {
        if let (Some(chance), Some(area)) = (odds[cell], board.area_of(cell)) {
            draw_bar(painter, area, chance);
        }
    }
}

fn draw_bar(painter: &mut Painter<'_>, area: Rect, chance: f64) {
    let (percent, scale) = (percent(chance), scale(painter.look.unicode));
    let sign = match percent {
        0 => SAFE,
        100 => MINE,
        _ => scale[usize::from(percent) * scale.len() / 100],
    };
    if let Some(cell) = painter.buffer.cell_mut((area.x + 1, area.y)).filter(|_| area.width > 1) {
        cell.reset();
        cell.set_char(sign).set_style(style(Role::Odds(percent).ink()));
    }
}
