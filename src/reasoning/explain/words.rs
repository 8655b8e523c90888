//! Deductions put into sentences.

use super::argument::Narrowing;
use super::grounds::{Breach, Deduction, Grounds, Refutation, Subset};
use crate::engine::Step;
use crate::grid::Cell;
use crate::model::{Constraint, Subject};
use crate::model::{Site, Var};
use crate::reasoning::Reasoner;
use crate::reasoning::phrase::{abridged, listed, sentence, with_article};
use crate::solver::ConstraintId;

/// How many consequences of a supposition are spelled out.
const MAX_LINKS: usize = 12;

impl Reasoner {
    pub(super) fn step(&self, deduction: &Deduction) -> Step {
        let Deduction { tier, grounds, narrowings } = deduction;
        let ids = grounds.constraints();
        let mut vars: Vec<Var> = narrowings.iter().map(|each| each.var).collect();
        match grounds {
            Grounds::OnlyValue(_) => {}
            Grounds::Refuted(refutation) => vars.extend(self.vars_of_refutation(refutation)),
            _ => vars.extend(ids.iter().flat_map(|&id| self.deducer.split_scope(id).0)),
        }
        let cells = self.model.cells_of(vars);
        let write = |each: &Narrowing| self.model.move_for(each.var, Some(each.settled()?));
        Step {
            text: sentence(&self.reasoning(grounds, narrowings)),
            rule: ids.last().map(|&id| self.rule(id).to_string()),
            difficulty: Some(*tier),
            cells,
            moves: narrowings.iter().filter_map(write).collect(),
        }
    }

    fn reasoning(&self, grounds: &Grounds, narrowings: &[Narrowing]) -> String {
        let outcome = self.outcome(narrowings);
        let cell = self.site(narrowings[0].var);
        let value = narrowings[0].after.values().next().map(|v| self.model.value_name(v));
        let needed = with_article(&value.unwrap_or_default());
        match grounds {
            Grounds::LastCell(id) => {
                format!(
                    "{cell} is the last empty cell of {}, which lacks {needed}",
                    self.place(*id)
                )
            }
            Grounds::OnlyValue(ids) if ids.is_empty() => {
                format!("{outcome}: no other value is left")
            }
            Grounds::OnlyValue(ids) => {
                let mut places: Vec<String> = ids.iter().map(|&id| self.rivals(id, cell)).collect();
                places.dedup();
                let places = listed(abridged(places, 6), "or");
                format!("{outcome}: every other value that it could take is already in {places}")
            }
            Grounds::OnlyPlace(id) => {
                format!("{} needs {needed}, and only {cell} can take it", self.group(*id))
            }
            Grounds::UsedUp(id, subset) => {
                let (cells, values) = self.subset(subset);
                format!(
                    "in {}, {cells} use up {values} between them, so {outcome}",
                    self.group(*id)
                )
            }
            Grounds::Confined(id, subset) => {
                let (cells, values) = self.subset(subset);
                format!("in {}, {values} fit only in {cells}, so {outcome}", self.group(*id))
            }
            Grounds::Rule(id) => format!("{}, so {outcome}", self.applied(*id)),
            Grounds::Refuted(refutation) => {
                format!("{}. So {outcome}", self.supposition(refutation))
            }
            Grounds::Search => {
                format!("no short argument is left, but trying every case shows that {outcome}")
            }
            Grounds::Choice => format!("the rules leave a choice here; in one solution {outcome}"),
        }
    }

    /// `suppose C4 is 5. Then C7 is 3 (row C), and column 7 has no place for a 2`
    pub(super) fn supposition(&self, refutation: &Refutation) -> String {
        let Refutation { fact, links, end } = refutation;
        // Crossing a value off its row needs no telling, unless it settles a cell.
        let told = links
            .iter()
            .filter(|(id, link)| link.settled().is_some() || !self.deducer.solver.is_distinct(*id));
        let told: Vec<_> = told.collect();
        let clause = |same: &[&(ConstraintId, Narrowing)]| {
            let narrowings: Vec<Narrowing> = same.iter().map(|(_, link)| *link).collect();
            format!("{} ({})", self.outcome(&narrowings), self.cause(same[0].0))
        };
        let mut clauses: Vec<String> =
            told.chunk_by(|a, b| self.cause(a.0) == self.cause(b.0)).map(clause).collect();
        if clauses.len() > MAX_LINKS {
            let untold = clauses.drain(MAX_LINKS - 2..).len();
            clauses.push(format!("{untold} more steps follow"));
        }
        let end = end.map_or("the rules break".to_string(), |(id, how)| self.breach(id, how));
        let (cell, value) = (self.site(fact.var), self.value_name(fact.var, fact.value));
        match clauses.as_slice() {
            [] => format!("suppose {cell} is {value}. Then {end}"),
            _ => format!("suppose {cell} is {value}. Then {}, and {end}", clauses.join(", ")),
        }
    }

    fn vars_of_refutation(&self, refutation: &Refutation) -> Vec<Var> {
        let links = refutation.links.iter().map(|(_, link)| link.var);
        let end =
            refutation.end.iter().flat_map(|&(id, _)| self.deducer.split_scope(id).0).copied();
        links.chain(end).chain([refutation.fact.var]).collect()
    }

    fn breach(&self, id: ConstraintId, breach: Breach) -> String {
        let one = |value| with_article(&self.model.value_name(value));
        match breach {
            Breach::Repeated(value) => {
                format!("{} has {} twice", self.group(id), self.model.value_name(value))
            }
            Breach::NoValue(var) => {
                format!("{} leaves {} no value", self.group(id), self.site(var))
            }
            Breach::NoPlace(value) => format!("{} has no place for {}", self.group(id), one(value)),
            Breach::Crowded => format!("{} has no room for all its values", self.group(id)),
            Breach::Other => format!("the rule \"{}\" fails{}", self.rule(id), self.scene(id)),
        }
    }

    /// `C4 and C5 are 7 and C6 is 1 or 2`
    fn outcome(&self, narrowings: &[Narrowing]) -> String {
        let mut alike: Vec<(String, Vec<Site>)> = Vec::new();
        for narrowing in narrowings {
            let (state, cell) = (self.state(narrowing), self.site(narrowing.var));
            match alike.iter_mut().find(|(known, _)| *known == state) {
                Some((_, cells)) => cells.push(cell),
                None => alike.push((state, vec![cell])),
            }
        }
        let clause = |(state, mut cells): (String, Vec<Site>)| {
            cells.sort_unstable();
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} {state}", listed(cells, "and"))
        };
        let clauses: Vec<String> = alike.into_iter().map(clause).collect();
        match clauses.as_slice() {
            [rest @ .., last] if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
            _ => clauses.concat(),
        }
    }

    /// What is left or what is gone, whichever is the shorter to say.
    fn state(&self, narrowing: &Narrowing) -> String {
        let names = |values: &[i64]| {
            listed(values.iter().map(|&v| self.value_name(narrowing.var, v)), "or")
        };
        let left: Vec<i64> = narrowing.after.values().collect();
        let gone: Vec<i64> = narrowing.removed().collect();
        match left.as_slice() {
            [low, .., high]
                if left.len() > 3 && gone.len() > 1 && high - low < left.len() as i64 =>
            {
                format!("from {} to {}", self.model.value_name(*low), self.model.value_name(*high))
            }
            _ if left.len() <= gone.len().max(1) => names(&left),
            _ => format!("not {}", names(&gone)),
        }
    }

    fn subset(&self, subset: &Subset) -> (String, String) {
        let cells = subset.vars.iter().map(|&var| self.site(var));
        let values = subset.values.iter().map(|&value| self.model.value_name(value));
        (listed(cells, "and"), listed(values, "and"))
    }

    /// `in row C (clue 3), a clue counts the towers seen from its side`
    fn applied(&self, id: ConstraintId) -> String {
        match self.scene(id).trim_start() {
            "" => self.rule(id).to_string(),
            scene => format!("{scene}, {}", self.rule(id)),
        }
    }

    /// ` in row C (clue 3)`, or nothing for a rule about the whole board.
    fn scene(&self, id: ConstraintId) -> String {
        let (place, clue) = (self.place(id), self.clue(id));
        match self.constraint(id).subject {
            Subject::Board if clue.is_empty() => clue,
            Subject::Cells | Subject::Both(_) => format!(" for {place}{clue}"),
            _ => format!(" in {place}{clue}"),
        }
    }

    /// The fewest words that tell which constraint is meant.
    fn cause(&self, id: ConstraintId) -> String {
        match self.constraint(id).subject {
            Subject::Cells if !self.clue(id).is_empty() => {
                format!("the clue for {}", self.place(id))
            }
            Subject::Board | Subject::Cells => self.rule(id).to_string(),
            _ => self.place(id),
        }
    }

    /// The place of a group of different values, as one thing.
    fn group(&self, id: ConstraintId) -> String {
        match self.constraint(id).subject {
            Subject::Cells => format!("the group of {}", self.place(id)),
            _ => self.place(id),
        }
    }

    /// Where the values lie that `cell` may not repeat.
    fn rivals(&self, id: ConstraintId, cell: Site) -> String {
        match self
            .scope(id)
            .into_iter()
            .filter(|&other| Site::Cell(other) != cell)
            .collect::<Vec<_>>()
            .as_slice()
        {
            [only] => only.to_string(),
            _ => self.group(id),
        }
    }

    fn place(&self, id: ConstraintId) -> String {
        self.constraint(id).subject.name(&self.scope(id))
    }

    /// ` (clue 12+)`, or nothing.
    fn clue(&self, id: ConstraintId) -> String {
        let shown = |clue: usize| {
            Some(self.model.clues[clue].text(&self.clues)).filter(|it| !it.is_empty())
        };
        let read = self.model.clues_in(&self.constraint(id).condition);
        match read.into_iter().filter_map(shown).collect::<Vec<_>>().as_slice() {
            [] => String::new(),
            [only] => format!(" (clue {only})"),
            several => format!(" (clues {})", listed(abridged(several.to_vec(), 4), "and")),
        }
    }

    fn rule(&self, id: ConstraintId) -> &str {
        self.model.sentence(self.constraint(id))
    }

    fn constraint(&self, id: ConstraintId) -> &Constraint {
        &self.model.constraints[self.deducer.solver.source(id)]
    }

    fn scope(&self, id: ConstraintId) -> Vec<Cell> {
        self.model.cells_of(self.deducer.split_scope(id).0.iter().copied())
    }

    pub(super) fn site(&self, var: Var) -> Site {
        self.model.variable(var).site
    }

    pub(super) fn value_name(&self, var: Var, value: i64) -> String {
        match (self.site(var), value) {
            (Site::Edge(_), 0) => "blank".to_string(),
            (Site::Edge(_), 1) => "drawn".to_string(),
            (Site::Edge(_), _) => format!("{value} lines"),
            _ => self.model.value_name(value),
        }
    }
}
