//! A pattern table: how many moves of a few tiles it takes to bring just those tiles home.
//!
//! The table knows the empty square's region, so each move of one of its tiles changes the
//! distance by exactly one. That leaves one bit to store for each position, the second lowest of
//! the distance: from a known distance it tells whether a neighbour is nearer or farther.
//! Compare Breyer and Korf, "1.6-bit pattern databases", 2010, which keeps the distance modulo 3.

use std::sync::Arc;

use super::pattern::Pattern;
use super::permutations::{Permutation, Permutations, Shift, WORD_BITS};
use super::zones::Zones;
use crate::grid::Size;
use crate::slider::machine::{self, Memory};

/// How the positions of so many tiles on one shape are numbered.
pub struct Indexing {
    pub zones: Zones,
    pub permutations: Permutations,
}

impl Indexing {
    pub fn new(size: Size, tiles: usize) -> Self {
        Self {
            zones: Zones::new(size, tiles),
            permutations: Permutations::new(tiles, size.columns),
        }
    }

    pub fn words(&self) -> usize {
        self.zones.count() * self.permutations.words()
    }

    pub fn bytes(&self) -> usize {
        self.words() * WORD_BITS / 8
    }
}

/// Where a pattern's tiles are, and how far that is from home.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub struct Placement {
    pub occupied: u32,
    permutation: Permutation,
    pub distance: u16,
}

/// A look-up under way. It has three stages, each of which starts to fetch what the next will read,
/// so that a caller with many look-ups never waits for memory.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    /// Its distance is the old one until the last stage.
    pub place: Placement,
    /// First the rank of the occupied squares, then the number of the table's bit.
    index: u32,
    blank: u8,
}

/// Borrows a table's parts, which saves the search a pointer to follow.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    indexing: &'a Indexing,
    bits: &'a [u8],
}

impl Reader<'_> {
    /// The first stage: moves a tile.
    #[inline(always)]
    pub fn slide(self, place: Placement, from: u8, to: u8) -> Lookup {
        let Indexing { zones, permutations } = self.indexing;
        let occupied = place.occupied ^ 1 << from ^ 1 << to;
        let rank = zones.rank(occupied);
        zones.prefetch(rank);
        let permutation =
            permutations.after(place.permutation, Shift::of_move(place.occupied, from, to));
        Lookup {
            place: Placement { occupied, permutation, ..place },
            index: rank as u32,
            blank: from,
        }
    }

    /// The second stage: finds the bit.
    #[inline(always)]
    pub fn locate(self, lookup: &mut Lookup) {
        let Indexing { zones, permutations } = self.indexing;
        let (zone, permutation) =
            (zones.number_by_rank(lookup.index as usize, lookup.blank), lookup.place.permutation);
        let bit =
            (zone * permutations.words() + permutation.word()) * WORD_BITS + permutation.bit();
        machine::prefetch(self.bits, bit / 8);
        lookup.index = bit as u32;
    }

    /// The last stage: brings the distance up to date, and tells whether it grew.
    #[inline(always)]
    pub fn read(self, lookup: &mut Lookup) -> bool {
        let farther = lookup.place.distance + 1;
        let is_farther = self.bit(lookup) == (farther & 2 != 0);
        lookup.place.distance = farther - 2 * u16::from(!is_farther);
        is_farther
    }

    #[inline(always)]
    fn bit(self, lookup: &Lookup) -> bool {
        self.bits[lookup.index as usize / 8] >> (lookup.index % 8) & 1 != 0
    }
}

pub struct Table {
    pattern: Pattern,
    indexing: Arc<Indexing>,
    bits: Memory,
}

impl Table {
    pub fn new(pattern: Pattern, indexing: Arc<Indexing>, bits: Memory) -> Self {
        Self { pattern, indexing, bits }
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { indexing: &self.indexing, bits: &self.bits }
    }

    /// The placement of the pattern's tiles, given the square and the home of each.
    pub fn place(&self, mut tiles: Vec<(u8, u8)>, blank: u8) -> Placement {
        tiles.sort_unstable();
        let label = |home: u8| (self.pattern.homes & ((1 << home) - 1)).count_ones() as u8;
        let sequence: Vec<u8> = tiles.iter().map(|&(_, home)| label(home)).collect();
        let occupied = tiles.iter().map(|&(square, _)| 1 << square).sum();
        let place =
            Placement { occupied, permutation: Permutations::number(&sequence), distance: 0 };
        Placement { distance: self.steps_home(place, blank), ..place }
    }

    /// The distance itself is not stored, so it is counted by walking downhill. For that it is
    /// enough to know its last two bits, and the lowest is the parity of the dark squares occupied.
    fn steps_home(&self, place: Placement, blank: u8) -> u16 {
        const FAR: u16 = 1 << 15;
        let zones = &self.indexing.zones;
        let mut lookup = Lookup { place, index: zones.rank(place.occupied) as u32, blank };
        self.reader().locate(&mut lookup);
        let dark = (place.occupied ^ self.pattern.homes) & zones.squares().dark();
        lookup.place.distance =
            FAR + 2 * u16::from(self.reader().bit(&lookup)) + dark.count_ones() as u16 % 2;
        std::iter::successors(Some(lookup), |lookup| self.nearer(lookup)).count() as u16 - 1
    }

    fn nearer(&self, &Lookup { place, blank, .. }: &Lookup) -> Option<Lookup> {
        let (reader, squares) = (self.reader(), self.indexing.zones.squares());
        let region = squares.region(place.occupied, blank);
        squares.slides(place.occupied, region).find_map(|(from, to)| {
            let mut lookup = reader.slide(place, from, to);
            reader.locate(&mut lookup);
            (!reader.read(&mut lookup)).then_some(lookup)
        })
    }
}
