//! Weighs a draft up: how near it is to the tier that was asked for, and where to change it.

use std::cmp::Reverse;

use super::draft::Draft;
use super::job::{Job, Uniqueness};
use crate::engine::Difficulty;
use crate::model::Var;
use crate::reasoning::deducer::{Deducer, Goal, facts};
use crate::solver::{Fact, Mark, Search};
use crate::work::TimedOut;

/// How near a draft is to the target; greater is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Reasoning leaves so much open.
    TooHard {
        doubt: Reverse<u64>,
    },
    /// It took so many `hard` probes and so many in all, and each simpler kind of reasoning left so much open.
    TooEasy {
        resistance: [u64; 4],
    },
    Right(Difficulty),
}

/// The reasoning by which the doubt in a draft is measured.
#[derive(Clone, Copy, PartialEq)]
pub enum Gauge {
    SingleRules,
    /// Slower, but it sees progress where single rules get no grip at all.
    Probing,
    /// The same with no look for a second solution. Bare regions have too many to mend one by one.
    Tier,
}

pub struct Review {
    pub standing: Standing,
    /// The variables where a change is likeliest to help.
    pub trouble: Vec<Var>,
    /// For each variable of the answer, how many values the gauge leaves it.
    pub open: Vec<usize>,
    /// Another answer, which the next change is meant to rule out.
    pub other: Option<Vec<i64>>,
}

impl Review {
    /// A draft that single rules leave with more than `max_doubt` is looked into no further.
    /// None if its clues turn out not to fit its solution.
    pub fn of(
        draft: &Draft,
        gauge: Gauge,
        max_doubt: u64,
        job: &mut Job,
    ) -> Result<Option<Self>, TimedOut> {
        let (model, deadline) = (draft.model(), job.deadline);
        let mut deducer = Deducer::of(model, &draft.clues, &mut job.tables);
        if model.unknowns().len() > model.answer().len() {
            // Clues are read off the answer alone, so hidden variables may have nothing left to take.
            let answer = Vec::from_iter(
                model.answer().zip(draft.answer()).map(|(var, &value)| Fact { var, value }),
            );
            let outcome =
                deducer.given(&answer, |it| it.solver.search(Search::up_to(1, deadline), |_| ()));
            if outcome.transpose()?.is_none_or(|outcome| outcome.solutions == 0) {
                return Ok(None);
            }
        }
        deducer
            .given(&facts(model, &draft.clues), |deducer| {
                Self::by(deducer, draft, gauge, max_doubt, job)
            })
            .transpose()
    }

    fn by(
        deducer: &mut Deducer,
        draft: &Draft,
        gauge: Gauge,
        max_doubt: u64,
        job: &mut Job,
    ) -> Result<Self, TimedOut> {
        let (floor, ceiling, start) =
            (job.target.floor(), job.target.ceiling(), deducer.solver.mark());
        let goal = Goal { solution: draft.answer(), targets: &[], deadline: job.deadline };
        let mut grade = deducer.reason(Difficulty::Easy, goal)?.then_some(Difficulty::Easy);
        let left_by_easy = doubt(&open(deducer));
        if grade.is_none() && ceiling > Difficulty::Easy {
            grade = deducer.follow_rules(goal).then_some(Difficulty::Medium);
        }
        let (mut left, mut uniqueness) = (open(deducer), Uniqueness::Unknown);
        let left_by_rules = doubt(&left);
        let mut medium_probes = None;
        if grade.is_none() && ceiling > Difficulty::Easy && left_by_rules <= max_doubt {
            if gauge != Gauge::Tier || ceiling == Difficulty::Extreme {
                uniqueness = job.uniqueness(deducer, goal.solution)?;
            }
            if uniqueness == Uniqueness::Unique || gauge != Gauge::SingleRules {
                let may_be_unique = !matches!(uniqueness, Uniqueness::Other(_));
                if may_be_unique || ceiling == Difficulty::Medium {
                    grade = deducer.reason(Difficulty::Medium, goal)?.then_some(Difficulty::Medium);
                }
                if grade.is_none() {
                    medium_probes = Some(deducer.solver.probe_record().probes);
                    grade = upper_grade(deducer, &uniqueness, ceiling, goal)?;
                }
            }
            if gauge != Gauge::SingleRules {
                left = open(deducer);
            }
        }
        let other = match uniqueness {
            Uniqueness::Other(other) if ceiling >= Difficulty::Hard && gauge != Gauge::Tier => {
                Some(other)
            }
            _ => None,
        };
        let mut trouble: Vec<Var> = deducer.solver.answer().collect();
        let standing = match grade {
            Some(grade) if grade < floor => {
                // Taking away its openings makes a draft harder, but an extreme one needs a few.
                if (grade == Difficulty::Easy || floor == Difficulty::Hard)
                    && job.random.chance(7, 8)
                {
                    trouble = first_settled(deducer, start);
                }
                let probes = deducer.solver.probe_record().probes;
                Standing::TooEasy {
                    resistance: [
                        probes - medium_probes.unwrap_or(probes),
                        probes,
                        left_by_rules,
                        left_by_easy,
                    ],
                }
            }
            Some(grade) if grade <= ceiling => Standing::Right(grade),
            _ => {
                trouble.retain(|var| match &other {
                    Some(other) => other[var.index()] != goal.solution[var.index()],
                    None => left[var.index()] > 1,
                });
                Standing::TooHard { doubt: Reverse(doubt(&left)) }
            }
        };
        Ok(Self { standing, trouble, open: left, other })
    }
}

/// The tier of a draft that `medium` does not finish, unless it is past the ceiling.
fn upper_grade(
    deducer: &mut Deducer,
    uniqueness: &Uniqueness,
    ceiling: Difficulty,
    goal: Goal,
) -> Result<Option<Difficulty>, TimedOut> {
    if ceiling >= Difficulty::Hard && deducer.reason(Difficulty::Hard, goal)? {
        return Ok(Some(Difficulty::Hard));
    }
    Ok((*uniqueness == Uniqueness::Unique).then_some(Difficulty::Extreme))
}

fn open(deducer: &Deducer) -> Vec<usize> {
    deducer.solver.answer().map(|var| deducer.solver.domain(var).len()).collect()
}

/// About four times the bits that it would take to fill the board in.
fn doubt(open: &[usize]) -> u64 {
    open.iter().map(|&count| u64::from((count as u64).pow(4).ilog2())).sum()
}

/// The eighth of the answer that reasoning settled first.
fn first_settled(deducer: &Deducer, start: Mark) -> Vec<Var> {
    let mut vars: Vec<Var> = deducer.solver.answer().collect();
    let mut settled_at = vec![0; vars.len()];
    for (step, change) in deducer.solver.changes(start).enumerate() {
        settled_at.get_mut(change.var.index()).into_iter().for_each(|at| *at = step);
    }
    vars.sort_by_cached_key(|var| settled_at[var.index()]);
    vars.truncate(vars.len().div_ceil(8));
    vars
}
