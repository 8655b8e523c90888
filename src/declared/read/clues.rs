//! The clues of a puzzle. Each sort of place has its own way to be written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::regions::Map;
use super::squares::is_empty;
use crate::declared::board::mark_absent_clues;
use crate::format::{Block, Diagnostic, Packing, Section, SizeLimits, Text, counted, listed};
use crate::grid::{Cell, Edge, Grid};
use crate::model::{ANY_LENGTH, Assignment, Clue, LARGEST_CLUE, Model, Site};
use crate::rules::{ClueSet, Genre, Layout, Per};

/// A clue as it was written.
struct Written<'a> {
    place: Site,
    text: Text<'a>,
    /// Whether its two cells were named from right to left, or upwards.
    backwards: bool,
}

impl<'a> Written<'a> {
    fn at(place: Site, text: Text<'a>) -> Self {
        Self { place, text, backwards: false }
    }
}

/// All of a puzzle that its clues are read against.
pub struct Puzzle<'a> {
    pub genre: &'a Genre,
    pub model: &'a Model,
    pub layout: &'a Layout,
    pub maps: &'a [Map<'a>],
    pub blanks: [BlankLines; 2],
}

impl Puzzle<'_> {
    pub fn read(
        &self,
        section: &Section,
        board: Option<&Grid<Text<'_>>>,
        givens: &mut Assignment,
    ) -> Result<(), Diagnostic> {
        let Self { genre, model, .. } = *self;
        let mut of_runs = board.map(of_runs).unwrap_or_default();
        let clues: FxHashMap<_, _> = model.clues.iter().map(|it| ((it.set, it.site), it)).collect();
        for (at, set) in genre.clues.iter().enumerate() {
            let written = match (set.per, section.block(&set.name)?) {
                (Per::Run, None) => std::mem::take(&mut of_runs),
                (_, None) => Vec::new(),
                (_, Some(block)) => in_block(block, set, self)?,
            };
            for Written { place, text, backwards } in written {
                let clue = clues.get(&(at, place)).copied();
                if is_no_clue(text, set, clue, model) {
                    continue;
                }
                let clue = clue.ok_or_else(|| no_such_place(place, text))?;
                if clue.vars().any(|var| givens[var].is_some()) {
                    return Err(text.diagnostic("this place has a clue already"));
                }
                read_value(text, set, clue, model, givens)?;
                if let Some(var) = clue.symbol.filter(|_| backwards) {
                    givens[var] = givens[var].map(|symbol| mirrored(symbol, clue));
                }
            }
        }
        if let Some(stray) = of_runs.first() {
            return Err(stray.text.diagnostic(format!("{} has no clues for runs", genre.name)));
        }
        mark_absent_clues(model, givens);
        Ok(())
    }
}

/// Many write `0` for no clue, which is plain wherever no clue could be 0.
fn is_no_clue(text: Text<'_>, set: &ClueSet, clue: Option<&Clue>, model: &Model) -> bool {
    let is_list = clue.is_some_and(|clue| clue.list.is_some());
    let may_be_zero = |var| model.variable(var).values.contains(&0);
    match text.as_str() {
        "" => !is_list || set.per == Per::Cell,
        "?" => !set.may_be_bare(),
        "0" => !is_list && !clue.and_then(|clue| clue.number).is_some_and(may_be_zero),
        _ => is_empty(text),
    }
}

fn in_block<'a>(
    block: Block<'a>,
    set: &'a ClueSet,
    puzzle: &Puzzle,
) -> Result<Vec<Written<'a>>, Diagnostic> {
    let Puzzle { genre, layout: Layout { blocked, .. }, maps, blanks, .. } = *puzzle;
    let size = blocked.size();
    let along = |count: usize, noun: &str, place: fn(usize) -> Site| {
        let clues = of_lines(block, set, blanks);
        if clues.len() == count {
            return Ok(clues
                .iter()
                .zip(0..)
                .map(|(&text, at)| Written::at(place(at), text))
                .collect());
        }
        let (name, found, lines) = (block.name, counted(clues.len(), "clue"), counted(count, noun));
        let help = if set.list {
            "write each list on a line, and `0` for an empty one"
        } else {
            "write `_` where there is none"
        };
        Err(name.diagnostic(format!("`{name}` has {found}, but the board has {lines}")).help(help))
    };
    match set.per {
        Per::Row => along(size.rows, "row", Site::Row),
        Per::Column => along(size.columns, "column", Site::Column),
        Per::Cell => {
            let words = of_cells(block, set, genre.limits())?;
            if words.size() != size {
                let (name, found) = (block.name, words.size());
                return Err(
                    name.diagnostic(format!("`{name}` is {found}, but the board is {size}"))
                );
            }
            let open = words.iter().filter(|&(cell, word)| !blocked[cell] || word.as_str() != "#");
            Ok(open.map(|(cell, &word)| Written::at(Site::Cell(cell), word)).collect())
        }
        Per::Edge => of_edges(block),
        Per::Region(map) => of_regions(block, &maps[map]),
        Per::Vertex => Err(block.name.diagnostic("no clue stands at a vertex")),
        Per::Run => Err(block
            .name
            .diagnostic("the clues of runs stand in `board`")
            .help("write `17\\9` for 17 down and 9 across")),
    }
}

/// A word for each cell. Rows may run together, as in `..3.`.
pub fn of_cells<'a>(
    block: Block<'a>,
    set: &'a ClueSet,
    limits: SizeLimits,
) -> Result<Grid<Text<'a>>, Diagnostic> {
    let table = block.with_symbols(&set.spellings);
    let is_packed = |row: Text| table.cells(row).count() == 1 && row.as_str().chars().count() > 2;
    let is_packed =
        set.spellings.iter().all(|it| it.chars().count() <= 1) && table.rows().all(is_packed);
    table.grid(limits, if is_packed { Packing::LoneWord } else { Packing::Spaced })
}

/// What a blank line means in a block that has a list on each line.
#[derive(Clone, Copy, PartialEq)]
pub enum BlankLines {
    Spacing,
    /// An empty list.
    Empty,
    /// An empty list, but for those before the first list and after the last.
    EmptyBetween,
}

pub fn has_blank_lists(genre: &Genre, section: &Section) -> bool {
    genre.clues.iter().filter(|set| set.list).any(|set| {
        let count = |block, blanks| of_lines(block, set, [blanks; 2]).len();
        let block = section.block(&set.name).ok().flatten();
        block.is_some_and(|it| count(it, BlankLines::Empty) != count(it, BlankLines::Spacing))
    })
}

/// The clue of each row or column: a word, or a line for a list. `blanks` is for rows, then columns.
pub fn of_lines<'a>(block: Block<'a>, set: &ClueSet, blanks: [BlankLines; 2]) -> Vec<Text<'a>> {
    const MAX_COUNT: usize = 10_000;
    if !set.list {
        return block.lines().flat_map(Text::cells).take(MAX_COUNT).collect();
    }
    let blanks = blanks[usize::from(set.per == Per::Column)];
    let body = if blanks == BlankLines::Empty { block.body } else { block.body.trim() };
    let mut clues = Vec::new();
    for (at, line) in body.as_str().split_inclusive('\n').enumerate().take(MAX_COUNT) {
        // What is left of the lines that the braces stand on is no line of its own.
        if blanks != BlankLines::Spacing && at > 0 && line.trim_start_matches([' ', '\t']) == "\n" {
            clues.push(body.part(&line[..0]));
        }
        clues.extend(Block { body: body.part(line), ..block }.lines());
    }
    clues
}

/// `down\across` in the square before each run.
fn of_runs<'a>(board: &Grid<Text<'a>>) -> Vec<Written<'a>> {
    let mut clues = Vec::new();
    for (at, &word) in board.values().iter().enumerate() {
        let Some((down, across)) = word.as_str().split_once('\\') else { continue };
        let cell = board.size().cell(at);
        let (below, right) =
            (Cell::new(cell.row() + 1, cell.column()), Cell::new(cell.row(), cell.column() + 1));
        clues.push(Written::at(Site::Down(below), word.part(down)));
        clues.push(Written::at(Site::Across(right), word.part(across)));
    }
    clues.retain(|clue| !is_empty(clue.text));
    clues
}

/// `a=12 b=7`
fn of_regions<'a>(block: Block<'a>, map: &Map<'_>) -> Result<Vec<Written<'a>>, Diagnostic> {
    let parts =
        block.words().flat_map(|word| word.as_str().split(['=', ':']).map(move |it| word.part(it)));
    let mut parts = parts.filter(|part| !part.as_str().is_empty());
    let mut clues = Vec::new();
    while let Some(label) = parts.next() {
        let help = "write a region's label and its clue, as in `a=12`";
        let unknown = || label.diagnostic(format!("no region is labelled `{label}`")).help(help);
        let &region = map.labels.get(label.as_str()).ok_or_else(unknown)?;
        let text = parts
            .next()
            .ok_or_else(|| label.diagnostic(format!("`{label}` has no clue")).help(help))?;
        clues.push(Written::at(Site::Region(map.regions[region][0]), text));
    }
    Ok(clues)
}

/// `A1<A2`, or with spaces where the clue could run into a cell's name: `A1 x A2`.
fn of_edges(block: Block<'_>) -> Result<Vec<Written<'_>>, Diagnostic> {
    let mut clues = Vec::new();
    for mut rest in block.lines() {
        while !rest.as_str().is_empty() {
            let first = take(&mut rest, |c| c.is_ascii_alphanumeric());
            let is_word = rest.as_str().starts_with(|c: char| c.is_ascii_alphanumeric());
            let text =
                take(&mut rest, |c| !c.is_whitespace() && (is_word || !c.is_ascii_alphabetic()));
            let second = take(&mut rest, |c| c.is_ascii_alphanumeric());
            let help = "write two cells with the clue between them, as in `A1 < A2`";
            let cell =
                |name: Text| name.parse::<Cell>().map_err(|_| name.expected("a cell").help(help));
            let (first, second) = (cell(first)?, cell(second)?);
            let edge =
                Edge::link(first, second).ok_or_else(|| not_neighbours(first, second, text))?;
            clues.push(Written { place: Site::Edge(edge), text, backwards: second < first });
            take(&mut rest, |c| c == ',' || c == ';');
        }
    }
    Ok(clues)
}

/// Cuts off the start of `rest`, and the spaces after it.
fn take<'a>(rest: &mut Text<'a>, belongs: impl Fn(char) -> bool) -> Text<'a> {
    let all = rest.as_str();
    let (taken, left) = all.split_at(all.find(|c| !belongs(c)).unwrap_or(all.len()));
    let taken = rest.part(taken);
    *rest = rest.part(left.trim_start());
    taken
}

/// `A2<A1` says what `A1>A2` does.
fn mirrored(symbol: i64, clue: &Clue) -> i64 {
    let spelled = |sign: &str| clue.symbols.iter().position(|it| it.iter().any(|it| it == sign));
    match (spelled("<"), spelled(">")) {
        (Some(one), Some(other)) | (Some(other), Some(one)) if one as i64 == symbol => other as i64,
        _ => symbol,
    }
}

fn not_neighbours(first: Cell, second: Cell, text: Text<'_>) -> Diagnostic {
    text.diagnostic(format!("{first} and {second} are not two cells that share a side"))
}

fn no_such_place(place: Site, text: Text<'_>) -> Diagnostic {
    match place {
        Site::Edge(edge) => not_neighbours(edge.start, edge.end(), text),
        Site::Across(_) => {
            text.diagnostic("no run goes across from here").help("the order is `down\\across`")
        }
        Site::Down(_) => {
            text.diagnostic("no run goes down from here").help("the order is `down\\across`")
        }
        _ => text.diagnostic("a blocked square has no clue"),
    }
}

fn read_value(
    text: Text<'_>,
    set: &ClueSet,
    clue: &Clue,
    model: &Model,
    givens: &mut Assignment,
) -> Result<(), Diagnostic> {
    let word = text.as_str();
    let may_hide =
        set.may_be_bare() || clue.number.and(clue.symbol).is_some() && word.starts_with('?');
    let figures = match word.rfind(|c: char| c.is_ascii_digit()) {
        _ if set.list => word.len(),
        Some(last) if clue.number.is_some() => last + 1,
        _ if may_hide => usize::from(word.starts_with(['?', '#'])),
        _ => clue.number.map_or(0, |_| word.len()),
    };
    let (figures, symbol) = (text.slice(0..figures), text.slice(figures..word.len()));
    if let Some(var) = clue.list {
        givens.set_list(var, lengths(figures, set)?);
    }
    let is_hidden = may_hide && matches!(figures.as_str(), "" | "?" | "#");
    if let Some(var) = clue.number.filter(|_| !is_hidden) {
        let (low, high) = model.variable(var).values.clone().into_inner();
        let value = Some(figures.number()?).filter(|value| (low..=high).contains(value));
        let bounds = if high == LARGEST_CLUE && low > -high {
            format!("at least {low}")
        } else {
            format!("from {low} to {high}")
        };
        givens[var] =
            Some(value.ok_or_else(|| figures.diagnostic(format!("this clue must be {bounds}")))?);
    }
    if let Some((symbol, var)) = symbol_of(symbol, clue)?.zip(clue.symbol) {
        givens[var] = Some(symbol as i64);
    }
    Ok(())
}

/// A line's lengths have spaces between them. A cell's are single digits, or `?` for any length.
fn lengths(text: Text<'_>, set: &ClueSet) -> Result<Arc<[usize]>, Diagnostic> {
    let words: Vec<Text> = match set.per {
        Per::Cell => text.characters().collect(),
        _ => text.cells().filter(|word| !word.as_str().is_empty()).collect(),
    };
    let length = |word: Text| match word.as_str() {
        "?" if set.per == Per::Cell => Ok(Some(ANY_LENGTH)),
        _ => word.number::<u16>().map(|length| (length > 0).then_some(length.into())),
    };
    words.into_iter().filter_map(|word| length(word).transpose()).collect()
}

fn symbol_of(text: Text<'_>, form: &Clue) -> Result<Option<usize>, Diagnostic> {
    let find = |same: fn(&str, &str) -> bool| {
        form.symbols.iter().position(|spellings| spellings.iter().any(|it| same(it, text.as_str())))
    };
    match find(str::eq).or_else(|| find(str::eq_ignore_ascii_case)) {
        None if form.symbols.iter().flatten().all(String::is_empty)
            && !text.as_str().is_empty() =>
        {
            Err(text.expected("a number alone"))
        }
        None if !text.as_str().is_empty() => {
            let spellings = form.symbols.iter().flatten().filter(|it| !it.is_empty());
            Err(text.expected(listed(spellings.map(|it| format!("`{it}`")), "or")))
        }
        found => Ok(found),
    }
}
