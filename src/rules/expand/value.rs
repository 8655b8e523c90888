//! What a term comes to on one board.

use std::rc::Rc;

use super::terms::magnitude;
use crate::grid::{Cell, Direction, EdgeKind, Size};
use crate::model::{ClueId, Condition, Graph, Model, Number, Shared, Subject, Var};

/// No number may pass this, so that even the difference of two fits in `i64`.
pub const MAX_MAGNITUDE: u64 = (1 << 62) - 1;

#[derive(Clone, Debug)]
pub enum Value {
    Number(Bounded),
    Condition(Condition),
    /// Perhaps a blocked square, which has neighbours but no value.
    Cell(Cell),
    Direction(Direction),
    Size(Size),
    Text(String),
    Group(Rc<Group>),
    List(Rc<[Value]>),
    /// A list whose members each belong to it only while a condition holds.
    Guarded(Rc<[(Condition, Value)]>),
    /// All the links or all the borders, and the number of lines on each.
    Lines(EdgeKind, Rc<[Value]>),
    /// The components of a graph on the cells.
    Areas(Shared<Graph>),
    /// The component of one node.
    Area(Shared<Graph>, u32),
    Clue(ClueId),
    /// The lengths of the runs of a value along a line.
    RunLengths(Vec<Var>, i64),
    /// The same round a ring, which may have gaps.
    RingLengths(Vec<Option<Var>>, i64),
}

/// A number, and a bound on the absolute value of any part of it, to rule out overflow.
#[derive(Clone, Debug)]
pub struct Bounded {
    pub number: Number,
    pub magnitude: u64,
}

/// Cells, none of them blocked.
#[derive(Debug)]
pub struct Group {
    pub cells: Vec<Cell>,
    pub subject: Subject,
}

impl Bounded {
    pub fn variable(model: &Model, var: Var) -> Self {
        Self { number: Number::Var(var), magnitude: magnitude(&model.variable(var).values) }
    }

    pub fn constant(value: i64) -> Self {
        Self { number: Number::Const(value), magnitude: value.unsigned_abs() }
    }
}

impl Value {
    pub fn whole(value: usize) -> Self {
        Self::Number(Bounded::constant(value as i64))
    }

    pub fn group(cells: Vec<Cell>, subject: Subject) -> Self {
        Self::Group(Rc::new(Group { cells, subject }))
    }

    /// A group if every member is a cell, and a plain list if not.
    pub fn list(members: Vec<Self>) -> Self {
        let cell = |member: &Self| if let Self::Cell(cell) = member { Some(*cell) } else { None };
        match members.iter().map(cell).collect() {
            Some(cells) => Self::group(cells, Subject::Cells),
            None => Self::List(members.into()),
        }
    }

    /// Each member of a list or a guarded list, with the condition on which it belongs.
    pub fn guarded(&self) -> impl Iterator<Item = (Condition, Self)> {
        let guarded = if let Self::Guarded(members) = self { &members[..] } else { &[] };
        self.members().map(|member| (Condition::Const(true), member)).chain(guarded.iter().cloned())
    }

    /// How many members a list has, if they are known before solving.
    pub fn len(&self) -> usize {
        match self {
            Self::Group(group) => group.cells.len(),
            Self::List(members) | Self::Lines(_, members) => members.len(),
            _ => 0,
        }
    }

    /// A list's member, counted from 0. Panics past the end.
    pub fn member(&self, at: usize) -> Self {
        match self {
            Self::Group(group) => Self::Cell(group.cells[at]),
            Self::List(members) | Self::Lines(_, members) => members[at].clone(),
            _ => unreachable!("only lists have a length"),
        }
    }

    pub fn members(&self) -> impl DoubleEndedIterator<Item = Self> {
        (0..self.len()).map(|at| self.member(at))
    }
}
