//! Additive pattern tables: planning, building, caching and reading them.

mod build;
mod estimate;
mod file;
mod orders;
mod pattern;
mod plan;
mod squares;
mod store;
mod table;
mod zones;

pub use estimate::{Estimate, Lenses, Placements, Probe, view_distances};
pub use file::{Stored, list};
pub use plan::MAX_GROUPS;
pub use squares::MAX_SQUARES;
pub use store::{Choice, best_patterns, folder, store};
