//! Looks one move past an outcome that leaves few safe cells or none.

use super::Skill;
use super::evaluation::{Evaluation, variance};
use super::guesser::Guesser;
use crate::mines::count::{DiagramBuilder, LayoutCounts, Outcome, Stop, Weight};
use crate::mines::knowledge::{Fact, Knowledge};
use crate::mines::padded_grid::Spot;
use crate::work::Deadline;

/// Outcomes less likely than this are left at their first estimate.
const RARE: f64 = 0.03;

pub struct Lookahead {
    chance: f64,
    unknown_mines_around: u8,
    certain: Vec<(Spot, bool)>,
    evaluation: Evaluation,
}

impl Lookahead {
    /// `None` if a second look would change little.
    pub fn of(outcome: &Outcome, evaluation: Evaluation) -> Option<Self> {
        (outcome.chance > RARE && evaluation.may_need_a_guess()).then(|| {
            let certain = outcome.frontier.iter().filter(|&&(_, risk)| variance(risk) == 0.0);
            let certain = certain.map(|&(spot, risk)| (spot, risk == 1.0)).collect();
            Self {
                chance: outcome.chance,
                unknown_mines_around: outcome.watched_mines,
                certain,
                evaluation,
            }
        })
    }

    /// What to add to the first estimate of this outcome of opening `opened`, times its chance.
    pub fn correction<W: Weight>(
        &self,
        before: &Knowledge,
        opened: Spot,
        builder: &mut DiagramBuilder,
        deadline: &Deadline,
    ) -> Result<f64, Stop> {
        let mut after = before.clone();
        after.reveal(opened, after.known_mines_around(opened) + self.unknown_mines_around);
        self.certain.iter().for_each(|&(spot, mine)| after.learn(spot, Fact::certain(mine)));
        let left = (after.unknown_cells(), after.mines_left());
        let Ok(counts) =
            LayoutCounts::<W>::new(after.grid(), |at| after.clue(at), left, builder, deadline)?
        else {
            unreachable!("an outcome has a layout");
        };
        let mut next = Guesser::new(&after, &counts, Skill::DeadCells, builder, deadline);
        let survival = if self.evaluation.is_stuck() {
            self.evaluation.survival_by_guessing(next.best_score()?)
        } else {
            let each = self.evaluation.safe.iter().map(|&spot| next.survival_after_opening(spot));
            self.evaluation.survival_by_opening(&each.collect::<Result<Vec<_>, _>>()?)
        };
        Ok(self.chance * (survival - self.evaluation.survival()))
    }
}
