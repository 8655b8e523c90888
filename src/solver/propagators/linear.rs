//! Weighted sums of values and of counts, held between two bounds.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::interval::{Interval, Span};
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Literal, Reason, Store};

/// The sums that part of the terms can reach, counted from the least.
type Sums = Set<4>;

/// A longer sum waits until the short ones are done, since each run reads all of it.
const LONGEST_QUICK: usize = 24;

/// Adds `weight` for each step that the variable stands above its lowest value.
#[derive(Clone, Copy)]
pub struct Term {
    pub var: Var,
    pub weight: i64,
}

/// Adds `weight` if the variable takes one of `values`.
#[derive(Clone, Copy)]
pub struct Tally<const W: usize> {
    var: Var,
    values: Set<W>,
    weight: i64,
}

/// No variable is in two terms, no weight is zero, and no sum comes near overflow.
pub struct Linear<const W: usize> {
    terms: Vec<Term>,
    tallies: Vec<Tally<W>>,
    allowed: Interval,
    open: Vec<(Term, Sums)>,
}

impl Term {
    #[inline]
    fn range<const W: usize>(self, set: Set<W>) -> Interval {
        let (first, last) = (self.weight * set.first() as i64, self.weight * set.last() as i64);
        Interval { min: first.min(last), max: first.max(last) }
    }
}

impl<const W: usize> Tally<W> {
    pub fn new(Literal { var, values }: Literal<W>, weight: i64) -> Self {
        Self { var, values, weight }
    }

    #[inline]
    fn range(self, set: Set<W>) -> Interval {
        let sure = self.weight * i64::from((set - self.values).is_empty());
        let possible = self.weight * i64::from(set.meets(self.values));
        Interval { min: sure.min(possible), max: sure.max(possible) }
    }
}

impl<const W: usize> Linear<W> {
    pub fn new(terms: Vec<Term>, tallies: Vec<Tally<W>>, allowed: Interval) -> Self {
        Self { open: Vec::with_capacity(terms.len()), terms, tallies, allowed }
    }

    #[inline]
    fn ranges(&self, store: &Store<W>) -> impl Iterator<Item = Interval> {
        let terms = self.terms.iter().map(|term| term.range(store.set(term.var)));
        terms.chain(self.tallies.iter().map(|tally| tally.range(store.set(tally.var))))
    }

    fn total(&self, store: &Store<W>) -> Interval {
        self.ranges(store).fold(Interval::point(0), Span::plus)
    }

    /// No term may stand more than `up` above its least, or more than `down` below its most.
    fn narrow(&self, store: &mut Store<W>, up: i64, down: i64) -> Result<(), Conflict> {
        for &Term { var, weight } in &self.terms {
            let set = store.set(var);
            let (first, last) = (set.first() as i64, set.last() as i64);
            if weight.abs() * (last - first) > up.min(down) {
                let (rise, fall) = if weight > 0 { (up, down) } else { (down, up) };
                let steps =
                    |slack: i64| if weight.abs() == 1 { slack } else { slack / weight.abs() };
                store.keep(var, Set::between(last - steps(fall), first + steps(rise)))?;
            }
        }
        for &Tally { var, values, weight } in &self.tallies {
            if store.set(var).meets(values) && !(store.set(var) - values).is_empty() {
                let (to_hold, to_lack) = if weight > 0 { (up, down) } else { (down, up) };
                if weight.abs() > to_hold {
                    store.discard(var, values)?;
                } else if weight.abs() > to_lack {
                    store.keep(var, values)?;
                }
            }
        }
        Ok(())
    }

    /// The same as `hit_exactly`, for two open terms that each weigh 1 or -1.
    fn mirror(
        &self,
        store: &mut Store<W>,
        [first, second]: [Term; 2],
        goal: usize,
    ) -> Result<(), Conflict> {
        let sets = [store.set(first.var), store.set(second.var)];
        let least =
            |term: Term, set: Set<W>| if term.weight > 0 { set.first() } else { set.last() } as i64;
        let total = first.weight * least(first, sets[0])
            + second.weight * least(second, sets[1])
            + goal as i64;
        let mut kept = [Set::EMPTY; 2];
        for bit in sets[0] {
            let other = (second.weight * (total - first.weight * bit as i64)) as usize;
            if sets[1].contains(other) {
                kept = [kept[0] | Set::single(bit), kept[1] | Set::single(other)];
            }
        }
        store.keep(first.var, kept[0])?;
        store.keep(second.var, kept[1])
    }

    /// Keeps the values with which the terms can stand exactly `goal` above their least.
    fn hit_exactly(&mut self, store: &mut Store<W>, goal: usize) -> Result<(), Conflict> {
        let rise = |term: Term, set: Set<W>, bit: usize| {
            let steps = if term.weight > 0 { bit - set.first() } else { set.last() - bit };
            steps.saturating_mul(term.weight.unsigned_abs().min(Sums::CAPACITY as u64) as usize)
        };
        self.open.clear();
        let mut reached = Sums::single(0);
        for &term in self.terms.iter().filter(|term| store.is_open(term.var)) {
            self.open.push((term, reached));
            let set = store.set(term.var);
            let raised = set.into_iter().map(|bit| reached.raised(rise(term, set, bit)));
            reached = raised.fold(Sums::EMPTY, |all, sums| all | sums);
        }
        let mut wanted = Sums::single(goal);
        for &(term, reached) in self.open.iter().rev() {
            let set = store.set(term.var);
            let (mut kept, mut wanted_before) = (Set::EMPTY, Sums::EMPTY);
            for bit in set {
                let before = wanted.lowered(rise(term, set, bit)) & reached;
                if !before.is_empty() {
                    kept |= Set::single(bit);
                    wanted_before |= before;
                }
            }
            store.keep(term.var, kept)?;
            wanted = wanted_before;
        }
        Ok(())
    }
}

impl<const W: usize> Propagator<W> for Linear<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let (mut total, mut widest, mut open) = (Interval::point(0), 0, 0);
        self.ranges(store).for_each(|range| {
            total = Interval { min: total.min + range.min, max: total.max + range.max };
            widest = widest.max(range.max - range.min);
            open += usize::from(range.max > range.min);
        });
        let feasible = total.meet(self.allowed).ok_or(Conflict)?;
        if feasible == total {
            return Ok(Status::Entailed);
        }
        let (up, down) = (feasible.max - total.min, total.max - feasible.min);
        let may_have_gaps = feasible.min == feasible.max && self.tallies.is_empty() && widest > 1;
        let looks_closely = strength == Strength::Full || open == 2;
        if may_have_gaps && looks_closely && up < Sums::CAPACITY as i64 {
            let mut open = self.terms.iter().copied().filter(|term| store.is_open(term.var));
            match (open.next(), open.next(), open.next()) {
                (Some(a), Some(b), None) if a.weight.abs() == 1 && b.weight.abs() == 1 => {
                    self.mirror(store, [a, b], up as usize)?;
                }
                _ => self.hit_exactly(store, up as usize)?,
            }
            return Ok(Status::Fixpoint);
        }
        if widest > up.min(down) {
            self.narrow(store, up, down)?;
        }
        Ok(Status::Active)
    }

    fn fails(&mut self, store: &mut Store<W>) -> bool {
        self.total(store).meet(self.allowed).is_none()
    }

    /// The bounds that push the total too high or too low, less those that it would do without.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let total = self.total(store);
        let is_too_high = total.min > self.allowed.max;
        let mut spare = match is_too_high {
            true => total.min - self.allowed.max - 1,
            false if total.max < self.allowed.min => self.allowed.min - total.max - 1,
            false => return false,
        };
        let mut is_needed = |now: Interval, at_first: Interval| {
            let push = if is_too_high { now.min - at_first.min } else { at_first.max - now.max };
            let is_needed = push > spare;
            spare -= if is_needed { 0 } else { push };
            is_needed
        };
        for &term in &self.terms {
            let set = store.set(term.var);
            if is_needed(term.range(set), term.range(store.granted(term.var))) {
                let lacks_lower = is_too_high == (term.weight > 0);
                let (lower, higher) =
                    (Set::below(set.first()), Set::ALL - Set::below(set.last() + 1));
                reason.lacks(term.var, if lacks_lower { lower } else { higher });
            }
        }
        for &tally @ Tally { var, values, .. } in &self.tallies {
            if is_needed(tally.range(store.set(var)), tally.range(store.granted(var))) {
                reason.lacks(
                    var,
                    if store.set(var).meets(values) { Set::ALL - values } else { values },
                );
            }
        }
        true
    }

    fn is_slow(&self) -> bool {
        self.terms.len() + self.tallies.len() > LONGEST_QUICK
    }
}
