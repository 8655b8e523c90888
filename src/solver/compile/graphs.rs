//! Compiles the rules about graphs, and the sizes of their components.

use std::sync::Arc;

use super::{Compiler, Literals, vars_of};
use crate::grid::{Cell, Size};
use crate::model::{Census, Condition, Graph, GraphRule, Known, Number, Shared, Var};
use crate::solver::estimate;
use crate::solver::propagators::Paced;
use crate::solver::propagators::graph::{ComponentSizes, Connected, Cycles, Island, Network};
use crate::solver::set::Set;
use crate::solver::store::Literal;

/// For each node, the variable that counts a census in its component.
#[derive(Clone)]
pub struct Totals {
    pub vars: Arc<[Var]>,
    /// The total that stands for itself and all larger ones.
    pub ceiling: i64,
}

impl<const W: usize> Compiler<'_, W> {
    /// The literal of a condition inside a graph, which still has its clues to be put in.
    pub(super) fn reify_within(&mut self, condition: &Condition) -> Literal<W> {
        let known = Known { values: self.problem.clues, is_open: &self.problem.openness() };
        self.reify(&condition.substituted(known, Some(false)).unwrap_or(Condition::Const(false)))
    }

    pub(super) fn network(&mut self, graph: &Shared<Graph>) -> Arc<Network<W>> {
        self.networks.get(graph).cloned().unwrap_or_else(|| {
            let nodes = graph.nodes.iter().map(|node| self.reify_within(node)).collect();
            let edges = graph
                .edges
                .iter()
                .map(|edge| (self.reify_within(&edge.condition), edge.ends))
                .collect();
            let network = Arc::new(Network::new(nodes, edges));
            self.networks.insert(graph.clone(), network.clone());
            network
        })
    }

    /// The same with every node present, and each edge true only if both its ends were.
    pub(super) fn edges_only(&mut self, graph: &Shared<Graph>) -> Arc<Network<W>> {
        let network = self.network(graph);
        if network.nodes.iter().all(|&node| node == Literal::TRUE) {
            return network;
        }
        let joined = |&(edge, ends): &(Literal<W>, [u32; 2])| {
            let [first, second] = ends.map(|end| network.nodes[end as usize]);
            (self.conjunction([first, second, edge]), ends)
        };
        Arc::new(Network::new(
            vec![Literal::TRUE; network.nodes.len()],
            network.edges.iter().map(joined).collect(),
        ))
    }

    pub(super) fn graph_rule(&mut self, guard: Literal<W>, rule: GraphRule, graph: &Shared<Graph>) {
        let network =
            if rule == GraphRule::Connected { self.network(graph) } else { self.edges_only(graph) };
        let scope = vars_of(network.literals());
        match rule {
            GraphRule::Connected => self.connect(guard, network.clone(), None),
            GraphRule::Acyclic => {
                let cycles = Cycles::new(network.clone(), false, &mut self.engine.store);
                self.post(guard, scope, cycles);
            }
            GraphRule::Loop => {
                (0..network.nodes.len())
                    .for_each(|node| self.passes_through(guard, &network, node));
                self.clause(network.edges.iter().map(|&(edge, _)| edge).chain([!guard]));
                let cycles = Cycles::new(network.clone(), true, &mut self.engine.store);
                self.post(guard, scope, cycles);
            }
            // Wherever a component turns a corner, it fills the square that the corner spans.
            GraphRule::Rectangles => {
                for corner in squares(graph.lattice).cells() {
                    let sides = sides(&network, graph.lattice, corner);
                    for at in 0..4 {
                        let turns = [!guard, !sides[at], !sides[(at + 1) % 4]];
                        self.clause(turns.into_iter().chain([sides[(at + 2) % 4]]));
                        self.clause(turns.into_iter().chain([sides[(at + 3) % 4]]));
                    }
                }
            }
        }
    }

    /// Makes the present nodes one component. That takes a survey of them all, so it is paced.
    pub(super) fn connect(
        &mut self,
        guard: Literal<W>,
        network: Arc<Network<W>>,
        island: Option<Island>,
    ) {
        let mut scope = Vec::from_iter(vars_of(network.literals()));
        scope.sort_unstable();
        scope.dedup();
        let paced =
            Paced::new(Connected::new(network, island), scope.clone(), &mut self.engine.store);
        self.post(guard, scope, paced);
    }

    /// A line neither ends nor branches at the node.
    fn passes_through(&mut self, guard: Literal<W>, network: &Network<W>, node: usize) {
        let edges: Literals<W> = network.arcs(node).iter().map(|arc| arc.edge).collect();
        for at in 0..edges.len() {
            let but_one =
                |(other, &edge): (usize, &Literal<W>)| if other == at { !edge } else { edge };
            self.clause(edges.iter().enumerate().map(but_one).chain([!guard]));
            for (first, second) in
                (0..at).flat_map(|second| (0..second).map(move |first| (first, second)))
            {
                self.clause([!guard, !edges[first], !edges[second], !edges[at]]);
            }
        }
    }

    /// The comparison with a variable in place of each count in a component. None if there is no
    /// such count, or if it could matter how far one is above its ceiling.
    pub(super) fn with_totals(&mut self, condition: &Condition) -> Option<Condition> {
        let Condition::Compare(left, relation, right) = condition else { return None };
        let largest =
            |side| estimate::range(side, &|var| self.store().bounds(var)).map_or(0, |it| it.max);
        let limits = [largest(right), largest(left)];
        let [new_left, new_right] = [(left, limits[0]), (right, limits[1])]
            .map(|(side, limit)| self.counted(side, Some(limit)));
        let plain = Condition::Compare(new_left?, *relation, new_right?);
        (plain != *condition).then_some(plain)
    }

    /// `limit` is the most that the number is held against, if all larger values come to the same.
    fn counted(&mut self, number: &Number, limit: Option<i64>) -> Option<Number> {
        let bounds = |var| self.store().bounds(var);
        Some(match number {
            Number::InComponent(census, node) => {
                let Totals { vars, ceiling } = self.totals(census);
                let is_exact = ceiling == i64::MAX || limit.is_some_and(|limit| limit < ceiling);
                is_exact.then(|| Number::Var(vars[*node as usize]))?
            }
            Number::Sum(parts) => {
                let least = |part| estimate::range(part, &bounds).map_or(0, |it| it.min.min(0));
                let limit =
                    limit.map(|limit| parts.iter().map(least).fold(limit, i64::saturating_sub));
                Number::Sum(
                    parts.iter().map(|part| self.counted(part, limit)).collect::<Option<_>>()?,
                )
            }
            Number::Negate(inner) => Number::Negate(Box::new(self.counted(inner, None)?)),
            Number::Abs(inner) => Number::Abs(Box::new(self.counted(inner, None)?)),
            Number::Product(parts) => Number::Product(
                parts.iter().map(|part| self.counted(part, None)).collect::<Option<_>>()?,
            ),
            Number::Remainder(left, right) => {
                Number::Remainder(Box::new(self.counted(left, None)?), right.clone())
            }
            other => other.clone(),
        })
    }

    fn totals(&mut self, census: &Shared<Census>) -> Totals {
        self.totals.get(census).cloned().unwrap_or_else(|| {
            let max = census.counted.len().min(Set::<W>::CAPACITY - 1);
            let ceiling = if max < census.counted.len() { max as i64 } else { i64::MAX };
            let totals = Totals {
                vars: census.counted.iter().map(|_| self.counter(max)).collect(),
                ceiling,
            };
            self.bind_totals(census, totals.clone());
            totals
        })
    }

    /// Makes variables whose bits line up count the census.
    pub(super) fn bind_totals(&mut self, census: &Shared<Census>, totals: Totals) {
        let network = self.network(&census.graph);
        let counted: Vec<_> = census.counted.iter().map(|it| self.reify_within(it)).collect();
        let Totals { vars, ceiling } = &totals;
        for (&node, &var) in network.nodes.iter().zip(vars.iter()) {
            self.clause([node, Literal { var, values: self.store().bit(var, 0) }]);
        }
        for &(edge, ends) in &network.edges {
            let [first, second] = ends.map(|end| end as usize);
            let are_equal =
                super::tree::compared(vars[first], crate::model::Relation::Equal, vars[second]);
            if self.reified.get(&are_equal) != Some(&edge) {
                let joined = self.conjunction([network.nodes[first], network.nodes[second], edge]);
                self.require(joined, &are_equal);
            }
        }
        let scope: Vec<Var> = vars_of(network.literals().chain(counted.iter().copied()))
            .chain(vars.iter().copied())
            .collect();
        let sizes =
            ComponentSizes::new(network, counted, vars.to_vec(), *ceiling, &mut self.engine.store);
        self.post(Literal::TRUE, scope, sizes);
        self.totals.insert(census.clone(), totals);
    }
}

/// The unit squares between the points of a lattice.
pub fn squares(lattice: Size) -> Size {
    Size::new(lattice.rows.saturating_sub(1), lattice.columns.saturating_sub(1))
}

/// The edges round the unit square with this top left corner, clockwise from the top.
pub fn sides<const W: usize>(network: &Network<W>, lattice: Size, corner: Cell) -> [Literal<W>; 4] {
    let first = lattice.index(corner);
    let corners = [first, first + 1, first + 1 + lattice.columns, first + lattice.columns];
    std::array::from_fn(|at| edge_between(network, corners[at], corners[(at + 1) % 4]))
}

pub fn edge_between<const W: usize>(
    network: &Network<W>,
    first: usize,
    second: usize,
) -> Literal<W> {
    network.arcs(first).iter().find(|arc| arc.to == second).map_or(Literal::FALSE, |arc| arc.edge)
}
