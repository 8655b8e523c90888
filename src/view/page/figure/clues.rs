//! The large clues in cells.

use super::icons::{OUTLINE, SOLID, step};
use super::{FigureBuilder, typeset};
use crate::engine::{CellClue, Compass, Icon};
use crate::grid::Cell;
use crate::view::faces::Face;
use crate::view::page::drawing::{Grey, Paint, Point, point};
use crate::view::page::font::TextStyle;

/// The radius of a circle that holds a number.
const CIRCLE: f32 = 41.0;

impl FigureBuilder<'_> {
    pub(super) fn clue(&mut self, cell: Cell, face: Face, clue: &CellClue) {
        let centre = self.centre(cell);
        match face.fixed {
            Some(Icon::WhiteCircle) => self.drawing.ring(centre, CIRCLE, OUTLINE),
            Some(Icon::BlackCircle) => self.drawing.path(SOLID, |path| path.circle(centre, CIRCLE)),
            Some(icon) => self.icon(centre, icon),
            // A line stops short of the number that it leads to.
            None if self.scene.links_at(cell) != [0; 4] && !face.dark => {
                self.drawing.path(Paint::Fill(Grey::WHITE), |path| path.circle(centre, 37.0));
            }
            None => {}
        }
        if face.ringed {
            self.drawing.path(Paint::Round(Grey::MIDDLE, 4.0), |path| path.circle(centre, CIRCLE));
        }
        let grey = face.text_grey();
        let (mut middle, mut scale) = (centre, if face.fixed.is_some() { 0.8 } else { 1.0 });
        if let Some(towards) = clue.arrow {
            let (arrow, text) = beside_arrow(towards);
            self.pointer(centre + arrow * scale, towards, 29.0 * scale, grey);
            (middle, scale) = (centre + text * scale, scale * 0.8);
        }
        let texts = match clue.texts.len() {
            ..=4 => clue.texts.clone(),
            _ => vec![clue.texts.join(" ")],
        };
        let (size, room, places) = arrangement(texts.len());
        // White strokes on black look thinner than they are.
        let kind = if grey == Grey::WHITE { TextStyle::bold } else { TextStyle::regular };
        for (text, &place) in texts.iter().zip(places) {
            let kind = TextStyle { grey, ..kind(size * scale) };
            self.drawing.centred(middle + place * scale, kind, room * scale, &typeset(text));
        }
    }
}

impl Face<'_> {
    pub(super) fn text_grey(self) -> Grey {
        let is_black = |icon| matches!(icon, Some(Icon::BlackCircle | Icon::BlackSquare));
        let is_dark = self.dark || is_black(self.fixed) || is_black(self.value);
        if is_dark { Grey::WHITE } else { Grey::BLACK }
    }
}

/// Where an arrow and its number go, from the middle of their cell.
fn beside_arrow(towards: Compass) -> (Point, Point) {
    match towards {
        Compass::Left | Compass::Right => (point(0.0, -29.0), point(0.0, 12.0)),
        Compass::Up | Compass::Down => (point(32.0, 0.0), point(-11.0, 0.0)),
        _ => {
            let way = step(towards);
            let aside = point(-way.x * way.y, 1.0);
            (aside * -21.0, aside * 14.0)
        }
    }
}

/// The size of type, the width for each, and the places of so many numbers in one cell.
fn arrangement(count: usize) -> (f32, f32, &'static [Point]) {
    const ONE: [Point; 1] = [point(0.0, 0.0)];
    const TWO: [Point; 2] = [point(-19.0, -18.0), point(19.0, 18.0)];
    const THREE: [Point; 3] = [point(-24.0, -20.0), point(24.0, -20.0), point(0.0, 22.0)];
    const FOUR: [Point; 4] =
        [point(0.0, -27.0), point(-28.0, 0.0), point(28.0, 0.0), point(0.0, 27.0)];
    match count {
        ..=1 => (72.0, 76.0, &ONE),
        2 => (48.0, 44.0, &TWO),
        3 => (42.0, 38.0, &THREE),
        _ => (38.0, 32.0, &FOUR),
    }
}
