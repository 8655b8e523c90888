//! Which value to guess: the one whose loss had the most part in recent conflicts. To prove that
//! there is no solution, or no other, that does better than going back to a variable's last value.

use super::set::Set;
use super::store::Store;
use crate::model::Var;

pub struct ValueActivity {
    /// Where each variable's values start.
    starts: Vec<usize>,
    activity: Vec<f32>,
}

impl ValueActivity {
    pub fn new<const W: usize>(store: &Store<W>) -> Self {
        let mut count = 0;
        let start = |set: &Set<W>| {
            count += set.last() + 1;
            count - set.last() - 1
        };
        Self { starts: store.sets().iter().map(start).collect(), activity: vec![0.0; count] }
    }

    /// Several values that were lost together tell too little of any one.
    pub fn bump<const W: usize>(&mut self, var: Var, lost: Set<W>, by: f32) {
        if !lost.has_several() {
            self.activity[self.starts[var.index()] + lost.first()] += by;
        }
    }

    pub fn scale(&mut self, by: f32) {
        self.activity.iter_mut().for_each(|it| *it *= by);
    }

    /// Among equals it takes the highest, since a mark or a line tells more than a blank.
    pub fn best<const W: usize>(&self, var: Var, domain: Set<W>) -> Set<W> {
        let activity = &self.activity[self.starts[var.index()]..];
        let best = domain.into_iter().max_by(|&a, &b| activity[a].total_cmp(&activity[b]));
        best.into_iter().collect()
    }
}
