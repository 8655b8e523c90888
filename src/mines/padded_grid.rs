//! The board as one flat array with a margin, so that a neighbour is always a fixed step away and
//! needs no bounds check. Chess programs call this a mailbox.

use crate::grid::{Cell, Size};

/// A place in a [`PaddedGrid`]: a cell of the board, or part of the margin.
pub type Spot = usize;

/// Rows down and columns right to each neighbour. Bit `i` of a neighbour mask stands for
/// `AROUND[i]`, and `7 - i` is the way back.
pub const AROUND: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Rules look up to three rows past a cell, and bitboards read two words past that.
const MARGIN_ROWS: usize = 4;
const MARGIN_SPOTS: usize = 192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaddedGrid {
    size: Size,
    stride: usize,
    steps: [isize; 8],
}

impl PaddedGrid {
    pub fn new(size: Size) -> Self {
        // One spare column parts the rows. Narrow boards get more, so that no two of the places
        // within three columns of a cell share a spot.
        let stride = (size.columns + 1).max(8);
        Self { size, stride, steps: AROUND.map(|(down, right)| down * stride as isize + right) }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The step from a spot to the one below it.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The spot of the top left cell.
    pub fn first(&self) -> Spot {
        MARGIN_ROWS * self.stride + MARGIN_SPOTS
    }

    /// The spot after the last row.
    pub fn end(&self) -> Spot {
        self.first() + self.size.rows * self.stride
    }

    /// How many spots there are, margins included.
    pub fn length(&self) -> usize {
        self.end() + self.first()
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.first() + cell.row() * self.stride + cell.column()
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let offset = spot - self.first();
        Cell::new(offset / self.stride, offset % self.stride)
    }

    /// The spot of every cell, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        let columns = self.size.columns;
        (self.first()..self.end()).step_by(self.stride).flat_map(move |row| row..row + columns)
    }

    pub fn shifted(&self, spot: Spot, (down, right): (isize, isize)) -> Spot {
        spot.wrapping_add_signed(down * self.stride as isize + right)
    }

    /// The eight spots that touch `spot`, in the order of [`AROUND`].
    #[inline]
    pub fn around(&self, spot: Spot) -> [Spot; 8] {
        self.steps.map(|step| spot.wrapping_add_signed(step))
    }

    /// The neighbours of `spot` that a mask names.
    #[inline]
    pub fn among(&self, spot: Spot, mask: u8) -> impl Iterator<Item = Spot> {
        set_bits(mask.into()).map(move |way| spot.wrapping_add_signed(self.steps[way & 7]))
    }

    /// The bit that stands for `other` in a mask of the neighbours of `spot`; 0 if it is not one.
    pub fn bit(&self, spot: Spot, other: Spot) -> u8 {
        let step = other.wrapping_sub(spot) as isize;
        if step.unsigned_abs() > self.stride + 1 {
            return 0;
        }
        self.steps.iter().position(|&known| known == step).map_or(0, |way| 1 << way)
    }
}

/// The places of the set bits, lowest first.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// How many neighbours a mask names. A table, since not every x86-64 counts bits in hardware.
#[inline]
pub fn popcount(mask: u8) -> i8 {
    const COUNTS: [i8; 256] = {
        let mut counts = [0; 256];
        let mut mask = 0;
        while mask < 256 {
            counts[mask] = mask.count_ones() as i8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask)]
}
