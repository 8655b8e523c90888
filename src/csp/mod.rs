//! A constraint solver over small sets of integers. It knows no puzzles.
//!
//! State a [`Problem`], build a [`Solver`] from it once, then suppose, propagate, search and undo.

mod bitboards;
mod compile;
mod constraint;
mod domain;
mod estimate;
mod evaluate;
mod interval;
mod network;
mod problem;
mod propagators;
mod queue;
mod rivals;
mod search;
mod set;
mod solver;
mod store;
#[cfg(test)]
mod tests;

pub use crate::model::{Division, Equation, Operator, Order, Relation, Var};
pub use constraint::{Constraint, Expr};
pub use domain::Domain;
pub use network::Mark;
pub use problem::{ConstraintId, MAX_VALUES, Problem};
pub use propagators::Strength;
pub use search::{Outcome, Search};
pub use solver::Solver;
pub use store::Conflict;
