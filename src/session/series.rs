//! Where a sitting's puzzles come from: the first, and those that `new` generates after it.

use std::time::Duration;

use crate::engine::{About, Controls, Failure, Game, Notation, Puzzle, Request, SeededGenerator};
use crate::grid::Cell;
use crate::work::Context;

#[derive(Clone, Debug)]
pub struct Options {
    pub request: Request,
    /// The seed that the player chose.
    pub seed: Option<u64>,
    /// The seed to use if neither the player nor the file gives one.
    pub fresh_seed: u64,
    pub index: Option<u64>,
    pub notation: Notation,
    /// How long generating, a hint or a solution may take.
    pub timeout: Duration,
}

pub struct Series {
    pub options: Options,
    /// What `new` generates more of, and the seed and index of the next one.
    like: Puzzle,
    seed: u64,
    next_index: u64,
    origin: Origin,
}

/// Where the current puzzle came from.
enum Origin {
    File,
    /// A file whose hidden part was drawn at random.
    Completed,
    Generated,
    /// It is yet to be generated, with this index, around the first cell opened.
    Waiting(SeededGenerator, u64),
    LaidAround(Cell),
}

impl Series {
    /// The first game is on `puzzle`, or on one generated from it if it is a template.
    pub(super) fn start(
        puzzle: Puzzle,
        options: Options,
        context: &Context,
    ) -> Result<(Self, Game), Failure> {
        let is_template = puzzle.board().is_template();
        let mut like = Puzzle::new(puzzle.about.clone(), puzzle.board().clone());
        if !is_template {
            like.about = About { difficulty: like.about.difficulty, ..About::default() };
        }
        let seed = options.seed.or(like.about.seed).unwrap_or(options.fresh_seed);
        let next_index = options.index.or(like.about.index).unwrap_or(0);
        let mut series = Self { options, like, seed, next_index, origin: Origin::File };
        let game = if is_template {
            series.next_game(context)?
        } else if let Some(whole) =
            puzzle.completed(seed, &context.within(series.options.timeout))?
        {
            series.origin = Origin::Completed;
            Game::new(whole)?
        } else {
            Game::new(puzzle)?
        };
        Ok((series, game))
    }

    /// An index that fails is passed over, so that asking again tries another.
    pub(super) fn next_game(&mut self, context: &Context) -> Result<Game, Failure> {
        let index = self.next_index;
        self.next_index = index.wrapping_add(1);
        let generator = SeededGenerator::new(&self.like, &self.options.request, self.seed)?;
        let (puzzle, origin) = match generator.covered(index) {
            Some(covered) => (covered, Origin::Waiting(generator, index)),
            None => (
                generator.generate(index, &context.within(self.options.timeout))?,
                Origin::Generated,
            ),
        };
        let game = Game::new(puzzle)?;
        self.origin = origin;
        Ok(game)
    }

    /// The game that takes the place of a waiting one, with `first` safe but not yet open.
    pub(super) fn lay_around(&mut self, first: Cell, context: &Context) -> Result<Game, Failure> {
        let Origin::Waiting(generator, index) = &self.origin else {
            return Err(Failure::no("the board is laid already"));
        };
        let context = context.within(self.options.timeout);
        let game = Game::new(generator.generate_around(first, *index, &context)?)?;
        self.origin = Origin::LaidAround(first);
        Ok(game)
    }

    pub(super) fn is_waiting(&self) -> bool {
        matches!(self.origin, Origin::Waiting(..))
    }

    /// The first cell opened, if the board was laid around it.
    pub fn laid_around(&self) -> Option<Cell> {
        if let Origin::LaidAround(cell) = self.origin { Some(cell) } else { None }
    }

    /// The puzzles among which a win of the current `game` competes for the best time: `9x9 hard`.
    ///
    /// A freshly generated one competes with those of its size, tier, flags and fixed figures, and
    /// one from a file only with itself. One from a known seed may have been seen before.
    pub fn class(&self, game: &Game) -> Option<String> {
        let (puzzle, request) = (game.puzzle(), &self.options.request);
        let mut words = vec![puzzle.board().size().to_string()];
        match self.origin {
            Origin::Completed => return None,
            Origin::File => {
                words.extend(puzzle.about.title.clone());
                let hash = xxhash_rust::xxh3::xxh3_64(puzzle.board_text().as_bytes());
                words.push(format!("#{:08x}", hash >> 32));
            }
            _ if self.options.seed.or(self.like.about.seed).is_some() => return None,
            _ => {
                // A minefield's tier is hidden when the clock starts, unless the player chose it.
                let tier = match game.controls() {
                    Controls::Sweep => request.difficulty.or(self.like.about.difficulty),
                    _ => puzzle.about.difficulty,
                };
                words.extend(tier.map(|tier| tier.to_string()));
                words.extend(request.flag_arguments());
                let fixed = game.position().counters().into_iter().filter(|it| it.label.is_none());
                words.extend(
                    fixed.map(|it| format!("({} {})", it.field.replace('_', " "), it.value)),
                );
            }
        }
        Some(words.join(" "))
    }
}
