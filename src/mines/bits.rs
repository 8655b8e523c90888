//! Bitboards: one bit for each spot of a frame.

use super::padded_grid::{PaddedGrid, Spot, set_bits};

/// How many spots are handled at a time: a word, less a neighbour at each end.
pub const BAND: usize = 62;
const BAND_MASK: u64 = (1 << BAND) - 1;

/// The first spot of each band that holds cells.
pub fn bands(grid: &PaddedGrid) -> impl Iterator<Item = Spot> + use<> {
    (grid.first()..grid.end()).step_by(BAND)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    stride: usize,
}

impl Bits {
    pub fn empty(grid: &PaddedGrid) -> Self {
        Self { words: vec![0; grid.length() / 64 + 2], stride: grid.stride() }
    }

    /// Every cell of the board.
    pub fn full(grid: &PaddedGrid) -> Self {
        let mut bits = Self::empty(grid);
        let columns = grid.size().columns;
        for row in (grid.first()..grid.end()).step_by(grid.stride()) {
            for done in (0..columns).step_by(64) {
                bits.insert_all(row + done, u64::MAX >> 64usize.saturating_sub(columns - done));
            }
        }
        bits
    }

    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        self.words[spot / 64] >> (spot % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, spot: Spot) {
        self.words[spot / 64] |= 1 << (spot % 64);
    }

    #[inline]
    pub fn remove(&mut self, spot: Spot) {
        self.words[spot / 64] &= !(1 << (spot % 64));
    }

    #[inline]
    pub fn flip(&mut self, spot: Spot) {
        self.words[spot / 64] ^= 1 << (spot % 64);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit))
    }

    pub fn unite(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Becomes `combine` of two other bitboards, word by word.
    pub fn assign(&mut self, left: &Self, right: &Self, combine: impl Fn(u64, u64) -> u64) {
        for (word, (&left, &right)) in
            self.words.iter_mut().zip(left.words.iter().zip(&right.words))
        {
            *word = combine(left, right);
        }
    }

    /// The 64 spots from `spot` on.
    #[inline]
    pub fn word_from(&self, spot: Spot) -> u64 {
        let pair = &self.words[spot / 64..spot / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (spot % 64)) as u64
    }

    /// The band of spots that starts at `from`.
    #[inline]
    pub fn band(&self, from: Spot) -> u64 {
        self.word_from(from) & BAND_MASK
    }

    /// Changes the 64 spots from `from` on by `change`, a word of `bits` at a time.
    #[inline]
    fn update(&mut self, from: Spot, bits: u64, change: impl Fn(u64, u64) -> u64) {
        let shifted = u128::from(bits) << (from % 64);
        let pair = &mut self.words[from / 64..from / 64 + 2];
        pair[0] = change(pair[0], shifted as u64);
        pair[1] = change(pair[1], (shifted >> 64) as u64);
    }

    #[inline]
    pub fn insert_all(&mut self, from: Spot, bits: u64) {
        self.update(from, bits, |word, bits| word | bits);
    }

    #[inline]
    pub fn remove_all(&mut self, from: Spot, bits: u64) {
        self.update(from, bits, |word, bits| word & !bits);
    }

    /// The first spot that is set from `spot` on, going round at the end.
    pub fn next_from(&self, spot: Spot) -> Option<Spot> {
        let here = set_bits(self.words[spot / 64] >> (spot % 64)).next().map(|bit| spot + bit);
        let mut others = (spot / 64 + 1..self.words.len()).chain(0..=spot / 64);
        here.or_else(|| {
            others.find_map(|index| Some(index * 64 + set_bits(self.words[index]).next()?))
        })
    }

    /// The band at `from` with a spot more at each end, between the same of the rows beside it.
    #[inline]
    pub fn surroundings(&self, from: Spot) -> [u64; 3] {
        [from - self.stride, from, from + self.stride].map(|row| self.word_from(row - 1))
    }

    /// The spots of a band that are set or touch one that is.
    #[inline]
    pub fn touched(&self, from: Spot) -> u64 {
        spread(self.surroundings(from))
    }

    /// The mask of the neighbours of `spot` that are set.
    #[inline]
    pub fn around(&self, spot: Spot) -> u8 {
        let [above, level, below] = self.surroundings(spot);
        (above & 7 | (level & 1) << 3 | (level & 4) << 2 | (below & 7) << 5) as u8
    }
}

/// The spots of a band that are set in its [`Bits::surroundings`], or touch one that is.
#[inline]
pub fn spread([above, level, below]: [u64; 3]) -> u64 {
    let column = above | level | below;
    (column | column >> 1 | column >> 2) & BAND_MASK
}

/// The spots that a band names.
#[inline]
pub fn spots_of(from: Spot, band: u64) -> impl Iterator<Item = Spot> {
    set_bits(band).map(move |bit| from + bit)
}
