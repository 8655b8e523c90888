//! A solved board with all its clues, and small changes to it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::job::Job;
use super::shape::Shape;
use crate::model::Var;
use crate::model::{Assignment, Model};
use crate::reasoning::deducer::Deducer;
use crate::rules::Recipe;
use crate::solver::Fact;
use crate::work::TimedOut;

pub struct Draft {
    pub shape: Shape,
    pub model: Arc<Model>,
    pub solution: Vec<i64>,
    pub clues: Assignment,
}

impl Draft {
    /// The same solution with other regions at `var`, if it still keeps the rules.
    pub fn reshaped(&self, recipe: &dyn Recipe, var: Var, job: &mut Job) -> Option<Self> {
        let shape = self.shape.changed(recipe.plan(), self.model.cells[var.index()], job)?;
        let model = Arc::new(recipe.expand(&shape.layout()).ok()?);
        let clues = self.carry_clues(&model, &self.solution, var, job)?;
        let solved = clues.with_first(&self.solution);
        let solution = self.solution.clone();
        let is_tasteful = model.taste.iter().all(|it| it.condition.truth(&solved) != Some(false));
        (is_tasteful && model.is_solved_by(&solved)).then_some(Self {
            shape,
            model,
            solution,
            clues,
        })
    }

    /// The same shape with other values at `vars`, and as little else changed as comes easily.
    /// `filler` has the model's rules with no clues.
    pub fn refilled(
        &self,
        filler: &mut Deducer,
        vars: &[Var],
        job: &mut Job,
    ) -> Result<Option<Self>, TimedOut> {
        let mut changes = Vec::new();
        for &var in vars {
            let others = self.model.values.clone().filter(|&v| v != self.solution[var.index()]);
            let value = job.random.pick(&others.collect::<Vec<_>>()).copied();
            changes.extend(value.map(|value| Fact { var, value }));
        }
        let max_decisions = 2 * self.solution.len() as u64;
        let filled =
            filler.given(&changes, |filler| job.fill(filler, &self.solution, max_decisions));
        let (found, var) = (filled.transpose()?.and_then(Result::ok), vars[0]);
        Ok(found.and_then(|solution| {
            let clues = self.carry_clues(&self.model, &solution, var, job)?;
            Some(Self { shape: self.shape.clone(), model: self.model.clone(), solution, clues })
        }))
    }

    pub fn is_solved_by(&self, values: &[i64]) -> bool {
        self.model.is_solved_by(&self.clues.with_first(values))
    }

    /// Clues for a changed draft. Where there is a choice, those away from `var` stay as they were.
    fn carry_clues(
        &self,
        model: &Model,
        solution: &[i64],
        var: Var,
        job: &mut Job,
    ) -> Option<Assignment> {
        let earlier: FxHashMap<_, _> =
            self.model.clues.iter().map(|it| ((it.set, it.site), it)).collect();
        let mut clues = model.blank();
        for clue in &model.clues {
            let theirs = earlier.get(&(clue.set, clue.site)).into_iter().flat_map(|it| it.vars());
            clue.vars().zip(theirs).for_each(|(var, theirs)| clues.copy(var, &self.clues, theirs));
        }
        model.read_clues_again(solution, clues, var, job.random)
    }
}
