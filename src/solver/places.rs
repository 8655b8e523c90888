//! Guessing where a value goes in a house, which may have fewer answers than what any cell holds.

use super::engine::{ConstraintId, Engine};
use super::set::Set;
use crate::model::Var;

/// Places are counted up to this many.
const MOST_PLACES: usize = 8;

/// The groups of different values in a problem.
pub struct Houses(Vec<ConstraintId>);

/// A value that must go to one of a few variables.
pub struct Places<const W: usize> {
    pub value: Set<W>,
    house: ConstraintId,
}

impl Houses {
    pub fn new<const W: usize>(engine: &Engine<W>) -> Self {
        let is_house = |&id: &ConstraintId| {
            engine.constraints[id.index()].is_distinct && engine.scope(id).len() > 2
        };
        Self(engine.ids().filter(is_house).collect())
    }

    /// The value with the most activity for each of its places, if that beats `best`'s for each of
    /// its values.
    pub fn better_than<const W: usize>(
        &self,
        best: Var,
        engine: &Engine<W>,
        activity: &[f32],
    ) -> Option<Places<W>> {
        let (store, mut found) = (&engine.store, None);
        let most = (store.set(best).len() - 1).min(MOST_PLACES);
        let mut score = activity[best.index()] / store.set(best).len() as f32;
        for &house in self.0.iter().filter(|_| most >= 2) {
            // For each count, the values that have more places than that.
            let mut over = [Set::EMPTY; MOST_PLACES + 1];
            let (mut open, mut top) = (0, 0.0f32);
            for &var in engine.scope(house).iter().filter(|&&var| store.is_open(var)) {
                (open, top) = (open + 1, top.max(activity[var.index()]));
                (1..=most).rev().for_each(|at| over[at] |= over[at - 1] & store.set(var));
                over[0] |= store.set(var);
            }
            let counts = (2..=most).filter(|_| over[0].len() == open);
            for count in counts.take_while(move |&count| top / count as f32 > score) {
                for value in over[count - 1] - over[count] {
                    let places = Places { value: Set::single(value), house };
                    let all = places.vars(engine).map(|var| activity[var.index()]);
                    let own = all.fold(0.0, f32::max) / count as f32;
                    if own > score {
                        (found, score) = (Some(places), own);
                    }
                }
            }
        }
        found
    }
}

impl<const W: usize> Places<W> {
    pub fn vars(&self, engine: &Engine<W>) -> impl Iterator<Item = Var> {
        let vars = engine.scope(self.house).iter().copied();
        vars.filter(|&var| engine.store.is_open(var) && engine.store.set(var).meets(self.value))
    }
}
