//! How cells and lines join up: connectedness, loops, and areas.
//!
//! The solver reasons about each graph as a whole, so graphs that are built alike are shared.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Expander;
use super::terms::{bounded, not_a_list, not_known_yet};
use super::value::Value;
use crate::format::Diagnostic;
use crate::grid::{Cell, Edge, EdgeKind, Grid, Size};
use crate::model::{Census, Condition, Graph, GraphRule, Number, Relation, Shared, Site, Subject};
use crate::rules::check::{Term, Topology};

const ALWAYS: Condition = Condition::Const(true);
const NEVER: Condition = Condition::Const(false);

/// The condition of each node, and the ends and condition of each edge.
type GraphKey = (Vec<Condition>, Vec<([u32; 2], Condition)>);

/// The graphs and censuses built so far.
#[derive(Default)]
pub struct Graphs {
    graphs: FxHashMap<GraphKey, Shared<Graph>>,
    censuses: FxHashMap<(Shared<Graph>, Vec<Condition>), Shared<Census>>,
    /// Spares expanding a census again, by a key that its caller chooses.
    recent: FxHashMap<(Shared<Graph>, usize), Shared<Census>>,
}

impl Expander<'_> {
    pub(super) fn topology(
        &mut self,
        function: Topology,
        arguments: &[Arc<Term>],
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let (source, list) = (&arguments[0], self.value(&arguments[0])?);
        if let (Value::Group(group), false) = (&list, function == Topology::Areas) {
            self.note(&group.subject);
        } else if !matches!(function, Topology::Areas | Topology::Rank) {
            self.note(&Subject::Board);
        }
        let graph = match (function, &list, arguments.get(1)) {
            (Topology::Rank, Value::Area(graph, node), _) => {
                let most = graph.nodes.len() as u64;
                return bounded(Number::ComponentNumber(graph.clone(), *node), most, term);
            }
            (Topology::Rank, ..) => {
                let diagnostic = source.place.text().expected("an area");
                return Err(
                    diagnostic.help("write `rank(areas(links)[c])`, for the area of cell `c`")
                );
            }
            (Topology::Connected, _, Some(value)) => {
                return self.holders_are_connected(&list, source, value).map(Value::Condition);
            }
            (_, _, Some(value)) => {
                let value = self.constant(value)?;
                self.graph_of_cells(&list, Some(value), source)?
            }
            (Topology::Areas | Topology::Rectangles, Value::Lines(EdgeKind::Border, _), _) => {
                self.rooms(source)?
            }
            (_, Value::Lines(kind, _), _) => {
                let is_sparse = matches!(function, Topology::Areas | Topology::Connected);
                self.graph_of_lines(*kind, is_sparse, source)?
            }
            (_, Value::Areas(graph), _) => graph.clone(),
            _ if source.kind.member().and_then(|it| it.member()).is_some() => {
                self.graph_of_pairs(&list, source)?
            }
            _ => self.graph_of_cells(&list, None, source)?,
        };
        let rule = match function {
            Topology::Connected => GraphRule::Connected,
            Topology::Loop => GraphRule::Loop,
            Topology::Loopless => GraphRule::Acyclic,
            Topology::Rectangles => GraphRule::Rectangles,
            Topology::Areas | Topology::Rank => return Ok(Value::Areas(graph)),
        };
        Ok(Value::Condition(Condition::Graph(rule, graph)))
    }

    /// A value that only the solution decides takes a graph for each that it may be.
    fn holders_are_connected(
        &mut self,
        list: &Value,
        source: &Term,
        value: &Term,
    ) -> Result<Condition, Diagnostic> {
        let wanted = self.number(value)?.number;
        let values =
            if let Number::Const(only) = wanted { only..=only } else { self.model.values.clone() };
        let mut cases = Vec::new();
        for case in values {
            self.budget.spend(wanted.weight(), &value.place)?;
            let applies = Condition::compare(wanted.clone(), Relation::Equal, Number::Const(case));
            let graph = self.graph_of_cells(list, Some(case), source)?;
            cases.push(Condition::any([
                applies.negated(),
                Condition::Graph(GraphRule::Connected, graph),
            ]));
        }
        Ok(Condition::all(cases))
    }

    /// The cells of a group, or those that hold a value, each joined to those beside it.
    fn graph_of_cells(
        &mut self,
        list: &Value,
        value: Option<i64>,
        source: &Term,
    ) -> Result<Shared<Graph>, Diagnostic> {
        if matches!(list, Value::Area(..)) {
            return Err(not_a_list(list, source));
        }
        let mut nodes = Grid::filled(self.model.size, NEVER);
        for (belongs, member) in list.guarded() {
            let Value::Cell(cell) = member else {
                let diagnostic =
                    source.place.text().expected("cells, pairs of cells, `links` or `borders`");
                return Err(diagnostic.help("as in `connected(cells, 1)` or `loop(links)`"));
            };
            let holds = match value {
                Some(value) => Condition::is(self.cell_var(cell, source)?, value),
                None => ALWAYS,
            };
            let present = Condition::all([belongs, holds]);
            if nodes[cell] != present {
                nodes[cell] = Condition::any([std::mem::replace(&mut nodes[cell], NEVER), present]);
            }
        }
        self.graph(self.model.size, source, |_, cell| nodes[cell].clone(), |_, _, _| ALWAYS)
    }

    /// Every cell, with the two of each pair joined.
    fn graph_of_pairs(&mut self, list: &Value, source: &Term) -> Result<Shared<Graph>, Diagnostic> {
        let mut joins: FxHashMap<Edge, Vec<Condition>> = FxHashMap::default();
        for (belongs, pair) in list.guarded() {
            let edge = match &pair {
                Value::Group(pair) if pair.cells.len() == 2 => {
                    Edge::link(pair.cells[0], pair.cells[1])
                }
                Value::Guarded(_) => return Err(not_known_yet(source)),
                _ => None,
            };
            let edge = edge.ok_or_else(|| {
                let diagnostic =
                    source.place.diagnostic("each member must be two cells that share a side");
                diagnostic.help("as in `areas(for a, b in edges if a == b: [a, b])`")
            })?;
            joins.entry(edge).or_default().push(belongs);
        }
        let joined = |_: &Self, a, b| {
            Condition::any(
                Edge::link(a, b).and_then(|edge| joins.get(&edge)).into_iter().flatten().cloned(),
            )
        };
        self.graph(self.model.size, source, Self::is_open, joined)
    }

    /// Every cell, joined to those that no border parts it from.
    fn rooms(&mut self, source: &Term) -> Result<Shared<Graph>, Diagnostic> {
        self.graph(self.model.size, source, Self::is_open, |this, a, b| {
            let edge = Edge { kind: EdgeKind::Border, vertical: a.row() == b.row(), start: b };
            this.model.answer_at(Site::Edge(edge)).map_or(NEVER, |var| Condition::is(var, 0))
        })
    }

    /// The lines that are drawn. A sparse graph has only the points that they touch.
    fn graph_of_lines(
        &mut self,
        kind: EdgeKind,
        is_sparse: bool,
        source: &Term,
    ) -> Result<Shared<Graph>, Diagnostic> {
        let lattice = kind.ends(self.model.size);
        let drawn = |this: &Self, a: Cell, b: Cell| {
            let edge = Edge { kind, vertical: a.column() == b.column(), start: a.min(b) };
            match this.model.answer_at(Site::Edge(edge)) {
                Some(var) if *this.model.variable(var).values.end() == 1 => Condition::is(var, 1),
                Some(var) => {
                    Condition::Compare(Number::Var(var), Relation::AtLeast, Number::Const(1))
                }
                None => Condition::Const(kind == EdgeKind::Border),
            }
        };
        let node = |this: &Self, point| match is_sparse {
            true => Condition::any(lattice.beside(point).map(|next| drawn(this, point, next))),
            false => ALWAYS,
        };
        self.graph(lattice, source, node, drawn)
    }

    fn is_open(&self, cell: Cell) -> Condition {
        Condition::Const(!self.bindings.layout.blocked[cell])
    }

    fn graph(
        &mut self,
        lattice: Size,
        source: &Term,
        node: impl Fn(&Self, Cell) -> Condition,
        edge: impl Fn(&Self, Cell, Cell) -> Condition,
    ) -> Result<Shared<Graph>, Diagnostic> {
        let graph = Graph::new::<Diagnostic>(
            lattice,
            |it| Ok(node(self, it)),
            |a, b| Ok(edge(self, a, b)),
        )?;
        self.budget.spend(graph.conditions().map(Condition::weight).sum(), &source.place)?;
        let edges = graph.edges.iter().map(|edge| (edge.ends, edge.condition.clone()));
        Ok(self
            .graphs
            .graphs
            .entry((graph.nodes.clone(), edges.collect()))
            .or_insert(graph)
            .clone())
    }

    /// How many nodes in the component of `node` pass a test. Tests with one `key` are the same.
    pub(super) fn census(
        &mut self,
        key: Option<usize>,
        graph: &Shared<Graph>,
        node: u32,
        source: &Term,
        mut test: impl FnMut(&mut Self, u32) -> Result<Condition, Diagnostic>,
    ) -> Result<Number, Diagnostic> {
        self.note(&Subject::Group {
            noun: "area".into(),
            first: graph.lattice.cell(node as usize),
        });
        let key = key.map(|key| (graph.clone(), key));
        if let Some(census) = key.as_ref().and_then(|key| self.graphs.recent.get(key)) {
            return Ok(Number::InComponent(census.clone(), node));
        }
        self.budget.spend(graph.nodes.len(), &source.place)?;
        let (subjects, mut counted) = (std::mem::take(&mut self.subjects), Vec::new());
        for (member, present) in (0..).zip(&graph.nodes) {
            counted.push(if *present == NEVER { NEVER } else { test(self, member)? });
        }
        self.subjects = subjects;
        let new = |(graph, counted): &(Shared<Graph>, Vec<Condition>)| {
            Shared::new(Census { graph: graph.clone(), counted: counted.clone() })
        };
        let census =
            self.graphs.censuses.entry((graph.clone(), counted)).or_insert_with_key(new).clone();
        self.graphs.recent.extend(key.map(|key| (key, census.clone())));
        Ok(Number::InComponent(census, node))
    }

    pub(super) fn area_size(
        &mut self,
        graph: &Shared<Graph>,
        node: u32,
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let size = self.census(Some(0), graph, node, term, |_, _| Ok(ALWAYS))?;
        bounded(size, graph.nodes.len() as u64, term)
    }
}
