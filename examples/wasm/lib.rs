//! The library as a WebAssembly module of plain functions, which `check.mjs` runs.
//!
//! Text goes both ways through one buffer. The host calls [`buffer`] with the length of its input
//! and writes that there. A function then gives the length of its output, for [`buffer`] again.
#![allow(unsafe_code, reason = "an exported name is unsafe, since it could clash with another")]

use std::sync::{Mutex, MutexGuard, PoisonError};

use engine::{Error, Game, Options, Puzzle, Recipe};

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn locked() -> MutexGuard<'static, Vec<u8>> {
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Replaces the buffer's text by the answer to it, or by the error.
fn answer(respond: impl FnOnce(&str) -> Result<String, Error>) -> usize {
    let mut buffer = locked();
    let output = respond(&String::from_utf8_lossy(&buffer));
    *buffer = output.unwrap_or_else(|error| error.to_string()).into_bytes();
    buffer.len()
}

/// Makes the buffer this long, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    let mut buffer = locked();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// From a template to a puzzle, both as `.pz` text.
#[unsafe(no_mangle)]
pub extern "C" fn generate(seed: u32) -> usize {
    answer(|text| engine::generate(&Recipe::like(&text.parse()?), seed.into(), 0)?.to_pz())
}

/// From a puzzle to the JSON of its answer.
#[unsafe(no_mangle)]
pub extern "C" fn solve() -> usize {
    answer(|text| Ok(engine::solve(&text.parse()?, &Options::default())?.to_json()))
}

/// From a puzzle to how a game stands after the solver's moves.
#[unsafe(no_mangle)]
pub extern "C" fn play_solution() -> usize {
    answer(|text| {
        let puzzle: Puzzle = text.parse()?;
        let mut game = Game::new(&puzzle)?;
        engine::solve(&puzzle, &Options::default())?.moves().try_for_each(|it| game.play(&it))?;
        Ok(format!("{:?}", game.status()))
    })
}
