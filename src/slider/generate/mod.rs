//! Makes solvable boards: any at all, or at a chosen distance from the goal.

pub mod distances;
pub mod exact;
pub mod shuffle;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::puzzle::{Puzzle, Tiles};
use super::scramble::Scramble;
use crate::engine::{Difficulty, Failure, Generated, Generator, Request};
use crate::format::Text;
use crate::grid::Size;
use crate::work::{Context, Random};

pub struct ScrambleGenerator {
    goal: Tiles,
    target: Target,
    difficulty: Option<Difficulty>,
}

enum Target {
    Any,
    /// A shortest solution with one of these lengths.
    Length(RangeInclusive<usize>),
    /// At least this sum of the tiles' distances from home, and little more.
    Manhattan(usize),
}

impl ScrambleGenerator {
    pub fn new(goal: Tiles, request: &Request) -> Result<Self, Failure> {
        request.allow(super::read::NAME, &["length"])?;
        let target = match (request.value("length", Text::number)?, request.difficulty) {
            (Some(_), Some(_)) => {
                return Err(Failure::invalid(
                    "--length sets the difficulty, so give only one of the two",
                ));
            }
            (Some(length), None) => {
                exact::refuse_if_too_long(goal.size(), goal.blank(), length)?;
                Target::Length(length..=length)
            }
            (None, Some(difficulty)) => target_for(difficulty, goal.size()),
            (None, None) => Target::Any,
        };
        Ok(Self { goal, target, difficulty: request.difficulty })
    }
}

/// Shapes that are quick to solve are graded by the shortest solution, against the longest that any
/// board has. The others go by the tiles' distances, against those of a random board.
fn target_for(difficulty: Difficulty, size: Size) -> Target {
    let (low, high, of_random) = match difficulty {
        Difficulty::Easy => (10, 25, 15),
        Difficulty::Medium => (30, 45, 45),
        Difficulty::Hard => (50, 70, 85),
        Difficulty::Extreme => (75, 82, 125),
    };
    match exact::longest_solution(size).filter(|&longest| longest < 100) {
        Some(longest) => {
            let shortest = (longest * low).div_ceil(100);
            Target::Length(shortest..=shortest.max(longest * high / 100))
        }
        None => Target::Manhattan(shuffle::mean_manhattan(size) * of_random / 100),
    }
}

impl Generator for ScrambleGenerator {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure> {
        let solved = Scramble::solved(self.goal.size(), self.goal.blank());
        let board = match &self.target {
            Target::Any => shuffle::uniform(&solved, random),
            Target::Length(lengths) => {
                let length = lengths.start() + random.below(lengths.clone().count());
                exact::at_length(&solved, length, random, context)?
            }
            Target::Manhattan(distance) => {
                shuffle::at_manhattan(&solved, *distance, random, &context.deadline)?
            }
        };
        let start = Some(self.goal.scrambled(&board));
        let puzzle = Puzzle { start, goal: self.goal.clone(), solution: None };
        Ok(Generated { board: Arc::new(puzzle), difficulty: self.difficulty })
    }
}
