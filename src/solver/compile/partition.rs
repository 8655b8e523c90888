//! Spots the rules that cut a graph into components of given sizes, which have better encodings
//! than a count for each node.
//!
//! In a *rooted* partition every component holds exactly one of some fixed nodes, its root, which
//! may tell its size. Each node then gets a variable for its root. If the components are
//! rectangles, each root instead chooses among the rectangles that fit round it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Compiler;
use super::graphs::{Totals, edge_between};
use crate::grid::{Cell, Size};
use crate::model::{Census, Condition, Graph, GraphRule, Number, Relation, Shared};
use crate::solver::propagators::graph::{Island, Network};
use crate::solver::set::Set;
use crate::solver::store::Literal;

/// A requirement that the count in a node's component be `total`, wherever the node is present.
struct Demand<'a> {
    requirement: usize,
    node: usize,
    total: &'a Number,
    /// Whether it holds even if the node is absent.
    is_bare: bool,
}

#[derive(Clone, Copy)]
struct Root {
    node: usize,
    size: Option<usize>,
    source: u32,
}

/// For each node, the roots that could take it, each with the literal that says that it does.
type Claims<const W: usize> = Vec<SmallVec<[(usize, Literal<W>); 4]>>;

impl<'a, const W: usize> Compiler<'a, W> {
    /// Compiles the partitions, and marks the requirements that it has thereby dealt with.
    pub(super) fn partitions(&mut self, is_done: &mut [bool]) {
        let mut censuses: Vec<(&Shared<Census>, Vec<Demand>)> = Vec::new();
        let mut places = FxHashMap::default();
        for requirement in 0..is_done.len() {
            if let Some((census, demand)) = self.demand(requirement) {
                let place = *places.entry(census).or_insert(censuses.len());
                censuses.resize_with(censuses.len().max(place + 1), || (census, Vec::new()));
                censuses[place].1.push(demand);
            }
        }
        for (census, demands) in &censuses {
            self.source = self.problem.requirements[demands[0].requirement].source;
            let sizes = censuses.iter().filter(|(other, _)| {
                other.graph == census.graph
                    && other.counted.iter().all(|it| *it == Condition::Const(true))
            });
            let sizes: Vec<&Demand> = sizes.flat_map(|(_, demands)| demands).collect();
            let dealt_with =
                self.own_sizes(census, demands).or_else(|| self.rooted(census, demands, &sizes));
            dealt_with.into_iter().flatten().for_each(|requirement| is_done[requirement] = true);
        }
    }

    fn demand(&mut self, requirement: usize) -> Option<(&'a Shared<Census>, Demand<'a>)> {
        let whole =
            Some(&self.problem.requirements[requirement]).filter(|it| it.switches.is_empty())?;
        let (unless, comparison) = match &*whole.condition {
            Condition::Any(parts) if parts.len() == 2 => (Some(&parts[0]), &parts[1]),
            bare => (None, bare),
        };
        let (Condition::Compare(Number::InComponent(census, node), Relation::Equal, total)
        | Condition::Compare(total, Relation::Equal, Number::InComponent(census, node))) =
            comparison
        else {
            return None;
        };
        self.source = whole.source;
        let (node, network) = (*node as usize, self.network(&census.graph));
        let is_absent = self.tidied(!network.nodes[node]);
        let fits = unless.is_none_or(|unless| self.existing_literal(unless) == Some(is_absent));
        fits.then_some((census, Demand { requirement, node, total, is_bare: unless.is_none() }))
    }

    /// Where each node's count is a variable of the model's, as in Fillomino, those serve.
    fn own_sizes(&mut self, census: &Shared<Census>, demands: &[Demand]) -> Option<Vec<usize>> {
        let own = |(node, demand): (usize, &Demand)| match *demand.total {
            Number::Var(var) if demand.is_bare && demand.node == node => Some(var),
            _ => None,
        };
        let vars: Arc<[_]> = demands.iter().enumerate().map(own).collect::<Option<_>>()?;
        let low = self.store().low(vars[0]);
        let fits = vars.len() == census.counted.len()
            && low >= 0
            && vars.iter().all(|&var| self.store().low(var) == low);
        fits.then(|| self.bind_totals(census, Totals { vars, ceiling: i64::MAX }))?;
        Some(demands.iter().map(|demand| demand.requirement).collect())
    }

    /// `demands` must ask for one counted node in every component, and `sizes` may give sizes.
    fn rooted(
        &mut self,
        census: &Shared<Census>,
        demands: &[Demand],
        sizes: &[&Demand],
    ) -> Option<Vec<usize>> {
        let (requirements, network) = (&self.problem.requirements, self.network(&census.graph));
        let mut sources = vec![None; network.nodes.len()];
        for demand in demands {
            let asks_for_one = *demand.total == Number::Const(1);
            sources[demand.node] =
                Some(asks_for_one.then_some(requirements[demand.requirement].source)?);
        }
        let mut roots = Vec::new();
        for (node, counted) in census.counted.iter().enumerate() {
            match (network.nodes[node] == Literal::FALSE, self.reify_within(counted)) {
                (true, _) => {}
                (_, counted) if counted == Literal::FALSE => drop(sources[node]?),
                (_, counted) if counted == Literal::TRUE => {
                    roots.push(Root { node, size: None, source: sources[node]? })
                }
                _ => return None,
            }
        }
        let mut used: Vec<&Demand> = demands.iter().collect();
        for &demand in sizes {
            if let Ok(at) = roots.binary_search_by_key(&demand.node, |root| root.node)
                && let (None, &Number::Const(size @ 1..)) = (roots[at].size, demand.total)
            {
                (roots[at].size, roots[at].source) =
                    (Some(size as usize), requirements[demand.requirement].source);
                used.push(demand);
            }
        }
        let asks_rectangles = requirements.iter().find(|it| {
            it.switches.is_empty()
                && *it.condition == Condition::Graph(GraphRule::Rectangles, census.graph.clone())
        });
        let is_whole = network.nodes.iter().all(|&node| node == Literal::TRUE);
        let claims = match asks_rectangles.filter(|_| is_whole) {
            Some(rule) => self.choose_rectangles(&census.graph, &network, &roots, rule.source)?,
            None => self.choose_owners(&network, &roots)?,
        };
        for (node, claims) in claims.iter().enumerate() {
            self.source = sources[node].unwrap_or(self.source);
            self.clause(claims.iter().map(|&(_, claim)| claim).chain([!network.nodes[node]]));
        }
        for demand in used.iter().filter(|demand| demand.is_bare) {
            self.source = requirements[demand.requirement].source;
            self.clause([network.nodes[demand.node]]);
        }
        Some(used.iter().map(|demand| demand.requirement).collect())
    }

    /// None if some node is within reach of more roots than a variable has values.
    fn choose_owners(&mut self, network: &Network<W>, roots: &[Root]) -> Option<Claims<W>> {
        let mut is_root = vec![false; network.nodes.len()];
        roots.iter().for_each(|root| is_root[root.node] = true);
        let reaches: Vec<Vec<usize>> =
            roots.iter().map(|root| reach(network, root, &is_root)).collect();
        let mut claims: Claims<W> = vec![SmallVec::new(); network.nodes.len()];
        for (root, reach) in reaches.iter().enumerate() {
            reach.iter().for_each(|&node| claims[node].push((root, network.nodes[node])));
        }
        if claims.iter().any(|claims| claims.len() >= Set::<W>::CAPACITY) {
            return None;
        }
        for (node, claims) in claims.iter_mut().enumerate().filter(|(_, claims)| claims.len() > 1) {
            self.source = roots[claims[0].0].source;
            let var = self.counter(claims.len());
            claims
                .iter_mut()
                .zip(1..)
                .for_each(|((_, claim), bit)| *claim = Literal { var, values: Set::single(bit) });
            self.clause([network.nodes[node], Literal { var, values: Set::single(0) }]);
        }
        let claim = |root: usize, node: usize| {
            claims[node].iter().find(|it| it.0 == root).map_or(Literal::FALSE, |it| it.1)
        };
        let mut places = vec![u32::MAX; network.nodes.len()];
        for (at, (root, reach)) in roots.iter().zip(&reaches).enumerate() {
            self.source = root.source;
            reach.iter().zip(0..).for_each(|(&node, place)| places[node] = place);
            let mut edges = Vec::new();
            for (&node, arc) in
                reach.iter().flat_map(|node| network.arcs(*node).iter().map(move |arc| (node, arc)))
            {
                self.clause([
                    !claim(at, node),
                    !arc.edge,
                    !network.nodes[arc.to],
                    claim(at, arc.to),
                ]);
                if node < arc.to && claim(at, arc.to) != Literal::FALSE {
                    edges.push((arc.edge, [places[node], places[arc.to]]));
                }
            }
            let (is_there, members) = (
                network.nodes[root.node],
                Vec::from_iter(reach.iter().map(|&node| claim(at, node))),
            );
            members[1..].iter().for_each(|&member| self.clause([!member, is_there]));
            root.size.into_iter().for_each(|size| {
                self.count(is_there, members.iter().copied(), Relation::Equal, size)
            });
            let island = root.size.map(|size| Island { root: 0, size });
            self.connect(is_there, Network::new(members, edges).into(), island);
        }
        Some(claims)
    }

    /// `source` is that of the rule that asks for rectangles. None if there are too many to list.
    fn choose_rectangles(
        &mut self,
        graph: &Graph,
        network: &Network<W>,
        roots: &[Root],
        source: u32,
    ) -> Option<Claims<W>> {
        let lattice = graph.lattice;
        let choices: Vec<_> =
            roots.iter().map(|root| rectangles(lattice, root, roots)).collect::<Option<_>>()?;
        let mut claims: Claims<W> = vec![SmallVec::new(); lattice.area()];
        let mut joiners: FxHashMap<[usize; 2], SmallVec<[Literal<W>; 4]>> = FxHashMap::default();
        let first = self.store().sets().len() as u32;
        for (at, (root, choices)) in roots.iter().zip(&choices).enumerate() {
            self.source = root.source;
            // A variable chooses among as many as it can. Its value 0 leaves the choice to another.
            for choices in choices.chunks(Set::<W>::CAPACITY - 1) {
                let (var, mut covering) =
                    (self.counter(choices.len()), std::collections::BTreeMap::new());
                for (rectangle, bit) in choices.iter().zip(1..) {
                    rectangle
                        .iter()
                        .for_each(|&node| *covering.entry(node).or_default() |= Set::single(bit));
                }
                for (&node, &values) in &covering {
                    let claim = Literal { var, values };
                    claims[node].iter().for_each(|&(_, other)| self.clause([!claim, !other]));
                    claims[node].push((at, claim));
                    for next in lattice.beside(lattice.cell(node)).map(|next| lattice.index(next)) {
                        let (edge, both) = (
                            edge_between(network, node, next),
                            values & covering.get(&next).copied().unwrap_or_default(),
                        );
                        self.clause([!Literal { var, values: values - both }, !edge]);
                        if node < next {
                            self.clause([!Literal { var, values: both }, edge]);
                            joiners
                                .entry([node, next])
                                .or_default()
                                .push(Literal { var, values: both });
                        }
                    }
                }
            }
        }
        self.engine.placements = first..self.store().sets().len() as u32;
        self.source = source;
        for &(edge, ends) in &network.edges {
            let joiners = joiners.remove(&ends.map(|end| end as usize)).unwrap_or_default();
            self.clause(joiners.into_iter().chain([!edge]));
        }
        Some(claims)
    }
}

/// The nodes that a root's component could hold, nearest first.
fn reach<const W: usize>(network: &Network<W>, root: &Root, is_root: &[bool]) -> Vec<usize> {
    let (mut reached, mut distances) = (vec![root.node], FxHashMap::from_iter([(root.node, 1)]));
    let mut done = 0;
    while let Some(&node) =
        reached.get(done).filter(|node| distances[node] < root.size.unwrap_or(usize::MAX))
    {
        done += 1;
        for arc in network.arcs(node).iter().filter(|arc| !is_root[arc.to]) {
            if !distances.contains_key(&arc.to) {
                distances.insert(arc.to, distances[&node] + 1);
                reached.push(arc.to);
            }
        }
    }
    reached
}

/// The nodes of each rectangle of the root's size that holds it and no other root.
fn rectangles(lattice: Size, root: &Root, roots: &[Root]) -> Option<Vec<Vec<usize>>> {
    const MAX_RECTANGLES: usize = 2_000;
    let at = lattice.cell(root.node);
    let is_other =
        |node: usize| node != root.node && roots.binary_search_by_key(&node, |it| it.node).is_ok();
    let shapes = Size::new(lattice.rows, lattice.columns)
        .cells()
        .map(|it| Size::new(it.row() + 1, it.column() + 1));
    let mut found = Vec::new();
    for shape in shapes.filter(|shape| root.size.is_none_or(|size| shape.area() == size)) {
        let starts = |at: usize, length: usize, room: usize| {
            (at + 1).saturating_sub(length)..=at.min(room - length)
        };
        for top in starts(at.row(), shape.rows, lattice.rows) {
            for left in starts(at.column(), shape.columns, lattice.columns) {
                let nodes = shape
                    .cells()
                    .map(|it| lattice.index(Cell::new(top + it.row(), left + it.column())));
                if !nodes.clone().any(is_other) {
                    found.push(nodes.collect());
                }
            }
        }
        if found.len() > MAX_RECTANGLES {
            return None;
        }
    }
    Some(found)
}
