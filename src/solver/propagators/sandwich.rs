//! The sum between two given values, in a line that holds every value once.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};

pub struct Sandwich<const W: usize> {
    vars: Vec<Var>,
    ends: [Set<W>; 2],
    /// For each length, the sets of values that make up the sum.
    combinations: Vec<Vec<Set<W>>>,
}

impl<const W: usize> Sandwich<W> {
    /// The combinations are all listed, so their number doubles with each place.
    pub const LONGEST: usize = 16;

    /// Bit 0 stands for `low` in every variable, and the two ends are different values of theirs.
    pub fn new(vars: &[Var], low: i64, ends: [Set<W>; 2], sum: i64) -> Self {
        let mut combinations = vec![Vec::new(); vars.len()];
        for values in (0..1 << vars.len()).map(Set::<W>::from_word) {
            let total = || values.into_iter().map(|bit| low + bit as i64).sum::<i64>();
            if !values.meets(ends[0] | ends[1]) && total() == sum {
                combinations[values.len()].push(values);
            }
        }
        Self { vars: vars.to_vec(), ends, combinations }
    }
}

impl<const W: usize> Propagator<W> for Sandwich<W> {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        let (count, [one, other]) = (self.vars.len(), self.ends);
        let (mut sets, mut kept) = ([Set::EMPTY; 16], [Set::EMPTY; 16]);
        sets.iter_mut().zip(&self.vars).for_each(|(set, &var)| *set = store.set(var));
        let rest = Set::below(count) - one - other;
        let places = || (0..count).filter(|&place| sets[place].meets(one | other));
        for (start, end) in places()
            .flat_map(|end| places().take_while(move |&it| it < end).map(move |it| (it, end)))
        {
            let (inside, before, after) =
                (&sets[start + 1..end], &sets[..start], &sets[end + 1..count]);
            let (mut inner, mut outer, mut fits) = (Set::EMPTY, Set::EMPTY, false);
            for &values in &self.combinations[inside.len()] {
                if can_share(values, inside.iter())
                    && can_share(rest - values, before.iter().chain(after))
                {
                    (inner, outer, fits) = (inner | values, outer | (rest - values), true);
                }
            }
            for (first, last) in [(one, other), (other, one)] {
                if fits && sets[start].meets(first) && sets[end].meets(last) {
                    kept[..start].iter_mut().for_each(|values| *values |= outer);
                    kept[start + 1..end].iter_mut().for_each(|values| *values |= inner);
                    kept[end + 1..].iter_mut().for_each(|values| *values |= outer);
                    (kept[start], kept[end]) = (kept[start] | first, kept[end] | last);
                }
            }
        }
        self.vars.iter().zip(kept).try_for_each(|(&var, values)| store.keep(var, values))?;
        Ok(Status::Active)
    }

    fn is_slow(&self) -> bool {
        true
    }
}

/// Whether each domain has one of the values, and each value is in some domain.
#[inline]
fn can_share<'a, const W: usize>(
    values: Set<W>,
    mut sets: impl Iterator<Item = &'a Set<W>>,
) -> bool {
    let union = sets.try_fold(Set::EMPTY, |all, &set| set.meets(values).then_some(all | set));
    union.is_some_and(|union| (values - union).is_empty())
}
