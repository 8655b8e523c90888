//! Changing a draft, a little at a time, until its clues alone make a puzzle of the right tier.

use std::cmp::Reverse;

use super::draft::Draft;
use super::job::{Job, Uniqueness};
use crate::engine::Difficulty;
use crate::grid::Cell;
use crate::model::Var;
use crate::reasoning::deducer::{Deducer, Goal};
use crate::rules::Recipe;
use crate::solver::Mark;
use crate::work::TimedOut;

/// A climb is given up after this many tries for each cell with no gain.
const IDLE_TRIES: usize = 4;
const MAX_EXTRA_CELLS: usize = 2;
/// How much more doubt a change may bring, after one idle try for each cell.
const SLACK: usize = 8;

/// How near a draft is to the wish; greater is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Reasoning leaves so much open.
    TooHard {
        doubt: Reverse<u64>,
    },
    /// It took so many suppositions, and each simpler kind of reasoning left so much open.
    TooEasy {
        resistance: [u64; 3],
    },
    Right(Difficulty),
}

/// The reasoning by which the doubt in a draft is measured.
#[derive(Clone, Copy, PartialEq)]
enum Gauge {
    SingleRules,
    /// Slower, but it sees progress where single rules get no grip at all.
    Suppositions,
}

struct Review {
    standing: Standing,
    /// The cells where a change is likeliest to help.
    trouble: Vec<Var>,
    /// For each cell, how many values the gauge leaves it.
    open: Vec<usize>,
    /// Another solution, which the next change is meant to rule out.
    rival: Option<Vec<i64>>,
}

/// The best draft that it reached.
pub fn climb(
    recipe: &dyn Recipe,
    mut draft: Draft,
    job: &mut Job,
) -> Result<(Draft, Standing), TimedOut> {
    let (mut gauge, mut filler, mut idle) = (Gauge::SingleRules, None, 0);
    let mut review = Review::of(&draft, gauge, u64::MAX, job)?;
    let mut best = review.standing;
    let (cells, has_regions) = (draft.solution.len(), !draft.shape.maps.is_empty());
    let can_change = has_regions || !draft.model.clues.is_empty();
    while can_change && !matches!(review.standing, Standing::Right(_)) && idle < IDLE_TRIES * cells
    {
        idle += 1;
        job.count_trial()?;
        if idle == cells / 2
            && gauge == Gauge::SingleRules
            && job.target.ceiling() >= Difficulty::Hard
            && review.has_no_grip(&draft)
        {
            gauge = Gauge::Suppositions;
            review = Review::of(&draft, gauge, u64::MAX, job)?;
            best = review.standing;
        }
        let Some(var) = review.pick(&draft, gauge, job) else { break };
        let changed = if has_regions {
            draft.reshaped(recipe, var, job)
        } else {
            let filler = filler.get_or_insert_with(|| {
                Deducer::of(
                    &draft.model.with_taste(),
                    &draft.model.blank(),
                    &mut Default::default(),
                )
            });
            // Where no change of one cell has helped, one of several may.
            let more = job.random.below(1 + (IDLE_TRIES * idle / cells).min(MAX_EXTRA_CELLS));
            let mut vars = vec![var];
            vars.extend((0..more).filter_map(|_| review.pick_near(var, &draft, job)));
            draft.refilled(filler, &vars, job)?
        };
        let Some(changed) = changed else { continue };
        if review.rival.as_ref().is_some_and(|rival| changed.is_solved_by(rival)) {
            continue;
        }
        let second =
            Review::of(&changed, gauge, review.doubt_worth_a_search(gauge, has_regions), job)?;
        if second.standing > best {
            (best, idle) = (second.standing, 0);
        }
        // The longer nothing is gained, the bigger a step back may be, to get out of a hollow.
        let slack = job.random.below(1 + idle * SLACK / cells) as u64;
        if second.standing.eased(slack) >= review.standing {
            (draft, review) = (changed, second);
        }
    }
    Ok((draft, review.standing))
}

impl Standing {
    fn eased(self, slack: u64) -> Self {
        match self {
            Self::TooHard { doubt } => {
                Self::TooHard { doubt: Reverse(doubt.0.saturating_sub(slack)) }
            }
            _ => self,
        }
    }
}

impl Review {
    fn doubt_worth_a_search(&self, gauge: Gauge, has_regions: bool) -> u64 {
        match self.standing {
            Standing::TooHard { doubt } if gauge == Gauge::SingleRules && !has_regions => doubt.0,
            _ => u64::MAX,
        }
    }

    /// Whether the gauge leaves most cells with all their values.
    fn has_no_grip(&self, draft: &Draft) -> bool {
        let all = draft.model.values.clone().count();
        2 * self.open.iter().filter(|&&open| open == all).count() > self.open.len()
    }

    fn of(draft: &Draft, gauge: Gauge, most_doubt: u64, job: &mut Job) -> Result<Self, TimedOut> {
        let (floor, ceiling) = (job.target.floor(), job.target.ceiling());
        let goal = Goal { solution: &draft.solution, targets: &[], deadline: job.deadline };
        let deducer = &mut Deducer::of(&draft.model, &draft.clues, &mut job.tables);
        let start = deducer.solver.mark();
        let mut grade = deducer.reason(Difficulty::Easy, goal)?.then_some(Difficulty::Easy);
        let left_by_easy = Doubt::of(deducer).bits;
        if grade.is_none() && ceiling > Difficulty::Easy {
            grade = deducer.follow_rules(goal).then_some(Difficulty::Medium);
        }
        let mut doubt = Doubt::of(deducer);
        let (left_by_rules, mut rival) = (doubt.bits, Uniqueness::Unknown);
        if grade.is_none() && ceiling > Difficulty::Easy && doubt.bits <= most_doubt {
            rival = job.rival(deducer, goal.solution, job.patience(goal.solution.len()))?;
            let may_be_unique = !matches!(rival, Uniqueness::Other(_));
            if rival == Uniqueness::Unique || gauge == Gauge::Suppositions {
                if may_be_unique && deducer.reason(Difficulty::Medium, goal)? {
                    grade = Some(Difficulty::Medium);
                } else if ceiling >= Difficulty::Hard && deducer.reason(Difficulty::Hard, goal)? {
                    grade = Some(Difficulty::Hard);
                } else if rival == Uniqueness::Unique {
                    grade = Some(Difficulty::Extreme);
                }
            }
            if gauge == Gauge::Suppositions {
                doubt = Doubt::of(deducer);
            }
        }
        let aims_at_rival = ceiling >= Difficulty::Hard && !draft.shape.maps.is_empty();
        let rival = match rival {
            Uniqueness::Other(rival) if aims_at_rival => Some(rival),
            _ => None,
        };
        let mut trouble: Vec<Var> = deducer.solver.answer().collect();
        // Taking away its openings makes a draft harder, but an extreme one needs a few of them.
        let has_openings_to_spare = grade.is_some_and(|grade| {
            grade < floor && (grade == Difficulty::Easy || floor == Difficulty::Hard)
        });
        if has_openings_to_spare && job.random.chance(7, 8) {
            trouble = first_settled(deducer, start);
        }
        let standing = match grade {
            Some(grade) if grade < floor => Standing::TooEasy {
                resistance: [deducer.solver.probe_record().probes, left_by_rules, left_by_easy],
            },
            Some(grade) if grade <= ceiling => Standing::Right(grade),
            _ => {
                trouble.retain(|var| match &rival {
                    Some(other) => other[var.index()] != goal.solution[var.index()],
                    _ => doubt.open[var.index()] > 1,
                });
                Standing::TooHard { doubt: Reverse(doubt.bits) }
            }
        };
        Ok(Self { standing, trouble, open: doubt.open, rival })
    }

    /// Another cell to change along with `var`.
    fn pick_near(&self, var: Var, draft: &Draft, job: &mut Job) -> Option<Var> {
        let cells = &draft.model.cells;
        let around = draft.model.size.around(cells[var.index()]);
        let near: Vec<usize> = around.filter_map(|cell| cells.binary_search(&cell).ok()).collect();
        let drawn = [*job.random.pick(&near)?, *job.random.pick(&near)?];
        drawn.into_iter().max_by_key(|&place| self.open[place]).map(|place| Var(place as u32))
    }

    /// A cell to change. The region with the fewest open cells is the nearest to giving way.
    fn pick(&self, draft: &Draft, gauge: Gauge, job: &mut Job) -> Option<Var> {
        let var = *job.random.pick(&self.trouble)?;
        let wants_foothold = matches!(self.standing, Standing::TooHard { .. })
            && (job.target.ceiling() <= Difficulty::Medium || gauge == Gauge::Suppositions);
        if !wants_foothold && self.rival.is_some()
            || !matches!(self.standing, Standing::TooHard { .. })
        {
            return Some(var);
        }
        let Some(map) = draft.shape.maps.first() else {
            let others = (0..2).filter_map(|_| job.random.pick(&self.trouble).copied());
            return others.chain([var]).min_by_key(|var| self.open[var.index()]);
        };
        let cells = &draft.model.cells;
        let is_open =
            |cell: &&Cell| cells.binary_search(cell).is_ok_and(|place| self.open[place] > 1);
        let open_around = |var: &Var| map.around(cells[var.index()]).iter().filter(is_open).count();
        let others =
            (0..job.random.below(8)).filter_map(|_| job.random.pick(&self.trouble).copied());
        others.chain([var]).min_by_key(open_around)
    }
}

/// The eighth of the cells that reasoning settled first.
fn first_settled(deducer: &Deducer, start: Mark) -> Vec<Var> {
    let mut cells: Vec<Var> = deducer.solver.answer().collect();
    let mut settled_at = vec![0; cells.len()];
    for (step, change) in deducer.solver.changes(start).enumerate() {
        settled_at.get_mut(change.var.index()).into_iter().for_each(|at| *at = step);
    }
    cells.sort_by_key(|var| settled_at[var.index()]);
    cells.truncate(cells.len().div_ceil(8));
    cells
}

/// What reasoning has left open.
struct Doubt {
    /// About four times the bits that it would take to fill the board in.
    bits: u64,
    open: Vec<usize>,
}

impl Doubt {
    fn of(deducer: &Deducer) -> Self {
        let counts = deducer.solver.answer().map(|var| deducer.solver.domain(var).len() as u64);
        let bits = counts.clone().map(|count| u64::from(count.pow(4).ilog2())).sum();
        Self { bits, open: counts.map(|count| count as usize).collect() }
    }
}
