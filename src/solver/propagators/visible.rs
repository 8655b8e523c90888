//! How many variables of a line are higher than all before them.

use super::{Propagator, Status, Strength, subsets};
use crate::model::{Number, Var};
use crate::solver::disequalities::DisequalityGraph;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};

/// Up to this many values, a line with no repeats is followed through the sets of values used.
const MAX_TRACKED: usize = 10;
/// Up to this many open variables, every way to fill the line can be seen at a glance.
const FEW_OPEN: usize = 3;

/// Bit `n` stands for `n` new highs.
type Tallies = u64;

/// The line is a path through layers of states. A state is the highest value so far or, where
/// values cannot repeat, the set of values so far.
pub struct Visible {
    vars: Vec<Var>,
    wanted: Number,
    /// How many values the variables have between them.
    width: usize,
    no_repeats: bool,
    /// For each state, the tallies with which it can be reached, then those that also lead on.
    reaching: Vec<Tallies>,
    leading: Vec<Tallies>,
    /// The states reached, layer after layer, each with its place in the line.
    reached: Vec<(usize, usize)>,
}

impl Visible {
    /// None unless `wanted` is a constant or a variable, and the variables' bits line up.
    pub fn new<const W: usize>(
        vars: &[Var],
        wanted: &Number,
        store: &Store<W>,
        disequalities: &DisequalityGraph,
    ) -> Option<Self> {
        let width = vars.iter().map(|&var| store.set(var).last() + 1).max()?;
        let suits = matches!(wanted, Number::Const(_) | Number::Var(_))
            && vars.len() < Tallies::BITS as usize
            && vars.iter().all(|&var| store.low(var) == store.low(vars[0]));
        let no_repeats = width <= MAX_TRACKED && disequalities.is_clique(vars);
        let states = if no_repeats { 1 << width } else { vars.len() * width + 1 };
        suits.then(|| Self {
            vars: vars.to_vec(),
            wanted: wanted.clone(),
            width,
            no_repeats,
            reaching: vec![0; states],
            leading: vec![0; states],
            reached: Vec::new(),
        })
    }

    /// The values of `set` that can come next.
    #[inline]
    fn choices<const W: usize>(&self, state: usize, set: Set<W>) -> Set<W> {
        if self.no_repeats { set - Set::from_word(state as u64) } else { set }
    }

    /// The state after `value` is put at `place`, and whether it is a new high.
    #[inline]
    fn advance(&self, state: usize, place: usize, value: usize) -> (usize, bool) {
        if self.no_repeats {
            return (state | 1 << value, state >> value == 0);
        }
        let highest = state.checked_sub(1).map(|state| state % self.width);
        (1 + place * self.width + value.max(highest.unwrap_or(0)), Some(value) > highest)
    }

    /// The tallies from which the goal may still be met, in the state just after `place`.
    #[inline]
    fn hopeful(&self, state: usize, place: usize, goal: Tallies) -> Tallies {
        let mut more = self.vars.len() - 1 - place;
        if self.no_repeats {
            more = more.min(self.width - 1 - state.ilog2() as usize);
        }
        let too_few = (goal.trailing_zeros() as usize).saturating_sub(more);
        Tallies::MAX << too_few & Tallies::MAX >> goal.leading_zeros()
    }

    fn goal<const W: usize>(&self, store: &Store<W>) -> Tallies {
        let tallies = 1..=self.vars.len() as i64;
        match self.wanted {
            Number::Const(tally) if tallies.contains(&tally) => 1 << tally,
            Number::Var(var) => (tallies.filter(|&tally| store.allows(var, tally)))
                .fold(0, |goal, tally| goal | 1 << tally),
            _ => 0,
        }
    }

    /// Each new high still to come needs a higher value; a lone one must be the highest of all.
    fn leave_room<const W: usize>(
        &self,
        goal: Tallies,
        store: &mut Store<W>,
    ) -> Result<(), Conflict> {
        let fewest = goal.trailing_zeros() as usize;
        for (place, &var) in self.vars.iter().enumerate().take(fewest) {
            store.keep(var, Set::below((self.width + place + 1).saturating_sub(fewest)))?;
        }
        if goal == 1 << 1 && self.no_repeats {
            store.discard(self.vars[0], Set::below(self.vars.len() - 1))?;
        }
        Ok(())
    }

    fn go_forwards<const W: usize>(&mut self, goal: Tallies, store: &Store<W>) {
        for (state, _) in self.reached.drain(..) {
            (self.reaching[state], self.leading[state]) = (0, 0);
        }
        self.reaching[0] = 1;
        self.reached.push((0, 0));
        let mut done = 0;
        while let Some(&(state, place)) = self.reached.get(done).filter(|at| at.1 < self.vars.len())
        {
            done += 1;
            for value in self.choices(state, store.set(self.vars[place])) {
                let (next, rises) = self.advance(state, place, value);
                let tallies =
                    self.reaching[state] << u32::from(rises) & self.hopeful(next, place, goal);
                if self.reaching[next] == 0 && tallies != 0 {
                    self.reached.push((next, place + 1));
                }
                self.reaching[next] |= tallies;
            }
        }
    }

    /// Keeps the values that lie on a path to the goal, and returns the tallies of those paths.
    fn prune<const W: usize>(
        &mut self,
        goal: Tallies,
        store: &mut Store<W>,
    ) -> Result<Tallies, Conflict> {
        self.go_forwards(goal, store);
        let (mut met, mut used) = (0, Set::EMPTY);
        for index in (0..self.reached.len()).rev() {
            let (state, place) = self.reached[index];
            let Some(&var) = self.vars.get(place) else {
                self.leading[state] = self.reaching[state] & goal;
                met |= self.leading[state];
                continue;
            };
            for value in self.choices(state, store.set(var)) {
                let (next, rises) = self.advance(state, place, value);
                let onward = if rises { self.leading[next] >> 1 } else { self.leading[next] };
                if onward & self.reaching[state] != 0 {
                    self.leading[state] |= onward & self.reaching[state];
                    used |= Set::single(value);
                }
            }
            if index == 0 || self.reached[index - 1].1 != place {
                store.keep(var, std::mem::replace(&mut used, Set::EMPTY))?;
            }
        }
        Ok(met)
    }
}

impl<const W: usize> Propagator<W> for Visible {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let goal = Some(self.goal(store)).filter(|&goal| goal != 0).ok_or(Conflict)?;
        let open = self.vars.iter().filter(|&&var| store.is_open(var)).count();
        if strength == Strength::Weak && open > FEW_OPEN {
            return self.leave_room(goal, store).map(|()| Status::Active);
        }
        let met = match self.width {
            width if !self.no_repeats || width < self.vars.len() => self.prune(goal, store),
            ..subsets::MAX_VALUES => subsets::prune::<W, 1>(&self.vars, goal, store),
            subsets::MAX_VALUES => subsets::prune::<W, 2>(&self.vars, goal, store),
            _ => self.prune(goal, store),
        }?;
        if let Number::Var(var) = self.wanted {
            let tallies = (1..=self.vars.len() as i64).filter(|tally| met >> tally & 1 == 1);
            store.keep(var, tallies.fold(Set::EMPTY, |set, tally| set | store.bit(var, tally)))?;
        }
        let exact = self.no_repeats && matches!(self.wanted, Number::Const(_));
        Ok(match open {
            0 if exact => Status::Entailed,
            _ if exact => Status::Fixpoint,
            _ => Status::Active,
        })
    }

    fn is_slow(&self) -> bool {
        true
    }
}
