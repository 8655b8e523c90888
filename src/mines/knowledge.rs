//! What a player knows: the open numbers, the mine total and what has been deduced from them.
//! It holds no layout.

use super::clue::{Clue, Overlap};
use super::padded_grid::{PaddedGrid, Spot};
use crate::grid::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Margin,
    Unknown,
    Mine,
    /// Proved safe, but still covered.
    Safe,
    Open,
}

impl Fact {
    pub fn certain(mine: bool) -> Self {
        if mine { Self::Mine } else { Self::Safe }
    }
}

#[derive(Clone, Copy, Debug)]
struct Square {
    fact: Fact,
    /// The number shown, or 0 while covered, less the known mines around.
    need: i8,
    /// A mask of the neighbours that are unknown.
    unknown: u8,
    awaits_pairing: bool,
}

/// No layout fits the numbers. The spot is a number at or near the trouble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction(pub Spot);

#[derive(Clone, Debug)]
pub struct Knowledge {
    grid: PaddedGrid,
    squares: Vec<Square>,
    mines_left: isize,
    unknown_cells: usize,
    /// Numbers that may settle all their cells.
    decisive: Vec<Spot>,
    /// Numbers that have changed since they were last compared with those near them.
    unpaired: Vec<Spot>,
    /// Cells proved safe. Some may have been opened since.
    safe: Vec<Spot>,
}

impl Knowledge {
    /// A board with nothing open.
    pub fn new(size: Size, mines: usize) -> Self {
        let grid = PaddedGrid::new(size);
        let margin = Square { fact: Fact::Margin, need: 0, unknown: 0, awaits_pairing: false };
        let mut squares = vec![margin; grid.length()];
        for spot in grid.spots() {
            squares[spot].fact = Fact::Unknown;
            for (way, neighbour) in grid.around(spot).into_iter().enumerate() {
                squares[neighbour].unknown |= 0x80 >> way;
            }
        }
        Self {
            grid,
            squares,
            mines_left: mines as isize,
            unknown_cells: size.area(),
            decisive: Vec::new(),
            unpaired: Vec::new(),
            safe: Vec::new(),
        }
    }

    pub fn grid(&self) -> &PaddedGrid {
        &self.grid
    }

    #[inline]
    pub fn fact(&self, spot: Spot) -> Fact {
        self.squares[spot].fact
    }

    /// The total less the known mines: negative if the numbers ask for too many.
    pub fn mines_left(&self) -> isize {
        self.mines_left
    }

    pub fn unknown_cells(&self) -> usize {
        self.unknown_cells
    }

    pub fn unknown_spots(&self) -> impl Iterator<Item = Spot> {
        (self.grid.first()..self.grid.end()).filter(|&spot| self.fact(spot) == Fact::Unknown)
    }

    /// A mask of the neighbours that are unknown.
    #[inline]
    pub fn unknown_around(&self, spot: Spot) -> u8 {
        self.squares[spot].unknown
    }

    /// The cells that a covered cell's number would count, as a clue whose need is yet to be seen.
    pub fn unseen_number(&self, spot: Spot) -> Clue {
        Clue { at: spot, need: 0, cells: self.unknown_around(spot) }
    }

    /// How many known mines touch a covered cell.
    pub fn known_mines_around(&self, spot: Spot) -> u8 {
        self.squares[spot].need.unsigned_abs()
    }

    /// What the number at a spot still says, if there is one and it touches an unknown cell.
    #[inline]
    pub fn clue(&self, at: Spot) -> Option<Clue> {
        let Square { fact, need, unknown, .. } = self.squares[at];
        (fact == Fact::Open && unknown != 0).then_some(Clue { at, need, cells: unknown })
    }

    /// Takes in the number that a covered cell turned out to show.
    pub fn reveal(&mut self, spot: Spot, number: u8) {
        self.learn(spot, Fact::Open);
        let square = &mut self.squares[spot];
        square.fact = Fact::Open;
        square.need += number as i8;
        self.reconsider(spot);
    }

    /// Records what an unknown cell holds. Any other cell is left as it is.
    #[inline]
    pub fn learn(&mut self, spot: Spot, fact: Fact) {
        if self.fact(spot) != Fact::Unknown {
            return;
        }
        let mine = fact == Fact::Mine;
        self.unknown_cells -= 1;
        self.mines_left -= isize::from(mine);
        self.squares[spot].fact = fact;
        if fact == Fact::Safe {
            self.safe.push(spot);
        }
        for (way, neighbour) in self.grid.around(spot).into_iter().enumerate() {
            let square = &mut self.squares[neighbour];
            square.unknown &= !(0x80 >> way);
            square.need -= i8::from(mine);
            if square.fact == Fact::Open {
                self.reconsider(neighbour);
            }
        }
    }

    /// Records the same of all the neighbours that a mask names.
    pub fn learn_around(&mut self, spot: Spot, mask: u8, fact: Fact) {
        let grid = self.grid;
        grid.among(spot, mask).for_each(|cell| self.learn(cell, fact));
    }

    #[inline]
    fn reconsider(&mut self, at: Spot) {
        let square = &mut self.squares[at];
        let clue = Clue { at, need: square.need, cells: square.unknown };
        if clue.cells == 0 && clue.need == 0 {
            return;
        }
        if clue.is_decisive() || !clue.is_possible() {
            self.decisive.push(at);
        } else if !std::mem::replace(&mut square.awaits_pairing, true) {
            self.unpaired.push(at);
        }
    }

    /// A covered cell that has been proved safe.
    #[inline]
    pub fn next_safe(&mut self) -> Option<Spot> {
        while self.safe.pop_if(|spot| self.squares[*spot].fact != Fact::Safe).is_some() {}
        self.safe.last().copied()
    }

    /// Finds one number that settles all its cells, and settles them.
    pub fn deduce_from_one(&mut self) -> Result<Option<Clue>, Contradiction> {
        while let Some(at) = self.decisive.pop() {
            let clue = Clue { at, need: self.squares[at].need, cells: self.squares[at].unknown };
            if !clue.is_possible() {
                return Err(Contradiction(at));
            }
            if clue.cells != 0 {
                self.learn_around(at, clue.cells, Fact::certain(clue.need > 0));
                return Ok(Some(clue));
            }
        }
        Ok(None)
    }

    /// Finds two overlapping numbers that settle some cells, and settles them.
    pub fn deduce_from_two(&mut self) -> Option<Overlap> {
        while let Some(&at) = self.unpaired.last() {
            if let Some(overlap) = self.clue(at).and_then(|clue| self.overlap_with(clue)) {
                self.learn_around(overlap.greater.at, overlap.mines, Fact::Mine);
                self.learn_around(overlap.lesser.at, overlap.safe, Fact::Safe);
                return Some(overlap);
            }
            self.squares[at].awaits_pairing = false;
            self.unpaired.pop();
        }
        None
    }

    fn overlap_with(&self, clue: Clue) -> Option<Overlap> {
        (-2..=2).find_map(|down| {
            (-2..=2).find_map(|right| {
                let other = self.clue(self.grid.shifted(clue.at, (down, right)))?;
                Overlap::of(clue, other, (down, right))
            })
        })
    }

    /// Settles all that single numbers and pairs of them can.
    pub fn deduce_locally(&mut self) -> Result<(), Contradiction> {
        while self.deduce_from_one()?.is_some() || self.deduce_from_two().is_some() {}
        Ok(())
    }
}
