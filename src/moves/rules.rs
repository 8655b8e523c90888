//! What a genre's `play` block declares. Kinds of piece and of mark go by their places in the lists.

use std::ops::RangeInclusive;

use crate::grid::Direction;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub pieces: Vec<PieceKind>,
    pub marks: Vec<MarkKind>,
    pub stacks: Vec<Stack>,
    /// No two apply to the same piece in the same direction at once.
    pub patterns: Vec<Pattern>,
    /// The offsets from a pressed cell that are switched. There is then only one kind of piece.
    pub toggle: Option<Vec<(isize, isize)>>,
    /// All must hold.
    pub wins: Vec<Win>,
    /// The piece that the arrow keys move. Every pattern then starts with it, and none slides.
    pub steered: Option<usize>,
    /// For players: how to move, and how to win.
    pub move_sentences: Vec<String>,
    pub win_sentences: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct PieceKind {
    pub name: String,
    pub symbols: RangeInclusive<char>,
    /// Whether the cells with one symbol are one rigid piece, and not a piece each.
    pub is_block: bool,
    pub drawn: Option<char>,
    pub slide: Option<Slide>,
}

#[derive(Clone, Debug)]
pub struct MarkKind {
    pub name: String,
    pub symbol: char,
    pub is_shaded: bool,
}

/// One symbol for a piece on a mark.
#[derive(Clone, Copy, Debug)]
pub struct Stack {
    pub symbol: char,
    pub piece: usize,
    pub mark: usize,
}

#[derive(Clone, Debug)]
pub struct Slide {
    pub ways: Vec<Direction>,
    pub is_lengthwise: bool,
    pub reach: Reach,
}

/// How far one slide goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Straight,
    RoundCorners,
    UntilBlocked,
}

impl Slide {
    /// Whether a piece with these cells, given as offsets, may go this way.
    pub fn allows(&self, way: Direction, shape: &[(isize, isize)]) -> bool {
        let extent = |along: fn(&(isize, isize)) -> isize| {
            let places = shape.iter().map(along);
            places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)
        };
        let (height, width) = (extent(|it| it.0), extent(|it| it.1));
        let is_along = if way.offset().0 == 0 { width > height } else { height > width };
        self.ways.contains(&way) && (is_along || !self.is_lengthwise)
    }
}

/// What a pattern wants in a cell: a kind of piece or none, and the floor under it.
pub type Slot = (Option<usize>, Under);

/// A row of cells before and after a move. It starts at the piece that is moved.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub before: Vec<Slot>,
    pub after: Vec<Option<usize>>,
    pub ways: Vec<Direction>,
    /// Whether the move is left out of a solution's length.
    pub is_free: bool,
    /// The move is made again from where the piece lands, for as long as it lands on this.
    pub repeat: Option<Under>,
}

impl Pattern {
    /// How far along the row the moved piece ends, if it goes anywhere.
    pub fn landing(&self) -> Option<usize> {
        self.after.iter().rposition(|&piece| piece == self.before[0].0).filter(|&at| at > 0)
    }

    /// How many more pieces of a kind there are after the move.
    pub fn gain(&self, kind: usize) -> isize {
        let before = self.before.iter().filter(|slot| slot.0 == Some(kind)).count();
        self.after.iter().filter(|&&piece| piece == Some(kind)).count() as isize - before as isize
    }

    /// Whether this is `[a, b, ..., _] -> [_, a, b, ...]` on any floor, in every direction, once.
    pub fn shoves(&self, length: usize) -> bool {
        let pieces = || self.before.iter().map(|slot| slot.0);
        self.before.len() == length + 1
            && pieces().position(|piece| piece.is_none()) == Some(length)
            && [None].into_iter().chain(pieces().take(length)).eq(self.after.iter().copied())
            && self.before.iter().all(|slot| slot.1 == Under::Any)
            && self.ways.len() == Direction::ALL.len()
            && self.repeat.is_none()
    }
}

/// A condition on a cell's mark. A cell has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Under {
    Any,
    On(usize),
    Off(usize),
}

impl Under {
    pub fn admits(self, mark: Option<usize>) -> bool {
        match self {
            Self::Any => true,
            Self::On(wanted) => mark == Some(wanted),
            Self::Off(unwanted) => mark != Some(unwanted),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// Every cell of the piece is on this.
    Floor(Under),
    /// The piece touches a side of the board.
    Edge { side: Direction, in_middle: bool },
}

#[derive(Clone, Debug)]
pub enum Win {
    Every { piece: usize, place: Place },
    Count { piece: usize, place: Place, range: RangeInclusive<usize> },
    Covered { mark: usize, piece: usize },
}

impl Win {
    pub fn piece(&self) -> usize {
        let (Self::Every { piece, .. } | Self::Count { piece, .. } | Self::Covered { piece, .. }) =
            *self;
        piece
    }
}

impl Rules {
    pub fn has_free_moves(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.is_free)
    }

    pub fn has_slides(&self) -> bool {
        self.pieces.iter().any(|kind| kind.slide.is_some())
    }

    /// Whether no move changes how many pieces of this kind there are.
    pub fn conserves(&self, kind: usize) -> bool {
        self.toggle.is_none() && self.patterns.iter().all(|pattern| pattern.gain(kind) == 0)
    }
}
