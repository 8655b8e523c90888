//! The tuples that a few variables still allow, kept in the store so that they follow undo.
//!
//! A row has one bit for each variable's value, with the variables' domains laid side by side. So
//! one `and` tests a row against all the domains, and one `or` notes all that it supports.

use std::ops::Range;

use smallvec::SmallVec;

use super::bounds::Tuple;
use crate::model::{Equation, Var};
use crate::solver::set::Set;
use crate::solver::store::Store;

/// The values that some row has in each place. With no rows there are none.
pub type Used<const W: usize> = [Set<W>; Equation::LONGEST];

/// Calls a method with the first of a few layouts that has room for the variables.
macro_rules! laid_out {
    ($this:ident.$method:ident($($argument:expr),*)) => {
        match ($this.width, $this.vars.len()) {
            (..=16, ..=4) => $this.$method(Layout::<1, 16>, $($argument),*),
            (..=16, _) => $this.$method(Layout::<2, 16>, $($argument),*),
            (..=32, ..=6) => $this.$method(Layout::<3, 32>, $($argument),*),
            (..=64, _) => $this.$method(Layout::<8, 64>, $($argument),*),
            _ => $this.$method(Layout::<32, 256>, $($argument),*),
        }
    };
}

/// Rows of `K` words with `LANE` bits for each variable. Both are constants, so every shift is.
#[derive(Clone, Copy)]
struct Layout<const K: usize, const LANE: usize>;

impl<const K: usize, const LANE: usize> Layout<K, LANE> {
    const LANES: usize = 64 * K / LANE;

    #[inline(always)]
    fn pack<const W: usize>(self, values_at: impl Fn(usize) -> Set<W>) -> Set<K> {
        let lane = |place| (values_at(place) & Set::below(LANE)).resized().raised(place * LANE);
        (0..Self::LANES).fold(Set::EMPTY, |row, place| row | lane(place))
    }

    #[inline(always)]
    fn unpack<const W: usize>(self, row: Set<K>) -> impl Iterator<Item = Set<W>> {
        (0..Self::LANES).map(move |place| row.lowered(place * LANE).resized() & Set::below(LANE))
    }

    #[inline(always)]
    fn used_by<const W: usize>(self, rows: &[[u64; K]]) -> Used<W> {
        let all = rows.iter().fold(Set::EMPTY, |all, &row| all | Set::from_words(row));
        let mut used = [Set::EMPTY; Equation::LONGEST];
        used.iter_mut().zip(self.unpack(all)).for_each(|(used, values)| *used = values);
        used
    }
}

pub struct SparseTable {
    vars: SmallVec<[Var; Equation::LONGEST]>,
    /// The most values that one of them has.
    width: usize,
    /// Where the store's memory tells the start of the rows, and then how many are left.
    header: usize,
}

impl SparseTable {
    pub fn new<const W: usize>(vars: &[Var], store: &mut Store<W>) -> Self {
        let width = vars.iter().map(|&var| store.set(var).last() + 1).max().unwrap_or(0);
        Self { vars: vars.into(), width, header: store.remember(&[0, 0]) }
    }

    /// How many rows are left; 0 before any are listed.
    #[inline]
    pub fn len<const W: usize>(&self, store: &Store<W>) -> usize {
        store.memory()[self.header + 1] as usize
    }

    /// Starts the list with tuples that all fit, and tells the values that they use.
    pub fn fill<const W: usize>(&self, tuples: &[Tuple], store: &mut Store<W>) -> Used<W> {
        store.overwrite(self.header, store.memory().len() as u64);
        store.overwrite(self.header + 1, tuples.len() as u64);
        laid_out!(self.add_rows(tuples, store))
    }

    /// Drops the rows that no longer fit, and tells the values that the others use.
    pub fn filter<const W: usize>(&self, store: &mut Store<W>) -> Used<W> {
        laid_out!(self.filter_rows(store))
    }

    /// Those of the values that every row has in some place.
    pub fn needed<const W: usize>(&self, store: &Store<W>, values: Set<W>) -> Set<W> {
        laid_out!(self.in_all_rows(store, values))
    }

    fn words<const W: usize, const K: usize>(&self, store: &Store<W>) -> Range<usize> {
        let start = store.memory()[self.header] as usize;
        start..start + K * self.len(store)
    }

    fn add_rows<const W: usize, const K: usize, const LANE: usize>(
        &self,
        layout: Layout<K, LANE>,
        tuples: &[Tuple],
        store: &mut Store<W>,
    ) -> Used<W> {
        let in_use = Set::<K>::below(LANE * self.vars.len());
        let (rows, _) = store.allot(K * tuples.len()).as_chunks_mut::<K>();
        for (row, tuple) in rows.iter_mut().zip(tuples) {
            let bits = tuple.to_le_bytes();
            *row = (layout.pack(|place| Set::<W>::single(bits[place].into())) & in_use).words();
        }
        layout.used_by(rows)
    }

    fn filter_rows<const W: usize, const K: usize, const LANE: usize>(
        &self,
        layout: Layout<K, LANE>,
        store: &mut Store<W>,
    ) -> Used<W> {
        let allowed =
            layout.pack(|place| self.vars.get(place).map_or(Set::EMPTY, |&var| store.set(var)));
        let words = self.words::<W, K>(store);
        let (rows, _) = store.memory_mut()[words].as_chunks_mut::<K>();
        // Dropped rows move behind the others, where restoring the length brings them back.
        let mut kept = 0;
        for index in 0..rows.len() {
            let fits = (Set::from_words(rows[index]) - allowed).is_empty();
            rows.swap(index, kept);
            kept += usize::from(fits);
        }
        let used = layout.used_by(&rows[..kept]);
        if kept < rows.len() {
            store.overwrite(self.header + 1, kept as u64);
        }
        used
    }

    fn in_all_rows<const W: usize, const K: usize, const LANE: usize>(
        &self,
        layout: Layout<K, LANE>,
        store: &Store<W>,
        mut values: Set<W>,
    ) -> Set<W> {
        let (rows, _) = store.memory()[self.words::<W, K>(store)].as_chunks::<K>();
        // Neighbours are alike, so rows from both ends rule a value out sooner.
        let from_both_ends = rows.iter().zip(rows.iter().rev()).take(rows.len().div_ceil(2));
        for &row in from_both_ends.flat_map(|(early, late)| [early, late]) {
            values &=
                layout.unpack(Set::from_words(row)).fold(Set::EMPTY, |all, value| all | value);
            if values.is_empty() {
                break;
            }
        }
        values
    }
}
