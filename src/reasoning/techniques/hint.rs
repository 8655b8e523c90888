//! Hints: the steps from what a player has written and pencilled to the next thing to do.

use super::catalogue::Technique;
use super::deduction::{Deduction, Grounds, Narrowing, keep_needed};
use super::names::Names;
use super::rules::Rules;
use super::stepper::Stepper;
use super::words::headed;
use crate::engine::{Difficulty, Failure, Hint, Move, Step};
use crate::model::{Assignment, Site};
use crate::reasoning::Reasoner;
use crate::reasoning::deducer::{FEW_ROUNDS, Goal, facts};
use crate::reasoning::phrase::sentence;
use crate::solver::{Fact, Reach};
use crate::work::{Deadline, TimedOut};

/// Past so many letters, the first steps of a hint are told without their reasons.
const MAX_LENGTH: usize = 700;

impl Reasoner {
    /// A wrong entry of the player's if there is one, or else the way to one more move. `entries`
    /// may hold the givens too, and `pencil` is the player's pencil marks.
    pub fn hint(
        &mut self,
        givens: &Assignment,
        entries: &Assignment,
        pencil: &[Fact],
        deadline: &Deadline,
    ) -> Result<Hint, Failure> {
        let mut solution = self.a_solution(givens, deadline)?;
        let mut own = facts(&self.model, entries);
        own.retain(|fact| givens[fact.var].is_none());
        let agrees = |fact: &Fact| solution[fact.var.index()] == fact.value;
        let (mut written, doubtful): (Vec<_>, Vec<_>) =
            facts(&self.model, givens).into_iter().chain(own).partition(agrees);
        // An entry that differs from one solution may belong to another.
        for fact in doubtful {
            written.push(fact);
            let Some(other) = self.search(&written, 1, &solution, deadline)?.1.pop() else {
                written.pop();
                return Ok(self.correction(&written, fact));
            };
            solution = other;
        }
        let rules = Rules::new(&self.model, &self.clues);
        let goal = Goal { solution: &solution, targets: &[], deadline };
        let path = self.deducer.given(&written, |deducer| {
            way_to_move(Stepper::new(deducer, &rules, &written, goal), &rules, pencil)
        });
        let path = path.transpose()?.unwrap_or_default();
        let names = Names { rules: &rules, deducer: &self.deducer };
        names.hint(&path, pencil).ok_or_else(|| Failure::no("every cell is filled in, and right"))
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
        let trial = self.deducer.given(right, |it| it.trial(wrong, reach, Difficulty::Hard));
        let names = Names { rules: &Rules::new(&self.model, &self.clues), deducer: &self.deducer };
        let why = match trial.flatten().map(|argument| argument.grounds) {
            Some(Grounds::Trial(refutation)) => sentence(&names.trial(&refutation)),
            _ => "It breaks no rule yet, but it leads to no solution.".to_string(),
        };
        let (site, value) = (names.site(wrong.var), names.value(wrong.var, wrong.value));
        Hint {
            technique: None,
            look_at: self.model.cells_of([wrong.var]),
            reason: format!("{site} is not {value}. {why}"),
            moves: Vec::from_iter(self.model.move_for(wrong.var, None)),
        }
    }
}

/// The first step that places something worth a hint or strikes a pencil mark, and those it needs.
fn way_to_move(
    mut stepper: Stepper,
    rules: &Rules,
    pencil: &[Fact],
) -> Result<Vec<Deduction>, TimedOut> {
    let mut path = Vec::new();
    while let Some(deduction) = stepper.step()? {
        let is_move = deduction.places() && !is_obvious(&deduction, rules)
            || struck(&deduction, pencil).next().is_some();
        path.push(deduction);
        if is_move {
            let last = path.len() - 1;
            keep_needed(&mut path, |at, _| at == last);
            return Ok(path);
        }
    }
    // Only the obvious is left.
    path.truncate(path.iter().position(Deduction::places).map_or(0, |first| first + 1));
    Ok(path)
}

/// Whether a step only leaves blank what players see to be blank, and seldom trouble to mark.
fn is_obvious(deduction: &Deduction, rules: &Rules) -> bool {
    let clears = |it: &Narrowing| it.settled().is_some_and(|value| rules.is_blank(it.var, value));
    matches!(deduction.argument.technique, Technique::Exclusion | Technique::NoBranching)
        && deduction.narrowings.iter().all(clears)
}

/// The pencil marks that a step rules out, in cells that it leaves empty.
fn struck(deduction: &Deduction, pencil: &[Fact]) -> impl Iterator<Item = Fact> {
    let open = deduction.narrowings.iter().filter(|it| it.settled().is_none());
    let removed = open.flat_map(|it| it.removed().map(|value| Fact { var: it.var, value }));
    removed.filter(|fact| pencil.contains(fact))
}

impl Names<'_> {
    /// Marks may be a full list of candidates or a few notes, so nothing is deduced from them. But
    /// a removal that they already show is not told again.
    fn hint(&self, path: &[Deduction], pencil: &[Fact]) -> Option<Hint> {
        let (last, earlier) = path.split_last()?;
        let is_marked = |it: &Narrowing| pencil.iter().any(|mark| mark.var == it.var);
        let is_news =
            |it: &&Deduction| !is_obvious(it, self.rules) && !it.narrowings.iter().all(is_marked);
        let told: Vec<Step> =
            earlier.iter().filter(is_news).chain([last]).map(|it| self.step(it)).collect();
        let mut moves: Vec<Move> = path.iter().flat_map(|it| self.step(it).moves).collect();
        moves.extend(struck(last, pencil).filter_map(|mark| match self.site(mark.var) {
            Site::Cell(cell) => Some(Move::Pencil(cell, mark.value as i32)),
            _ => None,
        }));
        let mut look_at: Vec<_> = told.iter().flat_map(|step| step.cells.clone()).collect();
        look_at.sort_unstable();
        look_at.dedup();
        let reason = self.abridged(&told, earlier.iter().filter(is_news));
        Some(Hint { technique: Some(self.technique(&last.argument)), look_at, reason, moves })
    }

    /// The steps in full, or if they are long, with only the outcomes of the first few.
    fn abridged<'d>(&self, told: &[Step], earlier: impl Iterator<Item = &'d Deduction>) -> String {
        let mut texts: Vec<String> = told.iter().map(|step| step.text.clone()).collect();
        for (at, Deduction { argument, narrowings }) in earlier.enumerate() {
            if texts.iter().map(String::len).sum::<usize>() > MAX_LENGTH {
                let (technique, outcome) = (self.technique(argument), self.outcome(narrowings));
                texts[at] = headed(&technique, &outcome);
            }
        }
        texts.join(" ")
    }
}
