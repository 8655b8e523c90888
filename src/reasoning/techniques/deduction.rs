//! One step of reasoning, as data: what it concludes and why, but not yet in words.

use rustc_hash::FxHashMap;

use super::catalogue::Technique;
use super::chains::Link;
use super::innies::Leftover;
use super::patterns::Instance;
use crate::engine::Difficulty;
use crate::model::Var;
use crate::solver::{ConstraintId, Domain, Fact, Inference};

/// Some of a variable's values, as in [`Domain::bits`].
pub type Values = u64;
pub const ALL_VALUES: Values = !0;

/// The places of the bits that are set.
pub fn members(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(first)
    })
}

pub struct Deduction {
    pub argument: Argument,
    pub narrowings: Vec<Narrowing>,
}

pub struct Argument {
    pub technique: Technique,
    pub tier: Difficulty,
    /// How hard this instance of the technique is to see.
    pub rating: f64,
    /// How many steps as simple were there to be found, this one included.
    pub choices: f64,
    pub grounds: Grounds,
    /// What a player should look at.
    pub premises: Vec<Var>,
    /// The values whose earlier removal it may rely on.
    pub reads: Vec<(Var, Values)>,
}

/// A group of different values is known by its constraint.
pub enum Grounds {
    /// The group needs the value, and has one cell for it.
    OnlyPlace(ConstraintId),
    /// These groups have taken the cell's other values.
    OnlyValue(Vec<ConstraintId>),
    /// The premises are the group's places for the value, and may all lie in another group.
    Locked {
        house: ConstraintId,
        value: i64,
        within: Option<ConstraintId>,
    },
    /// The premises have only these values.
    Naked(ConstraintId, Vec<i64>),
    /// These values fit only in the premises.
    Hidden(ConstraintId, Vec<i64>),
    Fish {
        value: i64,
        bases: Vec<ConstraintId>,
        covers: Vec<ConstraintId>,
    },
    /// The first premise is `link` or `value`. The others, which are in the group, have one value
    /// to spare, and would lose `link`.
    Wing {
        house: ConstraintId,
        values: Vec<i64>,
        link: i64,
        value: i64,
    },
    Chain(Vec<Link>),
    Innies(Leftover),
    Rule(Application),
    Pattern(Instance),
    Trial(Refutation),
    Search,
}

/// What one rule says at one place.
pub struct Application {
    pub id: ConstraintId,
    /// Another rule that had a part in it, by way of a hidden value.
    pub helper: Option<ConstraintId>,
    /// What was known of the premises; for a sum, of all its cells.
    pub known: Vec<(Var, Domain)>,
}

pub struct Refutation {
    pub fact: Fact,
    /// What follows from it on the board.
    pub links: Vec<Inference>,
    /// The constraint that then fails, and how.
    pub end: Option<(ConstraintId, Breach)>,
}

#[derive(Clone, Copy)]
pub enum Breach {
    Repeated(i64),
    NoValue(Var),
    NoPlace(i64),
    /// There is no way to give each cell a value of its own.
    Crowded,
    Other,
}

/// A variable's values before and after a step.
#[derive(Clone, Copy, Debug)]
pub struct Narrowing {
    pub var: Var,
    pub before: Domain,
    pub after: Domain,
}

impl Narrowing {
    /// The value that the step settles on, if it does.
    pub fn settled(&self) -> Option<i64> {
        self.after.values().next().filter(|_| self.after.len() == 1)
    }

    pub fn removed(&self) -> impl Iterator<Item = i64> {
        self.before.values().filter(|&value| !self.after.contains(value))
    }
}

impl Argument {
    /// The simplest form of a technique, relying on all that is known of its premises.
    pub fn new(technique: Technique, grounds: Grounds, premises: Vec<Var>) -> Self {
        let (tier, rating) = (technique.entry().tier, technique.entry().rating);
        let reads = premises.iter().map(|&var| (var, ALL_VALUES)).collect();
        Self { technique, tier, rating, choices: 1.0, grounds, premises, reads }
    }

    /// The same, relying only on where these values are missing among these variables.
    pub fn reading(self, vars: impl IntoIterator<Item = Var>, values: Values) -> Self {
        Self { reads: vars.into_iter().map(|var| (var, values)).collect(), ..self }
    }
}

impl Deduction {
    pub fn places(&self) -> bool {
        self.narrowings.iter().any(|narrowing| narrowing.settled().is_some())
    }
}

/// Keeps the wanted deductions, and those that they rest on.
pub fn keep_needed(deductions: &mut Vec<Deduction>, is_wanted: impl Fn(usize, &Deduction) -> bool) {
    let mut needed: FxHashMap<Var, Values> = FxHashMap::default();
    let mut is_kept = vec![false; deductions.len()];
    for (at, deduction) in deductions.iter().enumerate().rev() {
        let serves = |it: &Narrowing| {
            let removed = it.before.bits() & !it.after.bits();
            let removed = if removed == 0 || it.settled().is_some() { ALL_VALUES } else { removed };
            needed.get(&it.var).is_some_and(|values| values & removed != 0)
        };
        is_kept[at] = is_wanted(at, deduction) || deduction.narrowings.iter().any(serves);
        if is_kept[at] {
            let Deduction { argument, narrowings } = deduction;
            let is_direct = matches!(argument.grounds, Grounds::OnlyPlace(_));
            let settled = narrowings.iter().filter(|it| it.settled().is_some() && !is_direct);
            let own = settled.map(|it| (it.var, ALL_VALUES));
            for (var, values) in argument.reads.iter().copied().chain(own) {
                *needed.entry(var).or_default() |= values;
            }
        }
    }
    let mut is_kept = is_kept.into_iter();
    deductions.retain(|_| is_kept.next() == Some(true));
}
