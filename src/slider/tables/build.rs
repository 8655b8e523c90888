//! Fills a table by a breadth-first search that moves whole sets of permutations at once.
//!
//! Each zone holds a bit set of the permutations reached so far. A level of the search adds to each
//! zone the sets of its neighbours, shifted as the move between them shifts a permutation.

use super::pattern::Pattern;
use super::permutations::{Permutations, Shift, WORD_BITS};
use super::table::Indexing;
use super::zones::Zones;
use crate::slider::machine::{self, Memory};
use crate::work::{Deadline, TimedOut};

/// How many words one task takes on: enough to hide its overhead, few enough to share out evenly.
const WORDS_A_TASK: usize = 1 << 15;

/// `report` hears, after each level, what share of the table is filled.
pub fn build(
    pattern: Pattern,
    indexing: &Indexing,
    deadline: &Deadline,
    report: &dyn Fn(f64),
) -> Result<Memory, TimedOut> {
    let Indexing { zones, permutations } = indexing;
    let expander = Expander::new(zones, permutations);
    let mut reached_memory = machine::zeroed(indexing.words() * 4);
    let mut marked_memory = machine::zeroed(indexing.words() * 4);
    let reached: &mut [u32] = bytemuck::cast_slice_mut(&mut reached_memory);
    let marked: &mut [u32] = bytemuck::cast_slice_mut(&mut marked_memory);
    let mut gained = vec![0; zones.count()];

    let goal = zones.number(pattern.homes, pattern.blank);
    reached[goal * permutations.words()] = 1;
    gained[goal] = 1;

    let even = zones.even_count();
    let (even_reached, odd_reached) = reached.split_at_mut(even * permutations.words());
    let (even_marked, odd_marked) = marked.split_at_mut(even * permutations.words());
    let (even_gained, odd_gained) = gained.split_at_mut(even);
    let mut near =
        ParityClass { first: 0, reached: even_reached, marked: even_marked, gained: even_gained };
    let mut far =
        ParityClass { first: even, reached: odd_reached, marked: odd_marked, gained: odd_gained };
    if goal >= even {
        std::mem::swap(&mut near, &mut far);
    }

    let entries = zones.count() * (1..=permutations.tiles()).product::<usize>();
    let mut filled = 1;
    for distance in 1.. {
        expander.expand(&near, &mut far, distance & 2 != 0, deadline)?;
        match far.gained.iter().map(|&count| count as usize).sum::<usize>() {
            0 => break,
            found => filled += found,
        }
        report(filled as f64 / entries as f64);
        std::mem::swap(&mut near, &mut far);
    }
    drop(reached_memory);
    Ok(pack(bytemuck::cast_slice(&marked_memory)))
}

/// Drops the unused top byte of each word.
fn pack(words: &[u32]) -> Memory {
    const BYTES: usize = WORD_BITS / 8;
    let mut packed = machine::zeroed(words.len() * BYTES);
    for (bytes, word) in packed.chunks_exact_mut(BYTES).zip(words) {
        bytes.copy_from_slice(&word.to_le_bytes()[..BYTES]);
    }
    machine::read_only(packed)
}

/// The even or the odd zones. Every move leads from one half to the other.
struct ParityClass<'a> {
    first: usize,
    reached: &'a mut [u32],
    /// The table's bits, in the making.
    marked: &'a mut [u32],
    /// How many permutations each zone gained at its last level.
    gained: &'a mut [u32],
}

/// A move into a zone.
struct Edge {
    from: u32,
    shift: Shift,
}

/// What one shift does to a bit set of permutations.
#[derive(Default)]
struct WordMap {
    /// From and to, for the words that arrive as they are.
    whole: Vec<(u16, u16)>,
    /// From, to, and where bit 0 goes, for the words whose bits change places.
    mixed: Vec<(u16, u16, u8)>,
}

struct Expander {
    words: usize,
    edges: Vec<Edge>,
    /// Zone `z` has the edges from `starts[z]` up to `starts[z + 1]`.
    starts: Vec<u32>,
    word_maps: Vec<WordMap>,
    /// Where the bits of each byte of a word go, for each place that bit 0 may go to.
    bit_maps: Box<[[[u32; 256]; 3]; 32]>,
}

impl Expander {
    fn new(zones: &Zones, permutations: &Permutations) -> Self {
        let mut edges = Vec::new();
        let mut starts = vec![0];
        let mut word_maps: Vec<WordMap> = (0..Shift::COUNT).map(|_| WordMap::default()).collect();
        for (occupied, region) in zones.iter() {
            for (from, to) in zones.squares().slides(occupied, region) {
                let before = occupied ^ 1 << from ^ 1 << to;
                let shift = Shift::of_move(before, to, from);
                edges.push(Edge { from: zones.number(before, from) as u32, shift });
                word_maps[shift.index()].prepare(permutations, shift);
            }
            starts.push(edges.len() as u32);
        }
        Self {
            words: permutations.words(),
            edges,
            starts,
            word_maps,
            bit_maps: bit_maps(permutations),
        }
    }

    /// One level of the search. `mark` is the table's bit at this distance.
    fn expand(
        &self,
        near: &ParityClass,
        far: &mut ParityClass,
        mark: bool,
        deadline: &Deadline,
    ) -> Result<(), TimedOut> {
        let zones = WORDS_A_TASK.div_ceil(self.words);
        let first = far.first;
        let sets = far
            .reached
            .chunks_mut(zones * self.words)
            .zip(far.marked.chunks_mut(zones * self.words));
        let tasks = (first..).step_by(zones).zip(sets).zip(far.gained.chunks_mut(zones));
        machine::in_parallel(tasks.collect(), |((first, (reached, marked)), gained)| {
            let part = ParityClass { first, reached, marked, gained };
            machine::accelerated(|| self.expand_into(near, part, mark));
            deadline.check()
        })
    }

    #[inline(always)]
    fn expand_into(&self, near: &ParityClass, far: ParityClass, mark: bool) {
        let mut arriving = vec![0; self.words];
        let sets = far.reached.chunks_mut(self.words).zip(far.marked.chunks_mut(self.words));
        for ((zone, gained), (reached, marked)) in (far.first..).zip(far.gained).zip(sets) {
            *gained = 0;
            if !self.gather(near, zone, &mut arriving) {
                continue;
            }
            for (arriving, reached) in arriving.iter_mut().zip(reached) {
                *arriving &= !*reached;
                *reached |= *arriving;
                *gained += arriving.count_ones();
            }
            if mark {
                unite(marked, &arriving);
            }
            arriving.fill(0);
        }
    }

    /// Collects the permutations that can move into `zone`; false if no neighbour has anything new.
    #[inline(always)]
    fn gather(&self, near: &ParityClass, zone: usize, arriving: &mut [u32]) -> bool {
        let mut any = false;
        for edge in &self.edges[self.starts[zone] as usize..self.starts[zone + 1] as usize] {
            let from = edge.from as usize - near.first;
            if near.gained[from] == 0 {
                continue;
            }
            any = true;
            let leaving = &near.reached[from * self.words..][..self.words];
            if edge.shift.is_identity() {
                unite(arriving, leaving);
                continue;
            }
            let word_map = &self.word_maps[edge.shift.index()];
            for &(from, to) in &word_map.whole {
                arriving[usize::from(to)] |= leaving[usize::from(from)];
            }
            for &(from, to, first_bit) in &word_map.mixed {
                let [low, middle, high] = &self.bit_maps[usize::from(first_bit) % 32];
                let [a, b, c, _] = leaving[usize::from(from)].to_le_bytes().map(usize::from);
                arriving[usize::from(to)] |= low[a] | middle[b] | high[c];
            }
        }
        any
    }
}

impl WordMap {
    fn prepare(&mut self, permutations: &Permutations, shift: Shift) {
        if !(self.whole.is_empty() && self.mixed.is_empty()) {
            return;
        }
        for word in 0..permutations.words() {
            let first_bit = permutations.first_bit(word, shift);
            let (from, to) = (word as u16, first_bit.word() as u16);
            match first_bit.bit() {
                0 => self.whole.push((from, to)),
                bit => self.mixed.push((from, to, bit as u8)),
            }
        }
    }
}

fn bit_maps(permutations: &Permutations) -> Box<[[[u32; 256]; 3]; 32]> {
    let mut bit_maps = Box::new([[[0; 256]; 3]; 32]);
    for (first_bit, bit_map) in bit_maps.iter_mut().enumerate().take(WORD_BITS) {
        for (byte, images) in bit_map.iter_mut().enumerate() {
            for value in 1..256usize {
                let lowest = 8 * byte + value.trailing_zeros() as usize;
                images[value] =
                    images[value & (value - 1)] | 1 << permutations.bit_after(first_bit, lowest);
            }
        }
    }
    bit_maps
}

#[inline(always)]
fn unite(set: &mut [u32], more: &[u32]) {
    for (word, more) in set.iter_mut().zip(more) {
        *word |= more;
    }
}
