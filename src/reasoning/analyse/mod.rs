//! What a setter wants to know of a draft: what to add if it has several solutions, what to drop
//! if it has none, and what it can spare if it has one.

mod additions;
mod bench;
mod candidates;
mod clue;
mod contradiction;
mod picture;

pub use additions::Addition;
pub use candidates::Candidates;
pub use clue::{Clue, OwnRule};
pub use contradiction::Contradiction;
pub use picture::Retouched;

use std::sync::Arc;

use super::{Answer, Count, Grade, Reasoner};
use crate::engine::{Difficulty, Failure, Step};
use crate::model::{Assignment, Model};
use crate::work::{Deadline, Random, TimedOut};
use additions::Hitting;
use bench::{Bench, Prepared, Solutions};

/// A puzzle that its setter may still change.
#[derive(Clone)]
pub struct Draft {
    /// It must hold wherever clues are put or taken away.
    pub model: Arc<Model>,
    /// With the clues, but without values that go without saying.
    pub givens: Assignment,
    pub own_rules: Vec<OwnRule>,
    /// Whether puzzles of its kind show values in their cells.
    pub takes_givens: bool,
    /// The solution that the setter meant.
    pub intended: Option<Assignment>,
}

pub enum Analysis {
    Multiple(Ambiguity),
    Unsolvable(Contradiction),
    Unique(Review),
}

pub struct Ambiguity {
    pub count: Count,
    pub candidates: Candidates,
    /// The fewest clues found that leave one solution, and that solution.
    pub additions: Option<(Vec<Addition>, Assignment)>,
    /// For a picture: the same with a few squares changed, so that it has one solution.
    pub retouched: Option<Retouched>,
}

pub struct Review {
    pub solution: Assignment,
    /// Each could go, if it went alone.
    pub redundant: Vec<Clue>,
    /// Some of those, which could all go at once.
    pub removable: Vec<Clue>,
    /// Those for which the search was cut short.
    pub undecided: Vec<Clue>,
    pub grade: Grade,
    pub steps: Vec<Step>,
}

impl Draft {
    /// Solutions are counted up to `count_up_to`. The result depends on the draft alone.
    pub fn analyse(&self, count_up_to: u64, deadline: &Deadline) -> Result<Analysis, Failure> {
        let mut reasoner = Reasoner::new(self.model.clone(), &self.givens);
        let facts = super::deducer::facts(&self.model, &self.givens);
        let found = reasoner.search(&facts, 2, &[], deadline)?.1;
        for values in &found {
            reasoner.verify(&self.givens, &self.givens.with_first(values))?;
        }
        Ok(match &found[..] {
            [] => Analysis::Unsolvable(Contradiction::find(self, deadline)?),
            [only] => Analysis::Unique(self.review(&mut reasoner, only, deadline)?),
            _ => Analysis::Multiple(self.ambiguity(found, count_up_to, deadline)?),
        })
    }

    /// A random solution, if one turns up.
    pub fn sample(
        &self,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<Assignment>, TimedOut> {
        let values =
            Prepared::new(&self.model, self.givens.clone(), &[], deadline).sample(random)?;
        Ok(values.map(|it| self.givens.with_first(&it)))
    }

    /// Adds clues that leave one solution, drawn at random, and then more until it is no harder
    /// than `ceiling`. Gives the new givens, the solution and its tier, which may still be harder.
    pub fn finish(
        &self,
        ceiling: Option<Difficulty>,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<(Assignment, Assignment, Difficulty)>, Failure> {
        let reasoner = |givens: &Assignment| Reasoner::new(self.model.clone(), givens);
        let mut prepared = Prepared::new(&self.model, self.givens.clone(), &[], deadline);
        let Some(target) = prepared.sample(random)? else {
            let Answer::Unsolvable(clash) = reasoner(&self.givens).solve(&self.givens, deadline)?
            else {
                return Ok(None);
            };
            return Err(Failure::no(format!(
                "there is no solution: {}",
                clash.describe(&self.model)
            )));
        };
        let mut search = Hitting::new(self, Vec::new(), deadline);
        let Some(additions) = search.around(&target, random)? else { return Ok(None) };
        let (mut givens, mut offers) = (search.written(&additions), search.offers(&target)?);
        offers.retain(|it| search.is_usual(it));
        random.shuffle(&mut offers);
        loop {
            let mut reasoner = reasoner(&givens);
            let Answer::Unique(solution) = reasoner.solve(&givens, deadline)? else {
                return Ok(None);
            };
            let tier = reasoner.grade(&givens, &solution, deadline)?;
            match offers.pop() {
                Some(offer) if tier > ceiling.unwrap_or(Difficulty::Hard) => {
                    offer.write(&mut givens)
                }
                _ => return Ok(Some((givens, solution, tier))),
            }
        }
    }

    fn ambiguity(
        &self,
        mut known: Vec<Vec<i64>>,
        count_up_to: u64,
        deadline: &Deadline,
    ) -> Result<Ambiguity, Failure> {
        let random = &mut Random::new(0, 0);
        let mut prepared = Prepared::new(&self.model, self.givens.clone(), &[], deadline);
        let (count, candidates) = candidates::survey(&mut prepared, count_up_to, &mut known)?;
        let intended =
            self.intended.as_ref().map(|it| prepared.extended(it)).transpose()?.flatten();
        let retouched = intended.as_ref().map(|it| picture::retouch(self, it, deadline));
        let targets = match intended {
            Some(intended) => vec![intended],
            None => additions::promising(&known, self.model.answer().len()),
        };
        let additions = additions::fewest(self, &targets, known, random, deadline)?;
        Ok(Ambiguity { count, candidates, additions, retouched: retouched.transpose()?.flatten() })
    }

    fn review(
        &self,
        reasoner: &mut Reasoner,
        values: &[i64],
        deadline: &Deadline,
    ) -> Result<Review, Failure> {
        let (mut bench, answer) =
            (Bench::new(self, deadline), &values[..self.model.answer().len()]);
        let keeps_it =
            |found: &Solutions| matches!(found, Solutions::One(it) if it.starts_with(answer));
        let (mut redundant, mut undecided, mut removable) = (Vec::new(), Vec::new(), Vec::new());
        for clue in 0..bench.clues.len() {
            match bench.solutions_without(&[clue], answer)? {
                Solutions::Undecided => undecided.push(clue),
                found if keeps_it(&found) => redundant.push(clue),
                _ => {}
            }
        }
        for &clue in &redundant {
            removable.push(clue);
            if removable.len() > 1 && !keeps_it(&bench.solutions_without(&removable, answer)?) {
                removable.pop();
            }
        }
        let solution = self.givens.with_first(values);
        let (grade, steps) = reasoner.assess(&self.givens, &solution, true, deadline)?;
        Ok(Review {
            redundant: bench.named(&redundant),
            removable: bench.named(&removable),
            undecided: bench.named(&undecided),
            grade,
            steps,
            solution,
        })
    }
}

#[cfg(test)]
mod tests;
