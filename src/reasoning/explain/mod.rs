//! Explanations and hints: reasoning in the order, and in the words, that a player can follow.

mod argument;
mod grounds;
mod walk;
mod words;

use super::Reasoner;
use super::deducer::{facts, values};
use super::phrase::sentence;
use crate::engine::{Failure, Hint, Step};
use crate::model::Assignment;
use crate::reasoning::deducer::FEW_ROUNDS;
use crate::solver::{Fact, Reach};
use crate::work::{Deadline, TimedOut};
use grounds::Deduction;
use walk::Walk;

impl Reasoner {
    /// The steps from the givens to `solution`. If there are other solutions, a step says so.
    pub fn explain(
        &mut self,
        givens: &Assignment,
        solution: &Assignment,
        deadline: &Deadline,
    ) -> Result<Vec<Step>, TimedOut> {
        let (givens, solution) = (facts(&self.model, givens), values(&self.model, solution));
        self.steps(&givens, &solution, usize::MAX, deadline)
    }

    /// A wrong entry of the player's if there is one, or else the way to one more cell.
    /// `entries` may hold the givens too.
    pub fn hint(
        &mut self,
        givens: &Assignment,
        entries: &Assignment,
        deadline: &Deadline,
    ) -> Result<Hint, Failure> {
        let solution = self.a_solution(givens, deadline)?;
        let mut own = facts(&self.model, entries);
        own.retain(|fact| givens[fact.var].is_none());
        let agrees = |fact: &Fact| solution[fact.var.index()] == fact.value;
        let (mut written, doubtful): (Vec<_>, Vec<_>) =
            facts(&self.model, givens).into_iter().chain(own).partition(agrees);
        let mut solution = solution;
        // An entry that differs from one solution may belong to another.
        for fact in doubtful {
            written.push(fact);
            let Some(other) = self.search(&written, 1, &solution, deadline)?.1.pop() else {
                written.pop();
                return Ok(self.correction(&written, fact));
            };
            solution = other;
        }
        let steps = self.steps(&written, &solution, 1, deadline)?;
        let last = steps.last().ok_or_else(|| Failure::no("every cell is filled in, and right"))?;
        let mut look_at: Vec<_> = steps.iter().flat_map(|step| step.cells.clone()).collect();
        look_at.sort_unstable();
        look_at.dedup();
        let texts: Vec<&str> = steps.iter().map(|step| step.text.as_str()).collect();
        Ok(Hint { look_at, reason: texts.join(" "), moves: last.moves.clone() })
    }

    /// The steps of the next so many arguments, each of which settles a cell or more.
    fn steps(
        &mut self,
        written: &[Fact],
        solution: &[i64],
        arguments: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Step>, TimedOut> {
        let walked = self.deducer.given(written, |deducer| {
            let mut walk =
                Walk::new(deducer, written, solution, self.model.values.clone().count(), deadline);
            let all = std::iter::from_fn(|| walk.advance().transpose());
            all.take(arguments).collect::<Result<Vec<Vec<Deduction>>, _>>()
        });
        let deductions = walked.transpose()?.into_iter().flatten().flatten();
        Ok(deductions.filter(|it| !it.narrowings.is_empty()).map(|it| self.step(&it)).collect())
    }

    fn a_solution(
        &mut self,
        givens: &Assignment,
        deadline: &Deadline,
    ) -> Result<Vec<i64>, Failure> {
        let written = facts(&self.model, givens);
        if let Some((_, solution)) = self.remembered.as_ref().filter(|last| last.0 == written) {
            return Ok(solution.clone());
        }
        let solution = self.search(&written, 1, &[], deadline)?.1.pop();
        let solution = solution.ok_or_else(|| Failure::no("this puzzle has no solution"))?;
        self.verify(givens, &givens.with_first(&solution))?;
        self.remembered = Some((written, solution.clone()));
        Ok(solution)
    }

    /// Points out an entry that no solution shares with the right ones, and why if that is short.
    fn correction(&mut self, right: &[Fact], wrong: Fact) -> Hint {
        let reach = Reach { rounds: FEW_ROUNDS, within: None };
        let refutation = self.deducer.given(right, |deducer| deducer.refutation(wrong, reach));
        let (place, value) = (self.site(wrong.var), self.value_name(wrong.var, wrong.value));
        let why = match refutation.flatten() {
            Some(refutation) => sentence(&self.supposition(&refutation)),
            None => "It breaks no rule yet, but it leads to no solution.".to_string(),
        };
        let reason = format!("{place} is not {value}. {why}");
        Hint {
            look_at: self.model.cells_of([wrong.var]),
            reason,
            moves: Vec::from_iter(self.model.move_for(wrong.var, None)),
        }
    }
}
