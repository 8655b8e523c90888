//! Additive pattern databases (PDBs), which users know as tables: Korf and Felner, "Disjoint
//! pattern database heuristics", 2002.
//!
//! A *pattern* is a group of tiles, and its table holds the moves of those tiles alone that bring
//! them home. A *partition* puts every tile in one group, so its tables add up to a lower bound.

mod additive;
mod build;
#[cfg(feature = "cli")]
mod file;
mod pattern;
mod permutations;
mod plan;
mod squares;
mod store;
mod table;
mod zones;

pub use additive::{AdditivePdb, PdbLookup, Placements, Probe, partition_distances};
pub use plan::MAX_GROUPS;
pub use squares::MAX_SQUARES;
pub use store::TableSet;
#[cfg(feature = "cli")]
pub use {
    file::{Stored, list},
    store::{best_patterns, folder, store},
};

/// With no files, no table is ever found and none is kept.
#[cfg(not(feature = "cli"))]
mod file {
    use std::path::Path;

    use super::pattern::Pattern;
    use crate::slider::machine::Memory;

    pub fn exists(_: &Path, _: Pattern) -> bool {
        false
    }

    pub fn read(_: &Path, _: Pattern, _: usize) -> Option<Memory> {
        None
    }

    pub fn write(_: &Path, _: Pattern, _: &[u8]) -> std::io::Result<()> {
        Ok(())
    }
}
