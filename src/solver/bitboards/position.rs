//! Bit boards together with each variable's values, which is the view that a sum needs.

use super::{Board, MAX_VALUES, State, members};
use crate::solver::set::Set;
use crate::solver::store::Conflict;

pub type Values = Set<1>;

#[derive(Clone, Copy)]
pub struct Position {
    pub state: State,
    /// These lag behind the boards until [`Position::take_changes`].
    domains: [u16; Board::BITS as usize],
    /// The boards that the domains agree with.
    copied: [Board; MAX_VALUES],
    changed: Board,
}

impl Position {
    pub fn new(state: State, width: usize) -> Self {
        Self {
            state,
            domains: [(1 << width) - 1; _],
            copied: std::array::from_fn(|value| if value < width { state.open } else { 0 }),
            changed: state.open,
        }
    }

    #[inline]
    pub fn domain(&self, var: usize) -> Values {
        Set::from_word(self.domains[var].into())
    }

    #[inline]
    pub fn keep(&mut self, var: usize, allowed: Values) -> Result<(), Conflict> {
        let (kept, gone) = (self.domain(var) & allowed, self.domain(var) - allowed);
        if kept.is_empty() {
            return Err(Conflict);
        }
        for value in gone {
            self.state.boards[value] &= !(1 << var);
            self.copied[value] &= !(1 << var);
            self.changed |= 1 << var;
        }
        self.domains[var] = kept.words()[0] as u16;
        Ok(())
    }

    /// The variables that have lost a value since this was last asked.
    pub fn take_changes(&mut self) -> Board {
        for (value, (copied, board)) in self.copied.iter_mut().zip(self.state.boards).enumerate() {
            let lost = std::mem::replace(copied, board) & !board;
            members(lost).for_each(|var| self.domains[var] &= !(1 << value));
            self.changed |= lost;
        }
        std::mem::take(&mut self.changed)
    }

    pub fn has_changes(&self) -> bool {
        self.changed != 0 || self.copied != self.state.boards
    }
}
