//! What all game IDs share: a size, some letters for options, a colon and a description.

use std::ops::RangeInclusive;

use crate::exchange::draft::{cut, split, stated_size};
use crate::exchange::line;
use crate::format::{Diagnostic, Text, counted};
use crate::grid::Size;

pub struct Id<'a> {
    pub parameters: Text<'a>,
    width: Text<'a>,
    height: Option<Text<'a>>,
    /// What follows the size, such as `jk` or `n10`.
    pub options: &'a str,
    pub description: Text<'a>,
    /// Whether the user has said which game this is.
    pub is_named: bool,
}

pub fn is_id(line: &str) -> bool {
    // A spreadsheet quotes an ID that has commas. A quoted label or time is none.
    let is_quoted_id = |rest: &&str| {
        rest.split('"').next().is_some_and(|it| it.contains(':') && !it.ends_with(':'))
            && !line::holds_sudoku(rest)
    };
    let line = line.strip_prefix('"').filter(is_quoted_id).unwrap_or(line);
    let Some((parameters, rest)) = line.split_once([':', '#']) else { return false };
    // A row of a grid may have a label such as `1:`, or `#` for its empty cells.
    let is_row = rest.trim_end().contains([' ', '\t'])
        && !rest.contains(char::is_alphabetic)
        && !rest.contains(',')
        || !line.contains(':') && (rest.contains('#') || line::holds_sudoku(line));
    let is_numbered_sudoku = rest.len() == 81
        && !rest.contains(|c: char| "_/".contains(c) || c.is_alphabetic() && !"xX".contains(c))
        && line::holds_sudoku(rest);
    let has_parameters = parameters.starts_with(|c: char| c.is_ascii_digit())
        && parameters.len() < 32
        && parameters
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'.' && parameters.contains('e'));
    has_parameters && !is_numbered_sudoku && !is_row || in_link(line).is_some()
}

/// The game and the ID in a link such as `https://example.org/js/solo.html#2x2%3Ap`.
pub fn in_link(line: &str) -> Option<(&str, String)> {
    let (address, escaped) = line.strip_prefix("http")?.split_once(".html#")?;
    let escapes = [("%3A", ":"), ("%2C", ","), ("%2F", "/"), ("%23", "#")];
    let id = escapes.into_iter().fold(escaped.to_string(), |id, (escape, sign)| {
        id.replace(escape, sign).replace(&escape.to_ascii_lowercase(), sign)
    });
    id.starts_with(|c: char| c.is_ascii_digit()).then_some((address.rsplit('/').next()?, id))
}

/// The digits that `text` starts with, and the rest.
pub fn digits(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let all = text.as_str();
    let (digits, rest) = all.split_at(all.bytes().take_while(u8::is_ascii_digit).count());
    (text.part(digits), text.part(rest))
}

/// A number within `range`.
pub fn number(text: Text<'_>, range: RangeInclusive<usize>) -> Result<usize, Diagnostic> {
    let number = text.number().ok().filter(|number| range.contains(number));
    number
        .ok_or_else(|| text.expected(format!("a number from {} to {}", range.start(), range.end())))
}

/// Exactly `count` of these things, with a separator between them.
pub fn parts<'a>(
    text: Text<'a>,
    separator: char,
    count: usize,
    noun: &str,
) -> Result<Vec<Text<'a>>, Diagnostic> {
    match split(text, separator).count() {
        found if found == count => Ok(split(text, separator).collect()),
        found => Err(text.diagnostic(format!("expected {}, found {found}", counted(count, noun)))),
    }
}

impl<'a> Id<'a> {
    pub fn read(line: Text<'a>, is_named: bool) -> Result<Self, Diagnostic> {
        let (parameters, description) = cut(line, ':');
        let Some(description) = description else {
            return Err(match line.as_str().contains('#') {
                true => line
                    .diagnostic("this is a random seed, which only his own program can expand")
                    .help("use the ID that has a colon: it is under Game, Specific"),
                false => line.expected("a game ID such as `2x2:1,2,0,3`"),
            });
        };
        let (width, rest) = digits(parameters);
        let height = rest.as_str().strip_prefix('x').map(|after| digits(rest.part(after)));
        let (height, options) = match height {
            Some((height, options)) if !height.as_str().is_empty() => (Some(height), options),
            _ => (None, rest),
        };
        Ok(Self { parameters, width, height, options: options.as_str(), description, is_named })
    }

    pub fn has_height(&self) -> bool {
        self.height.is_some()
    }

    /// The digits after this letter among the options.
    pub fn option(&self, letter: char) -> Option<Text<'a>> {
        self.options.split_once(letter).map(|(_, after)| digits(self.parameters.part(after)).0)
    }

    /// Whether the description has only digits and these characters.
    pub fn has_only(&self, characters: &str) -> bool {
        self.description.as_str().chars().all(|c| c.is_ascii_digit() || characters.contains(c))
    }

    /// The size. Options other than these letters and digits are refused, since a newer version of
    /// the game may have added one that changes the rules.
    pub fn size(&self, longest_side: usize, options: &str) -> Result<Size, Diagnostic> {
        let mut letters = self.parameters.part(self.options).characters();
        let is_known = |c: char| c.is_ascii_digit() || options.contains(c);
        if let Some(unknown) = letters.find(|letter| !letter.as_str().starts_with(is_known)) {
            return Err(unknown.diagnostic(format!("unknown option `{unknown}`")));
        }
        stated_size(self.width, self.height.unwrap_or(self.width), longest_side)
    }

    /// Like [`Self::size`], for a game that is always square.
    pub fn side(&self, longest_side: usize, options: &str) -> Result<usize, Diagnostic> {
        match self.height {
            Some(_) => Err(self.parameters.expected("a single number for the size")),
            None => Ok(self.size(longest_side, options)?.rows),
        }
    }
}
