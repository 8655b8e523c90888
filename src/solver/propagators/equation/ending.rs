//! The last one or two lone variables of an equation, which are worked out instead of tried.

use super::bounds::{Chain, Line, Tuple};
use crate::solver::interval::Span;
use crate::solver::set::Set;

/// A variable that is added to the line or subtracted from it.
#[derive(Clone, Copy)]
struct Lone<const W: usize> {
    shift: usize,
    sign: i64,
    values: Set<W>,
}

#[derive(Clone, Copy)]
enum Places<const W: usize> {
    None,
    One(Lone<W>),
    Two(Lone<W>, Lone<W>),
}

pub struct Ending<const W: usize> {
    /// The chains from this one on are the ending's.
    pub first_chain: usize,
    places: Places<W>,
    /// What the places add to the line if each takes its bit 0.
    base: i64,
    /// All values if the places must differ, and otherwise none.
    exclusive: Set<W>,
}

impl<const W: usize> Ending<W> {
    pub const NONE: Self =
        Self { first_chain: 0, places: Places::None, base: 0, exclusive: Set::EMPTY };

    pub fn of<S: Span>(line: &Line<W, S>, exclusive: Set<W>) -> Self {
        let is_lone = |chain: &&Chain<S>| S::IS_EXACT && chain.first == chain.last;
        let mut lone = line.chains.iter().rev().take_while(is_lone).map(|chain| Lone {
            shift: 8 * chain.first,
            sign: if chain.subtracted { -1 } else { 1 },
            values: line.sets[chain.first],
        });
        let (places, count, signs) = match (lone.next(), lone.next()) {
            (Some(last), Some(first)) => (Places::Two(first, last), 2, first.sign + last.sign),
            (Some(last), None) => (Places::One(last), 1, last.sign),
            _ => (Places::None, 0, 0),
        };
        Self { first_chain: line.chains.len() - count, places, base: signs * line.low, exclusive }
    }

    /// Lists each way to complete `tuple` with values that are not taken and make up `left`.
    #[inline(always)]
    pub fn complete(&self, left: i64, tuple: Tuple, taken: Set<W>, all: &mut Vec<Tuple>) {
        let left = left - self.base;
        match self.places {
            Places::None => all.push(tuple),
            Places::One(last) => {
                let bit = (last.sign * left) as usize;
                let length = all.len() + usize::from((last.values - taken).contains(bit));
                // Taking it back is quicker than an unpredictable branch.
                all.push(tuple | (bit as u64) << last.shift);
                all.truncate(length);
            }
            Places::Two(first, last) => {
                // The last bit is `offset + slope * bit`.
                let (offset, slope) = (last.sign * left, -first.sign * last.sign);
                let allowed = last.values - taken;
                let (partnered, alike) = if slope > 0 {
                    (allowed.shifted(-offset), if offset == 0 { allowed } else { Set::EMPTY })
                } else {
                    let partnered = allowed.mirrored().shifted(offset + 1 - 64 * W as i64);
                    (partnered, Set::between((offset + 1) >> 1, offset >> 1))
                };
                for bit in (first.values & partnered) - taken - (alike & self.exclusive) {
                    let last_bit = (offset + slope * bit as i64) as u64;
                    all.push(tuple | (bit as u64) << first.shift | last_bit << last.shift);
                }
            }
        }
    }
}
