//! The search for houses and cages, as in a killer sudoku. It guesses where guesses have failed
//! most, as sigh's Interactive Sudoku Solver does.

use std::ops::ControlFlow::Break;

use super::position::Position;
use super::sums::{Sum, Sums};
use super::{Bitboards, MAX_VALUES, count_guess, members};
use crate::model::Var;
use crate::solver::compile::PlainSum;
use crate::solver::engine::Engine;
use crate::solver::search::{Outcome, Search};
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};
use crate::work::TimedOut;

/// The first guesses matter most, so they are made again after these many conflicts have shown
/// where the trouble is.
const RESTARTS: [u64; 4] = [250, 1_000, 4_000, 16_000];
/// With no solution after this many guesses, the search that goes on restarting has its turn.
const PATIENCE: u64 = 2_000_000;
/// The share of the worst value's failures that counts for each variable that allows it.
const VALUE_WEIGHT: f64 = 0.2;

pub struct CageSearch {
    boards: Bitboards,
    sums: Sums,
    pub restarts: [u64; 4],
}

/// How often a guess has failed at once, for each variable and each value.
struct Failures {
    of_var: Vec<f64>,
    of_value: [u64; MAX_VALUES],
}

impl CageSearch {
    /// The sums and the engine's groups must be the whole problem. None unless it is small, and
    /// every variable is in a house.
    pub fn new<const W: usize>(engine: &Engine<W>, sums: &[PlainSum]) -> Option<Self> {
        let boards = Bitboards::of_groups(engine).filter(|it| !it.houses_of.contains(&0))?;
        let sums =
            sums.iter().map(|it| Sum::new(&it.added, &it.subtracted, it.total, boards.width));
        let sums = sums.collect::<Option<_>>()?;
        Some(Self { sums: Sums::new(sums, boards.width), boards, restarts: RESTARTS })
    }

    /// None if it gave up before finding anything.
    pub fn search<const W: usize>(
        &mut self,
        store: &Store<W>,
        request: &mut Search,
        found: &mut dyn FnMut(&[i64]),
    ) -> Result<Option<Outcome>, TimedOut> {
        let (low, root) =
            (store.low(Var(0)), Position::new(self.boards.start(store), self.boards.width));
        let (mut position, mut failures, mut outcome) =
            (root, self.no_failures(), Outcome::default());
        // The position before each guess so far, with the variable and the value guessed.
        let mut alternatives = Vec::new();
        let (mut var, mut value) = (0, 0);
        while outcome.solutions < request.limit {
            if self.propagate(&mut position).is_err() {
                outcome.conflicts += 1;
                failures.of_var[var] += 1.0;
                failures.of_value[value] += 1;
                if outcome.solutions == 0 && self.restarts.contains(&outcome.conflicts) {
                    alternatives.clear();
                    position = root;
                    continue;
                }
            } else if let Some(worst) = failures.worst(&position) {
                if let Break(end) = count_guess(request, &mut outcome, PATIENCE)? {
                    return Ok(end);
                }
                let guess = request.first_try(Var(worst as u32), low, position.domain(worst));
                (var, value) = (worst, guess.first());
                alternatives.push((position, var, guess));
                position.keep(var, guess).expect("the value is in the domain");
                continue;
            } else {
                outcome.solutions += 1;
                found(self.boards.solution(&position.state, low));
            }
            let Some(&(ref before, guessed, guess)) = alternatives.last() else {
                outcome.complete = true;
                break;
            };
            (position, var) = (*before, guessed);
            alternatives.pop();
            position.keep(var, Set::ALL - guess).expect("the variable was open");
            value = position.domain(var).first();
        }
        Ok(Some(outcome))
    }

    /// Until something fails, the variables in the most sums go first.
    fn no_failures(&self) -> Failures {
        let mut of_var = vec![1.0; self.boards.peers.len()];
        self.sums.all.iter().flat_map(|sum| members(sum.scope)).for_each(|var| of_var[var] += 1.0);
        Failures { of_var, of_value: [0; _] }
    }

    fn propagate(&self, position: &mut Position) -> Result<(), Conflict> {
        loop {
            while self.boards.place_singles(&mut position.state)? {}
            let has_changed = self.sums.propagate(&self.boards, position)?;
            if !(self.boards.scan_houses::<true>(&mut position.state)? || has_changed) {
                return Ok(());
            }
        }
    }
}

impl Failures {
    /// The open variable with the most for each value that it has to spare.
    fn worst(&self, position: &Position) -> Option<usize> {
        let value = (0..MAX_VALUES).max_by_key(|&value| self.of_value[value])?;
        let bonus = VALUE_WEIGHT * self.of_value[value] as f64;
        let scored = members(position.state.open).map(|var| {
            let domain = position.domain(var);
            let failures = self.of_var[var] + if domain.contains(value) { bonus } else { 0.0 };
            (failures / (domain.len() - 1) as f64, var)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, var)| var)
    }
}
