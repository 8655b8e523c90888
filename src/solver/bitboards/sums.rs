//! Sums on bit boards. A subtracted variable has its values counted from the top, so all are added.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::position::{Position, Values};
use super::{Bitboards, Board, MAX_VALUES, board_of};
use crate::model::Var;
use crate::solver::propagators::{Combinations, combinations};
use crate::solver::set::Set;
use crate::solver::store::Conflict;

#[derive(Clone, Copy, Default)]
struct Term {
    var: usize,
    is_subtracted: bool,
}

pub struct Sum {
    pub scope: Board,
    /// The terms of each have one sign, and must all differ.
    cliques: Vec<Vec<Term>>,
    /// All of those, one after another.
    terms: Vec<Term>,
    total: i64,
}

impl Sum {
    /// That the bits of some cliques of variables, less those of others, come to `total`. None if
    /// there are more than a word has bits.
    pub fn new(
        added: &[Vec<Var>],
        subtracted: &[Vec<Var>],
        total: i64,
        width: usize,
    ) -> Option<Self> {
        if added.is_empty() && !subtracted.is_empty() {
            return Self::new(subtracted, added, -total, width);
        }
        let terms = |vars: &Vec<Var>, is_subtracted| -> Vec<Term> {
            vars.iter().map(|var| Term { var: var.index(), is_subtracted }).collect()
        };
        let cliques = added.iter().map(|it| terms(it, false));
        let cliques: Vec<_> = cliques.chain(subtracted.iter().map(|it| terms(it, true))).collect();
        Some(Self {
            terms: Some(cliques.concat()).filter(|all| all.len() <= Values::CAPACITY)?,
            scope: board_of(added.iter().chain(subtracted).flatten().copied()),
            cliques,
            total: total + ((width - 1) * subtracted.iter().flatten().count()) as i64,
        })
    }
}

/// The terms of a sum that have several values, and what they must come to.
struct Rest {
    /// Their places among the sum's terms.
    open: Set<1>,
    count: usize,
    goal: i64,
    /// The values of the other terms.
    taken: Values,
    /// The values that one of them has at least, and that two have.
    once: Values,
    twice: Values,
}

pub struct Sums {
    pub all: Vec<Sum>,
    width: usize,
    /// For each set of values: the same counted from the top, and their sum.
    mirrors: Vec<u16>,
    totals: Vec<u8>,
    combinations: &'static Combinations,
}

impl Sums {
    pub fn new(all: Vec<Sum>, width: usize) -> Self {
        let sets = (0..1 << width).map(Values::from_word);
        let mirror = |set: Values| set.mirrored().lowered(Values::CAPACITY - width).words()[0];
        Self {
            all,
            width,
            mirrors: sets.clone().map(|set| mirror(set) as u16).collect(),
            totals: sets.map(|set| set.into_iter().sum::<usize>() as u8).collect(),
            combinations: combinations(width),
        }
    }

    /// Runs once each sum whose variables have changed. Tells whether anything more did.
    pub fn propagate(&self, boards: &Bitboards, at: &mut Position) -> Result<bool, Conflict> {
        let changed = at.take_changes();
        for sums in self.all.chunks(64) {
            // Finding them all first saves an unpredictable branch for each.
            let is_due = |sum: &Sum| u64::from(sum.scope & changed != 0);
            let due = sums.iter().rev().fold(0, |due, sum| due << 1 | is_due(sum));
            Set::<1>::from_word(due)
                .into_iter()
                .try_for_each(|it| self.fit(&sums[it], boards, at))?;
        }
        Ok(at.has_changes())
    }

    #[inline]
    fn fit(&self, sum: &Sum, boards: &Bitboards, at: &mut Position) -> Result<(), Conflict> {
        let rest = self.rest(sum, at);
        if sum.cliques.len() == 1 && rest.count > 1 {
            self.fit_combinations(&rest, sum, boards, at)?;
        }
        let mut open = rest.open.into_iter();
        let mut next = || sum.terms[open.next().unwrap_or_default()];
        match rest.count {
            0 if rest.goal == 0 => Ok(()),
            0 => Err(Conflict),
            1 => self.keep(next(), Set::between(rest.goal, rest.goal), at),
            2 => {
                let (a, b) = (next(), next());
                let domains = [a, b].map(|term| self.values(term, at));
                let [of_a, of_b] = self.pairs(domains, rest.goal, differ(a, b, boards));
                self.keep(a, of_a, at).and_then(|()| self.keep(b, of_b, at))
            }
            3 => self.fit_triple([next(), next(), next()], rest.goal, boards, at),
            _ => self.fit_bounds(sum, at),
        }
    }

    #[inline]
    fn mirrored(&self, values: Values) -> Values {
        Set::from_word(self.mirrors[values.words()[0] as usize].into())
    }

    #[inline]
    fn values(&self, Term { var, is_subtracted }: Term, at: &Position) -> Values {
        select_unpredictable(is_subtracted, self.mirrored(at.domain(var)), at.domain(var))
    }

    #[inline]
    fn keep(&self, term: Term, allowed: Values, at: &mut Position) -> Result<(), Conflict> {
        let allowed = allowed & Set::below(self.width);
        at.keep(term.var, select_unpredictable(term.is_subtracted, self.mirrored(allowed), allowed))
    }

    #[inline]
    fn rest(&self, sum: &Sum, at: &Position) -> Rest {
        let [mut open, mut taken, mut once, mut twice] = [Set::EMPTY; 4];
        let (mut count, mut goal) = (0, sum.total);
        for (place, &term) in sum.terms.iter().enumerate() {
            let values = self.values(term, at);
            let is_open = values.has_several();
            let fixed = select_unpredictable(is_open, Set::EMPTY, values);
            open |= Set::from_word(u64::from(is_open) << place);
            count += usize::from(is_open);
            goal -= i64::from(self.totals[fixed.words()[0] as usize]);
            taken |= fixed;
            twice |= once & (values - fixed);
            once |= values - fixed;
        }
        Rest { open, count, goal, taken, once, twice }
    }

    /// The values of each domain that one of the other's makes up to `goal`.
    #[inline]
    fn pairs(&self, [first, second]: [Values; 2], goal: i64, must_differ: bool) -> [Values; 2] {
        let partners = |values| self.mirrored(values).shifted(goal + 1 - self.width as i64);
        let half = if must_differ { Set::between(goal - goal / 2, goal / 2) } else { Set::EMPTY };
        let first = (first & partners(second)) - half;
        [first, partners(first)]
    }

    fn fit_triple(
        &self,
        terms @ [a, b, c]: [Term; 3],
        goal: i64,
        boards: &Bitboards,
        at: &mut Position,
    ) -> Result<(), Conflict> {
        let others = [b, c].map(|term| (self.values(term, at), differ(a, term, boards)));
        let (mut supported, must_differ) = ([Values::EMPTY; 3], differ(b, c, boards));
        for value in self.values(a, at) {
            let own = Set::single(value);
            let left = others.map(|(values, differs)| if differs { values - own } else { values });
            let [of_b, of_c] = self.pairs(left, goal - value as i64, must_differ);
            supported[0] |= if of_b.is_empty() { Set::EMPTY } else { own };
            supported[1] |= of_b;
            supported[2] |= of_c;
        }
        terms.into_iter().zip(supported).try_for_each(|(term, values)| self.keep(term, values, at))
    }

    /// No value of a clique lies further from its lowest or highest filling than the sum can spare.
    fn fit_bounds(&self, sum: &Sum, at: &mut Position) -> Result<(), Conflict> {
        let mut fillings = SmallVec::<[[Values; 2]; 8]>::new();
        let (mut to_spare, mut in_hand) = (sum.total, -sum.total);
        for clique in &sum.cliques {
            let [mut lowest, mut highest] = [Values::EMPTY; 2];
            for values in clique.iter().map(|&term| self.values(term, at)) {
                lowest |= first_free(values, lowest);
                highest |= first_free(self.mirrored(values), highest);
            }
            if (lowest | highest).last() >= self.width {
                return Err(Conflict);
            }
            let highest = self.mirrored(highest);
            to_spare -= i64::from(self.totals[lowest.words()[0] as usize]);
            in_hand += i64::from(self.totals[highest.words()[0] as usize]);
            fillings.push([lowest, highest]);
        }
        let span = self.width as i64 - 1;
        if to_spare.min(in_hand) < 0 {
            return Err(Conflict);
        } else if to_spare.min(in_hand) >= span {
            return Ok(());
        }
        for (clique, [lowest, highest]) in sum.cliques.iter().zip(fillings) {
            let above = smeared(lowest, to_spare);
            let below =
                self.mirrored(smeared(self.mirrored(highest), in_hand) & Set::below(self.width));
            clique.iter().try_for_each(|&term| self.keep(term, above & below, at))?;
        }
        Ok(())
    }

    /// For a sum that is one clique: keeps the values of some combination, and finds room for
    /// those of all.
    fn fit_combinations(
        &self,
        &Rest { open, count, goal, taken, once, twice }: &Rest,
        &Sum { ref terms, scope, .. }: &Sum,
        boards: &Bitboards,
        at: &mut Position,
    ) -> Result<(), Conflict> {
        let (available, mut in_any, mut in_all) = (once - taken, Values::EMPTY, once);
        let by_sum = self.combinations.get(count).and_then(|it| it.get(goal as usize));
        for values in by_sum.into_iter().flatten().map(|&bits| Set::from_word(bits.into())) {
            let fits = (values - available).is_empty();
            in_any |= select_unpredictable(fits, values, Set::EMPTY);
            in_all &= select_unpredictable(fits, values, Set::ALL);
        }
        let hidden = in_all - twice;
        if in_any != once || !hidden.is_empty() {
            for var in open.into_iter().map(|place| terms[place].var) {
                at.keep(var, if at.domain(var).meets(hidden) { hidden & in_any } else { in_any })?;
            }
        }
        for value in in_all & twice {
            let board = &mut at.state.boards[value];
            if *board & scope == 0 {
                return Err(Conflict);
            }
            *board &= !boards.common_peers(*board & scope);
        }
        Ok(())
    }
}

#[inline]
fn differ(a: Term, b: Term, boards: &Bitboards) -> bool {
    a.is_subtracted == b.is_subtracted && boards.peers[a.var] >> b.var & 1 == 1
}

/// The values, and those up to `by` above any of them.
#[inline]
fn smeared(values: Values, by: i64) -> Values {
    let (mut word, mut covered) = (values.words()[0], 0);
    for _ in 0..MAX_VALUES.ilog2() + 1 {
        let step = (by - covered).min(covered + 1);
        (word, covered) = (word | word << step, covered + step);
    }
    Set::from_word(word)
}

/// The lowest value that is not taken, from the lowest of `values` up.
#[inline]
fn first_free(values: Values, taken: Values) -> Values {
    let (values, taken) = (values.words()[0], taken.words()[0]);
    let free = (values | values.wrapping_neg()) & !taken;
    Set::from_word(free & free.wrapping_neg())
}
