//! Ranks the permutations of a pattern's tiles: their sequence when the board is read row by row.
//!
//! A move takes one tile out of that sequence and puts it back a few places away. The numbering
//! is chosen so that a move carries whole words of a bit set to whole words: the *word* says where
//! all but four of the tiles are, and the *bit* says how those four are arranged.

pub const MAX_TILES: usize = 8;
const TILES_IN_WORD: usize = 4;
pub const WORD_BITS: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Permutation(u16);

impl Permutation {
    fn new(word: usize, bit: usize) -> Self {
        Self((word << 5 | bit) as u16)
    }

    pub fn word(self) -> usize {
        usize::from(self.0 >> 5)
    }

    pub fn bit(self) -> usize {
        usize::from(self.0 & 31)
    }
}

/// What a move does to a permutation: the tile at one place in the sequence goes to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shift(u8);

impl Shift {
    pub const COUNT: usize = MAX_TILES * MAX_TILES;

    /// The shift when, of the tiles on the squares in `occupied`, one goes `from` a square `to`
    /// another.
    #[inline(always)]
    pub fn of_move(occupied: u32, from: u8, to: u8) -> Self {
        let others = occupied ^ 1 << from;
        let place = |square: u8| (others & ((1 << square) - 1)).count_ones() as usize;
        Self::between(place(from), place(to))
    }

    pub fn between(from: usize, to: usize) -> Self {
        Self((from * MAX_TILES + to) as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn is_identity(self) -> bool {
        self.index() / MAX_TILES == self.index() % MAX_TILES
    }
}

pub struct Permutations {
    tiles: usize,
    /// Where each shift takes bit 0 of each word.
    shifted: Vec<[Permutation; Shift::COUNT]>,
    /// `bits_after[a][b]`: where bit `b` goes when bit 0 goes to `a`.
    bits_after: [[u8; 32]; 32],
}

impl Permutations {
    /// On a board this wide, a tile passes at most `columns - 1` others in a move.
    pub fn new(tiles: usize, columns: usize) -> Self {
        let mut shifted = vec![[Permutation::default(); Shift::COUNT]; Self::words_for(tiles)];
        for (word, row) in shifted.iter_mut().enumerate() {
            let first = first_of_word(tiles, word);
            for from in 0..tiles {
                for to in (0..tiles).filter(|to| to.abs_diff(from) < columns) {
                    let mut sequence = first;
                    if from < to {
                        sequence[from..=to].rotate_left(1);
                    } else {
                        sequence[to..=from].rotate_right(1);
                    }
                    row[Shift::between(from, to).index()] = Self::number(&sequence[..tiles]);
                }
            }
        }
        Self { tiles, shifted, bits_after: bits_after() }
    }

    pub fn words_for(tiles: usize) -> usize {
        (TILES_IN_WORD + 1..=tiles).product()
    }

    pub fn tiles(&self) -> usize {
        self.tiles
    }

    pub fn words(&self) -> usize {
        self.shifted.len()
    }

    /// The rank of a sequence that holds each of `0..sequence.len()` once.
    pub fn number(sequence: &[u8]) -> Permutation {
        let mut smaller_after = [0; MAX_TILES];
        for (place, &tile) in sequence.iter().enumerate() {
            let smaller = sequence[..place].iter().filter(|&&other| other < tile).count();
            smaller_after[usize::from(tile)] = usize::from(tile) - smaller;
        }
        let pack = |tiles: std::ops::Range<usize>| {
            tiles.rev().fold(0, |number, tile| number * (tile + 1) + smaller_after[tile])
        };
        Permutation::new(pack(TILES_IN_WORD..sequence.len()), pack(0..TILES_IN_WORD))
    }

    #[inline(always)]
    pub fn after(&self, permutation: Permutation, shift: Shift) -> Permutation {
        let first_bit = self.first_bit(permutation.word(), shift);
        Permutation::new(first_bit.word(), self.bit_after(first_bit.bit(), permutation.bit()))
    }

    /// Where `shift` takes bit 0 of `word`.
    #[inline(always)]
    pub fn first_bit(&self, word: usize, shift: Shift) -> Permutation {
        self.shifted[word][shift.index()]
    }

    /// Where `bit` goes when bit 0 of its word goes to bit `first_bit`.
    #[inline(always)]
    pub fn bit_after(&self, first_bit: usize, bit: usize) -> usize {
        usize::from(self.bits_after[first_bit][bit])
    }
}

/// Undoes `Permutations::number`, by inserting each tile in turn ahead of so many smaller ones.
fn sequence(tiles: usize, permutation: Permutation) -> [u8; MAX_TILES] {
    let mut sequence = [0; MAX_TILES];
    let (mut bit, mut word) = (permutation.bit(), permutation.word());
    for tile in 0..tiles {
        let digits = if tile < TILES_IN_WORD { &mut bit } else { &mut word };
        sequence[tile] = tile as u8;
        sequence[tile - *digits % (tile + 1)..=tile].rotate_right(1);
        *digits /= tile + 1;
    }
    sequence
}

fn first_of_word(tiles: usize, word: usize) -> [u8; MAX_TILES] {
    sequence(tiles, Permutation::new(word, 0))
}

fn bits_after() -> [[u8; 32]; 32] {
    let arrangement = |bit| sequence(TILES_IN_WORD, Permutation::new(0, bit));
    let mut bits_after = [[0; 32]; 32];
    for (first_bit, row) in bits_after.iter_mut().enumerate().take(WORD_BITS) {
        for (bit, bit_after) in row.iter_mut().enumerate().take(WORD_BITS) {
            let moved = arrangement(first_bit).map(|place| arrangement(bit)[usize::from(place)]);
            *bit_after = Permutations::number(&moved[..TILES_IN_WORD]).bit() as u8;
        }
    }
    bits_after
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::Random;

    #[test]
    fn following_shifts_agrees_with_numbering_afresh() {
        let mut random = Random::new(1, 0);
        for tiles in 1..=MAX_TILES {
            let permutations = Permutations::new(tiles, 5);
            let mut sequence: Vec<u8> = (0..tiles as u8).collect();
            let mut permutation = Permutation::default();
            for _ in 0..2000 {
                let (from, to) = (random.below(tiles), random.below(tiles));
                if from.abs_diff(to) < 5 {
                    let tile = sequence.remove(from);
                    sequence.insert(to, tile);
                    permutation = permutations.after(permutation, Shift::between(from, to));
                    assert_eq!(permutation, Permutations::number(&sequence));
                }
            }
        }
    }
}
