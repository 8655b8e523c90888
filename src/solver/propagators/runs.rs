//! The lengths of the runs of one value along a line, with a bit for each place.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Literal, Reason, Store};

/// Places are sets of `K` words. Bit `i + 1` stands for variable `i`, and the bit past each end for
/// a gap that is always there.
pub struct Runs<const K: usize> {
    vars: Vec<Var>,
    value: i64,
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
    pub fn new(vars: &[Var], value: i64, lengths: &[usize]) -> Option<Self> {
        let fits = vars.len() + 2 < Set::<K>::CAPACITY;
        (fits && lengths.iter().all(|&length| length <= vars.len())).then(|| Self {
            vars: vars.to_vec(),
            value,
            lengths: lengths.to_vec(),
            starts: vec![Set::EMPTY; lengths.len()],
        })
    }

    fn line<const W: usize>(&self, store: &Store<W>) -> Line<K> {
        let (mut fillable, mut skippable) = (Set::EMPTY, Set::single(0));
        for &var in self.vars.iter().rev() {
            let (set, filled) = (store.set(var), store.bit(var, self.value));
            fillable = fillable.raised(1) | Set::from_word(set.meets(filled).into());
            skippable = skippable.raised(1) | Set::from_word((set != filled).into());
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

    fn is_filled<const W: usize>(&self, place: usize, store: &Store<W>) -> Literal<W> {
        let var = self.vars[place - 1];
        Literal { var, values: store.bit(var, self.value) }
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
            let is_filled = self.is_filled(place, store);
            store.make_true(if must_fill.contains(place) { is_filled } else { !is_filled })?;
        }
        Ok(Status::Active)
    }

    /// Opens each known place again, as long as the runs still do not fit.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let mut line = self.line(store);
        if self.pack(line) {
            return false;
        }
        let places = Set::below(self.vars.len() + 1) - Set::single(0);
        // Gaps go first, since a few filled places say more than many gaps.
        for place in (places - line.fillable).into_iter().chain(places - line.skippable) {
            let (is_filled, bit) = (self.is_filled(place, store), Set::single(place));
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
