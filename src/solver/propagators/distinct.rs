//! All-different: singles, hidden singles and, at full strength, matching (Régin, "A Filtering
//! Algorithm for Constraints of Difference in CSPs", 1994).

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Reason, Store};

const LARGE_GROUP: usize = 16;

/// For different variables whose bits stand for the same values.
pub struct Distinct<const W: usize> {
    vars: Vec<Var>,
    matching: Matching<W>,
}

impl<const W: usize> Distinct<W> {
    pub fn new(vars: Vec<Var>) -> Self {
        Self { vars, matching: Matching::default() }
    }

    fn singles(&self, store: &mut Store<W>) -> Result<Status, Conflict> {
        let (mut taken, mut once, mut twice) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        let mut open = 0;
        let mut repeated = Set::EMPTY;
        for &var in &self.vars {
            let set = store.set(var);
            let several = set.has_several();
            let (candidates, fixed) = if several { (set, Set::EMPTY) } else { (Set::EMPTY, set) };
            twice |= once & candidates;
            once |= candidates;
            repeated |= taken & fixed;
            taken |= fixed;
            open += usize::from(several);
        }
        let available = (once - taken).len();
        if !repeated.is_empty() || available < open {
            return Err(Conflict);
        }
        // With no value to spare, a value that only one variable allows must go there.
        let hidden = if available == open { once - twice - taken } else { Set::EMPTY };
        if hidden.is_empty() && !once.meets(taken) {
            return Ok(if open == 0 { Status::Entailed } else { Status::Fixpoint });
        }
        for &var in &self.vars {
            let set = store.set(var);
            if (set & hidden).has_several() {
                return Err(Conflict);
            } else if set.meets(hidden) {
                // The other variables alone force this, whatever this one has lost already.
                store.refute(var, (once | taken) - (set & hidden))?;
            } else if set.has_several() {
                store.discard(var, taken)?;
            }
        }
        Ok(Status::Active)
    }
}

impl<const W: usize> Propagator<W> for Distinct<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        if strength < Strength::Full {
            return self.singles(store);
        }
        self.matching.prune(&self.vars, store)?;
        Ok(Status::Fixpoint)
    }

    /// Two variables have the same value, or some have too few values between them.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let (mut all, mut taken) = (Set::EMPTY, Set::EMPTY);
        for set in self.vars.iter().map(|&var| store.set(var)) {
            if !set.has_several() && taken.meets(set) {
                let holders = self.vars.iter().filter(|&&var| store.set(var) == set).take(2);
                holders.for_each(|&var| reason.domain_of(var, store));
                return true;
            }
            all |= set;
            taken |= if set.has_several() { Set::EMPTY } else { set };
        }
        let is_short = all.len() < self.vars.len();
        let Some(few) =
            is_short.then_some(all).or_else(|| self.matching.find(&self.vars, store).err())
        else {
            return false;
        };
        let confined = self.vars.iter().filter(|&&var| (store.set(var) - few).is_empty());
        confined.take(few.len() + 1).for_each(|&var| reason.lacks(var, Set::ALL - few));
        true
    }

    /// A large group is woken by almost every change, and seldom adds to what the disequalities took.
    fn is_slow(&self) -> bool {
        self.vars.len() >= LARGE_GROUP
    }

    fn effort(&self, _store: &Store<W>) -> u64 {
        1_000
    }
}

/// Régin's method on bit sets: a value stays if some way to give each variable its own uses it.
#[derive(Default)]
pub struct Matching<const W: usize> {
    /// For each value in the matching, the variable that has it.
    owners: Vec<Var>,
}

impl<const W: usize> Matching<W> {
    pub fn prune(&mut self, vars: &[Var], store: &mut Store<W>) -> Result<(), Conflict> {
        let matched = self.find(vars, store).map_err(|_| Conflict)?;

        // A value is tight unless its owner can move, perhaps by moving others, to a spare value.
        let mut tight = matched;
        loop {
            let can_move = |&value: &usize| !(store.set(self.owners[value]) - tight).is_empty();
            let loose: Set<W> = tight.into_iter().filter(can_move).collect();
            if loose.is_empty() {
                break;
            }
            tight -= loose;
        }
        for value in matched - tight {
            store.discard(self.owners[value], tight)?;
        }
        // Tight values can only be swapped around cycles.
        while !tight.is_empty() {
            let cycle = self.cycle_through(tight.first(), tight, store);
            for value in cycle {
                store.keep(self.owners[value], cycle)?;
            }
            tight -= cycle;
        }
        Ok(())
    }

    /// Gives each variable a value of its own, and tells which were given. Fails with a Hall set:
    /// some values that more variables than that are confined to.
    fn find(&mut self, vars: &[Var], store: &Store<W>) -> Result<Set<W>, Set<W>> {
        self.owners.resize(Set::<W>::CAPACITY, Var(0));
        let mut matched = Set::EMPTY;
        for &var in vars {
            let mut tried = Set::EMPTY;
            if !self.augment(var, store, &mut matched, &mut tried) {
                return Err(tried);
            }
        }
        Ok(matched)
    }

    /// Finds `var` a value, moving other variables to new values if it must.
    fn augment(
        &mut self,
        var: Var,
        store: &Store<W>,
        matched: &mut Set<W>,
        tried: &mut Set<W>,
    ) -> bool {
        let set = store.set(var);
        let value = (set - *matched).into_iter().next().or_else(|| {
            let untried = set - *tried;
            *tried |= untried;
            untried
                .into_iter()
                .find(|&value| self.augment(self.owners[value], store, matched, tried))
        });
        if let Some(value) = value {
            self.owners[value] = var;
            *matched |= Set::single(value);
        }
        value.is_some()
    }

    /// The values of `among` that lead to `start` and that it leads to, where a value leads to
    /// those that its owner allows.
    fn cycle_through(&self, start: usize, among: Set<W>, store: &Store<W>) -> Set<W> {
        let next = |value: usize| store.set(self.owners[value]) & among;
        let (mut reached, mut expanded) = (Set::single(start), Set::EMPTY);
        while let Some(value) = (reached - expanded).into_iter().next() {
            expanded |= Set::single(value);
            reached |= next(value);
        }
        let mut cycle = Set::single(start);
        loop {
            let leads_back = |&value: &usize| next(value).meets(cycle);
            let more: Set<W> = (reached - cycle).into_iter().filter(leads_back).collect();
            if more.is_empty() {
                return cycle;
            }
            cycle |= more;
        }
    }
}
