//! Taking givens and clues away for as long as the puzzle stays within its tier.

use super::job::{Job, Rival};
use crate::csp::{ConstraintId, Var};
use crate::engine::Difficulty;
use crate::model::{Assignment, ClueId, Model};
use crate::reasoning::deducer::{Deducer, Quest};
use crate::reasoning::simplify::Simplifier;
use crate::reasoning::supposing::Claim;
use crate::rules::Givens;
use crate::work::TimedOut;

/// How many facts go that only suppositions can spare, at the least. A `hard` puzzle that has lost
/// every such fact needs dozens of suppositions, which is a chore.
const HARD_LOSSES: usize = 3;
const CELLS_A_HARD_LOSS: usize = 16;
/// With so many clues to spare, it is likelier that suppositions can do without one of the rest.
const HELD_BACK: usize = 4;

/// What a player is shown, and how hard that makes the puzzle.
pub struct Shown {
    /// With the clues.
    pub givens: Assignment,
    pub difficulty: Difficulty,
}

/// What is shown or hidden as one.
enum Fact {
    Givens(Vec<Var>),
    Clue(ClueId),
}

/// How a puzzle must still come out once a fact is hidden.
#[derive(Clone, Copy, PartialEq)]
enum Test {
    SingleRules,
    WholeTier,
}

struct Pit<'a> {
    model: &'a Model,
    solution: &'a [i64],
    is_given: Vec<bool>,
    clues: Assignment,
    /// For each clue, the model's constraints that read it.
    readers: Vec<Vec<usize>>,
    simplifier: Simplifier<'a>,
    deducer: Deducer,
    /// Whether the deducer has constraints switched off, unlike one made for the finished puzzle.
    patched: bool,
}

/// Starts from all the clues, and from all the givens unless there may be none. That puzzle must
/// be within the tier. The result may be easier than was wished.
pub fn dig(
    model: &Model,
    solution: &[i64],
    clues: Assignment,
    givens: Givens,
    job: &mut Job,
) -> Result<Shown, TimedOut> {
    let mut readers = vec![Vec::new(); model.clues.len()];
    for (place, constraint) in model.constraints.iter().enumerate() {
        model
            .clues_in(&constraint.condition)
            .into_iter()
            .for_each(|clue| readers[clue].push(place));
    }
    let is_given = vec![givens != Givens::Never; solution.len()];
    let deducer = Deducer::new(model, &clues);
    let simplifier = Simplifier::new(model, 0..model.constraints.len());
    let mut pit =
        Pit { model, solution, is_given, clues, readers, simplifier, deducer, patched: false };
    let ceiling = job.wish.ceiling();
    let facts = pit.facts(givens, job);
    let mut hard_losses = match ceiling {
        // Nobody gets suppositions to make, for the sake of fewer givens, without asking.
        _ if job.wish.difficulty.is_none() => 0,
        Difficulty::Easy => 0,
        Difficulty::Medium if pit.deducer.teams().is_empty() => 0,
        Difficulty::Medium | Difficulty::Hard => {
            HARD_LOSSES.max(solution.len() / CELLS_A_HARD_LOSS)
        }
        _ => facts.len(),
    };
    // Single rules can show that a given is spare in a puzzle that they do not finish, but not that
    // a clue is. So clues go through them first, while that is still quick.
    let has_clues = facts.iter().any(|fact| matches!(fact, Fact::Clue(_)));
    let sifted = match ceiling {
        _ if !has_clues => 0,
        Difficulty::Easy | Difficulty::Medium => facts.len(),
        Difficulty::Hard => facts.len().saturating_sub(HELD_BACK),
        Difficulty::Extreme => 0,
    };
    let tests = [Test::SingleRules, Test::WholeTier];
    let early = tests.into_iter().flat_map(|test| (0..sifted).map(move |fact| (fact, test)));
    let late = (sifted..facts.len()).flat_map(|fact| tests.map(|test| (fact, test)));
    let mut hidden = vec![false; facts.len()];
    for (fact, test) in early.chain(late) {
        let cost = usize::from(test == Test::WholeTier);
        if !hidden[fact] && hard_losses >= cost && pit.hide(&facts[fact], test, job)? {
            hidden[fact] = true;
            hard_losses -= cost;
        }
    }
    pit.finish(job)
}

impl Pit<'_> {
    /// All that may be hidden, in the order in which to try.
    fn facts(&self, givens: Givens, job: &mut Job) -> Vec<Fact> {
        let mut facts = Vec::new();
        if givens != Givens::Never {
            let var = |cell| Some(Var(self.model.cells.binary_search(cell).ok()? as u32));
            let orbits = job.wish.symmetry.orbits(self.model.size);
            let orbits =
                orbits.iter().map(|orbit| orbit.iter().filter_map(var).collect::<Vec<_>>());
            facts.extend(orbits.filter(|vars| !vars.is_empty()).map(Fact::Givens));
        }
        let optional = |&clue: &ClueId| {
            !self.model.clues[clue].always
                && self.model.clues[clue].vars().any(|var| self.clues[var].is_some())
        };
        facts.extend((0..self.model.clues.len()).filter(optional).map(Fact::Clue));
        job.random.shuffle(&mut facts);
        if givens == Givens::Sparingly {
            facts.sort_by_key(|fact| matches!(fact, Fact::Clue(_)));
        }
        facts
    }

    /// Hides a fact if the puzzle still passes the test, and tells whether it did.
    fn hide(&mut self, fact: &Fact, test: Test, job: &mut Job) -> Result<bool, TimedOut> {
        job.count_trial()?;
        match fact {
            Fact::Givens(vars) => {
                vars.iter().for_each(|var| self.is_given[var.index()] = false);
                // Once these are found again the rest follows as it did before.
                let spared = self.passes(test, vars, job)?;
                vars.iter().for_each(|var| self.is_given[var.index()] = !spared);
                Ok(spared)
            }
            Fact::Clue(clue) => self.hide_clue(*clue, test, job),
        }
    }

    fn hide_clue(&mut self, clue: ClueId, test: Test, job: &mut Job) -> Result<bool, TimedOut> {
        let before = self.clues.clone();
        self.model.clues[clue].vars().for_each(|var| self.clues[var] = None);
        if let Some(ids) = self.switches(clue) {
            ids.iter().for_each(|&id| self.deducer.set_enabled(id, false));
            if self.passes(test, &[], job)? {
                self.patched = true;
                return Ok(true);
            }
            ids.iter().for_each(|&id| self.deducer.set_enabled(id, true));
        } else {
            let with = std::mem::replace(&mut self.deducer, Deducer::new(self.model, &self.clues));
            if self.passes(test, &[], job)? {
                return Ok(true);
            }
            self.deducer = with;
        }
        self.clues = before;
        Ok(false)
    }

    /// The constraints to switch off for a clue that has just been hidden, if that is all it takes.
    fn switches(&self, clue: ClueId) -> Option<Vec<ConstraintId>> {
        let readers = &self.readers[clue];
        let vanishes = |&place: &usize| {
            self.simplifier.parts(&self.model.constraints[place].condition, &self.clues).is_empty()
        };
        let ids = self.deducer.constraints().filter(|&id| {
            self.deducer.is_enabled(id) && readers.contains(&self.deducer.source(id))
        });
        let ids: Vec<ConstraintId> = ids.collect();
        let switchable = ids.iter().all(|&id| !self.deducer.keeps_apart(id));
        (switchable && readers.iter().all(vanishes)).then_some(ids)
    }

    fn givens(&self) -> Vec<Claim> {
        let given = self.deducer.cells().filter(|var| self.is_given[var.index()]);
        given.map(|var| Claim { var, value: self.solution[var.index()] }).collect()
    }

    fn passes(&mut self, test: Test, targets: &[Var], job: &mut Job) -> Result<bool, TimedOut> {
        let quest = Quest { solution: self.solution, targets, deadline: job.deadline };
        let ceiling = job.wish.ceiling();
        let within = self.deducer.given(&self.givens(), |deducer| {
            if test == Test::SingleRules {
                let easy = deducer.reason(Difficulty::Easy, quest)?;
                return Ok(easy || ceiling > Difficulty::Easy && deducer.follow_rules(quest));
            }
            // Most removals that fail let in a second solution, which a search finds at once.
            match job.rival(deducer, quest.solution, job.patience(quest.solution.len()))? {
                Rival::Found(_) => Ok(false),
                Rival::None if ceiling == Difficulty::Extreme => Ok(true),
                _ => deducer.reason(ceiling, quest),
            }
        });
        within.unwrap_or(Ok(false))
    }

    fn finish(mut self, job: &Job) -> Result<Shown, TimedOut> {
        if self.patched {
            self.deducer = Deducer::new(self.model, &self.clues);
        }
        let quest = Quest { solution: self.solution, targets: &[], deadline: job.deadline };
        let shown = self.givens();
        let grade = self.deducer.given(&shown, |deducer| deducer.grade(quest)).transpose()?;
        let mut givens = self.clues;
        shown.iter().for_each(|claim| givens[claim.var] = Some(claim.value));
        Ok(Shown { givens, difficulty: grade.unwrap_or(Difficulty::Extreme) })
    }
}
