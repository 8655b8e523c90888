//! A board of any kind, with its title and the moves played on it.

use std::sync::Arc;

use super::{
    About, Answer, Board, Failure, Game, Kind, Move, Notation, Scene, SolveOptions, Verdict,
};
use crate::format::{Block, Diagnostic, MAX_SECTION_BYTES, Section, Writer};
use crate::work::Context;

#[derive(Clone)]
pub struct Puzzle {
    pub about: About,
    pub(super) board: Arc<dyn Board>,
    /// Legal from the start, in this order.
    pub(super) played: Vec<Move>,
}

impl Puzzle {
    pub fn new(about: About, board: Arc<dyn Board>) -> Self {
        Self { about, board, played: Vec::new() }
    }

    pub fn read(
        kind: &dyn Kind,
        section: &Section,
        notation: Notation,
    ) -> Result<Self, Diagnostic> {
        let board = kind.read(section)?;
        let puzzle = Self::new(About::read(section)?, board);
        match section.block("moves")? {
            Some(moves) if moves.words().next().is_some() => puzzle.after(moves, notation),
            _ => Ok(puzzle),
        }
    }

    fn after(self, moves: Block<'_>, notation: Notation) -> Result<Self, Diagnostic> {
        if self.board.is_template() {
            return Err(moves.name.diagnostic("a template has no board to make moves on"));
        }
        let controls = self.board.controls();
        let mut game =
            Game::new(self).map_err(|failure| moves.name.diagnostic(failure.to_string()))?;
        controls.read_moves(moves, notation, |step, place| {
            game.play(step).map_err(|illegal| {
                let number = game.puzzle().played.len() + 1;
                let diagnostic =
                    place.diagnostic(format!("move {number}, `{step}`, cannot be played"));
                diagnostic.help(illegal.reason()).of_wrong_move()
            })
        })?;
        Ok(game.into_puzzle())
    }

    pub fn board(&self) -> &Arc<dyn Board> {
        &self.board
    }

    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// Its title, or else its kind and size.
    pub fn name(&self) -> String {
        let plain = || format!("{} {}", self.board.kind(), self.board.size());
        self.about.title.clone().unwrap_or_else(plain)
    }

    /// The `puzzle` section, which needs [`Board::definitions`] before it. It is refused if it is
    /// too long to be read back.
    pub fn section(&self) -> Result<String, Diagnostic> {
        let mut out = Writer::puzzle(self.board.kind());
        self.about.write(&mut out);
        self.board.write(&mut out);
        if !self.played.is_empty() {
            out.words("moves", self.board.controls().move_separator(), &self.played);
        }
        let text = out.finish();
        if text.len() > MAX_SECTION_BYTES {
            return Err(Diagnostic::new(
                "with its moves, this puzzle's text is over the limit of 16 MiB",
            ));
        }
        Ok(text)
    }

    /// A whole `.pz` file that holds this puzzle alone.
    pub fn file_text(&self) -> Result<String, Diagnostic> {
        let section = self.section()?;
        Ok(match self.board.definitions() {
            Some(definitions) => format!("{}\n\n{section}", definitions.trim_end()),
            None => section,
        })
    }

    /// Nothing for a template.
    pub fn scene(&self) -> Option<Scene> {
        (!self.board.is_template()).then(|| self.board.scene(&self.played))
    }

    pub fn solve(&self, options: &SolveOptions, context: &Context) -> Result<Answer, Failure> {
        if self.board.is_template() {
            return Ok(Answer::bare(self, Verdict::Template));
        }
        match self.board.clone().solve(&self.played, options, context) {
            Ok(result) => Ok(Answer::new(self, result, options.explain)),
            Err(Failure::TimedOut) => Ok(Answer::bare(self, Verdict::Timeout)),
            Err(failure) => Err(failure),
        }
    }

    /// [`Failure::No`] says why it is not fit to publish.
    pub fn check(&self, context: &Context) -> Result<(), Failure> {
        if self.board.is_template() { Ok(()) } else { self.board.check(&self.played, context) }
    }
}
