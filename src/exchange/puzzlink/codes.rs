//! How pzpr.js spells clues. In most codes a `.` is a clue whose number is not shown.

use std::iter::repeat_n;

use crate::exchange::code::{Code, Cursor, EMPTY, Sparse, Spelling, digit, no_room_for};
use crate::exchange::written::Lacking;
use crate::format::Diagnostic;

type Read = fn(&mut Cursor<'_>) -> Result<String, Diagnostic>;

const fn sparse(first_gap: char, read: Read, write: fn(&str) -> Option<String>) -> Sparse {
    Sparse { first_gap, spelling: Spelling::Computed { read, write } }
}

/// One hexadecimal digit, or two after `-`, or three after `+`.
pub const NUMBERS: Sparse = sparse('g', read_number, write_number);

fn read_number(cursor: &mut Cursor<'_>) -> Result<String, Diagnostic> {
    if cursor.take_if('.') {
        return Ok("?".into());
    }
    let digits = [('-', 2), ('+', 3)].into_iter().find(|&(sign, _)| cursor.take_if(sign));
    Ok(cursor.number(digits.map_or(1, |(_, digits)| digits), 16)?.to_string())
}

fn write_number(word: &str) -> Option<String> {
    match word.parse::<u16>() {
        Ok(number @ ..16) => Some(format!("{number:x}")),
        Ok(number @ ..256) => Some(format!("-{number:x}")),
        Ok(number @ ..4096) => Some(format!("+{number:x}")),
        _ => (word == "?").then(|| ".".into()),
    }
}

/// Numbers that must be shown, since the engine has no meaning for a hidden one.
pub const ENDS: Sparse = sparse('g', read_shown, write_number);

fn read_shown(cursor: &mut Cursor<'_>) -> Result<String, Diagnostic> {
    let word = read_number(cursor)?;
    if word == "?" {
        Err(cursor.diagnostic("a `?` cannot be read in this genre"))
    } else {
        Ok(word)
    }
}

/// A direction, and then a hexadecimal digit. With 5 added to the direction, two digits follow.
pub const ARROWS: Sparse = sparse('a', read_arrow, write_arrow);
const DIRECTIONS: [&str; 5] = ["", "^", "v", "<", ">"];

fn read_arrow(cursor: &mut Cursor<'_>) -> Result<String, Diagnostic> {
    if cursor.take_if('+') {
        return Ok("?".into());
    }
    let code = cursor.number(1, 10)?;
    match DIRECTIONS[code % 5] {
        arrow if cursor.take_if('.') => Ok(format!("?{arrow}")),
        "" => Err(cursor.diagnostic("this clue has a number but no arrow")),
        arrow => Ok(format!("{}{arrow}", cursor.number(1 + code / 5, 16)?)),
    }
}

fn write_arrow(word: &str) -> Option<String> {
    let direction = DIRECTIONS.iter().rposition(|arrow| word.ends_with(arrow))?;
    match word.strip_suffix(DIRECTIONS[direction])? {
        "?" => Some(format!("{direction}.")),
        number => {
            let number: u8 = number.parse().ok().filter(|_| direction > 0)?;
            Some(format!("{}{number:x}", direction + if number < 16 { 0 } else { 5 }))
        }
    }
}

/// One run is its digit, and `9` is four runs of 1. Other clues are two digits in base 36.
pub const TAPA: Sparse = sparse('g', read_tapa, write_tapa);
/// For two, three and four runs: the first code, and the base in which the runs are its digits.
const TAPA_LISTS: [(usize, usize); 3] = [(360, 6), (396, 4), (460, 2)];

fn read_tapa(cursor: &mut Cursor<'_>) -> Result<String, Diagnostic> {
    let code = match cursor.peek() {
        Some('a'..='f') => cursor.number(2, 36)?,
        _ if cursor.take_if('.') => return Ok("?".into()),
        _ if cursor.take_if('9') => return Ok("1111".into()),
        _ => return Ok(cursor.number(1, 9)?.to_string()),
    };
    let mut lists = (2..).zip(TAPA_LISTS);
    let list = lists.find(|&(runs, (first, base))| (first..first + base.pow(runs)).contains(&code));
    let (runs, (first, base)) = list.ok_or_else(|| cursor.unexpected())?;
    let runs = (0..runs).rev().map(|place| digit((code - first) / base.pow(place) % base));
    Ok(runs.map(|run| if run == '0' { '?' } else { run }).collect())
}

fn write_tapa(word: &str) -> Option<String> {
    match word.as_bytes() {
        b"?" => Some(".".into()),
        b"1111" => Some("9".into()),
        [b'0'..=b'8'] => Some(word.into()),
        _ => {
            let &(first, base) = TAPA_LISTS.get(word.len().checked_sub(2)?)?;
            let digits = Some(word).filter(|it| !it.contains('0'))?.replace('?', "0");
            let code = first + usize::from_str_radix(&digits, base as u32).ok()?;
            Some([digit(code / 36), digit(code % 36)].iter().collect())
        }
    }
}

/// A digit in base 36 for every cell, or two after `-`.
pub const HITORI: Spelling = Spelling::Computed {
    read: |cursor| match cursor.peek() {
        Some('.' | '%' | '@') => cursor.take().map(|_| EMPTY.into()),
        _ => {
            let digits = if cursor.take_if('-') { 2 } else { 1 };
            Ok(cursor.number(digits, 36)?.to_string())
        }
    },
    write: |word| match word.parse() {
        Ok(number @ ..36) => Some(digit(number).into()),
        Ok(number @ ..1296) => Some(format!("-{}{}", digit(number / 36), digit(number % 36))),
        _ => (word == EMPTY).then(|| ".".into()),
    },
};

/// Minarism also has numbers between cells, which are no part of a futoshiki.
pub const SIGNS: Sparse = sparse(
    'i',
    |cursor| match cursor.take()? {
        'g' => Ok("<".into()),
        'h' => Ok(">".into()),
        _ => Err(cursor.diagnostic("only signs can be read, and not differences")),
    },
    |word| Some(if word == "<" { "g" } else { "h" }.into()),
);

/// A blocked square of a kakuro: its total down and its total across, or `.` for neither.
pub const SQUARES: Sparse = sparse(
    'k',
    |cursor| match cursor.take_if('.') {
        true => Ok("#".into()),
        false => Ok(square(&read_total(cursor)?, &read_total(cursor)?)),
    },
    |word| match word.split_once('\\') {
        Some((down, across)) => Some(write_total(down)? + &write_total(across)?),
        None => (word == "#").then(|| ".".into()),
    },
);
pub const TOTALS: Spelling = Spelling::Computed { read: read_total, write: write_total };
/// Each total from 0 to 45. Small letters after `j` are gaps.
const TOTAL_DIGITS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn square(down: &str, across: &str) -> String {
    if down.is_empty() && across.is_empty() { "#".into() } else { format!("{down}\\{across}") }
}

fn read_total(cursor: &mut Cursor<'_>) -> Result<String, Diagnostic> {
    match cursor.take()? {
        '0' | '-' => Ok(String::new()),
        code => Ok(TOTAL_DIGITS.find(code).ok_or_else(|| cursor.unexpected())?.to_string()),
    }
}

fn write_total(word: &str) -> Option<String> {
    match word {
        "" => Some("-".into()),
        _ => Some(TOTAL_DIGITS.chars().nth(word.parse().ok().filter(|&it| it > 0)?)?.into()),
    }
}

/// Numbers up to 4, to which 5 is added for each of up to two empty cells after them. The word is
/// the one that `.` stands for.
pub struct Small(pub &'static str);

impl Code for Small {
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic> {
        read_padded(count, || {
            Ok(match Sparse::gap(cursor, 'g') {
                Some(gap) => (None, gap),
                None if cursor.take_if('.') => (Some(self.0.into()), 0),
                None => cursor.number(1, 15).map(|it| (Some((it % 5).to_string()), it / 5))?,
            })
        })
    }

    fn write(&self, words: &[String]) -> Result<String, Lacking> {
        let (mut text, mut steps) = (String::new(), with_gaps(words).peekable());
        while let Some((word, gap)) = steps.next() {
            let number = word.and_then(|word| word.parse::<usize>().ok()).filter(|&it| it <= 4);
            // The last number takes two empty cells with it, even if the board has none left.
            let is_last = steps.peek().is_none();
            let taken = number.map_or(0, |_| if is_last { 2 } else { gap.min(2) });
            match (number, word) {
                (Some(number), _) => text.push(digit(number + 5 * taken)),
                (_, Some("?" | "#")) => text.push('.'),
                (_, Some(word)) => return Err(no_room_for(word)),
                (_, None) => {}
            }
            text += &Sparse::write_gap(gap.saturating_sub(taken), 'g');
        }
        Ok(text)
    }
}

/// Up to `h`, a digit in base 36 is a tree and that many empty cells. From `i` on it is a gap.
pub struct Trees;

impl Code for Trees {
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic> {
        read_padded(count, || match Sparse::gap(cursor, 'i') {
            Some(gap) => Ok((None, gap)),
            None => Ok((Some("T".into()), cursor.number(1, 18)?)),
        })
    }

    fn write(&self, words: &[String]) -> Result<String, Lacking> {
        let spell = |(tree, gap): (Option<&str>, usize)| {
            let taken = tree.map(|_| gap.min(17));
            let rest = Sparse::write_gap(gap - taken.unwrap_or(0), 'i');
            String::from_iter(taken.map(digit)) + &rest
        };
        Ok(with_gaps(words).map(spell).collect())
    }
}

/// For a code whose steps each give a word or none, and then some empty places.
fn read_padded(
    count: usize,
    mut step: impl FnMut() -> Result<(Option<String>, usize), Diagnostic>,
) -> Result<Vec<String>, Diagnostic> {
    let mut words = Vec::new();
    while words.len() < count {
        let (word, gap) = step()?;
        words.extend(word.into_iter().chain(repeat_n(EMPTY.into(), gap)));
    }
    words.truncate(count);
    Ok(words)
}

/// The steps that [`read_padded`] takes.
fn with_gaps(words: &[String]) -> impl Iterator<Item = (Option<&str>, usize)> {
    words.chunk_by(|_, next| next == EMPTY).map(|run| match run[0].as_str() {
        EMPTY => (None, run.len()),
        word => (Some(word), run.len() - 1),
    })
}

/// As many places as fit go into each character, as the digits of a number in a small base.
pub struct Packed {
    /// The word of each digit.
    words: &'static [&'static str],
    places: u32,
}

pub const WALL: &str = "-";
pub const WALLS: Packed = Packed { words: &[EMPTY, WALL], places: 5 };
pub const PEARLS: Packed = Packed { words: &[EMPTY, "o", "*"], places: 3 };
pub const DOTS: Packed = PEARLS;
pub const STONES: Packed = Packed { words: &[EMPTY, "0", "1"], places: 3 };

impl Packed {
    fn weights(&self) -> impl Iterator<Item = usize> {
        (0..self.places).rev().map(|place| self.words.len().pow(place))
    }
}

impl Code for Packed {
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic> {
        let (base, mut words) = (self.words.len(), Vec::new());
        while words.len() < count {
            let code = cursor.number(1, base.pow(self.places) as u32)?;
            words.extend(self.weights().map(|weight| self.words[code / weight % base].into()));
        }
        words.truncate(count);
        Ok(words)
    }

    fn write(&self, words: &[String]) -> Result<String, Lacking> {
        let value = |(word, weight): (&String, usize)| {
            let digit = self.words.iter().position(|it| it == word);
            Ok(digit.ok_or_else(|| no_room_for(word))? * weight)
        };
        let code =
            |chunk: &[String]| chunk.iter().zip(self.weights()).map(value).sum::<Result<_, _>>();
        words.chunks(self.places as usize).map(|chunk| code(chunk).map(digit)).collect()
    }
}
