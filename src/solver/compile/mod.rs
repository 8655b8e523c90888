//! Turns a problem's conditions into clauses and propagators, by their shapes.
//!
//! Everything is compiled as *guard implies condition* (half reification: Feydy, Somogyi and
//! Stuckey, 2011), with a guard that is mostly just true. That one form serves `or`, counted
//! conditions, and constraints that can be switched off.

mod cliques;
mod derived;
mod graphs;
mod linear;
mod logic;
mod membership;
mod partition;
mod special;
mod tables;
pub(super) mod tree;

pub use derived::PlainSum;
pub use tables::TableCache;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::disequalities::DisequalityGraph;
use super::engine::{Body, Engine};
use super::problem::{Problem, Requirement};
use super::propagators::graph::Network;
use super::propagators::{Check, Distinct, Formula, Propagator};
use super::set::Set;
use super::store::{Literal, Store};
use crate::model::{Census, Condition, Graph, MAX_VALUES, Number, Relation, Shared, Var};

type Literals<const W: usize> = SmallVec<[Literal<W>; 8]>;

struct Compiler<'a, const W: usize> {
    problem: &'a Problem<'a>,
    engine: Engine<W>,
    tables: &'a mut TableCache,
    /// How many tuples have been tried for this problem's tables.
    tuples_tried: usize,
    shapes_seen: FxHashSet<u64>,
    /// That of the requirement in hand.
    source: u32,
    /// The literals that stand for conditions, and for conjunctions of two literals.
    reified: FxHashMap<Condition, Literal<W>>,
    conjunctions: FxHashMap<[Literal<W>; 2], Literal<W>>,
    networks: FxHashMap<Shared<Graph>, Arc<Network<W>>>,
    totals: FxHashMap<Shared<Census>, graphs::Totals>,
    /// How many propagators have no better reason to give than all their domains.
    opaque: usize,
}

pub struct Compiled<const W: usize> {
    pub engine: Engine<W>,
    /// Whether a search on it gains by learning clauses.
    pub learns: bool,
    /// The cages and what they imply, if that was derived and there is nothing else but groups.
    pub sums: Option<Vec<PlainSum>>,
}

pub fn compile<const W: usize>(problem: &Problem, tables: &mut TableCache) -> Compiled<W> {
    let mut store = Store::with_capacity(problem.variable_count() + problem.switches);
    problem.ranges().for_each(|(low, width)| _ = store.add_variable(low, width));
    if store.sets().is_empty() {
        // The constant literals need a variable to stand on.
        store.add_variable(0, 1);
    }
    let first_switch = store.sets().len() as u32;
    (0..problem.switches).for_each(|_| _ = store.add_variable(0, 2));

    let mut groups: Vec<_> =
        problem.requirements.iter().map(|it| distinct_group(it, &store)).collect();
    let disequalities = DisequalityGraph::new(groups.iter().flatten().map(|group| &group[..]));
    let mut engine = Engine::new(store, disequalities, problem.model.answer().len());
    engine.switches = first_switch..first_switch + problem.switches as u32;
    let (shapes_seen, reified, conjunctions, networks, totals) = Default::default();
    let mut compiler = Compiler {
        problem,
        engine,
        tables,
        tuples_tried: 0,
        shapes_seen,
        source: 0,
        reified,
        conjunctions,
        networks,
        totals,
        opaque: 0,
    };

    let mut is_done = vec![false; groups.len()];
    cliques::merge_pairs(&mut groups, &mut is_done);
    compiler.partitions(&mut is_done);
    for ((requirement, group), is_done) in problem.requirements.iter().zip(groups).zip(is_done) {
        compiler.source = requirement.source;
        match group {
            Some(group) => compiler.distinct(&group),
            None if is_done => {}
            None => {
                let is_on = |&switch: &u32| Literal {
                    var: Var(first_switch + switch),
                    values: Set::single(1),
                };
                let guard = compiler.conjunction(requirement.switches.iter().map(is_on));
                compiler.require(guard, &requirement.condition);
            }
        }
    }
    let sums = if problem.derives { compiler.derive() } else { None };
    compiler.engine.finish();
    let learns = compiler.opaque == 0 || compiler.engine.clauses.has_watches();
    Compiled { engine: compiler.engine, learns, sums }
}

/// The variables that a requirement keeps different, in order, if it always does, does nothing
/// else, and their bits line up.
fn distinct_group<const W: usize>(
    requirement: &Requirement,
    store: &Store<W>,
) -> Option<SmallVec<[Var; 16]>> {
    let mut group: SmallVec<[Var; 16]> = match &*requirement.condition {
        _ if !requirement.switches.is_empty() => return None,
        Condition::Distinct(vars) if vars.len() <= MAX_VALUES => vars[..].into(),
        Condition::Compare(Number::Var(a), Relation::NotEqual, Number::Var(b)) => {
            [*a, *b][..].into()
        }
        _ => return None,
    };
    group.sort_unstable();
    (group.len() > 1 && lines_up(&group, store)).then_some(group)
}

/// Whether the variables are different ones, and their bits stand for the same values.
fn lines_up<const W: usize>(vars: &[Var], store: &Store<W>) -> bool {
    (0..vars.len())
        .all(|at| store.low(vars[at]) == store.low(vars[0]) && !vars[..at].contains(&vars[at]))
}

impl<const W: usize> Compiler<'_, W> {
    fn store(&self) -> &Store<W> {
        &self.engine.store
    }

    fn width(&self, var: Var) -> usize {
        self.store().set(var).len()
    }

    /// Makes the condition hold whenever the guard does.
    fn require(&mut self, guard: Literal<W>, condition: &Condition) {
        if guard == Literal::FALSE {
            return;
        } else if let Some(literal) = self.simple_literal(condition) {
            return self.clause([!guard, literal]);
        }
        match condition {
            Condition::All(parts) => {
                return parts.iter().for_each(|part| self.require(guard, part));
            }
            Condition::Not(inner) => {
                if let Some(opposite) = tree::opposite(inner) {
                    return self.require(guard, &opposite);
                }
            }
            Condition::Graph(rule, graph) => return self.graph_rule(guard, *rule, graph),
            Condition::Any(parts) => return self.disjunction(guard, condition, parts),
            _ => {}
        }
        if tree::has_graph(condition) {
            if let Some(plain) = self.with_totals(condition) {
                self.require(guard, &plain);
            } else if self.linear(guard, condition).is_none() {
                self.check(guard, condition);
            }
            return;
        }
        let scope = condition.vars();
        let compiled =
            (self.unary(condition, &scope).map(|literal| self.clause([!guard, literal])))
                .or_else(|| self.binary(guard, condition, &scope))
                .or_else(|| self.special(guard, condition, &scope))
                .or_else(|| self.table(guard, condition, &scope))
                .or_else(|| self.decompose(guard, condition));
        if compiled.is_none() {
            self.post_opaque(
                guard,
                scope.iter().copied(),
                Formula::new(tree::renumbered(condition, &scope), &scope),
            );
        }
    }

    fn distinct(&mut self, group: &[Var]) {
        let propagator = Box::new(Distinct::new(group.to_vec()));
        self.engine.add(
            Body::Propagator { guard: Literal::TRUE, propagator },
            group,
            self.source,
            true,
        );
    }

    fn check(&mut self, guard: Literal<W>, condition: &Condition) {
        let mut scope = tree::all_vars(condition);
        let is_open = self.problem.openness();
        scope.retain(|&var| is_open(var));
        let values = self.problem.clues.clone();
        self.post(guard, scope.clone(), Check { condition: condition.clone(), scope, values });
    }

    fn post(
        &mut self,
        guard: Literal<W>,
        scope: impl IntoIterator<Item = Var>,
        propagator: impl Propagator<W> + 'static,
    ) {
        let mut scope: SmallVec<[Var; 16]> = scope.into_iter().chain(vars_of([guard])).collect();
        scope.sort_unstable();
        scope.dedup();
        self.engine.add(
            Body::Propagator { guard, propagator: Box::new(propagator) },
            &scope,
            self.source,
            false,
        );
    }

    /// The same for a propagator that does not explain itself.
    fn post_opaque(
        &mut self,
        guard: Literal<W>,
        scope: impl IntoIterator<Item = Var>,
        propagator: impl Propagator<W> + 'static,
    ) {
        self.opaque += 1;
        self.post(guard, scope, propagator);
    }

    /// Makes one of the literals true.
    fn clause(&mut self, literals: impl IntoIterator<Item = Literal<W>>) {
        let mut literals: Literals<W> = literals.into_iter().map(|it| self.tidied(it)).collect();
        literals.retain(|literal| *literal != Literal::FALSE);
        literals.sort_unstable_by_key(|literal| literal.var);
        literals.dedup_by(|later, earlier| {
            earlier.values |= if later.var == earlier.var { later.values } else { Set::EMPTY };
            later.var == earlier.var
        });
        if !literals.iter().any(|&literal| self.store().is_true(literal)) {
            let scope: SmallVec<[Var; 8]> = literals.iter().map(|literal| literal.var).collect();
            let clause = self.engine.clauses.add(&literals);
            self.engine.add(Body::Clause(clause), &scope, self.source, false);
        }
    }

    /// The one spelling of a literal, so that equal ones compare equal.
    fn tidied(&self, literal: Literal<W>) -> Literal<W> {
        match literal.values & self.store().set(literal.var) {
            values if values.is_empty() => Literal::FALSE,
            values if values == self.store().set(literal.var) => Literal::TRUE,
            values => Literal { values, ..literal },
        }
    }

    /// A new variable with the values from 0 to `max`.
    fn counter(&mut self, max: usize) -> Var {
        self.engine.store.add_variable(0, max + 1)
    }

    fn boolean(&mut self) -> Literal<W> {
        Literal { var: self.counter(1), values: Set::single(1) }
    }
}

/// The variables of the literals that are not constants.
fn vars_of<const W: usize>(
    literals: impl IntoIterator<Item = Literal<W>>,
) -> impl Iterator<Item = Var> {
    literals.into_iter().filter(|it| !it.is_constant()).map(|it| it.var)
}
