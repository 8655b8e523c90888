//! What every kind of puzzle offers, and the game that is built on it.
//!
//! A [`Kind`] reads a section into a [`Board`]. A board is solved into [`SolveResult`], makes a
//! [`Generator`] of boards like it, and starts a [`Position`] to play on. Front ends hold these
//! as a [`Puzzle`], an [`Answer`], a [`SeededGenerator`] and a [`Game`], and draw a [`Scene`].

mod about;
mod answer;
mod controls;
mod difficulty;
mod edit;
mod failure;
mod game;
mod kind;
mod moves;
mod position;
mod puzzle;
mod request;
mod scene;
mod seeded_generator;
mod solve_result;

pub use about::About;
pub use answer::Answer;
pub use controls::{Controls, Symbols};
pub use difficulty::Difficulty;
pub use edit::{Change, Edit, Editable, Reach, Tool, Word};
pub use failure::Failure;
pub use game::Game;
pub use kind::{Board, Generated, Generator, Kind, Printed};
pub use moves::{Move, Notation};
pub use position::{Counter, Hint, IllegalMove, Par, Position, Remark, Status};
pub use puzzle::Puzzle;
pub use request::Request;
pub use scene::*;
pub use seeded_generator::SeededGenerator;
pub(crate) use solve_result::fields;
pub use solve_result::{
    Fields, Method, Removal, ReportBlock, SolveOptions, SolveResult, Step, Verdict,
};
