//! Marks under the grid (thermometers, arrows, lines, circles) and over it (signs, small clues).

use super::lines::THIN;
use super::{FigureBuilder, SIDE};
use crate::engine::{Mark, Ruling, Sign, Square};
use crate::grid::Cell;
use crate::view::page::drawing::{Grey, Paint, Point, point};
use crate::view::page::font::TextStyle;

const FINE: Paint = Paint::Round(Grey(120), 4.0);
const RING: f32 = 38.0;

impl FigureBuilder<'_> {
    /// The broadest go first, so that none hides another.
    pub(super) fn underlays(&mut self) {
        let marks = &self.scene.marks;
        for mark in marks {
            if let Mark::Thermometer(cells) = mark {
                let centres = self.centres(cells);
                if let Some(&bulb) = centres.first() {
                    self.drawing.path(Paint::Fill(Grey::LIGHT), |path| path.circle(bulb, RING));
                }
                self.drawing.path(Paint::Round(Grey::LIGHT, 30.0), |path| path.line(centres));
            }
        }
        for mark in marks {
            if let Mark::Line(cells) = mark {
                let centres = self.centres(cells);
                self.drawing.path(Paint::Round(Grey::MIDDLE, 11.0), |path| path.line(centres));
            }
        }
        for mark in marks {
            match mark {
                Mark::Arrow(cells) => self.arrow(self.centres(cells)),
                Mark::Circles(cells) => {
                    for centre in self.centres(cells) {
                        self.drawing.path(FINE, |path| path.circle(centre, RING));
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn overlays(&mut self) {
        for mark in &self.scene.marks {
            match mark {
                Mark::Between { first, second, sign } => self.sign(*first, *second, sign),
                Mark::Runs { cell, across, down } => self.runs(*cell, [across, down]),
                Mark::Pencil { cell, values } if self.scene.squares[*cell] == Square::Empty => {
                    self.pencil(*cell, values);
                }
                _ => {}
            }
        }
    }

    fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    fn arrow(&mut self, mut shaft: Vec<Point>) {
        let Some(&circle) = shaft.first() else { return };
        self.drawing.path(FINE, |path| path.circle(circle, RING));
        let [.., before, last] = shaft[..] else { return };
        let onwards = (last - before).unit();
        let tip = last + onwards * 20.0;
        shaft[0] = circle + (shaft[1] - circle).unit() * RING;
        shaft.push(tip);
        let barb = |side: f32| tip - onwards * 20.0 + onwards.turned() * side;
        self.drawing.path(FINE, |path| path.line(shaft).line([barb(-16.0), tip, barb(16.0)]));
    }

    fn sign(&mut self, first: Cell, second: Cell, sign: &Sign) {
        let (from, to) = (self.centre(first), self.centre(second));
        let middle = (from + to) * 0.5;
        let words = match sign {
            Sign::Less => return self.chevron(middle, (from - to).unit()),
            Sign::Greater => return self.chevron(middle, (to - from).unit()),
            Sign::WhiteDot => {
                return self.drawing.ring(middle, 11.0, Paint::Round(Grey::BLACK, 3.0));
            }
            Sign::BlackDot => {
                return self
                    .drawing
                    .path(Paint::Fill(Grey::BLACK), |path| path.circle(middle, 12.5));
            }
            Sign::Plus => "+",
            Sign::Minus => "−",
            Sign::Times => "×",
            Sign::Divide => "÷",
            Sign::Text(words) => words,
        };
        if self.scene.style.ruling == Ruling::Boxes {
            return self.drawing.centred(
                middle + point(0.0, -2.5),
                TextStyle::regular(54.0),
                60.0,
                words,
            );
        }
        let kind = TextStyle::bold(30.0).shrunk(words, 50.0);
        let size = point(kind.width(words) + 8.0, kind.digit_height() + 12.0);
        self.drawing
            .path(Paint::Fill(Grey::WHITE), |path| path.rectangle(middle - size * 0.5, size));
        self.drawing.centred(middle, kind, size.x, words);
    }

    /// An inequality sign that points `towards` the smaller cell, in a break in the line.
    fn chevron(&mut self, middle: Point, towards: Point) {
        let arm = |side: f32| middle - towards * 9.0 + towards.turned() * side;
        let gap = [middle + towards.turned() * 20.0, middle - towards.turned() * 20.0];
        self.drawing.path(Paint::Line(Grey::WHITE, 8.0), |path| path.line(gap));
        let points = [arm(-14.0), middle + towards * 10.0, arm(14.0)];
        self.drawing.path(Paint::Round(Grey::BLACK, 5.0), |path| path.line(points));
    }

    /// The clue for the run across stands above the diagonal, and the one for the run down below.
    fn runs(&mut self, cell: Cell, clues: [&Option<String>; 2]) {
        let corner = self.corner(cell);
        self.drawing.path(THIN, |path| path.line([corner, corner + point(SIDE, SIDE)]));
        for (clue, place) in clues.into_iter().zip([point(70.0, 28.0), point(30.0, 73.0)]) {
            let words = clue.as_deref().unwrap_or("");
            self.drawing.centred(corner + place, TextStyle::regular(34.0), 46.0, words);
        }
    }

    fn pencil(&mut self, cell: Cell, values: &[i32]) {
        let kind = TextStyle::quiet(22.0);
        let abreast = 3.max(values.len().isqrt() + 1);
        let lines = values.len().div_ceil(abreast) as f32;
        let leading = kind.size.min(66.0 / lines);
        for (number, line) in values.chunks(abreast).enumerate() {
            let words: Vec<_> = line.iter().map(|&value| self.scene.symbols.show(value)).collect();
            let down = (number as f32 - (lines - 1.0) / 2.0) * leading;
            self.drawing.centred(
                self.centre(cell) + point(0.0, down),
                kind,
                72.0,
                &words.join(" "),
            );
        }
    }
}
