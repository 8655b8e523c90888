use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::Direction;

/// A square of a board, named like `B4`: a row letter and a column number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u16,
    column: u16,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        // Saturating keeps a huge coordinate off every board, where wrapping could land on one.
        const fn narrow(n: usize) -> u16 {
            if n > u16::MAX as usize { u16::MAX } else { n as u16 }
        }
        Self { row: narrow(row), column: narrow(column) }
    }

    /// The row, counted from 0.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from 0.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The number of side-to-side steps between two cells.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// The way to another cell of the same row or column.
    pub(crate) fn way_to(self, other: Self) -> Option<Direction> {
        match (other.row.cmp(&self.row), other.column.cmp(&self.column)) {
            (Ordering::Less, Ordering::Equal) => Some(Direction::Up),
            (Ordering::Greater, Ordering::Equal) => Some(Direction::Down),
            (Ordering::Equal, Ordering::Less) => Some(Direction::Left),
            (Ordering::Equal, Ordering::Greater) => Some(Direction::Right),
            _ => None,
        }
    }
}

/// `A` for row 0, then on to `Z`, `AA`, `AB`.
pub fn row_name(row: usize) -> String {
    let mut name = String::new();
    // Writing to a string cannot fail.
    let _ = write_row_name(row, &mut name);
    name
}

fn write_row_name(row: usize, out: &mut impl fmt::Write) -> fmt::Result {
    if row >= 26 {
        write_row_name(row / 26 - 1, out)?;
    }
    out.write_char(char::from(b'A' + (row % 26) as u8))
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_row_name(self.row(), f)?;
        write!(f, "{}", self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_lowercase();
        let (row, column) = numbered(&name)
            .or_else(|| lettered(&name))
            .ok_or_else(|| "a cell is a row letter and a column number, such as B4".to_string())?;
        Ok(Self { row: row - 1, column: column - 1 })
    }
}

/// `r2c4`
fn numbered(name: &str) -> Option<(u16, u16)> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    Some((ordinal(row)?, ordinal(column)?))
}

/// `b4`
fn lettered(name: &str) -> Option<(u16, u16)> {
    let (letters, column) = name.split_at(name.find(|c: char| !c.is_ascii_lowercase())?);
    let row = letters.bytes().try_fold(0u16, |row, letter| {
        row.checked_mul(26)?.checked_add(u16::from(letter - b'a') + 1)
    })?;
    (row > 0).then_some((row, ordinal(column)?))
}

fn ordinal(digits: &str) -> Option<u16> {
    let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|&n| plain && n > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_cell() {
        for name in ["B4", "b4", "r2c4", "R2C4"] {
            assert_eq!(name.parse(), Ok(Cell::new(1, 3)));
        }
        assert_eq!("RC4".parse(), Ok(Cell::new(470, 3)));
    }

    #[test]
    fn names_read_back() {
        assert_eq!(Cell::new(26, 0).to_string(), "AA1");
        for row in 0..1000 {
            let cell = Cell::new(row, 999 - row);
            assert_eq!(cell.to_string().parse(), Ok(cell));
        }
    }

    #[test]
    fn other_words_are_refused() {
        for name in ["", "B", "4", "4B", "A0", "r0c1", "B+4", "É1", "ZZZZZZ1", "A99999999999"] {
            assert!(name.parse::<Cell>().is_err(), "{name}");
        }
    }
}
