//! The part of the board that is in sight, and where its cells are on the screen.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::cli::screen::painter::{Painter, to_u16};
use crate::grid::{Cell, Direction, Edge, Size};
use crate::session::Point;
use crate::view::text::{Area, Canvas, Extent, Layout, Window};

/// How many cells beyond the cursor are kept in sight, and how many a turn of the wheel scrolls.
const MARGIN: usize = 3;

#[derive(Default)]
pub struct Viewport {
    /// The top left cell in sight.
    first: Option<Cell>,
    /// Whether to scroll before the cursor reaches the edge.
    pub looks_ahead: bool,
    last_drawn: Option<DrawnBoard>,
}

/// The board as it was last drawn.
pub struct DrawnBoard {
    size: Size,
    window: Window,
    canvas: Canvas,
    area: Rect,
}

impl DrawnBoard {
    /// Draws a window of the board at the top left of `room`.
    pub fn draw(
        painter: &mut Painter<'_>,
        layout: &Layout<'_>,
        window: Window,
        room: Rect,
    ) -> Self {
        let canvas = layout.paint(&window);
        let (width, height) = (to_u16(canvas.extent().width), to_u16(canvas.extent().height));
        let area = Rect::new(room.x, room.y, width, height).intersection(room);
        painter.canvas(area, &canvas);
        let whole = layout.whole();
        Self { size: Size::new(whole.rows.end, whole.columns.end), window, canvas, area }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (rows, columns) = (self.window.rows.clone(), &self.window.columns);
        rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column)))
    }

    /// How many rows or columns are out of sight on this side.
    fn hidden(&self, side: Direction) -> usize {
        match side {
            Direction::Up => self.window.rows.start,
            Direction::Down => self.size.rows - self.window.rows.end,
            Direction::Left => self.window.columns.start,
            Direction::Right => self.size.columns - self.window.columns.end,
        }
    }

    /// Where a cell is on the screen. One that is two columns wide borrows the blank after it, so
    /// that its value comes in the middle.
    pub fn area_of(&self, cell: Cell) -> Option<Rect> {
        let area = self.canvas.area_of(cell)?;
        let width = if area.width == 2 && area.height == 1 { 3 } else { area.width };
        Some(self.on_screen(Area { width, ..area }))
    }

    pub fn area_of_corner(&self, corner: Cell) -> Option<Rect> {
        Some(self.on_screen(self.canvas.area_of_corner(corner)?))
    }

    pub fn area_of_edge(&self, edge: Edge) -> Option<Rect> {
        Some(self.on_screen(self.canvas.area_of_edge(edge)?))
    }

    fn on_screen(&self, area: Area) -> Rect {
        let (x, y) = (self.area.x + to_u16(area.x), self.area.y + to_u16(area.y));
        let bounds = Rect { width: self.area.width + 1, ..self.area };
        Rect::new(x, y, to_u16(area.width), to_u16(area.height)).intersection(bounds)
    }

    /// The place on the board of a character. Those between two cells are exactly on their border.
    fn point_at(&self, at: Position) -> Option<Point> {
        let (x, y) = (at.x.checked_sub(self.area.x)?.into(), at.y.checked_sub(self.area.y)?.into());
        // The labels and the outside clues have no corner near them.
        self.canvas.corner_at(x, y).filter(|_| self.area.contains(at))?;
        let Window { rows, columns } = &self.window;
        let area_of = |row, column| self.canvas.area_of(Cell::new(row, column));
        Some(Point {
            x: coordinate(x, columns, |it| area_of(rows.start, it).map(|it| (it.x, it.width)))?,
            y: coordinate(y, rows, |it| area_of(it, columns.start).map(|it| (it.y, it.height)))?,
        })
    }
}

/// Where a character falls among the rows or the columns, given the start and length of each.
fn coordinate(
    at: usize,
    shown: &Range<usize>,
    span_of: impl Fn(usize) -> Option<(usize, usize)>,
) -> Option<f32> {
    for index in shown.clone() {
        let (start, length) = span_of(index)?;
        if at < start + length {
            return Some(
                index as f32 + (at + 1).saturating_sub(start) as f32 / (length + 1) as f32,
            );
        }
    }
    Some(shown.end as f32)
}

impl Viewport {
    pub fn window(&self, layout: &Layout<'_>, cursor: Cell, room: Extent) -> Window {
        let corner = |window: Window| Cell::new(window.rows.start, window.columns.start);
        let (row, column) = (cursor.row(), cursor.column());
        let back =
            |rows, columns| Cell::new(row.saturating_sub(rows), column.saturating_sub(columns));
        let Window { rows, columns } = layout.window(cursor, cursor, room);
        let centring = back(rows.len() / 2, columns.len() / 2);
        let is_near = self.last_drawn.as_ref().is_some_and(|board| {
            let near = |at: usize, shown: &Range<usize>| {
                (shown.start.saturating_sub(MARGIN)..shown.end + MARGIN).contains(&at)
            };
            near(row, &board.window.rows) && near(column, &board.window.columns)
        });
        // A cursor that has jumped far is put in the middle.
        let mut first = self.first.filter(|_| is_near).unwrap_or(centring);
        if self.looks_ahead {
            let (down, across) = (MARGIN.min(rows.len() / 3), MARGIN.min(columns.len() / 3));
            for ahead in [back(down, across), Cell::new(row + down, column + across)] {
                first = corner(layout.window(first, ahead, room));
            }
        }
        layout.window(first, cursor, room)
    }

    pub fn remember(&mut self, board: DrawnBoard) {
        self.first = Some(Cell::new(board.window.rows.start, board.window.columns.start));
        self.last_drawn = Some(board);
    }

    pub fn last_window(&self) -> Option<&Window> {
        Some(&self.last_drawn.as_ref()?.window)
    }

    pub fn point_at(&self, at: Position) -> Option<Point> {
        self.last_drawn.as_ref()?.point_at(at)
    }

    /// The sides on which the board goes on out of sight.
    pub fn hidden_sides(&self) -> Vec<Direction> {
        let hides =
            |&side: &Direction| self.last_drawn.as_ref().is_some_and(|it| it.hidden(side) > 0);
        Direction::ALL.into_iter().filter(hides).collect()
    }

    /// Scrolls, and gives the cell that is now where the cursor was.
    pub fn scroll(&mut self, way: Direction, cursor: Cell) -> Cell {
        let (Some(board), Some(first)) = (&self.last_drawn, self.first) else { return cursor };
        let count = board.hidden(way).min(MARGIN) as isize;
        let by = (way.offset().0 * count, way.offset().1 * count);
        (self.first, self.looks_ahead) = (board.size.offset(first, by).or(self.first), false);
        board.size.offset(cursor, by).unwrap_or(cursor)
    }
}
