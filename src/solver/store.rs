//! The domains, and the trail that records why each was narrowed and takes that back.
//!
//! A variable's domain is a [`Set`] whose bit 0 stands for the lowest value it was made with.

use std::ops::Not;

use super::interval::Interval;
use super::set::Set;
use crate::model::Var;

/// Some constraint cannot be kept. Only explaining it and undoing make sense after one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// That a variable takes one of these values. On two values it is a SAT solver's literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal<const W: usize> {
    pub var: Var,
    pub values: Set<W>,
}

impl<const W: usize> Literal<W> {
    pub const TRUE: Self = Self { var: Var(0), values: Set::ALL };
    pub const FALSE: Self = Self { var: Var(0), values: Set::EMPTY };

    pub fn is_constant(self) -> bool {
        self == Self::TRUE || self == Self::FALSE
    }
}

impl<const W: usize> Not for Literal<W> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { var: self.var, values: Set::ALL - self.values }
    }
}

/// Who narrowed a domain. The reason itself is worked out only if conflict analysis asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A guess, an assumption, or the caller.
    Decision,
    Propagator(u32),
    Clause(u32),
    /// This variable has the value, and the two must differ.
    Disequality(Var),
}

/// One narrowing of one domain.
#[derive(Clone, Copy, Debug)]
pub struct Step<const W: usize> {
    pub var: Var,
    /// The variable's step before this one, or [`NO_STEP`].
    pub previous: u32,
    /// How many decision levels were open.
    pub level: u32,
    pub cause: Cause,
    pub before: Set<W>,
    /// The values that its cause rules out. Some may have gone earlier.
    pub refuted: Set<W>,
}

const NO_STEP: u32 = u32::MAX;

impl<const W: usize> Step<W> {
    #[inline]
    pub fn removed(&self) -> Set<W> {
        self.before & self.refuted
    }

    #[inline]
    pub fn after(&self) -> Set<W> {
        self.before - self.refuted
    }
}

/// A state to come back to.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    pub steps: usize,
    overwritten: usize,
    memory: usize,
}

#[derive(Clone, Debug)]
pub struct Store<const W: usize> {
    sets: Vec<Set<W>>,
    lows: Vec<i64>,
    /// Each variable's last step.
    latest: Vec<u32>,
    pub trail: Vec<Step<W>>,
    /// What the next steps are recorded with.
    pub cause: Cause,
    pub level: u32,
    /// The variable that last ran out of values, or was supposed to. A reason is likely near it.
    pub troubled: Var,
    /// Whether reasons name even what held before any decision, as a person's must.
    pub explains_all: bool,
    /// What propagators keep between runs. It only ever saves them work.
    memory: Vec<u64>,
    overwritten: Vec<(usize, u64)>,
}

impl<const W: usize> Store<W> {
    pub fn with_capacity(variables: usize) -> Self {
        Self {
            sets: Vec::with_capacity(variables),
            lows: Vec::with_capacity(variables),
            latest: Vec::with_capacity(variables),
            trail: Vec::with_capacity(8 * variables.min(256)),
            cause: Cause::Decision,
            level: 0,
            troubled: Var(0),
            explains_all: false,
            memory: Vec::new(),
            overwritten: Vec::new(),
        }
    }

    /// A new variable with `width` values from `low` up, which must fit in a set.
    pub fn add_variable(&mut self, low: i64, width: usize) -> Var {
        debug_assert!((1..=Set::<W>::CAPACITY).contains(&width));
        self.sets.push(Set::below(width));
        self.lows.push(low);
        self.latest.push(NO_STEP);
        Var(self.sets.len() as u32 - 1)
    }

    pub fn sets(&self) -> &[Set<W>] {
        &self.sets
    }

    #[inline]
    pub fn set(&self, var: Var) -> Set<W> {
        self.sets[var.index()]
    }

    /// The value that bit 0 stands for.
    #[inline]
    pub fn low(&self, var: Var) -> i64 {
        self.lows[var.index()]
    }

    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        self.low(var) + self.set(var).first() as i64
    }

    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        self.low(var) + self.set(var).last() as i64
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> Interval {
        Interval { min: self.min(var), max: self.max(var) }
    }

    #[inline]
    pub fn is_open(&self, var: Var) -> bool {
        self.set(var).has_several()
    }

    /// The variable's value, if it has only one left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        (!self.is_open(var)).then(|| self.min(var))
    }

    /// The set of just `value` for this variable; empty if it is out of range.
    #[inline]
    pub fn bit(&self, var: Var, value: i64) -> Set<W> {
        match usize::try_from(value.saturating_sub(self.low(var))) {
            Ok(bit) if bit < Set::<W>::CAPACITY => Set::single(bit),
            _ => Set::EMPTY,
        }
    }

    /// The same for the values from `min` to `max`.
    #[inline]
    pub fn bits(&self, var: Var, min: i64, max: i64) -> Set<W> {
        Set::between(min.saturating_sub(self.low(var)), max.saturating_sub(self.low(var)))
    }

    #[inline]
    pub fn allows(&self, var: Var, value: i64) -> bool {
        self.set(var).meets(self.bit(var, value))
    }

    #[inline]
    pub fn is_true(&self, literal: Literal<W>) -> bool {
        (self.set(literal.var) - literal.values).is_empty()
    }

    #[inline]
    pub fn is_false(&self, literal: Literal<W>) -> bool {
        !self.set(literal.var).meets(literal.values)
    }

    /// Rules values out for a reason that would hold for each of them, even one already gone.
    #[inline]
    pub fn refute(&mut self, var: Var, refuted: Set<W>) -> Result<(), Conflict> {
        let before = self.set(var);
        if before.meets(refuted) {
            if (before - refuted).is_empty() {
                self.troubled = var;
                return Err(Conflict);
            }
            self.sets[var.index()] = before - refuted;
            let previous =
                std::mem::replace(&mut self.latest[var.index()], self.trail.len() as u32);
            let (level, cause) = (self.level, self.cause);
            self.trail.push(Step { var, previous, level, cause, before, refuted });
        }
        Ok(())
    }

    #[inline]
    pub fn keep(&mut self, var: Var, allowed: Set<W>) -> Result<(), Conflict> {
        self.refute(var, self.set(var) - allowed)
    }

    #[inline]
    pub fn discard(&mut self, var: Var, unwanted: Set<W>) -> Result<(), Conflict> {
        self.refute(var, self.set(var) & unwanted)
    }

    #[inline]
    pub fn make_true(&mut self, literal: Literal<W>) -> Result<(), Conflict> {
        self.keep(literal.var, literal.values)
    }

    #[inline]
    pub fn keep_between(&mut self, var: Var, min: i64, max: i64) -> Result<(), Conflict> {
        self.keep(var, self.bits(var, min, max))
    }

    #[inline]
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        self.discard(var, self.bit(var, value))
    }

    /// A variable's steps, the latest first.
    #[inline]
    pub fn history(&self, var: Var) -> impl Iterator<Item = &Step<W>> {
        let latest = self.trail.get(self.latest[var.index()] as usize);
        std::iter::successors(latest, |step| self.trail.get(step.previous as usize))
    }

    /// The level at which a variable was last narrowed. Earlier ones make better reasons.
    #[inline]
    pub fn level_of(&self, var: Var) -> u32 {
        self.history(var).next().map_or(0, |step| step.level)
    }

    /// The domain as it was when a decision level began.
    #[inline]
    pub fn set_before(&self, var: Var, level: u32) -> Set<W> {
        let since = self.history(var).take_while(|step| step.level >= level);
        since.last().map_or(self.set(var), |step| step.before)
    }

    /// The domain that needs no reason.
    #[inline]
    pub fn granted(&self, var: Var) -> Set<W> {
        self.set_before(var, u32::from(!self.explains_all))
    }

    /// Puts a domain back to just before this step, which stays on the trail until it is undone.
    #[inline]
    pub fn rewind(&mut self, step: &Step<W>) {
        self.sets[step.var.index()] = step.before;
        self.latest[step.var.index()] = step.previous;
    }

    /// Replaces a domain off the record, to ask what would follow. Gives the one to put back.
    #[inline]
    pub fn suppose(&mut self, var: Var, set: Set<W>) -> Set<W> {
        std::mem::replace(&mut self.sets[var.index()], set)
    }

    pub fn memory(&self) -> &[u64] {
        &self.memory
    }

    /// Adds words to the memory until the next undo past this point, and tells where they start.
    pub fn remember(&mut self, words: &[u64]) -> usize {
        self.memory.extend_from_slice(words);
        self.memory.len() - words.len()
    }

    /// The same for so many words that are yet to be written.
    pub fn allot(&mut self, count: usize) -> &mut [u64] {
        let start = self.memory.len();
        self.memory.resize(start + count, 0);
        &mut self.memory[start..]
    }

    /// For reordering only: undo does not take back what is done through this.
    pub fn memory_mut(&mut self) -> &mut [u64] {
        &mut self.memory
    }

    #[inline]
    pub fn overwrite(&mut self, place: usize, word: u64) {
        self.overwritten.push((place, self.memory[place]));
        self.memory[place] = word;
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            steps: self.trail.len(),
            overwritten: self.overwritten.len(),
            memory: self.memory.len(),
        }
    }

    #[inline]
    pub fn undo(&mut self, to: Checkpoint) {
        for step in self.trail[to.steps..].iter().rev() {
            self.sets[step.var.index()] = step.before;
            self.latest[step.var.index()] = step.previous;
        }
        self.trail.truncate(to.steps);
        for &(place, word) in self.overwritten[to.overwritten..].iter().rev() {
            self.memory[place] = word;
        }
        self.overwritten.truncate(to.overwritten);
        self.memory.truncate(to.memory);
    }
}

/// Why a constraint fails: literals that are all false, though it needs one of them to be true.
#[derive(Debug, Default)]
pub struct Reason<const W: usize>(pub Vec<Literal<W>>);

impl<const W: usize> Reason<W> {
    /// The variable has none of these values.
    #[inline]
    pub fn lacks(&mut self, var: Var, values: Set<W>) {
        self.0.push(Literal { var, values });
    }

    /// The variable has only the values that it has now.
    #[inline]
    pub fn domain_of(&mut self, var: Var, store: &Store<W>) {
        self.lacks(var, Set::ALL - store.set(var));
    }

    #[inline]
    pub fn is_true(&mut self, literal: Literal<W>) {
        self.0.push(!literal);
    }

    #[inline]
    pub fn is_false(&mut self, literal: Literal<W>) {
        self.0.push(literal);
    }
}
