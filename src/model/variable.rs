//! Variables: where each stands, who fills it in, and the values that they have been given.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};
use std::sync::Arc;

use super::ClueId;
use crate::grid::{Cell, Edge, Size, row_name};

/// The most values that a variable of the answer, or an auxiliary one, can have.
pub const MAX_VALUES: usize = 256;

/// A place in [`super::Model::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

impl Var {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn first(count: usize) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..count as u32).map(Self)
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub site: Site,
    pub layer: Layer,
    pub values: RangeInclusive<i64>,
}

impl Variable {
    /// The clue that it is a part of.
    pub fn clue(&self) -> Option<ClueId> {
        if let Layer::Clue(clue) = self.layer { Some(clue) } else { None }
    }
}

/// Who gives a variable its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// The player. Two solutions differ only if they differ here.
    Answer,
    /// Nobody: it is enough that some value fits, as in pairing tents with trees.
    Auxiliary,
    /// The setter, who may also leave it hidden.
    Clue(ClueId),
}

/// Where a variable stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Site {
    Cell(Cell),
    Edge(Edge),
    /// The top left corner of this square, which may lie just off the board.
    Vertex(Cell),
    Row(usize),
    Column(usize),
    /// The region that starts at this cell.
    Region(Cell),
    /// The run that starts at this cell and goes right.
    Across(Cell),
    /// The run that starts at this cell and goes down.
    Down(Cell),
}

impl Site {
    /// The cells at it or beside it. A region or a run has only its first.
    pub fn cells(self, board: Size) -> Vec<Cell> {
        match self {
            Self::Cell(cell) | Self::Region(cell) | Self::Across(cell) | Self::Down(cell) => {
                vec![cell]
            }
            Self::Edge(edge) => edge.cells(board).collect(),
            Self::Vertex(corner) => [(-1, -1), (-1, 0), (0, -1), (0, 0)]
                .into_iter()
                .filter_map(|by| board.offset(corner, by))
                .collect(),
            Self::Row(row) => (0..board.columns).map(|column| Cell::new(row, column)).collect(),
            Self::Column(column) => (0..board.rows).map(|row| Cell::new(row, column)).collect(),
        }
    }

    /// For a run, the blocked square before it, where its clue is written.
    pub fn holder(self) -> Option<Cell> {
        match self {
            Self::Across(start) => Some(Cell::new(start.row(), start.column().checked_sub(1)?)),
            Self::Down(start) => Some(Cell::new(start.row().checked_sub(1)?, start.column())),
            _ => None,
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "{cell}"),
            Self::Edge(edge) => write!(f, "{edge}"),
            Self::Vertex(cell) => write!(f, "the top left corner of {cell}"),
            Self::Row(row) => write!(f, "row {}", row_name(*row)),
            Self::Column(column) => write!(f, "column {}", column + 1),
            Self::Region(cell) => write!(f, "the region at {cell}"),
            Self::Across(cell) => write!(f, "the run across at {cell}"),
            Self::Down(cell) => write!(f, "the run down at {cell}"),
        }
    }
}

impl serde::Serialize for Site {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A value for some of a model's variables: a puzzle's givens and clues, a game, or a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    values: Vec<Option<i64>>,
    /// What the clues that are lists of run lengths say. Their place in `values` holds 0.
    lists: BTreeMap<Var, Arc<[usize]>>,
}

impl Assignment {
    pub fn new(variables: usize) -> Self {
        Self { values: vec![None; variables], lists: BTreeMap::new() }
    }

    pub fn list(&self, var: Var) -> Option<&Arc<[usize]>> {
        self[var].and(self.lists.get(&var))
    }

    pub fn set_list(&mut self, var: Var, list: Arc<[usize]>) {
        self[var] = Some(0);
        self.lists.insert(var, list);
    }

    /// Gives `var` whatever `other` has for `theirs`, be it a number, a list or nothing.
    pub fn copy(&mut self, var: Var, other: &Self, theirs: Var) {
        self[var] = other[theirs];
        match other.list(theirs) {
            Some(list) => self.lists.insert(var, list.clone()),
            None => self.lists.remove(&var),
        };
    }

    /// Each variable that has a value, in order.
    #[cfg(test)]
    pub fn iter(&self) -> impl Iterator<Item = (Var, i64)> + Clone {
        (0..).zip(&self.values).filter_map(|(var, value)| Some((Var(var), (*value)?)))
    }

    /// The same with these values for the first so many variables.
    pub fn with_first(&self, values: &[i64]) -> Self {
        let mut filled = self.clone();
        filled.values.iter_mut().zip(values).for_each(|(slot, &value)| *slot = Some(value));
        filled
    }

    /// Whether the two agree on every variable from the `start`th on.
    pub fn agrees_from(&self, start: usize, other: &Self) -> bool {
        self.values.get(start..) == other.values.get(start..) && self.lists == other.lists
    }
}

impl Index<Var> for Assignment {
    type Output = Option<i64>;

    #[inline]
    fn index(&self, var: Var) -> &Option<i64> {
        &self.values[var.index()]
    }
}

impl IndexMut<Var> for Assignment {
    #[inline]
    fn index_mut(&mut self, var: Var) -> &mut Option<i64> {
        &mut self.values[var.index()]
    }
}
