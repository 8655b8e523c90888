//! The grid, the borders of regions, the frame, and the lines that a player draws.

use super::{FigureBuilder, SIDE};
use crate::engine::{Lines, Ruling, Square};
use crate::grid::{Cell, Edge, EdgeKind};
use crate::view::page::drawing::{Grey, Paint, Path, Point, point};

pub const THIN: Paint = Paint::Line(Grey::DARK, 1.8);
const DASHED: Paint = Paint::Dashed(Grey::DARK, 1.8);
const MEDIUM: Paint = Paint::Line(Grey::BLACK, 3.5);
const THICK: Paint = Paint::Line(Grey::BLACK, 8.5);

const LOOP: Paint = Paint::Round(Grey::BLACK, 11.0);
/// Among thick walls, a loop differs from them in tone as well as in place.
const LOOP_IN_ROOMS: Paint = Paint::Round(Grey(110), 14.0);
const BRIDGE: Paint = Paint::Round(Grey::BLACK, 6.0);
const CROSS: Paint = Paint::Round(Grey::DARK, 3.0);

impl FigureBuilder<'_> {
    pub(super) fn lines(&mut self) {
        let (scene, size) = (self.scene, self.scene.size());
        // Without a frame, the thin lines run around the board too.
        let is_ruled = |edge: Edge| !scene.style.frame || edge.cells(size).count() == 2;
        match scene.style.ruling {
            Ruling::Boxes => return self.boxes(SIDE),
            Ruling::Tiles => return self.tray(),
            Ruling::Solid => {
                self.drawing.add(self.joined(EdgeKind::Border, 0.0, is_ruled), THIN);
                self.drawing.add(self.counting_lines(), MEDIUM);
            }
            Ruling::Dashed => {
                self.drawing.add(self.joined(EdgeKind::Border, 0.0, is_ruled), DASHED)
            }
            Ruling::Dots => {
                let mut dots = Path::default();
                for corner in EdgeKind::Border.ends(size).cells() {
                    dots.circle(self.corner(corner), 7.5);
                }
                self.drawing.add(dots, Paint::Fill(Grey::BLACK));
            }
            Ruling::None => {}
        }
        self.drawing.add(self.edges(|a, b| scene.divides(a, b)), THICK);
        if scene.style.frame {
            let (corner, size) = (self.origin, self.far_corner() - self.origin);
            self.drawing.path(THICK, |path| path.rectangle(corner, size));
        }
    }

    pub(super) fn drawn_lines(&mut self) {
        for lines in &self.scene.lines {
            let paint = self.paint_of(lines);
            let most = lines.decided().map(|(_, count)| count).max().unwrap_or(0);
            for count in 1..=most {
                let apart = 22f32.min(60.0 / f32::from(count));
                for strand in 0..count {
                    let aside = (f32::from(strand) - f32::from(count - 1) / 2.0) * apart;
                    let path =
                        self.joined(lines.kind, aside, |edge| lines.get(edge) == Some(count));
                    self.drawing.add(path, paint);
                }
            }
            for (edge, _) in lines.decided().filter(|&(_, count)| count == 0 && !self.scene.solved)
            {
                let middle =
                    (self.end(edge.kind, edge.start) + self.end(edge.kind, edge.end())) * 0.5;
                self.spokes(middle, point(8.0, 8.0), CROSS);
            }
        }
    }

    fn paint_of(&self, lines: &Lines) -> Paint {
        match lines {
            Lines { as_walls: true, .. } => THICK,
            Lines { max: 2.., .. } => BRIDGE,
            _ if self.scene.regions.is_some() => LOOP_IN_ROOMS,
            _ => LOOP,
        }
    }

    /// Where an edge of this sort ends: at a cell's centre, or at its top left corner.
    fn end(&self, kind: EdgeKind, cell: Cell) -> Point {
        if kind == EdgeKind::Link { self.centre(cell) } else { self.corner(cell) }
    }

    fn tray(&mut self) {
        let rim = point(3.0, 3.0);
        let (corner, size) = (self.origin - rim, self.far_corner() - self.origin + rim * 2.0);
        self.drawing.path(Paint::Fill(Grey::LIGHT), |path| path.rectangle(corner, size));
        self.boxes(SIDE - 10.0);
    }

    fn boxes(&mut self, side: f32) {
        let mut path = Path::default();
        for (cell, _) in self.scene.squares.iter().filter(|(_, square)| **square != Square::Gap) {
            path.square(self.centre(cell), side);
        }
        if self.scene.style.ruling == Ruling::Tiles {
            self.drawing.add(path.clone(), Paint::Fill(Grey::WHITE));
        }
        self.drawing.add(path, MEDIUM);
    }

    /// Where clues count along lines, every fifth line is heavier, to count by.
    fn counting_lines(&self) -> Path {
        let size = self.scene.size();
        let wanted = self.scene.regions.is_none()
            && size.rows.max(size.columns) >= 10
            && super::margins::has_lists(self.scene);
        if !wanted {
            return Path::default();
        }
        self.edges(|a, b| if a.row() == b.row() { b.column() % 5 == 0 } else { b.row() % 5 == 0 })
    }

    /// The inner borders that `part` two cells.
    fn edges(&self, part: impl Fn(Cell, Cell) -> bool) -> Path {
        self.joined(EdgeKind::Border, 0.0, |edge| {
            let mut cells = edge.cells(self.scene.size());
            cells.next().zip(cells.next()).is_some_and(|(a, b)| part(a, b))
        })
    }

    /// The `wanted` edges, joined into lines as long as may be, and moved `aside` from their
    /// places.
    fn joined(&self, kind: EdgeKind, aside: f32, wanted: impl Fn(Edge) -> bool) -> Path {
        let ends = kind.ends(self.scene.size());
        let mut path = Path::default();
        for (vertical, lines, length) in
            [(false, ends.rows, ends.columns), (true, ends.columns, ends.rows)]
        {
            let shift = if vertical { point(aside, 0.0) } else { point(0.0, aside) };
            for line in 0..lines {
                let mut first = None;
                for along in 0..length {
                    let start =
                        if vertical { Cell::new(along, line) } else { Cell::new(line, along) };
                    if along + 1 < length && wanted(Edge { kind, vertical, start }) {
                        first.get_or_insert(start);
                    } else if let Some(first) = first.take() {
                        path.line([first, start].map(|end| self.end(kind, end) + shift));
                    }
                }
            }
        }
        path
    }
}
