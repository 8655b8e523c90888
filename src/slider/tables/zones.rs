//! Numbers the *zones* of a pattern: the squares its tiles occupy, and the empty square's region.

use super::squares::Squares;
use crate::grid::Size;
use crate::slider::machine;

/// The zones of one set of occupied squares.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Regions {
    first_zone: u32,
    /// Bit `n` of the number of each square's region. No pattern makes more than eight regions.
    number_bits: [u32; 3],
}

impl Regions {
    fn new(first_zone: usize, regions: impl Iterator<Item = u32>) -> Self {
        let mut number_bits = [0; 3];
        for (number, region) in regions.enumerate() {
            assert!(number < 8, "too many regions");
            for (bit, squares) in number_bits.iter_mut().enumerate() {
                *squares |= region * (number >> bit & 1) as u32;
            }
        }
        Self { first_zone: first_zone as u32, number_bits }
    }

    #[inline(always)]
    fn zone(&self, blank: u8) -> usize {
        let [ones, twos, fours] = self.number_bits.map(|squares| squares >> blank & 1);
        (self.first_zone + ones + 2 * twos + 4 * fours) as usize
    }
}

/// A move changes the colour of one tile's square, so it always leads from a zone with an even
/// count of dark squares to one with an odd count, or back. The even zones are numbered first.
pub struct Zones {
    squares: Squares,
    tiles: usize,
    /// A set's rank is the sum of one entry for its low squares and one for its high squares.
    low_ranks: [u16; 1 << LOW_SQUARES],
    high_ranks: [u32; 1 << HIGH_SQUARES],
    regions: Vec<Regions>,
    even: usize,
    count: usize,
}

const LOW_SQUARES: usize = 12;
const HIGH_SQUARES: usize = super::squares::MAX_SQUARES - LOW_SQUARES;

impl Zones {
    pub fn new(size: Size, tiles: usize) -> Self {
        let squares = Squares::new(size);
        let mut low_ranks = [0; 1 << LOW_SQUARES];
        let mut high_ranks = [0; 1 << HIGH_SQUARES];
        let (mut last_high, mut sets) = (0, 0);
        for set in squares.sets_of(tiles) {
            let (low, high) = halves(set);
            if high != last_high {
                (high_ranks[high], last_high) = (sets, high);
            }
            low_ranks[low] = (sets - high_ranks[high]) as u16;
            sets += 1;
        }
        let regions = vec![Regions::default(); sets as usize];
        let mut zones = Self { squares, tiles, low_ranks, high_ranks, regions, even: 0, count: 0 };
        zones.number_zones(0);
        zones.even = zones.count;
        zones.number_zones(1);
        zones
    }

    fn number_zones(&mut self, parity: u32) {
        for set in self.sets(parity) {
            let (rank, first_zone) = (self.rank(set), self.count);
            let regions = self.squares.regions(set).inspect(|_| self.count += 1);
            self.regions[rank] = Regions::new(first_zone, regions);
        }
    }

    fn sets(&self, parity: u32) -> impl Iterator<Item = u32> + use<> {
        let dark = self.squares.dark();
        self.squares.sets_of(self.tiles).filter(move |set| (set & dark).count_ones() % 2 == parity)
    }

    pub fn squares(&self) -> Squares {
        self.squares
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn even_count(&self) -> usize {
        self.even
    }

    /// Each zone's occupied squares and region, in the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        let sets = self.sets(0).chain(self.sets(1));
        sets.flat_map(|set| self.squares.regions(set).map(move |region| (set, region)))
    }

    pub fn number(&self, occupied: u32, blank: u8) -> usize {
        self.number_by_rank(self.rank(occupied), blank)
    }

    /// Where a set comes in ascending order.
    #[inline(always)]
    pub fn rank(&self, set: u32) -> usize {
        let (low, high) = halves(set);
        usize::from(self.low_ranks[low]) + self.high_ranks[high] as usize
    }

    /// Starts to fetch what `number_by_rank` will read.
    #[inline(always)]
    pub fn prefetch(&self, rank: usize) {
        machine::prefetch(&self.regions, rank);
    }

    #[inline(always)]
    pub fn number_by_rank(&self, rank: usize, blank: u8) -> usize {
        self.regions[rank].zone(blank)
    }
}

#[inline(always)]
fn halves(set: u32) -> (usize, usize) {
    (set as usize % (1 << LOW_SQUARES), (set as usize >> LOW_SQUARES) % (1 << HIGH_SQUARES))
}

#[cfg(test)]
mod tests {
    use super::super::squares::members;
    use super::*;

    #[test]
    fn every_square_of_a_region_gives_its_zones_number() {
        for (size, tiles) in [(Size::new(4, 4), 8), (Size::new(5, 5), 3), (Size::new(8, 2), 6)] {
            let zones = Zones::new(size, tiles);
            assert_eq!(zones.iter().count(), zones.count());
            for (number, (occupied, region)) in zones.iter().enumerate() {
                assert!(members(region).all(|blank| zones.number(occupied, blank) == number));
            }
        }
    }
}
