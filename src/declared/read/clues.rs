//! The clues of a puzzle. Each sort of place has its own way to be written.

use rustc_hash::FxHashMap;

use super::regions::Map;
use super::squares::is_empty;
use crate::declared::board::Declared;
use crate::format::{Block, Diagnostic, Packing, Section, Text, counted, listed};
use crate::grid::{Cell, Grid};
use crate::rules::{ClueForm, ClueSet, ClueValue, Genre, Per, Place};

/// A clue as it was written.
struct Written<'a> {
    place: Place,
    text: Text<'a>,
    /// Whether its two cells were named from right to left, or upwards.
    backwards: bool,
}

impl<'a> Written<'a> {
    fn at(place: Place, text: Text<'a>) -> Self {
        Self { place, text, backwards: false }
    }
}

pub fn read(
    puzzle: &mut Declared,
    section: &Section,
    board: Option<&Grid<Text<'_>>>,
    maps: &[Map<'_>],
    blanks: [BlankLines; 2],
) -> Result<(), Diagnostic> {
    let frame = puzzle.frame.clone();
    let (sets, clues) = (&frame.book.genre.clues, &frame.model.clues);
    let mut of_runs = board.map(of_runs).unwrap_or_default();
    let ids: FxHashMap<_, _> = clues.iter().map(|clue| (clue.set, clue.place)).zip(0..).collect();
    for (at, set) in sets.iter().enumerate() {
        let written = match (set.per, section.block(&set.name)?) {
            (Per::Run, None) => std::mem::take(&mut of_runs),
            (_, None) => Vec::new(),
            (_, Some(block)) => in_block(block, set, &frame.layout.blocked, maps, blanks)?,
        };
        for Written { place, text, backwards } in written {
            let id = ids.get(&(at, place)).copied();
            if is_no_clue(text, id.map(|id| &clues[id].form)) {
                continue;
            }
            let id = id.ok_or_else(|| no_such_place(place, text))?;
            let value = value(text, &clues[id].form)?;
            let value = if backwards { mirrored(value, set) } else { value };
            if puzzle.grid.clues[id].replace(value).is_some() {
                return Err(text.diagnostic("this place has a clue already"));
            }
        }
    }
    if let Some(stray) = of_runs.first() {
        return Err(stray
            .text
            .diagnostic(format!("{} has no clues for runs", frame.book.genre.name)));
    }
    puzzle.fill_unmarked();
    Ok(())
}

/// Many write `0` for no clue, which is plain wherever no clue could be 0.
fn is_no_clue(text: Text<'_>, form: Option<&ClueForm>) -> bool {
    let is_list = form.is_some_and(|form| form.list);
    match text.as_str() {
        "" => !is_list,
        "0" => {
            !is_list && !form.and_then(|it| it.number.as_ref()).is_some_and(|it| it.contains(&0))
        }
        _ => is_empty(text),
    }
}

fn in_block<'a>(
    block: Block<'a>,
    set: &ClueSet,
    blocked: &Grid<bool>,
    maps: &[Map<'_>],
    blanks: [BlankLines; 2],
) -> Result<Vec<Written<'a>>, Diagnostic> {
    let size = blocked.size();
    let along = |count: usize, noun: &str, place: fn(usize) -> Place| {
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
        Per::Row => along(size.rows, "row", Place::Row),
        Per::Column => along(size.columns, "column", Place::Column),
        Per::Cell => {
            let words = block.grid_of(size, Packing::Spaced)?;
            let open = words.iter().filter(|&(cell, word)| !blocked[cell] || word.as_str() != "#");
            Ok(open.map(|(cell, &word)| Written::at(Place::Cell(cell), word)).collect())
        }
        Per::Edge => of_edges(block),
        Per::Region(map) => of_regions(block, &maps[map]),
        Per::Run => Err(block
            .name
            .diagnostic("the clues of runs stand in `board`")
            .help("write `17\\9` for 17 down and 9 across")),
    }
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
    const MOST: usize = 10_000;
    if !set.list {
        return block.lines().flat_map(Text::cells).take(MOST).collect();
    }
    let blanks = blanks[usize::from(set.per == Per::Column)];
    let body = if blanks == BlankLines::Empty { block.body } else { block.body.trim() };
    let mut clues = Vec::new();
    for (at, line) in body.as_str().split_inclusive('\n').enumerate().take(MOST) {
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
        clues.push(Written::at(Place::Down(below), word.part(down)));
        clues.push(Written::at(Place::Across(right), word.part(across)));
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
        clues.push(Written::at(Place::Region(map.regions[region][0]), text));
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
            clues.push(Written {
                place: Place::Edge(first.min(second), first.max(second)),
                text,
                backwards: second < first,
            });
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
fn mirrored(value: ClueValue, set: &ClueSet) -> ClueValue {
    let spelled = |sign: &str| set.symbols.iter().position(|it| it.iter().any(|it| it == sign));
    let mut opposites = [("<", ">"), (">", "<")]
        .into_iter()
        .map(|(sign, opposite)| (spelled(sign), spelled(opposite)));
    let opposite =
        opposites.find(|&(sign, _)| sign == value.symbol).and_then(|(_, opposite)| opposite);
    ClueValue { symbol: value.symbol.and(opposite).or(value.symbol), ..value }
}

fn no_such_place(place: Place, text: Text<'_>) -> Diagnostic {
    match place {
        Place::Edge(first, second) => {
            text.diagnostic(format!("{first} and {second} are not two cells that share a side"))
        }
        Place::Across(_) => {
            text.diagnostic("no run goes across from here").help("the order is `down\\across`")
        }
        Place::Down(_) => {
            text.diagnostic("no run goes down from here").help("the order is `down\\across`")
        }
        _ => text.diagnostic("a blocked square has no clue"),
    }
}

fn value(text: Text<'_>, form: &ClueForm) -> Result<ClueValue, Diagnostic> {
    if form.list {
        let words = text.cells().filter(|word| !word.as_str().is_empty());
        let lengths = words.map(|word| word.number::<u16>().map(usize::from));
        let lengths =
            lengths.filter(|length| !matches!(length, Ok(0))).collect::<Result<_, _>>()?;
        return Ok(ClueValue { list: Some(lengths), ..ClueValue::default() });
    }
    let word = text.as_str();
    let digits = match form.number {
        Some(_) => word.rfind(|c: char| c.is_ascii_digit()).map_or(word.len(), |last| last + 1),
        None => 0,
    };
    let (number, symbol) = (text.slice(0..digits), text.slice(digits..word.len()));
    let number = form.number.as_ref().map(|range| match number.number()? {
        value if range.contains(&value) => Ok(value),
        _ => Err(number.diagnostic(format!(
            "this clue must be from {} to {}",
            range.start(),
            range.end()
        ))),
    });
    Ok(ClueValue { number: number.transpose()?, symbol: symbol_of(symbol, form)?, list: None })
}

fn symbol_of(text: Text<'_>, form: &ClueForm) -> Result<Option<usize>, Diagnostic> {
    let find = |same: fn(&str, &str) -> bool| {
        form.symbols.iter().position(|spellings| spellings.iter().any(|it| same(it, text.as_str())))
    };
    match find(str::eq).or_else(|| find(str::eq_ignore_ascii_case)) {
        None if form.symbols.is_empty() && !text.as_str().is_empty() => {
            Err(text.expected("a number alone"))
        }
        None if !text.as_str().is_empty() => {
            let spellings = form.symbols.iter().flatten().filter(|it| !it.is_empty());
            Err(text.expected(listed(spellings.map(|it| format!("`{it}`")), "or")))
        }
        found => Ok(found),
    }
}
