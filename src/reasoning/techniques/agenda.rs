//! The single rules that have something to say, kept up to date as the board changes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::rules::Rules;
use crate::reasoning::deducer::{Deducer, sound};
use crate::solver::{ConstraintId, Mark, Strength};

/// What makes a constraint the one to take next: it leaves few values, it follows on from the last
/// step, and it is small.
type Rank = (usize, Reverse<usize>, usize, ConstraintId);

/// Some of the constraints, at one strength.
pub struct Agenda {
    pub strength: Strength,
    /// Whether [`Agenda::refresh`] stops at its first change, so that other agendas may answer it.
    is_paced: bool,
    is_member: Vec<bool>,
    /// Those whose variables have changed since they were last tried.
    stale: Vec<ConstraintId>,
    is_stale: Vec<bool>,
    ready: BTreeSet<Rank>,
    ranks: Vec<Option<Rank>>,
    /// The changes up to here have been taken account of.
    seen: Mark,
    refreshes: usize,
}

impl Agenda {
    pub fn new(deducer: &Deducer, strength: Strength, has: impl Fn(ConstraintId) -> bool) -> Self {
        let all = deducer.solver.constraints();
        let is_member: Vec<bool> = all.clone().map(has).collect();
        let mut stale: Vec<ConstraintId> = all.filter(|id| is_member[id.index()]).collect();
        stale.reverse();
        Self {
            strength,
            is_paced: false,
            is_stale: is_member.clone(),
            ranks: vec![None; is_member.len()],
            is_member,
            stale,
            ready: BTreeSet::new(),
            seen: deducer.solver.mark(),
            refreshes: 0,
        }
    }

    pub fn paced(self) -> Self {
        Self { is_paced: true, ..self }
    }

    /// The constraints that would narrow the answer, the best first.
    pub fn ready(&self) -> impl ExactSizeIterator<Item = ConstraintId> {
        self.ready.iter().map(|&(.., id)| id)
    }

    /// Tries the stale constraints. What needs no telling is done at once: all that concerns only
    /// auxiliary variables, and what [`Rules::goes_without_saying`]. Tells whether there was any.
    pub fn refresh(&mut self, deducer: &mut Deducer, rules: &Rules, follows_step: bool) -> bool {
        let mut has_changed = false;
        self.refreshes += 1;
        while let Some(id) = self.next_stale(deducer) {
            self.ranks[id.index()].take().map(|rank| self.ready.remove(&rank));
            let start = deducer.solver.mark();
            sound(deducer.solver.run(id, self.strength));
            let solver = &deducer.solver;
            let left = (solver.changes(start).map(|change| change.var))
                .filter(|&var| deducer.is_answer(var))
                .map(|var| solver.domain(var));
            let left: Vec<_> = left.collect();
            match left.iter().map(|domain| domain.len()).min() {
                Some(fewest) if !rules.goes_without_saying(deducer, id, &left, follows_step) => {
                    let rank = (fewest, Reverse(self.refreshes), solver.scope(id).len(), id);
                    self.ranks[id.index()] = Some(rank);
                    self.ready.insert(rank);
                    deducer.solver.undo(start);
                }
                _ => has_changed |= solver.changes(start).len() > 0,
            }
            if has_changed && self.is_paced {
                break;
            }
        }
        has_changed
    }

    fn next_stale(&mut self, deducer: &Deducer) -> Option<ConstraintId> {
        for change in deducer.solver.changes(self.seen) {
            for &id in deducer.solver.readers(change.var) {
                if self.is_member[id.index()] && !self.is_stale[id.index()] {
                    self.is_stale[id.index()] = true;
                    self.stale.push(id);
                }
            }
        }
        self.seen = deducer.solver.mark();
        self.stale.pop().inspect(|id| self.is_stale[id.index()] = false)
    }
}
