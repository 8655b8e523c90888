//! Lower bounds on the moves that are left, from how far pieces have to go and how many must go.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use super::bits::{count_common, has, ones};
use super::ground::{Action, Task};
use super::matching::{Matching, UNREACHABLE};

/// With more targets than this, a matching costs more time than it saves.
const MAX_TARGETS: usize = 256;

pub struct Bounds {
    distances: Vec<DistanceBound>,
    counts: Vec<CountBound>,
    places: Vec<usize>,
    /// What a position that is not won costs at least.
    cheapest: u32,
}

/// Each piece of a class must reach a target of its own.
struct DistanceBound {
    facts: Range<usize>,
    /// There is none if the targets are too few.
    matching: Option<Matching>,
    /// The most pieces that one move brings nearer. There is no limit if a free move does.
    pace: Option<u32>,
}

/// The number of some facts must come into a range.
struct CountBound {
    mask: Vec<u64>,
    range: RangeInclusive<usize>,
    /// The most by which one move lowers it, and raises it.
    paces: [usize; 2],
}

impl Bounds {
    pub fn new(task: &Task) -> Self {
        let sources = task.sources();
        let mut distances = Vec::new();
        for class in task.classes.iter().filter(|class| class.is_tracked) {
            let facts = class.facts.clone();
            let targets: Vec<usize> =
                facts.clone().filter(|&it| !has(&task.goal.forbidden, it)).collect();
            if targets.len() == facts.len() || targets.len() > MAX_TARGETS {
                continue;
            }
            let mut table = vec![UNREACHABLE; facts.len() * targets.len()];
            for (column, &target) in targets.iter().enumerate() {
                let mut queue = VecDeque::from([(target, 0)]);
                while let Some((fact, distance)) = queue.pop_front() {
                    let entry = &mut table[(fact - facts.start) * targets.len() + column];
                    if *entry == UNREACHABLE {
                        *entry = distance;
                        queue.extend(sources[fact].iter().map(|&from| (from, distance + 1)));
                    }
                }
            }
            let pieces = ones(&task.start).filter(|fact| facts.contains(fact)).count();
            let moved =
                |action: &Action| action.moved.iter().filter(|it| facts.contains(&it.0)).count();
            let is_free = task.actions.iter().any(|action| action.cost == 0 && moved(action) > 0);
            let pace = task.actions.iter().map(moved).max().unwrap_or(0).max(1) as u32;
            let matching = (pieces.max(1) <= targets.len())
                .then(|| Matching::new(table, targets.len(), pieces));
            distances.push(DistanceBound { facts, matching, pace: (!is_free).then_some(pace) });
        }
        let counts = task.goal.counts.iter().filter_map(|(mask, range)| {
            Some(CountBound { paces: paces(task, mask)?, mask: mask.clone(), range: range.clone() })
        });
        let is_paid = |action: &Action| action.cost > 0 || action.is_walk && task.walker.is_some();
        let cheapest = task.actions.iter().all(is_paid).into();
        Self { distances, counts: counts.collect(), places: Vec::new(), cheapest }
    }

    /// For a state that is not won. There is none if it never can be.
    pub fn estimate(&mut self, state: &[u64]) -> Option<u32> {
        let mut bound = self.cheapest;
        for CountBound { mask, range, paces } in &self.counts {
            let count = count_common(mask, state);
            let gaps = [count.saturating_sub(*range.end()), range.start().saturating_sub(count)];
            for (gap, &pace) in gaps.into_iter().zip(paces).filter(|&(gap, _)| gap > 0) {
                bound = bound.max((pace > 0).then(|| gap.div_ceil(pace))? as u32);
            }
        }
        for DistanceBound { facts, matching, pace } in &mut self.distances {
            self.places.clear();
            self.places
                .extend(ones(state).filter(|it| facts.contains(it)).map(|it| it - facts.start));
            if !self.places.is_empty() {
                let total = matching.as_mut()?.cost(&self.places)?;
                bound = bound.max(pace.map_or(0, |pace| total.div_ceil(pace)));
            }
        }
        Some(bound)
    }
}

/// There are none if a slide, a repeat or a free move could change the count without limit.
fn paces(task: &Task, mask: &[u64]) -> Option<[usize; 2]> {
    let mut paces = [0, 0];
    for action in &task.actions {
        let flips = || action.flips.iter().filter(|&&fact| has(mask, fact));
        let lost = flips().filter(|fact| action.needs.contains(fact)).count();
        let gained = flips().count() - lost;
        let changes = match action.needs.is_empty() {
            true => [gained, gained],
            false => [lost.saturating_sub(gained), gained.saturating_sub(lost)],
        };
        if changes != [0, 0] && action.cost == 0 {
            return None;
        }
        paces = [paces[0].max(changes[0]), paces[1].max(changes[1])];
    }
    let is_repeated = task.actions.iter().any(|action| action.then.is_some());
    (!is_repeated && ones(mask).all(|fact| task.reach(fact).is_none())).then_some(paces)
}
