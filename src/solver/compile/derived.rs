//! Implied constraints: they follow from the problem's own, and let a search see failure sooner.

use rustc_hash::FxHashSet;

use super::graphs::{sides, squares};
use super::{Compiler, distinct_group};
use crate::grid::Cell;
use crate::model::{Condition, Graph, GraphRule, Number, Relation, Shared, Var};
use crate::solver::bitboards;
use crate::solver::interval::Interval;
use crate::solver::propagators::{Linear, Term};
use crate::solver::set::Set;
use crate::solver::store::Literal;

/// A longer sum of innies and outies says too little to be worth its upkeep.
const LONGEST_DERIVED_SUM: usize = 6;
const LONGEST_UNION: usize = 100;
const SHORTEST_DECOMPOSED: usize = 20;
const PARTS_A_TOTAL: usize = 4;

/// That the bits of some variables, less those of others, add up to `total`. They come in cliques.
pub struct PlainSum {
    pub added: Vec<Vec<Var>>,
    pub subtracted: Vec<Vec<Var>>,
    pub total: i64,
}

/// Some variables, in order, and what their bits add up to.
#[derive(Clone)]
struct Cage {
    vars: Vec<Var>,
    total: i64,
}

impl Cage {
    fn is_apart_from(&self, other: &Self) -> bool {
        other.vars.iter().all(|var| self.vars.binary_search(var).is_err())
    }

    fn with(&self, other: &Self) -> Self {
        Self {
            vars: sorted([&self.vars[..], &other.vars].concat()),
            total: self.total + other.total,
        }
    }
}

impl<const W: usize> Compiler<'_, W> {
    /// Gives the cages and their innies and outies, if the problem has only groups besides.
    pub(super) fn derive(&mut self) -> Option<Vec<PlainSum>> {
        let (mut houses, mut cages, mut connected) = (Vec::new(), Vec::new(), Vec::new());
        for requirement in self.problem.requirements.iter().filter(|it| it.switches.is_empty()) {
            self.source = requirement.source;
            match &*requirement.condition {
                Condition::Distinct(vars) => houses.extend(self.house(vars)),
                Condition::Compare(Number::Sum(parts), Relation::Equal, Number::Const(total))
                | Condition::Compare(Number::Const(total), Relation::Equal, Number::Sum(parts)) => {
                    cages.extend(self.cage(parts, *total));
                }
                Condition::Compare(var @ Number::Var(_), Relation::Equal, Number::Const(total)) => {
                    cages.extend(self.cage(std::slice::from_ref(var), *total));
                }
                Condition::Graph(GraphRule::Loop, graph) => self.inside_and_outside(graph),
                Condition::Graph(GraphRule::Connected, graph) => connected.push(graph),
                _ => {}
            }
        }
        let graph = self.engine.disequalities.clone();
        let (cages, counts): (Vec<_>, Vec<_>) = cages
            .into_iter()
            .partition(|it: &Cage| it.vars.iter().any(|&var| !graph.of(var).is_empty()));
        counts.iter().for_each(|count| self.running_totals(count));
        let loose: Vec<&Cage> = cages.iter().filter(|it| !graph.is_clique(&it.vars)).collect();
        for cage in loose.iter().map(|&cage| cage.clone()).chain(unions(&loose)) {
            self.sum_by_cliques(&self.in_cliques(&cage.vars, &[], cage.total));
        }
        let left_over = self.innies_and_outies(&houses, &cages);
        left_over.iter().for_each(|sum| self.sum_by_cliques(sum));
        if self.opaque == 0 {
            houses.iter().for_each(|house| self.somewhere_in(&house.vars));
        }
        for (at, first) in connected.iter().enumerate() {
            connected[..at].iter().for_each(|second| self.two_arcs_of_rim(first, second));
        }

        (!cages.is_empty() && loose.is_empty() && self.has_only_groups_besides(cages.len())).then(
            || {
                let own = cages.iter().map(|cage| self.in_cliques(&cage.vars, &[], cage.total));
                own.chain(left_over).collect()
            },
        )
    }

    /// Whether the problem is about the answer alone, and all but `count` of its requirements are groups.
    fn has_only_groups_besides(&self, count: usize) -> bool {
        let requirements = self.problem.requirements.iter();
        let others = requirements.filter(|it| distinct_group(it, self.store()).is_none());
        self.problem.switches == 0
            && self.problem.variable_count() == self.engine.answer
            && others.count() == count
    }

    /// A clause for each value of a house that is too large for bit boards. Conflict analysis can
    /// see through a clause, where it cannot through a hidden single, and so learns shorter ones.
    fn somewhere_in(&mut self, house: &[Var]) {
        for value in (0..house.len()).filter(|_| house.len() > bitboards::MAX_VALUES) {
            self.clause(house.iter().map(|&var| Literal { var, values: Set::single(value) }));
        }
    }

    /// A group that holds every value once has a known total.
    fn house(&self, vars: &[Var]) -> Option<Cage> {
        let is_house = vars.iter().all(|&var| self.width(var) == vars.len())
            && self.engine.disequalities.is_clique(vars);
        is_house.then(|| Cage { vars: sorted(vars.to_vec()), total: (0..vars.len() as i64).sum() })
    }

    fn cage(&self, parts: &[Number], total: i64) -> Option<Cage> {
        let var = |part: &Number| if let Number::Var(var) = part { Some(*var) } else { None };
        let vars = sorted(parts.iter().map(var).collect::<Option<_>>()?);
        let total = total - vars.iter().map(|&var| self.store().low(var)).sum::<i64>();
        (vars.is_sorted_by(|a, b| a < b) && total.abs() < 1 << 32).then_some(Cage { vars, total })
    }

    /// For each run of houses that lie side by side: their total, less the cages that lie mostly
    /// within them, is what the cells left over inside add up to, less those that stick out.
    fn innies_and_outies(&self, houses: &[Cage], cages: &[Cage]) -> Vec<PlainSum> {
        let mut sums = Vec::new();
        let mut seen: FxHashSet<_> =
            cages.iter().chain(houses).map(|it| (it.vars.clone(), Vec::new())).collect();
        for first in (0..houses.len()).filter(|_| !cages.is_empty()) {
            let mut region = Cage { vars: Vec::new(), total: 0 };
            for house in &houses[first..] {
                if !region.is_apart_from(house) {
                    break;
                }
                region = region.with(house);
                for takes_outies in [false, true] {
                    let (innies, outies, total) = left_over(&region, cages, takes_outies);
                    let length = innies.len() + outies.len();
                    if length <= LONGEST_DERIVED_SUM
                        && seen.insert((innies.clone(), outies.clone()))
                    {
                        sums.push(self.in_cliques(&innies, &outies, total));
                    }
                }
            }
        }
        sums
    }

    fn in_cliques(&self, added: &[Var], subtracted: &[Var], total: i64) -> PlainSum {
        PlainSum { added: self.cliques(added), subtracted: self.cliques(subtracted), total }
    }

    /// Requires a sum. Each clique gets a subtotal, whose bounds and gaps take account of its
    /// variables all differing.
    fn sum_by_cliques(&mut self, PlainSum { added, subtracted, total }: &PlainSum) {
        let (mut terms, mut total) = (Vec::new(), *total);
        let is_whole = added.len() + subtracted.len() == 1;
        for (cliques, weight) in [(added, 1), (subtracted, -1)] {
            for clique in cliques {
                let parts = clique.iter().map(|&var| Term { var, weight });
                let least: usize = (0..clique.len()).sum();
                let most = clique
                    .iter()
                    .map(|&var| self.width(var) - 1)
                    .sum::<usize>()
                    .saturating_sub(least);
                if is_whole
                    && self
                        .distinct_sum(Literal::TRUE, &Vec::from_iter(parts.clone()), total)
                        .is_some()
                {
                    return;
                } else if clique.len() == 1 || !(least..least + Set::<W>::CAPACITY).contains(&most)
                {
                    terms.extend(parts);
                    continue;
                }
                let subtotal = Term { var: self.counter(most - least), weight };
                let definition: Vec<Term> =
                    parts.chain([Term { weight: -weight, ..subtotal }]).collect();
                if self.distinct_sum(Literal::TRUE, &definition, weight * least as i64).is_none() {
                    self.plain_sum(definition, weight * least as i64);
                }
                total -= weight * least as i64;
                terms.push(subtotal);
            }
        }
        self.plain_sum(terms, total);
    }

    /// Variables for the total so far along a long sum. A clause about one of them stands for very
    /// many about the parts (Abío and Stuckey, "Conflict Directed Lazy Decomposition", 2012).
    fn running_totals(&mut self, Cage { vars, total }: &Cage) {
        if vars.len() < SHORTEST_DECOMPOSED || !(2..Set::<W>::CAPACITY as i64).contains(total) {
            return;
        }
        let mut so_far = Vec::new();
        for chunk in vars.chunks(PARTS_A_TOTAL) {
            let next = Term { var: self.counter(*total as usize), weight: 1 };
            so_far.extend(chunk.iter().map(|&var| Term { var, weight: 1 }));
            so_far.push(Term { weight: -1, ..next });
            self.plain_sum(std::mem::replace(&mut so_far, vec![next]), 0);
        }
        self.plain_sum(so_far, *total);
    }

    fn plain_sum(&mut self, terms: Vec<Term>, total: i64) {
        let scope: Vec<Var> = terms.iter().map(|term| term.var).collect();
        self.post(Literal::TRUE, scope, Linear::new(terms, Vec::new(), Interval::point(total)));
    }

    /// Cuts the variables into groups that must all differ, greedily and the largest first.
    fn cliques(&self, vars: &[Var]) -> Vec<Vec<Var>> {
        let (mut left, mut cliques) = (vars.to_vec(), Vec::new());
        let grown = |seed: Var, left: &[Var]| {
            left.iter().fold(vec![seed], |mut clique, &var| {
                let fits = clique
                    .iter()
                    .all(|&member| self.engine.disequalities.are_distinct(member, var));
                clique.extend(fits.then_some(var));
                clique
            })
        };
        while let Some(clique) = left.iter().map(|&seed| grown(seed, &left)).max_by_key(Vec::len) {
            left.retain(|var| !clique.contains(var));
            cliques.push(clique);
        }
        cliques
    }

    /// A loop has an inside and an outside, and runs exactly where the two meet.
    fn inside_and_outside(&mut self, graph: &Shared<Graph>) {
        let (network, squares) = (self.edges_only(graph), squares(graph.lattice));
        let inside: Vec<Literal<W>> = squares.cells().map(|_| self.boolean()).collect();
        for square in squares.cells() {
            let sides = sides(&network, graph.lattice, square);
            for (side, by) in sides.into_iter().zip([(-1, 0), (0, 1), (1, 0), (0, -1)]) {
                let beyond = squares.offset(square, by);
                if beyond.is_none_or(|beyond| beyond > square) {
                    let beyond = beyond.map_or(Literal::FALSE, |it| inside[squares.index(it)]);
                    self.differ_exactly_if(side, inside[squares.index(square)], beyond);
                }
            }
        }
    }

    fn differ_exactly_if(&mut self, differs: Literal<W>, first: Literal<W>, second: Literal<W>) {
        for (first, second) in [(first, second), (!first, !second)] {
            self.clause([!differs, first, second]);
            self.clause([differs, first, !second]);
        }
    }

    /// If two connected sets share no node, they cannot take turns round the rim of the lattice,
    /// for one would have to cross the other. So if they fill it, each has one arc at most.
    fn two_arcs_of_rim(&mut self, first: &Shared<Graph>, second: &Shared<Graph>) {
        let (one, other, lattice) = (self.network(first), self.network(second), first.lattice);
        let are_opposite = |(&one, &other): (&Literal<W>, &Literal<W>)| self.tidied(!one) == other;
        if lattice != second.lattice
            || lattice.rows.min(lattice.columns) < 2
            || !one.nodes.iter().zip(&other.nodes).all(are_opposite)
        {
            return;
        }
        let is_on_rim = |cell: Cell| lattice.beside(cell).count() < 4;
        let mut changes = Vec::new();
        for cell in lattice.cells().filter(|&cell| is_on_rim(cell)) {
            for next in lattice.beside(cell).filter(|&next| next > cell) {
                let runs_along = match next.row() == cell.row() {
                    true => cell.row() == 0 || cell.row() == lattice.rows - 1,
                    false => cell.column() == 0 || cell.column() == lattice.columns - 1,
                };
                if runs_along {
                    let change = self.boolean();
                    self.differ_exactly_if(
                        change,
                        one.nodes[lattice.index(cell)],
                        one.nodes[lattice.index(next)],
                    );
                    changes.push(change);
                }
            }
        }
        self.count(Literal::TRUE, changes, Relation::AtMost, 2);
    }
}

/// The cells of a region that no chosen cage covers, those of the chosen cages that lie outside it,
/// and the difference of their sums. Cages are chosen that lie wholly inside, or mostly.
fn left_over(region: &Cage, cages: &[Cage], takes_outies: bool) -> (Vec<Var>, Vec<Var>, i64) {
    let (mut innies, mut outies, mut total) = (region.vars.clone(), Vec::new(), region.total);
    let mut is_inside = vec![false; region.vars.last().map_or(0, |last| last.index() + 1)];
    region.vars.iter().for_each(|var| is_inside[var.index()] = true);
    let is_inside = |var: &&Var| is_inside.get(var.index()) == Some(&true);
    for cage in cages {
        let (mut inside, outside) =
            (cage.vars.iter().filter(is_inside), cage.vars.iter().filter(|var| !is_inside(var)));
        let sticking_out = outside.clone().count();
        let is_wanted = sticking_out == 0 || takes_outies && 2 * sticking_out < cage.vars.len();
        if is_wanted
            && inside.all(|var| innies.contains(var))
            && !outside.clone().any(|var| outies.contains(var))
        {
            innies.retain(|var| !cage.vars.contains(var));
            outies.extend(outside);
            total -= cage.total;
        }
    }
    (innies, sorted(outies), total)
}

/// Packs sums that share no cell into a few long ones. Cells of different sums may have to differ,
/// which only shows once they are added up.
fn unions(cages: &[&Cage]) -> Vec<Cage> {
    let mut unions: Vec<(Cage, usize)> = Vec::new();
    for cage in cages {
        match unions.iter_mut().find(|(union, _)| union.is_apart_from(cage)) {
            Some((union, parts)) => (*union, *parts) = (union.with(cage), *parts + 1),
            None => unions.push((Cage::clone(cage), 1)),
        }
    }
    let is_worth_it =
        |(union, parts): &(Cage, usize)| *parts > 1 && union.vars.len() <= LONGEST_UNION;
    unions.into_iter().filter(is_worth_it).map(|(union, _)| union).collect()
}

fn sorted(mut vars: Vec<Var>) -> Vec<Var> {
    vars.sort_unstable();
    vars
}
