//! The lengths of the runs of one value along a line, with a bit for each place.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Literal, Reason, Store};

/// Places are sets of `K` words. Bit `i + 1` stands for variable `i`, and the bit past each end for
/// a gap that is always there.
pub struct Runs<const K: usize> {
    /// Each with the bit of the value that makes the runs, which may be out of range.
    vars: Vec<(Var, usize)>,
    has_repeats: bool,
    lengths: Vec<usize>,
    /// For each run, where it can start.
    starts: Vec<Set<K>>,
}

/// The places that can be in a run, and those that can be left out of every run.
#[derive(Clone, Copy)]
struct Line<const K: usize> {
    fillable: Set<K>,
    skippable: Set<K>,
}

impl<const K: usize> Runs<K> {
    /// None if the line or a run is too long for the bits.
    pub fn new<const W: usize>(
        vars: &[Var],
        value: i64,
        lengths: &[usize],
        store: &Store<W>,
    ) -> Option<Self> {
        let bit = |var| store.bit(var, value).into_iter().next().unwrap_or(usize::MAX);
        let fits = vars.len() + 2 < Set::<K>::CAPACITY;
        (fits && lengths.iter().all(|&length| length <= vars.len())).then(|| Self {
            vars: vars.iter().map(|&var| (var, bit(var))).collect(),
            has_repeats: (1..vars.len()).any(|at| vars[..at].contains(&vars[at])),
            lengths: lengths.to_vec(),
            starts: vec![Set::EMPTY; lengths.len()],
        })
    }

    fn line<const W: usize>(&self, store: &Store<W>) -> Line<K> {
        let (mut fillable, mut skippable) = (Set::EMPTY, Set::single(0));
        for &(var, bit) in self.vars.iter().rev() {
            let (may_fill, is_open) = (store.set(var).contains(bit), store.is_open(var));
            fillable = fillable.wrapping_add(fillable) | Set::from_word(may_fill.into());
            skippable =
                skippable.wrapping_add(skippable) | Set::from_word((is_open | !may_fill).into());
        }
        Line { fillable: fillable.raised(1), skippable: skippable.raised(1) | Set::single(0) }
    }

    /// Notes where each run can start, given those before it. Tells whether they all fit.
    fn pack(&mut self, Line { fillable, skippable }: Line<K>) -> bool {
        let mut gaps = spread_up(Set::single(0), skippable);
        for (starts, &length) in self.starts.iter_mut().zip(&self.lengths) {
            let room =
                (0..length).fold(skippable.lowered(length), |room, by| room & fillable.lowered(by));
            *starts = gaps.raised(1) & room;
            gaps = spread_up(starts.raised(length), skippable);
        }
        gaps.contains(self.vars.len() + 1)
    }

    /// Keeps the starts that leave room for the later runs too. Gives the places that some
    /// arrangement leaves out of every run.
    fn unpack(&mut self, skippable: Set<K>) -> Set<K> {
        let (mut gaps, mut skipped) =
            (spread_down(Set::single(self.vars.len() + 1), skippable), Set::EMPTY);
        for (starts, &length) in self.starts.iter_mut().zip(&self.lengths).rev() {
            *starts &= gaps.lowered(length);
            skipped |= gaps & spread_up(starts.raised(length), skippable);
            gaps = spread_down(starts.lowered(1), skippable);
        }
        skipped | gaps & spread_up(Set::single(0), skippable)
    }

    fn covered(&self) -> Set<K> {
        let runs = self.starts.iter().zip(&self.lengths);
        runs.fold(Set::EMPTY, |all, (starts, &length)| {
            (0..length).fold(all, |all, by| all | starts.raised(by))
        })
    }

    /// What shows from pushing every run to one end, then to the other: the places that a run
    /// may cover, and those that it covers both times.
    fn slide(&self) -> (Set<K>, Set<K>) {
        let (mut reach, mut overlap) = (Set::EMPTY, Set::EMPTY);
        for (starts, length) in self.starts.iter().zip(&self.lengths) {
            let (first, last) = (starts.first(), starts.last());
            reach |= Set::below(last + length) - Set::below(first);
            overlap |= Set::below(first + length) - Set::below(last);
        }
        (reach, overlap)
    }

    fn is_filled<const W: usize>(&self, place: usize) -> Literal<W> {
        let (var, bit) = self.vars[place - 1];
        Literal {
            var,
            values: if bit < Set::<W>::CAPACITY { Set::single(bit) } else { Set::EMPTY },
        }
    }
}

impl<const W: usize, const K: usize> Propagator<W> for Runs<K> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let line = self.line(store);
        if !self.pack(line) {
            return Err(Conflict);
        }
        let skipped = self.unpack(line.skippable);
        let (may_fill, must_fill) = match strength {
            Strength::Weak => self.slide(),
            _ => (self.covered(), Set::ALL - skipped),
        };
        for place in line.fillable & line.skippable & (must_fill | (Set::ALL - may_fill)) {
            let is_filled = self.is_filled::<W>(place);
            store.make_true(if must_fill.contains(place) { is_filled } else { !is_filled })?;
        }
        let is_exact = strength != Strength::Weak && !self.has_repeats;
        Ok(if is_exact { Status::Fixpoint } else { Status::Active })
    }

    /// Opens each known place again, as long as the runs still do not fit.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let mut line = self.line(store);
        if self.pack(line) {
            return false;
        }
        let places = Set::below(self.vars.len() + 1) - Set::single(0);
        // The latest go first, since a reason from early guesses makes a better clause. Then gaps
        // do, since a few filled places say more than many gaps.
        let rank = |place: usize| {
            let level = store.level_of(self.vars[place - 1].0);
            (Reverse(level), line.fillable.contains(place), place)
        };
        let known = places - (line.fillable & line.skippable);
        let mut order: SmallVec<[_; 64]> = known.into_iter().map(rank).collect();
        order.sort_unstable();
        for (.., place) in order {
            let (is_filled, bit) = (self.is_filled::<W>(place), Set::single(place));
            let opened = Line { fillable: line.fillable | bit, skippable: line.skippable | bit };
            if !store.granted(is_filled.var).has_several() || self.pack(opened) {
                reason.is_true(if line.fillable.contains(place) { is_filled } else { !is_filled });
            } else {
                line = opened;
            }
        }
        true
    }
}

/// The places of `through` that can be reached upwards from the seeds in it, by a carry.
#[inline]
fn spread_up<const K: usize>(seeds: Set<K>, through: Set<K>) -> Set<K> {
    let seeds = seeds & through;
    (through - through.wrapping_add(seeds)) | seeds
}

#[inline]
fn spread_down<const K: usize>(seeds: Set<K>, through: Set<K>) -> Set<K> {
    spread_up(seeds.mirrored(), through.mirrored()).mirrored()
}
