//! Reasoning by tiers: how far each gets, and so how hard a puzzle is.
//!
//! Every tier only gains from knowing more, so where it ends does not depend on the order in which
//! it works. Grading, explaining and generating therefore agree, though each has its own order.

use std::cell::OnceCell;
use std::sync::Arc;

use super::lower::{Lowered, lower};
use super::supposing::{Claim, FEW_WAVES, Reach, Waves};
use crate::csp::{Conflict, ConstraintId, Solver, Strength, Var};
use crate::engine::Difficulty;
use crate::model::{Assignment, Model};
use crate::work::{Deadline, TimedOut};

/// A solver whose variables are the cells of a puzzle.
pub struct Deducer {
    pub solver: Solver,
    cell_count: usize,
    value_count: usize,
    /// No group with more cells than this is taken in at one look.
    longest_line: usize,
    sources: Vec<usize>,
    keeps_apart: Vec<bool>,
    enabled: Vec<bool>,
    pub waves: Waves,
    watchers: OnceCell<Vec<Vec<ConstraintId>>>,
    teams: OnceCell<Arc<[Team]>>,
}

/// A constraint, and the others that lie wholly within its cells.
pub struct Team {
    pub leader: ConstraintId,
    /// Sorted, and with the leader among them.
    pub members: Vec<ConstraintId>,
}

/// What a run of reasoning is after.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    /// A solution. None of its values can be refuted, so none is tried.
    pub solution: &'a [i64],
    /// It is over once these are known; if there are none, once every cell is.
    pub targets: &'a [Var],
    pub deadline: &'a Deadline,
}

impl Deducer {
    pub fn new(model: &Model, clues: &Assignment) -> Self {
        let Lowered { problem, sources, keeps_apart } =
            lower(model, clues, 0..model.constraints.len());
        Self {
            solver: Solver::new(&problem),
            cell_count: model.unknowns().len(),
            value_count: model.values.clone().count(),
            longest_line: model.size.rows.max(model.size.columns),
            enabled: vec![true; sources.len()],
            sources,
            keeps_apart,
            waves: Waves::default(),
            watchers: OnceCell::new(),
            teams: OnceCell::new(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Var> + Clone + use<> {
        (0..self.cell_count as u32).map(Var)
    }

    /// How many values a cell starts with.
    pub fn value_count(&self) -> usize {
        self.value_count
    }

    /// The place in the model of the constraint that this one is, or is part of.
    pub fn source(&self, id: ConstraintId) -> usize {
        self.sources[id.index()]
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Var> {
        self.cells().filter(|&var| self.solver.value(var).is_none())
    }

    pub fn constraints(&self) -> impl ExactSizeIterator<Item = ConstraintId> + use<> {
        (0..self.enabled.len() as u32).map(ConstraintId)
    }

    /// Whether all that a constraint does is keep its cells different.
    pub fn keeps_apart(&self, id: ConstraintId) -> bool {
        self.keeps_apart[id.index()]
    }

    pub fn is_enabled(&self, id: ConstraintId) -> bool {
        self.enabled[id.index()]
    }

    pub fn set_enabled(&mut self, id: ConstraintId, enabled: bool) {
        self.enabled[id.index()] = enabled;
        self.solver.set_enabled(id, enabled);
    }

    /// The constraints that read a variable.
    pub fn watchers(&self, var: Var) -> &[ConstraintId] {
        let all = self.watchers.get_or_init(|| {
            let mut watchers: Vec<Vec<ConstraintId>> = vec![Vec::new(); self.cell_count];
            for id in self.constraints() {
                for var in self.solver.scope(id) {
                    watchers[var.index()].push(id);
                }
            }
            watchers
        });
        &all[var.index()]
    }

    pub fn teams(&self) -> Arc<[Team]> {
        let all = || self.constraints().filter_map(|leader| self.team(leader)).collect();
        self.teams.get_or_init(all).clone()
    }

    fn team(&self, leader: ConstraintId) -> Option<Team> {
        let scope = self.solver.scope(leader);
        if self.keeps_apart(leader) || scope.len() > self.longest_line {
            return None;
        }
        let mut members = Vec::new();
        for &var in scope {
            members.extend(self.watchers(var).iter().filter(|&&id| {
                let theirs = self.solver.scope(id);
                theirs[0] == var && theirs.iter().all(|var| scope.binary_search(var).is_ok())
            }));
        }
        members.sort_unstable();
        // Every constraint already takes account of which of its cells must differ.
        let has_company = members.iter().any(|&id| id != leader && !self.keeps_apart(id));
        has_company.then_some(Team { leader, members })
    }

    /// Does some work with the claims written in, and then takes everything back.
    /// None if a claim's value is already ruled out.
    pub fn given<T>(&mut self, claims: &[Claim], work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let start = self.solver.mark();
        let written =
            claims.iter().try_for_each(|claim| self.solver.assign(claim.var, claim.value));
        let result = written.ok().map(|()| work(self));
        self.solver.undo(start);
        result
    }

    /// The lowest tier that finishes the puzzle from where it stands.
    pub fn grade(&mut self, quest: Quest) -> Result<Difficulty, TimedOut> {
        for tier in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            if self.reason(tier, quest)? {
                return Ok(tier);
            }
        }
        Ok(Difficulty::Extreme)
    }

    /// Goes as far as the tier can without searching, and tells whether the quest is over.
    pub fn reason(&mut self, tier: Difficulty, quest: Quest) -> Result<bool, TimedOut> {
        let strength = if tier == Difficulty::Easy { Strength::Weak } else { Strength::Full };
        sound(self.solver.propagate(strength));
        while tier > Difficulty::Easy && !self.is_over(quest) {
            let mut progress = false;
            if tier == Difficulty::Medium {
                for team in self.teams().iter() {
                    if !self.is_enabled(team.leader) {
                        continue;
                    }
                    let claims = self.claims(self.solver.scope(team.leader), quest.solution);
                    progress |= self.refute_all(claims, Some(team), quest)?;
                }
            } else {
                let cells: Vec<Var> = self.open_cells().collect();
                progress = self.refute_all(self.claims(&cells, quest.solution), None, quest)?;
            }
            if !progress {
                break;
            }
        }
        Ok(self.is_over(quest))
    }

    /// Does all that single rules imply: `medium` without its teams, and much quicker.
    pub fn follow_rules(&mut self, quest: Quest) -> bool {
        sound(self.solver.propagate(Strength::Full));
        self.is_over(quest)
    }

    pub fn is_over(&self, quest: Quest) -> bool {
        match quest.targets {
            [] => self.open_cells().next().is_none(),
            targets => targets.iter().all(|&var| self.solver.value(var).is_some()),
        }
    }

    /// The wrong values that these cells still have, those of the nearly settled cells first.
    pub fn claims(&self, vars: &[Var], solution: &[i64]) -> Vec<Claim> {
        let mut cells = vars.to_vec();
        cells.retain(|&var| self.solver.value(var).is_none());
        cells.sort_by_cached_key(|&var| self.solver.domain(var).len());
        let claims = cells.into_iter().flat_map(|var| {
            self.solver.domain(var).values().map(move |value| Claim { var, value })
        });
        claims.filter(|claim| solution[claim.var.index()] != claim.value).collect()
    }

    /// Removes each of the claims that a short supposition refutes. False if there is none.
    fn refute_all(
        &mut self,
        claims: Vec<Claim>,
        team: Option<&Team>,
        quest: Quest,
    ) -> Result<bool, TimedOut> {
        let mut progress = false;
        for (tried, claim) in claims.into_iter().enumerate() {
            if tried % 16 == 0 {
                quest.deadline.check()?;
            }
            if self.allows(claim) && self.refutes(claim, Reach { waves: FEW_WAVES, team }) {
                sound(self.solver.remove(claim.var, claim.value));
                sound(self.solver.propagate(Strength::Full));
                progress = true;
                if self.is_over(quest) {
                    break;
                }
            }
        }
        Ok(progress)
    }

    pub fn allows(&self, claim: Claim) -> bool {
        self.solver.domain(claim.var).contains(claim.value)
    }
}

/// For a step taken while a solution is known, which therefore cannot fail.
pub fn sound(result: Result<(), Conflict>) {
    debug_assert!(result.is_ok(), "reasoning ruled out a solution");
}
