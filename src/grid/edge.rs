//! The places between cells where a line can be drawn.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Direction, Size};

/// The two sorts of line that pencil puzzles draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum EdgeKind {
    /// From the centre of a cell to that of its neighbour, as in Masyu.
    Link,
    /// Along a cell's side, as in Slitherlink.
    Border,
}

/// One step of a line, named like `B2-B3` if it is a link and `B2.right` if it is a border.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub kind: EdgeKind,
    pub vertical: bool,
    /// Its upper or left end: a cell for a link, and for a border that cell's top left corner.
    pub start: Cell,
}

impl EdgeKind {
    /// How many ends there are in each direction: cells for links, corners for borders.
    pub fn ends(self, board: Size) -> Size {
        let extra = usize::from(self == Self::Border);
        Size::new(board.rows + extra, board.columns + extra)
    }

    /// The shape of the table of all horizontal, or all vertical, edges of a board.
    pub fn table(self, board: Size, vertical: bool) -> Size {
        let ends = self.ends(board);
        Size::new(ends.rows - usize::from(vertical), ends.columns - usize::from(!vertical))
    }

    /// The horizontal edges in reading order, then the vertical ones.
    pub fn edges(self, board: Size) -> impl Iterator<Item = Edge> + Clone {
        [false, true].into_iter().flat_map(move |vertical| {
            let starts = self.table(board, vertical).cells();
            starts.map(move |start| Edge { kind: self, vertical, start })
        })
    }
}

impl Edge {
    /// The link between two cells, if they share a side.
    pub fn link(first: Cell, second: Cell) -> Option<Self> {
        let (vertical, start) = (first.column() == second.column(), first.min(second));
        (first.distance(second) == 1).then_some(Self { kind: EdgeKind::Link, vertical, start })
    }

    pub fn border(cell: Cell, side: Direction) -> Self {
        let (down, right) = (side == Direction::Down, side == Direction::Right);
        Self {
            kind: EdgeKind::Border,
            vertical: matches!(side, Direction::Left | Direction::Right),
            start: Cell::new(cell.row() + usize::from(down), cell.column() + usize::from(right)),
        }
    }

    /// Its lower or right end.
    pub fn end(self) -> Cell {
        let (down, right) = (usize::from(self.vertical), usize::from(!self.vertical));
        Cell::new(self.start.row() + down, self.start.column() + right)
    }

    pub fn is_on(self, board: Size) -> bool {
        self.kind.table(board, self.vertical).contains(self.start)
    }

    /// The cells that a link joins or a border parts. A border of the frame has only one.
    pub fn cells(self, board: Size) -> impl Iterator<Item = Cell> + Clone {
        let pair = match self.kind {
            EdgeKind::Link => [Some(self.start), Some(self.end())],
            EdgeKind::Border => [self.cell_before(), Some(self.start)],
        };
        pair.into_iter().flatten().filter(move |&cell| board.contains(cell))
    }

    /// The cell above or to the left of a border.
    fn cell_before(self) -> Option<Cell> {
        let row = self.start.row().checked_sub(usize::from(!self.vertical))?;
        Some(Cell::new(row, self.start.column().checked_sub(usize::from(self.vertical))?))
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.cell_before(), self.vertical) {
            (EdgeKind::Link, ..) => write!(f, "{}-{}", self.start, self.end()),
            (EdgeKind::Border, Some(cell), true) => write!(f, "{cell}.right"),
            (EdgeKind::Border, Some(cell), false) => write!(f, "{cell}.bottom"),
            (EdgeKind::Border, None, true) => write!(f, "{}.left", self.start),
            (EdgeKind::Border, None, false) => write!(f, "{}.top", self.start),
        }
    }
}

impl fmt::Debug for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Edge {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Edge {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cell = |name: &str| name.trim().parse::<Cell>().ok();
        let link = |(first, second)| Self::link(cell(first)?, cell(second)?);
        let border = |(name, side): (&str, &str)| {
            let side = match side.trim().to_ascii_lowercase().as_str() {
                "top" | "t" => Direction::Up,
                "bottom" | "b" => Direction::Down,
                "left" | "l" => Direction::Left,
                "right" | "r" => Direction::Right,
                _ => return None,
            };
            Some(Self::border(cell(name)?, side))
        };
        let edge = text.split_once(['-', '–']).and_then(link);
        edge.or_else(|| text.split_once('.').and_then(border)).ok_or_else(|| {
            "a link is two neighbours, such as B2-B3, and a border is a side, such as B2.top".into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edge_reads_back_from_its_name() {
        let board = Size::new(2, 3);
        for (kind, count) in [(EdgeKind::Link, 7), (EdgeKind::Border, 17)] {
            assert_eq!(kind.edges(board).count(), count);
            for edge in kind.edges(board) {
                assert!(edge.is_on(board));
                assert_eq!(edge.to_string().parse(), Ok(edge));
            }
        }
    }

    #[test]
    fn a_border_has_a_name_from_either_side() {
        assert_eq!("B2.top".parse::<Edge>(), "a2.b".parse());
        let cells =
            |name: &str| Vec::from_iter(name.parse::<Edge>().unwrap().cells(Size::new(2, 2)));
        assert_eq!(cells("B2.left"), [Cell::new(1, 0), Cell::new(1, 1)]);
        assert_eq!(cells("B2.right"), [Cell::new(1, 1)]);
        assert!("A1-B2".parse::<Edge>().is_err());
    }
}
