//! The full-screen game. It knows a game's controls and its scene, and never its kind.
//!
//! The [`Screen`] draws one page at a time: the picker, or a table with a game on it. Their code
//! runs on the drawing thread, and hands anything that may be slow to [`Screen::wait_for`].

mod clock;
mod display;
mod input;
mod picker;
mod sheet;
mod storage;
mod table;
mod terminal;
#[cfg(all(test, unix))]
mod tests;

pub use terminal::is_available;

use std::path::PathBuf;

use display::{Leave, Screen};
use picker::Picker;
use storage::Shelf;
use table::{Seat, Table};

use super::exit::{Exit, Stop};
use super::play::{Options, Session};
use super::setup::Setup;
use crate::engine::Puzzle;

/// What the command line asks for.
pub enum Start {
    /// A puzzle or a template, and the file or kind that named it.
    Puzzle(Box<Puzzle>, PathBuf),
    Picker,
}

pub fn play(start: Start, options: Options, setup: &Setup) -> Result<Exit, Stop> {
    let screen = Screen::open(&setup.context).map_err(unusable)?;
    let mut visit = Visit { screen, shelf: Shelf::find(), farewell: None };
    let Err(leave) = visit.run(start, options);
    drop(visit.screen);
    if let Some(farewell) = visit.farewell {
        setup.console.say(&farewell);
    }
    match leave {
        Leave::Quit => Ok(Exit::Done),
        Leave::Signal(signal) => terminal::end_by(signal),
        Leave::Broken(error) => Err(unusable(error)),
        Leave::Failed(failure) => Err(failure.into()),
    }
}

fn unusable(error: std::io::Error) -> Stop {
    Stop::usage(format!("cannot use the terminal: {error}; `--plain` needs less of it"))
}

/// All that happens between taking over the terminal and giving it back.
struct Visit {
    screen: Screen,
    shelf: Shelf,
    /// What became of the last game, to say once the terminal is back.
    farewell: Option<String>,
}

impl Visit {
    fn run(&mut self, start: Start, options: Options) -> Result<std::convert::Infallible, Leave> {
        let mut picker = Picker::new(options.clone());
        if let Start::Puzzle(puzzle, named) = start {
            let slot = self.shelf.claim(&named);
            let subject = puzzle.board().is_template().then(|| named.display().to_string());
            let generate = |context: &_| Session::new(*puzzle, options, context);
            match self.screen.wait_for("Dealing", &mut display::Blank, generate)? {
                Some(Ok(session)) => self.sit(Seat { session, slot, subject })?,
                Some(Err(failure)) => return Err(Leave::Failed(failure)),
                None => return Err(Leave::Quit),
            }
            picker.forget_request();
        }
        loop {
            let seat = picker.choose(&mut self.screen, &self.shelf)?;
            self.sit(seat)?;
            picker.forget_request();
        }
    }

    /// Plays until the player asks for the picker. The game is kept however that ends.
    fn sit(&mut self, seat: Seat) -> Result<(), Leave> {
        let mut table = Table::new(seat, &mut self.screen, &self.shelf);
        let outcome = table.play();
        self.farewell = table.put_away();
        outcome
    }
}
