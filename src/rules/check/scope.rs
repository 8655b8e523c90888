//! The names that a genre and its rules have declared. Later ones shadow earlier ones.

use std::sync::Arc;

use super::types::TableType;
use crate::format::Diagnostic;
use crate::rules::syntax::{Name, Node};

const MAX_NAMES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Scope(pub(super) Vec<(String, Definition)>);

/// Each number counts that sort of declaration, from the oldest ancestor of the genre on.
#[derive(Clone, Debug)]
pub enum Definition {
    Setting(usize),
    Regions(usize),
    Table(Table, Arc<TableType>),
    Helper(Arc<Helper>),
}

/// A declaration with a member for each of some places, as in `left[r]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    Clues(usize),
    Hidden(usize),
}

/// A `let`. It is written out, and checked again, wherever it is used.
#[derive(Debug)]
pub struct Helper {
    pub parameters: Vec<Name>,
    pub body: Node,
    pub sentence: Option<String>,
    /// How many names were declared before it. It sees only those, so it cannot call itself.
    pub position: usize,
}

impl Scope {
    pub fn declare(&mut self, name: &Name, definition: Definition) -> Result<(), Diagnostic> {
        if self.0.len() == MAX_NAMES {
            return Err(name.place.diagnostic(format!("over the limit of {MAX_NAMES} names")));
        }
        self.0.push((name.word.clone(), definition));
        Ok(())
    }
}
