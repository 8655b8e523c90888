//! The sum of variables that all differ, by the combinations of values that could make it up.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::distinct::Matching;
use super::{Linear, Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::disequalities::DisequalityGraph;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Reason, Store};

const MAX_WIDTH: usize = 16;
/// With more values than this, combinations cost a search more than they save it.
const WIDEST_IN_SEARCH: usize = 12;

/// Every set of some number of bits, by how many it has and then by their sum.
pub type Combinations = Vec<Vec<Vec<u16>>>;

pub fn combinations(width: usize) -> &'static Combinations {
    static BY_WIDTH: [OnceLock<Combinations>; MAX_WIDTH + 1] =
        [const { OnceLock::new() }; MAX_WIDTH + 1];
    BY_WIDTH[width].get_or_init(|| {
        let mut all = vec![vec![Vec::new(); (0..width).sum::<usize>() + 1]; width + 1];
        for bits in 0..1 << width {
            let set = Set::<1>::from_word(bits);
            all[set.len()][set.into_iter().sum::<usize>()].push(bits as u16);
        }
        all
    })
}

/// The bits of `vars` add up to `goal`, plus the bit of `total` if there is one.
pub struct DistinctSum<const W: usize> {
    vars: Vec<Var>,
    total: Option<Var>,
    goal: i64,
    /// The same sum, for its bounds.
    linear: Linear<W>,
    combinations: &'static Combinations,
    disequalities: Arc<DisequalityGraph>,
    matching: Matching<W>,
    /// Where the store's memory tells which values were last kept from other variables.
    excluded: usize,
}

/// What the combinations that still fit have in them.
struct Survey<const W: usize> {
    count: usize,
    in_any: Set<W>,
    in_all: Set<W>,
    totals: Set<W>,
}

impl<const W: usize> DistinctSum<W> {
    /// None if the variables have too many values for the combinations to be listed.
    pub fn new(
        vars: Vec<Var>,
        total: Option<Var>,
        goal: i64,
        linear: Linear<W>,
        store: &mut Store<W>,
        disequalities: &Arc<DisequalityGraph>,
    ) -> Option<Self> {
        let width =
            vars.iter().map(|&var| store.set(var).len()).max().filter(|&it| it <= MAX_WIDTH)?;
        let (combinations, disequalities) = (combinations(width), disequalities.clone());
        Some(Self {
            vars,
            total,
            goal,
            linear,
            combinations,
            disequalities,
            matching: Matching::default(),
            excluded: store.remember(&[0]),
        })
    }

    /// Goes through the sets of `available` values that make up `goal`, give each of the domains
    /// a value, and pass the test.
    #[inline]
    fn survey(
        combinations: &Combinations,
        sets: &[Set<W>],
        available: Set<W>,
        (goal, totals): (i64, Set<W>),
        mut passes: impl FnMut(Set<W>) -> bool,
    ) -> Survey<W> {
        let mut survey =
            Survey { count: 0, in_any: Set::EMPTY, in_all: available, totals: Set::EMPTY };
        let by_sum = combinations.get(sets.len()).map_or(&[][..], Vec::as_slice);
        for total in totals {
            for values in by_sum.get((goal + total as i64) as usize).into_iter().flatten() {
                let values = Set::from_word(u64::from(*values));
                if (values - available).is_empty()
                    && sets.iter().all(|set| set.meets(values))
                    && passes(values)
                {
                    survey.count += 1;
                    survey.in_any |= values;
                    survey.in_all &= values;
                    survey.totals |= Set::single(total);
                }
            }
        }
        survey
    }
}

impl<const W: usize> Propagator<W> for DistinctSum<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let (mut open, mut sets) =
            (SmallVec::<[Var; MAX_WIDTH]>::new(), SmallVec::<[Set<W>; MAX_WIDTH]>::new());
        let (mut goal, mut taken, mut available, mut repeated) =
            (self.goal, Set::EMPTY, Set::EMPTY, Set::EMPTY);
        for &var in &self.vars {
            let set = store.set(var);
            if set.has_several() {
                open.push(var);
                sets.push(set);
                repeated |= available & set;
                available |= set;
            } else {
                goal -= set.first() as i64;
                taken |= set;
            }
        }
        if open.len() <= 1 || strength == Strength::Search && available.last() >= WIDEST_IN_SEARCH {
            return self.linear.propagate(store, strength);
        }
        let wanted = (goal, self.total.map_or(Set::single(0), |total| store.set(total)));
        let is_exact = strength == Strength::Full || open.len() == 2;
        let mut supported: SmallVec<[Set<W>; MAX_WIDTH]> =
            sets.iter().map(|_| Set::EMPTY).collect();
        // A combination that could tell nothing new need not be shared out among the variables.
        let survey = Self::survey(self.combinations, &sets, available - taken, wanted, |values| {
            let is_news = || {
                sets.iter()
                    .zip(&supported)
                    .any(|(&set, &so_far)| !((set & values) - so_far).is_empty())
            };
            if !is_exact || self.total.is_none() && !is_news() {
                return true;
            } else if let ([first, second], [one, other]) = (&sets[..], &mut supported[..]) {
                let (low, high) = (Set::single(values.first()), Set::single(values.last()));
                let ways = [(low, high), (high, low)]
                    .into_iter()
                    .filter(|&(a, b)| first.meets(a) && second.meets(b));
                return ways.map(|(a, b)| (*one, *other) = (*one | a, *other | b)).count() > 0;
            }
            let start = store.checkpoint();
            let fits = open.iter().all(|&var| store.keep(var, values).is_ok())
                && self.matching.prune(&open, store).is_ok();
            supported
                .iter_mut()
                .zip(&open)
                .filter(|_| fits)
                .for_each(|(so_far, &var)| *so_far |= store.set(var));
            store.undo(start);
            fits
        });
        if strength == Strength::Weak && !is_exact && survey.count > 1 {
            return self.linear.propagate(store, strength).map(|_| Status::Active);
        }
        let steps = store.trail.len();
        for (&var, &supported) in open.iter().zip(&supported) {
            store.keep(var, if is_exact { supported } else { survey.in_any })?;
        }
        self.total.into_iter().try_for_each(|total| store.keep(total, survey.totals))?;
        if strength == Strength::Search {
            for (&var, &set) in
                open.iter().zip(&sets).filter(|(_, set)| set.meets(survey.in_all - repeated))
            {
                store.keep(var, set & (survey.in_all - repeated))?;
            }
            // What was excluded stays so until a needed value loses a place.
            let needed = survey.in_all & repeated;
            let places: usize = open.iter().map(|&var| (store.set(var) & needed).len()).sum();
            let state = needed.words()[0] | (places as u64) << MAX_WIDTH;
            if !needed.is_empty() && store.memory()[self.excluded] != state {
                store.overwrite(self.excluded, state);
                self.disequalities.exclude(needed, &open, store)?;
            }
        }
        Ok(if store.trail.len() == steps || is_exact { Status::Fixpoint } else { Status::Active })
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        self.linear.explain(store, reason)
    }

    fn is_slow(&self) -> bool {
        self.vars.len() > 2
    }

    fn effort(&self, _store: &Store<W>) -> u64 {
        1 << self.vars.len().min(6) << self.total.iter().len()
    }
}
