//! The lines that a player draws: links between cells, and borders along their sides.

use super::Expander;
use super::operators::sum;
use super::terms::not_usable;
use super::value::{Bounded, Value};
use crate::format::Diagnostic;
use crate::grid::{Cell, Direction, Edge, EdgeKind};
use crate::model::Site;
use crate::rules::check::{Lines, Term};
use std::sync::Arc;

impl Expander<'_> {
    pub(super) fn lines(
        &mut self,
        function: Lines,
        arguments: &[Arc<Term>],
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let (kind, line) = match function {
            Lines::All(EdgeKind::Link) | Lines::One(EdgeKind::Link) | Lines::Degree => {
                (EdgeKind::Link, "links")
            }
            _ => (EdgeKind::Border, "borders"),
        };
        if !self.bindings.lines.iter().any(|lines| lines.kind == kind) {
            let diagnostic = term.place.diagnostic(format!("this genre has no {line}"));
            return Err(diagnostic.help(format!("give it a line `{line} 0..1`")));
        }
        let Some(cell) = arguments.first() else {
            self.budget.spend(2 * self.model.size.area(), &term.place)?;
            let vars =
                kind.edges(self.model.size).filter_map(|it| self.model.answer_at(Site::Edge(it)));
            return Ok(Value::Lines(
                kind,
                vars.map(|var| Value::Number(self.variable(var))).collect(),
            ));
        };
        let cell = self.cell(cell)?;
        if let [_, neighbour] = arguments {
            let way = self.way_to(cell, neighbour)?;
            return Ok(Value::Number(self.line(kind, cell, way)));
        }
        let all = Direction::ALL.map(|way| self.line(kind, cell, way));
        match function {
            Lines::Degree => sum(all.into_iter().filter(|it| it.magnitude > 0).collect(), term),
            _ => Ok(Value::List(all.map(Value::Number).into())),
        }
    }

    /// A direction, or that of a cell beside this one.
    fn way_to(&mut self, cell: Cell, neighbour: &Term) -> Result<Direction, Diagnostic> {
        match self.value(neighbour)? {
            Value::Direction(way) => Ok(way),
            Value::Cell(other) => {
                let leads_there = |&way: &Direction| self.model.size.step(cell, way) == Some(other);
                Direction::ALL.into_iter().find(leads_there).ok_or_else(|| {
                    let diagnostic = neighbour
                        .place
                        .diagnostic(format!("{cell} and {other} do not share a side"));
                    diagnostic
                        .help("loop over `edges` or `beside(c)`, or give a direction such as `up`")
                })
            }
            _ => Err(not_usable(neighbour)),
        }
    }

    /// No link leaves the board, and a wall runs all round it.
    fn line(&self, kind: EdgeKind, cell: Cell, way: Direction) -> Bounded {
        let edge = match kind {
            EdgeKind::Link => {
                self.model.size.step(cell, way).and_then(|next| Edge::link(cell, next))
            }
            EdgeKind::Border => Some(Edge::border(cell, way)),
        };
        match edge.and_then(|edge| self.model.answer_at(Site::Edge(edge))) {
            Some(var) => self.variable(var),
            None => Bounded::constant((kind == EdgeKind::Border).into()),
        }
    }
}
