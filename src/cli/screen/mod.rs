//! The full-screen game: a terminal front end for a [`Session`](crate::session::Session).
//!
//! The [`Screen`] draws one page at a time: the picker, or a game. Their code runs on the drawing
//! thread, and hands anything that may be slow to [`Screen::wait_for`].

mod event_loop;
mod game;
mod input;
mod painter;
mod picker;
mod storage;
mod terminal;
#[cfg(all(test, unix))]
mod tests;

pub use terminal::is_available;

use std::path::PathBuf;

use event_loop::{Blank, CloseReason, Screen};
use game::{GameScreen, OpenedGame};
use picker::Picker;
use storage::SaveStore;

use super::exit::{Exit, Stop};
use super::play::SaveFiles;
use super::setup::Setup;
use crate::engine::{Failure, Puzzle};
use crate::session::{Dialogue, Options};
use crate::work::Context;

/// What the command line asks for.
pub enum Start {
    /// A puzzle or a template, and the file or kind that named it.
    Puzzle(Box<Puzzle>, PathBuf),
    Picker,
}

pub fn play(
    start: Start,
    options: Options,
    save_to: Option<PathBuf>,
    setup: &Setup,
) -> Result<Exit, Stop> {
    let screen = Screen::open(&setup.context).map_err(unusable)?;
    let mut app = App { screen, store: SaveStore::find(), closing_message: None };
    let Err(reason) = app.run(start, options, save_to);
    drop(app.screen);
    if let Some(closing_message) = app.closing_message {
        setup.console.say(&closing_message);
    }
    match reason {
        CloseReason::Quit => Ok(Exit::Done),
        CloseReason::Signal(signal) => terminal::end_by(signal),
        CloseReason::Broken(error) => Err(unusable(error)),
        CloseReason::Failed(failure) => Err(failure.into()),
    }
}

fn unusable(error: std::io::Error) -> Stop {
    Stop::usage(format!("cannot use the terminal: {error}; `--plain` needs less of it"))
}

/// All that happens between taking over the terminal and giving it back.
struct App {
    screen: Screen,
    store: SaveStore,
    /// What became of the last game, to say once the terminal is back.
    closing_message: Option<String>,
}

impl App {
    fn run(
        &mut self,
        start: Start,
        options: Options,
        save_to: Option<PathBuf>,
    ) -> Result<std::convert::Infallible, CloseReason> {
        let mut picker = Picker::new(options.clone(), save_to.clone());
        if let Start::Puzzle(puzzle, named) = start {
            let slot = self.store.claim(&named);
            let subject = puzzle.board().is_template().then(|| named.display().to_string());
            let generate = |context: &_| open(*puzzle, options, save_to, context);
            match self.screen.wait_for("Generating", &mut Blank, generate)? {
                Some(Ok(game)) => self.play(OpenedGame { slot, subject, ..game })?,
                Some(Err(failure)) => return Err(CloseReason::Failed(failure)),
                None => return Err(CloseReason::Quit),
            }
            picker.forget_request();
        }
        loop {
            let game = picker.choose(&mut self.screen, &self.store)?;
            self.play(game)?;
            picker.forget_request();
        }
    }

    /// Plays until the player asks for the picker. The game is saved however that ends.
    fn play(&mut self, game: OpenedGame) -> Result<(), CloseReason> {
        let mut game = GameScreen::new(game, &mut self.screen, &self.store)?;
        let outcome = game.play();
        self.closing_message = game.close();
        outcome
    }
}

/// Starts a game on `puzzle`, which is generated first if it is a template.
fn open(
    puzzle: Puzzle,
    options: Options,
    save_to: Option<PathBuf>,
    context: &Context,
) -> Result<OpenedGame, Failure> {
    let dialogue = Dialogue::new(puzzle, options, context)?;
    let files = SaveFiles::open(save_to, dialogue.game().puzzle())?;
    Ok(OpenedGame { dialogue, files, slot: None, subject: None })
}
