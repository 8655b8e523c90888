//! The two usual files for nonograms. Both give the width first, and then the rows' clues.
//!
//! A `.non` file has lines such as `width 6` and `title "Cat"`, and the clues under `rows` and
//! `columns`. A `.nin` file has only the two sides, and then a line for each clue.

use super::draft::{Translation, joined, split, stated_size};
use super::feed::{Feed, Stretch};
use super::paste;
use super::shape::is_head;
use super::written::{Lacking, Written};
use crate::format::{Block, Diagnostic, Line, Text, Writer, counted};
use crate::grid::{Grid, Size};

pub const LONGEST_SIDE: usize = 200;
/// How many titles, credits and comments may come before a `.non` file shows what it is.
const LONGEST_PREAMBLE: usize = 30;

/// The run lengths of each row, from the top, and of each column, from the left.
pub struct Clues {
    pub rows: Vec<Vec<usize>>,
    pub columns: Vec<Vec<usize>>,
}

impl Clues {
    pub fn writer(&self) -> Writer {
        let mut out = Writer::puzzle("nonogram");
        out.setting("size", Size::new(self.rows.len(), self.columns.len()));
        self.add_to(&mut out);
        out
    }

    pub fn add_to(&self, out: &mut Writer) {
        out.lines("left", lines(&self.rows, " "));
        out.lines("top", lines(&self.columns, " "));
    }

    /// Each line must have its clue, and the clue must fit.
    pub fn of(written: &mut Written) -> Result<Self, Lacking> {
        written.expect_kind(&["nonogram"])?;
        let size = written.size();
        let mut side = |name, count, room| {
            let lines = written.block(name)?.into_iter().flat_map(Block::lines);
            let unfit = |line| Lacking::room(format!("the clue `{line}` on {room} squares"));
            let clues = lines.map(|line| lengths(line.words(), room).ok_or_else(|| unfit(line)));
            match clues.collect::<Result<Vec<_>, _>>()? {
                clues if clues.len() == count => Ok(clues),
                _ => Err(Lacking::room("a row or column without its clue")),
            }
        };
        let columns = side("top", size.columns, size.rows)?;
        Ok(Self { rows: side("left", size.rows, size.columns)?, columns })
    }
}

fn lines(clues: &[Vec<usize>], between: &str) -> impl Iterator<Item = String> {
    clues.iter().map(|runs| if runs.is_empty() { "0".into() } else { joined(runs, between) })
}

/// The runs of a line that has `room` squares, if they fit.
pub fn lengths<'a>(runs: impl Iterator<Item = Text<'a>>, room: usize) -> Option<Vec<usize>> {
    let runs = runs.filter(|run| !matches!(run.as_str(), "" | "0")).take(room + 1);
    let length = |run: Text| run.number().ok().filter(|length| (1..=room).contains(length));
    let lengths: Vec<usize> = runs.map(length).collect::<Option<_>>()?;
    (lengths.iter().sum::<usize>() + lengths.len() <= room + 1).then_some(lengths)
}

fn clues(lines: &[Text<'_>], room: usize) -> Result<Vec<Vec<usize>>, Diagnostic> {
    let clue = |line: &Text| {
        let runs = paste::cells(line.as_str()).map(|run| line.part(run));
        lengths(runs, room).ok_or_else(|| match line.as_str().contains(char::is_alphabetic) {
            true => line.diagnostic("this clue has colours, and the engine's nonograms have one"),
            false => line.trim().expected(format!("run lengths that fit {room} squares")),
        })
    };
    lines.iter().map(clue).collect()
}

fn nin_sides<'a>(rows: &[Text<'a>]) -> Option<[Text<'a>; 2]> {
    let first = rows.first()?;
    let between = first.as_str().trim_matches([',', ';', ' ']);
    // Empty fields between two numbers belong to a row of a grid.
    if between.contains(",,") || between.contains(";;") {
        return None;
    }
    let words = paste::cells(first.as_str()).filter(|word| !word.is_empty()).take(3);
    words.map(|word| first.part(word)).collect::<Vec<_>>().try_into().ok()
}

/// Whether the first row is two numbers that add up to the count of the others.
pub fn is_nin(rows: &[Text<'_>]) -> bool {
    let sides = nin_sides(rows).map(|sides| sides.map(|side| side.number::<u16>().unwrap_or(0)));
    let are_numbers = || rows.iter().all(|row| !row.as_str().contains(['*', '.', '_', '#']));
    sides.is_some_and(|[a, b]| a.min(b) > 0 && usize::from(a) + usize::from(b) + 1 == rows.len())
        && are_numbers()
}

pub fn read_nin(rows: &[Text<'_>]) -> Result<Writer, Diagnostic> {
    let [width, height] = nin_sides(rows).ok_or_else(|| Diagnostic::new("expected two sides"))?;
    let size = stated_size(width, height, LONGEST_SIDE)?;
    let (left, top) = rows[1..].split_at(size.rows);
    Ok(Clues { rows: clues(left, size.columns)?, columns: clues(top, size.rows)? }.writer())
}

/// The word that starts a line of a `.non` file, in lower case, and what follows it.
fn property(line: &str) -> Option<(String, &str)> {
    let line = line.trim();
    let (name, value) =
        line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let value = value.trim_start_matches([' ', '\t', ':', '=']);
    let name = match (name.to_ascii_lowercase(), value) {
        (name, "") => name,
        (name, _) if name == "rows" => "height".into(),
        (name, _) if name == "columns" => "width".into(),
        (name, _) => name,
    };
    (!name.is_empty()).then_some((name, value))
}

/// Lines of a `.pz` file and addresses start with a word too.
fn is_other_format(line: &str) -> bool {
    is_head(line)
        || line.ends_with('{')
        || line.split(' ').next().is_some_and(|it| it.contains('/'))
}

/// Whether the next lines are properties that lead up to a list of clues.
pub fn is_at_non(feed: &mut Feed) -> bool {
    for skipped in 0..LONGEST_PREAMBLE {
        let Some(line) = feed.peek(skipped) else { break };
        let text = line.text.trim();
        match property(text) {
            Some((name, "")) if name == "rows" || name == "columns" => return true,
            Some((name, _)) if name.len() > 1 && !is_other_format(text) => {}
            None if skipped > 0 && (text.is_empty() || text.starts_with('#')) => {}
            _ => break,
        }
    }
    false
}

/// All up to the next puzzle, which starts where a property is given again.
pub fn gather_non(first: Line, feed: &mut Feed) -> Stretch {
    let mut seen = Vec::new();
    let mut belongs = |line: &str| {
        let name = property(line).map(|(name, _)| name);
        let is_single = |name: &String| {
            ["catalogue", "title", "width", "height", "rows", "columns"].contains(&name.as_str())
        };
        let is_repeated = name.as_ref().is_some_and(|name| seen.contains(name));
        seen.extend(name.filter(is_single));
        !is_repeated && !is_head(line.trim())
    };
    belongs(&first.text);
    Stretch::new(first).extended(feed, belongs)
}

pub fn read_non(text: Text<'_>) -> Result<Translation, Diagnostic> {
    let lines = || split(text, '\n').filter(|line| !line.trim().as_str().starts_with('#'));
    let is_named = |line: &Text, wanted| property(line.as_str()).is_some_and(|it| it.0 == wanted);
    let value = |name| {
        let line = lines().find(|line| is_named(line, name))?;
        Some(line.part(property(line.as_str())?.1.trim_matches(['"', '“', '”'])))
    };
    let list = |name, side| {
        let mut below = lines().skip_while(|line| !is_named(line, name));
        let head =
            below.next().ok_or_else(|| text.diagnostic(format!("there is no `{name}` line")))?;
        let below = below.take_while(|line| property(line.as_str()).is_none());
        clue_lines(head, below.take(10 * LONGEST_SIDE).collect(), value(side))
    };
    let (left, top) = (list("rows", "height")?, list("columns", "width")?);
    let size = Size::new(left.len(), top.len());
    let mut out =
        Clues { rows: clues(&left, size.columns)?, columns: clues(&top, size.rows)? }.writer();
    for (theirs, ours) in [("title", "title"), ("by", "author"), ("copyright", "note")] {
        value(theirs).inspect(|value| out.quoted(ours, value.as_str()));
    }
    if let Some(goal) = value("goal") {
        let cells: Vec<char> = goal.as_str().chars().take(size.area() + 1).collect();
        if cells.len() != size.area() {
            return Err(goal.diagnostic(format!("the goal must have {} squares", size.area())));
        }
        out.grid("solution", &Grid::new(size, cells), |&cell| u8::from(cell != '0'));
    }
    Ok(out.into())
}

/// Some tools write a blank line for an empty clue and others ignore one, so the stated side decides.
fn clue_lines<'a>(
    head: Text<'a>,
    mut lines: Vec<Text<'a>>,
    side: Option<Text<'a>>,
) -> Result<Vec<Text<'a>>, Diagnostic> {
    let is_filled = |line: &Text| !line.trim().as_str().is_empty();
    let filled = lines.iter().copied().filter(is_filled).count();
    let used = lines.iter().rposition(is_filled).map_or(0, |last| last + 1);
    let count = match side {
        Some(side) => stated_size(side, side, LONGEST_SIDE)?.rows,
        None if (1..=LONGEST_SIDE).contains(&used) => used,
        None => return Err(head.expected(format!("1 to {LONGEST_SIDE} clues under it"))),
    };
    if filled == count {
        lines.retain(is_filled);
    } else if used > count || lines.len() < count {
        let found = counted(filled, "clue");
        return Err(head.diagnostic(format!("`{}` has {found}, not {count}", head.trim())));
    }
    lines.truncate(count);
    Ok(lines)
}

pub fn write_non(written: &mut Written) -> Result<String, Lacking> {
    let Clues { rows, columns } = Clues::of(written)?;
    let (width, height) = (columns.len(), rows.len());
    let [rows, columns] = [rows, columns].map(|clues| joined(lines(&clues, ","), "\n"));
    Ok(format!("width {width}\nheight {height}\n\nrows\n{rows}\n\ncolumns\n{columns}\n"))
}
