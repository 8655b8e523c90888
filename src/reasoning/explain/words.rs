//! Deductions put into sentences.

use super::argument::Narrowing;
use super::grounds::{Breach, Deduction, Grounds, Refutation, Subset};
use crate::csp::{ConstraintId, Var};
use crate::engine::{Move, Step};
use crate::grid::Cell;
use crate::model::{Constraint, Subject};
use crate::reasoning::Reasoner;
use crate::reasoning::phrase::{abridged, listed, sentence, with_article};

/// How many consequences of a supposition are spelled out.
const MAX_LINKS: usize = 12;

impl Reasoner {
    pub(super) fn step(&self, deduction: &Deduction) -> Step {
        let Deduction { tier, grounds, narrowings } = deduction;
        let ids = grounds.constraints();
        let mut cells: Vec<Cell> = narrowings.iter().map(|each| self.cell(each.var)).collect();
        match grounds {
            Grounds::OnlyValue(_) => {}
            Grounds::Refuted(refutation) => cells.extend(self.cells_of_refutation(refutation)),
            _ => cells.extend(ids.iter().flat_map(|&id| self.scope(id))),
        }
        cells.sort_unstable();
        cells.dedup();
        let write =
            |each: &Narrowing| Some(Move::Write(self.cell(each.var), each.settled()? as i32));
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
        let cell = self.cell(narrowings[0].var);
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
        let Refutation { claim, links, end } = refutation;
        // Crossing a value off its row needs no telling, unless it settles a cell.
        let told = links
            .iter()
            .filter(|(id, link)| link.settled().is_some() || !self.deducer.keeps_apart(*id));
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
        let (cell, value) = (self.cell(claim.var), self.model.value_name(claim.value));
        match clauses.as_slice() {
            [] => format!("suppose {cell} is {value}. Then {end}"),
            _ => format!("suppose {cell} is {value}. Then {}, and {end}", clauses.join(", ")),
        }
    }

    pub(super) fn cells_of_refutation(&self, refutation: &Refutation) -> Vec<Cell> {
        let links = refutation.links.iter().map(|(_, link)| self.cell(link.var));
        let end = refutation.end.iter().flat_map(|&(id, _)| self.scope(id));
        links.chain(end).chain([self.cell(refutation.claim.var)]).collect()
    }

    fn breach(&self, id: ConstraintId, breach: Breach) -> String {
        let one = |value| with_article(&self.model.value_name(value));
        match breach {
            Breach::Repeated(value) => {
                format!("{} has {} twice", self.group(id), self.model.value_name(value))
            }
            Breach::NoValue(var) => {
                format!("{} leaves {} no value", self.group(id), self.cell(var))
            }
            Breach::NoPlace(value) => format!("{} has no place for {}", self.group(id), one(value)),
            Breach::Crowded => format!("{} has no room for all its values", self.group(id)),
            Breach::Other => format!("the rule \"{}\" fails{}", self.rule(id), self.scene(id)),
        }
    }

    /// `C4 and C5 are 7 and C6 is 1 or 2`
    fn outcome(&self, narrowings: &[Narrowing]) -> String {
        let mut alike: Vec<(String, Vec<Cell>)> = Vec::new();
        for narrowing in narrowings {
            let (state, cell) = (self.state(narrowing), self.cell(narrowing.var));
            match alike.iter_mut().find(|(known, _)| *known == state) {
                Some((_, cells)) => cells.push(cell),
                None => alike.push((state, vec![cell])),
            }
        }
        let clause = |(state, mut cells): (String, Vec<Cell>)| {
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
        let names = |values: &[i64]| listed(values.iter().map(|&v| self.model.value_name(v)), "or");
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
        let cells = subset.vars.iter().map(|&var| self.cell(var));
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
    fn rivals(&self, id: ConstraintId, cell: Cell) -> String {
        match self.scope(id).filter(|&other| other != cell).collect::<Vec<_>>().as_slice() {
            [only] => only.to_string(),
            _ => self.group(id),
        }
    }

    fn place(&self, id: ConstraintId) -> String {
        self.constraint(id).subject.name(&self.scope(id).collect::<Vec<_>>())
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
        &self.model.constraints[self.deducer.source(id)]
    }

    fn scope(&self, id: ConstraintId) -> impl Iterator<Item = Cell> {
        self.deducer.solver.scope(id).iter().map(|&var| self.cell(var))
    }

    pub(super) fn cell(&self, var: Var) -> Cell {
        self.model.cells[var.index()]
    }
}
