//! A setter's text, with no I/O: its faults, edits by pointing, and a verdict on its puzzle.
//!
//! The text is the only state. Each edit gives a new text, in which all that the edit has no need
//! to change stands as it was typed, comments included.

mod document;
mod files;
mod judgement;
mod splice;
#[cfg(test)]
mod tests;

pub use document::{Document, Fault};
pub use files::{Printing, import, print};
pub use judgement::Judgement;
