//! What fills the squares, and what stands in them.

use super::icons::{OUTLINE, SOLID};
use super::{FigureBuilder, SIDE, typeset};
use crate::engine::{Mark, Ruling, Square};
use crate::grid::{Cell, Grid};
use crate::view::page::drawing::{Grey, Paint, Path, Point, point};
use crate::view::page::font::TextStyle;
use crate::view::shared::percent;

/// The width that text may take in a square.
const ROOM: f32 = SIDE - 24.0;

/// Shading among rooms is light enough for their walls to show.
const SHADING_IN_ROOMS: Grey = Grey(128);

impl FigureBuilder<'_> {
    pub(super) fn backgrounds(&mut self) {
        let scene = self.scene;
        let has_rooms = scene.regions.is_some() || !scene.walls.is_empty();
        let mut tints = Grid::from_fn(scene.size(), |cell| {
            let face = self.faces.get(cell);
            match scene.squares[cell] {
                Square::Given(_) | Square::Written(_) if face.dark && has_rooms => {
                    Some(SHADING_IN_ROOMS)
                }
                _ if face.dark => Some(Grey::BLACK),
                _ if face.grey => Some(Grey::MIDDLE),
                Square::Open(_) => Some(Grey::PALE),
                Square::Exploded => Some(Grey::MIDDLE),
                _ => face.lit.then_some(Grey::PALE),
            }
        });
        for mark in &self.scene.marks {
            match mark {
                Mark::Shade(cells) => cells.iter().for_each(|&cell| {
                    tints[cell] =
                        tints[cell].filter(|_| self.faces.get(cell).dark).or(Some(Grey::PALE))
                }),
                Mark::Runs { cell, .. } => tints[*cell] = Some(Grey::PALE),
                _ => {}
            }
        }
        for tint in [Grey::PALE, Grey::MIDDLE, SHADING_IN_ROOMS, Grey::BLACK] {
            let mut path = Path::default();
            for (cell, _) in tints.iter().filter(|(_, found)| **found == Some(tint)) {
                path.square(self.centre(cell), SIDE);
            }
            self.drawing.add(path, Paint::Fill(tint));
        }
    }

    /// These go under the player's lines, which show in a white pearl.
    pub(super) fn fixed_icons(&mut self) {
        for cell in self.scene.size().cells() {
            let face = self.faces.get(cell);
            if let (Some(icon), None) = (face.fixed, face.clue) {
                self.icon(self.centre(cell), icon);
            }
        }
    }

    pub(super) fn contents(&mut self) {
        let scene = self.scene;
        // All values are set in one size: that in which the widest fits.
        // Boxes go by the whole range, since a sheet of them has few givens on each board.
        let present = scene.squares.values().iter().filter_map(|square| square.value());
        let ends = match (present.clone().min(), present.max()) {
            (Some(low), Some(high)) if scene.style.ruling != Ruling::Boxes => [low, high],
            _ => [*scene.symbols.values.start(), *scene.symbols.values.end()],
        };
        let sized = |kind: TextStyle| {
            ends.iter().fold(kind, |kind, &end| kind.shrunk(&scene.symbols.show(end), ROOM - 10.0))
        };
        let given = sized(TextStyle::bold(self.value_size));
        let written = TextStyle::regular(given.size);
        let tile =
            TextStyle::bold(44.0).shrunk(&(scene.size().area() - 1).to_string(), ROOM - 10.0);
        // Values make way for the labels in the corners.
        let has_label = |mark: &Mark| matches!(mark, Mark::Cage { .. } | Mark::Corner { .. });
        let aside =
            if scene.marks.iter().any(has_label) { point(2.0, 9.0) } else { Point::default() };
        for (cell, &square) in scene.squares.iter() {
            let (centre, face) = (self.centre(cell), self.faces.get(cell));
            let mut value = |kind| {
                let kind = TextStyle { grey: face.text_grey(), ..kind };
                self.drawing.centred(centre + aside, kind, ROOM, &typeset(&scene.label(square)));
            };
            match square {
                _ if !face.spelt => {}
                Square::Empty | Square::Blocked | Square::Gap => {}
                Square::Given(_) => value(given),
                Square::Written(_) => value(written),
                Square::Tile { .. } => {
                    self.drawing.centred(centre, tile, ROOM, &scene.label(square))
                }
                Square::Open(_) => self.drawing.centred(centre, given, ROOM, &scene.label(square)),
                Square::Covered | Square::Flag => self.covered(cell, square == Square::Flag),
                Square::Mine | Square::Exploded => self.mine(centre),
            }
            if let Some(icon) = face.value {
                self.icon(centre, icon);
            }
            if let Some(clue) = face.clue {
                self.clue(cell, face, clue);
            }
        }
    }

    fn mine(&mut self, centre: Point) {
        self.drawing.path(SOLID, |path| path.circle(centre, 23.0));
        for arm in [point(33.0, 0.0), point(22.0, 22.0)] {
            self.spokes(centre, arm, Paint::Round(Grey::BLACK, 6.0));
        }
    }

    /// A flag makes way for the odds: it shrinks into the corner.
    fn covered(&mut self, cell: Cell, flagged: bool) {
        let centre = self.centre(cell);
        let chance = self.scene.odds.as_ref().and_then(|odds| odds[cell]).map(percent);
        if let Some(percent) = chance {
            let kind =
                if percent % 100 == 0 { TextStyle::bold(32.0) } else { TextStyle::regular(32.0) };
            self.drawing.centred(centre, kind, SIDE - 12.0, &format!("{percent}%"));
        }
        if flagged {
            let (middle, scale) =
                chance.map_or((centre, 1.0), |_| (centre - point(30.0, 31.0), 0.4));
            let place = |(x, y)| middle + point(x, y) * scale;
            let cloth = [(-18.0, -32.0), (28.0, -14.0), (-18.0, 4.0)];
            self.drawing.path(SOLID, |path| path.polygon(cloth.map(place)));
            self.drawing
                .path(OUTLINE, |path| path.line([(-18.0, -32.0), (-18.0, 32.0)].map(place)));
        }
    }
}
