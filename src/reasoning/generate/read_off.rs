//! Reads clues off a solution: finds what each must say for every rule to hold. Clues that bear on
//! each other, as Hitori's do, are settled by min-conflicts repair (Minton et al., 1992).

use std::sync::Arc;

use crate::model::{
    Assignment, Clue, Condition, Constraint, Known, Lengths, Model, Number, Var, ring_lengths,
    run_lengths,
};
use crate::solver::{all_vars, has_graph};
use crate::work::Random;

/// A clue with more numbers than this gets only those that it is compared with.
const MAX_NUMBERS_TRIED: i64 = 256;
/// How often, for each part of a clue, others may be unsettled before the search gives up.
const UPSETS_A_PART: usize = 16;

/// How the clues of one model take part in its rules. A *part* is a clue's symbol, number or list.
pub struct ClueReader {
    pub model: Arc<Model>,
    /// Each part with the place of each rule or taste that reads it, in order. A clue's symbol
    /// comes first, so that every symbol that fits is as likely.
    readers: Vec<(Var, usize)>,
    /// The placements whose absence says something, as that of an island or a wall does. They are
    /// chosen with the solution. Any other clue is read off it, and absent only if it is hidden.
    pub placements: Vec<Var>,
    /// Whether some rule reads two of the other clues.
    pub links_clues: bool,
}

/// Clues to keep where they still fit, unless a rule reads them along with the variable.
pub struct Earlier<'a> {
    pub clues: &'a Assignment,
    pub changed: Var,
}

impl ClueReader {
    pub fn new(model: Arc<Model>) -> Self {
        let (mut readers, unknowns) = (Vec::new(), model.unknowns().len());
        for (at, constraint) in model
            .constraints
            .iter()
            .chain(&model.taste)
            .enumerate()
            .filter(|_| !model.clues.is_empty())
        {
            constraint
                .condition
                .visit(&mut |var| readers.extend((var.index() >= unknowns).then_some((var, at))));
        }
        readers.sort_unstable();
        readers.dedup();
        let mut this = Self { model, readers, placements: Vec::new(), links_clues: false };
        let placed = || this.model.clues.iter().filter(|clue| clue.placement().is_some());
        let mut sets: Vec<usize> = placed().map(|clue| clue.set).collect();
        sets.dedup();
        sets.retain(|&set| {
            this.is_in_a_graph(set)
                || placed().any(|clue| clue.set == set && this.absence_tells(clue))
        });
        this.placements =
            placed().filter(|clue| sets.contains(&clue.set)).filter_map(Clue::placement).collect();
        let mut read = vec![None; this.model.constraints.len()];
        this.links_clues = this.readers.iter().any(|&(part, at)| {
            let clue = this.model.variable(part).clue();
            this.placements.binary_search(&part).is_err()
                && read.get_mut(at).is_some_and(|first| *first.get_or_insert(clue) != clue)
        });
        this
    }

    fn is_in_a_graph(&self, set: usize) -> bool {
        let is_of_set = |var: &Var| {
            self.model.variable(*var).clue().is_some_and(|it| self.model.clues[it].set == set)
        };
        self.model.constraints.iter().any(|it| {
            let seen = it.condition.vars();
            let all = all_vars(&it.condition);
            all.iter().any(|var| {
                is_of_set(var)
                    && (matches!(it.condition, Condition::Graph(..))
                        || seen.binary_search(var).is_err())
            })
        })
    }

    /// Whether any rule that reads the clue still says something once it is absent.
    fn absence_tells(&self, clue: &Clue) -> bool {
        let Some(symbol) = clue.symbol else { return false };
        let mut values = self.model.blank();
        values[symbol] = clue.nothing;
        let known = Known { values: &values, is_open: &|var| clue.vars().all(|own| own != var) };
        let mut rules = self.readers_of(symbol).filter_map(|at| self.model.constraints.get(at));
        rules.any(|rule| rule.condition.simplified(known) != Condition::Const(true))
    }

    fn readers_of(&self, part: Var) -> impl Iterator<Item = usize> + Clone {
        let from = &self.readers[self.readers.partition_point(|it| it.0 < part)..];
        from.iter().take_while(move |it| it.0 == part).map(|it| it.1)
    }

    fn conditions_of(&self, part: Var) -> impl Iterator<Item = &Condition> + Clone {
        let Model { constraints, taste, .. } = &*self.model;
        self.readers_of(part).map(|at| {
            &constraints.get(at).unwrap_or_else(|| &taste[at - constraints.len()]).condition
        })
    }

    /// The variables of the answer that some givens or parts of clues are about. There are none if
    /// a rule reads those clues along with hidden variables or a graph, which can reach further.
    pub fn told_by(&self, shown: impl Iterator<Item = Var>) -> Vec<Var> {
        let (model, mut told) = (&*self.model, Vec::new());
        for var in shown {
            told.push(var);
            for rule in self.readers_of(var).filter_map(|at| model.constraints.get(at)) {
                if has_graph(&rule.condition) {
                    return Vec::new();
                }
                rule.condition.visit(&mut |var| told.push(var));
            }
        }
        told.retain(|&var| model.variable(var).clue().is_none());
        if told.iter().any(|var| var.index() >= model.answer().len()) {
            return Vec::new();
        }
        told.sort_unstable();
        told.dedup();
        told
    }

    /// The parts of a clue that do not come with the solution.
    fn parts_to_read(&self, clue: &Clue) -> impl Iterator<Item = Var> {
        clue.vars().filter(|part| self.placements.binary_search(part).is_err())
    }

    /// Whether a clue may be left out altogether.
    pub fn is_optional(&self, clue: &Clue) -> bool {
        match clue.placement() {
            Some(placement) => self.placements.binary_search(&placement).is_err(),
            None => !clue.always && clue.nothing.is_none(),
        }
    }

    /// Clues that fit a fill, chosen at random where several do. One that no rule reads, or that is
    /// optional and cannot fit, stays hidden. `None` if no clues were found to fit.
    pub fn read(
        &self,
        fill: &[i64],
        earlier: Option<Earlier>,
        random: &mut Random,
    ) -> Option<Assignment> {
        let model = &*self.model;
        let mut values = model.blank().with_first(&fill[..model.answer().len()]);
        self.placements.iter().for_each(|&var| values[var] = Some(fill[var.index()]));
        let mut waiting: Vec<Var> =
            self.readers.iter().rev().map(|it| it.0).filter(|&it| values[it].is_none()).collect();
        waiting.dedup();
        let mut upsets = UPSETS_A_PART * waiting.len();
        let mut reading = Reading { reader: self, values, waiting };
        if let Some(earlier) = earlier {
            reading.keep(earlier);
        }
        while let Some(part) = reading.waiting.pop() {
            let clue = &model.clues[model.variable(part).clue()?];
            if clue.symbol != Some(part) && clue.is_absent(&reading.values)
                || reading.settle(clue, part, random)
            {
            } else if self.is_optional(clue) {
                clue.vars().for_each(|var| reading.values[var] = None);
                reading.waiting.retain(|&var| clue.vars().all(|own| own != var));
            } else {
                upsets = upsets.checked_sub(1)?;
                reading.make_room(part, random)?;
            }
        }
        let mut clues = reading.values;
        model.answer().for_each(|var| clues[var] = None);
        for clue in &model.clues {
            if clue.is_absent(&clues) && self.is_optional(clue) {
                clue.vars().for_each(|var| clues[var] = None);
            }
        }
        Some(clues)
    }
}

/// Settles one part at a time. One that nothing fits pushes out those in its way.
struct Reading<'a> {
    reader: &'a ClueReader,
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

    fn keep(&mut self, Earlier { clues, changed }: Earlier) {
        let reader @ ClueReader { model, .. } = self.reader;
        for clue in &model.clues {
            if !clue.is_absent(&self.values) {
                reader.parts_to_read(clue).for_each(|part| self.values.copy(part, clues, part));
            }
        }
        let site = model.variable(changed).site;
        for clue in model.clues.iter().filter(|clue| reader.links_clues && clue.site == site) {
            reader.parts_to_read(clue).for_each(|part| self.values[part] = None);
        }
        for Constraint { condition, .. } in model.constraints.iter().chain(&model.taste) {
            let (mut is_concerned, mut has_clue) = (false, false);
            condition.visit(&mut |var| {
                is_concerned |= var == changed;
                has_clue |= model.variable(var).clue().is_some();
            });
            if !has_clue || !is_concerned && !self.breaks(condition) {
                continue;
            }
            let mut own = model.clues_in(condition);
            own.retain(|&it| reader.parts_to_read(&model.clues[it]).next().is_some());
            // Where clues bear on each other, to read them all afresh would leave nothing as it was.
            let is_alone = own.len() == 1 || !reader.links_clues;
            while let Some(clue) = own.pop().filter(|_| is_alone || self.breaks(condition)) {
                reader.parts_to_read(&model.clues[clue]).for_each(|part| self.values[part] = None);
            }
        }
        self.waiting.retain(|&part| self.values[part].is_none());
    }

    fn take(&mut self, part: Var, choice: Choice) {
        match choice {
            Choice::Value(value) => self.values[part] = Some(value),
            Choice::List(list) => self.values.set_list(part, list),
        }
    }

    /// Takes a choice that breaks the fewest of the part's readers, and says whether that is none.
    fn settle(&mut self, clue: &Clue, part: Var, random: &mut Random) -> bool {
        let (readers, range) =
            (self.reader.conditions_of(part), &self.reader.model.variable(part).values);
        let (mut best, mut fewest) = (None, usize::MAX);
        let mut try_all = |this: &mut Self, choices: Vec<Choice>| {
            choices.into_iter().any(|choice| {
                this.take(part, choice.clone());
                let broken =
                    readers.clone().filter(|reader| this.breaks(reader)).take(fewest).count();
                if broken < fewest {
                    (best, fewest) = (Some(choice), broken);
                }
                broken == 0
            })
        };
        let mut compared = Vec::new();
        readers
            .clone()
            .filter(|_| clue.symbol != Some(part))
            .for_each(|it| self.gather(it, part, &mut compared));
        compared.sort_unstable();
        compared.dedup();
        random.shuffle(&mut compared);
        if try_all(self, compared) {
            return true;
        } else if clue.list != Some(part) && range.end() - range.start() < MAX_NUMBERS_TRIED {
            let mut all: Vec<i64> = range.clone().collect();
            random.shuffle(&mut all);
            // As many clues as can be, since those that are spare are taken away later.
            all.sort_by_cached_key(|&symbol| {
                usize::from(clue.placement() == Some(part) && clue.nothing == Some(symbol))
            });
            if try_all(self, all.into_iter().map(Choice::Value).collect()) {
                return true;
            }
        }
        best.into_iter().for_each(|choice| self.take(part, choice));
        false
    }

    /// Unsettles other parts until no reader is broken. `None` if that cannot help.
    fn make_room(&mut self, part: Var, random: &mut Random) -> Option<()> {
        let ClueReader { model, placements, .. } = self.reader;
        let mut own = Some(self.values[part].and(Some(part))?);
        for reader in self.reader.conditions_of(part) {
            if !self.breaks(reader) {
                continue;
            }
            let mut others = reader.vars();
            others.retain(|&other| {
                model.variable(other).clue().is_some() && placements.binary_search(&other).is_err()
            });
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

    /// Adds what the solution gives for each thing that a condition compares the part with.
    fn gather(&self, condition: &Condition, part: Var, choices: &mut Vec<Choice>) {
        let model = &self.reader.model;
        match condition {
            Condition::Not(inner) => self.gather(inner, part, choices),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|it| self.gather(it, part, choices))
            }
            Condition::Compare(Number::Var(var), _, other)
            | Condition::Compare(other, _, Number::Var(var))
                if *var == part =>
            {
                let is_a_clue =
                    matches!(*other, Number::Var(other) if model.variable(other).clue().is_some());
                let value = other
                    .value(&self.values)
                    .ok()
                    .filter(|it| !is_a_clue && model.variable(part).values.contains(it));
                choices.extend(value.map(Choice::Value));
            }
            Condition::Runs(line, value, Lengths::Var(var)) if *var == part => {
                choices.extend(
                    run_lengths(line, *value, &self.values).map(|it| Choice::List(it.into())),
                );
            }
            Condition::Ring(ring, value, Lengths::Var(var)) if *var == part => {
                choices.extend(
                    ring_lengths(ring, *value, &self.values).map(|it| Choice::List(it.into())),
                );
            }
            _ => {}
        }
    }
}
