//! The one generator: draw a shape, fill it, read the clues off, and hide what can be spared.

mod blocks;
mod draft;
mod fill;
mod job;
mod local_search;
mod minimize_clues;
mod read_off;
mod regions;
mod shape;
mod symmetry;

pub use job::Target;
pub use symmetry::Symmetry;

use std::sync::Arc;

use super::deducer::Deducer;
use super::deducer::values;
use super::{Answer, Reasoner};
use crate::engine::{Difficulty, Failure};
use crate::model::{Assignment, Model};
use crate::rules::{Blocks, Givens, Layout, Recipe};
use crate::work::{Deadline, Random, TimedOut};
use draft::Draft;
use job::Job;
use local_search::Standing;
use minimize_clues::Shown;
use shape::Shape;

/// How many puzzles may be weighed up before a request is called impossible.
const TRIALS: u64 = 20_000;
const TRIALS_A_CELL: u64 = 400;
/// How many guesses for each cell go into filling a board before it is started afresh.
const FILLING_GUESSES: u64 = 8;

/// A puzzle with exactly one solution.
pub struct Generated {
    pub layout: Layout,
    pub model: Arc<Model>,
    /// With the clues.
    pub givens: Assignment,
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
    Graded(Difficulty),
}

pub fn generate(
    recipe: &dyn Recipe,
    target: Target,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Generated, Failure> {
    let size = recipe.plan().size;
    if !target.symmetry.fits(size) {
        let reason = format!("{} symmetry needs a square board, not {size}", target.symmetry);
        return Err(Failure::no(reason));
    }
    let mut generator =
        Generator { recipe, job: Job::new(target, random, deadline), fixed: None, failed_fills: 0 };
    let (mut furthest, mut attempts) = (Setback::NoShape, 0);
    while generator.job.trials() < TRIALS + TRIALS_A_CELL * size.area() as u64 {
        attempts += 1;
        (0..8).try_for_each(|_| generator.job.count_trial())?;
        match generator.attempt()? {
            Ok(generated) => return Ok(generated),
            Err(setback) => furthest = furthest.max(setback),
        }
    }
    let reason = match furthest {
        Setback::NoShape => "no regions or blocked squares were found that fit it".to_string(),
        Setback::Senseless(reason) => reason,
        Setback::NoSolution => "no way was found to fill the board within the rules".to_string(),
        Setback::NoClues => "no clues were found that fit a filled board".to_string(),
        Setback::TooHard => "even with every clue shown, each had several solutions or was harder; allow givens, or try another size or difficulty".to_string(),
        Setback::Graded(tier) => format!("the nearest was {tier}; ask for that, or try another size"),
    };
    let tier = target.difficulty.map_or(String::new(), |tier| format!("{tier} "));
    Err(Failure::no(format!("no {tier}{size} puzzle turned up in {attempts} attempts: {reason}")))
}

/// Givens that lead to `solution` alone, for a model with no clues. None if they came out easier
/// than was wished, which another try may not.
pub fn choose_givens(
    model: &Model,
    solution: &Assignment,
    target: Target,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Option<(Assignment, Difficulty)>, TimedOut> {
    let job = &mut Job::new(target, random, deadline);
    let shown = minimize_clues::minimize_clues(
        model,
        &values(model, solution),
        model.blank(),
        Givens::Freely,
        job,
    )?;
    Ok(target.accepts(shown.difficulty).then_some((shown.givens, shown.difficulty)))
}

struct Generator<'a> {
    recipe: &'a dyn Recipe,
    job: Job<'a>,
    /// The model and its filler, kept when the shape is always the same.
    fixed: Option<(Arc<Model>, Deducer)>,
    failed_fills: u64,
}

impl Generator<'_> {
    fn attempt(&mut self) -> Result<Result<Generated, Setback>, Failure> {
        let mut draft = match self.draft()? {
            Ok(draft) => draft,
            Err(setback) => return Ok(Err(setback)),
        };
        let plan = self.recipe.plan();
        let (mut givens, mut graded) = (plan.givens, None);
        if self.relies_on_clues() {
            let standing;
            (draft, standing) = local_search::climb(self.recipe, draft, &mut self.job)?;
            match standing {
                Standing::TooHard { .. } if givens == Givens::Never => {
                    return Ok(Err(Setback::TooHard));
                }
                Standing::TooHard { .. } => {}
                Standing::TooEasy { .. } => givens = Givens::Never,
                Standing::Right(grade) => (givens, graded) = (Givens::Never, Some(grade)),
            }
        }
        let Draft { shape, model, solution, clues } = draft;
        let Shown { givens, difficulty } = match graded {
            Some(difficulty) if model.clues.iter().all(|clue| clue.always) => {
                Shown { givens: clues, difficulty }
            }
            _ => minimize_clues::minimize_clues(&model, &solution, clues, givens, &mut self.job)?,
        };
        if !model.is_solved_by(&givens.with_first(&solution)) {
            return Ok(Err(Setback::NoClues));
        } else if !self.job.target.accepts(difficulty) {
            return Ok(Err(Setback::Graded(difficulty)));
        }
        Ok(Ok(Generated { layout: shape.layout(), model, givens, difficulty }))
    }

    fn has_fixed_shape(&self) -> bool {
        let plan = self.recipe.plan();
        plan.regions.is_empty() && matches!(plan.blocks, Blocks::Fixed(_))
    }

    /// Whether a draft should be changed until it needs no givens.
    fn relies_on_clues(&self) -> bool {
        match self.recipe.plan().givens {
            Givens::Never => true,
            Givens::Sparingly => !self.has_fixed_shape(),
            Givens::Freely => false,
        }
    }

    fn draft(&mut self) -> Result<Result<Draft, Setback>, Failure> {
        let plan = self.recipe.plan();
        let is_fixed = self.has_fixed_shape();
        let Some(shape) = Shape::draw(plan, &mut self.job) else {
            return Ok(Err(Setback::NoShape));
        };
        let (model, mut filler) = match self.fixed.take() {
            Some(kept) => kept,
            None => match self.recipe.expand(&shape.layout()) {
                Ok(model) => {
                    let filler =
                        Deducer::of(&model.with_taste(), &model.blank(), &mut Default::default());
                    (Arc::new(model), filler)
                }
                Err(reason) if is_fixed => return Err(Failure::no(reason)),
                Err(reason) => return Ok(Err(Setback::Senseless(reason))),
            },
        };
        // Most fills are quick, so it pays to start afresh; but some boards just take longer.
        let patience = 1 << (self.failed_fills + 1).trailing_zeros();
        let max_decisions = FILLING_GUESSES * patience * model.cells.len() as u64;
        let leans = self.relies_on_clues() && plan.regions.is_empty();
        let near = if leans { fill::landscape(&model, &mut self.job) } else { Vec::new() };
        let mut filled = self.job.fill(&mut filler, &near, max_decisions)?;
        if is_fixed
            && filled == Err(false)
            && let Some(plain) = self.job.fill_in_order(&mut filler, max_decisions)?
        {
            filled = Ok(fill::stir(&model, &mut filler, plain, &mut self.job)?);
        }
        self.fixed = is_fixed.then(|| (model.clone(), filler));
        let solution = match filled {
            Ok(solution) => solution,
            Err(true) if is_fixed => return Err(self.impossible(Arc::new(model.with_taste()))),
            Err(_) => {
                self.failed_fills += 1;
                return Ok(Err(Setback::NoSolution));
            }
        };
        let clues = model.read_clues(&solution, self.job.random);
        Ok(clues.map(|clues| Draft { shape, model, solution, clues }).ok_or(Setback::NoClues))
    }

    /// Names the rules that no board can keep.
    fn impossible(&self, model: Arc<Model>) -> Failure {
        let empty = model.blank();
        match Reasoner::new(model.clone(), &empty).solve(&empty, self.job.deadline) {
            Ok(Answer::Unsolvable(clash)) => Failure::no(format!(
                "there is no such {} puzzle: {}",
                model.size,
                clash.describe(&model)
            )),
            Ok(_) => Failure::no("no way was found to fill the board within the rules"),
            Err(failure) => failure,
        }
    }
}
