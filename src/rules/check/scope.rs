//! The names that a genre and its rules have declared. Later ones shadow earlier ones.

use std::sync::Arc;

use super::types::Type;
use crate::format::Diagnostic;
use crate::rules::syntax::{Name, Node};

const MAX_NAMES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Scope(pub(super) Vec<(String, Meaning)>);

/// Each number counts that sort of declaration, from the oldest ancestor of the genre on.
#[derive(Clone, Debug)]
pub enum Meaning {
    Setting(usize),
    Regions(usize),
    Clues(usize, Arc<ClueType>),
    Helper(Arc<Helper>),
}

/// What the checker needs to know of a clue declaration.
#[derive(Debug)]
pub struct ClueType {
    /// What stands between the brackets to pick one clue.
    pub place: Type,
    pub value: Type,
    /// The spellings of each symbol.
    pub symbols: Vec<Vec<String>>,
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
    pub fn declare(&mut self, name: &Name, meaning: Meaning) -> Result<(), Diagnostic> {
        if self.0.len() == MAX_NAMES {
            return Err(name.place.diagnostic(format!("over the limit of {MAX_NAMES} names")));
        }
        self.0.push((name.word.clone(), meaning));
        Ok(())
    }

    pub(super) fn clue_type(&self, set: usize) -> Option<&ClueType> {
        self.0.iter().find_map(|(_, meaning)| match meaning {
            Meaning::Clues(declared, clue) if *declared == set => Some(&**clue),
            _ => None,
        })
    }
}
