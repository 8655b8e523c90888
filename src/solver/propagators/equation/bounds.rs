//! The arithmetic of one equation, on the bounds of its variables.
//!
//! An equation is a sum of *chains*, each read left to right. In the standard order the chains
//! are the parts between `+` and `-`; otherwise the whole line is one. A chain is undone from its
//! end, where what it must come to is best known.

use crate::model::{Equation, Operator, Order};
use crate::solver::interval::{Interval, Span};
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};

const LONGEST: usize = Equation::LONGEST;

/// The bit of each variable of a line, a byte apiece.
pub type Tuple = u64;

#[derive(Clone, Copy)]
pub struct Chain<S> {
    pub first: usize,
    pub last: usize,
    pub subtracted: bool,
    pub only_multiplies: bool,
    /// What the chains after this one can add to the line.
    pub rest: S,
}

pub struct Line<const W: usize, S> {
    pub equation: Equation,
    pub result: S,
    pub chains: Vec<Chain<S>>,
    /// The value of every variable's bit 0.
    pub low: i64,
    /// For each place: the operator before it, its domain, and what its chain can come to there.
    pub operators: [Operator; LONGEST],
    pub sets: [Set<W>; LONGEST],
    pub reach: [S; LONGEST],
}

impl Operator {
    #[inline(always)]
    pub(super) fn apply<S: Span>(self, left: S, right: Interval) -> Option<S> {
        match self {
            Self::Add => Some(left.plus(S::from_whole(right))),
            Self::Subtract => Some(left.minus(S::from_whole(right))),
            Self::Multiply => Some(left.times(S::from_whole(right))),
            Self::Divide => left.divided(right),
        }
    }

    /// What may stand on the left, for the two sides to come to `goal`.
    #[inline(always)]
    fn left_for<S: Span>(self, goal: S, right: Interval) -> Option<S> {
        let right = S::from_whole(right);
        match self {
            Self::Add => Some(goal.minus(right)),
            Self::Subtract => Some(goal.plus(right)),
            Self::Multiply => goal.cofactor(right),
            Self::Divide => Some(goal.times(right)),
        }
    }

    #[inline(always)]
    fn right_for<S: Span>(self, goal: S, left: S) -> Option<S> {
        match self {
            Self::Add => Some(goal.minus(left)),
            Self::Subtract => Some(left.minus(goal)),
            Self::Multiply => goal.cofactor(left),
            Self::Divide => left.cofactor(goal),
        }
    }
}

impl<S: Span> Chain<S> {
    #[inline]
    pub fn signed(self, value: S) -> S {
        if self.subtracted { value.negated() } else { value }
    }
}

impl<const W: usize, S: Span> Line<W, S> {
    pub fn new(equation: Equation, store: &Store<W>) -> Self {
        let zero = S::around(0);
        let mut chains = Vec::with_capacity(equation.vars.len());
        let lone = |place, subtracted| Chain {
            first: place,
            last: place,
            subtracted,
            only_multiplies: true,
            rest: zero,
        };
        chains.push(lone(0, false));
        let mut operators = [Operator::Add; LONGEST];
        for (place, &operator) in (1..).zip(&equation.operators) {
            operators[place] = operator;
            let subtracted = operator == Operator::Subtract;
            let splits =
                equation.order == Order::Standard && (subtracted || operator == Operator::Add);
            match chains.last_mut() {
                Some(chain) if !splits => {
                    chain.last = place;
                    chain.only_multiplies &= operator == Operator::Multiply;
                }
                _ => chains.push(lone(place, subtracted)),
            }
        }
        Self {
            result: S::around(equation.result),
            low: store.low(equation.vars[0]),
            equation,
            chains,
            operators,
            sets: [Set::EMPTY; LONGEST],
            reach: [zero; LONGEST],
        }
    }

    /// Reads the domains, which all else relies on. Gives the width of what the line can come to.
    pub fn survey(&mut self, store: &Store<W>) -> Option<f64> {
        for chain in &self.chains {
            for place in chain.first..=chain.last {
                let var = self.equation.vars[place];
                self.sets[place] = store.set(var);
                self.reach[place] = if place == chain.first {
                    S::from_whole(store.bounds(var))
                } else {
                    self.operators[place].apply(self.reach[place - 1], store.bounds(var))?
                };
            }
        }
        // Settled chains cost nothing, wide ones are pinned down best by what is left, and the
        // last variable of all is worked out instead of tried.
        self.chains.sort_unstable_by_key(|chain| {
            let width = self.reach[chain.last].width() as i64;
            let (settled, single) = (width == 0, chain.first == chain.last);
            (!settled, single, if single { width } else { -width }, chain.first)
        });
        let mut total = S::around(0);
        for chain in self.chains.iter_mut().rev() {
            chain.rest = total;
            total = total.plus(chain.signed(self.reach[chain.last]));
        }
        total.meet(self.result).map(|_| total.width())
    }

    /// Cuts each variable down to the bounds that the others leave it.
    pub fn narrow(&self, store: &mut Store<W>) -> Result<(), Conflict> {
        let mut left = self.result;
        for &chain in &self.chains {
            let mut goal = self.goal_for(chain, left).ok_or(Conflict)?;
            for place in (chain.first..=chain.last).rev() {
                let var = self.equation.vars[place];
                store.keep(var, self.candidates(chain, place, goal))?;
                if place > chain.first {
                    goal = self.goal_before(place, goal, store.bounds(var)).ok_or(Conflict)?;
                }
            }
            left = left.minus(chain.signed(self.reach[chain.last]));
        }
        Ok(())
    }

    /// What a chain must come to, if it and the later ones are to make up `left`.
    #[inline(always)]
    pub fn goal_for(&self, chain: Chain<S>, left: S) -> Option<S> {
        chain.signed(left.minus(chain.rest)).meet(self.reach[chain.last])
    }

    /// What the chain must come to just before `place`, to come to `goal` with `value` there.
    #[inline(always)]
    pub fn goal_before(&self, place: usize, goal: S, value: Interval) -> Option<S> {
        self.operators[place].left_for(goal, value)?.meet(self.reach[place - 1])
    }

    /// The values at `place` with which its chain might come to `goal` there.
    #[inline(always)]
    pub fn candidates(&self, chain: Chain<S>, place: usize, goal: S) -> Set<W> {
        if place == chain.first {
            return self.within(place, goal);
        }
        let range = self.operators[place].right_for(goal, self.reach[place - 1]);
        range.map_or(Set::EMPTY, |range| self.within(place, range))
    }

    #[inline(always)]
    pub fn value(&self, tuple: Tuple, place: usize) -> i64 {
        self.low + (tuple >> (8 * place) & 0xff) as i64
    }

    #[inline(always)]
    pub fn within(&self, place: usize, range: S) -> Set<W> {
        let bits = range.whole().minus(Interval::point(self.low));
        self.sets[place] & Set::between(bits.min, bits.max)
    }
}
