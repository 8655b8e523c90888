//! `visible` on a short line with no repeats, with all the sets of values used so far at once.
//!
//! Such a set is a small number, so a [`Set`] of them fits in a word or two, and putting a value
//! next in line is one shift of them all.

use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};

/// The most values for which the states fit in two words.
pub const MAX_VALUES: usize = 7;

/// For each tally of new highs, the states that have it.
type Layer<const K: usize> = [Set<K>; MAX_VALUES + 1];

/// For each value, the states that lack it.
const LACKING: [u128; MAX_VALUES] = {
    let (mut lacking, mut value) = ([0; MAX_VALUES], 0);
    while value < MAX_VALUES {
        lacking[value] = u128::MAX / ((1 << (1 << value)) + 1);
        value += 1;
    }
    lacking
};

/// The states in which a value can come next: hidden by a higher one, and as a new high.
#[inline(always)]
fn before<const K: usize>(value: usize) -> (Set<K>, Set<K>) {
    let lacking = Set::from_words([LACKING[value] as u64, (LACKING[value] >> 64) as u64]);
    let rising = Set::below(1 << value);
    (lacking.resized() - rising, rising)
}

/// Keeps the values that lead to one of the tallies in `goal`, and returns those that can be met.
/// The line is no longer than its number of values, whose states must fit in `K` words.
pub fn prune<const W: usize, const K: usize>(
    vars: &[Var],
    goal: u64,
    store: &mut Store<W>,
) -> Result<u64, Conflict> {
    let most = goal.ilog2() as usize % (MAX_VALUES + 1);
    // The tallies just after a place from which the goal is still in reach.
    let fewest = goal.trailing_zeros() as usize;
    let tallies = |place: usize| {
        (fewest + place + 1).saturating_sub(vars.len()).max(1)..most.min(place + 1) + 1
    };
    let mut layers = [[Set::<K>::EMPTY; MAX_VALUES + 1]; MAX_VALUES + 1];
    layers[0][0] = Set::single(0);
    for (place, &var) in vars.iter().enumerate() {
        let (now, mut next) = (&layers[place], [Set::EMPTY; MAX_VALUES + 1]);
        for value in store.set(var) {
            let (hidden, rising) = before(value);
            for tally in tallies(place) {
                next[tally] |= (now[tally] & hidden | now[tally - 1] & rising).raised(1 << value);
            }
        }
        layers[place + 1] = next;
    }

    let (mut leading, mut met): (Layer<K>, u64) = ([Set::EMPTY; MAX_VALUES + 1], 0);
    for tally in Set::<1>::from_word(goal) {
        leading[tally] = layers[vars.len()][tally];
        met |= u64::from(!leading[tally].is_empty()) << tally;
    }
    for (place, (&var, now)) in vars.iter().zip(&layers).enumerate().rev() {
        let (mut earlier, mut unused) = ([Set::EMPTY; MAX_VALUES + 1], 0);
        for value in store.set(var) {
            let ((hidden, rising), mut through) = (before(value), Set::EMPTY);
            for tally in tallies(place) {
                let from = leading[tally].lowered(1 << value);
                let (level, up) = (from & hidden & now[tally], from & rising & now[tally - 1]);
                earlier[tally] |= level;
                earlier[tally - 1] |= up;
                through |= level | up;
            }
            unused |= u64::from(through.is_empty()) << value;
        }
        store.discard(var, Set::from_word(unused))?;
        leading = earlier;
    }
    Ok(met)
}
