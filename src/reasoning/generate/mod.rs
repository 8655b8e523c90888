//! The one generator: draw a shape, fill it, read the clues off, change it by local search until
//! they settle it, and hide what can be spared.

mod blocks;
mod draft;
mod fill;
mod job;
mod local_search;
mod minimize_clues;
mod read_off;
#[cfg(test)]
mod read_off_tests;
mod regions;
mod reshaping;
mod review;
mod shape;
mod symmetry;

pub use job::Target;
pub use symmetry::Symmetry;

use std::rc::Rc;
use std::sync::Arc;

use super::{Answer, Reasoner};
use crate::engine::{Difficulty, Failure};
use crate::model::{Assignment, Model, Var};
use crate::rules::{Givens, Layout, Recipe};
use crate::work::{Deadline, Random};
use draft::{Blank, Draft};
use fill::{Fill, Filler};
use job::Job;
use minimize_clues::{Shown, has_clues_to_spare, minimize_clues};
use review::Standing;
use shape::Shape;

/// How many puzzles may be weighed up before a request is called impossible.
const TRIALS: u64 = 20_000;
const TRIALS_A_CELL: u64 = 400;
/// How many conflicts for each cell go into filling a board before it is started afresh.
const FILLING_CONFLICTS: u64 = 4;
/// How many changes for each cell go into mending regions, or a fill, that the rules cannot live with.
const REPAIRS_A_CELL: usize = 40;
/// How often clues are taken away afresh from a draft that relies on them.
const MINIMISATIONS: usize = 4;
/// Where givens come freely, a draft is minimised afresh until that has cost this many times its making.
const MINIMISING_PER_MAKING: u64 = 4;
/// Regions that have no solution take the most even of this many changes.
const EVENING_DRAWS: usize = 6;

/// A puzzle with exactly one solution.
pub struct Generated {
    pub layout: Layout,
    pub model: Arc<Model>,
    /// With the clues.
    pub givens: Assignment,
    pub answer: Vec<i64>,
    pub difficulty: Difficulty,
}

/// Where an attempt failed. The furthest that any got is the reason for giving up.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Setback {
    NoShape,
    Senseless(String),
    NoSolution,
    NoClues,
    TooHard,
    TooManyGivens(std::cmp::Reverse<usize>),
    Graded(Difficulty),
    Unwanted,
}

type Attempt<T> = Result<Result<T, Setback>, Failure>;

/// `is_wanted` has the last word on each puzzle that meets the target.
pub fn generate(
    recipe: &dyn Recipe,
    target: &Target,
    mut is_wanted: impl FnMut(&Generated) -> Result<bool, Failure>,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Generated, Failure> {
    let size = recipe.plan().size;
    if !target.symmetry.fits(size) {
        return Err(Failure::no(format!(
            "{} symmetry needs a square board, not {size}",
            target.symmetry
        )));
    }
    let mut generator =
        Generator { recipe, job: Job::new(target, random, deadline), fixed: None, failed_fills: 0 };
    let (mut furthest, mut attempts) = (Setback::NoShape, 0);
    while generator.job.trials() < TRIALS + TRIALS_A_CELL * size.area() as u64 {
        attempts += 1;
        (0..8).try_for_each(|_| generator.job.count_trial())?;
        match generator.attempt()? {
            Ok(generated) if is_wanted(&generated)? => return Ok(generated),
            outcome => furthest = furthest.max(outcome.err().unwrap_or(Setback::Unwanted)),
        }
    }
    let reason = match furthest {
        Setback::NoShape => "no regions or blocked squares were found that fit it".to_string(),
        Setback::Senseless(reason) => reason,
        Setback::NoSolution => "no way was found to fill the board within the rules".to_string(),
        Setback::NoClues => recipe.why_no_clues(),
        Setback::TooHard => "even with every clue shown, each had several solutions or was harder; allow givens, or try another size or difficulty".to_string(),
        Setback::TooManyGivens(nearest) => format!("the nearest had {} givens", nearest.0),
        Setback::Graded(tier) => format!("the nearest was {tier}; ask for that, or try another size"),
        Setback::Unwanted => "none needed that technique; try another difficulty or size".to_string(),
    };
    let tier = target.difficulty.map_or(String::new(), |tier| format!("{tier} "));
    Err(Failure::no(format!("no {tier}{size} puzzle turned up in {attempts} attempts: {reason}")))
}

struct Generator<'a> {
    recipe: &'a dyn Recipe,
    job: Job<'a>,
    /// Kept when the shape is always the same.
    fixed: Option<Rc<Blank>>,
    failed_fills: u64,
}

impl Generator<'_> {
    fn attempt(&mut self) -> Attempt<Generated> {
        let start = self.job.trials();
        let mut draft = match self.draft()? {
            Ok(draft) => draft,
            Err(setback) => return Ok(Err(setback)),
        };
        let (mut givens, mut graded, mut tries) = (self.givens(), None, 1);
        if self.relies_on_clues() {
            let can_spare = has_clues_to_spare(&draft);
            let Some((improved, standing)) =
                local_search::improve(self.recipe, draft, can_spare, &mut self.job)?
            else {
                return Ok(Err(Setback::NoClues));
            };
            match standing {
                Standing::TooHard { .. } if givens == Givens::Never => {
                    return Ok(Err(Setback::TooHard));
                }
                Standing::TooHard { .. } => {}
                Standing::TooEasy { .. } => givens = Givens::Never,
                Standing::Right(grade) => {
                    (givens, graded) = (Givens::Never, Some(grade).filter(|_| !can_spare))
                }
            }
            (draft, tries) = (improved, if can_spare { MINIMISATIONS } else { 1 });
        }
        let mut setback = Setback::NoClues;
        let making = if self.relies_on_clues() { 0 } else { self.job.trials() - start };
        let enough = self.job.trials() + MINIMISING_PER_MAKING * making;
        for done in 0.. {
            if done >= tries && self.job.trials() >= enough {
                break;
            }
            self.job.count_trial()?;
            let Shown { givens, difficulty } = match graded {
                Some(difficulty) => Shown { givens: draft.clues.clone(), difficulty },
                None => minimize_clues(&draft, givens, &mut self.job)?,
            };
            let (model, answer) = (draft.model().clone(), draft.answer().to_vec());
            let count = model.answer().filter(|&var| givens[var].is_some()).count();
            setback = setback.max(match () {
                () if model.broken(&givens.with_first(&answer)).next().is_some() => {
                    Setback::NoClues
                }
                () if count == answer.len() && count > 1 => Setback::TooHard,
                () if self.job.target.givens.is_some_and(|it| it != count) => {
                    Setback::TooManyGivens(std::cmp::Reverse(count))
                }
                () if !self.job.target.accepts(difficulty) => Setback::Graded(difficulty),
                () => {
                    return Ok(Ok(Generated {
                        layout: draft.blank.layout.clone(),
                        model,
                        givens,
                        answer,
                        difficulty,
                    }));
                }
            });
        }
        Ok(Err(setback))
    }

    fn givens(&self) -> Givens {
        match self.job.target {
            Target { shows_no_more: true, .. } => Givens::Never,
            Target { givens: Some(1..), .. } => Givens::Freely,
            _ => self.recipe.plan().givens,
        }
    }

    /// Whether a draft should be changed until it needs no more givens.
    fn relies_on_clues(&self) -> bool {
        match self.givens() {
            Givens::Never => true,
            Givens::Sparingly => !self.recipe.plan().has_fixed_layout(),
            Givens::Freely => false,
        }
    }

    fn draft(&mut self) -> Attempt<Draft> {
        let (blank, fill) = match self.first_fill()? {
            Ok(filled) => filled,
            Err(setback) => return Ok(Err(setback)),
        };
        let completed = self.complete(blank, fill)?;
        Ok(completed
            .and_then(|(blank, fill)| Draft::new(blank, fill, None, &mut self.job))
            .ok_or(Setback::NoClues))
    }

    /// Regions with no solution are cut afresh where the search failed, until they have one
    /// (resampling, as in Moser and Tardos, 2010).
    fn first_fill(&mut self) -> Attempt<(Rc<Blank>, Fill)> {
        let (plan, is_fixed) = (self.recipe.plan(), self.recipe.plan().has_fixed_layout());
        let drawn =
            self.fixed.clone().map(Ok).or_else(|| {
                Some(Blank::expand(self.recipe, Shape::draw(plan, &mut self.job)?, None))
            });
        let mut blank = match drawn {
            Some(Ok(blank)) => blank,
            Some(Err(reason)) if is_fixed => return Err(Failure::no(reason)),
            Some(Err(reason)) => return Ok(Err(Setback::Senseless(reason))),
            None => return Ok(Err(Setback::NoShape)),
        };
        self.fixed = is_fixed.then(|| blank.clone());
        // Most fills are quick, so it pays to start afresh; but some boards just take longer.
        let cells = blank.model().cells.len();
        let max_conflicts =
            (FILLING_CONFLICTS * cells as u64) << (self.failed_fills + 1).trailing_zeros();
        let leans = self.relies_on_clues() && plan.regions.is_empty();
        for _ in 0..=REPAIRS_A_CELL * cells * plan.regions.len() {
            let outcome = blank.with_filler(&mut self.job, |filler, job| {
                let near = if leans { filler.landscape(blank.model(), job) } else { Vec::new() };
                filler.fill(&near, max_conflicts, job)
            });
            let trouble = match outcome? {
                Ok(fill) => return Ok(Ok((blank, fill))),
                Err(outcome) if outcome.complete && is_fixed => {
                    return Err(self.impossible(blank.model()));
                }
                Err(_) if is_fixed => {
                    let fill =
                        Filler::fill_by_strategies(&blank.reader, max_conflicts, &mut self.job)?;
                    if let Some(fill) = fill {
                        return Ok(Ok((blank, fill)));
                    }
                    break;
                }
                Err(outcome) => outcome.trouble.filter(|_| !plan.regions.is_empty()),
            };
            let Some(trouble) = trouble else { break };
            self.job.count_trial()?;
            let mut near = blank.model().cells_of([trouble]);
            near.extend(near.first().copied().into_iter().flat_map(|cell| plan.size.around(cell)));
            let mut shapes = (0..2 * near.len()).filter_map(|_| {
                blank.shape.changed(plan, *self.job.random.pick(&near)?, false, &mut self.job)
            });
            // Where the number of regions is fixed, the usual trouble is that one is too small.
            let shape = match plan.regions[0].count {
                Some(_) => shapes.take(EVENING_DRAWS).min_by_key(Shape::unevenness),
                None => shapes.next(),
            };
            match shape.map(|shape| Blank::expand(self.recipe, shape, Some(&blank))) {
                Some(Ok(changed)) => blank = changed,
                _ => break,
            }
        }
        self.failed_fills += 1;
        Ok(Err(Setback::NoSolution))
    }

    /// Adds the rules that the recipe reads off a solution. Where it can read none, a few values at
    /// a time are filled afresh.
    fn complete(
        &mut self,
        blank: Rc<Blank>,
        mut fill: Fill,
    ) -> Result<Option<(Rc<Blank>, Fill)>, Failure> {
        let (model, job) = (blank.model(), &mut self.job);
        let all: Vec<Var> = model.answer().collect();
        let mut reading = self.recipe.rules_of(model, &fill, job.random);
        for _ in 0..10 * REPAIRS_A_CELL * all.len() + 1 {
            let misfit = match reading {
                Ok(None) => return Ok(Some((blank, fill))),
                Ok(Some(model)) => {
                    return Ok(Some((blank.with_model(model), fill)));
                }
                Err(ref misfit) => misfit,
            };
            job.count_trial()?;
            let mut free = Vec::new();
            for (pool, most) in
                [(&misfit.vars, 3), (&all, if job.random.chance(1, 4) { all.len() } else { 3 })]
            {
                free.extend((0..=job.random.below(most)).filter_map(|_| job.random.pick(pool)));
            }
            if let Some(changed) =
                blank.with_filler(job, |filler, job| filler.refill(&fill, &free, job))?
            {
                let second = self.recipe.rules_of(model, &changed, job.random);
                // A rare step back gets it out of a corner.
                if second.as_ref().err().is_none_or(|it| {
                    it.distance <= misfit.distance + usize::from(job.random.chance(1, 20))
                }) {
                    (fill, reading) = (changed, second);
                }
            }
        }
        Ok(None)
    }

    /// Names the rules that no board can keep.
    fn impossible(&self, model: &Model) -> Failure {
        let model = Arc::new(model.with_taste());
        let mut fixed = model.blank();
        for &(cell, value) in &self.job.target.fixed {
            model
                .answer_at(crate::model::Site::Cell(cell))
                .into_iter()
                .for_each(|var| fixed[var] = Some(value));
        }
        match Reasoner::new(model.clone(), &fixed).solve(&fixed, self.job.deadline) {
            Ok(Answer::Unsolvable(clash)) => Failure::no(format!(
                "there is no such {} puzzle: {}",
                model.size,
                clash.describe(&model)
            )),
            Ok(_) => Failure::no(format!(
                "no {} board keeps the rules and what `generate` asks for; try another size or symmetry",
                model.size
            )),
            Err(failure) => failure,
        }
    }
}
