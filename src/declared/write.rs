//! Writes a puzzle of a genre in the clean form that [`super::read`] reads.

use std::borrow::Cow;

use super::board::Declared;
use crate::engine::{Board, Move};
use crate::format::Writer;
use crate::grid::{Grid, row_name};
use crate::model::{Assignment, Clue, Model, Site};
use crate::rules::{ClueSet, Layout, Per};

/// A board as the words of its blocks, which need not make a valid puzzle.
pub(super) struct Words<'a> {
    pub layout: Cow<'a, Layout>,
    /// The givens, `_` and `#`.
    pub values: Grid<Cow<'a, str>>,
    /// For each clue set, each of its places and what is written there.
    pub clues: Vec<Clues>,
}

pub(super) type Clues = Vec<(Site, Option<String>)>;

impl<'a> Words<'a> {
    pub fn of(puzzle: &'a Declared) -> Self {
        let mut givens = puzzle.grid.givens.clone();
        puzzle.grid.clue_cells.iter().for_each(|&var| givens[var] = None);
        let sets = 0..puzzle.frame.book.genre.clues.len();
        Self {
            layout: Cow::Borrowed(&puzzle.frame.layout),
            values: squares(puzzle, &givens),
            clues: sets.map(|set| spelled(puzzle, set)).collect(),
        }
    }

    pub fn write(mut self, puzzle: &Declared, out: &mut Writer) {
        let (genre, layout) = (&puzzle.frame.book.genre, &*self.layout);
        for (map, regions) in genre.regions.iter().zip(&layout.regions) {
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
        for (set, clues) in genre.clues.iter().zip(&self.clues) {
            has_blocks |= write_clues(layout, set, clues, out);
        }
        if let Some(runs) = genre.clues.iter().position(|set| set.per == Per::Run) {
            add_runs(&self.clues[runs], &mut self.values);
        }
        if !has_blocks || self.values.values().iter().any(|word| word != "_") {
            out.grid("board", &self.values, Cow::clone);
        }
    }
}

pub(super) fn write_settings(puzzle: &Declared, out: &mut Writer) {
    let book = &puzzle.frame.book;
    out.setting("size", puzzle.size());
    if let Some(values) = &book.overrides.values {
        out.setting("values", values.text().as_str());
    }
    book.settings.iter().for_each(|(name, value)| out.setting(name, value));
}

pub fn write(puzzle: &Declared, out: &mut Writer) {
    let book = &puzzle.frame.book;
    write_settings(puzzle, out);
    if !puzzle.is_template() {
        Words::of(puzzle).write(puzzle, out);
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

pub(super) fn blank(blocked: bool) -> &'static str {
    if blocked { "#" } else { "_" }
}

fn label(region: usize) -> String {
    row_name(region).to_lowercase()
}

fn squares<'a>(puzzle: &Declared, entries: &Assignment) -> Grid<Cow<'a, str>> {
    let (model, blocked) = (&puzzle.frame.model, &puzzle.frame.layout.blocked);
    let entries = model.grid_of(entries);
    Grid::from_fn(model.size, |cell| match entries[cell] {
        Some(value) => value_word(model, value).into(),
        None => blank(blocked[cell]).into(),
    })
}

/// Puts the clues of runs in the blocked squares before them.
fn add_runs(clues: &Clues, board: &mut Grid<Cow<'_, str>>) {
    for (place, clue) in clues {
        let (Some(holder), Some(clue)) = (place.holder(), clue) else { continue };
        let (down, across) = board[holder].split_once('\\').unwrap_or_default();
        board[holder] = match place {
            Site::Down(_) => format!("{clue}\\{across}").into(),
            _ => format!("{down}\\{clue}").into(),
        };
    }
}

/// The spelling of a symbol that any keyboard has, if there is one.
pub(super) fn typable(spellings: &[String]) -> &String {
    spellings.iter().find(|spelling| spelling.is_ascii()).unwrap_or(&spellings[0])
}

/// Values are written as symbols only if those can be typed on any keyboard.
pub(super) fn value_word(model: &Model, value: i64) -> String {
    let is_typable = |symbol: &String| symbol.chars().all(|c| c.is_ascii_alphabetic());
    if model.symbols.iter().all(is_typable) { model.value_name(value) } else { value.to_string() }
}

/// Each place of one clue set, and what is written there.
fn spelled(puzzle: &Declared, set: usize) -> Clues {
    let spell = |clue: &Clue| {
        let mut text = clue.spelled(&puzzle.grid.givens, typable);
        text.retain(|c| c != ' ' || !matches!(clue.site, Site::Cell(_)));
        (clue.site, Some(text).filter(|it| !it.is_empty()))
    };
    puzzle.frame.model.clues.iter().filter(|clue| clue.set == set).map(spell).collect()
}

/// Whether it wrote a block.
fn write_clues(
    layout: &Layout,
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
            let mut words = layout.blocked.map(|&blocked| blank(blocked));
            let open = layout.blocked.iter().filter(|(_, blocked)| !**blocked);
            open.zip(in_order).for_each(|((cell, _), clue)| words[cell] = clue);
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
