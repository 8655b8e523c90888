//! Pictures of a [`Scene`](crate::engine::Scene): in characters, and on paper.

pub mod faces;
pub mod page;
#[cfg(test)]
mod samples;
mod shared;
pub mod text;
