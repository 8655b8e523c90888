//! What puzz.link's addresses and Tatham's IDs share: a string of characters that spells a word for
//! each of a number of places, with one letter for a whole run of empty ones.
//!
//! The words are those of a `.pz` block, so a code serves every genre that has such clues.

use std::iter::repeat_n;

use super::written::Lacking;
use crate::format::{Diagnostic, Text};

pub const EMPTY: &str = "_";

pub trait Code {
    /// Exactly `count` words.
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic>;

    fn write(&self, words: &[String]) -> Result<String, Lacking>;
}

pub fn no_room_for(word: &str) -> Lacking {
    Lacking::room(if word == EMPTY {
        "a missing clue".into()
    } else {
        format!("the clue `{word}`")
    })
}

/// `0` to `9` and then `a` to `z`.
pub fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).unwrap_or('z')
}

/// Reads a text one character at a time.
pub struct Cursor<'a> {
    last: Text<'a>,
    rest: Text<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { last: text, rest: text }
    }

    pub fn rest(&self) -> Text<'a> {
        self.rest
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.as_str().chars().next()
    }

    pub fn take(&mut self) -> Result<char, Diagnostic> {
        let Some(character) = self.peek() else {
            let diagnostic = self.last.diagnostic("this ends before the board is full");
            return Err(diagnostic.help("it may have been cut off when it was copied"));
        };
        let (last, rest) = self.rest.as_str().split_at(character.len_utf8());
        (self.last, self.rest) = (self.rest.part(last), self.rest.part(rest));
        Ok(character)
    }

    pub fn take_if(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.take().is_ok()
    }

    /// A number of exactly this many digits.
    pub fn number(&mut self, digits: usize, radix: u32) -> Result<usize, Diagnostic> {
        (0..digits).try_fold(0, |number, _| match self.take()?.to_digit(radix) {
            Some(digit) => Ok(number * radix as usize + digit as usize),
            None => Err(self.unexpected()),
        })
    }

    /// A fault that points at the character taken last.
    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.last.diagnostic(message)
    }

    pub fn unexpected(&self) -> Diagnostic {
        self.diagnostic(format!("`{}` means nothing here", self.last))
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.rest.diagnostic("this goes on after the board is full")),
        }
    }
}

/// How one word that is not empty is spelled.
pub enum Spelling {
    /// Each character, with its word.
    Listed(&'static str, &'static [&'static str]),
    Computed {
        read: fn(&mut Cursor<'_>) -> Result<String, Diagnostic>,
        write: fn(&str) -> Option<String>,
    },
}

impl Spelling {
    fn read_one(&self, cursor: &mut Cursor<'_>) -> Result<String, Diagnostic> {
        match *self {
            Self::Computed { read, .. } => read(cursor),
            Self::Listed(characters, words) => {
                let at = characters.find(cursor.take()?).ok_or_else(|| cursor.unexpected())?;
                Ok(words[at].into())
            }
        }
    }

    fn write_one(&self, word: &str) -> Result<String, Lacking> {
        let spelled = match *self {
            Self::Computed { write, .. } => write(word),
            Self::Listed(characters, words) => {
                words.iter().position(|&it| it == word).map(|at| characters[at..=at].into())
            }
        };
        spelled.ok_or_else(|| no_room_for(word))
    }
}

/// By itself, a spelling gives every place a character or more of its own.
impl Code for Spelling {
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic> {
        (0..count).map(|_| self.read_one(cursor)).collect()
    }

    fn write(&self, words: &[String]) -> Result<String, Lacking> {
        words.iter().map(|word| self.write_one(word)).collect()
    }
}

/// The letter `first_gap` stands for one empty place, the next letter for two, and so on up to `z`.
pub struct Sparse {
    pub first_gap: char,
    pub spelling: Spelling,
}

impl Sparse {
    /// How many empty places the next character stands for, if it is taken as a gap.
    pub fn gap(cursor: &mut Cursor<'_>, first_gap: char) -> Option<usize> {
        let letter = cursor.peek().filter(|it| (first_gap..='z').contains(it))?;
        cursor.take_if(letter).then(|| letter as usize - first_gap as usize + 1)
    }

    pub fn write_gap(length: usize, first_gap: char) -> String {
        let longest = 'z' as usize - first_gap as usize + 1;
        let last =
            (length % longest).checked_sub(1).map(|it| char::from(first_gap as u8 + it as u8));
        repeat_n('z', length / longest).chain(last).collect()
    }
}

impl Code for Sparse {
    fn read(&self, cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<String>, Diagnostic> {
        let mut words = Vec::new();
        while words.len() < count {
            match Self::gap(cursor, self.first_gap) {
                Some(gap) if words.len() + gap > count => {
                    return Err(cursor.diagnostic("this gap goes past the end of the board"));
                }
                Some(gap) => words.extend(repeat_n(EMPTY.into(), gap)),
                None => words.push(self.spelling.read_one(cursor)?),
            }
        }
        Ok(words)
    }

    fn write(&self, words: &[String]) -> Result<String, Lacking> {
        let runs = words.chunk_by(|a, b| a == EMPTY && b == EMPTY);
        runs.map(|run| match run[0].as_str() {
            EMPTY => Ok(Self::write_gap(run.len(), self.first_gap)),
            word => self.spelling.write_one(word),
        })
        .collect()
    }
}
