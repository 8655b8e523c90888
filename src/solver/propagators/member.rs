//! A variable equals at least one of some others, each perhaps plus a constant, as in `c + 1 in around(c)`.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Reason, Store};

/// No variable is in it twice.
pub struct Member<const W: usize> {
    pub subject: Var,
    /// The values of the subject that need no match.
    pub exempt: Set<W>,
    /// Each with what to add to a bit of the subject to get the bit that matches it.
    pub others: Vec<(Var, i64)>,
}

impl<const W: usize> Propagator<W> for Member<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let own = store.set(self.subject);
        let (mut matched, mut count, mut last) = (Set::EMPTY, 0, self.others[0]);
        for &(var, shift) in &self.others {
            let matches = store.set(var).shifted(-shift) & own;
            if !matches.is_empty() {
                (matched, count, last) = (matched | matches, count + 1, (var, shift));
            }
        }
        let is_forced = count <= 1 && !own.meets(self.exempt);
        if strength > Strength::Weak || count == 0 || is_forced {
            store.keep(self.subject, matched | self.exempt)?;
        }
        if is_forced {
            store.keep(last.0, matched.shifted(last.1))?;
        }
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let own = store.set(self.subject);
        reason.domain_of(self.subject, store);
        self.others.iter().for_each(|&(var, shift)| reason.lacks(var, own.shifted(shift)));
        !own.meets(self.exempt) && reason.0.iter().all(|&literal| store.is_false(literal))
    }
}
