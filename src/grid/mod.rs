//! Rectangles of squares, with no knowledge of any puzzle.

mod cell;
mod direction;
mod edge;
mod size;

pub use cell::{Cell, row_name};
pub use direction::Direction;
pub use edge::{Edge, EdgeKind};
pub use size::Size;

use std::ops::{Index, IndexMut};

/// One value for each square of a rectangle, stored row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Panics unless there is exactly one value for each square.
    pub fn new(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area(), "a {size} grid");
        Self { size, values }
    }

    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self::new(size, vec![value; size.area()])
    }

    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self::new(size, size.cells().map(value).collect())
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.size.contains(cell).then(|| &self[cell])
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.columns.max(1))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.size, self.values.iter().map(convert).collect())
    }

    pub fn try_map<U, E>(&self, convert: impl FnMut(&T) -> Result<U, E>) -> Result<Grid<U>, E> {
        Ok(Grid::new(self.size, self.values.iter().map(convert).collect::<Result<_, E>>()?))
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}

/// A grid is a list of rows in JSON.
impl<T: serde::Serialize> serde::Serialize for Grid<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
