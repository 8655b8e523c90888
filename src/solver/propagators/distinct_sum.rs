//! The sum of variables that all differ, by the sets of values that could make it up.

use std::sync::Arc;

use super::distinct::Matching;
use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::disequalities::DisequalityGraph;
use crate::solver::interval::Interval;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};

/// With more values than this, combinations cost a search more than they save it.
const WIDEST_IN_SEARCH: usize = 12;

/// The bits of `vars` add up to `goal`, plus the bit of `total` if there is one.
///
/// It only adds to what a `Linear` on the same sum finds, and needs one beside it.
pub struct DistinctSum<const W: usize> {
    vars: Vec<Var>,
    total: Option<Var>,
    goal: i64,
    disequalities: Arc<DisequalityGraph>,
    matching: Matching<W>,
    open: Vec<Var>,
    /// For each open variable, the values that no combination has yet been seen to give it.
    unsupported: Vec<Set<W>>,
    /// The values still to be had, and the running sums of them.
    pool: Vec<usize>,
    pool_sums: Vec<i64>,
}

/// The state of one pass over the combinations.
struct Survey<const W: usize> {
    /// What the open variables must add up to if `total` takes its bit 0.
    goal: i64,
    sums: Interval,
    totals: Set<W>,
    supported_totals: Set<W>,
    /// The values that are in every combination so far.
    needed: Set<W>,
    /// Whether to make sure that a combination can be shared out among the variables.
    exact: bool,
    combinations_left: usize,
    steps_left: usize,
}

impl<const W: usize> DistinctSum<W> {
    pub fn new(
        vars: Vec<Var>,
        total: Option<Var>,
        goal: i64,
        disequalities: &Arc<DisequalityGraph>,
    ) -> Self {
        Self {
            disequalities: disequalities.clone(),
            vars,
            total,
            goal,
            matching: Matching::default(),
            open: Vec::new(),
            unsupported: Vec::new(),
            pool: Vec::new(),
            pool_sums: Vec::new(),
        }
    }

    /// Adds `count` more of the first `end` values of the pool to `chosen`, in every way that can
    /// reach the sum. Gives up when it runs out of steps, or of anything to learn.
    fn combine(
        &mut self,
        survey: &mut Survey<W>,
        store: &mut Store<W>,
        (chosen, sum): (Set<W>, i64),
        (count, end): (usize, usize),
    ) -> Option<()> {
        survey.steps_left = survey.steps_left.checked_sub(1)?;
        if count == 0 {
            return self.admit(survey, store, chosen, sum);
        }
        for highest in (count - 1..end).rev() {
            let value = self.pool[highest];
            let most = self.pool_sums[highest + 1] - self.pool_sums[highest + 1 - count];
            let least = self.pool_sums[count - 1] + value as i64;
            if sum + most < survey.sums.min {
                break;
            }
            if sum + least <= survey.sums.max {
                let so_far = (chosen | Set::single(value), sum + value as i64);
                self.combine(survey, store, so_far, (count - 1, highest))?;
            }
        }
        Some(())
    }

    fn admit(
        &mut self,
        survey: &mut Survey<W>,
        store: &mut Store<W>,
        chosen: Set<W>,
        sum: i64,
    ) -> Option<()> {
        let total = Set::single((sum - survey.goal) as usize) & survey.totals;
        if total.is_empty() || !self.open.iter().all(|&var| store.set(var).meets(chosen)) {
            return Some(());
        }
        let start = store.checkpoint();
        let fits = !survey.exact
            || (self.open.iter().all(|&var| store.keep(var, chosen).is_ok())
                && self.matching.prune(&self.open, store).is_ok());
        let mut in_doubt = Set::EMPTY;
        for (unsupported, &var) in self.unsupported.iter_mut().zip(&self.open) {
            if fits {
                *unsupported -= store.set(var) & chosen;
            }
            in_doubt |= *unsupported;
        }
        store.undo(start);
        if fits {
            survey.combinations_left = survey.combinations_left.checked_sub(1)?;
            survey.supported_totals |= total;
            survey.needed &= chosen;
        }
        in_doubt |= survey.needed | (survey.totals - survey.supported_totals);
        (!in_doubt.is_empty()).then_some(())
    }
}

impl<const W: usize> Propagator<W> for DistinctSum<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        self.open.clear();
        self.unsupported.clear();
        let (mut goal, mut taken, mut available) = (self.goal, Set::EMPTY, Set::EMPTY);
        for &var in &self.vars {
            let set = store.set(var);
            if set.has_several() {
                self.open.push(var);
                self.unsupported.push(set);
                available |= set;
            } else {
                goal -= set.first() as i64;
                taken |= set;
            }
        }
        if self.open.len() <= 1 {
            return Ok(Status::Entailed);
        }
        if strength == Strength::Search && available.last() >= WIDEST_IN_SEARCH {
            return Ok(Status::Fixpoint);
        }
        self.pool.clear();
        self.pool.extend(available - taken);
        self.pool_sums.clear();
        self.pool_sums.push(0);
        self.pool_sums.extend(self.pool.iter().scan(0, |sum, &value| {
            *sum += value as i64;
            Some(*sum)
        }));
        let totals = self.total.map_or(Set::single(0), |total| store.set(total));
        let searching = strength == Strength::Search;
        let glancing = strength == Strength::Weak && self.open.len() > 2;
        let mut survey = Survey {
            goal,
            sums: Interval { min: goal + totals.first() as i64, max: goal + totals.last() as i64 },
            totals,
            supported_totals: Set::EMPTY,
            needed: if searching { available } else { Set::EMPTY },
            exact: !searching && !glancing,
            combinations_left: if glancing { 1 } else { usize::MAX },
            steps_left: if searching { 100 } else { 5_000 },
        };
        let all = (self.open.len(), self.pool.len());
        if self.combine(&mut survey, store, (Set::EMPTY, 0), all).is_none() {
            return Ok(Status::Fixpoint);
        }
        for (&var, &unsupported) in self.open.iter().zip(&self.unsupported) {
            store.discard(var, unsupported)?;
        }
        if let Some(total) = self.total {
            store.keep(total, survey.supported_totals)?;
        }
        self.disequalities.exclude(survey.needed, &self.vars, store)?;
        Ok(Status::Active)
    }

    fn is_slow(&self) -> bool {
        true
    }
}
