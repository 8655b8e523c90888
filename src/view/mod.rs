//! Pictures of a [`Scene`](crate::engine::Scene): in characters, and on paper.

mod faces;
pub mod page;
mod reading;
#[cfg(test)]
mod samples;
pub mod text;
