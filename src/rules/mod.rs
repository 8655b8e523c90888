//! The rule language: text is parsed, checked and expanded into a [`Model`](crate::model::Model) of one board.
//!
//! The three passes are `syntax` (text to tree), `check` (names and types, with helpers inlined) and
//! `expand` (loops unrolled on one board, as a modelling language such as MiniZinc flattens them).
//!
//! A [`Genre`] is a named set of rules and declarations. A [`Rulebook`] is a genre at one size,
//! with a puzzle's own rules, and expands once for each [`Layout`] of blocked squares and regions.

mod block;
mod check;
mod expand;
mod formula;
mod genre;
mod layout;
mod patterns;
mod placing;
mod rulebook;
mod syntax;
#[cfg(test)]
mod tests;

pub use block::PuzzleRules;
pub use expand::{Per, Precedent};
pub use genre::{
    BUILT_IN_GENRES, ClueSet, Genre, built_in_genre, built_in_name, built_in_names, genre_name,
    heading, own_text, variant,
};
pub use layout::{Blocks, Givens, Layout, Misfit, Plan, Recipe, RegionPlan};
pub use rulebook::{Overrides, Rulebook, Shown};
