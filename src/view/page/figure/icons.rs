//! The pictures in cells. They are paths, which look the same with any viewer's fonts.

use super::{FigureBuilder, SIDE};
use crate::engine::{Compass, Icon};
use crate::view::page::drawing::{Grey, Paint, Point, point};

pub const SOLID: Paint = Paint::Fill(Grey::BLACK);
pub const OUTLINE: Paint = Paint::Round(Grey::BLACK, 4.0);

/// The right half of a star, from its top point down.
const STAR: [Point; 6] = [
    point(0.0, -36.0),
    point(9.0, -8.4),
    point(38.0, -8.4),
    point(14.5, 8.7),
    point(23.5, 36.4),
    point(0.0, 19.3),
];

/// The right half of a fir, from its top down.
const TREE: [Point; 9] = [
    point(0.0, -40.0),
    point(18.0, -16.0),
    point(9.0, -16.0),
    point(25.0, 5.0),
    point(14.0, 5.0),
    point(32.0, 26.0),
    point(5.0, 26.0),
    point(5.0, 39.0),
    point(0.0, 39.0),
];

/// One step that way, along each axis.
pub fn step(towards: Compass) -> Point {
    let (down, right) = towards.offset();
    point(right.into(), down.into())
}

impl FigureBuilder<'_> {
    pub(super) fn icon(&mut self, centre: Point, icon: Icon) {
        let drawing = &mut self.drawing;
        let at = |(x, y)| centre + point(x, y);
        match icon {
            Icon::Shaded => drawing.path(SOLID, |path| path.square(centre, SIDE)),
            Icon::Unshaded => {
                drawing.path(Paint::Fill(Grey::DARK), |path| path.circle(centre, 7.0))
            }
            Icon::Dot => drawing.path(Paint::Fill(Grey::DARK), |path| path.circle(centre, 5.0)),
            Icon::Cross => self.spokes(centre, point(20.0, 20.0), OUTLINE),
            Icon::WhiteCircle => drawing.ring(centre, 32.0, OUTLINE),
            Icon::BlackCircle => drawing.path(SOLID, |path| path.circle(centre, 34.0)),
            Icon::WhiteSquare => drawing.path(OUTLINE, |path| path.square(centre, 60.0)),
            Icon::BlackSquare => drawing.path(SOLID, |path| path.square(centre, SIDE - 10.0)),
            Icon::Star => self.mirrored(centre, &STAR),
            Icon::Tree => self.mirrored(centre, &TREE),
            Icon::Lamp => {
                drawing.ring(centre, 21.0, OUTLINE);
                let rays = Compass::ALL.map(|towards| step(towards).unit());
                drawing.path(OUTLINE, |path| {
                    let ends = |ray: &Point| [centre + *ray * 30.0, centre + *ray * 39.0];
                    rays.iter().fold(path, |path, ray| path.line(ends(ray)))
                });
            }
            Icon::Tent => {
                let cloth = [(0.0, -30.0), (35.0, 30.0), (-35.0, 30.0)].map(at);
                drawing.path(Paint::Fill(Grey::LIGHT), |path| path.polygon(cloth));
                drawing.path(OUTLINE, |path| path.polygon(cloth));
                let door = [(0.0, -2.0), (13.0, 30.0), (-13.0, 30.0)].map(at);
                drawing.path(SOLID, |path| path.polygon(door));
            }
            Icon::Triangle(towards) => {
                let way = step(towards);
                let corners = if way.x * way.y == 0.0 {
                    [way, way.turned() - way, way.turned() * -1.0 - way].map(|corner| corner * 28.0)
                } else {
                    [way, way.turned(), way.turned() * -1.0].map(|corner| corner * (SIDE / 2.0))
                };
                drawing.path(SOLID, |path| path.polygon(corners.map(|corner| centre + corner)));
            }
            Icon::Arrow(towards) => self.pointer(centre, towards, 34.0, Grey::BLACK),
        }
    }

    /// A straight arrow that reaches `reach` to either side of its middle.
    pub(super) fn pointer(&mut self, middle: Point, towards: Compass, reach: f32, grey: Grey) {
        let way = step(towards).unit();
        let (tip, neck) = (middle + way * reach, middle + way * (reach * 0.3));
        let barb = way.turned() * (reach * 0.32);
        let shaft = [middle - way * reach, neck];
        self.drawing.path(Paint::Line(grey, reach * 0.15), |path| path.line(shaft));
        self.drawing.path(Paint::Fill(grey), |path| path.polygon([tip, neck + barb, neck - barb]));
    }

    /// Two lines that cross at right angles.
    pub(super) fn spokes(&mut self, centre: Point, arm: Point, paint: Paint) {
        let ends = |arm| [centre - arm, centre + arm];
        self.drawing.path(paint, |path| path.line(ends(arm)).line(ends(arm.turned())));
    }

    /// A solid shape from its right half, whose first and last points lie on the axis.
    fn mirrored(&mut self, centre: Point, right: &[Point]) {
        let left = right[1..right.len() - 1].iter().rev().map(|tip| point(-tip.x, tip.y));
        let tips = right.iter().copied().chain(left).map(|tip| centre + tip);
        self.drawing.path(SOLID, |path| path.polygon(tips));
    }
}
