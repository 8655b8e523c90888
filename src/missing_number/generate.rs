//! Makes puzzles: fill the grid, put operators between the numbers, then take numbers away.

use std::sync::Arc;

use super::board::{Puzzle, Rules};
use super::equations::{Equations, Line, lines, vars};
use super::operators::Chooser;
use super::settings::{Distinct, dotted, symbol};
use crate::engine::{Difficulty, Failure, Generated, Generator};
use crate::grid::Size;
use crate::model::{Assignment, Model, Var};
use crate::reasoning::{Reasoner, Target, choose_givens};
use crate::work::{Context, Deadline, Random, TimedOut};

/// How many puzzles may miss the tier before the request is called impossible.
const ATTEMPTS: usize = 3_000;
/// How many filled grids may prove beyond mending, and the changes for each cell that one gets.
const DEAD_ENDS: usize = 8;
const CHANGES_A_CELL: usize = 400;
/// An easy puzzle shows one number in so many, even if it could do with fewer.
const CELLS_AN_EASY_GIVEN: usize = 4;
const GUESSES_A_FILL: u64 = 20_000;

pub struct Setter {
    rules: Rules,
    /// The rules without any equation.
    model: Arc<Model>,
    lines: Vec<Vec<Var>>,
    chooser: Chooser,
    target: Target,
}

/// A filled grid, with each line's operators or else how far it is from having any.
struct Draft {
    solution: Assignment,
    lines: Vec<Result<Line, usize>>,
}

impl Draft {
    fn flaws(&self) -> usize {
        self.lines.iter().filter_map(|line| line.as_ref().err()).sum()
    }
}

impl Setter {
    pub fn new(rules: Rules, size: Size, target: Target) -> Result<Self, Failure> {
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
        if !target.symmetry.fits(size) {
            let reason = format!("{} symmetry needs a square board, not {size}", target.symmetry);
            return Err(Failure::no(reason));
        }
        Ok(Self {
            model: Arc::new(rules.model(size, true)?.with_taste()),
            lines: lines(size).map(|(_, cells)| vars(size, &cells)).collect(),
            chooser: Chooser::new(&rules.settings),
            rules,
            target,
        })
    }

    /// Gives operators to the lines of `solution`. Those that are as in `earlier` keep theirs.
    fn draft(&self, solution: Assignment, earlier: Option<&Draft>, random: &mut Random) -> Draft {
        let line = |(index, cells): (usize, &Vec<Var>)| match earlier {
            Some(earlier) if cells.iter().all(|&cell| earlier.solution[cell] == solution[cell]) => {
                earlier.lines[index].clone()
            }
            _ => {
                let numbers: Vec<i64> = cells.iter().filter_map(|&cell| solution[cell]).collect();
                self.chooser.choose(&numbers, random)
            }
        };
        Draft { lines: self.lines.iter().enumerate().map(line).collect(), solution }
    }

    /// Refills a few cells at a time, near a line that has no operators, until every line has.
    fn mend(
        &self,
        mut draft: Draft,
        filler: &mut Reasoner,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<(Assignment, Equations)>, TimedOut> {
        let cells = &Vec::from_iter(self.model.answer());
        for _ in 0..CHANGES_A_CELL * cells.len() {
            deadline.check()?;
            let flawed = (0..self.lines.len()).filter(|&index| draft.lines[index].is_err());
            let Some(&index) = random.pick(&flawed.collect::<Vec<_>>()) else {
                let mut rows: Vec<Line> = draft.lines.into_iter().flatten().collect();
                let columns = rows.split_off(self.model.size.rows);
                return Ok(Some((draft.solution, Equations { rows, columns })));
            };
            let mut kept = draft.solution.clone();
            let reach = if random.chance(1, 4) { cells.len() } else { 3 };
            for (pool, most) in [(&self.lines[index], 3), (cells, reach)] {
                (0..=random.below(most)).for_each(|_| kept[pool[random.below(pool.len())]] = None);
            }
            if let Some(solution) = filler.sample(&kept, cells.len() as u64, random, deadline)? {
                let changed = self.draft(solution, Some(&draft), random);
                // A rare step back gets it out of a corner.
                if changed.flaws() <= draft.flaws() + usize::from(random.chance(1, 20)) {
                    draft = changed;
                }
            }
        }
        Ok(None)
    }

    /// The puzzle with the givens that its tier needs, and never none. None if it misses the tier.
    fn hide_numbers(
        &self,
        solution: Assignment,
        equations: Equations,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<(Puzzle, Difficulty)>, Failure> {
        let mut puzzle =
            Puzzle::new(self.rules.clone(), equations, &self.model.grid_of(&solution))?;
        let model = &puzzle.grid.model;
        let chosen = choose_givens(model, &solution, self.target, random, deadline)?;
        let Some((mut givens, mut tier)) = chosen else { return Ok(None) };
        let fewest =
            if tier == Difficulty::Easy { model.size.area() / CELLS_AN_EASY_GIVEN } else { 1 };
        let mut orbits = self.target.symmetry.orbits(model.size);
        random.shuffle(&mut orbits);
        let was_bare = count(&givens) == 0;
        while count(&givens) < fewest
            && let Some(orbit) = orbits.pop()
        {
            vars(model.size, &orbit).into_iter().for_each(|var| givens[var] = solution[var]);
        }
        if was_bare && tier != Difficulty::Easy {
            tier = Reasoner::new(model.clone(), &givens).grade(&givens, &solution, deadline)?;
        }
        let is_fit =
            givens != solution && self.target.difficulty.is_none_or(|wished| wished == tier);
        (puzzle.grid.givens, puzzle.grid.solution) = (givens, Some(solution));
        Ok(is_fit.then_some((puzzle, tier)))
    }

    fn no_equations(&self) -> Failure {
        let (settings, size) = (&self.rules.settings, self.model.size);
        Failure::no(format!(
            "no {size} grid of {} turned up that keeps every step within {} using \"{}\"; \
             widen --results, allow more --operators, or try a smaller size",
            dotted(&self.model.values),
            dotted(&settings.results()),
            settings.operators().into_iter().map(symbol).collect::<String>(),
        ))
    }
}

fn count(givens: &Assignment) -> usize {
    givens.iter().count()
}

impl Generator for Setter {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure> {
        let (size, deadline) = (self.model.size, &context.deadline);
        let mut filler = Reasoner::new(self.model.clone(), &self.model.blank());
        let (empty, mut dead_ends) = (self.model.blank(), 0);
        for _ in 0..ATTEMPTS {
            let filled = filler.sample(&empty, GUESSES_A_FILL, random, deadline)?;
            let filled = filled.ok_or_else(|| {
                Failure::no("no way was found to fill the board within its `rules`")
            })?;
            let draft = self.draft(filled, None, random);
            let Some((solution, equations)) = self.mend(draft, &mut filler, random, deadline)?
            else {
                dead_ends += 1;
                if dead_ends == DEAD_ENDS {
                    return Err(self.no_equations());
                }
                continue;
            };
            if let Some((puzzle, tier)) =
                self.hide_numbers(solution, equations, random, deadline)?
            {
                return Ok(Generated { board: Arc::new(puzzle), difficulty: Some(tier) });
            }
        }
        let tier = self.target.difficulty.map_or(String::new(), |tier| format!("{tier} "));
        Err(Failure::no(format!(
            "no {tier}{size} puzzle turned up in {ATTEMPTS} attempts; \
             a larger board or more --values makes harder ones"
        )))
    }
}
