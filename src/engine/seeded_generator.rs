//! Numbered puzzles from a seed.

use super::{About, Failure, Generated, Generator, Puzzle, Request};
use crate::grid::Cell;
use crate::work::{Context, Random};

/// Puzzle number `index` of a seed is the same wherever and whenever it is generated.
pub struct SeededGenerator {
    generator: Box<dyn Generator>,
    about: About,
    seed: u64,
}

impl SeededGenerator {
    /// Generates puzzles with the settings and rules of `like`, except where `request` differs.
    pub fn new(like: &Puzzle, request: &Request, seed: u64) -> Result<Self, Failure> {
        let mut request = request.clone();
        // A flag such as `--length` may contradict the tier that a finished puzzle happened to get.
        if like.board.is_template() || !request.has_flags() {
            request.difficulty = request.difficulty.or(like.about.difficulty);
        }
        let about = About {
            seed: Some(seed),
            difficulty: request.difficulty,
            elapsed: 0,
            assisted: false,
            ..like.about.clone()
        };
        Ok(Self { generator: like.board.generator(&request)?, about, seed })
    }

    pub fn generate(&self, index: u64, context: &Context) -> Result<Puzzle, Failure> {
        let generated = self.generator.generate(&mut self.random(index), context)?;
        Ok(self.numbered(index, generated))
    }

    /// What to show until the first cell is opened, for a kind that waits for that.
    pub fn covered(&self, index: u64) -> Option<Puzzle> {
        let board = self.generator.covered()?;
        Some(self.numbered(index, Generated { board, difficulty: None }))
    }

    pub fn generate_around(
        &self,
        first: Cell,
        index: u64,
        context: &Context,
    ) -> Result<Puzzle, Failure> {
        let random = &mut self.random(index);
        Ok(self.numbered(index, self.generator.generate_around(first, random, context)?))
    }

    /// Each tier has its own streams, or a book that mixes the tiers of one seed would repeat its
    /// solutions.
    fn random(&self, index: u64) -> Random {
        Random::salted(self.seed, self.about.difficulty.map_or(0, |tier| tier as u8 + 1), index)
    }

    fn numbered(&self, index: u64, generated: Generated) -> Puzzle {
        let difficulty = generated.difficulty.or(self.about.difficulty);
        Puzzle::new(About { index: Some(index), difficulty, ..self.about.clone() }, generated.board)
    }
}
