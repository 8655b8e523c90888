//! The clues that clash in a draft with no solution, and those whose loss would mend it.
//!
//! A clue that mends it alone is in every clash. So each member of one clash is dropped in turn:
//! either a solution appears, or another clash does, which may be smaller.

use std::sync::Arc;

use super::Draft;
use super::bench::{Bench, Solutions};
use super::clue::Clue;
use crate::engine::Failure;
use crate::reasoning::{Answer, Reasoner};
use crate::work::{Deadline, TimedOut};

/// How many other clashes are shrunk in search of a smaller one.
const OTHER_CLASHES: usize = 6;

pub struct Contradiction {
    /// Clues that cannot all hold. With none, the rules clash by themselves.
    pub clues: Vec<Clue>,
    /// The rules that they break, each with its places.
    pub rules: Vec<String>,
    /// Each clue without which there is a solution, and whether there is then just one.
    pub repairs: Vec<(Clue, bool)>,
    /// If no one clue will do: some that must all go, and are enough.
    pub joint_repair: Vec<Clue>,
}

impl Contradiction {
    pub(super) fn find(draft: &Draft, deadline: &Deadline) -> Result<Self, Failure> {
        let mut bench = Bench::new(draft, deadline);
        let (placed, loose): (Vec<usize>, Vec<usize>) =
            (0..bench.clues.len()).partition(|&at| matches!(bench.clues[at], Clue::Placed(_)));
        let mut clash = shrunk(&mut bench, &loose, Vec::new())?;
        let (mut repairs, mut others) = (Vec::new(), 0);
        for clue in [&clash[..], &placed].concat() {
            match bench.solutions_without(&[clue], &[])? {
                Solutions::One(_) => repairs.push((clue, true)),
                Solutions::Several(_) => repairs.push((clue, false)),
                Solutions::None if others < OTHER_CLASHES && clash.contains(&clue) => {
                    others += 1;
                    let other = shrunk(&mut bench, &loose, vec![clue])?;
                    clash = std::cmp::min_by_key(clash, other, Vec::len);
                }
                _ => {}
            }
        }
        repairs.sort_by_key(|&(clue, is_unique)| (!is_unique, clue));
        let joint_repair =
            if repairs.is_empty() { joint_repair(&mut bench, &loose)? } else { Vec::new() };

        let spare = Vec::from_iter(loose.into_iter().filter(|it| !clash.contains(it)));
        let (givens, dropped) = bench.without(&spare);
        let mut model = (*draft.model).clone();
        let mut places = 0..;
        model.constraints.retain(|_| places.next().is_some_and(|at| !dropped.contains(&at)));
        let model = Arc::new(model);
        let Answer::Unsolvable(broken) =
            Reasoner::new(model.clone(), &givens).solve(&givens, deadline)?
        else {
            return Err(Failure::invalid("a clash has a solution; this is a fault in the engine"));
        };
        let read = broken
            .constraints
            .iter()
            .flat_map(|&at| model.clues_in(&model.constraints[at].condition));
        let read: Vec<Clue> = read.map(Clue::Placed).collect();
        clash.extend(placed.into_iter().filter(|&at| read.contains(&bench.clues[at])));
        Ok(Self {
            clues: bench.named(&clash),
            rules: broken.rules(&model),
            repairs: repairs
                .into_iter()
                .map(|(at, is_unique)| (bench.clues[at].clone(), is_unique))
                .collect(),
            joint_repair: bench.named(&joint_repair),
        })
    }
}

/// Those of the clues that are needed for a clash, given that there is one without the `dropped`.
fn shrunk(
    bench: &mut Bench,
    clues: &[usize],
    mut dropped: Vec<usize>,
) -> Result<Vec<usize>, TimedOut> {
    for &clue in clues.iter().rev() {
        if !dropped.contains(&clue) {
            dropped.push(clue);
            match bench.search(&dropped, 1, &[])? {
                ((outcome, found), unused) if outcome.complete && found.is_empty() => {
                    dropped.extend(unused)
                }
                _ => drop(dropped.pop()),
            }
        }
    }
    Ok(clues.iter().copied().filter(|it| !dropped.contains(it)).collect())
}

/// Drops all the clues, and puts back each that leaves a solution. The best of both directions.
fn joint_repair(bench: &mut Bench, clues: &[usize]) -> Result<Vec<usize>, TimedOut> {
    let mut best = Vec::new();
    for order in [clues.to_vec(), clues.iter().rev().copied().collect()] {
        let mut dropped = clues.to_vec();
        let Some(mut near) = bench.search(&dropped, 1, &[])?.0.1.pop() else { break };
        for clue in order {
            let fewer = Vec::from_iter(dropped.iter().copied().filter(|&it| it != clue));
            if let Some(solution) = bench.search(&fewer, 1, &near)?.0.1.pop() {
                (dropped, near) = (fewer, solution);
            }
        }
        if best.is_empty() || dropped.len() < best.len() {
            best = dropped;
        }
    }
    Ok(best)
}
