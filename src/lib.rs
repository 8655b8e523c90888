//! A scriptable puzzle engine: sliders, Minesweeper, Missing-Number, and any grid puzzle whose
//! rules are declared in its file.
//!
//! ```
//! use engine::{Game, Options, Status};
//!
//! let puzzle = engine::load_board("boards/fifteen.pz")?;
//! print!("{}", engine::draw_board(&puzzle));
//!
//! let mut game = Game::new(&puzzle)?;
//! for step in engine::solve(&puzzle, &Options::default())?.moves() {
//!     game.play(&step)?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), engine::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | read puzzles | [`load_board`], [`load_boards`], [`parse`] |
//! | show or store one | [`draw_board`], [`Puzzle::to_pz`] |
//! | answer one | [`solve`], [`check`] |
//! | make one | [`generate`] |
//! | play one | [`Game`] |
//!
//! A slider's tables are kept in the user's cache folder, or in `ENGINE_CACHE_DIR`. A hard search
//! is shared among the threads of rayon's pool.
//!
//! Files and threads come with the default feature `cli`. Without it the library does no I/O, has
//! no [`load_board`] or [`load_boards`], and builds for `wasm32-unknown-unknown`.
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "only the command line uses sessions and pages")
)]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod declared;
#[cfg_attr(
    not(any(test, feature = "web")),
    allow(dead_code, unused_imports, reason = "only the web app edits")
)]
mod editor;
mod engine;
mod exchange;
mod format;
#[cfg(test)]
mod fuzz;
mod grid;
mod kinds;
mod loader;
mod mines;
mod missing_number;
mod model;
mod moves;
mod reasoning;
mod rules;
mod session;
mod slider;
mod solver;
mod view;
/// The web app's bridge, which is no part of the library's promise.
#[cfg(any(test, feature = "web"))]
#[doc(hidden)]
pub mod web;
mod work;

pub use api::{
    Answer, Error, ErrorKind, Game, Hint, Options, Puzzle, Recipe, analyse, check, draw_board,
    generate, parse, solve,
};
#[cfg(feature = "cli")]
pub use api::{load_board, load_boards};
pub use engine::{Difficulty, Status, Verdict};

/// The binary's entry point, which is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;

#[cfg(doctest)]
#[doc = include_str!("../docs/scripting.md")]
struct ScriptingPage;
