//! How a group of cells is named to a player.

use std::sync::Arc;

use crate::grid::{Cell, row_name};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// Cells with no name of their own, which are listed.
    Cells,
    Board,
    Row(usize),
    Column(usize),
    /// A box, a cage, a diagonal or the like, known by its first cell.
    Group {
        noun: Arc<str>,
        first: Cell,
    },
    /// Two named groups that one constraint compares.
    Both(Arc<[Subject; 2]>),
}

impl Subject {
    pub fn name(&self, cells: &[Cell]) -> String {
        match self {
            Self::Cells => listed(cells),
            Self::Board => "the board".to_string(),
            Self::Row(row) => format!("row {}", row_name(*row)),
            Self::Column(column) => format!("column {}", column + 1),
            Self::Group { noun, first } => format!("the {noun} at {first}"),
            Self::Both(both) => format!("{} and {}", both[0].name(cells), both[1].name(cells)),
        }
    }
}

fn listed(cells: &[Cell]) -> String {
    const MOST: usize = 9;
    let joined = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
    match cells {
        [] => "the board".to_string(),
        [only] => only.to_string(),
        [rest @ .., last] if cells.len() <= MOST => format!("{} and {last}", joined(rest)),
        _ => format!("{} and {} more cells", joined(&cells[..MOST - 1]), cells.len() - (MOST - 1)),
    }
}
