//! Remembers what a costly propagator made of the domains that it met lately. Probes and generators
//! come back to the same few again and again.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Reason, Store};

const ENTRIES: usize = 256;

/// All the domains of the scope, side by side. No domain is empty, so they are never 0.
type Packed = u128;

#[derive(Clone, Copy)]
struct Entry {
    before: Packed,
    after: Result<(Packed, Status), Conflict>,
}

/// Only runs at full strength are remembered, whose outcome must depend on the scope alone.
pub struct Memo<P> {
    inner: P,
    scope: Vec<Var>,
    /// The bits that each domain takes.
    width: usize,
    entries: Vec<Entry>,
}

impl<P> Memo<P> {
    pub fn new<const W: usize>(inner: P, scope: Vec<Var>, store: &Store<W>) -> Self {
        let width = scope.iter().map(|&var| store.set(var).len()).max().unwrap_or(0);
        Self { inner, scope, width, entries: Vec::new() }
    }

    fn packed<const W: usize>(&self, store: &Store<W>) -> Packed {
        let domains = self.scope.iter().rev().map(|&var| Packed::from(store.set(var).words()[0]));
        domains.fold(0, |all, domain| all << self.width | domain)
    }
}

impl<const W: usize, P: Propagator<W>> Propagator<W> for Memo<P> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let fits = self.width <= 64 && self.width * self.scope.len() <= Packed::BITS as usize;
        if strength != Strength::Full || !fits {
            return self.inner.propagate(store, strength);
        }
        let before = self.packed(store);
        self.entries.resize(ENTRIES, Entry { before: 0, after: Err(Conflict) });
        let place = FxBuildHasher.hash_one(before) as usize % ENTRIES;
        if self.entries[place].before != before {
            // Even a first run is replayed, so that the trail is the same whatever is remembered.
            let start = store.checkpoint();
            let after = self.inner.propagate(store, strength).map(|it| (self.packed(store), it));
            store.undo(start);
            self.entries[place] = Entry { before, after };
        }
        let (after, status) = self.entries[place].after?;
        let mut removed = before & !after;
        for &var in self.scope.iter().take_while(|_| after != before) {
            store.discard(var, Set::from_word(removed as u64) & Set::below(self.width))?;
            removed >>= self.width;
        }
        Ok(status)
    }

    fn fails(&mut self, store: &mut Store<W>) -> bool {
        self.inner.fails(store)
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        self.inner.explain(store, reason)
    }

    fn is_slow(&self) -> bool {
        self.inner.is_slow()
    }

    fn effort(&self, store: &Store<W>) -> u64 {
        self.inner.effort(store)
    }
}
