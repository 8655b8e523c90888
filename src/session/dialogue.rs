//! A game, and the commands and menu around it.

use super::scheme::{Cells, Scheme};
use super::series::{Options, Series};
use super::typed::{Command, Meaning, Menu, Reader, Save};
use super::{help, wording};
use crate::engine::{
    Failure, Game, Hint, IllegalMove, Move, Notation, Puzzle, ReportBlock, SolveOptions, Square,
    Status, Verdict,
};
use crate::grid::{Cell, Grid};
use crate::work::Context;

/// What a line or a key came to, if it was not refused.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub message: String,
    /// The cells that the message is about.
    pub cells: Vec<Cell>,
    /// The moves that a hint suggests.
    pub suggested: Vec<Move>,
    pub board_changed: bool,
    pub save: Option<Save>,
    pub quit: bool,
}

impl Reply {
    fn saying(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

pub struct Dialogue {
    game: Game,
    scheme: Scheme,
    menu: Menu,
    series: Series,
}

impl Dialogue {
    /// Starts on `puzzle`, or on one generated from it if it is a template.
    pub fn new(puzzle: Puzzle, options: Options, context: &Context) -> Result<Self, Failure> {
        let (series, game) = Series::start(puzzle, options, context)?;
        Ok(Self { scheme: Scheme::of(&game), game, menu: Menu::Closed, series })
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    /// See [`Series::class`].
    pub fn class(&self) -> Option<String> {
        self.series.class(&self.game)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn notation(&self) -> Notation {
        // Only a slider's moves have a second spelling.
        if self.scheme.cells == Cells::Steered {
            Notation::Gap
        } else {
            self.series.options.notation
        }
    }

    pub(super) fn menu(&self) -> Menu {
        self.menu
    }

    /// Whether the board is yet to be laid around the first cell opened.
    pub(super) fn is_waiting(&self) -> bool {
        self.series.is_waiting()
    }

    pub(super) fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The menu, if it is open, and the question on the last line.
    pub fn prompt(&self) -> String {
        match self.menu {
            Menu::Action(_) => format!("{}\n{}", wording::ACTIONS, self.question()),
            _ => self.question(),
        }
    }

    pub(super) fn question(&self) -> String {
        match (self.scheme.cells, self.menu) {
            (_, Menu::Action(cell)) => format!("Choose for {cell} [1-4]: "),
            (_, Menu::Value(cell)) => format!("Enter a value for {cell}: "),
            (Cells::Tiles | Cells::Steered, _) => "Please enter a move [u/d/l/r]: ".to_string(),
            (Cells::Numbers | Cells::Two { .. }, _) if self.scheme.pen.is_none() => {
                "Enter a cell: ".to_string()
            }
            _ => "Enter a move: ".to_string(),
        }
    }

    /// The greeting, the board, and whatever a new player needs beside it.
    pub fn opening(&self) -> Vec<ReportBlock> {
        let mut blocks = vec![wording::greeting(&self.game).into()];
        blocks.extend(self.game.puzzle().about.title.clone().map(ReportBlock::Text));
        blocks.extend(self.board());
        if !matches!(self.scheme.cells, Cells::Tiles | Cells::Mines) {
            blocks.push(wording::rules(self.game.puzzle()).into());
        }
        if self.scheme.pen.is_some() || matches!(self.scheme.cells, Cells::Pieces { .. }) {
            blocks.push(help::typed_moves(self).into());
        }
        blocks
    }

    pub fn board(&self) -> Vec<ReportBlock> {
        let mut blocks = vec![self.game.position().scene().into()];
        if self.scheme.cells == Cells::Mines {
            blocks.extend(wording::counters(&self.game).into_iter().map(ReportBlock::Text));
        }
        blocks
    }

    pub(super) fn meaning(&self, line: &str) -> Result<Meaning, IllegalMove> {
        let Self { game, scheme, menu, .. } = self;
        let reader = Reader { game, scheme: *scheme, menu: *menu, notation: self.notation() };
        reader.read(line.trim()).ok_or_else(|| {
            let mut illegal = IllegalMove::incorrect_input();
            if self.scheme.pen.is_some() || matches!(self.scheme.cells, Cells::Pieces { .. }) {
                illegal.message += &format!("\n{}", help::typed_moves(self));
            }
            illegal
        })
    }

    /// Does what a typed line says.
    pub fn enter(&mut self, line: &str, context: &Context) -> Result<Reply, IllegalMove> {
        match self.meaning(line)? {
            Meaning::Moves(moves) => self.play(&moves, context),
            Meaning::Stroke(moves) => self.stroke(&moves, self.game.puzzle().played().len()),
            Meaning::Command(command) => self.run(command, context),
            Meaning::Menu(menu) => self.open_menu(menu),
        }
    }

    /// Plays `moves` as the end of a stroke that began after the game's first `start` moves.
    pub(super) fn stroke(&mut self, moves: &[Move], start: usize) -> Result<Reply, IllegalMove> {
        let reply = self.play(moves, &Context::default())?;
        self.game.join_from(start);
        Ok(reply)
    }

    pub(super) fn retract(&mut self, kept: usize) {
        self.game.retract(kept);
    }

    /// Plays all of `moves`, or none.
    pub(super) fn play(&mut self, moves: &[Move], context: &Context) -> Result<Reply, IllegalMove> {
        if let Menu::Action(_) = self.menu {
            self.menu = Menu::Closed;
        }
        let Some(&first) = moves.first() else { return Ok(Reply::default()) };
        self.lay_board(first, context)?;
        self.game.play_all(moves)?;
        Ok(self.changed(&self.hidden_mark(moves).unwrap_or_default()))
    }

    /// Says so if a typed pencil mark is cleaned up as soon as it is made.
    fn hidden_mark(&self, moves: &[Move]) -> Option<String> {
        let &[Move::Pencil(cell, value) | Move::Corner(cell, value)] = moves else { return None };
        let peer = self.game.position().peer_holding(cell, value)?;
        Some(format!("This mark is hidden while {peer} holds its value."))
    }

    pub(super) fn run(
        &mut self,
        command: Command,
        context: &Context,
    ) -> Result<Reply, IllegalMove> {
        self.menu = Menu::Closed;
        match command {
            Command::Undo => match self.game.undo_stroke().as_slice() {
                [] if self.game.undo_restart() => Ok(self.changed("Took back the restart.")),
                [] => Err(IllegalMove::new("nothing-to-undo", "There is nothing to undo.")),
                moves => Ok(self.changed(&format!("Took back {}.", wording::stroke(moves)))),
            },
            Command::Redo => match self.game.redo_stroke().as_slice() {
                [] => Err(IllegalMove::new("nothing-to-redo", "There is nothing to redo.")),
                moves => Ok(self.changed(&format!("Played {} again.", wording::stroke(moves)))),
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
            Command::New => self.generate_next(context),
            Command::Hint => {
                let hint = self.hint(context)?;
                let message = wording::hint(&hint, self.notation());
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
                let message = wording::solved(&moves, self.game.status(), self.notation());
                Ok(self.changed(&message))
            }
            Command::Save(save) => Ok(Reply { save: Some(save), ..Reply::default() }),
            Command::Help => Ok(Reply::saying(help::for_dialogue(self))),
            Command::Quit => Ok(Reply { quit: true, ..Reply::default() }),
        }
    }

    pub(super) fn hint(&mut self, context: &Context) -> Result<Hint, IllegalMove> {
        self.game.require_playing()?;
        if self.series.is_waiting() {
            let (middle, reason) = (self.middle(), "The first cell is always safe.".to_string());
            return Ok(Hint {
                technique: None,
                look_at: vec![middle],
                reason,
                moves: vec![Move::Open(middle)],
            });
        }
        let hint = self.game.hint(&context.within(self.series.options.timeout));
        hint.map_err(|failure| refused("no-hint", failure))
    }

    /// The moves that finish the game, as far as the solver gets. They are not played yet.
    pub(super) fn solution(&mut self, context: &Context) -> Result<Vec<Move>, IllegalMove> {
        self.game.require_playing()?;
        if self.series.is_waiting() {
            self.play(&[Move::Open(self.middle())], context)?;
        }
        let context = context.within(self.series.options.timeout);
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
    pub(super) fn odds(&mut self, context: &Context) -> Result<Grid<Option<f64>>, IllegalMove> {
        self.game.require_playing()?;
        if self.series.is_waiting() {
            return Err(nothing_open());
        }
        let odds = self.game.position().odds(&context.within(self.series.options.timeout));
        let odds = odds.map_err(|failure| refused("no-odds", failure))?;
        self.game.about_mut().assisted = true;
        Ok(odds)
    }

    fn check(&self, context: &Context) -> Result<Reply, IllegalMove> {
        if self.series.is_waiting() {
            return Ok(Reply::saying("Nothing is open yet."));
        }
        let remarks = self.game.position().check(&context.within(self.series.options.timeout));
        let remarks = remarks.map_err(|failure| refused("no-check", failure))?;
        let sentences: Vec<&str> = remarks.iter().map(|remark| remark.text.as_str()).collect();
        let cells = remarks.iter().flat_map(|remark| remark.cells.iter().copied()).collect();
        Ok(Reply { cells, ..Reply::saying(sentences.join("\n")) })
    }

    pub(super) fn close_menu(&mut self) {
        self.menu = Menu::Closed;
    }

    pub(super) fn open_menu(&mut self, menu: Menu) -> Result<Reply, IllegalMove> {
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

    fn generate_next(&mut self, context: &Context) -> Result<Reply, IllegalMove> {
        self.game =
            self.series.next_game(context).map_err(|failure| refused("no-puzzle", failure))?;
        self.scheme = Scheme::of(&self.game);
        Ok(self.changed("Here is a new puzzle."))
    }

    /// Lays a waiting board around the cell that `first` opens.
    fn lay_board(&mut self, first: Move, context: &Context) -> Result<(), IllegalMove> {
        if self.is_waiting() {
            let Move::Open(cell) = first else { return Err(nothing_open()) };
            self.game.require_on_board(cell)?;
            let game = self.series.lay_around(cell, context);
            self.game = game.map_err(|failure| refused("no-puzzle", failure))?;
        }
        Ok(())
    }

    fn changed(&mut self, message: &str) -> Reply {
        self.menu = Menu::Closed;
        let said = [Some(message.to_string()), wording::ending(&self.game)];
        let said: Vec<String> = said.into_iter().flatten().filter(|it| !it.is_empty()).collect();
        Reply { board_changed: true, ..Reply::saying(said.join("\n")) }
    }

    fn middle(&self) -> Cell {
        let size = self.game.puzzle().board().size();
        Cell::new(size.rows / 2, size.columns / 2)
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
