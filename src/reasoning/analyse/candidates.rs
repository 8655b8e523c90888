//! How many solutions a draft has, and which values occur in any of them.

use super::bench::Prepared;
use crate::model::{Model, Var};
use crate::reasoning::Count;
use crate::solver::Fact;
use crate::work::TimedOut;

/// Solutions are kept until they hold this many values.
const MAX_KEPT_VALUES: usize = 100_000;
/// No more values are tried after this many guesses and conflicts.
const MAX_EFFORT: u64 = 2_000_000;

pub struct Candidates {
    /// For each variable of the answer, its values in rising order.
    pub values: Vec<Vec<i64>>,
    /// Those among them for which the search was cut short, and which may be in no solution.
    pub undecided: Vec<Fact>,
}

/// For each variable of the answer and each of its values, whether a solution has it.
struct Seen<'a>(&'a Model, Vec<Vec<bool>>);

impl Seen<'_> {
    fn low(&self, var: Var) -> i64 {
        *self.0.variable(var).values.start()
    }

    fn note(&mut self, solution: &[i64]) {
        for var in self.0.answer() {
            let at = solution[var.index()] - self.low(var);
            self.1[var.index()][at as usize] = true;
        }
    }

    fn has(&self, Fact { var, value }: Fact) -> bool {
        self.1[var.index()][(value - self.low(var)) as usize]
    }
}

/// `known` starts with two solutions or more, and gains some of those that turn up.
pub fn survey(
    prepared: &mut Prepared,
    limit: u64,
    known: &mut Vec<Vec<i64>>,
) -> Result<(Count, Candidates), TimedOut> {
    let model = prepared.model;
    let range = |var| model.variable(var).values.clone();
    let mut seen = Seen(model, model.answer().map(|var| vec![false; range(var).count()]).collect());
    known.iter().for_each(|solution| seen.note(solution));
    let room = MAX_KEPT_VALUES / model.unknowns().len().max(1);
    let outcome = prepared.each(&[], limit.saturating_add(1), &[], None, |solution| {
        seen.note(solution);
        known.extend((known.len() < room).then(|| solution.to_vec()));
    })?;
    let solutions = outcome.solutions.max(2);
    let count =
        Count { solutions: solutions.min(limit), complete: outcome.complete && solutions <= limit };

    let (mut undecided, end) = (Vec::new(), prepared.effort + MAX_EFFORT);
    let open = model.answer().filter(|&var| !outcome.complete && prepared.givens[var].is_none());
    let facts: Vec<Fact> =
        open.flat_map(|var| range(var).map(move |value| Fact { var, value })).collect();
    for fact in facts {
        if seen.has(fact) {
            continue;
        } else if prepared.effort > end {
            undecided.push(fact);
            continue;
        }
        // Leaning towards values not yet seen lets one solution answer for many.
        let unseen = |var| {
            let mut later = range(var).cycle().skip(known.len() % 256).take(range(var).count());
            later.find(|&value| !seen.has(Fact { var, value })).unwrap_or(i64::MAX)
        };
        let (outcome, found) =
            prepared.find(&[fact], 1, &Vec::from_iter(model.answer().map(unseen)))?;
        undecided.extend((found.is_empty() && !outcome.complete).then_some(fact));
        found.iter().for_each(|solution| seen.note(solution));
        known.extend(found);
    }
    undecided.retain(|&fact| !seen.has(fact));
    known.sort_unstable();
    known.dedup_by(|a, b| a[..seen.1.len()] == b[..seen.1.len()]);
    let is_possible = |fact| seen.has(fact) || undecided.binary_search(&fact).is_ok();
    let values = |var| range(var).filter(|&value| is_possible(Fact { var, value })).collect();
    Ok((count, Candidates { values: model.answer().map(values).collect(), undecided }))
}
