//! The plain evaluator: the meaning of the language. Every answer is held against it.

use std::sync::Arc;

use super::{ANY_LENGTH, Assignment, Condition, Lengths, Number, Var};

/// Why a number cannot be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    /// It waits for an empty cell or a hidden clue.
    Unknown,
    /// It has no value, as `1 / 0` has none.
    Undefined,
}

impl Condition {
    /// Whether it holds, or `None` while that turns on an empty cell or a hidden clue.
    pub fn truth(&self, values: &Assignment) -> Option<bool> {
        match self {
            Self::Const(truth) => Some(*truth),
            Self::Compare(Number::Var(var), relation, Number::Const(value)) => {
                Some(relation.holds(values[*var]?, *value))
            }
            Self::Compare(left, relation, right) => match (left.value(values), right.value(values))
            {
                (Ok(left), Ok(right)) => Some(relation.holds(left, right)),
                (Err(Missing::Unknown), _) | (_, Err(Missing::Unknown)) => None,
                // A hidden clue excuses even a number that has no value.
                _ => self.vars().iter().all(|&var| values[var].is_some()).then_some(false),
            },
            Self::Distinct(vars) => {
                // The values of one kind of variable span at most 256, so low bytes tell them apart.
                let mut seen = [false; 256];
                let fresh =
                    |value: i64| !std::mem::replace(&mut seen[usize::from(value as u8)], true);
                so_far(written(vars, values).all(fresh), vars, values)
            }
            Self::Increasing(vars) => {
                so_far(written(vars, values).is_sorted_by(|a, b| a < b), vars, values)
            }
            Self::Differ(first, second) => {
                any(first.iter().zip(second).map(|(&a, &b)| Some(values[a]? != values[b]?)))
            }
            Self::Runs(vars, value, lengths) => {
                Some(**lengths.list(values)? == run_lengths(vars, *value, values)?)
            }
            Self::Ring(vars, value, lengths) => {
                let (wanted, mut found) =
                    (lengths.list(values)?, ring_lengths(vars, *value, values)?);
                let are_as_many = wanted.len() == found.len();
                let mut take = |length| {
                    found.iter().position(|run| run == length).map(|at| found.swap_remove(at))
                };
                Some(are_as_many && wanted.iter().all(|it| *it == ANY_LENGTH || take(it).is_some()))
            }
            Self::Graph(rule, graph) => graph.keeps(*rule, values),
            Self::Equation(equation) => Some(equation.holds(full(&equation.vars, values).ok()?)),
            Self::Not(inner) => inner.truth(values).map(|truth| !truth),
            Self::All(parts) => all(parts.iter().map(|part| part.truth(values))),
            Self::Any(parts) => any(parts.iter().map(|part| part.truth(values))),
        }
    }
}

impl Lengths {
    pub(super) fn list<'a>(&'a self, values: &'a Assignment) -> Option<&'a Arc<[usize]>> {
        match self {
            Self::Const(list) => Some(list),
            Self::Var(var) => values.list(*var),
        }
    }
}

impl Number {
    pub fn value(&self, values: &Assignment) -> Result<i64, Missing> {
        let of = |number: &Number| number.value(values);
        let extreme = |parts: &[Number], pick: fn(i64, i64) -> i64| {
            parts.iter().map(of).reduce(|a, b| Ok(pick(a?, b?))).unwrap_or(Err(Missing::Undefined))
        };
        let counted = |test: &Condition| test.truth(values).map(i64::from).ok_or(Missing::Unknown);
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) => values[*var].ok_or(Missing::Unknown),
            Self::Negate(inner) => Ok(-of(inner)?),
            Self::Abs(inner) => Ok(of(inner)?.abs()),
            Self::Sum(parts) => parts.iter().map(of).sum(),
            Self::Product(parts) => parts.iter().map(of).product(),
            Self::Quotient(left, right) => {
                let (left, right) = (of(left)?, of(right)?);
                (right != 0 && left % right == 0).then(|| left / right).ok_or(Missing::Undefined)
            }
            Self::Remainder(left, right) => {
                of(left)?.checked_rem_euclid(of(right)?).ok_or(Missing::Undefined)
            }
            Self::Min(parts) => extreme(parts, i64::min),
            Self::Max(parts) => extreme(parts, i64::max),
            Self::Truth(condition) => counted(condition),
            Self::Count(vars, value) => {
                let wanted = of(value)?;
                Ok(full(vars, values)?.filter(|&value| value == wanted).count() as i64)
            }
            Self::Visible(vars) => {
                let (mut highest, mut seen) = (i64::MIN, 0);
                for height in full(vars, values)? {
                    seen += i64::from(height > highest);
                    highest = highest.max(height);
                }
                Ok(seen)
            }
            Self::SumBetween(vars, first, second) => {
                let line = full(vars, values)?;
                let find = |end| line.clone().position(|at| at == end).ok_or(Missing::Undefined);
                let (first, second) = (of(first)?, of(second)?);
                let (first, second) = (find(first)?, find(second)?);
                Ok(line.take(first.max(second)).skip(first.min(second) + 1).sum())
            }
            Self::InComponent(census, node) => {
                let members = census.graph.component(*node, values).ok_or(Missing::Unknown)?;
                members.iter().map(|&member| counted(&census.counted[member as usize])).sum()
            }
            Self::ComponentNumber(graph, node) => {
                graph.component_number(*node, values).ok_or(Missing::Unknown)
            }
        }
    }
}

fn any(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for truth in truths {
        match truth {
            Some(true) => return truth,
            Some(false) => {}
            None => result = None,
        }
    }
    result
}

pub(super) fn all(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    any(truths.map(|truth| Some(!truth?))).map(|failed| !failed)
}

/// The verdict on a condition that can fail early, but holds only once its variables are full.
fn so_far(kept: bool, vars: &[Var], values: &Assignment) -> Option<bool> {
    (!kept || full(vars, values).is_ok()).then_some(kept)
}

fn written<'a>(vars: &'a [Var], values: &'a Assignment) -> impl Iterator<Item = i64> + Clone + 'a {
    vars.iter().filter_map(|&var| values[var])
}

fn full<'a>(
    vars: &'a [Var],
    values: &'a Assignment,
) -> Result<impl Iterator<Item = i64> + Clone + 'a, Missing> {
    let is_full = vars.iter().all(|&var| values[var].is_some());
    is_full.then(|| written(vars, values)).ok_or(Missing::Unknown)
}

/// The lengths of the unbroken runs of a value along a line, once it is full.
pub fn run_lengths(line: &[Var], value: i64, values: &Assignment) -> Option<Vec<usize>> {
    let _ = full(line, values).ok()?;
    let runs = line.split(|&var| values[var] != Some(value)).map(<[Var]>::len);
    Some(runs.filter(|&length| length > 0).collect())
}

/// The same round a ring, from the shortest up.
pub fn ring_lengths(ring: &[Option<Var>], value: i64, values: &Assignment) -> Option<Vec<usize>> {
    let holds = |place: &Option<Var>| place.map_or(Some(false), |var| Some(values[var]? == value));
    let mut held: Vec<bool> = ring.iter().map(holds).collect::<Option<_>>()?;
    let gap = held.iter().position(|&held| !held).unwrap_or(0);
    held.rotate_left(gap);
    let mut runs: Vec<usize> = held.split(|&held| !held).map(<[bool]>::len).collect();
    runs.retain(|&length| length > 0);
    runs.sort_unstable();
    Some(runs)
}
