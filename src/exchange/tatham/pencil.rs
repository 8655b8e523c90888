//! His loop, shading and room games. The description of each is a grid of clues in some code.

use std::iter::repeat_n;

use super::Game;
use super::id::{Id, number, parts};
use super::runs::{letter, read_numbers, write_numbers};
use crate::exchange::Format;
use crate::exchange::code::{Code, Cursor, EMPTY, Sparse, Spelling, no_room_for};
use crate::exchange::draft::{Entry, Translation, cut, joined};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Text, Writer};
use crate::grid::{Grid, Size};

/// The genres themselves may take less.
const LONGEST_SIDE: usize = 200;

macro_rules! game {
    ($format:ident, $clues:expr) => {
        Game {
            format: Format::$format,
            resembles: |id| $clues.has_mark(id),
            read: |id| $clues.read(id).map(Translation::from),
            write: |written| $clues.write(written),
        }
    };
}

pub const GAMES: [Game; 9] = [
    game!(TathamLoopy, LOOPY),
    game!(TathamBridges, BRIDGES),
    game!(TathamPearl, PEARL),
    game!(TathamLightup, LIGHT_UP),
    game!(TathamRect, RECTANGLES),
    game!(TathamRange, RANGE),
    game!(TathamSingles, SINGLES),
    Game {
        format: Format::TathamFilling,
        resembles: |_| false,
        read: read_filling,
        write: write_filling,
    },
    Game {
        format: Format::TathamTents,
        resembles: resembles_tents,
        read: read_tents,
        write: write_tents,
    },
];

/// A game whose description is one block of a genre.
struct Clues {
    genre: &'static str,
    block: &'static str,
    code: &'static dyn Code,
    /// The letters of the options that only steer his generator.
    options: &'static str,
    /// The option that every ID has, with the one value that gives the usual rules, and what any
    /// other would mean.
    mark: Option<(char, &'static str, &'static str)>,
    shortest_side: usize,
}

const fn clues(
    genre: &'static str,
    block: &'static str,
    code: &'static dyn Code,
    options: &'static str,
) -> Clues {
    Clues { genre, block, code, options, mark: None, shortest_side: 2 }
}

const fn sparse(characters: &'static str, words: &'static [&'static str]) -> Sparse {
    Sparse { first_gap: 'a', spelling: Spelling::Listed(characters, words) }
}

const DIGITS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

const LOOPY: Clues = Clues {
    mark: Some(('t', "0", "a grid that is not of squares")),
    shortest_side: 3,
    ..clues("slitherlink", "number", &sparse("01234", &["0", "1", "2", "3", "4"]), "tdenh")
};
const BRIDGES: Clues = Clues {
    mark: Some(('m', "2", "another limit than two bridges side by side")),
    shortest_side: 3,
    ..clues("hashi", "island", &sparse("12345678", &DIGITS), "iemd")
};
const PEARL: Clues =
    Clues { shortest_side: 5, ..clues("masyu", "pearl", &sparse("WB", &["o", "*"]), "detn") };
const LIGHT_UP: Clues =
    clues("akari", "wall", &sparse("01234BB", &["0", "1", "2", "3", "4", "#", "?"]), "bsdr");
const RECTANGLES: Clues = clues("shikaku", "number", &Numbers, "e.a");
const RANGE: Clues = clues("kurodoko", "number", &Numbers, "");
const FILLING: Clues = clues("fillomino", "board", &FILLING_CODE, "");
/// Older versions wrote `0` for each empty cell.
const FILLING_CODE: Sparse =
    sparse("1234567890", &["1", "2", "3", "4", "5", "6", "7", "8", "9", EMPTY]);
const SINGLES: Clues = clues("hitori", "number", &SINGLES_CODE, "dek");
const SINGLES_DIGITS: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SINGLES_CODE: Spelling = Spelling::Computed {
    read: |cursor| {
        let at = SINGLES_DIGITS.find(cursor.take()?).ok_or_else(|| cursor.unexpected())?;
        Ok((at + 1).to_string())
    },
    write: |word| {
        Some(SINGLES_DIGITS.chars().nth(word.parse::<usize>().ok()?.checked_sub(1)?)?.into())
    },
};
const TENTS: Clues = Clues { shortest_side: 4, ..clues("tents", "tree", &Trees, "det") };

impl Clues {
    fn has_mark(&self, id: &Id) -> bool {
        let value = self.mark.and_then(|(letter, ..)| id.option(letter));
        value.is_some_and(|it| !it.as_str().is_empty()) && !id.description.as_str().contains(',')
    }

    fn read(&self, id: &Id) -> Result<Writer, Diagnostic> {
        self.read_part(id, id.description).map(|(out, _)| out)
    }

    fn read_part(&self, id: &Id, description: Text<'_>) -> Result<(Writer, Size), Diagnostic> {
        if let Some((letter, usual, other)) = self.mark {
            match id.option(letter) {
                Some(value) if value.as_str() != usual => {
                    return Err(value.diagnostic(format!("cannot read a variant with {other}")));
                }
                None if !id.is_named => {
                    return Err(id.parameters.expected(format!("`{letter}{usual}`")));
                }
                _ => {}
            }
        }
        if self.genre == BRIDGES.genre && id.options.contains('L') {
            return Err(id.parameters.diagnostic("cannot read a variant that forbids loops"));
        }
        let (size, mut cursor) = (id.size(LONGEST_SIDE, self.options)?, Cursor::new(description));
        let words = Grid::new(size, self.code.read(&mut cursor, size.area())?);
        cursor.finish()?;
        if !id.is_named && !self.is_plausible(&words) {
            return Err(description.diagnostic(format!("these are no clues of a {}", self.genre)));
        }
        let mut out = Writer::puzzle(self.genre);
        out.setting("size", size);
        out.grid(self.block, &words, String::clone);
        Ok((out, size))
    }

    /// Several games spell their numbers alike, and only the numbers themselves tell them apart.
    fn is_plausible(&self, words: &Grid<String>) -> bool {
        let size = words.size();
        let numbers = || words.values().iter().filter_map(|word| word.parse::<usize>().ok());
        let fills_board = numbers().sum::<usize>() == size.area();
        let places = || words.values().iter().map(|word| word == EMPTY);
        match self.genre {
            "shikaku" => fills_board,
            // Range always places its clues symmetrically.
            "kurodoko" if fills_board && !places().eq(places().rev()) => false,
            "kurodoko" => numbers().all(|it| (2..size.rows + size.columns).contains(&it)),
            "hitori" => numbers().all(|it| it <= size.rows.max(size.columns)),
            "akari" | "fillomino" => places().any(|is_empty| is_empty),
            _ => true,
        }
    }

    fn write(&self, written: &mut Written) -> Result<String, Lacking> {
        written.expect_kind(&[self.genre])?;
        let size = written.expect_sides(self.shortest_side..=LONGEST_SIDE)?;
        let mark = self.mark.map(|(letter, usual, _)| format!("{letter}{usual}"));
        let description = self.code.write(written.cells(self.block)?.values())?;
        Ok(format!("{}x{}{}:{description}", size.columns, size.rows, mark.unwrap_or_default()))
    }
}

/// Numbers in decimal, as Solo has them.
struct Numbers;

impl Code for Numbers {
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic> {
        let rest = cursor.rest();
        *cursor = Cursor::new(rest.slice(0..0));
        let numbers = read_numbers(rest, Size::new(1, count), count)?;
        Ok(numbers.values().iter().map(|&number| Entry(number).to_string()).collect())
    }

    fn write(&self, words: &[String]) -> Result<String, Lacking> {
        let number = |word: &String| match word.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) if word == EMPTY => Ok(None),
            Err(_) => Err(no_room_for(word)),
        };
        let numbers = words.iter().map(number).collect::<Result<_, _>>()?;
        Ok(write_numbers(&Grid::new(Size::new(1, words.len()), numbers)))
    }
}

/// His regions have nine cells at most.
fn read_filling(id: &Id) -> Result<Translation, Diagnostic> {
    let mut out = FILLING.read(id)?;
    out.setting("values", "1..9");
    Ok(out.into())
}

fn write_filling(written: &mut Written) -> Result<String, Lacking> {
    let id = FILLING.write(written)?;
    match written.section.value("values", Text::range::<i64>)? {
        Some(values) if values == (1..=9) => written.take("values"),
        None if written.size().area() <= 9 => {}
        _ => {
            return Err(Lacking::room(
                "a fillomino without `values 1..9`, as his regions end at 9",
            ));
        }
    }
    Ok(id)
}

/// A letter is so many empty cells (`_` none, `a` one) and then a tree; `z` is 25 and no tree. One
/// more tree, just past the last cell, ends the list.
struct Trees;

impl Code for Trees {
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic> {
        let mut words = Vec::new();
        while words.len() <= count {
            let (gap, has_tree) = match cursor.take()? {
                '_' => (0, true),
                'z' => (25, false),
                gap @ 'a'..='y' => (gap as usize - 'a' as usize + 1, true),
                _ => return Err(cursor.unexpected()),
            };
            words.extend(repeat_n(EMPTY, gap).chain(has_tree.then_some("T")).map(String::from));
        }
        match words.pop() {
            Some(last) if last != EMPTY && words.len() == count => Ok(words),
            _ => Err(cursor.diagnostic("this gap goes past the end of the board")),
        }
    }

    fn write(&self, words: &[String]) -> Result<String, Lacking> {
        let spell = |gap: &[String]| {
            let unwalled = gap.len().saturating_sub(1) / 25;
            let last = (gap.len() - 25 * unwalled).checked_sub(1).map_or('_', letter);
            repeat_n('z', unwalled).chain([last])
        };
        Ok(words.split(|word| word != EMPTY).flat_map(spell).collect())
    }
}

fn resembles_tents(id: &Id) -> bool {
    let (trees, counts) = cut(id.description, ',');
    let is_count = |c: char| c.is_ascii_digit() || c == ',';
    id.has_height()
        && trees.as_str().chars().all(|c| c.is_ascii_lowercase() || c == '_')
        && counts.is_some_and(|it| it.as_str().contains(',') && it.as_str().chars().all(is_count))
}

/// After the trees come the counts of the columns, and then of the rows.
fn read_tents(id: &Id) -> Result<Translation, Diagnostic> {
    let (trees, counts) = cut(id.description, ',');
    let (mut out, size) = TENTS.read_part(id, trees)?;
    let counts = parts(counts.unwrap_or(trees), ',', size.columns + size.rows, "count")?;
    let counts = counts.into_iter().map(|count| number(count, 0..=LONGEST_SIDE));
    let counts = counts.collect::<Result<Vec<_>, _>>()?;
    out.lines("top", [joined(&counts[..size.columns], " ")]);
    out.lines("left", [joined(&counts[size.columns..], " ")]);
    Ok(out.into())
}

fn write_tents(written: &mut Written) -> Result<String, Lacking> {
    let (id, size) = (TENTS.write(written)?, written.size());
    let counts = [written.side("top", size.columns)?, written.side("left", size.rows)?].concat();
    match counts.iter().find(|count| count.parse::<usize>().is_err()) {
        Some(count) => Err(no_room_for(count)),
        None => Ok(format!("{id},{}", counts.join(","))),
    }
}
