//! How much room each part of a scene gets.

use std::ops::Range;

use super::axis::Axis;
use super::charset::{Charset, width};
use super::measure::Measurements;
use super::{Canvas, Extent};
use crate::engine::{Ruling, Scene, Style};
use crate::grid::{Cell, Direction, EdgeKind};
use crate::view::faces::Faces;

/// Plain output aims to fit a terminal of the usual width.
const USUAL_WIDTH: usize = 80;

/// A square that looks square, with room for nine pencil marks.
const LARGE: Extent = Extent { width: 7, height: 3 };

pub(super) const GUIDE_EVERY: usize = 5;

/// The rows and columns of a board that are on show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// A scene, measured. For a slider or a minefield that takes time by its sides, not its area.
pub struct Layout<'a> {
    pub(super) scene: &'a Scene,
    pub(super) faces: Faces<'a>,
    pub(super) charset: Charset,
    pub(super) measured: Measurements,
    pub(super) spacing: Spacing,
    pub(super) across: Axis,
    pub(super) down: Axis,
}

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub square: Extent,
    /// The width within a square in which values line up on the right.
    pub value: usize,
    /// Whether there is a gap between all cells, or only where a border runs.
    pub gaps: bool,
    /// Whether thin lines run through the gaps.
    pub ruled: bool,
    /// Whether the columns' numbers have a line of their own, above the board.
    pub numbered: bool,
    /// Whether a thin line runs after every fifth row and column.
    pub guided: bool,
}

impl<'a> Layout<'a> {
    /// The compact layout of plain output.
    pub fn new(scene: &'a Scene, unicode: bool) -> Self {
        let mut layout = Self::tightest(scene, unicode);
        let tight = layout.spacing;
        let usual = Extent { width: USUAL_WIDTH, height: usize::MAX };
        if !scene.style.compact {
            layout.space(layout.widened_for_pencil(tight));
        } else if scene.size().columns > 9 || scene.odds.is_some() {
            layout.choose(layout.roomier(), usual);
        }
        layout
    }

    /// The roomiest layout that shows the whole board in `room`, or else the tightest.
    pub fn fitting(scene: &'a Scene, unicode: bool, room: Extent) -> Self {
        let mut layout = Self::tightest(scene, unicode);
        if scene.style.guides && !layout.spacing.gaps {
            // Thin lines round every square would break up the picture.
            let guided = Spacing { guided: true, ..layout.spacing };
            layout.space(guided);
            let square = Extent {
                width: centring(guided.value, guided.square.width.max(LARGE.width)),
                ..LARGE
            };
            layout.choose(vec![Spacing { square, ..guided }], room);
            return layout;
        }
        let mut spacings = layout.roomier();
        // A 10x10 board with lines between its rows is one row too high for a terminal of 24.
        if layout.spacing.gaps && layout.is_framed() {
            spacings.extend([layout.spacing, Spacing { numbered: false, ..layout.spacing }]);
        }
        layout.choose(spacings, room);
        layout
    }

    pub fn whole(&self) -> Window {
        Window { rows: 0..self.scene.size().rows, columns: 0..self.scene.size().columns }
    }

    /// As much as fits in `room`, scrolled from `first` (its top left cell) just far enough to show
    /// `keep`. That cell is in it even if nothing fits.
    pub fn window(&self, first: Cell, keep: Cell, room: Extent) -> Window {
        Window {
            rows: self.down.fit(first.row(), keep.row(), room.height),
            columns: self.across.fit(first.column(), keep.column(), room.width),
        }
    }

    /// The size of a window's canvas, labels and outside clues included.
    pub fn extent(&self, window: &Window) -> Extent {
        Extent {
            width: self.across.length(&window.columns),
            height: self.down.length(&window.rows),
        }
    }

    pub fn paint(&self, window: &Window) -> Canvas {
        let (across, down) = (self.across.track(&window.columns), self.down.track(&window.rows));
        let mut canvas = Canvas::new(self.extent(window), self.scene.size(), across, down);
        self.paint_walls(&mut canvas);
        self.paint_margins(&mut canvas);
        self.paint_lines(&mut canvas);
        self.paint_squares(&mut canvas);
        self.paint_signs(&mut canvas);
        canvas
    }

    /// A line for each thermometer, arrow and line, and for each cage that has no outline.
    pub fn notes(&self) -> &[String] {
        &self.measured.notes
    }

    fn tightest(scene: &'a Scene, unicode: bool) -> Self {
        let charset = Charset { unicode };
        let measured = Measurements::new(scene, charset);
        let value = if scene.odds.is_some() { "99%".len() } else { measured.value };
        let width = match scene.style.ruling {
            Ruling::Tiles => value,
            _ if scene.style.compact => value + 1,
            _ => least_width(&measured, scene.style),
        };
        let gaps = !scene.style.compact
            && (has_lattice(scene)
                || !scene.style.frame
                || measured.needs_gaps()
                || !has_plain_boxes(scene));
        let square = Extent { width, height: 1 };
        let spacing = Spacing {
            square,
            value,
            gaps,
            ruled: measured.runs > 0,
            numbered: scene.style.labels,
            guided: false,
        };
        let unplaced = || Axis::new(0, std::iter::empty(), [0, 0]);
        let faces = Faces::new(scene);
        let mut layout =
            Self { scene, faces, charset, measured, spacing, across: unplaced(), down: unplaced() };
        layout.space(spacing);
        layout
    }

    /// The spacings that are better than the tightest, best first.
    fn roomier(&self) -> Vec<Spacing> {
        let tight = self.spacing;
        let sized = |spacing: Spacing, width: usize, height| {
            let width = centring(tight.value, width.max(tight.square.width));
            Spacing { square: Extent { width, height }, ..spacing }
        };
        match self.scene.style.ruling {
            _ if self.scene.odds.is_some() => {
                vec![Spacing {
                    value: "100%".len(),
                    square: Extent { width: 5, height: 1 },
                    ..tight
                }]
            }
            _ if self.scene.style.compact => vec![sized(tight, 3, 1)],
            Ruling::Tiles => {
                let boxed = Spacing { ruled: true, ..tight };
                vec![sized(boxed, LARGE.width, LARGE.height), sized(boxed, tight.value + 2, 1)]
            }
            _ => {
                let open = Spacing { gaps: true, ruled: tight.ruled || self.may_rule(), ..tight };
                let widths = tight.square.width..=self.widened_for_pencil(tight).square.width;
                let low = |spacing| widths.clone().rev().map(move |width| sized(spacing, width, 1));
                let large = open.ruled || self.measured.pencil > 0 || has_lattice(self.scene);
                let large = large.then(|| sized(open, LARGE.width, LARGE.height));
                large
                    .into_iter()
                    .chain(low(open).filter(|_| open.ruled))
                    .chain(low(tight))
                    .collect()
            }
        }
    }

    /// Thin lines would drown cages, links and crooked borders, and ASCII has only one weight.
    fn may_rule(&self) -> bool {
        let crowded =
            has_lattice(self.scene) || self.measured.linked || self.measured.cages.is_some();
        self.scene.style.ruling == Ruling::Solid
            && self.charset.unicode
            && !crowded
            && has_plain_boxes(self.scene)
    }

    fn widened_for_pencil(&self, mut spacing: Spacing) -> Spacing {
        const WIDEST: usize = 12;
        let wanted = self.measured.pencil.min(WIDEST) + usize::from(!spacing.gaps);
        spacing.square.width = centring(spacing.value, spacing.square.width.max(wanted));
        spacing
    }

    /// Takes the first spacing that fits, if any does.
    fn choose(&mut self, spacings: Vec<Spacing>, room: Extent) {
        for spacing in spacings.into_iter().chain([self.spacing]) {
            self.space(spacing);
            let needed = self.extent(&self.whole());
            if needed.width <= room.width && needed.height <= room.height {
                return;
            }
        }
    }

    fn space(&mut self, spacing: Spacing) {
        self.spacing = spacing;
        let (size, style, sign) = (self.scene.size(), self.scene.style, self.measured.sign);
        let framed = self.is_framed();
        let wide = if style.ruling == Ruling::Boxes { sign + 2 } else { sign.max(1) };
        let high = usize::from(style.ruling != Ruling::Tiles || framed);
        let gap = |index, count, inner, border: &dyn Fn() -> bool| match index % count {
            0 => usize::from(framed),
            _ if spacing.gaps => inner,
            _ => usize::from(border() || spacing.guided && index % GUIDE_EVERY == 0),
        };
        let columns = (0..=size.columns).map(|column| {
            let border = || self.scene.divides(Cell::new(0, column - 1), Cell::new(0, column));
            gap(column, size.columns, wide, &border)
        });
        let rows = (0..=size.rows).map(|row| {
            let border = || self.scene.divides(Cell::new(row - 1, 0), Cell::new(row, 0));
            gap(row, size.rows, high, &border)
        });
        let across = Axis::new(spacing.square.width, columns, self.side_margins());
        let down = Axis::new(spacing.square.height, rows, self.end_margins());
        (self.across, self.down) = (across, down);
    }

    /// Whether there is room for a line around the board.
    pub(super) fn is_framed(&self) -> bool {
        let style = self.scene.style;
        (style.frame && !style.compact) || self.spacing.ruled || self.has_corner_dots()
    }

    /// Dots stand in for a dashed grid, and for any grid that is drawn on. Links have theirs in the
    /// middle of the cells.
    pub(super) fn has_corner_dots(&self) -> bool {
        let draws = |kind| self.scene.lines_on(kind).is_some();
        let is_faint = matches!(self.scene.style.ruling, Ruling::Dashed | Ruling::Dots);
        draws(EdgeKind::Border) || (is_faint && !draws(EdgeKind::Link))
    }
}

/// Whether every edge needs room of its own, because a line or a wall may come to be on it.
pub(super) fn has_lattice(scene: &Scene) -> bool {
    let is_faint = matches!(scene.style.ruling, Ruling::Dashed | Ruling::Dots | Ruling::None);
    is_faint || !scene.lines.is_empty() || !scene.walls.is_empty()
}

/// The narrowest square that holds any value, and the clues in, on and above it.
fn least_width(measured: &Measurements, style: Style) -> usize {
    let stacked = measured.clues(&[Direction::Up, Direction::Down]).flatten();
    let outside = stacked.map(|clue| width(clue)).max().unwrap_or(0);
    let outside = if style.equals { outside.saturating_sub(2) } else { outside + 1 };
    let corner = measured.corners.values().map(|label| width(label)).max().unwrap_or(0);
    // A label shares the line above its cell with whatever crosses that line in the middle.
    let crossed = measured.sign.max(usize::from(measured.linked));
    let line = if crossed > 0 { 2 * corner + crossed } else { corner + 1 };
    centring(
        measured.value,
        (measured.value + 2).max(measured.runs).max(measured.face).max(outside).max(line),
    )
}

/// `width`, or one more, so that the room beside a value splits evenly.
fn centring(value: usize, width: usize) -> usize {
    width + (width - value) % 2
}

/// Whether every border between regions runs straight across the whole board.
fn has_plain_boxes(scene: &Scene) -> bool {
    let size = scene.size();
    let as_on_the_rim =
        |cell: Cell, way, rim: Cell| match (size.step(cell, way), size.step(rim, way)) {
            (Some(next), Some(rim_next)) => {
                scene.divides(cell, next) == scene.divides(rim, rim_next)
            }
            _ => true,
        };
    size.cells().all(|cell| {
        as_on_the_rim(cell, Direction::Right, Cell::new(0, cell.column()))
            && as_on_the_rim(cell, Direction::Down, Cell::new(cell.row(), 0))
    })
}
