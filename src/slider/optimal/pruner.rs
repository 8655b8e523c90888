//! An automaton that rejects move sequences which another sequence can always replace: Taylor and
//! Korf, "Pruning duplicate nodes in depth-first search", 1993.
//!
//! Of two sequences with the same effect, the shorter is kept, or else the one that comes first in
//! the order up, down, left, right. So the first shortest solution in that order is never lost.

use rustc_hash::FxHashSet;

use crate::grid::{Direction, Size};
use crate::slider::machine;

/// Where the empty square is, and as much of how it came there as matters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct State(u32);

impl State {
    /// The move leaves the board, or ends a sequence that is not needed.
    pub const REJECTED: Self = Self(u32::MAX);

    /// Before the first move.
    pub fn start(blank: usize) -> Self {
        Self::new(blank as u32, blank as u8)
    }

    fn new(number: u32, blank: u8) -> Self {
        Self(number << 8 | u32::from(blank))
    }

    pub fn blank(self) -> u8 {
        self.0 as u8
    }
}

/// In place of a sequence that was not kept.
const NONE: u32 = u32::MAX;

pub struct FsmPruner {
    next: Vec<[State; 4]>,
}

/// A sequence of moves that no other replaces.
#[derive(Clone)]
struct Sequence {
    children: [u32; 4],
    parent: u32,
    /// The same sequence without its first move.
    suffix: u32,
    blank: u8,
    /// Whether it is a prefix of a minimal rejected sequence, and so needs a state of its own.
    is_prefix: bool,
}

/// What a sequence does to a board: five bits a square for the square that its tile came from.
#[derive(Clone, Copy)]
struct Effect {
    sequence: u32,
    tiles: u128,
    blank: u8,
}

impl Effect {
    fn nothing(size: Size, blank: usize) -> Self {
        let tiles = (0..size.area()).map(|square| (square as u128) << (5 * square)).sum();
        Self { sequence: blank as u32, tiles, blank: blank as u8 }
    }

    fn after(self, size: Size, way: Direction) -> Option<Self> {
        let blank = usize::from(self.blank);
        let next = size.index(size.step(size.cell(blank), way)?);
        let change = (self.tiles >> (5 * next) ^ self.tiles >> (5 * blank)) & 31;
        let tiles = self.tiles ^ change << (5 * next) ^ change << (5 * blank);
        Some(Self { tiles, blank: next as u8, ..self })
    }
}

impl FsmPruner {
    /// Compares ever longer sequences, until it has seen about `effort` of them.
    pub fn new(size: Size, effort: usize) -> Self {
        let starts = 0..size.area() as u32;
        let start = |at| Sequence {
            children: [NONE; 4],
            parent: at,
            suffix: at,
            blank: at as u8,
            is_prefix: true,
        };
        let mut sequences: Vec<Sequence> = starts.clone().map(start).collect();
        // For each start, the effects of the last two lengths.
        let mut levels: Vec<[Vec<Effect>; 2]> =
            starts.map(|at| [Vec::new(), vec![Effect::nothing(size, at as usize)]]).collect();
        let mut seen = FxHashSet::default();
        loop {
            let longest: usize = levels.iter().map(|[_, last]| last.len()).sum();
            if longest == 0 || sequences.len() + 2 * longest > effort {
                break;
            }
            for [before, last] in &mut levels {
                // A move changes the distance by one, so no effect from further back can recur.
                seen.clear();
                seen.extend(before.iter().map(|effect| effect.tiles));
                let next = lengthen(size, last, &mut sequences, |effect| seen.insert(effect.tiles));
                *before = std::mem::replace(last, next);
            }
        }
        Self::from_sequences(&sequences)
    }

    /// Only prefixes become states. As in the Aho-Corasick automaton, any other sequence shares the
    /// state of its longest suffix that is one.
    fn from_sequences(sequences: &[Sequence]) -> Self {
        let mut states = Vec::with_capacity(sequences.len());
        let mut count = 0;
        for sequence in sequences {
            states.push(if sequence.is_prefix {
                State::new(count, sequence.blank)
            } else {
                states[sequence.suffix as usize]
            });
            count += u32::from(sequence.is_prefix);
        }
        let state = |child: u32| states.get(child as usize).copied().unwrap_or(State::REJECTED);
        let prefixes = sequences.iter().filter(|sequence| sequence.is_prefix);
        Self { next: prefixes.map(|sequence| sequence.children.map(state)).collect() }
    }

    /// Starts to fetch what `next` will read.
    #[inline(always)]
    pub fn prefetch(&self, state: State) {
        machine::prefetch(&self.next, state.0 as usize >> 8);
    }

    /// The state after a move in each direction.
    #[inline(always)]
    pub fn next(&self, state: State) -> &[State; 4] {
        &self.next[state.0 as usize >> 8]
    }
}

/// Adds one move to each sequence of a level, in order, and keeps those whose effect is new.
fn lengthen(
    size: Size,
    level: &[Effect],
    sequences: &mut Vec<Sequence>,
    mut is_new: impl FnMut(&Effect) -> bool,
) -> Vec<Effect> {
    let mut longer = Vec::with_capacity(2 * level.len());
    for effect in level {
        let parent = effect.sequence;
        for way in Direction::ALL {
            let Some(child) = effect.after(size, way) else { continue };
            let suffix = match sequences[parent as usize].suffix {
                suffix if suffix == parent => u32::from(child.blank),
                suffix => sequences[suffix as usize].children[way as usize],
            };
            if suffix == NONE {
                continue;
            }
            if is_new(&child) {
                let sequence = sequences.len() as u32;
                sequences[parent as usize].children[way as usize] = sequence;
                sequences.push(Sequence {
                    children: [NONE; 4],
                    parent,
                    suffix,
                    blank: child.blank,
                    is_prefix: false,
                });
                longer.push(Effect { sequence, ..child });
            } else {
                mark_prefixes(sequences, parent);
            }
        }
    }
    longer
}

fn mark_prefixes(sequences: &mut [Sequence], mut at: u32) {
    while !std::mem::replace(&mut sequences[at as usize].is_prefix, true) {
        at = sequences[at as usize].parent;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(pruner: &FsmPruner, start: usize, moves: &str) -> bool {
        let step = |state, letter| {
            let next = pruner.next(state)[Direction::from_letter(letter).unwrap() as usize];
            (next != State::REJECTED).then_some(next)
        };
        moves.chars().try_fold(State::start(start), step).is_some()
    }

    #[test]
    fn one_way_round_a_square_is_kept() {
        let pruner = FsmPruner::new(Size::new(3, 3), 2000);
        assert!(accepts(&pruner, 0, "druldr"));
        assert!(!accepts(&pruner, 0, "rdlurd"));
        assert!(!accepts(&pruner, 0, "druldru"));
        assert!(!accepts(&pruner, 6, "uurdlurd"));
        assert!(!accepts(&pruner, 0, "du") && !accepts(&pruner, 0, "u"));
    }
}
