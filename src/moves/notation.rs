//! A move puzzle's section, read and written. Every cell of a picture is one character.

use std::sync::Arc;

use super::genre::Genre;
use super::level::{Floor, Layout, Level, Occupant};
use super::puzzle::Puzzle;
use super::rules::Rules;
use crate::engine::{Board, Notation};
use crate::format::{Block, Diagnostic, Section, SizeLimits, Text, Writer, counted, listed};
use crate::grid::{Grid, Size};

/// The search's largest bitboard holds this.
pub const LIMITS: SizeLimits = SizeLimits { shortest_side: 1, longest_side: 50, fewest_squares: 2 };

pub fn read(genre: &Arc<Genre>, section: &Section) -> Result<Puzzle, Diagnostic> {
    section.allow(&["board", "floor", "goal", "solution"])?;
    let rules = &genre.rules;
    let Some(board) = section.block("board")? else {
        for name in ["floor", "goal", "solution"] {
            if let Some(block) = section.block(name)? {
                return Err(block.name.diagnostic(format!("there is a `{name}` but no `board`")));
            }
        }
        return Ok(Puzzle::template(genre, section.size(None, LIMITS)?.unwrap_or(genre.size)));
    };
    let Picture { mut floor, layout, cells } = Picture::read(rules, board, None)?;
    let size = section.size(Some(floor.size()), LIMITS)?.unwrap_or(floor.size());
    if let Some(block) = section.block("floor")? {
        for (cell, &below) in
            self::floor(rules, block, Some(size))?.iter().filter(|it| *it.1 != Floor::Plain)
        {
            if ![Floor::Plain, below].contains(&floor[cell])
                || below == Floor::Wall && layout[cell].is_some()
            {
                return Err(
                    cells[cell].diagnostic(format!("`board` and `floor` disagree about {cell}"))
                );
            }
            floor[cell] = below;
        }
    }
    let mut level = Level { rules: rules.clone(), floor, goal: None };
    check_blocks(&level, &layout, &cells)?;
    if let Some(kind) = rules.steered {
        let count = level.pieces(&layout).iter().filter(|piece| piece.kind == kind).count();
        if count != 1 {
            let (name, symbol) = (&rules.pieces[kind].name, level.single(kind).symbol);
            return Err(board
                .name
                .diagnostic(format!("a board has one {name}, `{symbol}`, and this has {count}")));
        }
    }
    match section.block("goal")? {
        Some(block) => {
            let goal = Picture::read(rules, block, Some(size))?;
            if let Some(cell) =
                size.cells().find(|&it| goal.layout[it].is_some() && level.floor[it] == Floor::Wall)
            {
                return Err(goal.cells[cell].diagnostic(format!("{cell} is a wall of the board")));
            }
            check_blocks(&level, &goal.layout, &goal.cells)?;
            level.goal = Some(goal.layout);
        }
        None => check_winnable(&level, &layout, board)?,
    }
    let mut puzzle = Puzzle { genre: genre.clone(), level, start: Some(layout), solution: None };
    if let Some(block) = section.block("solution")? {
        let mut moves = Vec::new();
        puzzle.controls().read_moves(block, Notation::Gap, |step, _| {
            moves.push(step);
            Ok(())
        })?;
        puzzle.solution = Some(moves);
    }
    Ok(puzzle)
}

/// A picture of walls and marks alone.
pub fn floor(rules: &Rules, block: Block, size: Option<Size>) -> Result<Grid<Floor>, Diagnostic> {
    let picture = Picture::read(rules, block, size)?;
    match picture.layout.iter().find(|(_, it)| it.is_some()) {
        Some((cell, _)) => {
            Err(picture.cells[cell].diagnostic("a `floor` has only walls and marks"))
        }
        None => Ok(picture.floor),
    }
}

struct Picture<'a> {
    cells: Grid<Text<'a>>,
    floor: Grid<Floor>,
    layout: Layout,
}

impl<'a> Picture<'a> {
    fn read(rules: &Rules, block: Block<'a>, size: Option<Size>) -> Result<Self, Diagnostic> {
        let most = LIMITS.longest_side;
        let row = |line: Text<'a>| {
            line.characters().filter(|it| !" \t,;|".contains(it.as_str())).take(most + 1).collect()
        };
        let rows: Vec<(Text, Vec<Text>)> =
            block.lines().take(most + 1).map(|line| (line, row(line))).collect();
        let shown = Size::new(rows.len(), rows.first().map_or(0, |row| row.1.len()));
        if let Some((line, row)) = rows.iter().find(|row| row.1.len() != shown.columns) {
            let message = format!(
                "this row has {}, and the first has {}",
                counted(row.len(), "cell"),
                shown.columns
            );
            return Err(line
                .diagnostic(message)
                .help("write `_` for an empty cell, and `#` for one outside the board"));
        }
        if shown.rows.max(shown.columns) > most {
            return Err(block
                .name
                .diagnostic(format!("`{}` is over the limit of {most}x{most}", block.name)));
        }
        LIMITS.check(shown).map_err(|message| block.name.diagnostic(message))?;
        if let Some(size) = size.filter(|&size| size != shown) {
            return Err(block
                .name
                .diagnostic(format!("`{}` is {shown}, but the board is {size}", block.name)));
        }
        let cells = Grid::new(shown, rows.into_iter().flat_map(|row| row.1).collect());
        let both = cells.try_map(|&cell| content(rules, cell))?;
        Ok(Self { cells, floor: both.map(|it| it.0), layout: both.map(|it| it.1) })
    }
}

fn content(rules: &Rules, cell: Text) -> Result<(Floor, Option<Occupant>), Diagnostic> {
    let symbol = cell.as_str().chars().next().unwrap_or('_');
    let occupant = |kind: usize| {
        let own = &rules.pieces[kind].symbols;
        Occupant { kind, symbol: if own.contains(&symbol) { symbol } else { *own.start() } }
    };
    match (rules.meaning(symbol), symbol) {
        (Some((piece, mark)), _) => {
            Ok((mark.map_or(Floor::Plain, Floor::Marked), piece.map(occupant)))
        }
        (None, '#') => Ok((Floor::Wall, None)),
        (None, '_' | '.' | '-') => Ok((Floor::Plain, None)),
        _ => {
            let pieces = rules.pieces.iter().map(|it| match it.symbols.clone().into_inner() {
                (first, last) if first == last => format!("`{first}` ({})", it.name),
                (first, last) => format!("`{first}` to `{last}` ({})", it.name),
            });
            let marks = rules.marks.iter().map(|it| format!("`{}` ({})", it.symbol, it.name));
            let all =
                ["`_` (empty)".into(), "`#` (wall)".into()].into_iter().chain(pieces).chain(marks);
            Err(cell
                .diagnostic(format!("`{cell}` is no symbol of this genre"))
                .help(format!("it has {}", listed(all, "and"))))
        }
    }
}

/// A letter that is used twice by mistake would make one block of two.
fn check_blocks(level: &Level, layout: &Layout, cells: &Grid<Text>) -> Result<(), Diagnostic> {
    for piece in level.pieces(layout) {
        let (mut apart, mut joined) = (piece.cells[1..].to_vec(), vec![piece.cells[0]]);
        while let Some(cell) = joined.pop() {
            joined.extend(apart.extract_if(.., |other| other.distance(cell) == 1));
        }
        if let Some(&cell) = apart.first() {
            let diagnostic = cells[cell]
                .diagnostic(format!("the block `{}` is in more than one part", cells[cell]));
            return Err(diagnostic.help("give each block a letter of its own"));
        }
    }
    Ok(())
}

/// Without the piece that the goal is about, a board would be won before it starts.
fn check_winnable(level: &Level, layout: &Layout, board: Block) -> Result<(), Diagnostic> {
    let (rules, pieces) = (&level.rules, level.pieces(layout));
    if rules.wins.is_empty() {
        return Err(board
            .name
            .diagnostic("this genre has no `win`, so its puzzles need a `goal` picture"));
    }
    let mut wanted = rules.wins.iter().map(|win| win.piece()).filter(|&kind| rules.conserves(kind));
    match wanted.find(|&kind| pieces.iter().all(|piece| piece.kind != kind)) {
        Some(kind) => {
            let (name, symbol) = (&rules.pieces[kind].name, level.single(kind).symbol);
            Err(board.name.diagnostic(format!("the board has no `{symbol}` ({name})")))
        }
        None => Ok(()),
    }
}

/// The one character for what is on a cell, if there is one.
fn symbol(rules: &Rules, floor: Floor, occupant: Option<Occupant>) -> Option<char> {
    match (floor, occupant) {
        (Floor::Wall, _) => Some('#'),
        (Floor::Plain, _) => Some(occupant.map_or('_', |it| it.symbol)),
        (Floor::Marked(mark), None) => Some(rules.marks[mark].symbol),
        (Floor::Marked(mark), Some(occupant)) => rules
            .stacks
            .iter()
            .find(|it| (it.piece, it.mark) == (occupant.kind, mark))
            .map(|it| it.symbol),
    }
}

/// The marks go in a `floor` of their own if a piece hides one.
pub fn write(level: &Level, layout: &Layout, out: &mut Writer) {
    let picture = |at: &dyn Fn(_) -> Option<char>| {
        Grid::from_fn(level.size(), at).try_map(|it| it.ok_or(())).ok()
    };
    let unmarked = |layout: &Layout| {
        picture(&|cell| {
            symbol(
                &level.rules,
                if level.floor[cell] == Floor::Wall { Floor::Wall } else { Floor::Plain },
                layout[cell],
            )
        })
    };
    let whole = picture(&|cell| symbol(&level.rules, level.floor[cell], layout[cell]));
    let floor =
        picture(&|cell| symbol(&level.rules, level.floor[cell], None)).filter(|_| whole.is_none());
    let blocks = [
        ("board", whole.or_else(|| unmarked(layout))),
        ("floor", floor),
        ("goal", level.goal.as_ref().and_then(unmarked)),
    ];
    for (name, picture) in blocks {
        picture.inspect(|picture| out.grid(name, picture, |&symbol| symbol));
    }
}
