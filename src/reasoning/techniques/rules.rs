//! Steps by a single rule, and the technique that each counts as by the rule's shape.

use std::cell::OnceCell;

use super::agenda::Agenda;
use super::catalogue::Technique::{self, *};
use super::deduction::{ALL_VALUES, Application, Argument, Grounds, Narrowing};
use super::innies::Cage;
use crate::engine::Difficulty;
use crate::grid::Cell;
use crate::model::{
    Assignment, ClueId, Condition, Constraint, GraphRule, Known, Model, Number, Relation, Site,
    Subject, Var,
};
use crate::reasoning::deducer::{Deducer, sound};
use crate::solver::{Conclusion, ConstraintId, Domain, Mark, Strength};

/// A rule about a graph that reads more variables than this is about the whole board.
const MAX_LOCAL_SCOPE: usize = 8;

/// A puzzle's constraints as a player sees them.
pub struct Rules<'a> {
    pub model: &'a Model,
    pub clues: &'a Assignment,
    readings: Vec<OnceCell<Reading>>,
}

/// One of the model's constraints, with the clues put in.
pub struct Reading {
    pub form: Form,
    /// The clues that it reads and that are shown.
    pub clues: Vec<ClueId>,
    /// The clue in the cell where all its edges meet, which it may well be about.
    pub hub: Option<ClueId>,
}

pub enum Form {
    Graph(GraphRule),
    Area,
    Runs,
    /// How many variables hold a value, or with none, how many marks or lines they have.
    Count {
        value: Option<i64>,
        goal: i64,
    },
    Sum(Cage),
    /// Two edges are alike.
    Straight,
    /// One that a single technique stands for.
    Other(Technique),
}

impl<'a> Rules<'a> {
    pub fn new(model: &'a Model, clues: &'a Assignment) -> Self {
        let readings = model.constraints.iter().map(|_| OnceCell::new()).collect();
        Self { model, clues, readings }
    }

    pub fn constraint(&self, deducer: &Deducer, id: ConstraintId) -> &'a Constraint {
        &self.model.constraints[deducer.solver.source(id)]
    }

    pub fn reading(&self, deducer: &Deducer, id: ConstraintId) -> &Reading {
        self.readings[deducer.solver.source(id)].get_or_init(|| {
            let condition = &self.constraint(deducer, id).condition;
            let unknowns = self.model.unknowns().len();
            let known = Known { values: self.clues, is_open: &|var| var.index() < unknowns };
            let form = self.form(&condition.simplified(known));
            let is_local = !matches!(form, Form::Graph(_));
            let mut clues = if is_local { self.model.clues_in(condition) } else { Vec::new() };
            clues.retain(|&clue| self.is_shown(clue));
            let vars = if is_local { self.model.answer_in(condition) } else { Vec::new() };
            // One edge lies between two cells, and a clue in either may have no part in it.
            let hub = self.hub(&vars).filter(|_| vars.len() > 1 || !matches!(form, Form::Straight));
            Reading { form, clues, hub: hub.and_then(|cell| self.clue_at(cell)) }
        })
    }

    fn is_shown(&self, clue: ClueId) -> bool {
        !self.model.clues[clue].text(self.clues).is_empty()
    }

    fn clue_at(&self, cell: Cell) -> Option<ClueId> {
        let mut all = 0..self.model.clues.len();
        all.find(|&clue| self.model.clues[clue].site == Site::Cell(cell) && self.is_shown(clue))
    }

    fn hub(&self, vars: &[Var]) -> Option<Cell> {
        let cells = self.model.cells_of(vars.iter().copied().take(2));
        let touches = |cell, &var: &Var| self.model.cells_of([var]).contains(&cell);
        let mut hubs = cells.into_iter().filter(|&cell| vars.iter().all(|var| touches(cell, var)));
        match (hubs.next(), hubs.next()) {
            (Some(first), Some(second)) => {
                [first, second].into_iter().find(|&it| self.clue_at(it).is_some())
            }
            (only, _) => only,
        }
    }

    pub fn is_edge(&self, var: Var) -> bool {
        matches!(self.model.variable(var).site, Site::Edge(_))
    }

    /// Whether a value is the absence of a mark: no line, no shading, no lamp.
    pub fn is_blank(&self, var: Var, value: i64) -> bool {
        let has_dots = self.model.symbols.first().is_some_and(|symbol| symbol == "·");
        value == *self.model.variable(var).values.start() && (self.is_edge(var) || has_dots)
    }

    fn form(&self, condition: &Condition) -> Form {
        match condition {
            Condition::Graph(rule, _) => Form::Graph(*rule),
            _ if reads_area(condition) => Form::Area,
            Condition::Runs(..) => Form::Runs,
            Condition::Increasing(_) => Form::Other(Inequality),
            Condition::Equation(_) => Form::Other(Arithmetic),
            Condition::All(parts) => {
                parts.first().map_or(Form::Other(DirectRule), |it| self.form(it))
            }
            Condition::Compare(left @ Number::Const(_), relation, right) => {
                self.comparison(condition, right, *relation, left)
            }
            Condition::Compare(left, relation, right) => {
                self.comparison(condition, left, *relation, right)
            }
            _ => Form::Other(DirectRule),
        }
    }

    fn comparison(&self, whole: &Condition, left: &Number, how: Relation, right: &Number) -> Form {
        let is_mark = |part: &Number| match *part {
            Number::Var(var) => self.is_edge(var) || self.model.variable(var).values == (0..=1),
            Number::Const(value) => value == 0,
            _ => false,
        };
        let has_truths = |number: &Number| has_part(number, &|it| matches!(it, Number::Truth(_)));
        let is_count = matches!(left, Number::Count(..)) || left.parts().1.all(is_mark);
        match (left, how, right) {
            (&Number::Var(var), Relation::Equal, Number::Var(_) | Number::Const(0))
                if self.is_edge(var) =>
            {
                Form::Straight
            }
            (Number::Var(_), Relation::Equal | Relation::NotEqual, _) => Form::Other(DirectRule),
            (Number::Var(_), _, Number::Var(_)) => Form::Other(Inequality),
            (Number::Visible(_), ..) => Form::Other(Visibility),
            (_, Relation::NotEqual, _) => Form::Other(DirectRule),
            (Number::Count(..) | Number::Sum(_), ..) if how != Relation::Equal && is_count => {
                Form::Other(DirectRule)
            }
            (Number::Count(_, value), _, &Number::Const(goal)) => match **value {
                Number::Const(value) => Form::Count { value: Some(value), goal },
                _ => Form::Other(Counting),
            },
            (Number::Sum(parts), _, &Number::Const(goal)) if parts.iter().all(is_mark) => {
                Form::Count { value: None, goal }
            }
            _ if has_truths(left) => Form::Other(Counting),
            _ if self.model.values.clone().count() <= 2 => Form::Other(DirectRule),
            (Number::Var(_), _, Number::Const(_)) => Form::Other(DirectRule),
            _ => Cage::of(whole).map_or(Form::Other(Arithmetic), Form::Sum),
        }
    }

    /// Whether a constraint surveys the whole board, so that it waits for the local ones.
    pub fn is_global(&self, deducer: &Deducer, id: ConstraintId) -> bool {
        deducer.solver.scope(id).len() > MAX_LOCAL_SCOPE
            && matches!(self.reading(deducer, id).form, Form::Graph(_) | Form::Area)
    }

    /// Whether a constraint weighs the placements of one clue against those of others.
    pub fn compares_placements(&self, deducer: &Deducer, id: ConstraintId) -> bool {
        let (_, hidden) = deducer.split_scope(id);
        let condition = &self.constraint(deducer, id).condition;
        matches!(condition, Condition::Graph(GraphRule::Rectangles, _))
            || hidden.iter().filter(|&&var| deducer.solver.is_placement(var)).count() > 1
    }

    /// Whether a player would take what a constraint has `left` for granted: the range of a cell,
    /// and that a bridge runs on through an empty cell.
    pub fn goes_without_saying(
        &self,
        deducer: &Deducer,
        id: ConstraintId,
        left: &[Domain],
        follows_step: bool,
    ) -> bool {
        match self.reading(deducer, id) {
            Reading { clues, hub, .. } if !clues.is_empty() || hub.is_some() => false,
            Reading { form: Form::Straight, .. } => {
                follows_step || left.iter().all(|domain| domain.contains(0))
            }
            _ => {
                left.iter().all(|domain| domain.len() > 1)
                    && self.constraint(deducer, id).condition.vars().len() == 1
            }
        }
    }

    /// Carries out the agenda's best step, with those that a player would take in the same breath.
    pub fn apply(&self, deducer: &mut Deducer, agenda: &Agenda) -> Option<Argument> {
        let (id, strength) = (agenda.ready().next()?, agenda.strength);
        let form = &self.reading(deducer, id).form;
        let start = deducer.solver.mark();
        let cells = if let Form::Sum(cage) = form { &cage.vars[..] } else { &[] };
        let cells: Vec<_> = cells.iter().map(|&var| (var, deducer.solver.domain(var))).collect();
        if self.is_global(deducer, id) {
            run_one_finding(deducer, id, strength);
        } else {
            sound(deducer.solver.run(id, strength));
        }
        let proof = deducer.solver.prove(Conclusion::Changes, start);
        let premises: Vec<Var> = proof.premises.iter().map(|&(var, _)| var).collect();
        let technique = self.technique(deducer, id, strength, start, &premises, &cells);
        let is_companion = |&other: &ConstraintId| match technique {
            _ if other == id => false,
            Exclusion if !premises.is_empty() => {
                self.constraint(deducer, other).rule == self.constraint(deducer, id).rule
                    && premises.iter().all(|var| deducer.solver.scope(other).contains(var))
            }
            _ => self.is_same_place(deducer, id, other),
        };
        for other in agenda.ready().filter(is_companion).collect::<Vec<_>>() {
            sound(deducer.solver.run(other, strength));
        }
        let proof = deducer.solver.prove(Conclusion::Changes, start);
        let rule = |id| self.constraint(deducer, id).rule;
        let helper = proof.inferences.iter().rev().map(|it| it.id).find(|&it| rule(it) != rule(id));
        let mut premises: Vec<Var> = proof.premises.iter().map(|&(var, _)| var).collect();
        let narrowings = deducer.narrowings(start);
        premises.retain(|&var| narrowings.iter().all(|it| it.var != var));
        let known = match cells.is_empty() {
            true => premises.iter().map(|&var| (var, deducer.solver.domain(var))).collect(),
            false => cells,
        };
        let grounds = Grounds::Rule(Application { id, helper, known });
        let mut argument = Argument::new(technique, grounds, premises);
        argument.reads = proof.premises.iter().map(|(var, lost)| (*var, lost.bits())).collect();
        argument.reads.extend(narrowings.iter().map(|it| (it.var, ALL_VALUES)));
        argument.choices = agenda.ready().len() as f64;
        if strength == Strength::Full {
            argument.tier = Difficulty::Medium;
            argument.rating = argument.rating.max(LineSolving.entry().rating);
        }
        Some(argument)
    }

    /// Whether two of the solver's constraints are parts of one rule at one place.
    fn is_same_place(&self, deducer: &Deducer, id: ConstraintId, other: ConstraintId) -> bool {
        let (solver, reading) = (&deducer.solver, self.reading(deducer, id));
        let shared = solver.scope(other).iter().filter(|var| solver.scope(id).contains(var));
        solver.source(id) == solver.source(other)
            && !self.is_global(deducer, other)
            && match reading.form {
                Form::Graph(_) => shared.count() > 1 && !self.is_global(deducer, id),
                Form::Area => !reading.clues.is_empty(),
                _ => true,
            }
    }

    fn technique(
        &self,
        deducer: &Deducer,
        id: ConstraintId,
        strength: Strength,
        start: Mark,
        premises: &[Var],
        cells: &[(Var, Domain)],
    ) -> Technique {
        let (reading, narrowings) = (self.reading(deducer, id), deducer.narrowings(start));
        let clears =
            |it: &Narrowing| it.settled().is_some_and(|value| self.is_blank(it.var, value));
        let (all_clear, is_weak) = (narrowings.iter().all(clears), strength == Strength::Weak);
        let is_marked =
            |&&var: &&Var| deducer.solver.value(var).is_none_or(|it| !self.is_blank(var, it));
        let marks = premises.iter().filter(is_marked).count();
        let is_nameless = reading.clues.is_empty()
            && matches!(self.constraint(deducer, id).subject, Subject::Cells);
        let is_plain = deducer.split_scope(id).1.is_empty() && is_weak;
        match reading.form {
            Form::Graph(GraphRule::Connected) => ForcedConnection,
            Form::Graph(GraphRule::Loop) if deducer.solver.scope(id).len() <= 4 => {
                match (all_clear, marks) {
                    (false, _) => LineEnd,
                    (true, 0) => DeadEnd,
                    (true, 2) => NoBranching,
                    _ => PrematureLoop,
                }
            }
            Form::Graph(GraphRule::Loop | GraphRule::Acyclic) if all_clear => PrematureLoop,
            Form::Graph(_) => DirectRule,
            Form::Area if reading.clues.is_empty() && self.model.values.clone().count() <= 2 => {
                AreaReach
            }
            Form::Area => AreaSize,
            Form::Runs if is_weak => Overlap,
            Form::Runs => LineSolving,
            _ if is_plain
                && all_clear
                && reading.clues.is_empty()
                && premises.len() == marks
                && marks <= 1 =>
            {
                Exclusion
            }
            Form::Count { goal: 0, .. } if all_clear && !is_nameless => EmptyCount,
            Form::Count { value, .. } => count_technique(value, &narrowings),
            Form::Sum(_) if cells.iter().filter(|it| it.1.len() > 1).count() == 1 => LastInSum,
            Form::Sum(_) => SumCombination,
            _ if deducer.solver.is_distinct(id) => {
                if is_weak {
                    HiddenSingle
                } else {
                    Subset
                }
            }
            Form::Straight | Form::Other(DirectRule) if !is_weak => CaseAnalysis,
            Form::Straight => DirectRule,
            Form::Other(technique) => technique,
        }
    }
}

fn count_technique(counted: Option<i64>, narrowings: &[Narrowing]) -> Technique {
    let adds = |it: &Narrowing| {
        let value = it.settled()?;
        match counted {
            Some(counted) => Some(value == counted),
            None if value == 0 => Some(false),
            None => (it.before.values().last() == Some(value)).then_some(true),
        }
    };
    match narrowings.iter().map(adds).reduce(|all, it| all.filter(|_| all == it)).flatten() {
        Some(true) => TightCount,
        Some(false) => FullCount,
        None => Counting,
    }
}

/// A survey of the board may find many things in many places. This keeps the first, and those
/// straight after it that rest on nothing more.
fn run_one_finding(deducer: &mut Deducer, id: ConstraintId, strength: Strength) {
    const MAX_TOGETHER: usize = 12;
    let start = deducer.solver.mark();
    sound(deducer.solver.run(id, strength));
    let changes = deducer.solver.changes(start).zip(1..);
    let ends = changes.filter(|(it, _)| deducer.is_answer(it.var)).map(|(_, end)| end);
    let ends: Vec<usize> = ends.take(MAX_TOGETHER).collect();
    let mut premises = |end: usize| {
        deducer.solver.undo(start);
        sound(deducer.solver.run_partly(id, strength, end));
        deducer.solver.prove(Conclusion::Changes, start).premises
    };
    let Some(first) = ends.first().map(|&end| premises(end)) else { return };
    let together = ends[1..].iter().take_while(|&&end| premises(end) == first).count();
    premises(ends[together]);
}

fn has_part(number: &Number, test: &dyn Fn(&Number) -> bool) -> bool {
    test(number) || number.parts().1.any(|part| has_part(part, test))
}

pub fn reads_area(condition: &Condition) -> bool {
    let is_area = |it: &Number| matches!(it, Number::InComponent(..) | Number::ComponentNumber(..));
    match condition {
        Condition::Compare(left, _, right) => has_part(left, &is_area) || has_part(right, &is_area),
        Condition::Not(inner) => reads_area(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(reads_area),
        _ => false,
    }
}
