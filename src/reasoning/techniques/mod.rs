//! Techniques: reasoning in the order, and in the words, that a player can follow.
//!
//! One stepper takes the easiest technique that applies. A hint, an explanation and a score are
//! three readings of its steps.

mod agenda;
mod catalogue;
mod chains;
mod deduction;
mod hint;
mod houses;
mod innies;
mod names;
mod patterns;
mod rules;
mod score;
mod stepper;
mod subsets;
mod trials;
mod words;

pub use catalogue::TECHNIQUES;
pub(super) use houses::{Candidates, Cells, Find, Houses};
pub(super) use innies::{Cage, Leftover, leftovers};

use super::Reasoner;
use super::deducer::{Goal, facts, values};
use crate::engine::{Difficulty, Step};
use crate::model::Assignment;
use crate::work::{Deadline, TimedOut};
use deduction::{Deduction, keep_needed};
use names::Names;
use rules::Rules;
use stepper::Stepper;

/// How hard a puzzle is, and why.
#[derive(Clone, Debug)]
pub struct Grade {
    pub difficulty: Difficulty,
    /// It grows with the effort of solving.
    pub score: f64,
    /// The place of the hardest step among the steps.
    pub hardest: Option<usize>,
    /// How often each technique is used, the easiest first.
    pub techniques: Vec<(String, usize)>,
}

impl Reasoner {
    /// The steps from the givens to `solution`. If there are other solutions, a step says so.
    #[cfg(test)]
    pub fn explain(
        &mut self,
        givens: &Assignment,
        solution: &Assignment,
        deadline: &Deadline,
    ) -> Result<Vec<Step>, TimedOut> {
        Ok(self.assess(givens, solution, true, deadline)?.1)
    }

    /// The grade, and if they are `wanted`, the steps that it comes from.
    pub fn assess(
        &mut self,
        givens: &Assignment,
        solution: &Assignment,
        wanted: bool,
        deadline: &Deadline,
    ) -> Result<(Grade, Vec<Step>), TimedOut> {
        let mut path = self.path(givens, solution, deadline)?;
        let mut difficulty =
            path.iter().map(|it| it.argument.tier).max().unwrap_or(Difficulty::Easy);
        if difficulty > Difficulty::Easy {
            // A long chain may stand for a short trial, and a wing or a pattern for a long one.
            difficulty = self.grade(givens, solution, deadline)?;
            path.iter_mut().for_each(|it| it.argument.tier = it.argument.tier.min(difficulty));
        }
        let hardest = hardest_of(&path);
        hardest.into_iter().for_each(|at| path[at].argument.tier = difficulty);
        keep_needed(&mut path, |at, it| it.places() || Some(at) == hardest);

        let names = Names { rules: &Rules::new(&self.model, &self.clues), deducer: &self.deducer };
        let mut sorted: Vec<_> = path.iter().map(|it| &it.argument).collect();
        sorted.sort_by_cached_key(|it| it.technique as usize);
        let mut techniques: Vec<(String, usize)> = Vec::new();
        for name in sorted.into_iter().map(|argument| names.technique(argument)) {
            match techniques.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => techniques.push((name, 1)),
            }
        }
        let steps = path.iter().filter(|_| wanted).map(|it| names.step(it)).collect();
        Ok((
            Grade {
                difficulty,
                score: score::score(&path),
                hardest: hardest_of(&path),
                techniques,
            },
            steps,
        ))
    }

    /// Every step that the stepper takes, needed or not.
    fn path(
        &mut self,
        givens: &Assignment,
        solution: &Assignment,
        deadline: &Deadline,
    ) -> Result<Vec<Deduction>, TimedOut> {
        let (written, solution) = (facts(&self.model, givens), values(&self.model, solution));
        let rules = Rules::new(&self.model, &self.clues);
        let goal = Goal { solution: &solution, targets: &[], deadline };
        let path = self.deducer.given(&written, |deducer| {
            let mut stepper = Stepper::new(deducer, &rules, &written, goal);
            std::iter::from_fn(|| stepper.step().transpose()).collect()
        });
        path.unwrap_or(Ok(Vec::new()))
    }
}

/// The first of the highest tier and rating.
fn hardest_of(path: &[Deduction]) -> Option<usize> {
    (0..path.len()).rev().max_by(|&a, &b| {
        let [a, b] = [a, b].map(|at| &path[at].argument);
        a.tier.cmp(&b.tier).then(a.rating.total_cmp(&b.rating))
    })
}
