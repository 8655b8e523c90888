//! Minesweeper: games, positions and templates.
//!
//! A *layout* is a placing of all the mines. The *frontier* is the unknown cells that touch a
//! number, and the *interior* is the other unknown cells. A *component* is a part of the frontier
//! that shares no number with the rest.
//!
//! Two sides are kept apart. [`layout`], [`layout_solver`] and [`generate`] know where the mines
//! are. [`knowledge`], [`analysis`], [`explain`] and [`player`] know only what a player sees. Both
//! count layouts with [`count`].

mod analysis;
mod answer;
mod autoplay;
mod bits;
mod board;
mod clue;
mod count;
mod edit;
mod explain;
mod generate;
mod knowledge;
mod layout;
mod layout_solver;
mod padded_grid;
mod patterns;
mod pencil;
mod play;
mod player;
mod position_analysis;
mod read;
mod request;
mod starts;
#[cfg(test)]
mod tests;
mod unsat_core;
mod words;
mod worklist;

pub use autoplay::{Autoplay, FirstClick};
pub use board::Minefield;
pub use patterns::PATTERNS;
pub use player::Skill;
pub use read::Mines;
