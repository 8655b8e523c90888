//! New puzzles of a genre: from nothing, with fresh marks, or around a setter's draft.

use std::sync::{Arc, OnceLock};

use super::board::{Declared, Frame};
use super::number_grid::{Keep, NumberGrid, Wishes};
use crate::engine::{Board, Failure, Generated, Generator, Request};
use crate::format::Diagnostic;
use crate::model::{Assignment, Condition, Constraint, Model, Site, Subject};
use crate::reasoning::analyse::Draft;
use crate::rules::{Blocks, Layout, Plan, Precedent, Recipe, Rulebook};
use crate::work::{Context, Deadline, Random};

/// How many sets of marks are drawn before a request is called impossible.
const MARKINGS: usize = 4;
/// How many ways to finish a draft are tried.
const FINISHES: usize = 100;

pub fn generator(like: &Declared, request: &Request) -> Result<Box<dyn Generator>, Failure> {
    request.allow(like.kind(), &Wishes::FLAGS)?;
    let Frame { book, layout, model } = &*like.frame;
    let size = request.size_or(like.size(), book.genre.limits())?;
    let wishes = Wishes::read(request, like)?;
    if wishes.keep == Some(Keep::Givens)
        && (book.genre.has_drawn_layout() || !model.clues.is_empty())
    {
        if let Some(flag) = ["symmetry", "givens"].into_iter().find(|it| request.flag(it).is_some())
        {
            return Err(Failure::invalid(format!(
                "--{flag} cannot go with `--keep givens` in {}",
                like.kind()
            )));
        }
        return Ok(Box::new(Finisher { draft: like.as_draft()?, like: like.clone(), wishes }));
    }
    let places_marks = book.places_marks() && wishes.keep != Some(Keep::Givens);
    let overrides = if places_marks { book.overrides_with(&[])? } else { book.overrides.clone() };
    let mut book = Rulebook::new(book.genre.clone(), size, overrides)?;
    if size != like.size() {
        book.sketch()?;
    } else if wishes.keep.is_some() || matches!(book.plan.blocks, Blocks::Fixed(_)) {
        book.plan.blocks = Blocks::Fixed(layout.blocked.clone());
    }
    let lines = wishes
        .solution
        .iter()
        .flat_map(|it| model.answer().filter_map(|var| Some((model.variable(var).site, it[var]?))));
    let lines = lines.filter(|(site, _)| matches!(site, Site::Edge(_))).collect();
    Ok(Box::new(Setter { recipe: Around::new(book, lines), wishes, places_marks }))
}

struct Setter {
    recipe: Around,
    wishes: Wishes,
    places_marks: bool,
}

/// Rules, with some lines of the solution as a matter of taste.
struct Around {
    book: Arc<Rulebook>,
    /// What the solution must have on these edges.
    lines: Vec<(Site, i64)>,
    /// Where every puzzle has the same layout, one model serves a whole batch.
    shared: OnceLock<Result<Arc<Model>, String>>,
}

impl Around {
    fn new(book: Rulebook, lines: Vec<(Site, i64)>) -> Self {
        Self { book: Arc::new(book), lines, shared: OnceLock::new() }
    }

    fn expand_afresh(
        &self,
        layout: &Layout,
        precedent: Option<Precedent>,
    ) -> Result<Arc<Model>, String> {
        let mut model = self.book.expand(layout, precedent)?;
        for &(site, value) in &self.lines {
            let condition = model
                .answer_at(site)
                .map_or(Condition::Const(value == 0), |var| Condition::is(var, value));
            let taste = Constraint { rule: 0, subject: Subject::Cells, condition };
            Arc::make_mut(&mut model).taste.push(taste);
        }
        Ok(model)
    }
}

impl Recipe for Around {
    fn plan(&self) -> &Plan {
        &self.book.plan
    }

    fn expand(&self, layout: &Layout, precedent: Option<Precedent>) -> Result<Arc<Model>, String> {
        match self.plan().has_fixed_layout() {
            true => self.shared.get_or_init(|| self.expand_afresh(layout, precedent)).clone(),
            false => self.expand_afresh(layout, precedent),
        }
    }
}

impl Setter {
    fn generate_from(
        &self,
        recipe: &Around,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Generated, Failure> {
        let (book, made) = (recipe.book.clone(), self.wishes.generate(recipe, random, deadline)?);
        let mut puzzle =
            Declared::empty(Arc::new(Frame { book, layout: made.layout, model: made.model }));
        puzzle.grid.givens = made.givens;
        puzzle.fill_unmarked();
        Ok(Generated { board: Arc::new(puzzle), difficulty: Some(made.difficulty) })
    }

    /// The rules, with marks that some filled board keeps. Nothing if no board was filled.
    fn marked(
        &self,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<Rulebook>, Failure> {
        let book = &*self.recipe.book;
        let model = match &book.plan.blocks {
            Blocks::Fixed(blocked) if book.plan.regions.is_empty() => book
                .expand(&Layout { blocked: blocked.clone(), regions: Vec::new() }, None)
                .map_err(Diagnostic::new)?,
            _ => book.sketch()?.into(),
        };
        let model = Arc::new(model.with_taste());
        let mut fixed: Assignment = model.blank();
        for &(cell, value) in &self.wishes.target.fixed {
            model.answer_at(Site::Cell(cell)).into_iter().for_each(|var| fixed[var] = Some(value));
        }
        let filled = NumberGrid { givens: fixed, ..NumberGrid::new(model.clone()) }
            .draft()
            .sample(random, deadline)?;
        let Some(filled) = filled else { return Ok(None) };
        let overrides =
            book.overrides_with(&book.place_marks(&model, &filled, random, deadline)?)?;
        let mut marked = book.clone();
        marked.overrides = overrides;
        Ok(Some(marked))
    }
}

impl Generator for Setter {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure> {
        let deadline = &context.deadline;
        if !self.places_marks {
            return self.generate_from(&self.recipe, random, deadline);
        }
        let mut outcome = Err(Failure::no("no way was found to fill the board within the rules"));
        for _ in 0..MARKINGS {
            if matches!(outcome, Err(Failure::No(_)))
                && let Some(book) = self.marked(random, deadline)?
            {
                let recipe = Around::new(book, self.recipe.lines.clone());
                outcome = self.generate_from(&recipe, random, deadline);
            }
        }
        outcome
    }
}

/// Keeps all that a draft shows, its regions and clues too, and only adds to it.
struct Finisher {
    like: Declared,
    draft: Draft,
    wishes: Wishes,
}

impl Generator for Finisher {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure> {
        let (wanted, mut nearest) = (self.wishes.target.difficulty, None);
        for _ in 0..FINISHES {
            let Some((givens, solution, difficulty)) =
                self.draft.finish(wanted, random, &context.deadline)?
            else {
                continue;
            };
            if !self.wishes.is_met_by(&self.draft.model, &givens, &solution, &context.deadline)? {
                continue;
            }
            let Some(puzzle) = self.like.showing(givens) else { continue };
            if wanted.is_none_or(|it| it == difficulty) {
                return Ok(Generated { board: Arc::new(puzzle), difficulty: Some(difficulty) });
            }
            nearest = Some(difficulty);
        }
        Err(Failure::no(match (wanted, nearest) {
            (Some(wanted), Some(nearest)) => format!("no {wanted} puzzle keeps these clues; the last that turned up was {nearest}"),
            _ => "no way was found to finish this puzzle as asked by adding clues; see what `analyse` says".into(),
        }))
    }
}
