//! The evaluation function: estimates the chance of winning from the position after a guess.
//!
//! The weights were fitted by least squares. In 80,000 expert positions each of the leading
//! guesses was played out on the same layout, and the results set against what each would show.

use smallvec::SmallVec;

use crate::mines::count::Outcome;
use crate::mines::knowledge::Knowledge;
use crate::mines::padded_grid::{Spot, popcount};

/// The odds of an [`Outcome`], cell by cell.
pub struct OutcomeRisks {
    /// For each spot, the last outcome that had it on the frontier, and its risk then.
    frontier: Vec<(u32, f64)>,
    outcome: u32,
    interior_risk: f64,
}

impl OutcomeRisks {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self { frontier: vec![(0, 0.0); knowledge.grid().length()], outcome: 0, interior_risk: 0.0 }
    }

    pub fn load(&mut self, outcome: &Outcome) {
        self.outcome += 1;
        self.interior_risk = outcome.interior_risk;
        outcome
            .frontier
            .iter()
            .for_each(|&(spot, risk)| self.frontier[spot] = (self.outcome, risk));
    }

    pub fn risk(&self, spot: Spot) -> f64 {
        let (outcome, risk) = self.frontier[spot];
        if outcome == self.outcome { risk } else { self.interior_risk }
    }
}

/// How far a cell is from being decided: its variance.
pub fn variance(risk: f64) -> f64 {
    risk * (1.0 - risk)
}

#[derive(Debug)]
pub struct Evaluation {
    /// The frontier cells that are then safe and may tell something.
    pub safe: SmallVec<[Spot; 8]>,
    interior_is_safe: bool,
    /// The two lowest risks among the other cells that may tell something.
    risks: [f64; 2],
    /// Roughly the chance that one of the safe cells will settle all its neighbours.
    chance_to_go_on: f64,
    /// The [`variance`] of all the cells together.
    variance: f64,
}

impl Evaluation {
    /// The position after opening `opened`. `is_dead` names cells that can tell nothing.
    pub fn of(
        outcome: &Outcome,
        opened: Spot,
        knowledge: &Knowledge,
        is_dead: &[bool],
        outcome_risks: &mut OutcomeRisks,
    ) -> Self {
        outcome_risks.load(outcome);
        let doubtful_around = |spot| {
            let unknown = knowledge.grid().among(spot, knowledge.unknown_around(spot));
            let risks = unknown.filter(|&near| near != opened).map(|near| outcome_risks.risk(near));
            risks.filter(|&risk| risk > 0.0 && risk < 1.0)
        };
        let mut evaluation = Self {
            safe: SmallVec::new(),
            interior_is_safe: outcome.interior_cells > 0 && outcome.interior_risk == 0.0,
            risks: [0.5; 2],
            chance_to_go_on: 0.0,
            variance: outcome.interior_cells as f64 * variance(outcome.interior_risk),
        };
        for _ in 0..outcome.interior_cells.min(2) {
            evaluation.note(outcome.interior_risk);
        }
        for &(spot, risk) in outcome.frontier {
            evaluation.variance += variance(risk);
            let matters = risk == 0.0 || risk < evaluation.risks[1];
            if !matters || is_dead[spot] || doubtful_around(spot).next().is_none() {
                continue;
            }
            if risk > 0.0 {
                evaluation.note(risk);
                continue;
            }
            let (all_safe, all_mines) = doubtful_around(spot)
                .fold((1.0, 1.0), |(safe, mines), risk| (safe * (1.0 - risk), mines * risk));
            evaluation.chance_to_go_on +=
                (1.0 - evaluation.chance_to_go_on) * (all_safe + all_mines);
            evaluation.safe.push(spot);
        }
        evaluation
    }

    fn note(&mut self, risk: f64) {
        let [lowest, second] = self.risks;
        self.risks = [lowest.min(risk), second.min(lowest.max(risk))];
    }

    /// Whether another guess must follow.
    pub fn is_stuck(&self) -> bool {
        self.safe.is_empty() && !self.interior_is_safe
    }

    /// Whether a guess may follow soon.
    pub fn may_need_a_guess(&self) -> bool {
        self.safe.len() <= 2 && !self.interior_is_safe
    }

    /// The chance of winning from here, as a share of that with safe cells to spare. One or two
    /// safe cells may only put off the next guess.
    pub fn survival(&self) -> f64 {
        let [lowest, second] = self.risks;
        match self.safe.len() {
            _ if self.interior_is_safe => 1.0,
            0 => 1.0 - 0.6 * lowest - 0.33 * second,
            1 => 1.0 - 0.26 * lowest,
            2 => 1.0 - 0.08 * lowest,
            _ => 1.0,
        }
    }

    /// A truer [`Self::survival`] for a stuck position, from the score of its own best guess.
    pub fn survival_by_guessing(&self, best_score: f64) -> f64 {
        0.137 + 0.876 * best_score + 0.1 * (self.risks[0] + self.risks[1])
    }

    /// A truer [`Self::survival`], from what it would be after opening each safe cell alone.
    pub fn survival_by_opening(&self, each: &[f64]) -> f64 {
        let guess = self.risks[0].max(0.02);
        let still_needed: f64 = each.iter().map(|after| ((1.0 - after) / guess).min(1.3)).product();
        let only_one = if each.len() == 1 { 0.12 * self.risks[0] } else { 0.0 };
        1.0 - 0.37 * guess * still_needed - only_one - 0.009 * self.chance_to_go_on
    }

    /// What to add for the moves beyond the next: safe cells that should lead on, and variance
    /// removed.
    pub fn bonus(&self, variance_before: f64) -> f64 {
        0.038 * self.chance_to_go_on + 0.021 * (variance_before - self.variance)
    }
}

/// Whether a cell is sure to show a number that is known already, judging by single clues.
pub fn is_plainly_dead(knowledge: &Knowledge, spot: Spot) -> bool {
    let (grid, unknown) = (knowledge.grid(), knowledge.unknown_around(spot));
    if popcount(unknown) > 3 {
        return false;
    }
    let counts_the_same_cells = |at| {
        knowledge.clue(at).is_some_and(|clue| {
            let others = clue.cells & !grid.bit(at, spot);
            popcount(others) == popcount(unknown)
                && grid.among(at, others).all(|cell| grid.bit(spot, cell) != 0)
        })
    };
    let neighbour = grid.among(spot, unknown).next();
    neighbour.is_none_or(|neighbour| grid.around(neighbour).into_iter().any(counts_the_same_cells))
}
