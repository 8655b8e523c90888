//! Clauses over many-valued variables, propagated by two watched literals (Moskewicz et al.,
//! "Chaff", 2001). A watch sits on one value of its literal, and moves when that value goes.

use std::ops::Range;

use super::set::Set;
use super::store::{Cause, Conflict, Literal, Store};
use crate::model::Var;

/// How many learnt clauses are kept at first, how many more after each reduction, and at most.
const FIRST_LIMIT: usize = 1_500;
const LIMIT_GROWTH: usize = 100;
const MAX_LIMIT: usize = 30_000;
/// The most literals that learnt clauses may hold in all, however few they are.
const MAX_LITERALS: usize = 4_000_000;

/// The glue of a clause that does not follow from the others, and so is never deleted as spare.
pub const KEPT: u32 = 0;

#[derive(Clone, Default)]
struct Clause {
    /// Where its literals are, each on a variable of its own. The first two are watched. A deleted
    /// clause has none, and no glue.
    literals: Range<u32>,
    /// How many decision levels it spanned when learnt (Audemard and Simon, 2009). Fewer is better.
    glue: u32,
    /// Whether it has explained a conflict since the last reduction.
    used: bool,
    /// Where the last search for a literal to watch ended (Gent, 2013).
    searched: u32,
}

impl Clause {
    #[inline]
    fn span(&self) -> Range<usize> {
        self.literals.start as usize..self.literals.end as usize
    }
}

#[derive(Clone, Copy)]
struct Watch<const W: usize> {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be fetched.
    blocker_var: Var,
    blocker_values: Set<W>,
    /// The values of the watched literal.
    values: Set<W>,
}

impl<const W: usize> Watch<W> {
    #[inline]
    fn new(clause: u32, watched: Literal<W>, blocker: Literal<W>) -> Self {
        Self {
            clause,
            blocker_var: blocker.var,
            blocker_values: blocker.values,
            values: watched.values,
        }
    }
}

#[derive(Default)]
pub struct Clauses<const W: usize> {
    clauses: Vec<Clause>,
    literals: Vec<Literal<W>>,
    /// How many of each are the problem's own. The rest are learnt.
    own: usize,
    own_literals: usize,
    deleted: Vec<u32>,
    reductions: usize,
    /// For each value of each variable, the clauses to visit when it goes.
    watches: Vec<Vec<Watch<W>>>,
    /// Where each variable's lists start. It is empty until there is something to watch.
    first_watch: Vec<u32>,
}

impl<const W: usize> Clauses<W> {
    /// Adds one of the problem's own clauses. It takes effect in [`Clauses::watch_own`].
    pub fn add(&mut self, literals: &[Literal<W>]) -> u32 {
        let literals = self.store(literals);
        self.clauses.push(Clause { literals, glue: 0, used: false, searched: 2 });
        (self.own, self.own_literals) = (self.clauses.len(), self.literals.len());
        self.own as u32 - 1
    }

    fn store(&mut self, literals: &[Literal<W>]) -> Range<u32> {
        let start = self.literals.len() as u32;
        self.literals.extend_from_slice(literals);
        start..self.literals.len() as u32
    }

    /// For when all variables and clauses are added, and no domain is narrowed yet.
    pub fn watch_own(&mut self, store: &Store<W>) {
        (0..self.own as u32).for_each(|clause| self.watch(clause, store));
    }

    /// Adds a clause whose first literal is about to be made true, and whose second is the last
    /// to have become false.
    pub fn learn(&mut self, literals: &[Literal<W>], glue: u32, store: &Store<W>) -> u32 {
        let clause = self.deleted.pop().unwrap_or_else(|| {
            self.clauses.push(Clause::default());
            self.clauses.len() as u32 - 1
        });
        self.clauses[clause as usize] =
            Clause { literals: self.store(literals), glue, used: true, searched: 2 };
        self.watch(clause, store);
        clause
    }

    fn watch(&mut self, clause: u32, store: &Store<W>) {
        let &[first, second, ..] = self.literals(clause) else { return };
        if self.first_watch.is_empty() {
            self.make_lists(store);
        }
        for (literal, blocker) in [(first, second), (second, first)] {
            // A false literal is watched on the value that undoing will bring back first.
            let earlier = store.history(literal.var).map(|step| step.before);
            let mut domains = [store.set(literal.var)].into_iter().chain(earlier);
            if let Some(domain) = domains.find(|domain| domain.meets(literal.values)) {
                let list = self.list(literal, domain);
                self.watches[list].push(Watch::new(clause, literal, blocker));
            }
        }
    }

    fn make_lists(&mut self, store: &Store<W>) {
        let mut lists = 0;
        for var in Var::first(store.sets().len()) {
            self.first_watch.push(lists);
            lists += store.set_before(var, 0).last() as u32 + 1;
        }
        self.watches.resize_with(lists as usize, Vec::new);
    }

    #[inline]
    fn list(&self, literal: Literal<W>, domain: Set<W>) -> usize {
        self.first_watch[literal.var.index()] as usize + (domain & literal.values).last()
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal<W>] {
        &self.literals[self.clauses[clause as usize].span()]
    }

    pub fn mark_used(&mut self, clause: u32) {
        self.clauses[clause as usize].used = true;
    }

    #[inline]
    pub fn has_watches(&self) -> bool {
        !self.watches.is_empty()
    }

    /// Visits the clauses that watch the values in `gone`. A conflict is left as the store's cause.
    #[inline]
    pub fn propagate(&mut self, gone: Literal<W>, store: &mut Store<W>) -> Result<(), Conflict> {
        for value in gone.values {
            let list = self.first_watch[gone.var.index()] as usize + value;
            if !self.watches[list].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[list]);
                let (mut result, mut kept, mut next) = (Ok(()), 0, 0);
                while let Some(&(mut watch)) = watches.get(next).filter(|_| result.is_ok()) {
                    next += 1;
                    let blocker = Literal { var: watch.blocker_var, values: watch.blocker_values };
                    if store.is_true(blocker) || self.visit(&mut watch, gone, store, &mut result) {
                        watches[kept] = watch;
                        kept += 1;
                    }
                }
                watches.drain(kept..next);
                self.watches[list] = watches;
                result?;
            }
        }
        Ok(())
    }

    /// Moves the watch if it can, and otherwise makes the other watched literal true. Tells
    /// whether the watch stays.
    #[inline(always)]
    fn visit(
        &mut self,
        watch: &mut Watch<W>,
        gone: Literal<W>,
        store: &mut Store<W>,
        result: &mut Result<(), Conflict>,
    ) -> bool {
        let mut watched = Literal { var: gone.var, values: watch.values };
        if store.is_false(watched) {
            let clause = &mut self.clauses[watch.clause as usize];
            let (literals, searched) = (&mut self.literals[clause.span()], &mut clause.searched);
            let other = literals[usize::from(literals[0].var == gone.var)];
            (literals[0], literals[1]) = (other, watched);
            *watch = Watch::new(watch.clause, watched, other);
            if store.is_true(other) {
                return true;
            }
            let (start, is_open) = (*searched as usize, |it: &Literal<W>| !store.is_false(*it));
            let open = literals[start..].iter().position(is_open).map(|at| start + at);
            let Some(open) =
                open.or_else(|| literals[2..start].iter().position(is_open).map(|at| 2 + at))
            else {
                store.cause = Cause::Clause(watch.clause);
                *result = store.refute(other.var, (!other).values);
                return true;
            };
            (*searched, watched) = (open as u32, literals[open]);
            if store.is_true(watched) {
                (watch.blocker_var, watch.blocker_values) = (watched.var, watched.values);
                return true;
            }
            literals.swap(1, open);
            watch.values = watched.values;
        }
        let list = self.list(watched, store.set(watched.var));
        self.watches[list].push(*watch);
        false
    }

    /// Looks at one clause by itself, and tells whether it now holds.
    #[inline]
    pub fn run(&self, clause: u32, store: &mut Store<W>) -> Result<bool, Conflict> {
        let mut open = self.literals(clause).iter().filter(|&&literal| !store.is_false(literal));
        match (open.next(), open.next()) {
            (None, _) => Err(Conflict),
            (Some(&only), None) => store.refute(only.var, (!only).values).map(|()| true),
            _ => Ok(false),
        }
    }

    /// Deletes the worse half of the learnt clauses if there are too many, which bounds memory.
    pub fn reduce(&mut self, store: &Store<W>) {
        let limit = (FIRST_LIMIT + LIMIT_GROWTH * self.reductions).min(MAX_LIMIT);
        if self.learnt() < limit && self.literals.len() - self.own_literals < MAX_LITERALS {
            return;
        }
        self.reductions += 1;
        let mut is_reason = vec![false; self.clauses.len()];
        for step in &store.trail {
            if let Cause::Clause(clause) = step.cause {
                is_reason[clause as usize] = true;
            }
        }
        let is_spare = |&at: &usize| !is_reason[at] && self.clauses[at].glue != KEPT;
        let mut spare: Vec<usize> = (self.own..self.clauses.len()).filter(is_spare).collect();
        spare.sort_by_key(|&at| {
            let Clause { literals, glue, used, .. } = &self.clauses[at];
            (*glue > 2 && !used, *glue, literals.len())
        });
        for &at in &spare[spare.len() / 2..] {
            self.clauses[at] = Clause::default();
            self.deleted.push(at as u32);
        }
        let learnt = self.literals.split_off(self.own_literals);
        for at in self.own..self.clauses.len() {
            let Range { start, end } = self.clauses[at].span();
            if start < end {
                let literals =
                    self.store(&learnt[start - self.own_literals..end - self.own_literals]);
                self.clauses[at] = Clause { literals, used: false, ..self.clauses[at] };
            }
        }
        for watches in &mut self.watches {
            watches.retain(|watch| !self.clauses[watch.clause as usize].literals.is_empty());
        }
    }

    pub fn learnt(&self) -> usize {
        self.clauses.len() - self.own - self.deleted.len()
    }

    /// Deletes every learnt clause.
    pub fn forget(&mut self) {
        if self.clauses.len() > self.own {
            self.clauses.truncate(self.own);
            for watches in &mut self.watches {
                watches.retain(|watch| (watch.clause as usize) < self.own);
            }
            self.deleted.clear();
            self.literals.truncate(self.own_literals);
            self.reductions = 0;
        }
    }
}
