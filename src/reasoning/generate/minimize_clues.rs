//! Takes givens and clues away for as long as the puzzle stays within its tier.
//!
//! One solver serves throughout, with a switch for each clue. To test each clue without all the
//! others being propagated afresh, they are halved again and again: one half is assumed while the
//! other is tested (as in Junker's QuickXplain, 2004).

use smallvec::SmallVec;

use super::draft::Draft;
use super::job::{Job, Uniqueness};
use crate::engine::Difficulty;
use crate::model::{Assignment, Clue, Condition, Model, Site, Var};
use crate::reasoning::deducer::{Deducer, Goal, facts, sound};
use crate::rules::Givens;
use crate::solver::{Fact, Problem, Strength};
use crate::work::TimedOut;

/// How many items go that only probing can spare, at the least. A `hard` puzzle that has lost
/// every such item needs dozens of probes, which is a chore.
const HARD_LOSSES: usize = 3;
const VARIABLES_A_HARD_LOSS: usize = 16;
/// With so many clues to spare, it is likelier that probing can do without one of the rest.
const HELD_BACK: usize = 4;
/// A clue that is about more of the answer than this is tested by one search, and not one for each part.
const MOST_SUSPECTS: usize = 12;

/// An easy puzzle shows this share of its cells even if it could do with fewer, so that a beginner
/// always has several places to go on from.
const EASY_GIVENS: (usize, usize) = (2, 5);

/// What a player is shown, and how hard that makes the puzzle.
pub struct Shown {
    /// With the clues.
    pub givens: Assignment,
    pub difficulty: Difficulty,
}

/// Givens or clues that are shown or hidden as one.
struct Item {
    vars: SmallVec<[Var; 4]>,
    /// The place of its switch, if it is made of clues.
    switch: Option<u32>,
    /// Some of the answer that, once it is known, leaves the item nothing to tell. It is empty if
    /// only the whole answer does.
    about: Vec<Var>,
    is_hidden: bool,
    /// Whether single rules have failed to do without it. With still fewer items they would again.
    is_missed: bool,
}

struct Minimizer<'a, 'b> {
    solution: &'a [i64],
    items: Vec<Item>,
    deducer: Deducer,
    /// How hard the rules are worked on each half, which is work that all its tests share.
    strength: Strength,
    /// How many more items may go that single rules cannot spare.
    hard_losses: usize,
    /// How many more givens may go.
    spare_givens: usize,
    job: &'a mut Job<'b>,
}

/// Starts from all the draft's clues, and from all the givens unless there may be none. That puzzle must
/// be within the tier. The result may be easier than was asked.
pub fn minimize_clues(draft: &Draft, givens: Givens, job: &mut Job) -> Result<Shown, TimedOut> {
    let (model, solution, clues) = (&**draft.model(), draft.answer(), draft.clues.clone());
    let (items, asked_for) = (items(draft, givens, job), facts(model, &clues));
    let fewest_givens = job.target.givens.unwrap_or(match (givens, job.target.difficulty) {
        (Givens::Freely, Some(Difficulty::Easy)) => {
            model.cells.len() * EASY_GIVENS.0 / EASY_GIVENS.1
        }
        (Givens::Freely, _) => 1,
        _ => 0,
    });
    let all_givens = items.iter().filter(|item| item.switch.is_none()).map(|item| item.vars.len());
    let spare_givens = (all_givens.sum::<usize>() + asked_for.len()).saturating_sub(fewest_givens);
    let mut deducer = Deducer::new(model, &switched(model, &clues, &items), &mut job.tables);
    asked_for.iter().for_each(|&fact| sound(deducer.solver.assign(fact)));
    let (ceiling, has_clues) =
        (job.target.ceiling(), items.iter().any(|item| item.switch.is_some()));
    let hard_losses = match ceiling {
        // With no tier requested, never remove a given that only probing could recover.
        _ if job.target.difficulty.is_none() && job.target.givens.is_none() => 0,
        _ if job.target.givens.is_some() && ceiling > Difficulty::Easy => items.len(),
        Difficulty::Easy => 0,
        Difficulty::Medium if !deducer.medium_probes() => 0,
        Difficulty::Medium | Difficulty::Hard => {
            HARD_LOSSES.max(model.answer().len() / VARIABLES_A_HARD_LOSS)
        }
        _ => items.len(),
    };
    // Single rules can show that a given is spare in a puzzle that they do not finish, but not that
    // a clue is. So clues go through them first, while that is still quick.
    let sifted = match ceiling {
        _ if !has_clues || hard_losses == 0 => 0,
        Difficulty::Easy | Difficulty::Medium => items.len(),
        Difficulty::Hard => items.len().saturating_sub(HELD_BACK),
        Difficulty::Extreme => 0,
    };
    let all: Vec<usize> = (0..items.len()).collect();
    let strength =
        if has_clues && ceiling > Difficulty::Easy { Strength::Full } else { Strength::Weak };
    let mut minimizer =
        Minimizer { solution, items, deducer, strength, hard_losses: 0, spare_givens, job };
    minimizer.with_shown(&all[sifted..], &all[..sifted])?;
    minimizer.hard_losses = hard_losses;
    minimizer.with_shown(
        &[],
        &Vec::from_iter(all.into_iter().filter(|&at| !minimizer.items[at].is_hidden)),
    )?;

    let Minimizer { items, mut deducer, job, .. } = minimizer;
    let mut givens = clues;
    for (item, &var) in items.iter().flat_map(|item| item.vars.iter().map(move |var| (item, var))) {
        givens[var] =
            if item.is_hidden { None } else { givens[var].or_else(|| Some(solution[var.index()])) };
    }
    if has_clues {
        deducer = Deducer::of(model, &givens, &mut job.tables);
    }
    let goal = Goal { solution, targets: &[], deadline: job.deadline };
    let grade = deducer.given(&facts(model, &givens), |deducer| deducer.grade(goal)).transpose()?;
    Ok(Shown { givens, difficulty: grade.unwrap_or(Difficulty::Extreme) })
}

/// The parts of a clue that may be hidden. Where a missing clue says something, only its number may.
fn spare_parts(clue: &Clue, draft: &Draft) -> impl Iterator<Item = Var> {
    let is_optional = draft.blank.reader.is_optional(clue);
    clue.vars().filter(move |&var| {
        draft.clues[var].is_some() && (is_optional || !clue.always && Some(var) != clue.symbol)
    })
}

pub fn has_clues_to_spare(draft: &Draft) -> bool {
    draft.model().clues.iter().any(|clue| spare_parts(clue, draft).next().is_some())
}

/// All that may be hidden, in the order in which to try. What stands in cells goes by the symmetry.
fn items(draft: &Draft, givens: Givens, job: &mut Job) -> Vec<Item> {
    let (model, clues) = (draft.model(), &draft.clues);
    let mut keyed = Vec::new();
    let orbit_of = |site| match site {
        Site::Cell(cell) => {
            job.target.symmetry.orbit(model.size, cell).into_iter().min().map_or(site, Site::Cell)
        }
        other => other,
    };
    if givens != Givens::Never {
        keyed.extend(
            model
                .cell_vars()
                .filter(|&(_, var)| clues[var].is_none())
                .map(|(cell, var)| ((None, orbit_of(Site::Cell(cell))), var)),
        );
    }
    for clue in &model.clues {
        keyed.extend(
            spare_parts(clue, draft).map(|var| ((Some(clue.set), orbit_of(clue.site)), var)),
        );
    }
    keyed.sort_unstable();
    let mut switches = 0..;
    let item = |alike: &[((Option<usize>, Site), Var)]| Item {
        vars: alike.iter().map(|&(_, var)| var).collect(),
        switch: alike[0].0.0.and_then(|_| switches.next()),
        about: draft.blank.reader.told_by(alike.iter().map(|&(_, var)| var)),
        is_hidden: false,
        is_missed: false,
    };
    let mut items: Vec<Item> = keyed.chunk_by(|a, b| a.0 == b.0).map(item).collect();
    job.random.shuffle(&mut items);
    if givens == Givens::Sparingly {
        items.sort_by_cached_key(|item| usize::from(item.switch.is_some()));
    }
    items
}

/// The model's rules, with all that depends on an item's clues under that item's switch.
fn switched<'a>(model: &'a Model, clues: &'a Assignment, items: &[Item]) -> Problem<'a> {
    let (mut problem, mut bare) = (Problem::new(model, clues), clues.clone());
    let mut switch_of = vec![None; model.variables().len()];
    for item in items.iter().filter(|item| item.switch.is_some()) {
        problem.add_switch();
        item.vars.iter().for_each(|&var| (bare[var], switch_of[var.index()]) = (None, item.switch));
    }
    let switches_in = |condition: &Condition| {
        let mut switches = SmallVec::<[u32; 2]>::new();
        condition.visit(&mut |var| {
            switches.extend(switch_of[var.index()].filter(|it| !switches.contains(it)))
        });
        switches
    };
    for (source, constraint) in model.constraints.iter().enumerate() {
        problem.require(source, &constraint.condition, &bare, &[]);
        if let switches @ [_, ..] = &switches_in(&constraint.condition)[..] {
            problem.require(source, &constraint.condition, clues, switches);
        }
    }
    problem
}

impl Minimizer<'_, '_> {
    /// Tests some items, in order, with those of the `others` that are still shown written in.
    fn with_shown(&mut self, others: &[usize], tested: &[usize]) -> Result<(), TimedOut> {
        let must_stay = |item: &Item| {
            item.switch.is_none() && self.spare_givens == 0
                || item.is_missed && self.hard_losses == 0
        };
        if tested.iter().all(|&at| must_stay(&self.items[at])) {
            return Ok(());
        }
        let solver = &mut self.deducer.solver;
        let start = solver.mark();
        for item in others.iter().map(|&at| &self.items[at]).filter(|item| !item.is_hidden) {
            match item.switch {
                Some(switch) => sound(solver.assign(solver.switch(switch as usize))),
                None => (item.vars.iter()).for_each(|&var| {
                    sound(solver.assign(Fact { var, value: self.solution[var.index()] }))
                }),
            }
        }
        sound(solver.propagate(self.strength));
        let result = if self.deducer.open().next().is_none() {
            tested.iter().for_each(|&at| self.hide(at));
            Ok(())
        } else if let [only] = *tested {
            self.is_spare(only).map(|is_spare| {
                if is_spare {
                    self.hide(only)
                }
            })
        } else {
            let (first, second) = tested.split_at(tested.len() / 2);
            self.with_shown(second, first).and_then(|()| self.with_shown(first, second))
        };
        self.deducer.solver.undo(start);
        result
    }

    fn hide(&mut self, item: usize) {
        let item = &mut self.items[item];
        if let Some(left) =
            self.spare_givens.checked_sub(if item.switch.is_none() { item.vars.len() } else { 0 })
        {
            (item.is_hidden, self.spare_givens) = (true, left);
        }
    }

    /// Whether the puzzle comes out without this item, which is the only one not written in.
    fn is_spare(&mut self, item: usize) -> Result<bool, TimedOut> {
        self.job.count_trial()?;
        // Once what it told is found again, the rest follows as it did before.
        let (Item { about, is_missed, .. }, deducer) = (&mut self.items[item], &mut self.deducer);
        let about = &about[..];
        let goal = Goal { solution: self.solution, targets: about, deadline: self.job.deadline };
        let ceiling = self.job.target.ceiling();
        if deducer.has_reached(goal) || ceiling > Difficulty::Easy && deducer.follow_rules(goal) {
            return Ok(true);
        }
        *is_missed = true;
        if self.hard_losses == 0 {
            return Ok(false);
        }
        // Most removals that fail let in a second solution, which a search finds at once.
        let uniqueness = match about {
            [_, ..] if about.len() <= MOST_SUSPECTS => {
                self.job.uniqueness_at(about, &mut deducer.solver, self.solution)?
            }
            _ => self.job.uniqueness(deducer, self.solution)?,
        };
        let is_spare = match uniqueness {
            Uniqueness::Other(_) => false,
            Uniqueness::Unique if ceiling == Difficulty::Extreme => true,
            _ => deducer.reason(ceiling, goal)?,
        };
        self.hard_losses -= usize::from(is_spare);
        Ok(is_spare)
    }
}
