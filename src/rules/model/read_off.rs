//! Reads clues off a solution: finds what each must say for every rule to hold.

use super::condition::Read;
use super::evaluate::{run_lengths, values};
use super::{ClueId, ClueValue, Condition, Entries, Lengths, Model, Number};
use crate::grid::Cell;
use crate::work::Random;

/// A clue with more numbers than this gets only those that it is compared with.
const MAX_NUMBERS_TRIED: i64 = 256;
/// How often, for each part of a clue, others may be unsettled before the search gives up.
const UPSETS_A_PART: usize = 16;

/// The symbol, the number or the list of one clue. A clue's symbol comes first, so that every
/// symbol that fits is as likely.
type Part = (ClueId, Read);

impl Model {
    /// Clues that fit a solution, chosen at random where several do. A clue that no rule reads
    /// stays hidden. `None` if no clues were found to fit.
    pub fn read_clues(
        &self,
        solution: &Entries,
        random: &mut Random,
    ) -> Option<Vec<Option<ClueValue>>> {
        self.complete_clues(solution, vec![None; self.clues.len()], &self.readers(), random)
    }

    /// The same after a change at one cell. Earlier clues stay if they fit and do not concern it.
    pub fn read_clues_again(
        &self,
        solution: &Entries,
        mut clues: Vec<Option<ClueValue>>,
        changed: Cell,
        random: &mut Random,
    ) -> Option<Vec<Option<ClueValue>>> {
        let readers = self.readers();
        let mut stays = vec![false; clues.len()];
        readers.iter().for_each(|&((clue, _), _)| stays[clue] = true);
        for condition in
            self.constraints.iter().chain(&self.taste).map(|constraint| &constraint.condition)
        {
            if condition.reads(changed) || condition.truth(solution, &clues) == Some(false) {
                condition.clues().into_iter().for_each(|clue| stays[clue] = false);
            }
        }
        clues.iter_mut().zip(stays).filter(|(_, stays)| !stays).for_each(|(clue, _)| *clue = None);
        self.complete_clues(solution, clues, &readers, random)
    }

    /// Each part of a clue with each condition that reads it, in the order of the parts.
    fn readers(&self) -> Vec<(Part, &Condition)> {
        let mut readers = Vec::new();
        for condition in
            self.constraints.iter().chain(&self.taste).map(|constraint| &constraint.condition)
        {
            readers.extend(parts_of(condition).into_iter().map(|part| (part, condition)));
        }
        readers.sort_by_key(|&(part, _)| part);
        readers
    }

    fn complete_clues(
        &self,
        solution: &Entries,
        clues: Vec<Option<ClueValue>>,
        readers: &[(Part, &Condition)],
        random: &mut Random,
    ) -> Option<Vec<Option<ClueValue>>> {
        let mut parts: Vec<Part> = readers.iter().rev().map(|&(part, _)| part).collect();
        parts.dedup();
        let mut upsets = UPSETS_A_PART * parts.len();
        let mut reading = Reading { model: self, solution, clues, waiting: Vec::new() };
        parts.retain(|&part| !reading.is_settled(part));
        reading.waiting = parts;
        while let Some(part) = reading.waiting.pop() {
            let own = readers[readers.partition_point(|&(other, _)| other < part)..].iter();
            let own: Vec<_> =
                own.take_while(|&&(other, _)| other == part).map(|&(_, it)| it).collect();
            if !reading.settle(part, &own, random) {
                upsets = upsets.checked_sub(1)?;
                reading.make_room(part, &own, random)?;
            }
        }
        Some(reading.clues)
    }
}

/// Settles one part at a time. One that nothing fits pushes out those in its way.
struct Reading<'a> {
    model: &'a Model,
    solution: &'a Entries,
    clues: Vec<Option<ClueValue>>,
    waiting: Vec<Part>,
}

impl Reading<'_> {
    fn breaks(&self, condition: &Condition) -> bool {
        condition.truth(self.solution, &self.clues) == Some(false)
    }

    /// Takes a choice that breaks the fewest of the part's readers, and says whether that is none.
    fn settle(&mut self, part: Part, readers: &[&Condition], random: &mut Random) -> bool {
        let mut choices = self.choices(part, readers);
        random.shuffle(&mut choices);
        let (mut best, mut fewest) = (self.clues[part.0].clone(), usize::MAX);
        for choice in choices {
            self.clues[part.0] = Some(choice);
            match readers.iter().filter(|reader| self.breaks(reader)).take(fewest).count() {
                0 => return true,
                broken if broken < fewest => (best, fewest) = (self.clues[part.0].take(), broken),
                _ => {}
            }
        }
        self.clues[part.0] = best;
        false
    }

    /// Unsettles other parts until no reader is broken. `None` if that cannot help.
    fn make_room(&mut self, part: Part, readers: &[&Condition], random: &mut Random) -> Option<()> {
        let mut own = Some(self.is_settled(part).then_some(part)?);
        for reader in readers {
            let mut others = parts_of(reader);
            others.retain(|&other| other != part && self.is_settled(other));
            random.shuffle(&mut others);
            while self.breaks(reader) {
                self.unsettle(others.pop().or_else(|| own.take())?);
            }
        }
        Some(())
    }

    fn is_settled(&self, (clue, read): Part) -> bool {
        self.clues[clue].as_ref().is_some_and(|value| match read {
            Read::Symbol(_) => value.symbol.is_some(),
            Read::Number(_) => value.number.is_some(),
            _ => value.list.is_some(),
        })
    }

    fn unsettle(&mut self, part: Part) {
        let value = self.clues[part.0].get_or_insert_default();
        match part.1 {
            Read::Symbol(_) => value.symbol = None,
            Read::Number(_) => value.number = None,
            _ => value.list = None,
        }
        self.waiting.push(part);
    }

    /// The clue as it stands, with each thing that this part of it might say.
    fn choices(&self, (clue, read): Part, readers: &[&Condition]) -> Vec<ClueValue> {
        let form = &self.model.clues[clue].form;
        let so_far = self.clues[clue].clone().unwrap_or_default();
        let tests = || {
            let mut tests = Vec::new();
            readers.iter().for_each(|reader| gather_tests(reader, &mut tests));
            tests.into_iter()
        };
        match (read, &form.number) {
            (Read::Number(_), Some(range)) => {
                let mut numbers: Vec<i64> = if range.end() - range.start() < MAX_NUMBERS_TRIED {
                    range.clone().collect()
                } else {
                    let others = tests().filter_map(|test| compared_with(test, clue));
                    others
                        .filter_map(|other| other.value(self.solution, &self.clues).ok())
                        .collect()
                };
                numbers.retain(|number| range.contains(number));
                numbers.sort_unstable();
                numbers.dedup();
                let with = |number| ClueValue { number: Some(number), ..so_far.clone() };
                numbers.into_iter().map(with).collect()
            }
            (Read::List(_), _) => tests()
                .filter_map(|test| match test {
                    Condition::Runs(cells, value, lengths) if *lengths == Lengths::Clue(clue) => {
                        Some(run_lengths(&values(cells, self.solution).ok()?, *value))
                    }
                    _ => None,
                })
                .map(|list| ClueValue { list: Some(list), ..so_far.clone() })
                .collect(),
            _ => (0..form.symbols.len())
                .map(|symbol| ClueValue { symbol: Some(symbol), ..so_far.clone() })
                .collect(),
        }
    }
}

fn parts_of(condition: &Condition) -> Vec<Part> {
    condition.gather(|read| match read {
        Read::Cell(_) => None,
        Read::Symbol(clue) | Read::Number(clue) | Read::List(clue) => Some((clue, read)),
    })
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

/// The other side of a comparison that has the clue alone on one side.
fn compared_with(test: &Condition, clue: ClueId) -> Option<&Number> {
    match test {
        Condition::Compare(left, _, right) if *left == Number::Clue(clue) => Some(right),
        Condition::Compare(left, _, right) if *right == Number::Clue(clue) => Some(left),
        _ => None,
    }
}
