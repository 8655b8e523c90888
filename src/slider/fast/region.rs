//! The part of a board that is still to solve, and the order in which lines are taken off it.

use crate::grid::{Cell, Direction, Size};
use crate::slider::scramble::Scramble;

/// Above this side, lines are taken two at a time, out and back, to save the walk between them.
const LONG_WALK: usize = 8;

/// A rectangle of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub corner: Cell,
    pub size: Size,
}

impl Region {
    pub fn whole(size: Size) -> Self {
        Self { corner: Cell::new(0, 0), size }
    }

    /// The smallest rectangle that holds `first` and all the `others`.
    pub fn around(first: Cell, others: impl IntoIterator<Item = Cell>) -> Self {
        let (corner, last) = others.into_iter().fold((first, first), |(low, high), cell| {
            let low = Cell::new(low.row().min(cell.row()), low.column().min(cell.column()));
            (low, Cell::new(high.row().max(cell.row()), high.column().max(cell.column())))
        });
        let size = Size::new(last.row() - corner.row() + 1, last.column() - corner.column() + 1);
        Self { corner, size }
    }

    /// All that must move, with room to move in.
    pub fn unsolved(board: &Scramble) -> Self {
        let misplaced = board.size().cells().filter(|&square| !board.is_home(square));
        Self::around(board.blank(), misplaced).grown(1, Self::whole(board.size()))
    }

    /// This rectangle with a margin, as far as `limit` allows.
    pub fn grown(self, margin: usize, limit: Self) -> Self {
        let low = |edge: fn(Cell) -> usize| {
            edge(self.corner).saturating_sub(margin).max(edge(limit.corner))
        };
        let high = |edge: fn(Cell) -> usize| (edge(self.last()) + margin).min(edge(limit.last()));
        let corner = Cell::new(low(Cell::row), low(Cell::column));
        Self::around(corner, [Cell::new(high(Cell::row), high(Cell::column))])
    }

    pub fn last(self) -> Cell {
        self.outer(Cell::new(self.size.rows - 1, self.size.columns - 1))
    }

    /// The square of the board that is `inner` when counted from the corner.
    pub fn outer(self, inner: Cell) -> Cell {
        Cell::new(self.corner.row() + inner.row(), self.corner.column() + inner.column())
    }

    /// Where a square comes in the region's reading order.
    pub fn index(self, square: Cell) -> usize {
        (square.row() - self.corner.row()) * self.size.columns + square.column()
            - self.corner.column()
    }

    pub fn contains(self, square: Cell) -> bool {
        square.row().wrapping_sub(self.corner.row()) < self.size.rows
            && square.column().wrapping_sub(self.corner.column()) < self.size.columns
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.size.cells().map(move |inner| self.outer(inner))
    }

    /// Edge lines in the order of solving them, until two squares by two are left around
    /// `blank_home`.
    pub fn lines(self, blank_home: Cell) -> impl Iterator<Item = Line> {
        std::iter::successors(self.next_line(self.corner, blank_home), move |line| {
            line.rest().next_line(line.square(line.length() - 1, 0), blank_home)
        })
    }

    /// Of the lines that keep the region squarish, the one that starts nearest to `near`.
    fn next_line(self, near: Cell, blank_home: Cell) -> Option<Line> {
        use Direction::{Down, Left, Right, Up};
        let (top_left, bottom_right) = (self.corner, self.last());
        let top_right = Cell::new(top_left.row(), bottom_right.column());
        let bottom_left = Cell::new(bottom_right.row(), top_left.column());
        let corners = [
            (top_left, Right, Down),
            (top_right, Left, Down),
            (bottom_left, Right, Up),
            (bottom_right, Left, Up),
        ];
        let line = |first, along, inward| Line { region: self, first, along, inward };
        let lines = corners
            .into_iter()
            .flat_map(|(at, one, other)| [line(at, one, other), line(at, other, one)]);
        lines
            .filter(|line| {
                let depth = self.size.area() / line.length();
                let squarish = depth + usize::from(depth > LONG_WALK) >= line.length();
                depth > 2 && squarish && line.rest().contains(blank_home)
            })
            .min_by_key(|line| line.first.distance(near))
    }
}

/// A row or column at the edge of a region that is at least three lines deep.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub region: Region,
    first: Cell,
    along: Direction,
    inward: Direction,
}

impl Line {
    pub fn length(self) -> usize {
        match self.along {
            Direction::Up | Direction::Down => self.region.size.rows,
            Direction::Left | Direction::Right => self.region.size.columns,
        }
    }

    /// The square at a `place` along the line and a `depth` into the region.
    pub fn square(self, place: usize, depth: usize) -> Cell {
        let (along, inward) = (self.along.offset(), self.inward.offset());
        let step = |from: usize, along: isize, inward: isize| {
            from.wrapping_add_signed(along * place as isize + inward * depth as isize)
        };
        Cell::new(
            step(self.first.row(), along.0, inward.0),
            step(self.first.column(), along.1, inward.1),
        )
    }

    /// The region without this line.
    pub fn rest(self) -> Region {
        let depth = self.region.size.area() / self.length();
        Region::around(self.square(0, 1), [self.square(self.length() - 1, depth - 1)])
    }

    /// The place of the last two tiles, which can only go in together.
    pub fn pair(self) -> usize {
        self.length() - 2
    }

    /// The first place from `from` on that needs work.
    pub fn first_unsolved(self, board: &Scramble, from: usize) -> Option<usize> {
        let misplaced = (from..self.length()).find(|&place| !board.is_home(self.square(place, 0)));
        misplaced.map(|place| place.min(self.pair()))
    }

    /// Whether the empty square may go to `square` once the first `placed` tiles are home.
    pub fn is_free(self, placed: usize, square: Cell) -> bool {
        self.region.contains(square)
            && (self.rest().contains(square) || square.distance(self.first) >= placed)
    }
}
