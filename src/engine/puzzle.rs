//! A board of any kind, with its title and the moves played on it.

use std::sync::Arc;

use super::{
    About, Answer, Board, Controls, Difficulty, Editable, Failure, Game, Kind, Move, Notation,
    Scene, SolveOptions, SolveResult, Verdict,
};
use crate::format::{Block, Diagnostic, MAX_SECTION_BYTES, Section, Writer};
use crate::work::{Context, Random};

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
            Game::new(self).map_err(|failure| moves.name.diagnostic(failure.message()))?;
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
            return Err(Diagnostic::new(format!(
                "with its moves, this puzzle's text is over the limit of {} MiB",
                MAX_SECTION_BYTES >> 20
            )));
        }
        Ok(text)
    }

    /// The board alone as text, which is equal for the same puzzle whatever its title and moves.
    pub fn board_text(&self) -> String {
        Self::new(About::default(), self.board.clone()).section().unwrap_or_default()
    }

    /// A whole `.pz` file that holds this puzzle alone.
    pub fn file_text(&self) -> Result<String, Diagnostic> {
        Ok(self.with_definitions(self.section()?))
    }

    /// A whole file for someone else to play: with no solution, and none of the game so far.
    pub fn shared_text(&self) -> Result<String, Diagnostic> {
        let about = About { elapsed: 0, assisted: false, ..self.about.clone() };
        let mut fresh = Self::new(about, self.board.clone());
        // A minefield that was laid around its first move is fair only from there.
        fresh.played.extend(self.played.first().filter(|step| matches!(step, Move::Open(_))));
        // Where nothing is drawn, a block of this name can only be a genre's clue.
        let draws = fresh.scene().is_some_and(|scene| !scene.lines.is_empty());
        let answers = &["solution", "lines"][..1 + usize::from(draws)];
        let section = Section::from_text("<shared>", &fresh.section()?)?.without(answers);
        Ok(self.with_definitions(section))
    }

    fn with_definitions(&self, section: String) -> String {
        match self.board.definitions() {
            Some(definitions) => format!("{}\n\n{section}", definitions.trim_end()),
            None => section,
        }
    }

    /// Nothing for a template.
    pub fn scene(&self) -> Option<Scene> {
        (!self.board.is_template()).then(|| self.board.scene(&self.played))
    }

    pub fn solve(&self, options: &SolveOptions, context: &Context) -> Result<Answer, Failure> {
        self.answer(options, |board| board.solve(&self.played, options, context))
    }

    /// `board` is its own. The moves played have no part in it, and a mended puzzle has none.
    pub fn analyse(
        &self,
        board: Arc<dyn Editable>,
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Answer, Failure> {
        let about = About { difficulty: None, ..self.about.clone() };
        Self::new(about, self.board.clone()).answer(options, |_| board.analyse(options, context))
    }

    fn answer(
        &self,
        options: &SolveOptions,
        work: impl FnOnce(Arc<dyn Board>) -> Result<Box<dyn SolveResult>, Failure>,
    ) -> Result<Answer, Failure> {
        if self.board.is_template() {
            return Ok(Answer::bare(self, Verdict::Template));
        }
        match work(self.board.clone()) {
            Ok(result) => Ok(Answer::new(self, result, options.explain)),
            Err(Failure::TimedOut) => Ok(Answer::bare(self, Verdict::Timeout)),
            Err(failure) => Err(failure),
        }
    }

    /// The puzzle with its hidden part drawn from `seed`, if the file lacks that.
    pub fn completed(&self, seed: u64, context: &Context) -> Result<Option<Self>, Failure> {
        let board = self.board.completed(&mut Random::new(seed, 0), context)?;
        Ok(board.map(|board| Self::new(self.about.clone(), board)))
    }

    /// The tier that solving finds, to hold against the stated one. A slider has none: its tiers
    /// are bands that the generator aims at, and many boards lie between them.
    pub fn grade(&self, context: &Context) -> Result<Option<Difficulty>, Failure> {
        if self.board.controls() == Controls::Slide {
            return Ok(None);
        }
        let after = |played: &[Move]| self.board.clone().tier(played, context);
        match (after(&[])?, self.played.first()) {
            // A board that was generated around its first move was graded from there.
            (tier, Some(&first @ Move::Open(_))) if tier != self.about.difficulty => {
                Ok(after(&[first])?.or(tier))
            }
            (tier, _) => Ok(tier),
        }
    }

    /// [`Failure::No`] says why it is not fit to publish.
    pub fn check(&self, context: &Context) -> Result<(), Failure> {
        if self.board.is_template() { Ok(()) } else { self.board.check(&self.played, context) }
    }
}
