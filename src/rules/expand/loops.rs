//! Expands loops: into a condition on all, some or one of their members, a count, or a list.

use super::Expander;
use super::terms::{bounded, not_a_list};
use super::value::Value;
use crate::format::Diagnostic;
use crate::model::{Condition, Graph, Number, Relation, Shared};
use crate::rules::check::{Form, Loop, Term};
use crate::rules::syntax::Quantifier;

/// One step through a loop's source.
pub(super) enum Turn<'a> {
    /// The loop's variables hold the next member, which counts while this condition holds.
    Member(Condition),
    /// The source is an area, whose members only the solution decides.
    Area(&'a Term, &'a Shared<Graph>, u32),
}

/// Whether one member passes a test, or how many in an area do.
pub(super) enum Tally {
    Member(Condition),
    Area(Number),
}

impl Tally {
    pub fn none_pass(self) -> Condition {
        match self {
            Self::Member(test) => test.negated(),
            Self::Area(count) => Condition::compare(count, Relation::Equal, Number::Const(0)),
        }
    }

    fn some_pass(self) -> Condition {
        match self {
            Self::Member(test) => test,
            Self::Area(count) => Condition::compare(count, Relation::AtLeast, Number::Const(1)),
        }
    }

    fn number(self) -> Number {
        match self {
            Self::Member(test) => Number::truth(test),
            Self::Area(count) => count,
        }
    }
}

impl Expander<'_> {
    /// A list of areas has a turn for each of their cells, which would spoil a count. So it is
    /// taken only if turns `may_repeat`.
    pub(super) fn each_turn(
        &mut self,
        repeat: &Loop,
        may_repeat: bool,
        mut turn: impl FnMut(&mut Self, Turn) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for source in &repeat.sources {
            let list = match self.value(source)? {
                Value::Area(graph, node) if repeat.variables.len() == 1 && !repeat.stops => {
                    turn(self, Turn::Area(source, &graph, node))?;
                    continue;
                }
                Value::Areas(graph) if may_repeat => {
                    let area = |(node, present): (u32, &Condition)| {
                        (present.clone(), Value::Area(graph.clone(), node))
                    };
                    Value::Guarded((0..).zip(&graph.nodes).map(area).collect())
                }
                list @ (Value::Area(..) | Value::Areas(_)) => {
                    return Err(not_a_list(&list, source));
                }
                list => list,
            };
            let mut so_far = Condition::Const(true);
            let guarded = if let Value::Guarded(members) = &list { &members[..] } else { &[] };
            for at in 0..list.len().max(guarded.len()) {
                let member = guarded.get(at).map_or_else(|| list.member(at), |it| it.1.clone());
                let member = self.copied(member, source)?;
                self.bind(repeat, member, source)?;
                let noted = self.subjects.len();
                let mut guard = self.filter(repeat)?;
                if repeat.stops {
                    if let Some((belongs, _)) = guarded.get(at) {
                        guard = Condition::any([belongs.clone().negated(), guard]);
                    }
                    so_far = Condition::all([so_far, guard]);
                    guard = so_far.clone();
                }
                if let Some((belongs, _)) = guarded.get(at) {
                    guard = Condition::all([belongs.clone(), guard]);
                }
                match guard {
                    Condition::Const(false) if matches!(so_far, Condition::Const(false)) => break,
                    Condition::Const(false) => self.subjects.truncate(noted),
                    guard => {
                        self.budget.spend(guard.weight() - 1, &source.place)?;
                        turn(self, Turn::Member(guard))?;
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn bind(
        &mut self,
        repeat: &Loop,
        member: Value,
        source: &Term,
    ) -> Result<(), Diagnostic> {
        let variables = repeat.variables.clone();
        if self.variables.len() < variables.end {
            self.variables.resize(variables.end, Value::whole(0));
        }
        match &mut self.variables[variables] {
            [only] => *only = member,
            several if several.len() == member.len() => {
                several.iter_mut().zip(member.members()).for_each(|(slot, part)| *slot = part);
            }
            several => {
                let (wanted, found) = (several.len(), member.len());
                let diagnostic = source
                    .place
                    .diagnostic(format!("cannot unpack a list of {found} into {wanted} names"));
                return Err(diagnostic
                    .help("groups leave blocked squares out; one name takes a whole list"));
            }
        }
        Ok(())
    }

    pub(super) fn filter(&mut self, repeat: &Loop) -> Result<Condition, Diagnostic> {
        repeat.filter.as_ref().map_or(Ok(Condition::Const(true)), |filter| self.condition(filter))
    }

    /// Counts the members of a turn for which the loop's body comes out as `wanted`.
    pub(super) fn tally(
        &mut self,
        repeat: &Loop,
        turn: Turn,
        wanted: bool,
    ) -> Result<Tally, Diagnostic> {
        let test = |this: &mut Self, guard: Condition| {
            if guard == Condition::Const(false) {
                return Ok(guard);
            }
            let body = this.condition(&repeat.body)?;
            Ok(Condition::all([guard, if wanted { body } else { body.negated() }]))
        };
        let (source, graph, node) = match turn {
            Turn::Member(guard) => return test(self, guard).map(Tally::Member),
            Turn::Area(source, graph, node) => (source, graph, node),
        };
        // Seen from one of its cells, an area is that cell's area. So a test that reads nothing
        // else from outside is the same for all areas, and is expanded once.
        let own = if let Form::Variable(variable) = source.form { Some(variable) } else { None };
        let mut read = repeat.filter.iter().chain([&repeat.body]).flat_map(|term| &term.free);
        let is_shared = read.all(|&it| repeat.variables.contains(&it) || Some(it) == own);
        let key = is_shared.then_some(std::ptr::from_ref(repeat).addr());
        let count = self.census(key, graph, node, source, |this, member| {
            let cell = graph.lattice.cell(member as usize);
            own.iter().for_each(|&own| this.variables[own] = Value::Area(graph.clone(), member));
            this.bind(repeat, Value::Cell(cell), source)?;
            let guard = this.filter(repeat)?;
            test(this, guard)
        });
        own.iter().for_each(|&own| self.variables[own] = Value::Area(graph.clone(), node));
        count.map(Tally::Area)
    }

    fn tallies(
        &mut self,
        repeat: &Loop,
        wanted: bool,
        may_repeat: bool,
    ) -> Result<Vec<Tally>, Diagnostic> {
        let mut tallies = Vec::new();
        self.each_turn(repeat, may_repeat, |this, turn| {
            this.tally(repeat, turn, wanted).map(|tally| tallies.push(tally))
        })?;
        Ok(tallies)
    }

    pub(super) fn quantify(&mut self, repeat: &Loop) -> Result<Condition, Diagnostic> {
        Ok(match repeat.quantifier {
            Quantifier::For => {
                let mut parts = Vec::new();
                self.each_turn(repeat, true, |this, turn| {
                    parts.push(match turn {
                        Turn::Member(guard) => this.implication(guard, &repeat.body)?,
                        area => this.tally(repeat, area, false)?.none_pass(),
                    });
                    Ok(())
                })?;
                Condition::all(parts)
            }
            Quantifier::Some => {
                Condition::any(self.tallies(repeat, true, true)?.into_iter().map(Tally::some_pass))
            }
            Quantifier::One => {
                let count =
                    total(self.tallies(repeat, true, false)?.into_iter().map(Tally::number));
                Condition::compare(count, Relation::Equal, Number::Const(1))
            }
        })
    }

    /// For how many members the loop's body holds.
    pub(super) fn count(&mut self, repeat: &Loop, term: &Term) -> Result<Value, Diagnostic> {
        let tallies = self.tallies(repeat, true, false)?;
        let most = |tally: &Tally| match tally {
            Tally::Member(_) => 1,
            Tally::Area(_) => self.model.size.area() as u64,
        };
        let most = tallies.iter().map(most).sum();
        bounded(total(tallies.into_iter().map(Tally::number)), most, term)
    }

    pub(super) fn collect(&mut self, repeat: &Loop) -> Result<Value, Diagnostic> {
        let mut members = Vec::new();
        self.each_turn(repeat, false, |this, turn| match turn {
            Turn::Member(guard) => this.value(&repeat.body).map(|it| members.push((guard, it))),
            Turn::Area(source, graph, node) => {
                Err(not_a_list(&Value::Area(graph.clone(), node), source))
            }
        })?;
        if members.iter().all(|(guard, _)| *guard == Condition::Const(true)) {
            return Ok(self.list(members.into_iter().map(|(_, member)| member).collect()));
        }
        members.retain(|(_, member)| !self.is_blocked(member));
        Ok(Value::Guarded(members.into()))
    }
}

/// A sum with no zeros in it, or its only part.
pub(super) fn total(parts: impl IntoIterator<Item = Number>) -> Number {
    let mut parts: Vec<Number> = parts.into_iter().filter(|it| *it != Number::Const(0)).collect();
    if parts.len() == 1 { parts.swap_remove(0) } else { Number::Sum(parts).folded() }
}
