//! An argument is a list of inferences. It can be replayed, and so cut down to what it needs.

use crate::model::Var;
use crate::reasoning::deducer::{Deducer, sound};
use crate::solver::{Conflict, ConstraintId, Domain, Strength};
use crate::solver::{Fact, Reach};

/// One narrowing of one variable.
#[derive(Clone, Copy)]
pub enum Inference<'a> {
    /// What one constraint says about one of its variables.
    Rule { id: ConstraintId, strength: Strength, var: Var },
    /// A claim that leads to a contradiction.
    Refutation { fact: Fact, reach: Reach<'a> },
}

impl Inference<'_> {
    pub fn var(self) -> Var {
        match self {
            Self::Rule { var, .. } | Self::Refutation { fact: Fact { var, .. }, .. } => var,
        }
    }
}

impl Deducer {
    /// What one run of a constraint would remove. Nothing is changed.
    pub fn preview(
        &mut self,
        id: ConstraintId,
        strength: Strength,
    ) -> Result<Vec<Narrowing>, Conflict> {
        let before = self.solver.mark();
        let outcome = self.solver.run(id, strength);
        let mut vars: Vec<Var> = self.solver.changes(before).map(|change| change.var).collect();
        vars.sort_unstable();
        vars.dedup();
        let left: Vec<Domain> = vars.iter().map(|&var| self.solver.domain(var)).collect();
        self.solver.undo(before);
        let narrowing = |(var, after)| Narrowing { var, before: self.solver.domain(var), after };
        outcome.map(|()| vars.into_iter().zip(left).map(narrowing).collect())
    }

    /// Draws an inference, as far as it holds on the present board.
    pub fn infer(&mut self, inference: Inference) -> Result<(), Conflict> {
        match inference {
            Inference::Rule { id, strength, var } => {
                let before = self.solver.mark();
                let outcome = self.solver.run(id, strength);
                let left = self.solver.domain(var);
                self.solver.undo(before);
                outcome?;
                self.keep(var, left)
            }
            Inference::Refutation { fact, reach } if self.solver.refutes(fact, reach) => {
                self.solver.remove(fact)
            }
            Inference::Refutation { .. } => Ok(()),
        }
    }

    /// The inferences without which the argument would not settle `target` or, if there is none,
    /// end in a contradiction. Where there is a choice it keeps the earlier, which are the simpler.
    pub fn essentials<'a>(
        &mut self,
        argument: &[Inference<'a>],
        target: Option<Var>,
    ) -> Vec<Inference<'a>> {
        let mut drawn = Vec::new();
        let start = self.solver.mark();
        let mut kept = Vec::new();
        for &inference in argument {
            let before = self.solver.mark();
            if self.concludes(inference, target) {
                self.solver.undo(before);
                kept.push(inference);
                break;
            } else if self.solver.changes(before).len() > 0 {
                let (var, after) = (inference.var(), self.solver.domain(inference.var()));
                drawn.push((inference, before, (var, after)));
            }
        }
        // Going backwards, only the few inferences kept so far have to be replayed. Most of the
        // others are idle, so they are dropped in longer and longer strides.
        let mut stride = 1;
        while !drawn.is_empty() && !kept.is_empty() {
            let first = drawn.len().saturating_sub(stride);
            self.solver.undo(drawn[first].1);
            if self.replays(&kept, target) {
                drawn.truncate(first);
                stride *= 2;
            } else if stride == 1 {
                kept.extend(drawn.pop().map(|(inference, ..)| inference));
            } else {
                self.solver.undo(drawn[first].1);
                for (_, before, (var, after)) in &mut drawn[first..] {
                    *before = self.solver.mark();
                    sound(self.keep(*var, *after));
                }
                stride = 1;
            }
        }
        self.solver.undo(start);
        kept.reverse();
        kept
    }

    /// Whether an argument, listed from its end, still goes through.
    fn replays(&mut self, backwards: &[Inference], target: Option<Var>) -> bool {
        for &inference in backwards.iter().rev() {
            if self.concludes(inference, target) {
                return true;
            } else if matches!(inference, Inference::Refutation { fact, .. } if self.solver.allows(fact))
            {
                // It was kept because the rest needs it.
                return false;
            }
        }
        false
    }

    fn concludes(&mut self, inference: Inference, target: Option<Var>) -> bool {
        self.infer(inference).is_err() || target.is_some_and(|var| self.solver.value(var).is_some())
    }

    fn keep(&mut self, var: Var, left: Domain) -> Result<(), Conflict> {
        let mut gone = self.solver.domain(var).values().filter(|&value| !left.contains(value));
        gone.try_for_each(|value| self.solver.remove(Fact { var, value }))
    }
}

/// A variable's values before and after a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Narrowing {
    pub var: Var,
    pub before: Domain,
    pub after: Domain,
}

impl Narrowing {
    /// The value that the step settles on, if it does.
    pub fn settled(&self) -> Option<i64> {
        self.after.values().next().filter(|_| self.after.len() == 1)
    }

    pub fn removed(&self) -> impl Iterator<Item = i64> {
        self.before.values().filter(|&value| !self.after.contains(value))
    }
}
