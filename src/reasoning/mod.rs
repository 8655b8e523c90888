//! What follows from declared rules: verdicts, grades, explanations and new puzzles.
//!
//! It works on any [`Model`](crate::model::Model), and knows no genre.

mod clash;
mod deducer;
mod explain;
mod generate;
mod lower;
mod phrase;
mod reasoner;
mod sample;
mod simplify;
mod supposing;
#[cfg(test)]
mod tests;

pub use generate::{Wish, choose_givens, generate};
pub use reasoner::{Answer, Count, Reasoner};
