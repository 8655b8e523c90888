//! The built-in names, with what each takes and gives.

use super::types::{Expected, Type};
use crate::grid::{Direction, EdgeKind};

/// A list that the board's shape alone decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Cells,
    Rows,
    Columns,
    Diagonals,
    Boxes,
    Windows,
    Edges,
    Runs,
    Beside,
    Around,
    Knight,
    Shift,
    Step,
    Ray,
    RegionOf,
    Polyominoes,
}

/// What the player's lines come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    All(EdgeKind),
    One(EdgeKind),
    Sides,
    Degree,
}

/// A question about how cells or lines join up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Areas,
    Connected,
    Loop,
    Loopless,
    Rectangles,
    Rank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Geometry(Geometry),
    Lines(Lines),
    Topology(Topology),
    Direction(Direction),
    Directions,
    Opposite,
    Clockwise,
    Width,
    Height,
    LargestRegion,
    Values,
    Nothing,
    Row,
    Column,
    Distance,
    Wall,
    Shape,
    Len,
    Reverse,
    Join,
    Pairs,
    AllPairs,
    Abs,
    Sum,
    Product,
    Min,
    Max,
    Count,
    Visible,
    SumBetween,
    RunLengths,
    RunsAround,
    Distinct,
    Increasing,
    Draw,
}

impl Function {
    /// Whether it depends on regions or runs, which a generator draws afresh for each puzzle.
    pub fn reads_layout(self) -> bool {
        matches!(self, Self::Geometry(Geometry::Runs | Geometry::RegionOf) | Self::Wall)
    }
}

#[derive(Clone, Copy)]
pub enum Returns {
    Number,
    Numbers,
    Condition,
    Direction,
    Directions,
    Text,
    Lengths,
    Group,
    Groups,
    /// A list like the one that it takes.
    Same,
    /// A list of such lists.
    Several,
}

impl Returns {
    pub fn type_for(self, taken: Type) -> Type {
        match self {
            Self::Number => Type::Number,
            Self::Numbers => Type::Number.list(),
            Self::Condition => Type::Condition,
            Self::Direction => Type::Direction,
            Self::Directions => Type::Direction.list(),
            Self::Text => Type::Text,
            Self::Lengths => Type::Lengths,
            Self::Group => Type::Cell.list(),
            Self::Groups => Type::Cell.list().list(),
            Self::Same => taken,
            Self::Several => taken.list(),
        }
    }
}

pub struct Builtin {
    pub name: &'static str,
    pub function: Function,
    pub takes: &'static [Expected],
    pub returns: Returns,
}

macro_rules! builtins {
    ($($name:literal ($($takes:ident),*) -> $returns:ident = $function:expr;)*) => {
        &[$(Builtin {
            name: $name,
            function: $function,
            takes: &[$(Expected::$takes),*],
            returns: Returns::$returns,
        }),*]
    };
}

/// A name may stand twice, for different numbers of arguments.
pub const BUILTINS: &[Builtin] = builtins! {
    "cells"() -> Group = Function::Geometry(Geometry::Cells);
    "rows"() -> Groups = Function::Geometry(Geometry::Rows);
    "columns"() -> Groups = Function::Geometry(Geometry::Columns);
    "diagonals"() -> Groups = Function::Geometry(Geometry::Diagonals);
    "boxes"() -> Groups = Function::Geometry(Geometry::Boxes);
    "boxes"(Size) -> Groups = Function::Geometry(Geometry::Boxes);
    "windows"(Size) -> Groups = Function::Geometry(Geometry::Windows);
    "edges"() -> Groups = Function::Geometry(Geometry::Edges);
    "runs"() -> Groups = Function::Geometry(Geometry::Runs);
    "beside"(Cell) -> Group = Function::Geometry(Geometry::Beside);
    "around"(Cell) -> Group = Function::Geometry(Geometry::Around);
    "knight"(Cell) -> Group = Function::Geometry(Geometry::Knight);
    "shift"(Cell, Number, Number) -> Group = Function::Geometry(Geometry::Shift);
    "step"(Cell, Direction) -> Group = Function::Geometry(Geometry::Step);
    "ray"(Cell, Direction) -> Group = Function::Geometry(Geometry::Ray);
    "region_of"(Cell) -> Group = Function::Geometry(Geometry::RegionOf);
    "polyominoes"(Group, Number) -> Groups = Function::Geometry(Geometry::Polyominoes);
    "links"() -> Numbers = Function::Lines(Lines::All(EdgeKind::Link));
    "borders"() -> Numbers = Function::Lines(Lines::All(EdgeKind::Border));
    "link"(Cell, Neighbour) -> Number = Function::Lines(Lines::One(EdgeKind::Link));
    "border"(Cell, Neighbour) -> Number = Function::Lines(Lines::One(EdgeKind::Border));
    "sides"(Cell) -> Numbers = Function::Lines(Lines::Sides);
    "degree"(Cell) -> Number = Function::Lines(Lines::Degree);
    "areas"(List) -> Groups = Function::Topology(Topology::Areas);
    "areas"(Group, Number) -> Groups = Function::Topology(Topology::Areas);
    "connected"(List) -> Condition = Function::Topology(Topology::Connected);
    "connected"(Group, Number) -> Condition = Function::Topology(Topology::Connected);
    "loop"(List) -> Condition = Function::Topology(Topology::Loop);
    "loopless"(List) -> Condition = Function::Topology(Topology::Loopless);
    "rectangles"(List) -> Condition = Function::Topology(Topology::Rectangles);
    "rank"(Group) -> Number = Function::Topology(Topology::Rank);
    "up"() -> Direction = Function::Direction(Direction::Up);
    "down"() -> Direction = Function::Direction(Direction::Down);
    "left"() -> Direction = Function::Direction(Direction::Left);
    "right"() -> Direction = Function::Direction(Direction::Right);
    "directions"() -> Directions = Function::Directions;
    "opposite"(Direction) -> Direction = Function::Opposite;
    "clockwise"(Direction) -> Direction = Function::Clockwise;
    "width"() -> Number = Function::Width;
    "height"() -> Number = Function::Height;
    "largest_region"() -> Number = Function::LargestRegion;
    "values"() -> Numbers = Function::Values;
    "nothing"() -> Text = Function::Nothing;
    "row"(Cell) -> Number = Function::Row;
    "column"(Cell) -> Number = Function::Column;
    "distance"(Cell, Cell) -> Number = Function::Distance;
    "wall"(Cell, Cell) -> Condition = Function::Wall;
    "shape"(Group) -> Number = Function::Shape;
    "len"(List) -> Number = Function::Len;
    "reverse"(List) -> Same = Function::Reverse;
    "join"(List, List) -> Same = Function::Join;
    "pairs"(List) -> Several = Function::Pairs;
    "all_pairs"(List) -> Several = Function::AllPairs;
    "abs"(Number) -> Number = Function::Abs;
    "sum"(Numbers) -> Number = Function::Sum;
    "product"(Numbers) -> Number = Function::Product;
    "min"(Numbers) -> Number = Function::Min;
    "max"(Numbers) -> Number = Function::Max;
    "count"(Tests) -> Number = Function::Count;
    "count"(Group, Number) -> Number = Function::Count;
    "visible"(Group) -> Number = Function::Visible;
    "sum_between"(Group, Number, Number) -> Number = Function::SumBetween;
    "run_lengths"(Group, Number) -> Lengths = Function::RunLengths;
    "runs_around"(Cell, Number) -> Lengths = Function::RunsAround;
    "distinct"(Numbers) -> Condition = Function::Distinct;
    "increasing"(Numbers) -> Condition = Function::Increasing;
    "draw"(Text, Group) -> Condition = Function::Draw;
    "draw"(Text, Group, Number) -> Condition = Function::Draw;
};
