//! The types of the language.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Condition,
    Cell,
    Direction,
    Size,
    Text,
    /// What `run_lengths` gives, or a clue that is a list.
    Lengths,
    /// A list of cells is a group.
    List(Box<Type>),
    /// A set of clues or hidden values, before it is given a place.
    Table(Arc<TableType>),
    /// A clue with these spellings for its symbols. It may have a number or a list too.
    Symbol {
        symbols: Arc<[Vec<String>]>,
        with: Option<Box<Type>>,
    },
    /// A helper's parameter before any call, or a member of `[]`. It fits anywhere.
    Unknown,
}

#[derive(Debug, PartialEq, Eq)]
pub struct TableType {
    /// What stands between the brackets to pick one.
    pub place: Expected,
    pub member: Type,
}

/// What a function takes in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Number,
    Condition,
    /// A loop whose body is a condition.
    Tests,
    Cell,
    Direction,
    /// A cell, or the direction in which it lies.
    Neighbour,
    Size,
    Text,
    Lengths,
    Group,
    /// A group, or a list of numbers.
    Numbers,
    List,
}

impl Type {
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn fits(&self, wanted: Expected) -> bool {
        match (self, wanted) {
            (Self::Unknown, _)
            | (Self::Number | Self::Cell, Expected::Number)
            | (Self::Direction, Expected::Direction | Expected::Neighbour)
            | (Self::Lengths, Expected::Lengths)
            | (Self::Condition, Expected::Condition | Expected::Tests)
            | (Self::Cell, Expected::Cell | Expected::Neighbour)
            | (Self::Size, Expected::Size)
            | (Self::Text, Expected::Text)
            | (Self::List(_), Expected::List) => true,
            (Self::List(member), Expected::Group) => member.fits(Expected::Cell),
            (Self::Symbol { with: Some(with), .. }, _) => with.fits(wanted),
            (Self::List(member), Expected::Numbers | Expected::Lengths) => {
                member.fits(Expected::Number)
            }
            _ => false,
        }
    }

    /// The type of a list's members.
    pub fn member(&self) -> Option<Self> {
        match self {
            Self::List(member) => Some((**member).clone()),
            Self::Unknown => Some(Self::Unknown),
            _ => None,
        }
    }

    /// The type that covers both, if they can stand in one list.
    pub fn common(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self.clone()),
            (Self::Unknown, known) | (known, Self::Unknown) => Some(known.clone()),
            (Self::List(first), Self::List(second)) => first.common(second).map(Self::list),
            _ => (self.fits(Expected::Number) && other.fits(Expected::Number))
                .then_some(Self::Number),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Condition => "a condition",
            Self::Cell => "a cell",
            Self::Size => "a size",
            Self::Text => "text",
            Self::Lengths => "a list of run lengths",
            Self::Direction => "a direction",
            Self::Table(_) => "a whole set of clues",
            Self::Symbol { .. } => "a clue with a symbol",
            Self::Unknown => "anything",
            Self::List(member) => match &**member {
                Self::Cell => "a group of cells",
                Self::Number => "a list of numbers",
                Self::List(inner) if **inner == Self::Cell => "a list of groups",
                _ => "a list",
            },
        })
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Condition => "a condition",
            Self::Cell => "a cell",
            Self::Tests => "a loop of conditions",
            Self::Direction => "a direction",
            Self::Neighbour => "a cell or a direction",
            Self::Lengths => "a list of numbers",
            Self::Size => "a size such as 2x3",
            Self::Text => "quoted text",
            Self::Group | Self::Numbers => "a group of cells",
            Self::List => "a group or a list",
        })
    }
}

/// The likely fix when `found` stands where `wanted` should.
pub fn advice(found: &Type, wanted: Expected) -> Option<&'static str> {
    let is_list_of_lists = found.member().is_some_and(|member| member.fits(Expected::List));
    Some(match (found, wanted) {
        (_, Expected::Tests) => "write `count(cells, 1)`, or `count(for c in cells: c > 1)`",
        (_, Expected::Direction) => {
            "write `up`, `down`, `left` or `right`, or loop over `directions`"
        }
        (Type::Direction, _) => {
            "`step(c, d)` and `ray(c, d)` give the cells that way; test it with `is`"
        }
        (Type::Table(_), _) => "say which one, as in `left[row]`",
        (Type::Symbol { .. }, _) => "test its symbol with `is`, as in `sign[a, b] is \"<\"`",
        (Type::Lengths, _) => {
            "compare `run_lengths(line, 1)` with a clue or a list such as `[2, 1]`"
        }
        (_, Expected::Group | Expected::Numbers) if is_list_of_lists => {
            "take them one at a time, as in `for line in rows: ...`"
        }
        (Type::List(_), Expected::Number | Expected::Cell) => {
            "use `sum(...)` or `count(...)`, or take its members in turn with `for`"
        }
        (Type::Cell, Expected::Group | Expected::Numbers | Expected::List) => {
            "a group is written `[A1, B2]` or `A1..C3`"
        }
        (Type::Condition, Expected::Numbers | Expected::List) => {
            "`count(for c in cells: c > 1)` counts conditions"
        }
        (Type::Number, Expected::List) => "a range of numbers is written `1..9`",
        (_, Expected::Condition) => "compare it with something, as in `sum(cells) == 15`",
        (Type::Condition, Expected::Number) => {
            "comparisons do not chain: write `a < b and b < c`; `iff` compares conditions"
        }
        _ => return None,
    })
}
