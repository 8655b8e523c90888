//! The list of paths and texts that both writers follow. `y` grows downwards.

use std::ops::{Add, Mul, Sub};

use super::font::{Glyph, TextStyle};
use crate::format::printable;

/// A place, a step or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// The same direction, one unit long. No direction stays none.
    pub fn unit(self) -> Self {
        self * (1.0 / (self.x * self.x + self.y * self.y).sqrt().max(f32::EPSILON))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    /// To a tenth of a unit, which no eye can tell and which keeps files small.
    pub fn rounded(self) -> Self {
        point((self.x * 10.0).round() / 10.0, (self.y * 10.0).round() / 10.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// Pages have no colour, so that a photocopy loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grey(pub u8);

impl Grey {
    pub const BLACK: Self = Self(0);
    pub const DARK: Self = Self(80);
    pub const MIDDLE: Self = Self(160);
    pub const LIGHT: Self = Self(200);
    pub const PALE: Self = Self(228);
    pub const WHITE: Self = Self(255);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Fill(Grey),
    /// A stroke of this width, with square ends and corners.
    Line(Grey, f32),
    /// A stroke with round ends and corners.
    Round(Grey, f32),
    /// A stroke in dashes of [`DASH`].
    Dashed(Grey, f32),
}

/// The lengths of a dash and of the break after it.
pub const DASH: [f32; 2] = [7.0, 5.5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points and the end.
    Curve([Point; 3]),
    Close,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub Vec<Segment>);

impl Path {
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) -> &mut Self {
        let mut points = points.into_iter().map(Point::rounded);
        self.0.extend(points.next().map(Segment::Move));
        self.0.extend(points.map(Segment::Line));
        self
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>) -> &mut Self {
        self.line(corners).0.push(Segment::Close);
        self
    }

    pub fn rectangle(&mut self, corner: Point, size: Point) -> &mut Self {
        let steps = [point(0.0, 0.0), point(size.x, 0.0), size, point(0.0, size.y)];
        self.polygon(steps.map(|step| corner + step))
    }

    pub fn square(&mut self, centre: Point, side: f32) -> &mut Self {
        self.rectangle(centre - point(side, side) * 0.5, point(side, side))
    }

    pub fn circle(&mut self, centre: Point, radius: f32) -> &mut Self {
        /// How far a curve's control points reach for it to pass for a quarter circle.
        const REACH: f32 = 0.5523;
        let mut from = point(radius, 0.0);
        self.line([centre + from]);
        for _ in 0..4 {
            let to = from.turned();
            let curve = [from + to * REACH, to + from * REACH, to];
            self.0.push(Segment::Curve(curve.map(|step| (centre + step).rounded())));
            from = to;
        }
        self.0.push(Segment::Close);
        self
    }
}

/// Which part of a text lies at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// How much of the text lies before its place.
    pub fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// A point on the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub kind: TextStyle,
    /// One line, with no control characters.
    pub words: String,
}

impl Text {
    /// The left end of the baseline, and the glyphs from there on.
    pub fn set(&self) -> (Point, Vec<Glyph>) {
        let glyphs = self.kind.glyphs(&self.words);
        let width = self.kind.size * glyphs.iter().map(|glyph| glyph.advance).sum::<f32>();
        (self.at - point(width * self.anchor.share(), 0.0), glyphs)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Path(Path, Paint),
    Text(Text),
    /// A click within `size` of the drawing's origin leads to this page, counted from 1.
    Link {
        size: Point,
        page: usize,
    },
}

/// Later items cover earlier ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing(pub Vec<Item>);

impl Drawing {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().filter_map(|item| if let Item::Text(text) = item { Some(text) } else { None })
    }

    pub fn shift(&mut self, step: Point) {
        let shift = |place: &mut Point| *place = (*place + step).rounded();
        for item in &mut self.0 {
            match item {
                Item::Text(text) => shift(&mut text.at),
                Item::Path(path, _) => path.0.iter_mut().for_each(|segment| match segment {
                    Segment::Move(to) | Segment::Line(to) => shift(to),
                    Segment::Curve(points) => points.iter_mut().for_each(shift),
                    Segment::Close => {}
                }),
                Item::Link { .. } => {}
            }
        }
    }

    pub fn path(&mut self, paint: Paint, trace: impl FnOnce(&mut Path) -> &mut Path) {
        let mut path = Path::default();
        trace(&mut path);
        self.add(path, paint);
    }

    pub fn add(&mut self, path: Path, paint: Paint) {
        if !path.0.is_empty() {
            self.0.push(Item::Path(path, paint));
        }
    }

    /// A white disc with a line around it.
    pub fn ring(&mut self, centre: Point, radius: f32, line: Paint) {
        self.path(Paint::Fill(Grey::WHITE), |path| path.circle(centre, radius));
        self.path(line, |path| path.circle(centre, radius));
    }

    pub fn text(&mut self, at: Point, anchor: Anchor, kind: TextStyle, words: &str) {
        if !words.is_empty() {
            let words = printable(words).replace('\n', " ");
            self.0.push(Item::Text(Text { at: at.rounded(), anchor, kind, words }));
        }
    }

    /// Text whose digits have their middle at `centre`, made smaller if it is wider than `room`.
    pub fn centred(&mut self, centre: Point, kind: TextStyle, room: f32, words: &str) {
        let kind = kind.shrunk(words, room);
        self.text(centre + point(0.0, kind.digit_height() / 2.0), Anchor::Middle, kind, words);
    }
}
