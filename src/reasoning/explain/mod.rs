//! Explanations and hints: reasoning in the order, and in the words, that a player can follow.

mod argument;
mod grounds;
mod walk;
mod words;

use super::Reasoner;
use super::lower::{claims, values};
use super::phrase::sentence;
use super::supposing::{Claim, FEW_WAVES, Reach};
use crate::csp::Search;
use crate::engine::{Failure, Hint, Move, Step};
use crate::model::Assignment;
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
        let (givens, solution) = (claims(&self.model, givens), values(&self.model, solution));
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
        let mut own = claims(&self.model, entries);
        own.retain(|claim| givens[claim.var].is_none());
        let agrees = |claim: &Claim| solution[claim.var.index()] == claim.value;
        let (mut written, doubtful): (Vec<_>, Vec<_>) =
            claims(&self.model, givens).into_iter().chain(own).partition(agrees);
        let mut solution = solution;
        // An entry that differs from one solution may belong to another.
        for claim in doubtful {
            written.push(claim);
            let near = solution.clone();
            let search = Search { prefer: &near, ..Search::up_to(1, deadline) };
            if self.search(&written, search, |found| solution = found.to_vec())?.solutions == 0 {
                written.pop();
                return Ok(self.correction(&written, claim));
            }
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
        written: &[Claim],
        solution: &[i64],
        arguments: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Step>, TimedOut> {
        let walked = self.deducer.given(written, |deducer| {
            let mut walk = Walk::new(deducer, written, solution, deadline);
            let all = std::iter::from_fn(|| walk.advance().transpose());
            all.take(arguments).collect::<Result<Vec<Vec<Deduction>>, _>>()
        });
        let deductions = walked.transpose()?.into_iter().flatten().flatten();
        Ok(deductions.map(|deduction| self.step(&deduction)).collect())
    }

    fn a_solution(
        &mut self,
        givens: &Assignment,
        deadline: &Deadline,
    ) -> Result<Vec<i64>, Failure> {
        let written = claims(&self.model, givens);
        if let Some((_, solution)) = self.remembered.as_ref().filter(|last| last.0 == written) {
            return Ok(solution.clone());
        }
        let mut solution = None;
        self.search(&written, Search::up_to(1, deadline), |found| solution = Some(found.to_vec()))?;
        let solution = solution.ok_or_else(|| Failure::no("this puzzle has no solution"))?;
        self.verify(givens, &givens.with_first(&solution))?;
        self.remembered = Some((written, solution.clone()));
        Ok(solution)
    }

    /// Points out an entry that no solution shares with the right ones, and why if that is short.
    fn correction(&mut self, right: &[Claim], wrong: Claim) -> Hint {
        let reach = Reach { waves: FEW_WAVES, team: None };
        let refutation = self.deducer.given(right, |deducer| deducer.refutation(wrong, reach));
        let (cell, value) = (self.cell(wrong.var), self.model.value_name(wrong.value));
        let why = match refutation.flatten() {
            Some(refutation) => sentence(&self.supposition(&refutation)),
            None => "It breaks no rule yet, but it leads to no solution.".to_string(),
        };
        let reason = format!("{cell} is not {value}. {why}");
        Hint { look_at: vec![cell], reason, moves: vec![Move::Erase(cell)] }
    }
}
