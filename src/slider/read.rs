//! Reads a slider's section, and says what is wrong with one.

use std::sync::Arc;

use super::puzzle::{Puzzle, Tiles};
use crate::engine::{Board, Controls, Kind, Notation};
use crate::format::{Block, Diagnostic, Packing, Section, SizeLimits, Text};
use crate::grid::{Direction, Grid, Size};

pub const NAME: &str = "slider";
pub const LIMITS: SizeLimits =
    SizeLimits { shortest_side: 2, longest_side: 256, fewest_squares: 4 };
const USUAL_SIZE: Size = Size::new(4, 4);

pub struct Slider;

impl Kind for Slider {
    fn name(&self) -> &str {
        NAME
    }

    fn summary(&self) -> &str {
        "Slide the tiles into order, using the one empty square"
    }

    fn read(&self, section: &Section) -> Result<Arc<dyn Board>, Diagnostic> {
        section.allow(&["board", "goal", "solution"])?;
        let start = section.block("board")?.map(|block| tiles(block, None)).transpose()?;
        let shown = start.as_ref().map(Tiles::size);
        let goal = section.block("goal")?.map(|block| tiles(block, shown)).transpose()?;
        let size = section.size(shown.or(goal.as_ref().map(Tiles::size)), LIMITS)?;
        let size = size.ok_or_else(|| {
            let diagnostic = section.diagnostic("this slider has no `board`");
            diagnostic.help("add `board { ... }` with the tiles, or `size 4x4` for a template")
        })?;
        let solution = match section.block("solution")? {
            Some(block) if start.is_none() => {
                return Err(block.name.diagnostic("there is a `solution` but no `board`"));
            }
            block => block.map(moves).transpose()?,
        };
        let goal = goal.unwrap_or_else(|| Tiles::ascending(size));
        Ok(Arc::new(Puzzle { start, goal, solution }))
    }

    fn template(&self) -> Result<Arc<dyn Board>, Diagnostic> {
        Ok(Arc::new(Puzzle { start: None, goal: Tiles::ascending(USUAL_SIZE), solution: None }))
    }
}

fn moves(block: Block) -> Result<Vec<Direction>, Diagnostic> {
    let mut moves = Vec::new();
    Controls::Slide.read_moves(block, Notation::Gap, |step, _| {
        moves.extend(step.direction());
        Ok(())
    })?;
    Ok(moves)
}

fn tiles(block: Block, size: Option<Size>) -> Result<Tiles, Diagnostic> {
    // Rows without spaces can be told from rows of one tile, since no board is one column wide.
    let cells = match size {
        Some(size) => block.grid_of(size, Packing::LoneWord)?,
        None => block.grid(LIMITS, Packing::LoneWord)?,
    };
    let size = cells.size();
    let numbers: Vec<usize> =
        cells.values().iter().map(|&cell| number(cell)).collect::<Result<_, _>>()?;

    let mut is_present = vec![false; size.area()];
    let mut is_first =
        |&number: &usize| is_present.get_mut(number).is_some_and(|it| !std::mem::replace(it, true));
    let wrong: Vec<usize> =
        (0..numbers.len()).filter(|&square| !is_first(&numbers[square])).collect();
    match (wrong.first(), is_present.iter().position(|&it| !it)) {
        (Some(&square), Some(missing)) => {
            Err(wrong_tile(cells.values()[square], &numbers, numbers[square], missing, size))
        }
        _ => Ok(Tiles::new(Grid::new(size, numbers.into_iter().map(|it| it as u16).collect()))),
    }
}

/// A tile's number, or 0 for the empty square.
fn number(cell: Text) -> Result<usize, Diagnostic> {
    match cell.as_str() {
        "#" | "_" | "." | "" => Ok(0),
        digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => cell.number(),
        _ => Err(cell.expected("a tile's number").help("the empty square is `#`")),
    }
}

/// As many tiles are missing as are wrong, so one that is missing is the likely fix.
fn wrong_tile(
    cell: Text,
    numbers: &[usize],
    number: usize,
    missing: usize,
    size: Size,
) -> Diagnostic {
    let last = size.area() - 1;
    let times = match numbers.iter().filter(|&&other| other == number).count() {
        2 => "twice".to_string(),
        count => format!("{count} times"),
    };
    let wrong = match number {
        0 => format!("the empty square appears {times}"),
        _ if number > last => format!("tile {number} is too high"),
        _ => format!("tile {number} appears {times}"),
    };
    let lacking = if missing == 0 { "the empty square".to_string() } else { missing.to_string() };
    let help = format!("a {size} board holds the tiles 1 to {last} once each, and one `#`");
    cell.diagnostic(format!("{wrong} and {lacking} is missing")).help(help)
}
