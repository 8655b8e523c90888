//! Missing-Number: a grid in which every row and column is an equation.
//!
//! This module reads, writes and makes such boards. Each becomes a [`Model`](crate::model::Model),
//! which is solved, graded and played like any other grid of numbers.

mod board;
mod edit;
mod equations;
mod generate;
mod operators;
mod read;
mod readings;
mod settings;
mod tokens;

use std::sync::Arc;

use crate::engine::{Board, Kind};
use crate::format::{Block, Diagnostic, Packing, Section, Text};
use crate::grid::{Grid, Size};
use crate::rules::PuzzleRules;
pub use board::Puzzle;
use board::Rules;
use read::Written;
use settings::{LIMITS, Settings};

/// What is written in each cell.
type Entries = Grid<Option<i64>>;

const NAME: &str = "missing-number";

pub struct MissingNumber;

impl Kind for MissingNumber {
    fn name(&self) -> &str {
        NAME
    }

    fn summary(&self) -> &str {
        "Fill in the numbers so that every row and column comes to its result"
    }

    fn read(&self, section: &Section) -> Result<Arc<dyn Board>, Diagnostic> {
        section
            .allow(&[&settings::NAMES[..], &["board", "solution", "rules", "generate"]].concat())?;
        let rules = Rules {
            settings: Settings::default().changed(|name| section.setting(name))?,
            extra: PuzzleRules::read(section)?,
        };
        let written = section.block("board")?.map(Written::read).transpose()?;
        let size = section.size(written.as_ref().map(|it| it.equations.size()), LIMITS)?;
        let size = size.ok_or_else(|| {
            section
                .diagnostic("this puzzle has no `board`")
                .help("add one, or a `size` to make it a template")
        })?;
        let solution = section.block("solution")?;
        let Some(written) = written else {
            return match solution {
                Some(block) => Err(block.name.diagnostic("a `solution` needs a `board`")),
                None => Ok(Arc::new(Puzzle::template(rules, size)?)),
            };
        };
        let givens = written.givens(&rules.settings.values(size))?;
        let mut puzzle = Puzzle::new(rules, written.equations, &givens)?;
        let solution = solution.map(|block| read_solution(block, size)).transpose()?;
        puzzle.grid.solution = solution.map(|it| puzzle.grid.model.assignment_of(&it));
        Ok(Arc::new(puzzle))
    }

    fn template(&self) -> Result<Arc<dyn Board>, Diagnostic> {
        let settings = Settings { values: Some(1..=9), ..Settings::default() };
        Ok(Arc::new(Puzzle::template(Rules { settings, extra: None }, Size::new(4, 4))?))
    }
}

/// Any numbers will do here: it is for `check` to say that they are wrong.
fn read_solution(block: Block<'_>, size: Size) -> Result<Entries, Diagnostic> {
    let number = |text: &Text| {
        let number = text
            .number::<i32>()
            .map_err(|diagnostic| diagnostic.help("a solution holds numbers only"));
        Ok(Some(number?.into()))
    };
    let cells = block.grid_of(size, Packing::LoneWord)?;
    Ok(Grid::new(size, cells.values().iter().map(number).collect::<Result<_, Diagnostic>>()?))
}
