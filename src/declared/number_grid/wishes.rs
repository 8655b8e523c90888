//! What a setter asks of a new number puzzle, checked against the one that it is to be like.

use std::sync::Arc;

use super::{NumberBoard, NumberGrid};
use crate::engine::{Difficulty, Failure, Request};
use crate::format::{Diagnostic, Text, counted, nearest};
use crate::model::{Assignment, Model};
use crate::reasoning::{self, Answer, Generated, Reasoner, TECHNIQUES, Target};
use crate::rules::Recipe;
use crate::work::{Context, DEFAULT_TIMEOUT, Deadline, Random};

/// What a new puzzle takes over from a file, besides its rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Givens,
    /// The places of the givens, with other values.
    Pattern,
    Solution,
}

pub struct Wishes {
    pub target: Target,
    pub keep: Option<Keep>,
    /// A technique that solving must use.
    needs: Option<&'static str>,
    /// The solution to keep. The target has only its cells, and not its lines.
    pub solution: Option<Assignment>,
}

impl Wishes {
    pub const FLAGS: [&str; 4] = ["symmetry", "givens", "keep", "needs"];

    pub fn read(request: &Request, board: &dyn NumberBoard) -> Result<Self, Failure> {
        const KEEP: [(&str, Keep); 3] =
            [("givens", Keep::Givens), ("pattern", Keep::Pattern), ("solution", Keep::Solution)];
        let (like, model) = (board.grid(), &board.grid().model);
        let mut target = Target {
            difficulty: request.difficulty,
            symmetry: request.value("symmetry", Text::parse)?.unwrap_or_default(),
            givens: request.value("givens", Text::number)?,
            ..Target::default()
        };
        let needs = request.value("needs", technique)?;
        if let Some((name, tier)) = needs
            && *target.difficulty.get_or_insert(tier) < tier
        {
            return Err(Failure::invalid(format!(
                "a puzzle that needs `{name}` is at least {tier}"
            )));
        }
        let needs = needs.map(|(name, _)| name);
        let keep = request.value("keep", |text| text.choice(&KEEP))?;
        let size = request.size.unwrap_or(model.size);
        if keep.is_some() && board.is_template() {
            return Err(Failure::invalid(
                "--keep needs a file with a board, and this is a template",
            ));
        } else if keep.is_some() && size != model.size {
            return Err(Failure::invalid(format!(
                "--keep needs the file's own size, {}",
                model.size
            )));
        }
        let values_in = |values: &Assignment| {
            Vec::from_iter(model.cell_vars().filter_map(|(cell, var)| Some((cell, values[var]?))))
        };
        let (givens, mut solution) = (values_in(&like.draft().givens), None);
        match keep {
            Some(Keep::Solution) => {
                target.fixed = values_in(solution.insert(like.chosen_solution()?))
            }
            Some(Keep::Pattern) if givens.is_empty() => {
                let refusal = Diagnostic::new("--keep pattern needs a board with givens");
                return Err(refusal
                    .help("write any value in each cell that is to be a given")
                    .into());
            }
            Some(keep) => {
                target.shown = givens.iter().map(|&(cell, _)| cell).collect();
                target.shows_no_more = keep == Keep::Pattern;
                target.fixed = if keep == Keep::Givens { givens } else { Vec::new() };
            }
            None => {}
        }
        let (kept, has_values) = (target.shown.len(), model.cell_vars().next().is_some());
        let refusal = match target.givens {
            Some(_) if !has_values => {
                "--givens does not apply where cells hold no values".to_string()
            }
            Some(count) if count >= size.area() => {
                format!("{count} givens leave nothing to solve on a {size} board")
            }
            Some(count) if count < kept || target.shows_no_more && count > kept => {
                format!(
                    "--givens asks for {count}, but the file has {} to keep",
                    counted(kept, "given")
                )
            }
            _ => return Ok(Self { target, keep, needs, solution }),
        };
        Err(Failure::invalid(refusal))
    }

    pub fn generate(
        &self,
        recipe: &dyn Recipe,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Generated, Failure> {
        let is_wanted = |made: &Generated| {
            self.is_met_by(
                &made.model,
                &made.givens,
                &made.givens.with_first(&made.answer),
                deadline,
            )
        };
        reasoning::generate(recipe, &self.target, is_wanted, random, deadline)
    }

    /// Whether the way to the solution uses the technique that was asked for.
    pub fn is_met_by(
        &self,
        model: &Arc<Model>,
        givens: &Assignment,
        solution: &Assignment,
        deadline: &Deadline,
    ) -> Result<bool, Failure> {
        let Some(needed) = self.needs else { return Ok(true) };
        let (grade, _) =
            Reasoner::new(model.clone(), givens).assess(givens, solution, false, deadline)?;
        // A genre's own patterns go by their own names.
        let is_pattern = |name: &str| TECHNIQUES.iter().all(|it| it.name != name);
        Ok(grade
            .techniques
            .iter()
            .any(|(name, _)| name == needed || needed == "pattern" && is_pattern(name)))
    }
}

/// Its name and its lowest tier. Case, spaces and hyphens do not matter.
fn technique(text: Text<'_>) -> Result<(&'static str, Difficulty), Diagnostic> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let found = TECHNIQUES.iter().find(|it| letters(it.name) == letters(text.as_str()));
    found.map(|it| (it.name, it.tier)).ok_or_else(|| {
        let help = nearest(text.as_str(), TECHNIQUES.iter().map(|it| it.name))
            .map(|name| format!("did you mean `{name}`?"));
        let diagnostic = text.diagnostic(format!("there is no technique `{text}`"));
        diagnostic.help(help.unwrap_or("`engine list techniques` has them all".into()))
    })
}

impl NumberGrid {
    /// The stored solution, or else the only one.
    fn chosen_solution(&self) -> Result<Assignment, Failure> {
        if let Some(stored) = &self.solution {
            let wrong =
                |mistake| Err(Failure::no(format!("the stored solution is wrong: {mistake}")));
            return self.mistake_in(stored).map_or_else(|| Ok(stored.clone()), wrong);
        }
        match self.answer(&Context::default().within(DEFAULT_TIMEOUT))? {
            Answer::Unique(solution) => Ok(solution),
            Answer::Unsolvable(clash) => Err(Failure::no(format!(
                "there is no solution to keep: {}",
                clash.describe(&self.model)
            ))),
            Answer::Multiple(..) => {
                let refusal = Diagnostic::new(
                    "--keep solution needs one solution, and this puzzle has several",
                );
                Err(refusal.help("fill its `board`, or add a `solution` block").into())
            }
        }
    }
}
