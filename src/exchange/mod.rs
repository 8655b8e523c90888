//! Puzzles in and out, in any format.
//!
//! Every format is translated to and from `.pz` text, so no kind needs code for any of them.
//! [`import`] hands that text to the loader, and [`export`] reads what the puzzle writes.

mod code;
mod collection;
mod draft;
mod export;
mod feed;
mod fpuzzles;
mod import;
mod json;
mod line;
mod mines;
mod moves;
mod nonogram;
mod paste;
mod picture;
mod puzzlink;
mod regions;
mod shape;
mod tatham;
#[cfg(test)]
mod tests;
mod written;

use std::fmt;

pub use collection::Collection;
pub use export::{Exported, export, export_solved};
pub use import::{Sources, import_encoded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// The engine's own
    Pz,
    /// Any puzzle, as one JSON object a line
    Json,
    /// Any puzzle without its solution, as the end of a link to the web app
    Link,
    /// A sudoku's 81 characters, or a slider as `1 2 3/4 5 6/7 0 8`
    Line,
    /// A mines layout, in the binary Minesweeper Board Format
    Mbf,
    /// A mines layout and its start, in the Raw Video Format
    Rawvf,
    /// What a mines player sees, as JSMinesweeper saves it
    Mine,
    /// A nonogram, as a `.non` file
    Non,
    /// A pencil puzzle, as an address at puzz.link
    Puzzlink,
    /// A sudoku with its variants, as a link for f-puzzles or SudokuPad
    Fpuzzles,
    /// Sokoban levels, as XSB or a `.sok` collection
    Xsb,
    /// A Rush Hour board, as a line of 36 characters
    RushHour,
    /// A slider, as a game ID of Simon Tatham's Fifteen
    TathamFifteen,
    /// A mines game, as a game ID of Mines
    TathamMines,
    /// A plain, X, jigsaw or killer sudoku, as a game ID of Solo
    TathamSolo,
    /// A calcudoku, as a game ID of Keen
    TathamKeen,
    /// A skyscrapers puzzle, as a game ID of Towers
    TathamTowers,
    /// A futoshiki, as a game ID of Unequal
    TathamUnequal,
    /// A binairo, as a game ID of Unruly
    TathamUnruly,
    /// A nonogram, as a game ID of Pattern
    TathamPattern,
    /// A slitherlink, as a game ID of Loopy
    TathamLoopy,
    /// A masyu, as a game ID of Pearl
    TathamPearl,
    /// A hashi, as a game ID of Bridges
    TathamBridges,
    /// An akari, as a game ID of Light Up
    TathamLightup,
    /// A fillomino, as a game ID of Filling
    TathamFilling,
    /// A shikaku, as a game ID of Rectangles
    TathamRect,
    /// A tents puzzle, as a game ID of Tents
    TathamTents,
    /// A kurodoko, as a game ID of Range
    TathamRange,
    /// A hitori, as a game ID of Singles
    TathamSingles,
}

/// Whether a command's argument is a puzzle itself, or meant as one, and not a file's name.
pub fn is_address(argument: &str) -> bool {
    puzzlink::holds_address(argument)
        || crate::format::link::is_link(argument)
        || ["http://", "https://"].iter().any(|it| argument.starts_with(it))
}

impl Format {
    pub fn is_binary(self) -> bool {
        self == Self::Mbf
    }

    fn holds_one_puzzle(self) -> bool {
        matches!(self, Self::Mbf | Self::Rawvf | Self::Mine | Self::Non)
    }
}

/// Its name after `--to` and `--from`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{self:?}").replace("Tatham", "tatham-").replace("Rush", "rush-");
        f.write_str(&name.to_ascii_lowercase())
    }
}
