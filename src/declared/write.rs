//! Writes a puzzle of a genre in the clean form that [`super::read`] reads.

use std::borrow::Cow;

use super::board::Declared;
use crate::engine::{Board, Move};
use crate::format::Writer;
use crate::grid::{Grid, row_name};
use crate::model::{Assignment, Clue, Site};
use crate::rules::{ClueSet, Per};

pub fn write(puzzle: &Declared, out: &mut Writer) {
    let (book, layout) = (&puzzle.frame.book, &puzzle.frame.layout);
    out.setting("size", puzzle.size());
    if let Some(values) = &book.overrides.values {
        out.setting("values", values.text().as_str());
    }
    book.settings.iter().for_each(|(name, value)| out.setting(name, value));
    if !puzzle.is_template() {
        for (map, regions) in book.genre.regions.iter().zip(&layout.regions) {
            let mut labels = layout.blocked.map(|&blocked| blank(blocked).to_string());
            for (at, region) in regions.iter().enumerate() {
                region.iter().for_each(|&cell| labels[cell] = label(at));
            }
            out.grid(&map.name, &labels, String::clone);
        }
        if !puzzle.walls.is_empty() {
            out.words("walls", " ", &puzzle.walls);
        }
        let mut has_blocks = !layout.regions.is_empty();
        for (at, set) in book.genre.clues.iter().enumerate() {
            has_blocks |= write_clues(puzzle, set, &spelled(puzzle, at), out);
        }
        let mut givens = puzzle.grid.givens.clone();
        puzzle.grid.clue_cells.iter().for_each(|&var| givens[var] = None);
        let has_givens = puzzle.frame.model.answer().any(|var| givens[var].is_some());
        if !has_blocks || has_givens || layout.blocked.values().contains(&true) {
            out.grid("board", &board(puzzle, &givens), Cow::clone);
        }
    }
    if let Some(extra) = &book.overrides.extra {
        extra.write(out);
    }
    if let Some(solution) = &puzzle.grid.solution {
        let model = &puzzle.frame.model;
        if model.cell_vars().next().is_some() {
            out.grid("solution", &squares(puzzle, solution), Cow::clone);
        }
        if !book.genre.lines.is_empty() {
            let moves = model.answer().filter_map(|var| model.move_for(var, solution[var]));
            out.words("lines", " ", moves.filter(|step| matches!(step, Move::Draw(_, 1..))));
        }
    }
}

fn blank(blocked: bool) -> &'static str {
    if blocked { "#" } else { "_" }
}

fn label(region: usize) -> String {
    row_name(region).to_lowercase()
}

/// Values are written as symbols only if those can be typed on any keyboard.
fn squares<'a>(puzzle: &Declared, entries: &Assignment) -> Grid<Cow<'a, str>> {
    let (model, blocked) = (&puzzle.frame.model, &puzzle.frame.layout.blocked);
    let as_symbols =
        model.symbols.iter().all(|symbol| symbol.chars().all(|c| c.is_ascii_alphabetic()));
    let entries = model.grid_of(entries);
    Grid::from_fn(model.size, |cell| match entries[cell] {
        Some(value) if as_symbols => model.value_name(value).into(),
        Some(value) => value.to_string().into(),
        None => blank(blocked[cell]).into(),
    })
}

/// The givens, with the clues of runs in the blocked squares before them.
fn board<'a>(puzzle: &Declared, givens: &Assignment) -> Grid<Cow<'a, str>> {
    let mut board = squares(puzzle, givens);
    let Some(set) = puzzle.frame.book.genre.clues.iter().position(|set| set.per == Per::Run) else {
        return board;
    };
    for (place, clue) in spelled(puzzle, set) {
        let (Some(holder), Some(clue)) = (place.holder(), clue) else { continue };
        let (down, across) = board[holder].split_once('\\').unwrap_or_default();
        board[holder] = match place {
            Site::Down(_) => format!("{clue}\\{across}").into(),
            _ => format!("{down}\\{clue}").into(),
        };
    }
    board
}

/// Each place of one clue set, and what is written there.
fn spelled(puzzle: &Declared, set: usize) -> Vec<(Site, Option<String>)> {
    fn typable(spellings: &[String]) -> &String {
        spellings.iter().find(|spelling| spelling.is_ascii()).unwrap_or(&spellings[0])
    }
    let spell = |clue: &Clue| {
        let mut text = clue.spelled(&puzzle.grid.givens, typable);
        text.retain(|c| c != ' ' || !matches!(clue.site, Site::Cell(_)));
        (clue.site, Some(text).filter(|it| !it.is_empty()))
    };
    puzzle.frame.model.clues.iter().filter(|clue| clue.set == set).map(spell).collect()
}

/// Whether it wrote a block.
fn write_clues(
    puzzle: &Declared,
    set: &ClueSet,
    clues: &[(Site, Option<String>)],
    out: &mut Writer,
) -> bool {
    if set.per == Per::Run || clues.iter().all(|(_, clue)| clue.is_none()) {
        return false;
    }
    let in_order = clues.iter().map(|(_, clue)| clue.as_deref().unwrap_or("_"));
    let shown = clues
        .iter()
        .enumerate()
        .filter_map(|(at, (place, clue))| Some((at, *place, clue.as_deref()?)));
    match set.per {
        Per::Row | Per::Column if set.list => out.lines(&set.name, in_order),
        Per::Row | Per::Column => {
            out.verbatim(&set.name, &format!(" {} ", Vec::from_iter(in_order).join(" ")))
        }
        Per::Cell => {
            let mut words = puzzle.frame.layout.blocked.map(|&blocked| blank(blocked));
            puzzle
                .frame
                .model
                .cells
                .iter()
                .zip(in_order)
                .for_each(|(&cell, clue)| words[cell] = clue);
            out.grid(&set.name, &words, |word| *word);
        }
        _ => out.words(&set.name, "  ", shown.map(|(at, place, clue)| keyed(at, place, clue))),
    }
    true
}

/// The clue of an edge or a region, with its place.
fn keyed(at: usize, place: Site, clue: &str) -> String {
    match place {
        Site::Edge(edge) if clue.contains(|c: char| c.is_ascii_alphanumeric()) => {
            format!("{} {clue} {}", edge.start, edge.end())
        }
        Site::Edge(edge) => format!("{}{clue}{}", edge.start, edge.end()),
        _ => format!("{}={clue}", label(at)),
    }
}
