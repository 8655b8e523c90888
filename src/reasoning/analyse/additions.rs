//! Few clues that single one solution out. They must between them rule out each of its rivals,
//! which is a hitting set: it is chosen greedily against the rivals known, and a solver is asked
//! for one that it missed (implicit hitting sets: Moreno-Centeno and Karp, 2013).

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Draft;
use super::bench::{Prepared, Solutions};
use super::clue::{Clue, reads_areas};
use crate::engine::Failure;
use crate::model::{Assignment, Condition, MAX_VALUES, Model, Var};
use crate::work::{Deadline, Random, TimedOut};

const TRIES: usize = 12;
/// No further try starts after this many guesses, conflicts and tests of a clue.
const MAX_EFFORT: u64 = 400_000;

/// A given or a clue that a draft lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addition {
    pub clue: Clue,
    values: Vec<(Var, i64)>,
}

impl Addition {
    pub fn write(&self, givens: &mut Assignment) {
        self.values.iter().for_each(|&(var, value)| givens[var] = Some(value));
    }
}

/// The solutions that have the rarest values, since one given sets those apart from the most.
pub fn promising(known: &[Vec<i64>], answer: usize) -> Vec<Vec<i64>> {
    let mut counts: FxHashMap<(usize, i64), usize> = FxHashMap::default();
    for solution in known {
        (0..answer).for_each(|at| *counts.entry((at, solution[at])).or_default() += 1);
    }
    let mut ranked = Vec::from_iter(known);
    ranked.sort_by_cached_key(|solution| (0..answer).map(|at| counts[&(at, solution[at])]).min());
    ranked.into_iter().take(TRIES).cloned().collect()
}

/// Its cost (whether any clue is unusual, then how many there are), its clues and its solution.
type Try<'a> = ((bool, usize), Vec<Addition>, &'a [i64]);

/// The best of a few tries on these solutions in turn, and the one that it leaves.
pub fn fewest(
    draft: &Draft,
    targets: &[Vec<i64>],
    known: Vec<Vec<i64>>,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Option<(Vec<Addition>, Assignment)>, Failure> {
    let model = &*draft.model;
    let mut search = Hitting::new(draft, known, deadline);
    let mut best: Option<Try> = None;
    for target in targets.iter().cycle().take(TRIES) {
        if let Some(found) = search.around(target, random)? {
            let cost = (found.iter().any(|it| !search.is_usual(it)), found.len());
            if best.as_ref().is_none_or(|best| cost < best.0) {
                best = Some((cost, found, target));
            }
        }
        if search.effort > MAX_EFFORT || best.as_ref().is_some_and(|best| best.0 <= (false, 1)) {
            break;
        }
    }
    let Some((_, mut additions, target)) = best else { return Ok(None) };
    additions.sort_by_key(|it| it.values[0]);
    let solution = search.written(&additions).with_first(target);
    if !model.is_solved_by(&solution) {
        return Err(Failure::invalid("an added clue breaks a rule; this is a fault in the engine"));
    }
    Ok(Some((additions, solution)))
}

pub struct Hitting<'a> {
    draft: &'a Draft,
    /// For each of the model's clues, the conditions that name it.
    readers: Vec<Vec<&'a Condition>>,
    of_areas: Vec<&'a Condition>,
    /// Solutions of the draft.
    known: Vec<Vec<i64>>,
    prepared: Prepared<'a>,
    effort: u64,
    deadline: &'a Deadline,
}

impl<'a> Hitting<'a> {
    pub fn new(draft: &'a Draft, known: Vec<Vec<i64>>, deadline: &'a Deadline) -> Self {
        let model = &*draft.model;
        let mut readers = vec![Vec::new(); model.clues.len()];
        let mut of_areas = Vec::new();
        for condition in model.constraints.iter().map(|it| &it.condition) {
            model.clues_in(condition).into_iter().for_each(|id| readers[id].push(condition));
            of_areas.extend(reads_areas(condition).then_some(condition));
        }
        let prepared = Prepared::new(model, draft.givens.clone(), &[], deadline);
        Self { draft, readers, of_areas, known, prepared, effort: 0, deadline }
    }

    /// Whether puzzles of this kind show such a thing.
    pub fn is_usual(&self, addition: &Addition) -> bool {
        let cells = self.draft.model.cell_vars().count();
        !matches!(addition.clue, Clue::Given(var) if !self.draft.takes_givens || var.index() >= cells)
    }

    pub fn written(&self, additions: &[Addition]) -> Assignment {
        let mut givens = self.draft.givens.clone();
        additions.iter().for_each(|it| it.write(&mut givens));
        givens
    }

    /// Whether a full board would break a rule, or a given, with this added.
    fn rules_out(&self, addition: &Addition, board: &mut Assignment) -> bool {
        let (Clue::Shown(id) | Clue::Placed(id)) = addition.clue else {
            return addition.values.iter().any(|&(var, value)| board[var] != Some(value));
        };
        let before: Vec<_> = addition.values.iter().map(|&(var, _)| (var, board[var])).collect();
        addition.write(board);
        let mut conditions = self.readers[id].iter().chain(&self.of_areas);
        let breaks = conditions.any(|it| it.truth(board) == Some(false));
        before.into_iter().for_each(|(var, value)| board[var] = value);
        breaks
    }

    /// All that could be added and is true of a solution.
    pub fn offers(&self, target: &[i64]) -> Result<Vec<Addition>, TimedOut> {
        let Draft { model, givens, .. } = self.draft;
        let given = |var: Var| Addition {
            clue: Clue::Given(var),
            values: vec![(var, target[var.index()])],
        };
        let mut offers: Vec<_> =
            model.answer().filter(|&var| givens[var].is_none()).map(given).collect();
        let mut board = givens.with_first(target);
        for id in 0..model.clues.len() {
            self.deadline.check()?;
            offers.extend(spellings(model, givens, id).find(|it| !self.rules_out(it, &mut board)));
        }
        Ok(offers)
    }

    fn solutions(&mut self, additions: &[Addition], near: &[i64]) -> Result<Solutions, TimedOut> {
        let (model, givens) = (&*self.draft.model, self.written(additions));
        match self.prepared.givens.agrees_from(model.unknowns().len(), &givens) {
            true => self.prepared.givens = givens,
            false => self.prepared = Prepared::new(model, givens, &[], self.deadline),
        }
        let found = self.prepared.solutions(near);
        self.effort += std::mem::take(&mut self.prepared.effort);
        found
    }

    /// Clues that leave only the target, none of which can be spared.
    pub fn around(
        &mut self,
        target: &[i64],
        random: &mut Random,
    ) -> Result<Option<Vec<Addition>>, TimedOut> {
        let answer = &target[..self.draft.model.answer().len()];
        let mut offers = self.offers(target)?;
        random.shuffle(&mut offers);
        // A clue that no puzzle of the kind would show is a last resort.
        let is_usual: Vec<bool> = offers.iter().map(|it| self.is_usual(it)).collect();
        let rivals = self.known.iter().filter(|it| !it.starts_with(answer));
        let mut rivals: Vec<Assignment> =
            rivals.map(|it| self.draft.givens.with_first(it)).collect();
        let mut chosen = Vec::new();
        loop {
            // For each rival, the offers that rule it out.
            let mut standing = Vec::new();
            for mut rival in rivals.drain(..) {
                self.deadline.check()?;
                self.effort += offers.len() as u64 / 8;
                standing
                    .push(Vec::from_iter(offers.iter().map(|it| self.rules_out(it, &mut rival))));
            }
            let mut board = self.written(&chosen).with_first(target);
            let mut is_spent = vec![false; offers.len()];
            while !standing.is_empty() {
                let hits = |at: usize| standing.iter().filter(|row| row[at]).count();
                let scores = (0..offers.len()).filter(|&at| !is_spent[at]).map(|at| (at, hits(at)));
                let scores = scores.filter(|&(_, hits)| hits > 0);
                let best = scores.min_by_key(|&(at, hits)| Reverse((is_usual[at], hits)));
                let Some((best, _)) = best else { return Ok(None) };
                is_spent[best] = true;
                if !chosen.contains(&offers[best]) && !self.rules_out(&offers[best], &mut board) {
                    offers[best].write(&mut board);
                    chosen.push(offers[best].clone());
                    standing.retain(|row| !row[best]);
                }
            }
            match self.solutions(&chosen, answer)? {
                Solutions::One(only) if only.starts_with(answer) => break,
                Solutions::Several(found) => {
                    for rival in found.into_iter().filter(|it| !it.starts_with(answer)) {
                        rivals.push(self.written(&chosen).with_first(&rival));
                        self.known.push(rival);
                    }
                }
                _ => return Ok(None),
            }
        }
        for at in (0..chosen.len()).rev() {
            let spared = chosen.remove(at);
            if !matches!(self.solutions(&chosen, answer)?, Solutions::One(it) if it.starts_with(answer))
            {
                chosen.insert(at, spared);
            }
        }
        Ok(Some(chosen))
    }
}

/// Each way to fill in a clue that is hidden, absent or only `?`. Lists are not tried.
fn spellings<'a>(
    model: &'a Model,
    givens: &Assignment,
    id: usize,
) -> impl Iterator<Item = Addition> + 'a {
    let clue = &model.clues[id];
    let has_figures = clue.number.or(clue.list).is_some();
    let is_open = match clue.number {
        Some(number) => givens[number].is_none(),
        None => {
            !has_figures && (clue.is_absent(givens) || clue.vars().all(|var| givens[var].is_none()))
        }
    };
    let is_drawn = |&at: &i64| !clue.symbols[at as usize][0].is_empty();
    let mut symbols: Vec<i64> =
        (0..clue.symbols.len() as i64).filter(|&at| Some(at) != clue.nothing).collect();
    if let Some(shown) = clue.symbol.and_then(|var| givens[var]).filter(is_drawn) {
        symbols = vec![shown];
    } else if symbols.iter().any(is_drawn) {
        symbols.retain(is_drawn);
    }
    let symbols: Vec<Option<(Var, i64)>> = match clue.symbol {
        Some(var) => symbols.into_iter().map(|at| Some((var, at))).collect(),
        None => vec![None],
    };
    let numbers: Vec<Option<(Var, i64)>> = match clue.number.filter(|_| is_open) {
        Some(var) => {
            let (low, high) = model.variable(var).values.clone().into_inner();
            let first = if high - low < MAX_VALUES as i64 { low } else { low.max(0) };
            (first..=high).take(MAX_VALUES).map(|number| Some((var, number))).collect()
        }
        None => Vec::from_iter(is_open.then_some(None)),
    };
    let kind =
        if clue.nothing.is_some() && !has_figures { Clue::Placed(id) } else { Clue::Shown(id) };
    numbers.into_iter().flat_map(move |number| {
        let addition = |&symbol| Addition {
            clue: kind.clone(),
            values: [symbol, number].into_iter().flatten().collect(),
        };
        Vec::from_iter(symbols.iter().map(addition))
    })
}
