//! A puzzle's own `.pz` text, for the writers of other formats to take apart.
//!
//! Whatever a writer does not take is reported, so a name that is new to it is never lost unseen.

use std::collections::BTreeMap;
use std::iter::repeat;
use std::ops::RangeInclusive;

use super::code::EMPTY;
use super::draft::Numbers;
use crate::engine::{Move, Puzzle, Square};
use crate::format::{Block, Diagnostic, Packing, Section, listed};
use crate::grid::{Cell, Grid, Size};

/// Without these a puzzle is still the same puzzle.
const INCIDENTAL: [&str; 12] = [
    "title",
    "author",
    "note",
    "seed",
    "index",
    "difficulty",
    "elapsed",
    "assisted",
    "solution",
    "lines",
    "moves",
    "start",
];

/// Why a puzzle cannot be written in a format.
#[derive(Debug)]
pub enum Lacking {
    /// The format cannot hold this.
    Room(String),
    /// The puzzle's text is not what the writer expects.
    Sense(Diagnostic),
}

impl Lacking {
    pub fn room(what: impl Into<String>) -> Self {
        Self::Room(what.into())
    }
}

impl From<Diagnostic> for Lacking {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Sense(diagnostic)
    }
}

pub struct Written<'a> {
    pub puzzle: &'a Puzzle,
    pub section: Section,
    taken: Vec<String>,
    /// What this format does without, besides the [`INCIDENTAL`] names.
    spared: Vec<&'static str>,
}

/// A division of the board, numbered in the order of the regions' first cells.
pub struct Regions {
    pub map: Grid<usize>,
    pub labels: Vec<String>,
}

/// A clue as it is typed, where a genre writes it as it is drawn.
fn in_ascii(word: &str) -> String {
    let pairs = || "○●↑↓←→".chars().zip("o*^v<>".chars());
    word.chars().map(|c| pairs().find(|&(drawn, _)| drawn == c).map_or(c, |it| it.1)).collect()
}

impl<'a> Written<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, Diagnostic> {
        let section = Section::from_text("the exported puzzle", &puzzle.section()?)?;
        Ok(Self { puzzle, section, taken: vec!["size".into()], spared: Vec::new() })
    }

    pub fn kind(&self) -> &'a str {
        self.puzzle.board().kind()
    }

    pub fn size(&self) -> Size {
        self.puzzle.board().size()
    }

    /// Refuses any puzzle but one of these built-in kinds.
    pub fn expect_kind(&self, kinds: &[&str]) -> Result<(), Lacking> {
        match kinds.contains(&self.kind()) && self.puzzle.board().definitions().is_none() {
            true => Ok(()),
            false => Err(self.wrong_kind(kinds)),
        }
    }

    pub fn wrong_kind(&self, held: &[&str]) -> Lacking {
        let (kind, held) = (self.kind(), listed(held.iter().map(|it| format!("`{it}`")), "or"));
        Lacking::room(match self.puzzle.board().definitions() {
            Some(_) => format!("the file's own genre `{kind}`; it is for the built-in {held}"),
            None => format!("`{kind}`; it is for {held}"),
        })
    }

    pub fn expect_sides(&self, sides: RangeInclusive<usize>) -> Result<Size, Lacking> {
        let (size, (low, high)) = (self.size(), sides.clone().into_inner());
        if sides.contains(&size.rows) && sides.contains(&size.columns) {
            return Ok(size);
        }
        Err(Lacking::room(format!("a {size} board; its sides are from {low} to {high}")))
    }

    /// Says that the format holds this setting or block.
    pub fn take(&mut self, name: &'static str) {
        self.taken.push(name.into());
    }

    /// Says that the format holds every setting and block, except these.
    pub fn take_all_but(&mut self, names: &[&str]) {
        let all = self.section.names().map(|name| name.as_str());
        self.taken.extend(all.filter(|name| !names.contains(name)).map(String::from));
    }

    /// Says that this may be left out with a warning.
    pub fn spare(&mut self, name: &'static str) {
        self.spared.push(name);
    }

    pub fn block(&mut self, name: &'static str) -> Result<Option<Block<'_>>, Diagnostic> {
        self.take(name);
        self.section.block(name)
    }

    /// The names that were not taken. It is an error if the puzzle depends on one.
    pub fn left_out(&self) -> Result<Vec<String>, Lacking> {
        let names = self.section.names().map(|name| name.as_str());
        let left_out = names.filter(|name| !self.taken.iter().any(|it| it == name));
        left_out
            .map(|name| match INCIDENTAL.contains(&name) || self.spared.contains(&name) {
                true => Ok(name.to_string()),
                false => Err(Lacking::room(format!("this puzzle's `{name}`"))),
            })
            .collect()
    }

    /// A slider's tiles after its moves, with 0 for the empty square.
    pub fn tiles(&mut self) -> Result<Grid<u32>, Lacking> {
        self.expect_kind(&["slider"])?;
        self.take("board");
        Ok(self.squares(self.puzzle.played()).map(|square| match square {
            Square::Tile { number, .. } => *number,
            _ => 0,
        }))
    }

    /// The givens of a square grid, whose values must run from 1 to its side.
    pub fn latin_givens(&mut self) -> Result<Numbers, Lacking> {
        let size = self.size();
        if size.rows != size.columns {
            return Err(Lacking::room(format!("a {size} board, which is not square")));
        }
        self.givens(1..=size.rows)
    }

    pub fn givens(&mut self, values: RangeInclusive<usize>) -> Result<Numbers, Lacking> {
        self.take("board");
        let stated = self.section.value("values", |text| text.range::<i128>())?;
        if stated.is_some_and(|it| it == (*values.start() as i128..=*values.end() as i128)) {
            self.take("values");
        }
        self.squares(&[]).try_map(|square| match *square {
            Square::Given(value) => Ok(usize::try_from(value).ok()),
            Square::Blocked => Err(Lacking::room("blocked squares")),
            _ => Ok(None),
        })
    }

    pub fn regions(&mut self, name: &'static str) -> Result<Regions, Lacking> {
        let size = self.size();
        let block = self.block(name)?.ok_or_else(|| Lacking::room(format!("no `{name}`")))?;
        let (mut numbers, mut labels) = (BTreeMap::new(), Vec::new());
        let map = block.grid_of(size, Packing::Spaced)?.map(|label| {
            *numbers.entry(label.as_str()).or_insert_with(|| {
                labels.push(label.as_str().to_string());
                labels.len() - 1
            })
        });
        Ok(Regions { map, labels })
    }

    /// A block's word for each cell.
    pub fn cells(&mut self, name: &'static str) -> Result<Grid<String>, Lacking> {
        let size = self.size();
        Ok(match self.block(name)? {
            Some(block) => block.grid_of(size, Packing::Spaced)?.map(|it| in_ascii(it.as_str())),
            None => Grid::filled(size, EMPTY.into()),
        })
    }

    /// The clues along one side of the board.
    pub fn side(&mut self, name: &'static str, length: usize) -> Result<Vec<String>, Lacking> {
        let words = self.block(name)?.into_iter().flat_map(Block::words).map(|it| it.as_str());
        Ok(words.chain(repeat(EMPTY)).take(length).map(String::from).collect())
    }

    /// What a block such as `A1<A2  B1 o C1` has between neighbours.
    pub fn edge_clues(
        &mut self,
        name: &'static str,
    ) -> Result<BTreeMap<(Cell, Cell), String>, Lacking> {
        let is_name = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
        let body = self.block(name)?.map_or("", |block| block.body.as_str());
        let cells = body.split(|c| !is_name(c)).filter_map(|name| name.parse().ok());
        let signs = body.split(is_name).map(str::trim).filter(|sign| !sign.is_empty());
        let cells: Vec<Cell> = cells.collect();
        Ok(cells.chunks_exact(2).map(|pair| (pair[0], pair[1])).zip(signs.map(in_ascii)).collect())
    }

    /// The clues of a block of `label=clue` words.
    pub fn labelled(&mut self, name: &'static str) -> Result<BTreeMap<String, String>, Lacking> {
        let words = self.block(name)?.into_iter().flat_map(Block::words);
        let clues = words.filter_map(|word| word.as_str().split_once('='));
        Ok(clues.map(|(label, clue)| (label.into(), clue.into())).collect())
    }

    /// Each region's clue, from a block of `label=clue` words. All must have one.
    pub fn region_clues(
        &mut self,
        name: &'static str,
        regions: &Regions,
    ) -> Result<Vec<String>, Lacking> {
        let clues = self.labelled(name)?;
        let clue = |label: &String| match clues.get(label.as_str()) {
            Some(clue) if clue != EMPTY => Ok(clue.clone()),
            _ => Err(Lacking::room(format!("a cage without its `{name}`"))),
        };
        regions.labels.iter().map(clue).collect()
    }

    /// Where a mines game has its mines.
    pub fn layout(&mut self) -> Result<Grid<bool>, Lacking> {
        self.expect_kind(&["mines"])?;
        self.take("mines");
        self.spare("board");
        let size = self.size();
        let position = || Lacking::room("a position, whose mines are unknown; `mine` does");
        let cells = self.block("layout")?.ok_or_else(position)?.grid_of(size, Packing::Spaced)?;
        Ok(cells.map(|cell| cell.as_str() == "*"))
    }

    pub fn start(&mut self) -> Result<Option<Cell>, Diagnostic> {
        self.take("start");
        self.section.value("start", |text| text.parse())
    }

    pub fn squares(&self, played: &[Move]) -> Grid<Square> {
        self.puzzle.board().scene(played).squares
    }
}
