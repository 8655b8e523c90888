//! The bands of a bitboard that are waiting to be looked at.

use super::bits::BAND;
use super::padded_grid::{PaddedGrid, Spot};

#[derive(Debug)]
pub struct Worklist {
    first: Spot,
    last: Spot,
    waiting: Vec<u64>,
    /// No word before this one has a band waiting.
    earliest: usize,
}

impl Worklist {
    pub fn new(grid: &PaddedGrid) -> Self {
        let words = Self::bands(grid).div_ceil(64);
        Self { first: grid.first(), last: grid.end() - 1, waiting: vec![0; words], earliest: words }
    }

    pub fn bands(grid: &PaddedGrid) -> usize {
        (grid.end() - grid.first()).div_ceil(BAND)
    }

    /// The band that holds a spot, or the nearest one.
    #[inline]
    pub fn band_of(&self, spot: Spot) -> usize {
        (spot.max(self.first).min(self.last) - self.first) / BAND
    }

    pub fn clear(&mut self) {
        self.waiting.fill(0);
        self.earliest = self.waiting.len();
    }

    #[inline]
    pub fn add(&mut self, band: usize) {
        self.waiting[band / 64] |= 1 << (band % 64);
        self.earliest = self.earliest.min(band / 64);
    }

    /// Adds the bands that hold the spots from `low` to `high`.
    #[inline]
    pub fn add_span(&mut self, low: Spot, high: Spot) {
        let [low, high] = [low, high].map(|spot| self.band_of(spot));
        if low / 64 == high / 64 {
            self.waiting[low / 64] |= (u64::MAX >> (63 - (high - low))) << (low % 64);
            self.earliest = self.earliest.min(low / 64);
        } else {
            (low..=high).for_each(|band| self.add(band));
        }
    }

    /// Takes the first band that is waiting, and gives its number and its first spot.
    #[inline]
    pub fn take(&mut self) -> Option<(usize, Spot)> {
        while *self.waiting.get(self.earliest)? == 0 {
            self.earliest += 1;
        }
        let word = &mut self.waiting[self.earliest];
        let band = self.earliest * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some((band, self.first + band * BAND))
    }
}
