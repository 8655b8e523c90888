//! Reads clues off a solution: finds what each must say for every rule to hold.

use std::sync::Arc;

use crate::model::{Assignment, Condition, Lengths, Model, Number, Var, ring_lengths, run_lengths};
use crate::work::Random;

/// A clue with more numbers than this gets only those that it is compared with.
const MAX_NUMBERS_TRIED: i64 = 256;
/// How often, for each part of a clue, others may be unsettled before the search gives up.
const UPSETS_A_PART: usize = 16;

/// A part of a clue (its symbol, number or list), and a condition that reads it. A clue's symbol
/// comes first, so that every symbol that fits is as likely.
type Reader<'a> = (Var, &'a Condition);

impl Model {
    /// Clues that fit a solution, chosen at random where several do. A clue that no rule reads
    /// stays hidden. `None` if no clues were found to fit.
    pub fn read_clues(&self, solution: &[i64], random: &mut Random) -> Option<Assignment> {
        self.complete_clues(self.blank().with_first(solution), &self.readers(), random)
    }

    /// The same after a change at one cell. Earlier clues stay if they fit and do not concern it.
    pub fn read_clues_again(
        &self,
        solution: &[i64],
        clues: Assignment,
        changed: Var,
        random: &mut Random,
    ) -> Option<Assignment> {
        let (readers, mut values) = (self.readers(), clues.with_first(solution));
        let mut stays = vec![false; self.clues.len()];
        readers.iter().filter_map(|it| self.variable(it.0).clue()).for_each(|it| stays[it] = true);
        for condition in self.conditions() {
            let mut is_concerned = false;
            condition.visit(&mut |var| is_concerned |= var == changed);
            if is_concerned || condition.truth(&values) == Some(false) {
                self.clues_in(condition).into_iter().for_each(|clue| stays[clue] = false);
            }
        }
        let dropped = self.clues.iter().zip(stays).filter(|(_, stays)| !stays);
        dropped.flat_map(|(clue, _)| clue.vars()).for_each(|var| values[var] = None);
        self.complete_clues(values, &readers, random)
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.constraints.iter().chain(&self.taste).map(|constraint| &constraint.condition)
    }

    fn parts_of(&self, condition: &Condition) -> Vec<Var> {
        let mut vars = condition.vars();
        vars.retain(|&var| self.variable(var).clue().is_some());
        vars
    }

    /// In the order of the parts.
    fn readers(&self) -> Vec<Reader<'_>> {
        let mut readers = Vec::new();
        for condition in self.conditions() {
            readers.extend(self.parts_of(condition).into_iter().map(|part| (part, condition)));
        }
        readers.sort_by_key(|&(part, _)| part);
        readers
    }

    fn complete_clues(
        &self,
        values: Assignment,
        readers: &[Reader],
        random: &mut Random,
    ) -> Option<Assignment> {
        let mut waiting: Vec<Var> = readers.iter().rev().map(|&(part, _)| part).collect();
        waiting.dedup();
        let mut upsets = UPSETS_A_PART * waiting.len();
        waiting.retain(|&part| values[part].is_none());
        let mut reading = Reading { model: self, values, waiting };
        while let Some(part) = reading.waiting.pop() {
            let clue = &self.clues[self.variable(part).clue()?];
            if clue.symbol != Some(part) && clue.is_absent(&reading.values) {
                continue;
            }
            let own = readers[readers.partition_point(|&(other, _)| other < part)..].iter();
            let own: Vec<_> =
                own.take_while(|&&(other, _)| other == part).map(|&(_, it)| it).collect();
            if !reading.settle(part, clue.list == Some(part), &own, random) {
                upsets = upsets.checked_sub(1)?;
                reading.make_room(part, &own, random)?;
            }
        }
        self.unknowns().for_each(|var| reading.values[var] = None);
        Some(reading.values)
    }
}

/// Settles one part at a time. One that nothing fits pushes out those in its way.
struct Reading<'a> {
    model: &'a Model,
    values: Assignment,
    waiting: Vec<Var>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Choice {
    Value(i64),
    List(Arc<[usize]>),
}

impl Reading<'_> {
    fn breaks(&self, condition: &Condition) -> bool {
        condition.truth(&self.values) == Some(false)
    }

    fn take(&mut self, part: Var, choice: Choice) {
        match choice {
            Choice::Value(value) => self.values[part] = Some(value),
            Choice::List(list) => self.values.set_list(part, list),
        }
    }

    /// Takes a choice that breaks the fewest of the part's readers, and says whether that is none.
    fn settle(
        &mut self,
        part: Var,
        is_list: bool,
        readers: &[&Condition],
        random: &mut Random,
    ) -> bool {
        let mut choices = self.choices(part, is_list, readers);
        random.shuffle(&mut choices);
        let (mut best, mut fewest) = (None, usize::MAX);
        for choice in choices {
            self.take(part, choice.clone());
            match readers.iter().filter(|reader| self.breaks(reader)).take(fewest).count() {
                0 => return true,
                broken if broken < fewest => (best, fewest) = (Some(choice), broken),
                _ => {}
            }
        }
        best.into_iter().for_each(|choice| self.take(part, choice));
        false
    }

    /// Unsettles other parts until no reader is broken. `None` if that cannot help.
    fn make_room(&mut self, part: Var, readers: &[&Condition], random: &mut Random) -> Option<()> {
        let mut own = Some(self.values[part].and(Some(part))?);
        for reader in readers {
            let mut others = self.model.parts_of(reader);
            others.retain(|&other| other != part && self.values[other].is_some());
            random.shuffle(&mut others);
            while self.breaks(reader) {
                let unsettled = others.pop().or_else(|| own.take())?;
                self.values[unsettled] = None;
                self.waiting.push(unsettled);
            }
        }
        Some(())
    }

    /// Each thing that this part of a clue might say.
    fn choices(&self, part: Var, is_list: bool, readers: &[&Condition]) -> Vec<Choice> {
        let range = &self.model.variable(part).values;
        if !is_list && range.end() - range.start() < MAX_NUMBERS_TRIED {
            return range.clone().map(Choice::Value).collect();
        }
        let mut tests = Vec::new();
        readers.iter().for_each(|reader| gather_tests(reader, &mut tests));
        let choice = |test: &Condition| match test {
            Condition::Compare(Number::Var(var), _, other) if *var == part => {
                self.number(other, part)
            }
            Condition::Compare(other, _, Number::Var(var)) if *var == part => {
                self.number(other, part)
            }
            Condition::Runs(line, value, Lengths::Var(var)) if *var == part => {
                Some(Choice::List(run_lengths(line, *value, &self.values)?.into()))
            }
            Condition::Ring(ring, value, Lengths::Var(var)) if *var == part => {
                Some(Choice::List(ring_lengths(ring, *value, &self.values)?.into()))
            }
            _ => None,
        };
        let mut choices: Vec<Choice> = tests.into_iter().filter_map(choice).collect();
        choices.sort_unstable();
        choices.dedup();
        choices
    }

    fn number(&self, other: &Number, part: Var) -> Option<Choice> {
        let value = other.value(&self.values).ok();
        value.filter(|value| self.model.variable(part).values.contains(value)).map(Choice::Value)
    }
}

fn gather_tests<'a>(condition: &'a Condition, tests: &mut Vec<&'a Condition>) {
    match condition {
        Condition::Not(inner) => gather_tests(inner, tests),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| gather_tests(part, tests));
        }
        test => tests.push(test),
    }
}
