//! Gaussian elimination over GF(2). Each action flips a fixed set of facts, so a goal that fixes
//! every fact must differ from the start by a sum of actions. For presses, which need nothing and
//! come in any order, that sum is the solution; for jumps its absence is a proof.

use super::bits::{count_common, flip, has, ones};
use super::ground::Task;

/// All sums of this many idle sets are tried. Past it, only single ones.
const MAX_NULLITY: usize = 24;
const MAX_ACTIONS: usize = 4096;

pub struct Sums {
    /// A set of actions that makes the goal, if there is one.
    pub particular: Option<Vec<u64>>,
    /// A basis of the sets that change nothing.
    idle: Vec<Vec<u64>>,
}

fn add(sum: &mut [u64], term: &[u64]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
}

impl Sums {
    /// There are none unless only actions move the pieces, and the goal is one state.
    pub fn new(task: &Task) -> Option<Self> {
        let (goal, words) = (&task.goal, task.start.len());
        let is_fixed =
            (0..task.facts.len()).all(|it| has(&goal.forbidden, it) || has(&goal.required, it));
        if !is_fixed
            || !goal.holds(&goal.required)
            || task.level.rules.has_slides()
            || task.actions.len() > MAX_ACTIONS
        {
            return None;
        }
        // A row is a set of facts, followed by the set of actions that flips them.
        let row_of = |facts: Vec<u64>| [facts, vec![0; task.actions.len() / 64 + 1]].concat();
        let (mut basis, mut idle) = (Vec::<(usize, Vec<u64>)>::new(), Vec::new());
        let reduce = |row: &mut Vec<u64>, basis: &[(usize, Vec<u64>)]| {
            for (pivot, other) in basis {
                if has(row, *pivot) {
                    add(row, other);
                }
            }
            ones(&row[..words]).next()
        };
        for (index, action) in task.actions.iter().enumerate() {
            let mut row = row_of(task.mask(action.flips.iter().copied()));
            flip(&mut row[words..], index);
            match reduce(&mut row, &basis) {
                Some(pivot) => basis.push((pivot, row)),
                None => idle.push(row.split_off(words)),
            }
        }
        let mut row = row_of(task.start.clone());
        add(&mut row, &goal.required);
        Some(Self {
            particular: reduce(&mut row, &basis).is_none().then(|| row.split_off(words)),
            idle,
        })
    }

    /// A small set of actions that makes the goal, and whether none is smaller.
    pub fn smallest(&self) -> Option<(Vec<usize>, bool)> {
        let size = |set: &[u64]| count_common(set, set);
        let mut best = self.particular.clone()?;
        let is_exact = self.idle.len() <= MAX_NULLITY;
        if is_exact {
            // In the order of a Gray code, each sum differs from the last by one term.
            let (mut sum, mut least) = (best.clone(), size(&best));
            for code in 1..1u32 << self.idle.len() {
                add(&mut sum, &self.idle[code.trailing_zeros() as usize]);
                if size(&sum) < least {
                    (least, best) = (size(&sum), sum.clone());
                }
            }
        }
        while let Some(term) = self.idle.iter().find(|it| 2 * count_common(it, &best) > size(it)) {
            add(&mut best, term);
        }
        Some((ones(&best).collect(), is_exact))
    }
}
