//! A solved board with all its clues, and small changes to it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::fill::{Fill, Filler};
use super::job::Job;
use super::read_off::{ClueReader, Earlier};
use super::shape::Shape;
use crate::grid::Cell;
use crate::model::{Assignment, Model, Site, Var};
use crate::rules::{Layout, Precedent, Recipe};
use crate::work::TimedOut;

/// After a change of regions, another solution is looked for up to this many conflicts.
const CONFLICTS_A_RESHAPING: u64 = 20;

/// The rules on one shape, before anything is filled in.
pub struct Blank {
    pub shape: Shape,
    pub layout: Layout,
    pub reader: ClueReader,
    filler: RefCell<Option<Filler>>,
}

impl Blank {
    /// Fails with the reason, in words, if the rules make no sense on the shape. A blank with a
    /// like shape saves time.
    pub fn expand(
        recipe: &dyn Recipe,
        shape: Shape,
        like: Option<&Self>,
    ) -> Result<Rc<Self>, String> {
        let (layout, precedent) =
            (shape.layout(), like.map(|it| Precedent { layout: &it.layout, model: it.model() }));
        let reader = ClueReader::new(recipe.expand(&layout, precedent)?);
        Ok(Rc::new(Self { shape, layout, reader, filler: RefCell::new(None) }))
    }

    pub fn with_model(&self, model: Model) -> Rc<Self> {
        let (shape, layout, reader) =
            (self.shape.clone(), self.layout.clone(), ClueReader::new(model.into()));
        Rc::new(Self { shape, layout, reader, filler: RefCell::new(None) })
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.reader.model
    }

    pub fn with_filler<T>(
        &self,
        job: &mut Job,
        work: impl FnOnce(&mut Filler, &mut Job) -> T,
    ) -> T {
        let mut filler = self.filler.borrow_mut();
        work(
            filler.get_or_insert_with(|| Filler::new(self.model(), &self.reader.placements, job)),
            job,
        )
    }
}

pub struct Draft {
    pub blank: Rc<Blank>,
    pub fill: Fill,
    /// With the givens that the setter asked for.
    pub clues: Assignment,
}

impl Draft {
    /// None if no clues were found to fit.
    pub fn new(
        blank: Rc<Blank>,
        fill: Fill,
        earlier: Option<Earlier>,
        job: &mut Job,
    ) -> Option<Self> {
        let (model, mut clues) = (blank.model(), blank.reader.read(&fill, earlier, job.random)?);
        for var in job.target.shown.iter().filter_map(|&cell| model.answer_at(Site::Cell(cell))) {
            clues[var] = Some(fill[var.index()]);
        }
        hide_unpaired(&blank.reader, &mut clues, job);
        Some(Self { blank, fill, clues })
    }

    pub fn model(&self) -> &Arc<Model> {
        self.blank.model()
    }

    pub fn answer(&self) -> &[i64] {
        &self.fill[..self.model().answer().len()]
    }

    /// Other regions, with the same solution. If that no longer keeps the rules and
    /// `may_refill`, with one near it.
    pub fn reshaped(
        &self,
        recipe: &dyn Recipe,
        shape: Shape,
        var: Var,
        may_refill: bool,
        job: &mut Job,
    ) -> Result<Option<Self>, TimedOut> {
        let Ok(blank) = Blank::expand(recipe, shape, Some(&self.blank)) else { return Ok(None) };
        let model = blank.model().clone();
        let bare = model.blank().with_first(self.answer());
        let fits =
            model.answer().all(|var| model.variable(var).values.contains(&self.fill[var.index()]))
                && model
                    .constraints
                    .iter()
                    .chain(&model.taste)
                    .all(|it| it.condition.truth(&bare) != Some(false));
        // Whether hidden variables can be made to fit is for the review to find.
        let fill = match fits && blank.reader.placements.is_empty() {
            true => Some(self.answer().to_vec()),
            false if !fits && !may_refill => None,
            false => blank
                .with_filler(job, |filler, job| {
                    filler.fill(self.answer(), CONFLICTS_A_RESHAPING, job)
                })?
                .ok(),
        };
        let clues = &self.clues_on(&model);
        Ok(fill.and_then(|fill| Self::new(blank, fill, Some(Earlier { clues, changed: var }), job)))
    }

    /// The same shape with another solution at `vars`, or where clues bear on each other, perhaps
    /// only other clues.
    pub fn refilled(&self, vars: &[Var], job: &mut Job) -> Result<Option<Self>, TimedOut> {
        let earlier = Earlier { clues: &self.clues, changed: vars[0] };
        if self.blank.reader.links_clues && job.random.chance(1, 2) {
            let reread = Self::new(self.blank.clone(), self.fill.clone(), Some(earlier), job);
            return Ok(reread.filter(|it| it.clues != self.clues));
        }
        let fill =
            self.blank.with_filler(job, |filler, job| filler.change(&self.fill, vars, job))?;
        Ok(fill.and_then(|fill| Self::new(self.blank.clone(), fill, Some(earlier), job)))
    }

    /// Whether another answer plainly keeps the rules too.
    pub fn is_solved_by(&self, answer: &[i64]) -> bool {
        self.model().is_solved_by(&self.clues.with_first(answer))
    }

    /// Its clues, at the same sites of another model.
    fn clues_on(&self, model: &Model) -> Assignment {
        let own: FxHashMap<_, _> =
            self.model().clues.iter().map(|it| ((it.set, it.site), it)).collect();
        let mut clues = model.blank();
        for clue in &model.clues {
            let theirs = own.get(&(clue.set, clue.site)).into_iter().flat_map(|it| it.vars());
            clue.vars().zip(theirs).for_each(|(var, theirs)| clues.copy(var, &self.clues, theirs));
        }
        clues
    }
}

/// Hides each optional clue in a cell that has an image, under the symmetry, with none.
fn hide_unpaired(reader: &ClueReader, clues: &mut Assignment, job: &Job) {
    let (model, symmetry) = (&reader.model, job.target.symmetry);
    let in_cells = model
        .clues
        .iter()
        .filter(|clue| symmetry != Default::default() && reader.is_optional(clue));
    let in_cells = in_cells.filter_map(|clue| {
        if let Site::Cell(cell) = clue.site { Some((clue, cell)) } else { None }
    });
    let shown = in_cells.clone().filter(|(clue, _)| clue.vars().any(|var| clues[var].is_some()));
    let shown: Vec<(usize, Cell)> = shown.map(|(clue, cell)| (clue.set, cell)).collect();
    for (clue, cell) in in_cells {
        if symmetry
            .orbit(model.size, cell)
            .iter()
            .any(|&image| shown.binary_search(&(clue.set, image)).is_err())
        {
            clue.vars().for_each(|var| clues[var] = None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::reasoning::Target;
    use crate::rules::{BUILT_IN_GENRES, Overrides, Rulebook, built_in_genre};
    use crate::work::{Deadline, Random};

    #[test]
    fn rules_copied_from_a_like_shape_are_those_expanded_afresh() {
        let (size, target, never) = (Size::new(6, 6), Target::default(), Deadline::never());
        let mut compared = 0;
        for (name, _) in BUILT_IN_GENRES {
            let genre = built_in_genre(name).unwrap();
            if genre.regions.is_empty() {
                continue;
            }
            let book = Rulebook::new(genre, size, Overrides::default()).unwrap();
            let mut random = Random::new(1, 0);
            let job = &mut Job::new(&target, &mut random, &never);
            let shape = (0..20).find_map(|_| Shape::draw(&book.plan, job)).unwrap();
            let mut last = Blank::expand(&book, shape, None).unwrap();
            for cell in size.cells().step_by(3) {
                let Some(shape) = last.shape.changed(&book.plan, cell, false, job) else {
                    continue;
                };
                let fresh = Blank::expand(&book, shape.clone(), None).unwrap();
                last = Blank::expand(&book, shape, Some(&last)).unwrap();
                let [fresh, copied] = [&fresh, &last].map(|it| format!("{:?}", it.model()));
                assert!(fresh == copied, "{name}");
                compared += 1;
            }
        }
        assert!(compared > 50);
    }
}
