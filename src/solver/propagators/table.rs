//! Constraints as lists of the tuples that they allow, a bit for each (Demeulenaere et al.,
//! "Compact-Table", 2016).

use std::sync::Arc;

use super::{FEW_TUPLES, Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Reason, Store};

/// For each 64 rows, each variable and each value: which of the rows allow the value.
pub struct Rows {
    masks: Vec<u64>,
    arity: usize,
    widest: usize,
    count: usize,
}

impl Rows {
    pub fn new(arity: usize, widest: usize) -> Self {
        Self { masks: Vec::new(), arity, widest, count: 0 }
    }

    /// Adds a row, given as each place with each value that it allows there.
    pub fn push(&mut self, allowed: impl Iterator<Item = (usize, usize)>) {
        let block = self.count / 64 * self.arity * self.widest;
        self.masks.resize(block + self.arity * self.widest, 0);
        for (place, bit) in allowed {
            self.masks[block + place * self.widest + bit] |= 1 << (self.count % 64);
        }
        self.count += 1;
    }

    fn blocks(&self) -> impl Iterator<Item = &[u64]> {
        self.masks.chunks(self.arity * self.widest)
    }

    /// In one block, the rows that allow any of the values at a place.
    #[inline]
    fn allowing<const W: usize>(&self, block: &[u64], place: usize, values: Set<W>) -> u64 {
        values.into_iter().fold(0, |rows, bit| rows | block[place * self.widest + bit])
    }
}

/// The lowest and the highest member, or 0 if there is none, and the others. Most sets have no
/// others, so a loop over those is easy for the processor to predict.
#[inline]
fn ends_and_between<const W: usize>(set: Set<W>) -> ([usize; 2], Set<W>) {
    let ends = [set.first().min(set.last()), set.last()];
    (ends, set - Set::single(ends[0]) - Set::single(ends[1]))
}

/// A constraint on two variables.
pub struct Pair<const W: usize> {
    pub vars: [Var; 2],
    /// For each value of the first, the values of the second that go with it.
    pub partners: Arc<[u64]>,
}

impl<const W: usize> Propagator<W> for Pair<W> {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        let [first, second] = self.vars;
        let others = store.set(second);
        let (mut kept, mut reached, mut common) = (Set::EMPTY, Set::EMPTY, others);
        for bit in store.set(first) {
            let partners = Set::from_word(self.partners[bit]) & others;
            if !partners.is_empty() {
                kept |= Set::single(bit);
                reached |= partners;
                common &= partners;
            }
        }
        store.keep(first, kept)?;
        store.keep(second, reached)?;
        Ok(if common == reached { Status::Entailed } else { Status::Fixpoint })
    }

    /// The second lacks every partner of the first, which lacks each value that has others.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let [first, second] = self.vars;
        let partners = |bit: usize| Set::<W>::from_word(self.partners[bit]);
        let missing = store.set(first).into_iter().fold(Set::EMPTY, |all, bit| all | partners(bit));
        let has_others = |&bit: &usize| !(partners(bit) - missing).is_empty();
        reason.lacks(first, (0..self.partners.len()).filter(has_others).collect());
        reason.lacks(second, missing);
        !store.set(second).meets(missing)
    }
}

/// A constraint on three variables or more.
pub struct Table<const W: usize> {
    vars: Vec<Var>,
    rows: Arc<Rows>,
    unsupported: Vec<Set<W>>,
    /// For an explanation: for each place and block, the rows that the later places allow.
    live: Vec<u64>,
}

impl<const W: usize> Table<W> {
    pub fn new(vars: &[Var], rows: Arc<Rows>) -> Self {
        Self {
            vars: vars.to_vec(),
            rows,
            unsupported: vec![Set::EMPTY; vars.len()],
            live: Vec::new(),
        }
    }
}

impl<const W: usize> Propagator<W> for Table<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let mut open = 0;
        for (unsupported, &var) in self.unsupported.iter_mut().zip(&self.vars) {
            *unsupported = store.set(var);
            open += usize::from(store.is_open(var));
        }
        let glancing = strength == Strength::Weak && open > 2;
        let mut ways = 0;
        let widest = self.rows.widest;
        for block in self.rows.blocks() {
            let mut live = u64::MAX;
            for (masks, &var) in block.chunks(widest).zip(&self.vars) {
                let (ends, between) = ends_and_between(store.set(var));
                live &= between
                    .into_iter()
                    .fold(masks[ends[0]] | masks[ends[1]], |rows, bit| rows | masks[bit]);
            }
            if live == 0 {
                continue;
            }
            ways += live.count_ones() as usize;
            if glancing && ways > FEW_TUPLES {
                return Ok(Status::Fixpoint);
            }
            let mut left = Set::EMPTY;
            for (masks, unsupported) in block.chunks(widest).zip(&mut self.unsupported) {
                let ([first, last], between) = ends_and_between(*unsupported);
                let supported =
                    |bit: usize| if masks[bit] & live == 0 { Set::EMPTY } else { Set::single(bit) };
                *unsupported -= between
                    .into_iter()
                    .map(supported)
                    .fold(supported(first) | supported(last), |all, it| all | it);
                left |= *unsupported;
            }
            if left.is_empty() {
                break;
            }
        }
        for (&unsupported, &var) in self.unsupported.iter().zip(&self.vars) {
            store.discard(var, unsupported)?;
        }
        Ok(if open <= 1 { Status::Entailed } else { Status::Fixpoint })
    }

    /// Gives back, place by place, each lost value that brings no row back to life.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let (rows, blocks, arity) = (&self.rows, self.rows.count.div_ceil(64), self.vars.len());
        self.live.clear();
        self.live.resize((arity + 2) * blocks, u64::MAX);
        let (earlier, later) = self.live.split_at_mut(blocks);
        for (place, &var) in self.vars.iter().enumerate().rev() {
            for (at, block) in rows.blocks().enumerate() {
                let allowed = rows.allowing(block, place, store.set(var));
                later[place * blocks + at] = later[(place + 1) * blocks + at] & allowed;
            }
        }
        if later[..blocks].iter().any(|&live| live != 0) {
            return false;
        }
        for (place, &var) in self.vars.iter().enumerate() {
            let (at_first, later) =
                (store.granted(var) | store.set(var), &later[(place + 1) * blocks..]);
            let revives = |&bit: &usize| {
                let mut each = rows.blocks().zip(earlier.iter().zip(later));
                each.any(|(block, (earlier, later))| {
                    block[place * rows.widest + bit] & earlier & later != 0
                })
            };
            let needed: Set<W> = (at_first - store.set(var)).into_iter().filter(revives).collect();
            reason.lacks(var, needed | (Set::ALL - at_first));
            for (earlier, block) in earlier.iter_mut().zip(rows.blocks()) {
                *earlier &= rows.allowing(block, place, at_first - needed);
            }
        }
        true
    }
}
