//! Graphs on a lattice whose nodes and edges depend on the variables, and what they must form.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Assignment, Condition, Var};
use crate::grid::{Cell, Size};

/// A large part that many constraints have in common. Two are equal only if they are the same one.
#[derive(Debug)]
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Shared<T> {}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// Its nodes are the points of a lattice in reading order: a board's cells, or their corners.
/// Inside a graph or a census, a test of a hidden clue is false.
#[derive(Debug)]
pub struct Graph {
    pub lattice: Size,
    /// When each node is present.
    pub nodes: Vec<Condition>,
    pub edges: Vec<GraphEdge>,
    /// For each node, the places in `edges` of those that meet it.
    incident: Vec<SmallVec<[u32; 4]>>,
}

/// Joins two nodes while its condition holds and both are present.
#[derive(Debug)]
pub struct GraphEdge {
    pub ends: [u32; 2],
    pub condition: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphRule {
    /// The present nodes are one component, or there are none.
    Connected,
    /// The edges make exactly one cycle, which neither branches nor touches itself.
    Loop,
    /// No edges make a cycle.
    Acyclic,
    /// Each component is a rectangle, with all the edges inside it.
    Rectangles,
}

/// Which nodes of a graph to count in each component.
#[derive(Debug)]
pub struct Census {
    pub graph: Shared<Graph>,
    /// When each node counts.
    pub counted: Vec<Condition>,
}

impl Graph {
    /// `edge` is asked of each two points side by side, the upper or left one first.
    pub fn new<E>(
        lattice: Size,
        node: impl FnMut(Cell) -> Result<Condition, E>,
        mut edge: impl FnMut(Cell, Cell) -> Result<Condition, E>,
    ) -> Result<Shared<Self>, E> {
        let nodes: Vec<Condition> = lattice.cells().map(node).collect::<Result<_, E>>()?;
        let (mut edges, mut incident) = (Vec::new(), vec![SmallVec::new(); nodes.len()]);
        for first in lattice.cells() {
            for second in lattice.beside(first).filter(|&second| second > first) {
                let ends = [first, second].map(|end| lattice.index(end) as u32);
                if ends.iter().any(|&end| nodes[end as usize] == Condition::Const(false)) {
                    continue;
                }
                let condition = edge(first, second)?;
                if condition != Condition::Const(false) {
                    ends.iter().for_each(|&end| incident[end as usize].push(edges.len() as u32));
                    edges.push(GraphEdge { ends, condition });
                }
            }
        }
        Ok(Shared::new(Self { lattice, nodes, edges, incident }))
    }

    /// Each edge at a node, as its place in `edges`, with the node at its other end.
    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.incident[node as usize].iter().map(move |&edge| {
            let [first, second] = self.edges[edge as usize].ends;
            (edge, first ^ second ^ node)
        })
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.nodes.iter().chain(self.edges.iter().map(|edge| &edge.condition))
    }

    pub(super) fn visit_node(&self, node: u32, see: &mut dyn FnMut(Var)) {
        self.nodes[node as usize].visit(see);
        self.neighbours(node).for_each(|(edge, _)| self.edges[edge as usize].condition.visit(see));
    }

    fn has_node(&self, node: u32, values: &Assignment) -> Option<bool> {
        self.nodes[node as usize].truth(values)
    }

    fn has_edge(&self, edge: u32, values: &Assignment) -> Option<bool> {
        let GraphEdge { ends, condition } = &self.edges[edge as usize];
        let ends = ends.iter().map(|&end| self.has_node(end, values));
        super::evaluate::all(ends.chain([condition.truth(values)]))
    }

    /// The nodes that `start` reaches by the edges that pass.
    fn reach(&self, start: u32, mut passes: impl FnMut(u32) -> bool) -> Vec<u32> {
        let (mut reached, mut seen) = (vec![start], FxHashSet::from_iter([start]));
        let mut done = 0;
        while let Some(&node) = reached.get(done) {
            done += 1;
            for (edge, next) in self.neighbours(node) {
                if !seen.contains(&next) && passes(edge) {
                    seen.insert(next);
                    reached.push(next);
                }
            }
        }
        reached
    }

    /// The nodes of a node's component, unless it could still grow. An absent node's has none.
    pub(super) fn component(&self, node: u32, values: &Assignment) -> Option<Vec<u32>> {
        if !self.has_node(node, values)? {
            return Some(Vec::new());
        }
        let mut is_closed = true;
        let members = self.reach(node, |edge| {
            let state = self.has_edge(edge, values);
            is_closed &= state.is_some();
            state == Some(true)
        });
        is_closed.then_some(members)
    }

    /// The components that the edges which pass make of the nodes that are surely present.
    fn components(&self, values: &Assignment, passes: impl Fn(u32) -> bool) -> Vec<Vec<u32>> {
        let (mut components, mut seen) = (Vec::new(), vec![false; self.nodes.len()]);
        for node in 0..self.nodes.len() as u32 {
            if !seen[node as usize] && self.has_node(node, values) == Some(true) {
                let members = self.reach(node, &passes);
                members.iter().for_each(|&member| seen[member as usize] = true);
                components.push(members);
            }
        }
        components
    }

    pub(super) fn component_number(&self, node: u32, values: &Assignment) -> Option<i64> {
        self.conditions().try_for_each(|part| part.truth(values).map(drop))?;
        let all = self.components(values, |edge| self.has_edge(edge, values) == Some(true));
        Some(all.iter().position(|members| members.contains(&node)).map_or(0, |at| at as i64 + 1))
    }

    /// Whether the rule holds. It can fail early, but holds only once the whole graph is known.
    pub(super) fn keeps(&self, rule: GraphRule, values: &Assignment) -> Option<bool> {
        let edges: Vec<_> =
            (0..self.edges.len() as u32).map(|e| self.has_edge(e, values)).collect();
        let degree = |node: u32, state: Option<bool>| {
            self.neighbours(node).filter(|&(edge, _)| edges[edge as usize] == state).count()
        };
        let drawn = || self.components(values, |edge| edges[edge as usize] == Some(true));
        let edge_count = |members: &[u32]| {
            members.iter().map(|&node| degree(node, Some(true))).sum::<usize>() / 2
        };
        let has_cycle = |members: &Vec<u32>| edge_count(members) >= members.len();
        let is_broken = match rule {
            GraphRule::Connected => {
                self.components(values, |edge| edges[edge as usize] != Some(false)).len() > 1
            }
            GraphRule::Acyclic => drawn().iter().any(has_cycle),
            GraphRule::Loop => {
                let misfit = |node| {
                    matches!((degree(node, Some(true)), degree(node, None)), (1, 0) | (3.., _))
                };
                let lines: Vec<_> = drawn().into_iter().filter(|it| it.len() > 1).collect();
                (0..self.nodes.len() as u32).any(misfit)
                    || lines.len() > 1 && lines.iter().any(has_cycle)
                    || edges.iter().all(|&edge| edge == Some(false))
            }
            GraphRule::Rectangles => drawn().iter().any(|members| {
                let box_ = self.extent(members);
                let inner_edges = 2 * box_.area() - box_.rows - box_.columns;
                members.iter().all(|&node| degree(node, None) == 0)
                    && edge_count(members) != inner_edges
            }),
        };
        let is_known = || {
            edges.iter().all(Option::is_some)
                && self.nodes.iter().all(|it| it.truth(values).is_some())
        };
        (is_broken || is_known()).then_some(!is_broken)
    }

    /// The shape of the smallest rectangle round some nodes.
    fn extent(&self, members: &[u32]) -> Size {
        let span = |coordinate: fn(Cell) -> usize| {
            let all = members.iter().map(|&node| coordinate(self.lattice.cell(node as usize)));
            all.clone().max().zip(all.min()).map_or(0, |(last, first)| last + 1 - first)
        };
        Size::new(span(Cell::row), span(Cell::column))
    }
}
