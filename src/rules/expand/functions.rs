//! Expands the built-in functions.

use std::sync::Arc;

use super::Expander;
use super::loops::total;
use super::operators::{product, sum, unbounded};
use super::terms::{bounded, known, magnitude, not_usable};
use super::value::{Bounded, Value};
use crate::format::Diagnostic;
use crate::grid::{Cell, Direction, Edge};
use crate::model::Relation;
use crate::model::{Condition, Mark, Number, Shape, Subject};
use crate::rules::check::{Form, Function, Term};
use crate::rules::syntax::{MAX_DEPTH, too_deep};

const CLOCKWISE: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
/// The steps to the eight cells round one, in order.
const RING: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
const SHAPES: [(&str, Shape); 10] = [
    ("border", Shape::Border),
    ("cage", Shape::Cage),
    ("shade", Shape::Shade),
    ("circle", Shape::Circle),
    ("line", Shape::Line),
    ("thermometer", Shape::Thermometer),
    ("arrow", Shape::Arrow),
    ("white dot", Shape::WhiteDot),
    ("black dot", Shape::BlackDot),
    ("outside", Shape::Outside),
];

impl Expander<'_> {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Arc<Term>],
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        match (function, arguments) {
            (Function::Geometry(geometry), _) => self.geometry(geometry, arguments, term),
            (Function::Width, _) => Ok(Value::whole(self.model.size.columns)),
            (Function::Height, _) => Ok(Value::whole(self.model.size.rows)),
            (Function::Values, _) => self.numbers_through(self.model.values.clone(), term),
            (Function::Nothing, _) => Ok(Value::Text(String::new())),
            (Function::Row, [cell]) => Ok(Value::whole(self.cell(cell)?.row() + 1)),
            (Function::Column, [cell]) => Ok(Value::whole(self.cell(cell)?.column() + 1)),
            (Function::Lines(lines), _) => self.lines(lines, arguments, term),
            (Function::Topology(topology), _) => self.topology(topology, arguments, term),
            (Function::LargestRegion, _) => Ok(Value::whole(self.bindings.largest_region)),
            (Function::Distance, [a, b]) => Ok(Value::whole(self.cell(a)?.distance(self.cell(b)?))),
            (Function::Shape, [group]) => self.shape_number(group).map(Value::whole),
            (Function::Wall, [a, b]) => {
                let (a, b) = (self.cell(a)?, self.cell(b)?);
                let is_cut = Edge::link(a, b).is_some_and(|it| self.bindings.walls.contains(&it));
                Ok(Value::Condition(Condition::Const(
                    is_cut || self.region_at[a] != self.region_at[b],
                )))
            }
            (Function::Direction(way), _) => Ok(Value::Direction(way)),
            (Function::Directions, _) => Ok(Value::List(CLOCKWISE.map(Value::Direction).into())),
            (Function::Opposite, [way]) => Ok(Value::Direction(self.direction(way)?.opposite())),
            (Function::Clockwise, [way]) => {
                let way = self.direction(way)?;
                let at = CLOCKWISE.iter().position(|&it| it == way).unwrap_or(0);
                Ok(Value::Direction(CLOCKWISE[(at + 1) % 4]))
            }
            (Function::RunsAround, [cell, value]) => {
                let (cell, size) = (self.cell(cell)?, self.model.size);
                let ring = RING.map(|by| self.cell_vars[size.offset(cell, by)?]);
                Ok(Value::RingLengths(ring.into(), self.constant(value)?))
            }
            (Function::Reverse | Function::Join | Function::Pairs | Function::AllPairs, _) => {
                self.rearrange(function, arguments, term)
            }
            (Function::RunLengths, [line, value]) => {
                Ok(Value::RunLengths(self.group_vars(line)?, self.constant(value)?))
            }
            (Function::Distinct | Function::Increasing, [list]) => {
                self.ordering(function, list).map(Value::Condition)
            }
            (Function::Draw, [shape, cells, label @ ..]) => {
                self.draw(shape, cells, label.first().map(Arc::as_ref))?;
                Ok(Value::Condition(Condition::Const(true)))
            }
            _ => self.measure(function, arguments, term),
        }
    }

    /// The functions that give a number which depends on the solution.
    fn measure(
        &mut self,
        function: Function,
        arguments: &[Arc<Term>],
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        match (function, arguments) {
            (Function::Abs, [inner]) => {
                let Bounded { number, magnitude } = self.number(inner)?;
                bounded(Number::Abs(Box::new(number)), magnitude, term)
            }
            (Function::Len, [list]) => match self.value(list)? {
                Value::Area(graph, node) => self.area_size(&graph, node, term),
                Value::Guarded(members) => {
                    self.tally_of(&members, term, |_, _| Ok(Condition::Const(true)))
                }
                other => Ok(Value::whole(known(other, list)?.len())),
            },
            (Function::Count, [tests]) => match &tests.form {
                Form::Loop(repeat) => self.count(repeat, term),
                _ => Err(not_usable(tests)),
            },
            (Function::Count, [group, value]) => self.count_holders(group, value, term),
            (Function::Sum, [list]) => match self.value(list)? {
                Value::Guarded(members) => {
                    let parts = members.iter().map(|(belongs, it)| self.share(belongs, it, list));
                    sum(parts.collect::<Result<_, _>>()?, term)
                }
                other => sum(self.numbers_in(&known(other, list)?, list)?, term),
            },
            (Function::Product, [list]) => product(self.numbers(list)?, term),
            (Function::Min | Function::Max, [list]) => {
                let parts = self.numbers(list)?;
                let magnitude = parts.iter().map(|part| part.magnitude).max().unwrap_or(0);
                let extreme = if function == Function::Min { Number::Min } else { Number::Max };
                bounded(extreme(unbounded(parts)), magnitude, term)
            }
            (Function::Visible, [group]) => {
                let cells = self.group_vars(group)?;
                let most = cells.len() as u64;
                bounded(Number::Visible(cells), most, term)
            }
            (Function::SumBetween, [group, first, second]) => {
                let cells = self.group_vars(group)?;
                let most = magnitude(&self.model.values).saturating_mul(cells.len() as u64);
                let (first, second) = (self.number(first)?.number, self.number(second)?.number);
                bounded(Number::SumBetween(cells, Box::new(first), Box::new(second)), most, term)
            }
            _ => Err(not_usable(term)),
        }
    }

    /// What a member adds to a sum: nothing, unless it belongs.
    fn share(
        &mut self,
        belongs: &Condition,
        member: &Value,
        list: &Term,
    ) -> Result<Bounded, Diagnostic> {
        self.budget.spend(belongs.weight(), &list.place)?;
        let member = self.copied(member.clone(), list)?;
        let Bounded { number, magnitude } = self.as_number(member, list)?;
        let number = match number {
            Number::Var(var) if self.model.variable(var).values == (0..=1) => {
                Number::truth(Condition::all([belongs.clone(), Condition::is(var, 1)]))
            }
            number => Number::Product(vec![Number::truth(belongs.clone()), number]),
        };
        Ok(Bounded { number, magnitude: magnitude.max(1) })
    }

    fn count_holders(
        &mut self,
        group: &Term,
        value: &Term,
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let (list, wanted) = (self.value(group)?, self.number(value)?.number);
        let holds = |this: &mut Self, cell: Value| {
            this.budget.spend(wanted.weight(), &value.place)?;
            Ok(Condition::compare(
                this.as_number(cell, group)?.number,
                Relation::Equal,
                wanted.clone(),
            ))
        };
        match &list {
            Value::Group(cells) => {
                self.budget.spend(cells.cells.len(), &group.place)?;
                self.note(&cells.subject);
                let count = Number::Count(self.vars(cells, group)?, Box::new(wanted.clone()));
                bounded(count, cells.cells.len() as u64, term)
            }
            Value::Area(graph, node) => {
                let key = value.free.is_empty().then_some(std::ptr::from_ref(term).addr());
                let cell = |node: u32| Value::Cell(graph.lattice.cell(node as usize));
                let count =
                    self.census(key, graph, *node, group, |this, it| holds(this, cell(it)))?;
                bounded(count, graph.nodes.len() as u64, term)
            }
            _ => self.tally_of(&Vec::from_iter(list.guarded()), term, holds),
        }
    }

    /// How many members of a guarded list belong to it and pass a test.
    fn tally_of(
        &mut self,
        members: &[(Condition, Value)],
        term: &Term,
        test: impl Fn(&mut Self, Value) -> Result<Condition, Diagnostic>,
    ) -> Result<Value, Diagnostic> {
        let mut parts = Vec::new();
        for (belongs, member) in members {
            self.budget.spend(belongs.weight(), &term.place)?;
            parts.push(Number::truth(Condition::all([
                belongs.clone(),
                test(self, member.clone())?,
            ])));
        }
        bounded(total(parts), members.len() as u64, term)
    }

    pub(super) fn cell(&mut self, term: &Term) -> Result<Cell, Diagnostic> {
        if let Some(cell) = self.bound_cell(term)? {
            return Ok(cell);
        }
        match self.value(term)? {
            Value::Cell(cell) => Ok(cell),
            _ => Err(not_usable(term)),
        }
    }

    fn numbers(&mut self, term: &Term) -> Result<Vec<Bounded>, Diagnostic> {
        let list = self.known_list(term)?;
        self.numbers_in(&list, term)
    }

    pub(super) fn numbers_in(
        &mut self,
        list: &Value,
        term: &Term,
    ) -> Result<Vec<Bounded>, Diagnostic> {
        if let Value::Group(group) = list {
            self.note(&group.subject);
            self.budget.spend(group.cells.len(), &term.place)?;
            let mut numbers = Vec::with_capacity(group.cells.len());
            for &cell in &group.cells {
                numbers.push(self.variable(self.cell_var(cell, term)?));
            }
            return Ok(numbers);
        }
        let members = self.copies(list.members(), term)?;
        members.into_iter().map(|member| self.as_number(member, term)).collect()
    }

    /// Pays for a copy of a value. Lists are shared, so only a formula costs more than a step.
    #[inline]
    pub(super) fn copied(&mut self, value: Value, term: &Term) -> Result<Value, Diagnostic> {
        let Value::Number(Bounded { number, .. }) = &value else {
            return self.budget.spend(1, &term.place).map(|()| value);
        };
        // Loops over formulas can build each on the last, deeper than any one rule is written.
        if number.depth() > MAX_DEPTH {
            return Err(too_deep(term.place.text()));
        }
        self.budget.spend(number.weight(), &term.place).map(|()| value)
    }

    fn copies(
        &mut self,
        values: impl Iterator<Item = Value>,
        term: &Term,
    ) -> Result<Vec<Value>, Diagnostic> {
        values.map(|value| self.copied(value, term)).collect()
    }

    fn rearrange(
        &mut self,
        function: Function,
        arguments: &[Arc<Term>],
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let list = self.known_list(&arguments[0])?;
        let members = match (function, &list) {
            (Function::Reverse, Value::Group(group)) => {
                self.budget.spend(group.cells.len(), &term.place)?;
                let cells = group.cells.iter().rev().copied().collect();
                return Ok(Value::group(cells, group.subject.clone()));
            }
            (Function::Reverse, _) => self.copies(list.members().rev(), term)?,
            (Function::Join, _) => {
                let second = self.known_list(&arguments[1])?;
                self.copies(list.members().chain(second.members()), term)?
            }
            _ => self.pairs(&list, function == Function::AllPairs, term)?,
        };
        Ok(Value::list(members))
    }

    /// Each member with the next, or with `every` later one.
    fn pairs(&mut self, list: &Value, every: bool, term: &Term) -> Result<Vec<Value>, Diagnostic> {
        let mut pairs = Vec::new();
        for first in 0..list.len() {
            for second in (first + 1..list.len()).take(if every { usize::MAX } else { 1 }) {
                let both = [first, second].into_iter().map(|at| list.member(at));
                pairs.push(Value::list(self.copies(both, term)?));
            }
        }
        Ok(pairs)
    }

    /// `distinct` or `increasing`. On anything but plain cells they are comparisons of pairs.
    fn ordering(&mut self, function: Function, term: &Term) -> Result<Condition, Diagnostic> {
        let distinct = function == Function::Distinct;
        let list = self.known_list(term)?;
        if let Value::Group(group) = &list {
            self.budget.spend(group.cells.len(), &term.place)?;
            self.note(&group.subject);
            return Ok(match self.vars(group, term)? {
                cells if cells.len() < 2 => Condition::Const(true),
                cells if distinct => Condition::Distinct(cells),
                cells => Condition::Increasing(cells),
            });
        }
        let relation = if distinct { Relation::NotEqual } else { Relation::Less };
        let mut parts = Vec::new();
        for pair in self.pairs(&list, distinct, term)? {
            let (left, right) =
                (self.as_number(pair.member(0), term)?, self.as_number(pair.member(1), term)?);
            parts.push(Condition::compare(left.number, relation, right.number));
        }
        Ok(Condition::all(parts))
    }

    fn draw(&mut self, name: &Term, group: &Term, label: Option<&Term>) -> Result<(), Diagnostic> {
        let Value::Text(word) = self.value(name)? else { return Err(not_usable(name)) };
        let Some(&(_, shape)) = SHAPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&word))
        else {
            let diagnostic = name.place.diagnostic(format!("there is no shape `{word}` to draw"));
            return Err(diagnostic.suggest(&word, SHAPES.map(|(known, _)| known)));
        };
        let drawn = self.group(group)?;
        let label = label.map(|label| self.constant(label)).transpose()?;
        let misfit = match (shape, &drawn.cells[..], &drawn.subject) {
            (Shape::WhiteDot | Shape::BlackDot, [a, b], _) if a.distance(*b) == 1 => None,
            (Shape::WhiteDot | Shape::BlackDot, ..) => {
                Some("a dot stands between two cells that share a side")
            }
            (Shape::Outside, _, Subject::Row(_) | Subject::Column(_)) => None,
            (Shape::Outside, ..) => Some("this must be a whole row or column, such as `rows[2]`"),
            _ => None,
        };
        if let Some(misfit) = misfit {
            return Err(group.place.diagnostic(misfit));
        }
        if self.keeps() && !drawn.cells.is_empty() {
            self.model.marks.push(Mark { shape, cells: drawn.cells.clone(), label });
        }
        self.budget.count_constraint(&name.place)
    }
}
