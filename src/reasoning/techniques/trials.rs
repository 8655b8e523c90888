//! Trials: a value is supposed and followed to a broken rule, keeping only the steps that matter.

use std::collections::BTreeSet;

use super::catalogue::Technique;
use super::deduction::{Argument, Breach, Grounds, Refutation};
use crate::engine::Difficulty;
use crate::model::Var;
use crate::reasoning::deducer::{Deducer, Goal, MAX_TRIED};
use crate::solver::{Conclusion, ConstraintId, Fact, Mark, Reach};
use crate::work::TimedOut;

/// How many refuted values are gathered, to pick the shortest trial among them.
const ENOUGH: usize = 6;
/// What each doubling of a trial's length adds to its rating.
const RATING_A_DOUBLING: f64 = 0.5;

impl Deducer {
    /// Some of the facts that a probe refutes, the shortest trial last. It gives up once probes
    /// have run `last_run` constraints in all. It drops the facts that no deeper probe can refute.
    pub(super) fn refuted(
        &mut self,
        facts: &mut Vec<Fact>,
        reach: Reach,
        goal: Goal,
        last_run: u64,
    ) -> Result<Vec<Fact>, TimedOut> {
        let (mut found, mut has_run_dry) = (Vec::<(usize, usize, Fact)>::new(), Vec::new());
        for (tried, &fact) in facts.iter().enumerate() {
            // One value fewer among dozens tells little, so those are gathered all at once.
            let has_enough = found.len() == ENOUGH
                && found.first().is_some_and(|&(values, ..)| values <= MAX_TRIED);
            if has_enough || self.solver.probe_record().runs > last_run {
                break;
            } else if tried % 16 == 0 {
                goal.deadline.check()?;
            }
            if self.solver.refutes(fact, reach) {
                let length = self.solver.probe_record().trace.len();
                found.push((self.solver.domain(fact.var).len(), length, fact));
            }
            has_run_dry.push(self.solver.probe_record().ran_dry);
        }
        let mut has_run_dry = has_run_dry.into_iter();
        facts.retain(|_| has_run_dry.next() != Some(true));
        found.sort_by_cached_key(|&(values, length, _)| (values, length));
        Ok(found.into_iter().rev().map(|(.., fact)| fact).collect())
    }

    /// The way from a value to its contradiction, if there is one within reach.
    pub(super) fn trial(&mut self, fact: Fact, reach: Reach, tier: Difficulty) -> Option<Argument> {
        if !self.solver.allows(fact) || !self.solver.refutes(fact, reach) {
            return None;
        }
        let trace = self.solver.probe_record().trace.clone();
        let start = self.solver.mark();
        self.solver.assign(fact).ok()?;
        // One after another, the constraints get at least as far as they did in rounds.
        let failed = trace.into_iter().find(|&id| {
            let strength = self.solver.probing_strength(id);
            self.solver.run(id, strength).is_err()
        });
        let proof = failed.map(|_| self.solver.prove(Conclusion::Conflict, start));
        let (proof, end) =
            (proof.unwrap_or_default(), failed.map(|id| (id, self.breach(id, start))));
        self.solver.undo(start);

        let mut links = proof.inferences;
        links.retain(|link| self.is_answer(link.var));
        let mut premises: Vec<Var> = links.iter().map(|link| link.var).collect();
        match end {
            Some((id, _)) if self.solver.is_distinct(id) => premises.extend(self.split_scope(id).0),
            _ => premises.extend(proof.premises.iter().map(|&(var, _)| var)),
        }
        let steps = links.iter().filter(|link| link.after.len() == 1).count();
        let technique =
            if tier == Difficulty::Medium { Technique::Lookahead } else { Technique::Trial };
        let argument =
            Argument::new(technique, Grounds::Trial(Refutation { fact, links, end }), premises);
        Some(Argument {
            tier,
            rating: argument.rating + RATING_A_DOUBLING * (steps.max(1) as f64).log2(),
            reads: proof.premises.iter().map(|(var, lost)| (*var, lost.bits())).collect(),
            ..argument
        })
    }

    /// How a constraint that has just failed does so, given all that changed since the mark.
    fn breach(&self, id: ConstraintId, since: Mark) -> Breach {
        if !self.solver.is_distinct(id) {
            return Breach::Other;
        }
        let scope = self.solver.scope(id);
        let mut taken = BTreeSet::new();
        let mut written = scope.iter().filter_map(|&var| self.solver.value(var));
        if let Some(value) = written.find(|&value| !taken.insert(value)) {
            return Breach::Repeated(value);
        }
        let values = |var: Var| self.solver.domain(var).values();
        let starved = |&&var: &&Var| {
            self.solver.value(var).is_none() && values(var).all(|value| taken.contains(&value))
        };
        if let Some(&var) = scope.iter().find(starved).filter(|&&var| self.is_answer(var)) {
            return Breach::NoValue(var);
        }
        let left: BTreeSet<i64> = scope.iter().flat_map(|&var| values(var)).collect();
        let changes = self.solver.changes(since).filter(|change| scope.contains(&change.var));
        let lost = changes.flat_map(|change| change.removed.values());
        let lost: BTreeSet<i64> = lost.filter(|value| !left.contains(value)).collect();
        match lost.first() {
            Some(&value) if left.len() + lost.len() == scope.len() => Breach::NoPlace(value),
            _ => Breach::Crowded,
        }
    }
}
