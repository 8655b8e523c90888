//! Validates a `puzzle mines` section.

use std::sync::Arc;

use super::board::{Contents, Minefield, USUAL_SIZE};
use super::layout::Layout;
use crate::engine::{Board, Controls, Kind, Move, Notation, Square};
use crate::format::{Block, Diagnostic, Packing, Section, SizeLimits, Text, counted};
use crate::grid::{Cell, Grid, Size};

pub const LIMITS: SizeLimits =
    SizeLimits { shortest_side: 1, longest_side: 1000, fewest_squares: 2 };

pub struct Mines;

impl Kind for Mines {
    fn name(&self) -> &str {
        "mines"
    }

    fn summary(&self) -> &str {
        "Open every safe cell; a number counts the mines around it"
    }

    fn read(&self, section: &Section) -> Result<Arc<dyn Board>, Diagnostic> {
        section.allow(&["layout", "board", "mines", "start", "solution"])?;
        let (size, contents) = match (section.block("layout")?, section.block("board")?) {
            (Some(layout), board) => read_game(section, layout, board)?,
            (None, Some(board)) => read_position(section, board)?,
            (None, None) => read_template(section)?,
        };
        if !matches!(contents, Contents::Game { .. })
            && let Some(solution) = section.block("solution")?
        {
            let diagnostic =
                solution.name.diagnostic("a `solution` needs a `layout` to be played on");
            return Err(diagnostic.help("add the `layout`, or remove the `solution`"));
        }
        let start = section.value("start", |text| read_start(text, size, &contents))?;
        Ok(Arc::new(Minefield { size, start, contents }))
    }

    fn template(&self) -> Result<Arc<dyn Board>, Diagnostic> {
        Ok(Arc::new(Minefield::template(USUAL_SIZE, None)))
    }
}

fn read_game(
    section: &Section,
    block: Block,
    board: Option<Block>,
) -> Result<(Size, Contents), Diagnostic> {
    let mines =
        read_cells(&block.grid(LIMITS, Packing::Characters)?, |text| match text.as_str() {
            "*" => Ok(true),
            "." => Ok(false),
            _ => Err(text
                .expected("`*` for a mine or `.` for none")
                .help("a `layout` holds only the mines; what a player sees goes in a `board`")),
        })?;
    let (size, layout) = (mines.size(), Layout::from_grid(&mines));
    section.size(Some(size), LIMITS)?;
    let total = layout.mines().count();
    if total == size.area() {
        return Err(block
            .name
            .diagnostic("every cell is a mine")
            .help("write `.` for a safe cell"));
    }
    if let Some(text) = section.setting("mines")?
        && read_total(text)? != total
    {
        let diagnostic = text.diagnostic(format!("`mines` is {text}, but the layout has {total}"));
        return Err(diagnostic.help("correct it or leave it out"));
    }
    let seen = board.map(|board| read_agreeing_board(board, &layout)).transpose()?;
    let solution =
        section.block("solution")?.map(|block| read_solution(block, size)).transpose()?;
    Ok((size, Contents::Game { layout, seen, solution }))
}

fn read_agreeing_board(board: Block, layout: &Layout) -> Result<Grid<Square>, Diagnostic> {
    let size = layout.grid().size();
    let texts = board.grid(LIMITS, Packing::Characters)?;
    if texts.size() != size {
        return Err(board
            .name
            .diagnostic(format!("the board is {}, but the layout is {size}", texts.size())));
    }
    let seen = read_cells(&texts, read_square)?;
    for (cell, &square) in seen.iter() {
        let Square::Open(shown) = square else { continue };
        let number = layout.number(layout.grid().spot(cell));
        if layout.has_mine(cell) {
            let diagnostic =
                texts[cell].diagnostic(format!("{cell} is open, but the layout has a mine there"));
            return Err(diagnostic.help("write `_` to cover it, or `F` to flag it"));
        } else if shown != number {
            let around = counted(number.into(), "mine");
            let diagnostic = texts[cell]
                .diagnostic(format!("{cell} shows {shown}, but the layout has {around} around it"));
            return Err(diagnostic.help(format!("write {number}, or correct the layout")));
        }
    }
    Ok(seen)
}

fn read_position(section: &Section, board: Block) -> Result<(Size, Contents), Diagnostic> {
    let seen = read_cells(&board.grid(LIMITS, Packing::Characters)?, read_square)?;
    section.size(Some(seen.size()), LIMITS)?;
    let mines = section.value("mines", read_total)?.ok_or_else(|| {
        let diagnostic =
            board.name.diagnostic("a `board` without a `layout` needs the total of mines");
        diagnostic.help("add a line such as `mines 10`, counting flagged mines too")
    })?;
    Ok((seen.size(), Contents::Position { mines, seen }))
}

fn read_template(section: &Section) -> Result<(Size, Contents), Diagnostic> {
    let size = section.size(None, LIMITS)?.ok_or_else(|| {
        let diagnostic = section.diagnostic("this puzzle has no `layout`, `board` or `size`");
        diagnostic.help("add one, such as `size 9x9` for a fresh board each time")
    })?;
    let mines = section.value("mines", |text| {
        check_room(read_total(text)?, size).map_err(|message| text.diagnostic(message))
    })?;
    Ok((size, Contents::Template { mines }))
}

pub fn read_total(text: Text) -> Result<usize, Diagnostic> {
    Ok(text.number::<u32>()? as usize)
}

/// A board needs a safe cell.
pub fn check_room(mines: usize, size: Size) -> Result<usize, String> {
    let most = counted(size.area() - 1, "mine");
    (mines < size.area())
        .then_some(mines)
        .ok_or_else(|| format!("a {size} board holds at most {most}, not {mines}"))
}

pub fn read_cell(text: Text, size: Size) -> Result<Cell, Diagnostic> {
    on_board(text.parse()?, text, size)
}

fn on_board(cell: Cell, text: Text, size: Size) -> Result<Cell, Diagnostic> {
    if size.contains(cell) {
        return Ok(cell);
    }
    let last = size.cell(size.area() - 1);
    Err(text
        .diagnostic(format!("{cell} is off the {size} board"))
        .help(format!("its cells run from A1 to {last}")))
}

fn read_start(text: Text, size: Size, contents: &Contents) -> Result<Cell, Diagnostic> {
    let start = read_cell(text, size)?;
    match contents {
        Contents::Game { layout, .. } if layout.has_mine(start) => Err(text
            .diagnostic(format!("the start {start} is a mine"))
            .help("choose a safe cell, or leave `start` out")),
        Contents::Position { seen, .. } if !matches!(seen[start], Square::Open(_)) => Err(text
            .diagnostic(format!(
                "the start {start} is covered, and there is no `layout` to open it from"
            ))
            .help("write its number in the board, or leave `start` out")),
        _ => Ok(start),
    }
}

fn read_solution(block: Block, size: Size) -> Result<Vec<Move>, Diagnostic> {
    let mut moves = Vec::new();
    Controls::Sweep.read_moves(block, Notation::default(), |step, text| {
        moves.push(step);
        step.cell().map_or(Ok(()), |cell| on_board(cell, text, size).map(drop))
    })?;
    Ok(moves)
}

fn read_square(text: Text) -> Result<Square, Diagnostic> {
    match text.as_str().as_bytes() {
        &[digit @ b'0'..=b'8'] => Ok(Square::Open(digit - b'0')),
        b"_" | b"?" | b"" => Ok(Square::Covered),
        b"F" | b"f" => Ok(Square::Flag),
        b"." => Err(text.diagnostic("`.` could mean a covered cell or an open one").help(
            "write `_` for a covered cell and `0` for an open blank; a map of mines is a `layout`",
        )),
        b"*" => Err(text
            .diagnostic("a `board` shows what a player sees, so it holds no mines")
            .help("write `F` for a flag, or put the mines in a `layout`")),
        _ => Err(text.expected("a number from 0 to 8, `_` or `F`")),
    }
}

fn read_cells<T>(
    texts: &Grid<Text>,
    read: impl Fn(Text) -> Result<T, Diagnostic>,
) -> Result<Grid<T>, Diagnostic> {
    let values = texts.values().iter().map(|&text| read(text)).collect::<Result<_, _>>()?;
    Ok(Grid::new(texts.size(), values))
}
