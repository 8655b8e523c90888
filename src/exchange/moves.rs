//! Sokoban's XSB levels and `.sok` collections, and Rush Hour's lines of 36 characters.

use std::iter::{from_fn, repeat_n};
use std::sync::Arc;

use super::draft::joined;
use super::feed::{Feed, Stretch};
use super::shape::is_head;
use super::written::{Lacking, Written};
use super::{Format, Sources};
use crate::format::{Diagnostic, Line, Source, Text, Writer};
use crate::grid::{Cell, Grid, Size};

const RUSH_HOUR: Size = Size::new(6, 6);
/// Past any level that a genre takes, so that its own message names the limit.
const LONGEST_SIDE: usize = 100;
/// How many lines of notes may come before a collection's first level.
const LONGEST_PREAMBLE: usize = 500;

/// The format that a file's first lines show, if it is one of these.
pub fn detect(feed: &mut Feed) -> Option<Format> {
    let (mut level, mut has_words) = (String::new(), false);
    for skipped in 0..LONGEST_PREAMBLE {
        // A level in progress is worth waiting for; the lines of other formats are not.
        let line = if skipped == 0 || !level.is_empty() {
            feed.peek(skipped)
        } else {
            feed.peek_at_once(skipped)
        };
        let text = line.map(|line| line.text.as_str()).filter(|text| !is_head(text.trim()))?;
        if rush_hour_field(text).is_some() {
            return Some(Format::RushHour);
        }
        if is_xsb_row(text)
            && (text.contains("##")
                || text.contains(|c: char| c.is_ascii_digit()) && text.contains('|')
                || !level.is_empty())
        {
            level += text;
        } else if text.trim_start().starts_with(['{', '[']) && !has_words {
            return None;
        } else {
            has_words |= text.contains(char::is_alphabetic);
            level.clear();
        }
        let has = |signs: &[char]| level.contains(signs);
        if has(&['@']) && has(&['$', '*'])
            || has(&['+']) && has(&['$'])
            || has(&['p', 'P']) && has(&['b', 'B'])
        {
            return Some(Format::Xsb);
        }
    }
    None
}

pub fn read(mut feed: Feed, format: Format) -> Sources {
    let mut heading = None;
    Box::new(from_fn(move || {
        let found = match format {
            Format::Xsb => next_level(&mut feed, &mut heading),
            _ => next_rush_hour(&mut feed),
        };
        found.or_else(|| feed.find_map(Result::err).map(Err))
    }))
}

/// Michael Fogleman's database has the number of moves before a board, and more figures after it.
fn rush_hour_field(line: &str) -> Option<&str> {
    let is_board = |field: &&str| {
        field.len() == RUSH_HOUR.area()
            && field.contains("AA")
            && field.contains(['o', '.'])
            && field.chars().all(|c| c.is_ascii_uppercase() || "ox.".contains(c))
    };
    line.split([' ', '\t', ',', ';', '"']).find(is_board)
}

fn next_rush_hour(feed: &mut Feed) -> Option<Result<Arc<Source>, Diagnostic>> {
    let is_remark = |text: &str| {
        let is_words =
            text.split([' ', '\t', ',', ';']).all(|word| word.len() < 20) && !text.contains("AA");
        is_words || ["#", "//", ";"].iter().any(|it| text.trim_start().starts_with(it))
    };
    feed.discard_while(is_remark);
    let source = Stretch::new(feed.take_line()?).into_source(feed);
    Some(source.and_then(|source| {
        let line = source.whole().trim();
        let board = rush_hour_field(line.as_str()).ok_or_else(|| {
            let help = "it has 36 characters: `o` for empty, `x` for a wall, `AA` for the car to free, and capitals for the rest";
            line.expected("a Rush Hour board").help(help)
        })?;
        let mut out = Writer::puzzle("rush-hour");
        out.grid("board", &Grid::new(RUSH_HOUR, board.chars().collect()), |&sign| match sign {
            'o' | '.' => '_',
            'x' => '#',
            letter => letter,
        });
        Ok(source.translated(out.finish()))
    }))
}

pub fn write_rush_hour(written: &mut Written) -> Result<String, Lacking> {
    written.expect_kind(&["rush-hour"])?;
    written.expect_sides(RUSH_HOUR.rows..=RUSH_HOUR.rows)?;
    let cells = written.cells("board")?;
    Ok(cells.values().concat().replace('_', "o").replace('#', "x") + "\n")
}

fn is_xsb_row(line: &str) -> bool {
    let is_sign = |c: char| "#@+$*.-_ \tpPbB|()".contains(c) || c.is_ascii_digit();
    let start = line.trim_start_matches(|c: char| " \t-_(".contains(c) || c.is_ascii_digit());
    line.contains('#')
        && start.starts_with(['#', '*', 'B'])
        && line.chars().all(is_sign)
        && !is_numbering(line)
}

/// `#12`, above a level.
fn is_numbering(line: &str) -> bool {
    line.trim().strip_prefix('#').is_some_and(|rest| rest.trim().parse::<u32>().is_ok())
}

/// A row with a slip in it must stay a row, or it would cut its level in two.
fn is_meant_as_row(line: &str) -> bool {
    let text = line.trim();
    is_xsb_row(line)
        || text.len() > 2
            && text.starts_with('#')
            && text.ends_with('#')
            && text.matches(char::is_alphabetic).count() < 3
}

/// `Title: ...` and the like.
fn keyed<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.trim_start_matches([';', ' ']).split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// Takes the lines up to the next level. Notes belong to the level above; but a last line that
/// stands alone is the heading of the one below.
fn notes(
    feed: &mut Feed,
    heading: &mut Option<String>,
    is_first: bool,
) -> Vec<(&'static str, String)> {
    let (mut found, mut after_blank, mut in_comment) = (Vec::new(), is_first, false);
    let mut is_open = false;
    *heading = None;
    while let Some(Line { text, .. }) =
        feed.take_line_if(|text| in_comment || !is_meant_as_row(text))
    {
        let words = text.trim_start_matches([';', ' ', '\t']).trim_end();
        let is_remark = text.trim_start().starts_with(';');
        if words.to_ascii_lowercase().replace('_', "-").starts_with("comment-end") {
            in_comment = false;
        } else if in_comment && !words.is_empty() {
            found.push(("note", words.to_string()));
        } else if keyed(words, "comment") == Some("") {
            // Without its end in sight, it would swallow the levels that follow.
            let is_end = |line: &Line| {
                line.text.to_ascii_lowercase().replace('_', "-").contains("comment-end")
            };
            in_comment =
                (0..LONGEST_PREAMBLE).map_while(|at| feed.peek(at).map(is_end)).any(|it| it);
        } else if let Some(title) = keyed(words, "title")
            .filter(|_| after_blank && feed.peek(0).is_some_and(|it| is_meant_as_row(&it.text)))
        {
            *heading = Some(title.to_string());
        } else if let Some((name, value)) =
            [("title", "title"), ("author", "author"), ("comment", "note")]
                .into_iter()
                .find_map(|(key, name)| Some((name, keyed(words, key)?)))
        {
            found.push((name, value.to_string()));
        } else if !words.is_empty() && !words.starts_with("::") {
            let continues =
                heading.take().filter(|_| is_open && !after_blank && !(is_first && is_remark));
            // A heading such as `; 44` may have a name on the next line.
            is_open = is_remark;
            *heading = continues
                .map(|start| format!("{start} {words}"))
                .or((after_blank || is_remark).then(|| words.to_string()));
        }
        after_blank = words.is_empty();
    }
    found
}

fn next_level(
    feed: &mut Feed,
    heading: &mut Option<Option<String>>,
) -> Option<Result<Arc<Source>, Diagnostic>> {
    let is_first = heading.is_none();
    let heading = heading.get_or_insert(None);
    if is_first {
        notes(feed, heading, true);
    }
    let source = Stretch::new(feed.take_line()?).extended(feed, is_meant_as_row).into_source(feed);
    let above = heading.take();
    let below = notes(feed, heading, false);
    Some(source.and_then(|source| {
        let mut out = Writer::puzzle("sokoban");
        for name in ["title", "author", "note"] {
            let parts = joined(below.iter().filter(|it| it.0 == name).map(|it| &it.1), " ");
            let text = Some(parts)
                .filter(|it| !it.is_empty())
                .or(above.clone().filter(|_| name == "title"));
            text.inspect(|text| out.quoted(name, text));
        }
        out.grid("board", &level(source.whole())?, |&sign| sign);
        Ok(source.translated(out.finish()))
    }))
}

/// `3#` is `###`, and `2(#-)` is `#-#-`.
fn expanded(line: Text) -> Result<String, Diagnostic> {
    let (mut text, mut groups, mut count) = (String::new(), Vec::new(), None::<usize>);
    for sign in line.characters() {
        let letter = sign.as_str().chars().next().unwrap_or(' ');
        if let Some(digit) = letter.to_digit(10) {
            count = Some((count.unwrap_or(0) * 10 + digit as usize).min(LONGEST_SIDE + 1));
            continue;
        }
        let times = count.take().unwrap_or(1);
        match letter {
            '(' => groups.push((text.len(), times)),
            ')' => {
                let (start, times) =
                    groups.pop().ok_or_else(|| sign.diagnostic("this `)` closes nothing"))?;
                let group = text.split_off(start);
                text += &group.repeat(times);
            }
            '\t' => {
                return Err(sign
                    .diagnostic("a tab could stand for any number of cells")
                    .help("use spaces"));
            }
            _ => {
                let known = "#@+$*.| -_pPbB"
                    .find(letter)
                    .ok_or_else(|| sign.expected("one of `#@+$*.` or a space"))?;
                text.extend(repeat_n(char::from(b"#@+$*.|___@+$*"[known]), times));
            }
        }
        if text.len() > LONGEST_SIDE * LONGEST_SIDE {
            return Err(line.diagnostic("this level is too large"));
        }
    }
    match groups.is_empty() && count.is_none() {
        true => Ok(text),
        false => Err(line.diagnostic("this row ends in the middle of a run")),
    }
}

/// The floor outside the walls becomes wall too.
fn level(text: Text) -> Result<Grid<char>, Diagnostic> {
    if text.as_str().split(['\n', '|']).count() > LONGEST_SIDE {
        let diagnostic = text.diagnostic("this level has too many rows");
        return Err(diagnostic.help("leave a blank line between two levels"));
    }
    let lines = text.as_str().lines().map(|line| expanded(text.part(line.trim_end())));
    let lines: Vec<String> = lines.collect::<Result<_, _>>()?;
    let rows: Vec<&str> = lines
        .iter()
        .flat_map(|line| line.trim_end_matches('|').split('|'))
        .map(|row| row.trim_end_matches('_'))
        .collect();
    let indent =
        rows.iter().map(|row| row.len() - row.trim_start_matches('_').len()).min().unwrap_or(0);
    let width = rows.iter().map(|row| row.len() - indent).max().unwrap_or(0).min(LONGEST_SIDE);
    let size = Size::new(rows.len(), width);
    let sign = |cell: Cell| {
        rows[cell.row()].as_bytes().get(indent + cell.column()).map_or('_', |&it| it.into())
    };
    let mut grid = Grid::from_fn(size, sign);
    let mut outside: Vec<Cell> =
        size.cells().filter(|&cell| size.beside(cell).count() < 4).collect();
    while let Some(cell) = outside.pop() {
        match grid[cell] {
            '_' => {
                grid[cell] = '#';
                outside.extend(size.beside(cell));
            }
            '#' | '*' => {}
            _ => {
                return Err(text.diagnostic(format!(
                    "the walls of this level are open, so {cell} is outside them"
                )));
            }
        }
    }
    Ok(grid)
}

pub fn write_xsb(written: &mut Written) -> Result<String, Lacking> {
    written.expect_kind(&["sokoban"])?;
    let (cells, about) = (written.cells("board")?, &written.puzzle.about);
    let size = cells.size();
    let is_walled = size.cells().all(|cell| size.beside(cell).count() == 4 || cells[cell] == "#");
    let side = if is_walled { "" } else { "#" };
    let edge = (!is_walled).then(|| "#".repeat(size.columns + 2));
    let rows = cells.rows().map(|row| format!("{side}{}{side}", row.concat().replace('_', " ")));
    let notes = [("Title", &about.title), ("Author", &about.author), ("Comment", &about.note)];
    let notes =
        notes.into_iter().filter_map(|(key, text)| Some(format!("{key}: {}", text.as_ref()?)));
    ["title", "author", "note"].into_iter().for_each(|name| written.take(name));
    Ok(joined(edge.clone().into_iter().chain(rows).chain(edge).chain(notes), "\n") + "\n\n")
}
