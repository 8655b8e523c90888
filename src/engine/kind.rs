//! The traits that a kind of puzzle implements.

use std::any::Any;
use std::sync::Arc;

use super::{
    Controls, Difficulty, Failure, Move, Position, ReportBlock, Request, Scene, SolveOptions,
    SolveResult,
};
use crate::format::{Diagnostic, Section, Writer};
use crate::grid::{Cell, Size};
use crate::work::{Context, Random};

/// What `puzzle NAME` may name: a kind written in Rust, or a genre.
pub trait Kind: Send + Sync {
    fn name(&self) -> &str;

    /// One line for `engine list`.
    fn summary(&self) -> &str;

    /// Validates a section, starting with [`Section::allow`]. Of the names that every kind takes,
    /// only `size` is read here.
    fn read(&self, section: &Section) -> Result<Arc<dyn Board>, Diagnostic>;

    /// The template that stands for the kind's bare name, with every default.
    fn template(&self) -> Result<Arc<dyn Board>, Diagnostic>;

    /// A genre's definition as it was written.
    fn source(&self) -> Option<&str> {
        None
    }
}

/// A valid puzzle or template, without its title and the moves played on it.
///
/// Where a method takes `played`, those moves are known to be legal from the start. A template is
/// never solved, checked or printed.
pub trait Board: Any + Send + Sync {
    /// The word after `puzzle`.
    fn kind(&self) -> &str;

    fn size(&self) -> Size;

    fn is_template(&self) -> bool;

    /// Writes all that [`Kind::read`] reads, with every setting that the rules depend on.
    fn write(&self, out: &mut Writer);

    /// The `genre` sections that must come first for the written text to stand alone.
    fn definitions(&self) -> Option<Arc<str>> {
        None
    }

    /// The rules in sentences, for players.
    fn rules(&self) -> Vec<String>;

    fn controls(&self) -> Controls;

    /// The position before the first move, or why this board cannot be played. A template is asked
    /// only if it came from [`Generator::covered`].
    fn start(self: Arc<Self>) -> Result<Box<dyn Position>, Failure>;

    /// For a board whose file leaves out what play would uncover, such as the mines of a position:
    /// one of the whole boards that fit it, each as likely as any other.
    fn completed(
        &self,
        _random: &mut Random,
        _context: &Context,
    ) -> Result<Option<Arc<dyn Board>>, Failure> {
        Ok(None)
    }

    /// The board to look at or print, as a puzzle to be done.
    fn scene(&self, played: &[Move]) -> Scene;

    /// What a page shows of a puzzle whose file gives this `difficulty`. A kind overrides it where
    /// a pencil needs something other than the game.
    fn printed(
        &self,
        played: &[Move],
        difficulty: Option<Difficulty>,
        _context: &Context,
    ) -> Result<Printed, Failure> {
        Ok(Printed { scene: self.scene(played), rules: self.rules(), difficulty })
    }

    /// What the answer pages show: a filled board, or a short text.
    fn printed_answer(&self, played: &[Move], context: &Context) -> Result<ReportBlock, Failure>;

    /// The answer, already verified by plain code. `unsolvable` is an answer, not a failure; so is
    /// a timeout that has something to show.
    fn solve(
        self: Arc<Self>,
        played: &[Move],
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure>;

    /// The tier that solving finds. A kind overrides it where that is quicker to have alone.
    fn tier(
        self: Arc<Self>,
        played: &[Move],
        context: &Context,
    ) -> Result<Option<Difficulty>, Failure> {
        let options = SolveOptions { grade: true, ..SolveOptions::default() };
        let fields = self.solve(played, &options, context)?.fields();
        Ok(fields.get("difficulty").and_then(|tier| tier.as_str()?.parse().ok()))
    }

    /// [`Failure::No`] says why this puzzle is not fit to publish.
    fn check(&self, played: &[Move], context: &Context) -> Result<(), Failure>;

    /// Words that may stand for a size on the command line.
    fn named_sizes(&self) -> &'static [(&'static str, Size)] {
        &[]
    }

    /// A maker of boards with this one's settings and rules, except where `request` differs. It
    /// starts with [`Request::allow`], and does here whatever a batch needs only once.
    fn generator(&self, request: &Request) -> Result<Box<dyn Generator>, Failure>;
}

/// A puzzle as it is done on paper.
pub struct Printed {
    pub scene: Scene,
    pub rules: Vec<String>,
    pub difficulty: Option<Difficulty>,
}

pub struct Generated {
    pub board: Arc<dyn Board>,
    /// The tier, if it is known.
    pub difficulty: Option<Difficulty>,
}

/// Its boards depend on `random` alone.
pub trait Generator: Send + Sync {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure>;

    /// For a kind that lays its board around the first cell opened: the template to show till then.
    fn covered(&self) -> Option<Arc<dyn Board>> {
        None
    }

    /// The board that replaces [`Generator::covered`], with `first` safe but not yet open.
    fn generate_around(
        &self,
        _first: Cell,
        random: &mut Random,
        context: &Context,
    ) -> Result<Generated, Failure> {
        self.generate(random, context)
    }
}
