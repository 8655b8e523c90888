//! Which variable to guess next: the one with the most part in recent conflicts (VSIDS, Moskewicz
//! et al., 2001), for each value that it has left (dom/wdeg, Boussemart et al., 2004).

use super::set::Set;
use super::store::{Step, Store};
use super::values::ValueActivity;
use crate::model::Var;
use crate::work::Random;

/// Up to this many variables, most of them with over two values, are looked through for each guess.
/// Otherwise the size of a domain tells too little to be worth it, and a heap is kept.
const MAX_SCANNED: usize = 1024;
const ABSENT: u32 = u32::MAX;

pub struct Branching<const W: usize> {
    pub activity: Vec<f32>,
    bump: f32,
    /// The value that each variable had last, to be tried again (Pipatsrisawat and Darwiche, 2007).
    pub phases: Vec<Set<W>>,
    /// Kept only by a search that may choose its own values.
    pub values: Option<ValueActivity>,
    pub uses_heap: bool,
    /// Every open variable, and perhaps others, with the most active at the top.
    heap: Vec<Var>,
    places: Vec<u32>,
}

impl<const W: usize> Branching<W> {
    pub fn new(store: &Store<W>) -> Self {
        let count = store.sets().len();
        let many_valued = store.sets().iter().filter(|set| set.len() > 2).count();
        Self {
            activity: Vec::new(),
            bump: 1.0,
            phases: Vec::new(),
            values: None,
            uses_heap: count > MAX_SCANNED || 2 * many_valued < count,
            heap: Vec::new(),
            places: Vec::new(),
        }
    }

    /// Makes ready for a search. Before any conflict, the first `preferred` variables go first:
    /// in random order if there is chance, and else in their own.
    pub fn reset(&mut self, store: &Store<W>, preferred: usize, mut random: Option<&mut Random>) {
        let count = store.sets().len();
        self.bump = 1.0;
        self.phases.clear();
        self.phases.resize(count, Set::EMPTY);
        self.activity.clear();
        self.activity.resize(count, if self.uses_heap { 0.0 } else { 1.0 });
        if self.uses_heap {
            self.heap.clear();
            self.places.clear();
            self.places.resize(count, ABSENT);
            for var in Var::first(count).filter(|&var| store.is_open(var)) {
                if var.index() < preferred {
                    let rank = random.as_mut().map_or(var.index(), |random| random.below(count));
                    self.activity[var.index()] = (count - rank) as f32 / count as f32 / 1024.0;
                }
                self.insert(var);
            }
        }
    }

    pub fn bump(&mut self, var: Var) {
        self.activity[var.index()] += self.bump;
        if self.uses_heap && self.places[var.index()] != ABSENT {
            self.sift_up(self.places[var.index()] as usize, var);
        }
    }

    /// The same for a variable that had a part in a conflict by losing these values.
    pub fn bump_loss(&mut self, var: Var, lost: Set<W>) {
        self.bump(var);
        self.values.iter_mut().for_each(|values| values.bump(var, lost, self.bump));
    }

    /// Makes later conflicts weigh so many times more, so that old ones fade.
    pub fn decay(&mut self, growth: f32) {
        self.bump *= growth;
        if self.bump > 1e20 {
            self.activity.iter_mut().for_each(|it| *it = (*it * 1e-20).max(1e-10));
            self.values.iter_mut().for_each(|values| values.scale(1e-20));
            self.bump *= 1e-20;
        }
    }

    /// Takes note of steps that are about to be undone.
    pub fn release(&mut self, steps: &[Step<W>]) {
        for step in steps.iter().filter(|step| !step.after().has_several()) {
            self.phases[step.var.index()] = step.after();
            if self.uses_heap {
                self.insert(step.var);
            }
        }
    }

    /// None once every variable has its value.
    pub fn choose(&mut self, store: &Store<W>) -> Option<Var> {
        if self.uses_heap {
            while !store.is_open(*self.heap.first()?) {
                self.pop();
            }
            return Some(self.heap[0]);
        }
        let (mut best, mut best_activity, mut best_len) = (None, 0.0, 1.0);
        for (var, (set, &activity)) in (0..).zip(store.sets().iter().zip(&self.activity)) {
            if set.has_several() {
                let len = set.len() as f32;
                if activity * best_len > best_activity * len {
                    (best, best_activity, best_len) = (Some(Var(var)), activity, len);
                }
            }
        }
        best
    }

    fn insert(&mut self, var: Var) {
        if self.places[var.index()] == ABSENT {
            self.heap.push(var);
            self.sift_up(self.heap.len() - 1, var);
        }
    }

    fn put(&mut self, place: usize, var: Var) {
        self.heap[place] = var;
        self.places[var.index()] = place as u32;
    }

    fn is_above(&self, var: Var, other: Var) -> bool {
        self.activity[var.index()] > self.activity[other.index()]
    }

    fn sift_up(&mut self, mut place: usize, var: Var) {
        while place > 0 && self.is_above(var, self.heap[(place - 1) / 2]) {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, var);
    }

    fn pop(&mut self) {
        self.places[self.heap.swap_remove(0).index()] = ABSENT;
        let Some(&var) = self.heap.first() else { return };
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2);
            let child =
                2 * place + 1 + usize::from(right.is_some_and(|&it| self.is_above(it, left)));
            if !self.is_above(self.heap[child], var) {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, var);
    }
}
