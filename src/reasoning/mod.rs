//! What follows from declared rules: verdicts, grades, explanations and new puzzles.
//!
//! It works on any [`Model`](crate::model::Model), and knows no genre.

pub mod analyse;
mod clash;
mod deducer;
mod generate;
mod phrase;
mod reasoner;
mod techniques;
#[cfg(test)]
mod tests;

pub use generate::{Generated, Target, generate};
pub use reasoner::{Answer, Count, Reasoner};
pub use techniques::{Grade, TECHNIQUES};
