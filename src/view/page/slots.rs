//! The sharing of a page's room among figures.

use super::drawing::{Point, point};
use super::figure::Figure;
use super::figure::SIDE;

/// The height of the line above each figure.
pub const CAPTION: f32 = 17.0;

/// The room between slots, across and down.
const GUTTER: Point = point(24.0, 16.0);

/// The largest side of a square, in points.
const LARGEST: f32 = 54.0;

/// Equal places in rows and columns, each for a caption and a figure.
#[derive(Clone, Copy)]
pub struct Slots {
    columns: usize,
    pub size: Point,
}

impl Slots {
    /// The arrangement of `count` slots in `room` that prints the figures largest.
    pub fn best(count: usize, room: Point, figures: &[&Figure]) -> Self {
        let arranged = |columns: usize| {
            let share = |length: f32, gutter, parts| (length + gutter) / parts as f32 - gutter;
            let rows = count.div_ceil(columns);
            let size = point(share(room.x, GUTTER.x, columns), share(room.y, GUTTER.y, rows));
            Self { columns, size }
        };
        let better = |best: Self, next: Self| {
            if next.comfort(figures) > best.comfort(figures) { next } else { best }
        };
        (2..=count).map(arranged).fold(arranged(1), better)
    }

    /// Points to a figure's unit.
    pub fn scale(self, figure: &Figure) -> f32 {
        let fitted = (self.size.x / figure.size.x).min((self.size.y - CAPTION) / figure.size.y);
        fitted.clamp(0.0001, LARGEST / SIDE)
    }

    /// The size of the most cramped figure, as a share of what is comfortable for it.
    pub fn comfort(self, figures: &[&Figure]) -> f32 {
        let comforts = figures.iter().map(|figure| self.scale(figure) * SIDE / figure.comfortable);
        comforts.fold(f32::INFINITY, f32::min)
    }

    /// The top left corner of a slot, from that of the first.
    pub fn corner(self, index: usize) -> Point {
        let (row, column) = ((index / self.columns) as f32, (index % self.columns) as f32);
        point(column * (self.size.x + GUTTER.x), row * (self.size.y + GUTTER.y))
    }
}
