//! Search: conflict-driven clause learning with restarts, under assumptions (Eén and Sörensson,
//! "An Extensible SAT-solver", 2003).
//!
//! Solutions are told apart by the answer's variables alone. After each, the guesses that led to
//! it become the root of the search, and are turned round one by one, so that counting needs no
//! memory of the solutions found (Gebser, Kaufmann and Schaub, 2009). A search for just two keeps
//! a clause against the first instead.

use std::cell::OnceCell;

use super::analysis::{Analysis, Finding};
use super::branching::Branching;
use super::clauses::KEPT;
use super::engine::{Engine, Mark};
use super::places::Houses;
use super::propagators::Strength;
use super::set::Set;
use super::store::{Cause, Conflict, Literal};
use super::values::ValueActivity;
use crate::model::Var;
use crate::work::{Deadline, Random, TimedOut};

/// The unit of the runs between restarts (Luby, Sinclair and Zuckerman, 1993).
const CONFLICTS_A_RUN: u64 = 100;
/// A run this long starts at full strength, which sees what guessing is slow to prove.
const CONFLICTS_BEFORE_FULL_STRENGTH: u64 = 300;
/// How much more each conflict weighs than the one before, with learning and without.
const ACTIVITY_GROWTH: (f32, f32) = (1.05, 1.01);

/// That a variable has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    pub var: Var,
    pub value: i64,
}

/// What to look for. The same request in the same state always gives the same solutions.
pub struct Search<'a> {
    /// Stop at this many solutions.
    pub limit: u64,
    /// Give up past either of these.
    pub max_conflicts: u64,
    pub max_decisions: u64,
    /// Each on a variable of its own. With any, what is learnt is kept for the next such search.
    pub assumptions: &'a [Fact],
    /// Try values in random order, instead of the order that the search finds best.
    pub random: Option<&'a mut Random>,
    /// The value to try first for each of the first so many variables.
    pub prefer: &'a [i64],
    pub deadline: &'a Deadline,
}

impl<'a> Search<'a> {
    pub fn up_to(limit: u64, deadline: &'a Deadline) -> Self {
        Self {
            limit,
            max_conflicts: u64::MAX,
            max_decisions: u64::MAX,
            assumptions: &[],
            random: None,
            prefer: &[],
            deadline,
        }
    }

    pub(super) fn is_spent(&self, so_far: &Outcome) -> bool {
        so_far.conflicts > self.max_conflicts || so_far.decisions >= self.max_decisions
    }

    /// Which of its values to guess for a variable whose bit 0 stands for `low`.
    #[inline]
    pub(super) fn first_try<const W: usize>(
        &mut self,
        var: Var,
        low: i64,
        values: Set<W>,
    ) -> Set<W> {
        let bit = self.prefer.get(var.index()).map(|value| value.saturating_sub(low));
        let preferred = bit.map(|bit| Set::between(bit, bit) & values);
        preferred.filter(|value| !value.is_empty()).unwrap_or_else(|| {
            let rank = self.random.as_mut().map_or(0, |random| random.below(values.len()));
            values.into_iter().skip(rank).take(1).collect()
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub solutions: u64,
    /// Whether there are proved to be no others.
    pub complete: bool,
    pub decisions: u64,
    pub conflicts: u64,
    /// If there is proved to be no solution: the variables of the assumptions that the proof used, in order.
    pub core: Vec<Var>,
    /// If no solution was found: a variable of the answer near which the search last failed.
    pub trouble: Option<Var>,
}

#[derive(Clone, Copy)]
struct Level<const W: usize> {
    /// The guess that opened it, unless there is nothing to try in its place.
    guess: Option<Literal<W>>,
    before: Mark,
}

/// The search's state. Its buffers are kept, so that the next search allocates little.
pub struct Searcher<const W: usize> {
    /// Whether conflicts are analysed. If not, each only turns the last guess round.
    pub learns: bool,
    /// The same for the search in hand. One with assumptions always learns, to find its core.
    is_learning: bool,
    pub analysis: Analysis<W>,
    /// How many variables, from the first, are the model's own.
    preferred: usize,
    branching: Branching<W>,
    houses: OnceCell<Houses>,
    levels: Vec<Level<W>>,
    /// The levels that no backjump or restart may undo: assumptions, and guesses with solutions.
    root: usize,
    /// How long the trail was when the learnt clauses that were kept began to be learnt.
    learnt_at: Option<usize>,
    values: Vec<i64>,
}

impl<const W: usize> Searcher<W> {
    pub fn new(engine: &Engine<W>, preferred: usize, learns: bool) -> Self {
        Self {
            learns,
            is_learning: learns,
            analysis: Analysis::default(),
            preferred,
            branching: Branching::new(&engine.store),
            houses: OnceCell::new(),
            levels: Vec::new(),
            root: 0,
            learnt_at: None,
            values: Vec::new(),
        }
    }

    /// Forgets the learnt clauses if they rest on steps that the trail no longer has.
    #[inline]
    pub fn keep_valid(&mut self, engine: &mut Engine<W>) {
        if self.learnt_at.take_if(|steps| *steps > engine.store.trail.len()).is_some() {
            engine.clauses.forget();
        }
    }

    /// Leaves the domains as it found them.
    pub fn search(
        &mut self,
        engine: &mut Engine<W>,
        mut request: Search,
        found: &mut dyn FnMut(&[i64]),
    ) -> Result<Outcome, TimedOut> {
        let start = engine.mark();
        let mut outcome = Outcome::default();
        let result = self.explore(engine, &mut request, &mut outcome, found);
        if outcome.solutions == 0 {
            let last_changed = engine.store.trail.iter().rev().map(|step| step.var);
            let mut suspects = Vec::new();
            engine.conflict_scope(|var| suspects.push(var));
            let suspects = suspects.into_iter().filter(|_| outcome.complete);
            outcome.trouble = last_changed.chain(suspects).find(|var| var.index() < engine.answer);
        }
        engine.undo(start);
        engine.store.level = 0;
        self.learnt_at = (!request.assumptions.is_empty()).then_some(start.checkpoint.steps);
        if self.learnt_at.is_none() {
            engine.clauses.forget();
        }
        result.map(|()| outcome)
    }

    fn explore(
        &mut self,
        engine: &mut Engine<W>,
        request: &mut Search,
        outcome: &mut Outcome,
        found: &mut dyn FnMut(&[i64]),
    ) -> Result<(), TimedOut> {
        self.levels.clear();
        if let Err(core) = self.assume(engine, request.assumptions) {
            (outcome.complete, outcome.core) = (true, core);
            return Ok(());
        }
        self.branching.reset(&engine.store, self.preferred, request.random.as_deref_mut());
        self.is_learning = self.learns || !request.assumptions.is_empty();
        let learns = self.is_learning;
        let is_plain = learns && request.assumptions.is_empty();
        let is_free = is_plain && request.prefer.is_empty() && request.random.is_none();
        self.branching.values = is_free.then(|| ValueActivity::new(&engine.store));
        let (mut runs, mut next_restart, mut strength) = (0, CONFLICTS_A_RUN, Strength::Search);
        while outcome.solutions < request.limit && !outcome.complete {
            if (outcome.decisions + outcome.conflicts).is_multiple_of(32) {
                request.deadline.check()?;
            }
            if engine.propagate(std::mem::replace(&mut strength, Strength::Search)).is_err() {
                outcome.conflicts += 1;
                let dead = if learns { self.backjump(engine) } else { self.backtrack(engine) };
                outcome.complete = dead.is_some_and(|level| !self.turn_root(engine, level));
                if outcome.complete && outcome.solutions == 0 && !request.assumptions.is_empty() {
                    outcome.core = self.analysis.core(engine);
                }
            } else if outcome.conflicts >= next_restart {
                runs += 1;
                let length = CONFLICTS_A_RUN * if learns { luby(runs) } else { runs * runs };
                next_restart = outcome.conflicts + length;
                self.restart(engine);
                if length >= CONFLICTS_BEFORE_FULL_STRENGTH {
                    strength = Strength::Full;
                }
            } else if let Some(var) = self.branching.choose(&engine.store) {
                if request.is_spent(outcome) {
                    break;
                }
                outcome.decisions += 1;
                let guess = (self.place_to_try(engine, var, request))
                    .unwrap_or_else(|| self.value_to_try(engine, var, request));
                self.guess(engine, guess);
            } else {
                outcome.solutions += 1;
                self.values.clear();
                self.values.extend(Var::first(self.preferred).map(|var| engine.store.min(var)));
                found(&self.values);
                if outcome.solutions < request.limit {
                    self.root_at_solution(engine);
                    outcome.complete = match is_plain && request.limit == 2 {
                        true => !self.forbid_root(engine),
                        false => !self.turn_root(engine, self.root),
                    };
                }
            }
        }
        Ok(())
    }

    fn value_to_try(&self, engine: &Engine<W>, var: Var, request: &mut Search) -> Literal<W> {
        let (low, domain) = (engine.store.low(var), engine.store.set(var));
        if let Some(values) = &self.branching.values {
            return Literal { var, values: values.best(var, domain) };
        }
        let values = match self.branching.phases[var.index()] & domain {
            phase if self.is_learning && !phase.is_empty() => phase,
            _ => request.first_try(var, low, domain),
        };
        Literal { var, values }
    }

    /// A place for a value of a house, if that is a better guess than any value for `var`. Looking
    /// pays only among many values.
    fn place_to_try(
        &self,
        engine: &Engine<W>,
        var: Var,
        request: &mut Search,
    ) -> Option<Literal<W>> {
        const FEW_VALUES: usize = 16;
        let is_worth_it = engine.store.set(var).len() > FEW_VALUES;
        if !is_worth_it || self.branching.uses_heap || !request.prefer.is_empty() {
            return None;
        }
        let activity = &self.branching.activity;
        let houses = self.houses.get_or_init(|| Houses::new(engine));
        let places = houses.better_than(var, engine, activity)?;
        let vars: smallvec::SmallVec<[Var; 8]> = places.vars(engine).collect();
        let had_it =
            |var: &&Var| self.is_learning && self.branching.phases[var.index()] == places.value;
        let var = vars.iter().find(had_it).or_else(|| match &mut request.random {
            Some(random) => random.pick(&vars),
            None => vars.iter().max_by(|a, b| activity[a.index()].total_cmp(&activity[b.index()])),
        });
        Some(Literal { var: *var?, values: places.value })
    }

    /// Opens a level for the assumptions, and turns off the switches that they leave open. Fails
    /// with the core.
    fn assume(&mut self, engine: &mut Engine<W>, assumptions: &[Fact]) -> Result<(), Vec<Var>> {
        if !assumptions.is_empty() {
            engine.propagate(Strength::Search).map_err(|Conflict| Vec::new())?;
            self.open_level(engine, None);
        }
        for &Fact { var, value } in assumptions {
            let values = engine.store.bit(var, value);
            engine.decide(Literal { var, values }).map_err(|Conflict| vec![var])?;
        }
        for var in engine.switches.clone().map(Var) {
            if engine.store.is_open(var) {
                engine.decide(Literal { var, values: Set::single(0) }).expect("it is open");
            }
        }
        self.root = self.levels.len();
        Ok(())
    }

    fn open_level(&mut self, engine: &mut Engine<W>, guess: Option<Literal<W>>) {
        self.levels.push(Level { guess, before: engine.mark() });
        engine.store.level = self.levels.len() as u32;
    }

    fn guess(&mut self, engine: &mut Engine<W>, literal: Literal<W>) {
        self.open_level(engine, Some(literal));
        engine.decide(literal).expect("the value is in the domain");
    }

    /// Undoes all but the first `level` levels.
    fn undo_to(&mut self, engine: &mut Engine<W>, level: usize) {
        if let Some(Level { before, .. }) = self.levels.drain(level..).next() {
            self.branching.release(&engine.store.trail[before.checkpoint.steps..]);
            engine.undo(before);
            engine.store.level = level as u32;
        }
    }

    /// Learns from a conflict and jumps back. If the conflict lies in the root, tells its level.
    fn backjump(&mut self, engine: &mut Engine<W>) -> Option<usize> {
        let (level, glue) = match self.analysis.learn(engine, self.root as u32) {
            Finding::AtRoot(level) => return Some(level as usize),
            Finding::Learnt { level, glue } => (level as usize, glue),
        };
        let losses = self.analysis.seen.iter().zip(&self.analysis.missed);
        losses.for_each(|(&var, &lost)| self.branching.bump_loss(var, lost));
        self.branching.decay(ACTIVITY_GROWTH.0);
        self.undo_to(engine, level.max(self.root));
        engine.clauses.reduce(&engine.store);
        engine.assert_clause(&self.analysis.clause, glue);
        None
    }

    /// Turns the last guess round. If there is none above the root, tells the root's level.
    fn backtrack(&mut self, engine: &mut Engine<W>) -> Option<usize> {
        engine.conflict_scope(|var| self.branching.bump(var));
        self.branching.decay(ACTIVITY_GROWTH.1);
        let Some(guess) = self.levels[self.root..].last().and_then(|level| level.guess) else {
            return Some(self.root);
        };
        self.undo_to(engine, self.levels.len() - 1);
        engine.decide(!guess).expect("the variable was open");
        None
    }

    /// Without learning, the guesses that were turned round become clauses, so that the next run
    /// keeps out of what this one explored (Lecoutre et al., "Nogood Recording from Restarts", 2007).
    fn restart(&mut self, engine: &mut Engine<W>) {
        let mut nogoods = Vec::new();
        if let Some(first) = self.levels.get(self.root).filter(|_| !self.is_learning) {
            for step in &engine.store.trail[first.before.checkpoint.steps..] {
                let (level, turned) =
                    (step.level as usize, Literal { var: step.var, values: step.refuted });
                if step.cause == Cause::Decision && self.levels[level - 1].guess != Some(!turned) {
                    let guesses = self.levels[self.root..level].iter().filter_map(|it| it.guess);
                    nogoods.push(Vec::from_iter(guesses.chain([turned]).map(|it| !it).rev()));
                }
            }
        }
        self.undo_to(engine, self.root);
        for nogood in nogoods {
            engine.clauses.learn(&nogood, nogood.len() as u32, &engine.store);
        }
        engine.clauses.reduce(&engine.store);
    }

    /// Makes the root a row of guesses on the answer alone, which lead to the solution in hand.
    fn root_at_solution(&mut self, engine: &mut Engine<W>) {
        let is_auxiliary =
            |level: &Level<W>| level.guess.is_some_and(|guess| guess.var.index() >= engine.answer);
        if let Some(first) = self.levels.iter().position(is_auxiliary) {
            self.undo_to(engine, first);
            for var in Var::first(engine.answer) {
                if engine.store.is_open(var) {
                    let values = engine.store.bit(var, self.values[var.index()]);
                    self.guess(engine, Literal { var, values });
                    engine.propagate(Strength::Search).expect("it leads to a solution");
                }
            }
        }
        self.root = self.levels.len();
    }

    /// Keeps a clause against the root's guesses, and does without a root. A proof of uniqueness is
    /// then free to choose its own order. False if there are no guesses.
    fn forbid_root(&mut self, engine: &mut Engine<W>) -> bool {
        let clause = Vec::from_iter(self.levels.iter().rev().filter_map(|it| Some(!it.guess?)));
        let Some(level) = clause.len().checked_sub(1) else { return false };
        self.undo_to(engine, level);
        self.root = 0;
        engine.assert_clause(&clause, KEPT);
        true
    }

    /// Turns round the last guess among the first `dead` levels, which have no more solutions.
    /// False if there is none left.
    fn turn_root(&mut self, engine: &mut Engine<W>, dead: usize) -> bool {
        let mut guesses = (0..dead).rev().filter_map(|at| Some((at, self.levels[at].guess?)));
        let Some((level, guess)) = guesses.next() else { return false };
        self.undo_to(engine, level);
        if !self.is_learning {
            // Nogoods from restarts leave the root unsaid.
            engine.clauses.forget();
        }
        self.open_level(engine, None);
        engine.decide(!guess).expect("the variable was open");
        self.root = self.levels.len();
        true
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ... counted from 0.
fn luby(run: u64) -> u64 {
    let mut place = run + 1;
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
