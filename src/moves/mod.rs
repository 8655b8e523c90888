//! Move puzzles from declared rules: sliding blocks, pushes, jumps and toggles.
//!
//! A genre's `play` block becomes [`rules::Rules`]. A [`level::Level`] applies them plainly, for
//! play and to check every answer; `search` compiles them into packed states.

mod answer;
mod edit;
mod generate;
mod genre;
mod level;
mod notation;
mod play;
mod puzzle;
mod rules;
mod scene;
mod search;
mod syntax;
#[cfg(test)]
mod tests;

pub use genre::MoveGenres;
pub use puzzle::Puzzle;
