//! A position as the solvers see it: each tile is named by the square where it belongs.

use crate::grid::{Cell, Direction, Grid, Size};

/// Naming tiles by their homes makes every goal look the same, so no solver needs to know it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scramble {
    homes: Grid<Cell>,
    blank: Cell,
}

impl Scramble {
    /// `homes` names every square once, and has the empty square's own home at `blank`.
    pub fn new(homes: Grid<Cell>, blank: Cell) -> Self {
        Self { homes, blank }
    }

    pub fn solved(size: Size, blank: Cell) -> Self {
        Self::new(Grid::from_fn(size, |cell| cell), blank)
    }

    pub fn size(&self) -> Size {
        self.homes.size()
    }

    pub fn blank(&self) -> Cell {
        self.blank
    }

    pub fn blank_home(&self) -> Cell {
        self.homes[self.blank]
    }

    /// Where whatever is on `square` belongs.
    pub fn home(&self, square: Cell) -> Cell {
        self.homes[square]
    }

    pub fn is_home(&self, square: Cell) -> bool {
        self.homes[square] == square
    }

    pub fn is_solved(&self) -> bool {
        self.is_home(self.blank) && self.tiles().all(|(square, home)| square == home)
    }

    /// Each tile's square and home.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.homes.iter().map(|(square, &home)| (square, home)).filter(|tile| tile.0 != self.blank)
    }

    /// For each home, the square where its tile is now.
    pub fn positions(&self) -> Grid<Cell> {
        let mut squares = self.homes.clone();
        for (square, &home) in self.homes.iter() {
            squares[home] = square;
        }
        squares
    }

    /// Moves the empty square, unless that would take it off the board.
    #[inline]
    pub fn slide(&mut self, way: Direction) -> bool {
        let next = self.size().step(self.blank, way);
        next.inspect(|&next| self.swap(self.blank, next)).is_some()
    }

    /// Exchanges any two squares, as no move could.
    #[inline]
    pub fn swap(&mut self, one: Cell, other: Cell) {
        let size = self.size();
        self.homes.values_mut().swap(size.index(one), size.index(other));
        if self.blank == one {
            self.blank = other;
        } else if self.blank == other {
            self.blank = one;
        }
    }

    /// The board after moves that are known to stay on it.
    pub fn after(&self, moves: &[Direction]) -> Self {
        let mut board = self.clone();
        for &way in moves {
            assert!(board.slide(way), "a move left the board");
        }
        board
    }

    /// The rectangle at `corner` as a board of its own. Its tiles must all belong inside it.
    pub fn part(&self, corner: Cell, size: Size) -> Self {
        let (top, left) = (corner.row(), corner.column());
        let outer = |cell: Cell| Cell::new(cell.row() + top, cell.column() + left);
        let inner = |cell: Cell| Cell::new(cell.row() - top, cell.column() - left);
        Self::new(Grid::from_fn(size, |cell| inner(self.homes[outer(cell)])), inner(self.blank))
    }

    /// The sum of the tiles' distances from home.
    pub fn manhattan(&self) -> usize {
        self.tiles().map(|(square, home)| square.distance(home)).sum()
    }

    /// A move is one swap and one step of the empty square, so the two counts keep the same parity.
    /// Every board on which they do can be solved (Johnson and Story, "Notes on the 15 puzzle",
    /// 1879).
    pub fn is_solvable(&self) -> bool {
        self.swaps_from_goal() % 2 == self.blank.distance(self.blank_home()) % 2
    }

    /// The fewest exchanges of any two squares that reach the goal.
    pub fn swaps_from_goal(&self) -> usize {
        let mut board = self.clone();
        let mut swaps = 0;
        for square in self.size().cells() {
            while !board.is_home(square) {
                board.swap(square, board.home(square));
                swaps += 1;
            }
        }
        swaps
    }
}
