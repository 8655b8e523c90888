//! `engine play`: chooses the front end that suits where it runs.

mod json;
mod lines;
mod save;

pub use save::{SaveFiles, save};

use std::fs::File;
use std::io::{BufRead, IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};

use super::exit::{Exit, Stop};
use super::inputs::ReadingArgs;
use super::interrupt;
use super::recipe::{Order, Recipe};
use super::screen::{self, Start};
use super::setup::Setup;
use crate::engine::{IllegalMove, Request};
use crate::format::Lines;
use crate::session::{Dialogue, Options, Reply};
use crate::work::{Context, Random};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A puzzle file, or a kind to generate [default: the piped puzzle, or choose on screen]
    #[arg(value_name = "FILE|KIND")]
    subject: Option<PathBuf>,
    /// Play one line at a time, not full screen
    #[arg(long)]
    plain: bool,
    /// Take the lines from this file
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Keep the game in this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let is_piped = args.subject.is_none() && args.script.is_none() && !stdin().is_terminal();
    let is_full_screen = args.allows_full_screen(setup)
        && (stdin().is_terminal() || is_piped)
        && screen::is_available();
    let subject = match &args.subject {
        Some(subject) => subject,
        None if is_piped && has_input() => Path::new("-"),
        None if is_full_screen && !is_piped => {
            let options = args.options(args.recipe.request_of_any_size(), setup);
            return screen::play(Start::Picker, options, args.save, setup);
        }
        None => {
            return Err(Stop::usage("name a file or a kind to play, as in `engine play mines`"));
        }
    };
    let Order { subject, like, request } =
        args.recipe.resolve(subject, args.reading.into(), setup)?;
    setup.console.clear_progress();
    if !like.board().is_template() && !request.is_empty() {
        return Err(Stop::usage(
            "this file already has its board, so a size or a generator's flag does not apply",
        ));
    }
    let options = args.options(request, setup);
    if is_full_screen {
        return screen::play(Start::Puzzle(Box::new(like), subject), options, args.save, setup);
    }
    interrupt::finish_record_first();
    let dialogue = Dialogue::new(like, options, &setup.context)?;
    let files = SaveFiles::open(args.save.clone(), dialogue.game().puzzle())?;
    let mut game = LineGame { dialogue, files, context: &setup.context };
    let keyboard =
        (is_piped && stdout().is_terminal()).then(|| File::open("/dev/tty").ok()).flatten();
    let is_typed = keyboard.is_some() || args.script.is_none() && stdin().is_terminal();
    let input = match keyboard {
        Some(keyboard) => Lines::new(&"<terminal>".into(), keyboard),
        None => args.input()?,
    };
    let mut output = setup.output()?;
    if setup.json {
        json::play(&mut game, input, &mut output)?;
    } else {
        lines::play(&mut game, input, is_typed, &mut output)?;
    }
    output.finish().map(|()| Exit::Done)
}

/// A dialogue, and the files that it saves to.
struct LineGame<'a> {
    dialogue: Dialogue,
    files: SaveFiles,
    context: &'a Context,
}

impl LineGame<'_> {
    fn enter(&mut self, line: &str) -> Result<Reply, IllegalMove> {
        let was_assisted = self.dialogue.game().puzzle().about.assisted;
        let mut reply = self.dialogue.enter(line, self.context)?;
        let puzzle = self.dialogue.game().puzzle();
        if let Some(command) = &reply.save {
            reply.message = self.files.save(command, puzzle)?;
        } else if let Some(path) = self.files.autosave_file()
            && (reply.board_changed || puzzle.about.assisted != was_assisted)
            && let Err(illegal) = save(puzzle, path)
        {
            // The game goes on.
            reply.message = format!("{}\n{illegal}", reply.message).trim_start().to_string();
        }
        Ok(reply)
    }
}

/// Waits until standard input has begun or ended.
fn has_input() -> bool {
    stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty())
}

impl Args {
    /// The kind or the file that is named, if any.
    pub fn subject(&self) -> Option<PathBuf> {
        Some(self.recipe.whole_name(self.subject.as_ref()?).0)
    }

    fn allows_full_screen(&self, setup: &Setup) -> bool {
        !self.plain && self.script.is_none() && !setup.json && setup.output_path.is_none()
    }

    fn options(&self, request: Request, setup: &Setup) -> Options {
        Options {
            request,
            seed: self.recipe.seed,
            fresh_seed: Random::fresh_seed(),
            index: self.recipe.skip,
            notation: self.reading.notation,
            timeout: setup.bounded_timeout(),
        }
    }

    fn input(&self) -> Result<Lines<'static>, Stop> {
        let Some(path) = self.script.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok(Lines::new(&"<stdin>".into(), stdin()));
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|e| Stop::usage(format!("cannot open {name}: {e}")))?;
        Ok(Lines::new(&name.into(), file))
    }
}
