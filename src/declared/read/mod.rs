//! Reads a puzzle of a genre: its size, its settings and rules, and then its blocks.

mod clues;
mod lines;
mod regions;
mod squares;

use std::sync::Arc;

use super::board::{Declared, Frame};
use crate::format::{Diagnostic, Packing, Section, Text};
use crate::grid::{Grid, Size};
use crate::model::{Assignment, Model};
use crate::rules::{Genre, Layout, Overrides, Per, Rulebook, Shown};
use clues::BlankLines;

/// `earlier` is the frame of another puzzle of the genre, to be shared if it fits this one.
pub fn read(
    genre: &Arc<Genre>,
    section: &Section,
    earlier: Option<Arc<Frame>>,
) -> Result<Declared, Diagnostic> {
    section.allow(&genre.puzzle_names())?;
    let reading = |blanks| read_with(genre, section, earlier.clone(), blanks);
    let plain = reading([BlankLines::Spacing; 2]);
    // A blank line among lists may only space them out, or may be the clue of an empty line. It is
    // the second only if the first makes no puzzle.
    let makes_sense = |puzzle: &Declared| !puzzle.grid.is_quickly_refuted();
    if !clues::has_blank_lists(genre, section) || plain.as_ref().is_ok_and(makes_sense) {
        return plain;
    }
    let each = [BlankLines::Empty, BlankLines::EmptyBetween, BlankLines::Spacing];
    let others = each.into_iter().flat_map(|rows| each.map(|columns| [rows, columns]));
    others.filter_map(|blanks| reading(blanks).ok()).find(makes_sense).map_or(plain, Ok)
}

fn read_with(
    genre: &Arc<Genre>,
    section: &Section,
    earlier: Option<Arc<Frame>>,
    blanks: [BlankLines; 2],
) -> Result<Declared, Diagnostic> {
    let overrides = overrides(genre, section)?;
    let board =
        section.block("board")?.map(|block| squares::cut(block, genre, &overrides)).transpose()?;
    let size = size(genre, section, &overrides, board.as_ref().map(Grid::size), blanks)?;
    let earlier = earlier
        .filter(|frame| frame.model.size == size && frame.book.overrides.is_same(&overrides));
    let book = || Rulebook::new(genre.clone(), size, overrides).map(Arc::new);
    if is_template(genre, section)? {
        return Declared::template(book()?);
    }
    let blocked =
        board.as_ref().map_or_else(|| Grid::filled(size, false), |it| it.map(squares::is_blocked));
    let maps = regions::read_maps(genre, section, &blocked)?;
    let layout = Layout { blocked, regions: maps.iter().map(|map| map.regions.clone()).collect() };
    let walls = match genre.takes_walls() {
        true => section
            .block("walls")?
            .map(|it| lines::walls(it, size))
            .transpose()?
            .unwrap_or_default(),
        false => Vec::new(),
    };
    let read_givens = |model: &Model| {
        let mut givens = squares::givens(board.as_ref(), model)?;
        let puzzle = clues::Puzzle { genre, model, layout: &layout, maps: &maps, blanks };
        puzzle.read(section, board.as_ref(), &mut givens).map(|()| givens)
    };
    // Rules that were expanded for one puzzle's walls or clue cells fit no other.
    let is_alike =
        |frame: &Arc<Frame>| frame.layout == layout && walls.is_empty() && !genre.has_placements();
    let (givens, frame) = match earlier.filter(is_alike) {
        Some(frame) => (read_givens(&frame.model)?, frame),
        None => {
            let book = book()?;
            let model = book.variables(&layout)?;
            let givens = read_givens(&model)?;
            let shown = Shown { walls: &walls, clues: Some(&givens), precedent: None };
            let model = Arc::new(book.with_rules(model, &layout, shown)?);
            (givens, Arc::new(Frame { model, book, layout }))
        }
    };
    let solution = solution(section, &frame)?;
    let mut puzzle = Declared::empty(frame);
    (puzzle.grid.givens, puzzle.grid.solution, puzzle.walls) = (givens, solution, walls);
    puzzle.fill_unmarked();
    Ok(puzzle)
}

/// The stored answer. Whether it is right is for `check` to say.
fn solution(section: &Section, frame: &Frame) -> Result<Option<Assignment>, Diagnostic> {
    let mut solution =
        section.block("solution")?.map(|it| squares::solution(it, frame)).transpose()?;
    if !frame.book.genre.lines.is_empty()
        && let Some(block) = section.block("lines")?
    {
        lines::read(block, &frame.model, solution.get_or_insert_with(|| frame.model.blank()))?;
    }
    Ok(solution)
}

fn overrides(genre: &Genre, section: &Section) -> Result<Overrides, Diagnostic> {
    let setting = |name| section.value(name, |text: Text| text.number::<i32>().map(i64::from));
    Ok(Overrides {
        values: section.value("values", |text| genre.read_values(text))?,
        settings: genre.setting_names().map(setting).collect::<Result<_, _>>()?,
        extra: genre.read_puzzle_rules(section)?,
    })
}

/// A section with no block is a template. So is one with only `rules`, if it still lacks the
/// regions or runs that a generator draws; otherwise that is a puzzle with an empty board.
fn is_template(genre: &Genre, section: &Section) -> Result<bool, Diagnostic> {
    let is_setting = |name: &str| name == "values" || genre.setting_names().any(|it| it == name);
    for name in genre.puzzle_names() {
        let counts = !is_setting(name)
            && (name != "generate" || !genre.takes_taste())
            && (name != "rules" || !genre.has_drawn_layout());
        if counts && section.block(name)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The size of the first block that has one, or else the `size` line, or else the genre's usual size.
fn size(
    genre: &Genre,
    section: &Section,
    overrides: &Overrides,
    board: Option<Size>,
    blanks: [BlankLines; 2],
) -> Result<Size, Diagnostic> {
    let mut shown = board;
    for map in &genre.regions {
        if let (None, Some(block)) = (shown, section.block(&map.name)?) {
            shown = Some(block.grid(genre.limits(), Packing::LoneWord)?.size());
        }
    }
    let (mut rows, mut columns) = (None, None);
    for set in &genre.clues {
        match (set.per, section.block(&set.name)?.filter(|_| shown.is_none())) {
            (Per::Cell, Some(block)) => {
                shown = Some(clues::of_cells(block, set, genre.limits())?.size())
            }
            (Per::Row, Some(block)) => {
                rows = rows.or(Some(clues::of_lines(block, set, blanks).len()))
            }
            (Per::Column, Some(block)) => {
                columns = columns.or(Some(clues::of_lines(block, set, blanks).len()))
            }
            _ => {}
        }
    }
    if let Some(size) = section.size(shown, genre.limits())? {
        return Ok(size);
    }
    if let Some((rows, columns)) = rows.or(columns).zip(columns.or(rows)) {
        return genre
            .limits()
            .check(Size::new(rows, columns))
            .map_err(|message| section.diagnostic(message));
    }
    let solved = section.block("solution")?.map(|block| squares::cut(block, genre, overrides));
    solved.transpose()?.map(|grid| grid.size()).or(genre.size).ok_or_else(|| {
        section
            .diagnostic("this puzzle has no size")
            .help("add a `board`, or a line such as `size 4x4`")
    })
}
