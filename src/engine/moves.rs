//! A move is data, whatever the kind.

use std::fmt::{self, Write};

use crate::grid::{Cell, Direction, Edge};

/// It displays as it is typed in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `u`: the empty square, or the piece that is steered, goes this way.
    Slide(Direction),
    /// `B2-B4`: what stands on the first cell goes to the second.
    Shift(Cell, Cell),
    /// `B4` switches the cells around it.
    Press(Cell),
    /// `B4`
    Open(Cell),
    /// `f:B4` places or lifts a flag.
    Flag(Cell),
    /// `c:B4` opens the rest around a number.
    Chord(Cell),
    /// `B2=7`
    Write(Cell, i32),
    /// `B2=_`
    Erase(Cell),
    /// `p:B2=7` adds or removes a pencil mark in the centre of a cell.
    Pencil(Cell, i32),
    /// `c:B2=7` does the same in a corner.
    Corner(Cell, i32),
    /// `candidates` pencils every value into the centre of every cell.
    Candidates,
    /// `B2-B3` or `B2.top` draws a line, `B2-B3=2` a double one, and `B2-B3=0` a cross for none.
    Draw(Edge, u8),
    /// `B2-B3=_` rubs out a line or a cross.
    Clear(Edge),
}

impl Move {
    /// Notes to oneself are not counted as moves.
    pub fn counts(self) -> bool {
        !self.is_pencil() && !matches!(self, Self::Flag(_) | Self::Draw(_, 0))
    }

    pub fn is_pencil(self) -> bool {
        matches!(self, Self::Pencil(..) | Self::Corner(..) | Self::Candidates)
    }

    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Slide(_) | Self::Draw(..) | Self::Clear(_) | Self::Candidates => None,
            Self::Open(cell) | Self::Flag(cell) | Self::Chord(cell) | Self::Erase(cell) => {
                Some(cell)
            }
            Self::Write(cell, _) | Self::Pencil(cell, _) | Self::Corner(cell, _) => Some(cell),
            Self::Shift(_, cell) | Self::Press(cell) => Some(cell),
        }
    }

    pub fn edge(self) -> Option<Edge> {
        if let Self::Draw(edge, _) | Self::Clear(edge) = self { Some(edge) } else { None }
    }

    pub fn direction(self) -> Option<Direction> {
        if let Self::Slide(direction) = self { Some(direction) } else { None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(direction) => f.write_char(direction.letter()),
            Self::Shift(from, to) => write!(f, "{from}-{to}"),
            Self::Open(cell) | Self::Press(cell) => write!(f, "{cell}"),
            Self::Flag(cell) => write!(f, "f:{cell}"),
            Self::Chord(cell) => write!(f, "c:{cell}"),
            Self::Write(cell, value) => write!(f, "{cell}={value}"),
            Self::Erase(cell) => write!(f, "{cell}=_"),
            Self::Pencil(cell, value) => write!(f, "p:{cell}={value}"),
            Self::Corner(cell, value) => write!(f, "c:{cell}={value}"),
            Self::Candidates => f.write_str("candidates"),
            Self::Draw(edge, 1) => write!(f, "{edge}"),
            Self::Draw(edge, lines) => write!(f, "{edge}={lines}"),
            Self::Clear(edge) => write!(f, "{edge}=_"),
        }
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How slides are spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Notation {
    /// `lld`: where the empty square goes
    #[default]
    Gap,
    /// `R2U`: where the tiles go, with counts
    Tiles,
}

impl Notation {
    /// The slides run together as one word.
    pub fn spell(self, slides: impl IntoIterator<Item = Direction>) -> String {
        let mut slides = slides.into_iter().peekable();
        if self == Self::Gap {
            return slides.map(Direction::letter).collect();
        }
        let mut word = String::new();
        while let Some(direction) = slides.next() {
            word.push(direction.opposite().letter().to_ascii_uppercase());
            let run = 1 + std::iter::from_fn(|| slides.next_if_eq(&direction)).count();
            if run > 1 {
                word.push_str(&run.to_string());
            }
        }
        word
    }

    /// The runs of equal slides in a word, or nothing if it is not in this notation.
    pub fn runs(self, word: &str) -> Option<Vec<(Direction, u8)>> {
        if self == Self::Gap {
            return word.chars().map(|letter| Some((Direction::from_letter(letter)?, 1))).collect();
        }
        let (mut runs, mut rest) = (Vec::new(), word);
        while let Some(letter) = rest.chars().next() {
            let direction = Direction::from_letter(letter.to_ascii_lowercase())
                .filter(|_| letter.is_ascii_uppercase())?;
            let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &rest[1..rest.len() - after.len()];
            let count =
                if digits.is_empty() { 1 } else { digits.parse().ok().filter(|&n| n > 0)? };
            runs.push((direction.opposite(), count));
            rest = after;
        }
        Some(runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Direction::{Down, Left};

    #[test]
    fn tile_notation_names_the_opposite_direction() {
        assert_eq!(Notation::Tiles.spell([Left, Left, Down]), "R2U");
        assert_eq!(Notation::Tiles.runs("R2U"), Some(vec![(Left, 2), (Down, 1)]));
        assert_eq!(Notation::Gap.spell([Left, Left, Down]), "lld");
    }

    #[test]
    fn each_notation_refuses_the_other() {
        assert_eq!(Notation::Gap.runs("U"), None);
        for word in ["u", "R0", "R999", "2R", "é"] {
            assert_eq!(Notation::Tiles.runs(word), None, "{word}");
        }
    }
}
