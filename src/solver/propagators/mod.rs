//! Propagators: each removes the values that one constraint rules out.

mod differ;
mod distinct;
mod distinct_sum;
mod equal;
mod equation;
mod formula;
pub mod graph;
mod increasing;
mod linear;
mod member;
mod memo;
mod paced;
mod product;
mod runs;
mod sandwich;
mod subsets;
mod table;
mod visible;

pub use differ::Differ;
pub use distinct::Distinct;
pub use distinct_sum::{Combinations, DistinctSum, combinations};
pub use equal::Equal;
pub use equation::Arithmetic;
pub use formula::{Check, Formula};
pub use increasing::Increasing;
pub use linear::{Linear, Tally, Term};
pub use member::Member;
pub use memo::Memo;
pub use paced::Paced;
pub use product::Product;
pub use runs::Runs;
pub use sandwich::Sandwich;
pub use table::{Pair, Rows, Table};
pub use visible::Visible;

use super::store::{Conflict, Reason, Store};

/// Up to this many ways to fill a constraint can be seen at a glance.
const FEW_TUPLES: usize = 6;

/// How hard a propagator tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// What is plain at a glance: a single place for a value, a bound, two open variables, or
    /// only a few ways left.
    Weak,
    /// What repays its cost in a search. Only this one may narrow variables outside the scope.
    Search,
    /// All that the constraint implies, short of work that grows exponentially.
    Full,
}

/// How a run leaves its constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// If it removed anything, another run may remove more.
    Active,
    /// Another run would remove nothing.
    Fixpoint,
    /// It holds whichever of the remaining values are taken.
    Entailed,
}

pub trait Propagator<const W: usize>: Send {
    /// Removes only values that are in no solution. At any strength, a run that starts with all its
    /// variables fixed fails unless the constraint holds.
    ///
    /// `self` may hold buffers, but whatever has to follow undo lives in the store.
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict>;

    /// Whether it is plain that the constraint cannot be kept. Nothing is changed.
    fn fails(&mut self, store: &mut Store<W>) -> bool {
        let start = store.checkpoint();
        let result = self.propagate(store, Strength::Weak);
        store.undo(start);
        result.is_err()
    }

    /// Gives a short reason why the constraint cannot be kept within these domains, and tells
    /// whether it found one. If not, the reason is every domain in its scope.
    ///
    /// This explains a removal too: the engine asks with the variable cut down to what was removed.
    fn explain(&mut self, _store: &Store<W>, _reason: &mut Reason<W>) -> bool {
        false
    }

    /// Slow propagators wait until the quick ones have nothing left to do.
    fn is_slow(&self) -> bool {
        false
    }

    /// How much work the next run of a slow propagator may be, in rows of a table. Those with
    /// little go first, and often meet a conflict before the others have to run.
    fn effort(&self, _store: &Store<W>) -> u64 {
        16
    }
}
