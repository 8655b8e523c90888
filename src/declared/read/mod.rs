//! Reads a puzzle of a genre: its size, its settings and rules, and then its blocks.

mod clues;
mod regions;
mod squares;

use std::sync::Arc;

use super::board::{Declared, Frame};
use crate::format::{Diagnostic, Packing, Section, Text};
use crate::grid::{Grid, Size};
use crate::rules::{Choices, Genre, LIMITS, Layout, Per, Rulebook};

/// `earlier` is the frame of another puzzle of the genre, to be shared if it fits this one.
pub fn read(
    genre: &Arc<Genre>,
    section: &Section,
    earlier: Option<Arc<Frame>>,
) -> Result<Declared, Diagnostic> {
    section.allow(&genre.puzzle_names())?;
    let choices = choices(genre, section)?;
    let board =
        section.block("board")?.map(|block| squares::cut(block, genre, &choices)).transpose()?;
    let size = size(genre, section, &choices, board.as_ref().map(Grid::size))?;
    let earlier =
        earlier.filter(|frame| frame.model.size == size && frame.book.choices.is_same(&choices));
    let book = || Rulebook::new(genre.clone(), size, choices).map(Arc::new);
    if is_template(genre, section)? {
        return Declared::template(book()?);
    }
    let blocked =
        board.as_ref().map_or_else(|| Grid::filled(size, false), |it| it.map(squares::is_blocked));
    let maps = regions::read_maps(genre, section, &blocked)?;
    let layout = Layout { blocked, regions: maps.iter().map(|map| map.regions.clone()).collect() };
    let frame = match earlier.filter(|frame| frame.layout == layout) {
        Some(frame) => frame,
        None => {
            let book = book()?;
            Arc::new(Frame { model: Arc::new(book.model(&layout)?), book, layout })
        }
    };
    let mut puzzle = Declared::empty(frame);
    if let Some(board) = &board {
        puzzle.grid.givens = squares::givens(board, &puzzle.frame)?;
    }
    if let Some(block) = section.block("solution")? {
        puzzle.grid.solution = Some(squares::solution(block, &puzzle.frame)?);
    }
    clues::read(&mut puzzle, section, board.as_ref(), &maps)?;
    Ok(puzzle)
}

fn choices(genre: &Genre, section: &Section) -> Result<Choices, Diagnostic> {
    let setting = |name| section.value(name, |text: Text| text.number::<i32>().map(i64::from));
    let extra = section.block("rules")?.map(|block| genre.read_extra(block).map(Arc::new));
    Ok(Choices {
        values: section.value("values", |text| genre.read_values(text))?,
        settings: genre.setting_names().map(setting).collect::<Result<_, _>>()?,
        extra: extra.transpose()?,
    })
}

/// With rules and no other block it starts empty, unless it still lacks its regions or runs.
fn is_template(genre: &Genre, section: &Section) -> Result<bool, Diagnostic> {
    let is_setting = |name: &str| name == "values" || genre.setting_names().any(|it| it == name);
    for name in genre.puzzle_names() {
        let counts = !is_setting(name) && (name != "rules" || !genre.has_drawn_layout());
        if counts && section.block(name)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What the first block that has a size shows, or else the setting, or else the genre's usual one.
fn size(
    genre: &Genre,
    section: &Section,
    choices: &Choices,
    board: Option<Size>,
) -> Result<Size, Diagnostic> {
    let mut shown = board;
    for map in &genre.regions {
        if let (None, Some(block)) = (shown, section.block(&map.name)?) {
            shown = Some(block.grid(LIMITS, Packing::LoneWord)?.size());
        }
    }
    let (mut rows, mut columns) = (None, None);
    for set in &genre.clues {
        match (set.per, section.block(&set.name)?.filter(|_| shown.is_none())) {
            (Per::Cell, Some(block)) => shown = Some(block.grid(LIMITS, Packing::Spaced)?.size()),
            (Per::Row, Some(block)) => rows = rows.or(Some(clues::of_lines(block, set).count())),
            (Per::Column, Some(block)) => {
                columns = columns.or(Some(clues::of_lines(block, set).count()))
            }
            _ => {}
        }
    }
    if let Some(size) = section.size(shown, LIMITS)? {
        return Ok(size);
    }
    if let Some((rows, columns)) = rows.or(columns).zip(columns.or(rows)) {
        return LIMITS
            .check(Size::new(rows, columns))
            .map_err(|message| section.diagnostic(message));
    }
    let solved = section.block("solution")?.map(|block| squares::cut(block, genre, choices));
    solved.transpose()?.map(|grid| grid.size()).or(genre.size).ok_or_else(|| {
        section
            .diagnostic("this puzzle has no size")
            .help("add a `board`, or a line such as `size 4x4`")
    })
}
