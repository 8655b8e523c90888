//! The sliding puzzle, at any size and for any goal.
//!
//! A `Puzzle` is what a file holds. Every solver works on a `Scramble`, in which each tile is named
//! by its *home*: its square in the goal. `optimal` finds shortest solutions with the pattern
//! databases of `tables`, and `fast` finds short ones.

mod edit;
mod explain;
mod fast;
mod generate;
mod hint;
mod machine;
mod once_map;
mod optimal;
mod play;
mod puzzle;
mod read;
mod scramble;
mod solve;
pub mod tables;
#[cfg(test)]
mod tests;

pub use puzzle::Puzzle;
pub use read::Slider;
