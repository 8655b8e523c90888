//! The generator's recipe for Missing-Number: its equations are read off a filled grid.

use std::cell::RefCell;
use std::sync::Arc;

use super::board::{Puzzle, Rules};
use super::equations::{Equations, Line, lines, vars};
use super::operators::Chooser;
use super::settings::{Distinct, dotted, symbol};
use crate::declared::number_grid::Wishes;
use crate::engine::{Failure, Generated, Generator};
use crate::grid::{Grid, Size};
use crate::model::{Model, Var};
use crate::rules::{Blocks, Givens, Layout, Misfit, Plan, Precedent, Recipe};
use crate::work::{Context, Random};

pub struct Setter {
    rules: Rules,
    plan: Plan,
    /// The rules without any equation.
    model: Arc<Model>,
    lines: Vec<Vec<Var>>,
    chooser: Chooser,
    wishes: Wishes,
}

/// The numbers that a line last had, and their operators or else how far they were from having any.
type Tried = (Vec<i64>, Result<Line, usize>);

/// The making of one puzzle.
struct Attempt<'a> {
    setter: &'a Setter,
    lines: RefCell<Vec<Tried>>,
}

impl Setter {
    pub fn new(rules: Rules, size: Size, wishes: Wishes) -> Result<Self, Failure> {
        let values = rules.settings.values(size);
        let (needed, place) = match rules.settings.distinct(size) {
            Distinct::All => (size.area(), "board"),
            Distinct::Lines => (size.rows.max(size.columns), "line"),
            Distinct::None => (1, "cell"),
        };
        if values.clone().count() < needed {
            return Err(Failure::no(format!(
                "a {place} of {needed} cells cannot be filled from {} with no repeat; \
                 widen --values or loosen --distinct",
                dotted(&values)
            )));
        }
        let blocks = Blocks::Fixed(Grid::filled(size, false));
        Ok(Self {
            plan: Plan { size, values, givens: Givens::Freely, regions: Vec::new(), blocks },
            model: rules.model(size, true)?.into(),
            lines: lines(size).map(|(_, cells)| vars(size, &cells)).collect(),
            chooser: Chooser::new(&rules.settings),
            rules,
            wishes,
        })
    }
}

impl Attempt<'_> {
    /// Those of the last grid that every line had operators for.
    fn equations(&self) -> Equations {
        let mut rows: Vec<Line> =
            self.lines.borrow().iter().flat_map(|(_, line)| line.clone()).collect();
        let columns = rows.split_off(self.setter.plan.size.rows);
        Equations { rows, columns }
    }
}

impl Recipe for Attempt<'_> {
    fn plan(&self) -> &Plan {
        &self.setter.plan
    }

    fn expand(&self, _: &Layout, _: Option<Precedent>) -> Result<Arc<Model>, String> {
        Ok(self.setter.model.clone())
    }

    fn rules_of(
        &self,
        model: &Model,
        answer: &[i64],
        random: &mut Random,
    ) -> Result<Option<Model>, Misfit> {
        let (mut distance, mut flawed) = (0, Vec::new());
        for (vars, (known, line)) in
            self.setter.lines.iter().zip(self.lines.borrow_mut().iter_mut())
        {
            let numbers = vars.iter().map(|var| answer[var.index()]);
            if !numbers.clone().eq(known.iter().copied()) {
                *known = numbers.collect();
                *line = self.setter.chooser.choose(known, random);
            }
            if let Err(left_over) = line {
                distance += *left_over;
                flawed.push(vars);
            }
        }
        if let Some(&vars) = random.pick(&flawed) {
            return Err(Misfit { distance, vars: vars.clone() });
        }
        let mut model = model.clone();
        self.equations().add_to(&mut model, &self.setter.rules.settings);
        Ok(Some(model))
    }

    fn why_no_clues(&self) -> String {
        let Setter { rules: Rules { settings, .. }, plan, .. } = self.setter;
        format!(
            "no grid of {} keeps every step within {} using \"{}\"; \
             widen --results, allow more --operators, or try a smaller size",
            dotted(&plan.values),
            dotted(&settings.results()),
            settings.operators().into_iter().map(symbol).collect::<String>(),
        )
    }
}

impl Generator for Setter {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure> {
        let attempt = Attempt {
            setter: self,
            lines: RefCell::new(vec![(Vec::new(), Err(0)); self.lines.len()]),
        };
        let made = self.wishes.generate(&attempt, random, &context.deadline)?;
        let solution = made.givens.with_first(&made.answer);
        let mut puzzle = Puzzle::new(
            self.rules.clone(),
            attempt.equations(),
            &made.model.grid_of(&made.givens),
        )?;
        puzzle.grid.solution = Some(solution);
        Ok(Generated { board: Arc::new(puzzle), difficulty: Some(made.difficulty) })
    }
}
