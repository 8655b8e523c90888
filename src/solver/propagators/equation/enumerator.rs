//! Lists the tuples of an equation: first the ways to fill each chain, then their combinations.

use std::ops::Range;

use super::bounds::{Chain, Line, Tuple};
use super::ending::Ending;
use crate::model::{Equation, Operator, Var};
use crate::solver::disequalities::DisequalityGraph;
use crate::solver::interval::{Interval, Span};
use crate::solver::set::Set;

/// Lists start with this much room, which spares most of them growing.
const USUAL_LENGTH: usize = 32;

/// Some places of a line, filled.
#[derive(Clone, Copy)]
struct Part<const W: usize> {
    tuple: Tuple,
    /// The values that no other place may take.
    taken: Set<W>,
}

pub struct TupleEnumerator<const W: usize, S> {
    /// All values if every two variables must differ, and otherwise none.
    exclusive: Set<W>,
    /// The places that must differ, if not all do.
    apart: Vec<(usize, usize)>,
    /// The ways to fill each chain of several places, with what they add to the line.
    parts: Vec<(S, Part<W>)>,
    parts_of: [Range<usize>; Equation::LONGEST],
    ending: Ending<W>,
    steps_left: usize,
    pub tuples: Vec<Tuple>,
}

impl<const W: usize, S: Span> TupleEnumerator<W, S> {
    const NOTHING: Part<W> = Part { tuple: 0, taken: Set::EMPTY };

    pub fn new(vars: &[Var], disequalities: &DisequalityGraph) -> Self {
        let pairs = (0..vars.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let differ = |&(a, b): &(usize, usize)| disequalities.are_distinct(vars[a], vars[b]);
        let all_differ = pairs.clone().all(|pair| differ(&pair));
        Self {
            exclusive: Set::below(if all_differ { Set::<W>::CAPACITY } else { 0 }),
            apart: if all_differ { Vec::new() } else { pairs.filter(differ).collect() },
            parts: Vec::new(),
            parts_of: Default::default(),
            ending: Ending::NONE,
            steps_left: 0,
            tuples: Vec::new(),
        }
    }

    /// Finds all the tuples of a surveyed line, unless that takes more than so many steps.
    pub fn list(&mut self, line: &Line<W, S>, max_steps: usize) -> bool {
        self.parts.clear();
        self.tuples.clear();
        self.parts.reserve(USUAL_LENGTH);
        self.tuples.reserve(USUAL_LENGTH);
        self.steps_left = max_steps;
        let mut left = line.result;
        for (index, &chain) in line.chains.iter().enumerate() {
            let start = self.parts.len();
            if chain.first < chain.last
                && let Some(goal) = line.goal_for(chain, left)
            {
                self.fill_chain(line, chain, chain.last, goal, Self::NOTHING);
            }
            if Self::is_sorted(index) {
                self.parts[start..].sort_unstable_by_key(|(value, _)| value.whole().min);
            }
            self.parts_of[index] = start..self.parts.len();
            left = left.minus(chain.signed(line.reach[chain.last]));
        }
        self.ending = Ending::of(line, self.exclusive);
        self.combine(line, 0, line.result, Self::NOTHING);
        if !S::IS_EXACT || !self.apart.is_empty() {
            self.tuples.retain(|tuple| {
                let bits = tuple.to_le_bytes();
                let values = bits.map(|bit| line.low + i64::from(bit));
                self.apart.iter().all(|&(a, b)| bits[a] != bits[b])
                    && (S::IS_EXACT || line.equation.holds(values))
            });
        }
        self.steps_left > 0
    }

    /// The first chain is looked through only once, and rough values have no strict order.
    fn is_sorted(chain: usize) -> bool {
        S::IS_EXACT && chain > 0
    }

    #[inline(always)]
    fn with(&self, part: Part<W>, place: usize, bit: usize) -> Part<W> {
        Part {
            tuple: part.tuple | (bit as u64) << (8 * place),
            taken: part.taken | Set::single(bit) & self.exclusive,
        }
    }

    /// Counts a step, and tells whether there was one left.
    #[inline(always)]
    fn step(&mut self) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.steps_left > 0
    }

    /// Fills a chain from `place`, which is not its first, back to its start.
    fn fill_chain(
        &mut self,
        line: &Line<W, S>,
        chain: Chain<S>,
        place: usize,
        goal: S,
        part: Part<W>,
    ) {
        for bit in line.candidates(chain, place, goal) - part.taken {
            if !self.step() {
                return;
            }
            let value = Interval::point(line.low + bit as i64);
            let Some(goal) = line.goal_before(place, goal, value) else { continue };
            let part = self.with(part, place, bit);
            if place - 1 > chain.first {
                self.fill_chain(line, chain, place - 1, goal, part);
            } else {
                self.start_chain(line, chain, goal, part);
            }
        }
    }

    /// Fills the first place of a chain, which is the last to be filled, and keeps the parts.
    #[inline(always)]
    fn start_chain(&mut self, line: &Line<W, S>, chain: Chain<S>, goal: S, part: Part<W>) {
        let firsts = line.within(chain.first, goal) - part.taken;
        let factors = (chain.first + 1..chain.last + 1).map(|place| line.value(part.tuple, place));
        let factor = (S::IS_EXACT && chain.only_multiplies).then(|| factors.product::<i64>());
        for bit in firsts {
            let part = self.with(part, chain.first, bit);
            let value = match factor {
                Some(factor) => {
                    Some(S::from_whole(Interval::point(factor * (line.low + bit as i64))))
                }
                None => worked_out(line, chain, part.tuple),
            };
            if self.step()
                && let Some(value) = value
            {
                self.parts.push((chain.signed(value), part));
            }
        }
    }

    /// Adds the chains from `index` on to `part`, in every way that makes up `left`.
    #[inline(always)]
    fn combine(&mut self, line: &Line<W, S>, index: usize, left: S, part: Part<W>) {
        if !self.step() {
            return;
        } else if index < self.ending.first_chain {
            return self.add_chain(line, index, left, part);
        }
        let before = self.tuples.len();
        self.ending.complete(left.whole().min, part.tuple, part.taken, &mut self.tuples);
        self.steps_left = self.steps_left.saturating_sub(self.tuples.len() - before);
    }

    fn add_chain(&mut self, line: &Line<W, S>, index: usize, left: S, part: Part<W>) {
        let chain = line.chains[index];
        let wanted = left.minus(chain.rest);
        if chain.first == chain.last {
            for bit in line.within(chain.first, chain.signed(wanted)) - part.taken {
                let value = chain.signed(S::from_whole(Interval::point(line.low + bit as i64)));
                self.combine(line, index + 1, left.minus(value), self.with(part, chain.first, bit));
            }
            return;
        }
        let (mut range, bounds) = (self.parts_of[index].clone(), wanted.whole());
        if Self::is_sorted(index) {
            let is_too_low = |(value, _): &(S, _)| value.whole().min < bounds.min;
            range.start += self.parts[range.clone()].partition_point(is_too_low);
        }
        if !S::IS_EXACT {
            self.steps_left = self.steps_left.saturating_sub(range.len() / 16);
        }
        for place in range {
            let (value, more) = self.parts[place];
            if Self::is_sorted(index) && value.whole().min > bounds.max {
                break;
            }
            if !more.taken.meets(part.taken) && value.meet(wanted).is_some() {
                let both = Part { tuple: part.tuple | more.tuple, taken: part.taken | more.taken };
                self.combine(line, index + 1, left.minus(value), both);
            }
        }
    }
}

/// What a filled chain comes to, unless one of its divisions fails.
#[inline(always)]
fn worked_out<const W: usize, S: Span>(
    line: &Line<W, S>,
    chain: Chain<S>,
    tuple: Tuple,
) -> Option<S> {
    let value = |place: usize| line.value(tuple, place);
    let mut rest =
        (chain.first + 1..chain.last + 1).map(|place| (line.operators[place], value(place)));
    if !S::IS_EXACT {
        let start = S::from_whole(Interval::point(value(chain.first)));
        return rest.try_fold(start, |total, (operator, value)| {
            operator.apply(total, Interval::point(value))
        });
    }
    let total = rest.try_fold(value(chain.first), |total, (operator, value)| match operator {
        Operator::Multiply => Some(total * value),
        Operator::Divide => (total.checked_rem(value)? == 0).then(|| total / value),
        Operator::Add => Some(total + value),
        Operator::Subtract => Some(total - value),
    });
    total.map(|total| S::from_whole(Interval::point(total)))
}
