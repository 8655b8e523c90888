//! One sitting: a game, the commands around it, and the deals that follow it.

use std::path::PathBuf;
use std::time::Duration;

use super::menu::{Meaning, Menu};
use super::save::{Occupant, save};
use super::{Command, wording};
use crate::engine::{
    About, Controls, Failure, Game, Hint, IllegalMove, Move, Notation, Puzzle, Request,
    SeededGenerator, SolveOptions, Square, Status, Verdict,
};
use crate::grid::{Cell, Grid};
use crate::work::{Context, Random};

#[derive(Clone, Debug)]
pub struct Options {
    pub request: Request,
    pub seed: Option<u64>,
    pub index: Option<u64>,
    pub notation: Notation,
    /// How long a deal, a hint or a solution may take.
    pub patience: Duration,
    /// Where to keep the game after every change.
    pub save_to: Option<PathBuf>,
}

/// What a line or a key came to, if it was not refused.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub message: String,
    /// The cells that the message is about.
    pub cells: Vec<Cell>,
    /// The moves that a hint suggests.
    pub suggested: Vec<Move>,
    pub board_changed: bool,
    pub quit: bool,
}

impl Reply {
    fn saying(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

pub struct Session {
    game: Game,
    menu: Menu,
    options: Options,
    /// What `new` deals more of, and the seed and index of its next deal.
    like: Puzzle,
    seed: u64,
    next_index: u64,
    /// The dealer of a board that waits for its first cell.
    waiting: Option<SeededGenerator>,
    laid_around: Option<Cell>,
    /// Where the session itself keeps the game after every change.
    keep_in: Option<PathBuf>,
    /// The files that this session has saved to, which it may replace without asking.
    own_files: Vec<PathBuf>,
    is_seed_known: bool,
    origin: Origin,
}

/// Where the current puzzle came from.
#[derive(Clone, Copy)]
enum Origin {
    File,
    /// A file whose hidden part was drawn at random.
    Completed,
    Generated,
}

impl Session {
    /// Starts on `puzzle`, or on a deal from it if it is a template.
    pub fn new(puzzle: Puzzle, options: Options, context: &Context) -> Result<Self, Failure> {
        let is_template = puzzle.board().is_template();
        let mut like = Puzzle::new(puzzle.about.clone(), puzzle.board().clone());
        if !is_template {
            like.about = About { difficulty: like.about.difficulty, ..About::default() };
        }
        let seed = options.seed.or(like.about.seed).unwrap_or_else(Random::fresh_seed);
        let index = options.index.or(like.about.index).unwrap_or(0);
        let mut is_completed = false;
        let (game, waiting) = match is_template {
            true => generate(&like, &options, seed, index, context)?,
            false => {
                let completed = puzzle.completed(seed, &context.within(options.patience))?;
                is_completed = completed.is_some();
                (Game::new(completed.unwrap_or(puzzle))?, None)
            }
        };
        if let Some(path) = &options.save_to {
            let saved = match Occupant::of(path, game.puzzle()) {
                Occupant::Nothing | Occupant::SavedGame => save(game.puzzle(), path),
                occupant => Err(occupant.refusal(path, "name another file")),
            };
            saved.map_err(|illegal| Failure::invalid(illegal.message))?;
        }
        let next_index = index.wrapping_add(u64::from(is_template));
        let keep_in = options.save_to.clone();
        let is_seed_known = options.seed.or(like.about.seed).is_some();
        Ok(Self {
            own_files: Vec::from_iter(keep_in.clone()),
            is_seed_known,
            origin: match (is_template, is_completed) {
                (true, _) => Origin::Generated,
                (_, true) => Origin::Completed,
                _ => Origin::File,
            },
            game,
            menu: Menu::Closed,
            options,
            like,
            seed,
            next_index,
            waiting,
            laid_around: None,
            keep_in,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn about_mut(&mut self) -> &mut About {
        self.game.about_mut()
    }

    pub fn notation(&self) -> Notation {
        self.options.notation
    }

    pub fn menu(&self) -> Menu {
        self.menu
    }

    /// Whether the board is yet to be laid around the first cell opened.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// The first cell opened, if the board was laid around it.
    pub fn laid_around(&self) -> Option<Cell> {
        self.laid_around
    }

    /// The puzzles among which a win competes for the best time, such as `9x9 hard`.
    ///
    /// A freshly generated one competes with those of its size, tier, flags and fixed figures, and
    /// one from a file only with itself. One from a known seed may have been seen before.
    pub fn class(&self) -> Option<String> {
        let (puzzle, request) = (self.game.puzzle(), &self.options.request);
        let mut words = vec![puzzle.board().size().to_string()];
        match self.origin {
            Origin::Generated if !self.is_seed_known => {
                // A minefield's tier is hidden when the clock starts, unless the player chose it.
                let tier = match self.game.controls() {
                    Controls::Sweep => request.difficulty.or(self.like.about.difficulty),
                    _ => puzzle.about.difficulty,
                };
                words.extend(tier.map(|tier| tier.to_string()));
                words.extend(request.flag_arguments());
                let fixed =
                    self.game.position().counters().into_iter().filter(|it| it.label.is_none());
                words.extend(
                    fixed.map(|it| format!("({} {})", it.field.replace('_', " "), it.value)),
                );
            }
            Origin::File => {
                words.extend(puzzle.about.title.clone());
                let hash = xxhash_rust::xxh3::xxh3_64(puzzle.board_text().as_bytes());
                words.push(format!("#{:08x}", hash >> 32));
            }
            Origin::Generated | Origin::Completed => return None,
        }
        Some(words.join(" "))
    }

    pub fn request(&self) -> &Request {
        &self.options.request
    }

    /// Leaves it to the caller to keep the game in its `--save` file, which this gives.
    pub fn hand_over_keeping(&mut self) -> Option<PathBuf> {
        self.keep_in.take()
    }

    pub fn prompt(&self) -> String {
        wording::prompt(self.game.controls(), self.menu)
    }

    pub fn meaning(&self, line: &str) -> Result<Meaning, IllegalMove> {
        let meaning = self.menu.read(line.trim(), self.game.controls(), self.options.notation);
        meaning.ok_or_else(IllegalMove::incorrect_input)
    }

    /// Does what a typed line says.
    pub fn enter(&mut self, line: &str, context: &Context) -> Result<Reply, IllegalMove> {
        match self.meaning(line)? {
            Meaning::Moves(moves) => self.play(&moves, context),
            Meaning::Command(command) => self.obey(command, context),
            Meaning::Menu(menu) => self.open_menu(menu),
        }
    }

    /// Plays all of `moves`, or none.
    pub fn play(&mut self, moves: &[Move], context: &Context) -> Result<Reply, IllegalMove> {
        if let Menu::Action(_) = self.menu {
            self.menu = Menu::Closed;
        }
        let Some(&first) = moves.first() else { return Ok(Reply::default()) };
        self.lay_board(first, context)?;
        self.game.play_all(moves)?;
        Ok(self.changed(""))
    }

    pub fn obey(&mut self, command: Command, context: &Context) -> Result<Reply, IllegalMove> {
        self.menu = Menu::Closed;
        match command {
            Command::Undo => match self.game.undo() {
                Some(step) => Ok(self.changed(&format!("Took back {step}."))),
                None if self.game.undo_restart() => Ok(self.changed("Took back the restart.")),
                None => Err(IllegalMove::new("nothing-to-undo", "There is nothing to undo.")),
            },
            Command::Redo => match self.game.redo() {
                Some(step) => Ok(self.changed(&format!("Played {step} again."))),
                None => Err(IllegalMove::new("nothing-to-redo", "There is nothing to redo.")),
            },
            Command::Restart => {
                let advice = if self.game.puzzle().played().is_empty() {
                    ""
                } else {
                    " Undo brings your moves back."
                };
                self.game.restart();
                Ok(self.changed(&format!("Back at the start.{advice}")))
            }
            Command::New => self.deal_next(context),
            Command::Hint => {
                let hint = self.hint(context)?;
                let message = wording::hint(&hint, self.options.notation);
                Ok(Reply {
                    message,
                    cells: hint.look_at,
                    suggested: hint.moves,
                    ..Reply::default()
                })
            }
            Command::Check => self.check(context),
            Command::Solve => {
                let moves = self.solution(context)?;
                self.play(&moves, context)?;
                let message = wording::solved(&moves, self.game.status(), self.options.notation);
                Ok(self.changed(&message))
            }
            Command::Save { file, replace } => self.save_as(file, replace),
            Command::Help => Ok(Reply::saying(wording::help(&self.game))),
            Command::Quit => Ok(Reply { quit: true, ..Reply::default() }),
        }
    }

    pub fn hint(&mut self, context: &Context) -> Result<Hint, IllegalMove> {
        self.game.require_playing()?;
        if self.waiting.is_some() {
            let (middle, reason) = (self.middle(), "The first cell is always safe.".to_string());
            return Ok(Hint { look_at: vec![middle], reason, moves: vec![Move::Open(middle)] });
        }
        let hint = self.game.hint(&context.within(self.options.patience));
        let hint = hint.map_err(|failure| refused("no-hint", failure))?;
        self.keep();
        Ok(hint)
    }

    /// The moves that finish the game, as far as the solver gets. They are not played yet.
    pub fn solution(&mut self, context: &Context) -> Result<Vec<Move>, IllegalMove> {
        self.game.require_playing()?;
        if self.waiting.is_some() {
            self.play(&[Move::Open(self.middle())], context)?;
        }
        let context = context.within(self.options.patience);
        let answer = self.game.puzzle().solve(&SolveOptions::default(), &context);
        let answer = answer.map_err(|failure| refused("no-solution", failure))?;
        let moves: Vec<Move> = answer.moves().collect();
        if moves.is_empty() && self.game.status() == Status::Playing {
            return Err(match answer.verdict() {
                Verdict::Timeout => refused("no-solution", Failure::TimedOut),
                Verdict::Unsolvable => {
                    IllegalMove::new("no-solution", "This puzzle is unsolvable.")
                }
                _ => IllegalMove::new("no-solution", wording::STUCK),
            });
        }
        self.game.about_mut().assisted = true;
        Ok(moves)
    }

    /// Each covered cell's chance of a mine.
    pub fn odds(&mut self, context: &Context) -> Result<Grid<Option<f64>>, IllegalMove> {
        self.game.require_playing()?;
        if self.waiting.is_some() {
            return Err(nothing_open());
        }
        let odds = self.game.position().odds(&context.within(self.options.patience));
        let odds = odds.map_err(|failure| refused("no-odds", failure))?;
        self.game.about_mut().assisted = true;
        Ok(odds)
    }

    fn check(&self, context: &Context) -> Result<Reply, IllegalMove> {
        if self.waiting.is_some() {
            return Ok(Reply::saying("Nothing is open yet."));
        }
        let remarks = self.game.position().check(&context.within(self.options.patience));
        let remarks = remarks.map_err(|failure| refused("no-check", failure))?;
        let sentences: Vec<&str> = remarks.iter().map(|remark| remark.text.as_str()).collect();
        let cells = remarks.iter().flat_map(|remark| remark.cells.iter().copied()).collect();
        Ok(Reply { cells, ..Reply::saying(sentences.join("\n")) })
    }

    pub fn close_menu(&mut self) {
        self.menu = Menu::Closed;
    }

    pub fn open_menu(&mut self, menu: Menu) -> Result<Reply, IllegalMove> {
        self.menu = Menu::Closed;
        if let Menu::Action(cell) = menu {
            self.game.require_playing()?;
            self.game.require_on_board(cell)?;
            match self.game.position().scene().squares[cell] {
                Square::Given(_) => return Err(IllegalMove::given(cell)),
                Square::Blocked => return Err(IllegalMove::blocked(cell)),
                _ => {}
            }
        }
        self.menu = menu;
        Ok(Reply::default())
    }

    fn deal_next(&mut self, context: &Context) -> Result<Reply, IllegalMove> {
        let index = self.next_index;
        self.next_index = index.wrapping_add(1);
        let dealt = generate(&self.like, &self.options, self.seed, index, context);
        (self.game, self.waiting) = dealt.map_err(|failure| refused("no-puzzle", failure))?;
        (self.laid_around, self.origin) = (None, Origin::Generated);
        Ok(self.changed("Here is a new puzzle."))
    }

    /// Lays a waiting board around the cell that `first` opens.
    fn lay_board(&mut self, first: Move, context: &Context) -> Result<(), IllegalMove> {
        let Some(generator) = &self.waiting else { return Ok(()) };
        let Move::Open(cell) = first else {
            return Err(nothing_open());
        };
        self.game.require_on_board(cell)?;
        let (index, context) =
            (self.next_index.wrapping_sub(1), context.within(self.options.patience));
        let game = generator.generate_around(cell, index, &context).and_then(Game::new);
        self.game = game.map_err(|failure| refused("no-puzzle", failure))?;
        (self.waiting, self.laid_around) = (None, Some(cell));
        Ok(())
    }

    fn save_as(&mut self, path: Option<PathBuf>, replace: bool) -> Result<Reply, IllegalMove> {
        let path = path.or_else(|| self.options.save_to.clone());
        let path =
            path.ok_or_else(|| IllegalMove::new("not-saved", "Name the file: save game.pz"))?;
        if !replace && !self.own_files.contains(&path) {
            let occupant = Occupant::of(&path, self.game.puzzle());
            if occupant != Occupant::Nothing {
                return Err(occupant.refusal(&path, "`save! FILE` replaces it"));
            }
        }
        save(self.game.puzzle(), &path)?;
        self.own_files.push(path.clone());
        Ok(Reply::saying(format!("Saved to {}.", path.display())))
    }

    /// Keeps the game in its `--save` file, or says why that failed. The game goes on either way.
    fn keep(&self) -> Option<String> {
        let path = self.keep_in.as_ref()?;
        save(self.game.puzzle(), path).err().map(|illegal| illegal.message)
    }

    fn changed(&mut self, message: &str) -> Reply {
        self.menu = Menu::Closed;
        let said = [Some(message.to_string()), self.keep(), wording::ending(&self.game)];
        let said: Vec<String> = said.into_iter().flatten().filter(|it| !it.is_empty()).collect();
        Reply { board_changed: true, ..Reply::saying(said.join("\n")) }
    }

    fn middle(&self) -> Cell {
        let size = self.game.puzzle().board().size();
        Cell::new(size.rows / 2, size.columns / 2)
    }
}

/// A new game, with its dealer if the board is yet to be laid.
fn generate(
    like: &Puzzle,
    options: &Options,
    seed: u64,
    index: u64,
    context: &Context,
) -> Result<(Game, Option<SeededGenerator>), Failure> {
    let generator = SeededGenerator::new(like, &options.request, seed)?;
    match generator.covered(index) {
        Some(covered) => Ok((Game::new(covered)?, Some(generator))),
        None => {
            Ok((Game::new(generator.generate(index, &context.within(options.patience))?)?, None))
        }
    }
}

fn nothing_open() -> IllegalMove {
    IllegalMove::new("nothing-open", "Open a cell first; the first one is safe.")
}

fn refused(code: &'static str, failure: Failure) -> IllegalMove {
    match failure {
        Failure::No(reason) => IllegalMove::new(code, wording::sentence(&reason)),
        Failure::Invalid(diagnostic) => {
            IllegalMove::new(code, wording::sentence(diagnostic.message()))
        }
        Failure::TimedOut => IllegalMove::new("timeout", "The time ran out."),
    }
}
